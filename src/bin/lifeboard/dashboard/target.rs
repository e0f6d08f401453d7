//! What the mouse lands on. A frame records a *target* for each part of the screen as it is drawn.

use crossterm::event::{KeyModifiers, MouseEventKind};

use super::area::Area;
use super::input::Action;
use super::pointer::Pointer;

/// A mouse event, with what it has landed on.
#[derive(Clone, Copy)]
pub struct Mouse {
    pub kind: MouseEventKind,
    pub pointer: Pointer,
    pub modifiers: KeyModifiers,
    /// What the last frame drew under the pointer.
    pub target: Target,
    /// The whole area of that target.
    pub area: Area,
}

/// What a part of the screen means to the mouse. Targets are recorded while a frame is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// A button or a hint. A click does the action, as its key would.
    Action(Action),
    Board,
    /// The timeline or the chart, which show these generations from left to right.
    Time(TimeSpan),
    /// A row of the list that is in front, by its index.
    Row(usize),
    /// An example of a seed. A click puts it in the seed box.
    Seed(&'static str),
    ScrollBar,
    /// A tab, counted from the left.
    Tab(usize),
    /// A text field, by its index among those that stand side by side.
    Field(usize),
    /// Any other part of a pop-up.
    PopUp,
    /// A place with no target. While a pop-up is open, that is anywhere outside it.
    Nothing,
}

/// The generations from `first` to `last`, spread over the columns of some area.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimeSpan {
    pub first: u64,
    pub last: u64,
}

impl TimeSpan {
    /// Returns the generation that column `x` of the screen stands for, rounded to the nearest. The
    /// first column of `area` is `first`, and its last column is `last`.
    pub fn generation_at(self, x: u16, area: Area) -> u64 {
        let steps = u128::from(area.width.max(2) - 1);
        let column = u128::from(x.saturating_sub(area.x)).min(steps);
        self.first
            + ((u128::from(self.last.saturating_sub(self.first)) * column + steps / 2) / steps)
                as u64
    }

    /// Returns the column of the screen that stands for `generation`, kept within `area`.
    pub fn column_of(self, generation: u64, area: Area) -> u16 {
        let share = generation.saturating_sub(self.first) as f64
            / self.last.saturating_sub(self.first).max(1) as f64;
        area.x + (share.min(1.0) * f64::from(area.width.saturating_sub(1))).round() as u16
    }
}

impl Mouse {
    pub fn is_a_press(self) -> bool {
        matches!(self.kind, MouseEventKind::Down(_))
    }

    pub fn is_a_drag(self) -> bool {
        matches!(self.kind, MouseEventKind::Drag(_))
    }

    /// Returns -1 for a step of the wheel upwards, and 1 for one downwards.
    pub fn wheel(self) -> Option<isize> {
        match self.kind {
            MouseEventKind::ScrollUp => Some(-1),
            MouseEventKind::ScrollDown => Some(1),
            _ => None,
        }
    }
}
