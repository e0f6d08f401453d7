//! The boxes for the seed and the generations, apart from the typing in them.

use lifeboard::life::count::counted;

use super::speed;
use crate::dashboard::area::{Area, PADDING, take_left};
use crate::dashboard::context::{Message, Screen};
use crate::dashboard::input::Action;
use crate::dashboard::render::Role;
use crate::dashboard::settings::Settings;
use crate::dashboard::target::Target;
use crate::dashboard::text::{shortened, width};
use crate::dashboard::widgets::Field;
use crate::dashboard::wording::fitted;

/// What stands in the seed box while it is empty.
const INVITATIONS: [&str; 4] = [
    "type (0,1)|(1,1)|(2,1), glider or text:HELLO, or paste a pattern",
    "type (0,1)|(1,1)|(2,1) or glider",
    "type (0,1)|(1,1)|(2,1)",
    "type cells",
];
const TITLE: &str = "Seed";
pub const NO_COUNT: &str = "no limit";
/// Which box is being typed in. As a number, it is the index in `Target::Field`.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Focus {
    #[default]
    Seed,
    Generations,
}

/// Draws the speed, and the borders of the seed box and the generations box, and returns the areas
/// inside those two. `status` goes beside the title of the seed box.
pub fn draw_borders(
    screen: &mut Screen,
    focus: Option<Focus>,
    status: Option<Message>,
) -> (Area, Area) {
    let (seed, generations) = screen.context.settings.layout.boxes();
    screen.clear(seed.union(generations).union(screen.context.settings.layout.foot()));
    speed::draw_box(screen);
    let mut seed_block = screen.pane(TITLE, focus == Some(Focus::Seed));
    // A status that does not fit is shown on the board.
    let room = room_for_status(&screen.context.settings);
    if let Some((status, role)) = status.filter(|(text, _)| width(text) <= room) {
        seed_block = seed_block.title(screen.label(status, role));
    }
    let title = shortened("Generations", generations.width.saturating_sub(4).into());
    let generations_block = screen.pane(&title, focus == Some(Focus::Generations));
    // The box with the focus comes last, so that the line between the two gets its colour.
    let mut boxes = [(generations_block, generations), (seed_block, seed)];
    if focus == Some(Focus::Generations) {
        boxes.reverse();
    }
    boxes.into_iter().for_each(|(block, area)| screen.render(block, area));
    screen.add_target(seed, Target::Field(Focus::Seed as usize));
    screen.add_target(generations, Target::Field(Focus::Generations as usize));
    (seed.inner(PADDING), generations.inner(PADDING))
}

/// Draws the two boxes while they are not being typed in. They show the text that the run was
/// started with if it was started from them and has not been edited, and otherwise a hint.
pub fn draw(screen: &mut Screen) {
    if screen.context.settings.layout.seed.is_empty() {
        return;
    }
    let (mut seed, mut generations) = draw_borders(screen, None, None);
    let context = screen.context;
    let facts = &screen.context.timeline().run().seed;
    draw_key(screen, Action::TypeSeed, &mut seed);
    let (text, role) = match &facts.typed {
        _ if context.workspace.document.is_a_game() => ("not used in a game".into(), Role::Faint),
        Some(_) if context.timeline().run().is_edited() => (invitation(seed), Role::Faint),
        Some(text) if Field::can_hold(text) => (text.trim().to_owned(), Role::Text),
        Some(text) => (summary_of_paste(text), Role::Text),
        None => (invitation(seed), Role::Faint),
    };
    screen.line(&mut seed, text, role);
    draw_key(screen, Action::TypeCount, &mut generations);
    let count = context.workspace.document.playback.generations();
    let count = count.map(|count| (fitted(count, generations.width.into()), Role::Text));
    let (text, role) = count.unwrap_or((NO_COUNT.into(), Role::Faint));
    screen.line(&mut generations, text, role);
}

/// Makes `row` a button that opens its box, and takes its left for the key that does so too.
fn draw_key(screen: &mut Screen, action: Action, row: &mut Area) {
    screen.add_target(*row, Target::Action(action));
    if let Some(key) = screen.context.settings.keymap.key_in(action, screen.keys) {
        let key = key.to_string();
        let mut place = take_left(row, width(&key) as u16 + 1);
        // The tour lights up the frontmost target. If that were the whole row, it would look as if
        // the box were open already.
        screen.add_target(
            Area { width: place.width.saturating_sub(1), ..place },
            Target::Action(action),
        );
        screen.line(&mut place, key, Role::Accent);
    }
}

/// Returns the fullest of the `INVITATIONS` that fits in `row`.
pub fn invitation(row: Area) -> String {
    let fitting = INVITATIONS.into_iter().find(|text| text.len() <= row.width.into());
    fitting.unwrap_or_default().into()
}

/// Returns how many columns of the seed box's border are free for a status.
pub fn room_for_status(settings: &Settings) -> usize {
    // Besides the title there are two corners, four blanks and a piece of line.
    usize::from(settings.layout.boxes().0.width).saturating_sub(TITLE.len() + 7)
}

pub fn summary_of_paste(text: &str) -> String {
    format!("pasted text, {}", counted(text.len() as u64, "byte"))
}
