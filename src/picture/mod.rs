//! A window on a universe as pixels, the palettes that colour them, and PNG and GIF.

pub mod image;
mod theme;
mod trail;
mod view;

pub use theme::{Rgb, THEMES, Theme};
pub use trail::Trail;
pub use view::View;

use crate::engine::Board;
use crate::life::Point;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Colouring {
    #[default]
    Age,
    Changes,
    Plain,
}

impl Colouring {
    pub const ALL: [(&str, Self); 3] =
        [("age", Self::Age), ("changes", Self::Changes), ("plain", Self::Plain)];
}

/// What a pixel shows. Where several share one character, the greatest gives it its colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shade {
    /// Beyond the torus.
    Outside,
    Dead,
    /// Dead, but lately alive. From 0, which has nearly faded, up to [`Shade::TRAIL_STEPS`].
    Trail(u8),
    Died,
    Plain,
    /// From 0, the oldest, up to [`Shade::STEPS`].
    Youth(u8),
    /// Many cells, from 0, the sparsest, up to [`Shade::STEPS`].
    Density(u8),
    Born,
}

impl Shade {
    pub const STEPS: u8 = Trail::LONGEST as u8;
    pub const TRAIL_STEPS: u8 = 6;

    /// In order, so that a palette can be a list.
    pub fn all() -> impl Iterator<Item = Self> {
        let background =
            [Self::Outside, Self::Dead].into_iter().chain((0..Self::TRAIL_STEPS).map(Self::Trail));
        let graded = (0..Self::STEPS).map(Self::Youth).chain((0..Self::STEPS).map(Self::Density));
        background.chain([Self::Died, Self::Plain]).chain(graded).chain([Self::Born])
    }

    /// Its place in [`Shade::all`].
    pub fn index(self) -> usize {
        const GRADED: u8 = 4 + Shade::TRAIL_STEPS;
        usize::from(match self {
            Self::Outside => 0,
            Self::Dead => 1,
            Self::Trail(step) => 2 + step,
            Self::Died => GRADED - 2,
            Self::Plain => GRADED - 1,
            Self::Youth(step) => GRADED + step,
            Self::Density(step) => GRADED + Self::STEPS + step,
            Self::Born => GRADED + 2 * Self::STEPS,
        })
    }

    pub fn is_alive(self) -> bool {
        self > Self::Died
    }
}

pub struct Picture {
    pub width: usize,
    pub height: usize,
    shades: Vec<Shade>,
}

impl Picture {
    /// Costs the view's size, whatever the population.
    pub fn new(trail: &Trail, view: View, colouring: Colouring) -> Self {
        let present = trail.present();
        let mut shades = view.background(present.space());
        if view.scale > 0 {
            let counts = counts(present, view);
            // Against the densest in view, rounded up so that the colours hold still as it varies.
            let densest = counts.iter().copied().fold(2.0, f32::max).log2().ceil().exp2();
            for (shade, count) in shades.iter_mut().zip(counts).filter(|(_, count)| *count > 0.0) {
                let fullness = (count / densest).sqrt().min(1.0);
                *shade = Shade::Density((fullness * f32::from(Shade::STEPS - 1)) as u8);
            }
        } else {
            let depth = match colouring {
                Colouring::Age => Trail::LONGEST,
                Colouring::Changes => 2,
                Colouring::Plain => 1,
            };
            // Bit n is set if the cell was alive n boards ago.
            let mut lives = vec![0u32; shades.len()];
            for (ago, board) in trail.boards().take(depth).enumerate() {
                view.count(board, |pixel, _| lives[pixel] |= 1 << ago);
            }
            let known = trail.boards().take(depth).count();
            for (shade, life) in shades.iter_mut().zip(lives).filter(|(_, life)| *life != 0) {
                *shade = shade_of(life, known, colouring);
            }
        }
        Self { width: view.width, height: view.height, shades }
    }

    pub fn shade(&self, pixel: Point) -> Shade {
        let inside =
            (0..self.width as i64).contains(&pixel.x) && (0..self.height as i64).contains(&pixel.y);
        if inside {
            self.shades[pixel.y as usize * self.width + pixel.x as usize]
        } else {
            Shade::Outside
        }
    }

    pub fn is_on_board(&self, pixel: Point) -> bool {
        self.shade(pixel) != Shade::Outside
    }

    pub fn shows_life(&self) -> bool {
        self.shades.iter().any(|shade| shade.is_alive())
    }
}

fn counts(board: &Board, view: View) -> Vec<f32> {
    let mut counts = vec![0.0; view.width * view.height];
    view.count(
        board,
        #[inline(always)]
        |pixel, cells| {
            counts[pixel] += u32::try_from(cells).map_or_else(|_| cells as f32, |few| few as f32)
        },
    );
    counts
}

fn shade_of(life: u32, known: usize, colouring: Colouring) -> Shade {
    let (age, dead_for) = (life.trailing_ones() as u8, life.trailing_zeros() as u8);
    match colouring {
        Colouring::Changes if age == 0 => Shade::Died,
        Colouring::Changes if age == 1 && known > 1 => Shade::Born,
        Colouring::Changes | Colouring::Plain => Shade::Plain,
        Colouring::Age if age > 0 => Shade::Youth(Shade::STEPS - age),
        Colouring::Age => {
            Shade::TRAIL_STEPS.checked_sub(dead_for).map_or(Shade::Dead, Shade::Trail)
        }
    }
}

#[cfg(test)]
mod tests;
