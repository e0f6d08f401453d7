//! Decides which cells of an image are alive, by the colour in the middle of each, or asks.

use super::lattice::Lattice;
use super::pixels::{Colour, Pixels};
use crate::format::question::{Answer, Question};
use crate::life::{Allowance, Cells, CellsBuilder, Point, Result};

/// A cell is alive if its contrast to the background is at least this share of the greatest
/// contrast that any cell has.
const LEAST_SHARE_OF_THE_CONTRAST: f32 = 0.4;
/// A cell is clearly in one of two colours if it differs from that by no more than this share.
const MOST_SHARE_OF_NOISE: f32 = 0.25;
/// Live cells may be shaded by their age. Each shade then differs from the next by no more than
/// this share, and so does the faint trail of the dead cells from the background.
const MOST_SHARE_BETWEEN_SHADES: f32 = 1.0 / 3.0;
/// Fewer shades than this are more likely a few colours with a meaning of their own.
const FEWEST_SHADES: usize = 4;
/// A shade of the live cells still stands out from the background by this share.
const LEAST_SHARE_OF_A_SHADE: f32 = 0.5;

/// Returns the live cells, and whether those are the dark ones. `are_dark_cells_alive` is what the
/// user or the format has said about that.
pub fn live_cells(
    lattice: &Lattice,
    pixels: &Pixels,
    are_dark_cells_alive: Option<bool>,
    allowance: &Allowance,
) -> Result<(Cells, bool)> {
    let colours = || lattice.cells(pixels).map(|(_, colour)| colour);
    let dead = match are_dark_cells_alive {
        Some(is_light) => extreme(colours().chain(lattice.margin), is_light),
        None => background(lattice, pixels).ok_or_else(|| {
            Question::new(
                "either the dark or the light cells could be alive",
                Answer::dark_or_light(),
            )
        })?,
    };
    let live = colours().max_by_key(|colour| colour.contrast_to(dead)).unwrap_or(dead);
    let greatest = f32::from(live.contrast_to(dead).max(2 * Colour::LEAST_CONTRAST));
    let share = |colour: Colour, other: Colour| f32::from(colour.contrast_to(other)) / greatest;
    let is_dark = are_dark_cells_alive.unwrap_or(live.lightness() <= dead.lightness());

    let strong = colours().filter(|&colour| share(colour, dead) >= LEAST_SHARE_OF_A_SHADE);
    let shades = shades_of(live, strong, |a, b| share(a, b) <= MOST_SHARE_BETWEEN_SHADES);
    let is_shaded = shades.len() >= FEWEST_SHADES;
    let is_a_third = |&(_, colour): &(Point, Colour)| {
        let is_a_shade = || {
            share(colour, dead) <= MOST_SHARE_BETWEEN_SHADES
                || shades.iter().any(|shade| shade.is_like(colour))
        };
        share(colour, dead).min(share(colour, live)) > MOST_SHARE_OF_NOISE
            && !(is_shaded && is_a_shade())
    };
    if let Some((cell, _)) =
        lattice.cells(pixels).find(is_a_third).filter(|_| are_dark_cells_alive.is_none())
    {
        let doubt = format!(
            "the cell in column {}, row {} has a third colour, which could be alive or dead",
            cell.x + 1,
            cell.y + 1
        );
        let [dark, light] = Answer::dark_or_light();
        let label = "every cell that stands out clearly".into();
        return Err(
            Question::new(doubt, [Answer { label, ..if is_dark { dark } else { light } }]).into()
        );
    }
    let mut cells = CellsBuilder::within(allowance);
    for (cell, colour) in lattice.cells(pixels) {
        if share(colour, dead) >= LEAST_SHARE_OF_THE_CONTRAST {
            cells.add_run(cell, 1)?;
        }
    }
    Ok((cells.finish()?, is_dark))
}

/// Returns the unlike `colours` that can be reached from `first` in small steps.
fn shades_of(
    first: Colour,
    colours: impl Iterator<Item = Colour>,
    is_a_small_step: impl Fn(Colour, Colour) -> bool,
) -> Vec<Colour> {
    /// More unlike colours than this are no shading, and would be slow to compare.
    const MOST_SHADES: usize = 64;
    let mut others = Colour::unlike(colours, MOST_SHADES + 1);
    if others.len() > MOST_SHADES {
        return Vec::new();
    }
    let mut shades = Vec::new();
    let mut newest = vec![first];
    while let Some(from) = newest.pop() {
        let reached = Vec::from_iter(others.extract_if(.., |it| is_a_small_step(from, *it)));
        newest.extend(&reached);
        shades.extend(reached);
    }
    shades
}

/// Returns the lightest or the darkest of `colours`. If they are all dark when light is asked for,
/// or the reverse, and are all alike, it is white or black, so that every cell is alive.
fn extreme(colours: impl Iterator<Item = Colour>, is_light: bool) -> Colour {
    let both = colours.map(|colour| (colour, colour)).reduce(|(darkest, lightest), (colour, _)| {
        let lightness = |it: &Colour| it.lightness();
        (
            std::cmp::min_by_key(darkest, colour, lightness),
            std::cmp::max_by_key(lightest, colour, lightness),
        )
    });
    let found = both.filter(|(darkest, lightest)| {
        !darkest.is_like(*lightest) || lightest.is_light() == is_light
    });
    let (darkest, lightest) = found.unwrap_or((Colour::BLACK, Colour::WHITE));
    if is_light { lightest } else { darkest }
}

/// Returns the colour of a dead cell, if there is no doubt of it. That is the colour of the margin,
/// or else one that nearly all the outermost cells have, or most of those and most of the rest.
fn background(lattice: &Lattice, pixels: &Pixels) -> Option<Colour> {
    /// In a grid with fewer cells, the live ones may well be the most.
    const MANY_CELLS: usize = 25;
    if lattice.margin.is_some() {
        return lattice.margin;
    }
    let all = || lattice.cells(pixels).map(|(_, colour)| colour);
    let outermost = || {
        lattice.cells(pixels).filter(|(cell, _)| lattice.is_on_the_border(*cell)).map(|(_, it)| it)
    };
    let common = Colour::commonest(outermost())?;
    let greatest = all().map(|colour| colour.contrast_to(common)).max()?;
    if greatest < Colour::LEAST_CONTRAST {
        // The cells are all alike. Unless the image is a blank page, they could all be alive.
        return (pixels.count_the_colours(2) == 1 && common.is_light()).then_some(common);
    }
    let is_common = |colour: &Colour| colour.contrast_to(common) < greatest / 2;
    let border = outermost().count();
    let cells = all().count();
    let on_the_border = outermost().filter(is_common).count();
    let is_most_of_both =
        4 * on_the_border >= 3 * border && 3 * all().filter(is_common).count() >= 2 * cells;
    let is_clear = if cells >= MANY_CELLS {
        10 * on_the_border >= 9 * border || is_most_of_both
    } else {
        on_the_border == border && (common.is_light() || lattice.is_ruled(pixels))
    };
    is_clear.then_some(common)
}
