//! Splitting cells into the pieces that do not affect each other.
//!
//! The cells are watched for some generations. Cells that touch belong together, and so does a
//! cell with those it came from. Pieces that would give birth to a cell if alone, and don't because
//! of each other, are then joined. That parts a pair of blocks and keeps a pulsar whole.

use rustc_hash::FxHashMap;

use super::object::{Identifier, Object, step};
use super::probe::Probe;
use crate::engine::Snapshot;
use crate::life::{Point, Result, Space, best_cut};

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

fn pieces(from: &Snapshot, generations: u64, probe: &mut Probe) -> Result<Option<Vec<Vec<Point>>>> {
    let (space, rule) = (from.board.space(), probe.rule());
    let around = |cell: Point| Point::AROUND.map(|offset| space.wrap(cell + offset));
    let mut groups = Groups::default();
    let mut cells: Vec<Point> = from.board.cells().points().collect();
    let mut members: FxHashMap<Point, Member> =
        cells.iter().map(|&cell| (cell, groups.add())).collect();
    // The live neighbours of each dead cell that stayed dead although some of them might breed.
    let mut crowds: Vec<Vec<Member>> = Vec::new();
    let fewest_parents = (1..=8).find(|&n| rule.next(false, n)).map_or(9, usize::from);
    for _ in 0..generations {
        probe.check()?;
        if groups.len() as u128 > 2 * MOST_WORK {
            return Ok(None);
        }
        let mut neighbours: FxHashMap<Point, Vec<Member>> = FxHashMap::default();
        for cell in &cells {
            around(*cell)
                .into_iter()
                .for_each(|place| neighbours.entry(place).or_default().push(members[cell]));
        }
        cells = step(&cells, rule, space);
        let next: FxHashMap<Point, Member> = cells
            .iter()
            .map(|&cell| (cell, members.get(&cell).copied().unwrap_or_else(|| groups.add())))
            .collect();
        for (place, crowd) in neighbours {
            match members.get(&place).or(next.get(&place)) {
                Some(&member) => crowd.into_iter().for_each(|other| groups.join(member, other)),
                None if crowd.len() > fewest_parents => crowds.push(crowd),
                None => {}
            }
        }
        members = next;
    }

    // In rounds, so that the order of the crowds, and with it the orientation, does not matter.
    loop {
        let would_breed = |crowd: &mut Vec<Member>| {
            crowd.iter_mut().for_each(|member| *member = groups.leader(*member));
            let share =
                |leader: &Member| crowd.iter().filter(|&other| other == leader).count() as u8;
            crowd.iter().any(|leader| rule.next(false, share(leader)))
        };
        let entangled: Vec<Vec<Member>> = crowds.extract_if(.., would_breed).collect();
        if entangled.is_empty() {
            break;
        }
        entangled
            .iter()
            .for_each(|crowd| crowd.iter().for_each(|&other| groups.join(crowd[0], other)));
    }

    let mut pieces: FxHashMap<Member, Vec<Point>> = FxHashMap::default();
    for cell in cells {
        pieces.entry(groups.leader(members[&cell])).or_default().push(cell);
    }
    let mut pieces: Vec<Vec<Point>> = pieces.into_values().collect();
    pieces.sort_unstable();
    Ok(Some(pieces))
}

/// Puts a piece that lies over the edge of a torus together, and sorts it.
fn unwrap(piece: &mut [Point], space: Space) {
    if let Space::Torus(size) = space {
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

/// Disjoint sets.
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

    fn leader(&mut self, mut member: Member) -> Member {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    fn join(&mut self, a: Member, b: Member) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}
