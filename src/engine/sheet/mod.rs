//! A bounded board as a *sheet* with a byte for each cell, for rules that the kernel can't run.
//!
//! Around the cells lies a margin as deep as the rule's range. Before each step it is filled with what
//! lies beyond the edges, so that stepping needs no thought for them.

mod counts;

use super::torus::Bitmap;
use super::{Resources, threads};
use crate::life::cells::{LAYER_WEIGHTS, layer_has, set_bits};
use crate::life::{Block, Cells, Extension, Point, Rect, Rule, Size, Space, Topology};

/// With fewer, handing work to another thread costs more than it saves.
const CELLS_PER_THREAD: usize = 1 << 16;

pub struct Sheet<'a> {
    rule: &'a Rule,
    space: Space,
    resources: Resources,
    /// The board with its margin, whose cells both of these hold in reading order.
    area: Rect,
    cells: Vec<u8>,
    next: Vec<u8>,
}

/// Some whole rows of a sheet to be stepped.
struct Band<'a> {
    /// With the rows of margin above and below.
    cells: &'a [u8],
    next: &'a mut [u8],
    /// The length of a row, with its margins.
    pitch: usize,
}

impl<'a> Sheet<'a> {
    /// With the sums that counting takes.
    pub fn bytes(size: Size, rule: &Rule) -> usize {
        let area = size.rect().grown(rule.range());
        2 * area.area() as usize
            + area.width as usize * (2 * rule.range() as usize + 4) * size_of::<i32>()
    }

    pub fn new(board: &Bitmap, topology: Topology, rule: &'a Rule, resources: Resources) -> Self {
        let area = board.size().rect().grown(rule.range());
        let [mut cells, next] = [(); 2].map(|()| vec![0; area.area() as usize]);
        for (layer, weight) in board.layers().zip(LAYER_WEIGHTS) {
            layer.visit_words(board.size().rect(), |start, word| {
                set_bits(word).for_each(|x| cells[index_in(area, start) + x as usize] += weight);
            });
        }
        Self { rule, space: Space::Bounded(board.size(), topology), resources, area, cells, next }
    }

    /// `empty` has the board's size.
    pub fn cells(&self, empty: Bitmap) -> Bitmap {
        let (board, mut layers) =
            (self.space.rect(), vec![empty; Cells::layers_for(self.rule.states())]);
        for y in board.y..board.bottom() {
            let row =
                &self.cells[index_in(self.area, Point::new(board.x, y))..][..board.width as usize];
            for (states, x) in row.chunks(64).zip((board.x..).step_by(64)) {
                let is_occupied = states.iter().fold(0, |any, state| any | state) != 0;
                for (index, layer) in layers.iter_mut().enumerate().filter(|_| is_occupied) {
                    let word = states
                        .iter()
                        .rfold(0, |word, &it| word << 1 | u64::from(layer_has(index, it)));
                    layer.paint(Point::new(x, y), word, true);
                }
            }
        }
        Bitmap::from_layers(layers)
    }

    pub fn step(&mut self) {
        self.fill_the_margin();
        let (pitch, range, board) =
            (self.area.width as usize, self.rule.range() as usize, self.space.rect());
        let threads =
            threads::count(board.area() as usize / CELLS_PER_THREAD, || self.resources.threads());
        let (margin, band) = (range * pitch, (board.height as usize).div_ceil(threads) * pitch);
        let rows = &mut self.next[margin..][..board.height as usize * pitch];
        let bands = rows.chunks_mut(band).enumerate().map(|(index, next)| Band {
            cells: &self.cells[index * band..][..next.len() + 2 * margin],
            next,
            pitch,
        });
        threads::share(threads, bands, |bands| {
            bands.for_each(|band| match self.rule.extension() {
                Some(Extension::Range(rule)) => self.resources.backend.vectorize(
                    #[inline(always)]
                    || counts::step(band, rule),
                ),
                _ => band.step_by_blocks(self.rule),
            });
        });
        std::mem::swap(&mut self.cells, &mut self.next);
    }

    /// A dead margin is never written to.
    fn fill_the_margin(&mut self) {
        let (space, area, board) = (self.space, self.area, self.space.rect());
        let index = |x: i64, y: i64| index_in(area, Point::new(x, y));
        let (range, is_wide) = (self.rule.range() as usize, board.width >= self.rule.range());
        for y in
            (board.y..board.bottom()).chain(area.y..board.y).chain(board.bottom()..area.bottom())
        {
            let is_beside = (board.y..board.bottom()).contains(&y);
            match space.topology() {
                Some(Topology::Dead) => return,
                Some(Topology::Torus) if !is_beside => {
                    let from = index(area.x, space.wrap(Point::new(0, y)).y);
                    self.cells.copy_within(from..from + area.width as usize, index(area.x, y));
                }
                Some(Topology::Torus) if is_wide => {
                    let (first, past) = (index(board.x, y), index(board.right(), y));
                    self.cells.copy_within(first..first + range, past);
                    self.cells.copy_within(past - range..past, first - range);
                }
                _ => {
                    let middle = if is_beside { 0..0 } else { board.x..board.right() };
                    for x in (area.x..board.x).chain(middle).chain(board.right()..area.right()) {
                        let cell = space.resolve(Point::new(x, y));
                        self.cells[index(x, y)] =
                            cell.map_or(0, |it| self.cells[index(it.x, it.y)]);
                    }
                }
            }
        }
    }
}

fn index_in(area: Rect, cell: Point) -> usize {
    ((cell.y - area.y) * area.width + cell.x - area.x) as usize
}

impl Band<'_> {
    /// For a rule of range 1. A block is often the same as the one before it.
    fn step_by_blocks(self, rule: &Rule) {
        let (mut last_block, mut last_state) =
            (Block::default(), rule.next_state(&Block::default()));
        for (y, next) in self.next.chunks_mut(self.pitch).enumerate() {
            let row =
                |down: usize| self.cells[(y + down) * self.pitch..][..self.pitch].array_windows();
            for (next, ((&[a, b, c], &[d, e, f]), &[g, h, i])) in
                next[1..].iter_mut().zip(row(0).zip(row(1)).zip(row(2)))
            {
                let block = [a, b, c, d, e, f, g, h, i];
                if block != last_block {
                    (last_block, last_state) = (block, rule.next_state(&block));
                }
                *next = last_state;
            }
        }
    }
}
