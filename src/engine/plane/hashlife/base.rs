//! Where HashLife's recursion ends: four leaves, stepped by the kernel.

use crate::engine::kernel::{Circuit, Lanes, Simd, Square, Task};
use crate::life::cells::Leaf;

/// Gives the middle of four leaves after at most eight generations.
pub struct Base<'a> {
    pub leaves: [&'a Leaf; 4],
    pub generations: u32,
}

impl Task for Base<'_> {
    type Output = Leaf;

    /// Each half word of a leaf holds an even row in its low 16 bits and an odd row in its high 16.
    /// A row of the square is a row of a western leaf with that of an eastern leaf above its bits.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<S>) -> Leaf {
        let [nw, ne, sw, se] = self.leaves;
        let (west, east) = (simd.load(stacked(nw, sw)), simd.load(stacked(ne, se)));
        let low = simd.splat(0x0000_ffff_0000_ffff);
        let mut square = Square::<S> { even: west, odd: east };
        for part in 0..S::PARTS {
            let (west, east) = (west.as_ref()[part], east.as_ref()[part]);
            square.even.as_mut()[part] = simd.select(low, west, simd.shl::<16>(east));
            square.odd.as_mut()[part] = simd.select(low, simd.shr::<16>(west), east);
        }
        for _ in 0..self.generations {
            square.step(simd, circuit);
        }
        let middle_columns = simd.by_parts(
            #[inline(always)]
            |part| {
                let (even, odd) = (square.even.as_ref()[part], square.odd.as_ref()[part]);
                simd.select(low, simd.shr::<8>(even), simd.shl::<8>(odd))
            },
        );
        let [_, _, a, b, c, d, _, _] = simd.store(middle_columns).0;
        Leaf([a, b, c, d])
    }
}

#[inline(always)]
fn stacked(&Leaf([a, b, c, d]): &Leaf, &Leaf([e, f, g, h]): &Leaf) -> Lanes {
    Lanes([a, b, c, d, e, f, g, h])
}
