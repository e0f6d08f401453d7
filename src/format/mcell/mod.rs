//! Reads the `.mcl` files of Mirek's Cellebration (MCell). They are never written.
//!
//! Each line starts with a key. `#GAME` and `#RULE` give the rule, `#BOARD` and `#WRAP` give the
//! universe, and the `#L` lines hold the cells, in runs much like those of RLE.

mod game;

use super::lettered::{LetterReader, MCELL_PREFIX};
use super::looks::has_a_word;
use super::reading::Reading;
use super::source::Source;
use super::{comments, filled_lines};
use crate::life::text::strip_keyword;
use crate::life::{Error, Pattern, Point, Rect, Result, RuleSpec, Size, Space, Topology};

pub const HEADER: &str = "#MCell";
/// The keys whose lines are not kept as comments. Those from `#SPEED` to `#PALETTE` only say how
/// MCell shows a pattern, and are ignored.
const KEYS: [&str; 12] = [
    HEADER,
    "#GAME",
    "#RULE",
    "#GOLLY",
    "#BOARD",
    "#WRAP",
    "#DIV",
    "#SPEED",
    "#CCOLORS",
    "#COLORING",
    "#PALETTE",
    "#L",
];

pub fn read(source: Source) -> Vec<Result<Reading>> {
    let header = filled_lines(source.text).find(|line| strip_keyword(line, HEADER).is_some());
    Vec::from_iter(header.map(|header| read_from(source, source.from(header))))
}

/// Returns the cells in a line such as `#L 3A$`, where the blank may be missing.
fn cells_in(line: &str) -> Option<&str> {
    strip_keyword(line, "#L").filter(|cells| !has_a_word(cells.split(' ').next().unwrap_or(cells)))
}

/// Reads an MCell file. `rest` is the slice of the text from its `#MCell` on.
fn read_from(source: Source, rest: &str) -> Result<Reading> {
    let text = source.text;
    let mut pattern = Pattern::default();
    // This gives the rest of each line that starts with one of `keys`.
    let values = |keys: &'static [&str]| {
        filled_lines(rest).filter_map(move |line| {
            let (key, value) = line.split_once([' ', '\t']).unwrap_or((line, &line[line.len()..]));
            keys.iter().any(|it| key.eq_ignore_ascii_case(it)).then_some(value.trim())
        })
    };
    // `#GOLLY` has the rule in Golly's notation. As in Golly, it is used if it comes before
    // `#RULE`. Otherwise it is used only if the rule in `#GAME` and `#RULE` can't be read.
    let rule_lines: Vec<&str> = values(&["#RULE"]).filter(|it| !it.is_empty()).collect();
    let own_rule = match (values(&["#GOLLY"]).next(), values(&["#GAME"]).next()) {
        (Some(rule), _) if rule_lines.first().is_none_or(|it| rule.as_ptr() < it.as_ptr()) => {
            source.rule(rule)
        }
        (for_golly, game) => game::rule_of(source, game, &rule_lines)
            .or_else(|error| source.rule(for_golly.ok_or(error)?)),
    };
    let asked_rule = source
        .options
        .choice
        .rule
        .as_ref()
        .map(|rule| RuleSpec { rule: rule.clone(), ..RuleSpec::default() });
    let mut spec = own_rule.or_else(|error| asked_rule.ok_or(error))?;
    if let Some(board) = values(&["#BOARD"]).next().filter(|_| spec.space == Space::Plane) {
        let size: Size = board.parse().map_err(|error: Error| error.at_part(text, board))?;
        let wraps = values(&["#WRAP"]).any(|it| it == "1");
        spec.space = Space::Bounded(size, if wraps { Topology::Torus } else { Topology::Dead });
    }
    if let Some(line) =
        values(&["#DIV"]).find(|it| it.starts_with("#SYSTEM") && it.contains("act=1"))
    {
        let cause = "this switches on noise or the like, which is not supported: take the line away \
                     to run the cells without it";
        return Err(Error::unsupported(cause).at_part(text, line));
    }
    let has_a_key = |line: &str| {
        KEYS.iter().any(|key| {
            line.split_whitespace().next().is_some_and(|it| it.eq_ignore_ascii_case(key))
        })
    };
    let comments = filled_lines(text).filter(|line| !has_a_key(line) && cells_in(line).is_none());
    comments::keep_prose(source, comments, &mut pattern)?;
    if let Some(stray) = filled_lines(rest).find(|line| !line.starts_with('#')) {
        return Err(Error::invalid("each line of an MCell file starts with #, as in #L")
            .at_part(text, stray));
    }

    let rules = source.options.choice.rule.iter().chain([&spec.rule]);
    let with_most_states = rules.max_by_key(|rule| rule.states()).unwrap_or(&spec.rule);
    let mut reader = LetterReader::new(source, with_most_states, MCELL_PREFIX, Point::ORIGIN)?;
    let rows = filled_lines(rest).filter_map(cells_in);
    if rows.clone().next().is_none() {
        return Err(Error::invalid("there is no #L line of cells: the file looks cut short")
            .at(text, text.len()));
    }
    rows.into_iter().try_for_each(|row| reader.read(text, row).map(drop))?;
    let cells = reader.finish().map_err(|error| error.at(text, text.len()))?;
    // On a bounded board the cells are centred with the same rounding as in Golly, which matters if
    // the edges are dead.
    let by = spec.space.extent().zip(cells.bounds()).and_then(|(size, live)| {
        let Rect { width, height, .. } = size.rect();
        let by = size.rect().corner()
            + Point::new((width + 1 - live.width) / 2, (height + 1 - live.height) / 2);
        size.rect().covers(live.moved(by)).then_some(by)
    });
    pattern.cells = by.map_or_else(|| Ok(cells.centred()), |by| cells.moved(by))?;
    pattern.set_rule_spec(spec);
    Ok(Reading::new("MCell", None, pattern))
}
