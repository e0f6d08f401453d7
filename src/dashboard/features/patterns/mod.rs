//! The "Patterns" picker. It lists the built-in patterns, the user's drawings that have been kept
//! in the state folder, and the files in their pattern folders. The drawings and the files are
//! listed by background jobs, and join the list as they arrive.

mod describe;

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use super::{seed_box, stamp};
use crate::catalogue::{self, Behaviour, BuiltInPattern, ENTRIES};
use crate::collection::{self, Listing, PatternFile, SearchText};
use crate::dashboard::context::Context;
use crate::dashboard::document::Request;
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::jobs::Job;
use crate::dashboard::kept::{self, KeptDrawing};
use crate::dashboard::layer::{CLOSE, Input, Layer, Offer, Response, button, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{
    Field, Item, Message, Picker, PickerEvent, PickerText, RowLabel, Screen,
};
use crate::dashboard::wording;
use crate::life::{ErrorKind, MemoryUse, Rule, Space, named_rules};
use crate::seed::{Placement, Seed};

/// This many of the newest drawings come before the patterns. The older ones follow the patterns,
/// so that they never crowd those out.
const DRAWINGS_ON_TOP: usize = 3;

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

/// The built-in patterns in the order of their headings, each with the words by which a search
/// finds it. Those for other rules are grouped by rule.
static BUILT_IN: LazyLock<Vec<(&BuiltInPattern, SearchText)>> = LazyLock::new(|| {
    let text = |entry: &BuiltInPattern| {
        SearchText::new(
            [entry.name].into_iter(),
            [&entry.behaviour.to_string(), entry.about].into_iter(),
        )
    };
    let mut entries = Vec::from_iter(ENTRIES.iter().map(|entry| (entry, text(entry))));
    entries.sort_by_key(|(entry, _)| {
        (heading_of(entry), named_rules().position(|(named, _)| Some(named.name) == entry.rule))
    });
    entries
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

#[derive(Clone)]
enum PatternChoice {
    BuiltIn(&'static BuiltInPattern),
    Drawing(KeptDrawing),
    File(Arc<PatternFile>),
}

struct Patterns {
    picker: Picker<PatternChoice>,
    /// The kept drawings, newest first, or `None` until the state folder has been listed.
    drawings: Option<Vec<KeptDrawing>>,
    listing_drawings: Option<Job<Vec<KeptDrawing>>>,
    /// The job that lists the folders. Its progress is what it has found so far, and its result is
    /// the whole list.
    listing_files: Option<Job<Option<Listing>, Listing>>,
    files: Option<Listing>,
    /// Whether the files come before the built-in patterns, as they do once the user has opened a
    /// folder.
    has_files_first: bool,
}

/// What the picker opens with the next time.
#[derive(Default)]
struct PatternsMemory {
    /// The folder that was last given as a seed.
    folder: Option<PathBuf>,
    /// The file that was last used, and the filter that found it.
    place: Option<(PatternChoice, String)>,
}

/// Opens the picker with the files of `folder` ahead of the built-in patterns.
pub fn open_on(folder: PathBuf, context: &mut Context) {
    *context.memory() = PatternsMemory { folder: Some(folder), place: None };
    open(context);
}

pub fn open(context: &mut Context) {
    let PatternsMemory { folder, place } = context.memory();
    let (folder, (picked, filter)) = (folder.clone(), place.clone().unzip());
    let folders: Vec<PathBuf> =
        folder.iter().chain(&context.settings.pattern_folders).cloned().collect();
    let listing_files = (!folders.is_empty()).then(|| {
        context.jobs.start(move |control| {
            let mut whole = None;
            let mut publish =
                |it: Listing| if it.is_complete { whole = Some(it) } else { control.report(it) };
            collection::list(&folders, &|| control.is_cancelled(), &mut publish);
            whole
        })
    });
    let mut picker = Picker::new(Field::selected(&filter.unwrap_or_default()));
    picker.picked = picked;
    let has_files_first = folder.is_some();
    let mut patterns = Patterns {
        picker,
        drawings: None,
        listing_drawings: None,
        listing_files,
        files: None,
        has_files_first,
    };
    patterns.refresh(context);
    context.open(patterns);
}

/// Starts a built-in pattern on the board.
pub fn start(entry: &'static BuiltInPattern, context: &mut Context) {
    seed_box::remember(entry.name.into(), context);
    context.load(PatternChoice::BuiltIn(entry).request(context.placement()), Context::start_seed);
}

/// Returns a request that loads a built-in pattern for a preview.
pub fn sample(entry: &'static BuiltInPattern, context: &Context) -> Request {
    PatternChoice::BuiltIn(entry).request(placement_for_show(context))
}

impl Layer for Patterns {
    fn key_context(&self) -> KeyContext {
        KeyContext::Text
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        // The user is "reading" while the pattern's comments take the place of its preview.
        let (is_reading, is_a_file) = (
            self.picker.text_scroll.is_some(),
            matches!(self.picker.chosen(), Some(PatternChoice::File(_))),
        );
        vec![
            hint(&[Action::NextField], "preview").shown_if(is_reading),
            hint(&[Action::PageUp, Action::PageDown], "scroll").shown_if(is_reading),
            hint(&[Action::Previous, Action::Next], "choose"),
            button(&[Action::Confirm], "Run"),
            button(&[Action::OpenPaused], "Open paused"),
            button(&[Action::Stamp], "Add to the board"),
            if is_a_file { hint(&[Action::NextField], "comments") } else { unshown(&[]) },
            CLOSE,
        ]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match self.picker.handle(input, context) {
            PickerEvent::Nothing => {}
            PickerEvent::Filter => self.refresh(context),
            PickerEvent::Choice => self.preview(context),
            PickerEvent::Action(Action::Cancel) => return Response::Close,
            PickerEvent::Action(Action::NextField) => {
                // This switches between the preview (`None`) and the comments, scrolled to their
                // top.
                self.picker.text_scroll = self.picker.text_scroll.take().xor(Some(Cell::new(0)))
            }
            PickerEvent::Action(action) => return self.use_the_choice(action, context),
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        // A drawing that is still being written would be missing from the list.
        if self.drawings.is_none() && self.listing_drawings.is_none() && !context.keeper.is_busy() {
            let folder = context.keeper.folder.clone();
            self.listing_drawings = Some(context.jobs.start(move |_| folder.drawings()));
        }
        let drawings = Job::take_result(&mut self.listing_drawings);
        let some_files = self.listing_files.as_ref().and_then(Job::take_progress);
        let files = Job::take_result(&mut self.listing_files).flatten().or(some_files);
        if drawings.is_some() || files.is_some() {
            (self.drawings, self.files) =
                (drawings.or(self.drawings.take()), files.or(self.files.take()));
            self.refresh(context);
        }
        // The preview does not run while the comments cover it. Nor does that of a drawing, so that
        // the user can recognise what they drew.
        self.picker.preview.holds_still = self.picker.text_scroll.is_some()
            || matches!(self.picker.chosen(), Some(PatternChoice::Drawing(_)));
        self.picker.update(context);
        true
    }

    fn next_tick(&self, _: &Context) -> Option<Instant> {
        self.picker.preview.next_tick()
    }

    fn is_waiting(&self) -> bool {
        let lacks_the_files = self.listing_files.is_some() && self.files.is_none();
        self.drawings.is_none() || lacks_the_files || self.picker.preview.is_loading()
    }

    fn draw(&self, screen: &mut Screen) {
        let chosen = self.picker.chosen().map(|choice| {
            describe::describe(
                choice,
                self.picker.preview.start(),
                screen.context.settings.hide_fate,
            )
        });
        let (preview_title, paragraphs) = chosen.unwrap_or_default();
        let look = PickerText {
            title: "Patterns".into(),
            placeholder: "Type to search: gun, period 3, c/4, HighLife",
            status: self.status(),
            if_empty: "No pattern matches.",
            preview_title,
            paragraphs,
            ..PickerText::default()
        };
        self.picker.draw(screen, look);
    }
}

impl Patterns {
    /// Lists what matches the filter.
    fn refresh(&mut self, context: &Context) {
        let words = self.picker.filter.text().to_lowercase();
        // Drawings have no names to search. They are listed if every word that has been typed is
        // the start of one of these words, and so also when nothing has been typed.
        let is_in_the_label =
            |word: &str| ["my", "kept", "drawings"].iter().any(|label| label.starts_with(word));
        let drawings = self
            .drawings
            .iter()
            .flatten()
            .filter(|_| words.split_whitespace().all(is_in_the_label));
        let mut drawings = drawings.cloned().map(PatternChoice::Drawing);
        let mut found: Vec<PatternChoice> = drawings.by_ref().take(DRAWINGS_ON_TOP).collect();
        // With an empty filter, the first row after the newest drawings is chosen.
        let usual = if words.is_empty() { found.len() } else { 0 };
        found.extend(self.matching_patterns(&words).into_iter().chain(drawings));
        if self.picker.set_items(found, usual) {
            self.preview(context);
        }
    }

    fn matching_patterns(&self, words: &str) -> Vec<PatternChoice> {
        let built_in = BUILT_IN.iter().map(|(entry, text)| (PatternChoice::BuiltIn(entry), text));
        let files = self.files.iter().flat_map(|listing| &listing.files);
        let files = files.map(|file| (PatternChoice::File(file.clone()), &file.search_text));
        let (choices, texts): (Vec<PatternChoice>, Vec<&SearchText>) = if self.has_files_first {
            files.chain(built_in).unzip()
        } else {
            built_in.chain(files).unzip()
        };
        // A pattern that the words name comes first. The catalogue also knows short names, such as
        // `lwss`.
        let named = catalogue::find(words).map(PatternChoice::BuiltIn);
        let matching =
            collection::search(words, &texts).into_iter().map(|index| choices[index].clone());
        named
            .clone()
            .into_iter()
            .chain(matching.filter(|choice| Some(choice) != named.as_ref()))
            .collect()
    }

    fn preview(&mut self, context: &Context) {
        let resources = context.settings.resources().share(MemoryUse::Auxiliary);
        let placement = Placement { resources, ..placement_for_show(context) };
        let request = self.picker.chosen().cloned().map(|choice| match choice {
            PatternChoice::File(file) => Request::reading(placement, move |options| {
                file.load_if_small(&options).map(Seed::from)
            }),
            choice => choice.request(placement),
        });
        self.picker.preview.load(request, context);
    }

    /// Runs the chosen pattern, opens it paused or floats it as a stamp, as `action` says.
    fn use_the_choice(&self, action: Action, context: &mut Context) -> Response {
        // Nothing is done with a file whose preview has failed, and the preview says why. The
        // exception is a file that has only hit a limit, since it may just be too large to preview.
        let is_unreadable = |choice: &&PatternChoice| {
            matches!(choice, PatternChoice::File(_))
                && self.picker.preview.error().is_some_and(|it| it.kind() != ErrorKind::Limit)
        };
        let Some(choice) = self.picker.chosen().filter(|choice| !is_unreadable(choice)).cloned()
        else {
            return Response::Handled;
        };
        let place = matches!(choice, PatternChoice::File(_))
            .then(|| (choice.clone(), self.picker.filter.text().into()));
        context.memory::<PatternsMemory>().place = place;
        if let PatternChoice::BuiltIn(entry) = choice {
            seed_box::remember(entry.name.into(), context);
        }
        match action {
            Action::Stamp => {
                stamp::load_and_float(choice.request(placement_for_show(context)), context)
            }
            _ => context.load(choice.request(context.placement()), move |context, loaded| {
                context.start_seed(loaded);
                if action == Action::OpenPaused {
                    context.document.pause();
                }
            }),
        }
        Response::Close
    }

    fn status(&self) -> Option<Message> {
        match (&self.files, self.picker.chosen()) {
            _ if self.listing_files.is_some() => Some(("reading the files…".into(), Role::Muted)),
            (Some(Listing { problem: Some(problem), .. }), _) => {
                Some((problem.to_string(), Role::Warning))
            }
            (Some(listing), _) if listing.files.is_empty() => {
                Some(("the folder has no pattern files".into(), Role::Warning))
            }
            (_, Some(PatternChoice::File(file))) if !file.subfolder.is_empty() => {
                Some((format!("in {}", file.subfolder), Role::Muted))
            }
            _ => None,
        }
    }
}

/// Returns the placement for previews and stamps. It has the plane and Conway's rule in the place
/// of the user's own board and rule, so that a pattern behaves as the list says.
fn placement_for_show(context: &Context) -> Placement {
    Placement { space: Space::Plane, rule: Rule::conway(), ..context.placement() }
}

impl PatternChoice {
    fn request(self, placement: Placement) -> Request {
        Request::reading(placement, move |options| match self {
            Self::BuiltIn(entry) => Ok(Seed::BuiltIn { entry, source: entry.name.into() }),
            Self::File(file) => Seed::load(&file.path, &options),
            Self::Drawing(drawing) => kept::open(&drawing.path).map(Seed::from),
        })
    }
}

impl Item for PatternChoice {
    fn label(&self) -> RowLabel {
        let name = match self {
            Self::BuiltIn(entry) => entry.name.to_owned(),
            Self::Drawing(drawing) => format!("my drawing, {}", wording::age(drawing.age)),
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

    fn heading(&self) -> &'static str {
        match self {
            Self::BuiltIn(entry) => HEADINGS[heading_of(entry)],
            Self::Drawing(_) => "My drawings",
            Self::File(_) => "Files",
        }
    }
}

/// Choices are compared by name or path, which stay the same while more becomes known of a file.
impl PartialEq for PatternChoice {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::BuiltIn(a), Self::BuiltIn(b)) => a.name == b.name,
            (Self::Drawing(a), Self::Drawing(b)) => a.path == b.path,
            (Self::File(a), Self::File(b)) => a.path.as_os_str() == b.path.as_os_str(),
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests;
