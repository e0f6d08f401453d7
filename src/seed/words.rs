//! The seed `text:WORDS`, which spells the words in cells.

use font8x8::{BASIC_FONTS, GREEK_FONTS, LATIN_FONTS, UnicodeFonts};

use crate::life::text::{quoted, strip_keyword};
use crate::life::{Cells, Error, Pattern, Point, Result};

/// The height of a line of text, in cells. A letter is up to eight high, and as wide as it needs.
const LINE_HEIGHT: i64 = 10;
const WIDTH_OF_A_BLANK: i64 = 4;
const MOST_CHARACTERS: usize = 10_000;
const KEYWORD: &str = "text:";

/// Returns whether the seed `text` asks for words.
pub fn is_words(text: &str) -> bool {
    strip_keyword(text.trim(), KEYWORD).is_some()
}

/// Spells the words after `text:`, or returns `None` if `text` does not start with that. A line
/// break, or the two characters `\n`, starts a new line.
pub fn read(text: &str) -> Option<Result<Pattern>> {
    let words = strip_keyword(text.trim(), KEYWORD)?.trim_start();
    Some(spell(words, text).map(|cells| {
        let mut pattern = Pattern::from(cells.centred());
        pattern.description.set_name(&words.replace("\\n", " ").replace(char::is_whitespace, " "));
        pattern
    }))
}

/// Writes `words` in cells. `words` is a slice of `text`, from which an error gets its place.
fn spell(words: &str, text: &str) -> Result<Cells> {
    if words.is_empty() || words.chars().count() > MOST_CHARACTERS {
        return Err(Error::invalid("expected from 1 to 10,000 characters, as in text:HELLO")
            .at_part(text, words));
    }
    let mut cells = Vec::new();
    for (line, top) in
        words.lines().flat_map(|line| line.split("\\n")).zip((0..).step_by(LINE_HEIGHT as usize))
    {
        let mut left = 0;
        for (at, letter) in line.char_indices() {
            let unknown = || {
                Error::invalid(format!("there is no letter for {}", quoted(&letter.to_string())))
                    .at_part(text, &line[at..])
            };
            let rows = glyph(letter).ok_or_else(unknown)?;
            // Bit x of a row is column x. The empty columns on either side are dropped.
            let columns = rows.iter().fold(0, |all, row| all | row);
            let first = columns.trailing_zeros();
            let past = u8::BITS - columns.leading_zeros();
            for (row, y) in rows.into_iter().zip(top..) {
                cells.extend(
                    (first..past)
                        .filter(|x| row >> x & 1 == 1)
                        .map(|x| Point::new(left + i64::from(x - first), y)),
                );
            }
            left += if columns == 0 { WIDTH_OF_A_BLANK } else { i64::from(past - first) + 1 };
        }
    }
    Ok(Cells::from_points(cells))
}

/// Returns the eight rows of a letter in the font, from the top down.
fn glyph(letter: char) -> Option<[u8; 8]> {
    let letter = match letter {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\t' => ' ',
        _ if letter.is_control() => return None,
        _ => letter,
    };
    BASIC_FONTS.get(letter).or_else(|| LATIN_FONTS.get(letter)).or_else(|| GREEK_FONTS.get(letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_stand_a_column_apart_and_lines_below_each_other() {
        let size = |text: &str| {
            read(text).unwrap().unwrap().bounds().map(|it| (it.width, it.height)).unwrap()
        };
        let (width, height) = size("text:H");
        assert_eq!(
            [size("TEXT: HH"), size("text:H\\nH")],
            [(2 * width + 1, height), (width, height + LINE_HEIGHT)]
        );
        assert_eq!(read("text:Grüß Ω").unwrap().unwrap().name(), Some("Grüß Ω"));
    }

    #[test]
    fn a_character_with_no_letter_is_refused_with_its_place() {
        assert_eq!(read("text:ab猫").unwrap().unwrap_err().position(), Some((1, 8)));
        assert!(read("text:").unwrap().is_err() && read("texture").is_none());
    }
}
