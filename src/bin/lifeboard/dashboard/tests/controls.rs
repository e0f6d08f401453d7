//! Tests of the transport bar, the buttons and the pointer.

use lifeboard::picture::THEMES;
use ratatui::style::{Color, Modifier};

use super::screens::MODES;
use super::*;
use crate::dashboard::render::rgb_of;
use crate::dashboard::zoom::Zoom;

#[test]
fn the_transport_bar_moves_through_time() {
    let mut board = on_the_plane("R-pentomino");
    assert_eq!(board.click("n Step").click("n Step").click("b Back").figures().0, 1);
    assert!(
        board.click("[+]").shows("60/s").click("Run").seconds(1).click("Pause").figures().0 > 55
    );
    assert_eq!(board.click("◆").figures(), (1103, 116));
    let (column, row) = board.place_of("●");
    board.mouse(MouseEventKind::Down(MouseButton::Left), column, row);
    assert!((800..1100).contains(
        &board.mouse(MouseEventKind::Drag(MouseButton::Left), column - 2, 0).figures().0
    ));
    assert_eq!(
        board
            .press("e L space esc")
            .answer("g", "2000")
            .shows("▲")
            .click("r Restart")
            .click("r Restart")
            .figures(),
        (0, 5)
    );
}

#[test]
fn the_step_size_holds_for_stepping_and_for_running() {
    let mut board = on_the_plane("glider");
    for (text, step) in [("30", 30), ("8^3", 512), ("35,328", 35_328)] {
        assert_eq!(board.answer("x", text).press("r n n n b").figures().0, 2 * step);
        let (generation, _) = board.press("space").seconds(1).press("space").figures();
        assert!(generation % step == 0 && (30..=32).contains(&(generation / step)), "{generation}");
    }
    board.answer("x", "0").shows("at least one generation").press("esc");
    assert_eq!(board.answer("x", "2^62").press("r b").figures().0, 0);
}

#[test]
fn go_to_recalls_its_earlier_entries() {
    let mut board = on_the_plane("glider");
    board.answer("g", "50").answer("g", "+7");
    assert_eq!(board.press("g up enter").figures().0, 64);
    assert_eq!(board.press("g up up enter").figures().0, 50);
    assert_eq!(board.press("g").click("+100 ").click("Go]").figures().0, 150);
}

#[test]
fn a_control_lights_up_under_the_pointer_and_says_what_it_does() {
    let mut board = on_the_plane("block");
    for control in ["n Step", "Life ▾", "patterns", "1 block", "no limit"] {
        let at = board.place_of(control);
        let is_lit =
            |board: &mut HeadlessDashboard| board.draw()[at].modifier.contains(Modifier::REVERSED);
        assert!(
            !is_lit(&mut board) && is_lit(board.mouse(MouseEventKind::Moved, at.0, at.1)),
            "{control}"
        );
    }
    let (column, row) = board.place_of("r Restart");
    board
        .mouse(MouseEventKind::Moved, column, row)
        .shows("Restart: Goes back to")
        .press("f")
        .lacks("Restart:");
}

#[test]
fn the_cell_under_the_pointer_is_named_and_a_click_offers_to_draw_it() {
    let mut board = on_the_plane("(9,9)");
    let (column, row) = board.place_of("███");
    board.mouse(MouseEventKind::Moved, column, row).shows("(9,9) is alive");
    board.click_at(column + 4, row).shows("(10,9) is dead").click("Draw here").shows(" drawing ");
    assert_eq!(board.cells(), "(9,9)|(10,9)");
    on_the_plane("block").press("space").click_at(9, 9).lacks("Draw here");
    let mut board = on_the_plane("block");
    assert_eq!(board.click_at(9, 9).click("e Draw]").shows(" drawing ").figures().1, 4);
}

#[test]
fn space_runs_what_has_just_been_drawn() {
    for draw in [
        |it: &mut HeadlessDashboard| _ = it.press("space"),
        |it: &mut HeadlessDashboard| _ = it.click_at(20, 8),
    ] {
        let mut board = dashboard("");
        draw(board.press("X"));
        assert_eq!(board.document().camera.zoom(), Zoom::TILES);
        assert_eq!(board.shows("space run").press("space").shows("running").figures(), (0, 1));
    }
    assert_eq!(dashboard("").press("X space left right space").figures(), (0, 0));
}

#[test]
fn the_tool_bar_picks_a_tool_up_without_using_it() {
    let mut board = dashboard("");
    assert_eq!(board.press("X").click("Pen").figures().1, 0);
    assert_eq!(board.click_at(20, 8).click_at(20, 8).click_at(24, 8).figures().1, 2);
    assert_eq!(board.click("Eraser").click_at(20, 8).click_at(28, 8).figures().1, 1);
}

#[test]
fn a_tip_says_what_the_button_does_where_it_stands() {
    let mut board = dashboard("");
    let (column, row) = board.press("e").place_of("Done");
    board.mouse(MouseEventKind::Moved, column, row).shows("Done: Ends the drawing").lacks("Cancel");
    board.click("Tools").shows("╭ Tools ").lacks("╭ Menu ");
}

#[test]
fn a_hidden_fate_is_told_nowhere_until_it_happens() {
    let mut board = dashboard("seed = 'b2o$2o$bo!'\nboard = 'plane'\nhide_fate = true");
    for keys in ["f", "i", "esc g", "esc o"] {
        board.press(keys).lacks("1,103").lacks("1103 ").lacks("◆").lacks("blocks");
    }
    for keys in ["ctrl-y", "e a ctrl-y", "i", "m", "i"] {
        board.press(keys).shows("The fate is hidden").lacks("1,103").lacks("blocks");
        assert!(board.copied.is_empty(), "{keys}");
    }
    board.press("esc esc esc").lacks("drawing");
    board
        .answer("g", "1103")
        .shows("Settled at 1,103")
        .press("r")
        .answer(":", "spoiler")
        .shows("Settles at 1,103");
}

#[test]
fn all_text_has_a_contrast_of_four_and_a_half() {
    for (theme, depth) in
        THEMES.iter().flat_map(|theme| [(theme.name, "truecolor"), (theme.name, "256")])
    {
        for keys in MODES {
            let mut board =
                dashboard(&format!("seed = 'glider'\ntheme = '{theme}'\ncolour_depth = '{depth}'"));
            board.press(keys).mouse(MouseEventKind::Moved, 70, 0);
            let screen = board.draw();
            let front = board.app.area_in_front();
            for cell in front
                .positions()
                .map(|at| &screen[at])
                .filter(|cell| cell.symbol().contains(char::is_alphanumeric))
            {
                let contrast = rgb_of(cell.fg).unwrap().contrast(rgb_of(cell.bg).unwrap());
                assert!(contrast >= 4.5, "{theme} {depth} {keys}: {contrast} for {cell:?}");
            }
        }
    }
}

#[test]
fn a_rules_own_colours_are_not_rounded() {
    let mut board =
        dashboard("seed = 'x = 0, y = 0, rule = LifeHistory C!'\ncolour_depth = 'truecolor'");
    assert!(board.draw().content.iter().any(|cell| cell.fg == Color::Rgb(216, 255, 216)));
}
