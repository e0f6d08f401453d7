//! Lights up the control that the mouse pointer is over, and shows a tip that says what it does.

use lifeboard::life::count::grouped;

use crate::dashboard::area::{Area, PADDING};
use crate::dashboard::context::Screen;
use crate::dashboard::input::Action;
use crate::dashboard::render::Role;
use crate::dashboard::target::Target;
use crate::dashboard::text::{shortened, width};

/// Lights up what is under the pointer. This is drawn last, when all the targets are known.
pub fn draw(screen: &mut Screen) {
    let Some(pointer) = screen.context.services.attention.pointer.map(|it| it.position) else {
        return;
    };
    let Some(&(area, target)) = screen.targets.iter().rfind(|(area, _)| area.contains(pointer))
    else {
        return;
    };
    let has_the_focus = screen.cursor.is_some_and(|cursor| area.contains(cursor));
    let (lit, tip) = match target {
        Target::Board | Target::PopUp | Target::Nothing => return,
        Target::Field(_) if has_the_focus => return,
        Target::Action(action) => (area, Some(tip_for(action, screen))),
        Target::Time(span) => {
            let generation = grouped(span.generation_at(pointer.x, area));
            // The timeline, which is one row high, lights up as a whole. On the chart only the
            // column under the pointer does.
            let column = Area { x: pointer.x, width: 1, ..area };
            (
                if area.height == 1 { area } else { column },
                Some(format!("Click or drag to go to generation {generation}")),
            )
        }
        // The border of a box is shared with its neighbours and the hints.
        Target::Field(_) if area.height > 1 => (area.inner(PADDING), None),
        Target::Row(_)
        | Target::Seed(_)
        | Target::Tab(_)
        | Target::ScrollBar
        | Target::Field(_) => (area, None),
    };
    for position in lit.intersection(screen.surface.buffer.area).positions() {
        screen.palette.light_up(&mut screen.surface.buffer[position]);
    }
    // A tip must not hide the buttons at the end of a count, which lie on the same row.
    let is_on_that_row = |(area, target): &(Area, Target)| {
        matches!(target, Target::Action(_))
            && area.bottom() == screen.context.settings.layout.board_pane.bottom()
    };
    let is_in_the_way = screen.targets.iter().any(is_on_that_row);
    if let Some(tip) =
        tip.filter(|_| !screen.context.services.attention.has_a_pop_up && !is_in_the_way)
    {
        draw_tip(screen, &tip);
    }
}

/// Returns what the button or the hint for `action` does just now.
fn tip_for(action: Action, screen: &Screen) -> String {
    let own = screen.offer_for(action).and_then(|offer| Some((offer.word, offer.tip?)));
    let (title, about) = own.unwrap_or((action.binding().title, action.binding().about));
    format!("{title}: {about}")
}

/// Draws a tip over the lower border of the panes, just above the transport bar.
fn draw_tip(screen: &mut Screen, tip: &str) {
    let layout = screen.context.settings.layout;
    let Some(border) = layout.board_pane.rows().next_back() else { return };
    let tip = shortened(tip, layout.screen.width.saturating_sub(4).into());
    // First the border's own labels are wiped out, by drawing its line again between the corners.
    let least = Area { x: 1, width: layout.screen.width.saturating_sub(2), ..border };
    screen.clear(least);
    screen.render(screen.palette.span("─".repeat(least.width.into()), Role::Border), least);
    let area = Area { width: width(&tip) as u16 + 2, ..least };
    screen.clear(area);
    screen.render(screen.label(tip, Role::Text), area);
}
