//! Each encoder's bytes are decoded by somebody else's decoder, and compared dot by dot.

use lifeboard::picture::{Raster, Rgb};
use proptest::prelude::*;

use super::*;
use crate::oracle::property_config;

/// Gives pieces with runs of dots, as a board has, and with up to 200 colours.
fn pieces() -> impl Strategy<Value = PicturePiece> {
    let runs = prop::collection::vec(
        (0u8..200, prop::sample::select(vec![1, 1, 2, 3, 4, 9, 120])),
        1..900,
    );
    (1usize..250, 1usize..70, runs).prop_map(|(width, height, runs)| {
        let dots = runs.iter().flat_map(|&(ink, length)| std::iter::repeat_n(ink, length));
        let raster = Raster { width, height, dots: dots.cycle().take(width * height).collect() };
        let colours = (0..200u8).map(|ink| Rgb([ink, ink.wrapping_mul(37), 255 - ink])).collect();
        PicturePiece { area: Area::new(2, 4, 7, 3), raster, colours }
    })
}

fn encoded(piece: &PicturePiece, protocol: Protocol) -> String {
    let mut bytes = Vec::new();
    show(&encode(piece, protocol).unwrap(), piece.area, protocol, 5, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap().strip_prefix("\x1b[5;3H").unwrap().to_owned()
}

fn colours_of(piece: &PicturePiece) -> Vec<u8> {
    piece.raster.dots.iter().flat_map(|&ink| piece.colours[usize::from(ink)].0).collect()
}

fn decoded_png(text: &str) -> Vec<u8> {
    let mut decoder = png::Decoder::new(io::Cursor::new(BASE64_STANDARD.decode(text).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut dots = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut dots).unwrap();
    dots
}

#[test]
fn a_run_of_sixels_that_is_too_long_for_one_count_is_split() {
    let raster = Raster { width: 2002, height: 1, dots: vec![0; 2002] };
    let piece = PicturePiece { area: Area::new(2, 4, 7, 3), raster, colours: [Rgb([0; 3])].into() };
    assert!(encoded(&piece, Protocol::Sixel).ends_with("#0!999@!999@!4@\x1b\\"));
}

proptest! {
    #![proptest_config(property_config(40))]

    #[test]
    fn sixel_has_every_dot_to_the_nearest_percent(piece in pieces()) {
        let image = icy_sixel::SixelImage::decode(encoded(&piece, Protocol::Sixel).as_bytes()).unwrap();
        prop_assert_eq!(image.width, piece.raster.width);
        let (dots, below) = image.pixels.split_at(4 * piece.raster.dots.len());
        for (found, expected) in dots.chunks(4).zip(colours_of(&piece).chunks(3)) {
            prop_assert!(found[3] == 255 && found.iter().zip(expected).all(|(a, b)| a.abs_diff(*b) <= 2));
        }
        prop_assert!(below.chunks(4).all(|dot| dot[3] == 0), "the rest of the last band is left alone");
    }

    #[test]
    fn kittys_chunks_add_up_to_the_picture(piece in pieces()) {
        let text = encoded(&piece, Protocol::Kitty);
        let mut payload = String::new();
        prop_assert!(text.starts_with("\x1b_Ga=T,f=100,i=5,c=7,r=3,"));
        let chunks: Vec<&str> = text.split_terminator("\x1b\\").collect();
        for (index, chunk) in chunks.iter().enumerate() {
            let (keys, part) = chunk.strip_prefix("\x1b_G").unwrap().split_once(';').unwrap();
            let more = if index + 1 < chunks.len() { "m=1" } else { "m=0" };
            prop_assert!(part.len() <= 4096 && keys.ends_with(more) && (index == 0 || keys == more));
            payload += part;
        }
        prop_assert_eq!(decoded_png(&payload), colours_of(&piece));
    }

    #[test]
    fn iterm2_gets_the_picture_as_a_file_of_the_stated_size(piece in pieces()) {
        let text = encoded(&piece, Protocol::Iterm2);
        let (keys, payload) = text.strip_suffix('\x07').unwrap().split_once(':').unwrap();
        let size = BASE64_STANDARD.decode(payload).unwrap().len();
        let start = format!("\x1b]1337;File=inline=1;size={size};width=7;height=3;");
        prop_assert!(keys.starts_with(&start));
        prop_assert_eq!(decoded_png(payload), colours_of(&piece));
    }
}
