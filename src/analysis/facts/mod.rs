//! Works out the figures by which LifeWiki describes a still life, an oscillator or a spaceship.
//! The pattern is run for one period, and its phases are compared.
//!
//! A pattern on a bounded board is said to *need* its torus, or its other edges, if it does not
//! recur in the same way on the plane.
//!
//! The lists of `phases` here have one entry more than the period: the last is the first again,
//! moved if the pattern is a spaceship.

mod anatomy;

use std::cell::LazyCell;

use anatomy::Anatomy;
pub use anatomy::rotor;

use super::objects::copies::moves_onto;
use super::objects::names;
use super::objects::object::{Piece, canonical_code};
use super::objects::repeat::Repeat;
use super::probe::Probe;
use crate::engine::{Board, Snapshot};
use crate::life::count::prime_factors;
use crate::life::rule::RuleRange;
use crate::life::{Cells, Pattern, Point, Rect, Result, Rule, Space};

/// The most memory for all the phases of a pattern. It also keeps the time to about a second.
const MOST_BYTES: usize = 64 << 20;
/// An object gets an apgcode only if it has at most this many cells in all its phases together, and
/// no side longer than the next limit.
const MOST_ENCODED_CELLS: u128 = 500_000;
const LONGEST_ENCODED_SIDE: i64 = 1 << 16;
/// The mod of a pattern that needs its torus is found by trying its turned copies in every place.
/// That is done only for a pattern of up to this many cells.
const MOST_CELLS_MATCHED: u128 = 10_000;

/// What there is to know about a still life, an oscillator or a spaceship, taken as a whole.
///
/// ```
/// use lifeboard::{GameOfLife, Pattern};
///
/// let analysis = GameOfLife::from_pattern(&Pattern::built_in("glider")?)?.analyze(100)?;
/// let facts = analysis.facts().unwrap();
/// assert_eq!((facts.name(), facts.apgcode()), (Some("glider"), Some("xq4_153")));
/// assert_eq!((facts.heat(), facts.mod_period()), (4.0, Some(2)));
/// # Ok::<(), lifeboard::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Facts {
    name: Option<&'static str>,
    apgcode: Option<String>,
    bounds: Rect,
    min_population: u128,
    max_population: u128,
    heat: f64,
    volatility: Option<f64>,
    strict_volatility: Option<f64>,
    mod_period: Option<u64>,
    /// This is `None` for a large object, and for one that needs its board.
    anatomy: Option<Anatomy>,
}

impl Facts {
    /// Returns the common name, such as `pulsar`. Only objects of Conway's rule have one.
    pub fn name(&self) -> Option<&str> {
        self.name
    }

    /// Returns the canonical apgcode. There is none for a huge pattern, for one that needs its
    /// torus, or under a rule with more than two states or a blinking background.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// Returns the bounding box at [`Analysis::settled_at`](crate::Analysis::settled_at). On a
    /// torus it may lie over the edge.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Returns the least population in a period.
    pub fn min_population(&self) -> u128 {
        self.min_population
    }

    /// Returns the greatest population in a period.
    pub fn max_population(&self) -> u128 {
        self.max_population
    }

    /// Returns the mean number of cells that change in a generation.
    pub fn heat(&self) -> f64 {
        self.heat
    }

    /// Returns the share of the cells that change, among those that are ever alive. A spaceship has
    /// none.
    pub fn volatility(&self) -> Option<f64> {
        self.volatility
    }

    /// Returns the share of the cells that change with the full period, among those that are ever
    /// alive. A spaceship has none.
    pub fn strict_volatility(&self) -> Option<f64> {
        self.strict_volatility
    }

    /// Returns its *mod*: the number of generations until it first recurs turned, mirrored or as it
    /// was. There is none for a large pattern that needs its torus, or for any pattern that needs
    /// other edges.
    pub fn mod_period(&self) -> Option<u64> {
        self.mod_period
    }

    /// Returns Catagolue's name for its symmetry, such as `C1` or `D8_1`.
    ///
    /// This and the next four are `None` for a pattern that needs its board, or that has more than
    /// 50,000 cells in all its phases.
    pub fn symmetry(&self) -> Option<&str> {
        Some(&self.anatomy.as_ref()?.symmetry)
    }

