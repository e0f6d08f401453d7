//! Buttons and scroll bars. Drawing one also records it as a target for the mouse.

use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use crate::dashboard::area::{Area, take_left, take_right};
use crate::dashboard::context::Screen;
use crate::dashboard::input::Action;
use crate::dashboard::offer::{Offer, OfferPlace};
use crate::dashboard::render::Role;
use crate::dashboard::target::{Mouse, Target};

/// A button that is ready to be drawn. It shows its key, so that the mouse teaches the keyboard.
pub struct Button {
    action: Action,
    face: Line<'static>,
}

impl Button {
    /// Returns its width in columns, with the gap that parts it from the next button.
    pub fn width(&self) -> u16 {
        self.face.width() as u16 + 1
    }

    /// Makes the button look like a switch that is on, if `is_on` is true.
    pub fn pressed_if(mut self, is_on: bool) -> Self {
        if is_on {
            // Span 1 is the key. The whole button takes its style, reversed.
            let accent = self.face.spans[1].style;
            self.face
                .spans
                .iter_mut()
                .for_each(|span| span.style = accent.add_modifier(Modifier::REVERSED));
        }
        self
    }
}

pub fn total_width(buttons: &[Button]) -> u16 {
    buttons.iter().map(Button::width).sum()
}

impl Screen<'_> {
    /// Makes a button. Where there are too few colours for a background, it has brackets round it.
    pub fn button(&self, action: Action, word: &str) -> Button {
        let key = self
            .context
            .settings
            .keymap
            .key_in(action, self.keys)
            .map(|key| key.to_string())
            .unwrap_or_default();
        let gap = if key.is_empty() || word.is_empty() { "" } else { " " };
        let (left, right) = if self.palette.has_backgrounds() { (" ", " ") } else { ("[", "]") };
        let [key_role, role] =
            if self.is_disabled(action) { [Role::Faint; 2] } else { [Role::Accent, Role::Text] };
        let parts = [
            (left, Role::Muted),
            (&key, key_role),
            (gap, role),
            (word, role),
            (right, Role::Muted),
        ];
        let face = parts.map(|(text, role)| {
            self.palette
                .span(text, role)
                .patch_style(Style::new().bg(self.palette.button_background()))
        });
        Button { action, face: Line::from_iter(face) }
    }

    /// Takes the left of `row` for each button in turn, as far as they fit.
    pub fn put_on_the_left(&mut self, row: &mut Area, buttons: impl IntoIterator<Item = Button>) {
        for button in buttons {
            // The gap after the button, which its width includes, does not have to fit.
            if button.width() <= row.width + 1 {
                let area = take_left(row, button.width());
                self.put(button, area);
            }
        }
    }

    /// Takes the right of `row` for the buttons, if they all fit.
    pub fn put_on_the_right(&mut self, row: &mut Area, buttons: Vec<Button>) {
        if total_width(&buttons) <= row.width {
            self.put_on_the_left(&mut take_right(row, total_width(&buttons)), buttons);
        }
    }

    fn put(&mut self, button: Button, area: Area) {
        let area = Area { width: button.width() - 1, ..area };
        self.clear(area);
        self.render(button.face, area);
        self.add_target(area, Target::Action(button.action));
    }

    /// Draws the buttons that the layer offers. The last one, which is the way out, is on the
    /// right.
    pub fn buttons(&mut self, mut row: Area) {
        let as_button =
            |offer: &Offer| self.button(offer.actions[0], offer.word).pressed_if(offer.is_on);
        let mut buttons: Vec<Button> = self
            .offers
            .iter()
            .filter(|offer| offer.place == OfferPlace::Button)
            .map(as_button)
            .collect();
        self.put_on_the_right(&mut row, Vec::from_iter(buttons.pop()));
        self.put_on_the_left(&mut row, buttons);
    }

    /// Draws the layer's buttons in place of the transport bar.
    pub fn tool_bar(&mut self) {
        let mut row = self.context.settings.layout.transport;
        self.clear(row);
        self.targets.retain(|(area, _)| !area.intersects(row));
        take_left(&mut row, 1);
        self.buttons(row);
    }

    /// Draws the scroll bar of a list with this many `rows`, whose row `top` is the first in view.
    /// It is left out if the whole list fits.
    pub fn scroll_bar(&mut self, bar: Area, top: usize, rows: usize) {
        let height = usize::from(bar.height);
        if rows <= height {
            return;
        }
        // The thumb, which is the part that moves, covers the same share of the bar as is in view
        // of the list.
        let length = (height * height / rows).max(1);
        let start = top * height.saturating_sub(length) / (rows - height);
        self.add_target(bar, Target::ScrollBar);
        for (row, area) in bar.rows().enumerate() {
            let is_the_thumb = (start..start + length).contains(&row);
            let (glyph, role) =
                if is_the_thumb { ("┃", Role::Accent) } else { ("│", Role::Border) };
            self.render(Span::styled(glyph, self.palette.style(role)), area);
        }
    }
}

/// Follows a drag that has begun on a scroll bar, even after the pointer has left the bar. It holds
/// the area of the bar for as long as the drag lasts.
#[derive(Default)]
pub struct ScrollDrag(Option<Area>);

impl ScrollDrag {
    /// Returns the position, from 0 to `last`, to which the mouse has moved the scroll bar. Returns
    /// `None` unless the mouse is pressing or dragging the bar.
    pub fn follow(&mut self, mouse: Mouse, last: usize) -> Option<usize> {
        if !mouse.is_a_drag() {
            self.0 =
                (mouse.is_a_press() && mouse.target == Target::ScrollBar).then_some(mouse.area);
        }
        let bar = self.0?;
        let steps = bar.height.max(2) - 1;
        Some(
            last * usize::from(mouse.pointer.position.y.saturating_sub(bar.y).min(steps))
                / usize::from(steps),
        )
    }
}
