//! The command `lifeboard analyze`, which prints a pattern's fate and census as text or as JSON.

use std::io::Write;

use lifeboard::analysis::objects::names;
use lifeboard::analysis::{self, Analysis, CensusEntry, Facts, Fate, UnknownReason, soups};
use lifeboard::life::count::grouped;
use lifeboard::life::{Pattern, Result};
use serde::Serialize;

use super::arguments::AnalyzeArguments;
use super::output::{Bounds, write_json};
use super::progress::ProgressBar;

/// What `analyze --json` prints. `docs/analysis.md` explains the keys.
#[derive(Serialize)]
struct AnalysisJson<'a> {
    fate: String,
    settled_at: Option<u64>,
    period: Option<u64>,
    displacement: Option<(i64, i64)>,
    population: Option<u128>,
    /// The objects that the pattern leaves. For a gun or a puffer, they are what it emits in each
    /// period.
    objects: Vec<ObjectJson<'a>>,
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
    /// The objects as a search counts them. There a gun or a puffer is itself one object, and what
    /// it emits is left out.
    census: &'a [ObjectJson<'a>],
    min_rule: Option<String>,
    max_rule: Option<String>,
    symmetry: Option<&'a str>,
    rotor: Option<u128>,
    stator: Option<u128>,
}

#[derive(Serialize)]
pub struct ObjectJson<'a> {
    pub name: Option<&'a str>,
    pub apgcode: &'a str,
    pub count: u64,
}

pub fn analyze(arguments: &AnalyzeArguments, stdout: &mut dyn Write) -> Result<()> {
    let (start, placement) = arguments.universe.start_headless(&arguments.seed)?;
    let seed = start.snapshot.without_history();
    let first = seed.generation;
    let mut progress = ProgressBar::new(first..first + arguments.limit, true);
    let analysis =
        analysis::analyze_observed(&seed, arguments.limit, &placement.resources, &mut |reached| {
            progress.observe(reached)
        })?;
    let kinds = soups::census_of_a_search(&analysis, &seed, &placement.resources)?;
    let census: Vec<ObjectJson> = kinds
        .iter()
        .map(|(apgcode, count)| ObjectJson {
            name: names::of(apgcode, &seed.rule),
            apgcode,
            count: *count,
        })
        .collect();
    progress.hide();
    if arguments.report.wants_json() {
        return write_json(&json(&analysis, &census), stdout);
    }
    // A gun or a puffer has a second list, which is the census as a search counts it. That is news
    // only if it has left other objects, or if its apgcode is wanted.
    let has_more_to_count = analysis.fate().is_a_source() && (census.len() > 1 || arguments.facts);
    write_text(&analysis, if has_more_to_count { &census } else { &[] }, stdout)?;
    if arguments.facts && analysis.facts().is_some() {
        writeln!(stdout)?;
        for (label, value) in analysis.fact_list() {
            writeln!(stdout, "{label:<19}{value}")?;
        }
    }
    Ok(())
}

pub fn objects(census: &[CensusEntry]) -> impl Iterator<Item = ObjectJson<'_>> {
    census.iter().map(|entry| ObjectJson {
        name: entry.name(),
        apgcode: entry.apgcode(),
        count: entry.count(),
    })
}

fn json<'a>(analysis: &'a Analysis, census: &'a [ObjectJson<'a>]) -> AnalysisJson<'a> {
    let facts = analysis.facts();
    let rules = facts.and_then(Facts::rule_range);
    AnalysisJson {
        fate: analysis.fate().to_string(),
        settled_at: analysis.settled_at(),
        period: analysis.period(),
        displacement: analysis.displacement(),
        population: analysis.population(),
        objects: objects(analysis.census()).collect(),
        name: facts.and_then(Facts::name),
        apgcode: facts.and_then(Facts::apgcode),
        bounds: facts.map(|facts| facts.bounds().into()),
        min_population: facts.map(Facts::min_population),
        max_population: facts.map(Facts::max_population),
        heat: facts.map(Facts::heat),
        volatility: facts.and_then(Facts::volatility),
        strict_volatility: facts.and_then(Facts::strict_volatility),
        mod_period: facts.and_then(Facts::mod_period),
        census,
        min_rule: rules.map(|it| it.min.to_string()),
        max_rule: rules.map(|it| it.max.to_string()),
        symmetry: facts.and_then(Facts::symmetry),
        rotor: facts.and_then(Facts::rotor).map(Pattern::population),
        stator: facts.and_then(Facts::stator).map(Pattern::population),
    }
}

/// Prints the analysis as text. `beside_the_trail` lists a gun or a puffer itself, and the objects
/// that it has not emitted. It is empty if that list is not to be printed.
fn write_text(
    analysis: &Analysis,
    beside_the_trail: &[ObjectJson],
    stdout: &mut dyn Write,
) -> Result<()> {
    let Some(population) = analysis.population() else {
        if let Some(reason) = analysis.unknown_reason() {
            let advice =
                if matches!(reason, UnknownReason::NoneWithin(_)) { " (see --limit)" } else { "" };
            writeln!(stdout, "Fate unknown: {reason}{advice}")?;
        }
        return Ok(analysis
            .observation()
            .iter()
            .try_for_each(|seen| writeln!(stdout, "{seen}"))?);
    };
    writeln!(stdout, "{analysis}")?;
    // The sentence has the period of every other fate.
    if let Some(period) = analysis.period().filter(|_| analysis.fate() == Fate::Spaceship) {
        writeln!(stdout, "Period {}", grouped(period))?;
    }
    writeln!(stdout, "Population {}", grouped(population))?;
    if !beside_the_trail.is_empty() {
        writeln!(stdout, "\nWithout its trail, as a search counts it:")?;
        beside_the_trail.iter().try_for_each(|object| write_object(object, stdout))?;
    }
    match analysis.fate() {
        _ if analysis.census().is_empty() => {}
        Fate::Gun => writeln!(stdout, "\nEmits in each period:")?,
        Fate::Puffer => writeln!(stdout, "\nLeaves in each period:")?,
        _ => writeln!(stdout)?,
    }
    objects(analysis.census()).try_for_each(|object| write_object(&object, stdout))
}

fn write_object(object: &ObjectJson, stdout: &mut dyn Write) -> Result<()> {
    let count = grouped(object.count);
    let name = object.name.unwrap_or("-");
    Ok(writeln!(stdout, "{count:>7}  {name:<23} {}", object.apgcode)?)
}
