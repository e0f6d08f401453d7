//! The pixels of an image, as colours that can be compared.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};
use rustc_hash::FxHashMap;

use crate::life::count::grouped;
use crate::life::{Allowance, Error, Point, Rect, Result};

/// The most pixels that are decoded. A screenshot of the largest screens has about this many.
const MOST_PIXELS: u64 = 1 << 25;

/// Red, green, blue and opacity. The first three are as they would look on a white background. The
/// opacity is kept so that a transparent pixel still differs from a white one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour([u8; 4]);

impl Colour {
    pub const BLACK: Self = Self([0, 0, 0, u8::MAX]);
    pub const WHITE: Self = Self([u8::MAX; 4]);
    /// Colours that differ by less than this are taken to be the same.
    pub const LEAST_CONTRAST: u8 = 16;

    fn of([red, green, blue, opacity]: [u8; 4]) -> Self {
        // The distance from white is scaled by the opacity.
        let on_white = |part: u8| 255 - (u16::from(255 - part) * u16::from(opacity) / 255) as u8;
        Self([on_white(red), on_white(green), on_white(blue), opacity])
    }

    /// Returns the greatest difference in any of the four parts.
    pub fn contrast_to(self, other: Self) -> u8 {
        self.0.into_iter().zip(other.0).map(|(own, other)| own.abs_diff(other)).fold(0, u8::max)
    }

    pub fn is_like(self, other: Self) -> bool {
        self.contrast_to(other) < Self::LEAST_CONTRAST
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

    /// Returns the first of `colours` that are all unlike each other, but no more than `most`.
    pub fn unlike(colours: impl Iterator<Item = Self>, most: usize) -> Vec<Self> {
        let mut seen: Vec<Self> = Vec::new();
        for colour in colours {
            if seen.len() == most {
                break;
            } else if !seen.iter().any(|it| it.is_like(colour)) {
                seen.push(colour);
            }
        }
        seen
    }

    /// Returns the colour that most of `colours` have, or nearly have.
    pub fn commonest(colours: impl Iterator<Item = Self>) -> Option<Self> {
        let mut counts: FxHashMap<[u8; 4], (usize, Self)> = FxHashMap::default();
        for colour in colours {
            let rough = colour.0.map(|part| part / Self::LEAST_CONTRAST);
            counts.entry(rough).or_insert((0, colour)).0 += 1;
        }
        counts.into_values().max().map(|(_, colour)| colour)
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
    /// Decodes an image, or the first frame of an animation. `file` is left after what was used.
    pub fn decode(file: &mut Cursor<&[u8]>, allowance: &Allowance) -> Result<Self> {
        let reader = ImageReader::new(file).with_guessed_format()?;
        let decoder = reader.into_decoder().map_err(unreadable)?;
        let (width, height) = decoder.dimensions();
        check_size(width, height, MOST_PIXELS)?;
        // The decoded samples and the colours are both held for a moment, and so is a copy in two
        // colours later.
        let bytes = 2 * size_of::<Colour>() * width as usize * height as usize;
        allowance.spend(decoder.total_bytes() as usize + bytes)?;
        let image = DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_rgba8();
        let colours: Vec<Colour> = image.pixels().map(|pixel| Colour::of(pixel.0)).collect();
        if colours.is_empty() {
            return Err(Error::invalid("the image has no pixels"));
        }
        Ok(Self { area: Rect::at(Point::ORIGIN, width.into(), height.into()), colours })
    }

    /// Returns the colour of `pixel`, which must be within the image.
    pub fn at(&self, pixel: Point) -> Colour {
        self.colours[(pixel.y * self.area.width + pixel.x) as usize]
    }

    /// Returns whether the colours of two pixels are far enough apart to count as different.
    pub fn differ(&self, one: Point, other: Point) -> bool {
        !self.at(one).is_like(self.at(other))
    }

    /// Gives the red, green and blue of each pixel, in reading order.
    pub fn samples(&self) -> impl Iterator<Item = [u8; 3]> {
        self.colours.iter().map(|&Colour([red, green, blue, _])| [red, green, blue])
    }

    /// Returns how many colours the image has, but no more than `most`.
    pub fn count_the_colours(&self, most: usize) -> usize {
        Colour::unlike(self.colours.iter().copied(), most).len()
    }

    /// Returns the image in just two colours: its commonest, and the one that is least like that.
    /// This takes away faint lines, the noise of a JPEG and the blur of scaling.
    pub fn in_two_colours(&self) -> Self {
        let common = Colour::commonest(self.colours.iter().copied()).unwrap_or(Colour::WHITE);
        let colours = self.colours.iter().copied();
        let other = colours.clone().max_by_key(|it| it.contrast_to(common)).unwrap_or(common);
        let halfway = other.contrast_to(common) / 2;
        let nearer = |it: Colour| if it.contrast_to(common) > halfway { other } else { common };
        Self { area: self.area, colours: colours.map(nearer).collect() }
    }
}

fn unreadable(error: ImageError) -> Error {
    match &error {
        ImageError::Unsupported(_) => Error::unsupported(format!(
            "this kind of image can't be read ({error}): save it as PNG, GIF, BMP, JPEG or PNM"
        )),
        ImageError::Limits(_) => Error::limit(format!("the image is past a limit ({error})")),
        _ => Error::invalid(format!("the image is cut short or damaged ({error})")),
    }
    .caused_by(error)
}
