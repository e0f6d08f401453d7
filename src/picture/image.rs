//! Writes PNG and GIF files: one generation, a strip of generations, or an animation.
//!
//! A *strip* is one PNG with several generations side by side. Sizes in "pixels" here are in pixels
//! of the image file, which the painter calls dots.

use std::io::Write;

use super::canvas::{Canvas, LARGEST_SIDE};
use super::carried::CarriedPattern;
use super::{Effort, Film, Framing, ImageStyle, Ink, Raster, Rgb, Shade, Trail};
use crate::analysis::objects::extent::core_bounds;
use crate::engine::{Observer, Snapshot};
use crate::format::image::carried::{self, KEYWORD};
use crate::life::count::grouped;
use crate::life::{Description, Error, ErrorKind, Point, Rect, Result, Space};

/// The margin around a pattern, in cells.
const BORDER: i64 = 2;
/// The gap between the frames of a strip, in pixels.
const STRIP_GAP: usize = 8;

impl Framing {
    /// Returns the area to show, or `None` if there is nothing to show.
    fn area(self, snapshot: &Snapshot) -> Option<Rect> {
        let board = &snapshot.board;
        match (self, board.space()) {
            (Self::View(view), space) => {
                let cells = |pixels: usize| {
                    (pixels as i64).saturating_mul(1 << view.scale).min(Rect::PLANE.width)
                };
                let shown = view.cells(space)?;
                let seen = Rect::centred(cells(view.width), cells(view.height)).moved(view.centre);
                // Rows of hexagons slant, so no rectangle of cells has the edge of their board.
                Some(if view.is_hexagonal { seen } else { shown })
            }
            (Self::Whole, Space::Bounded(size, _)) => Some(size.rect()),
            (Self::Core, Space::Bounded(size, _)) => {
                board.bounds()?.grown(BORDER).intersection(size.rect())
            }
            (_, Space::Tube(tube)) => Some(tube.stretch_with(board.bounds()?.grown(BORDER))),
            (Self::Whole, Space::Plane) => Some(board.bounds()?.grown(BORDER)),
            (Self::Core, Space::Plane) => {
                Some(core_bounds(snapshot).or(board.bounds())?.grown(BORDER))
            }
        }
    }

    /// Returns the area that holds every frame. Finding it may take a run of the whole film.
    fn area_of_film(self, film: &Film, observer: Observer) -> Result<Option<Rect>> {
        let mut area = self.area(&film.start);
        if self == Self::Core || film.start.board.space().extent().is_none() {
            // A depth of 0 asks for no trail, since nothing is drawn yet.
            film.for_each_frame(0, observer, |universe, _| {
                area = area.into_iter().chain(self.area(&universe.snapshot())).reduce(Rect::union);
                Ok(())
            })?;
        }
        Ok(area)
    }
}

/// Makes a canvas for `area`, or for a few cells round the origin if there is nothing to show.
/// `last` is the highest generation that the label must have room for.
fn canvas(area: Option<Rect>, start: &Snapshot, last: u64, style: ImageStyle) -> Result<Canvas> {
    Canvas::new(area.unwrap_or(Rect::centred(1, 1).grown(BORDER)), start, last, style)
}

fn canvas_for(film: &Film, style: ImageStyle, observer: Observer) -> Result<Canvas> {
    canvas(style.framing.area_of_film(film, observer)?, &film.start, film.last_generation(), style)
}

/// Writes a PNG of one generation, whose board is the newest in `trail`.
pub fn write_png(
    snapshot: &Snapshot,
    trail: &Trail,
    description: &Description,
    style: ImageStyle,
    writer: impl Write,
) -> Result<()> {
    let area = style.framing.area(snapshot);
    let canvas = canvas(area, snapshot, snapshot.generation, style)?;
    let mut pattern = CarriedPattern::for_a_picture(description);
    pattern.add(snapshot)?;
    canvas
        .draw(snapshot, trail)
        .write_png(&canvas.palette(&snapshot.rule), Effort::Thorough, Some(&pattern), writer)
        .map_err(failure)
}

