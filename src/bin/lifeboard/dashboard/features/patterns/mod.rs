//! The "Patterns" picker. It lists the user's recent work, the built-in patterns, and the files in
//! their pattern folders. The work and the files are listed by background jobs, and join the list
//! as they arrive.

mod describe;
mod row;

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use lifeboard::catalogue::{self, BuiltInPattern};
use lifeboard::life::{ErrorKind, MemoryUse, Rule, Space};
use lifeboard::seed::{Placement, Seed};
use row::{BUILT_IN, PatternChoice, Row};

use crate::collection::{self, Listing, SearchText};
use crate::dashboard::context::{Context, Input, Layer, Message, Request, Response, Screen};
use crate::dashboard::document::BoardMaker;
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::jobs::Job;
use crate::dashboard::menu_item::{MenuGroup, MenuItem};
use crate::dashboard::offer::{CLOSE, Offer, button, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{
    Field, Picker, PickerEvent, PickerText, Section, WorkListing, WorkRow,
};

/// This many of the newest rows of work come before the patterns. One more row leads to the rest,
/// so that they never crowd the patterns out.
const WORK_ON_TOP: usize = 3;

const MENU_GROUP: MenuGroup = MenuGroup { heading: "Built-in patterns", kind: "pattern" };

struct Patterns {
    memory: PatternsMemory,
    picker: Picker<Row>,
    work: WorkListing,
    /// The job that lists the folders. Its progress is what it has found so far, and its result is
    /// the whole list.
    listing_files: Option<Job<Option<Listing>, Listing>>,
    files: Option<Listing>,
    /// Whether the files come before the built-in patterns, as they do once the user has opened a
    /// folder.
    has_files_first: bool,
}

/// What the picker opens with the next time. Its clones share one value.
#[derive(Clone, Default)]
pub struct PatternsMemory {
    /// The folder that was last given as a seed.
    folder: Rc<RefCell<Option<PathBuf>>>,
    /// The file that was last used, and the filter that found it.
    place: Rc<RefCell<Option<(PatternChoice, String)>>>,
}

/// Opens the picker with the files of `folder` ahead of the built-in patterns.
pub fn open_on(folder: PathBuf, memory: &PatternsMemory, context: &mut Context) {
    memory.folder.replace(Some(folder));
    memory.place.replace(None);
    open(memory, context);
}

pub fn open(memory: &PatternsMemory, context: &mut Context) {
    let folder = memory.folder.borrow().clone();
    let (picked, filter) = memory.place.borrow().clone().unzip();
    let folders: Vec<PathBuf> =
        folder.iter().chain(&context.settings.config.pattern_folders).cloned().collect();
    let listing_files = (!folders.is_empty()).then(|| {
        context.services.jobs.start(move |control| {
            let mut whole = None;
            let mut publish =
                |it: Listing| if it.is_complete { whole = Some(it) } else { control.report(it) };
            collection::list(&folders, control.cancel(), &mut publish);
            whole
        })
    });
    let mut picker = Picker::new(Field::selected(&filter.unwrap_or_default()));
    picker.picked = picked.map(Row::Pattern);
    let has_files_first = folder.is_some();
    let mut patterns = Patterns {
        memory: memory.clone(),
        picker,
        work: WorkListing::default(),
        listing_files,
        files: None,
        has_files_first,
    };
    patterns.refresh(context);
    context.services.open(patterns);
}

/// Starts a built-in pattern on the board.
fn start(entry: &'static BuiltInPattern, context: &mut Context) {
    context.workspace.remember_seed(entry.name.into());
    context
        .services
        .load(PatternChoice::BuiltIn(entry).maker(context.placement()), Context::start_seed);
}

pub fn menu_items() -> impl Iterator<Item = MenuItem> {
    catalogue::ENTRIES.iter().map(|entry| {
        let item = MenuItem {
            synonyms: entry.short_name().unwrap_or_default(),
            keywords: format!("pattern {}", entry.behaviour),
            is_previewed_as_a_sample: false,
            ..MenuItem::new(MENU_GROUP, entry.name, entry.about, move |context| {
                context.services.on_the_board(move |context| start(entry, context))
            })
        };
        item.with_preview(move |_, context| {
            Some(PatternChoice::BuiltIn(entry).maker(placement_for_show(context)))
        })
    })
}

impl Layer for Patterns {
    fn key_context(&self) -> KeyContext {
        KeyContext::Text
    }

    fn offers(&self, context: &Context) -> Vec<Offer> {
        let choosing = hint(&[Action::Previous, Action::Next], "choose");
        let paging = unshown(&[Action::PageUp, Action::PageDown]);
        match self.picker.chosen() {
            Some(Row::Work(row)) => {
                return [vec![choosing], row.offers(context), vec![paging, CLOSE]].concat();
            }
            Some(Row::AllWork(_)) => {
                return vec![choosing, button(&[Action::Confirm], "List it"), paging, CLOSE];
            }
            _ => {}
        }
        // The user is "reading" while the pattern's comments take the place of its preview.
        let is_reading = self.picker.text_scroll.is_some();
        let is_a_file = matches!(self.chosen_pattern(), Some(PatternChoice::File(_)));
        vec![
            hint(&[Action::NextField], "preview").shown_if(is_reading),
            hint(&[Action::PageUp, Action::PageDown], "scroll").shown_if(is_reading),
            choosing,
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
            PickerEvent::Action(action) => {
                return match self.picker.chosen().cloned() {
                    Some(Row::Work(row)) => {
                        self.picker.picked = Some(Row::Work(row.clone()));
                        row.act(action, context)
                    }
                    Some(Row::AllWork(_)) if action == Action::Confirm => {
                        context.services.request(Request::Action(Action::RecentWork));
                        Response::Close
                    }
                    _ => self.use_the_pattern(action, context),
                };
            }
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        let has_new_work = self.work.update(context);
        let some_files = self.listing_files.as_ref().and_then(Job::take_progress);
        let files = Job::take_result(&mut self.listing_files).flatten().or(some_files);
        if has_new_work || files.is_some() {
            self.files = files.or(self.files.take());
            self.refresh(context);
        }
        // The preview does not run while the comments cover it. Nor does that of the user's work,
        // so that they can recognise what they made.
        self.picker.preview.holds_still =
            self.picker.text_scroll.is_some() || self.chosen_pattern().is_none();
        self.picker.update(context);
        true
    }

    fn next_tick(&self, _: &Context) -> Option<Instant> {
        self.picker.preview.next_tick()
    }

    fn is_waiting(&self) -> bool {
        let lacks_the_files = self.listing_files.is_some() && self.files.is_none();
        self.work.is_waiting() || lacks_the_files || self.picker.preview.is_loading()
    }

    fn draw(&self, screen: &mut Screen) {
        let start = self.picker.preview.start();
        let chosen = self.picker.chosen().map(|row| match row {
            Row::Pattern(choice) => describe::describe(choice, start, screen.context.fate()),
            Row::Work(row) => row.describe(start),
            Row::AllWork(_) => {
                let binding = Action::RecentWork.binding();
                (binding.title.into(), vec![(binding.about.into(), Role::Text)])
            }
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
    fn chosen_pattern(&self) -> Option<&PatternChoice> {
        if let Row::Pattern(choice) = self.picker.chosen()? { Some(choice) } else { None }
    }

    /// Lists what matches the filter. With no filter, the newest work comes first, and the row
    /// after it is chosen.
    fn refresh(&mut self, context: &Context) {
        let words = self.picker.filter.text().to_lowercase();
        let all_work = self.work.rows();
        let work = all_work.iter().filter(|row| row.section == Section::Work);
        let mut found = Vec::new();
        let mut searched = Vec::new();
        if words.trim().is_empty() {
            found.extend(work.take(WORK_ON_TOP).cloned().map(Row::Work));
            found.extend((all_work.len() > found.len()).then_some(Row::AllWork(all_work.len())));
        } else {
            searched.extend(work);
        }
        let usual = found.len();
        found.extend(self.matching(&words, &searched));
        if self.picker.set_items(found, usual) {
            self.preview(context);
        }
    }

    /// Returns the patterns, and the rows of `work`, that have these `words`.
    fn matching(&self, words: &str, work: &[&WorkRow]) -> Vec<Row> {
        let built_in = BUILT_IN.iter().map(|(entry, text)| (PatternChoice::BuiltIn(entry), text));
        let files = self.files.iter().flat_map(|listing| &listing.files);
        let files = files.map(|file| (PatternChoice::File(file.clone()), &file.search_text));
        let (choices, mut texts): (Vec<PatternChoice>, Vec<&SearchText>) = if self.has_files_first {
            files.chain(built_in).unzip()
        } else {
            built_in.chain(files).unzip()
        };
        texts.extend(work.iter().map(|row| &*row.search_text));
        let row_at = |index: usize| match choices.get(index) {
            Some(choice) => Row::Pattern(choice.clone()),
            None => Row::Work(work[index - choices.len()].clone()),
        };
        // A pattern that the words name comes first. The catalogue also knows short names, such as
        // `lwss`.
        let named = catalogue::find(words).map(PatternChoice::BuiltIn).map(Row::Pattern);
        let matching = collection::search(words, &texts).into_iter().map(row_at);
        named
            .clone()
            .into_iter()
            .chain(matching.filter(|row| Some(row) != named.as_ref()))
            .collect()
    }

    fn preview(&mut self, context: &Context) {
        let resources = context.settings.resources().share(MemoryUse::Auxiliary);
        let placement = Placement { resources, ..placement_for_show(context) };
        let maker = self.picker.chosen().cloned().and_then(|row| match row {
            Row::Pattern(PatternChoice::File(file)) => {
                Some(BoardMaker::reading(placement, move |options| {
                    file.load_if_small(&options).map(Seed::from)
                }))
            }
            Row::Pattern(choice) => Some(choice.maker(placement)),
            Row::Work(row) => Some(row.preview(context)),
            Row::AllWork(_) => None,
        });
        self.picker.preview.load(maker, context);
    }

    /// Runs the chosen pattern, opens it paused or floats it as a stamp, as `action` says.
    fn use_the_pattern(&self, action: Action, context: &mut Context) -> Response {
        if let Some(PatternChoice::File(file)) = self.chosen_pattern()
            && self.picker.preview.error().is_some_and(|it| it.kind() == ErrorKind::Ambiguous)
        {
            context.services.request(Request::TypeSeed(file.path.to_string_lossy().into()));
            return Response::Close;
        }
        // Nothing is done with a file whose preview has failed, and the preview says why. The
        // exception is a file that has only hit a limit, since it may just be too large to preview.
        let is_unreadable = |choice: &&PatternChoice| {
            matches!(choice, PatternChoice::File(_))
                && self.picker.preview.error().is_some_and(|it| it.kind() != ErrorKind::Limit)
        };
        let Some(choice) = self.chosen_pattern().filter(|choice| !is_unreadable(choice)).cloned()
        else {
            return Response::Handled;
        };
        let place = matches!(choice, PatternChoice::File(_))
            .then(|| (choice.clone(), self.picker.filter.text().into()));
        self.memory.place.replace(place);
        if let PatternChoice::BuiltIn(entry) = choice {
            context.workspace.remember_seed(entry.name.into());
        }
        match action {
            Action::Stamp => {
                let maker = choice.maker(placement_for_show(context));
                context.services.request(Request::FloatWhenMade(maker));
            }
            _ => {
                context.services.load(choice.maker(context.placement()), move |context, loaded| {
                    context.start_seed(loaded);
                    if action == Action::OpenPaused {
                        context.workspace.document.pause();
                    }
                })
            }
        }
        Response::Close
    }

    fn status(&self) -> Option<Message> {
        match (&self.files, self.chosen_pattern()) {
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

#[cfg(test)]
mod tests;
