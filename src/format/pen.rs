//! Drawing cells in reading order, as nearly every format gives them.

use crate::life::cells::layer_has;
use crate::life::{Allowance, Cells, CellsBuilder, Error, Point, Result};

/// Draws cells left to right and row by row, gathering them into words.
#[derive(Default)]
pub struct Pen<'a> {
    builder: CellsBuilder<'a>,
    left_edge: i64,
    word_start: Point,
    word: u64,
    word_length: u32,
}

impl<'a> Pen<'a> {
    pub fn within(allowance: &'a Allowance<'a>) -> Self {
        Self { builder: CellsBuilder::within(allowance), ..Self::default() }
    }

    /// Makes the cell at `point` alive, and leaves the pen to the right of it.
    pub fn dot(&mut self, point: Point) -> Result<()> {
        self.start_block(point.within_limits()?)?;
        self.cell(true)
    }

    /// Goes to the top left of a block of rows.
    pub fn start_block(&mut self, corner: Point) -> Result<()> {
        self.flush()?;
        (self.left_edge, self.word_start) = (corner.x, corner);
        Ok(())
    }

    #[inline]
    pub fn cell(&mut self, alive: bool) -> Result<()> {
        self.word |= u64::from(alive) << self.word_length;
        self.word_length += 1;
        if self.word_length == 64 { self.flush() } else { Ok(()) }
    }

    #[inline(always)]
    pub fn run(&mut self, alive: bool, length: u64) -> Result<()> {
        if length < u64::from(64 - self.word_length) {
            self.word |= ((u64::from(alive) << length) - u64::from(alive)) << self.word_length;
            self.word_length += length as u32;
            return Ok(());
        }
        self.run_past_the_word(alive, length)
    }

    #[inline(never)]
    fn run_past_the_word(&mut self, alive: bool, length: u64) -> Result<()> {
        self.flush()?;
        if alive {
            self.builder.add_run(self.word_start, length)?;
        }
        self.word_start.x = further(self.word_start.x, length)?;
        Ok(())
    }

    pub fn down(&mut self, rows: u64) -> Result<()> {
        self.flush()?;
        self.word_start = Point::new(self.left_edge, further(self.word_start.y, rows)?);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Cells> {
        self.flush()?;
        self.builder.finish()
    }

    fn flush(&mut self) -> Result<()> {
        self.builder.add_word(self.word_start, std::mem::take(&mut self.word))?;
        self.word_start.x += i64::from(std::mem::take(&mut self.word_length));
        Ok(())
    }
}

/// A pen for cells that have states. It holds a [`Pen`] for each layer.
pub struct StatePen<'a>(Vec<Pen<'a>>);

impl<'a> StatePen<'a> {
    pub fn within(allowance: &'a Allowance<'a>, states: u16) -> Self {
        Self((0..Cells::layers_for(states)).map(|_| Pen::within(allowance)).collect())
    }

    pub fn start_block(&mut self, corner: Point) -> Result<()> {
        self.0.iter_mut().try_for_each(|pen| pen.start_block(corner))
    }

    pub fn run(&mut self, state: u8, length: u64) -> Result<()> {
        let mut layers = self.0.iter_mut().enumerate();
        layers.try_for_each(|(layer, pen)| pen.run(layer_has(layer, state), length))
    }

    pub fn down(&mut self, rows: u64) -> Result<()> {
        self.0.iter_mut().try_for_each(|pen| pen.down(rows))
    }

    pub fn finish(self) -> Result<Cells> {
        Ok(Cells::from_layers(self.0.into_iter().map(Pen::finish).collect::<Result<Vec<_>>>()?))
    }
}

fn further(from: i64, distance: u64) -> Result<i64> {
    from.checked_add_unsigned(distance).filter(|&to| to <= 1 << 62).ok_or_else(Error::out_of_bounds)
}
