//! A [`Universe`] is a board that is being run. It is how the rest of the program steps cells,
//! apart from the search of small soups, which uses `ReusablePlane`.

use super::choose::Chooser;
use super::cycles::CycleFinder;
use super::{Board, Observer, Progress, Resources, Snapshot};
use crate::life::{Cancel, Cells, Error, GENERATION_LIMIT, Point, Rect, Result, Rule, Space};

/// A board with its rule and its generation, which can be advanced and edited.
pub struct Universe {
    /// This holds the cells and the rule, and picks the method that steps them.
    pub(super) chooser: Box<Chooser>,
    generation: u64,
    /// What stops an advance. It is that of the resources at first.
    pub cancel: Cancel,
    /// Whether the budget allows looking for cycles. That keeps one more board, beside the two that
    /// stepping takes.
    has_room_for_cycles: bool,
}

impl Universe {
    /// Makes a universe that goes on from `start`, unless [`Snapshot::check`] refuses that.
    pub fn new(start: Snapshot, resources: &Resources) -> Result<Self> {
        start.check(resources)?;
        Ok(Self::from_checked(start, resources))
    }

    /// Makes a universe from a snapshot that is known to pass [`Snapshot::check`].
    pub fn from_checked(start: Snapshot, resources: &Resources) -> Self {
        let Snapshot { board, rule, generation } = start;
        let has_room_for_cycles =
            board.space().extent().is_none() || 3 * board.bytes() <= resources.memory.bytes();
        let chooser = Box::new(Chooser::new(board, rule, resources));
        Self { chooser, generation, cancel: resources.cancel.clone(), has_room_for_cycles }
    }

    /// Advances by `generations`. After an error, the universe is intact at the generation that it
    /// reports.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_observed(generations, &mut |_| {})
    }

    /// Advances by `generations`, and tells `observer` of the progress. After any error, cancelling
    /// included, the universe is intact at the generation that it reports.
    pub fn advance_observed(&mut self, generations: u64, observer: Observer) -> Result<()> {
        let goal = self.generation.saturating_add(generations);
        if goal > GENERATION_LIMIT {
            return Err(Error::limit("that would pass the generation limit of 2^62"));
        }
        let cancel = &self.cancel;
        let mut progress = Progress { generation: self.generation, goal, observer, cancel };
        let chooser = &mut self.chooser;
        let mut cycles = CycleFinder::for_jump(&progress).filter(|_| self.has_room_for_cycles);
        chooser.begin_advance();
        while progress.left() > 0 {
            let generations = chooser.advance(&mut progress)?;
            progress.advanced(generations);
            // No generations pass when the chooser only changes its method, or when HashLife gives
            // up a step.
            if let Some(cycles) =
                cycles.as_mut().filter(|_| generations > 0 && chooser.needs_cycles())
            {
                cycles.look(&mut progress, || chooser.fingerprint(), || chooser.board());
            }
            self.generation = progress.generation;
            progress.check()?;
        }
        Ok(())
    }

    /// Returns the present generation.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Returns the rule that the cells run under.
    pub fn rule(&self) -> &Rule {
        &self.chooser.rule
    }

    /// Returns the plane, the tube or the bounded board that the cells are in.
    pub fn space(&self) -> Space {
        self.chooser.space
    }

    /// Returns the number of cells that are not in state 0.
    pub fn population(&self) -> u128 {
        self.chooser.population()
    }

    /// Returns the smallest rectangle that holds every live cell, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.chooser.bounds()
    }

    /// Returns the present cells.
    pub fn board(&self) -> Board {
        self.chooser.board().clone()
    }

    /// Returns the present cells with the rule and the generation.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { board: self.board(), rule: self.rule().clone(), generation: self.generation }
    }

    /// Adds `cells`, whose states the rule must have.
    pub fn paint(&mut self, cells: &Cells) -> Result<()> {
        self.rule().check_has_states_of(cells)?;
        self.chooser.board_mut().paint(cells, true)
    }

    pub(crate) fn set_cell(&mut self, point: Point, alive: bool) -> Result<()> {
        let point = self.space().wrap(point).within_limits()?;
        self.chooser.board_mut().paint(&Cells::from_points([point]), alive)
    }
}
