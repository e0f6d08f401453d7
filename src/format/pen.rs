//! Builds a set of cells from left to right and row by row, which is the order in which nearly
//! every format gives them.

use crate::life::cells::layer_has;
use crate::life::{Allowance, Cells, CellsBuilder, Error, Point, Result};

/// A cursor that draws cells and moves to the right. It gathers up to 64 neighbouring cells of a
/// row in the bits of one word, and hands them to the builder together.
#[derive(Default)]
pub struct Pen<'a> {
    builder: CellsBuilder<'a>,
    /// The column to which `down` returns.
    left_edge: i64,
    /// The position of the first cell in `word`.
    word_start: Point,
    /// The cells that the builder has not been given yet. Bit n is the cell n to the right of
    /// `word_start`.
    word: u64,
    /// How many cells, dead or alive, are in `word`.
    word_length: u32,
}

impl<'a> Pen<'a> {
    pub fn within(allowance: &'a Allowance) -> Self {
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
        self.left_edge = corner.x;
        self.word_start = corner;
        Ok(())
    }

    /// Draws one cell.
    #[inline]
    pub fn cell(&mut self, alive: bool) -> Result<()> {
        self.word |= u64::from(alive) << self.word_length;
        self.word_length += 1;
        if self.word_length == 64 { self.flush() } else { Ok(()) }
    }

    /// Draws `length` cells that are all alive or all dead.
    #[inline(always)]
    pub fn run(&mut self, alive: bool, length: u64) -> Result<()> {
        if length < u64::from(64 - self.word_length) {
            // `(1 << length) - 1` is `length` ones. For dead cells the same formula gives 0.
            self.word |= ((u64::from(alive) << length) - u64::from(alive)) << self.word_length;
            self.word_length += length as u32;
            return Ok(());
        }
        self.run_past_the_word(alive, length)
    }

    /// Draws a run that would fill or overflow `word`, by giving it straight to the builder.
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

    /// Gives `word` to the builder, and starts an empty word just after it.
    fn flush(&mut self) -> Result<()> {
        self.builder.add_word(self.word_start, std::mem::take(&mut self.word))?;
        self.word_start.x += i64::from(std::mem::take(&mut self.word_length));
        Ok(())
    }
}

/// A pen for cells that have states. `Cells` stores states in layers: the first has every cell that
/// is not in state 0, and each of the others has one bit of the state less one. This holds a `Pen`
/// for each layer, and moves them all together.
pub struct StatePen<'a>(Vec<Pen<'a>>);

impl<'a> StatePen<'a> {
    pub fn within(allowance: &'a Allowance, states: u16) -> Self {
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

/// Adds `distance` to a coordinate, and refuses a result above 2^62.
fn further(from: i64, distance: u64) -> Result<i64> {
    from.checked_add_unsigned(distance).filter(|&to| to <= 1 << 62).ok_or_else(Error::out_of_bounds)
}
