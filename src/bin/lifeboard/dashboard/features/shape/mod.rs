//! The shape of the board: whether it is the endless plane, what size it has, and how its edges are
//! joined. Three types describe this:
//!
//! - A `BoardShape` is a kind of edge without a size, such as a torus or walls.
//! - A `Space` is an exact universe, with its size if it has one.
//! - A `BoardChoice` is what the user has asked for. It is either a fixed `Space`, or a board that
//!   takes its size from the *window*, which is the size in cells that fills the board pane.

mod picker;

use lifeboard::life::{
    Axis, Cells, Edges, Pattern, Point, Result, Rule, RuleSpec, Size, Space, Topology, Tube,
};
use lifeboard::seed::{Placement, Seed};
pub use picker::{open, open_for_the_size};

use crate::config::BoardChoice;
use crate::dashboard::context::Context;
use crate::dashboard::document::{BoardMaker, Loaded, Run};
use crate::dashboard::input::Action;
use crate::dashboard::menu_item::{MenuGroup, MenuItem};
use crate::dashboard::settings::Settings;
use crate::dashboard::wording::edges::BoardShape;

/// A shifted torus that is chosen by name is shifted by its width divided by this.
const SHIFT_PARTS: i64 = 4;

const MENU_GROUP: MenuGroup = MenuGroup { heading: "Kinds of edge", kind: "edges" };

pub fn menu_items() -> impl Iterator<Item = MenuItem> {
    BoardShape::ALL.into_iter().map(|shape| {
        let item = MenuItem::new(MENU_GROUP, shape.name(), shape.in_words(), move |context| {
            context.services.on_the_board(move |context| change_the_edges(shape, context))
        });
        MenuItem { synonyms: shape.in_brief(), ..item }
            .with_preview(move |_, context| sample(shape, context))
    })
}

/// Carries the cells to the plane or, from the plane, back to the last bounded board.
pub fn switch_universe(context: &mut Context) {
    let is_the_plane = context.timeline().space() == Space::Plane;
    change_to(
        if is_the_plane { context.timeline().run().home.last_bounded } else { BoardChoice::PLANE },
        context,
    );
}

/// Runs the present keyframe, such as the seed or an edit, again on the plane.
pub fn rerun_on_the_plane(context: &mut Context) {
    let seed = context.timeline().findings().keyframe.snapshot();
    let spec = RuleSpec { rule: seed.rule.clone(), space: Space::Plane };
    let job = context.timeline().relocate(seed, spec);
    context.services.load_with(job, |context, seed| {
        context.workspace.document.rerun(seed, context.services.now)
    });
}

pub fn enlarge(context: &mut Context) {
    resize(Action::LargerBoard, context);
}

pub fn shrink(context: &mut Context) {
    resize(Action::SmallerBoard, context);
}

fn resize(action: Action, context: &mut Context) {
    let space = context.timeline().space();
    let size = BoardChoice::Fixed(Space::torus(scaled(space, action, context)));
    match board_for(BoardShape::of(space), Some(size), context) {
        Ok(board) => change_to(board, context),
        Err(error) => context.services.complain(&error),
    }
}

/// Returns twice or half the size of `space`, as `action` says.
fn scaled(space: Space, action: Action, context: &Context) -> Size {
    let size = size_of(space, &context.settings).unwrap_or(context.settings.layout.window());
    let side = |side: i64| if action == Action::LargerBoard { 2 * side } else { side / 2 };
    Size::clamped(side(size.width()), side(size.height()))
}

/// Returns the size of `space`, if it has one. A tube counts as being as long as the window is
/// wide.
fn size_of(space: Space, settings: &Settings) -> Option<Size> {
    match space {
        Space::Tube(tube) => Some(Size::clamped(settings.layout.window().width() - 2, tube.side)),
        _ => space.extent(),
    }
}

/// Returns a maker for the preview of `shape`, which is a glider that is about to reach the edge
/// of a small board.
fn sample(shape: BoardShape, context: &Context) -> Option<BoardMaker> {
    let glider = Cells::from_points(
        [(-1, -1), (0, 0), (-2, 1), (-1, 1), (0, 1)].map(|(x, y)| Point::new(x, y)),
    );
    let space =
        space_for(shape, Size::clamped(if shape == BoardShape::Sphere { 9 } else { 16 }, 9))
            .ok()?;
    let placement = Placement { space, rule: Rule::conway(), ..context.placement() };
    Some(BoardMaker::placing(Pattern::from(glider).into(), placement))
}

fn change_to(choice: BoardChoice, context: &mut Context) {
    context.carry_over(context.timeline().snapshot().rule.clone(), choice, |_| {});
}

/// Gives the board the edges of `shape`, at the size that `board_for` chooses.
fn change_the_edges(shape: BoardShape, context: &mut Context) {
    match board_for(shape, None, context) {
        Ok(board) => change_edges_to(board, context),
        Err(error) => context.services.complain(&error),
    }
}

