//! A still life, oscillator or spaceship, known in all its phases.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Repeat;
use super::probe::Probe;
use crate::format::apgcode;
use crate::life::{Cells, Neighbourhood, Point, Rect, Result, Rule, Symmetry};

/// A piece that grows to this many times its cells, and this many more, is taken not to recur. The
/// common oscillators and spaceships vary far less.
const MOST_GROWTH_FACTOR: usize = 8;
const MOST_GROWTH_CELLS: usize = 200;

/// The next generation of a few cells, sorted. For so few, an engine would cost more to set up than
/// it saves.
pub fn step(cells: &[Point], rule: &Rule) -> Vec<Point> {
    let mut around: FxHashMap<Point, Neighbourhood> =
        cells.iter().map(|&cell| (cell, Neighbourhood::default().with(Point::ORIGIN))).collect();
    for &cell in cells {
        for offset in Point::AROUND {
            let neighbourhood = around.entry(cell - offset).or_default();
            *neighbourhood = neighbourhood.with(offset);
        }
    }
    let lives = |(cell, neighbourhood)| rule.next(neighbourhood).then_some(cell);
    let mut next: Vec<Point> = around.into_iter().filter_map(lives).collect();
    next.sort_unstable();
    next
}

/// What all copies of an object have in common.
#[derive(Debug)]
pub struct Cycle {
    phases: Vec<Vec<Point>>,
    /// How far it moves in one period.
    pub displacement: Point,
    /// The smallest rectangle that holds every phase.
    envelope: Rect,
    /// Costly, and not needed of every one.
    apgcode: OnceCell<String>,
}

impl Cycle {
    /// Runs `cells`, which are sorted, alone until they recur.
    fn find(cells: &[Point], longest: u64, probe: &mut Probe) -> Result<Option<Self>> {
        let mut phases = vec![cells.to_vec()];
        for _ in 0..longest {
            probe.check()?;
            let next = step(&phases[phases.len() - 1], probe.rule());
            let Some(displacement) = next.first().map(|&first| first - cells[0]) else { break };
            if next.len() == cells.len()
                && next.iter().zip(cells).all(|(&now, &then)| now - then == displacement)
            {
                let envelope = Rect::around(phases.iter().flatten().copied());
                let apgcode = OnceCell::new();
                return Ok(envelope.map(|envelope| Self {
                    phases,
                    displacement,
                    envelope,
                    apgcode,
                }));
            }
            if next.len() > MOST_GROWTH_FACTOR * cells.len() + MOST_GROWTH_CELLS {
                break;
            }
            phases.push(next);
        }
        Ok(None)
    }

    /// `rule` is the one that it was found under.
    pub fn apgcode(&self, rule: &Rule) -> &str {
        self.apgcode.get_or_init(|| canonical_code(&self.phases, self.displacement, rule))
    }

    pub fn first_phase(&self) -> &[Point] {
        &self.phases[0]
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }
}

/// Of every phase in every orientation that the rule treats alike, the shortest code, and of those
/// the first.
pub fn canonical_code(phases: &[Vec<Point>], displacement: Point, rule: &Rule) -> String {
    let symmetries = rule.symmetries();
    let code = |cells: &[Point], way: Symmetry| {
        apgcode::strips(&cells.iter().map(|&cell| way.apply(cell)).collect::<Vec<_>>())
    };
    let codes = phases.iter().flat_map(|cells| symmetries.iter().map(|&way| code(cells, way)));
    let best = codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
    match (phases.len(), displacement) {
        (1, Point::ORIGIN) => format!("xs{}_{best}", phases[0].len()),
        (period, Point::ORIGIN) => format!("xp{period}_{best}"),
        (period, _) => format!("xq{period}_{best}"),
    }
}

/// An object in its place. Left alone, it is known at every generation, past or future.
#[derive(Debug, Clone)]
pub struct Object {
    pub cycle: Rc<Cycle>,
    /// How far from the cycle's first phase it lies at generation `since`.
    offset: Point,
    pub since: i64,
}

impl Object {
    pub fn moves(&self) -> bool {
        self.cycle.displacement != Point::ORIGIN
    }

    #[cfg(feature = "app")]
    pub fn is_still(&self) -> bool {
        self.cycle.period() == 1 && !self.moves()
    }

    pub fn repeat(&self) -> Repeat {
        Repeat { period: self.cycle.period(), displacement: self.cycle.displacement }
    }

    pub fn keeps_pace_with(&self, other: &Self) -> bool {
        self.repeat().keeps_pace_with(other.repeat())
    }

    /// A rectangle that holds it throughout the period that starts at `since`.
    pub fn envelope(&self) -> Rect {
        self.cycle.envelope.moved(self.offset)
    }

    /// The copy of it that comes so many `times` the `spacing` later and further on.
    pub fn repeated(&self, spacing: Repeat, times: i64) -> Self {
        self.shifted(spacing.displacement.times(times), spacing.period as i64 * times)
    }

    /// The copy of it that lies further on `by` so much, so many generations `later`.
    pub fn shifted(&self, by: Point, later: i64) -> Self {
        Self { cycle: self.cycle.clone(), offset: self.offset + by, since: self.since + later }
    }

    /// Where it has cells in the period that starts at `since`, with repeats.
    #[cfg(feature = "app")]
    pub fn footprint(&self) -> impl Iterator<Item = Point> {
        self.cycle.phases.iter().flatten().map(|&cell| cell + self.offset)
    }

    /// The same as [`Object::envelope`], for the period that `generation` is in.
    #[cfg(feature = "app")]
    pub fn envelope_at(&self, generation: u64) -> Rect {
        self.cycle.envelope.moved(self.offset_and_phase_at(generation).0)
    }

    pub fn points_at(&self, generation: u64) -> impl ExactSizeIterator<Item = Point> {
        let (offset, phase) = self.offset_and_phase_at(generation);
        self.cycle.phases[phase].iter().map(move |&cell| cell + offset)
    }

    fn offset_and_phase_at(&self, generation: u64) -> (Point, usize) {
        let (age, period) = (generation as i64 - self.since, self.cycle.period() as i64);
        let offset = self.offset + self.cycle.displacement.times(age.div_euclid(period));
        (offset, age.rem_euclid(period) as usize)
    }
}

pub fn cells_at<'a>(objects: impl IntoIterator<Item = &'a Object>, generation: u64) -> Cells {
    Cells::from_points(objects.into_iter().flat_map(|object| object.points_at(generation)))
}

/// Finds the cycles of pieces, running each shape once.
pub struct Identifier {
    longest_period: u64,
    known: FxHashMap<Vec<Point>, Option<Rc<Cycle>>>,
}

impl Identifier {
    pub fn new(longest_period: u64) -> Self {
        Self { longest_period, known: FxHashMap::default() }
    }

    /// `piece` is sorted and not empty. `None` if it does not recur when left alone.
    pub fn identify(
        &mut self,
        piece: &[Point],
        generation: u64,
        probe: &mut Probe,
    ) -> Result<Option<Object>> {
        let offset = piece[0];
        let shape: Vec<Point> = piece.iter().map(|&cell| cell - offset).collect();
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
