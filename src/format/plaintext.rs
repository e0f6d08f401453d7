//! Pictures in `.` and `O`, with comments that start with `!`.

use std::io::Write;

use super::pen::Pen;
use super::strip_keyword;
use crate::life::{Cells, Error, Pattern, Point, Rect, Result, Space};

const ALIVE: [char; 4] = ['O', 'o', '*', 'X'];
const MOST_CHARACTERS: u128 = 1 << 27;

fn is_cell(c: char) -> bool {
    c == '.' || ALIVE.contains(&c)
}

pub fn is_row(line: &str) -> bool {
    !line.is_empty() && line.chars().all(|c| c == ' ' || is_cell(c))
}

pub fn is_drawn_in_hashes(text: &str) -> bool {
    text.chars().all(|c| "#. \n".contains(c)) && text.contains('#') && text.contains('.')
}

/// What the blanks in a picture mean.
#[derive(Clone, Copy, PartialEq)]
enum Blanks {
    Nothing,
    DeadCells,
    LostLineEnds,
}

pub fn read(text: &str) -> Result<Pattern> {
    let is_comment = |line: &str| line.trim_start().starts_with(['!', '#']);
    // Text above the picture, such as a comment that was wrapped, has few cell characters.
    let is_prose = |line: &str| {
        2 * line.chars().filter(|&c| is_cell(c)).count() <= line.trim().len()
            && !is_row(line.trim())
    };
    let first_row = text.lines().position(|line| !is_comment(line) && !is_prose(line));
    let first_row = first_row.ok_or_else(|| {
        Error::invalid("there are only comments, and no rows of . and O").at(text, text.len())
    })?;

    let mut pattern = Pattern::default();
    for (_, line) in text
        .lines()
        .enumerate()
        .filter(|&(at, line)| is_comment(line) || (at < first_row && !line.trim().is_empty()))
    {
        pattern.space = Some(Space::Plane);
        let comment = line.trim().trim_start_matches(['!', '#']).trim_start();
        match strip_keyword(comment, "Name:") {
            Some(name) if pattern.name().is_none() => pattern.description.set_name(name),
            _ => pattern.description.add_comment(comment),
        }
    }

    let rows = text.lines().skip(first_row).filter(|line| !is_comment(line));
    let blanks = meaning_of_blanks(text, rows.clone())?;
    let mut pen = Pen::default();
    for row in rows {
        if blanks == Blanks::LostLineEnds {
            row.split_whitespace().try_for_each(|row| draw_row(text, row, false, &mut pen))?;
        } else {
            draw_row(text, row, blanks == Blanks::DeadCells, &mut pen)?;
        }
    }
    pattern.cells = pen.finish()?.centred();
    Ok(pattern)
}

fn meaning_of_blanks<'a>(
    text: &str,
    rows: impl Iterator<Item = &'a str> + Clone,
) -> Result<Blanks> {
    let rows = rows.map(str::trim).filter(|row| is_row(row));
    if !rows.clone().any(|row| row.contains('.')) {
        return Ok(Blanks::DeadCells);
    }
    let Some(with_gap) = rows.clone().find(|row| row.contains(' ')) else {
        return Ok(Blanks::Nothing);
    };
    let mut lengths = rows.clone().flat_map(str::split_whitespace).map(str::len);
    let first = lengths.next();
    match lengths.all(|length| Some(length) == first) {
        true if first == Some(1) => Ok(Blanks::Nothing),
        true => Ok(Blanks::LostLineEnds),
        false if rows.count() == 1 => Ok(Blanks::LostLineEnds),
        false => {
            let cause = "this blank could be a dead cell or a lost line end: use . for dead cells, and a line for each row";
            Err(Error::invalid(cause).at_part(text, &with_gap[with_gap.find(' ').unwrap_or(0)..]))
        }
    }
}

/// Draws `row`, a slice of `text`, and moves down.
pub(super) fn draw_row(text: &str, row: &str, blanks_are_dead: bool, pen: &mut Pen) -> Result<()> {
    for (at, c) in row.char_indices().filter(|&(_, c)| c != ' ' || blanks_are_dead) {
        let drawn = if c == ' ' || is_cell(c) {
            pen.cell(ALIVE.contains(&c))
        } else {
            Err(Error::invalid(format!(
                "expected . for a dead cell or O for a live one, not `{c}`"
            )))
        };
        drawn.map_err(|error| error.at_part(text, &row[at..]))?;
    }
    pen.down(1).map_err(|error| error.at_part(text, row))
}

pub fn write(pattern: &Pattern, writer: &mut impl Write) -> Result<()> {
    let area = pattern.bounds().unwrap_or(Rect::new(Point::ORIGIN, 1, 1));
    let picture = picture(area, &[(&pattern.cells, b'O')])?;
    writeln!(writer, "!Name: {}", pattern.name().unwrap_or_default())?;
    pattern.comments().try_for_each(|comment| writeln!(writer, "! {comment}"))?;
    Ok(writer.write_all(&picture)?)
}

/// The lines of `area`: dots, but for each set of cells, all within it, that set's character.
pub fn picture(area: Rect, layers: &[(&Cells, u8)]) -> Result<Vec<u8>> {
    check_printable(area)?;
    let line_length = area.width as usize + 1;
    let mut picture = vec![b'.'; line_length * area.height as usize];
    picture.chunks_mut(line_length).for_each(|line| line[line_length - 1] = b'\n');
    for (cells, character) in layers {
        for point in cells.points().map(|point| point - area.corner()) {
            picture[point.y as usize * line_length + point.x as usize] = *character;
        }
    }
    Ok(picture)
}

pub fn check_printable(area: Rect) -> Result<()> {
    if area.area() <= MOST_CHARACTERS {
        return Ok(());
    }
    Err(Error::limit(format!(
        "{}x{} cells are too many to print as rows (the limit is 2^27): use rle",
        area.width, area.height
    )))
}
