//! Tests that drive the dashboard by events, as a user does, and the helpers that they share.

mod controls;
mod first_minute;
mod home;
mod imports;
mod keeping;
mod main_job;
mod picker;
mod pixels;
mod random_play;
mod screens;
mod slow_edits;
mod states;

use std::any::Any;
pub use std::time::Duration;

pub use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use lifeboard::format::coords;

use super::context::Layer;
use super::document::{Document, Timeline};
pub use super::headless::HeadlessDashboard;
use super::input::Key;

pub(in crate::dashboard) use home::Home;

pub const GLIDER: &str = "(0,-1)|(1,0)|(-1,1)|(0,1)|(1,1)";

pub fn dashboard(config: &str) -> HeadlessDashboard {
    HeadlessDashboard::new(config, 80, 24).unwrap()
}

pub fn on_the_plane(seed: &str) -> HeadlessDashboard {
    dashboard(&format!("board = 'plane'\nseed = '{seed}'"))
}

impl HeadlessDashboard {
    pub(in crate::dashboard) fn document(&self) -> &Document {
        &self.app.context.workspace.document
    }

    pub(in crate::dashboard) fn timeline(&self) -> &Timeline {
        &self.document().timeline
    }

    /// Returns the topmost layer of this type.
    pub(in crate::dashboard) fn layer<T: Layer>(&self) -> Option<&T> {
        self.app.layers.iter().rev().find_map(|layer| (&**layer as &dyn Any).downcast_ref())
    }

    /// Returns the rule with the suffix for the board's shape.
    pub(in crate::dashboard) fn rule(&self) -> String {
        format!("{}{}", self.timeline().snapshot().rule, self.timeline().space().suffix())
    }

    /// Presses the keys without waiting for the work that they start.
    pub(in crate::dashboard) fn press_in_haste(&mut self, keys: &str) -> &mut Self {
        for key in keys.split(' ') {
            self.app.handle_event(
                Event::Key(key.parse::<Key>().unwrap().into()),
                self.app.context.services.now,
            );
        }
        self
    }

    /// Returns the column and the row at which `text` last starts on the screen.
    #[track_caller]
    pub(in crate::dashboard) fn place_of(&mut self, text: &str) -> (u16, u16) {
        let screen = self.shows(text).screen();
        let places = screen.lines().zip(0..).filter_map(|(line, row)| {
            Some((line[..line.rfind(text)?].chars().count() as u16, row))
        });
        places.last().unwrap()
    }

    #[track_caller]
    pub(in crate::dashboard) fn click(&mut self, text: &str) -> &mut Self {
        let (column, row) = self.place_of(text);
        self.click_at(column, row)
    }

    pub(in crate::dashboard) fn click_at(&mut self, column: u16, row: u16) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), column, row);
        self.mouse(MouseEventKind::Up(MouseButton::Left), column, row)
    }

    /// Presses `keys`, which are key names with blanks between them.
    pub(in crate::dashboard) fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.split(' ') {
            self.send(Event::Key(key.parse::<Key>().unwrap().into()));
        }
        self
    }

    pub(in crate::dashboard) fn write(&mut self, text: &str) -> &mut Self {
        text.chars().for_each(|c| self.send(Event::Key(KeyCode::Char(c).into())));
        self
    }

    /// Makes a stamp of `seed`.
    pub(in crate::dashboard) fn float(&mut self, seed: &str) -> &mut Self {
        self.press("/").write(seed).press("ctrl-t")
    }

    /// Opens a box with `key` and confirms `text` in it.
    pub(in crate::dashboard) fn answer(&mut self, key: &str, text: &str) -> &mut Self {
        self.press(key).write(text).press("enter")
    }

    pub(in crate::dashboard) fn mouse(
        &mut self,
        kind: MouseEventKind,
        column: u16,
        row: u16,
    ) -> &mut Self {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
        self
    }

    pub(in crate::dashboard) fn seconds(&mut self, seconds: u64) -> &mut Self {
        self.wait(Duration::from_secs(seconds));
        self
    }

    pub(in crate::dashboard) fn cells(&self) -> String {
        let mut line = Vec::new();
        coords::write(&self.timeline().snapshot().board.cells(), &mut line).unwrap();
        String::from_utf8(line).unwrap().trim_end().to_owned()
    }

    /// Returns the generation and the population.
    pub(in crate::dashboard) fn figures(&self) -> (u64, u128) {
        (self.timeline().snapshot().generation, self.timeline().scene().population)
    }

    pub(in crate::dashboard) fn screen(&mut self) -> String {
        let buffer = self.draw();
        let rows = buffer.content.chunks(buffer.area.width.max(1).into());
        rows.map(|row| {
            row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
        })
        .collect()
    }

    #[track_caller]
    pub(in crate::dashboard) fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().contains(text), "`{text}` in\n{}", self.screen());
        self
    }

    #[track_caller]
    pub(in crate::dashboard) fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no `{text}` in\n{}", self.screen());
        self
    }
}
