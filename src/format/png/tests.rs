//! Images as programs and screenshots make them.

use crate::Pattern;
use crate::life::Point;

type Colour = [u8; 3];
const WHITE: Colour = [255; 3];
const BLACK: Colour = [0; 3];

#[derive(Debug, Clone, Copy)]
struct GridStyle {
    pitch: f64,
    line: f64,
    /// The margin round the grid, in pixels.
    margin: u32,
    /// The colours of live cells, dead cells, the lines and the margin.
    colours: [Colour; 4],
}

fn encoded(width: u32, height: u32, colour_at: impl Fn(u32, u32) -> Colour) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let colour_at = &colour_at;
    let samples: Vec<u8> =
        (0..height).flat_map(|y| (0..width).flat_map(move |x| colour_at(x, y))).collect();
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
}

/// Paints a picture of a grid that has two dead cells round the pattern.
fn picture(pattern: &Pattern, GridStyle { pitch, line, margin, colours }: GridStyle) -> Vec<u8> {
    let area = pattern.bounds().unwrap().grown(2);
    let [width, height] =
        [area.width, area.height].map(|cells| (cells as f64 * pitch + line) as u32);
    encoded(width + 2 * margin, height + 2 * margin, |x, y| {
        let [x, y] = [x, y].map(|it| f64::from(it) - f64::from(margin));
        let cell = area.corner() + Point::new((x / pitch) as i64, (y / pitch) as i64);
        match () {
            _ if x.min(y) < 0.0 || x >= width.into() || y >= height.into() => colours[3],
            _ if x % pitch < line || y % pitch < line => colours[2],
            _ => colours[usize::from(!pattern.cells.contains(cell))],
        }
    })
}

#[test]
fn the_cells_are_found_whatever_their_size_lines_and_colours() {
    let schemes = [
        [BLACK, WHITE, [200; 3], WHITE],
        [WHITE, BLACK, [60; 3], BLACK],
        [[255, 255, 0], [90; 3], [130; 3], [90; 3]],
        [BLACK, WHITE, BLACK, WHITE],
        [[0, 90, 200], WHITE, WHITE, WHITE],
    ];
    let sizes = [
        (1.0, 0.0),
        (3.0, 0.0),
        (10.0, 0.0),
        (4.0, 1.0),
        (16.0, 1.0),
        (30.0, 3.0),
        (12.7, 1.0),
        (7.5, 0.0),
    ];
    for name in ["glider", "blinker", "beehive", "pulsar", "gosper"] {
        let pattern = Pattern::built_in(name).unwrap();
        for (colours, (pitch, line)) in
            schemes.into_iter().flat_map(|it| sizes.map(|size| (it, size)))
        {
            for look in [0, 7].map(|margin| GridStyle { pitch, line, margin, colours }) {
                let read = Pattern::from_bytes(&picture(&pattern, look)).unwrap();
                assert_eq!(read.cells, pattern.cells.centred(), "{name} {look:?}");
            }
        }
    }
}

#[test]
fn a_dark_grid_on_a_light_page_has_light_cells() {
    let glider = Pattern::built_in("glider").unwrap();
    let look =
        GridStyle { pitch: 12.0, line: 1.0, margin: 20, colours: [WHITE, BLACK, [70; 3], WHITE] };
    assert_eq!(Pattern::from_bytes(&picture(&glider, look)).unwrap().cells, glider.cells.centred());
}

#[test]
fn a_huge_a_broken_or_another_kind_of_image_is_refused() {
    let refusal = |bytes: &[u8]| Pattern::from_bytes(bytes).unwrap_err().to_string();
    let whole = encoded(40, 40, |x, y| [(x * y) as u8; 3]);
    (8..whole.len() - 20)
        .step_by(9)
        .for_each(|length| assert!(refusal(&whole[..length]).contains("cut short")));
    let mut huge = Vec::new();
    png::Encoder::new(&mut huge, 100_000, 100_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0])
        .unwrap();
    assert!(refusal(&huge).contains("100000x100000 is past the limit"));
    assert!(refusal(b"\xff\xd8\xff\xe0\0\x10JFIF").contains("JPEG"));
}
