//! The command `lifeboard analyze`, which prints a pattern's fate and census as text or as JSON.

mod each;
pub mod json;

use std::io::Write;

use json::{AnalysisJson, ObjectJson};
use lifeboard::analysis::reactions::Passage;
use lifeboard::analysis::{self, Analysis, CensusEntry, Fate, UnknownReason};
use lifeboard::life::Result;
use lifeboard::life::count::grouped;

use super::arguments::AnalyzeArguments;
use super::output::write_json;
use super::progress::ProgressBar;

pub fn analyze(arguments: &AnalyzeArguments, stdout: &mut dyn Write) -> Result<()> {
    if arguments.each {
        return each::analyze(arguments, stdout);
    }
    let (start, placement) = arguments.universe.start_headless(&arguments.seed)?;
    let seed = start.snapshot.without_history();
    let first = seed.generation;
    let mut progress = ProgressBar::new(first..first + arguments.limit, true);
    let analysis =
        analysis::analyze_observed(&seed, arguments.limit, &placement.resources, &mut |reached| {
            progress.observe(reached)
        })?;
    let passage = Passage::in_the_run_of(&seed, &analysis, &placement.resources)?;
    let report = AnalysisJson::of(&analysis, passage.as_ref(), &seed, &placement.resources)?;
    progress.hide();
    if arguments.report.wants_json() {
        return write_json(&report, stdout);
    }
    let census = &report.census;
    // A gun or a puffer has a second list, which is the census as a search counts it. That is news
    // only if it has left other objects, or if its apgcode is wanted.
    let has_more_to_count = analysis.fate().is_a_source() && (census.len() > 1 || arguments.facts);
    write_text(&analysis, if has_more_to_count { census } else { &[] }, stdout)?;
    let name = |ship: &CensusEntry| ship.name().unwrap_or(ship.apgcode()).to_owned();
    let of_the_passage = passage.as_ref().map(|passage| passage.fact_list(name));
    let of_the_object = arguments.facts.then(|| analysis.fact_list());
    for facts in of_the_passage.into_iter().chain(of_the_object).filter(|it| !it.is_empty()) {
        writeln!(stdout)?;
        for (label, value) in facts {
            writeln!(stdout, "{label:<19}{value}")?;
        }
    }
    Ok(())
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
                if matches!(reason, UnknownReason::Obstacle(_)) { "" } else { " (see --limit)" };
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
    analysis.census().iter().try_for_each(|entry| write_object(&entry.into(), stdout))
}

fn write_object(object: &ObjectJson, stdout: &mut dyn Write) -> Result<()> {
    let count = grouped(object.count);
    let name = object.name.unwrap_or("-");
    Ok(writeln!(stdout, "{count:>7}  {name:<23} {}", object.apgcode)?)
}
