//! The title bar: what this is, the rule and the edges that are in force, and the ways to
//! everything else.

use crate::dashboard::input::Action;
use crate::dashboard::layout::take_left;
use crate::dashboard::render::Role;
use crate::dashboard::widgets::text::shortened;
use crate::dashboard::widgets::{Screen, total_width};
use crate::dashboard::wording::edges::BoardShape;
use crate::picture::Colouring;

const TITLE: &str = " Game of Life ";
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
    let mut labelled = [["Rule: ", "Edges: "], ["Rule: ", ""]].into_iter().map(choosers);
    let buttons = labelled
        .find(|it| total_width(it) + neighbours.width() <= row.width + 1)
        .unwrap_or_else(|| choosers(["", ""]));
    screen.put_on_the_left(&mut row, buttons.into_iter().chain([neighbours]));
}
