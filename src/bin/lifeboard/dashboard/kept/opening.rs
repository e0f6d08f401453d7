//! Reading an entry back into a workspace.

use std::path::Path;
use std::sync::Arc;

use lifeboard::catalogue;
use lifeboard::engine::{Resources, Snapshot};
use lifeboard::format::rule_files;
use lifeboard::life::text::printable;
use lifeboard::life::{
    Cells, Description, Error, ErrorKind, GENERATION_LIMIT, Point, Rect, Result, Rule, one_of,
};
use lifeboard::picture::Colouring;
use lifeboard::seed::{SeedKind, Start};

use super::boards;
use super::entry::{Claim, Entry};
use super::record::{
    BoardRecord, ChoiceRecord, HomeRecord, MarkRecord, Record, SeedOrigin, TabRecord, ViewRecord,
    space_of,
};
use super::slot::{Slot, Written};
use crate::config::BoardChoice;
use crate::dashboard::document::{
    Camera, Following, HomeBoard, Keyframe, MOST_UNKNOWN_CELLS, Mark, Run, RunId, Scene, Script,
    SeedFacts, Tab,
};
use crate::dashboard::workspace::SavedWorkspace;
use crate::dashboard::zoom::Zoom;

/// A workspace that is ready to be put on the board.
pub struct Opened {
    pub workspace: SavedWorkspace,
    /// The first scene of each tab.
    pub scenes: Vec<Scene>,
    /// The entry that it came from, if the dashboard is to go on writing there.
    pub slot: Option<Slot>,
    /// Why some part of the entry has been left out, if any has.
    pub problem: Option<Error>,
    /// Whether it is a copy of an entry that another dashboard has open.
    pub is_open_elsewhere: bool,
}

impl Opened {
    /// Makes the scenes of a workspace that has no entry yet.
    pub fn new(workspace: SavedWorkspace) -> Self {
        let scenes = workspace.tabs.iter().map(Tab::first_scene).collect();
        Self { workspace, scenes, slot: None, problem: None, is_open_elsewhere: false }
    }

    /// Returns what the user should be told about it, if anything.
    pub fn remark(&self) -> Option<String> {
        match &self.problem {
            Some(error) => {
                Some(format!("A board could not be read, and has been left out: {error}"))
            }
            None if self.is_open_elsewhere => {
                Some("This is a copy, as another lifeboard has the same work open".into())
            }
            None => None,
        }
    }
}

/// What opening an entry needs to know of the dashboard.
pub struct EntryReader {
    /// The choices for a tab whose record has none.
    pub home: HomeBoard,
    pub resources: Resources,
}

/// What has been read of an entry so far.
struct SoFar<'a> {
    folder: &'a Path,
    boards: Vec<Written>,
    problem: Option<Error>,
}

impl EntryReader {
    /// Opens `entry` so that the dashboard goes on with it. If another dashboard has it, or if a
    /// part can't be read, it is left as it is and the dashboard gets a copy.
    pub fn adopt(&self, entry: &Entry) -> Result<Opened> {
        let claim = match Claim::of(&entry.path) {
            Ok(Some(claim)) => claim,
            Ok(None) => return Ok(Opened { is_open_elsewhere: true, ..self.copy(entry)? }),
            Err(_) => return self.copy(entry),
        };
        let (workspace, so_far) = self.read(&entry.path, &Record::read(&entry.path)?)?;
        let SoFar { boards, problem, .. } = so_far;
        // Another dashboard may have deleted it since it was listed.
        claim.restore()?;
        let slot = problem.is_none().then_some(Slot { claim, boards, runs: workspace.run_ids() });
        Ok(Opened { slot, problem, ..Opened::new(workspace) })
    }

    /// Opens a copy of `entry`, which stays as it is.
    pub fn copy(&self, entry: &Entry) -> Result<Opened> {
        let (workspace, problem) = read_steadily(&entry.path, |record| {
            self.read(&entry.path, record).map(|(workspace, so_far)| (workspace, so_far.problem))
        })?;
        Ok(Opened { problem, ..Opened::new(workspace) })
    }

