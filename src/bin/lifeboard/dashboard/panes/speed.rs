//! The speed, between the buttons that change it.

use ratatui::text::Line;

use crate::dashboard::area::{Area, PADDING, take_left, take_right};
use crate::dashboard::context::Screen;
use crate::dashboard::document::SpeedChoice;
use crate::dashboard::input::Action;
use crate::dashboard::render::Role;
use crate::dashboard::target::Target;
use crate::dashboard::widgets::{Button, total_width};
use crate::dashboard::wording;

/// The most columns that the figure takes, as in `1.0k/s`.
const FIGURE_WIDTH: u16 = 6;
const TITLE: &str = "Speed";

pub fn draw_box(screen: &mut Screen) {
    let area = screen.context.settings.layout.speed;
    let mut block = screen.pane(TITLE, false);
    if shown(screen) == SpeedChoice::ForFewCells {
        block = block.title(screen.label("for few cells", Role::Accent));
    }
    screen.render(block, area);
    draw_controls(screen, area.inner(PADDING));
}

/// Takes the left of `row` for the speed and its label. The buttons are left out unless they leave
/// `spare` columns.
pub fn draw_in_a_row(screen: &mut Screen, row: &mut Area, spare: u16) {
    screen.line(&mut take_left(row, TITLE.len() as u16 + 1), TITLE, Role::Strong);
    let with_buttons = total_width(&buttons(screen, ["", ""])) + FIGURE_WIDTH;
    let width =
        if with_buttons + spare < row.width { with_buttons } else { figure(screen).len() as u16 };
    draw_controls(screen, take_left(row, width));
    take_left(row, 1);
}

/// Returns the speed of the run, or of the seed that is being previewed.
pub fn shown(screen: &Screen) -> SpeedChoice {
    screen.stage.speed.unwrap_or(screen.context.workspace.document.playback.speed_choice())
}

fn figure(screen: &Screen) -> String {
    wording::speed(shown(screen).speed())
}

/// Draws the figure in the middle of `row`, and at each end the fullest button that fits. A click
/// on the figure asks for another, as does the key before it.
fn draw_controls(screen: &mut Screen, mut row: Area) {
    let mut pairs =
        [["Slower", "Faster"], ["", ""]].into_iter().map(|words| buttons(screen, words));
    let fitting = pairs.find(|pair| total_width(pair) + FIGURE_WIDTH <= row.width);
    if let Some([slower, faster]) = fitting {
        let mut left = take_left(&mut row, slower.width() - 1);
        let mut right = take_right(&mut row, faster.width() - 1);
        screen.put_on_the_left(&mut left, [slower]);
        screen.put_on_the_left(&mut right, [faster]);
    }
    // While a seed is being typed, the question would close its box.
    if !screen.context.services.attention.has_a_pop_up {
        screen.add_target(row, Target::Action(Action::TypeSpeed));
    }
    let figure = screen.palette.span(figure(screen), Role::Strong);
    let key = screen.context.settings.keymap.key_in(Action::TypeSpeed, screen.keys);
    let key = key.map(|key| screen.palette.span(format!("{key} "), Role::Accent));
    let key = key.filter(|key| key.width() + usize::from(FIGURE_WIDTH) <= row.width.into());
    screen.render(Line::from_iter(key.into_iter().chain([figure])).centered(), row);
}

/// Returns the buttons for slower and faster, with these `words`. One that would have neither a key
/// nor a word, as while the user types, gets a sign.
fn buttons(screen: &Screen, [slower, faster]: [&str; 2]) -> [Button; 2] {
    [(Action::Slower, slower, "-"), (Action::Faster, faster, "+")].map(|(action, word, sign)| {
        let has_a_key = screen.context.settings.keymap.key_in(action, screen.keys).is_some();
        screen.button(action, if word.is_empty() && !has_a_key { sign } else { word })
    })
}
