//! Searching soups for the hunt.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::Resources;
use crate::life::{GENERATION_LIMIT, MemoryUse, Result};
use crate::search::{self, Haul, IdRange};

const REPORTED_EVERY: Duration = Duration::from_millis(250);

/// To go on from `haul`, which has the first soups of `root`.
pub struct Request {
    pub haul: Haul,
    pub root: Arc<str>,
}

pub struct Progress {
    pub haul: Haul,
    pub soups_a_second: f64,
}

/// Goes on until `should_stop` says so, which is shown the number of soups so far.
pub fn hunt(
    Request { mut haul, root }: Request,
    resources: Resources,
    should_stop: &dyn Fn(u64) -> bool,
    report: &mut dyn FnMut(Result<Progress>),
) {
    // Unless the settings say otherwise, one core is left for the keys and the screen.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = resources.threads.or(NonZeroUsize::new((cores - 1).max(1)));
    let resources = Resources { threads, ..resources.share(MemoryUse::SideShow) };
    let (before, started) = (haul.coverage.soups(), Instant::now());
    let mut next_report = started + REPORTED_EVERY;
    let ids = IdRange { root, numbers: before..GENERATION_LIMIT };
    let outcome = search::search(&mut haul, &[ids], resources, &mut |haul| {
        let soups = haul.coverage.soups() - before;
        let stops = should_stop(soups);
        if stops || Instant::now() >= next_report {
            next_report = Instant::now() + REPORTED_EVERY;
            let soups_a_second = soups as f64 / started.elapsed().as_secs_f64();
            report(Ok(Progress { haul: haul.clone(), soups_a_second }));
        }
        if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    outcome.err().into_iter().for_each(|error| report(Err(error)));
}
