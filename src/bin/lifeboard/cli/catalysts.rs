//! The command `lifeboard catalysts`, which lists the places where a *part* (a still life or an
//! oscillator) is hit by the seed and then becomes whole again.

use std::io::Write;

use lifeboard::analysis::reactions::{Catalyst, Part, ReactionSearch};
use lifeboard::format::{Format, coords};
use lifeboard::life::count::{counted, grouped};
use lifeboard::life::text::printable;
use lifeboard::life::{Result, Rule};
use lifeboard::seed::{Placement, SeedKind};
use serde::Serialize;

use super::analyze::json::ObjectJson;
use super::arguments::CatalystsArguments;
use super::output::write_json;
use super::universe::second_seed;

#[derive(Serialize)]
struct CatalystsJson<'a> {
    placements: Vec<JsonPlacement<'a>>,
}

/// One place in which a part works as a catalyst. The text output is made from this too.
#[derive(Serialize)]
struct JsonPlacement<'a> {
    part: &'a str,
    cells: String,
    hit_at: u64,
    recovered_at: u64,
    objects: Vec<ObjectJson<'a>>,
    /// The part with its states, which `cells` can't hold. It is there only if some cell is above
    /// state 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    rle: Option<String>,
}

pub fn catalysts(arguments: &CatalystsArguments, stdout: &mut dyn Write) -> Result<()> {
    let (start, placement) =
        arguments.universe.start_on_the_plane(&arguments.seed, "catalysts are found")?;
    let seed = start.snapshot.without_history();
    let rule = seed.rule.clone();
    let search = ReactionSearch::new(seed, None, arguments.generations, &placement.resources)?;
    let parts = match &arguments.parts[..] {
        [] => Part::common_catalysts(&rule, &placement.resources)?,
        named => named.iter().map(|text| part(text, &rule, &placement)).collect::<Result<_>>()?,
    };
    let found = search.catalysts(parts)?;
    let placements = found.iter().map(JsonPlacement::of).collect::<Result<Vec<_>>>()?;
    if arguments.report.wants_json() {
        return write_json(&CatalystsJson { placements }, stdout);
    }
    writeln!(stdout, "{}", counted(placements.len() as u64, "placement"))?;
    for JsonPlacement { part, cells, hit_at, recovered_at, objects, .. } in placements {
        let left = ObjectJson::in_words(&objects);
        let hit_at = grouped(hit_at);
        let recovered_at = grouped(recovered_at);
        writeln!(
            stdout,
            "\n{part}: hit at {hit_at}, whole again at {recovered_at}, leaving {left}\n  {cells}"
        )?;
    }
    Ok(())
}

/// Reads `text` as a seed, and makes a part of it. A built-in pattern gives the part its name, and
/// anything else is named by `text`.
fn part(text: &str, rule: &Rule, placement: &Placement) -> Result<Part> {
    let start = second_seed(text, "in a part", rule, placement)?;
    let name = start.description.name().filter(|_| matches!(start.kind, SeedKind::BuiltIn(_)));
    let cells = start.snapshot.board.cells();
    Part::catalyst(&printable(name.unwrap_or(text)), &cells, rule, &placement.resources)
}

impl<'a> JsonPlacement<'a> {
    fn of(catalyst: &'a Catalyst) -> Result<Self> {
        let mut cells = Vec::new();
        let mut rle = Vec::new();
        let pattern = catalyst.pattern();
        coords::write(&pattern.cells().all_in_state(1), &mut cells)?;
        if pattern.cells().highest_state() > 1 {
            pattern.write(Format::Rle, &mut rle)?;
        }
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end().to_owned();
        Ok(Self {
            part: catalyst.part(),
            cells: text(&cells),
            hit_at: catalyst.hit_at(),
            recovered_at: catalyst.recovered_at(),
            objects: catalyst.objects().iter().map(ObjectJson::from).collect(),
            rle: Some(text(&rle)).filter(|it| !it.is_empty()),
        })
    }
}
