//! The features of the dashboard, such as the editor, the menu and the hunt. Each module holds one
//! feature's state, input handling, drawing and tests.
//!
//! Most features are a `Layer`. The screen is a stack of layers with `board` at the bottom, and a
//! feature's `open` function puts its layer on top. One feature may call another's functions, but
//! the types that hold a feature's state are private to it. What a feature has to remember while it
//! is closed is kept in `Context::memory`.
//!
//! These words are used throughout:
//!
//! - A *seed* is the cells that a run starts with, or the text that gives them.
//! - A *document* is one run together with its camera, playback and undo history.
//! - A run's *fate* is what it becomes in the end, such as an oscillator or a gun. It is worked out
//!   in the background, and so is often known before the run gets there.
//! - The *census* is the list of the objects that a run leaves, with the number of each kind.
//! - A *keyframe* is a board that was set and not computed: a seed, an edit, or a change of rule or
//!   universe.
//! - An *offer* says that a layer takes some actions, and whether they have a hint or a button.
//! - A *picker* is a pop-up list with a filter field and a preview of the chosen item.
//! - A *stamp* is a pattern that floats over the board until the user drops it.

mod board;
mod census;
mod clipboard;
mod editor;
mod facts;
mod graphics;
pub mod help;
mod hunt;
pub mod menu;
mod patterns;
mod places;
mod recent;
mod rules;
mod save;
mod seed_box;
mod shape;
mod snap;
pub mod spelling;
mod stamp;
mod tabs;
mod themes;
mod tour;

pub use hunt::keep_finds;

use lifeboard::seed::Browsable;

use super::context::Context;
use super::input::Action;
use super::launch::SeedInDoubt;

/// An action, and the function that opens its feature or carries it out.
type Opener = (Action, fn(&mut Context));

/// The actions that the board layer hands on to another feature. It offers every one of them.
const OPENERS: &[Opener] = &[
    (Action::TypeSeed, seed_box::open),
    (Action::TypeCount, seed_box::open_for_the_count),
    (Action::TypeCell, seed_box::open_for_cells),
    (Action::OpenFile, seed_box::open_for_a_file),
    (Action::Browse, patterns::open),
    (Action::RecentWork, recent::open),
    (Action::Resume, recent::resume),
    (Action::Rule, rules::open),
    (Action::NearbyRule, rules::try_a_nearby_one),
    (Action::OwnRule, rules::go_back_to_its_own),
    (Action::SwitchUniverse, shape::switch_universe),
    (Action::RerunOnPlane, shape::rerun_on_the_plane),
    (Action::TorusSize, shape::open_for_the_size),
    (Action::Edges, shape::open),
    (Action::LargerBoard, shape::enlarge),
    (Action::SmallerBoard, shape::shrink),
    (Action::Theme, themes::next),
    (Action::Tour, tour::open),
    (Action::Edit, editor::open),
    (Action::EmptyBoard, editor::open_on_an_empty_board),
    (Action::Paste, stamp::float_what_was_copied),
    (Action::Census, census::open),
    (Action::Hunt, hunt::open),
    (Action::About, facts::open),
    (Action::Save, save::open),
    (Action::SavePicture, save::open_for_a_picture),
    (Action::SaveAnimation, save::open_for_an_animation),
    (Action::Copy, save::copy_the_board),
    (Action::CopyWithFacts, facts::post::copy_the_board),
    (Action::Describe, facts::description::open),
    (Action::Rotor, facts::rotor::open),
    (Action::Clipboard, clipboard::open),
    (Action::Snap, snap::open),
    (Action::GoToPlace, places::open),
    (Action::MarkPlace, places::mark),
    (Action::ForgetPlace, places::forget),
    (Action::NewTab, tabs::open),
    (Action::NextTab, tabs::next),
    (Action::PreviousTab, tabs::previous),
    (Action::CloseTab, tabs::close),
    (Action::ReopenTab, tabs::reopen),
];

/// Opens the layers that the dashboard starts with. `browsed` is a folder or a saved hunt that was
/// given at the launch in the place of a seed, and `in_doubt` is a seed that needs a question.
/// After a launch that `is_plain`, the last work is offered.
pub fn begin(
    context: &mut Context,
    browsed: Option<Browsable>,
    in_doubt: Option<SeedInDoubt>,
    is_plain: bool,
) {
    board::open(context);
    if let Some(seed) = in_doubt {
        return seed_box::open_for_a_question(seed, context);
    }
    tour::offer_on_the_first_launch(context);
    if is_plain {
        recent::offer_the_last_work(context);
    }
    if let Some(source) = context.timeline().run().seed.source.clone() {
        context.workspace.remember_seed(source.into());
    }
    browsed.into_iter().for_each(|it| browse(it, context));
}

/// Opens a folder in the list of patterns, or the file of a search in the hunt.
fn browse(browsable: Browsable, context: &mut Context) {
    match browsable {
        Browsable::Folder(folder) => patterns::open_on(folder, context),
        Browsable::Hunt(file) => hunt::open_the_file(file, context),
    }
}