    /// Returns the cells that change at some time, in their places. A spaceship has no rotor.
    pub fn rotor(&self) -> Option<&Pattern> {
        self.anatomy.as_ref()?.rotor.as_ref()
    }

    /// Returns the cells that stay alive throughout, in their places. A spaceship has no stator.
    pub fn stator(&self) -> Option<&Pattern> {
        self.anatomy.as_ref()?.stator.as_ref()
    }

    /// Returns the range of rules, in the notation of its own, under which it runs just the same.
    /// There is one only under a two-state or a Generations rule whose background does not blink.
    pub fn rule_range(&self) -> Option<&RuleRange> {
        self.anatomy.as_ref()?.rules.as_ref()
    }

    /// Returns the same range among the isotropic rules, if its own rule is Life-like.
    pub fn isotropic_rule_range(&self) -> Option<&RuleRange> {
        self.anatomy.as_ref()?.isotropic_rules()
    }

    /// Works out the facts of `start`, which recurs as `repeat` says. Returns `None` if it is too
    /// large to go through.
    pub(crate) fn of(start: &Snapshot, repeat: Repeat, probe: &mut Probe) -> Result<Option<Self>> {
        let Some(bounds) = start.board.unwrapped_bounds() else { return Ok(None) };
        let Some(phases) = phases(start, repeat.period, probe)? else { return Ok(None) };
        let changes = phases.windows(2).map(|pair| pair[0].differences_in_state(&pair[1]));
        let mut changed = Cells::default();
        let mut total_changes = 0.0;
        for changes in changes {
            probe.check()?;
            total_changes += changes.population() as f64;
            changed = changed.union(&changes);
        }
        let share = |cells: &Cells| {
            cells.population() as f64 / changed.union(&phases[0]).population() as f64
        };
        let stays = repeat.displacement == Point::ORIGIN;
        let full_period = stays.then(|| with_full_period(&changed, &phases, probe)).transpose()?;

        // These are the phases that the pattern has on the plane, or `None` if it needs its board.
        // With edges other than those of a plain torus, they must also equal the phases on the
        // board.
        let on_the_plane = match start.board.space() {
            Space::Plane => Some(phases.clone()),
            space => phases_on_the_plane(start, repeat, probe)?
                .filter(|alone| !space.has_a_rim() || *alone == phases),
        };
        let apgcode =
            on_the_plane.as_deref().and_then(|phases| apgcode(phases, repeat, probe.rule()));
        let mod_period = match &on_the_plane {
            Some(phases) => mod_on_the_plane(phases, probe.rule()),
            None => mod_on_a_torus(start, &phases, probe)?,
        };
        let populations = || phases.iter().map(Cells::population);
        Ok(Some(Self {
            name: apgcode.as_deref().and_then(|code| names::of(code, probe.rule())),
            apgcode,
            bounds,
            min_population: populations().min().unwrap_or(0),
            max_population: populations().max().unwrap_or(0),
            heat: total_changes / repeat.period as f64,
            volatility: stays.then(|| share(&changed)),
            strict_volatility: full_period.as_ref().map(share),
            mod_period,
            anatomy: on_the_plane.and_then(|phases| Anatomy::of(&phases, stays, probe.rule())),
        }))
    }
}

/// Returns the cells at each generation from `start` to one period later, both included. Returns
/// `None` if they would take too much memory, as estimated from the first.
fn phases(start: &Snapshot, period: u64, probe: &mut Probe) -> Result<Option<Vec<Cells>>> {
    let mut universe = probe.universe_at(start);
    let mut phases = vec![start.board.cells()];
    let bytes = Board::Plane(phases[0].clone()).bytes().saturating_mul(period as usize);
    if bytes > MOST_BYTES.min(probe.memory()) {
        return Ok(None);
    }
    for _ in 0..period {
        probe.advance(&mut universe, 1)?;
        phases.push(universe.board().cells());
    }
    Ok(Some(phases))
}

/// Returns the phases that a pattern on a bounded board has on the plane, or `None` if it does not
/// recur there in the same way.
fn phases_on_the_plane(
    start: &Snapshot,
    repeat: Repeat,
    probe: &mut Probe,
) -> Result<Option<Vec<Cells>>> {
    let cells = start.board.unwrapped_cells();
    let expected = cells.moved(repeat.displacement)?;
    let alone = probe.isolated(cells);
    if probe.rule().has_b0() || probe.after(&alone, repeat.period)?.board != Board::Plane(expected)
    {
        return Ok(None);
    }
    phases(&alone, repeat.period, probe)
}

