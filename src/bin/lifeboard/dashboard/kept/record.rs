//! The record of an entry, which is a workspace without its cells, as JSON.
//!
//! What users have stored must open in every later release. So a new field needs a default, and any
//! other change needs a new `VERSION` with a migration.

use std::convert::Infallible;
use std::path::Path;
use std::time::{Duration, SystemTime};

use lifeboard::format::file;
use lifeboard::format::marks::Label;
use lifeboard::life::{Cells, Description, Error, GENERATION_LIMIT, Result, Space};
use lifeboard::picture::Colouring;
use lifeboard::seed::SeedKind;
use serde::{Deserialize, Serialize};

use crate::config::BoardChoice;
use crate::dashboard::document::{Following, Mark, Tab};
use crate::dashboard::workspace::Worth;

pub const FILE: &str = "workspace.json";
const VERSION: u32 = 1;
/// What was typed in the seed box is kept with the run if it has at most this many bytes.
const LONGEST_TYPED_TEXT: usize = 4096;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    version: u32,
    /// When the user last changed it, in microseconds since 1970.
    kept_at: u64,
    pub worth: Worth,
    pub name: Option<String>,
    pub shown: usize,
    pub tabs: Vec<TabRecord>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TabRecord {
    /// What the list of recent work calls it.
    pub title: String,
    pub words: Words,
    pub seed: SeedRecord,
    /// The seed and each change to it, in order of generation.
    pub keyframes: Vec<BoardRecord>,
    pub generation: u64,
    /// The board of that generation, if computing it again could be slow.
    pub present: Option<BoardRecord>,
    pub step: u64,
    pub view: Option<ViewRecord>,
    pub colouring: Option<String>,
    pub home: Option<HomeRecord>,
    pub is_cut_to_the_window: bool,
    /// The generation at which the seed forms, if the run starts with a parent of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forms_at: Option<u64>,
}

/// All that is said about a run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Words {
    pub name: Option<String>,
    pub comments: Vec<String>,
    pub is_described_by_the_user: bool,
    pub line_for_an_edit: Option<String>,
    pub marks: Vec<MarkRecord>,
    pub is_marked_by_the_user: bool,
    /// The cells that are left for a search to choose, as runs along their rows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unknown: Vec<RunRecord>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MarkRecord {
    pub name: String,
    pub x: i64,
    pub y: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<Label>,
}

