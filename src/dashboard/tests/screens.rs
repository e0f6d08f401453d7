use crossterm::event::MouseButton;
use proptest::prelude::*;
use ratatui::style::Color;

use super::*;
use crate::dashboard::input::TABLE;
use crate::oracle::property_config;

/// Keys that lead to each mode from the board.
const MODES: [&str; 9] = ["n", "/ ( 1 x", "p", "?", "i", "o", "e v L", "g x enter", "y V z"];

#[test]
fn running_at_80x24() {
    insta::assert_snapshot!(dashboard("seed = 'soup:3'").press("space").seconds(1).screen());
}

#[test]
fn settled_and_zoomed_out_on_a_large_screen() {
    let mut board = Rehearsal::new("board = 'plane'\nseed = 'R-pentomino'", 130, 40).unwrap();
    insta::assert_snapshot!(board.answer("g", "1200").press("f").screen());
}

#[test]
fn editing_with_changes_marked() {
    insta::assert_snapshot!(on_the_plane("glider").press("n c e").screen());
}

#[test]
fn small_and_in_ascii() {
    insta::assert_snapshot!(
        Rehearsal::new("seed = 'glider'\nascii = true", 40, 12).unwrap().screen()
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
    let mut board = dashboard("[keys]\nstep = 'w'");
    board.shows(" w step ").press("?").shows("│ w           one generation on");
    assert_eq!(board.press("esc n w").figures().0, 1);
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

fn any_event() -> impl Strategy<Value = Vec<Event>> {
    let bindings =
        TABLE.iter().flat_map(|(_, group)| *group).filter(|binding| binding.name != "save");
    let keys: Vec<Key> = bindings
        .flat_map(|binding| binding.keys.split(' '))
        .map(|key| key.parse().unwrap())
        .collect();
    let buttons = prop::sample::select(vec![MouseButton::Left, MouseButton::Right]);
    let kinds = prop_oneof![
        buttons.clone().prop_map(MouseEventKind::Down),
        buttons.prop_map(MouseEventKind::Drag),
        prop::sample::select(vec![
            MouseEventKind::ScrollUp,
            MouseEventKind::ScrollDown,
            MouseEventKind::Moved
        ]),
    ];
    let pastes = vec![
        "glider",
        "7",
        "9x3",
        "(2305843009213693951,-2305843009213693952)|(0,0)",
        "日本\u{7}語",
        "B2/S",
    ];
    prop_oneof![
        12 => (prop::sample::select(keys), prop_oneof![9 => Just(1), 1 => Just(70)]).prop_map(|(key, times)| vec![Event::Key(key.into()); times]),
        4 => (kinds, 0u16..90, 0u16..30).prop_map(|(kind, column, row)| vec![Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })]),
        1 => (0u16..90, 0u16..30).prop_map(|(columns, rows)| vec![Event::Resize(columns, rows)]),
        1 => prop::sample::select(pastes).prop_map(|text| vec![Event::Paste(text.into()), Event::Key(KeyCode::Enter.into())]),
    ]
}

proptest! {
    #![proptest_config(property_config(100))]

    #[test]
    fn no_input_breaks_the_screen_or_parts_the_frame_from_its_run(events in prop::collection::vec(any_event(), 60), on_torus: bool) {
        let mut board = dashboard(&format!("seed = 'toad'\nboard = '{}'", if on_torus { "31x9" } else { "plane" }));
        for event in events {
            // Analysing every board on the way would take most of the time.
            for event in event {
                board.app.handle_event(event, board.app.now);
                board.app.effects.retain(|effect| !matches!(effect, crate::dashboard::state::Effect::Analyse(_)));
                board.do_the_work();
            }
            prop_assert!(!board.screen().contains(|c: char| c.is_control() && c != '\n'));
            let (scene, keyframe) = (&board.app.scene, board.app.run.script.at(board.app.generation()));
            prop_assert_eq!((scene.snapshot.board.space(), &scene.snapshot.rule), (keyframe.board.space(), &keyframe.rule));
            prop_assert_eq!(scene.population, scene.snapshot.board.population());
        }
    }
}
