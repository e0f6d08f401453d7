//! Finds the fate of a run in a background job, which has an engine of its own.
//!
//! So that it does not slow the run, the job uses one core, and after a head start it rests for
//! most of the time.

use std::time::{Duration, Instant};

use lifeboard::analysis::fate::edge;
use lifeboard::analysis::{self, Analysis, DEFAULT_LIMIT, Fate};
use lifeboard::engine::{BirthsAndDeaths, Board, Observer, Resources, Snapshot, Universe};
use lifeboard::life::{MemoryUse, Result};

use super::Keyframe;
use crate::dashboard::jobs::{Control, Job, Jobs};

/// The analysis of a small board runs at full speed for this long, which is enough for nearly all
/// of them.
const HEAD_START: Duration = Duration::from_secs(1);
const SMALL_BOARD_BYTES: usize = 64 << 10;
/// After the head start, the job works in bursts of about this length. Between them it rests as its
/// `Urgency` allows, which `Document::pace_the_analysis` sets.
const BURST: Duration = Duration::from_millis(4);
/// It rests this many times as long as each burst took.
const REST_FACTOR: u32 = 24;
/// A burst counts as no longer than this, since the process was probably suspended during one that
/// seems longer. This is also the head start of a large board.
const LONGEST_BURST: Duration = Duration::from_millis(100);
/// A run is compared with the same run on the plane for this many generations.
const LONGEST_SEARCH_FOR_A_MEETING: u64 = 10_000;

/// The job that analyses a run. Its progress is the [`Findings::meeting`], which is known long
/// before the rest.
pub type Study = Job<Findings, u64>;

/// What is known of the course that the run takes from one keyframe.
pub struct Findings {
    pub keyframe: Keyframe,
    pub analysis: Option<Analysis>,
    pub extinction: Option<Extinction>,
    /// The generation at which the run on a torus first differs from the same run on the plane.
    pub meeting: Option<u64>,
}

impl Findings {
    pub fn none_yet(keyframe: &Keyframe) -> Self {
        Self { keyframe: keyframe.clone(), analysis: None, extinction: None, meeting: None }
    }
}

/// How a run that had cells came to have none.
#[derive(Debug, Clone)]
pub struct Extinction {
    /// The first empty generation.
    pub generation: u64,
    /// The board of the generation before that one.
    pub last_cells: Board,
    /// What those cells died of, if the rule has such causes.
    pub deaths: BirthsAndDeaths,
}

/// Starts a job that analyses the run from `keyframe` on.
pub fn start(keyframe: Keyframe, resources: &Resources, jobs: &Jobs) -> Study {
    let resources = resources.share(MemoryUse::AnalysisEngine).with_threads(1);
    jobs.start(move |control| {
        let resources = &resources.with_cancel(control.cancel());
        let whole = keyframe.snapshot();
        let observer = &mut throttle(whole.board.bytes(), control);
        // The trail that a History rule leaves behind a spaceship never repeats, and it is the live
        // cells that people ask about.
        let start = &whole.without_history();
        let until = start.generation + LONGEST_SEARCH_FOR_A_MEETING;
        let meeting = edge::first_meeting(start, until, resources, observer).ok().flatten();
        meeting.inspect(|&generation| control.report(generation));
        let analysis = analysis::analyze_observed(start, DEFAULT_LIMIT, resources, observer).ok();
        let dies_at = analysis
            .as_ref()
            .filter(|it| it.fate() == Fate::Extinct)
            .and_then(Analysis::settled_at);
        let dies_at = dies_at.filter(|&at| at > start.generation);
        let extinction = dies_at.and_then(|at| extinction(start, at, resources, observer).ok());
        Findings { keyframe, analysis, extinction, meeting }
    })
}

/// Runs `start` to just before `generation`, which is its first empty one, to see how the last
/// cells died.
fn extinction(
    start: &Snapshot,
    generation: u64,
    resources: &Resources,
    observer: Observer,
) -> Result<Extinction> {
    let mut universe = Universe::new(start.clone(), resources)?;
    universe.advance_observed(generation - 1 - start.generation, observer)?;
    let last = universe.snapshot();
    Ok(Extinction {
        generation,
        // The 0 is the population of the next generation.
        deaths: last.births_and_deaths(0, resources).unwrap_or_default(),
        last_cells: last.board,
    })
}

/// Returns an observer that makes the analysis of a board of this many `bytes` rest after each
/// burst of work.
fn throttle(bytes: usize, control: &Control<u64>) -> impl FnMut(u64) {
    let head_start = if bytes <= SMALL_BOARD_BYTES { HEAD_START } else { LONGEST_BURST };
    let mut burst_start = Instant::now() + head_start;
    move |_| {
        let worked = Instant::now().saturating_duration_since(burst_start);
        if worked >= BURST {
            control.rest(worked.min(LONGEST_BURST) * REST_FACTOR);
            burst_start = Instant::now();
        }
    }
}
