//! The help page: the key table, in which what does not work just now is faint.

use std::any::Any;

use ratatui::text::{Line, Span};

use crate::dashboard::context::Context;
use crate::dashboard::input::{Action, Direction, Key, KeyContext, Keymap, TABLE};
use crate::dashboard::layer::{Layer, Offer};
use crate::dashboard::panes::hints;
use crate::dashboard::render::Role;
use crate::dashboard::widgets::text::wrapped;
use crate::dashboard::widgets::{Page, PageContent, Screen};
use crate::dashboard::wording::rule_in_words;

const LEAST_COLUMN_WIDTH: usize = 38;
/// An action's further keys are listed as far as they fit this.
const KEYS_WIDTH: usize = 11;

const FIRST_KEYS: [(Action, &str); 6] = [
    (Action::RunOrPause, "run or pause"),
    (Action::NewSoup, "start from random cells"),
    (Action::Browse, "pick a famous pattern"),
    (Action::TypeSeed, "type cells: (0,1)|(0,2)"),
    (Action::Edit, "draw your own"),
    (Action::Quit, "quit"),
];

/// A line of one column.
type Row = Vec<Span<'static>>;

/// Some keys, what they do, and whether they work just now.
type Entry<'a> = (String, &'a str, bool);

struct Help {
    /// The keys to start with.
    first_keys: Vec<Entry<'static>>,
    /// The actions that worked when the help was opened.
    offered: Vec<Action>,
}

/// Away from the board, the help starts with the hints of whatever is open.
pub fn open(offers: &[Offer], keys: KeyContext, context: &mut Context) {
    let keymap = &context.keymap;
    let hint = |offer: &Offer| Some((hints::keys_of(*offer, keys, keymap)?, offer.hint?, true));
    let first_keys = match keys {
        KeyContext::Board => {
            FIRST_KEYS.map(|(action, help)| (keymap.label(action), help, true)).into()
        }
        _ => offers.iter().filter_map(hint).take(FIRST_KEYS.len()).collect(),
    };
    let actions = offers.iter().flat_map(|offer| offer.actions).copied();
    let offered = actions.filter(|&action| keymap.key_in(action, keys).is_some()).collect();
    context.open(Page::new(Help { first_keys, offered }));
}

pub fn is_open(layers: &[Box<dyn Layer>]) -> bool {
    layers.last().is_some_and(|top| (&**top as &dyn Any).is::<Page<Help>>())
}

impl PageContent for Help {
    const TITLE: &str = "Help";

    /// The keys to start with, the rule, and then the groups of the key table side by side, as many as fit.
    fn lines(&self, screen: &Screen, width: usize) -> Vec<Line<'static>> {
        let keymap = &screen.context.keymap;
        let columns = (width / LEAST_COLUMN_WIDTH).max(1);
        let column_width = width / columns;

        let shares = self.first_keys.chunks(self.first_keys.len().div_ceil(columns).max(1));
        let start: Vec<Vec<Row>> =
            shares.map(|entries| rows(screen, entries, column_width)).collect();

        let mut stacks: Vec<Vec<Row>> = vec![Vec::new(); columns];
        for &(heading, bindings) in TABLE {
            let entries: Vec<Entry> = bindings
                .iter()
                .filter_map(|binding| {
                    Some((
                        keys_of(binding.action, keymap)?,
                        binding.title,
                        self.offered.contains(&binding.action),
                    ))
                })
                .collect();
            if let Some(stack) = stacks.iter_mut().min_by_key(|stack| stack.len()) {
                stack.extend([Vec::new(), vec![screen.palette.span(heading, Role::Strong)]]);
                stack.extend(rows(screen, &entries, column_width));
            }
        }
        let mut lines = vec![screen.palette.span("Start here", Role::Strong).into()];
        lines.extend(side_by_side(&start, column_width));
        lines.push(Line::default());
        lines.extend(screen.lines(
            &rule_in_words(&screen.context.timeline().snapshot().rule),
            width,
            Role::Muted,
        ));
        lines.extend(side_by_side(&stacks, column_width));
        lines
    }
}

/// The four directions have one line, which comes with the first of them.
fn keys_of(action: Action, keymap: &Keymap) -> Option<String> {
    let directions = |action| (0..).map_while(|nth| keymap.directions(action, nth)).collect();
    let keys: Vec<String> = match action {
        Action::Move(Direction::Left) => directions(Action::Move),
        Action::Leap(Direction::Left) => directions(Action::Leap),
        Action::Move(_) | Action::Leap(_) => return None,
        _ => keymap.keys(action).iter().map(Key::to_string).collect(),
    };
    let add = |text: String, key: String| {
        if text.len() + key.len() < KEYS_WIDTH { format!("{text} {key}") } else { text }
    };
    Some(keys.into_iter().reduce(add).unwrap_or_default())
}

/// Keys with what they do beside them.
fn rows(screen: &Screen, entries: &[Entry], width: usize) -> Vec<Row> {
    let keys_width = entries.iter().map(|(keys, ..)| keys.len() + 1).max().unwrap_or(0);
    let mut rows = Vec::new();
    for (keys, help, is_offered) in entries {
        let [key_role, role] =
            if *is_offered { [Role::Accent, Role::Text] } else { [Role::Muted; 2] };
        for (index, text) in wrapped(help, width.saturating_sub(keys_width)).into_iter().enumerate()
        {
            let keys = format!("{:<keys_width$}", if index == 0 { keys.as_str() } else { "" });
            rows.push(vec![screen.palette.span(keys, key_role), screen.palette.span(text, role)]);
        }
    }
    rows
}

fn side_by_side(stacks: &[Vec<Row>], column_width: usize) -> impl Iterator<Item = Line<'static>> {
    let padded = move |mut row: Row| {
        let used: usize = row.iter().map(Span::width).sum();
        row.push(Span::raw(" ".repeat(column_width.saturating_sub(used))));
        row
    };
    (0..stacks.iter().map(Vec::len).max().unwrap_or(0)).map(move |index| {
        stacks
            .iter()
            .map(|stack| stack.get(index).cloned().unwrap_or_default())
            .flat_map(padded)
            .collect()
    })
}
