//! Cells that float over the board until they are dropped.

use crate::life::{Cells, Point, Rect, Result, Symmetry};

pub struct Stamp {
    /// About the origin.
    cells: Cells,
    pub at: Point,
    /// The cells on the board that are being moved. They go when the stamp is dropped.
    pub lifted: Option<Cells>,
    /// The cells at phase 0, placed so that they lead to `cells`. Every phase is worked out from
    /// these, which lets the stamp step back through a reaction that it has stepped on through.
    first_cells: Cells,
    /// How many generations it has been stepped on by itself.
    phase: i64,
}

impl Stamp {
    /// `cells` are about the origin.
    pub fn new(cells: Cells, at: Point, lifted: Option<Cells>) -> Self {
        Self { first_cells: cells.clone(), cells, at, lifted, phase: 0 }
    }

    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    pub fn first_cells(&self) -> &Cells {
        &self.first_cells
    }

    pub fn phase(&self) -> i64 {
        self.phase
    }

    /// Where its cells would land.
    pub fn bounds(&self) -> Option<Rect> {
        self.cells.bounds().map(|bounds| bounds.moved(self.at))
    }

    /// Turns or flips it where it is.
    pub fn turn(&mut self, way: Symmetry) -> Result<()> {
        self.centre(&self.cells.turned(way), &self.first_cells.turned(way)).map(drop)
    }

    /// `cells` are what the first cells become at `phase`, and may have travelled.
    pub fn set_phase(&mut self, phase: i64, cells: &Cells) -> Result<()> {
        let travel = self.centre(cells, &self.first_cells.clone())?;
        (self.at, self.phase) = (self.at + travel, phase);
        Ok(())
    }

    /// Takes on both, moved together so that `cells` are about the origin. Returns where their
    /// middle was.
    fn centre(&mut self, cells: &Cells, first_cells: &Cells) -> Result<Point> {
        let middle = cells.bounds().map_or(Point::ORIGIN, Rect::centre);
        (self.cells, self.first_cells) = (cells.moved(-middle)?, first_cells.moved(-middle)?);
        Ok(middle)
    }
}
