//! The shape of the board: the plane or a torus, its size, and how its edges are joined.

use crate::config::BoardChoice;
use crate::dashboard::context::Context;
use crate::dashboard::document::{Loaded, Request, Run};
use crate::dashboard::input::Action;
use crate::dashboard::widgets::Prompt;
use crate::dashboard::wording::edges::{self, EDGE_KINDS};
use crate::engine::Snapshot;
use crate::life::text::quoted;
use crate::life::{Axis, Edges, Error, Result, Size, Space, Topology, Tube};
use crate::seed::{Placement, Seed, space_filling};

/// A shifted torus that is chosen by name is shifted by one part in this many of its width.
const SHIFT_PARTS: i64 = 4;

pub fn switch_universe(context: &mut Context) {
    let is_the_plane = context.timeline().space() == Space::Plane;
    change_to(
        if is_the_plane { context.timeline().run().home.last_bounded } else { BoardChoice::PLANE },
        context,
    );
}

pub fn rerun_on_the_plane(context: &mut Context) {
    if context.timeline().space() == Space::Plane {
        return context.tell("This is the plane already");
    }
    let seed = Snapshot::clone(&context.timeline().findings().keyframe);
    let request = Request::moving(seed, Space::Plane, context.settings.resources());
    context.load(request, |context, loaded| context.document.rerun(loaded.scene, context.now));
}

/// The edges stay as they are.
pub fn ask_for_the_size(context: &mut Context) {
    let size = context.timeline().space().extent().unwrap_or(context.layout.window()).to_string();
    context.open(Prompt::new(
        "Board size",
        &size,
        "200x100, or window to fill the board",
        |context, text| {
            let topology =
                context.timeline().space().topology().unwrap_or(context.settings.edges.into());
            text.parse::<BoardChoice>()?.joined(topology).map(|choice| change_to(choice, context))
        },
    ));
}

pub fn ask_for_the_edges(context: &mut Context) {
    let (kind, _) = EDGE_KINDS[edges::row_of(context.timeline().space()).unwrap_or(0)];
    let mut prompt =
        Prompt::new("Edges", kind, "or Golly's suffix, such as K40*,20 or T30+7,20", change_edges);
    prompt.choices = ("What leaves the board", &EDGE_KINDS);
    context.open(prompt);
}

/// Gives a board that was cut to the window the window's new shape, unless that would change what
/// becomes of the user's own cells. Cells that have spread too far for it keep the torus that they have.
pub fn fill_the_window(context: &mut Context) {
    if context.is_loading_on_request() {
        return;
    }
    context.cancel_load();
    let (timeline, run) = (context.timeline(), context.timeline().run());
    let window = run.home.board.space(context.layout.window());
    if run.is_cut_to_the_window
        && !run.has_own_cells()
        && !timeline.is_restoring()
        && timeline.space() != window
    {
        let request =
            Request::moving(timeline.snapshot().clone(), window, context.settings.resources());
        context.load_unasked(request, |context, loaded| {
            let home = context.timeline().run().home.clone();
            context.document.carry_on_in(loaded.scene, home, context.layout.window());
        });
    }
}

fn change_to(choice: BoardChoice, context: &mut Context) {
    carry_over(context.timeline().snapshot().clone(), choice, context, |_| {});
}

/// Goes on from `present` in another universe, as a step that can be undone, and then calls `then`.
pub fn carry_over(
    present: Snapshot,
    choice: BoardChoice,
    context: &mut Context,
    then: fn(&mut Context),
) {
    let request = Request::moving(
        present,
        choice.space(context.layout.window()),
        context.settings.resources(),
    );
    context.load(request, move |context, loaded| {
        let home = context.timeline().run().home.clone().on(choice);
        context.document.mark_undo();
        context.document.carry_on_in(loaded.scene, home, context.layout.window());
        then(context);
    });
}

/// `text` is the start of one of [`EDGE_KINDS`], or a rule's suffix.
fn change_edges(context: &mut Context, text: &str) -> Result<()> {
    let row = edges::row_named(text);
    let choice = match row {
        Some(row) => board_with(context, EDGE_KINDS[row].0)?,
        None if text.contains(|c: char| c.is_ascii_digit()) => {
            BoardChoice::Fixed(Space::from_suffix(text.trim_start_matches(':'))?)
        }
        None => return Err(Error::invalid(format!("{} is no kind of edge", quoted(text)))),
    };
    if row.is_none() || !context.timeline().run().is_unedited_soup() || has_room(context, choice) {
        change_to(choice, context);
        return Ok(());
    }
    let placement =
        Placement { space: choice.space(context.layout.window()), ..context.placement() };
    context.load(
        Request::placing(Seed::random_soup(None), placement),
        move |context, Loaded { start, scene }| {
            let home = context.timeline().run().home.clone().on(choice);
            context.document.mark_undo();
            context.start(Run::new(start, home, context.layout.window()), scene);
            context.tell(format!(
                "A new soup, as the last did not fit; {} brings it back",
                context.key(Action::Undo)
            ));
        },
    );
    Ok(())
}

fn has_room(context: &Context, choice: BoardChoice) -> bool {
    let space = choice.space(context.layout.window());
    context.timeline().scene().bounds.is_none_or(|bounds| space.has_room_for(bounds))
}

/// A board keeps a size that somebody chose, or that the user's own cells need.
fn board_with(context: &Context, kind: &str) -> Result<BoardChoice> {
    let run = context.timeline().run();
    // A shifted torus and the tubes need room for a frame, as dead edges do.
    let edges = kind.parse().unwrap_or(Edges::Dead);
    let may_refit = run.is_cut_to_the_window
        && (run.is_unedited_soup() || has_room(context, BoardChoice::Window(edges)));
    let kept_size = match context.timeline().space() {
        Space::Tube(tube) => Some(Size::clamped(context.layout.window().width() - 2, tube.side)),
        space => space.extent().filter(|_| !may_refit),
    };
    let fitted_size = space_filling(context.layout.window(), edges).extent();
    let size = kept_size.or(fitted_size).unwrap_or(context.layout.window());
    let longer_side = size.width().max(size.height()) as u64;
    let tube = |is_joined| {
        Space::Tube(Tube { across: Axis::Y, side: size.height().min(Tube::WIDEST), is_joined })
    };
    Ok(BoardChoice::Fixed(match kind {
        "tube" => tube(true),
        "strip" => tube(false),
        "shifted" => Space::bounded(
            size,
            Topology::Shifted { along: Axis::X, by: (size.width() / SHIFT_PARTS).max(1) },
        )?,
        _ if kept_size.is_none() => return Ok(BoardChoice::Window(edges)),
        "sphere" => Space::bounded(Size::new(longer_side, longer_side)?, Topology::Sphere)?,
        _ => Space::bounded(size, edges.into())?,
    }))
}

#[cfg(test)]
mod tests;
