//! Tests of what pictures show, from the shade of a cell to the bytes of a saved file.

use proptest::prelude::*;

use super::*;
use crate::engine::{Resources, Snapshot};
use crate::format::tests::futures;
use crate::life::{Cells, Rect, Size, Space};
use crate::oracle::{evolve, points, property_config, rules};
use crate::{ErrorKind, Pattern, ReadingChoice};

fn plane(text: &str) -> Board {
    Board::Plane(text.parse::<crate::Pattern>().unwrap().cells)
}

proptest! {
    #![proptest_config(property_config(100))]

    #[test]
    fn each_pixel_counts_the_cells_in_its_square(
        live in points(45),
        centre in (-70i64..70, -70i64..70),
        scale in 0u32..9,
        (width, height) in (0usize..100, 0usize..50),
        on_torus: bool,
    ) {
        let space = if on_torus { Space::torus(Size::clamped(131, 90)) } else { Space::Plane };
        let board = Board::new(space, &Cells::from_points(live.clone()), &Resources::default()).unwrap();
        let view = View { centre: Point::new(centre.0, centre.1), scale, width, height, is_hexagonal: false };
        let mut expected = vec![0.0; width * height];
        for cell in live {
            let pixel = view.pixel_of(space.wrap(cell - view.centre) + view.centre);
            if (0..width as i64).contains(&pixel.x) && (0..height as i64).contains(&pixel.y) {
                expected[pixel.y as usize * width + pixel.x as usize] += 1.0;
            }
        }
        prop_assert_eq!(counts(&board, view), expected);
    }

    #[test]
    fn the_next_step_is_foretold_for_every_cell_in_view(
        live in points(9),
        centre in (-30i64..30, -30i64..30),
        rule in rules(),
    ) {
        let space = Space::torus(Size::clamped(19, 18));
        let board = Board::new(space, &Cells::from_points(live.clone()), &Resources::default()).unwrap();
        let view = View { centre: Point::new(centre.0, centre.1), scale: 0, width: 25, height: 9, is_hexagonal: false };
        let picture = Picture::new(&Trail::new(board.clone()), &rule, view, Colouring::Next);
        let next = evolve(&live, &rule, space, 1);
        for cell in view.cells(space).unwrap().points() {
            let expected = match (live.contains(&space.wrap(cell)), next.contains(&space.wrap(cell))) {
                (true, true) => Shade::Plain,
                (true, false) => Shade::WillDie(match rule.table().unwrap().cause(board.neighbourhood(cell)) {
                    Cause::Underpopulation => Death::Underpopulation,
                    Cause::Overcrowding => Death::Overcrowding,
                    _ => Death::WrongShape,
                }),
                (false, true) => Shade::WillBeBorn,
                (false, false) => Shade::Dead,
            };
            let pixel = view.pixel_of(cell);
            let neighbours = rule.live_neighbours(board.neighbourhood(cell));
            let count = picture.label(pixel).count.unwrap_or(0);
            prop_assert_eq!((picture.shade(pixel), count), (expected, neighbours));
        }
    }

    #[test]
    fn floating_cells_cover_the_pixels_where_they_would_land(
        live in points(9),
        (x, y) in (-60i64..60, -60i64..60),
    ) {
        let space = Space::torus(Size::clamped(19, 18));
        let cells = Cells::from_points(live);
        let landed = Board::new(space, &cells.moved(Point::new(x, y)).unwrap(), &Resources::default());
        let view = View { centre: Point::new(7, -3), scale: 0, width: 25, height: 20, is_hexagonal: false };
        let expected: Vec<bool> = counts(&landed.unwrap(), view).iter().map(|&count| count > 0.0).collect();
        prop_assert_eq!(view.coverage(&cells, Point::new(x, y), space), expected);
    }
}

#[test]
fn ages_trails_and_changes_come_from_the_earlier_boards() {
    let mut trail = Trail::new(plane("(-1,0)|(0,0)"));
    trail.push(plane("(0,0)|(1,0)"), Trail::LONGEST);
    let row = |colouring| {
        let picture = Picture::new(
            &trail,
            &Rule::conway(),
            View { centre: Point::ORIGIN, scale: 0, width: 4, height: 1, is_hexagonal: false },
            colouring,
        );
        [0, 1, 2, 3].map(|x| picture.shade(Point::new(x, 0)))
    };
    assert_eq!(row(Colouring::Changes), [Shade::Dead, Shade::Died, Shade::Plain, Shade::Born]);
    assert_eq!(
        row(Colouring::Age),
        [Shade::Dead, Shade::Fading(5), Shade::Youth(14), Shade::Youth(15)]
    );
    assert_eq!(row(Colouring::Plain), [Shade::Dead, Shade::Dead, Shade::Plain, Shade::Plain]);
}

