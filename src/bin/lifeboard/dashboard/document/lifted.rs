//! What a stamp has taken off the board, if it is a selection that is being moved.

use lifeboard::life::{Cells, Point, Result};

use super::{Draft, MovingMark};

/// The part of the board that a stamp was lifted from. It is empty for any other stamp.
#[derive(Clone, Default)]
pub struct Lifted {
    /// The cells in their places on the board. They go when the stamp is dropped.
    pub cells: Cells,
    /// The marks that travel with the stamp, placed as among the stamp's own centred cells.
    pub marks: Vec<MovingMark>,
}

impl Lifted {
    /// Moves the marks as `change` moves cells.
    pub fn carry_the_marks(&mut self, change: impl Fn(&Cells) -> Result<Cells>) -> Result<()> {
        let carried = self.marks.iter().map(|it| it.carried_by(&change));
        self.marks = carried.collect::<Result<_>>()?;
        Ok(())
    }

    /// Takes the cells off the board, and puts the marks round the place `at` of the stamp.
    pub fn put_down_at(&self, at: Point, draft: &mut Draft) -> Result<()> {
        for &mark in &self.marks {
            draft.move_mark(MovingMark { cell: mark.cell + at, ..mark });
        }
        draft.lift(&self.cells)
    }

    /// Does as `put_down_at` does for a `stamp` that lands as `landed`, perhaps turned. If it lands
    /// in another phase, the marks are not turned.
    pub fn put_down_as(mut self, stamp: &Cells, landed: &Cells, draft: &mut Draft) -> Result<()> {
        let shape = landed.centred();
        let ways = draft.before().rule.symmetries();
        if let Some(way) = ways.into_iter().find(|&way| stamp.turned(way).centred() == shape) {
            let offset = stamp.turned(way).middle();
            self.carry_the_marks(|cells| cells.turned(way).moved(-offset))?;
        }
        self.put_down_at(landed.middle(), draft)
    }
}
