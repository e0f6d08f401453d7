//! Finds the glider of a rule. That is Life's if it flies under the rule, or else the first
//! built-in spaceship of the rule. Failing that, it is the smallest spaceship that small patterns
//! give off, or the commonest of the smallest.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::analysis::objects::object::cells_at;
use crate::analysis::objects::separate::separate;
use crate::analysis::probe::Probe;
use crate::catalogue::{Behaviour, ENTRIES};
use crate::engine::{Board, Resources, Snapshot};
use crate::life::{Cells, Error, Pattern, Point, Result, Rule};
use crate::pool;

/// The patterns that fit in 3×3 are tried first. If they give no ship, so many soups follow.
const SOUPS: u64 = 3000;
const SOUP_SIDE: usize = 10;
/// Each is run for so many generations, or until it has more cells than this.
const LONGEST_RUN: u64 = 256;
const MOST_CELLS: u128 = 150;
/// Its ships are then found if their periods are no longer than this.
const LONGEST_PERIOD: u64 = 48;

/// Returns the glider of `rule`, as a pattern with that rule.
pub fn of(rule: &Rule, resources: &Resources) -> Result<Pattern> {
    let alone = |cells| Snapshot { board: Board::Plane(cells), rule: rule.clone(), generation: 0 };
    let of_life = alone(Pattern::built_in("glider")?.cells);
    let four_steps_on = Probe::new(&of_life, resources).after(&of_life, 4)?;
    if four_steps_on.board.cells() == of_life.board.cells().moved(Point::new(1, 1))? {
        return Ok(of_life.to_pattern(Default::default()));
    }
    let mut ships = ENTRIES.iter().filter(|it| matches!(it.behaviour, Behaviour::Spaceship { .. }));
    if let Some(entry) = ships.find(|entry| entry.own_rule() == *rule) {
        return Ok(alone(entry.pattern().cells).to_pattern(Default::default()));
    }
    let small = (1..512).map(|bits: u32| {
        let places = Point::THREE_BY_THREE.into_iter().zip(0..);
        Ok(Cells::from_points(places.filter(|(_, bit)| bits >> bit & 1 == 1).map(|it| it.0)))
    });
    let soups =
        (0..SOUPS).map(|number| Ok(Pattern::soup(number, SOUP_SIDE, SOUP_SIDE, 0.5)?.cells));
    let batches: [Result<Vec<Cells>>; 2] = [small.collect(), soups.collect()];
    for batch in batches {
        let ships = pool::map(&batch?, resources.threads, |cells| {
            ships_from(&alone(cells.clone()), &resources.with_threads(1))
        })?;
        let mut counts: BTreeMap<String, (u64, Cells)> = BTreeMap::new();
        for (apgcode, cells) in ships.into_iter().flatten() {
            counts.entry(apgcode).or_insert((0, cells)).0 += 1;
        }
        let best =
            counts.into_values().min_by_key(|(count, cells)| (cells.population(), Reverse(*count)));
        if let Some((_, cells)) = best {
            return Ok(alone(cells.centred()).to_pattern(Default::default()));
        }
    }
    Err(Error::unsupported(format!(
        "no glider is known for {rule}, and none comes out of small patterns"
    )))
}

/// Returns the apgcode and the cells of each spaceship that `start` gives off.
fn ships_from(start: &Snapshot, resources: &Resources) -> Result<Vec<(String, Cells)>> {
    let probe = &mut Probe::new(start, resources);
    let mut universe = probe.universe_at(start);
    while universe.generation() < LONGEST_RUN && (1..=MOST_CELLS).contains(&universe.population()) {
        probe.advance(&mut universe, 8)?;
    }
    // What explodes is watched only briefly, since it costs more with each generation.
    let watch = if universe.population() > MOST_CELLS { 4 } else { LONGEST_PERIOD };
    let Some(parts) = separate(&universe.snapshot(), watch, probe)? else { return Ok(Vec::new()) };
    let ships = parts.objects.iter().filter(|object| object.moves());
    let described = ships.map(|ship| {
        (ship.cycle.apgcode(&start.rule).to_owned(), cells_at([ship], parts.generation))
    });
    Ok(described.collect())
}
