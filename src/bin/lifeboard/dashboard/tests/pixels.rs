//! Tests of the board in real pixels, and in the other kinds of text.

use lifeboard::life::Point;
use lifeboard::picture::{Ink, Shade};
use ratatui::layout::Position;

use super::*;
use crate::config::CharacterSize;
use crate::dashboard::render::{Frame, UNDER_A_PICTURE};
use crate::dashboard::terminal::Display;

/// The size of a character in dots.
const CHARACTER: (u16, u16) = (10, 20);

fn in_pixels(config: &str) -> HeadlessDashboard {
    let mut board = dashboard(&format!("graphics = 'kitty'\ncolour_depth = 'truecolor'\n{config}"));
    let abilities = &mut board.app.context.settings.abilities;
    abilities.character = CharacterSize::ByTerminal(CHARACTER.0, CHARACTER.1);
    abilities.claims_a_fine_pointer = true;
    board
}

/// Returns the ink at a dot of the screen, if a picture is there.
fn ink_at(frame: &Frame, x: u16, y: u16) -> Option<u8> {
    let position = Position::new(x / CHARACTER.0, y / CHARACTER.1);
    let piece = frame.pieces.iter().find(|piece| piece.area.contains(position))?;
    let x = x - piece.area.x * CHARACTER.0;
    let y = y - piece.area.y * CHARACTER.1;
    Some(piece.raster.dots[usize::from(y) * piece.raster.width + usize::from(x)])
}

impl HeadlessDashboard {
    fn cell_under(&mut self, x: u16, y: u16) -> Point {
        let context = &self.mouse(MouseEventKind::Moved, x, y).app.context;
        context
            .workspace
            .document
            .camera
            .cell_at(context.services.attention.pointer.unwrap(), context.settings.layout.board)
    }

    fn drag_by(&mut self, right: u16, down: u16) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), 200, 150);
        self.mouse(MouseEventKind::Drag(MouseButton::Left), 200 + right, 150 + down);
        self.mouse(MouseEventKind::Up(MouseButton::Left), 200 + right, 150 + down)
    }

    /// Returns what brings `display` up to date.
    fn sent_to(&mut self, display: &mut Display) -> String {
        let mut bytes = Vec::new();
        display.start_frame(self.app.draw(), &mut bytes).unwrap();
        while display.send_a_piece(&mut bytes).unwrap() {}
        String::from_utf8(bytes).unwrap()
    }
}

#[test]
fn the_pointer_finds_the_cell_that_is_painted_under_it() {
    for (rule, board) in [("Life", "plane"), ("B2/S34H", "plane"), ("B2/S34H", "30x20")] {
        let config = format!(
            "seed = 'soup:1:30x20'\ncolouring = 'plain'\nrule = '{rule}'\nboard = '{board}'"
        );
        let mut board = in_pixels(&config);
        for keys in ["ctrl-l", "]", "]", "[ [ [", "["] {
            let frame = board.press(keys).drag_by(13, 7).app.draw();
            let mut lit = 0;
            for (x, y) in
                (60..500).step_by(13).flat_map(|x| (70..350).step_by(11).map(move |y| (x, y)))
            {
                if ink_at(&frame, x, y) == Some(Ink::Shade(Shade::Plain).index()) {
                    let cell = board.cell_under(x, y);
                    assert!(board.timeline().snapshot().board.is_alive(cell), "{rule} at {x},{y}");
                    lit += 1;
                }
            }
            assert!(lit > 0, "{rule} after {keys}");
        }
    }
}

#[test]
fn a_drag_moves_the_picture_dot_by_dot() {
    for rule in ["Life", "B2/S34H"] {
        let mut board =
            in_pixels(&format!("seed = 'soup:1:60x60'\nboard = 'plane'\nrule = '{rule}'"));
        let before = board.press("]").app.draw();
        let after = board.drag_by(23, 47).app.draw();
        for (x, y) in (100..400).flat_map(|x| (100..250).step_by(7).map(move |y| (x, y))) {
            assert_eq!(ink_at(&after, x + 23, y + 47), ink_at(&before, x, y), "{rule} at {x},{y}");
        }
    }
}