/// Writes a PNG with the frames of a film side by side.
pub fn write_strip(
    film: &Film,
    description: &Description,
    style: ImageStyle,
    observer: Observer,
    mut writer: impl Write,
) -> Result<()> {
    let count = film.frame_count();
    if count == 1 {
        return for_each_picture(film, observer, |snapshot, trail| {
            write_png(snapshot, trail, description, style, &mut writer)
        });
    }
    let too_wide = || {
        Error::limit(format!(
            "{} frames side by side are past the limit of {LARGEST_SIDE} pixels a side: take \
             fewer frames or smaller cells",
            grouped(count)
        ))
    };
    let count = usize::try_from(count).ok().filter(|&count| count <= LARGEST_SIDE / STRIP_GAP);
    let count = count.ok_or_else(too_wide)?;
    let canvas = canvas_for(film, style, observer)?;
    let pitch = canvas.width + STRIP_GAP;
    let width = Some(count * pitch - STRIP_GAP).filter(|&width| width <= LARGEST_SIDE);
    let width = width.ok_or_else(too_wide)?;

    let mut strip = Raster::new(width, canvas.height, Ink::Shade(Shade::Outside));
    let mut left = 0;
    let mut frames = CarriedPattern::for_a_strip(description);
    for_each_picture(film, observer, |snapshot, trail| {
        strip.paste(&canvas.draw(snapshot, trail), Point::new(left, 0));
        left += pitch as i64;
        frames.add(snapshot)
    })?;
    strip
        .write_png(&canvas.palette(&film.start.rule), Effort::Thorough, Some(&frames), writer)
        .map_err(failure)
}

/// The speed of a GIF.
#[derive(Debug, Clone, Copy)]
pub struct FrameRate {
    /// The time of a frame in hundredths of a second, which is the unit of the GIF format.
    centiseconds_per_frame: u16,
    /// Whether the last frame stays for a while before the animation starts again.
    rests_at_the_end: bool,
}

impl FrameRate {
    /// The fewest frames a second.
    pub const SLOWEST: f64 = 0.1;
    /// The most frames a second. Browsers slow a faster GIF down to a crawl.
    pub const FASTEST: f64 = 50.0;

    /// Returns the nearest rate that a GIF can have.
    pub fn per_second(frames: f64) -> Self {
        Self {
            centiseconds_per_frame: (100.0 / frames.clamp(Self::SLOWEST, Self::FASTEST)).round()
                as u16,
            rests_at_the_end: false,
        }
    }

    /// Returns the rate with a rest on the last frame, for an animation that leads up to it.
    #[must_use]
    pub fn resting_at_the_end(self) -> Self {
        Self { rests_at_the_end: true, ..self }
    }

    /// Returns the time of a frame, in hundredths of a second.
    fn delay(self, is_the_last: bool) -> u16 {
        const REST: u16 = 200;
        self.centiseconds_per_frame + if is_the_last && self.rests_at_the_end { REST } else { 0 }
    }
}

impl Default for FrameRate {
    fn default() -> Self {
        Self::per_second(14.0)
    }
}

/// Writes the frames of a film as a GIF that loops.
pub fn write_gif(
    film: &Film,
    description: &Description,
    style: ImageStyle,
    rate: FrameRate,
    observer: Observer,
    writer: impl Write,
) -> Result<()> {
    let canvas = canvas_for(film, style, observer)?;
    let colours = canvas.palette(&film.start.rule);
    let palette = Rgb::flattened(&colours);
    let (width, height) = (canvas.width as u16, canvas.height as u16);
    let mut encoder = gif::Encoder::new(writer, width, height, &palette).map_err(failure)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failure)?;
    let mut first_frame = Some(CarriedPattern::for_an_animation(description));
    for_each_picture(film, observer, |snapshot, trail| {
        let dots = canvas.draw(snapshot, trail).dots;
        if let Some(mut pattern) = first_frame.take() {
            pattern.add(snapshot)?;
            let pixels: Vec<u8> =
                dots.iter().flat_map(|&ink| colours[usize::from(ink)].0).collect();
            let comment = format!("{KEYWORD}\n{}", carried::text(&pixels, pattern.text()));
            let kind = gif::Extension::Comment.into();
            encoder.write_raw_extension(kind, &[comment.as_bytes()]).map_err(failure)?;
        }
        let buffer = dots.into();
        let delay = rate.delay(snapshot.generation == film.last_generation());
        let frame = gif::Frame { width, height, buffer, delay, ..Default::default() };
        encoder.write_frame(&frame).map_err(failure)
    })?;
    encoder.into_inner().map(drop).map_err(failure)
}

/// Runs the film, and calls `draw` for each frame with the trail of boards that leads up to it.
fn for_each_picture(
    film: &Film,
    observer: Observer,
    mut draw: impl FnMut(&Snapshot, &Trail) -> Result<()>,
) -> Result<()> {
    let depth = Trail::length_for(film.start.board.bytes());
    film.for_each_frame(depth, observer, |universe, trail| {
        trail.map_or(Ok(()), |trail| draw(&universe.snapshot(), trail))
    })
}

pub(super) fn failure(error: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::new(ErrorKind::Io, error.to_string()).caused_by(error)
}
