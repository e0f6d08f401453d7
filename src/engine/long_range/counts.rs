//! Stepping a rule that counts over a long range, without adding up each cell's neighbours one by
//! one.
//!
//! - For a square, the sum of each column is kept up from row to row. Then the sums of 2, 4, 8…
//!   columns each come from two sums of half as many.
//! - For any other shape, the sum of a span of a row is the difference of two running sums. Those
//!   may wrap round, which the difference undoes.
//!
//! A block of cells is treated as one long list, row after row, so that the loops are long even if
//! its rows are short. The *pitch* is the length of a row in that list. The loops are written for
//! the compiler to turn into vector instructions. Those do more sums at once if the sums have fewer
//! bits, so the narrowest type that holds the rule's counts is used.

use std::num::Wrapping;
use std::ops::{Add, Mul, RangeInclusive, Sub};

use super::changes::CELLS_AT_ONCE;
use crate::life::RangeRule;

/// An unsigned integer that wraps round, in which the counts are added up.
trait Sum: Copy + PartialOrd + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn of(number: i32) -> Self;
}

macro_rules! sums_of {
    ($($bits:ty),+) => {$(
        impl Sum for Wrapping<$bits> {
            #[inline(always)]
            fn of(number: i32) -> Self {
                Self(number as $bits)
            }
        }
    )+};
}

sums_of!(u8, u16, u32);

/// Steps `cells`, which has rows of `pitch` cells. The result has the same pitch, but is shifted:
/// at each place it has the next state of the cell that lies one range further right and one range
/// further down. That is right only where the cell's whole neighbourhood is within `cells`.
#[inline(always)]
pub fn next_states(cells: &[u8], pitch: usize, rule: &RangeRule) -> Vec<u8> {
    match rule.bits_in_a_count {
        ..=8 => next_states_with::<Wrapping<u8>>(cells, pitch, rule),
        9..=16 => next_states_with::<Wrapping<u16>>(cells, pitch, rule),
        _ => next_states_with::<Wrapping<u32>>(cells, pitch, rule),
    }
}

#[inline(always)]
fn next_states_with<S: Sum>(cells: &[u8], pitch: usize, rule: &RangeRule) -> Vec<u8> {
    let range = rule.range as usize;
    let counts = if rule.is_a_square() && rule.multipliers.is_empty() {
        sums_across(&sums_down::<S>(cells, pitch, 2 * range + 1), 2 * range + 1)
    } else {
        let mut values = vec![S::of(0); cells.len()];
        let pairs = values.iter_mut().zip(cells);
        if rule.multipliers.is_empty() {
            pairs.for_each(|(value, &state)| *value = one_if_alive(state));
        } else {
            pairs.for_each(|(value, &state)| *value = S::of(rule.value(state)));
        }
        sums_of_spans(&values, pitch, rule)
    };
    let states = &cells[range * pitch + range..];
    let mut lives = vec![0; cells.len() - 2 * range * pitch];
    for at in 0..rule.birth.len().max(rule.survival.len()) {
        let birth = Interval::<S>::new(rule.birth.get(at));
        let survival = Interval::<S>::new(rule.survival.get(at));
        for ((lives, &state), &count) in lives.iter_mut().zip(states).zip(&counts) {
            let is_dead = state == 0;
            *lives |= u8::from(is_dead & birth.has(count) | !is_dead & survival.has(count));
        }
    }
    // With two states, a cell that lives is in state 1 already.
    if rule.states > 2 {
        let after = rule.next_state_function();
        lives.iter_mut().zip(states).for_each(|(lives, &state)| *lives = after(state, *lives != 0));
    }
    lives
}

/// Some successive counts, or none, in the form that is quickest to test.
#[derive(Clone, Copy)]
struct Interval<S> {
    least: S,
    spread: S,
    is_empty: bool,
}

impl<S: Sum> Interval<S> {
    #[inline(always)]
    fn new(counts: Option<&RangeInclusive<i32>>) -> Self {
        let (least, most) = counts.map_or((0, 0), |counts| (*counts.start(), *counts.end()));
        Self { least: S::of(least), spread: S::of(most - least), is_empty: counts.is_none() }
    }

    /// A count below `least` wraps round to a large number when `least` is taken from it, so one
    /// comparison tests both ends.
    #[inline(always)]
    fn has(self, count: S) -> bool {
        (count - self.least <= self.spread) & !self.is_empty
    }
}

