//! A still life, oscillator or spaceship, known in all its phases.
//!
//! A [`Cycle`] holds the phases that all copies share, and an [`Object`] is one copy in its place.
//! So the cells of an object can be given at any generation without running it.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::repeat::Repeat;
use super::surroundings::Places;
use crate::analysis::probe::Probe;
use crate::engine::Snapshot;
use crate::format::apgcode;
use crate::life::{Cells, Point, Rect, Result, Rule, Symmetry, Table};

/// A piece that grows to this many times its cells, and this many more, is taken not to recur. The
/// common oscillators and spaceships vary far less.
const MOST_GROWTH_FACTOR: usize = 8;
const MOST_GROWTH_CELLS: usize = 200;

/// Returns the next generation of a few cells, sorted. For so few, an engine would cost more to set
/// up than it saves.
pub fn step(cells: &[Point], table: &Table) -> Vec<Point> {
    let mut places = Places::default();
    for &cell in cells {
        Point::THREE_BY_THREE.into_iter().for_each(|offset| places.enter(cell - offset, offset, 0));
    }
    let mut next = Vec::with_capacity(cells.len());
    places.drain(|place, around| next.extend(table.next(around.neighbourhood).then_some(place)));
    next.sort_unstable();
    next
}

/// A few cells that may or may not be an object, as a sorted list.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Piece {
    pub points: Vec<Point>,
    /// The state of each point. It is empty if the rule has only two states.
    states: Vec<u8>,
}

impl Piece {
    /// Returns the piece that has `points`, under a rule with two states.
    pub fn alive(points: Vec<Point>) -> Self {
        Self { points, states: Vec::new() }
    }

    /// Returns the piece that has `points`, in the states that they have `now`. They may lie over
    /// an edge.
    pub fn within(now: &Snapshot, points: Vec<Point>) -> Self {
        let Snapshot { board, rule, .. } = now;
        let state = |&point: &Point| board.space().resolve(point).map_or(0, |it| board.state(it));
        let states =
            if rule.states() > 2 { points.iter().map(state).collect() } else { Vec::new() };
        Self { points, states }
    }

    pub fn cells(&self) -> Cells {
        cells_of([(self, Point::ORIGIN)])
    }

    /// Returns the cells, moved `by` an offset.
    pub fn cells_moved(&self, by: Point) -> Cells {
        cells_of([(self, by)])
    }

    /// Returns the next generation of the piece, when it is alone on the plane.
    fn next(&self, probe: &mut Probe) -> Result<Self> {
        if let Some(table) = probe.rule().table() {
            return Ok(Self::alive(step(&self.points, table)));
        }
        let next = probe.after(&probe.isolated(cells_of([(self, Point::ORIGIN)])), 1)?;
        Ok(Self::of(&next))
    }

    /// Returns all the cells that there are `now` as one piece.
    pub fn of(now: &Snapshot) -> Self {
        let mut points: Vec<Point> = now.board.cells().points().collect();
        points.sort_unstable();
        Self::within(now, points)
    }

    /// Returns the part of an apgcode that follows the prefix, for the piece turned this `way`.
    ///
    /// If some cells are in states above 1, further codes are appended, each after an underscore.
    /// Code n has the cells for which bit n of `state - 1` is set.
    fn code(&self, way: Symmetry) -> String {
        let points: Vec<Point> = self.points.iter().map(|&point| way.apply(point)).collect();
        let mut code = apgcode::strips(&points);
        let corner = Rect::around(points.iter().copied()).map_or(Point::ORIGIN, Rect::corner);
        let highest = self.states.iter().max().map_or(0, |state| state - 1);
        for digit in (0..u8::BITS).take_while(|digit| highest >> digit > 0) {
            let has_the_digit = |(_, state): &(&Point, &u8)| (**state - 1) >> digit & 1 == 1;
            let layer =
                points.iter().zip(&self.states).filter(has_the_digit).map(|(point, _)| *point);
            code = format!("{code}_{}", apgcode::strips_from(corner, &layer.collect::<Vec<_>>()));
        }
        code
    }
}

