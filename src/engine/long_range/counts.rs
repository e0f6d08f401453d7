//! Stepping a rule that counts over a long range, by running sums.
//!
//! With the sums of a row up to each of its cells, that of any span of it is one subtraction. So a count
//! costs a subtraction for each span of the neighbourhood, and not an addition for each cell. A square
//! is cheaper still: the sums of its columns are kept up from row to row, and then added in pairs,
//! pairs of pairs and so on.
//!
//! Sums may wrap round, which their differences undo. The loops are written for the compiler to turn
//! into vector instructions, which do twice as many sums at once if those have 16 bits.

use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

use crate::life::RangeRule;

trait Sum: Copy + PartialOrd + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn of(number: i32) -> Self;
}

impl Sum for Wrapping<u16> {
    #[inline(always)]
    fn of(number: i32) -> Self {
        Self(number as u16)
    }
}

impl Sum for Wrapping<u32> {
    #[inline(always)]
    fn of(number: i32) -> Self {
        Self(number as u32)
    }
}

/// Fills `next`, whose rows are `width` long, from the same `cells` with a margin as deep as the range.
#[inline(always)]
pub fn step(cells: &[u8], next: &mut [u8], width: usize, rule: &RangeRule) {
    if rule.has_counts_of_16_bits {
        step_with::<Wrapping<u16>>(cells, next, width, rule)
    } else {
        step_with::<Wrapping<u32>>(cells, next, width, rule)
    }
}

#[inline(always)]
fn step_with<S: Sum>(cells: &[u8], next: &mut [u8], width: usize, rule: &RangeRule) {
    let (range, spacing, zero) = (rule.range as usize, rule.spacing as usize, S::of(0));
    let (side, pitch, is_a_square) = (2 * range + 1, width + 2 * range, rule.is_a_square());
    let row = |y: usize| &cells[y * pitch..][..pitch];
    // For a square, the sums of `side` rows in each column. Otherwise the values of one row.
    let mut columns = vec![zero; pitch];
    // For a square, room to work in. Otherwise the running sums of the last `side` rows, in a ring.
    let mut sums = if is_a_square { vec![vec![zero; pitch]; 2] } else { vec![Vec::new(); side] };
    let (mut counts, mut lives) = (vec![zero; width], vec![0; width]);
    for y in 0..cells.len() / pitch {
        match y.checked_sub(side) {
            _ if !is_a_square => columns.fill(zero),
            Some(gone) => add_row(&mut columns, row(gone), -1, rule),
            None => {}
        }
        add_row(&mut columns, row(y), 1, rule);
        if !is_a_square {
            add_up(&columns, spacing, &mut sums[y % side]);
        }
        let Some(top) = (y + 1).checked_sub(side) else { continue };

        if is_a_square {
            add_columns(&columns, side, &mut sums, &mut counts);
        } else {
            sums.rotate_left(top % side);
            add_spans(&sums, rule, &mut counts);
            sums.rotate_right(top % side);
        }
        let states = &row(top + range)[range..][..width];
        decide(rule, states, &counts, &mut lives);
        let (next, after) = (&mut next[top * width..], rule.after());
        for ((next, &state), &lives) in next.iter_mut().zip(states).zip(&lives) {
            *next = after(state, lives != 0);
        }
    }
}

#[inline(always)]
fn add_row<S: Sum>(columns: &mut [S], states: &[u8], sign: i32, rule: &RangeRule) {
    let pairs = columns.iter_mut().zip(states);
    if rule.multipliers.is_empty() {
        pairs.for_each(|(sum, &state)| *sum = *sum + S::of(if state == 1 { sign } else { 0 }));
    } else {
        pairs.for_each(|(sum, &state)| *sum = *sum + S::of(sign * rule.value(state)));
    }
}

/// Each of `counts` becomes the sum of `side` columns, from its own place on. `side` is odd.
#[inline(always)]
fn add_columns<S: Sum>(columns: &[S], side: usize, work: &mut [Vec<S>], counts: &mut [S]) {
    let [narrow, wide] = work else { return };
    counts.copy_from_slice(&columns[..counts.len()]);
    for digit in 1..=side.ilog2() {
        // Sums of `2 * half` columns, from those of `half`.
        let (half, halves) = (1 << (digit - 1), if digit == 1 { columns } else { &narrow[..] });
        for ((sum, &left), &right) in wide.iter_mut().zip(halves).zip(&halves[half..]) {
            *sum = left + right;
        }
        if side & (2 * half) != 0 {
            let covered = side % (2 * half);
            counts.iter_mut().zip(&wide[covered..]).for_each(|(count, &sum)| *count = *count + sum);
        }
        std::mem::swap(narrow, wide);
    }
}

/// Each of `sums` becomes that of the `values` before its place that lie a multiple of `spacing` from
/// it. A row that adds nothing to any count gets no sums at all.
#[inline(always)]
fn add_up<S: Sum>(values: &[S], spacing: usize, sums: &mut Vec<S>) {
    sums.clear();
    if values.iter().fold(false, |any, &value| any | (value != S::of(0))) {
        sums.resize(values.len() + spacing, S::of(0));
        for first in 0..spacing {
            let mut so_far = S::of(0);
            for (sum, &value) in
                sums[first + spacing..].iter_mut().zip(&values[first..]).step_by(spacing)
            {
                so_far = so_far + value;
                *sum = so_far;
            }
        }
    }
}

/// `sums` are the running sums of the rows of the neighbourhood, from the top down.
#[inline(always)]
fn add_spans<S: Sum>(sums: &[Vec<S>], rule: &RangeRule, counts: &mut [S]) {
    counts.fill(S::of(0));
    for span in &rule.spans {
        let [x, y] = [span.start.x, span.start.y].map(|offset| (offset + rule.range) as usize);
        let Some(before) = sums[y].get(x..).filter(|sums| !sums.is_empty()) else { continue };
        let (after, weight) =
            (&before[(span.length * rule.spacing) as usize..], S::of(span.weight));
        for ((count, &before), &after) in counts.iter_mut().zip(before).zip(after) {
            *count = *count + (after - before) * weight;
        }
    }
}

/// Sets each of `lives` to whether the count is one of those for birth, or for survival.
#[inline(always)]
fn decide<S: Sum>(rule: &RangeRule, states: &[u8], counts: &[S], lives: &mut [u8]) {
    lives.fill(0);
    for (intervals, is_for_birth) in [(&rule.birth, true), (&rule.survival, false)] {
        for interval in intervals {
            let (least, spread) =
                (S::of(*interval.start()), S::of(interval.end() - interval.start()));
            for ((lives, &state), &count) in lives.iter_mut().zip(states).zip(counts) {
                *lives |= u8::from((count - least <= spread) & ((state == 0) == is_for_birth));
            }
        }
    }
}
