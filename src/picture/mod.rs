//! A view of a universe as pixels, the themes that colour them, and PNG and GIF files.

mod canvas;
mod film;
mod font;
pub mod image;
mod overview;
mod shade;
mod theme;
mod trail;
mod view;

pub use film::Film;
pub use overview::Overview;
pub use shade::Shade;
pub use theme::{Rgb, THEMES, Theme};
pub use trail::Trail;
pub use view::View;

use crate::engine::Board;
use crate::life::cells::LAYER_WEIGHTS;
use crate::life::{Cause, Neighbourhood, Point, Rule};

/// What the colour of a cell says about it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Colouring {
    /// How long it has been alive, or dead.
    #[default]
    Age,
    /// Whether the last step changed it.
    Changes,
    /// Whether the next step will change it, and its number of live neighbours.
    Next,
    Plain,
}

impl Colouring {
    pub const ALL: [(&str, Self); 4] = [
        ("age", Self::Age),
        ("changes", Self::Changes),
        ("next", Self::Next),
        ("plain", Self::Plain),
    ];
}

/// A shade for each pixel of a view. Making one costs the view's size, whatever the population.
pub struct Picture {
    view: View,
    /// In reading order.
    shades: Vec<Shade>,
    /// For each pixel under [`Colouring::Next`], and otherwise empty.
    live_neighbours: Vec<u8>,
    /// For each pixel that is one cell under a rule with more than two states, and otherwise empty.
    states: Vec<u8>,
}

impl Picture {
    /// Where a pixel holds many cells, it shows their density whatever the colouring. Otherwise, under
    /// a rule with more than two states, it shows the state.
    pub fn new(trail: &Trail, rule: &Rule, view: View, colouring: Colouring) -> Self {
        Self::with_overview(trail, None, rule, view, colouring)
    }

    /// The same, and quicker from far away if there is an `overview` of the present board.
    pub fn with_overview(
        trail: &Trail,
        overview: Option<&Overview>,
        rule: &Rule,
        view: View,
        colouring: Colouring,
    ) -> Self {
        let present = trail.present();
        let shades = view.background(present.space());
        let mut picture = Self { view, shades, live_neighbours: Vec::new(), states: Vec::new() };
        match colouring {
            _ if view.scale > 0 => {
                let counted = overview.and_then(|overview| overview.counts(view));
                picture.shade_by_density(counted.unwrap_or_else(|| counts(present, view)));
            }
            _ if rule.states() > 2 => picture.shade_by_state(present, rule),
            Colouring::Next if !rule.is_plain() => {
                picture.shade_by_past(trail, 1, |_| Shade::Plain)
            }
            Colouring::Age => picture.shade_by_past(trail, Trail::LONGEST, shade_for_age),
            Colouring::Changes => picture.shade_by_past(trail, 2, shade_for_change),
            Colouring::Plain => picture.shade_by_past(trail, 1, |_| Shade::Plain),
            Colouring::Next => picture.shade_by_future(present, rule),
        }
        picture
    }

    /// Shows where the cells of `board` were, for a picture that has no live ones.
    pub fn add_ghost(&mut self, board: &Board) {
        self.view.count(board, |pixel, _| self.shades[pixel] = Shade::Ghost);
    }

    /// Shows cells that have died as empty, so that nobody counts them as neighbours.
    pub fn remove_the_trail(&mut self) {
        self.shades
            .iter_mut()
            .filter(|it| matches!(it, Shade::Trail(_)))
            .for_each(|it| *it = Shade::Dead);
    }

    pub fn shade(&self, pixel: Point) -> Shade {
        self.view.index_of(pixel).map_or(Shade::Outside, |index| self.shades[index])
    }

    pub fn live_neighbours(&self, pixel: Point) -> Option<u8> {
        self.live_neighbours.get(self.view.index_of(pixel)?).copied()
    }

    /// 0 unless the shades stand for states.
    pub fn state(&self, pixel: Point) -> u8 {
        self.view.index_of(pixel).and_then(|index| self.states.get(index)).copied().unwrap_or(0)
    }

    pub fn shows_life(&self) -> bool {
        self.shades.iter().any(|shade| shade.is_alive())
    }

    /// `counts` has the live cells in each pixel.
    fn shade_by_density(&mut self, counts: Vec<f32>) {
        // Against the densest in view, rounded up so that the colours hold still as it varies.
        let densest = counts.iter().copied().fold(2.0, f32::max).log2().ceil().exp2();
        for (shade, count) in self.shades.iter_mut().zip(counts).filter(|(_, count)| *count > 0.0) {
            let fullness = (count / densest).sqrt().min(1.0);
            *shade = Shade::Density((fullness * f32::from(Shade::STEPS - 1)) as u8);
        }
    }

