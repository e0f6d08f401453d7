//! The message at the foot of the board.

use crate::dashboard::context::Context;
use crate::dashboard::input::Action;
use crate::dashboard::layout::{take_bottom, take_top};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::text::wrapped_within;
use crate::dashboard::widgets::{Message, Screen};
use crate::dashboard::wording::{self, fitted};

const MOST_ROWS: u16 = 8;

/// Draws the first of these that there is: word of a slow edit, the progress of a jump, a notice,
/// word that a seed is loading, the stage's own banner, a failure to keep the work, or how the run
/// died out.
pub fn draw(screen: &mut Screen) {
    let (context, stage) = (screen.context, screen.stage);
    let most_pressing =
        [slow_edit, progress, notice, loading].iter().find_map(|message| message(context));
    let message = most_pressing.or(stage.banner.clone()).or_else(|| keeping_failure(context));
    let Some((text, role)) =
        message.or_else(|| extinction(context).filter(|_| !stage.is_a_preview))
    else {
        return;
    };
    let mut board = context.layout.board.area;
    take_bottom(&mut board, stage.covered_rows);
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

/// Returns a progress bar for a jump to another generation, once that has taken long enough to be
/// worth showing.
fn progress(context: &Context) -> Option<Message> {
    const BAR_WIDTH: usize = 12;
    let (pending, present) = (context.timeline().pending()?, context.timeline().generation());
    let reached = pending.reached?;
    // A jump backwards is a replay from an earlier generation.
    let from = if reached >= present { present } else { 0 };
    let share = (reached - from) as f64 / pending.generation.saturating_sub(from).max(1) as f64;
    let filled = (share.min(1.0) * BAR_WIDTH as f64) as usize;
    let bar = "━".repeat(filled) + &"─".repeat(BAR_WIDTH - filled);
    let (reached, goal) = (fitted(reached, 9), fitted(pending.generation, 9));
    Some((
        format!("{bar} {reached} of {goal}; {} cancels", context.key(Action::Cancel)),
        Role::Accent,
    ))
}

fn slow_edit(context: &Context) -> Option<Message> {
    let text = format!("Working on the edit… {} cancels", context.key(Action::Cancel));
    context.has_a_slow_edit().then_some((text, Role::Accent))
}

fn notice(context: &Context) -> Option<Message> {
    let notice = context.notices.shown()?;
    Some((notice.text.clone(), if notice.is_problem { Role::Warning } else { Role::Accent }))
}

fn loading(context: &Context) -> Option<Message> {
    let text = format!("Loading… {} cancels", context.key(Action::Cancel));
    context.is_loading_on_request().then_some((text, Role::Muted))
}

/// Returns a warning if keeping the user's work has failed.
fn keeping_failure(context: &Context) -> Option<Message> {
    let (failure, key) = (context.keeper.failure()?, context.key(Action::Save));
    Some((format!("Your work is not being kept, so save it with {key}. {failure}"), Role::Warning))
}

/// Returns how and when the last cells died, if the run has died out by the generation on show.
fn extinction(context: &Context) -> Option<Message> {
    let extinction = context.timeline().past_extinction()?;
    let at = fitted(extinction.generation, 13);
    Some((format!("{} at generation {at}", wording::deaths(extinction)), Role::Text))
}
