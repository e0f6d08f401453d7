//! Cells with a byte for each, kept in chunks. A chunk in which every cell is in state 0 is not
//! kept.

use std::array;

use rustc_hash::FxHashMap;

use crate::engine::edges;
use crate::life::cells::{Leaf, LeafStates};
use crate::life::{Cells, Point, Rect, Space};

/// A chunk is this many cells wide. Long rows suit the vector instructions that count the cells.
const WIDTH: i64 = 256;
const HEIGHT: i64 = 128;

/// The chunks by their top left corners, each with its cells in reading order.
#[derive(Default)]
pub struct Chunks(FxHashMap<Point, Vec<u8>>);

impl Chunks {
    pub const BYTES_EACH: usize = (WIDTH * HEIGHT) as usize;

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Cuts `area` along the chunks, and gives the corner of each chunk with the part that lies in
    /// it.
    pub fn parts_of(area: Rect) -> impl Iterator<Item = (Point, Rect)> {
        let columns = (area.x & -WIDTH..area.right()).step_by(WIDTH as usize);
        let rows = (area.y & -HEIGHT..area.bottom()).step_by(HEIGHT as usize);
        let corners = rows.flat_map(move |y| columns.clone().map(move |x| Point::new(x, y)));
        corners.filter_map(move |corner| {
            Some((corner, Rect::at(corner, WIDTH, HEIGHT).intersection(area)?))
        })
    }

    /// Returns the cells of `area` in reading order. Where the area reaches over a joined edge of
    /// `space`, it gets the cells that lie across that edge.
    pub fn read(&self, area: Rect, space: Space) -> Vec<u8> {
        let mut cells = vec![0; area.area() as usize];
        for (corner, part) in Self::parts_of(area) {
            if let Some(chunk) = self.0.get(&corner) {
                copy(part, (chunk, Rect::at(corner, WIDTH, HEIGHT)), (&mut cells, area));
            }
        }
        for patch in edges::patches(space, area) {
            // The source lies on the board, so it is read as if on the plane, without any edges.
            let source = patch.source_area();
            let shown = self.read(patch.source_area(), Space::Plane);
            // A step to the right in the patch moves the index into `shown` by this much.
            let step = (patch.right.x + patch.right.y * source.width) as isize;
            for start in (patch.area.y..patch.area.bottom()).map(|y| Point::new(patch.area.x, y)) {
                let row = &mut cells[index_in(area, start)..][..patch.area.width as usize];
                let first = index_in(source, patch.source(start));
                for (x, cell) in (0..).zip(row) {
                    *cell = shown[first.wrapping_add_signed(x * step)];
                }
            }
        }
        cells
    }

    /// Returns how many chunks side by side form a *group*, which may be stepped as one. A group is
    /// read with a margin of one `range`, which would dwarf a single chunk if the range is long. So
    /// it is about two ranges wide, or one chunk if that is more. Taller groups would save more
    /// reading, but their sums would no longer fit in the cache.
    pub fn in_a_group(range: i64) -> usize {
        (2 * range as usize).next_power_of_two().div_ceil(WIDTH as usize)
    }

    /// Returns the corner of the group that has `cell`.
    pub fn group_of(cell: Point, range: i64) -> Point {
        Point::new(cell.x & -(WIDTH * Self::in_a_group(range) as i64), cell.y & -HEIGHT)
    }

    /// Replaces the cells of `area`. `cells` holds the rectangle `layout` in reading order, and
    /// that must cover `area`. A chunk that is left empty is dropped.
    pub fn write(&mut self, area: Rect, cells: &[u8], layout: Rect) {
        for (corner, part) in Self::parts_of(area) {
            self.write_in_chunk(corner, part, cells, layout);
        }
    }

    fn write_in_chunk(&mut self, corner: Point, area: Rect, cells: &[u8], layout: Rect) {
        let chunk = self.0.entry(corner).or_insert_with(|| vec![0; Self::BYTES_EACH]);
        copy(area, (cells, layout), (chunk, Rect::at(corner, WIDTH, HEIGHT)));
        // The rows that have just been written are the likeliest to have cells.
        let (above, from_there) = chunk.split_at(((area.y - corner.y) * WIDTH) as usize);
        if from_there.chunks(WIDTH as usize).all(is_all_zero) && is_all_zero(above) {
            self.0.remove(&corner);
        }
    }

    /// Returns all the cells as a quadtree with this many `layers`.
    pub fn cells(&self, layers: usize) -> Cells {
        let mut leaves = vec![Vec::new(); layers];
        for (&corner, chunk) in &self.0 {
            for place in Rect::at(Point::ORIGIN, WIDTH / Leaf::SIDE, HEIGHT / Leaf::SIDE).points() {
                let offset = place.times(Leaf::SIDE);
                let rows = chunk[(offset.y * WIDTH + offset.x) as usize..].as_chunks().0;
                let states: LeafStates =
                    array::from_fn(|y| rows[y * (WIDTH / Leaf::SIDE) as usize]);
                if !is_all_zero(states.as_flattened()) {
                    (0..).zip(&mut leaves).for_each(|(layer, leaves)| {
                        leaves.push((corner + offset, Leaf::layer_of(&states, layer)))
                    });
                }
            }
        }
        Cells::from_layers(leaves.into_iter().map(Cells::from_leaves))
    }
}

/// Returns whether all `cells` are dead. It looks at every byte, which vector instructions do
/// faster than they could stop early.
fn is_all_zero(cells: &[u8]) -> bool {
    cells.iter().fold(0, |any, state| any | state) == 0
}

/// Returns the index of `cell` in a list that holds `area` in reading order.
fn index_in(area: Rect, cell: Point) -> usize {
    ((cell.y - area.y) * area.width + cell.x - area.x) as usize
}

/// Copies the cells of `part`. Each list of cells comes with the area that it holds in reading
/// order.
fn copy(part: Rect, (from, from_area): (&[u8], Rect), (to, to_area): (&mut [u8], Rect)) {
    let corner = part.corner();
    let width = part.width as usize;
    let from = (&from[index_in(from_area, corner)..], from_area.width as usize);
    let to = (&mut to[index_in(to_area, corner)..], to_area.width as usize);
    let height = part.height as usize;
    // A call to the library for each of many short rows would take longer than the copying.
    match width {
        4..16 => copy_in_strips::<4>(from, to, width, height),
        16..64 => copy_in_strips::<16>(from, to, width, height),
        _ => copy_strip(from, to, width, height),
    }
}

/// Copies rows of `width` cells, `STRIP` of them at a time. The last strip overlaps the one before.
fn copy_in_strips<const STRIP: usize>(
    (from, from_pitch): (&[u8], usize),
    (to, to_pitch): (&mut [u8], usize),
    width: usize,
    height: usize,
) {
    for x in (0..width).step_by(STRIP).map(|x| x.min(width - STRIP)) {
        copy_strip((&from[x..], from_pitch), (&mut to[x..], to_pitch), STRIP, height);
    }
}

/// Copies rows of `width` cells. Each list of cells comes with its pitch.
#[inline(always)]
fn copy_strip(
    (from, from_pitch): (&[u8], usize),
    (to, to_pitch): (&mut [u8], usize),
    width: usize,
    height: usize,
) {
    for y in 0..height {
        to[y * to_pitch..][..width].copy_from_slice(&from[y * from_pitch..][..width]);
    }
}
