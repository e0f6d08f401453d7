//! Reads the present cells of the tiles, and counts them.

use rustc_hash::FxHashMap;

use super::Tiles;
use super::rows::SIDE;
use crate::engine::kernel::Lanes;
use crate::life::cells::Leaf;
use crate::life::{Cells, Point};

impl Tiles {
    pub fn cells(&self) -> Cells {
        Cells::from_layers((0..self.present.layers).map(|layer| self.cells_in_layer(layer)))
    }

    fn cells_in_layer(&self, layer: usize) -> Cells {
        let mut leaves: FxHashMap<Point, Leaf> = FxHashMap::default();
        for (id, rows) in self.present.occupied(layer) {
            // A tile starts up to twelve cells into a leaf, and so lies within 3×3 leaves.
            let corner = self.present.corner_of(id);
            let x = corner.x.rem_euclid(Leaf::SIDE);
            let y = corner.y.rem_euclid(Leaf::SIDE);
            let mut parts = [[Leaf::EMPTY; 3]; 3];
            for row in 0..SIDE as usize {
                let cells = rows.row(row) << x;
                let row = row + y as usize;
                for (column, part) in parts[row / 16].iter_mut().enumerate() {
                    part.add_to_row(row % 16, (cells >> (16 * column)) as u16);
                }
            }
            for (index, part) in
                (0..).zip(parts.as_flattened()).filter(|(_, part)| **part != Leaf::EMPTY)
            {
                let at =
                    corner - Point::new(x, y) + Point::new(index % 3, index / 3).times(Leaf::SIDE);
                let leaf = leaves.entry(at).or_default();
                *leaf = Leaf(std::array::from_fn(|word| leaf.0[word] | part.0[word]));
            }
        }
        for Point { x, y } in self.fleet.cells() {
            let leaf = leaves.entry(Point::new(x & !15, y & !15)).or_default();
            leaf.add_to_row((y & 15) as usize, 1 << (x & 15));
        }
        Cells::from_leaves(leaves.into_iter().collect())
    }

    /// Returns the number of cells that are not in state 0, which are those of each tile's first
    /// layer.
    pub fn population(&self) -> u64 {
        self.population_from(&self.tile_populations())
    }

    pub(super) fn population_from(&self, tile_populations: &[u16]) -> u64 {
        tile_populations.iter().map(|&it| u64::from(it)).sum::<u64>() + self.fleet.population()
    }

    /// Returns the population of each tile of the present grid, by its id.
    pub(super) fn tile_populations(&self) -> Vec<u16> {
        let mut populations = vec![0; self.present.id_limit()];
        let tiles = self.present.rows.chunks_exact(self.present.layers);
        self.stepper.backend.vectorize(
            #[inline(always)]
            || {
                for (population, layers) in populations.iter_mut().zip(tiles) {
                    *population = Lanes::population(&layers[0].0) as u16;
                }
            },
        );
        populations
    }
}
