//! The messages at the foot of the board.

use std::mem::take;

use super::ending::{Ending, SEED_THAT_LIVES};
use crate::dashboard::area::{Area, take_bottom, take_left, take_top};
use crate::dashboard::context::{Context, Message, Screen};
use crate::dashboard::input::Action;
use crate::dashboard::render::Role;
use crate::dashboard::target::Target;
use crate::dashboard::text::{width, wrapped_within};
use crate::dashboard::widgets::{Button, total_width};
use crate::dashboard::wording::{fitted, out_of_its_rule, rule_name};

const MOST_ROWS: u16 = 8;

/// Draws how the run has ended, if it has, and any warning about its rule. Above those goes the
/// first of these that there is: word of a slow edit, the progress of a jump, a notice, word that a
/// seed is loading, the stage's own banner, or a failure to keep the work.
pub fn draw(screen: &mut Screen) {
    let context = screen.context;
    let stage = screen.stage;
    let mut board = context.settings.layout.board.area;
    take_bottom(&mut board, stage.covered_rows);
    if let Some(Ending { headline, advice, offers }) = Ending::of(screen) {
        let mut buttons = Vec::from(offers.map(|(action, word)| screen.button(action, word)));
        match advice {
            Some(advice) => {
                draw_message(screen, &mut board, (advice, Role::Text), take(&mut buttons))
            }
            // The cells at the end of a count are what the user has waited for. So the message lies
            // on the pane's border, where it hides none of them.
            None => board.height += u16::from(!context.settings.layout.board_pane.is_empty()),
        }
        draw_message(screen, &mut board, (headline, Role::Strong), buttons);
    }
    draw_the_offer_of_its_own_rule(screen, &mut board);
    let most_pressing =
        [slow_edit, progress, notice, loading].iter().find_map(|message| message(context));
    let message = most_pressing.or(stage.banner.clone()).or_else(|| keeping_failure(context));
    if let Some(message) = message {
        draw_message(screen, &mut board, message, Vec::new());
    }
}

/// Warns that a built-in pattern is under another rule than its own, and offers that one.
fn draw_the_offer_of_its_own_rule(screen: &mut Screen, board: &mut Area) {
    let timeline = screen.context.timeline();
    let rule = &timeline.snapshot().rule;
    if let Some(own_rule) =
        timeline.run().own_rule_unlike(rule).filter(|_| screen.is_only_watching())
    {
        let button = screen.button(Action::OwnRule, &format!("Use {}", rule_name(&own_rule)));
        draw_message(
            screen,
            board,
            (out_of_its_rule(&own_rule, rule), Role::Warning),
            vec![button],
        );
    }
}

/// Takes rows from the bottom of `board` for a message. Its `buttons` follow the last line if there
/// is room, and otherwise get a row of their own.
fn draw_message(
    screen: &mut Screen,
    board: &mut Area,
    (text, role): Message,
    buttons: Vec<Button>,
) {
    let most_rows = board.height.min(MOST_ROWS);
    let mut lines = wrapped_within(&text, board.width.saturating_sub(2).into(), most_rows.into());
    let used = |line: &str| if line.is_empty() { 1 } else { width(line) as u16 + 2 };
    let is_full = |line: &String| used(line) + total_width(&buttons) > board.width + 1;
    if !buttons.is_empty() && lines.last().is_some_and(is_full) && lines.len() < most_rows.into() {
        lines.push(String::new());
    }
    let mut area = take_bottom(board, lines.len() as u16);
    let mut row = Area::default();
    for line in lines {
        row = take_top(&mut area, 1);
        screen.clear(row);
        // A click on a message is not meant for the cells under it.
        if screen.is_only_watching() {
            screen.add_target(row, Target::PopUp);
        }
        let place = take_left(&mut row, used(&line));
        screen.render(screen.label(&line, role), place);
        if let Some(before) = line.strip_suffix(SEED_THAT_LIVES) {
            draw_the_example(screen, place, width(before) as u16 + 1);
        }
    }
    screen.put_on_the_left(&mut row, buttons);
}

/// Makes a link of the seed that starts `indent` columns into `row`.
fn draw_the_example(screen: &mut Screen, mut row: Area, indent: u16) {
    take_left(&mut row, indent);
    screen.add_target(row, Target::Seed(SEED_THAT_LIVES));
    screen.line(&mut row, SEED_THAT_LIVES, Role::Accent);
}

/// Returns a progress bar for a jump to another generation, once that has taken long enough to be
/// worth showing.
fn progress(context: &Context) -> Option<Message> {
    const BAR_WIDTH: usize = 12;
    let pending = context.timeline().pending()?;
    let present = context.timeline().generation();
    let reached = pending.reached?;
    // A jump backwards is a replay from an earlier generation.
    let from = if reached >= present { present } else { 0 };
    let share = (reached - from) as f64 / pending.generation.saturating_sub(from).max(1) as f64;
    let filled = (share.min(1.0) * BAR_WIDTH as f64) as usize;
    let bar = "━".repeat(filled) + &"─".repeat(BAR_WIDTH - filled);
    let reached = fitted(reached, 9);
    let goal = fitted(pending.generation, 9);
    Some((
        format!("{bar} {reached} of {goal}; {} cancels", context.settings.key(Action::Cancel)),
        Role::Accent,
    ))
}

fn slow_edit(context: &Context) -> Option<Message> {
    let text = format!("Working on the edit… {} cancels", context.settings.key(Action::Cancel));
    context.services.has_a_slow_edit().then_some((text, Role::Accent))
}

fn notice(context: &Context) -> Option<Message> {
    let notice = context.services.notices.shown()?;
    Some((notice.text.clone(), if notice.is_problem { Role::Warning } else { Role::Accent }))
}

fn loading(context: &Context) -> Option<Message> {
    let text = format!("Loading… {} cancels", context.settings.key(Action::Cancel));
    context.services.is_loading_on_request().then_some((text, Role::Muted))
}

/// Returns a warning if keeping the user's work has failed.
fn keeping_failure(context: &Context) -> Option<Message> {
    let failure = context.services.keeper.failure()?;
    let key = context.settings.key(Action::Save);
    Some((format!("Your work is not being kept, so save it with {key}. {failure}"), Role::Warning))
}
