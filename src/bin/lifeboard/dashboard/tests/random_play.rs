//! Plays random input under every family of rule, without waiting for the jobs that it starts.

use lifeboard::engine::{Resources, Universe};
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::dashboard::input::{Action, bindings};
use crate::dashboard::widgets::Prompt;
use crate::oracle::{Automaton, evolve_states, property_config, states_of};

/// Some other renderers, one board of each shape, and one rule of each family.
const SETTINGS: [&str; 17] = [
    "graphics = 'sixel'\ncolour_depth = 256\nedges = 'klein'",
    "graphics = 'kitty'\ncolour_depth = 256\nrule = 'B2/S34H'",
    "graphics = 'sextants'\ncolour_depth = 256\nrule = 'WireWorld'",
    "",
    "board = '31x9'",
    "board = 'plane'",
    "edges = 'cross'",
    "rule = 'Life:P0,9'",
    "rule = 'B03/S23'",
    "rule = 'tlife'",
    "rule = 'B2/S34H'",
    "rule = 'W30'",
    "rule = '345/2/4'",
    "rule = 'Bosco'",
    "rule = 'WireWorld'",
    "rule = 'LifeHistory'",
    "rule = 'LifeSuper'",
];

const PASTES: [&str; 12] = [
    "glider",
    "7",
    "9x3",
    "(2305843009213693951,-2305843009213693952)|(0,0)",
    "日本\u{7}語",
    "B36/S125",
    "tlife:K12*,9",
    "B2/S34H:T0,8",
    "sphere",
    "WireWorld clock",
    "x = 0, y = 0, rule = 2/3/9 AH$2B!",
    "Bosco",
];

#[derive(Debug, Clone)]
enum Happening {
    Input(Vec<Event>),
    /// The key for saving, with a file of this name in a temporary folder as the answer.
    Save(Key, &'static str),
    /// Nothing is pressed until the board that has been asked for is on the screen.
    Lull,
    Milliseconds(u64),
}

fn any_key() -> impl Strategy<Value = Happening> {
    let keys = bindings().flat_map(|binding| {
        binding.keys.split_whitespace().map(|key| (binding.action, key.parse::<Key>().unwrap()))
    });
    let times = prop_oneof![9 => Just(1), 1 => Just(70)];
    let files = select(&["a.rle", "a.mc", "a.png"]);
    (select(Vec::from_iter(keys)), times, files).prop_map(|((action, key), times, file)| {
        match action {
            Action::Save => Happening::Save(key, file),
            _ => Happening::Input(vec![Event::Key(key.into()); times]),
        }
    })
}

fn any_other_input() -> impl Strategy<Value = Vec<Event>> {
    let changing_keys = select(&["e", "space", "u", "ctrl-r", "n", "b", "t", "s", "z", "esc"]);
    let buttons = select(&[MouseButton::Left, MouseButton::Right]);
    let mouse_kinds = prop_oneof![
        buttons.clone().prop_map(MouseEventKind::Down),
        buttons.clone().prop_map(MouseEventKind::Up),
        buttons.prop_map(MouseEventKind::Drag),
        select(&[MouseEventKind::ScrollUp, MouseEventKind::ScrollDown, MouseEventKind::Moved]),
    ];
    let mouse_event = |(kind, column, row)| {
        vec![Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })]
    };
    prop_oneof![
        6 => changing_keys.prop_map(|key| vec![Event::Key(key.parse::<Key>().unwrap().into())]),
        4 => (mouse_kinds, 0u16..90, 0u16..30).prop_map(mouse_event),
        1 => (0u16..90, 0u16..30).prop_map(|(columns, rows)| vec![Event::Resize(columns, rows)]),
        2 => select(&PASTES).prop_map(|text| vec![Event::Paste(text.into()), Event::Key(KeyCode::Enter.into())]),
    ]
}

