//! Divides the rows of a picture into cells, whether those are single characters, fields or words.

use crate::format::glyphs::{EMOJI_SELECTOR, Fullness, SEPARATORS, fullness_of};
use crate::format::looks::is_row;
use crate::format::source::Source;
use crate::format::values::{cell_state, unquoted};
use crate::life::Result;

/// How the rows of a picture are divided into cells.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Spacing {
    /// Blanks are ignored, as in `.O.` or `. O .`.
    BlanksAreNothing,
    /// Blanks are dead cells, as in ` O `.
    BlanksAreDead,
    /// Blanks end rows, as in `.O. ..O OOO`.
    BlanksEndRows,
    /// A number says how often the next glyph comes, as in `.2O` and `O2.O`.
    Counted,
    /// The `separator` stands between the cells, as in `0,1,0` or `,X,`. If `are_dead_cells_empty`,
    /// one at the end of a row has a dead cell after it. Otherwise it only ends the last cell.
    Fields { separator: char, are_dead_cells_empty: bool },
    /// Each word is a cell, as in `0 12 0` or `true false`.
    Words,
}

/// Cells of a row, or the end of one, with their place in the text.
#[derive(Clone, Copy)]
pub enum RowPiece<'text> {
    /// `count` cells in a row that are all written as `glyph`.
    Glyphs {
        glyph: char,
        count: u64,
        place: &'text str,
    },
    /// A number above 1.
    State(u64, &'text str),
    /// A dead cell that is written as a blank or as an empty field.
    Blank,
    RowEnd,
}

/// A function that is given each piece of a picture in turn.
pub type Visitor<'a, 'text> = &'a mut dyn FnMut(RowPiece<'text>) -> Result<()>;

impl<'text> RowPiece<'text> {
    /// Returns the cell that a field stands for, if it is one: a glyph, a number, or a word such as
    /// `true`.
    pub fn of_field(field: &'text str) -> Option<Self> {
        let place = unquoted(field).trim();
        let mut chars = place.chars().filter(|&c| c != EMOJI_SELECTOR);
        Some(match (chars.next(), chars.next()) {
            (None, _) => Self::Blank,
            (Some(glyph), None) if fullness_of(glyph).is_some() && glyph != '…' => {
                Self::of_glyph(glyph, place)
            }
            _ => match cell_state(place)? {
                state @ 2.. => Self::State(state, place),
                state => Self::of_glyph(if state == 1 { '1' } else { '0' }, place),
            },
        })
    }

    fn of_glyph(glyph: char, place: &'text str) -> Self {
        match glyph {
            '2'..='9' => Self::State(glyph as u64 - '0' as u64, place),
            // A word processor turns three dots into this one character.
            '…' => Self::Glyphs { glyph: '.', count: 3, place },
            _ => Self::Glyphs { glyph, count: 1, place },
        }
    }
}

impl Spacing {
    /// Works out the spacing from the rows that are well formed. It tries fields, words and counts
    /// in that order. Failing those, each character is a cell, and what is left to decide is the
    /// meaning of a blank. It is an error if that can't be told.
    pub fn of(source: Source, rows: &[&str]) -> Result<Self> {
        let filled: Vec<&str> = rows.iter().copied().filter(|row| is_row(row)).collect();
        let all = filled.iter().map(|row| row.trim_matches(' '));
        let is_a_cell = |field: &str| RowPiece::of_field(field).is_some();
        let separates = |separator: &char| {
            all.clone().any(|row| row.contains(*separator))
                && all.clone().flat_map(|row| row.split(*separator)).all(is_a_cell)
        };
        if let Some(separator) = SEPARATORS.into_iter().find(separates) {
            let mut fields = all.clone().flat_map(|row| row.split_terminator(separator));
            let are_dead_cells_empty = fields.any(|field| field.trim().is_empty());
            return Ok(Self::Fields { separator, are_dead_cells_empty });
        }

        // This is the first row with a blank inside it, as opposed to at its ends.
        let with_a_gap = all.clone().find(|row| row.contains(' '));
        let words = all.clone().flat_map(str::split_whitespace);
        let length =
            |word: &str| word.replace('…', "...").chars().filter(|&c| c != EMOJI_SELECTOR).count();
        // `11 1` is a row of ones and blanks, and not two numbers.
        let are_words = with_a_gap.is_some()
            && words.clone().all(is_a_cell)
            && words
                .clone()
                .any(|word| length(word) > 1 || word.starts_with(|c| matches!(c, '2'..='9')))
            && words.clone().any(|word| word.contains(|c| c != '1'));
        if are_words {
            return Ok(Self::Words);
        } else if are_counted(all.clone()) {
            return Ok(Self::Counted);
        }

        let mut glyphs = all.clone().flat_map(str::chars).filter(|&c| fullness_of(c).is_some());
        let first = glyphs.clone().next();
        let has_two_glyphs = glyphs.clone().any(|glyph| Some(glyph) != first);
        let has_a_dead_glyph = glyphs.any(|glyph| {
            fullness_of(glyph) == Some(Fullness::Dot)
                || (has_two_glyphs && fullness_of(glyph) < Some(Fullness::Full))
        });
        let has_blanks = filled.iter().any(|row| row.trim_end().contains([' ', '\t']))
            || are_padded_with_blanks(source, &filled);
        // This is the length of the pieces between the blanks, if they all have the same.
        let common_length = with_a_gap.and_then(|_| {
            let mut lengths = words.map(length);
            lengths.next().filter(|&first| lengths.all(|length| length == first))
        });
        let is_evenly_spaced = common_length == Some(1)
            && all.clone().all(|row| row.contains(' ') && !row.contains("  "));
        let is_a_matrix_of_ones =
            first == Some('1') && filled.iter().all(|row| row.trim_end() == filled[0].trim_end());
        // In `X O X`, and in equal rows of `1 1 1`, the blanks only separate the cells.
        let blanks_only_part_cells = is_evenly_spaced && (has_two_glyphs || is_a_matrix_of_ones);
        let pieces = |row: &str| row.split_whitespace().count();
        let are_in_columns = filled.iter().all(|row| pieces(row) == pieces(filled[0]));
        match with_a_gap {
            // With no glyph for a dead cell, the blanks must be the dead cells. The exception is a
            // picture with gaps whose first glyph is `0`.
            _ if !has_a_dead_glyph
                && has_blanks
                && !blanks_only_part_cells
                && (first != Some('0') || with_a_gap.is_none()) =>
            {
                Ok(Self::BlanksAreDead)
            }
            None => Ok(Self::BlanksAreNothing),
            Some(_) if common_length == Some(1) => Ok(Self::BlanksAreNothing),
            Some(row) if common_length.is_some() && filled.len() > 1 && are_in_columns => {
                let cause = "these may be several pictures side by side: give one at a time";
                Err(source.fault(&row[row.find(' ').unwrap_or(0)..], cause))
            }
            Some(_) if common_length.is_some() || filled.len() == 1 => Ok(Self::BlanksEndRows),
            Some(row) => {
                let cause = "this blank could be a dead cell or a lost line end: use . for dead \
                             cells, and a line for each row";
                Err(source.fault(&row[row.find(' ').unwrap_or(0)..], cause))
            }
        }
    }

