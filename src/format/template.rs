//! Reads a [`Template`]: a size, or a picture with `?` for the cells that a search may choose.

use std::path::Path;
use std::str::FromStr;

use super::comments::RULE_FIELD;
use super::glyphs::{Fullness, SEPARATORS, fullness_of, is_filler};
use super::{decode, rule_files};
use crate::life::text::{quoted, strip_keyword};
use crate::life::{Cells, Error, Point, Rect, Result, Size, Template};

const UNKNOWN: char = '?';
/// What ends a row, besides the end of a line.
const ROW_ENDS: [char; 2] = ['/', '$'];

impl Template {
    /// Reads the template in a text file.
    ///
    /// # Errors
    ///
    /// If the file can't be read, or is no size and no picture.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let text = std::fs::File::open(&path).map_err(Error::from).and_then(decode::read_text);
        text.and_then(|text| text.parse()).map_err(|error| error.in_file(path))
    }
}

impl FromStr for Template {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = &decode::normalise(text.to_owned())?.replace("\\n", "\n");
        if !is_a_size(text.trim()) {
            return read_picture(text);
        }
        let size: Size = text.trim().parse()?;
        Self::blank(Rect::at(Point::ORIGIN, size.width(), size.height()))
    }
}

fn is_a_size(text: &str) -> bool {
    let is_a_number = |it: &str| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_digit());
    text.split(['x', 'X', '×']).map(str::trim).all(is_a_number)
        && text.matches(['x', 'X', '×']).count() <= 1
}

fn is_a_cell(c: char) -> bool {
    c == UNKNOWN || fullness_of(c).is_some()
}

/// A line that starts with `#` is a comment only if it could not be a row.
fn is_a_comment(line: &str) -> bool {
    let could_be_a_row =
        || line.chars().all(|c| is_a_cell(c) || is_filler(c) || ROW_ENDS.contains(&c));
    line.starts_with('!') || line.starts_with('#') && !could_be_a_row()
}

fn read_picture(text: &str) -> Result<Template> {
    let (comments, lines): (Vec<&str>, Vec<&str>) =
        text.lines().partition(|line| is_a_comment(line.trim_start()));
    let rows = rows_of(&lines);
    check_has_no_gaps(&rows, text)?;
    check_is_clear(&rows, text)?;

    let width = rows.iter().map(|row| width_of(row)).max();
    let width = width.filter(|&width| width > 0).ok_or(Error::invalid(
        "a template is a size such as 16x5, or rows of . for dead, O for alive and ? for unknown",
    ))?;
    let area = Rect::at(Point::ORIGIN, width as i64, rows.len() as i64);
    Template::check_size(area)?;
    let cells_where = |is_wanted: &dyn Fn(char) -> bool| {
        let places = rows.iter().zip(0..).flat_map(|(row, y)| {
            let cells = row.chars().filter(|&c| is_a_cell(c)).zip(0..);
            cells.filter(|&(c, _)| is_wanted(c)).map(move |(_, x)| Point::new(x, y))
        });
        Cells::from_points(places)
    };
    let alive = cells_where(&|c| fullness_of(c) > Some(Fullness::Hollow));
    let mut template = Template::new(area, &alive, &cells_where(&|c| c == UNKNOWN))?;
    if let Some(name) = comments.iter().find_map(|line| strip_keyword(line.trim(), RULE_FIELD)) {
        let spec =
            rule_files::read_alone(name.trim()).map_err(|it| it.at_part(text, name.trim()))?;
        template.rule = Some(spec.rule);
    }
    Ok(template)
}

/// Returns the rows in `lines`, from the first that has anything to the last.
fn rows_of<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let mut rows = Vec::new();
    for line in lines {
        match line.trim_end() {
            empty @ "" => rows.push(empty),
            line => rows.extend(line.split_inclusive(ROW_ENDS)),
        }
    }
    let is_empty = |row: &str| row.chars().all(is_filler);
    while rows.pop_if(|row| is_empty(row)).is_some() {}
    rows.into_iter().skip_while(|row| is_empty(row)).collect()
}

fn width_of(row: &str) -> usize {
    row.chars().filter(|&c| is_a_cell(c)).count()
}

