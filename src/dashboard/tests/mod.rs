//! The dashboard driven by events, as a user drives it.

mod collection;
mod editing;
mod first_minute;
mod hunting;
mod keeping;
mod random_play;
mod rules_and_edges;
mod running;
mod saving;
mod screens;
mod seeding;
mod states;
mod workbench;

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseEvent, MouseEventKind};

use super::input::Key;
use super::rehearsal::Rehearsal;
use crate::format::coords;

const GLIDER: &str = "(0,-1)|(1,0)|(-1,1)|(0,1)|(1,1)";

fn dashboard(config: &str) -> Rehearsal {
    Rehearsal::new(config, 80, 24).unwrap()
}

fn on_the_plane(seed: &str) -> Rehearsal {
    dashboard(&format!("board = 'plane'\nseed = '{seed}'"))
}

impl Rehearsal {
    /// Key names, between blanks.
    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.split(' ') {
            self.send(Event::Key(key.parse::<Key>().unwrap().into()));
        }
        self
    }

    fn write(&mut self, text: &str) -> &mut Self {
        text.chars().for_each(|c| self.send(Event::Key(KeyCode::Char(c).into())));
        self
    }

    /// Opens a box with `key` and confirms `text` in it.
    fn answer(&mut self, key: &str, text: &str) -> &mut Self {
        self.press(key).write(text).press("enter")
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
        self
    }

    fn seconds(&mut self, seconds: u64) -> &mut Self {
        self.wait(Duration::from_secs(seconds));
        self
    }

    fn cells(&self) -> String {
        let mut line = Vec::new();
        coords::write(&self.app.timeline.snapshot().board.cells(), &mut line).unwrap();
        String::from_utf8(line).unwrap().trim_end().to_owned()
    }

    /// The generation and the population.
    fn figures(&self) -> (u64, u128) {
        (self.app.timeline.snapshot().generation, self.app.timeline.scene().population)
    }

    fn screen(&self) -> String {
        let buffer = self.draw();
        let rows = buffer.content.chunks(buffer.area.width.max(1).into());
        rows.map(|row| {
            row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
        })
        .collect()
    }

    #[track_caller]
    fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().contains(text), "`{text}` in\n{}", self.screen());
        self
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no `{text}` in\n{}", self.screen());
        self
    }
}
