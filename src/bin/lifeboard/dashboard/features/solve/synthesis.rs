//! Making an object from gliders. A picker lists the finds as they come, and shows each colliding.
//! The one that the user takes floats as a stamp, in place of the object that it makes.

use std::num::NonZeroUsize;
use std::time::Instant;

use lifeboard::analysis::objects::present;
use lifeboard::engine::{Board, Resources, Snapshot};
use lifeboard::life::count::{counted, grouped};
use lifeboard::life::{Cells, Error, MemoryUse, Point, Result};
use lifeboard::seed::Start;
use lifeboard::solve::{Answer, Count, GaveUp, Synthesis, SynthesisQuery};

use crate::dashboard::context::{
    Context, Input, Layer, Message, Request, Response, Screen, Stamp, SynthesisSubject,
};
use crate::dashboard::document::{BoardMaker, Lifted};
use crate::dashboard::input::{Action, KeyContext, UP_AND_DOWN};
use crate::dashboard::jobs::Job;
use crate::dashboard::offer::{Offer, button, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Field, Item, Picker, PickerEvent, PickerText, RowLabel};
use crate::dashboard::wording::capitalised;

/// The search ends once it has so many finds.
const MOST_FINDS: NonZeroUsize = NonZeroUsize::new(50).unwrap();

struct Synthesizer {
    picker: Picker<Find>,
    /// The search, until it has ended.
    searching: Option<Job<Ending, Progress>>,
    /// What has been found so far.
    progress: Progress,
    /// Why there are no more finds, once the search has ended.
    ending: Option<Message>,
    /// What the stamp was lifted from, if the object is a stamp.
    stamp: Option<Lifted>,
}

#[derive(Clone, Default)]
struct Progress {
    object: Cells,
    finds: Vec<Synthesis>,
}

/// All that a search has found, and its answer.
type Ending = (Progress, Result<Answer<Synthesis>>);

#[derive(Clone, PartialEq)]
struct Find(Synthesis);

/// Opens the list for the object at the cursor or, if there is none, nearest to the middle of the
/// view.
pub fn open_on_the_board(context: &mut Context) {
    open(SynthesisSubject::Near(context.workspace.place_in_focus()), context);
}

pub fn open(subject: SynthesisSubject, context: &mut Context) {
    if context.timeline().is_restoring() {
        return;
    }
    context.workspace.document.pause();
    let now = context.timeline().snapshot().clone();
    let stamp = match &subject {
        SynthesisSubject::Stamp(stamp) => Some(stamp.lifted.clone()),
        _ => None,
    };
    let resources = context.settings.resources().share(MemoryUse::Engine);
    let job = context.services.jobs.start_endless(move |control| {
        let resources = &resources.with_cancel(control.cancel());
        let mut progress = Progress::default();
        let outcome = cells_of(subject, &now, resources).and_then(|object| {
            let alone = Snapshot { board: Board::Plane(object.clone()), ..now };
            let mut query = SynthesisQuery::new(alone.to_pattern(Default::default()));
            query.count = Count::Some(MOST_FINDS);
            progress.object = object;
            query.find_observed(resources, &mut |news| {
                if news.finds.len() > progress.finds.len() {
                    progress.finds = news.finds.to_vec();
                    control.report(progress.clone());
                }
            })
        });
        (progress, outcome)
    });
    let mut picker = Picker::new(Field::default());
    picker.has_focus = false;
    context.services.open(Synthesizer {
        picker,
        searching: Some(job),
        progress: Progress::default(),
        ending: None,
        stamp,
    });
}

/// Returns the cells of `subject` in their places. They are taken from the board `now`.
fn cells_of(subject: SynthesisSubject, now: &Snapshot, resources: &Resources) -> Result<Cells> {
    /// All the cells of the board are meant if they are objects, and fit in a square of this side.
    const LARGEST_CONSTELLATION: i64 = 16;
    let near = |place: Point| {
        let now = &now.without_history();
        let cell = now.board.live_cell_near(place);
        let cell = cell.ok_or(Error::invalid("Draw an object first, and gliders will make it"))?;
        let bounds = now.board.unwrapped_bounds();
        let is_small = bounds.is_some_and(|it| it.width.max(it.height) <= LARGEST_CONSTELLATION);
        let census = if is_small { present::census(now, resources)? } else { None };
        match census {
            Some(census) if census.iter().all(|kind| !kind.moves()) => {
                Ok(now.board.unwrapped_cells())
            }
            _ => present::object_at(now, cell, resources),
        }
    };
    match subject {
        SynthesisSubject::Cells(cells) => Ok(cells),
        SynthesisSubject::Near(place) => near(place),
        SynthesisSubject::Stamp(Stamp { cells, at, .. }) => cells.moved(at),
    }
}