#[inline(always)]
fn one_if_alive<S: Sum>(state: u8) -> S {
    S::of((state == 1).into())
}

/// Returns, for each place, how many of the `count` cells from there downwards are alive.
#[inline(always)]
fn sums_down<S: Sum>(cells: &[u8], pitch: usize, count: usize) -> Vec<S> {
    let rows = cells.len() / pitch;
    let strips = pitch / CELLS_AT_ONCE;
    let cells = cells.as_chunks::<CELLS_AT_ONCE>().0;
    let mut sums = vec![[S::of(0); CELLS_AT_ONCE]; (rows + 1 - count) * strips];
    // Each strip of columns is followed downwards with its running sums in registers.
    for strip in 0..strips {
        let mut running = [S::of(0); CELLS_AT_ONCE];
        for row in 0..count - 1 {
            let cells = cells[row * strips + strip];
            (0..CELLS_AT_ONCE).for_each(|x| running[x] = running[x] + one_if_alive(cells[x]));
        }
        for row in 0..rows + 1 - count {
            let first = cells[row * strips + strip];
            let last = cells[(row + count - 1) * strips + strip];
            (0..CELLS_AT_ONCE).for_each(|x| running[x] = running[x] + one_if_alive(last[x]));
            sums[row * strips + strip] = running;
            (0..CELLS_AT_ONCE).for_each(|x| running[x] = running[x] - one_if_alive(first[x]));
        }
    }
    sums.into_flattened()
}

/// Returns, for each place, the sum of `count` of the `values` from there to the right.
#[inline(always)]
fn sums_across<S: Sum>(values: &[S], count: usize) -> Vec<S> {
    let mut sums = Vec::new();
    let mut longer = Vec::new();
    // Each round makes sums of `length` values from two sums of half as many, and one more value if
    // `length` is odd. The lengths are the leading binary digits of `count`. For 11, which is 1011
    // in binary, they are 2, 5 and 11.
    for length in (0..count.ilog2()).rev().map(|digits_left| count >> digits_left) {
        let halves = if length < 4 { values } else { &sums[..] };
        let last = &values[length - 1..];
        longer.resize(last.len(), S::of(0));
        let terms = halves.iter().zip(&halves[length / 2..]).zip(last);
        for (sum, ((&first_half, &second_half), &last)) in longer.iter_mut().zip(terms) {
            *sum = first_half + second_half + if length % 2 == 1 { last } else { S::of(0) };
        }
        std::mem::swap(&mut sums, &mut longer);
    }
    sums
}

/// Returns, for each place, the count of the cell one range further right and down, for a
/// neighbourhood of any shape. The rule gives that as *spans*, each of which is a run of cells in
/// one row that have the same weight and lie `spacing` apart.
#[inline(always)]
fn sums_of_spans<S: Sum>(values: &[S], pitch: usize, rule: &RangeRule) -> Vec<S> {
    let margins = 2 * rule.range as usize;
    let spacing = rule.spacing as usize;
    let zero = S::of(0);
    // Each is the sum of the values before its place that lie a multiple of `spacing` from it.
    let mut running = vec![zero; values.len() + spacing];
    for first in 0..spacing {
        let mut so_far = zero;
        for (sum, &value) in
            running[first + spacing..].iter_mut().zip(&values[first..]).step_by(spacing)
        {
            so_far = so_far + value;
            *sum = so_far;
        }
    }
    let has_cells: Vec<bool> =
        values.chunks(pitch).map(|row| row.iter().any(|&it| it != zero)).collect();
    let mut counts = vec![zero; values.len() - margins * pitch];
    for (top, counts) in counts.chunks_mut(pitch).enumerate() {
        for span in &rule.spans {
            let [x, y] = [span.start.x, span.start.y].map(|offset| (offset + rule.range) as usize);
            if has_cells[top + y] {
                let before = &running[(top + y) * pitch + x..];
                let after = &before[span.length as usize * spacing..];
                let weight = S::of(span.weight);
                for ((count, &before), &after) in
                    counts[..pitch - margins].iter_mut().zip(before).zip(after)
                {
                    *count = *count + (after - before) * weight;
                }
            }
        }
    }
    counts
}
