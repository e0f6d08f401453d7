//! Tests of what every picker does, whatever it lists.

use ratatui::style::Modifier;

use super::*;

#[test]
fn a_picker_dims_what_is_behind_it_and_closes_on_a_click_there() {
    for (key, title) in [("p", "╭ Patterns"), ("R", "╭ Rule"), ("O", "╭ Hunt")] {
        let mut board = HeadlessDashboard::new("seed = 'block'", 140, 44).unwrap();
        let is_dim =
            |board: &mut HeadlessDashboard| board.draw()[(0, 0)].modifier.contains(Modifier::DIM);
        assert!(is_dim(board.press(key).shows(title)), "{title}");
        assert!(!is_dim(board.click_at(0, 5).lacks(title)), "{title}");
        board.press(key).click("Close]").lacks(title);
    }
}

#[test]
fn a_dialog_has_a_gap_above_its_buttons_and_no_scraps_below() {
    for keys in ["p", "R", "E", ":", "?", "i", "g"] {
        let screen = on_the_plane("pulsar").press(keys).screen();
        let rows: Vec<&str> = screen.lines().collect();
        let buttons = rows.iter().position(|row| row.contains("[esc ")).unwrap();
        let above_them: String = rows[buttons - 1].chars().skip(14).take(40).collect();
        assert_eq!(above_them.trim(), "", "{screen}");
        assert!(!screen.contains("Seed ─") && !rows[23].contains(['─', '╰']), "{screen}");
    }
}

#[test]
fn a_click_chooses_a_row_and_a_button_uses_it() {
    let mut board = on_the_plane("block").ignoring_fates();
    board.press("R").click("Seeds").shows("╭ Rule").click("Apply]");
    assert_eq!(board.rule(), "B2/S");
    assert_eq!(board.press("R").click("HighLife").click(" HighLife  ").rule(), "B36/S23");
}

#[test]
fn the_scroll_bar_goes_from_the_first_item_to_the_last() {
    let mut board = on_the_plane("block");
    let count = lifeboard::catalogue::ENTRIES.len();
    let (column, row) = board.press("p").place_of("┃");
    board.mouse(MouseEventKind::Down(MouseButton::Left), column, row);
    board
        .mouse(MouseEventKind::Drag(MouseButton::Left), column, 23)
        .shows(&format!(" {count} of {count} "));
    board.mouse(MouseEventKind::Drag(MouseButton::Left), 0, 0).shows(&format!(" 1 of {count} "));
}
