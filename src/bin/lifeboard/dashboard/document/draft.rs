//! A change to the board while it is being made, within the memory budget.
//!
//! Cells are changed as quadtrees, which take several times the memory of a bitmap. So a bounded
//! board is worked on one *strip* at a time, and the work can be cancelled between two strips.

use lifeboard::engine::{Board, Resources, Snapshot};
use lifeboard::life::count::grouped;
use lifeboard::life::{
    Allowance, Cells, Error, MemoryUse, Point, Rect, Result, Rule, Space, Template,
};

use super::{Mark, MovingMark, Run, Scene, marks};

/// Turning cells and putting them back makes about this many quadtrees of their size at a time.
const WORKING_COPIES: usize = 6;

/// The most cells that can be unknown, which is as many as the largest box of a search has.
pub const MOST_UNKNOWN_CELLS: u128 = Template::LONGEST_SIDE.pow(2) as u128;

/// A copy of the board and its marks, which can be changed without touching the run.
pub struct Draft {
    before: Snapshot,
    after: Snapshot,
    marks: Vec<Mark>,
    /// The cells that are left for a search to choose. Drawing or erasing one makes it known.
    unknown: Cells,
    /// How many of the cells of `before` have been removed or painted over.
    overwritten: u128,
    is_changed: bool,
    resources: Resources,
}

/// A finished draft, which can become a keyframe.
pub struct Change {
    pub snapshot: Snapshot,
    pub marks: Vec<Mark>,
    pub unknown: Cells,
    /// Whether so much of the board has gone that it must be kept as it was too. That is so if a
    /// change of rule has removed any cell, or if an edit has overwritten most of them at once.
    pub is_destructive: bool,
}

/// A board that has been carried to another universe, ready to be shown.
pub struct Relocated {
    pub change: Change,
    pub scene: Scene,
}

impl Draft {
    /// Makes a draft of `before`, which is a generation of `run`.
    pub fn new(before: Snapshot, run: &Run, resources: &Resources) -> Self {
        Self {
            marks: run.marks.clone(),
            unknown: run.unknown.clone(),
            ..Self::of_cells(before, resources)
        }
    }

    fn of_cells(before: Snapshot, resources: &Resources) -> Self {
        Self {
            after: before.clone(),
            before,
            marks: Vec::new(),
            unknown: Cells::default(),
            overwritten: 0,
            is_changed: false,
            resources: resources.clone(),
        }
    }

    /// Returns the board as it was before any change.
    pub fn before(&self) -> &Snapshot {
        &self.before
    }

    pub fn space(&self) -> Space {
        self.before.board.space()
    }

    /// Calls `visit` with each strip of `area`, and with the cells that it had before any change.
    pub fn for_each_strip(
        &mut self,
        area: Rect,
        mut visit: impl FnMut(&mut Self, Rect, Cells) -> Result<()>,
    ) -> Result<()> {
        for strip in self.space().strips(area) {
            self.resources.cancel.check()?;
            let cells = self.before.board.cells_in(strip);
            self.allowance(MemoryUse::Engine).spend(WORKING_COPIES * cells.bytes())?;
            visit(self, strip, cells)?;
        }
        Ok(())
    }

    /// Returns all the cells that `area` had before any change, if they fit in the memory that is
    /// meant for `usage`.
    pub fn gather(&mut self, area: Rect, usage: MemoryUse) -> Result<Cells> {
        let allowance = self.allowance(usage);
        let mut all = Cells::default();
        self.for_each_strip(area, |_, _, cells| {
            allowance.spend(cells.bytes()).map_err(|error| error.prefixed("Too many cells"))?;
            all = all.union(&cells);
            Ok(())
        })?;
        Ok(all)
    }

    /// Gives `cells` their states on the board.
    pub fn add(&mut self, cells: &Cells) -> Result<()> {
        self.after.rule.check_has_states_of(cells)?;
        self.is_changed |= !cells.is_empty();
        self.make_known(cells);
        self.after.board.paint(cells, true)
    }

    /// Kills `cells` without counting them as lost, because they are moved or erased by hand.
    pub fn lift(&mut self, cells: &Cells) -> Result<()> {
        self.is_changed |= !cells.is_empty();
        self.make_known(cells);
        self.after.board.paint(cells, false)
    }

    /// Leaves `cells` for a search to choose. Any of them that are alive are killed.
    pub fn make_unknown(&mut self, cells: &Cells) -> Result<()> {
        let Some(bounds) = cells.bounds() else { return Ok(()) };
        if cells.union(&self.unknown).population() > MOST_UNKNOWN_CELLS {
            let most = grouped(MOST_UNKNOWN_CELLS);
            return Err(Error::limit(format!("At most {most} cells can be unknown")));
        }
        self.overwritten += self.after.board.cells_in(bounds).intersection(cells).population();
        self.lift(cells)?;
        self.unknown = self.unknown.union(&self.wrapped(cells));
        Ok(())
    }

    /// Returns those of `cells` that are unknown. On a torus, each is given as it is in `cells`.
    pub fn unknown_among(&self, cells: &Cells) -> Cells {
        if self.unknown.is_empty() {
            return Cells::default();
        }
        let middle = cells.middle();
        let nearest = self.unknown.points().map(|cell| self.space().wrap_about(cell, middle));
        Cells::from_points(nearest.filter(|&cell| cells.contains(cell)))
    }

