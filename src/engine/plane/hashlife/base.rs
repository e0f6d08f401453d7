//! Where HashLife's recursion ends: 32×32 cells, stepped by the kernel in two vectors.

use crate::engine::kernel::gate::SELECT;
use crate::engine::kernel::{Circuit, Lanes, RowSum, Simd, Task};
use crate::life::cells::Leaf;

/// Gives the middle of four leaves after at most eight generations.
pub struct Base<'a> {
    pub leaves: [&'a Leaf; 4],
    pub generations: u32,
}

impl Task for Base<'_> {
    type Output = Leaf;

    /// A row is half a word. With the even rows in one vector and the odd rows in the other, a
    /// row's neighbours are in the other vector, at the same place or the next.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<S>) -> Leaf {
        let [nw, ne, sw, se] = self.leaves;
        let (west, east) = (simd.load(stacked(nw, sw)), simd.load(stacked(ne, se)));
        let low = simd.splat(0x0000_ffff_0000_ffff);
        let mut even = simd.gate::<SELECT>(low, west, simd.shl::<16>(east));
        let mut odd = simd.gate::<SELECT>(low, simd.shr::<16>(west), east);
        for _ in 0..self.generations {
            let (even_sum, odd_sum) = (RowSum::within(simd, even), RowSum::within(simd, odd));
            let above_even =
                RowSum { ones: simd.halves_up(odd_sum.ones), twos: simd.halves_up(odd_sum.twos) };
            let below_odd = RowSum {
                ones: simd.halves_down(even_sum.ones),
                twos: simd.halves_down(even_sum.twos),
            };
            even = circuit.next(simd, even, [above_even, even_sum, odd_sum]);
            odd = circuit.next(simd, odd, [even_sum, odd_sum, below_odd]);
        }
        let middle_columns = simd.gate::<SELECT>(low, simd.shr::<8>(even), simd.shl::<8>(odd));
        let [_, _, a, b, c, d, _, _] = simd.store(middle_columns).0;
        Leaf([a, b, c, d])
    }
}

#[inline(always)]
fn stacked(&Leaf([a, b, c, d]): &Leaf, &Leaf([e, f, g, h]): &Leaf) -> Lanes {
    Lanes([a, b, c, d, e, f, g, h])
}
