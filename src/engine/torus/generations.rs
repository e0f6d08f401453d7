//! A Generations rule on a bounded board: the two-state kernel, and a counter for each dying cell.

use std::array;
use std::sync::Arc;

use super::{Bitmap, Torus};
use crate::engine::Resources;
use crate::engine::kernel::{LANES, Lanes};
use crate::life::{Result, Rule, Topology};

type Words = [u64; LANES];

pub struct Generations {
    /// Of the cells in state 1.
    board: Torus,
    /// For each vector of the board, the binary digits of its cells' states less one, lowest first.
    /// That is 0 for any cell that is not dying.
    counters: Vec<Lanes>,
    digits: usize,
    /// The count at which a cell is dead.
    last_count: u16,
}

impl Generations {
    pub fn new(cells: &Bitmap, topology: Topology, rule: &Rule, resources: Resources) -> Self {
        let last_count = rule.states() - 1;
        let digits = last_count.ilog2() as usize + 1;
        let mut counters =
            vec![Lanes::default(); Bitmap::bytes(cells.size()) / size_of::<Lanes>() * digits];
        for (digit, plane) in cells.layers().skip(1).enumerate() {
            let places = counters[digit..].iter_mut().step_by(digits);
            places.zip(plane.columns().flatten()).for_each(|(counter, lanes)| *counter = *lanes);
        }
        let mut alive = cells.emptied();
        let vectors = alive.columns_mut().flatten().zip(cells.columns().flatten());
        for ((alive, cells), counter) in vectors.zip(counters.chunks_exact(digits)) {
            alive.0 = each(cells.0, dying(counter), |cells, dying| cells & !dying);
        }
        let board = Torus::new(Arc::new(alive), topology, &rule.plain(), resources);
        Self { board, counters, digits, last_count }
    }

    pub fn step(&mut self) -> Result<()> {
        let before = self.board.cells.clone();
        self.board.step()?;
        let (backend, digits, last_count) =
            (self.board.kernel.backend, self.digits, self.last_count);
        let columns = self.board.cells_mut().columns_mut().zip(before.columns());
        let counters = self.counters.chunks_exact_mut(before.band_height() * digits);
        backend.vectorize(
            #[inline(always)]
            || {
                for ((next, before), counters) in columns.zip(counters) {
                    for ((next, before), counter) in
                        next.iter_mut().zip(before).zip(counters.chunks_exact_mut(digits))
                    {
                        age(next, before, counter, last_count);
                    }
                }
            },
        );
        Ok(())
    }

    pub fn cells(&self) -> Bitmap {
        let alive = &*self.board.cells;
        let mut layers = vec![alive.emptied(); 1 + self.digits];
        let vectors = layers[0].columns_mut().flatten().zip(alive.columns().flatten());
        for ((cells, alive), counter) in vectors.zip(self.counters.chunks_exact(self.digits)) {
            cells.0 = each(alive.0, dying(counter), |alive, dying| alive | dying);
        }
        for (digit, plane) in layers[1..].iter_mut().enumerate() {
            let counters = self.counters[digit..].iter().step_by(self.digits);
            plane
                .columns_mut()
                .flatten()
                .zip(counters)
                .for_each(|(lanes, counter)| *lanes = *counter);
        }
        Bitmap::from_layers(layers)
    }
}

/// `next` is what the kernel has made of `before`. No cell is born where one is dying.
#[inline(always)]
fn age(next: &mut Lanes, before: &Lanes, counter: &mut [Lanes], last_count: u16) {
    let dying = dying(counter);
    let have_failed = each(before.0, next.0, |before, next| before & !next);
    next.0 = each(next.0, dying, |next, dying| next & !dying);
    // One is added for each of those cells, a digit at a time.
    let (mut carry, mut still_dying) = (each(dying, have_failed, |a, b| a | b), [0; LANES]);
    for (place, digit) in counter.iter_mut().enumerate() {
        (digit.0, carry) = (each(digit.0, carry, |a, b| a ^ b), each(digit.0, carry, |a, b| a & b));
        let at_the_last = u64::from(last_count >> place & 1).wrapping_neg();
        still_dying = each(still_dying, digit.0, |differs, digit| differs | digit ^ at_the_last);
    }
    counter.iter_mut().for_each(|digit| digit.0 = each(digit.0, still_dying, |a, b| a & b));
}

#[inline(always)]
fn dying(counter: &[Lanes]) -> Words {
    counter.iter().fold([0; LANES], |any, digit| each(any, digit.0, |a, b| a | b))
}

#[inline(always)]
fn each(a: Words, b: Words, operation: impl Fn(u64, u64) -> u64) -> Words {
    array::from_fn(|lane| operation(a[lane], b[lane]))
}
