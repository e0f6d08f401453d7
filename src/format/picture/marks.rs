//! Decides which of the marks in a picture stand for live cells.
//!
//! Marks are ranked by how full they look, and the fuller of two is the live one.

use crate::format::glyphs::{Fullness, fullness_of};
use crate::format::question::Answer;
use crate::format::source::Source;
use crate::life::Result;

/// The live marks that may appear together. Pattern collections mix them in one picture, to point
/// out parts of it.
const INTERCHANGEABLE: [char; 4] = ['O', 'o', '*', 'X'];

/// A mark, with its first place in the text and how often it comes.
pub struct MarkCount<'a> {
    pub mark: char,
    pub place: &'a str,
    pub count: usize,
}

/// Works out which marks are alive. `seen` has each mark once, in the order of the text. With
/// `blanks_are_dead`, the picture needs no mark for a dead cell.
pub fn live_marks(source: Source, seen: &[MarkCount], blanks_are_dead: bool) -> Result<Vec<char>> {
    // The candidate for the dead mark is the emptiest, and among equals the commonest.
    let emptiest = seen.iter().min_by_key(|it| (fullness_of(it.mark), usize::MAX - it.count));
    let Some(emptiest) = emptiest else { return Ok(Vec::new()) };
    // A dot is always dead and a full mark never is. A mark in between is dead if there is another
    // mark. By itself, a black square is alive, and so is a hollow mark if blanks are the dead
    // cells.
    let is_dead = match fullness_of(emptiest.mark) {
        Some(Fullness::Dot) => true,
        Some(Fullness::Full) => false,
        _ if seen.len() > 1 => true,
        Some(Fullness::Hollow) => !blanks_are_dead,
        _ => false,
    };
    let dead = is_dead.then_some(emptiest);
    let others: Vec<&MarkCount> =
        seen.iter().filter(|it| dead.is_none_or(|dead| dead.mark != it.mark)).collect();
    let ambiguous = |one: &MarkCount, other: &MarkCount| {
        let cause = format!(
            "either `{}` or `{}` could be the live cells: write . for the dead ones and O for the \
             live",
            one.mark, other.mark
        );
        Err(source.fault(other.place, cause))
    };
    match (dead, &others[..]) {
        (_, []) => Ok(Vec::new()),
        (None, [alive]) => Ok(vec![alive.mark]),
        (None, [one, other, ..]) => ambiguous(one, other),
        (Some(dead), [alive]) if fullness_of(dead.mark) == fullness_of(alive.mark) => {
            ambiguous(dead, alive)
        }
        (Some(dead), [alive]) => Ok(vec![live_one_of_two(source, dead, alive)?]),
        (Some(dead), [first, second, ..]) => {
            let Some(odd) = others.iter().find(|it| !INTERCHANGEABLE.contains(&it.mark)) else {
                return Ok(others.iter().map(|it| it.mark).collect());
            };
            let (odd, usual) = if odd.mark == first.mark { (second, first) } else { (odd, first) };
            let cause = format!(
                "a picture has two marks, and `{}` is a third beside `{}` and `{}`",
                odd.mark, dead.mark, usual.mark
            );
            Err(source.fault(odd.place, cause))
        }
    }
}

/// Chooses the live one of two marks. That is the fuller, except that either of a hollow mark and a
/// black square could be the background.
fn live_one_of_two(source: Source, emptier: &MarkCount, fuller: &MarkCount) -> Result<char> {
    let is_black_and_white = (fullness_of(emptier.mark), fullness_of(fuller.mark))
        == (Some(Fullness::Hollow), Some(Fullness::BlackSquare));
    match source.options.choice.are_dark_cells_alive() {
        _ if !is_black_and_white => Ok(fuller.mark),
        Some(true) => Ok(fuller.mark),
        Some(false) => Ok(emptier.mark),
        // Hardly any pattern fills three quarters of its picture, so that much is the background.
        None if emptier.count >= 3 * fuller.count => Ok(fuller.mark),
        None if fuller.count >= 3 * emptier.count => Ok(emptier.mark),
        None => {
            let doubt = format!("either `{}` or `{}` could be alive", fuller.mark, emptier.mark);
            Err(source.ask(fuller.place, doubt, Answer::dark_or_light()))
        }
    }
}
