//! Reads the cells from an image: a PNG, a GIF, a BMP, a JPEG or one of Netpbm's.
//!
//! A picture that lifeboard has saved has its pattern `carried` in it. Any other is read by its
//! looks: `cell_size` finds how large the cells are, with the help of `seams` and `lattice`, and
//! `colours` decides which of them are alive.

pub(crate) mod carried;
mod cell_size;
mod colours;
mod lattice;
mod pixels;
mod seams;

use std::io::Cursor;

use image::ImageFormat;
use pixels::Pixels;

use super::heading;
use super::options::{ReadAs, ReadOptions, ReadingChoice, TextKind};
use super::question::Answer;
use super::reading::Reading;
use super::source::Source;
use crate::life::count::counted;
use crate::life::text::quoted;
use crate::life::{Error, Pattern, Result};

/// Returns whether `bytes` are an image in a binary format. They must have a NUL among them or be
/// Netpbm's, since a text may start with the same letters as an image does.
pub fn is_binary(bytes: &[u8]) -> bool {
    match image::guess_format(bytes) {
        Ok(ImageFormat::Pnm) => netpbm_kind(bytes).is_some_and(|kind| kind >= b'4'),
        format => format.is_ok() && bytes.contains(&0),
    }
}

/// Returns whether `text` is one of Netpbm's images in digits.
pub fn is_in_digits(text: &str) -> bool {
    netpbm_kind(text.trim_start().as_bytes()).is_some()
}

/// Returns the digit that says which of Netpbm's formats `bytes` are in, if two numbers follow it.
/// Without those, `P2` is rather the start of a title.
fn netpbm_kind(bytes: &[u8]) -> Option<u8> {
    let [b'P', kind @ b'1'..=b'6', b' ' | b'\t' | b'\r' | b'\n', rest @ ..] = bytes else {
        return None;
    };
    let lines = rest
        .split(|&byte| byte == b'\n')
        .filter_map(|line| line.split(|&byte| byte == b'#').next());
    let words =
        lines.flat_map(|line| line.split(u8::is_ascii_whitespace)).filter(|word| !word.is_empty());
    (words.take(2).filter(|word| word.iter().all(u8::is_ascii_digit)).count() == 2).then_some(*kind)
}

/// Reads an image in digits, whose comments may give a name or a rule.
pub fn read_digits(source: Source) -> Vec<Result<Reading>> {
    let with_its_comments = || {
        let mut reading = read(source.text.trim_start().as_bytes(), source.options)?;
        let comments: Vec<&str> =
            source.text.lines().filter(|line| line.starts_with('#')).collect();
        heading::account_for(source, &comments, &mut reading.pattern).map(|()| reading)
    };
    Vec::from_iter(is_in_digits(source.text).then(with_its_comments))
}

pub(crate) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    // `--read-as picture` means a pattern drawn in text, but people use that word for an image too.
    if let Some(asked @ (TextKind::Rle | TextKind::List)) = options.choice.kind() {
        return Err(Error::invalid(format!("this is an image, and not {asked}")));
    }
    if let Some(text) = carried::in_a_png(bytes)? {
        return read_what_is_carried(&text, options);
    }
    let mut file = Cursor::new(bytes);
    let pixels = Pixels::decode(&mut file, &options.allowance)?;
    if let Some(text) = carried::in_a_gif(bytes, &pixels)? {
        return read_what_is_carried(&text, options);
    }
    let kind = netpbm_kind(bytes);
    let rest = bytes.get(file.position() as usize..).unwrap_or_default();
    if kind.is_some() && !rest.trim_ascii().is_empty() && !rest.trim_ascii().starts_with(b"#") {
        let (width, height) = (pixels.area.width, pixels.area.height);
        return Err(Error::invalid(format!(
            "it has more than the {width}×{height} pixels of its header"
        )));
    }
    read_by_its_looks(&pixels, matches!(kind, Some(b'1' | b'4')), options)
}

fn read_what_is_carried(text: &str, options: &ReadOptions) -> Result<Reading> {
    let choice = ReadingChoice {
        // A strip has several frames to choose from. Which cells are alive is in no doubt.
        pattern: options
            .choice
            .pattern
            .clone()
            .filter(|_| options.choice.are_dark_cells_alive().is_none()),
        rule: options.choice.rule.clone(),
        ..ReadOptions::of_own_files().choice
    };
    let reading = super::read_text(text, &ReadOptions { choice, ..options.clone() });
    let pattern = reading.map_err(Error::without_its_position)?.pattern;
    Ok(Reading::new("an image that carries its pattern", Some(ReadAs::Image), pattern))
}

/// Finds the cells in `pixels`. In a `bitmap`, which is a PBM, the black ones are alive.
fn read_by_its_looks(pixels: &Pixels, is_a_bitmap: bool, options: &ReadOptions) -> Result<Reading> {
    let asked = options.choice.are_dark_cells_alive();
    if let Some(word) = options.choice.pattern.as_ref().filter(|_| asked.is_none()) {
        return Err(Error::invalid(format!(
            "for an image, --pattern is dark or light, and not {}",
            quoted(word)
        )));
    }
    let lattice = cell_size::lattice_of(pixels, is_a_bitmap, options)?;
    if lattice.frame().area() == 0 {
        return Err(Error::invalid("the image is smaller than one cell of that size"));
    }
    let (cells, are_dark) = colours::live_cells(
        &lattice,
        pixels,
        asked.or(is_a_bitmap.then_some(true)),
        &options.allowance,
    )?;
    let mut pattern = Pattern { is_blank: cells.is_empty(), ..Pattern::default() };
    pattern.set_framed_cells(&cells, lattice.frame());

    let side = counted(lattice.fit.pitch.round() as u64, "pixel");
    let name =
        format!("an image, with {} cells of {side}", if are_dark { "dark" } else { "light" });
    let mut alternatives = Answer::dark_or_light();
    alternatives.rotate_left(usize::from(!are_dark));
    Ok(Reading {
        has_heeded_the_choice: true,
        alternatives: alternatives.into(),
        ..Reading::new(name, Some(ReadAs::Image), pattern)
    })
}

#[cfg(test)]
mod tests;
