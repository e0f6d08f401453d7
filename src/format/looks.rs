//! Tells what one line looks like, before any format has been chosen: a comment, words, a size, or
//! cells.

use super::glyphs::{Fullness, fullness_of, is_filler};
use super::values::{cell_state, is_numbers, unquoted, values};
use crate::life::text::strip_keyword;

/// Returns whether the line starts as a comment does in some format.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['!', '#']) || line.starts_with("//")
}

/// Returns whether the line has a run of letters with at least three different ones in it. That
/// tells a word from a row of cells such as `OOO` or `obo`.
pub fn has_a_word(line: &str) -> bool {
    let is_word = |word: &str| {
        let mut letters: Vec<char> = word.chars().take(40).collect();
        letters.sort_unstable();
        letters.dedup();
        letters.len() >= 3
    };
    line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Returns whether `line` is a date, such as `2024-01-05`.
pub fn is_a_date(line: &str) -> bool {
    line.starts_with("20")
        && line.split('-').map(|part| part.parse::<u16>().and(Ok(part.len()))).eq([
            Ok(4),
            Ok(2),
            Ok(2),
        ])
}

/// Returns the one to three numbers in a line that could give a size, such as `3 5`, `20x10` or
/// `width = 20, height = 10`. Returns `None` if it has other words, or a number that starts with 0.
pub fn as_size(line: &str) -> Option<Vec<u64>> {
    const WORDS: [&str; 11] =
        ["x", "y", "w", "h", "width", "height", "rows", "cols", "columns", "size", "by"];
    const LONGEST: usize = 60;
    let line = Some(without_its_rule(line)).filter(|line| line.len() <= LONGEST)?;
    let is_allowed =
        |word: &str| word.is_empty() || WORDS.iter().any(|it| word.eq_ignore_ascii_case(it));
    let mut words = line.split(|c: char| c.is_ascii_digit() || " \t,;:=×\"".contains(c));
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let numbers: Vec<u64> = numbers
        .map(|digits| digits.parse().ok().filter(|_| !digits.starts_with('0')))
        .collect::<Option<_>>()?;
    (words.all(is_allowed) && (1..=3).contains(&numbers.len())).then_some(numbers)
}

/// Returns `line` without the rule that follows the size in the header of an RLE.
pub fn without_its_rule(line: &str) -> &str {
    line.split_once("rule").map_or(line, |(size, _)| size)
}

/// Returns whether the line could be a row of a picture. It must have nothing but glyphs, digits
/// and separators, or else nothing but values such as `true` and `false`.
pub fn is_row(line: &str) -> bool {
    // Nearly every large picture is in these two glyphs, which are far quicker to check as bytes.
    let is_plain =
        line.bytes().fold(!line.is_empty(), |all, byte| all & matches!(byte, b'.' | b'O'));
    let is_a_glyph = |c: char| fullness_of(c).is_some() || c.is_ascii_digit();
    let has_glyphs =
        || line.chars().all(|c| is_a_glyph(c) || is_filler(c) || c == '"') && !has_a_word(line);
    let has_values = || values(line).all(|value| cell_state(unquoted(value)).is_some());
    // An empty row of a spreadsheet has only its commas.
    is_plain || !line.trim().is_empty() && (has_glyphs() || has_values())
}

/// Returns whether it is a row in which something is alive, and is not just a number.
pub fn is_a_row_with_life(line: &str) -> bool {
    is_row(line)
        && has_a_live_glyph(line)
        && as_size(line).is_none()
        && cell_state(line.trim_end_matches([',', '.'])).is_none()
}

/// Returns whether the line has a glyph that is fuller than a hollow one such as `0`.
pub fn has_a_live_glyph(line: &str) -> bool {
    line.chars().any(|c| fullness_of(c) > Some(Fullness::Hollow))
}

/// Returns whether the text starts as an apgcode does, such as with `xq4_`.
pub fn starts_like_an_apgcode(text: &str) -> bool {
    let rest = ["xs", "xp", "xq"].iter().find_map(|kind| strip_keyword(text, kind));
    rest.and_then(|rest| rest.split_once('_'))
        .is_some_and(|(number, _)| number.parse::<u64>().is_ok())
}

/// Returns whether the whole of a line looks like cells in some format.
pub fn looks_like_cells(line: &str) -> bool {
    let is_rle = line.contains(['$', '!'])
        && line.contains(['o', 'A'])
        && line.chars().all(|c| c.is_ascii_digit() || "bo$!.ABCDEF".contains(c));
    // Numbers with a digit above 1 in them are not taken for a row of a picture.
    let is_a_table = is_numbers(line) && line.contains(|c| matches!(c, '2'..='9'));
    let is_a_row = is_a_row_with_life(line) && line.len() > 1 && !is_a_table;
    let is_a_pair = |line: &str| is_numbers(line) && values(line).count() == 2;
    let is_a_list = is_a_pair(line)
        || line.contains(['(', '[']) && is_numbers(&line.replace(['(', ')', '[', ']'], " "));
    !is_comment(line)
        && (is_rle || is_a_list || is_a_row || starts_like_an_apgcode(line) && !line.contains(' '))
}
