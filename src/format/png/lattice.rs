//! Finding the size and the position of the cells in an image.
//!
//! An *edge* is a column or a row of pixels that differs anywhere from the one before it. In a
//! picture of a grid, edges occur only in narrow *seams* between the cells, at a regular *pitch*. A
//! seam is as wide as the grid's lines, and wider if the picture has been scaled.
//!
//! ```text
//!   ██████░░██████░░      ░░██████
//!         ^ ^     ^ ^     ^ ^        the edges: the pitch is 8, and a seam is 2 wide
//! ```
//!
//! Every pitch is tried, in fractions of a pixel. The best is the one whose seams are narrowest for
//! its size, since that is the least likely to fit by chance. If none fits, each pixel is a cell.

use super::pixels::{Colour, Pixels};
use crate::life::{Axis, Point, Rect};

/// The widest line between two cells that is recognised, in pixels.
const WIDEST_SEAM: f64 = 8.0;
/// With fewer edges than this, a pitch of two pixels could well be chance.
const MANY_EDGES: usize = 12;

/// The grid of cells that an image shows.
pub struct Lattice {
    /// The distance from one cell to the next, in pixels. It is the same along both axes.
    pub pitch: f64,
    seam_width: f64,
    /// The pixel in the middle of each column of cells, and of each row.
    middles: [Vec<i64>; 2],
    /// The colour all round the pattern, if there is a margin and it is that of dead cells.
    pub margin: Option<Colour>,
    /// Whether the image is one plain square, which could be any number of cells.
    pub is_a_guess: bool,
}

impl Lattice {
    /// Finds the grid that fits the edges best, and decides whether the margin is made of dead
    /// cells.
    pub fn of(pixels: &Pixels) -> Self {
        let edges = [Axis::X, Axis::Y].map(|axis| edges(pixels, axis));
        let inner = inside_the_margin(pixels);
        let (area, margin) =
            (inner.unwrap_or(pixels.area), inner.map(|_| pixels.at(Point::ORIGIN)));
        // This makes the lattice for a pitch and the seams of the two axes.
        let with = |pitch: f64, seams: [Seam; 2]| Self {
            middles: [(Axis::X, seams[0]), (Axis::Y, seams[1])]
                .map(|(axis, seam)| seam.middles(pitch, axis, area)),
            pitch,
            seam_width: seams[0].width.max(seams[1].width),
            margin,
            is_a_guess: false,
        };
        // Thin strokes that lie far apart also fit as seams, but then every cell between them is
        // empty. So a fit counts only if some cell differs from the margin, or from the first cell
        // if there is no margin.
        let shows_something = |lattice: &Self| {
            let first = margin.or(lattice.samples(pixels).next().map(|it| it.1));
            lattice.samples(pixels).any(|(_, it)| {
                first.is_some_and(|first| it.contrast_to(first) >= Colour::LEAST_CONTRAST)
            })
        };
        let fitting =
            fits(&edges).into_iter().map(|(pitch, seams)| with(pitch, seams)).find(shows_something);
        let mut lattice = fitting.unwrap_or_else(|| with(1.0, [Seam::default(); 2]));
        if edges.iter().all(|it| it.len() == 2)
            && lattice.middles.iter().all(|it| it.len() == 1)
            && lattice.pitch >= 2.0
        {
            // A lone square could be any number of cells. It is taken for the 2×2 still life, the
            // block.
            let corner = [area.x, area.y].map(|start| Seam { start: start as f64, width: 0.0 });
            lattice = Self { is_a_guess: true, ..with(area.width as f64 / 2.0, corner) };
        }
        // The margin may also be the grid's outermost line, or the page that the grid is on. So it
        // does not count as dead cells if it is no wider than a seam, if the grid has lines of a
        // third colour, or if the cells have several colours and none is the margin's.
        let is_thin = !pixels.area.covers(area.grown(lattice.seam_width.round() as i64 + 1));
        let is_like =
            |colour: Colour, other: Colour| colour.contrast_to(other) < Colour::LEAST_CONTRAST;
        let first = lattice.samples(pixels).next().map(|it| it.1);
        let is_solid =
            lattice.samples(pixels).all(|(_, it)| first.is_some_and(|first| is_like(it, first)));
        let is_among_the_cells =
            lattice.samples(pixels).any(|(_, it)| margin.is_some_and(|margin| is_like(it, margin)));
        if is_thin || lattice.has_lines(pixels) || !(is_solid || is_among_the_cells) {
            lattice.margin = None;
        }
        lattice
    }

    /// Gives each cell with the colour in its middle.
    pub fn samples(&self, pixels: &Pixels) -> impl Iterator<Item = (Point, Colour)> {
        let [columns, rows] = &self.middles;
        (0..).zip(rows).flat_map(move |(row, &y)| {
            (0..)
                .zip(columns)
                .map(move |(column, &x)| (Point::new(column, row), pixels.at(Point::new(x, y))))
        })
    }

    pub fn is_on_the_border(&self, cell: Point) -> bool {
        let [columns, rows] = self.middles.each_ref().map(|it| it.len() as i64);
        !Rect::new(Point::ORIGIN, columns, rows).grown(-1).contains(cell)
    }

