//! Snapshots of whole screens, and tests of their colours and of small sizes.

use lifeboard::picture::Rgb;
use ratatui::style::Color;

use super::*;
use crate::config::Glyphs;

/// Keys that lead to each mode from the board.
pub const MODES: [&str; 18] = [
    ":",
    ": w a l l",
    "E down",
    "R",
    "w tab",
    "x",
    "n c c",
    "/ 1 , 1",
    "X space enter n",
    "/ ( 1 x",
    "p",
    "?",
    "i",
    "o",
    "e v L",
    "g x enter",
    "y V z",
    "ctrl-s",
];

#[test]
fn running_at_80x24() {
    insta::assert_snapshot!(dashboard("seed = 'soup:3'").press("space").seconds(1).screen());
}

#[test]
fn settled_and_zoomed_out_on_a_large_screen() {
    let mut board =
        HeadlessDashboard::new("board = 'plane'\nseed = 'R-pentomino'", 130, 40).unwrap();
    insta::assert_snapshot!(board.answer("g", "1200").press("f").screen());
}

#[test]
fn editing_with_changes_marked() {
    insta::assert_snapshot!(on_the_plane("glider").press("n c e").screen());
}

#[test]
fn small_and_in_ascii() {
    insta::assert_snapshot!(
        HeadlessDashboard::new("seed = 'glider'\nascii = true", 40, 12).unwrap().screen()
    );
}

#[test]
fn help() {
    insta::assert_snapshot!(on_the_plane("glider").press("?").screen());
}

#[test]
fn browser() {
    insta::assert_snapshot!(on_the_plane("glider").press("p").write("gun").screen());
}

#[test]
fn hints_and_help_follow_the_keymap() {
    let mut board = dashboard("[keys]\npatterns = 'w'");
    board.shows(" w patterns ").press("?").shows("w            Patterns");
    assert!(!board.press("esc p").screen().contains("Patterns"));
    board.press("w").shows("Patterns");
}

#[test]
fn each_depth_keeps_to_its_colours_and_ascii_to_its_characters() {
    type Allowed = fn(Color) -> bool;
    let depths: [(&str, Allowed); 4] = [
        ("truecolor", |colour| matches!(colour, Color::Rgb(..))),
        ("256", |colour| matches!(colour, Color::Indexed(16..))),
        ("16", |colour| !matches!(colour, Color::Rgb(..) | Color::Indexed(_))),
        ("none", |colour| colour == Color::Reset),
    ];
    for ((depth, is_allowed), keys) in
        depths.into_iter().flat_map(|depth| MODES.map(|keys| (depth, keys)))
    {
        let mut board =
            dashboard(&format!("seed = 'soup:3'\nascii = true\ncolour_depth = '{depth}'"));
        assert!(board.press(keys).screen().is_ascii(), "{keys}");
        assert!(
            board.draw().content.iter().all(|cell| is_allowed(cell.fg) && is_allowed(cell.bg)),
            "{depth} {keys}"
        );
    }
}

#[test]
fn every_mode_draws_at_every_size() {
    let widths = [0, 1, 2, 3, 5, 19, 20, 21, 40, 59, 60, 80, 500];
    let heights = [0, 1, 2, 3, 4, 8, 9, 11, 12, 19, 20, 24, 150];
    for keys in MODES {
        let mut board = dashboard("seed = 'soup:3'");
        board.press(keys);
        for (width, height) in
            widths.into_iter().flat_map(|width| heights.map(|height| (width, height)))
        {
            board.send(Event::Resize(width, height));
            assert_eq!(board.draw().content.len(), usize::from(width) * usize::from(height));
        }
    }
}

#[test]
fn typed_cells_on_numbered_axes() {
    insta::assert_snapshot!(dashboard("").write("(0,1)|(0,2)").screen());
}

#[test]
fn a_run_that_has_died() {
    let mut board = dashboard("");
    insta::assert_snapshot!(board.write("(0,1)|(0,2)").answer("tab", "10").seconds(6).screen());
}

#[test]
fn the_next_step_without_colour() {
    insta::assert_snapshot!(on_the_plane(GLIDER).press("c c").screen());
}

#[test]
fn an_upper_half_is_never_drawn_with_the_glyph_that_leaves_a_seam() {
    for depth in ["truecolor", "256", "16"] {
        let screen = dashboard(&format!("seed = 'soup:3'\ncolour_depth = '{depth}'")).screen();
        assert!(screen.contains('▄') && !screen.contains('▀'), "{depth}");
    }
}

#[test]
fn the_linux_console_gets_no_braille() {
    let mut board = on_the_plane("acorn");
    let is_braille = |c: char| ('\u{2800}'..='\u{28ff}').contains(&c);
    assert!(board.answer("g", "900").press("f").screen().contains(is_braille));
    board.app.context.settings.abilities.glyphs = Glyphs::Console;
    assert!(!board.screen().contains(is_braille) && !board.screen().contains('╭'));
}

#[test]
fn in_the_editor_live_neighbours_are_not_the_colour_of_death() {
    let mut board = dashboard("seed = 'block'\ncolour_depth = 'truecolor'");
    let screen = board.press("e").draw();
    let Rgb([red, green, blue]) = board.app.context.settings.config.theme.accent;
    let coloured: Vec<Color> =
        screen.content.iter().filter(|cell| cell.symbol() == "●").map(|cell| cell.fg).collect();
    // Three neighbours, and the key to them in the stats.
    assert_eq!(coloured, [Color::Rgb(red, green, blue); 4]);
}

#[test]
fn a_name_outlasts_the_other_titles_and_what_is_cut_can_be_read_in_full() {
    on_the_plane("gosper").press("F").shows("─ Gosper glider gun ");
    let name = "A pattern with a name that goes on for longer than any border";
    let mut board = dashboard("");
    board.send(Event::Paste(format!("#N {name}\nx = 3, y = 1\n3o!")));
    board.press("enter").shows("─ A pattern with a name").shows("… ─").press("i").shows(name);
}

#[test]
fn help_starts_with_the_main_job_and_gives_the_directions_one_line() {
    let mut board = HeadlessDashboard::new("", 200, 50).unwrap();
    board.press("?").shows("Start here").shows("text:HELLO").shows("torus").shows("speed");
    let screen = board.press("pagedown").shows("arrows hjkl  Move ").screen();
    assert_eq!(screen.matches("Move far").count(), 1);
}

#[test]
fn a_pop_up_never_leaves_a_part_of_a_number() {
    let mut board = on_the_plane("gosper");
    board.answer("g", "47475");
    for columns in 62..100 {
        board.send(Event::Resize(columns, 14));
        let numbers = |screen: String| -> Vec<String> {
            let words = screen.split(|c: char| !c.is_ascii_digit() && c != ',');
            words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
        };
        let whole = numbers(board.screen());
        let is_a_part = |it: &String| "47,475".ends_with(it) && it.len() > 1 && !whole.contains(it);
        for key in ["g", "E", "i"] {
            let screen = board.press(key).screen();
            assert!(!numbers(screen.clone()).iter().any(is_a_part), "{screen}");
            board.press("esc");
        }
    }
}
