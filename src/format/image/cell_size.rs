//! Decides how large the cells of an image are, or asks.
//!
//! The pitch is the best one that fits the changes of colour and explains all that is drawn. If
//! none does, the same is tried with the image in two colours, and last each pixel may be a cell.

use super::lattice::{Lattice, inside_the_margin};
use super::pixels::{Colour, Pixels};
use super::seams::{Edges, Fit};
use crate::format::options::ReadOptions;
use crate::format::question::{Answer, Flag, Question};
use crate::life::count::counted;
use crate::life::{Error, Point, Rect, Result};

/// In a blurred image, smaller cells than this may have run into each other.
const SMALLEST_BLURRED_PITCH: f64 = 4.0;
/// An image with no more colours than this has been drawn so, and is not blurred.
const MOST_FLAT_COLOURS: usize = 6;

/// With this many edges, a pitch that fits is hardly wrong.
const MANY_EDGES: usize = 12;
const NO_GRID: &str =
    "no grid of cells was found in this image, which may be blurred or have other things in it";

/// Returns the lattice of `pixels`. `is_a_bitmap` is whether the format is one in which a pixel
/// usually is a cell.
pub fn lattice_of(pixels: &Pixels, is_a_bitmap: bool, options: &ReadOptions) -> Result<Lattice> {
    let colours = pixels.count_the_colours(MOST_FLAT_COLOURS + 1);
    let plain;
    let mut seen = pixels;
    let mut fits = possible_fits(pixels);
    if fits.is_empty() && colours > 2 {
        plain = pixels.in_two_colours();
        seen = &plain;
        fits = fits_despite_a_blur(&plain);
    }
    let lattice = |fit| Lattice::new(fit, seen, inside_the_margin(seen));
    // A blur can make the true pitch fail, and leave a fraction of it that fits.
    if let [only] = fits[..]
        && colours > 2
        && let found = lattice(only)
        && !found.is_ruled(seen)
        && !found.has_gaps(seen)
        && let times @ 2.. = found.magnification(seen)
    {
        let larger = Edges::of(seen).forced(only.pitch * times as f64);
        fits =
            if lattice(larger).could_be_blocks(seen) { vec![only, larger] } else { vec![larger] };
    }
    if let Some(side) = options.choice.cell_size.map(f64::from) {
        let is_meant = |fit: &&Fit| [fit.pitch, fit.side()].map(f64::round).contains(&side);
        let meant =
            fits.iter().find(|fit| fit.pitch.round() == side).or(fits.iter().find(is_meant));
        return Ok(lattice(meant.copied().unwrap_or_else(|| Edges::of(seen).forced(side))));
    }

    let is_the_board = |frame: Rect| {
        options.board.is_some_and(|it| [it.width(), it.height()] == [frame.width, frame.height])
    };
    let (doubt, fits) = match fits[..] {
        _ if is_the_board(pixels.area) && colours <= 2 => return Ok(lattice(Fit::PIXELS)),
        [] if colours <= 2 && (is_a_bitmap || !has_larger_cells(pixels)) => {
            return Ok(lattice(Fit::PIXELS));
        }
        [] => {
            let edges = Edges::of(pixels);
            let guess = edges.strongest_pitch().map(|pitch| edges.forced(pitch));
            let is_flat = colours <= MOST_FLAT_COLOURS;
            let doubt = format!("{NO_GRID}, so the side of a cell is only a guess");
            (doubt, guess.into_iter().chain(is_flat.then_some(Fit::PIXELS)).collect())
        }
        [blocks, _] if is_a_bitmap && blocks.pitch == 1.0 => return Ok(lattice(blocks)),
        _ if is_a_bitmap => {
            ("this bitmap may have been enlarged".into(), [&[Fit::PIXELS], &fits[..]].concat())
        }
        [only] => return Ok(lattice(only)),
        _ => match fits.iter().map(|&fit| lattice(fit)).find(|it| is_the_board(it.frame())) {
            Some(lattice) => return Ok(lattice),
            None => {
                ("each square in this image could be one cell, or a block of four".into(), fits)
            }
        },
    };
    if fits.is_empty() {
        let advice = "crop it to the grid, or give the side of a cell with --read-cell-size";
        return Err(Error::invalid(format!("{NO_GRID}: {advice}")));
    }
    let answer = |fit: Fit| {
        let side = fit.pitch.round() as u32;
        Answer::new(Flag::CellSize(side), format!("cells of {}", counted(side, "pixel")))
    };
    Err(Question::new(doubt, fits.into_iter().map(answer)).into())
}