    /// Stops leaving any of `cells` for a search to choose.
    pub fn make_known(&mut self, cells: &Cells) {
        let known = self.unknown_among(cells);
        self.is_changed |= !known.is_empty();
        self.unknown = self.unknown.without(&self.wrapped(&known));
    }

    fn wrapped(&self, cells: &Cells) -> Cells {
        Cells::from_points(cells.points().map(|cell| self.space().wrap(cell)))
    }

    /// Kills `cells`, which are alive, for good.
    pub fn kill(&mut self, cells: &Cells) -> Result<()> {
        self.overwritten += cells.population();
        self.lift(cells)
    }

    /// Replaces the cells of `area` by what `new` makes of each strip and its cells.
    pub fn replace(
        &mut self,
        area: Rect,
        mut new: impl FnMut(Rect, &Cells) -> Result<Cells>,
    ) -> Result<()> {
        self.make_known(&Cells::filled(area));
        self.for_each_strip(area, |draft, strip, cells| {
            draft.kill(&cells)?;
            draft.add(&new(strip, &cells)?)
        })
    }

    /// Kills every cell outside `area`.
    pub fn crop(&mut self, area: Rect) -> Result<()> {
        self.unknown = self.wrapped(&self.unknown_among(&Cells::filled(area)));
        self.start_afresh()?;
        self.for_each_strip(area, |draft, _, cells| draft.add(&cells))?;
        self.overwritten = self.before.board.population() - self.after.board.population();
        Ok(())
    }

    /// Changes the rule. Cells in states that it lacks are converted or removed.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        let old_rule = std::mem::replace(&mut self.after.rule, rule.clone());
        self.is_changed |= rule != old_rule;
        if self.before.board.state_bits().is_empty() || rule == old_rule {
            return Ok(());
        }
        self.start_afresh()?;
        self.for_each_strip(self.space().rect(), |draft, _, cells| {
            let adopted = rule.adopt(&cells, &old_rule);
            draft.overwritten += cells.differences_in_state(&adopted).population();
            draft.add(&adopted)
        })
    }

    /// Carries the cells and the marks to another universe. They keep their places if the cells lie
    /// within it, and otherwise they are centred.
    pub fn move_to(&mut self, space: Space) -> Result<()> {
        let old_space = self.space();
        let mut source = Draft::of_cells(self.after.clone(), &self.resources);
        let bounds = self.after.board.unwrapped_bounds();
        let cells = match bounds {
            Some(bounds) if old_space.extent().is_some() => {
                source.gather(bounds, MemoryUse::Engine)?
            }
            _ => self.after.board.cells(),
        };
        let shift = bounds.filter(|&it| space.check_holds(it).is_err()).map(|it| -it.centre());
        let shift = shift.unwrap_or_default();
        self.after.board = Board::new(space, &cells.moved(shift)?, &self.resources)?;
        self.marks = marks::unwrapped(&self.marks, bounds, old_space);
        for Mark { cell, .. } in &mut self.marks {
            *cell = space.confine(space.wrap(*cell + shift));
        }
        let middle = bounds.map_or(Point::ORIGIN, Rect::centre);
        let unknown = self.unknown.points().map(|cell| old_space.wrap_about(cell, middle) + shift);
        self.unknown =
            Cells::from_points(unknown.filter(|&it| space.has(it)).map(|it| space.wrap(it)));
        self.is_changed = true;
        self.after.check(&self.resources)
    }

    /// Returns the marks that lie in `area`. On a torus, each is given by its place within `area`.
    pub fn marks_in(&self, area: Rect) -> Vec<MovingMark> {
        let nearest = |(index, mark): (usize, &Mark)| MovingMark {
            index,
            cell: self.space().wrap_about(mark.cell, area.centre()),
        };
        self.marks.iter().enumerate().map(nearest).filter(|it| area.contains(it.cell)).collect()
    }

    /// Puts a mark in its new place, or as near as the board allows.
    pub fn move_mark(&mut self, MovingMark { index, cell }: MovingMark) {
        let cell = self.space().confine(self.space().wrap(cell));
        if let Some(mark) = self.marks.get_mut(index) {
            self.is_changed |= mark.cell != cell;
            mark.cell = cell;
        }
    }

    pub fn is_changed(&self) -> bool {
        self.is_changed
    }

    pub fn finish(self) -> Change {
        let is_destructive = match self.overwritten {
            0 => false,
            _ if self.after.rule != self.before.rule => true,
            cells => cells > 1 && cells > self.before.board.population() / 2,
        };
        Change { snapshot: self.after, marks: self.marks, unknown: self.unknown, is_destructive }
    }

    fn start_afresh(&mut self) -> Result<()> {
        self.after.board = Board::new(self.space(), &Cells::default(), &self.resources)?;
        self.is_changed = true;
        Ok(())
    }

    /// An edit may use the engine's share, since the run is paused and its engine is replaced.
    fn allowance(&self, usage: MemoryUse) -> Allowance {
        Allowance::of(self.resources.memory.share(usage))
    }
}
