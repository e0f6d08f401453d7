//! Finds out which cells affect each other, by watching them for some generations.
//!
//! Live cells that touch are put in one group, and a newborn cell joins the group of the cells that
//! gave birth to it. Groups are also joined if one of them alone would give birth to a cell, and
//! the others prevent that. By these rules two blocks side by side are separate groups, while a
//! pulsar is a single one.
//!
//! Under a rule with more states or a longer range, all cells that share a neighbour belong
//! together.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sets::{DisjointSets, Member};
use super::surroundings::{Places, Surroundings};
use crate::analysis::probe::Probe;
use crate::engine::Snapshot;
use crate::life::{Point, Rect, Result, Table};

/// These limit the cells, summed over the generations that are watched. The first limit applies to
/// an estimate from the first generation, and the second to the true sum.
const MOST_EXPECTED_WORK: u128 = 4_000_000;
const MOST_WORK: usize = 32_000_000;
/// How far a spark may lie from the rest of its object.
const SPARK_REACH: i64 = 4;

/// The cells before and after they were watched, each with its group. A cell is one
/// [`Member`] from its birth to its death.
pub struct Groups {
    /// The cells at the start. The cell at index n is member n.
    first: Vec<Point>,
    /// The cells at the end, each with its member.
    last: Vec<(Point, Member)>,
    sets: DisjointSets,
}

impl Groups {
    /// Watches the cells of `from` for this many `generations`. Returns `None` if there are too
    /// many cells. The rule must not have B0.
    pub fn watch(from: &Snapshot, generations: u64, probe: &mut Probe) -> Result<Option<Self>> {
        let work = from.board.population().saturating_mul(generations.into());
        if work > MOST_EXPECTED_WORK {
            return Ok(None);
        }
        let Some(table) = from.rule.table() else {
            return Self::watch_by_distance(from, generations, probe);
        };
        let space = from.board.space();
        let first: Vec<Point> = from.board.cells().points().collect();
        let mut sets = DisjointSets::default();
        let mut cells: Vec<(Point, Member)> =
            first.iter().map(|&cell| (cell, sets.add())).collect();
        // The places that stayed dead, but might have been born with fewer cells around them.
        let mut prevented_births = Vec::new();
        let mut places = Places::default();
        let mut work = 0;
        for _ in 0..generations {
            probe.check()?;
            work += cells.len();
            if work > MOST_WORK {
                return Ok(None);
            }
            // Each generation takes two passes. The first enters every live cell in the
            // surroundings of the places next to it. The second applies the rule at each of those
            // places.
            for (cell, member) in cells.drain(..) {
                space.for_each_block_with(cell, |place, offset| {
                    if offset == Point::ORIGIN || table.looks_at(offset) {
                        places.enter(place, offset, member);
                    }
                });
            }
            places.drain(|place, around| {
                let neighbourhood = around.neighbourhood;
                let lives = table.next(neighbourhood);
                // A cell that is alive, or is being born, is joined with all the live cells around
                // it.
                if let Some(member) = around.middle().or_else(|| lives.then(|| sets.add())) {
                    around.members().for_each(|other| sets.join(member, other));
                    cells.extend(lives.then_some((place, member)));
                } else if table.may_give_birth_with_fewer(neighbourhood)
                    && !sets.are_together(around.members())
                {
                    prevented_births.push(*around);
                }
            });
        }
        join_groups_that_prevent_births(prevented_births, table, &mut sets);
        Ok(Some(Self { first, last: cells, sets }))
    }