    /// Reads only the board to know `entry` by.
    pub fn glimpse(&self, entry: &Entry) -> Result<Start> {
        let (start, _) = read_steadily(&entry.path, |record| {
            let (tab, board) = record.board_to_preview();
            let mut start = Start::bare(self.read_board(&entry.path, board)?);
            start.description.set_name(&tab.title);
            Ok((start, None))
        })?;
        Ok(start)
    }

    /// Reads all that can be read. It fails only if no tab can be.
    fn read<'a>(&self, folder: &'a Path, record: &Record) -> Result<(SavedWorkspace, SoFar<'a>)> {
        let mut so_far = SoFar { folder, boards: Vec::new(), problem: None };
        let name = record.name.as_deref().map(printable);
        let mut workspace = SavedWorkspace { name, tabs: Vec::new(), shown: 0 };
        for (index, tab) in record.tabs.iter().enumerate() {
            if let Some(tab) = self.read_tab(tab, &mut so_far)? {
                if index == record.shown {
                    workspace.shown = workspace.tabs.len();
                }
                workspace.tabs.push(tab);
            }
        }
        match so_far.problem.take_if(|_| workspace.tabs.is_empty()) {
            Some(error) => Err(error),
            None => Ok((workspace, so_far)),
        }
    }

    /// Returns `None` if none of its keyframes can be read.
    fn read_tab(&self, record: &TabRecord, so_far: &mut SoFar) -> Result<Option<Tab>> {
        let mut script: Option<Script> = None;
        for board in &record.keyframes {
            let Some(snapshot) = self.try_to_read(board, so_far)? else { continue };
            let keyframe =
                Keyframe::new(&snapshot, board.is_edit, script.as_ref().map(Script::last));
            so_far.note(&keyframe, board);
            script = Some(match script {
                Some(script) => script.with(keyframe),
                None => Script::new(keyframe),
            });
        }
        let Some(script) = script else { return Ok(None) };
        let generation = record.generation.max(script.first().generation);
        let keyframe = script.at(generation).clone();
        let mut present = None;
        // The present board holds only if the keyframes that led to it are all there.
        let is_whole = script.keyframes().len() == record.keyframes.len();
        if let Some(board) = record.present.as_ref().filter(|_| is_whole) {
            present = self.try_to_read(board, so_far)?;
            so_far.note(&keyframe, board);
        }
        Ok(Some(Tab {
            generation,
            present,
            running_from: None,
            step: record.step.max(1),
            camera: record.view.as_ref().map(|view| camera_of(view, &keyframe.rule)),
            colouring: record.colouring.as_ref().and_then(|it| one_of(it, &Colouring::ALL).ok()),
            run: Arc::new(self.run_of(record, script)),
        }))
    }

    fn read_board(&self, folder: &Path, board: &BoardRecord) -> Result<Snapshot> {
        boards::read(folder, board, &self.resources)
    }

    /// Reads a board, or notes why it can't be read. It fails only if the work is cancelled.
    fn try_to_read(&self, board: &BoardRecord, so_far: &mut SoFar) -> Result<Option<Snapshot>> {
        match self.read_board(so_far.folder, board) {
            Ok(snapshot) => Ok(Some(snapshot)),
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            Err(error) => {
                so_far.problem = Some(error);
                Ok(None)
            }
        }
    }

    fn run_of(&self, record: &TabRecord, script: Script) -> Run {
        let TabRecord { words, seed, .. } = record;
        let built_in = seed.source.as_deref().and_then(catalogue::find);
        let kind = match (seed.origin, built_in) {
            (SeedOrigin::Soup, _) => SeedKind::Soup,
            (SeedOrigin::BuiltIn, Some(entry)) => SeedKind::BuiltIn(entry.behaviour),
            _ => SeedKind::Own,
        };
        let mark = |mark: &MarkRecord| Mark {
            name: printable(&mark.name),
            cell: Rect::PLANE.nearest_to(Point::new(mark.x, mark.y)),
            label: mark.label.clone(),
        };
        let unknown =
            words.unknown.iter().flat_map(|it| Rect::new(it.x, it.y, it.length.into(), 1).points());
        let home = record.home.as_ref().and_then(|home| home_of(home, &script).ok());
        Run {
            id: RunId::new(),
            seed: SeedFacts {
                kind,
                is_typed: seed.origin == SeedOrigin::Typed,
                description: Description::new(words.name.as_deref(), &words.comments),
                is_described_by_the_user: words.is_described_by_the_user,
                line_for_an_edit: words.line_for_an_edit.clone(),
                source: seed.source.clone(),
                reading: None,
                notes: Vec::new(),
                typed: seed.typed.as_deref().map(Arc::from),
            },
            home: home.unwrap_or_else(|| self.home.clone()),
            is_cut_to_the_window: record.is_cut_to_the_window,
            marks: words.marks.iter().map(mark).collect(),
            is_marked_by_the_user: words.is_marked_by_the_user,
            forms_at: record
                .forms_at
                .filter(|it| (script.first().generation..GENERATION_LIMIT).contains(it)),
            unknown: Cells::from_points(unknown.take(MOST_UNKNOWN_CELLS as usize)),
            script,
        }
    }
}

