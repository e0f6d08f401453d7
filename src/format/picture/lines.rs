//! Sorts the lines of a text into the rows of pictures, and comments or prose.

use crate::format::glyphs::{Fullness, fullness_of, is_filler};
use crate::format::heading::{MOST_SIZE_LINES, is_prose, without_a_remark};
use crate::format::looks::{as_size, has_a_live_glyph, is_a_date, is_comment, is_row};
use crate::format::values::{cell_state, values};

/// The lines of a text. Each one is in exactly one of the two lists.
pub struct PictureLines<'a> {
    /// The rows of each picture, including empty lines between rows. A line of prose ends a
    /// picture. A row may still hold a character that is not a glyph, and the first few rows may
    /// give a size.
    pub pictures: Vec<Vec<&'a str>>,
    /// Comments, titles and prose.
    pub others: Vec<&'a str>,
}

impl<'a> PictureLines<'a> {
    /// Sorts the lines of `text`. The glyphs that its clear rows use are collected first, and then
    /// serve to tell a title from a row with a typing error.
    pub fn of(text: &'a str) -> Self {
        let mut all = rows_of_one_line(text.trim()).unwrap_or_else(|| without_their_ends(text));
        super::labels::remove(&mut all);
        clear_the_unused_rows(&mut all);
        let hashes = if text.contains('#') { Hashes::of(&all) } else { Hashes::default() };
        let is_a_comment = |line: &str| is_comment(line) && !hashes.is_a_row(line);
        let mut glyphs: Vec<char> = vec!['.'];
        let is_a_live_row = |line: &&&str| {
            !is_a_comment(line) && is_row(line) && has_a_live_glyph(line) && !is_a_date(line)
        };
        let live_rows = all.iter().filter(is_a_live_row);
        let mut longest_row = 0;
        for glyph in live_rows
            .inspect(|row| longest_row = row.len().max(longest_row))
            .flat_map(|row| row.chars())
        {
            if !glyphs.contains(&glyph) && fullness_of(glyph).is_some() {
                glyphs.push(glyph);
            }
        }
        // A line of `-` or `_` is an underline, unless the picture uses that character for its
        // cells.
        let is_an_underline = |line: &str| {
            ['-', '_'].iter().any(|dash| !glyphs.contains(dash) && line.chars().all(|c| c == *dash))
        };
        // A line that is mostly glyphs is not a title, but a row with a typing error in it.
        let is_a_title = |line: &str| {
            let has_few_glyphs =
                || 2 * line.chars().filter(|c| glyphs.contains(c)).count() <= line.chars().count();
            is_an_underline(line)
                || is_a_date(line)
                || !is_row(line) && as_size(line).is_none() && has_few_glyphs()
        };

        let mut lines = Self { pictures: vec![Vec::new()], others: Vec::new() };
        // `is_above_the_rows` holds until the first row of the current picture that can't be a
        // size, and `sizes` counts the picture's lines so far that are not blank. Below that row,
        // prose or an underline that is longer than every live row ends the picture and starts the
        // next.
        let mut is_above_the_rows = true;
        let mut sizes = 0;
        for line in all.iter().copied() {
            let is_blank = line.trim().is_empty();
            let is_a_row_or_blank = is_blank || is_row(line);
            if is_a_comment(line) || !is_blank && is_above_the_rows && is_a_title(line.trim()) {
                lines.others.push(line);
            } else if !is_above_the_rows
                && (!is_a_row_or_blank && is_prose(line) && is_a_title(line.trim())
                    || !is_blank
                        && glyphs.len() > 1
                        && is_an_underline(line.trim())
                        && line.trim().len() > longest_row)
            {
                lines.others.push(line);
                lines.pictures.push(Vec::new());
                is_above_the_rows = true;
                sizes = 0;
            } else if let Some(rows) = lines.pictures.last_mut() {
                sizes += usize::from(!is_blank);
                is_above_the_rows &=
                    is_blank || sizes <= MOST_SIZE_LINES && as_size(line).is_some();
                rows.extend(Some(line).filter(|_| !is_blank || !rows.is_empty()));
            }
        }
        for rows in &mut lines.pictures {
            while rows.pop_if(|row| row.trim().is_empty()).is_some() {}
        }
        lines.pictures.retain(|rows| !rows.is_empty());
        lines
    }
}

/// Returns whether the line is a row of a spreadsheet with nothing in any of its fields.
pub fn is_unused(line: &str) -> bool {
    line.contains([',', ';']) && line.chars().all(is_filler)
}

/// Makes empty lines of the rows that a spreadsheet has left unused, if its dead cells are written
/// out. Such a row is then no row of dead cells.
fn clear_the_unused_rows(lines: &mut [&str]) {
    let has_a_dead_cell =
        |line: &&str| is_row(line) && line.contains(['0', '.']) && as_size(line).is_none();
    if lines.iter().any(|line| is_unused(line)) && lines.iter().any(has_a_dead_cell) {
        lines.iter_mut().filter(|line| is_unused(line)).for_each(|line| *line = &line[..0]);
    }
}

