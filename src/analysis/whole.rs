//! The search for a generation at which the whole pattern recurs. On a bounded board everything
//! does in the end. It is also all that is tried in a tube, and where the background blinks.
//!
//! Each generation is compared with an earlier one, which is replaced at ever longer intervals
//! (Brent's method).

use super::ash::common_period;
use super::copies::moves_onto;
use super::object::{Object, cells_at};
use super::probe::Probe;
use super::separate::{Separation, separate};
use super::{Analysis, Repeat, census};
use crate::engine::{Board, Snapshot};
use crate::life::count::grouped;
use crate::life::{Error, Point, Rect, Result};

/// A repeat in another place is looked for only in a pattern of up to this many cells, and only for
/// the number of generations below.
const MOST_SPACESHIP_CELLS: u128 = 5000;
const LONGEST_SPACESHIP_PERIOD: u64 = 256;
/// Objects are looked for with periods up to a limit that lies between these two: enough for a
/// glider, and no more than is quick.
const SHORTEST_OBJECT_SEARCH: u64 = 4;
const LONGEST_OBJECT_PERIOD: u64 = 1024;
/// The shortest stretch of generations that is searched for a cycle. The last stretch starts at the
/// horizon, to find a cycle that began just before it.
const SHORTEST_INTERVAL: u64 = 32;
const LAST_INTERVAL: u64 = 4096;
/// The last stretch is given up if a pattern without edges grows to this many times its cells. It
/// would otherwise cost far more than all the generations that were asked for.
const MOST_GROWTH_IN_A_CYCLE: u128 = 8;
const FEW_CELLS: u128 = 64;
/// The largest bounding box, in cells, on a board without an end. What spreads further is most
/// likely flying apart, and costs ever more to step.
const LARGEST_AREA_WITHOUT_END: u128 = 1 << 21;

/// A pattern without edges is taken to explode once it has this many cells, and has grown by the
/// factor below.
const MANY_CELLS: u128 = 100_000;
const MOST_GROWTH: u128 = 16;

/// Looks for a cycle of the whole pattern. Returns `None` at the `horizon`, and as soon as the
/// pattern is longer than `longest_side`.
pub fn search(probe: &mut Probe, horizon: u64, longest_side: i64) -> Result<Option<Analysis>> {
    let start = probe.start;
    let (mut universe, space) = (probe.run(start), start.board.space());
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
            let board = universe.board();
            if space.extent().is_none() && board.population() > most_cells {
                let generation = grouped(universe.generation());
                return Err(Error::limit(format!("too many cells at generation {generation}")));
            }
            if earlier.generation >= horizon
                && space.extent().is_none()
                && board.population() / MOST_GROWTH_IN_A_CYCLE > population.max(FEW_CELLS)
            {
                return Ok(None);
            }
            let may_have_moved = can_move
                && period <= LONGEST_SPACESHIP_PERIOD
                && population <= MOST_SPACESHIP_CELLS;
            // Cells that come back against the other background have another future.
            if start.blinks() && period % 2 == 1 && population > 0 {
                continue;
            } else if board == earlier.board {
                return conclude(&earlier, period, Point::ORIGIN, probe).map(Some);
            } else if may_have_moved
                && board.population() == population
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
    let parts = if probe.rule().has_b0() {
        None
    } else {
        separate(&settled, period.clamp(SHORTEST_OBJECT_SEARCH, LONGEST_OBJECT_PERIOD), probe)?
    };
    let census = parts.as_ref().map_or_else(Vec::new, |parts| {
        census::tally_with_strays(&parts.objects, &parts.rest, probe.rule())
    });
    if let Some(ships) = parts.and_then(Separation::only_objects).filter(|_| by == Point::ORIGIN)
        && let Some(repeat) = flight_of(&ships, &settled, period, probe)?
    {
        let alone = Board::Plane(cells_at(&ships, settled.generation));
        return Analysis::repeating(&Snapshot { board: alone, ..settled }, repeat, census, probe);
    }
    Analysis::repeating(&settled, Repeat { period, displacement: by }, census, probe)
}

/// Returns how `objects` move, if they are spaceships that fly together and that nothing ever
/// touches.
///
/// Where edges are joined with a twist or a shift, moving the whole board is no symmetry, so such
/// ships are only seen to recur when they have come all the way round, after `period`. A ship that
/// bounced off something on that way would not keep the populations that it has in flight.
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
    let mut universe = probe.run(settled);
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