fn any_happening() -> impl Strategy<Value = Happening> {
    prop_oneof![
        4 => any_key(),
        4 => any_other_input().prop_map(Happening::Input),
        2 => Just(Happening::Lull),
        1 => select(Vec::from_iter(bindings().map(|binding| binding.title)))
            .prop_map(through_the_menu),
        1 => (0u64..200).prop_map(Happening::Milliseconds),
    ]
}

fn through_the_menu(title: &str) -> Happening {
    let key = |name: &str| Event::Key(name.parse::<Key>().unwrap().into());
    Happening::Input(vec![key("f1"), Event::Paste(title.into()), key("enter")])
}

fn play(board: &mut HeadlessDashboard, happening: Happening) {
    let now = board.app.context.services.now;
    let has_caught_up = |board: &mut HeadlessDashboard| {
        !board.app.context.is_waiting() && board.timeline().pending().is_none()
    };
    match happening {
        Happening::Input(events) => {
            for event in events {
                board.app.handle_event(event, now);
                // The menu or a hint may have led to saving too, where random keys must not name a
                // file.
                if board.layer::<Prompt>().is_some_and(|prompt| prompt.verb == "Save") {
                    board.press_in_haste("esc");
                }
            }
        }
        Happening::Save(key, name) => {
            let folder = tempfile::tempdir().unwrap();
            board.app.handle_event(Event::Key(key.into()), now);
            board
                .app
                .handle_event(Event::Paste(folder.path().join(name).display().to_string()), now);
            // After a failure the prompt opens again, and random keys must not name another file in
            // it.
            board.press_in_haste("enter").until(has_caught_up).press_in_haste("esc");
        }
        Happening::Lull => _ = board.until(has_caught_up),
        Happening::Milliseconds(time) => board.app.update(now + Duration::from_millis(time)),
    }
    // The keys that follow a quit are played too.
    board.app.context.services.is_done = false;
}

proptest! {
    #![proptest_config(property_config(10))]

    #[test]
    fn the_screen_always_shows_a_true_generation_of_the_run(
        games in prop::collection::vec(prop::collection::vec(any_happening(), 80), SETTINGS.len()),
    ) {
        for (config, happenings) in SETTINGS.into_iter().zip(games) {
            let mut board = dashboard(&format!("seed = 'toad'\n{config}"));
            for happening in happenings.into_iter().chain([Happening::Lull]) {
                let is_a_lull = matches!(happening, Happening::Lull);
                play(&mut board, happening);
                prop_assert!(!board.screen().contains(|c: char| c.is_control() && c != '\n'));
                let timeline = board.timeline();
                if timeline.is_restoring() {
                    prop_assert!(!is_a_lull);
                    continue;
                }
                let shown = timeline.snapshot();
                let keyframe = timeline.run().script.at(timeline.generation());
                prop_assert!(timeline.findings().keyframe == *keyframe);
                prop_assert_eq!((shown.board.space(), &shown.rule), (keyframe.board.space(), &keyframe.rule));
                let steps = shown.generation - keyframe.generation;
                if is_a_lull && shown.rule.table().is_some() {
                    // Under B0 on the plane, a step depends on whether its generation is odd.
                    let start = states_of(&keyframe.board.unpack().cells());
                    let rule = Automaton::read(&shown.rule.to_string());
                    let expected = evolve_states(&start, &rule, shown.board.space(), keyframe.generation..shown.generation);
                    prop_assert_eq!(timeline.scene().population, expected.len() as u128);
                    prop_assert_eq!(states_of(&shown.board.cells()), expected);
                } else if is_a_lull {
                    // The engine's own tests hold it to a naive definition of each of these rules.
                    let mut afresh = Universe::new(keyframe.snapshot(), &Resources::default()).unwrap();
                    afresh.advance(steps).unwrap();
                    prop_assert_eq!(states_of(&shown.board.cells()), states_of(&afresh.board().cells()));
                }
            }
        }
    }
}
