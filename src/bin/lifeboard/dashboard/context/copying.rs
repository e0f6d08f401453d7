//! Copying cells, to the terminal's clipboard as RLE and to the dashboard's own for stamping.

use lifeboard::engine::{Board, Snapshot, Universe};
use lifeboard::life::count::counted;
use lifeboard::life::{Cells, Description, Error, Size, Space};

use super::{Context, Effect};
use crate::dashboard::input::Action;

/// The most bytes that are offered to the terminal's clipboard. It takes them in base 64, which is
/// a third longer, and tmux silently drops a sequence of more than 1 MiB.
const MOST_COPIED_BYTES: usize = 750_000;
/// More cells than this would seldom fit in those bytes, and writing them out would hold up the
/// screen.
const MOST_COPIED_CELLS: u128 = 500_000;

impl Context {
    /// Copies every cell, with all that decides their future.
    pub fn copy_the_board(&mut self) {
        if self.timeline().scene().population > MOST_COPIED_CELLS {
            return self.refuse_to_copy();
        }
        self.copy_with(&self.the_board_to_copy(), &Description::default());
    }

    /// Returns the board as it is to be copied. A torus that only has the size of the window is
    /// left out if it plays no part, so that a glider or a pulsar can be posted as it is.
    pub fn the_board_to_copy(&self) -> Snapshot {
        let present = self.timeline().snapshot();
        let torus = present
            .board
            .space()
            .plain_torus()
            .filter(|_| self.timeline().run().is_cut_to_the_window);
        match torus.filter(|_| !present.rule.has_b0()) {
            Some(size) if self.stays_within(present.on_the_plane(), size) => present.on_the_plane(),
            _ => present.clone(),
        }
    }

    /// Returns whether cells on the plane soon come back to a shape that they have had, without
    /// ever growing so large that they would reach round a torus of this `size` and meet
    /// themselves.
    fn stays_within(&self, start: Snapshot, size: Size) -> bool {
        const MOST_GENERATIONS: usize = 200;
        let reach = start.rule.range();
        let Ok(mut universe) =
            Universe::new(start.without_history(), &self.settings.resources_on_the_side())
        else {
            return false;
        };
        let mut shapes: Vec<Cells> = Vec::new();
        while shapes.len() < MOST_GENERATIONS {
            let shape = universe.board().cells().centred();
            if shapes.iter().any(|old| old.population() == shape.population() && *old == shape) {
                return true;
            }
            let has_room =
                shape.bounds().is_none_or(|it| Space::torus(size).has_room_for(it.grown(reach)));
            if !has_room || universe.advance(1).is_err() {
                return false;
            }
            shapes.push(shape);
        }
        false
    }

    /// Copies `cells` as a pattern of their own, on the plane.
    pub fn copy(&mut self, cells: &Cells) {
        let present = self.timeline().snapshot();
        // The cells of a bounded board are the true ones, as those of the plane are at generation
        // 0.
        let generation =
            if present.board.space().extent().is_some() { 0 } else { present.generation };
        let alone =
            Snapshot { board: Board::Plane(cells.clone()), rule: present.rule.clone(), generation };
        self.copy_with(&alone, &Description::default());
    }

    /// Puts the cells of `snapshot` on the dashboard's clipboard, and sends them to the terminal's
    /// as RLE with `description`. If they are too many for the terminal's clipboard, the user is
    /// told so, but they are still on the dashboard's.
    pub fn copy_with(&mut self, snapshot: &Snapshot, description: &Description) {
        let cells = snapshot.board.unwrapped_cells().centred();
        if cells.is_empty() {
            return self.services.tell("There are no cells to copy");
        }
        let mut pattern = snapshot.to_pattern(description.clone());
        // Only beside a rim does the place of the cells matter.
        if !snapshot.board.space().has_a_rim() {
            pattern = pattern.with_cells(cells.clone());
        }
        self.put_on_the_clipboard(cells.clone());
        let mut text = Vec::new();
        let is_written =
            cells.population() <= MOST_COPIED_CELLS && pattern.write_for_a_post(&mut text).is_ok();
        if !is_written || text.len() > MOST_COPIED_BYTES {
            return self.refuse_to_copy();
        }
        self.services.effects.push(Effect::Copy(text));
        let cells = counted(cells.population(), "cell");
        let key = self.settings.key(Action::Paste);
        self.services.tell(format!(
            "Copied {cells} for {key} to stamp, and offered them to the terminal's clipboard"
        ));
    }

    fn refuse_to_copy(&mut self) {
        let key = self.settings.key(Action::Save);
        self.services.complain(&Error::limit(format!(
            "That is too much for a terminal's clipboard: {key} saves a file"
        )));
    }
}
