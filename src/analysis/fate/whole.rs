//! Searches for a generation at which the whole pattern recurs. On a bounded board every pattern
//! does so in the end. This is also the only search in a tube and where the background blinks, and
//! it is tried first on the plane under a rule that is not plain.
//!
//! The run is cut into stretches that grow longer with its age. Each generation of a stretch is
//! compared with the one at the start of that stretch (Brent's method). So a cycle is found once a
//! stretch starts within the cycle and is at least as long as its period.

use super::Analysis;
use super::ash::common_period;
use crate::analysis::objects::census;
use crate::analysis::objects::copies::moves_onto;
use crate::analysis::objects::object::{Object, cells_at};
use crate::analysis::objects::repeat::Repeat;
use crate::analysis::objects::separate::{Separation, separate};
use crate::analysis::probe::Probe;
use crate::engine::{Board, Snapshot};
use crate::life::count::grouped;
use crate::life::{Error, Point, Rect, Result};

/// A repeat in another place is looked for only in a pattern of up to this many cells, and only for
/// the number of generations below.
const MOST_SPACESHIP_CELLS: u128 = 5000;
const LONGEST_SPACESHIP_PERIOD: u64 = 256;
/// When the pattern is split into objects, the longest period that is looked for is that of the
/// whole pattern, kept between these two limits. The first is enough for a glider, and the second
/// keeps the work short.
const SHORTEST_OBJECT_SEARCH: u64 = 4;
const LONGEST_OBJECT_PERIOD: u64 = 1024;
/// The shortest stretch, in generations, unless the horizon comes sooner.
const SHORTEST_INTERVAL: u64 = 32;
/// The length of the last stretch. It starts at the horizon, to find a cycle that began just before
/// it.
const LAST_INTERVAL: u64 = 4096;
/// On a board without an end, the last stretch is given up if the pattern grows to more than this
/// many times its cells. It would otherwise cost far more than all the generations that were asked
/// for.
const MOST_GROWTH_IN_A_CYCLE: u128 = 8;
/// For that limit, a smaller pattern counts as having this many cells.
const FEW_CELLS: u128 = 64;
/// The largest bounding box, in cells, on a board without an end. What spreads further is most
/// likely flying apart, and costs ever more to step.
const LARGEST_AREA_WITHOUT_END: u128 = 1 << 21;

/// On a board without an end, a pattern is taken to explode once it has more than this many cells,
/// and has also grown by more than the factor below since the start.
const MANY_CELLS: u128 = 100_000;
const MOST_GROWTH: u128 = 16;

/// Looks for a cycle of the whole pattern. Returns `None` if none has been found by the end of the
/// stretch that starts at the `horizon`. On a board without an end, it also returns `None` if the
/// pattern is wider or higher than `longest_side` at the start of a stretch.
pub fn search(probe: &mut Probe, horizon: u64, longest_side: i64) -> Result<Option<Analysis>> {
    let start = probe.start;
    let mut universe = probe.universe_at(start);
    let space = start.board.space();
    let most_cells = start.board.population().saturating_mul(MOST_GROWTH).max(MANY_CELLS);
    let can_move = Point::AROUND.into_iter().any(|by| space.allows_move(by));
    loop {
        let earlier = universe.snapshot();
        let population = earlier.board.population();
        let bounds = earlier.board.bounds().filter(|_| space.extent().is_none());
        if bounds.is_some_and(|it| it.width.max(it.height) > longest_side) {
            return Ok(None);
        } else if bounds.map_or(0, Rect::area) > LARGEST_AREA_WITHOUT_END {
            let generation = grouped(earlier.generation);
            return Err(Error::limit(format!("it has spread too far at generation {generation}")));
        }
        let interval = match horizon.checked_sub(earlier.generation) {
            Some(left @ 1..) => {
                ((earlier.generation - start.generation) / 2).max(SHORTEST_INTERVAL).min(left)
            }
            _ => LAST_INTERVAL,
        };
        for period in 1..=interval {
            probe.explore(&mut universe, 1)?;
            let cells = universe.population();
            if space.extent().is_none() && cells > most_cells {
                let generation = grouped(universe.generation());
                return Err(Error::limit(format!("too many cells at generation {generation}")));
            }
            if earlier.generation >= horizon
                && space.extent().is_none()
                && cells / MOST_GROWTH_IN_A_CYCLE > population.max(FEW_CELLS)
            {
                return Ok(None);
            }
            let may_have_moved = can_move
                && period <= LONGEST_SPACESHIP_PERIOD
                && population <= MOST_SPACESHIP_CELLS;
            // If the background blinks, it is the opposite after an odd number of generations. The
            // same stored cells then stand for a different pattern, so they are not a repeat.
            if cells != population || (start.blinks() && period % 2 == 1 && population > 0) {
                continue;
            }
            let board = universe.board();
            if board == earlier.board {
                return conclude(&earlier, period, Point::ORIGIN, probe).map(Some);
            } else if may_have_moved
                && let Some(by) =
                    displacement(&earlier.board, &board, period * start.rule.range() as u64)
            {
                return conclude(&earlier, period, by, probe).map(Some);
            }
        }
        if earlier.generation >= horizon {
            return Ok(None);
        }
    }
}

