//! What has the keyboard, with the state that each mode needs.

use std::time::Instant;

use super::{Camera, Field};
use crate::dashboard::simulation::Scene;
use crate::dashboard::simulation::saver::Save;
use crate::engine::Universe;
use crate::life::{Cells, Point, Rect, Space};
use crate::seed::catalogue::Entry;

pub enum Mode {
    /// The board itself, which is being edited if there is an [`Editor`].
    Board,
    Seed,
    Generations,
    Prompt(Prompt),
    Browser(Box<Browser>),
    Stamp(Stamp),
    Census {
        row: usize,
        sighting: usize,
    },
    Page {
        page: Page,
        scroll: usize,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Help,
    About,
}

pub struct Prompt {
    pub question: Question,
    pub answer: Field,
    pub problem: Option<String>,
}

pub enum Question {
    Generation,
    Rule,
    TorusSize,
    FileName,
    Overwrite(Box<Save>),
}

pub struct Browser {
    pub search: Field,
    pub found: Vec<&'static Entry>,
    pub row: usize,
    pub showing: Option<Showing>,
}

/// A built-in pattern, running in the browser.
pub struct Showing {
    pub universe: Universe,
    pub scene: Scene,
    pub camera: Camera,
    pub next_step: Instant,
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
    /// No larger than the torus, but perhaps over its edge.
    pub fn selection(&self, space: Space) -> Option<Rect> {
        let Tool::Selection { anchor } = self.tool else { return None };
        let rect = Rect::spanning(anchor, self.cursor);
        Some(space.torus().map_or(rect, |size| {
            Rect::new(rect.corner(), rect.width.min(size.width()), rect.height.min(size.height()))
        }))
    }
}

/// Cells that float over the board until they are dropped.
pub struct Stamp {
    /// About the origin.
    pub cells: Cells,
    pub at: Point,
    /// The cells on the board that are being moved. They go when the stamp is dropped.
    pub lifted: Option<Cells>,
}
