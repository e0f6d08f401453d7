//! Reads the file of a [`Puzzle`]. `docs/play.md` describes it.

mod fields;

use std::io::Read;
use std::str::FromStr;

use fields::{Field, Fields, key_and_value};

use super::source::Source;
use super::{ReadOptions, Reading, decode};
use crate::life::text::quoted;
use crate::life::{Cells, Error, Goal, Point, Puzzle, Rect, Result, RuleSpec, one_of};

/// The extension of a puzzle's file. Under any other name, the file is known by its text.
pub const EXTENSION: &str = "puzzle";
/// The longest text of a puzzle, in bytes. Only so much of any text is searched for its keys.
const MOST_BYTES: usize = 64 << 10;
const MOST_CELLS: u64 = Puzzle::LONGEST_SIDE.pow(2) as u64;
const LEGEND: &str = ". is dead, O is alive, ? may be added and @ may be removed";

/// Returns whether `text` is meant as a puzzle, because it has two keys that would not both head a
/// pattern. A pattern for homework may well have a task and a goal.
pub(super) fn is_meant(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(MOST_BYTES)];
    let keys = Vec::from_iter(start.lines().filter_map(key_and_value).map(|(key, _)| key));
    let has = |wanted: &str| keys.iter().any(|key| key.eq_ignore_ascii_case(wanted));
    match has("puzzle") {
        true => has("task") || has("goal") || has("budget"),
        false => has("goal") && has("budget"),
    }
}

pub(super) fn read(source: Source) -> Result<Reading> {
    let puzzle = puzzle_in(source)?;
    let reading = Reading::new("a puzzle", None, puzzle.pattern());
    Ok(Reading { puzzle: Some(puzzle.into()), ..reading })
}

/// Reads a file that has the extension of a puzzle, and so is one however wrong its keys are.
pub(super) fn read_file(reader: impl Read, options: &ReadOptions) -> Result<Reading> {
    let text = &decode::text_of(decode::read_bytes(reader, &options.allowance)?)?;
    read(Source { text, options, archive: None })
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads the text of a puzzle's file. [`Puzzle::check_the_answer`] tries its answer.
    fn from_str(text: &str) -> Result<Self> {
        let text = &decode::normalise(text.to_owned())?;
        puzzle_in(Source { text, options: &ReadOptions::default(), archive: None })
    }
}

fn puzzle_in(source: Source) -> Result<Puzzle> {
    if source.text.len() > MOST_BYTES {
        return Err(Error::limit(format!("a puzzle has at most {} KiB", MOST_BYTES >> 10)));
    }
    let unquoted = decode::unquote(source.text);
    let source = Source { text: unquoted.as_deref().unwrap_or(source.text), ..source };
    let mut fields = Fields::of(source)?;
    let name = fields.require("puzzle", "Its name")?.text()?;
    let task = fields.require("task", "Make something that blinks.")?.text()?;
    let lesson = fields.take("lesson").map(|field| field.text()).transpose()?;
    let spec = fields.take("rule").map(|it| rule_in(&it, source)).transpose()?.unwrap_or_default();

    let board_field = fields.require("board", "")?;
    let board = Drawing::of(&board_field, source)?;
    if board.area.is_empty() {
        return Err(board_field.fault(format!("no cell may be changed: {LEGEND}")));
    } else if !spec.space.rect().covers(board.frame) {
        return Err(board_field.fault(format!("this does not fit the {}", spec.space)));
    }
    let goal = goal_in(&mut fields, board.frame, source)?;
    let budget = fields.require("budget", "3")?.number(1, MOST_CELLS)?;
    let answer_field = fields.take("answer");
    let answer = answer_field.as_ref().map(|it| cells_in(it, board.frame, source)).transpose()?;
    let par = match (fields.take("par"), &goal) {
        (Some(par), Goal::Last { generations }) => {
            par.number(*generations, Puzzle::MOST_GENERATIONS)?
        }
        (Some(par), _) => Some(par.number(1, MOST_CELLS)?)
            .filter(|&cells| cells <= budget)
            .ok_or_else(|| par.fault(format!("the par is more than the budget of {budget}")))?,
        (None, Goal::Last { generations }) => *generations,
        (None, _) => {
            answer.as_ref().map_or(budget, |it| it.differences(&board.cells).population() as u64)
        }
    };
    if let Some(field) = fields.left_over() {
        let cause = format!("the goal `{}` has no use for {}", goal.word(), quoted(field.key));
        return Err(source.fault(field.key, cause));
    }
    Ok(Puzzle {
        name,
        task,
        lesson,
        spec,
        frame: board.frame,
        cells: board.cells,
        area: board.area,
        goal,
        budget,
        par,
        answer,
        place_of_the_answer: answer_field.map(|field| source.fault(field.key, "")),
    })
}

