//! Changing how the run is looked at: the camera, the colours and the panes.

use lifeboard::life::{Point, RuleSpec};
use lifeboard::picture::Colouring;

use crate::config::WhenSettled;
use crate::dashboard::context::Context;
use crate::dashboard::document::{SpeedChoice, UndoAs};
use crate::dashboard::input::{Action, Direction};
use crate::dashboard::layout::ScreenLayout;

/// Moves the view by its own width or height divided by `parts`, and by at least one pixel.
pub fn pan(direction: Direction, parts: usize, context: &mut Context) {
    let camera = &mut context.workspace.document.camera;
    let board = context.settings.layout.board;
    let view = camera.view(board);
    let offset = direction.offset();
    let step = |side: usize| (side / parts).max(1) as i64;
    camera.pan(Point::new(offset.x * step(view.width), offset.y * step(view.height)), board);
}

/// Brings the pattern into view. If that leaves out escaping spaceships, it tells the user how to
/// see those too.
pub fn fit(context: &mut Context) {
    let document = &mut context.workspace.document;
    document.camera.fit(document.timeline.scene(), document.board);
    if document.camera.is_fitted_to_the_core() {
        context.services.tell(format!(
            "{} again takes in the escaping spaceships",
            context.settings.key(Action::Fit)
        ));
    }
}

/// Takes the next colouring in the list, and passes over one that would give a hidden fate away.
pub fn next_colouring(context: &mut Context) {
    let fate = context.fate();
    let present = fate.colouring(context.workspace.document.colouring);
    let all = Colouring::ALL.map(|(_, colouring)| colouring).into_iter().cycle();
    let mut later = all.skip_while(|&colouring| colouring != present).skip(1);
    let next = later.find(|&colouring| fate.colouring(colouring) == colouring);
    colour_by(next.unwrap_or_default(), context);
}

/// Switches between `counting`, which is a colouring that counts each cell's neighbours, and the
/// usual one. A run that is too fast for the counts to be read is paused.
pub fn toggle_the_counts(counting: Colouring, context: &mut Context) {
    let fate = context.fate();
    if fate.colouring(context.workspace.document.colouring) == fate.colouring(counting) {
        let usual = Some(context.settings.config.colouring).filter(|usual| !usual.has_counts());
        return colour_by(usual.unwrap_or_default(), context);
    }
    if context.workspace.document.playback.speed() > SpeedChoice::SLOW {
        context.workspace.document.pause();
    }
    colour_by(counting, context);
}

fn colour_by(colouring: Colouring, context: &mut Context) {
    context.workspace.document.colouring = colouring;
    context.workspace.document.adjust_close_up();
    context.services.tell(match colouring {
        Colouring::Age => "Cells are coloured by their age",
        Colouring::Changes => "Cells show who was just born, and who just died",
        Colouring::Next | Colouring::Counts => "Each digit counts a cell's live neighbours",
        Colouring::Plain => "Cells are all in one colour",
    });
}

pub fn toggle_the_fate(context: &mut Context) {
    context.settings.config.hide_fate ^= true;
    context.services.tell(if context.settings.config.hide_fate {
        "The fate is hidden until it happens"
    } else {
        "The fate is shown as soon as it is known"
    });
}

/// Shows and hides the panes round the board.
#[derive(Default)]
pub struct Panes {
    /// The user's own `when_settled` setting, while the screensaver overrides it.
    before_the_screensaver: Option<WhenSettled>,
}

impl Panes {
    /// Hides the panes and runs one full soup after another, until the user brings the panes back.
    pub fn start_the_screensaver(&mut self, context: &mut Context) {
        let usual =
            std::mem::replace(&mut context.settings.config.when_settled, WhenSettled::NewSoup);
        self.before_the_screensaver.get_or_insert(usual);
        if !context.settings.layout.is_board_only {
            self.toggle(context);
        }
        context.workspace.document.playback.count = None;
        context.services.load(super::time::soup(true, context), Context::start_seed);
    }

    /// Hides everything but the board, or brings the panes back. Bringing them back also ends the
    /// screensaver.
    pub fn toggle(&mut self, context: &mut Context) {
        if context.settings.layout.is_board_only
            && let Some(usual) = self.before_the_screensaver.take()
        {
            context.settings.config.when_settled = usual;
        }
        let ScreenLayout { screen, is_board_only, .. } = context.settings.layout;
        context.settings.layout.is_board_only = !is_board_only;
        context.resize(screen.width, screen.height);
        fill_the_window(context);
        if !is_board_only {
            context
                .services
                .tell(format!("{} brings the panes back", context.settings.key(Action::BoardOnly)));
        }
    }
}

/// Resizes a board that took its size from the window, after the window has changed. A board with
/// cells that the user typed, opened or drew is left alone, since another size could change what
/// becomes of them. If the cells have spread too far to fit the new size, the board silently keeps
/// its old one.
fn fill_the_window(context: &mut Context) {
    if context.services.is_loading_on_request() {
        return;
    }
    context.services.cancel_load();
    let timeline = context.timeline();
    let run = context.timeline().run();
    let window = run.home.board.space(context.settings.layout.window());
    if run.is_cut_to_the_window
        && !run.has_own_cells()
        && !timeline.is_restoring()
        && timeline.space() != window
    {
        let spec = RuleSpec { rule: timeline.snapshot().rule.clone(), space: window };
        let job = timeline.relocate(timeline.snapshot().clone(), spec);
        context.services.load_unasked(job, |context, present| {
            let home = context.timeline().run().home.clone();
            let window = context.settings.layout.window();
            // Without the memory for the change, the board keeps its size.
            _ = context.workspace.document.carry_on_in(
                present,
                home,
                window,
                UndoAs::PartOfLastStep,
            );
        });
    }
}