    /// Returns whether the grid has lines. It looks at every two cells side by side that are like
    /// each other and unlike the margin, for which the top left pixel stands. There must be such a
    /// pair, and each must have a third colour between its two cells.
    fn has_lines(&self, pixels: &Pixels) -> bool {
        let [columns, rows] = &self.middles;
        let neighbours = rows.iter().flat_map(|&y| {
            columns.windows(2).map(move |it| (Point::new(it[0], y), Point::new(it[1], y)))
        });
        let mut pairs = neighbours.filter(|&(left, right)| {
            !pixels.differ(left, right) && pixels.differ(left, Point::ORIGIN)
        });
        let are_parted = |(left, right): (Point, Point)| {
            Rect::spanning(left, right)
                .points()
                .any(|it| pixels.differ(it, left) && pixels.differ(it, Point::ORIGIN))
        };
        pairs.next().is_some_and(are_parted) && pairs.all(are_parted)
    }
}

/// The position and the width of one seam along an axis, in pixels. The other seams lie whole
/// pitches away from it, and every edge is within one of them.
#[derive(Clone, Copy, Default)]
struct Seam {
    start: f64,
    width: f64,
}

impl Seam {
    /// Returns the narrowest seam that holds all the `edges` at this pitch. Returns `None` if it
    /// would be wider than `WIDEST_SEAM`, or than half the pitch less one pixel.
    fn holding(edges: &[i64], pitch: f64) -> Option<Self> {
        let first = edges.first().map_or(0.0, |&it| it as f64);
        let (mut least, mut most) = (0.0f64, 0.0f64);
        for &edge in edges {
            // This is the signed distance to the nearest point that is whole pitches from `first`.
            let offset = (edge as f64 - first + pitch / 2.0).rem_euclid(pitch) - pitch / 2.0;
            (least, most) = (least.min(offset), most.max(offset));
            if most - least > WIDEST_SEAM.min(pitch / 2.0 - 1.0) {
                return None;
            }
        }
        Some(Self { start: first + least, width: most - least })
    }

    /// Returns the pixel in the middle of each cell in `area`.
    fn middles(self, pitch: f64, axis: Axis, area: Rect) -> Vec<i64> {
        let (start, side) = (axis.of(area.corner()) as f64, axis.side(area) as f64);
        // The middle of a cell is halfway from the end of one seam to the start of the next. This
        // is the first such point within the area.
        let first = start + (self.start + (self.width + pitch) / 2.0 - start).rem_euclid(pitch);
        let middles = (0..).map(|cells| first + f64::from(cells) * pitch);
        middles.take_while(|&it| it < start + side).map(|it| it as i64).collect()
    }
}

/// Returns the positions of the edges along `axis`, in rising order.
fn edges(pixels: &Pixels, axis: Axis) -> Vec<i64> {
    let mut is_an_edge = vec![false; axis.side(pixels.area) as usize];
    for pixel in pixels.area.points().filter(|&it| axis.of(it) > 0) {
        is_an_edge[axis.of(pixel) as usize] |= pixels.differ(pixel, pixel - axis.point(1, 0));
    }
    (0..).zip(is_an_edge).filter_map(|(at, is_an_edge)| is_an_edge.then_some(at)).collect()
}

/// Returns what lies inside a plain margin, if there is one on all four sides.
fn inside_the_margin(pixels: &Pixels) -> Option<Rect> {
    let inner = Rect::around(pixels.area.points().filter(|&it| pixels.differ(it, Point::ORIGIN)))?;
    pixels.area.covers(inner.grown(1)).then_some(inner)
}

/// Returns the best few pitches that fit, best first, each with the seams of both axes.
fn fits(edges: &[Vec<i64>; 2]) -> Vec<(f64, [Seam; 2])> {
    const MOST_FITS: usize = 16;
    let span =
        edges.iter().filter_map(|it| Some(it.last()? - it.first()?)).max().unwrap_or(0) as f64;
    // Whole pitches are tried, and also fractions from 3 upwards. The step between fractions is
    // such that the seam at the far end of `span` moves by a quarter of a pixel.
    let fractions = std::iter::successors(Some(3.0), |pitch| Some(pitch + pitch / span / 4.0));
    let pitches = (2..=span as u32).map(f64::from).chain(fractions.take_while(|&it| it < span));
    let fit =
        |pitch| Some((pitch, [Seam::holding(&edges[0], pitch)?, Seam::holding(&edges[1], pitch)?]));
    let merit =
        |(pitch, seams): &(f64, [Seam; 2])| pitch / (seams[0].width.max(seams[1].width) + 1.0);
    let smallest_pitch = if edges[0].len() + edges[1].len() >= MANY_EDGES { 2.0 } else { 3.0 };
    let mut fits: Vec<_> = pitches.filter(|&it| it >= smallest_pitch).filter_map(fit).collect();
    fits.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    fits.dedup_by(|a, b| (a.0 - b.0).abs() < 0.5);
    fits.truncate(MOST_FITS);
    fits
}
