//! The files of Mirek's Cellebration, `.mcl`, which are only read.

use super::lettered::{MCELL_PREFIX, Reader};
use super::rule_files::Surroundings;
use super::{filled_lines, strip_keyword};
use crate::life::{Error, Pattern, Point, Rect, Result, RuleSpec, Size, Space, Topology};

/// `rest` is the slice of the text from its `#MCell` on.
pub fn read(around: Surroundings, rest: &str) -> Result<Pattern> {
    let (text, mut pattern) = (around.text, Pattern::default());
    let values = |keys: &'static [&str]| {
        filled_lines(rest).filter_map(move |line| {
            let (key, value) = line.split_once(' ').unwrap_or((line, &line[line.len()..]));
            keys.iter().any(|it| key.eq_ignore_ascii_case(it)).then_some(value.trim())
        })
    };
    let mut spec = values(&["#RULE", "#GOLLY"])
        .next()
        .map_or(Ok(RuleSpec::default()), |it| around.read(it))?;
    if let Some(board) = values(&["#BOARD"]).next().filter(|_| spec.space == Space::Plane) {
        let size: Size = board.parse().map_err(|error: Error| error.at_part(text, board))?;
        let wraps = values(&["#WRAP"]).any(|it| it == "1");
        spec.space = Space::Bounded(size, if wraps { Topology::Torus } else { Topology::Dead });
    }
    if values(&["#DIV"]).any(|it| it.starts_with("#SYSTEM") && it.contains("act=1")) {
        pattern.warnings.push("its #DIV lines ask for noise or the like, which is left out".into());
    }
    values(&["#D"]).for_each(|comment| pattern.description.add_comment(comment));
    if let Some(stray) = filled_lines(rest).find(|line| !line.starts_with('#')) {
        return Err(Error::invalid("each line of an MCell file starts with #, as in #L")
            .at_part(text, stray));
    }

    let mut reader = Reader::new(&spec.rule, MCELL_PREFIX, Point::ORIGIN)?;
    let rows = filled_lines(rest)
        .filter_map(|line| strip_keyword(line, "#L"))
        .filter(|it| it.starts_with(' '));
    if rows.clone().next().is_none() {
        return Err(Error::invalid("there is no #L line of cells: the file looks cut short")
            .at(text, text.len()));
    }
    rows.into_iter().try_for_each(|row| reader.read(text, row).map(drop))?;
    pattern.warnings.extend(reader.warning.take());
    let cells = reader.finish().map_err(|error| error.at(text, text.len()))?;
    // Golly centres them on the board in its own way, which matters between dead edges.
    let by = spec.space.extent().zip(cells.bounds()).and_then(|(size, live)| {
        let Rect { width, height, .. } = size.rect();
        let by = size.rect().corner()
            + Point::new((width + 1 - live.width) / 2, (height + 1 - live.height) / 2);
        size.rect().covers(live.moved(by)).then_some(by)
    });
    pattern.cells = by.map_or_else(|| Ok(cells.centred()), |by| cells.moved(by))?;
    pattern.set_rule_spec(spec);
    Ok(pattern)
}
