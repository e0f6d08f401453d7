//! Interprets the lines above and below a picture or a list of cells. Such a text has no fixed
//! format, so what each line is has to be guessed from its looks.
//!
//! A line may be a comment, a title, a rule or a size. A size has to agree with the cells, and any
//! other line that might itself be cells is refused.

use super::column_names::names_other_columns;
use super::comments::{self, CommentLine, INCLUDE};
use super::looks::{
    as_size, has_a_word, is_a_date, is_a_row_with_life, is_comment, is_row, looks_like_cells,
    without_its_rule,
};
use super::source::Source;
use super::stated_rule::{self, Mentions};
use super::values::{cell_state, is_number, is_numbers, values};
use crate::life::text::quoted;
use crate::life::{COORDINATE_LIMIT, Error, Pattern, Point, Rect, Result};

/// A size may take a line for each side, and one more for the number of cells.
pub const MOST_SIZE_LINES: usize = 3;

/// Returns whether a line names a rule, is a date, or has words with nothing among them that could
/// be cells.
pub fn is_prose(line: &str) -> bool {
    let names_a_rule = matches!(CommentLine::of(line), CommentLine::RuleInWords { .. });
    names_a_rule || is_a_date(line) || has_a_word(line) && !has_cells_within(line)
}

/// Returns whether there are cells among the words of `line`, as in `Glider: .O.`, `cell 3 4` and
/// `total,2`.
fn has_cells_within(line: &str) -> bool {
    let is_a_row = |word: &str| word.len() >= 3 && is_a_row_with_life(word) && !has_a_word(word);
    let is_a_dead_row = |word: &str| word.len() >= 3 && word.chars().all(|c| ".0".contains(c));
    let words: Vec<&str> = line.split_whitespace().collect();
    let are_values =
        |pair: &[&str]| pair.iter().all(|word| is_number(word) || ["O", "."].contains(word));
    has_a_number_field(line)
        || words.first().is_some_and(|word| is_numbers(word) || is_a_dead_row(word))
        || words.windows(2).any(are_values)
        || words.iter().any(|word| is_a_row(word) || looks_like_cells(word) && word.len() > 3)
}

/// Returns whether any field after the first is a number, as in `total,2`.
fn has_a_number_field(line: &str) -> bool {
    line.split([',', ';']).skip(1).any(is_number)
}

/// Returns `line` without a remark at its end, such as the one in `.O. # the top row`.
pub fn without_a_remark(line: &str) -> &str {
    let starts =
        [" #", "\t#", "//"].map(|start| line.rfind(start).filter(|&at| has_a_word(&line[at..])));
    // A remark is cut off only if what stands before it could be cells. In `# # Glider # #` that is
    // only more of the comment.
    let has_cells =
        |before: &&str| !before.trim_matches(['#', ' ']).is_empty() && !has_a_word(before);
    let before = starts.into_iter().flatten().min().map(|at| line[..at].trim_end());
    before.filter(has_cells).filter(|it| !is_comment(it) || is_row(it)).unwrap_or(line)
}

/// Stores the name, comments and rule from `lines` in `pattern`. These are the lines that were not
/// read as cells, so it refuses any that looks as if it could be.
pub fn account_for(source: Source, lines: &[&str], pattern: &mut Pattern) -> Result<()> {
    let lines = lines.iter().map(|line| line.trim());
    for line in lines.clone() {
        check_for_a_missing_value(source, line)?;
        if could_be_cells(line) {
            return Err(comments::stray_line(source, line));
        }
        CommentLine::of(line).keep(source, pattern)?;
    }
    stated_rule::heed_any(source, lines, Mentions::Anywhere, pattern)
}

/// Returns whether a line beside a picture or a list might be a part of it, or might move it.
fn could_be_cells(line: &str) -> bool {
    let is_a_short_title = || {
        let mut letters = line.chars();
        letters.next().is_some_and(char::is_uppercase)
            && letters.all(char::is_lowercase)
            && !is_row(line)
    };
    match CommentLine::of(line) {
        _ if line.starts_with('!') => false,
        CommentLine::Rule(_) | CommentLine::RuleInWords { .. } => false,
        // A position, as in `#P 3 4`, can't be applied here.
        CommentLine::Block(place) => !place.is_empty(),
        _ if line.starts_with(INCLUDE) || names_other_columns(line) => true,
        // A row may start with `#`.
        _ if is_comment(line) => {
            let is_a_row = is_row(line) && line.contains('.');
            is_a_row || has_a_number_field(line) && !line.contains(' ') && has_a_word(line)
        }
        // A line of only these three characters is an underline, which is harmless.
        _ => !is_prose(line) && !is_a_short_title() && !line.chars().all(|c| "-_=".contains(c)),
    }
}

