//! The rows of the list of patterns.

use std::sync::{Arc, LazyLock};

use lifeboard::catalogue::{Behaviour, BuiltInPattern, ENTRIES};
use lifeboard::seed::{Placement, Seed};

use crate::collection::{PatternFile, SearchText};
use crate::dashboard::document::BoardMaker;
use crate::dashboard::render::Role;
use crate::dashboard::widgets::WorkRow;
use crate::dashboard::widgets::{Item, RowLabel};

/// The headings of the built-in patterns, in the order of the list. `heading_of` gives indices into
/// this.
const HEADINGS: [&str; 7] = [
    "Spaceships, which fly",
    "Guns, which shoot",
    "Small, but long-lived",
    "Puffers, which litter",
    "Oscillators, which repeat",
    "Still lifes, which stay",
    "For other rules",
];

/// The built-in patterns, each with the words by which a search finds it.
pub static BUILT_IN: LazyLock<Vec<(&BuiltInPattern, SearchText)>> = LazyLock::new(|| {
    let text = |entry: &BuiltInPattern| {
        SearchText::new(
            [entry.name].into_iter(),
            [&entry.behaviour.to_string(), entry.about].into_iter(),
        )
    };
    ENTRIES.iter().map(|entry| (entry, text(entry))).collect()
});

/// Returns the index among the [`HEADINGS`].
fn heading_of(entry: &BuiltInPattern) -> usize {
    match entry.behaviour {
        _ if entry.rule.is_some() => 6,
        Behaviour::Spaceship { .. } => 0,
        Behaviour::Gun { .. } => 1,
        Behaviour::Methuselah { .. } => 2,
        Behaviour::Oscillator { .. } => 4,
        Behaviour::StillLife => 5,
        _ => 3,
    }
}

#[derive(Clone, PartialEq)]
pub enum Row {
    Pattern(PatternChoice),
    Work(WorkRow),
    /// The way to the whole list of recent work, which has this many rows.
    AllWork(usize),
}

#[derive(Clone)]
pub enum PatternChoice {
    BuiltIn(&'static BuiltInPattern),
    File(Arc<PatternFile>),
}

impl PatternChoice {
    pub fn maker(self, placement: Placement) -> BoardMaker {
        BoardMaker::reading(placement, move |options| match self {
            Self::BuiltIn(entry) => Ok(Seed::BuiltIn { entry, source: entry.name.into() }),
            Self::File(file) => Seed::load(&file.path, &options),
        })
    }

    fn label(&self) -> RowLabel {
        let name = match self {
            Self::BuiltIn(entry) => entry.name.to_owned(),
            Self::File(file) => file.file_name.clone(),
        };
        let detail = match self {
            Self::BuiltIn(BuiltInPattern { behaviour: Behaviour::Spaceship { speed }, .. }) => {
                speed.split(' ').next().unwrap_or_default().into()
            }
            Self::BuiltIn(BuiltInPattern {
                behaviour: Behaviour::Oscillator { period } | Behaviour::Gun { period },
                ..
            }) => format!("p{period}"),
            _ => String::new(),
        };
        RowLabel { name, detail, role: Role::Text }
    }
}

impl Item for Row {
    fn label(&self) -> RowLabel {
        match self {
            Self::Pattern(choice) => choice.label(),
            Self::Work(row) => row.label_within(Self::COLUMNS),
            Self::AllWork(rows) => RowLabel {
                name: "All recent work…".into(),
                detail: rows.to_string(),
                role: Role::Accent,
            },
        }
    }

    fn heading(&self) -> &'static str {
        match self {
            Self::Pattern(PatternChoice::BuiltIn(entry)) => HEADINGS[heading_of(entry)],
            Self::Pattern(PatternChoice::File(_)) => "Files",
            Self::Work(_) | Self::AllWork(_) => "Recent work",
        }
    }
}

/// Choices are compared by name or path, which stay the same while more becomes known of a file.
impl PartialEq for PatternChoice {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::BuiltIn(a), Self::BuiltIn(b)) => a.name == b.name,
            (Self::File(a), Self::File(b)) => a.path.as_os_str() == b.path.as_os_str(),
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_catalogue_is_in_the_order_of_the_headings() {
        assert!(ENTRIES.is_sorted_by_key(heading_of));
    }
}