#[test]
fn from_far_away_a_pixel_shows_its_commonest_state_and_a_lone_cell_stays() {
    let board = plane("x = 12, y = 2, rule = WireWorld\nAB2C4.B$3CB!");
    let board = Board::Plane(board.cells().moved(-board.bounds().unwrap().corner()).unwrap());
    let view =
        View { centre: Point::new(4, 0), scale: 2, width: 3, height: 1, is_hexagonal: false };
    let picture =
        Picture::new(&Trail::new(board), &"WireWorld".parse().unwrap(), view, Colouring::Age);
    assert_eq!([0, 1, 2].map(|x| picture.state(Point::new(x, 0))), [3, 0, 2]);
}

#[test]
fn the_six_neighbours_of_a_hexagon_are_the_six_that_touch_it() {
    let view =
        View { centre: Point::new(3, -8), scale: 0, width: 9, height: 9, is_hexagonal: true };
    let projection = Projection { view, pixel: Point::new(12, 12), origin: Point::ORIGIN };
    let rule: Rule = "B2/S34H".parse().unwrap();
    for cell in [Point::new(3, -8), Point::new(4, -7)] {
        let place = |cell: Point| projection.dots_of(view.pixel_of(cell)).corner();
        for offset in Point::AROUND {
            assert_eq!(
                (place(cell + offset) - place(cell)).distance() == 12,
                rule.table().unwrap().looks_at(offset)
            );
        }
    }
}

#[test]
fn a_hexagonal_torus_is_a_rectangle_that_shows_each_cell_once() {
    let space = Space::torus(Size::clamped(14, 11));
    let board = Board::new(space, &Cells::filled(space.rect()), &Resources::default()).unwrap();
    let view =
        View { centre: Point::new(5, 3), scale: 0, width: 30, height: 20, is_hexagonal: true };
    let counts = counts(&board, view);
    let lit: Vec<Point> =
        view.pixels().zip(counts).filter(|(_, count)| *count > 0.0).map(|it| it.0).collect();
    let cells = Cells::from_points(lit.iter().map(|&pixel| space.wrap(view.cell_at(pixel))));
    assert_eq!((lit.len(), cells.population()), (154, 154));
    assert_eq!(crate::life::Rect::around(lit).map(crate::life::Rect::area), Some(154));
}

/// Paints an empty board of 20×12 with room round it. Its first cell is at the dot (24, 24).
fn painted(rule: &str, has_grid: bool) -> impl Fn(usize, usize) -> u8 {
    let space = format!("x = 0, y = 0, rule = {rule}\n!").parse::<crate::Pattern>().unwrap().space;
    let board = Board::new(space.unwrap(), &Cells::default(), &Resources::default()).unwrap();
    let view = View { centre: Point::ORIGIN, scale: 0, width: 24, height: 16, is_hexagonal: false };
    let picture = Picture::new(&Trail::new(board), &Rule::conway(), view, Colouring::Age);
    let mut raster = Raster::new(24 * 12, 16 * 12, Ink::Accent);
    paint(
        &mut raster,
        &picture,
        Projection { view, pixel: Point::new(12, 12), origin: Point::ORIGIN },
        has_grid,
    );
    move |x, y| raster.dots[y * raster.width + x]
}

#[test]
fn every_tenth_line_of_the_grid_is_heavier() {
    let dot = painted("Life:T20,12", true);
    let heavy = (24..264).filter(|&x| dot(x, 30) == Ink::TenthLine.index());
    assert_eq!(heavy.collect::<Vec<_>>(), [143, 263]);
    assert_eq!((24..264).filter(|&x| dot(x, 30) == Ink::Line.index()).count(), 18);
}

#[test]
fn the_frame_has_the_same_colour_at_places_that_are_joined() {
    let walls = painted("Life:P20,12", false);
    assert_eq!([walls(22, 50), walls(100, 169)], [Ink::Muted.index(); 2]);
    let klein = painted("Life:K20,12*", false);
    assert_eq!((klein(30, 22), klein(22, 30)), (klein(30, 169), klein(265, 160)));
    assert_ne!(klein(22, 30), klein(265, 30));
    assert_eq!(painted("Life:T20,12", false)(22, 50), Shade::Outside.index());
}

#[test]
fn shades_are_numbered_in_order() {
    assert!(
        Shade::all().is_sorted()
            && Shade::all().enumerate().all(|(index, shade)| usize::from(shade.index()) == index)
    );
}

