//! The title bar: the program's title, buttons that show and change the rule and the edges, and
//! buttons for the neighbour counts, the menu and the help.

use crate::dashboard::input::Action;
use crate::dashboard::layout::take_left;
use crate::dashboard::render::Role;
use crate::dashboard::widgets::text::shortened;
use crate::dashboard::widgets::{Screen, total_width};
use crate::dashboard::wording::edges::BoardShape;
use crate::picture::Colouring;

const TITLE: &str = " Game of Life ";
/// A rule that has no name is shown in its notation, cut to this many columns.
const LONGEST_RULE: usize = 22;

pub fn draw(screen: &mut Screen) {
    let (context, snapshot) = (screen.context, &screen.stage.scene.snapshot);
    let mut row = context.layout.title;
    if row.is_empty() {
        return;
    }
    screen.put_on_the_right(
        &mut row,
        vec![screen.button(Action::Menu, "Menu"), screen.button(Action::Help, "Help")],
    );
    screen.line(&mut take_left(&mut row, TITLE.len() as u16), TITLE, Role::Strong);

    let rule = snapshot
        .rule
        .name()
        .map_or_else(|| shortened(&snapshot.rule.to_string(), LONGEST_RULE), str::to_owned);
    let edges = BoardShape::of(snapshot.board.space()).short_name();
    let choosers = |[rule_label, edges_label]: [&str; 2]| {
        vec![
            screen.button(Action::Rule, &format!("{rule_label}{rule} ▾")),
            screen.button(Action::Edges, &format!("{edges_label}{edges} ▾")),
        ]
    };
    let neighbours = screen
        .button(Action::Neighbours, "Neighbours")
        .pressed_if(context.document.colouring == Colouring::Next);
    // Use the fullest labels that fit. A button's width includes the gap after it, which the last
    // one does not need.
    let mut labelled = [["Rule: ", "Edges: "], ["Rule: ", ""]].into_iter().map(choosers);
    let buttons = labelled
        .find(|it| total_width(it) + neighbours.width() <= row.width + 1)
        .unwrap_or_else(|| choosers(["", ""]));
    screen.put_on_the_left(&mut row, buttons.into_iter().chain([neighbours]));
}
