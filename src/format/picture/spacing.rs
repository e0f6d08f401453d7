//! How the rows of a picture divide into cells.

use super::lines::is_row;
use super::marks::{Look, look};
use crate::life::{Error, Result};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// It follows a character to have it drawn as an emoji.
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// Whether it may stand between marks.
pub fn is_filler(c: char) -> bool {
    c == ' ' || c == EMOJI_SELECTOR || SEPARATORS.contains(&c)
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Spacing {
    /// `.O.` or `. O .`
    BlanksAreNothing,
    /// ` O `
    BlanksAreDead,
    /// `.O. ..O OOO`
    BlanksEndRows,
    /// `0,1,0` or `,X,`, where an empty field is dead.
    Fields(char),
}

/// A cell of a row, or the end of one, with its place in the text.
pub enum Piece<'a> {
    Mark(char, &'a str),
    Blank,
    RowEnd,
}

impl Spacing {
    pub fn of(text: &str, rows: &[&str]) -> Result<Self> {
        let filled: Vec<&str> =
            rows.iter().map(|row| row.trim()).filter(|row| is_row(row)).collect();
        let filled = filled.iter().copied();
        let length =
            |word: &str| word.chars().filter(|&c| c != EMOJI_SELECTOR).map(cells_in).sum::<usize>();
        let separates = |separator: &char| {
            filled.clone().any(|row| row.contains(*separator))
                && filled
                    .clone()
                    .flat_map(|row| row.split(*separator))
                    .all(|field| length(field.trim()) <= 1)
        };
        if let Some(separator) = SEPARATORS.into_iter().find(separates) {
            return Ok(Self::Fields(separator));
        }

        let mut marks = filled.clone().flat_map(str::chars).filter(|&c| look(c).is_some());
        let first = marks.clone().next();
        let has_two_marks = marks.clone().any(|mark| Some(mark) != first);
        let has_a_dead_mark = marks.any(|mark| {
            look(mark) == Some(Look::Dot) || (has_two_marks && look(mark) < Some(Look::Full))
        });
        let has_blanks = rows.iter().any(|row| row.trim_end().contains([' ', '\t']) && is_row(row));
        let with_a_gap = filled.clone().find(|row| row.contains(' '));
        let mut lengths = filled.clone().flat_map(str::split_whitespace).map(length);
        let common_length = lengths.next().filter(|&first| lengths.all(|length| length == first));
        let is_evenly_spaced = common_length == Some(1)
            && filled.clone().all(|row| row.contains(' ') && !row.contains("  "));
        match with_a_gap {
            _ if !has_a_dead_mark
                && has_blanks
                && !(has_two_marks && is_evenly_spaced)
                && first != Some('0') =>
            {
                Ok(Self::BlanksAreDead)
            }
            _ if !has_a_dead_mark && has_blanks && with_a_gap.is_none() => Ok(Self::BlanksAreDead),
            None => Ok(Self::BlanksAreNothing),
            Some(_) if common_length == Some(1) => Ok(Self::BlanksAreNothing),
            Some(_) if common_length.is_some() || filled.count() == 1 => Ok(Self::BlanksEndRows),
            Some(row) => {
                let cause = "this blank could be a dead cell or a lost line end: use . for dead cells, and a line for each row";
                Err(Error::invalid(cause).at_part(text, &row[row.find(' ').unwrap_or(0)..]))
            }
        }
    }

    /// Visits the pieces of `row`, the last of which is its end.
    pub fn divide<'a>(
        self,
        row: &'a str,
        mut visit: impl FnMut(Piece<'a>) -> Result<()>,
    ) -> Result<()> {
        let row = if self == Self::BlanksEndRows { row.trim() } else { row.trim_end_matches(' ') };
        let mut previous = None;
        for (at, c) in row.char_indices().filter(|&(_, c)| c != EMOJI_SELECTOR) {
            match (self, c) {
                (Self::Fields(separator), _) if c == separator => {
                    if previous.is_none_or(|previous| previous == separator) {
                        visit(Piece::Blank)?;
                    }
                }
                (Self::BlanksAreDead, ' ' | '\t') => visit(Piece::Blank)?,
                (Self::BlanksEndRows, ' ') if previous != Some(' ') => visit(Piece::RowEnd)?,
                (Self::Fields(_), ' ' | '\t') => continue,
                (_, ' ' | '\t') => {}
                // A word processor turns three dots into this one character.
                (_, '…') => {
                    (0..cells_in(c)).try_for_each(|_| visit(Piece::Mark('.', &row[at..])))?
                }
                _ => visit(Piece::Mark(c, &row[at..]))?,
            }
            previous = Some(c);
        }
        visit(Piece::RowEnd)
    }
}

fn cells_in(mark: char) -> usize {
    if mark == '…' { 3 } else { 1 }
}
