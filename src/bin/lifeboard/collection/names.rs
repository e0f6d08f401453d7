//! The names that a collection of files gives to still lifes, oscillators and spaceships.
//!
//! Each small file is run to find the apgcode of its object. A census can then call an object with
//! that apgcode by the name in the file.

use std::path::PathBuf;

use lifeboard::analysis::analyze_observed;
use lifeboard::engine::{Board, Resources, Snapshot};
use lifeboard::format::{self, ReadOptions, file};
use lifeboard::life::text::printable;
use lifeboard::life::{Pattern, Rule};
use rustc_hash::FxHashMap;

use super::{MOST_FILES, is_a_pattern_file, walk};

/// Larger files, and patterns of more than `MOST_CELLS`, are skipped. Such objects don't turn up in
/// a census, and would take long to identify.
const MOST_BYTES: u64 = 32 << 10;
const MOST_CELLS: u128 = 1000;
/// How many generations a pattern is analysed for. An object is recognised if its period is no
/// longer than about half of this.
const GENERATIONS: u64 = 1024;

/// The names of objects under one rule, by their apgcodes, which are the same in any phase and
/// orientation.
pub type Names = FxHashMap<String, String>;

/// Collects the names of the objects in the pattern files of some folders. Of two files that hold
/// the same object, the first gives it its name. `rest` is called before each file and during
/// its analysis. It may sleep, to leave time for other work.
pub fn in_folders(
    folders: &[PathBuf],
    resources: &Resources,
    rest: &mut dyn FnMut(),
) -> FxHashMap<Rule, Names> {
    let mut by_rule: FxHashMap<Rule, Names> = FxHashMap::default();
    let files = folders
        .iter()
        .flat_map(|folder| walk(folder))
        .flatten()
        .filter(is_a_pattern_file)
        .take(MOST_FILES);
    for entry in files.take_while(|_| !resources.cancel.is_cancelled()) {
        rest();
        let options = ReadOptions { allowance: resources.allowance(), ..ReadOptions::default() };
        let is_small = entry.metadata().is_ok_and(|it| it.len() <= MOST_BYTES);
        let Some(Ok(reading)) = is_small.then(|| format::load(entry.path(), &options)) else {
            continue;
        };
        if let Some(apgcode) = apgcode(&reading.pattern, resources, rest) {
            let file_name = entry.file_name().to_string_lossy();
            let name = reading.pattern.name().unwrap_or(&file_name);
            // Many collections give the file's name as the pattern's, so the extension is cut off.
            let end =
                name.to_ascii_lowercase().rfind(&format!(".{}", file::extension(entry.path())));
            let name = printable(&name[..end.unwrap_or(name.len())]);
            by_rule
                .entry(reading.pattern.rule_spec().rule)
                .or_default()
                .entry(apgcode)
                .or_insert(name);
        }
    }
    by_rule
}

/// Returns the apgcode of the object that `pattern` is. Returns `None` if it is too large, if it
/// does not repeat right from generation 0, or if no single apgcode describes it.
fn apgcode(pattern: &Pattern, resources: &Resources, rest: &mut dyn FnMut()) -> Option<String> {
    let cells = Some(pattern.cells().clone()).filter(|it| it.population() <= MOST_CELLS)?;
    let start =
        Snapshot { board: Board::Plane(cells), rule: pattern.rule_spec().rule, generation: 0 };
    let analysis = analyze_observed(&start, GENERATIONS, resources, &mut |_| rest())
        .ok()
        .filter(|it| it.settled_at() == Some(0))?;
    match (analysis.facts()?.apgcode(), analysis.census()) {
        (Some(apgcode), _) => Some(apgcode.to_owned()),
        (None, [only]) if only.count() == 1 => Some(only.apgcode().to_owned()),
        _ => None,
    }
}
