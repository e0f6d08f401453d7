//! Between [`Cells`], which have their states in layers, and the store, which has them in its squares.

use std::array;

use rustc_hash::FxHashMap;

use super::store::{Square, Store};
use crate::life::cells::{Leaf, LeafStates, MOST_LAYERS, Node, StatePart, layer_has};
use crate::life::{Cells, Result};

/// It has the level of the cells' root.
pub fn square_of(cells: &Cells, store: &mut Store) -> Square {
    cells.fold_states(|part| match part {
        StatePart::Leaf(states) => part_of_a_leaf(states, [0, 0], Leaf::LEVEL, store),
        StatePart::Quarters(quarters, level) => store.join(quarters, level),
    })
}

fn part_of_a_leaf(
    states: &LeafStates,
    [x, y]: [usize; 2],
    level: u32,
    store: &mut Store,
) -> Square {
    if level == 0 {
        return states[y][x].into();
    }
    let half = 1 << (level - 1);
    let quarters = array::from_fn(|at| {
        part_of_a_leaf(states, [x + at % 2 * half, y + at / 2 * half], level - 1, store)
    });
    store.join(quarters, level)
}

pub fn cells_of(store: &Store, root: Square, level: u32, states: u16) -> Result<Cells> {
    let mut walk = Walk { store, layers: Cells::layers_for(states), done: FxHashMap::default() };
    let layers = walk.layers_of(root, level).into_iter().map(|it| Cells::from_root(it, level));
    Ok(Cells::from_layers(layers.collect::<Result<Vec<_>>>()?))
}

struct Walk<'a> {
    store: &'a Store,
    layers: usize,
    done: FxHashMap<Square, [Node; MOST_LAYERS]>,
}

impl Walk<'_> {
    fn layers_of(&mut self, square: Square, level: u32) -> [Node; MOST_LAYERS] {
        if square == 0 {
            return Default::default();
        } else if let Some(layers) = self.done.get(&square) {
            return layers.clone();
        }
        let layers = if level == Leaf::LEVEL {
            let mut leaves = [Leaf::EMPTY; MOST_LAYERS];
            self.draw(square, level, [0, 0], &mut leaves);
            leaves.map(Node::from_leaf)
        } else {
            let mut quarters =
                self.store.quarters(square, level).map(|it| self.layers_of(it, level - 1));
            array::from_fn(|layer| {
                Node::join(quarters.each_mut().map(|it| std::mem::take(&mut it[layer])))
            })
        };
        self.done.insert(square, layers.clone());
        layers
    }

    fn draw(&self, square: Square, level: u32, [x, y]: [usize; 2], leaves: &mut [Leaf]) {
        if level == 0 {
            for (layer, leaf) in leaves[..self.layers].iter_mut().enumerate() {
                leaf.add_to_row(y, u16::from(layer_has(layer, square as u8)) << x);
            }
            return;
        }
        let half = 1 << (level - 1);
        for (at, quarter) in
            self.store.quarters(square, level).into_iter().enumerate().filter(|it| it.1 != 0)
        {
            self.draw(quarter, level - 1, [x + at % 2 * half, y + at / 2 * half], leaves);
        }
    }
}
