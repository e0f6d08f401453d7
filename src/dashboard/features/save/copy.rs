//! Copying cells, to the terminal's clipboard as RLE and to the dashboard's own for stamping.

use crate::dashboard::context::{Context, Effect};
use crate::dashboard::input::Action;
use crate::life::count::counted;
use crate::life::{Cells, Description, Error, Pattern, Space};

/// The most bytes that are offered to the terminal's clipboard. It takes them in base 64, which is
/// a third longer, and tmux silently drops a sequence of more than 1 MiB.
const MOST_COPIED_BYTES: usize = 750_000;
/// More cells than this would seldom fit in those bytes, and writing them out would hold up the
/// screen.
const MOST_COPIED_CELLS: u128 = 500_000;

/// Copies every cell. The RLE gives the board's size and edges too, unless the board is a torus
/// that only has the size of the window.
pub fn copy_the_board(context: &mut Context) {
    let timeline = context.timeline();
    if timeline.scene().population > MOST_COPIED_CELLS {
        return refuse(context);
    }
    let space = if is_on_a_window_sized_torus(context) { Space::Plane } else { timeline.space() };
    copy(&timeline.snapshot().board.unwrapped_cells(), space, context);
}

/// Returns whether the board is a torus only because that is what fills the window.
pub fn is_on_a_window_sized_torus(context: &Context) -> bool {
    context.timeline().run().is_cut_to_the_window && !context.timeline().space().has_a_rim()
}

pub fn copy(cells: &Cells, space: Space, context: &mut Context) {
    copy_with(cells, space, &Description::default(), context);
}

/// Puts `cells` on the dashboard's clipboard, and sends them to the terminal's as RLE with the
/// present rule, `space` and `description`. If they are too many for the terminal's clipboard, the
/// user is told so, but they are still on the dashboard's.
pub fn copy_with(cells: &Cells, space: Space, description: &Description, context: &mut Context) {
    if cells.is_empty() {
        return context.tell("There are no cells to copy");
    }
    let rule = Some(context.timeline().snapshot().rule.clone());
    let (pattern, mut text) = (
        Pattern {
            rule,
            space: Some(space),
            description: description.clone(),
            ..cells.centred().into()
        },
        Vec::new(),
    );
    context.put_on_the_clipboard(pattern.cells.clone());
    let is_written =
        cells.population() <= MOST_COPIED_CELLS && pattern.write_plain_rle(&mut text).is_ok();
    if !is_written || text.len() > MOST_COPIED_BYTES {
        return refuse(context);
    }
    context.effects.push(Effect::Copy(text));
    let (cells, key) = (counted(cells.population(), "cell"), context.key(Action::Paste));
    context.tell(format!(
        "Copied {cells} for {key} to stamp, and offered them to the terminal's clipboard"
    ));
}

fn refuse(context: &mut Context) {
    let key = context.key(Action::Save);
    context.complain(&Error::limit(format!(
        "That is too much for a terminal's clipboard: {key} saves a file"
    )));
}
