//! Splitting cells into the pieces that do not affect each other.
//!
//! The cells are watched for some generations. Cells that touch belong together, and so does a
//! cell with those it came from. Pieces that would give birth to a cell if alone, and don't because
//! of each other, are then joined. That parts a pair of blocks and keeps a pulsar whole.

use rustc_hash::FxHashMap;

use super::object::{Identifier, Object, step};
use super::probe::Probe;
use crate::engine::Snapshot;
use crate::life::{Edges, Neighbourhood, Point, Result, Rule, Space, best_cut};

/// The most cells, summed over the generations watched.
const MOST_WORK: u128 = 4_000_000;

/// What a board consists of at `generation`.
pub struct Parts {
    pub generation: u64,
    pub objects: Vec<Object>,
    /// The pieces that do not recur when left alone.
    pub rest: Vec<Vec<Point>>,
}

/// Watches for `generations`, which should be at least the longest period that is to be found.
/// `None` if there are too many cells.
pub fn separate(from: &Snapshot, generations: u64, probe: &mut Probe) -> Result<Option<Parts>> {
    if from.board.population().saturating_mul(generations.into()) > MOST_WORK {
        return Ok(None);
    }
    let space = from.board.space();
    let mut parts =
        Parts { generation: from.generation + generations, objects: Vec::new(), rest: Vec::new() };
    let mut identifier = Identifier::new(generations);
    let Some(pieces) = pieces(from, generations, probe)? else { return Ok(None) };
    for mut piece in pieces {
        unwrap(&mut piece, space);
        match identifier.identify(&piece, parts.generation, probe)? {
            Some(object) => parts.objects.push(object),
            None => parts.rest.push(piece),
        }
    }
    Ok(Some(parts))
}

/// The live cells around one place, each with its offset from that place.
type LiveNeighbours = Vec<(Point, Member)>;

/// The neighbourhood of a dead cell if only the `neighbours` that are `counted` were alive.
fn neighbourhood(neighbours: &LiveNeighbours, counted: impl Fn(Member) -> bool) -> Neighbourhood {
    let offsets = neighbours.iter().filter(|(_, member)| counted(*member));
    offsets.fold(Neighbourhood::default(), |so_far, (offset, _)| so_far.with(*offset))
}

/// The cells after `generations`, piece by piece. `None` if they grow too many on the way.
fn pieces(from: &Snapshot, generations: u64, probe: &mut Probe) -> Result<Option<Vec<Vec<Point>>>> {
    let (space, rule) = (from.board.space(), probe.rule());
    let mut groups = Groups::default();
    let mut cells: Vec<Point> = from.board.cells().points().collect();
    let mut members: FxHashMap<Point, Member> =
        cells.iter().map(|&cell| (cell, groups.add())).collect();
    // The surroundings of each cell that stayed dead, but might have been born with fewer of them.
    let mut prevented_births: Vec<LiveNeighbours> = Vec::new();
    for _ in 0..generations {
        probe.check()?;
        if groups.len() as u128 > 2 * MOST_WORK {
            return Ok(None);
        }
        let mut surroundings: FxHashMap<Point, LiveNeighbours> = FxHashMap::default();
        for &cell in &cells {
            for offset in Point::AROUND {
                let place = space.wrap(cell - offset);
                surroundings.entry(place).or_default().push((offset, members[&cell]));
            }
        }
        cells = step(&cells, rule, space);
        let next: FxHashMap<Point, Member> = cells
            .iter()
            .map(|&cell| (cell, members.get(&cell).copied().unwrap_or_else(|| groups.add())))
            .collect();
        for (place, neighbours) in surroundings {
            if let Some(&member) = members.get(&place).or(next.get(&place)) {
                neighbours.into_iter().for_each(|(_, other)| groups.join(member, other));
            } else if rule.may_give_birth_with_fewer(neighbourhood(&neighbours, |_| true)) {
                prevented_births.push(neighbours);
            }
        }
        members = next;
    }
    join_groups_that_prevent_births(prevented_births, rule, &mut groups);

    let mut pieces: FxHashMap<Member, Vec<Point>> = FxHashMap::default();
    for cell in cells {
        pieces.entry(groups.root(members[&cell])).or_default().push(cell);
    }
    let mut pieces: Vec<Vec<Point>> = pieces.into_values().collect();
    pieces.sort_unstable();
    Ok(Some(pieces))
}

/// Joins all the groups around a dead cell if one of them alone would have given birth to it.
///
/// A joined group may in turn be one that would give birth, so this goes in rounds. Each round
/// first finds its cells and then joins, so that their order, and with it the orientation of the
/// pattern, does not matter.
fn join_groups_that_prevent_births(
    mut dead_cells: Vec<LiveNeighbours>,
    rule: &Rule,
    groups: &mut Groups,
) {
    loop {
        let one_group_gives_birth = |neighbours: &mut LiveNeighbours| {
            neighbours.iter_mut().for_each(|(_, member)| *member = groups.root(*member));
            let alone = |root| neighbourhood(neighbours, |member| member == root);
            neighbours.iter().any(|&(_, root)| rule.next(alone(root)))
        };
        let found: Vec<LiveNeighbours> = dead_cells.extract_if(.., one_group_gives_birth).collect();
        if found.is_empty() {
            return;
        }
        for neighbours in found {
            neighbours.iter().for_each(|&(_, other)| groups.join(neighbours[0].1, other));
        }
    }
}

/// Puts a piece that lies over the edge of a torus together, and sorts it.
fn unwrap(piece: &mut [Point], space: Space) {
    if let Space::Bounded(size, Edges::Torus) = space {
        let rect = size.rect();
        let cut = |coordinate: fn(Point) -> i64, side: i64| {
            let mut lines: Vec<i64> =
                piece.iter().map(|&cell| coordinate(cell - rect.corner())).collect();
            lines.sort_unstable();
            best_cut(lines, side)
        };
        let cut = Point::new(cut(|cell| cell.x, rect.width), cut(|cell| cell.y, rect.height));
        piece.iter_mut().for_each(|cell| *cell = space.wrap_about(*cell, cut));
    }
    piece.sort_unstable();
}

type Member = u32;

/// Disjoint sets (union-find): for each member, another of its group that is nearer to the root.
#[derive(Default)]
struct Groups(Vec<Member>);

impl Groups {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn add(&mut self) -> Member {
        let member = self.0.len() as Member;
        self.0.push(member);
        member
    }

    fn root(&mut self, mut member: Member) -> Member {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    fn join(&mut self, a: Member, b: Member) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}
