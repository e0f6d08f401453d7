//! Which lines of a text are the rows of its picture.

use super::marks::{Look, look};
use super::spacing::is_filler;
use crate::format::comments::is_comment;

/// Whether it has nothing but marks and what may stand between them.
pub fn is_row(line: &str) -> bool {
    // Nearly every large picture is in these two marks, which are far quicker to check as bytes.
    let is_plain =
        line.bytes().fold(!line.is_empty(), |all, byte| all & matches!(byte, b'.' | b'O'));
    is_plain
        || line.chars().any(|c| look(c).is_some())
            && line.chars().all(|c| look(c).is_some() || is_filler(c))
}

fn has_a_live_mark(line: &str) -> bool {
    line.chars().any(|c| look(c) > Some(Look::Hollow))
}

/// The numbers of a line such as `3 5` or `20x10`.
pub fn as_size(line: &str) -> Option<Vec<usize>> {
    let words = line.split([' ', '\t', ',', 'x', '×']).filter(|word| !word.is_empty());
    let is_plain = |word: &&str| word.starts_with(|c: char| matches!(c, '1'..='9'));
    let numbers: Vec<usize> = words
        .take(3)
        .map(|word| Some(word).filter(is_plain)?.parse().ok())
        .collect::<Option<_>>()?;
    (1..=2).contains(&numbers.len()).then_some(numbers)
}

/// Every line of a text, in one of two lists.
pub struct Lines<'a> {
    /// With the empty lines between them. A row may still hold a character that is no mark.
    pub rows: Vec<&'a str>,
    /// Comments, and whatever stands above the picture.
    pub others: Vec<&'a str>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        let hashes = if text.contains('#') { Hashes::of(text) } else { Hashes::default() };
        let is_a_comment = |line: &str| is_comment(line) && !hashes.is_a_row(line);
        let whole_rows = || text.lines().filter(|line| !is_a_comment(line) && is_row(line));
        let mut marks: Vec<char> = vec!['.'];
        for mark in whole_rows().filter(|row| has_a_live_mark(row)).flat_map(str::chars) {
            if !marks.contains(&mark) && look(mark).is_some() {
                marks.push(mark);
            }
        }
        let last_length = whole_rows().next_back().map(|row| row.trim().len());

        let is_heading = |line: &str| {
            let line = line.trim();
            let is_like_the_rows = is_row(line) && Some(line.len()) == last_length;
            let is_a_size = as_size(line).is_some() && !is_like_the_rows && !is_ones(line, text);
            let is_prose = !is_row(line)
                && 2 * line.chars().filter(|c| marks.contains(c)).count() <= line.chars().count();
            let is_an_underline = ['-', '_']
                .iter()
                .any(|dash| !marks.contains(dash) && line.chars().all(|c| c == *dash));
            is_a_size || is_prose || is_an_underline
        };
        let mut lines = Self { rows: Vec::new(), others: Vec::new() };
        for line in text.lines() {
            let is_other = is_a_comment(line) || (lines.rows.is_empty() && is_heading(line));
            if is_other { lines.others.push(line) } else { lines.rows.push(line) }
        }
        lines.others.retain(|line| !line.trim().is_empty());
        while lines.rows.pop_if(|row| row.trim().is_empty()).is_some() {}
        lines
    }
}

/// Whether `line`, which could be a size, is rather a short row of a picture in `0` and `1`.
fn is_ones(line: &str, text: &str) -> bool {
    let is_binary = |line: &str| line.chars().all(|c| matches!(c, '0' | '1') || is_filler(c));
    let last = text.trim_end().lines().next_back().unwrap_or_default().trim();
    let has_gaps = |line: &str| line.contains(is_filler);
    // Rows that end in 0 are written in full, so a far shorter line is none of them.
    let is_too_short = last.ends_with('0')
        && line.parse().is_ok_and(|size: usize| size <= text.len() && line.len() + 4 < last.len());
    let is_spaced_alike = if has_gaps(last) {
        line.split(is_filler).all(|word| word.len() <= 1)
    } else {
        !has_gaps(line) && !is_too_short
    };
    is_binary(line) && is_binary(last) && is_spaced_alike
}

/// A `#` starts a comment in some pictures, and is the live cell of others.
#[derive(Default)]
struct Hashes<'a> {
    is_the_live_mark: bool,
    /// The last line that is a comment for certain, if it stands above every certain row.
    last_comment: Option<&'a str>,
    /// That of the rows, if they are padded to one length.
    row_length: Option<usize>,
}

impl<'a> Hashes<'a> {
    fn of(text: &'a str) -> Self {
        let rows = text
            .lines()
            .filter(|line| !is_comment(line) && is_row(line) && as_size(line).is_none());
        let is_padded = |line: &&str| is_row(line) && line.contains(|c| look(c) == Some(Look::Dot));
        let heading =
            text.lines().take_while(|line| is_comment(line) && !is_padded(line) || !is_row(line));
        let mut lengths = text.lines().filter(is_padded).map(|row| row.trim().len());
        Self {
            is_the_live_mark: !rows.clone().any(Self::has_another_live_mark),
            last_comment: heading
                .filter(|line| line.trim_start().starts_with('#') && !is_row(line))
                .last(),
            row_length: lengths.next().filter(|&first| lengths.all(|length| length == first)),
        }
    }

    fn has_another_live_mark(line: &str) -> bool {
        line.chars().any(|c| c != '#' && look(c) > Some(Look::Hollow))
    }

    fn is_a_row(&self, line: &str) -> bool {
        let frames_a_comment = self.last_comment.is_some_and(|comment| {
            let is_solid = line.trim().chars().all(|c| c == '#');
            let follows_it = line.as_ptr().addr() == comment.as_ptr().addr() + comment.len() + 1;
            let is_out_of_shape = self.row_length.is_some_and(|length| length != line.trim().len());
            is_solid && (line.as_ptr() < comment.as_ptr() || (follows_it && is_out_of_shape))
        });
        self.is_the_live_mark
            && is_row(line)
            && !Self::has_another_live_mark(line)
            && !frames_a_comment
    }
}
