//! Searches random soups for rare objects. The soups are the same as those of apgsearch, the
//! program that Life users search with. This module does not touch the screen or any file.
//!
//! Each soup is made from an *id*, which is a text called the *root* followed by a number. What a
//! search has found is its *haul*.
//!
//! Worker threads take batches of ids, and the caller's thread adds up their hauls in the order of
//! the ids. A batch that is finished early waits for those before it. So at any moment the haul is
//! that of the first so many soups, however the work was shared among the threads.

mod class;
mod haul;
mod ids;
pub mod json;
mod soup;
mod worker;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

pub use class::ObjectClass;
pub use haul::{Haul, Lifespan, ObjectCount};
pub use ids::{Coverage, SoupId, SoupIdRange};
use rand::distr::{Alphanumeric, SampleString};
pub use soup::{SoupSymmetry, checked_id};
use worker::{Orders, SoupBatch};

use crate::analysis::soups::{CensusTaker, SoupOutcome};
use crate::engine::Resources;
use crate::life::{Error, ErrorKind, GENERATION_LIMIT, Result, Rule, Table};

/// The observer is called at least this often.
const TICK: Duration = Duration::from_millis(50);
/// Before a search, up to this many soups are run to see whether the rule's soups settle.
const TRIAL_SOUPS: u64 = 12;
/// The rule is refused as soon as this many of them have exploded.
const MOST_EXPLOSIONS: u64 = 6;

/// A function that is shown the haul so far.
pub type HaulObserver<'a> = &'a mut dyn FnMut(&Haul);

/// Returns a random root for ids. It does not end in a digit, so that an id shows where its number
/// starts.
pub fn random_root(random: &mut impl rand::Rng) -> String {
    format!("{}_", Alphanumeric.sample_string(random, 8).to_lowercase())
}

impl Haul {
    /// Searches the soups whose ids are `root` followed by each of the `numbers`, and adds what
    /// they leave. Soups that the haul has from the same root are not searched again.
    ///
    /// The result is the same for any number of threads. If the work is cancelled, the haul is
    /// complete for the soups that it [covers](Haul::coverage), and that is no error.
    ///
    /// # Errors
    ///
    /// If the rule has more than two states, a range or B0, or its soups don't settle. Also if
    /// `root` has a blank, a colon or a character that is not ASCII, or a number is 2^62 or more.
    pub fn search(&mut self, root: &str, numbers: Range<u64>, resources: &Resources) -> Result<()> {
        if numbers.end > GENERATION_LIMIT {
            return Err(Error::limit("the number of a soup must be below 2^62"));
        }
        let wanted = SoupIdRange { root: checked_id(root)?.into(), numbers };
        search(self, &self.coverage.missing_from(&wanted), resources, &mut |_| {})
    }
}

/// Adds the soups of `ranges` to `haul`, unless the search is cancelled first. That is not an
/// error, and leaves a haul that is complete for the soups that it says it covers. Each thread may
/// take the whole memory budget.
pub fn search(
    haul: &mut Haul,
    ranges: &[SoupIdRange],
    resources: &Resources,
    observer: HaulObserver,
) -> Result<()> {
    let table = check_can_search(&haul.rule)?.clone();
    match check_settles(haul, &table, resources) {
        Err(error) if error.kind() == ErrorKind::Cancelled => return Ok(()),
        outcome => outcome?,
    }
    for range in ranges.iter().take_while(|_| !resources.cancel.is_cancelled()) {
        let orders = Orders::new(haul, table.clone(), range.clone(), resources);
        search_range(haul, &orders, observer)?;
    }
    Ok(())
}

/// Returns the table by which the soups are run, or refuses a rule that has no census of objects on
/// the plane.
pub fn check_can_search(rule: &Rule) -> Result<&Table> {
    let cause = match rule.table() {
        None => "a search needs a rule with two states and a range of 1",
        Some(_) if rule.has_b0() => "with B0, the infinite plane fills in one step",
        Some(table) => return Ok(table),
    };
    let name = rule.name().map_or_else(|| rule.to_string(), str::to_owned);
    Err(Error::unsupported(format!("{name} can't be searched: {cause}")))
}

/// Refuses a rule whose soups do not settle. The trial soups are always the same, so a search that
/// is split into several runs gets the same answer in each.
fn check_settles(haul: &Haul, table: &Table, resources: &Resources) -> Result<()> {
    let mut taker = CensusTaker::new(table, resources);
    let mut explosions = 0;
    for number in 0..TRIAL_SOUPS {
        let soup = haul.symmetry.soup(&format!("trial{number}"));
        explosions += u64::from(matches!(taker.take_census(&soup)?, SoupOutcome::Explodes));
        if explosions == MOST_EXPLOSIONS {
            return Err(Error::limit(format!(
                "{} explodes: {explosions} of {} trial soups kept growing, and a search needs \
                 soups that settle",
                haul.rule,
                number + 1
            )));
        }
    }
    Ok(())
}

/// Starts the worker threads on their `orders`, and adds what they find to `haul`.
fn search_range(haul: &mut Haul, orders: &Orders, observer: HaulObserver) -> Result<()> {
    let threads = crate::pool::at_most_the_cores(orders.resources.threads);
    let (sender, batches) = mpsc::channel();
    std::thread::scope(|scope| {
        let started: Result<Vec<_>, _> = std::iter::repeat_n(sender, threads)
            .map(|sender| {
                std::thread::Builder::new().spawn_scoped(scope, || orders.carry_out(sender))
            })
            .collect();
        let refused =
            |error| Error::from(error).prefixed(&format!("{threads} threads could not be started"));
        let outcome =
            started.map_err(refused).and_then(|_| collect(haul, orders, &batches, observer));
        // The scope waits for the threads, so they must be told to stop even after an error.
        orders.resources.cancel.cancel();
        outcome
    })
}

/// Adds up the batches that the threads hand in, and returns when the threads have ended. Once they
/// are told to stop, each hands in what it has.
fn collect(
    haul: &mut Haul,
    orders: &Orders,
    batches: &Receiver<Result<SoupBatch>>,
    observer: HaulObserver,
) -> Result<()> {
    // `waiting` holds the hauls that cannot be added yet, by the number of their first soup. `next`
    // is the number of the first soup that has not been added.
    let mut waiting = BTreeMap::new();
    let mut next = orders.range.numbers.start;
    loop {
        match batches.recv_timeout(TICK) {
            Ok(batch) => waiting.extend([batch.map(|it| (it.first, it.haul))?]),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        while let Some(found) = waiting.remove(&next) {
            next += found.coverage.soups();
            haul.add(found)?;
        }
        orders.shortest_ranked.store(haul.shortest_ranked(), Ordering::Relaxed);
        observer(haul);
    }
}

#[cfg(test)]
mod tests;
