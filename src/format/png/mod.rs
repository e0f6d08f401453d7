//! Reading the cells from a PNG image.
//!
//! A picture that lifeboard has saved carries its pattern in a text chunk, which is used for as
//! long as the pixels are unchanged. Any other image is read by its looks: `lattice` finds how
//! large its cells are, the middle of each cell is sampled, and those that stand out from the
//! background are alive.

mod lattice;
mod pixels;

use std::io::Cursor;

use lattice::Lattice;
use pixels::{Colour, Pixels};
use rustc_hash::FxHashMap;

use super::options::{ReadAs, ReadOptions, TextKind};
use super::question::{Answer, Question};
use super::reading::Reading;
use crate::life::count::counted;
use crate::life::text::one_of;
use crate::life::{CellsBuilder, Error, Pattern, Point, Result};

/// The chunk with this keyword has the [`checksum`] of the pixels on its first line, and then a
/// pattern file.
pub const KEYWORD: &str = "lifeboard pattern";
const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// A cell is alive if its contrast to the background is at least this share of the greatest
/// contrast that any cell has.
const LEAST_SHARE_OF_THE_CONTRAST: f32 = 0.4;

pub fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// Refuses a JPEG, GIF or WebP image with an error that names its kind. The bytes must also have a
/// NUL among them, which no text that merely starts in the same way has.
pub fn check_is_no_other_image(bytes: &[u8]) -> Result<()> {
    // Each kind has its signature at this offset.
    let kinds: [(usize, &[u8], &str); 4] = [
        (0, b"\xff\xd8\xff", "JPEG"),
        (0, b"GIF87a", "GIF"),
        (0, b"GIF89a", "GIF"),
        (8, b"WEBP", "WebP"),
    ];
    let has = |at: usize, signature| bytes.get(at..).is_some_and(|it| it.starts_with(signature));
    match kinds.into_iter().find(|&(at, signature, _)| has(at, signature) && bytes.contains(&0)) {
        Some((.., kind)) => {
            Err(Error::invalid(format!("this is a {kind} image: save it as a PNG")))
        }
        None => Ok(()),
    }
}

/// Returns a checksum of the rows of pixels as the file has them, one after another. It is saved
/// with the pattern, and `carried_pattern` works out the same sum when it reads the file.
#[cfg(feature = "app")]
pub fn checksum(rows: &[u8]) -> u32 {
    let mut sum = flate2::Crc::new();
    sum.update(rows);
    sum.sum()
}

pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    // `--read-as picture` means a pattern drawn in text, but people use that word for an image too.
    if let Some(asked @ (TextKind::Rle | TextKind::List)) = options.choice.kind() {
        return Err(Error::invalid(format!("this is an image, and not {asked}")));
    }
    if let Some(text) = carried_pattern(bytes)? {
        let pattern = super::read_text(
            &text,
            &ReadOptions { choice: ReadOptions::of_own_files().choice, ..options.clone() },
        )?
        .pattern;
        return Ok(Reading::new("a PNG that carries its pattern", Some(ReadAs::Image), pattern));
    }
    let pixels = Pixels::decode(bytes, &options.allowance)?;
    let lattice = Lattice::of(&pixels);
    // For an image, `--pattern` says whether the dark or the light cells are alive.
    let asked = options
        .choice
        .pattern
        .as_deref()
        .map(|word| one_of(word, &[("dark", true), ("light", false)]));
    let (background, is_certain) = background(&lattice, &pixels, asked.transpose()?);

    let contrast = |(_, colour): (Point, Colour)| f32::from(colour.contrast_to(background));
    let greatest =
        lattice.samples(&pixels).map(contrast).fold(f32::from(Colour::LEAST_CONTRAST), f32::max);
    let (mut cells, mut in_between) = (CellsBuilder::within(&options.allowance), 0u64);
    for sample @ (cell, _) in lattice.samples(&pixels) {
        let share = contrast(sample) / greatest;
        // Cells that are close to the threshold are counted for a warning.
        in_between += u64::from((share - LEAST_SHARE_OF_THE_CONTRAST).abs() < 0.1);
        if share >= LEAST_SHARE_OF_THE_CONTRAST {
            cells.add_run(cell, 1)?;
        }
    }
    let mut pattern = Pattern::from(cells.finish()?.centred());
    let alive = if background.is_light() { "dark" } else { "light" };
    let size = counted(lattice.pitch.round() as u64, "pixel");
    if !is_certain || in_between > 0 || lattice.is_a_guess {
        let doubt = "either the dark or the light cells could be alive";
        return Err(Question::new(doubt, Answer::dark_or_light()).into());
    }
    pattern.is_blank = pattern.cells.is_empty();
    let mut reading =
        Reading::new(format!("a PNG, with {alive} cells of {size}"), Some(ReadAs::Image), pattern);
    reading.alternatives = Answer::dark_or_light().into();
    reading.alternatives.rotate_left(usize::from(alive == "light"));
    Ok(reading)
}