    /// Returns whether a line of nothing but blanks or tabs is a row of dead cells in full.
    pub fn has_blank_rows(self) -> bool {
        matches!(
            self,
            Self::BlanksAreDead | Self::Fields { separator: '\t', are_dead_cells_empty: true }
        )
    }

    /// Visits the pieces of `row`, the last of which is its end.
    pub fn divide<'text>(self, row: &'text str, visit: Visitor<'_, 'text>) -> Result<()> {
        let row = match self {
            Self::BlanksEndRows => row.trim(),
            Self::BlanksAreDead => row,
            _ => row.trim_end_matches(' '),
        };
        // A field that is no cell is handed on as its first odd character, which is then refused.
        let field = |field: &'text str| {
            RowPiece::of_field(field).unwrap_or_else(|| {
                let odd = field.char_indices().find(|&(_, c)| fullness_of(c).is_none() && c != ' ');
                let (at, glyph) = odd.unwrap_or((0, '?'));
                RowPiece::Glyphs { glyph, count: 1, place: &field[at..] }
            })
        };
        match self {
            Self::Fields { separator, are_dead_cells_empty: true } if !row.is_empty() => {
                row.split(separator).try_for_each(|it| visit(field(it)))?
            }
            Self::Fields { separator, .. } => {
                row.split_terminator(separator).try_for_each(|it| visit(field(it)))?
            }
            Self::Words => row.split_whitespace().try_for_each(|word| visit(field(word)))?,
            Self::Counted => runs(row).try_for_each(|(count, place)| {
                let glyph = place.chars().next().unwrap_or('?');
                visit(RowPiece::Glyphs {
                    glyph,
                    count: count.parse().unwrap_or(if count.is_empty() { 1 } else { u64::MAX }),
                    place,
                })
            })?,
            _ => self.divide_characters(row, visit)?,
        }
        visit(RowPiece::RowEnd)
    }

    fn divide_characters<'text>(self, row: &'text str, visit: Visitor<'_, 'text>) -> Result<()> {
        row.char_indices().try_for_each(|(at, c)| match (self, c) {
            (Self::BlanksAreDead, ' ' | '\t') => visit(RowPiece::Blank),
            (Self::BlanksEndRows, ' ') if !row[..at].ends_with(' ') => visit(RowPiece::RowEnd),
            (_, ' ' | '\t' | EMOJI_SELECTOR) => Ok(()),
            _ => visit(RowPiece::of_glyph(c, &row[at..])),
        })
    }
}

/// Returns whether the blanks at the ends of `rows` fill them out to one width, and so are no
/// accident. That shows if they differ in number, or if the text has a line of just so many blanks.
fn are_padded_with_blanks(source: Source, rows: &[&str]) -> bool {
    let width = |row: &str| row.chars().count();
    let Some(&first) = rows.first().filter(|_| rows.iter().any(|row| row.ends_with(' '))) else {
        return false;
    };
    let is_a_blank_row = |line: &str| line.trim().is_empty() && width(line) == width(first);
    rows.iter().all(|row| width(row) == width(first))
        && (rows.iter().any(|row| width(row.trim_end()) != width(first.trim_end()))
            || source.text.lines().any(is_a_blank_row))
}

/// Splits a row such as `.2O` into runs. Each is the digits before a glyph, which may be none, and
/// the glyph.
fn runs(row: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let runs = row.trim().split_inclusive(move |c| !is_digit(c));
    runs.map(move |run| run.split_at(run.len() - run.trim_start_matches(is_digit).len()))
}

/// Returns whether the rows are written with counts, as in `.2O`. There must be a count above 1 and
/// a common live glyph somewhere, and every number must stand just before a glyph and not start
/// with 0.
fn are_counted<'a>(mut rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_a_run =
        |(count, glyph): (&str, &str)| !count.starts_with('0') && !glyph.trim().is_empty();
    rows.clone().any(|row| {
        row.bytes().any(|byte| byte.is_ascii_digit())
            && runs(row).any(|(count, _)| !["", "1"].contains(&count))
    }) && rows.clone().any(|row| row.contains(['O', 'o', '*', 'X', '#']))
        && rows.all(|row| runs(row).all(is_a_run))
}
