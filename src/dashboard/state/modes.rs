//! What has the keyboard, with the state that each mode needs.

use ratatui::layout::Position;

use super::{Browser, Field, Hunt, RulePicker, Showcase, Stamp};
use crate::dashboard::simulation::inspector::Subject;
use crate::dashboard::simulation::saver::Save;
use crate::life::{Point, Rect, Result, Space};

pub enum Mode {
    /// The board itself, which is being edited if there is an [`Editor`].
    Board,
    /// The seed box.
    Seed,
    /// The generations box.
    Generations,
    Prompt(Prompt),
    Browser(Box<Browser>),
    Rules(Box<RulePicker>),
    Hunt(Box<Hunt>),
    Stamp(Stamp),
    /// Visiting the objects that the run leaves.
    Census {
        /// The kind of object.
        row: usize,
        /// Which one of that kind.
        sighting: usize,
    },
    /// A pop-up of text.
    Page {
        page: Page,
        /// The rows that have gone off its top.
        scroll: usize,
        /// The mode to go back to, which is no page.
        behind: Box<Mode>,
    },
}

impl Mode {
    /// The mode that shows around a page, or else this one.
    pub fn behind_any_page(&self) -> &Self {
        if let Self::Page { behind, .. } = self { behind } else { self }
    }

    /// The rows that have gone off the top of the text that is open.
    pub fn scroll_mut(&mut self) -> Option<&mut usize> {
        match self {
            Self::Page { scroll, .. } => Some(scroll),
            Self::Browser(browser) => browser.comment_scroll.as_mut(),
            _ => None,
        }
    }

    /// The pattern that runs in the pop-up that is open.
    pub fn showcase(&self) -> Option<&Showcase> {
        match self {
            Self::Browser(browser) => browser.preview.as_ref()?.as_ref().ok(),
            Self::Rules(picker) => picker.preview.as_ref()?.as_ref().ok(),
            Self::Hunt(hunt) => hunt.preview.as_ref()?.as_ref().ok(),
            _ => None,
        }
    }

    /// The place for that pattern, or for the reason why there is none.
    pub fn showcase_mut(&mut self) -> Option<&mut Option<Result<Showcase>>> {
        match self {
            Self::Browser(browser) => Some(&mut browser.preview),
            Self::Rules(picker) => Some(&mut picker.preview),
            Self::Hunt(hunt) => Some(&mut hunt.preview),
            Self::Page { behind, .. } => behind.showcase_mut(),
            _ => None,
        }
    }

    /// Even if a page is in front of it.
    pub fn hunt_mut(&mut self) -> Option<&mut Hunt> {
        match self {
            Self::Hunt(hunt) => Some(hunt),
            Self::Page { behind, .. } => behind.hunt_mut(),
            _ => None,
        }
    }

    pub fn open_page(&mut self, page: Page) {
        self.close_page();
        let behind = Box::new(std::mem::replace(self, Self::Board));
        *self = Self::Page { page, scroll: 0, behind };
    }

    pub fn close_page(&mut self) {
        if let Self::Page { behind, .. } = self {
            *self = std::mem::replace(behind, Self::Board);
        }
    }
}

pub enum Page {
    Help,
    /// All that is known of the pattern, at full length.
    About,
    /// The facts of some of its cells.
    Identity(Subject),
}

pub struct Prompt {
    pub question: Question,
    pub answer: Field,
    /// What was wrong with the last answer.
    pub problem: Option<String>,
}

pub enum Question {
    Generation,
    TorusSize,
    Edges,
    FileName,
    /// Whether this save may replace a file.
    Overwrite(Box<Save>),
}

pub struct Editor {
    pub cursor: Point,
    pub tool: Tool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Cursor,
    /// Sets each cell that the cursor passes.
    Pen {
        alive: bool,
    },
    /// The rectangle from the anchor to the cursor.
    Selection {
        anchor: Point,
    },
}

impl Editor {
    /// No larger than the board, but on a torus perhaps over its edge.
    pub fn selection(&self, space: Space) -> Option<Rect> {
        let Tool::Selection { anchor } = self.tool else { return None };
        let rect = Rect::spanning(anchor, self.cursor);
        let Some(size) = space.plain_torus() else { return rect.intersection(space.rect()) };
        Some(Rect::new(rect.corner(), rect.width.min(size.width()), rect.height.min(size.height())))
    }
}

/// What the mouse is doing while a button is held.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Drag {
    Pan {
        last: Position,
    },
    Paint {
        last: Point,
        alive: bool,
    },
    Select,
    /// Moving through time on the chart.
    Chart,
}
