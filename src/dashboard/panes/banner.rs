//! The message at the foot of the board.

use super::boxes;
use super::palette::Role;
use super::screen::Screen;
use super::text::{width, wrapped_within};
use crate::dashboard::input::Action;
use crate::dashboard::layout::{take_bottom, take_top};
use crate::dashboard::state::{App, Purpose};
use crate::dashboard::wording::{self, fitted};
use crate::life::count::grouped;

const MOST_ROWS: u16 = 8;

pub fn draw(screen: &mut Screen) {
    let app = screen.app;
    let most_pressing_first =
        [progress, notice, loading, about_the_seed, keeping_failure, watch, extinction];
    let Some((text, role)) = most_pressing_first.iter().find_map(|message| message(app)) else {
        return;
    };
    let mut board = app.layout.board.area;
    if app.is_typing_seed() && app.layout.seed.is_empty() {
        take_bottom(&mut board, app.layout.boxes().0.height);
    }
    let lines = wrapped_within(
        &text,
        board.width.saturating_sub(2).into(),
        board.height.min(MOST_ROWS).into(),
    );
    let mut area = take_bottom(&mut board, lines.len() as u16);
    for line in lines {
        let row = take_top(&mut area, 1);
        screen.clear(row);
        screen.render(screen.label(line, role), row);
    }
}

type Message = Option<(String, Role)>;

fn progress(app: &App) -> Message {
    const BAR_WIDTH: usize = 12;
    let (pending, present) = (app.timeline.pending()?, app.timeline.generation());
    let reached = pending.reached?;
    // A jump backwards is a replay from an earlier generation.
    let from = if reached >= present { present } else { 0 };
    let share = (reached - from) as f64 / pending.generation.saturating_sub(from).max(1) as f64;
    let filled = (share.min(1.0) * BAR_WIDTH as f64) as usize;
    let bar = "━".repeat(filled) + &"─".repeat(BAR_WIDTH - filled);
    let (reached, goal) = (fitted(reached, 9), fitted(pending.generation, 9));
    Some((
        format!("{bar} {reached} of {goal}; {} cancels", app.keymap.label(Action::Cancel)),
        Role::Accent,
    ))
}

fn notice(app: &App) -> Message {
    let notice = app.notices.shown()?;
    Some((notice.text.clone(), if notice.is_problem { Role::Warning } else { Role::Accent }))
}

fn loading(app: &App) -> Message {
    let is_asked_for = matches!(
        app.jobs.loading()?,
        Purpose::Use(_) | Purpose::ChangeUniverse(_) | Purpose::RerunOnPlane
    );
    is_asked_for
        .then(|| (format!("Loading… {} cancels", app.keymap.label(Action::Cancel)), Role::Muted))
}

/// A complaint that the seed box's border has no room for, or the warnings about a preview.
fn about_the_seed(app: &App) -> Message {
    let text = match boxes::complaint(app) {
        Some(complaint) => {
            let is_cut_off = width(&complaint.text) > boxes::room_for_status(app);
            (complaint.is_firm && is_cut_off).then_some(complaint.text)?
        }
        None => {
            let key = app.keymap.label(Action::NextReading);
            let offer = app.seed_box.next_meaning().map(|it| format!("{key} shows {}", it.label));
            let warnings = app.preview()?.start.warnings.iter().cloned();
            offer.into_iter().chain(warnings).collect::<Vec<_>>().join("; ")
        }
    };
    (!text.is_empty()).then_some((text, Role::Warning))
}

fn keeping_failure(app: &App) -> Message {
    let (failure, key) = (app.keeping_failure.as_ref()?, app.keymap.label(Action::Save));
    Some((
        format!("Your drawing is not being kept, so save it with {key}. {failure}"),
        Role::Warning,
    ))
}

fn watch(app: &App) -> Message {
    let watch =
        app.watch().filter(|_| app.timeline.run().drawing.is_none() && app.preview().is_none())?;
    let at = watch.birth?.generation;
    let forms = if app.timeline.generation() < at { "forms" } else { "formed" };
    Some((
        format!("The {} {forms} at generation {}", watch.find.label(), grouped(at)),
        Role::Accent,
    ))
}

fn extinction(app: &App) -> Message {
    let extinction = app.timeline.past_extinction().filter(|_| app.preview().is_none())?;
    let at = fitted(extinction.generation, 13);
    Some((format!("{} at generation {at}", wording::deaths(extinction)), Role::Text))
}