/// Returns the possible fits of an image that has been reduced to two colours. Cells that are so
/// small that they may have run together are returned only as one side of a doubt.
fn fits_despite_a_blur(plain: &Pixels) -> Vec<Fit> {
    let fits = possible_fits(plain);
    let has_many_edges = Edges::of(plain).count() >= MANY_EDGES;
    let is_clear = |fit: &Fit| {
        fit.pitch >= SMALLEST_BLURRED_PITCH || fit.seam_width() == 0.0 && has_many_edges
    };
    if fits.iter().any(is_clear) { fits } else { Vec::new() }
}

/// Returns no fit if no pitch of 2 or more explains the image, and one if there is no doubt. If its
/// squares could be blocks, it returns two, of which that one is the first.
fn possible_fits(pixels: &Pixels) -> Vec<Fit> {
    let edges = Edges::of(pixels);
    let inner = inside_the_margin(pixels);
    let lattices = edges.fits().into_iter().map(|fit| Lattice::new(fit, pixels, inner));
    // A few edges fit many pitches by chance, if the seams may be wide and no gap or line shows
    // them.
    let is_no_chance = |lattice: &Lattice| {
        edges.count() >= MANY_EDGES
            || lattice.fit.seam_width() <= lattice.fit.pitch / 8.0
            || lattice.fit.pitch.fract() == 0.0 && lattice.has_gaps(pixels)
            || lattice.is_ruled(pixels)
    };
    let mut lattices = lattices.filter(|it| it.explains(pixels) && is_no_chance(it));
    let Some(best) = lattices.next() else { return Vec::new() };
    if best.is_ruled(pixels) {
        return vec![best.fit];
    }
    // A small pitch may fit exactly, although it only divides both the squares and the gaps
    // between them.
    let has_larger_squares =
        |it: &Lattice| it.fit.side() > 1.5 * best.fit.pitch && it.has_gaps(pixels);
    let lattice = if best.has_gaps(pixels) { None } else { lattices.find(has_larger_squares) };
    let lattice = lattice.unwrap_or(best);
    // Two blocks that are one cell apart have a gap of half their side between them. In an image
    // that has been scaled it is only about that wide.
    let Fit { pitch, .. } = lattice.fit;
    let has_gaps_of_a_cell = lattice.has_gaps(pixels)
        && pitch.fract() != 0.0
        && edges.count() < MANY_EDGES
        && (lattice.fit.seam_width() - pitch / 3.0).abs() < 0.6;
    let half = lattice.fit.side() / 2.0;
    let exact = edges.fit(half).filter(|fit| lattice.has_gaps(pixels) && fit.seam_width() == 0.0);
    let as_blocks = exact
        .or_else(|| has_gaps_of_a_cell.then(|| edges.forced(pitch / 3.0)))
        .or_else(|| lattice.could_be_blocks(pixels).then(|| lattice.fit.halved()));
    as_blocks.into_iter().chain([lattice.fit]).collect()
}

/// Returns whether an image of two colours is unlikely to have a pixel for each cell. It is if it
/// has nothing but thick strokes, or long lines in both directions, or looks enlarged.
fn has_larger_cells(pixels: &Pixels) -> bool {
    const FEW_PIXELS: usize = 12;
    const LONG_LINE: i64 = 40;
    let ground =
        Colour::commonest(pixels.area.points().map(|it| pixels.at(it))).unwrap_or(Colour::WHITE);
    let is_ink = |pixel: Point| pixels.area.contains(pixel) && !pixels.at(pixel).is_like(ground);
    let ink = || pixels.area.points().filter(|&it| is_ink(it));
    let is_solid = |rect: Rect| rect.points().all(is_ink);
    let is_thick = |pixel: &Point| {
        Rect::at(*pixel - Point::new(1, 1), 2, 2).points().any(|it| is_solid(Rect::at(it, 2, 2)))
    };
    let has_a_line = |width, height| ink().any(|pixel| is_solid(Rect::at(pixel, width, height)));
    let count = ink().count();
    count > FEW_PIXELS && 10 * ink().filter(is_thick).count() > 9 * count
        || has_a_line(LONG_LINE, 1) && has_a_line(1, LONG_LINE)
        || Edges::of(pixels).look_enlarged()
}
