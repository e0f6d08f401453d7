//! Reads the grids of worksheets back from their dots.

use super::*;
use crate::GameOfLife;
use crate::life::{ErrorKind, Pattern};
use crate::picture::{Ink, Shade};

fn game(rle: &str, rule: &str) -> GameOfLife {
    let pattern: Pattern =
        format!("#CXRLE Pos=-1,-1\nx = 0, y = 0, rule = {rule}\n{rle}").parse().unwrap();
    GameOfLife::from_pattern(&pattern).unwrap()
}

/// Returns the black cells of each grid on one side of `sheet`.
fn grids(sheet: &Worksheet, side: Side) -> Vec<Cells> {
    let page = sheet.page(side).unwrap();
    let canvas = sheet.canvas().unwrap();
    let space = sheet.seed().board.space();
    let cells_at = |place: Point| {
        let is_black = |&cell: &Point| {
            let dot = place + Point::new(0, LINE_HEIGHT) + canvas.dots_of(cell).centre();
            let ink = page.raster.dots[dot.y as usize * page.raster.width + dot.x as usize];
            ink == Ink::Shade(Shade::Plain).index()
        };
        Cells::from_points(sheet.area.points().filter(is_black).map(|cell| space.wrap(cell)))
    };
    sheet.places_in(page.room, &canvas).unwrap().into_iter().map(cells_at).collect()
}

#[test]
fn the_sheet_has_the_seed_alone_and_the_answers_have_every_generation() {
    let boards = ["", ":T5,4", ":T30,20", ":P4,4", ":P30,4", ":K6*,5", ":T0,4", ":S5"];
    let rules = boards.map(|board| format!("B3/S23{board}"));
    for rule in rules.iter().map(String::as_str).chain(["B2/S34H", "B03/S23:T6,6"]) {
        let mut game = game("b2o$2o$bo!", rule);
        let sheet = game.worksheet(3).unwrap();
        let mut expected = Vec::new();
        for _ in 0..=3 {
            expected.push(game.to_pattern().cells().clone());
            game.update().unwrap();
        }
        assert_eq!(grids(&sheet, Side::Answers), expected, "{rule}");
        expected[1..].fill(Cells::default());
        assert_eq!(grids(&sheet, Side::Questions), expected, "{rule}");
    }
}

#[test]
fn a_glider_that_crosses_the_edge_of_a_large_torus_stays_in_one_piece() {
    let mut game = game("bo$2bo$3o!", "B3/S23:T100,100");
    game.advance(194).unwrap();
    let sheet = game.worksheet(8).unwrap();
    assert!(sheet.area.width <= 8 && !sheet.instructions().contains("wraps"));
    assert!(grids(&sheet, Side::Answers).iter().all(|cells| cells.population() == 5));
}

#[test]
fn the_page_says_what_the_edges_do_where_they_are_in_view() {
    let instructions = |rule: &str| game("3o!", rule).worksheet(1).unwrap().instructions();
    assert!(instructions("B3/S23:T5,5").contains("wraps round"));
    assert!(instructions("B3/S23:P5,5").contains("beyond the thick line"));
    assert!(!instructions("B3/S23:P50,50").contains("beyond"));
    assert!(!instructions("B2/S34H").contains("eight"));
}

#[test]
fn what_does_not_fit_on_a_page_is_refused() {
    let kind = |game: GameOfLife, generations| game.worksheet(generations).unwrap_err().kind();
    assert_eq!(kind(game("3o!", "Life"), 0), ErrorKind::Invalid);
    assert_eq!(kind(game("3o!", "Life"), u64::MAX), ErrorKind::Invalid);
    assert_eq!(kind(game("3o40$40b3o!", "Life"), 3), ErrorKind::Limit);
    assert_eq!(kind(game("3o1000000b3o!", "Life"), 1), ErrorKind::Limit);
    assert_eq!(kind(game("3o!", "B03/S23"), 1), ErrorKind::Unsupported);
    assert!(game("3o!", "Life").worksheet(Worksheet::MOST_GENERATIONS).is_ok());
}
