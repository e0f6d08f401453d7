//! Finds the distances at which the changes of colour in an image repeat.
//!
//! An *edge* is a column or a row of pixels that differs anywhere from the one before it. In a
//! picture of a grid, edges occur only in narrow *seams* between the cells, at a regular *pitch*. A
//! seam is as wide as the grid's lines, and wider if the picture has been scaled.
//!
//! ```text
//!   ██████░░██████░░      ░░██████
//!         ^ ^     ^ ^     ^ ^        the edges: the pitch is 8, and a seam is 2 wide
//! ```

use std::f64::consts::TAU;

use super::pixels::Pixels;
use crate::life::{Axis, Rect};

/// The widest line between two cells that is recognised, in pixels.
const WIDEST_SEAM: f64 = 8.0;

/// The position and the width of one seam along an axis, in pixels. The other seams lie whole
/// pitches away from it.
#[derive(Clone, Copy, Default)]
struct Seam {
    start: f64,
    width: f64,
}

/// A pitch, with the seams that it has along each axis.
#[derive(Clone, Copy)]
pub struct Fit {
    pub pitch: f64,
    seams: [Seam; 2],
}

impl Fit {
    /// Each pixel is a cell.
    pub const PIXELS: Self = Self { pitch: 1.0, seams: [Seam { start: 0.0, width: 0.0 }; 2] };

    pub fn seam_width(self) -> f64 {
        self.seams[0].width.max(self.seams[1].width)
    }

    /// Returns the side of a cell without its seam.
    pub fn side(self) -> f64 {
        self.pitch - self.seam_width()
    }

    /// Returns whether the seams are about as wide along both axes, as real lines are.
    pub fn has_even_seams(self) -> bool {
        (self.seams[0].width - self.seams[1].width).abs() <= 1.5
    }

    /// Returns a figure that is higher the less likely it is that the pitch fits by chance.
    fn merit(self) -> f64 {
        self.pitch / (self.seam_width() + 1.0)
    }

    /// Returns the fit in which each of these cells, without its seam, is 2×2 cells.
    pub fn halved(self) -> Self {
        let seams = self.seams.map(|seam| Seam { start: seam.start, width: 0.0 });
        Self { pitch: self.pitch / 2.0, seams }
    }

    /// Returns the pixel in the middle of each column of cells in `area`, and of each row.
    pub fn middles(self, area: Rect) -> [Vec<i64>; 2] {
        [(Axis::X, self.seams[0]), (Axis::Y, self.seams[1])].map(|(axis, seam)| {
            let start = axis.of(area.corner()) as f64;
            let side = axis.side(area) as f64;
            // The middle of a cell is halfway from the end of one seam to the start of the next.
            // This is the first such point within the area.
            let middle = seam.start + (seam.width + self.pitch) / 2.0;
            let first = start + (middle - start).rem_euclid(self.pitch);
            let middles = (0..).map(|cells| first + f64::from(cells) * self.pitch);
            middles.take_while(|&it| it < start + side).map(|it| it as i64).collect()
        })
    }
}

/// The edges along each axis, in rising order. Each has its place, and the number of pixels that
/// change there.
pub struct Edges([Vec<(i64, u32)>; 2]);

