//! One generation with all that the screen shows of it.

use std::sync::Arc;
use std::time::Duration;

use lifeboard::engine::BirthsAndDeaths;
use lifeboard::engine::Snapshot;
use lifeboard::life::{Error, Rect};
use lifeboard::picture::{Colouring, Overview, Picture, Trail, View};

use super::population_log::count_by_state;
use super::{PopulationLog, Sample};

/// On a torus of up to this many bytes, the bounds may be found across the joined edges. On a
/// larger one that would take too long to do in every frame.
const LARGEST_BOARD_TO_UNWRAP: usize = 64 << 10;

/// One generation of a run, ready to be drawn. Whatever costs a pass over the cells has been worked
/// out by a job, so that drawing is quick.
#[derive(Debug, Clone)]
pub struct Scene {
    pub snapshot: Snapshot,
    /// The last few boards, from which the ages of the cells are worked out.
    pub trail: Trail,
    /// Counts of the cells for drawing from far away. Only a large bounded board has them.
    pub overview: Option<Arc<Overview>>,
    /// The number of live cells. Under a History rule, the history states of dead cells do not
    /// count.
    pub population: u128,
    /// The bounds of the live cells. On a torus they may lie over the edge, so that one object on
    /// the edge does not make them span the whole board.
    pub bounds: Option<Rect>,
    /// The *core* of the pattern: its bounds without the escaping spaceships, or `None` if none are
    /// known to escape. While a large board is running, this is from a recent generation.
    pub core: Option<Rect>,
    /// Roughly the memory that the board takes.
    pub bytes: usize,
    /// The births and deaths of the step that led here. They are not counted while a large board
    /// is running fast.
    pub tally: Option<BirthsAndDeaths>,
    /// Each state that occurs, with its number of cells. This is empty under a rule with two
    /// states, and on a board that would be slow to count.
    pub by_state: Vec<(u8, u128)>,
    /// The population over the run, for the chart.
    pub populations: PopulationLog,
    pub cost: Cost,
    /// Why this scene is of an earlier generation than the one that was asked for, if it is.
    pub failure: Option<Error>,
}

/// How long a scene took to make.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cost {
    /// The part that grows with the number of generations since the last scene.
    pub stepping: Duration,
    /// The part that any scene takes.
    pub overhead: Duration,
}

impl Scene {
    /// Makes the scene of a snapshot that has no earlier generations.
    pub fn of(snapshot: Snapshot) -> Self {
        let board = &snapshot.board;
        let population = snapshot.living();
        let bytes = board.bytes();
        let by_state = count_by_state(&snapshot);
        Self {
            trail: Trail::new(board.clone()),
            overview: Overview::of(board).map(Arc::new),
            population,
            bounds: if bytes <= LARGEST_BOARD_TO_UNWRAP {
                board.unwrapped_bounds()
            } else {
                board.bounds()
            },
            core: None,
            bytes,
            tally: None,
            populations: PopulationLog::new(Sample::new(
                snapshot.generation,
                population,
                &by_state,
            )),
            by_state,
            cost: Cost::default(),
            failure: None,
            snapshot,
        }
    }

    pub fn picture(&self, view: View, colouring: Colouring) -> Picture {
        // The picture shows what the next step will do, and under B0 the rule of a step depends on
        // its generation.
        Picture::with_overview(
            &self.trail,
            self.overview.as_deref(),
            &self.snapshot.next_rule(),
            view,
            colouring,
        )
    }

    /// Returns what a camera should keep in view.
    pub fn subject(&self) -> Option<Rect> {
        self.core.or(self.bounds)
    }
}
