//! What can be done to the cells of a selection. Each of these is one step of undo.

use rand::RngExt;

use super::brush::Brush;
use crate::dashboard::context::Context;
use crate::dashboard::document::UndoAs;
use crate::dashboard::features::stamp;
use crate::dashboard::input::Action;
use crate::dashboard::widgets::Prompt;
use crate::life::{Axis, Cells, Error, Rect, Result, Size, Soup};
use crate::seed::SOUP_NUMBERS;

/// The largest area, in cells, that may be filled at random or tiled. That work is done on the main
/// thread, so the screen waits for it.
const LARGEST_AREA: u128 = 1 << 24;

fn cells_in(area: Rect, context: &Context) -> Cells {
    context.timeline().snapshot().board.cells_in(area)
}

/// Puts `cells` in the place of all that is in `area`.
fn replace(area: Rect, cells: &Cells, context: &mut Context) {
    context.edit(&cells_in(area, context), cells, UndoAs::NewStep);
}

fn check_is_small(area: Rect) -> Result<()> {
    if area.area() <= LARGEST_AREA {
        Ok(())
    } else {
        Err(Error::limit("That is too large: select at most 4096x4096 cells"))
    }
}

/// Carries out `Fill`, `Invert`, `RandomFill` or `ClearOutside` for the selection `area`.
pub fn change(action: Action, area: Rect, context: &mut Context) -> Result<()> {
    let cells = match action {
        Action::Fill => Cells::filled(area),
        Action::Invert => Cells::filled(area).without(&cells_in(area, context)),
        Action::RandomFill => {
            check_is_small(area)?;
            let (number, size) = (
                context.random.get_mut().random_range(SOUP_NUMBERS),
                Size::new(area.width as u64, area.height as u64)?,
            );
            Soup { number, size, density: context.settings.density }
                .cells()?
                .moved(area.centre())?
        }
        // This is `ClearOutside`.
        _ => {
            let outside =
                context.timeline().snapshot().board.painted(&cells_in(area, context), false)?;
            context.edit(&outside.cells(), &Cells::default(), UndoAs::NewStep);
            return Ok(());
        }
    };
    replace(area, &cells.all_in_state(Brush::of(context).state()), context);
    Ok(())
}

/// Rotates or flips the cells in `area` about its middle, as `action` says. Returns the area that
/// they then take, which is to be the new selection.
pub fn turn(action: Action, area: Rect, context: &mut Context) -> Result<Rect> {
    let (cells, space) = (cells_in(area, context), context.timeline().space());
    let way = stamp::way_to_turn(&cells, action, &context.timeline().snapshot().rule)?;
    let turned = cells.moved(-area.corner())?.turned(way);
    // On a hexagonal grid, a turned rectangle may not be a rectangle any more. In that case the
    // bounds of the turned cells are used in its place.
    let outline = match way.keeps_squares() {
        true => Cells::filled(area).moved(-area.corner())?.turned(way).bounds(),
        false => turned.bounds(),
    };
    let Some(outline) = outline else { return Ok(area) };
    let target = Rect::centred(outline.width, outline.height).moved(area.centre());
    if space.check_holds(target).is_err() {
        return Err(Error::invalid(format!("Turned, the selection would not fit the {space}")));
    }
    replace(area, &turned.moved(target.corner() - outline.corner())?, context);
    Ok(target)
}

/// Asks how far apart the copies are to be, and then repeats the cells in `area` all over it. If
/// `area` has no cells, those that were last copied are repeated.
pub fn ask_how_to_tile(area: Rect, context: &mut Context) -> Result<()> {
    check_is_small(area)?;
    let copied = || {
        context
            .clipboard
            .first()
            .and_then(|it| it.moved(area.corner() - it.bounds()?.corner()).ok())
    };
    let tile = Some(cells_in(area, context))
        .filter(|it| !it.is_empty())
        .or_else(copied)
        .unwrap_or_default();
    let bounds = tile.bounds().ok_or(Error::invalid(
        "There is nothing to repeat: select some cells too, or copy some first",
    ))?;
    let with_gap = |gap: i64| format!("{}x{}", bounds.width + gap, bounds.height + gap);
    let advice = "How far is it from one copy to the next, across and down?";
    let mut prompt =
        Prompt::new("Tile the selection", &with_gap(2), advice, move |context, text| {
            let step: Size = text.parse()?;
            let rows = repeated(&tile, Axis::X, step.width(), area)?;
            replace(area, &repeated(&rows, Axis::Y, step.height(), area)?, context);
            Ok(())
        });
    let gaps =
        [(0, "touching"), (1, "one cell apart"), (2, "two cells apart"), (4, "four cells apart")];
    (prompt.choices, prompt.verb) =
        (gaps.map(|(gap, words)| (with_gap(gap), words.into())).into(), "Tile");
    context.open(prompt);
    Ok(())
}

/// Adds copies of `cells` every `step` cells, in both directions along `axis`, as far as `area`
/// reaches.
fn repeated(cells: &Cells, axis: Axis, mut step: i64, area: Rect) -> Result<Cells> {
    let (mut cells, within) = (cells.clone(), Cells::filled(area));
    // Each round copies all that there is so far and doubles the step, so few rounds are needed.
    while step < axis.side(area) {
        let (ahead, behind) =
            (cells.moved(axis.point(step, 0))?, cells.moved(axis.point(-step, 0))?);
        (cells, step) = (ahead.union(&behind).union(&cells).intersection(&within), 2 * step);
    }
    Ok(cells.intersection(&within))
}

/// Asks for two states, and turns every cell in the first into the second. With no selection, this
/// is done on the whole board. The prompt suggests replacing `state` by the brush's state.
pub fn ask_which_state_to_replace(selection: Option<Rect>, state: u8, context: &mut Context) {
    let place = if selection.is_some() { "in the selection" } else { "on the whole board" };
    let advice = format!("Type the state to replace {place}, and then the state to put there.");
    let offer = format!("{state} {}", Brush::of(context).state());
    let mut prompt = Prompt::new("Replace a state", &offer, advice, move |context, text| {
        let highest = context.timeline().snapshot().rule.states() - 1;
        let numbers = text.split([' ', ',', '>']).filter(|it| !it.is_empty() && *it != "to");
        let states: Vec<Option<u8>> =
            numbers.map(|it| it.parse().ok().filter(|&it| u16::from(it) <= highest)).collect();
        let [Some(old), Some(new)] = states[..] else {
            return Err(Error::invalid(format!(
                "expected two states from 0 to {highest}, as in 2 1"
            )));
        };
        let all = selection.map_or_else(
            || context.timeline().snapshot().board.cells(),
            |it| cells_in(it, context),
        );
        let cells = match (old, selection) {
            (0, None) => {
                return Err(Error::invalid("state 0 can be replaced only within a selection"));
            }
            (0, Some(area)) => Cells::filled(area).without(&all),
            _ => all.with_states(|state| u8::from(state == old)),
        };
        context.edit(&cells, &cells.with_states(|_| new), UndoAs::NewStep);
        Ok(())
    });
    prompt.verb = "Replace";
    context.open(prompt);
}