/// Some cells side by side, from (x, y) to the right.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunRecord {
    pub x: i64,
    pub y: i64,
    pub length: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SeedRecord {
    pub origin: SeedOrigin,
    pub source: Option<String>,
    pub typed: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SeedOrigin {
    Soup,
    BuiltIn,
    #[default]
    File,
    Typed,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BoardRecord {
    pub generation: u64,
    /// The suffix of a rule that names the universe, which for the plane is empty.
    pub universe: String,
    pub is_edit: bool,
    pub is_empty: bool,
    pub files: Vec<String>,
}

/// Reads a universe as a record has it, which is what [`Space::suffix`] gives.
pub fn space_of(suffix: &str) -> Result<Space> {
    Space::from_suffix(suffix.trim_start_matches(':'))
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ViewRecord {
    pub x: i64,
    pub y: i64,
    pub zoom: i32,
    pub following: Option<FollowingRecord>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FollowingRecord {
    pub closest: i32,
    pub furthest: i32,
    pub is_automatic: bool,
}

/// The universe and the rule that the next seed gets.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HomeRecord {
    pub board: ChoiceRecord,
    pub last_bounded: ChoiceRecord,
    pub rule: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ChoiceRecord {
    Auto,
    /// A board that fills the window, with the name of its edges.
    Window(String),
    /// A universe, as the suffix of a rule.
    Fixed(String),
}

impl Record {
    pub fn new(tabs: Vec<TabRecord>, worth: Worth, kept_at: SystemTime) -> Self {
        let since_1970 = kept_at.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let kept_at = since_1970.as_micros() as u64;
        Self { version: VERSION, kept_at, worth, name: None, shown: 0, tabs }
    }

    pub fn kept_at(&self) -> Option<SystemTime> {
        SystemTime::UNIX_EPOCH.checked_add(Duration::from_micros(self.kept_at))
    }

    /// Reads the record of the entry in `folder`, and refuses one that makes no sense.
    pub fn read(folder: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let path = folder.join(FILE);
        let damaged = |error: serde_json::Error| Error::invalid(format!("it is damaged: {error}"));
        let parse = |text: Vec<u8>| {
            if serde_json::from_slice::<Versioned>(&text).map_err(damaged)?.version > VERSION {
                return Err(Error::unsupported("a later release of lifeboard has written it"));
            }
            let record: Self = serde_json::from_slice(&text).map_err(damaged)?;
            if record.shown >= record.tabs.len() || !record.tabs.iter().all(TabRecord::is_sound) {
                return Err(Error::invalid("it is damaged: its tabs or generations make no sense"));
            }
            Ok(record)
        };
        std::fs::read(&path).map_err(Error::from).and_then(parse).map_err(|it| it.in_file(&path))
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        file::write_atomically(&folder.join(FILE), |writer| {
            Ok(serde_json::to_writer_pretty(writer, self).map_err(std::io::Error::from)?)
        })
    }

    /// Returns the board to know it by, with its tab. That is the keyframe that the shown tab has
    /// run on from or, if that is empty, one with cells.
    pub fn board_to_preview(&self) -> (&TabRecord, &BoardRecord) {
        let shown = &self.tabs[self.shown];
        let so_far = shown.keyframes.iter().rev().filter(|it| it.generation <= shown.generation);
        let all = self.tabs.iter().flat_map(|tab| tab.keyframes.iter().map(move |it| (tab, it)));
        let mut boards = so_far.map(|board| (shown, board)).chain(all);
        boards.find(|(_, board)| !board.is_empty).unwrap_or((shown, &shown.keyframes[0]))
    }

    /// Makes it the least bit newer, so that it is no longer equal to what its writer remembers.
    pub fn touch(&mut self) {
        self.kept_at = self.kept_at.saturating_add(1);
    }

    /// Returns whether it has the same cells and words as `other`, and any board of that which
    /// would be slow to compute again.
    pub fn has_all_of(&self, other: &Self) -> bool {
        let is_same = |(ours, theirs): (&TabRecord, &TabRecord)| {
            ours.keyframes == theirs.keyframes
                && ours.words == theirs.words
                && (theirs.present.is_none() || theirs.present == ours.present)
        };
        self.worth == other.worth
            && self.name == other.name
            && self.tabs.len() == other.tabs.len()
            && self.tabs.iter().zip(&other.tabs).all(is_same)
    }
}

impl TabRecord {
    /// Makes the record of `tab`, whose boards have been written.
    pub fn new(tab: &Tab, keyframes: Vec<BoardRecord>, present: Option<BoardRecord>) -> Self {
        let run = &tab.run;
        let origin = match run.seed.kind {
            SeedKind::Soup => SeedOrigin::Soup,
            SeedKind::BuiltIn(_) => SeedOrigin::BuiltIn,
            SeedKind::Own if run.seed.is_typed => SeedOrigin::Typed,
            SeedKind::Own => SeedOrigin::File,
        };
        let typed = run.seed.typed.as_deref().filter(|text| text.len() <= LONGEST_TYPED_TEXT);
        let colouring = Colouring::ALL.iter().find(|(_, it)| Some(*it) == tab.colouring);
        Self {
            title: run.title(),
            words: Words {
                is_described_by_the_user: run.seed.is_described_by_the_user,
                is_marked_by_the_user: run.is_marked_by_the_user,
                line_for_an_edit: run.seed.line_for_an_edit.clone(),
                unknown: runs_of(&run.unknown),
                ..Words::new(&run.seed.description, &run.marks)
            },
            seed: SeedRecord {
                origin,
                source: run.seed.source.clone(),
                typed: typed.map(str::to_owned),
            },
            keyframes,
            generation: tab.generation,
            present,
            step: tab.step,
            view: tab.camera.map(|camera| ViewRecord {
                x: camera.centre().x,
                y: camera.centre().y,
                zoom: camera.zoom().0,
                following: camera.following().map(FollowingRecord::from),
            }),
            colouring: colouring.map(|(name, _)| (*name).to_owned()),
            home: Some(HomeRecord {
                board: run.home.board.into(),
                last_bounded: run.home.last_bounded.into(),
                rule: run.home.rule.to_string(),
            }),
            is_cut_to_the_window: run.is_cut_to_the_window,
            forms_at: run.forms_at,
        }
    }

    fn is_sound(&self) -> bool {
        let generations = self.keyframes.iter().map(|keyframe| keyframe.generation);
        generations.clone().is_sorted_by(|earlier, later| earlier < later)
            && generations.clone().next().is_some_and(|first| first <= self.generation)
            && generations.chain([self.generation]).all(|it| it <= GENERATION_LIMIT)
            && self.present.as_ref().is_none_or(|it| it.generation == self.generation)
    }
}

fn runs_of(cells: &Cells) -> Vec<RunRecord> {
    let mut runs = Vec::new();
    let Ok(()) = cells.try_for_each_run::<Infallible>(|run| {
        runs.push(RunRecord { x: run.start.x, y: run.start.y, length: run.length as u32 });
        Ok(())
    });
    runs
}

impl Words {
    pub fn new(description: &Description, marks: &[Mark]) -> Self {
        let mark = |it: &Mark| MarkRecord {
            name: it.name.clone(),
            x: it.cell.x,
            y: it.cell.y,
            label: it.label.clone(),
        };
        Self {
            name: description.name().map(str::to_owned),
            comments: description.comments().map(str::to_owned).collect(),
            marks: marks.iter().map(mark).collect(),
            ..Self::default()
        }
    }
}

impl From<Following> for FollowingRecord {
    fn from(Following { closest, furthest, is_automatic }: Following) -> Self {
        Self { closest: closest.0, furthest: furthest.0, is_automatic }
    }
}

impl From<BoardChoice> for ChoiceRecord {
    fn from(choice: BoardChoice) -> Self {
        match choice {
            BoardChoice::Auto => Self::Auto,
            BoardChoice::Window(edges) => Self::Window(edges.to_string()),
            BoardChoice::Fixed(space) => Self::Fixed(space.suffix()),
        }
    }
}
