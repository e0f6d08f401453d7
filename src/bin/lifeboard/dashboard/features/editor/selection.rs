//! What can be done to the cells of a selection. Each of these is one step of undo, and is made by
//! a job, since a selection can be huge.

use lifeboard::life::{Axis, Cells, Error, MemoryUse, Rect, Result, Size, Soup};
use lifeboard::seed::SOUP_NUMBERS;
use rand::RngExt;

use super::brush;
use crate::dashboard::context::Context;
use crate::dashboard::document::Draft;
use crate::dashboard::input::Action;
use crate::dashboard::turning::{check_can_turn, symmetry_for};
use crate::dashboard::widgets::Prompt;

/// The largest area, in cells, that may be filled at random or tiled. Its cells are made in one
/// piece.
const LARGEST_AREA: u128 = 1 << 24;

fn check_is_small(area: Rect) -> Result<()> {
    if area.area() <= LARGEST_AREA {
        Ok(())
    } else {
        Err(Error::limit("That is too large: select at most 4096x4096 cells"))
    }
}

/// Puts `cells` in the place of all that is in `area`.
fn overwrite(area: Rect, cells: &Cells, draft: &mut Draft) -> Result<()> {
    draft.replace(area, |_, _| Ok(Cells::default()))?;
    draft.add(cells)
}

/// Carries out `Fill`, `Invert`, `RandomFill`, `Clear` or `ClearOutside` for the selection `area`.
pub fn change(action: Action, area: Rect, context: &mut Context) {
    let state = brush::in_use(context).state;
    let number = context.services.random.get_mut().random_range(SOUP_NUMBERS);
    let density = context.settings.config.density;
    let work = move |draft: &mut Draft| match action {
        Action::Fill => {
            draft.replace(area, |strip, _| Ok(Cells::filled(strip).all_in_state(state)))
        }
        Action::Invert => draft.replace(area, |strip, cells| {
            Ok(Cells::filled(strip).without(cells).all_in_state(state))
        }),
        Action::RandomFill => {
            check_is_small(area)?;
            let size = Size::new(area.width as u64, area.height as u64)?;
            let soup = Soup { number, size, density }.cells()?.moved(area.centre())?;
            overwrite(area, &soup.all_in_state(state), draft)
        }
        Action::ClearOutside => draft.crop(area),
        _ => overwrite(area, &Cells::default(), draft),
    };
    context.edit(work, |_, ()| {});
}

/// Gathers the cells in `area`, which stay on the board, and then calls `then` with them.
pub fn with_its_cells(area: Rect, context: &mut Context, then: fn(Cells, &mut Context)) {
    context.edit(
        move |draft| draft.gather(area, MemoryUse::Auxiliary),
        move |context, cells| then(cells, context),
    );
}

/// Copies the cells in `area`, and kills them too if `action` is `Cut`.
pub fn copy(action: Action, area: Rect, context: &mut Context) {
    let work = move |draft: &mut Draft| {
        let cells = draft.gather(area, MemoryUse::Auxiliary)?;
        if action == Action::Cut {
            draft.kill(&cells)?;
            draft.make_known(&Cells::filled(area));
        }
        Ok(cells.centred())
    };
    context.edit(work, |context, cells| context.copy(&cells));
}

/// Rotates or flips the cells and the marks in `area` about its middle, as `action` says. Returns
/// the area that they then take, which is to be the new selection.
pub fn turn(action: Action, area: Rect, draft: &mut Draft) -> Result<Rect> {
    let space = draft.space();
    let way = symmetry_for(action, &draft.before().rule);
    let turned = |cells: &Cells| Ok(cells.moved(-area.corner())?.turned(way));
    // On a hexagonal grid, a turned rectangle may not be a rectangle any more. In that case the
    // bounds of the turned cells are used in its place.
    let outline: Result<Cells> = if way.keeps_squares() {
        turned(&Cells::filled(area))
    } else {
        let cells = draft.gather(area, MemoryUse::Auxiliary)?;
        check_can_turn(&cells, way).and_then(|()| turned(&cells))
    };
    let Some(outline) = outline?.bounds() else { return Ok(area) };
    let target = Rect::centred(outline.width, outline.height).moved(area.centre());
    if space.check_holds(target).is_err() {
        return Err(Error::invalid(format!("Turned, the selection would not fit the {space}")));
    }
    let placed = |cells: &Cells| turned(cells)?.moved(target.corner() - outline.corner());
    let unknown = draft.unknown_among(&Cells::filled(area));
    draft.make_known(&unknown);
    draft.for_each_strip(area, |draft, _, cells| draft.lift(&cells))?;
    draft.make_unknown(&placed(&unknown)?)?;
    draft.for_each_strip(area, |draft, _, cells| draft.add(&placed(&cells)?))?;
    for mark in draft.marks_in(area) {
        draft.move_mark(mark.carried_by(placed)?);
    }
    Ok(target)
}

