//! Decides which of the glyphs in a picture stand for live cells.
//!
//! Glyphs are ranked by how full they look, and the fuller of two is the live one.

use crate::format::glyphs::{Fullness, fullness_of};
use crate::format::question::Answer;
use crate::format::source::Source;
use crate::life::Result;

/// The live glyphs that may appear together. Pattern collections mix them in one picture, to point
/// out parts of it.
const INTERCHANGEABLE: [char; 4] = ['O', 'o', '*', 'X'];

/// A glyph, with its first place in the text and how often it comes.
pub struct GlyphCount<'a> {
    pub glyph: char,
    pub place: &'a str,
    pub count: usize,
}

/// Works out which glyphs are alive. `seen` has each glyph once, in the order of the text. With
/// `blanks_are_dead`, the picture needs no glyph for a dead cell.
pub fn live_glyphs(
    source: Source,
    seen: &[GlyphCount],
    blanks_are_dead: bool,
) -> Result<Vec<char>> {
    // The candidate for the dead glyph is the emptiest, and among equals the commonest.
    let emptiest = seen.iter().min_by_key(|it| (fullness_of(it.glyph), usize::MAX - it.count));
    let Some(emptiest) = emptiest else { return Ok(Vec::new()) };
    // A dot is always dead and a full glyph never is. A glyph in between is dead if there is
    // another glyph. By itself, a black square is alive, and so is a hollow glyph if blanks are the
    // dead cells.
    let is_dead = match fullness_of(emptiest.glyph) {
        Some(Fullness::Dot) => true,
        Some(Fullness::Full) => false,
        _ if seen.len() > 1 => true,
        Some(Fullness::Hollow) => !blanks_are_dead,
        _ => false,
    };
    let dead = is_dead.then_some(emptiest);
    let others: Vec<&GlyphCount> =
        seen.iter().filter(|it| dead.is_none_or(|dead| dead.glyph != it.glyph)).collect();
    let ambiguous = |one: &GlyphCount, other: &GlyphCount| {
        let cause = format!(
            "either `{}` or `{}` could be the live cells: write . for the dead ones and O for the \
             live",
            one.glyph, other.glyph
        );
        Err(source.fault(other.place, cause))
    };
    match (dead, &others[..]) {
        (_, []) => Ok(Vec::new()),
        (None, [alive]) => Ok(vec![alive.glyph]),
        (None, [one, other, ..]) => ambiguous(one, other),
        (Some(dead), [alive]) if fullness_of(dead.glyph) == fullness_of(alive.glyph) => {
            ambiguous(dead, alive)
        }
        (Some(dead), [alive]) => Ok(vec![live_one_of_two(source, dead, alive)?]),
        (Some(dead), [first, second, ..]) => {
            let Some(odd) = others.iter().find(|it| !INTERCHANGEABLE.contains(&it.glyph)) else {
                return Ok(others.iter().map(|it| it.glyph).collect());
            };
            let (odd, usual) =
                if odd.glyph == first.glyph { (second, first) } else { (odd, first) };
            let cause = format!(
                "a picture has two glyphs, and `{}` is a third beside `{}` and `{}`",
                odd.glyph, dead.glyph, usual.glyph
            );
            Err(source.fault(odd.place, cause))
        }
    }
}

/// Chooses the live one of two glyphs. That is the fuller, except that either of a hollow glyph and
/// a black square could be the background.
fn live_one_of_two(source: Source, emptier: &GlyphCount, fuller: &GlyphCount) -> Result<char> {
    let is_black_and_white = (fullness_of(emptier.glyph), fullness_of(fuller.glyph))
        == (Some(Fullness::Hollow), Some(Fullness::BlackSquare));
    match source.options.choice.are_dark_cells_alive() {
        _ if !is_black_and_white => Ok(fuller.glyph),
        Some(true) => Ok(fuller.glyph),
        Some(false) => Ok(emptier.glyph),
        // Hardly any pattern fills three quarters of its picture, so that much is the background.
        None if emptier.count >= 3 * fuller.count => Ok(fuller.glyph),
        None if fuller.count >= 3 * emptier.count => Ok(emptier.glyph),
        None => {
            let doubt = format!("either `{}` or `{}` could be alive", fuller.glyph, emptier.glyph);
            Err(source.ask(fuller.place, doubt, Answer::dark_or_light()))
        }
    }
}