impl SoFar<'_> {
    /// Notes the files of a board, so that they need not be written again. They are taken to have
    /// no name or comments. If the board needs those, it is small and is written afresh.
    fn note(&mut self, keyframe: &Keyframe, record: &BoardRecord) {
        let words = Description::default();
        self.boards.push(Written { keyframe: keyframe.clone(), words, record: record.clone() });
    }
}

/// Calls `read` with the record in `folder`. The entry's owner may remove a file while it is being
/// read, so after any problem this starts again if the record has changed.
fn read_steadily<T>(
    folder: &Path,
    read: impl Fn(&Record) -> Result<(T, Option<Error>)>,
) -> Result<(T, Option<Error>)> {
    let mut record = Record::read(folder)?;
    loop {
        let outcome = read(&record);
        let has_lost_a_file = match &outcome {
            Ok((_, None)) => false,
            Ok((_, Some(error))) | Err(error) => error.kind() == ErrorKind::Io,
        };
        match Record::read(folder) {
            Ok(newer) if has_lost_a_file && newer != record => record = newer,
            _ => return outcome,
        }
    }
}

fn camera_of(view: &ViewRecord, rule: &Rule) -> Camera {
    let zoom = |level: i32| Zoom(level).max(Zoom::FURTHEST);
    let centre = Rect::PLANE.nearest_to(Point::new(view.x, view.y));
    let following = view.following.as_ref().map(|it| Following {
        closest: zoom(it.closest),
        furthest: zoom(it.furthest.min(it.closest)),
        is_automatic: it.is_automatic,
    });
    Camera::at(centre, zoom(view.zoom), rule).with_following(following)
}

fn home_of(record: &HomeRecord, script: &Script) -> Result<HomeBoard> {
    let choice = |record: &ChoiceRecord| match record {
        ChoiceRecord::Auto => Ok(BoardChoice::Auto),
        ChoiceRecord::Window(edges) => edges.parse().map(BoardChoice::Window),
        ChoiceRecord::Fixed(suffix) => space_of(suffix).map(BoardChoice::Fixed),
    };
    // A rule file may have gone from where it was found, but a board's file carries it.
    let mut rules = script.keyframes().iter().map(|keyframe| &keyframe.rule);
    let rule = match rules.rfind(|rule| rule.to_string() == record.rule) {
        Some(rule) => rule.clone(),
        None => rule_files::read_alone(&record.rule)?.rule,
    };
    let board = choice(&record.board)?;
    Ok(HomeBoard { board, last_bounded: choice(&record.last_bounded)?, rule })
}