impl Layer for Synthesizer {
    fn key_context(&self) -> KeyContext {
        KeyContext::List
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        let reason = "Wait for a find in the list, and then choose it.";
        vec![
            hint(UP_AND_DOWN, "choose"),
            button(&[Action::Confirm], "Float it")
                .disabled_if(self.picker.chosen().is_none(), reason),
            unshown(&[Action::PageUp, Action::PageDown]),
            button(&[Action::Cancel], if self.can_stop() { "Stop" } else { "Close" }),
        ]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        if matches!(input, Input::Text(_) | Input::Paste(_)) {
            return Response::Handled;
        }
        match (self.picker.handle(input, context), self.picker.chosen().cloned()) {
            (PickerEvent::Choice, _) => self.preview(context),
            (PickerEvent::Action(Action::Cancel), _) if self.can_stop() => {
                self.searching = None;
                self.ending = Some((format!("Stopped, with {}", self.ways()), Role::Strong));
            }
            (PickerEvent::Action(Action::Cancel), _) => return Response::Close,
            (PickerEvent::Action(Action::Confirm), Some(Find(synthesis))) => {
                self.float(&synthesis, context);
                return Response::Close;
            }
            _ => {}
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        if let Some(progress) = self.searching.as_ref().and_then(Job::take_progress) {
            self.progress = progress;
            self.list(context);
        }
        if let Some((progress, outcome)) = Job::take_result(&mut self.searching) {
            self.progress = progress;
            self.list(context);
            self.ending = Some(self.ending_of(outcome));
        }
        self.picker.update(context);
        true
    }

    fn next_tick(&self, _: &Context) -> Option<Instant> {
        self.picker.preview.next_tick()
    }

    fn draw(&self, screen: &mut Screen) {
        let chosen = self.picker.chosen();
        let story = |Find(synthesis): &Find| {
            let time = counted(synthesis.duration(), "generation");
            let in_all = grouped(synthesis.generations());
            let text = format!(
                "The reaction takes {time}. With the flight before it, the object is just as it is \
                 now after {in_all}."
            );
            (text, Role::Text)
        };
        let so_far = || match self.progress.finds.len() {
            0 => ("Trying the quickest reactions first…".into(), Role::Muted),
            _ => (format!("{} so far…", self.ways()), Role::Muted),
        };
        let status = self.ending.clone().unwrap_or_else(so_far);
        let if_empty = if self.ending.is_some() { status.0.clone() } else { "Nothing yet.".into() };
        let look = PickerText {
            title: "Synthesize".into(),
            placeholder: "Gliders that leave this object, and nothing else",
            status: Some(status).filter(|_| self.ending.is_none() || chosen.is_some()),
            paragraphs: chosen.map(story).into_iter().collect(),
            if_empty: &if_empty,
            ..PickerText::default()
        };
        self.picker.draw(screen, look);
    }
}

impl Synthesizer {
    /// Returns whether Esc ends the search and keeps the list, since that has something in it.
    fn can_stop(&self) -> bool {
        self.searching.is_some() && !self.progress.finds.is_empty()
    }

    fn ways(&self) -> String {
        counted(self.progress.finds.len() as u64, "way")
    }

    fn ending_of(&self, outcome: Result<Answer<Synthesis>>) -> Message {
        let text = match outcome {
            Ok(Answer::Found { is_complete: true, .. }) => {
                format!("{}, and there are no others", self.ways())
            }
            Ok(Answer::Found { .. }) => format!("{} found", self.ways()),
            Ok(Answer::Unknown(GaveUp::OutOfGenerations(_)) | Answer::None { .. }) => {
                "No way was found to make it from up to three gliders.".into()
            }
            Ok(Answer::Unknown(reason)) => format!("No way was found, as {reason}."),
            Err(error) => return (capitalised(error.to_string()), Role::Warning),
        };
        (text, Role::Strong)
    }

    fn list(&mut self, context: &Context) {
        let mut finds = Vec::from_iter(self.progress.finds.iter().cloned().map(Find));
        finds.sort_by_key(|find| find.0.duration());
        if self.picker.set_items(finds, 0) {
            self.preview(context);
        }
    }

    fn preview(&mut self, context: &Context) {
        let pattern = self.picker.chosen().map(|find| find.0.pattern().clone());
        self.picker.preview.focus = pattern.as_ref().and_then(|it| it.bounds());
        self.picker.preview.length = self.picker.chosen().map(|find| find.0.generations());
        let maker = pattern.map(|pattern| {
            let board = Board::Plane(pattern.cells().clone());
            let start = Snapshot { board, rule: pattern.rule_spec().rule, generation: 0 };
            BoardMaker::making(|_| Ok(Start::bare(start)))
        });
        self.picker.preview.load(maker, context);
    }

    fn float(&self, synthesis: &Synthesis, context: &mut Context) {
        let gliders = synthesis.pattern().cells();
        let object = self.stamp.as_ref().map_or(&self.progress.object, |lifted| &lifted.cells);
        let lifted = Lifted { cells: object.clone(), marks: Vec::new() };
        let request = Request::FloatThere(Stamp {
            name: counted(synthesis.gliders() as u64, "glider"),
            cells: gliders.centred(),
            at: gliders.middle(),
            lifted,
        });
        match self.stamp {
            // The stamp that was asked about has to be closed first.
            Some(_) => context.services.on_the_board(|context| context.services.request(request)),
            None => context.services.request(request),
        }
    }
}

impl Item for Find {
    const COLUMNS: u16 = 28;

    fn label(&self) -> RowLabel {
        RowLabel {
            name: counted(self.0.gliders() as u64, "glider"),
            detail: counted(self.0.duration(), "generation"),
            role: Role::Text,
        }
    }

    fn heading(&self) -> &'static str {
        ""
    }
}
