//! Run-length encoding, with Golly's `#CXRLE` line for position and generation.

mod header;

use std::io::Write;

use header::Header;

use super::limits::{check_listable, too_large_to_list};
use super::pen::Pen;
use super::rule_files::{self, Surroundings};
use super::{decode, filled_lines, lettered};
use crate::life::text::printable;
use crate::life::{Cells, Error, Pattern, Point, Rect, Result, Space};

const LINE_LENGTH: usize = 70;

/// `preamble` and `rest` are the slices of `text` before and from the header. Returns the text
/// after the cells too.
pub fn read<'a>(around: Surroundings, preamble: &str, rest: &'a str) -> Result<(Pattern, &'a str)> {
    let (text, mut pattern) = (around.text, Pattern::default());
    let rest = &rest[..rule_files::start_of_inline_rule(rest).unwrap_or(rest.len())];
    let (header, body) = Header::read(around, preamble, rest, &mut pattern)?;
    let space = header.rule.as_ref().map_or(Space::Plane, |spec| spec.space);
    let claimed = header.size.map(|(width, height)| Rect::centred(width, height));
    // As in Golly, between edges it is the header's box that is centred, not the live cells.
    let between_edges = claimed.filter(|&rect| space != Space::Plane && space.has_room_for(rect));
    let position = header.position.or(between_edges.map(Rect::corner));

    let corner = position.or(claimed.map(Rect::corner)).unwrap_or(Point::ORIGIN);
    let (end, cells) = match header.rule.as_ref().filter(|spec| spec.rule.states() > 2) {
        Some(spec) => {
            let mut reader = lettered::Reader::new(&spec.rule, lettered::RLE_PREFIX, corner)?;
            (reader.read(text, body)?, reader.finish())
        }
        None => {
            let mut pen = Pen::default();
            pen.start_block(corner)?;
            check_has_two_states(text, body)?;
            let mut reader = Body { pen, states: header.states(), warnings: &mut pattern.warnings };
            let at_fault = |(error, at): (Error, usize)| {
                error.at_part(text, &body[body.floor_char_boundary(at)..])
            };
            (reader.read(body).map_err(at_fault)?, reader.pen.finish())
        }
    };
    let cells = cells.map_err(|error| error.at(text, text.len()))?;
    // With several lines and no `$`, it is most likely a picture under an RLE header.
    let cells_part = &body[..end.unwrap_or(body.len())];
    if header
        .size
        .is_some_and(|(_, height)| height > 1 && filled_lines(cells_part).count() as i64 == height)
        && !cells_part.contains('$')
    {
        let cause = "there is a line for each row but no `$`: end each row with `$`, or take the header away";
        return Err(Error::invalid(cause).at_part(text, cells_part.trim_start()));
    }
    match end {
        Some(end) => {
            filled_lines(&body[end..]).for_each(|line| pattern.description.add_comment(line))
        }
        None if body.trim().is_empty() => {
            return Err(Error::invalid("no cells follow the header: the file looks cut short")
                .at(text, text.len()));
        }
        None => pattern.warnings.push("there is no `!` at the end, so cells may be missing".into()),
    }
    let place = |cells: Cells| match cells.bounds() {
        _ if header.position.is_some() => Ok(cells),
        Some(bounds) if space.has_a_rim() => {
            let by = if position.is_some() { Point::ORIGIN } else { top_left(space) - corner };
            if space.rect().covers(bounds.moved(by)) {
                cells.moved(by)
            } else {
                Ok(cells.centred())
            }
        }
        _ if position.is_some() => Ok(cells),
        _ => Ok(cells.centred()),
    };
    header.rule.clone().into_iter().for_each(|spec| pattern.set_rule_spec(spec));
    Ok((super::finish(pattern, cells, place)?, &body[end.unwrap_or(body.len())..]))
}

/// A capital `B` is dead beside `O`, in RLE that was typed in capitals. Beside `A` it is state 2.
fn check_has_two_states(text: &str, body: &str) -> Result<()> {
    let cells = body.split(['!', '#']).next().unwrap_or(body);
    let has_letters = cells.contains('A') && !cells.contains(['o', 'O']);
    match has_letters.then(|| cells.find(|c| ('B'..='N').contains(&c))).flatten() {
        None => Ok(()),
        Some(at) => Err(Error::invalid(format!(
            "`{}` is a cell state that this rule does not have: the header must name one with more, as in `x = 0, y = 0, rule = /2/3`",
            &cells[at..=at]
        ))
        .at_part(text, &cells[at..])),
    }
}

/// Where Golly puts a pattern whose header gives no box that fits. Along a tube, that is at 0.
fn top_left(space: Space) -> Point {
    match space {
        Space::Tube(tube) => tube.across.point(tube.across.of(tube.rect().corner()), 0),
        _ => space.rect().corner(),
    }
}

/// Which letters stand for cells.
#[derive(Clone, Copy, PartialEq)]
enum States {
    /// Without a header, only `b` and `o` are trusted to be cells and not prose.
    Bare,
    Two,
}

struct Body<'a> {
    pen: Pen,
    states: States,
    warnings: &'a mut Vec<String>,
}

