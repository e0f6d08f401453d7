//! The ways in which the box opens, and what it holds at first.

use lifeboard::life::count::grouped;
use lifeboard::seed::SeedKind;
use tui_input::InputRequest;

use super::{Focus, SeedBox};
use crate::dashboard::context::Context;
use crate::dashboard::launch::SeedInDoubt;
use crate::dashboard::widgets::Field;
use crate::dashboard::workspace::Workspace;

pub fn open(context: &mut Context) {
    open_at(Focus::Seed as usize, context);
}

pub fn open_at(field: usize, context: &mut Context) {
    let seed_box = SeedBox::for_the_present_run(field, context);
    context.services.open(seed_box);
}

/// Opens the generations box, and types the first `digit` of a count in it.
pub fn open_with_a_digit(digit: InputRequest, context: &mut Context) {
    let mut seed_box = SeedBox::for_the_present_run(Focus::Generations as usize, context);
    seed_box.generations.edit(digit);
    context.services.open(seed_box);
}

pub fn open_for_the_count(context: &mut Context) {
    open_at(Focus::Generations as usize, context);
}

pub fn open_for_cells(context: &mut Context) {
    open_with("(", context);
}

/// Opens the box on the present folder, with its files listed.
pub fn open_for_a_file(context: &mut Context) {
    let mut seed_box = SeedBox::new(&context.workspace);
    seed_box.shows_candidates = true;
    seed_box.set_text(format!(".{}", std::path::MAIN_SEPARATOR).into(), context);
    seed_box.seed.is_selected = true;
    context.services.open(seed_box);
}

pub fn open_with(text: &str, context: &mut Context) {
    let mut seed_box = SeedBox::new(&context.workspace);
    seed_box.set_text(text.into(), context);
    context.services.open(seed_box);
}

/// Opens the box on a seed that could be read in several ways, so that the user can say which.
pub fn open_for_a_question(seed: SeedInDoubt, context: &mut Context) {
    let mut seed_box = SeedBox::new(&context.workspace);
    seed_box.set_text(seed.text.into(), context);
    seed_box.read(seed.choice, context);
    context.services.open(seed_box);
}

impl SeedBox {
    /// Makes a box that has the count of the run, and no seed.
    fn new(workspace: &Workspace) -> Self {
        let count = workspace.document.playback.generations().map(grouped).unwrap_or_default();
        Self { generations: Field::new(&count), ..Self::default() }
    }

    /// Makes a box with the focus on this `field`. If the seed of the run was typed, it is in the
    /// box, ready to be changed or replaced.
    fn for_the_present_run(field: usize, context: &mut Context) -> Self {
        let mut seed_box = Self::new(&context.workspace);
        let run = context.timeline().run();
        // A count is meant for the board that is there. Its seed would not give the edits again,
        // and `random` would give another soup.
        let is_unrepeatable = run.is_edited() || run.seed.kind == SeedKind::Soup;
        let is_for_the_board = field == Focus::Generations as usize && is_unrepeatable;
        let typed = run.seed.typed.clone().filter(|_| !is_for_the_board);
        seed_box.set_text(typed.unwrap_or_default(), context);
        seed_box.focus_on(field);
        seed_box
    }
}
