//! Shades cells by how long they have been alive or dead.
//!
//! The work goes back through the trail one board at a time, with a bit for each cell. A cell gets
//! its shade at the first board in which it differs from the present. The shades are kept as one
//! bitmap for each binary digit of their index, and become a byte for each pixel only at the end.

use std::array::from_fn;

use super::shade::ShadeIndex;
use super::{Shade, Trail, View};
use crate::life::cells::Leaf;
use crate::life::{Point, Rect};

/// For each byte, a word whose byte n is that byte's bit n.
static SPREAD: [u64; 256] = {
    let mut spread = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        spread[byte] = spread[byte / 2] << 8 | byte as u64 & 1;
        byte += 1;
    }
    spread
};

/// For how many boards of the trail a cell has been alive or dead, including the present one. One
/// of the two numbers is 0.
#[derive(Clone, Copy)]
pub struct Past {
    alive_for: u8,
    dead_for: u8,
    /// How many boards were looked at.
    known: u8,
}

pub fn shade_for_age(Past { alive_for, dead_for, .. }: Past) -> Shade {
    match alive_for {
        0 => Shade::TRAIL_STEPS.checked_sub(dead_for).map_or(Shade::Dead, Shade::Fading),
        _ => Shade::Youth(Shade::STEPS - alive_for),
    }
}

pub fn shade_for_change(Past { alive_for, known, .. }: Past) -> Shade {
    match alive_for {
        0 => Shade::Died,
        1 if known > 1 => Shade::Born,
        _ => Shade::Plain,
    }
}

/// Shades the cells that were alive in any of the last `depth` boards, including the present one.
/// `shade_for` chooses the shade from how long a cell has been alive or dead. A pixel of the `view`
/// must be one cell.
#[inline(always)]
pub fn shade(
    shades: &mut [ShadeIndex],
    view: View,
    trail: &Trail,
    depth: usize,
    shade_for: fn(Past) -> Shade,
) {
    let space = trail.present().space();
    let Some(shown) = view.cells(space) else { return };
    let corner = Point::new(shown.x & -Leaf::SIDE, shown.y & -Leaf::SIDE);
    let window =
        Rect::spanning(corner, Point::new((shown.right() - 1) | 15, (shown.bottom() - 1) | 15));
    let digits = digits(window, trail, depth, shade_for);
    let across = (window.width / Leaf::SIDE) as usize;
    // These are the rows of cells of one row of leaves.
    let mut band = vec![[0; 16]; 16 * across];
    for (index, top) in (window.y..window.bottom()).step_by(16).enumerate() {
        for column in 0..across {
            let rows = spread(&digits, index * across + column);
            band[column..].iter_mut().step_by(across).zip(rows).for_each(|(it, row)| *it = row);
        }
        for (y, row) in
            (top..shown.bottom()).zip(band.chunks(across)).filter(|&(y, _)| y >= shown.y)
        {
            let first = view.pixel_of(Point::new(window.x, y));
            let columns = view.columns(space, shown, y);
            let pixels = &mut shades[first.y as usize * view.width..][columns.clone()];
            let cells = row.as_flattened().iter().skip((columns.start as i64 - first.x) as usize);
            pixels.iter_mut().zip(cells).for_each(|(pixel, cell)| pixel.0 ^= cell);
        }
    }
}

/// Puts the `digits` of the leaf with this `index` together, into a byte for each cell.
#[inline(always)]
fn spread(digits: &[Vec<Leaf>; 8], index: usize) -> [[u8; 16]; 16] {
    let mut eights = [0u64; 32];
    for (place, digit) in digits.iter().enumerate() {
        if let Some(Leaf(words)) = digit.get(index).filter(|&&leaf| leaf != Leaf::EMPTY) {
            for (eight, &bits) in eights.iter_mut().zip(words.map(u64::to_le_bytes).as_flattened())
            {
                *eight |= SPREAD[usize::from(bits)] << place;
            }
        }
    }
    pulp::cast(eights.map(u64::to_le))
}

/// Returns a bitmap of the `window` for each binary digit of a shade's index. A bit is set where
/// the digit of a cell's shade differs from that of [`Shade::Dead`]. The bitmap of a digit in which
/// no shade differs is left without any leaves.
#[inline(always)]
fn digits(
    window: Rect,
    trail: &Trail,
    depth: usize,
    shade_for: fn(Past) -> Shade,
) -> [Vec<Leaf>; 8] {
    let known = trail.boards().take(depth).count() as u8;
    let now = trail.present().leaves_in(window);
    let mut digits: [Vec<Leaf>; 8] = Default::default();
    // These are the cells for which no board that differs has been found yet.
    let mut unchanged = vec![Leaf([u64::MAX; 4]); now.len()];
    // Before the first board that is known, every cell counts as dead.
    let earlier = trail.boards().take(depth).skip(1).map(|board| board.leaves_in(window));
    for (ago, mut changed) in (1..).zip(earlier.chain([vec![Leaf::EMPTY; now.len()]])) {
        for ((then, now), unchanged) in changed.iter_mut().zip(&now).zip(&mut unchanged) {
            then.0 = from_fn(|at| unchanged.0[at] & (now.0[at] ^ then.0[at]));
            unchanged.0 = from_fn(|at| unchanged.0[at] ^ then.0[at]);
        }
        let living = Past { alive_for: ago, dead_for: 0, known };
        let dead = Past { alive_for: 0, dead_for: ago, known };
        let indices = [living, dead].map(|past| shade_for(past).index() ^ Shade::Dead.index());
        for (place, digit) in digits.iter_mut().enumerate() {
            let [living, dead] = indices.map(|index| u64::from(index >> place & 1).wrapping_neg());
            if living | dead != 0 {
                digit.resize(now.len(), Leaf::EMPTY);
                for ((Leaf(digit), Leaf(changed)), Leaf(now)) in
                    digit.iter_mut().zip(&changed).zip(&now)
                {
                    *digit = from_fn(|at| {
                        digit[at] | changed[at] & (now[at] & living | !now[at] & dead)
                    });
                }
            }
        }
    }
    digits
}
