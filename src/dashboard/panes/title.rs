//! The pane with the program's title. Its buttons show and change the rule and the edges.

use ratatui::layout::Margin;

use crate::dashboard::input::Action;
use crate::dashboard::layout::take_top;
use crate::dashboard::widgets::Screen;
use crate::dashboard::widgets::text::shortened;
use crate::dashboard::wording::edges::BoardShape;
use crate::dashboard::wording::{rule_name, rule_title};
use crate::life::Rule;

pub fn draw(screen: &mut Screen) {
    let (area, snapshot) = (screen.context.layout.title, &screen.stage.scene.snapshot);
    screen.render(screen.pane("Game of Life", false), area);

    let rule = rule_name(&snapshot.rule);
    let edges = BoardShape::of(snapshot.board.space()).short_name();
    let mut inside = area.inner(Margin::new(1, 1));
    let is_one_row = inside.height == 1;
    let room = if is_one_row { inside.width / 2 } else { inside.width };
    let mut row = take_top(&mut inside, 1);
    for (action, label, choice) in [(Action::Rule, "Rule", &*rule), (Action::Edges, "Edges", edges)]
    {
        // This is what the key and the arrow leave of the room. A button's width includes a gap.
        let spare = usize::from((room + 1).saturating_sub(screen.button(action, " ▾").width()));
        // Any rule but Life gets its notation, if there is room, in place of the label.
        let in_full = (action == Action::Rule
            && snapshot.rule != Rule::conway()
            && snapshot.rule.name().is_some())
        .then(|| rule_title(&snapshot.rule));
        let mut forms = in_full.into_iter().chain([format!("{label}: {choice}")]);
        let text =
            forms.find(|text| text.len() <= spare).unwrap_or_else(|| shortened(choice, spare));
        screen.put_on_the_left(&mut row, [screen.button(action, &format!("{text} ▾"))]);
        if !is_one_row {
            row = take_top(&mut inside, 1);
        }
    }
}
