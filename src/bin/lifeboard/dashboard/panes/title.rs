//! The pane with the program's title. Its buttons show and change the rule and the edges.

use lifeboard::life::Rule;
use ratatui::layout::Margin;

use crate::dashboard::area::{Area, take_left, take_top};
use crate::dashboard::context::Screen;
use crate::dashboard::input::Action;
use crate::dashboard::text::shortened;
use crate::dashboard::wording::edges::BoardShape;
use crate::dashboard::wording::{rule_name, rule_title};

pub fn draw(screen: &mut Screen) {
    let area = screen.context.settings.layout.title;
    let snapshot = &screen.stage.scene.snapshot;
    screen.render(screen.pane("Game of Life", false), area);

    let mut inside = area.inner(Margin::new(1, 1));
    let rule_row = match inside.height {
        1 => take_left(&mut inside, area.width / 2),
        _ => take_top(&mut inside, 1),
    };
    // A named rule other than Life gets its notation too, if there is room.
    let name = rule_name(&snapshot.rule);
    let title = rule_title(&snapshot.rule);
    let with_notation =
        Some(title).filter(|title| *title != name && snapshot.rule != Rule::conway());
    let forms = with_notation.into_iter().chain([format!("Rule: {name}")]);
    draw_chooser(screen, Action::Rule, forms, &name, rule_row);

    let edges = BoardShape::of(snapshot.board.space()).short_name();
    draw_chooser(screen, Action::Edges, [format!("Edges: {edges}")], edges, inside);
}

/// Draws a button that opens a list. It has the first of the `forms` that fits, or else as much of
/// `brief` as does.
fn draw_chooser(
    screen: &mut Screen,
    action: Action,
    forms: impl IntoIterator<Item = String>,
    brief: &str,
    mut row: Area,
) {
    // This is what the key and the arrow leave of the row. A button's width includes a gap.
    let spare = usize::from((row.width + 1).saturating_sub(screen.button(action, " ▾").width()));
    let text = forms
        .into_iter()
        .find(|text| text.len() <= spare)
        .unwrap_or_else(|| shortened(brief, spare));
    screen.put_on_the_left(&mut row, [screen.button(action, &format!("{text} ▾"))]);
}
