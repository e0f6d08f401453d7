//! The sixel format.
//!
//! A picture is cut into *bands* of six rows. A *sixel* is one character that says which of the six
//! dots of a column get the present colour. A band is written once for each of its colours, each
//! time from the left.
//!
//! Cells are several dots wide, so a band is mostly runs of columns that are alike. Each run is
//! looked at once, and added to the text of every colour in it.
//!
//! An *ink* is the number of a colour, and a *layer* is the text of one colour in one band. These
//! commands stand among the sixels:
//!
//! ```text
//! #5;2;R;G;B   define colour 5, with red, green and blue in per cent
//! #5           draw in colour 5
//! !12~         repeat the sixel `~` 12 times
//! $            go back to the left end of this band
//! -            go to the left end of the next band
//! ```

use std::array::from_fn;
use std::io::{self, Write};
use std::sync::LazyLock;

use lifeboard::picture::{Raster, Rgb};

/// The sixel with no dot set. The others follow it, with the top dot as the lowest bit.
const EMPTY: u8 = b'?';

/// The sixels of one colour in the band that is being written.
#[derive(Clone, Default)]
struct ColourBand {
    text: Vec<u8>,
    /// The column that the text reaches.
    end: usize,
    /// Whether the colour has been defined, which is done where it is first used.
    is_defined: bool,
}

pub fn write(raster: &Raster, colours: &[Rgb], out: &mut Vec<u8>) -> io::Result<()> {
    // The dots are square, and those that no sixel sets are left as they are.
    write!(out, "\x1bP0;1;0q\"1;1;{};{}", raster.width, raster.height)?;
    let mut layers = vec![ColourBand::default(); colours.len()];
    // Each column of a band is packed into one number, with a byte for the ink of each row, so that
    // two columns can be compared at once.
    let mut columns = vec![0u64; raster.width];
    for (index, band) in raster.dots.chunks(6 * raster.width).enumerate() {
        // In a last band with fewer rows, the first stands in for the missing ones.
        let rows: [&[u8]; 6] = from_fn(|row| band.chunks(raster.width).nth(row).unwrap_or(band));
        let [a, b, c, d, e, f] = rows.map(|row| &row[..columns.len()]);
        for (x, column) in columns.iter_mut().enumerate() {
            *column = u64::from_le_bytes([a[x], b[x], c[x], d[x], e[x], f[x], 0, 0]);
        }
        add_to_the_layers(&columns, band.len() / raster.width, &mut layers);
        out.extend((index > 0).then_some(b'-'));
        let used =
            layers.iter_mut().zip(colours).enumerate().filter(|(_, (layer, _))| layer.end > 0);
        for (count, (ink, (layer, colour))) in used.enumerate() {
            out.extend((count > 0).then_some(b'$'));
            if !std::mem::replace(&mut layer.is_defined, true) {
                let [red, green, blue] = colour.0.map(|part| (u32::from(part) * 100 + 127) / 255);
                write!(out, "#{ink};2;{red};{green};{blue}")?;
            }
            write!(out, "#{ink}")?;
            out.append(&mut layer.text);
            layer.end = 0;
        }
    }
    out.write_all(b"\x1b\\")
}

/// Adds a band of dots to the text of each colour. Each of the `columns` has the inks of the band's
/// `rows` in its bytes, from the lowest byte on.
fn add_to_the_layers(columns: &[u64], rows: usize, layers: &mut [ColourBand]) {
    let runs = &**RUNS;
    let mut start = 0;
    for run in columns.chunk_by(|a, b| a == b) {
        // `left` has a bit for each row that has not been written yet. Each turn of the loop takes
        // the ink of the first such row, and writes all the rows that have that ink.
        let inks = run[0].to_le_bytes();
        let mut left = (1u8 << rows) - 1;
        while left != 0 {
            let ink = inks[left.trailing_zeros() as usize];
            let dots = (0..6).fold(0, |dots, row| dots | u8::from(inks[row] == ink) << row) & left;
            let layer = &mut layers[usize::from(ink)];
            repeat(EMPTY, start - layer.end, runs, &mut layer.text);
            repeat(EMPTY + dots, run.len(), runs, &mut layer.text);
            layer.end = start + run.len();
            left &= !dots;
        }
        start += run.len();
    }
}

/// The text that repeats a sixel some number of times, as the bytes of a word.
struct RunText {
    /// The text, with 0 in place of each sixel.
    rest: u64,
    /// A 1 in place of each sixel.
    places: u64,
    length: usize,
}

/// The text for each count up to 999. The form `!` with a count is used only where it is shorter.
static RUNS: LazyLock<Vec<RunText>> = LazyLock::new(|| {
    let run = |count: usize| {
        let text = if count <= 3 { "\0".repeat(count) } else { format!("!{count}\0") };
        let word =
            |byte: fn(u8) -> u8| text.bytes().rfold(0, |word, it| word << 8 | u64::from(byte(it)));
        RunText {
            rest: word(|byte| byte),
            places: word(|byte| (byte == 0).into()),
            length: text.len(),
        }
    };
    (0..1000).map(run).collect()
});

/// Writes `sixel` `count` times. The counts of a soup can't be predicted, so this has no branch for
/// their form: it writes a whole word of one of the `runs`, and drops what is too much.
#[inline(always)]
fn repeat(sixel: u8, mut count: usize, runs: &[RunText], text: &mut Vec<u8>) {
    loop {
        let part = count.min(runs.len() - 1);
        let RunText { rest, places, length } = runs[part];
        let end = text.len() + length;
        text.extend_from_slice(&(rest | (places * u64::from(sixel))).to_le_bytes());
        text.truncate(end);
        count -= part;
        if count == 0 {
            return;
        }
    }
}