impl Body<'_> {
    /// Returns the offset after the `!`, if there is one. An error comes with its offset.
    fn read(&mut self, body: &str) -> Result<Option<usize>, (Error, usize)> {
        let bytes = body.as_bytes();
        let mut count: Option<u64> = None;
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            // Apart from the match, whose jump the processor would guess wrong for every other cell.
            if (byte == b'b') | (byte == b'o') {
                self.pen
                    .run(byte == b'o', count.take().unwrap_or(1))
                    .map_err(|error| (error, at))?;
                at += 1;
                continue;
            }
            let drawn = match byte {
                b'0'..=b'9' => {
                    let longer = count
                        .unwrap_or(0)
                        .checked_mul(10)
                        .and_then(|tens| tens.checked_add((byte - b'0').into()));
                    count = longer.filter(|&count| count <= 1 << 62);
                    count
                        .map(drop)
                        .ok_or_else(|| Error::limit("this count is past the limit of 2^62"))
                }
                // Even within a count, which a mail program may have wrapped.
                b' ' | b'\n' => Ok(()),
                b'$' => self.pen.down(count.take().unwrap_or(1)),
                b'!' => {
                    if let Some(count) = count.filter(|_| !body[..at].contains('$')) {
                        self.warn(format!("the count {count} before the `!` counts nothing: a count goes before its letter"));
                    }
                    return Ok(Some(at + 1));
                }
                b'#' if body[..at].trim_end_matches(' ').ends_with('\n') => {
                    at += body[at..].find('\n').unwrap_or(body.len() - at);
                    Ok(())
                }
                _ => self.other_letter(&body[at..], count.take().unwrap_or(1)),
            };
            drawn.map_err(|error| (error, at))?;
            at += 1;
        }
        Ok(None)
    }

    fn warn(&mut self, warning: String) {
        if self.warnings.is_empty() {
            self.warnings.push(warning);
        }
    }

    fn other_letter(&mut self, rest: &str, count: u64) -> Result<()> {
        let mut letters = rest.chars();
        let letter = letters.next().unwrap_or_default();
        let is_prefix = letters.next().is_some_and(|next| next.is_ascii_uppercase());
        let alive = match (letter, self.states) {
            ('.' | 'B', _) => false,
            ('A' | 'a' | 'O', _) => true,
            // Glider syntheses mark some of their live cells so.
            ('x' | 'y', States::Two) if !is_prefix => true,
            ('X' | 'Y', States::Two) => true,
            ('p'..='w', States::Two) if !is_prefix => {
                self.warn(format!("`{letter}` was read as a live cell, as Golly reads it"));
                true
            }
            ('z' | '?', States::Two) => {
                self.warn(format!("`{letter}` is no cell state and was skipped"));
                return Ok(());
            }
            ('C'..='X' | 'p'..='y', States::Two) => {
                return Err(Error::invalid(format!(
                    "`{letter}` is a cell state that this rule does not have"
                )));
            }
            _ => {
                return Err(Error::invalid(format!(
                    "expected a count, b, o, $ or !, not `{letter}`"
                )));
            }
        };
        self.pen.run(alive, count)
    }
}

pub fn write(pattern: &Pattern, writer: &mut impl Write) -> Result<()> {
    check_listable(&pattern.cells)?;
    let bounds = pattern.bounds().unwrap_or(Rect::new(Point::ORIGIN, 0, 0));
    write!(writer, "#CXRLE Pos={},{}", bounds.x, bounds.y)?;
    if pattern.generation > 0 {
        write!(writer, " Gen={}", pattern.generation)?;
    }
    writeln!(writer)?;
    pattern.name().map_or(Ok(()), |name| writeln!(writer, "#N {name}"))?;
    pattern.comments().try_for_each(|comment| writeln!(writer, "#C {comment}"))?;
    write_plain(pattern, writer)
}

/// The header and the cells, with no position and no comments.
pub fn write_plain(pattern: &Pattern, writer: &mut impl Write) -> Result<()> {
    let bounds = pattern.bounds().unwrap_or(Rect::new(Point::ORIGIN, 0, 0));
    writeln!(
        writer,
        "x = {}, y = {}, rule = {}",
        bounds.width,
        bounds.height,
        pattern.rule_spec().for_a_file()
    )?;

    let (mut line, mut written) = (Vec::new(), 0);
    let mut item = |count: i64, tag: &[u8]| {
        let start = line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => line.push(b'0' + count as u8),
            _ => write!(line, "{count}")?,
        }
        line.extend_from_slice(tag);
        if line.len() > LINE_LENGTH {
            writer.write_all(&line[..start])?;
            writer.write_all(b"\n")?;
            line.drain(..start);
            written += start as u64 + 1;
        }
        if written < decode::MOST_BYTES { Ok(()) } else { Err(too_large_to_list(&pattern.cells)) }
    };
    let (rule, mut at) = (pattern.rule_spec().rule, bounds.corner());
    let tags: Vec<Vec<u8>> = match (rule.states(), pattern.cells.planes()) {
        (2, []) => vec![b"b".into(), b"o".into()],
        _ => (0..=u8::MAX).map(|state| lettered::letters(state).collect()).collect(),
    };
    pattern.cells.try_for_each_run(|run| {
        if run.start.y > at.y {
            item(run.start.y - at.y, b"$")?;
            at.x = bounds.x;
        }
        item(run.start.x - at.x, &tags[0])?;
        at = run.start + Point::new(run.length, 0);
        if pattern.cells.planes().is_empty() {
            return item(run.length, &tags[1]);
        }
        let states: Vec<u8> =
            (0..run.length).map(|x| pattern.cells.state(run.start + Point::new(x, 0))).collect();
        states
            .chunk_by(|a, b| a == b)
            .try_for_each(|it| item(it.len() as i64, &tags[usize::from(it[0])]))
    })?;
    item(1, b"!")?;
    line.push(b'\n');
    writer.write_all(&line)?;
    let mut rule_lines = rule.text_to_carry().unwrap_or_default().lines();
    Ok(rule_lines.try_for_each(|line| writeln!(writer, "{}", printable(line)))?)
}
