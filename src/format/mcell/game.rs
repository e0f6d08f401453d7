//! The rule of an MCell file. `#GAME` names its family, and `#RULE` is in that family's notation.

use std::fmt::Write;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::format::source::Source;
use crate::format::values::values;
use crate::life::text::{name_key, quoted};
use crate::life::{Error, Result, Rule, RuleFile, RuleSpec};

/// A row of a table has an entry for each number of neighbours from 0 to 9.
const ROW_LENGTH: usize = 10;
/// The tables that are the same as built-in rules, in the form that `table` describes and without
/// the zeros at their ends.
const KNOWN_TABLES: [(&str, &[u8]); 3] = [
    ("Life", &[1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1]),
    (
        "LifeHistory",
        &[
            1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 2, 2, 1, 1, 2, 2, 2, 2, 2, 0, 2, 2, 2, 1, 2, 2,
            2, 2, 2,
        ],
    ),
    (
        "WireWorld",
        &[
            1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 3, 3, 3, 3, 3, 3,
            3, 3, 3, 0, 3, 1, 1, 3, 3, 3, 3, 3, 3,
        ],
    ),
];

/// Returns the rule that an MCell file names. `game` and each of `rule_lines` are slices of the
/// text, and a long rule takes several lines.
pub fn rule_of(source: Source, game: Option<&str>, rule_lines: &[&str]) -> Result<RuleSpec> {
    let family = game.map(name_key).unwrap_or_default();
    let game = game.unwrap_or(source.text);
    let on_the_plane = |rule: Rule| RuleSpec { rule, ..RuleSpec::default() };
    let is_a_table = |rule: &str| {
        rule.bytes().all(|it| it.is_ascii_digit() || it == b',') && values(rule).count() > 5
    };
    match (family.as_str(), rule_lines) {
        ("" | "life", []) => Ok(RuleSpec::default()),
        ("rulestable", [_, ..]) => table(source, rule_lines).map(on_the_plane),
        ("" | "life", [rule, ..]) if is_a_table(rule) => {
            table(source, rule_lines).map(on_the_plane)
        }
        // Each digit is a number of live cells in the 3×3 block, the middle one included, for which
        // the middle cell is alive in the next generation.
        ("vote" | "voteforlife", [rule]) if rule.bytes().all(|byte| byte.is_ascii_digit()) => {
            let lives =
                |alive: bool, count: u8| rule.contains(char::from(b'0' + count + u8::from(alive)));
            Ok(on_the_plane(Rule::from_fn(lives)))
        }
        (
            "" | "life" | "generations" | "largerthanlife" | "specialrules" | "userdll",
            [rule, ..],
        ) => {
            let spec = source.rule(rule)?;
            if family == "largerthanlife" && !spec.rule.is_written_with_a_range() {
                return Err(
                    source.fault(rule, format!("{} is no rule of Larger than Life", quoted(rule)))
                );
            }
            Ok(spec)
        }
        // The name of some games is itself the name of a rule, as with WireWorld.
        _ => match (game.parse::<Rule>(), rule_lines) {
            (Ok(rule), []) => Ok(on_the_plane(rule)),
            (Ok(_), [rule, ..]) => source.rule(rule),
            (Err(_), []) => {
                Err(source.fault(game, format!("the game {} needs a #RULE line", quoted(game))))
            }
            (Err(_), _) => {
                let cause = format!("MCell's game {} is not supported", quoted(game));
                Err(Error::unsupported(cause).at_part(source.text, game))
            }
        },
    }
}

/// Reads a rule of the game "Rules table".
///
/// The first three numbers are the neighbourhood (1 for Moore's, 2 for von Neumann's), whether a
/// cell counts itself, and whether every odd state counts or only state 1. Then comes a row for
/// each state, with its next state for each count. Zeros at the end are left out.
fn table(source: Source, lines: &[&str]) -> Result<Rule> {
    let number = |value: &str| {
        value
            .parse::<u8>()
            .map_err(|_| source.fault(value, format!("expected a state, not {}", quoted(value))))
    };
    let mut numbers =
        lines.iter().flat_map(|line| values(line)).map(number).collect::<Result<Vec<_>>>()?;
    while numbers.len() > 3 && numbers.pop_if(|last| *last == 0).is_some() {}
    if let Some((name, _)) = KNOWN_TABLES.iter().find(|(_, known)| *known == numbers) {
        return name.parse();
    }
    let [shape @ 1..=2, counts_itself @ 0..=1, odd_states_count @ 0..=1, ref rows @ ..] =
        numbers[..]
    else {
        return Err(source.fault(lines[0], "a table starts with 1 or 2, and then twice 0 or 1"));
    };
    let highest = rows.iter().copied().max().unwrap_or(0);
    let states = rows.len().div_ceil(ROW_LENGTH).max(usize::from(highest) + 1).clamp(2, 256);
    let counts = |state: &usize| *state == 1 || (odd_states_count == 1 && state % 2 == 1);
    let (neighbourhood, neighbours) = if shape == 1 { ("Moore", 8) } else { ("vonNeumann", 4) };

    // Write the same rule as the text of a Golly table, so that it can be run and saved like any
    // other. The table has a line for each state and each number of neighbours that count. Each
    // neighbour gets a variable of its own, since a variable that is repeated in a line has to
    // stand for the same state each time.
    let name = format!("MCell-table-{:08x}", hash_of(&numbers));
    let mut text = format!(
        "@RULE {name}\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:\
         permute\n"
    );
    for (variable, does_count) in [("live", true), ("dead", false)] {
        let members: Vec<String> =
            (0..states).filter(|it| counts(it) == does_count).map(|it| it.to_string()).collect();
        (0..neighbours).for_each(|index| {
            _ = writeln!(text, "var {variable}{index}={{{}}}", members.join(","))
        });
    }
    for (state, live) in
        (0..states).flat_map(|state| (0..=neighbours).map(move |live| (state, live)))
    {
        let count = live + usize::from(counts_itself == 1 && counts(&state));
        let next = rows.get(ROW_LENGTH * state + count).copied().unwrap_or(0);
        let around = (0..neighbours)
            .map(|index| format!("{}{index},", if index < live { "live" } else { "dead" }));
        _ = writeln!(text, "{state},{}{next}", around.collect::<String>());
    }
    let file = RuleFile::read(&name, &text, &text, source.allowance());
    let file = file
        .map_err(|error| Error::new(error.kind(), error.cause()).at_part(source.text, lines[0]))?;
    file.map(|file| file.carrying(Some(text)).into())
        .ok_or_else(|| source.fault(lines[0], "this is no table"))
}

/// Returns a hash that tells the names of different tables apart.
fn hash_of(numbers: &impl Hash) -> u32 {
    FxBuildHasher.hash_one(numbers) as u32
}