/// Asks how far apart the copies are to be, and then repeats the cells in `area` all over it. If
/// `area` has no cells, those that were last copied are repeated.
pub fn ask_how_to_tile(area: Rect, context: &mut Context) {
    let copied = context.workspace.clipboard.first().cloned().unwrap_or_default();
    let find_the_tile = move |draft: &mut Draft| {
        check_is_small(area)?;
        let selected = draft.gather(area, MemoryUse::Auxiliary)?;
        match (selected.bounds(), copied.bounds()) {
            (Some(bounds), _) => Ok((selected, bounds)),
            (None, Some(bounds)) => Ok((copied.moved(area.corner() - bounds.corner())?, bounds)),
            (None, None) => Err(Error::invalid(
                "There is nothing to repeat: select some cells too, or copy some first",
            )),
        }
    };
    context.edit(find_the_tile, move |context, (tile, bounds)| {
        context.services.open(prompt_for_the_spacing(tile, bounds, area))
    });
}

/// Makes the prompt that repeats `tile`, which is as large as `bounds`, all over `area`.
fn prompt_for_the_spacing(tile: Cells, bounds: Rect, area: Rect) -> Prompt {
    let with_gap = |gap: i64| format!("{}x{}", bounds.width + gap, bounds.height + gap);
    let advice = "How far is it from one copy to the next, across and down?";
    let mut prompt =
        Prompt::new("Tile the selection", &with_gap(2), advice, move |context, text| {
            let step: Size = text.parse()?;
            let tile = tile.clone();
            let work = move |draft: &mut Draft| {
                let rows = repeated(&tile, Axis::X, step.width(), area)?;
                draft.add(&repeated(&rows, Axis::Y, step.height(), area)?)
            };
            context.edit(work, |_, ()| {});
            Ok(())
        });
    let gaps =
        [(0, "touching"), (1, "one cell apart"), (2, "two cells apart"), (4, "four cells apart")];
    prompt.choices = gaps.map(|(gap, words)| (with_gap(gap), words.into())).into();
    prompt.verb = "Tile";
    prompt
}

/// Adds copies of `cells` every `step` cells, in both directions along `axis`, as far as `area`
/// reaches.
fn repeated(cells: &Cells, axis: Axis, mut step: i64, area: Rect) -> Result<Cells> {
    let mut cells = cells.clone();
    let within = Cells::filled(area);
    // Each round copies all that there is so far and doubles the step, so few rounds are needed.
    while step < axis.side(area) {
        let ahead = cells.moved(axis.point(step, 0))?;
        let behind = cells.moved(axis.point(-step, 0))?;
        cells = ahead.union(&behind).union(&cells).intersection(&within);
        step *= 2;
    }
    Ok(cells.intersection(&within))
}

/// Asks for two states, and turns every cell in the first into the second. With no selection, this
/// is done on the whole board. The prompt suggests replacing `state` by the brush's state.
pub fn ask_which_state_to_replace(selection: Option<Rect>, state: u8, context: &mut Context) {
    let place = if selection.is_some() { "in the selection" } else { "on the whole board" };
    let advice = format!("Type the state to replace {place}, and then the state to put there.");
    let offer = format!("{state} {}", brush::in_use(context).state);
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
        if old == 0 && selection.is_none() {
            return Err(Error::invalid("state 0 can be replaced only within a selection"));
        }
        let work = move |draft: &mut Draft| {
            draft.for_each_strip(selection.unwrap_or(draft.space().rect()), |draft, strip, all| {
                if old == 0 {
                    return draft.add(&Cells::filled(strip).without(&all).with_states(|_| new));
                }
                let cells = all.with_states(|state| u8::from(state == old));
                draft.kill(&cells)?;
                draft.add(&cells.with_states(|_| new))
            })
        };
        context.edit(work, |_, ()| {});
        Ok(())
    });
    prompt.verb = "Replace";
    context.services.open(prompt);
}
