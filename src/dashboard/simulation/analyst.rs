//! Finding the fate of a run beside the run itself, without slowing it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::{Keyframe, Report};
use crate::analysis::{self, DEFAULT_LIMIT, edge};
use crate::engine::{Observer, Resources};

/// A small board gets this long at full speed, which settles nearly all of them.
const HEAD_START: Duration = Duration::from_secs(1);
const SMALL_BOARD_BYTES: usize = 64 << 10;
/// After that the analyst rests this many times as long as it works, and only works during a run.
const REST_FACTOR: u32 = 24;
const SHIFT: Duration = Duration::from_millis(4);
/// Any longer, and it was probably suspended and not working.
const LONGEST_SHIFT: Duration = Duration::from_millis(100);
const LONGEST_SEARCH_FOR_A_MEETING: u64 = 10_000;

pub fn study(
    keyframe: &Keyframe,
    resources: Resources,
    observer: Observer,
    report: &mut dyn FnMut(Report),
) {
    let resources = Resources {
        threads: Some(std::num::NonZeroUsize::MIN),
        memory: resources.memory / 4,
        ..resources
    };
    let until = keyframe.generation + LONGEST_SEARCH_FOR_A_MEETING;
    if let Ok(Some(generation)) = edge::first_meeting(keyframe, until, resources, observer) {
        report(Report::Meeting(keyframe.clone(), generation));
    }
    if let Ok(analysis) = analysis::analyze(keyframe, DEFAULT_LIMIT, resources, observer) {
        report(Report::Fate(keyframe.clone(), analysis));
    }
}

/// An observer that holds the analyst back. Whoever changes an answer must unpark the thread.
pub fn throttle<'a>(
    keyframe: &Keyframe,
    is_running: &'a AtomicBool,
    is_overtaken: &'a dyn Fn() -> bool,
) -> impl FnMut(u64) -> ControlFlow<()> + use<'a> {
    let head_start =
        if keyframe.board.bytes() <= SMALL_BOARD_BYTES { HEAD_START } else { LONGEST_SHIFT };
    let mut shift_start = Instant::now() + head_start;
    move |_| {
        let worked = Instant::now().saturating_duration_since(shift_start);
        if worked >= SHIFT {
            let rested = Instant::now() + worked.min(LONGEST_SHIFT) * REST_FACTOR;
            while !is_overtaken() && Instant::now() < rested {
                thread::park_timeout(rested.saturating_duration_since(Instant::now()));
            }
            while !is_overtaken() && !is_running.load(Ordering::Relaxed) {
                thread::park();
            }
            shift_start = Instant::now();
        }
        if is_overtaken() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