/// Refuses a row of a table in which a spreadsheet or a program has written that it has no value.
pub fn check_for_a_missing_value(source: Source, line: &str) -> Result<()> {
    const WORDS: [&str; 10] =
        ["#N/A", "N/A", "NA", "<NA>", "NaN", "null", "None", "nil", "inf", "undefined"];
    let is_missing = |value: &&str| {
        // Each language has its own words for these errors, such as `#NV` in German.
        let is_an_error = value.starts_with('#')
            && (value.ends_with(['!', '?']) || value.len() >= 3 && line.contains([',', ';']))
            && !value.contains(char::is_lowercase);
        is_an_error
            || value.starts_with("Err:")
            || WORDS.iter().any(|word| value.trim_start_matches('-').eq_ignore_ascii_case(word))
    };
    let is_a_value =
        |value: &str| is_missing(&value) || cell_state(value).is_some() || is_number(value);
    let missing = values(line).find(is_missing).filter(|_| values(line).all(is_a_value));
    missing.map_or(Ok(()), |word| {
        let cause = format!("{} stands in place of a value, which must be filled in", quoted(word));
        Err(source.fault(word, cause))
    })
}

/// Returns whether a text has at most one line of cells, and several `others` that are not
/// comments. Prose may have a row of stars or two numbers in it by chance, and is not a pattern for
/// that.
pub fn is_mostly_prose(others: &[&str], lines_of_cells: usize) -> bool {
    lines_of_cells < 2 && others.iter().filter(|line| !is_comment(line)).count() > 1
}

/// The lines that give the size of the board, or the number of cells.
pub struct SizeLines<'a> {
    lines: &'a [&'a str],
    /// All the numbers in the lines, in order. It is empty if the text gives no size.
    pub numbers: Vec<u64>,
}

impl<'a> SizeLines<'a> {
    /// Reads the size in `lines`. If one of them has a rule too, that is kept in `pattern`.
    pub fn read(source: Source, lines: &'a [&'a str], pattern: &mut Pattern) -> Result<Self> {
        let rules = lines.iter().map(|line| &line[without_its_rule(line).len()..]);
        for rule in rules.filter(|rule| !rule.is_empty()) {
            let CommentLine::RuleInWords { rule, .. } = CommentLine::of(rule) else {
                return Err(source.fault(rule, "expected a rule, as in `rule = B3/S23`"));
            };
            stated_rule::heed(source, rule, pattern)?;
        }
        let numbers = lines.iter().filter_map(|line| as_size(line)).flatten().collect();
        Ok(Self { lines, numbers })
    }

    /// Returns whether a word such as `size` says what the numbers are.
    pub fn are_named(&self) -> bool {
        self.lines.iter().any(|line| has_a_word(line))
    }

    /// Returns the width, if the lines say which of the numbers that is.
    pub fn named_width(&self) -> Option<u64> {
        let words = self.lines.iter().flat_map(|line| line.split([':', '=']).flat_map(values));
        let is_width = |word: &str| {
            ["width", "cols", "columns", "w"].iter().any(|it| word.eq_ignore_ascii_case(it))
        };
        words.skip_while(|word| !is_width(word)).nth(1)?.parse().ok()
    }

    /// Returns whether the lines give exactly these `sides` of a picture, or one of them.
    pub fn are_exactly(&self, [width, height]: [u64; 2]) -> bool {
        match self.numbers[..] {
            // A number that is the height of a picture two cells wide is more probably the count of
            // a list of cells.
            [side] => side == width || (side == height && width != 2),
            _ => self.numbers == [width, height] || self.numbers == [height, width],
        }
    }

    /// Returns the frame of a picture whose rows take up these `sides`. If the lines give a larger
    /// size, the rows are the top left of a board of that size. Any other size is an error.
    pub fn frame(&self, source: Source, sides: [u64; 2]) -> Result<Rect> {
        let mut boards = match self.numbers[..] {
            _ if self.numbers.is_empty() || self.are_exactly(sides) => vec![sides],
            [a, b] => vec![[a, b], [b, a]],
            _ => Vec::new(),
        };
        boards.retain(|[width, height]| sides[0] <= *width && sides[1] <= *height);
        // The width comes first, unless the text or the board says otherwise.
        let is_confirmed =
            |it: &&[u64; 2]| self.named_width() == Some(it[0]) || source.is_the_board(**it);
        let board = boards.iter().find(is_confirmed).or(boards.first());
        let board = board.ok_or_else(|| self.disagreement_with_a_picture(source, sides))?;
        let [width, height] = board.map(|side| side.clamp(1, COORDINATE_LIMIT as u64) as i64);
        Ok(Rect::at(Point::ORIGIN, width, height))
    }

    pub fn disagreement_with_a_picture(&self, source: Source, [width, height]: [u64; 2]) -> Error {
        self.disagreement(source, &format!("a picture of {width}×{height}"))
    }

    /// Returns the error for lines that do not agree with what was `found`, such as "5 cells".
    pub fn disagreement(&self, source: Source, found: &str) -> Error {
        let line = self.lines.first().copied().unwrap_or(source.text).trim();
        let looks = if self.lines.len() > 1 { "and the numbers below it look" } else { "looks" };
        let cause =
            format!("{} {looks} like a size or a count, but what follows is {found}", quoted(line));
        source.fault(line, cause)
    }
}

/// Returns whether a board of `a` by `b`, or of `b` by `a`, has room for `width` by `height`.
pub fn holds([a, b]: [u64; 2], [width, height]: [u64; 2]) -> bool {
    (width <= a && height <= b) || (width <= b && height <= a)
}
