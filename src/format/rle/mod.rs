//! Reads and writes RLE (run-length encoding), with Golly's `#CXRLE` line for the position and the
//! generation.
//!
//! ```text
//! #CXRLE Pos=-1,-1 Gen=4         the preamble: comments and prose
//! x = 3, y = 3, rule = B3/S23    the header
//! bo$2bo$3o!                     the body: b is dead, o is alive, $ ends a row, ! ends it all
//! ```
//!
//! A number repeats what follows it. `find` locates each pattern in a text, `header` reads the
//! first two parts, and the body is read by `two_states`, or by `lettered` if there are more
//! states.

mod find;
mod header;
mod two_states;
mod write;

use find::Found;
use header::RleHeader;
pub use header::{EXTENSION, starts_with_header};
use two_states::{Alphabet, Body};
pub use write::{write, write_plain};

use super::comments::CommentLine;
use super::looks::looks_like_cells;
use super::marks;
use super::options::ReadAs;
use super::reading::{Likelihood, Reading};
use super::source::Source;
use super::{background, filled_lines, lettered, rule_files, several, stated_rule};
use crate::life::{Cells, Error, Pattern, PatternFrame, Point, Rect, Result, Rule, Space};

pub fn read(source: Source) -> Vec<Result<Reading>> {
    // A tab is a blank here. Both take one byte, so the places in the two texts agree.
    let without_tabs = source.text.contains('\t').then(|| source.text.replace('\t', " "));
    let source = Source { text: without_tabs.as_deref().unwrap_or(source.text), ..source };
    // A rule file may follow the cells, and is not searched for patterns.
    let end = rule_files::start_of_inline_rule(source.text).unwrap_or(source.text.len());
    let found = find::patterns(source, &source.text[..end]);
    Vec::from_iter((!found.is_empty()).then(|| read_the_chosen(source, &found)))
}

/// Reads the pattern that is wanted among those that were `found`.
///
/// In a forum post each has as good a claim as the others. But in an RLE file, which has only
/// comments above its header, whatever follows the `!` is a comment too, as it is in Golly.
fn read_the_chosen(source: Source, found: &[Found]) -> Result<Reading> {
    let choice = &source.options.choice;
    let first = found[0];
    let names: Vec<String> = found.iter().map(Found::name).collect();
    let is_a_file = starts_with_header(first.rest)
        && filled_lines(first.preamble).all(|line| line.starts_with('#'));
    let is_the_file_wanted = is_a_file && found.len() > 1 && choice.pattern.is_none();
    let index = if is_the_file_wanted { 0 } else { several::pick(&names, choice, None)? };
    let mut reading = read_one(source, found[index])?;
    if is_a_file && index == 0 {
        let later = found[1..].iter().flat_map(|it| [it.preamble, it.rest]).flat_map(filled_lines);
        for line in later {
            let comment = line.strip_prefix("#C ").unwrap_or(line);
            reading.pattern.description.add_comment(comment);
        }
    }
    reading.has_heeded_the_choice = true;
    if is_the_file_wanted {
        reading.alternatives = several::answers(&names);
    }
    Ok(reading)
}