/// Refuses an empty field of a table, and an empty line among rows that are all written out in
/// full. Either could be dead cells, or mean nothing.
fn check_has_no_gaps(rows: &[&str], text: &str) -> Result<()> {
    let mut widths = rows.iter().map(|row| width_of(row)).filter(|&width| width > 0);
    let first_width = widths.next();
    let are_in_full = widths.all(|width| Some(width) == first_width);
    for row in rows {
        let mut fields = row.trim_end_matches(is_filler).split_terminator(SEPARATORS);
        let empty_field = fields.find(|field| field.trim().is_empty());
        let empty_line = Some(*row).filter(|row| are_in_full && row.chars().all(is_filler));
        if let Some(gap) = empty_field.or(empty_line) {
            let cause =
                "this gap could be dead cells, or nothing: write . for each, or take it out";
            return Err(Error::invalid(cause).at_part(text, gap));
        }
    }
    Ok(())
}

/// Refuses a character that is no cell, and any that could mean two things.
fn check_is_clear(rows: &[&str], text: &str) -> Result<()> {
    let has =
        |fullness| rows.iter().any(|row| row.chars().any(|c| fullness_of(c) == Some(fullness)));
    let has_dots = has(Fullness::Dot);
    let has_cells_that_touch = rows.iter().any(|row| {
        row.chars().zip(row.chars().skip(1)).any(|(one, next)| is_a_cell(one) && is_a_cell(next))
    });
    let may_have_dead_blanks = has_cells_that_touch && !has_dots && !has(Fullness::Hollow);
    let indent = rows.iter().filter_map(|row| row.find(|c| c != ' ')).min().unwrap_or(0);
    for row in rows {
        for (at, c) in row.trim_end().char_indices().skip(indent) {
            let cause = match fullness_of(c) {
                Some(Fullness::Hollow) if has_dots => {
                    format!("`{c}` could be alive or dead: write . for dead and O for alive")
                }
                None if c == ' ' && may_have_dead_blanks => {
                    "this blank could be a cell: write . for a dead one".into()
                }
                None if c != UNKNOWN && !is_filler(c) && !ROW_ENDS.contains(&c) => format!(
                    "{} is no cell: a template has . for dead, O for alive and ? for unknown",
                    quoted(&c.to_string())
                ),
                _ => continue,
            };
            return Err(Error::invalid(cause).at_part(text, &row[at..]));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Template {
        text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
    }

    #[test]
    fn a_picture_as_people_type_it_is_the_clean_one() {
        let clean = read("OO?\n..?\n?O.\n");
        assert_eq!((clean.area(), clean.alive().population()), (Rect::new(0, 0, 3, 3), 3));
        for text in [
            "OO?/..?/?O.",
            "oo?$bb?$?o$",
            "OO?\\n..?\\n?O",
            "\u{feff}!Name: corner\r\n**?\r\n--?\r\n?*\r\n\r\n",
            "# a corner\n##?\n..?\n?#.",
            "\n  O O ?\n  . . ?\n  ? O .  \n",
            "1,1,?\n0,0,?\n?,1,0",
        ] {
            assert_eq!(read(text), clean, "{text:?}");
        }
        assert_eq!(read("??\n\n?").area().height, 3);
    }

    #[test]
    fn a_size_is_a_blank_box_and_a_comment_may_name_the_rule() {
        assert_eq!(read("3x2"), read("???/???"));
        assert!(read(" 16 X 5 ").is_blank() && !read("1x1?").is_blank());
        assert_eq!(read("!Rule: HighLife\n??").rule(), Some(&"B36/S23".parse().unwrap()));
    }

    #[test]
    fn a_fault_has_its_place() {
        let place = |text: &str| text.parse::<Template>().unwrap_err().position();
        assert_eq!(place("???\n?z?"), Some((2, 2)));
        assert_eq!(place("??\n\n??"), Some((2, 1)));
        assert_eq!(place("1,1,?\n1,,?"), Some((2, 3)));
        assert_eq!(place("OO?\nO ?"), Some((2, 2)));
        assert_eq!(place("..?\n.0?"), Some((2, 2)));
        assert_eq!(place("!Rule: B9\n?").map(|it| it.0), Some(1));
        for text in ["", "0x4", "257x3", &"?".repeat(257)] {
            assert!(text.parse::<Template>().is_err(), "{text}");
        }
    }
}