/// Puts pieces together, each moved by its offset.
fn cells_of<'a>(pieces: impl IntoIterator<Item = (&'a Piece, Point)>) -> Cells {
    let mut by_state: FxHashMap<u8, Vec<Point>> = FxHashMap::default();
    for (Piece { points, states }, offset) in pieces {
        for (index, &point) in points.iter().enumerate() {
            by_state
                .entry(states.get(index).copied().unwrap_or(1))
                .or_default()
                .push(point + offset);
        }
    }
    let parts = by_state.into_iter().map(|(state, it)| Cells::from_points(it).all_in_state(state));
    parts.reduce(|all, part| all.union(&part)).unwrap_or_default()
}

/// What all copies of an object have in common.
#[derive(Debug)]
pub struct Cycle {
    /// The cells at each generation of one period. The first point of the first phase is the
    /// origin.
    pub phases: Arc<[Piece]>,
    /// The range of the rule.
    pub range: i64,
    /// How far it moves in one period.
    pub displacement: Point,
    /// The smallest rectangle that holds every phase.
    envelope: Rect,
    /// This is costly and seldom needed, so it is worked out on first use.
    apgcode: OnceCell<String>,
}

impl Cycle {
    /// Runs `piece` alone until it recurs. Returns `None` if it dies, grows too much, or has not
    /// recurred after `longest` generations.
    fn find(piece: &Piece, longest: u64, probe: &mut Probe) -> Result<Option<Self>> {
        let mut phases = vec![piece.clone()];
        let cells = &piece.points;
        for _ in 0..longest {
            probe.check()?;
            let next = phases[phases.len() - 1].next(probe)?;
            let Some(displacement) = next.points.first().map(|&first| first - cells[0]) else {
                break;
            };
            if next.points.len() == cells.len()
                && next.points.iter().zip(cells).all(|(&now, &then)| now - then == displacement)
                && next.states == piece.states
            {
                let envelope = Rect::around(phases.iter().flat_map(|phase| &phase.points).copied());
                let apgcode = OnceCell::new();
                let range = probe.rule().range();
                return Ok(envelope.map(|envelope| Self {
                    phases: phases.into(),
                    range,
                    displacement,
                    envelope,
                    apgcode,
                }));
            }
            if next.points.len() > MOST_GROWTH_FACTOR * cells.len() + MOST_GROWTH_CELLS {
                break;
            }
            phases.push(next);
        }
        Ok(None)
    }

    /// Returns the canonical apgcode. `rule` must be the one that the cycle was found under.
    pub fn apgcode(&self, rule: &Rule) -> &str {
        self.apgcode.get_or_init(|| canonical_code(&self.phases, self.displacement, rule))
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }
}

/// Returns the apgcode of an object. It is the shortest code of any phase in any orientation that
/// the rule treats alike, and the first in alphabetical order if several are as short.
pub fn canonical_code(phases: &[Piece], displacement: Point, rule: &Rule) -> String {
    let symmetries = rule.symmetries();
    let codes = phases.iter().flat_map(|phase| symmetries.iter().map(|&way| phase.code(way)));
    let best = codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
    match (phases.len(), displacement) {
        (1, Point::ORIGIN) => format!("xs{}_{best}", phases[0].points.len()),
        (period, Point::ORIGIN) => format!("xp{period}_{best}"),
        (period, _) => format!("xq{period}_{best}"),
    }
}

/// An object in its place. Left alone, it is known at every generation, past or future.
#[derive(Debug, Clone)]
pub struct Object {
    pub cycle: Rc<Cycle>,
    /// How far from the cycle's first phase it lies at generation `since`.
    pub offset: Point,
    /// A generation at which the object is in the first phase of its cycle.
    pub since: i64,
}

impl Object {
    pub fn moves(&self) -> bool {
        self.cycle.displacement != Point::ORIGIN
    }