/// Returns the colour of a dead cell, and whether there is no doubt of it.
///
/// If the user has said whether dark cells are alive, it is the lightest or the darkest colour.
/// Otherwise it is the colour of the margin, or else one that three quarters of the outermost cells
/// have. Failing both, the lightest colour is taken as a guess.
fn background(
    lattice: &Lattice,
    pixels: &Pixels,
    are_dark_cells_alive: Option<bool>,
) -> (Colour, bool) {
    // Every cell's colour gets an entry, but only the outermost cells are counted.
    let mut counts: FxHashMap<Colour, usize> = FxHashMap::default();
    for (cell, colour) in lattice.samples(pixels) {
        *counts.entry(colour).or_default() += usize::from(lattice.is_on_the_border(cell));
    }
    let colours = || counts.keys().copied().chain(lattice.margin);
    // This gives the lightest or the darkest colour. If the image has one colour only, and that is
    // dark when light is asked for or the reverse, it gives white or black, so that all the cells
    // are alive.
    let extreme = |is_light: bool| {
        let lightness = |colour: &Colour| colour.lightness();
        let found = if is_light {
            colours().max_by_key(lightness)
        } else {
            colours().min_by_key(lightness)
        };
        found
            .filter(|it| colours().count() > 1 || it.is_light() == is_light)
            .unwrap_or(Colour::grey(if is_light { 255 } else { 0 }))
    };
    let commonest = counts
        .iter()
        .max_by_key(|(colour, count)| (**count, colour.lightness()))
        .map(|(colour, _)| *colour);
    let is_most_of_the_border = |common: &Colour| {
        let alike =
            counts.iter().filter(|(it, _)| it.contrast_to(*common) < Colour::LEAST_CONTRAST);
        4 * alike.map(|(_, count)| count).sum::<usize>() >= 3 * counts.values().sum::<usize>()
    };
    match (are_dark_cells_alive, lattice.margin.or(commonest.filter(is_most_of_the_border))) {
        // If the dark cells are alive, the background is light.
        (Some(is_light), _) => (extreme(is_light), true),
        (None, Some(colour)) => (colour, true),
        (None, None) => (extreme(true), false),
    }
}

/// Returns the pattern file in the image, unless there is none or the pixels have been changed
/// since.
fn carried_pattern(bytes: &[u8]) -> Result<Option<String>> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().map_err(damaged)?;
    let Some(mut chunk) = reader.info().utf8_text.iter().find(|it| it.keyword == KEYWORD).cloned()
    else {
        return Ok(None);
    };
    let (width, height) = reader.info().size();
    // The rows are not kept, so this allows more than an image that is read by its looks.
    const MOST_PIXELS_CHECKED: u64 = 1 << 28;
    pixels::check_size(width, height, MOST_PIXELS_CHECKED)?;
    let mut sum = flate2::Crc::new();
    while let Some(row) = reader.next_row().map_err(damaged)? {
        sum.update(row.data());
    }
    let text = chunk
        .decompress_text_with_limit(64 << 20)
        .and_then(|()| chunk.get_text())
        .map_err(damaged)?;
    Ok(text.strip_prefix(&format!("{}\n", sum.sum())).map(str::to_owned))
}

fn damaged(error: png::DecodingError) -> Error {
    Error::invalid(format!("the PNG image is cut short or damaged ({error})")).caused_by(error)
}

#[cfg(test)]
mod tests;
