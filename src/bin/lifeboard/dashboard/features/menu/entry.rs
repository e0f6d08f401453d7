//! The rows of the menu, and what choosing each of them does.

use lifeboard::catalogue::ENTRIES;
use lifeboard::life::{NamedRule, Rule};
use lifeboard::picture::THEMES;

use crate::collection::SearchText;
use crate::config::Graphics;
use crate::dashboard::context::Context;
use crate::dashboard::document::BoardMaker;
use crate::dashboard::features::{graphics, patterns, rules, shape, themes};
use crate::dashboard::input::{Action, Key, Obstacles, TABLE};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Item, Picker, RowLabel};
use crate::dashboard::wording::edges::BoardShape;

/// What a row stands for. The numbers are indices into `THEMES`, `Rule::named()` and the
/// catalogue's `ENTRIES`.
#[derive(Clone, Copy, PartialEq)]
pub enum MenuSubject {
    Action(Action),
    Shape(BoardShape),
    Theme(usize),
    Graphics(Graphics),
    Rule(usize),
    Pattern(usize),
}

#[derive(Clone, PartialEq)]
pub struct MenuEntry {
    pub subject: MenuSubject,
    heading: &'static str,
    pub keys: Vec<String>,
    /// Why it can't be chosen just now.
    pub obstacle: Option<&'static str>,
}

impl MenuEntry {
    /// Returns every entry, in the order of the menu.
    pub fn all(obstacles: Obstacles, context: &Context) -> Vec<Self> {
        // `obstacles` has every action in the order of `TABLE`, so the two can be zipped.
        let headings = TABLE.iter().flat_map(|(heading, group)| group.iter().map(|_| *heading));
        let actions =
            obstacles.into_iter().zip(headings).map(|((binding, obstacle), heading)| Self {
                subject: MenuSubject::Action(binding.action),
                keys: context
                    .settings
                    .keymap
                    .keys(binding.action)
                    .iter()
                    .map(Key::to_string)
                    .collect(),
                heading,
                obstacle,
            });
        let under =
            |heading| move |subject| Self { subject, heading, keys: Vec::new(), obstacle: None };
        actions
            .chain(BoardShape::ALL.map(MenuSubject::Shape).map(under("Kinds of edge")))
            .chain((0..THEMES.len()).map(MenuSubject::Theme).map(under("Themes")))
            .chain(
                Graphics::ALL
                    .map(|(_, it)| MenuSubject::Graphics(it))
                    .map(under("Ways to draw the board")),
            )
            .chain((0..Rule::named().count()).map(MenuSubject::Rule).map(under("Rules")))
            .chain((0..ENTRIES.len()).map(MenuSubject::Pattern).map(under("Built-in patterns")))
            .collect()
    }

    pub fn as_recent(&self) -> Self {
        Self { heading: "Recent", ..self.clone() }
    }

    /// Returns the words by which a search finds the entry. A synonym counts as a name, so that
    /// typing one exactly puts the entry at the top.
    pub fn search_text(&self) -> SearchText {
        let (synonyms, kind) = match self.subject {
            MenuSubject::Action(action) => {
                (action.binding().synonyms, action.binding().name.into())
            }
            MenuSubject::Shape(shape) => (shape.in_brief(), "edges".into()),
            MenuSubject::Theme(at) => (themes::synonyms(THEMES[at]), "theme".into()),
            MenuSubject::Graphics(_) => (graphics::SYNONYMS, "graphics".into()),
            MenuSubject::Rule(at) => (rule(at).notation, "rule".into()),
            MenuSubject::Pattern(at) => (
                ENTRIES[at].short_name().unwrap_or_default(),
                format!("pattern {}", ENTRIES[at].behaviour),
            ),
        };
        let names = [self.subject.title()].into_iter().chain(synonyms.split(", "));
        SearchText::new(names, [&*kind, self.subject.about()].into_iter())
    }
}

impl Item for MenuEntry {
    const COLUMNS: u16 = 33;
    const IS_USED_BY_ONE_CLICK: bool = true;

    fn label(&self) -> RowLabel {
        let detail = match self.subject {
            MenuSubject::Action(_) => self.keys.first().map_or("", String::as_str),
            MenuSubject::Shape(_) => "edges",
            MenuSubject::Theme(_) => "theme",
            MenuSubject::Graphics(_) => "graphics",
            MenuSubject::Rule(_) => "rule",
            MenuSubject::Pattern(_) => "pattern",
        };
        let role = if self.obstacle.is_some() { Role::Faint } else { Role::Text };
        RowLabel { name: self.subject.title().into(), detail: detail.into(), role }
    }

    fn heading(&self) -> &'static str {
        self.heading
    }
}

impl MenuSubject {
    pub fn title(self) -> &'static str {
        match self {
            Self::Action(action) => action.binding().title,
            Self::Shape(shape) => shape.name(),
            Self::Theme(at) => THEMES[at].name,
            Self::Graphics(graphics) => graphics::title(graphics),
            Self::Rule(at) => rule(at).name,
            Self::Pattern(at) => ENTRIES[at].name,
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Action(action) => action.binding().about,
            Self::Shape(shape) => shape.in_words(),
            Self::Theme(at) => THEMES[at].about,
            Self::Graphics(graphics) => graphics::about(graphics),
            Self::Rule(at) => rule(at).about,
            Self::Pattern(at) => ENTRIES[at].about,
        }
    }

    pub fn preview(self, context: &Context) -> Option<BoardMaker> {
        match self {
            Self::Action(_) | Self::Theme(_) | Self::Graphics(_) => None,
            Self::Shape(shape) => shape::sample(shape, context),
            Self::Rule(at) => {
                Some(rules::sample(at, Picker::<MenuEntry>::preview_area(context), context))
            }
            Self::Pattern(at) => Some(patterns::sample(&ENTRIES[at], context)),
        }
    }

    pub fn carry_out(self, context: &mut Context) {
        match self {
            Self::Action(Action::Menu) => {}
            Self::Action(action) => context.services.perform(action),
            Self::Shape(shape) => context
                .services
                .on_the_board(move |context| shape::change_the_edges(shape, context)),
            Self::Theme(at) => themes::choose(THEMES[at], context),
            Self::Graphics(graphics) => graphics::choose(graphics, context),
            Self::Rule(at) => {
                context.services.on_the_board(move |context| rules::apply(at, context))
            }
            Self::Pattern(at) => {
                context.services.on_the_board(move |context| patterns::start(&ENTRIES[at], context))
            }
        }
    }
}

fn rule(at: usize) -> &'static NamedRule {
    Rule::named().nth(at).expect("the menu has counted the rules").0
}
