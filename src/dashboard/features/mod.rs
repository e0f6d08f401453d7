//! The features, each with its state, its input, its drawing and its tests.
//!
//! One feature may call another's functions, but the types that hold a feature's state are private to it.

mod board;
mod census;
mod editor;
mod facts;
pub mod help;
mod hunt;
mod patterns;
mod rules;
mod save;
mod seed_box;
mod shape;
mod stamp;

use std::path::PathBuf;

pub use hunt::keep_finds;

use super::context::Context;
use super::input::Action;

/// An action, and the function that opens its feature or carries it out.
type Opener = (Action, fn(&mut Context));

/// The board offers all of these.
const OPENERS: &[Opener] = &[
    (Action::TypeSeed, seed_box::open),
    (Action::TypeCell, seed_box::open_for_cells),
    (Action::Browse, patterns::open),
    (Action::Rule, rules::open),
    (Action::NearbyRule, rules::try_a_nearby_one),
    (Action::SwitchUniverse, shape::switch_universe),
    (Action::RerunOnPlane, shape::rerun_on_the_plane),
    (Action::TorusSize, shape::ask_for_the_size),
    (Action::Edges, shape::ask_for_the_edges),
    (Action::Edit, editor::open),
    (Action::EmptyBoard, editor::open_on_an_empty_board),
    (Action::Paste, stamp::float_what_was_copied),
    (Action::Census, census::open),
    (Action::Hunt, hunt::open),
    (Action::About, facts::open),
    (Action::Save, save::open),
    (Action::Copy, save::copy_the_board),
];

/// Opens the layers that the dashboard starts with.
pub fn begin(context: &mut Context, browsed_folder: Option<PathBuf>) {
    board::open(context);
    if let Some(source) = context.timeline().run().seed.source.clone() {
        seed_box::remember(source.into(), context);
    }
    if let Some(folder) = browsed_folder {
        patterns::open_on(folder, context);
    }
}
