//! The pixels of an image, as colours that can be compared.

use std::io::Cursor;

use super::damaged;
use crate::life::count::grouped;
use crate::life::{Allowance, Error, Point, Rect, Result};

/// The most pixels that are decoded. A screenshot of the largest screens has about this many.
const MOST_PIXELS: u64 = 1 << 25;

/// Red, green, blue and opacity. The first three are as they would look on a white background. The
/// opacity is kept so that a transparent pixel still differs from a white one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Colour([u8; 4]);

impl Colour {
    /// Colours that differ by less than this are taken to be the same.
    pub const LEAST_CONTRAST: u8 = 16;

    pub fn grey(level: u8) -> Self {
        Self([level, level, level, u8::MAX])
    }

    /// Makes a colour from grey or from red, green and blue, either of which may be followed by the
    /// opacity.
    fn of_samples(samples: &[u8]) -> Self {
        let opacity =
            if samples.len().is_multiple_of(2) { samples[samples.len() - 1] } else { u8::MAX };
        let on_white = |at: usize| {
            let sample = samples[if samples.len() > 2 { at } else { 0 }];
            // The distance from white is scaled by the opacity.
            255 - (u16::from(255 - sample) * u16::from(opacity) / 255) as u8
        };
        Self([on_white(0), on_white(1), on_white(2), opacity])
    }

    /// Returns the greatest difference in any of the four parts.
    pub fn contrast_to(self, other: Self) -> u8 {
        self.0.into_iter().zip(other.0).map(|(own, other)| own.abs_diff(other)).fold(0, u8::max)
    }

    /// Returns how light the colour looks, from 0 to 2,550.
    pub fn lightness(self) -> u16 {
        let [red, green, blue, _] = self.0.map(u16::from);
        // The weights are roughly how bright each of the three looks to the eye.
        3 * red + 6 * green + blue
    }

    /// Returns whether the lightness is in the upper half of its range.
    pub fn is_light(self) -> bool {
        self.lightness() > 1275
    }
}

pub struct Pixels {
    pub area: Rect,
    /// The colour of each pixel, in reading order.
    colours: Vec<Colour>,
}

pub fn check_size(width: u32, height: u32, most_pixels: u64) -> Result<()> {
    if u64::from(width) * u64::from(height) <= most_pixels {
        return Ok(());
    }
    Err(Error::limit(format!(
        "an image of {width}x{height} is past the limit of {} pixels",
        grouped(most_pixels)
    )))
}

impl Pixels {
    pub fn decode(bytes: &[u8], allowance: &Allowance) -> Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (width, height) = reader.info().size();
        check_size(width, height, MOST_PIXELS)?;
        // The decoded samples and the colours are both held for a moment.
        allowance.spend(2 * size_of::<Colour>() * width as usize * height as usize)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        let colours = samples[..frame.buffer_size()]
            .chunks(frame.color_type.samples())
            .map(Colour::of_samples);
        Ok(Self {
            area: Rect::new(Point::ORIGIN, frame.width.into(), frame.height.into()),
            colours: colours.collect(),
        })
    }

    /// Returns the colour of `pixel`, which must be within the image.
    pub fn at(&self, pixel: Point) -> Colour {
        self.colours[(pixel.y * self.area.width + pixel.x) as usize]
    }

    /// Returns whether the colours of two pixels are far enough apart to count as different.
    pub fn differ(&self, one: Point, other: Point) -> bool {
        self.at(one).contrast_to(self.at(other)) >= Colour::LEAST_CONTRAST
    }
}
