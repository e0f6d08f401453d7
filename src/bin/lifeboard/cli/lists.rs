//! The commands `patterns`, `puzzles` and `rules`, which list what can be asked for by name.

use std::io::Write;

use lifeboard::catalogue::{self, BuiltInPattern};
use lifeboard::format::rule_files;
use lifeboard::life::text::printable;
use lifeboard::life::{Error, Result, Rule};
use lifeboard::play::BuiltInPuzzle;
use serde::Serialize;

use super::arguments::{PatternsArguments, PuzzlesArguments, RulesArguments};
use super::output::write_json;

#[derive(Serialize)]
struct ListedPattern {
    name: &'static str,
    kind: &'static str,
    rule: String,
    description: &'static str,
}

#[derive(Serialize)]
struct ListedPuzzle {
    number: usize,
    name: &'static str,
    task: &'static str,
    goal: &'static str,
    budget: u64,
    par: u64,
    /// What the par counts, which is `cells` or `generations`.
    par_in: String,
    /// What to give as a seed in order to play it.
    seed: String,
    /// The text of its file.
    text: &'static str,
}

#[derive(Serialize)]
struct ListedRule {
    name: String,
    rule: String,
    description: String,
}

/// Lists the built-in patterns that mention all the words that were given.
pub fn patterns(arguments: &PatternsArguments, stdout: &mut dyn Write) -> Result<()> {
    let words = arguments.words.join(" ");
    let found = catalogue::search(&words);
    if found.is_empty() {
        let nearest = catalogue::nearest(&words, &[]);
        let advice = nearest.map(|name| format!(": did you mean `{name}`?")).unwrap_or_default();
        return Err(Error::invalid(format!("no built-in pattern matches `{words}`{advice}")));
    }
    if arguments.report.wants_json() {
        return write_json(&Vec::from_iter(found.into_iter().map(ListedPattern::of)), stdout);
    }
    for BuiltInPattern { name, behaviour, about, .. } in found {
        writeln!(stdout, "{name:<24}{:<29}{about}", behaviour.to_string())?;
    }
    Ok(())
}

impl ListedPattern {
    fn of(built_in: &BuiltInPattern) -> Self {
        Self {
            name: built_in.name,
            kind: built_in.behaviour.kind(),
            rule: built_in.pattern().rule().unwrap_or(&Rule::conway()).to_string(),
            description: built_in.about,
        }
    }
}

/// Lists the built-in puzzles, or prints the file of the one that is asked for.
pub fn puzzles(arguments: &PuzzlesArguments, stdout: &mut dyn Write) -> Result<()> {
    let all = BuiltInPuzzle::all();
    let asked_for = arguments.puzzle.as_deref().map(BuiltInPuzzle::find).transpose()?;
    match (asked_for, arguments.report.wants_json()) {
        (Some(one), true) => write_json(&ListedPuzzle::of(one), stdout),
        (Some(one), false) => Ok(stdout.write_all(one.text.as_bytes())?),
        (None, true) => write_json(&Vec::from_iter(all.iter().map(ListedPuzzle::of)), stdout),
        (None, false) => all.iter().try_for_each(|BuiltInPuzzle { number, puzzle, .. }| {
            let par = puzzle.score_of_the_par().in_words();
            Ok(writeln!(stdout, "{number:>2}  {:<18}{} Par: {par}.", puzzle.name, puzzle.task)?)
        }),
    }
}

impl ListedPuzzle {
    fn of(BuiltInPuzzle { number, text, puzzle }: &'static BuiltInPuzzle) -> Self {
        Self {
            number: *number,
            name: &puzzle.name,
            task: &puzzle.task,
            goal: puzzle.goal.word(),
            budget: puzzle.budget,
            par: puzzle.par,
            par_in: format!("{}s", puzzle.goal.unit()),
            seed: format!("puzzle:{number}"),
            text,
        }
    }
}

/// Lists the rules that have a built-in name, and then those that come from rule files.
pub fn rules(arguments: &RulesArguments, stdout: &mut dyn Write) -> Result<()> {
    arguments.folders.add_to_the_search()?;
    let built_in = Rule::named().map(|(named, rule)| ListedRule {
        name: named.name.into(),
        rule: rule.to_string(),
        description: named.about.into(),
    });
    let from_files = rule_files::findable().into_iter().map(|(name, path, rule)| {
        let description = format!("A rule with {} states, from {}", rule.states(), path.display());
        ListedRule {
            name: printable(&name),
            rule: rule.to_string(),
            description: printable(&description),
        }
    });
    let listed = Vec::from_iter(built_in.chain(from_files));
    if arguments.report.wants_json() {
        return write_json(&listed, stdout);
    }
    for ListedRule { name, rule, description } in listed {
        // A rule from a file has no notation but its name, which may be long.
        let names = if rule == name { name } else { format!("{name:<20} {rule}") };
        writeln!(stdout, "{names:<48} {description}")?;
    }
    Ok(())
}
