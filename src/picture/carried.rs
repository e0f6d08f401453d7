//! Gathers the pattern file that a saved picture carries, so that it can be opened as a seed.

use crate::engine::Snapshot;
use crate::format::{Format, limits};
use crate::life::{Description, Result};

/// With more cells than this, a generation is written as macrocell.
const MOST_CELLS_IN_RLE: u128 = 1 << 22;

/// The text of one generation, or of several one after another.
pub struct CarriedPattern<'a> {
    description: &'a Description,
    /// This is `None` once the cells have been too many.
    text: Option<Vec<u8>>,
    /// How many more cells may be added.
    room: u128,
}

impl<'a> CarriedPattern<'a> {
    /// Makes room for a single generation in a PNG, which compresses its text.
    pub fn for_a_picture(description: &'a Description) -> Self {
        Self { description, text: Some(Vec::new()), room: 1 << 26 }
    }

    /// Makes room for all the frames of a strip.
    pub fn for_a_strip(description: &'a Description) -> Self {
        Self { room: MOST_CELLS_IN_RLE, ..Self::for_a_picture(description) }
    }

    /// Makes room for the first frame of a GIF, which does not compress its text.
    pub fn for_an_animation(description: &'a Description) -> Self {
        Self { room: 1 << 18, ..Self::for_a_picture(description) }
    }

    /// Adds all the cells of `snapshot`, even any that the picture leaves out.
    pub fn add(&mut self, snapshot: &Snapshot) -> Result<()> {
        let population = snapshot.board.population();
        // On the plane the cells are a tree already, which may be small however many they are.
        let is_a_tree = self.room > MOST_CELLS_IN_RLE && snapshot.board.space().extent().is_none();
        self.text.take_if(|_| population > self.room && !is_a_tree);
        self.room = self.room.saturating_sub(population);
        let Some(text) = &mut self.text else { return Ok(()) };
        let pattern = snapshot.to_pattern(self.description.clone());
        if population <= MOST_CELLS_IN_RLE && limits::is_listable(&pattern.cells) {
            pattern.write_true_cells(Format::Rle, text)
        } else if text.is_empty() && limits::surely_fits_macrocell(&pattern.cells) {
            pattern.write_true_cells(Format::Macrocell, text)
        } else {
            self.text = None;
            Ok(())
        }
    }

    /// Returns the pattern file, or `None` if it is too large to carry.
    pub fn text(&self) -> Option<&str> {
        str::from_utf8(self.text.as_ref()?).ok()
    }
}
