//! An entry of the recent work as a row of a list: what is said of it, and what can be done to it.

use std::sync::Arc;

use lifeboard::engine::Resources;
use lifeboard::life::count::counted;
use lifeboard::life::text::printable;
use lifeboard::life::{Description, Error, MemoryUse, Result, Rule};
use lifeboard::seed::Start;

use crate::collection::SearchText;
use crate::dashboard::context::{Context, Message, Request, Response};
use crate::dashboard::document::BoardMaker;
use crate::dashboard::input::Action;
use crate::dashboard::kept::{DAYS_TO_RESTORE, Entry, EntryReader, Opened};
use crate::dashboard::offer::{Offer, button, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::text::{shortened, width};
use crate::dashboard::widgets::{Prompt, RowLabel};
use crate::dashboard::wording;
use crate::dashboard::workspace::ON_A_DETOUR;

/// The most comments that are shown beside the preview.
const MOST_COMMENTS: usize = 200;

/// The parts of the list, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Work,
    LookedAt,
    Deleted,
}

#[derive(Clone)]
pub struct WorkRow {
    pub entry: Entry,
    pub section: Section,
    /// Whether it is the workspace that this dashboard has open.
    pub is_open: bool,
    pub search_text: Arc<SearchText>,
}

impl PartialEq for WorkRow {
    fn eq(&self, other: &Self) -> bool {
        self.entry.path == other.entry.path
    }
}

impl WorkRow {
    /// Returns the label for a list that is so many `columns` wide. The name gives way to the age.
    pub fn label_within(&self, columns: u16) -> RowLabel {
        let age = match () {
            _ if self.entry.is_deleted() => "deleted".into(),
            _ if self.is_open => "open now".into(),
            _ => wording::age(self.entry.age()),
        };
        // A narrow list leaves the age of several tabs to the text under the preview.
        let detail = match self.entry.tab_titles().len() {
            0 | 1 => age,
            tabs if columns < 32 => format!("{tabs} tabs"),
            tabs => format!("{tabs} tabs, {age}"),
        };
        let room = usize::from(columns).saturating_sub(width(&detail) + 3);
        let role = if self.entry.is_deleted() { Role::Faint } else { Role::Text };
        RowLabel { name: shortened(&self.entry.title(), room), detail, role }
    }

    /// Returns the title and the text to go with the preview. `start` is what that shows, once it
    /// has been loaded.
    pub fn describe(&self, start: Option<&Start>) -> (String, Vec<Message>) {
        let entry = &self.entry;
        let tabs = entry.tab_titles();
        let marks = Vec::from_iter(entry.marks());
        let rule = start.map(|start| &start.snapshot.rule);
        let facts = [
            Some(counted(tabs.len() as u64, "tab")),
            start.map(|start| counted(start.snapshot.board.population(), "cell")),
            rule.filter(|&rule| *rule != Rule::conway()).map(Rule::to_string),
            Some(wording::age(entry.age())),
        ];
        let facts = Vec::from_iter(facts.into_iter().flatten()).join(", ");
        let remarks = [
            (facts, Role::Text, entry.problem().is_none()),
            (
                format!("Deleted. It can be restored for {DAYS_TO_RESTORE} days."),
                Role::Warning,
                entry.is_deleted(),
            ),
            (format!("Tabs: {}", tabs.join(", ")), Role::Muted, tabs.len() > 1),
            (format!("Marks: {}", marks.join(", ")), Role::Muted, !marks.is_empty()),
        ];
        let remarks = remarks.into_iter().filter(|it| it.2).map(|(text, role, _)| (text, role));
        let comments = entry.comments().take(MOST_COMMENTS).map(|text| (text, Role::Text));
        let folder = entry.path.file_name().unwrap_or_default().to_string_lossy();
        let folder = (format!("Folder: {}", printable(&folder)), Role::Muted);
        (entry.title(), remarks.chain(comments).chain([folder]).collect())
    }

    /// Returns a maker for the cells to know it by.
    pub fn preview(&self, context: &Context) -> BoardMaker {
        self.glimpse(&context.settings.resources().share(MemoryUse::Auxiliary), context)
    }

    fn glimpse(&self, resources: &Resources, context: &Context) -> BoardMaker {
        let entry = self.entry.clone();
        let home = context.timeline().run().home.clone();
        let resources = resources.clone();
        BoardMaker::making(move |control| {
            entry.problem().cloned().map_or(Ok(()), Err)?;
            EntryReader { home, resources: resources.with_cancel(control.cancel()) }.glimpse(&entry)
        })
    }

