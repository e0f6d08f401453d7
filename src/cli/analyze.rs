//! `lifeboard analyze`.

use std::io::{self, IsTerminal, Write};

use serde::Serialize;

use super::arguments::Analyze;
use super::output::{Bounds, write_json};
use super::progress::ProgressBar;
use crate::analysis::{self, Analysis, Facts, Fate};
use crate::life::Result;
use crate::life::count::grouped;

#[derive(Serialize)]
struct Json<'a> {
    fate: String,
    settled_at: Option<u64>,
    period: Option<u64>,
    displacement: Option<(i64, i64)>,
    population: Option<u128>,
    objects: Vec<Object<'a>>,
    name: Option<&'a str>,
    apgcode: Option<&'a str>,
    bounds: Option<Bounds>,
    min_population: Option<u128>,
    max_population: Option<u128>,
    heat: Option<f64>,
    volatility: Option<f64>,
    strict_volatility: Option<f64>,
    #[serde(rename = "mod")]
    mod_period: Option<u64>,
}

#[derive(Serialize)]
struct Object<'a> {
    name: Option<&'a str>,
    apgcode: &'a str,
    count: u64,
}

pub fn analyze(arguments: &Analyze, stdout: &mut dyn Write) -> Result<()> {
    let (start, placement) = arguments.universe.start_headless(&arguments.seed)?;
    let first = start.snapshot.generation;
    let mut progress = ProgressBar::new(first..first + arguments.limit, true);
    let analysis =
        analysis::analyze(&start.snapshot, arguments.limit, placement.resources, &mut |reached| {
            progress.observe(reached)
        })?;
    progress.hide();
    if arguments.json {
        return write_json(&json(&analysis), stdout);
    }
    write_text(&analysis, arguments.limit, stdout)?;
    // Scripts rely on the census being the end of the text.
    if analysis.facts().is_some() && (arguments.facts || io::stdout().is_terminal()) {
        writeln!(stdout)?;
        for (label, value) in analysis.fact_sheet() {
            writeln!(stdout, "{label:<19}{value}")?;
        }
    }
    Ok(())
}

fn json(analysis: &Analysis) -> Json<'_> {
    let objects = analysis.census().iter().map(|entry| Object {
        name: entry.name(),
        apgcode: entry.apgcode(),
        count: entry.count(),
    });
    let facts = analysis.facts();
    Json {
        fate: analysis.fate().to_string(),
        settled_at: analysis.settled_at(),
        period: analysis.period(),
        displacement: analysis.displacement(),
        population: analysis.population(),
        objects: objects.collect(),
        name: facts.and_then(Facts::name),
        apgcode: facts.and_then(Facts::apgcode),
        bounds: facts.map(|facts| facts.bounds().into()),
        min_population: facts.map(Facts::min_population),
        max_population: facts.map(Facts::max_population),
        heat: facts.map(Facts::heat),
        volatility: facts.and_then(Facts::volatility),
        strict_volatility: facts.and_then(Facts::strict_volatility),
        mod_period: facts.and_then(Facts::mod_period),
    }
}

fn write_text(analysis: &Analysis, limit: u64, stdout: &mut dyn Write) -> Result<()> {
    let Some(population) = analysis.population() else {
        let limit = grouped(limit);
        match analysis.obstacle() {
            Some(obstacle) => writeln!(stdout, "Fate unknown: {obstacle}")?,
            None => writeln!(
                stdout,
                "Fate unknown: none was shown within {limit} generations (see --limit)"
            )?,
        }
        return Ok(analysis
            .observation()
            .iter()
            .try_for_each(|seen| writeln!(stdout, "{seen}"))?);
    };
    writeln!(stdout, "{analysis}\nPopulation {}", grouped(population))?;
    match analysis.fate() {
        _ if analysis.census().is_empty() => {}
        Fate::Gun => writeln!(stdout, "\nEmits in each period:")?,
        Fate::Puffer => writeln!(stdout, "\nLeaves in each period:")?,
        _ => writeln!(stdout)?,
    }
    for entry in analysis.census() {
        let (count, name) = (grouped(entry.count()), entry.name().unwrap_or("-"));
        writeln!(stdout, "{count:>7}  {name:<23} {}", entry.apgcode())?;
    }
    Ok(())
}
