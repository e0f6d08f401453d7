//! Writing RLE.

use std::io::Write;

use super::EXTENSION;
use crate::format::limits::{check_listable, too_large_to_list};
use crate::format::{decode, lettered, rule_files};
use crate::life::{Pattern, Point, Rect, Result};

const LINE_LENGTH: usize = 70;

/// Writes the pattern with a `#CXRLE` line, which keeps its position and its generation.
pub fn write(pattern: &Pattern, writer: &mut impl Write) -> Result<()> {
    check_listable(&pattern.cells)?;
    let bounds = pattern.bounds().unwrap_or(Rect::at(Point::ORIGIN, 0, 0));
    write!(writer, "{EXTENSION} Pos={},{}", bounds.x, bounds.y)?;
    if pattern.generation > 0 {
        write!(writer, " Gen={}", pattern.generation)?;
    }
    writeln!(writer)?;
    write_plain(pattern, writer)
}

/// Writes the comments, the header and the cells, with no position.
pub fn write_plain(pattern: &Pattern, writer: &mut impl Write) -> Result<()> {
    pattern.name().map_or(Ok(()), |name| writeln!(writer, "#N {name}"))?;
    pattern.comments().try_for_each(|comment| writeln!(writer, "#C {comment}"))?;
    let bounds = pattern.bounds().unwrap_or(Rect::at(Point::ORIGIN, 0, 0));
    writeln!(
        writer,
        "x = {}, y = {}, rule = {}",
        bounds.width,
        bounds.height,
        pattern.rule_spec().for_a_file()
    )?;

    let mut line = Vec::new();
    let mut written = 0;
    // This adds one run, such as `3o`, to `line`. If the line is then too long, all that came
    // before the run is written out. It fails once the file is too long to be read back.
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
    let rule = pattern.rule_spec().rule;
    let mut at = bounds.corner();
    // These are the letters for each state, indexed by the state.
    let tags: Vec<Vec<u8>> = match (rule.states(), pattern.cells.state_bits()) {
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
        if pattern.cells.state_bits().is_empty() {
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
    // A rule file goes below the cells as it is, with no prefix on its lines.
    rule_files::write_carried(&rule, "", writer)
}
