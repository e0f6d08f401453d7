//! Pictures as PNG and GIF files.

use std::io::Write;

use super::{Colouring, Picture, Shade, Theme, Trail, View};
use crate::engine::Board;
use crate::life::{Error, ErrorKind, Point, Rect, Result, Space};

const USUAL_SIDE: i64 = 800;
const LARGEST_USUAL_SIDE: i64 = 4096;
const LARGEST_SIDE: i64 = 16_384;
const GIF_FRAME_CENTISECONDS: u16 = 7;

/// The part of a universe that is drawn, and how.
pub struct Canvas {
    view: View,
    /// The side, in the file's pixels, of each of the view's.
    magnification: usize,
    colouring: Colouring,
    palette: Vec<u8>,
}

/// The whole of a torus; on the plane, the cells with a small border.
pub fn area_of(board: &Board) -> Rect {
    match board.space() {
        Space::Torus(size) => size.rect(),
        Space::Plane => board.bounds().unwrap_or(Rect::centred(1, 1)).grown(2),
    }
}

impl Canvas {
    /// With no `cell_size`, one is chosen to give a handy picture, zoomed out if need be.
    pub fn new(
        area: Rect,
        cell_size: Option<u16>,
        theme: &Theme,
        colouring: Colouring,
    ) -> Result<Self> {
        let side = area.width.max(area.height);
        let (scale, magnification) = match cell_size.map(i64::from) {
            Some(size) if side.saturating_mul(size) > LARGEST_SIDE => {
                let (width, height) = (area.width, area.height);
                return Err(Error::limit(format!(
                    "{width}x{height} cells of size {size} are past the limit of {LARGEST_SIDE} pixels a side"
                )));
            }
            Some(size) => (0, size),
            None => (
                (0..62).find(|scale| side >> scale <= LARGEST_USUAL_SIDE).unwrap_or(62),
                (USUAL_SIDE / side).clamp(1, 16),
            ),
        };
        let pixels = |cells: i64| (cells >> scale) as usize + if scale > 0 { 3 } else { 0 };
        let view = View {
            centre: area.centre(),
            scale,
            width: pixels(area.width),
            height: pixels(area.height),
        };

        let palette = Shade::all().flat_map(|shade| theme.colour(shade).0).collect();
        Ok(Self { view, magnification: magnification as usize, colouring, palette })
    }

    fn size(&self) -> (u16, u16) {
        (
            (self.view.width * self.magnification) as u16,
            (self.view.height * self.magnification) as u16,
        )
    }

    /// Indices into the palette. Large cells are set apart by a line of background.
    fn draw(&self, trail: &Trail) -> Vec<u8> {
        let picture = Picture::new(trail, self.view, self.colouring);
        let index = |shade: Shade| shade.index() as u8;
        let gap = usize::from(self.magnification >= 6);
        let (body, background) = (self.magnification - gap, index(Shade::Dead));
        let mut pixels = Vec::new();
        for y in 0..picture.height as i64 {
            let start = pixels.len();
            for x in 0..picture.width as i64 {
                pixels.extend(std::iter::repeat_n(index(picture.shade(Point::new(x, y))), body));
                pixels.extend(std::iter::repeat_n(background, gap));
            }
            let row = start..pixels.len();
            (1..body).for_each(|_| pixels.extend_from_within(row.clone()));
            pixels.extend(std::iter::repeat_n(background, gap * row.len()));
        }
        pixels
    }

    pub fn write_png(&self, trail: &Trail, writer: impl Write) -> Result<()> {
        let (width, height) = self.size();
        let mut encoder = png::Encoder::new(writer, width.into(), height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(&self.palette);
        let mut png = encoder.write_header().map_err(failure)?;
        png.write_image_data(&self.draw(trail)).and_then(|()| png.finish()).map_err(failure)
    }
}

/// An animation that is written a frame at a time.
pub struct Gif<W: Write> {
    canvas: Canvas,
    encoder: gif::Encoder<W>,
}

impl<W: Write> Gif<W> {
    pub fn new(canvas: Canvas, writer: W) -> Result<Self> {
        let (width, height) = canvas.size();
        let mut encoder =
            gif::Encoder::new(writer, width, height, &canvas.palette).map_err(failure)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failure)?;
        Ok(Self { canvas, encoder })
    }

    pub fn add_frame(&mut self, trail: &Trail) -> Result<()> {
        let (width, height) = self.canvas.size();
        let buffer = self.canvas.draw(trail).into();
        let frame = gif::Frame {
            width,
            height,
            buffer,
            delay: GIF_FRAME_CENTISECONDS,
            ..Default::default()
        };
        self.encoder.write_frame(&frame).map_err(failure)
    }

    pub fn finish(self) -> Result<()> {
        self.encoder.into_inner().map(drop).map_err(failure)
    }
}

fn failure(error: impl std::error::Error) -> Error {
    Error::new(ErrorKind::Io, error.to_string())
}
