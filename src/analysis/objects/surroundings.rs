//! Notes which live cells lie round each place, for stepping a list of cells by one generation.

use rustc_hash::FxHashMap;

use super::sets::Member;
use crate::life::cells::set_bits;
use crate::life::{Neighbourhood, Point};

/// The 3×3 block around one place, with the member of each live cell in it.
#[derive(Clone, Copy, Default)]
pub struct Surroundings {
    pub neighbourhood: Neighbourhood,
    /// These are in reading order, and mean nothing where there is no live cell.
    members: [Member; 9],
}

/// Returns the index, from 0 to 8 in reading order, of an offset from the middle of a 3×3 block.
fn index_of(offset: Point) -> usize {
    (3 * offset.y + offset.x + 4) as usize
}

impl Surroundings {
    fn indices(&self) -> impl Iterator<Item = usize> + use<> {
        set_bits(self.neighbourhood.index() as u64).map(|index| index as usize)
    }

    pub fn middle(&self) -> Option<Member> {
        let middle = index_of(Point::ORIGIN);
        (self.neighbourhood.index() >> middle & 1 == 1).then_some(self.members[middle])
    }

    pub fn members(&self) -> impl Iterator<Item = Member> {
        self.indices().map(|index| self.members[index])
    }

    pub fn replace_members(&mut self, mut by: impl FnMut(Member) -> Member) {
        self.indices().for_each(|index| self.members[index] = by(self.members[index]));
    }

    /// Returns the neighbourhood that there would be if only this `member` were alive.
    pub fn with_only(&self, member: Member) -> Neighbourhood {
        let indices = self.indices().filter(|&index| self.members[index] == member);
        Neighbourhood::from_index(indices.fold(0, |bits, index| bits | 1 << index))
    }
}

/// A patch is this many places wide and high.
const SIDE: i64 = 8;

/// A square of places, with a bit for each that has a live cell near it.
struct Patch {
    corner: Point,
    entered: u64,
    places: [Surroundings; (SIDE * SIDE) as usize],
}

/// The surroundings of the places that have a live cell near them. They are kept in patches, so
/// that the nine places round a cell mostly take one look-up between them.
#[derive(Default)]
pub struct Places {
    /// Those from `by_corner.len()` on are blank, and wait to be used again.
    patches: Vec<Patch>,
    by_corner: FxHashMap<Point, usize>,
    /// The corner and the index of the patch that was last written to.
    last: Option<(Point, usize)>,
}

impl Places {
    /// Notes that the cell at this `offset` from `place` is alive, and is this `member`.
    #[inline]
    pub fn enter(&mut self, place: Point, offset: Point, member: Member) {
        let corner = Point::new(place.x & -SIDE, place.y & -SIDE);
        let index = match self.last {
            Some((last, index)) if last == corner => index,
            _ => self.patch_at(corner),
        };
        let patch = &mut self.patches[index];
        let at = (place.y & (SIDE - 1)) * SIDE + (place.x & (SIDE - 1));
        patch.entered |= 1 << at;
        let around = &mut patch.places[at as usize];
        around.neighbourhood = around.neighbourhood.with(offset);
        around.members[index_of(offset)] = member;
    }

    fn patch_at(&mut self, corner: Point) -> usize {
        let unused = self.by_corner.len();
        let index = *self.by_corner.entry(corner).or_insert(unused);
        if index == self.patches.len() {
            self.patches.push(Patch { corner, entered: 0, places: [Surroundings::default(); _] });
        }
        self.patches[index].corner = corner;
        self.last = Some((corner, index));
        index
    }

    /// Reports each place that has been entered, and forgets them all.
    pub fn drain(&mut self, mut report: impl FnMut(Point, &Surroundings)) {
        for patch in &mut self.patches[..self.by_corner.len()] {
            for at in set_bits(std::mem::take(&mut patch.entered)) {
                let around = &mut patch.places[at as usize];
                report(patch.corner + Point::new(at % SIDE, at / SIDE), around);
                around.neighbourhood = Neighbourhood::default();
            }
        }
        self.by_corner.clear();
        self.last = None;
    }
}
