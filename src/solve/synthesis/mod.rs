//! Finds the fewest gliders that leave an object and nothing else.
//!
//! The rule's own glider is found first (`glider`). All the collisions of two are then listed, and
//! if none of them leaves the `target`, a `third` glider is sent into each.

mod glider;
mod target;
mod third;

use rustc_hash::FxHashSet;
use target::Target;

use super::collisions::alone_on_the_plane;
use super::{Answer, CollisionQuery, Count, GaveUp, Observer, Progress};
use crate::analysis::Fate;
use crate::engine::Resources;
use crate::life::{Cells, Error, Pattern, Result};

/// A question about the gliders that leave an object, on the plane and under the object's rule.
///
/// ```
/// use lifeboard::{Pattern, Resources, SynthesisQuery};
///
/// let eater = Pattern::built_in("eater 1")?;
/// let answer = SynthesisQuery::new(eater.clone()).find(&Resources::default())?;
/// let synthesis = &answer.patterns()[0];
/// assert_eq!(synthesis.gliders(), 2);
/// assert_eq!(synthesis.pattern().advanced(synthesis.generations())?, eater);
/// # Ok::<(), lifeboard::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SynthesisQuery {
    /// A still life, an oscillator or a spaceship. It may be in several pieces.
    pub object: Pattern,
    /// The most gliders that may be used.
    pub gliders: usize,
    /// How many finds are wanted. They all have the same number of gliders.
    pub count: Count,
}

/// Gliders that leave an object in its own place. They can be wound back any distance without
/// touching.
#[derive(Debug, Clone, PartialEq)]
pub struct Synthesis {
    pattern: Pattern,
    gliders: usize,
    generations: u64,
    /// The generations from the first touch until the object is whole.
    duration: u64,
}

impl Synthesis {
    /// Returns the gliders on their way in.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// Returns how many they are.
    pub fn gliders(&self) -> usize {
        self.gliders
    }

    /// Returns the generations after which they have become just the cells of the object. It is a
    /// multiple of the object's period.
    pub fn generations(&self) -> u64 {
        self.generations
    }

    /// Returns the generations from their first touch until the object is there, in any phase.
    pub fn duration(&self) -> u64 {
        self.duration
    }
}

impl SynthesisQuery {
    /// The most gliders that can be asked for.
    pub const MOST_GLIDERS: usize = 3;

    /// Makes a query for the quickest synthesis of `object` from the fewest gliders.
    pub fn new(object: Pattern) -> Self {
        Self { object, gliders: Self::MOST_GLIDERS, count: Count::ONE }
    }

    /// Searches for them, and gives the quickest first. Cancelling the `resources` gives what has
    /// been found by then, or else [`Answer::Unknown`].
    ///
    /// Three gliders can collide in endlessly many ways, so [`Answer::None`] comes only for one or
    /// two.
    ///
    /// # Errors
    ///
    /// If the object does not repeat or is not on the plane, if too many gliders are asked for, or
    /// if the rule has a range, B0 or no glider.
    pub fn find(&self, resources: &Resources) -> Result<Answer<Synthesis>> {
        self.find_observed(resources, &mut |_| {})
    }

    /// Does as [`Self::find`] does, and tells `observer` how the search stands.
    pub fn find_observed(
        &self,
        resources: &Resources,
        observer: Observer<Synthesis>,
    ) -> Result<Answer<Synthesis>> {
        if !(1..=Self::MOST_GLIDERS).contains(&self.gliders) {
            let most = Self::MOST_GLIDERS;
            return Err(Error::limit(format!(
                "a synthesis is looked for with 1 to {most} gliders"
            )));
        }
        let mut finds = Finds {
            all: Vec::new(),
            shapes: FxHashSet::default(),
            wanted: self.count.most(),
            observer,
        };
        let outcome = self.search(&mut finds, resources);
        let gave_up = GaveUp::if_stopped(outcome, &resources.cancel)?;
        let mut finds = finds.all;
        finds.sort_by_key(Synthesis::duration);
        let has_more = finds.len() > self.count.most();
        finds.truncate(self.count.most());
        Ok(Answer::of(finds, gave_up.or(has_more.then_some(GaveUp::Stopped))))
    }

    /// Adds to `finds`, and returns why there may be more.
    fn search(&self, finds: &mut Finds, resources: &Resources) -> Result<Option<GaveUp>> {
        let object = alone_on_the_plane(&self.object)?;
        let target = Target::new(&object, resources)?;
        let glider = glider::of(&object.rule, resources)?;
        if target.is(&glider.cells) {
            let pattern = object.to_pattern(Default::default());
            finds.add(Synthesis { pattern, gliders: 1, generations: 0, duration: 0 }, glider.cells);
            return Ok(None);
        } else if self.gliders == 1 {
            return Ok(None);
        }

        let pairs = CollisionQuery::new(glider.clone(), glider.clone()).find(resources)?;
        resources.cancel.check()?;
        if !pairs.is_complete() {
            return Ok(Some(GaveUp::OutOfMemory(resources.memory)));
        }
        let mut unknown_fates = 0;
        for pair in pairs.patterns() {
            let analysis = pair.analysis();
            unknown_fates += u64::from(analysis.fate() == Fate::Unknown);
            if let Some(settled_at) = analysis.settled_at()
                && analysis.population().is_some_and(|it| target.may_have(it))
                && let Some((find, shape)) =
                    target.aim(&[&glider.cells, &pair.ship], pair.hit_at(), settled_at)?
            {
                finds.add(find, shape);
            }
        }
        if self.gliders == 2 || !finds.all.is_empty() {
            return Ok((unknown_fates > 0).then_some(GaveUp::UnknownFates(unknown_fates)));
        }
        third::search(&glider, pairs.patterns(), &target, finds, resources).map(Some)
    }
}

/// The finds so far, of which no two differ only by a turn or a mirror.
struct Finds<'a> {
    all: Vec<Synthesis>,
    shapes: FxHashSet<Cells>,
    wanted: usize,
    observer: Observer<'a, Synthesis>,
}

impl Finds<'_> {
    /// Keeps `find` unless an earlier one has the same `shape` when its gliders touch.
    fn add(&mut self, find: Synthesis, shape: Cells) {
        if self.shapes.insert(shape) {
            let glimpse = find.pattern.cells.clone();
            self.all.push(find);
            self.report(glimpse);
        }
    }

    fn report(&mut self, glimpse: Cells) {
        (self.observer)(Progress { glimpse, finds: &self.all });
    }

    fn are_enough(&self) -> bool {
        self.all.len() >= self.wanted
    }
}