    pub fn offers(&self, context: &Context) -> Vec<Offer> {
        let is_deleted = self.entry.is_deleted();
        let if_usable = |offer: Offer| {
            offer
                .disabled_if(self.entry.problem().is_some(), "This can't be read.")
                .disabled_if(is_deleted, "This has been deleted. Restore it first.")
        };
        let if_at_home = |offer: Offer| {
            if_usable(offer).disabled_if(context.workspace.is_on_a_detour(), ON_A_DETOUR)
        };
        vec![
            if_at_home(button(&[Action::Confirm], "Open")),
            if_at_home(unshown(&[Action::OpenPaused])),
            if_at_home(button(&[Action::OpenAsTab], "As a tab")),
            if_at_home(button(&[Action::RenameWork], "Rename")),
            button(&[Action::DeleteWork], if is_deleted { "Restore" } else { "Delete" })
                .disabled_if(
                    self.is_open,
                    "This is what you have open. Open something else first.",
                ),
            if_usable(hint(&[Action::Stamp], "add to the board")),
        ]
    }

    /// Carries out one of its offers, and says whether the list closes.
    pub fn act(&self, action: Action, context: &mut Context) -> Response {
        // A click on the row asks for an action without going by the offers.
        let offer = self.offers(context).into_iter().find(|it| it.actions.contains(&action));
        if let Some(obstacle) = offer.and_then(|offer| offer.obstacle) {
            context.services.tell(obstacle);
            return Response::Handled;
        }
        let entry = self.entry.clone();
        match action {
            Action::Confirm | Action::OpenPaused if self.is_open => {}
            Action::Confirm | Action::OpenPaused => open_whole(move || Ok(entry), context),
            Action::OpenAsTab => {
                open(move |reader| reader.copy(&entry), Context::add_the_tabs_of, context)
            }
            Action::Stamp => {
                let maker = self.glimpse(&context.settings.resources(), context);
                context.services.request(Request::FloatWhenMade(maker));
            }
            Action::RenameWork => {
                context.services.open(self.prompt_for_a_name());
                return Response::Handled;
            }
            Action::DeleteWork => {
                let change =
                    move || if entry.is_deleted() { entry.restore() } else { entry.delete() };
                change_an_entry(change, context);
                return Response::Handled;
            }
            _ => return Response::Handled,
        }
        Response::Close
    }

    fn prompt_for_a_name(&self) -> Prompt {
        let row = self.clone();
        let advice = "Whatever has a name stays until you delete it.";
        let mut prompt =
            Prompt::new("Rename", &self.entry.title(), advice, move |context, name| {
                if name.is_empty() {
                    return Err(Error::invalid("a name has at least one character"));
                }
                if row.is_open {
                    rename_what_is_open(name, context);
                } else {
                    let entry = row.entry.clone();
                    let name = name.to_owned();
                    change_an_entry(move || entry.rename(&name), context);
                }
                Ok(())
            });
        prompt.verb = "Rename";
        prompt
    }
}

/// Names the workspace or, if that is a single tab with no such name, its pattern.
fn rename_what_is_open(name: &str, context: &mut Context) {
    if context.workspace.tabs.count() > 1 || context.workspace.tabs.name.is_some() {
        context.workspace.tabs.name = Some(name.into());
    } else {
        let named = Description::new(Some(name), context.timeline().run().description().comments());
        context.annotate(|run| run.describe_as(named));
    }
}

/// Opens the entry that a job gets from `find`, in place of all the tabs.
pub fn open_whole(find: impl FnOnce() -> Result<Entry> + Send + 'static, context: &mut Context) {
    let then = |context: &mut Context, opened: Opened| {
        if context.workspace.saved().worth().is_work() {
            context.services.tell("What you had open is in Recent work");
        }
        context.open_the_workspace(opened);
    };
    open(|reader| reader.adopt(&find()?), then, context);
}

/// Starts a job that reads a workspace, and hands that to `then` once nothing covers the board.
fn open(
    read: impl FnOnce(&EntryReader) -> Result<Opened> + Send + 'static,
    then: fn(&mut Context, Opened),
    context: &mut Context,
) {
    let home = context.timeline().run().home.clone();
    let resources = context.settings.resources();
    let job = context.services.jobs.start(move |control| {
        read(&EntryReader { home, resources: resources.with_cancel(control.cancel()) })
    });
    context.services.load_with(job, move |context, opened| {
        context.services.on_the_board(move |context| then(context, opened))
    });
}

/// Starts a job that makes a `change` to an entry, after which every listing is brought up to date.
fn change_an_entry(change: impl FnOnce() -> Result<()> + Send + 'static, context: &mut Context) {
    context.services.when_done(context.services.jobs.start(|_| change()), |context, outcome| {
        context.services.keeper.note_a_write();
        outcome.unwrap_or_else(|error| context.services.complain(&error));
    });
}
