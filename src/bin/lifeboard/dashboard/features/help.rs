//! The help page: what the game is, and every action that has a key. Typing searches it.

use ratatui::text::{Line, Span};

use crate::collection::{self, SearchText};
use crate::dashboard::context::{Context, Screen};
use crate::dashboard::input::{Action, Binding, Direction, Key, Keymap, Obstacles, TABLE};
use crate::dashboard::render::Role;
use crate::dashboard::text::wrapped;
use crate::dashboard::widgets::{Page, PageContent};

const LEAST_COLUMN_WIDTH: usize = 36;
/// The width of the column of keys. An action's first key is always listed, and its others only if
/// they fit.
const KEYS_WIDTH: usize = 12;
/// The main job, which is listed under "Start here".
const FIRST_STEPS: [(&[Action], &str); 4] = [
    (&[Action::TypeSeed], "Type a seed, such as (0,1)|(1,1)|(2,1), glider or text:HELLO."),
    (&[Action::TypeCount], "Type how many generations to run it for."),
    (&[Action::RunOrPause], "Run or pause. The board is a torus, so its edges wrap round."),
    (&[Action::Slower, Action::Faster], "Set the speed."),
];
/// The actions that are listed after those.
const FIRST_ACTIONS: [Action; 7] = [
    Action::Tour,
    Action::Play,
    Action::Browse,
    Action::Edit,
    Action::Neighbours,
    Action::Menu,
    Action::Quit,
];
const THE_GAME: &str = "The board is a grid of cells, each alive or dead. In each generation the \
                        rule decides every cell from its neighbours.";

/// A line of one column.
type HelpRow = Vec<Span<'static>>;

struct Help {
    /// Every action, with the reason if it could not be used when the help was opened. Those that
    /// could not are shown faint.
    obstacles: Obstacles,
}

pub fn open(obstacles: Obstacles, context: &mut Context) {
    context.services.open(Page::new(Help { obstacles }));
}

impl PageContent for Help {
    const TITLE: &str = "Help";
    const WIDTH: u16 = 150;
    const OPENED_BY: Action = Action::Help;
    const SEARCH_PROMPT: Option<&str> = Some("Type a word to search the help");

    fn lines(&self, screen: &Screen, width: usize, words: &str) -> Vec<Line<'static>> {
        if words.trim().is_empty() {
            self.overview(screen, width)
        } else {
            self.matches(screen, width, words)
        }
    }
}