/// Returns the shortest move, of at most `reach`, that takes `before` to `after`.
fn displacement(before: &Board, after: &Board, reach: u64) -> Option<Point> {
    let cells: Vec<Point> = before.cells().points().collect();
    moves_onto(&cells, after, reach).into_iter().find(|&by| keeps_states(before, after, by))
}

/// Returns whether each cell of `before`, moved `by` so much, is in `after` in the same state.
fn keeps_states(before: &Board, after: &Board, by: Point) -> bool {
    before.cells().points().all(|cell| after.state(cell + by) == before.state(cell))
}

/// Returns the analysis of a pattern that is seen to recur from the snapshot `known` on, after
/// `period` generations and moved `by` so much. It goes back to find the first generation of the
/// cycle, and takes the census there.
fn conclude(known: &Snapshot, period: u64, by: Point, probe: &mut Probe) -> Result<Analysis> {
    let settled = probe.first_where(probe.start, known.generation, |probe, then| {
        let later = probe.after(then, period)?.board;
        Ok(if by == Point::ORIGIN {
            later == then.board
        } else {
            later.population() == then.board.population() && keeps_states(&then.board, &later, by)
        })
    })?;
    // Under B0 the empty background is alive too, and there are no separate objects.
    let parts = if probe.rule().has_b0() { None } else { parts_of(&settled, period, probe)? };
    let census = parts.as_ref().map_or_else(Vec::new, |parts| {
        census::tally_with_strays(&parts.objects, &parts.non_objects, probe.rule())
    });
    if let Some(ships) = parts.and_then(Separation::only_objects).filter(|_| by == Point::ORIGIN)
        && let Some(repeat) = flight_of(&ships, &settled, period, probe)?
    {
        let alone = Board::Plane(cells_at(&ships, settled.generation));
        return Analysis::repeating(&Snapshot { board: alone, ..settled }, repeat, census, probe);
    }
    Analysis::repeating(&settled, Repeat { period, displacement: by }, census, probe)
}

/// Splits a pattern that recurs after `period` into objects. If a small pattern leaves pieces over,
/// it is watched for longer. A gun and the eater of its stream, for one, are seen to belong
/// together only once a glider has flown all the way.
fn parts_of(settled: &Snapshot, period: u64, probe: &mut Probe) -> Result<Option<Separation>> {
    let mut watch = period.clamp(SHORTEST_OBJECT_SEARCH, LONGEST_OBJECT_PERIOD);
    let is_small = settled.board.population() <= MOST_SPACESHIP_CELLS;
    let is_complete = |parts: &Separation| parts.non_objects.is_empty();
    let first = separate(settled, watch, probe)?;
    if is_small && !first.as_ref().is_none_or(is_complete) {
        while watch * 2 <= LONGEST_OBJECT_PERIOD {
            watch *= 2;
            if let Some(parts) = separate(settled, watch, probe)?.filter(is_complete) {
                return Ok(Some(parts));
            }
        }
    }
    Ok(first)
}

/// Returns how `objects` move, if they are spaceships that fly together and that nothing ever
/// touches. Returns `None` on the plane and on a plain torus, where `search` sees the move itself.
///
/// Where edges are joined with a twist or a shift, `search` cannot compare a board with a moved
/// copy. So such ships are seen to recur only when they have come all the way round, after
/// `period`, and would pass for an oscillator. They count as untouched if, at each generation on
/// that way, the population is just what they would have in free flight.
fn flight_of(
    objects: &[Object],
    settled: &Snapshot,
    period: u64,
    probe: &mut Probe,
) -> Result<Option<Repeat>> {
    let Some(first) = objects.first().filter(|_| settled.board.space().has_a_rim()) else {
        return Ok(None);
    };
    if !objects.iter().all(|object| object.moves() && object.keeps_pace_with(first)) {
        return Ok(None);
    }
    let mut universe = probe.universe_at(settled);
    for _ in 0..period {
        let in_flight: usize =
            objects.iter().map(|it| it.points_at(universe.generation()).len()).sum();
        if universe.population() != in_flight as u128 {
            return Ok(None);
        }
        probe.advance(&mut universe, 1)?;
    }
    let period = common_period(objects);
    Ok(Some(Repeat { period, displacement: first.repeat().travel(period) }))
}