    pub fn is_still(&self) -> bool {
        self.cycle.period() == 1 && !self.moves()
    }

    pub fn repeat(&self) -> Repeat {
        Repeat { period: self.cycle.period(), displacement: self.cycle.displacement }
    }

    /// Returns whether the two have the same velocity.
    pub fn keeps_pace_with(&self, other: &Self) -> bool {
        self.repeat().keeps_pace_with(other.repeat())
    }

    /// Returns a rectangle that holds it throughout the period that starts at `since`.
    pub fn envelope(&self) -> Rect {
        self.cycle.envelope.moved(self.offset)
    }

    /// Returns the copy that comes `times` places later in a stream of such objects. In the stream,
    /// each copy appears `spacing.period` generations after the one before, and is moved by
    /// `spacing.displacement`. A negative `times` gives an earlier copy.
    pub fn repeated(&self, spacing: Repeat, times: i64) -> Self {
        self.shifted(spacing.displacement.times(times), spacing.period as i64 * times)
    }

    /// Returns a copy of the object that is moved `by` some cells and is `later` by some
    /// generations.
    pub fn shifted(&self, by: Point, later: i64) -> Self {
        Self { cycle: self.cycle.clone(), offset: self.offset + by, since: self.since + later }
    }

    /// Gives every cell that the object has in the period that starts at `since`. A cell may come
    /// more than once.
    pub fn footprint(&self) -> impl Iterator<Item = Point> {
        self.cycle.phases.iter().flat_map(|phase| &phase.points).map(|&cell| cell + self.offset)
    }

    pub fn points_at(&self, generation: u64) -> impl ExactSizeIterator<Item = Point> {
        let (offset, phase) = self.offset_and_phase_at(generation);
        self.cycle.phases[phase].points.iter().map(move |&cell| cell + offset)
    }

    /// Returns how far the cycle's cells must be moved to give the object at `generation`, and the
    /// index of the phase that it is in then.
    fn offset_and_phase_at(&self, generation: u64) -> (Point, usize) {
        let age = generation as i64 - self.since;
        let period = self.cycle.period() as i64;
        let offset = self.offset + self.cycle.displacement.times(age.div_euclid(period));
        (offset, age.rem_euclid(period) as usize)
    }
}

/// Returns the cells that the `objects` have at `generation`, if each of them runs undisturbed.
pub fn cells_at<'a>(objects: impl IntoIterator<Item = &'a Object>, generation: u64) -> Cells {
    cells_of(objects.into_iter().map(|object| {
        let (offset, phase) = object.offset_and_phase_at(generation);
        (&object.cycle.phases[phase], offset)
    }))
}

/// Finds the cycles of pieces, running each shape once.
pub struct CycleFinder {
    longest_period: u64,
    /// The shapes that have been run, each moved so that its first point is the origin. `None`
    /// stands for a shape that did not recur.
    known: FxHashMap<Piece, Option<Rc<Cycle>>>,
}

impl CycleFinder {
    pub fn new(longest_period: u64) -> Self {
        Self { longest_period, known: FxHashMap::default() }
    }

    /// Returns the object that `piece` is, or `None` if it does not recur when left alone. `piece`
    /// must not be empty.
    pub fn identify(
        &mut self,
        piece: &Piece,
        generation: u64,
        probe: &mut Probe,
    ) -> Result<Option<Object>> {
        let offset = piece.points[0];
        let points = piece.points.iter().map(|&cell| cell - offset).collect();
        let shape = Piece { points, states: piece.states.clone() };
        let cycle = match self.known.get(&shape) {
            Some(cycle) => cycle.clone(),
            None => {
                let cycle = Cycle::find(&shape, self.longest_period, probe)?.map(Rc::new);
                self.known.entry(shape).or_insert(cycle).clone()
            }
        };
        Ok(cycle.map(|cycle| Object { cycle, offset, since: generation as i64 }))
    }
}
