//! Random input, while the workers' reports come late and in any order.

use crossterm::event::MouseButton;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::dashboard::input::TABLE;
use crate::dashboard::simulation::{Report, Work};
use crate::dashboard::state::Effect;
use crate::engine::Snapshot;
use crate::life::Rule;
use crate::oracle::{evolve, property_config, set_of};

#[derive(Debug, Clone)]
enum Happening {
    Input(Vec<Event>),
    /// One of the reports that are on their way comes.
    Delivery(Index),
    /// All of them do.
    Lull,
    Milliseconds(u64),
}

fn any_input() -> impl Strategy<Value = Vec<Event>> {
    let bindings =
        TABLE.iter().flat_map(|(_, group)| *group).filter(|binding| binding.name != "save");
    let keys: Vec<Key> = bindings
        .flat_map(|binding| binding.keys.split(' '))
        .map(|key| key.parse().unwrap())
        .collect();
    let key_events = |(key, times): (Key, usize)| vec![Event::Key(key.into()); times];
    let changing_keys = ["e", "space", "u", "ctrl-r", "n", "b", "t", "s", "z", "esc"]
        .map(|key| key.parse().unwrap());
    let buttons = select(vec![MouseButton::Left, MouseButton::Right]);
    let mouse_kinds = prop_oneof![
        buttons.clone().prop_map(MouseEventKind::Down),
        buttons.prop_map(MouseEventKind::Drag),
        select(vec![MouseEventKind::ScrollUp, MouseEventKind::ScrollDown, MouseEventKind::Moved]),
    ];
    let mouse_event = |(kind, column, row)| {
        vec![Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })]
    };
    let far_apart = "(2305843009213693951,-2305843009213693952)|(0,0)";
    let pastes = select(vec![
        "glider",
        "7",
        "9x3",
        far_apart,
        "日本\u{7}語",
        "B36/S125",
        "tlife:K12*,9",
        "B2/S34H:T0,8",
        "sphere",
        "WireWorld clock",
        "x = 0, y = 0, rule = 2/3/9 AH$2B!",
        "Bosco",
    ]);
    let paste_events =
        |text: &str| vec![Event::Paste(text.into()), Event::Key(KeyCode::Enter.into())];
    prop_oneof![
        12 => (select(keys), prop_oneof![9 => Just(1), 1 => Just(70)]).prop_map(key_events),
        6 => (select(changing_keys.to_vec()), Just(1)).prop_map(key_events),
        4 => (mouse_kinds, 0u16..90, 0u16..30).prop_map(mouse_event),
        1 => (0u16..90, 0u16..30).prop_map(|(columns, rows)| vec![Event::Resize(columns, rows)]),
        2 => pastes.prop_map(paste_events),
    ]
}

fn any_happening() -> impl Strategy<Value = Happening> {
    prop_oneof![
        8 => any_input().prop_map(Happening::Input),
        4 => any::<Index>().prop_map(Happening::Delivery),
        2 => Just(Happening::Lull),
        1 => (0u64..200).prop_map(Happening::Milliseconds),
    ]
}

/// A dashboard whose workers are slow to answer.
struct Delayed {
    board: Rehearsal,
    on_their_way: Vec<Report>,
}

impl Delayed {
    fn play(&mut self, happening: Happening) {
        let app = &mut self.board.app;
        match happening {
            Happening::Input(events) => {
                events.into_iter().for_each(|event| app.handle_event(event, app.now))
            }
            Happening::Delivery(_) if self.on_their_way.is_empty() => {}
            Happening::Delivery(index) => {
                app.handle_report(
                    self.on_their_way.remove(index.index(self.on_their_way.len())),
                    app.now,
                );
            }
            Happening::Lull => {
                while let Some(report) = self.on_their_way.pop() {
                    self.board.app.handle_report(report, self.board.app.now);
                    self.start_the_work();
                }
            }
            Happening::Milliseconds(time) => app.tick(app.now + Duration::from_millis(time)),
        }
        self.start_the_work();
    }

    fn start_the_work(&mut self) {
        // Analysing larger boards would take most of the test's time, and so would a rule that explodes.
        let is_quick = |start: &Snapshot| {
            let is_confined =
                start.board.space().extent().is_some() || start.rule == Rule::conway();
            start.board.population() <= 8 && is_confined
        };
        for effect in self.board.app.take_effects() {
            let is_done = match &effect {
                Effect::Work(Work::Analyse(start)) => is_quick(start),
                Effect::Work(Work::Inquire(_, Some(inquiry))) => is_quick(&inquiry.present),
                _ => true,
            };
            if is_done {
                self.on_their_way.extend(self.board.perform(effect));
            }
        }
    }
}

proptest! {
    #![proptest_config(property_config(150))]

    #[test]
    fn the_screen_always_shows_a_true_generation_of_the_run(
        happenings in prop::collection::vec(any_happening(), 100),
        universe in select(vec!["board = '31x9'", "board = 'plane'", "", "edges = 'cross'", "rule = 'Life:P0,9'", "rule = 'LifeSuper'"]),
    ) {
        let board = dashboard(&format!("seed = 'toad'\n{universe}"));
        let mut delayed = Delayed { board, on_their_way: Vec::new() };
        for happening in happenings.into_iter().chain([Happening::Lull]) {
            let is_a_lull = matches!(happening, Happening::Lull);
            delayed.play(happening);
            prop_assert!(!delayed.board.screen().contains(|c: char| c.is_control() && c != '\n'));
            let (app, timeline) = (&delayed.board.app, &delayed.board.app.timeline);
            if timeline.is_restoring() {
                prop_assert!(!is_a_lull);
                continue;
            }
            let (shown, keyframe) = (timeline.snapshot(), timeline.run().script.at(timeline.generation()));
            prop_assert!(timeline.findings().keyframe == *keyframe);
            prop_assert_eq!((shown.board.space(), &shown.rule), (keyframe.board.space(), &keyframe.rule));
            if is_a_lull && shown.rule.is_plain() {
                prop_assert!(!app.awaits_answer() || app.inquiries.is_waiting());
                let steps = shown.generation - keyframe.generation;
                let expected = evolve(&set_of(&keyframe.board.cells()), &shown.rule, shown.board.space(), steps);
                prop_assert_eq!(timeline.scene().population, expected.len() as u128);
                prop_assert_eq!(set_of(&shown.board.cells()), expected);
            }
        }
    }
}