/// Returns the rows of a picture that has been typed on one line, as `0,1,0;0,0,1` or
/// `.O./..O/OOO`.
fn rows_of_one_line(text: &str) -> Option<Vec<&str>> {
    let is_a_whole_row = |row: &&str| {
        is_row(row)
            && row.len() > 2
            && values(row).count() != 2
            && !row.contains(|c| matches!(c, '2'..='9' | '\n'))
    };
    [';', '/', ','].into_iter().filter(|&end| text.contains(end)).find_map(|end| {
        let rows = text.split_terminator(end).map(|row| Some(row.trim()).filter(is_a_whole_row));
        let rows: Vec<&str> = rows.collect::<Option<_>>()?;
        let are_values = rows.iter().all(|row| cell_state(row).is_some());
        (rows.len() > 1 && !are_values && rows.iter().all(|row| row.len() == rows[0].len()))
            .then_some(rows)
    })
}

/// Returns the lines of `text` without remarks at their ends. People also end the rows of a picture
/// as in RLE, with `$` and a last `!`. Those signs are taken off and the line is split at each `$`,
/// unless it has both a `$` and a letter, and so may really be RLE.
fn without_their_ends(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let has_remarks = text.contains(['#', '/']);
    for line in text.lines().map(|line| if has_remarks { without_a_remark(line) } else { line }) {
        let is_last = text[line.as_ptr().addr() - text.as_ptr().addr() + line.len()..]
            .trim_start()
            .is_empty();
        let rows = line.trim_end().strip_suffix('!').filter(|it| {
            !it.is_empty()
                && (it.contains('$') || lines.last().is_some_and(|above: &&str| is_row(above)))
        });
        let is_ended =
            rows.is_some() || line.trim_end().ends_with('$') || is_last && line.contains('$');
        let rows = rows.unwrap_or(line.trim_end()).split_terminator('$');
        let is_rle = line.contains('$') && line.contains(char::is_alphabetic);
        if is_ended && !is_rle && rows.clone().all(|row| row.is_empty() || is_row(row)) {
            lines.extend(rows);
        } else {
            lines.push(line);
        }
    }
    lines
}

/// Decides whether a line that starts with `#` is a comment or a row. The sign starts a comment in
/// some pictures, and is the live cell in others.
#[derive(Default)]
struct Hashes<'a> {
    /// Whether `#` may be the live glyph, because no certain row has another live glyph.
    is_the_live_glyph: bool,
    /// The last line that is a comment for certain, if it stands above every certain row.
    last_comment: Option<&'a str>,
    /// The length of the rows, if they are all padded to one length.
    row_length: Option<usize>,
}

impl<'a> Hashes<'a> {
    fn of(lines: &[&'a str]) -> Self {
        let lines = lines.iter().copied();
        let rows = lines
            .clone()
            .filter(|line| !is_comment(line) && is_row(line) && as_size(line).is_none());
        let is_padded =
            |line: &&str| is_row(line) && line.contains(|c| fullness_of(c) == Some(Fullness::Dot));
        let heading = lines.clone().take_while(|line| {
            is_comment(line) && !is_padded(line) || !is_row(line) || as_size(line).is_some()
        });
        let mut lengths = lines.filter(is_padded).map(|row| row.trim().len());
        Self {
            is_the_live_glyph: !rows.clone().any(Self::has_another_live_glyph),
            last_comment: heading
                .filter(|line| line.trim_start().starts_with('#') && !is_row(line))
                .last(),
            row_length: lengths.next().filter(|&first| lengths.all(|length| length == first)),
        }
    }

    fn has_another_live_glyph(line: &str) -> bool {
        line.chars().any(|c| c != '#' && fullness_of(c) > Some(Fullness::Hollow))
    }

    /// Returns whether `line`, which looks like a comment, is a row after all.
    fn is_a_row(&self, line: &str) -> bool {
        // A line of nothing but `#` is the border of a comment if it stands above `last_comment`,
        // or if it comes straight after it and is not as long as the rows.
        let frames_a_comment = self.last_comment.is_some_and(|comment| {
            let is_solid = line.trim().chars().all(|c| c == '#');
            let follows_it = line.as_ptr().addr() == comment.as_ptr().addr() + comment.len() + 1;
            let is_out_of_shape = self.row_length.is_some_and(|length| length != line.trim().len());
            is_solid && (line.as_ptr() < comment.as_ptr() || (follows_it && is_out_of_shape))
        });
        self.is_the_live_glyph
            && is_row(line)
            && !Self::has_another_live_glyph(line)
            && !frames_a_comment
    }
}