/// Returns those of the `changed` cells that repeat only with the full period, and with no shorter
/// one.
///
/// A shorter period would divide `period / p` for some prime factor p of the period, so only those
/// quotients are tried. For period 12 they are 6 and 4.
fn with_full_period(changed: &Cells, phases: &[Cells], probe: &mut Probe) -> Result<Cells> {
    let period = phases.len() - 1;
    let mut full = changed.clone();
    for prime in prime_factors(period as u64).into_iter().map(|prime| prime as usize) {
        let mut differing = Cells::default();
        for (early, late) in phases.iter().zip(&phases[period / prime..]) {
            probe.check()?;
            differing = differing.union(&early.differences_in_state(late));
        }
        full = full.intersection(&differing);
    }
    Ok(full)
}

/// Returns the canonical apgcode, or `None` if the pattern is too large, or the rule has B0 or more
/// than two states.
fn apgcode(phases: &[Cells], repeat: Repeat, rule: &Rule) -> Option<String> {
    let bounds = phases[0].bounds()?;
    let phases = &phases[1..];
    if rule.states() > 2 || rule.has_b0() {
        return None;
    }
    let is_small = bounds.width.max(bounds.height) <= LONGEST_ENCODED_SIDE
        && phases.iter().map(Cells::population).sum::<u128>() <= MOST_ENCODED_CELLS;
    let points = |cells: &Cells| Piece::alive(cells.points().collect());
    is_small.then(|| {
        canonical_code(&phases.iter().map(points).collect::<Vec<_>>(), repeat.displacement, rule)
    })
}

/// Returns the phases that could be a turned or mirrored copy of the first, each with its age. Such
/// a phase comes at a proper divisor of the period, and has the same population as the first.
fn likely_mods(phases: &[Cells]) -> impl Iterator<Item = (u64, &Cells)> {
    let period = phases.len() as u64 - 1;
    (1..period).zip(&phases[1..]).filter(move |&(age, cells)| {
        period.is_multiple_of(age) && cells.population() == phases[0].population()
    })
}

/// Returns the mod of a pattern on the plane. Returns `None` for a huge pattern on hexagons, where
/// turning is done cell by cell and is slow.
fn mod_on_the_plane(phases: &[Cells], rule: &Rule) -> Option<u64> {
    let ways = rule.symmetries();
    if phases[0].population() > MOST_ENCODED_CELLS && !ways.iter().all(|way| way.keeps_squares()) {
        return None;
    }
    let copies = LazyCell::new(|| {
        let first = phases[0].centred();
        Vec::from_iter(ways.iter().map(|&way| first.turned(way).centred()))
    });
    let first_copy = likely_mods(phases).find(|(_, cells)| copies.contains(&cells.centred()));
    Some(first_copy.map_or(phases.len() as u64 - 1, |it| it.0))
}

/// Returns the mod of a pattern that needs its torus. A torus can be given a quarter turn only if
/// it is square, and with other edges there is no answer.
fn mod_on_a_torus(start: &Snapshot, phases: &[Cells], probe: &mut Probe) -> Result<Option<u64>> {
    let Some(size) = start.board.space().plain_torus() else { return Ok(None) };
    let mut ways = probe.rule().symmetries();
    ways.retain(|way| way.keeps_squares() && (size.width() == size.height() || !way.tilts_rows()));
    for (age, cells) in likely_mods(phases) {
        if cells.population() > MOST_CELLS_MATCHED {
            return Ok(None);
        }
        let later = probe.after(start, age)?.board;
        let reach = size.width().max(size.height());
        for turned in ways.iter().map(|&way| phases[0].turned(way)) {
            probe.check()?;
            let points: Vec<Point> = turned.points().collect();
            let keeps_states =
                |&by: &Point| points.iter().all(|&it| later.state(it + by) == turned.state(it));
            if moves_onto(&points, &later, reach as u64).iter().any(keeps_states) {
                return Ok(Some(age));
            }
        }
    }
    Ok(Some(phases.len() as u64 - 1))
}
