//! `lifeboard analyze`.

use std::io::Write;

use serde::Serialize;

use super::arguments::Analyze;
use super::output::write_json;
use super::progress::ProgressBar;
use crate::analysis::{self, Analysis, Fate};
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
        write_json(&json(&analysis), stdout)
    } else {
        write_text(&analysis, arguments.limit, stdout)
    }
}

fn json(analysis: &Analysis) -> Json<'_> {
    let objects = analysis.census().iter().map(|entry| Object {
        name: entry.name(),
        apgcode: entry.apgcode(),
        count: entry.count(),
    });
    Json {
        fate: analysis.fate().to_string(),
        settled_at: analysis.settled_at(),
        period: analysis.period(),
        displacement: analysis.displacement(),
        population: analysis.population(),
        objects: objects.collect(),
    }
}

fn write_text(analysis: &Analysis, limit: u64, stdout: &mut dyn Write) -> Result<()> {
    if let Some(obstacle) = analysis.obstacle() {
        return Ok(writeln!(stdout, "Fate unknown: {obstacle}")?);
    }
    let Some(population) = analysis.population() else {
        return Ok(writeln!(
            stdout,
            "Fate unknown: none was shown within {} generations (see --limit)",
            grouped(limit)
        )?);
    };
    writeln!(stdout, "{analysis}\nPopulation {}", grouped(population))?;
    if !analysis.census().is_empty() {
        writeln!(
            stdout,
            "{}",
            if analysis.fate() == Fate::Gun { "\nEmits in each period:" } else { "" }
        )?;
    }
    for entry in analysis.census() {
        writeln!(
            stdout,
            "{:>7}  {:<24}{}",
            grouped(entry.count()),
            entry.name().unwrap_or("-"),
            entry.apgcode()
        )?;
    }
    Ok(())
}
