//! The *fixtures* of a seed, which are its still lifes and oscillators that would be there for ever
//! without a part. They are the other parts of a circuit, which a new one should leave alone.

use rustc_hash::FxHashSet;

use super::contact::is_whole;
use crate::analysis::fate::Analysis;
use crate::analysis::objects::census::CensusEntry;
use crate::analysis::objects::course::REACH;
use crate::analysis::probe::Probe;
use crate::engine::{Board, Snapshot};
use crate::life::{Cells, Point, Rect, Result};

/// A fixture that has become a piece of something larger is looked for in at most so many
/// generations.
const LONGEST_WATCH: u64 = 1024;

pub struct Fixtures {
    /// The generation of the seed.
    generation: u64,
    /// The cells of each fixture then.
    cells: Vec<Cells>,
    /// The boxes round them.
    areas: Vec<Rect>,
}

/// What a reaction has done to the fixtures.
#[derive(Default)]
pub struct Toll {
    pub lost: usize,
    /// Whether one of them has become a piece of something larger, which leaves it whole now and
    /// then.
    pub is_hit_again: bool,
}

impl Fixtures {
    /// Finds the fixtures of `seed`, whose fate is `seed_alone`.
    pub fn of(seed: &Snapshot, seed_alone: &Analysis) -> Self {
        let generation = seed.generation;
        let is_there = |cells: &Cells| cells.points().all(|cell| seed.board.is_alive(cell));
        let cells: Vec<Cells> = standing(seed_alone, generation).filter(is_there).collect();
        let areas = cells.iter().filter_map(Cells::bounds).collect();
        Self { generation, cells, areas }
    }

    pub fn are_none(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn are_near(&self, cell: Point) -> bool {
        self.areas.iter().any(|area| area.grown(REACH).contains(cell))
    }

    /// Looks for the fixtures at the end of the probe's run, whose fate is `analysis`.
    pub fn toll(&self, analysis: &Analysis, probe: &mut Probe) -> Result<Toll> {
        let Some(steady_from) = analysis.steady_from().filter(|_| !self.cells.is_empty()) else {
            return Ok(Toll::default());
        };
        let untouched: FxHashSet<Cells> = standing(analysis, self.generation).collect();
        let others = self.cells.iter().filter(|cells| !untouched.contains(cells));
        let mut missing: Vec<Board> = others.cloned().map(Board::Plane).collect();
        let touched = missing.len();
        let mut universe = probe.universe_at(probe.start);
        let mut ahead = steady_from.saturating_sub(probe.start.generation);
        for _ in 0..analysis.period().unwrap_or(1).min(LONGEST_WATCH) {
            if missing.is_empty() {
                break;
            }
            probe.advance(&mut universe, ahead)?;
            let board = universe.board();
            missing.retain(|fixture| !is_whole(fixture, &board));
            ahead = 1;
        }
        Ok(Toll { lost: missing.len(), is_hit_again: missing.len() < touched })
    }
}

/// Gives the still lifes and oscillators that `analysis` ends with, as they would be at
/// `generation`.
pub fn standing(analysis: &Analysis, generation: u64) -> impl Iterator<Item = Cells> {
    let kinds = analysis.census().iter().filter(|kind| !kind.moves());
    kinds.flat_map(move |kind: &CensusEntry| kind.cells_at(generation))
}
