//! The line of keys at the foot, which is made from what the layers offer.

use ratatui::text::Line;

use crate::dashboard::input::{ARROWS, Action, KeyContext, Keymap};
use crate::dashboard::layer::{Offer, Target};
use crate::dashboard::layout::take_left;
use crate::dashboard::render::Role;
use crate::dashboard::widgets::Screen;

/// Of two hints for the same actions, the first is shown.
pub fn draw(screen: &mut Screen, offers: &[Offer], keys: KeyContext) {
    let mut hints: Vec<(Offer, Line)> = Vec::new();
    for &offer in offers {
        let is_new = hints.iter().all(|(earlier, _)| earlier.actions != offer.actions);
        if let Some((word, keys)) =
            offer.hint.filter(|_| is_new).zip(keys_of(offer, keys, &screen.context.keymap))
        {
            let spans = [(format!(" {keys} "), Role::Accent), (format!("{word} "), Role::Muted)];
            hints.push((
                offer,
                spans.into_iter().map(|(text, role)| screen.palette.span(text, role)).collect(),
            ));
        }
    }
    let (pinned, others): (Vec<_>, Vec<_>) =
        hints.into_iter().partition(|(offer, _)| offer.is_pinned);
    let mut row = screen.context.layout.hints;
    // The blank after the last word need not fit.
    let mut used: usize = pinned.iter().map(|(_, line)| line.width()).sum();
    let fitting = others.into_iter().take_while(|(_, line)| {
        used += line.width();
        used <= usize::from(row.width) + 1
    });
    screen.clear(row);
    for (offer, line) in Vec::from_iter(fitting.chain(pinned)) {
        let area = take_left(&mut row, line.width() as u16);
        screen.render(line, area);
        if let [action] = offer.actions {
            screen.mark(area, Target::Action(*action));
        }
    }
}

/// The first key of each of its actions. `None` if none of them has a key there.
pub fn keys_of(offer: Offer, context: KeyContext, keymap: &Keymap) -> Option<String> {
    let first_keys = offer.actions.iter().filter_map(|&action| keymap.key_in(action, context));
    let arrows = keymap.directions(Action::Move, 0).filter(|_| offer.actions == ARROWS);
    arrows.or_else(|| {
        first_keys.map(|key| key.to_string()).reduce(|keys, key| format!("{keys} {key}"))
    })
}