    /// Does the work of `watch` for a rule that is not plain. Cells are joined whenever some place
    /// is within range of both, and each cell of the next generation joins the cells that had its
    /// place in range.
    fn watch_by_distance(
        from: &Snapshot,
        generations: u64,
        probe: &mut Probe,
    ) -> Result<Option<Self>> {
        let space = from.board.space();
        let range = from.rule.range();
        let first: Vec<Point> = from.board.cells().points().collect();
        let mut universe = probe.universe_at(from);
        let mut sets = DisjointSets::default();
        let mut work = 0;
        let mut cells: Vec<(Point, Member)> =
            first.iter().map(|&cell| (cell, sets.add())).collect();
        for _ in 0..generations {
            work += cells.len() * (2 * range as usize + 1).pow(2);
            if work > MOST_WORK {
                return Ok(None);
            }
            // This holds each place that is within range of a cell, with one such cell. The cells
            // of the next generation can lie only in these places.
            let mut reached: FxHashMap<Point, Member> = FxHashMap::default();
            for (cell, member) in cells {
                for place in
                    Rect::at(cell, 1, 1).grown(range).points().filter_map(|it| space.resolve(it))
                {
                    sets.join(member, *reached.entry(place).or_insert(member));
                }
            }
            probe.advance(&mut universe, 1)?;
            let next = universe.board().cells().points();
            cells = next
                .map(|cell| (cell, reached.get(&cell).copied().unwrap_or_else(|| sets.add())))
                .collect();
        }
        Ok(Some(Self { first, last: cells, sets }))
    }

    /// Returns the cells that each group has at the end, in no order.
    pub fn last_cells(mut self) -> impl Iterator<Item = Vec<Point>> {
        let mut by_group: FxHashMap<Member, Vec<Point>> = FxHashMap::default();
        for (cell, member) in self.last {
            by_group.entry(self.sets.root(member)).or_default().push(cell);
        }
        by_group.into_values()
    }

    /// Joins each *spark*, a group that has died out, to a lasting group that it lay close to. Many
    /// an object throws off such cells, and is not whole without them.
    pub fn join_sparks(&mut self) {
        let lasting: FxHashSet<Member> =
            self.last.iter().map(|&(_, member)| self.sets.root(member)).collect();
        let groups: FxHashMap<Point, Member> =
            self.first.iter().zip(0..).map(|(&cell, it)| (cell, self.sets.root(it))).collect();
        let mut owners = FxHashMap::default();
        for &cell in self.first.iter().filter(|cell| !lasting.contains(&groups[cell])) {
            let near = Rect::at(cell, 1, 1).grown(SPARK_REACH).points();
            let near = near.filter(|it| groups.get(it).is_some_and(|it| lasting.contains(it)));
            if let Some(nearest) = near.min_by_key(|&other| (other - cell).distance()) {
                owners.entry(groups[&cell]).or_insert(groups[&nearest]);
            }
        }
        owners.into_iter().for_each(|(spark, owner)| self.sets.join(spark, owner));
    }

    /// Returns the cells that the group of `cell` had at the start, in no order.
    pub fn starting_cells_with(&mut self, cell: Point) -> Vec<Point> {
        let member = self.first.iter().position(|&other| other == cell);
        let group = member.map(|member| self.sets.root(member as Member));
        let numbered = self.first.iter().copied().zip(0..);
        numbered
            .filter(|&(_, it)| Some(self.sets.root(it)) == group)
            .map(|(cell, _)| cell)
            .collect()
    }
}

/// Joins all the groups around a dead cell if one of them alone would have given birth to it.
///
/// A joined group may in turn be one that would give birth, so this goes in rounds. Each round
/// first finds its cells and then joins, so that their order, and with it the orientation of the
/// pattern, does not matter.
fn join_groups_that_prevent_births(
    mut dead_cells: Vec<Surroundings>,
    table: &Table,
    sets: &mut DisjointSets,
) {
    loop {
        let one_group_gives_birth = |around: &mut Surroundings| {
            around.replace_members(|member| sets.root(member));
            around.members().any(|root| table.next(around.with_only(root)))
        };
        let found: Vec<Surroundings> = dead_cells.extract_if(.., one_group_gives_birth).collect();
        if found.is_empty() {
            return;
        }
        for around in found {
            around.members().zip(around.members().skip(1)).for_each(|(a, b)| sets.join(a, b));
        }
    }
}