#[test]
fn the_wheel_zooms_about_the_pointer_from_many_cells_a_dot_to_64_dots_a_cell() {
    let mut board = in_pixels("seed = 'soup:1:60x60'\nboard = 'plane'");
    board.press("[ [ [ [ [ [").shows(" 1:8 ");
    let cell = board.cell_under(333, 222);
    for _ in 0..14 {
        assert_eq!(board.mouse(MouseEventKind::ScrollUp, 333, 222).cell_under(333, 222), cell);
    }
    assert_eq!(
        board.app.context.settings.layout.board.grain(board.document().camera.zoom()).pixel.x,
        64
    );
}

#[test]
fn a_pop_up_lies_over_the_picture_which_is_cut_round_it() {
    let mut board = in_pixels("seed = 'soup:1'");
    for keys in ["ctrl-l", "g", "esc p", "esc x", "esc z"] {
        let frame = board.press(keys).app.draw();
        for position in frame.buffer.area.positions() {
            let pieces = frame.pieces.iter().filter(|piece| piece.area.contains(position)).count();
            assert_eq!(pieces, usize::from(frame.buffer[position].symbol() == UNDER_A_PICTURE));
            assert!(
                pieces == 0 || position.y < 23,
                "a picture in the last row would scroll the screen"
            );
        }
        assert!(!frame.pieces.is_empty(), "{keys}");
    }
}

#[test]
fn only_the_pieces_that_change_are_sent_and_each_replaces_the_last_in_its_place() {
    let mut board = in_pixels("seed = 'glider'\nboard = 'plane'");
    let display = &mut Display::default();
    let first = board.sent_to(display);
    assert_eq!(board.sent_to(display), "");
    let mut held = first.matches("a=T").count();
    for keys in ["n", "n n", "g", "esc", "p", "esc", "]", "z", "z"] {
        let sent = board.press(keys).sent_to(display);
        held = held + sent.matches("a=T").count() - sent.matches("a=d,d=I").count();
        assert_eq!(held, board.app.draw().pieces.len(), "after {keys}");
    }
    board.send(Event::Resize(100, 30));
    assert!(board.sent_to(display).starts_with("\x1b_Ga=d,d=A"));
}

#[test]
fn a_seed_gives_the_same_run_under_every_renderer() {
    let run = |graphics: &str| {
        let mut board =
            dashboard(&format!("graphics = '{graphics}'\ncolour_depth = 256\nseed = 'soup:7'"));
        (board.answer("g", "200").cells(), board.timeline().space())
    };
    for graphics in ["sixel", "kitty", "iterm2", "octants", "sextants"] {
        assert_eq!(run(graphics), run("text"), "{graphics}");
    }
}

#[test]
fn the_menu_switches_the_renderer_unless_there_is_no_colour() {
    let mut board = dashboard("colour_depth = 256\nseed = 'block'\nboard = 'plane'");
    assert!(!board.answer(":", "pixels by sixel").app.draw().pieces.is_empty());
    board.answer(":", "octants").press("[ [ [").lacks(UNDER_A_PICTURE);
    assert!(!board.screen().contains(|it| ('⠁'..='⣿').contains(&it)));
    let mut plain = dashboard("graphics = 'sixel'");
    assert!(
        plain
            .answer(":", "pixels by sixel")
            .shows("always drawn in text")
            .app
            .draw()
            .pieces
            .is_empty()
    );
}

#[test]
fn in_text_the_six_neighbours_of_a_hexagonal_rule_lie_in_a_ring() {
    let mut board = on_the_plane("x = 3, y = 3, rule = B2/S34H 2o$obo$b2o!");
    insta::assert_snapshot!(board.screen());
}