impl Edges {
    pub fn of(pixels: &Pixels) -> Self {
        Self([Axis::X, Axis::Y].map(|axis| {
            let mut changes = vec![0; axis.side(pixels.area) as usize];
            for pixel in pixels.area.points().filter(|&it| axis.of(it) > 0) {
                changes[axis.of(pixel) as usize] +=
                    u32::from(pixels.differ(pixel, pixel - axis.point(1, 0)));
            }
            (0..).zip(changes).filter(|&(_, count)| count > 0).collect()
        }))
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// Returns the distance from the first edge to the last, along the axis where that is longer.
    fn span(&self) -> f64 {
        let span = |edges: &Vec<(i64, u32)>| Some(edges.last()?.0 - edges.first()?.0);
        self.0.iter().filter_map(span).max().unwrap_or(0) as f64
    }

    /// Returns whether the image looks as if it has been enlarged by a small fraction. Where each
    /// pixel is a cell, nearly any pattern has a few edges right beside each other.
    pub fn look_enlarged(&self) -> bool {
        const SEVERAL_EDGES: usize = 7;
        let has_four_in_a_row =
            |edges: &Vec<(i64, u32)>| edges.windows(4).any(|it| it[3].0 - it[0].0 == 3);
        self.count() >= SEVERAL_EDGES && !self.0.iter().any(has_four_in_a_row)
    }

    /// Returns the whole pitch at which the edges repeat most strongly, if they do at any. This
    /// finds round cells too, but is only a guess.
    pub fn strongest_pitch(&self) -> Option<f64> {
        const LEAST_STRENGTH: f64 = 0.25;
        let all: f64 = self.0.iter().flatten().map(|&(_, count)| f64::from(count)).sum();
        let strength = |pitch: f64| {
            self.0
                .iter()
                .map(|edges| sum_on_a_circle(edges, pitch))
                .map(|(x, y)| x.hypot(y))
                .sum::<f64>()
                / all
        };
        let pitches = (4..=(self.span() / 3.0) as u32).map(f64::from).map(|it| (it, strength(it)));
        let strongest = pitches.max_by(|a, b| a.1.total_cmp(&b.1));
        strongest.filter(|&(_, strength)| strength >= LEAST_STRENGTH).map(|(pitch, _)| pitch)
    }

    /// Returns the best few pitches from 2 up that fit, best first.
    pub fn fits(&self) -> Vec<Fit> {
        const MOST_FITS: usize = 16;
        let span = self.span();
        // Whole pitches are tried, and also fractions. The step between fractions is such that the
        // seam at the far end of `span` moves by a quarter of a pixel.
        let fractions = std::iter::successors(Some(2.0), |pitch| Some(pitch + pitch / span / 4.0));
        let pitches = (2..=span as u32).map(f64::from).chain(fractions.take_while(|&it| it < span));
        let mut fits: Vec<Fit> = pitches.filter_map(|pitch| self.fit(pitch)).collect();
        fits.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
        let mut distinct: Vec<Fit> = Vec::new();
        for fit in fits {
            let is_new = distinct.iter().all(|known| (known.pitch - fit.pitch).abs() >= 0.5);
            if is_new && distinct.len() < MOST_FITS {
                distinct.push(fit);
            }
        }
        distinct
    }

    /// Returns the narrowest seams that hold all the edges at this pitch. Returns `None` if they
    /// would be wider than `WIDEST_SEAM`, or nearly half the pitch.
    pub fn fit(&self, pitch: f64) -> Option<Fit> {
        let seam = |edges: &[(i64, u32)]| {
            let first = edges.first().map_or(0.0, |&(at, _)| at as f64);
            let (mut least, mut most) = (0.0f64, 0.0f64);
            for &(edge, _) in edges {
                // This is the signed distance to the nearest point that is whole pitches from
                // `first`.
                let offset = (edge as f64 - first + pitch / 2.0).rem_euclid(pitch) - pitch / 2.0;
                (least, most) = (least.min(offset), most.max(offset));
                if most - least > WIDEST_SEAM.min((pitch - 1.0) / 2.0) {
                    return None;
                }
            }
            Some(Seam { start: first + least, width: most - least })
        };
        Some(Fit { pitch, seams: [seam(&self.0[0])?, seam(&self.0[1])?] })
    }

    /// Returns the fit at a pitch that is known, even if some edges lie within the cells. The seams
    /// are then put where the edges are on average.
    pub fn forced(&self, pitch: f64) -> Fit {
        let seam = |edges: &Vec<(i64, u32)>| {
            let (x, y) = sum_on_a_circle(edges, pitch);
            Seam { start: y.atan2(x) / TAU * pitch, width: 0.0 }
        };
        self.fit(pitch).unwrap_or_else(|| Fit { pitch, seams: self.0.each_ref().map(seam) })
    }
}

/// Winds the `edges` round a circle of one `pitch`, and returns the sum of their places on it. Its
/// direction is where they are on average, and its length how close together they are.
fn sum_on_a_circle(edges: &[(i64, u32)], pitch: f64) -> (f64, f64) {
    edges.iter().fold((0.0, 0.0), |(x, y), &(at, count)| {
        let (sine, cosine) = (TAU * at as f64 / pitch).sin_cos();
        (x + f64::from(count) * cosine, y + f64::from(count) * sine)
    })
}