#[test]
fn a_png_has_the_cells_in_the_colours_of_the_theme() {
    let board = plane("(0,0)");
    let theme = THEMES[0];
    let style = ImageStyle {
        theme,
        colouring: Colouring::Plain,
        framing: Framing::Whole,
        cell_size: Some(2),
        has_grid: false,
        has_labels: false,
        has_axes: false,
    };
    let snapshot = Snapshot { board: board.clone(), rule: Rule::conway(), generation: 0 };
    let mut file = Vec::new();
    image::write_png(&snapshot, &Trail::new(board), &Default::default(), style, &mut file).unwrap();

    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = vec![0; 10 * 10 * 3];
    decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
    let lit: Vec<usize> = (0..100).filter(|&at| pixels[3 * at..][..3] == theme.text.0).collect();
    assert_eq!((lit, &pixels[..3]), (vec![44, 45, 54, 55], &theme.background.0[..]));
}

#[test]
fn each_state_has_a_colour_of_its_own_in_every_theme() {
    for (rule, theme) in ["WireWorld", "LifeHistory", "345/2/8"]
        .into_iter()
        .flat_map(|it| THEMES.map(|theme| (it, theme)))
    {
        let rule: Rule = rule.parse().unwrap();
        let shades = (1..rule.states()).map(|state| Shade::of_state(state as u8, &rule));
        let colours: std::collections::BTreeSet<_> =
            shades.chain([Shade::Dead]).map(|it| theme.colour(it).0).collect();
        assert_eq!(colours.len(), usize::from(rule.states()), "{rule} in {}", theme.name);
    }
}

#[test]
fn an_overview_has_the_counts_of_the_board() {
    let board_of = |width, height| {
        let size = crate::life::Size::clamped(width, height);
        let soup =
            crate::life::Soup { number: 1, size: size.middle_third(), density: Default::default() };
        Board::from_soup(crate::life::Space::torus(size), soup, &Default::default()).unwrap()
    };
    let view = View {
        centre: Point::new(1024, -512),
        scale: 7,
        width: 40,
        height: 40,
        is_hexagonal: false,
    };
    let aligned = board_of(4096, 2176);
    assert_eq!(Overview::of(&aligned).unwrap().counts(view), Some(counts(&aligned, view)));
    let uneven = board_of(4001, 2203);
    let total: f32 = Overview::of(&uneven).unwrap().counts(view).unwrap().iter().sum();
    assert_eq!(total as u128, uneven.population());
}

proptest! {
    #![proptest_config(property_config(60))]

    #[test]
    fn a_saved_picture_has_the_same_future_and_the_same_words(pattern in futures::patterns()) {
        let resources = Resources::default();
        let spec = pattern.rule_spec();
        let board = Board::new(spec.space, &pattern.cells, &resources).unwrap();
        let start = Snapshot { board, rule: spec.rule, generation: pattern.generation };
        let film = |generations| Film { start: start.clone(), generations, every: Some(1), resources: resources.clone() };
        let style = ImageStyle {
            theme: THEMES[0],
            colouring: Colouring::Age,
            framing: Framing::Core,
            cell_size: Some(1),
            has_grid: false,
            has_labels: false, has_axes: false,
        };
        let words = &pattern.description;
        let observer = &mut |_| {};
        let [mut png, mut strip, mut gif] = [const { Vec::new() }; 3];
        image::write_strip(&film(0), words, style, observer, &mut png).unwrap();
        image::write_strip(&film(1), words, style, observer, &mut strip).unwrap();
        image::write_gif(&film(1), words, style, Default::default(), observer, &mut gif).unwrap();

        prop_assert_eq!(Pattern::from_bytes(&strip).unwrap_err().kind(), ErrorKind::Ambiguous);
        let first = ReadingChoice { pattern: Some("1".into()), ..ReadingChoice::default() };
        for read in [Pattern::from_bytes(&png), Pattern::from_bytes(&gif), Pattern::from_bytes_as(&strip, first)] {
            let read = read.unwrap();
            prop_assert_eq!(futures::future(&read, &pattern), futures::future(&pattern, &pattern));
            prop_assert_eq!(&read.description, words);
        }
    }
}

#[test]
fn a_picture_of_a_huge_pattern_carries_it_or_is_refused_as_a_seed() {
    let cells = Cells::filled(Rect::centred(1 << 20, 1 << 20));
    let start =
        Snapshot { board: Board::Plane(cells.clone()), rule: Rule::conway(), generation: 0 };
    let words = Default::default();
    let reopened = |mut pattern: carried::CarriedPattern| {
        let mut file = Vec::new();
        pattern.add(&start).unwrap();
        let raster = Raster::new(1, 1, Ink::Shade(Shade::Dead));
        raster.write_png(&[Rgb([0; 3]); 256], Effort::Quick, Some(&pattern), &mut file).unwrap();
        Pattern::from_bytes(&file)
    };
    assert_eq!(reopened(carried::CarriedPattern::for_a_picture(&words)).unwrap().cells, cells);
    let refusal = reopened(carried::CarriedPattern::for_a_strip(&words)).unwrap_err();
    assert!(refusal.to_string().contains("save that as mc"), "{refusal}");
}
