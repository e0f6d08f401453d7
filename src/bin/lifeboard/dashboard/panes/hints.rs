//! The hints on the last line of the screen. A hint is some keys and a word for what they do,
//! and it can be clicked.
//!
//! Each hint comes from an `Offer`, by which a layer of the dashboard says that it takes some
//! actions just now. *Pinned* hints go at the end of the line and get their room first. The others
//! are shown in order for as long as they fit.

use ratatui::text::Span;

use crate::dashboard::area::{Area, take_left, take_right};
use crate::dashboard::context::Screen;
use crate::dashboard::input::{Action, Key};
use crate::dashboard::offer::{Offer, OfferPlace};
use crate::dashboard::render::Role;
use crate::dashboard::target::Target;

/// The keys and the word of one offer, each with the action that a click on it asks for.
type Hint = Vec<(Span<'static>, Action)>;

/// Draws the hints, leaving out whatever has a button on the screen. Of two hints for the same
/// actions, the first is shown.
pub fn draw(screen: &mut Screen) {
    let mut pinned = Vec::new();
    let mut others = Vec::new();
    let mut seen = Vec::new();
    let has_a_button = |action: &Action| {
        screen.targets.iter().any(|(_, target)| *target == Target::Action(*action))
    };
    for offer in screen.offers.iter().filter(|offer| offer.place != OfferPlace::Nowhere) {
        if !seen.contains(&offer.actions)
            && !offer.actions.iter().all(|&action| screen.is_disabled(action))
            && !offer.actions.iter().all(has_a_button)
        {
            if offer.place == OfferPlace::Pinned { &mut pinned } else { &mut others }
                .extend(hint(screen, offer));
        }
        seen.push(offer.actions);
    }
    let mut row = screen.context.settings.layout.hints;
    let width = |hint: &Hint| hint.iter().map(|(span, _)| span.width()).sum::<usize>();
    // The blank after the last word need not fit.
    let mut used: usize = pinned.iter().map(width).sum();
    let fitting = others.into_iter().take_while(|hint| {
        used += width(hint);
        used <= usize::from(row.width) + 1
    });
    let fitting: Vec<Hint> = fitting.collect();
    let at_the_end = take_right(&mut row, pinned.iter().map(width).sum::<usize>() as u16);
    draw_along(screen, fitting, row);
    draw_along(screen, pinned, at_the_end);
}

fn draw_along(screen: &mut Screen, hints: Vec<Hint>, mut row: Area) {
    for (span, action) in hints.into_iter().flatten() {
        let area = take_left(&mut row, span.width() as u16);
        screen.clear(area);
        screen.render(span, area);
        // If the span before this one is for the same action, the two become one target for the
        // mouse, so that a key and its word light up together.
        let joined = screen.targets.pop_if(|(last, target)| {
            *target == Target::Action(action) && last.right() == area.x && last.y == area.y
        });
        screen
            .add_target(joined.map_or(area, |(last, _)| last.union(area)), Target::Action(action));
    }
}

/// Returns the hint for `offer`, or `None` if none of its actions has a key here.
fn hint(screen: &Screen, offer: &Offer) -> Option<Hint> {
    let key = |&action: &Action| {
        let key = screen.context.settings.keymap.key_in(action, screen.keys).map(Key::in_short)?;
        Some((screen.palette.span(format!(" {key}"), Role::Accent), action))
    };
    let mut hint: Hint = offer.actions.iter().filter_map(key).collect();
    let word = screen.palette.span(format!(" {} ", offer.word.to_lowercase()), Role::Muted);
    // A click on the word does the same as a click on the last key.
    hint.push((word, hint.last()?.1));
    Some(hint)
}
