//! Images as programs and screenshots make them.

use std::io::Cursor;

use image::imageops::{FilterType, resize};
use image::{ImageFormat, Rgb, RgbImage};

use crate::format::question::{Answer, Question};
use crate::life::Point;
use crate::{Pattern, ReadingChoice};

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

fn painted(width: u32, height: u32, colour_at: impl Fn(u32, u32) -> Colour) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| Rgb(colour_at(x, y)))
}

fn encoded(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn read(image: &RgbImage) -> crate::life::Result<Pattern> {
    Pattern::from_bytes(&encoded(image, ImageFormat::Png))
}

/// Returns the population for each answer to the question that `image` raises, with its flag.
fn answers(image: &RgbImage) -> Vec<(String, u128)> {
    let error = read(image).unwrap_err();
    let with_its_population = |answer: &Answer| {
        let choice = ReadingChoice::default().with(&answer.flag);
        let pattern = Pattern::from_bytes_as(&encoded(image, ImageFormat::Png), choice);
        let pattern = pattern.unwrap_or_else(|error| panic!("{}: {error}", answer.flag));
        (answer.flag.to_string(), pattern.population())
    };
    let question = Question::of(&error).unwrap_or_else(|| panic!("{error}"));
    question.answers.iter().map(with_its_population).collect()
}

fn black_on_white(pitch: f64, line: f64) -> GridStyle {
    GridStyle { pitch, line, margin: 0, colours: [BLACK, WHITE, [200; 3], WHITE] }
}

/// Paints a picture of a grid that has two dead cells round the pattern.
fn picture(pattern: &Pattern, GridStyle { pitch, line, margin, colours }: GridStyle) -> RgbImage {
    let area = pattern.bounds().unwrap().grown(2);
    let [width, height] =
        [area.width, area.height].map(|cells| (cells as f64 * pitch + line) as u32);
    painted(width + 2 * margin, height + 2 * margin, |x, y| {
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
        (2.0, 0.0),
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
                let read = read(&picture(&pattern, look))
                    .unwrap_or_else(|it| panic!("{name} {look:?}: {it}"));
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
    assert_eq!(read(&picture(&glider, look)).unwrap().cells, glider.cells.centred());
}

#[test]
fn every_format_gives_the_cells_and_their_frame() {
    let glider = Pattern::built_in("glider").unwrap();
    let image = picture(&glider, black_on_white(12.0, 1.0));
    use ImageFormat::{Bmp, Gif, Jpeg, Png};
    let in_digits = format!("P3 {} {} 255\n{:?}", image.width(), image.height(), image.as_raw());
    let in_digits = in_digits.replace(['[', ',', ']'], "").into_bytes();
    let in_bytes =
        [format!("P6 {} {} 255\n", image.width(), image.height()).as_bytes(), image.as_raw()]
            .concat();
    for file in [Png, Gif, Bmp, Jpeg]
        .map(|format| encoded(&image, format))
        .into_iter()
        .chain([in_digits, in_bytes])
    {
        let pattern = Pattern::from_bytes(&file).unwrap();
        let frame = pattern.frame.unwrap().rect;
        assert_eq!(
            (pattern.cells, frame),
            (glider.cells.clone(), glider.bounds().unwrap().grown(2))
        );
    }
}

#[test]
fn a_doubt_about_the_size_or_the_colours_gets_a_question() {
    let flags = |answers: &[(&str, u128)]| {
        Vec::from_iter(answers.iter().map(|&(it, n)| (it.to_owned(), n)))
    };
    let of = |rle: &str, pitch| picture(&rle.parse().unwrap(), black_on_white(pitch, 0.0));
    let sizes = |half: &str, whole: &str, cells| flags(&[(half, 4 * cells), (whole, cells)]);
    assert_eq!(
        answers(&of("2o$2o!", 10.0)),
        sizes("--read-cell-size 10", "--read-cell-size 20", 1)
    );
    assert_eq!(
        answers(&of("2ob2o$2ob2o!", 2.0)),
        sizes("--read-cell-size 2", "--read-cell-size 6", 2)
    );
    assert_eq!(
        answers(&of("2o$2o$2b2o$2b2o!", 1.0)),
        sizes("--read-cell-size 1", "--read-cell-size 2", 2)
    );
    let ruled = picture(&"2o$2o!".parse().unwrap(), black_on_white(10.0, 1.0));
    assert_eq!(read(&ruled).unwrap().population(), 4);

    let tight_ship = painted(3, 3, |x, y| if x + y == 2 { WHITE } else { BLACK });
    assert_eq!(answers(&tight_ship), flags(&[("--pattern dark", 6), ("--pattern light", 3)]));
    let mut with_a_red_cell = of("3o$2bo$bo!", 10.0);
    image::imageops::replace(&mut with_a_red_cell, &painted(10, 10, |_, _| [255, 0, 0]), 20, 20);
    assert_eq!(answers(&with_a_red_cell), flags(&[("--pattern dark", 5)]));
}

#[test]
fn a_scaled_image_is_read_rightly_or_is_said_to_have_no_grid() {
    let mut read_rightly = 0;
    for name in ["glider", "pulsar", "loafer"] {
        let pattern = Pattern::built_in(name).unwrap();
        let image = picture(&pattern, black_on_white(16.0, 1.0));
        for percent in [9, 14, 23, 40, 71, 130] {
            let [width, height] = [image.width(), image.height()].map(|side| side * percent / 100);
            match read(&resize(&image, width, height, FilterType::Triangle)) {
                Ok(read) => {
                    assert_eq!(read.cells, pattern.cells, "{name} at {percent}%");
                    read_rightly += 1;
                }
                Err(error) => assert!(percent < 40, "{name} at {percent}%: {error}"),
            }
        }
    }
    assert!(read_rightly >= 9);
    let smudge = painted(40, 40, |x, y| [(x * y / 6) as u8; 3]);
    assert!(read(&smudge).unwrap_err().to_string().contains("no grid of cells was found"));
}

#[test]
fn cells_with_no_lines_keep_their_size_when_the_image_is_scaled_smoothly() {
    for name in ["glider", "pulsar"] {
        let pattern = Pattern::built_in(name).unwrap();
        let image = picture(&pattern, black_on_white(16.0, 0.0));
        for percent in [67, 80, 125, 150] {
            let [width, height] = [image.width(), image.height()].map(|side| side * percent / 100);
            let scaled = resize(&image, width, height, FilterType::Triangle);
            assert_eq!(read(&scaled).unwrap().cells, pattern.cells, "{name} at {percent}%");
        }
    }
}

#[test]
fn a_huge_a_broken_or_another_kind_of_image_is_refused() {
    let refusal = |bytes: &[u8]| Pattern::from_bytes(bytes).unwrap_err().to_string();
    let whole = encoded(&painted(40, 40, |x, y| [(x * y) as u8; 3]), ImageFormat::Png);
    for length in (12..whole.len() - 20).step_by(9) {
        assert!(refusal(&whole[..length]).contains("cut short"));
    }
    assert!(refusal(b"P1 100000 100000 0").contains("100000x100000 is past the limit"));
    assert!(refusal(b"P1\n2 2\n0 1 1").contains("cut short"));
    assert!(refusal(b"P1\n2 1\n0 1 1").contains("more than the 2×1 pixels"));
    assert!(refusal(b"RIFF\0\0\0\0WEBPVP8 ").contains("save it as PNG"));
    assert_eq!(Pattern::from_bytes(b"P2 toad\n.OOO\nOOO.").unwrap().population(), 6);
}
