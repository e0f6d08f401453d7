//! Prints the result of a search as text, for people to read.

use std::io::Write;

use lifeboard::life::count::{counted, grouped};
use lifeboard::life::{Result, Rule};
use lifeboard::search::{Haul, ObjectCount};

/// The text lists at most this many unresolved soups. The JSON has them all.
const MOST_UNRESOLVED_SHOWN: usize = 20;

/// Prints the result. The rarest objects come last, where a terminal still shows them.
pub fn write(haul: &Haul, out: &mut dyn Write) -> Result<()> {
    let Haul { rule, symmetry, coverage, .. } = haul;
    let kinds = haul.commonest_first();
    if let Some((_, commonest)) = kinds.first() {
        let width = grouped(commonest.count).len().max("Count".len());
        let seed =
            |kind: &ObjectCount| kind.samples.first().map(|id| haul.seed(id)).unwrap_or_default();
        let seeds =
            kinds.iter().map(|(_, kind)| seed(kind).len()).fold("First soup".len(), usize::max);
        writeln!(out, "{:>width$}  {:<seeds$}  Object", "Count", "First soup")?;
        for (apgcode, kind) in &kinds {
            let words =
                haul.name_of(apgcode).map(str::to_owned).into_iter().chain(haul.speed_of(apgcode));
            let name = String::from_iter(words.map(|word| word + ", "));
            writeln!(
                out,
                "{:>width$}  {:<seeds$}  {name}{apgcode}",
                grouped(kind.count),
                seed(kind)
            )?;
        }
        writeln!(out)?;
    }
    if !haul.longest.is_empty() {
        writeln!(out, "Longest-lived, in generations:")?;
        for lifespan in &haul.longest {
            writeln!(out, "{:>9}  {}", grouped(lifespan.settled_at), haul.seed(&lifespan.soup))?;
        }
        writeln!(out)?;
    }
    if !haul.unresolved.is_empty() {
        writeln!(
            out,
            "Unresolved, and not counted: {}",
            counted(haul.unresolved.len() as u64, "soup")
        )?;
        for id in haul.unresolved.iter().take(MOST_UNRESOLVED_SHOWN) {
            writeln!(out, "  {}", haul.seed(id))?;
        }
        if haul.unresolved.len() > MOST_UNRESOLVED_SHOWN {
            writeln!(out, "  and more: --json lists them all")?;
        }
        writeln!(out)?;
    }
    let soups = counted(coverage.soups(), "soup");
    let objects = counted(haul.objects(), "object");
    writeln!(
        out,
        "{soups} of {rule}, {symmetry}: {objects} of {}",
        counted(kinds.len() as u64, "kind")
    )?;
    for range in coverage.ranges() {
        writeln!(out, "Ids: {range}")?;
    }
    if let Some(id) = kinds.last().and_then(|(_, rarest)| rarest.samples.first()) {
        let seed = haul.seed(id);
        let rule_text = rule.to_string();
        let words = ["lifeboard", &seed, "--rule", &rule_text];
        let command =
            shlex::try_join(words.into_iter().take(if *rule == Rule::conway() { 2 } else { 4 }));
        command.iter().try_for_each(|command| writeln!(out, "To watch a soup: {command}"))?;
    }
    Ok(())
}
