//! Finding the fate of a run beside the run itself, without slowing it.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::{Keyframe, Report};
use crate::analysis::{self, Analysis, DEFAULT_LIMIT, Fate, edge};
use crate::engine::{Board, Observer, Resources, Snapshot, Tally, Universe};
use crate::life::{MemoryUse, Result};

/// A small board gets this long at full speed, which settles nearly all of them.
const HEAD_START: Duration = Duration::from_secs(1);
const SMALL_BOARD_BYTES: usize = 64 << 10;
/// After that the analyst works in bursts of about this length, and only while the run is going.
const BURST: Duration = Duration::from_millis(4);
/// It rests this many times as long as each burst took.
const REST_FACTOR: u32 = 24;
/// If a burst seems longer than this, the process was probably suspended in it.
const LONGEST_BURST: Duration = Duration::from_millis(100);
/// In generations.
const LONGEST_SEARCH_FOR_A_MEETING: u64 = 10_000;

pub enum Finding {
    /// The generation at which a run on a torus first differs from the same run on the plane.
    Meeting(u64),
    Fate(Box<Analysis>, Option<Extinction>),
}

/// How a run that had cells came to have none.
#[derive(Debug, Clone)]
pub struct Extinction {
    /// The first empty generation.
    pub generation: u64,
    /// The generation before it.
    pub last_cells: Board,
    /// What those cells died of, if the rule has such causes.
    pub deaths: Tally,
}

pub fn study(
    keyframe: &Keyframe,
    resources: Resources,
    observer: Observer,
    report: &mut dyn FnMut(Report),
) {
    let resources = Resources {
        threads: Some(NonZeroUsize::MIN),
        ..resources.share(MemoryUse::AnalysisEngine)
    };
    let mut report = |finding| report(Report::Finding(keyframe.clone(), finding));
    // A trail never repeats, and it is the live cells that people ask about.
    let keyframe = &keyframe.without_marks();
    let until = keyframe.generation + LONGEST_SEARCH_FOR_A_MEETING;
    if let Ok(Some(generation)) = edge::first_meeting(keyframe, until, resources, observer) {
        report(Finding::Meeting(generation));
    }
    if let Ok(analysis) = analysis::analyze(keyframe, DEFAULT_LIMIT, resources, observer) {
        let dies_at = analysis
            .settled_at()
            .filter(|&at| analysis.fate() == Fate::Extinct && at > keyframe.generation);
        let extinction = dies_at.and_then(|at| extinction(keyframe, at, resources, observer).ok());
        report(Finding::Fate(analysis.into(), extinction));
    }
}

fn extinction(
    start: &Snapshot,
    generation: u64,
    resources: Resources,
    observer: Observer,
) -> Result<Extinction> {
    let mut universe = Universe::new(start.clone(), resources)?;
    universe.advance_observed(generation - 1 - start.generation, observer)?;
    let last = universe.snapshot();
    Ok(Extinction {
        generation,
        deaths: last.tally(0, resources).unwrap_or_default(),
        last_cells: last.board,
    })
}

/// How much the fate is wanted.
#[derive(Default)]
pub struct Demand {
    /// While the run is not going, the analyst rests.
    is_running: AtomicBool,
    /// While the user is waiting for the fate, it works flat out.
    is_awaited: AtomicBool,
}

impl Demand {
    /// Returns whether anything has changed.
    pub fn set(&self, is_running: bool, is_awaited: bool) -> bool {
        let was_running = self.is_running.swap(is_running, Ordering::Relaxed);
        (was_running, self.is_awaited.swap(is_awaited, Ordering::Relaxed))
            != (is_running, is_awaited)
    }
}

/// An observer that holds the analyst back, by parking its thread. Whoever changes `demand`, or
/// the answer of `is_overtaken`, must unpark it.
pub fn throttle<'a>(
    keyframe: &Keyframe,
    demand: &'a Demand,
    is_overtaken: &'a dyn Fn() -> bool,
) -> impl FnMut(u64) -> ControlFlow<()> + use<'a> {
    let head_start =
        if keyframe.board.bytes() <= SMALL_BOARD_BYTES { HEAD_START } else { LONGEST_BURST };
    let mut burst_start = Instant::now() + head_start;
    let may_rest = move || !is_overtaken() && !demand.is_awaited.load(Ordering::Relaxed);
    move |_| {
        let worked = Instant::now().saturating_duration_since(burst_start);
        if worked >= BURST {
            let rested = Instant::now() + worked.min(LONGEST_BURST) * REST_FACTOR;
            while may_rest() && Instant::now() < rested {
                thread::park_timeout(rested.saturating_duration_since(Instant::now()));
            }
            while may_rest() && !demand.is_running.load(Ordering::Relaxed) {
                thread::park();
            }
            burst_start = Instant::now();
        }
        if is_overtaken() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