/// Carries the cells over to the board of `choice`. An unedited soup that does not fit there is
/// replaced by a new soup.
fn change_edges_to(choice: BoardChoice, context: &mut Context) {
    if choice.space(context.settings.layout.window()) == context.timeline().space() {
        return;
    } else if !context.timeline().run().is_unedited_soup() || has_room(context, choice) {
        return change_to(choice, context);
    }
    let placement =
        Placement { space: choice.space(context.settings.layout.window()), ..context.placement() };
    context.services.load(
        BoardMaker::placing(Seed::random_soup(None), placement),
        move |context, Loaded { start, scene }| {
            let home = context.timeline().run().home.clone().on(choice);
            context.workspace.document.begin_an_undo_step();
            context.start(Run::new(start, home, context.settings.layout.window()), scene);
            context.services.tell(format!(
                "A new soup, as the last did not fit; {} brings it back",
                context.settings.key(Action::Undo)
            ));
        },
    );
}

fn has_room(context: &Context, choice: BoardChoice) -> bool {
    let space = choice.space(context.settings.layout.window());
    context.timeline().scene().bounds.is_none_or(|bounds| space.has_room_for(bounds))
}

/// Returns the board that has this shape. Only the size of `asked_size` is used, and not its edges.
///
/// With no `asked_size`, the board keeps its present size if the user chose that, or if the cells
/// would not fit the window and are not an unedited soup. Otherwise it takes the size of the
/// window.
fn board_for(
    shape: BoardShape,
    asked_size: Option<BoardChoice>,
    context: &Context,
) -> Result<BoardChoice> {
    let run = context.timeline().run();
    let window = context.settings.layout.window();
    let present = context.timeline().space();
    let edges = match shape {
        BoardShape::Plane => return Ok(BoardChoice::PLANE),
        BoardShape::Torus => Some(Edges::Torus),
        BoardShape::Walls => Some(Edges::Dead),
        BoardShape::KleinBottle => Some(Edges::Klein),
        BoardShape::CrossSurface => Some(Edges::Cross),
        BoardShape::Sphere => Some(Edges::Sphere),
        BoardShape::ShiftedTorus | BoardShape::Tube | BoardShape::Strip => None,
    };
    // `Edges` has no variant for some shapes. They get the size that a board with walls would have,
    // which leaves room in the window for a frame round the board.
    let in_the_window = BoardChoice::Window(edges.unwrap_or(Edges::Dead));
    let may_refit =
        run.is_cut_to_the_window && (run.is_unedited_soup() || has_room(context, in_the_window));
    // Here `None` means that the size is to come from the window.
    let size = match asked_size {
        Some(BoardChoice::Fixed(space)) => space.extent(),
        Some(BoardChoice::Auto) if shape == BoardShape::Torus => return Ok(BoardChoice::Auto),
        Some(_) => None,
        None if shape == BoardShape::of(present) => return Ok(BoardChoice::Fixed(present)),
        None => size_of(present, &context.settings).filter(|_| !may_refit),
    };
    match (size, present) {
        (None, _) if edges.is_some() => Ok(in_the_window),
        // If only the size changes, the topology is kept, so that a twist or a shift stays on the
        // same pair of edges. A sphere has to be square, which `space_for` sees to.
        (Some(size), Space::Bounded(_, topology))
            if shape == BoardShape::of(present) && shape != BoardShape::Sphere =>
        {
            Space::bounded(size, topology).map(BoardChoice::Fixed)
        }
        _ => space_for(shape, size.or(in_the_window.space(window).extent()).unwrap_or(window))
            .map(BoardChoice::Fixed),
    }
}

/// Returns the universe with this shape and size. A sphere is made square, and a tube or a strip
/// uses only the height.
fn space_for(shape: BoardShape, size: Size) -> Result<Space> {
    let longer_side = size.width().max(size.height()) as u64;
    let tube = |is_joined| {
        Ok(Space::Tube(Tube { across: Axis::Y, side: size.height().min(Tube::WIDEST), is_joined }))
    };
    match shape {
        BoardShape::Plane => Ok(Space::Plane),
        BoardShape::Torus => Space::bounded(size, Topology::Torus),
        BoardShape::Walls => Space::bounded(size, Topology::Dead),
        BoardShape::KleinBottle => Space::bounded(size, Edges::Klein.into()),
        BoardShape::CrossSurface => Space::bounded(size, Topology::Cross),
        BoardShape::Sphere => {
            Space::bounded(Size::new(longer_side, longer_side)?, Topology::Sphere)
        }
        BoardShape::ShiftedTorus => Space::bounded(
            size,
            Topology::Shifted { along: Axis::X, by: (size.width() / SHIFT_PARTS).max(1) },
        ),
        BoardShape::Tube => tube(true),
        BoardShape::Strip => tube(false),
    }
}

#[cfg(test)]
mod tests;