impl Help {
    /// Returns the whole help: the keys to start with, the game, and then the groups of the key
    /// table in as many columns as fit.
    fn overview(&self, screen: &Screen, width: usize) -> Vec<Line<'static>> {
        let columns = (width / LEAST_COLUMN_WIDTH).max(1);
        let column = |bindings: &mut dyn Iterator<Item = &Binding>| -> Vec<HelpRow> {
            let keyed = bindings.filter_map(|binding| {
                Some((binding, keys_of(binding.action, &screen.context.settings.keymap)?))
            });
            // The line for moving left stands for all four directions.
            keyed
                .map(|(binding, keys)| {
                    self.row(screen, binding, &keys, binding.title.trim_end_matches(" left"))
                })
                .collect()
        };
        let shares = FIRST_ACTIONS.chunks(FIRST_ACTIONS.len().div_ceil(columns));
        let start: Vec<Vec<HelpRow>> = shares
            .map(|actions| column(&mut actions.iter().map(|action| action.binding())))
            .collect();
        // Each stack is one column of the page. A group of actions goes into whichever is the
        // shortest so far.
        let mut stacks: Vec<Vec<HelpRow>> = vec![Vec::new(); columns];
        for &(heading, bindings) in TABLE {
            if let Some(stack) = stacks.iter_mut().min_by_key(|stack| stack.len()) {
                stack.extend([Vec::new(), vec![screen.palette.span(heading, Role::Strong)]]);
                stack.extend(column(&mut bindings.iter()));
            }
        }
        let game = format!("{THE_GAME} {}", screen.context.timeline().snapshot().rule.in_words());
        let mut lines = vec![screen.palette.span("Start here", Role::Strong).into()];
        lines.extend(first_steps(screen, width));
        lines.push(Line::default());
        lines.extend(side_by_side(&start, width / columns));
        lines.push(Line::default());
        lines.extend(screen.lines(&game, width, Role::Text));
        lines.extend(side_by_side(&stacks, width / columns));
        lines
    }

    /// Lists each action that the `words` find, with what it does and, if it can't be used just
    /// now, the reason.
    fn matches(&self, screen: &Screen, width: usize, words: &str) -> Vec<Line<'static>> {
        let text = |binding: &Binding| {
            SearchText::new(
                [binding.title].into_iter().chain(binding.synonyms.split(", ")),
                [binding.about].into_iter(),
            )
        };
        let texts: Vec<SearchText> =
            self.obstacles.iter().map(|(binding, _)| text(binding)).collect();
        let mut lines = Vec::new();
        for (binding, obstacle) in collection::search(words, &Vec::from_iter(&texts))
            .into_iter()
            .map(|at| self.obstacles[at])
        {
            let keys = joined(
                screen
                    .context
                    .settings
                    .keymap
                    .keys(binding.action)
                    .iter()
                    .map(Key::to_string)
                    .collect(),
            );
            lines.extend([
                Line::default(),
                self.row(screen, binding, keys.as_deref().unwrap_or("in the menu"), binding.title)
                    .into(),
            ]);
            let sentences = wrapped(
                &format!("{} {}", binding.about, obstacle.unwrap_or_default()),
                width.saturating_sub(KEYS_WIDTH + 1),
            );
            lines.extend(sentences.into_iter().map(|text| {
                screen.palette.span(format!("{:KEYS_WIDTH$} {text}", ""), Role::Muted).into()
            }));
        }
        if lines.is_empty() {
            screen.lines(
                "No action goes by that word. The menu also finds patterns and rules.",
                width,
                Role::Muted,
            )
        } else {
            lines
        }
    }

    fn row(&self, screen: &Screen, binding: &Binding, keys: &str, title: &str) -> HelpRow {
        let is_usable = self
            .obstacles
            .iter()
            .any(|(other, obstacle)| other.action == binding.action && obstacle.is_none());
        let [key_role, role] =
            if is_usable { [Role::Accent, Role::Text] } else { [Role::Faint; 2] };
        vec![
            screen.palette.span(format!("{keys:KEYS_WIDTH$} "), key_role),
            screen.palette.span(title, role),
        ]
    }
}

/// Returns the lines for `FIRST_STEPS`, each with its keys.
fn first_steps(screen: &Screen, width: usize) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (actions, text) in FIRST_STEPS {
        let mut keys =
            Vec::from_iter(actions.iter().map(|&it| screen.context.settings.key(it))).join(" ");
        for line in wrapped(text, width.saturating_sub(KEYS_WIDTH + 1)) {
            lines.push(Line::from_iter([
                screen
                    .palette
                    .span(format!("{:KEYS_WIDTH$} ", std::mem::take(&mut keys)), Role::Accent),
                screen.palette.span(line, Role::Text),
            ]));
        }
    }
    lines
}

/// Returns the keys to list for `action`, or `None` if it gets no line in the overview. The keys of
/// all four directions are listed on the line for moving left, so the other directions get none.
fn keys_of(action: Action, keymap: &Keymap) -> Option<String> {
    let directions = |action| (0..).map_while(|nth| keymap.directions(action, nth)).collect();
    joined(match action {
        Action::Move(Direction::Left) => directions(Action::Move),
        Action::Leap(Direction::Left) => directions(Action::Leap),
        Action::Move(_) | Action::Leap(_) => return None,
        _ => keymap.keys(action).iter().map(Key::to_string).collect(),
    })
}

/// Joins the first key and as many others as fit in `KEYS_WIDTH`. Returns `None` if there are no
/// keys.
fn joined(keys: Vec<String>) -> Option<String> {
    keys.into_iter().reduce(|text, key| {
        if text.len() + key.len() < KEYS_WIDTH { format!("{text} {key}") } else { text }
    })
}

/// Lays out `stacks` as columns, each padded to `column_width`, and gives the lines that result.
fn side_by_side(
    stacks: &[Vec<HelpRow>],
    column_width: usize,
) -> impl Iterator<Item = Line<'static>> {
    let padded = move |mut row: HelpRow| {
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