fn rule_in(field: &Field, source: Source) -> Result<RuleSpec> {
    let spec = source.rule(field.value()?)?;
    if !spec.rule.has_causes() || spec.rule.has_b0() {
        return Err(field.fault("a puzzle needs a rule with two states, no long range and no B0"));
    }
    Ok(spec)
}

/// Takes the goal, and the fields that it has a use for.
fn goal_in(fields: &mut Fields, frame: Rect, source: Source) -> Result<Goal> {
    const WORDS: [&str; 9] =
        ["still", "oscillator", "spaceship", "stop", "extinct", "keep", "parent", "grow", "last"];
    const MOST: u64 = Puzzle::MOST_GENERATIONS;
    let field = fields.require("goal", "oscillator")?;
    let word = one_of(field.value()?, &WORDS.map(|word| (word, word)))
        .map_err(|error| field.fault(error.cause()))?;
    let optional = |fields: &mut Fields, key: &str, least: u64| {
        fields.take(key).map(|field| field.number(least, MOST)).transpose()
    };
    let target = |fields: &mut Fields| {
        let field = fields.require("target", "")?;
        let cells = cells_in(&field, frame, source)?;
        if cells.is_empty() { Err(field.fault("the target has no live cell")) } else { Ok(cells) }
    };
    Ok(match word {
        "still" => Goal::Still { deadline: optional(fields, "generations", 0)? },
        "oscillator" => Goal::Oscillator {
            period: optional(fields, "period", 2)?,
            deadline: optional(fields, "generations", 0)?,
        },
        "spaceship" => Goal::Spaceship { deadline: optional(fields, "generations", 0)? },
        "stop" => Goal::Stop { deadline: optional(fields, "generations", 0)? },
        "extinct" => Goal::Extinct { deadline: optional(fields, "generations", 0)? },
        "keep" => {
            Goal::Keep { target: target(fields)?, deadline: optional(fields, "generations", 0)? }
        }
        "parent" => Goal::Parent {
            target: target(fields)?,
            generation: optional(fields, "generations", 1)?.unwrap_or(1),
        },
        "grow" => Goal::Grow {
            population: fields.require("population", "20")?.number(1, MOST)?,
            deadline: fields.require("generations", "30")?.number(1, MOST)?,
        },
        _ => Goal::Last { generations: fields.require("generations", "100")?.number(1, MOST)? },
    })
}

/// Reads the live cells of a picture that must have the same `frame` as the board.
fn cells_in(field: &Field, frame: Rect, source: Source) -> Result<Cells> {
    let drawing = Drawing::of(field, source)?;
    if drawing.frame != frame {
        let size = |it: Rect| format!("{}x{}", it.width, it.height);
        let (own, wanted) = (size(drawing.frame), size(frame));
        return Err(
            field.fault(format!("this picture has {own} cells, and the board has {wanted}"))
        );
    }
    Ok(drawing.cells)
}

/// What a picture says, with its middle at the origin.
struct Drawing {
    frame: Rect,
    cells: Cells,
    /// The cells that may be changed.
    area: Cells,
}

impl Drawing {
    fn of(field: &Field, source: Source) -> Result<Self> {
        let glyphs = |row: &'_ str| {
            Vec::from_iter(row.char_indices().filter(|(_, glyph)| !glyph.is_whitespace()))
        };
        let missing = || field.fault(format!("expected rows of cells below this: {LEGEND}"));
        let width = glyphs(field.lines.first().ok_or_else(missing)?).len();
        let frame = Rect::centred(width as i64, field.lines.len() as i64);
        let mut alive = Vec::new();
        let mut changeable = Vec::new();
        for (row, y) in field.lines.iter().zip(frame.y..) {
            let glyphs = glyphs(row);
            for (&(at, glyph), x) in glyphs.iter().zip(frame.x..) {
                if !".Oo*?@".contains(glyph) {
                    let cause = format!("{} is no cell: {LEGEND}", quoted(&glyph.to_string()));
                    return Err(source.fault(&row[at..], cause));
                }
                alive.extend("Oo*@".contains(glyph).then_some(Point::new(x, y)));
                changeable.extend("?@".contains(glyph).then_some(Point::new(x, y)));
            }
            let length = glyphs.len();
            if length != width {
                let cause = format!("this row has {length} cells, and the first has {width}");
                return Err(source.fault(row, cause));
            }
        }
        if frame.width.max(frame.height) > Puzzle::LONGEST_SIDE {
            return Err(field.fault(format!("a side has at most {} cells", Puzzle::LONGEST_SIDE)));
        }
        Ok(Self { frame, cells: Cells::from_points(alive), area: Cells::from_points(changeable) })
    }
}

#[cfg(test)]
mod tests;