/// Reads one pattern, and puts its cells where the header says.
fn read_one(source: Source, Found { preamble, rest }: Found) -> Result<Reading> {
    let text = source.text;
    let mut pattern = Pattern::default();
    let (header, body) = RleHeader::read(source, preamble, rest, &mut pattern)?;
    let space = header.rule.as_ref().map_or(Space::Plane, |spec| spec.space);
    let claimed = header.size.map(|(width, height)| Rect::centred(width, height));
    // As in Golly, on a bounded board or a tube it is the box that the header gives that is
    // centred, and not the live cells.
    let between_edges = claimed.filter(|&rect| space != Space::Plane && space.has_room_for(rect));
    let position = header.position.or(between_edges.map(Rect::corner));

    let corner = position.or(claimed.map(Rect::corner)).unwrap_or(Point::ORIGIN);
    let own_rule = header.rule.as_ref().map(|spec| &spec.rule);
    let (end, cells) = match rule_with_states(source, own_rule, body) {
        Some(rule) => {
            let mut reader =
                lettered::LetterReader::new(source, rule, lettered::RLE_PREFIX, corner)?;
            (reader.read(text, body)?, reader.finish())
        }
        None => {
            let mut pen = source.pen();
            pen.start_block(corner)?;
            check_has_two_states(text, body)?;
            let alphabet = if own_rule.is_some() { Alphabet::Lenient } else { Alphabet::Strict };
            let mut reader = Body { pen, alphabet };
            let at_fault = |(error, at): (Error, usize)| {
                error.at_part(text, &body[body.floor_char_boundary(at)..])
            };
            (reader.read(body).map_err(at_fault)?, reader.pen.finish())
        }
    };
    let cells = cells.map_err(|error| error.at(text, text.len()))?;
    let cells_part = &body[..end.unwrap_or(body.len())];
    check_is_no_picture(source, &header, cells_part)?;
    let rows = cells.bounds().map_or(0, |bounds| bounds.bottom() - corner.y);
    match end {
        Some(end) => {
            check_has_no_early_end(source, &header, cells_part, rows)?;
            if !header.states_a_rule {
                stated_rule::ask_about_a_stray(source, filled_lines(&body[end..]))?;
            }
            let comments = filled_lines(&body[end..]).map(CommentLine::of);
            comments.for_each(|line| line.describe(&mut pattern.description));
        }
        None => check_is_whole(source, &header, body, rows)?,
    }
    // A label counts from the top left of the body, which may have an empty margin.
    marks::recount_labels(&mut pattern.description, corner, &cells);
    let frame = claimed.map(|it| Rect::at(corner, it.width, it.height));
    // A header that is too small for the cells says nothing about their margins.
    let frame = frame.filter(|frame| cells.bounds().is_none_or(|bounds| frame.covers(bounds)));
    match (position, frame) {
        (None, Some(frame)) if space == Space::Plane => pattern.set_framed_cells(&cells, frame),
        _ if header.position.is_some() => {
            pattern.cells = cells;
            pattern.frame = frame.map(|rect| PatternFrame { rect, is_fixed: true });
        }
        _ => pattern.cells = placed(cells, space, corner, between_edges.is_some())?,
    }
    header.rule.clone().into_iter().for_each(|spec| pattern.set_rule_spec(spec));
    background::make_true(source, &mut pattern, None)?;
    let reading = Reading::new("RLE", Some(ReadAs::Rle), pattern);
    // Several lines with no `$` are one long row. If that had been wrapped, its first line would be
    // long, so short lines are more probably the rows of a picture.
    let has_short_lines =
        cells_part.trim().split_once('\n').is_some_and(|(first, _)| first.len() < 40);
    let is_unusual = has_short_lines && !cells_part.contains('$');
    Ok(Reading {
        likelihood: if is_unusual { Likelihood::Unusual } else { reading.likelihood },
        ..reading
    })
}

/// Moves `cells`, which have been drawn from `corner`, to where they belong in `space` if the file
/// gives no position. `has_its_box_centred` is whether the header's box was centred on the board.
///
/// - On a board with a rim (edges that stay in one place), they stay if the box was centred, and
///   else go to its top left. If they would then lie over an edge, they are centred instead.
/// - On a plain torus, they stay if the box was centred.
/// - In any other case they are centred.
fn placed(cells: Cells, space: Space, corner: Point, has_its_box_centred: bool) -> Result<Cells> {
    match cells.bounds() {
        Some(bounds) if space.has_a_rim() => {
            let by = if has_its_box_centred { Point::ORIGIN } else { top_left(space) - corner };
            if space.rect().covers(bounds.moved(by)) {
                cells.moved(by)
            } else {
                Ok(cells.centred())
            }
        }
        _ if has_its_box_centred => Ok(cells),
        _ => Ok(cells.centred()),
    }
}

/// Returns the rule whose states the letters of `body` stand for, or `None` if they mean just alive
/// and dead. The text's `own` rule counts if it has more than two states. So does the rule that the
/// pattern will run under, unless the body is in `b` and `o`, or in their capitals. If both count,
/// the one with more states is taken.
fn rule_with_states<'a>(source: Source<'a>, own: Option<&'a Rule>, body: &str) -> Option<&'a Rule> {
    let cells = || body.split('!').next().unwrap_or(body);
    let is_lettered =
        || !cells().contains('o') && (cells().contains('A') || !cells().contains('O'));
    let other = source.rule_to_run_under(own).filter(|rule| rule.states() > 2 && is_lettered());
    own.into_iter().chain(other).filter(|rule| rule.states() > 2).max_by_key(|rule| rule.states())
}

