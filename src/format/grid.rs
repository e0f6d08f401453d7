//! Reads back what `--format grid` prints: a heading, and then a *sign* for each cell.
//!
//! ```text
//! ! generation 2, population 3
//! .+.
//! xOx
//! .+.
//! ```
//!
//! Under a rule with two states, `O` and `+` are alive, and `.` and `x` are dead. With more states,
//! a sign stands for a state. A grid does not name its rule.

use super::looks::is_comment;
use super::options::ReadAs;
use super::question::Answer;
use super::reading::Reading;
use super::source::Source;
use super::{filled_lines, heading};
use crate::life::{Pattern, Point, Rect, Result, Rule, Space};

/// How the heading starts. The `!` makes it a comment to a reader of the plaintext format.
pub const HEADING: &str = "! generation ";
/// The sign for each state, from state 0 on.
pub const SIGNS: &[u8] = b".123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Returns the heading, with its line end.
pub fn heading(generation: u64, population: u128) -> String {
    format!("{HEADING}{generation}, population {population}\n")
}

/// Returns the generation and the population, if `line` is the heading of a grid.
pub fn figures_in(line: &str) -> Option<(u64, u128)> {
    let (generation, population) = line.strip_prefix(HEADING)?.split_once(", population ")?;
    Some((super::generation(generation, generation).ok()?, population.parse().ok()?))
}

pub(crate) fn read(source: Source) -> Vec<Result<Reading>> {
    let first = filled_lines(source.text).next().unwrap_or_default();
    Vec::from_iter(figures_in(first).map(|figures| read_below(source, first, figures)))
}

/// Reads the lines below `first`, which is the heading and gives these figures.
fn read_below(
    source: Source,
    first: &str,
    (generation, population): (u64, u128),
) -> Result<Reading> {
    source.spend_on_lines()?;
    let lines = source.after(first).trim().lines().map(str::trim);
    let (comments, rows): (Vec<&str>, Vec<&str>) = lines.partition(|line| is_comment(line));
    let mut pattern = Pattern::default();
    heading::account_for(source, &comments, &mut pattern)?;
    pattern.space.get_or_insert(Space::Plane);
    let rule = source.rule_to_run_under(pattern.rule.as_ref()).cloned().unwrap_or_default();
    // Under B0 the parity of the generation says what the cells mean.
    pattern.generation = if rule.has_b0() { generation } else { 0 };

    let signs = || rows.iter().flat_map(|row| row.chars());
    let has_two_states = signs().all(|sign| ".O+x".contains(sign))
        && signs().any(|sign| state_of(sign, &rule).is_none());
    let mut pen = source.state_pen(rule.states());
    for row in &rows {
        for (at, sign) in row.char_indices() {
            let state = if has_two_states {
                u8::from(matches!(sign, 'O' | '+'))
            } else {
                state_of(sign, &rule).ok_or_else(|| {
                    let cause = format!(
                        "`{sign}` is no state of {rule}: a grid does not name its rule, so give \
                         that with --rule"
                    );
                    source.fault(&row[at..], cause)
                })?
            };
            pen.run(state, 1)?;
        }
        pen.down(1)?;
    }
    let cells = pen.finish()?;
    // A grid with more cells than its heading says has been edited, and is read as it is now.
    if cells.population() < population {
        let doubt = format!(
            "the heading has a population of {population}, and the rows only {}, so some may have \
             been lost",
            cells.population()
        );
        return Err(source.ask(
            first,
            doubt,
            [Answer::read_as(ReadAs::Picture, "the rows as they are")],
        ));
    }
    match rows.iter().map(|row| row.len()).max() {
        Some(width) => pattern
            .set_framed_cells(&cells, Rect::at(Point::ORIGIN, width as i64, rows.len() as i64)),
        None => pattern.cells = cells,
    }
    Ok(Reading::new("a grid", None, pattern))
}

/// Returns the state that `sign` stands for, if `rule` has it.
fn state_of(sign: char, rule: &Rule) -> Option<u8> {
    let state = SIGNS.iter().position(|&it| char::from(it) == sign)?;
    (state < rule.states().into()).then_some(state as u8)
}
