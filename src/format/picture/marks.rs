//! Decides which of the marks in a picture stand for live cells.
//!
//! Marks are ranked by how full they look, and the fuller of two is the live one.

use crate::life::{Error, Result};

/// How full a mark looks, from the emptiest to the fullest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fullness {
    /// A mark such as `.`, which is dead beside any other mark.
    Dot,
    /// A mark that is dead beside a full mark, and alive beside a dot.
    Hollow,
    /// A black square, which is the background in a dark chat window and the ink in a light one.
    BlackSquare,
    Full,
}

/// Returns how full `mark` looks, or `None` if the character is not a mark.
pub fn fullness_of(mark: char) -> Option<Fullness> {
    Some(match mark {
        '.' | '…' | '·' | '⋅' | '-' | '_' | 'b' | '░' => Fullness::Dot,
        '0' | '□' | '○' | '◯' | '▢' | '☐' | '⬜' | '◻' | '◽' | '▫' | '⚪' => {
            Fullness::Hollow
        }
        '⬛' | '◼' | '◾' | '▪' | '⚫' => Fullness::BlackSquare,
        'O' | 'o' | '*' | 'X' | 'x' | '#' | '1' | '@' | '+' => Fullness::Full,
        '█' | '▓' | '■' | '▣' | '●' | '•' | '◆' | '🔴' | '🔵' | '🟠'..='🟫' => {
            Fullness::Full
        }
        _ => return None,
    })
}

/// The live marks that may appear together. Pattern collections mix them in one picture, to point
/// out parts of it.
const INTERCHANGEABLE: [char; 4] = ['O', 'o', '*', 'X'];

/// A mark, with its first place in the text and how often it comes.
pub struct MarkCount<'a> {
    pub mark: char,
    pub place: &'a str,
    pub count: usize,
}

pub struct LiveMarks {
    pub alive: Vec<char>,
    /// A warning that says what had to be assumed, if anything.
    pub warning: Option<String>,
}

impl LiveMarks {
    /// Works out which marks are alive. `seen` has each mark once, in the order of the text. With
    /// `blanks_are_dead`, the picture needs no mark for a dead cell.
    pub fn work_out(text: &str, seen: &[MarkCount], blanks_are_dead: bool) -> Result<Self> {
        let certain = |alive: Vec<char>| Ok(Self { alive, warning: None });
        // The candidate for the dead mark is the emptiest, and among equals the commonest.
        let emptiest = seen.iter().min_by_key(|it| (fullness_of(it.mark), usize::MAX - it.count));
        let Some(emptiest) = emptiest else { return certain(Vec::new()) };
        // A dot is always dead and a full mark never is. A mark in between is dead if there is
        // another mark. By itself, a black square is alive, and so is a hollow mark if blanks are
        // the dead cells.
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
            let (one, place, other) = (one.mark, other.place, other.mark);
            let cause = format!(
                "either `{one}` or `{other}` could be the live cells: write . for the dead ones \
                 and O for the live"
            );
            Err(Error::invalid(cause).at_part(text, place))
        };
        match (dead, &others[..]) {
            (_, []) => certain(Vec::new()),
            (None, [alive]) => certain(vec![alive.mark]),
            (Some(dead), [alive]) if fullness_of(dead.mark) == fullness_of(alive.mark) => {
                ambiguous(dead, alive)
            }
            (Some(dead), [alive]) => Ok(Self::of_two(dead, alive)),
            (None, [one, other, ..]) if !blanks_are_dead => ambiguous(one, other),
            (_, [first, second, ..]) => {
                let is_odd = |it: &&&MarkCount| !INTERCHANGEABLE.contains(&it.mark);
                if let Some(odd) = others.iter().find(is_odd) {
                    let (odd, usual) =
                        if odd.mark == first.mark { (second, first) } else { (odd, first) };
                    let dead = dead.map_or("blanks".into(), |dead| format!("`{}`", dead.mark));
                    let cause = format!(
                        "a picture has two marks, and `{}` is a third beside {dead} and `{}`",
                        odd.mark, usual.mark
                    );
                    return Err(Error::invalid(cause).at_part(text, odd.place));
                }
                let alive: Vec<char> = others.iter().map(|it| it.mark).collect();
                let listed: Vec<String> = alive.iter().map(|mark| format!("`{mark}`")).collect();
                Ok(Self {
                    warning: Some(format!("{} were each read as alive", listed.join(" and "))),
                    alive,
                })
            }
        }
    }

    /// Chooses the live one of two marks. That is the fuller, except that either of a hollow mark
    /// and a black square could be the background.
    fn of_two(emptier: &MarkCount, fuller: &MarkCount) -> Self {
        let is_black_and_white = (fullness_of(emptier.mark), fullness_of(fuller.mark))
            == (Some(Fullness::Hollow), Some(Fullness::BlackSquare));
        if !is_black_and_white {
            return Self { alive: vec![fuller.mark], warning: None };
        }
        // Hardly any pattern fills two thirds of its picture, so that much black is the background.
        let (dead, alive) =
            if fuller.count > 2 * emptier.count { (fuller, emptier) } else { (emptier, fuller) };
        let warning = format!("`{}` was read as alive and `{}` as dead", alive.mark, dead.mark);
        Self { alive: vec![alive.mark], warning: Some(warning) }
    }
}