/// Refuses a `body` that has no `!`, if there is a sign that its end has been lost. Its live cells
/// reach down so many `rows`.
fn check_is_whole(source: Source, header: &RleHeader, body: &str, rows: i64) -> Result<()> {
    // A body that takes several lines has been written by a program, and that ends its last line.
    let stops_within_a_line =
        body.trim().contains('\n') && !body.trim_end_matches(' ').ends_with('\n');
    let sign = match header.size {
        _ if body.trim().is_empty() => "no cells follow the header".to_owned(),
        Some((_, height)) if rows < height => {
            format!(
                "there is no `!`, and the cells stop after {rows} of the header's {height} rows"
            )
        }
        _ if stops_within_a_line || body.trim_end().ends_with(|c: char| c.is_ascii_digit()) => {
            "there is no `!`, and the cells stop in the middle of a line".to_owned()
        }
        _ => return Ok(()),
    };
    let end = &source.text[source.text.len()..];
    Err(source.fault(end, format!("{sign}: the text looks cut short")))
}

/// Refuses a `!` that has been typed for a `$`. That shows if more cells follow it at once, and the
/// live `cells` before it reach down fewer `rows` than the header has.
fn check_has_no_early_end(
    source: Source,
    header: &RleHeader,
    cells: &str,
    rows: i64,
) -> Result<()> {
    let next = source.after(cells).split(char::is_whitespace).next().unwrap_or_default();
    if header.size.is_some_and(|(_, height)| rows < height) && looks_like_cells(next) {
        return Err(source.fault(next, "more cells follow the `!`: a row ends with `$`"));
    }
    Ok(())
}

/// Refuses a body that is valid RLE only by accident, such as the rows of a picture or some
/// numbers.
fn check_is_no_picture(source: Source, header: &RleHeader, cells: &str) -> Result<()> {
    let has_a_line_a_row = |(_, height)| height > 1 && filled_lines(cells).count() as i64 == height;
    // An empty board may be written as `5$!`.
    let has_only_counts = !cells.contains(|c: char| c.is_alphabetic() || c == '.')
        && cells.contains(|c: char| c.is_ascii_digit())
        && (cells.matches('$').count() != 1 || !cells.trim().ends_with("$!"));
    let cause = if !cells.contains('$') && header.size.is_some_and(has_a_line_a_row) {
        "there is a line for each row but no `$`: end each row with `$`, or take the header away"
    } else if filled_lines(cells).all(|line| line.starts_with("0b"))
        && !cells.trim().is_empty()
        && !cells.contains('o')
    {
        "these look like numbers in binary: take `0b` away, and write each row in full"
    } else if has_only_counts {
        "these are all counts, with no b or o for them to count"
    } else {
        return Ok(());
    };
    Err(source.fault(cells.trim_start(), cause))
}

/// Refuses letters that stand for higher states. A capital `B` is ambiguous: beside `O` it is a
/// dead cell in RLE that was typed in capitals, and beside `A` it is state 2.
fn check_has_two_states(text: &str, body: &str) -> Result<()> {
    // A search for one character is many times as fast as one for either of two.
    let cells = body.split('!').next().and_then(|it| it.split('#').next()).unwrap_or(body);
    let has_letters = !cells.contains(['o', 'O']) && cells.contains(['A', 'C']);
    match has_letters.then(|| cells.find(|c| ('B'..='N').contains(&c))).flatten() {
        None => Ok(()),
        Some(at) => Err(Error::invalid(format!(
            "`{}` is a cell state that this rule does not have: name one with more, as in --rule \
             WireWorld or the header `x = 0, y = 0, rule = /2/3`",
            &cells[at..=at]
        ))
        .at_part(text, &cells[at..])),
    }
}

/// Returns where Golly puts the top left corner of a pattern whose header gives no size that fits.
/// A tube has no end along its length, so that coordinate is 0.
fn top_left(space: Space) -> Point {
    match space {
        Space::Tube(tube) => tube.across.point(tube.across.of(tube.rect().corner()), 0),
        _ => space.rect().corner(),
    }
}
