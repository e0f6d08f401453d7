use crate::life::{Cells, CellsBuilder, Error, Point, Result};

/// Draws cells left to right and row by row, gathering them into words.
#[derive(Default)]
pub struct Pen {
    builder: CellsBuilder<'static>,
    left_edge: i64,
    word_start: Point,
    word: u64,
    word_length: u32,
}

impl Pen {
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

fn further(from: i64, distance: u64) -> Result<i64> {
    from.checked_add_unsigned(distance).filter(|&to| to <= 1 << 62).ok_or_else(Error::out_of_bounds)
}