    fn shade_by_state(&mut self, board: &Board, rule: &Rule) {
        self.states = vec![0; self.shades.len()];
        for (layer, weight) in [board].into_iter().chain(&board.planes()).zip(LAYER_WEIGHTS) {
            self.view.count(layer, |pixel, _| self.states[pixel] += weight);
        }
        let shades: Vec<Shade> =
            (1..rule.states()).map(|it| Shade::of_state(it as u8, rule)).collect();
        for (shade, &state) in
            self.shades.iter_mut().zip(&self.states).filter(|(_, state)| **state > 0)
        {
            *shade = shades.get(usize::from(state - 1)).copied().unwrap_or(Shade::Plain);
        }
    }

    /// Shades the cells that were alive in any of the last `depth` boards.
    fn shade_by_past(&mut self, trail: &Trail, depth: usize, shade_for: fn(Past) -> Shade) {
        let mut was_alive = vec![0u32; self.shades.len()];
        for (ago, board) in trail.boards().take(depth).enumerate() {
            self.view.count(board, |pixel, _| was_alive[pixel] |= 1 << ago);
        }
        let known = trail.boards().take(depth).count() as u8;
        for (shade, bits) in self.shades.iter_mut().zip(was_alive).filter(|(_, bits)| *bits != 0) {
            let (alive_for, dead_for) = (bits.trailing_ones() as u8, bits.trailing_zeros() as u8);
            *shade = shade_for(Past { alive_for, dead_for, known });
        }
    }

    fn shade_by_future(&mut self, board: &Board, rule: &Rule) {
        let Some(shown) = self.view.cells(board.space()) else { return };
        // The cells just out of view, or round the edge of a torus, are neighbours too.
        let mut neighbourhoods = vec![Neighbourhood::default(); self.shades.len()];
        board.count_by_square(shown.grown(1), 0, |cell, _| {
            for offset in Point::BLOCK {
                let place = Some(cell - offset).filter(|&place| shown.contains(place));
                if let Some(index) = place.and_then(|at| self.view.index_of(self.view.pixel_of(at)))
                {
                    neighbourhoods[index] = neighbourhoods[index].with(offset);
                }
            }
        });
        let inner = board.space().rect().grown(-1);
        for cell in shown.points().filter(|&it| board.space().has_a_rim() && !inner.contains(it)) {
            if let Some(index) = self.view.index_of(self.view.pixel_of(cell)) {
                neighbourhoods[index] = board.neighbourhood(cell);
            }
        }
        self.live_neighbours = neighbourhoods.iter().map(|&it| rule.live_neighbours(it)).collect();
        for (shade, around) in self.shades.iter_mut().zip(neighbourhoods) {
            *shade = match rule.cause(around) {
                _ if *shade == Shade::Outside => Shade::Outside,
                Cause::Survival => Shade::Plain,
                Cause::Underpopulation | Cause::Overcrowding | Cause::WrongShape => Shade::WillDie,
                Cause::Reproduction => Shade::WillBeBorn,
                Cause::StaysDead => Shade::Dead,
            };
        }
    }
}

/// The live cells in each pixel.
fn counts(board: &Board, view: View) -> Vec<f32> {
    let mut counts = vec![0.0; view.width * view.height];
    view.count(
        board,
        #[inline(always)]
        |pixel, cells| {
            // Converting from 128 bits is a call to a slow routine, and seldom needed.
            counts[pixel] += u32::try_from(cells).map_or_else(|_| cells as f32, |few| few as f32)
        },
    );
    counts
}

/// A cell's recent history, in boards of the trail.
#[derive(Clone, Copy)]
struct Past {
    alive_for: u8,
    dead_for: u8,
    /// How many boards were looked at.
    known: u8,
}

fn shade_for_age(Past { alive_for, dead_for, .. }: Past) -> Shade {
    match alive_for {
        0 => Shade::TRAIL_STEPS.checked_sub(dead_for).map_or(Shade::Dead, Shade::Trail),
        _ => Shade::Youth(Shade::STEPS - alive_for),
    }
}

fn shade_for_change(Past { alive_for, known, .. }: Past) -> Shade {
    match alive_for {
        0 => Shade::Died,
        1 if known > 1 => Shade::Born,
        _ => Shade::Plain,
    }
}

#[cfg(test)]
mod tests;
