//! The *services* are the ways to get something done: jobs, the keeper, notices, the terminal, and
//! the queues through which a feature opens a layer or asks for another feature.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::Instant;

use lifeboard::life::{Error, Result};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::own_names::OwnNames;
use super::{Context, Layer, Notices, Request};
use crate::dashboard::document::{BoardMaker, Loaded};
use crate::dashboard::input::Action;
use crate::dashboard::jobs::{Job, Jobs};
use crate::dashboard::kept::Keeper;
use crate::dashboard::pointer::Pointer;

pub struct Services {
    /// The time of the event that is being handled.
    pub now: Instant,
    pub jobs: Jobs,
    /// The source of every random choice, so that a test can repeat them.
    pub random: RefCell<Xoshiro256PlusPlus>,
    pub keeper: Keeper,
    pub own_names: OwnNames,
    pub notices: Notices,
    pub attention: Attention,
    /// What the main loop has yet to do to the terminal.
    pub effects: Vec<Effect>,
    /// Whether the dashboard is ending.
    pub is_done: bool,

    /// The layers that have been asked for, and that `App` has yet to put on the stack.
    opened: Vec<Box<dyn Layer>>,
    requests: VecDeque<Request>,
    stack_requests: VecDeque<StackRequest>,
    /// The job that is making a board for the document, and whether the user has asked for it.
    /// There is at most one, and a new one cancels the old.
    pub(super) loading: Option<(PendingJob, bool)>,
    pub(super) editing: Option<EditUnderWay>,
    /// Jobs whose results are awaited even if the dashboard ends, such as saving a file.
    pub(super) tasks: Vec<PendingJob>,
}

/// The job that is making an edit.
pub(super) struct EditUnderWay {
    pub job: PendingJob,
    /// When it begins to count as slow.
    pub slow_from: Instant,
}

/// What the user is doing, so that nothing gets in their way.
#[derive(Default)]
pub struct Attention {
    /// Where the mouse is, if it has been used since the last key.
    pub pointer: Option<Pointer>,
    /// Whether the user has yet to press a key, click or paste. It is false from the start if the
    /// dashboard was opened with `--resume`, on a list or on a puzzle.
    pub is_untouched: bool,
    /// Whether the top layer is a pop-up.
    pub has_a_pop_up: bool,
    /// Whether typed characters go into a text field.
    pub is_typing: bool,
    /// Whether the user is waiting for the fate of the run, in which case the analysis works at
    /// full speed. Every update clears this, so a layer has to set it again each time.
    pub awaits_the_fate: bool,
}

/// Something for the main loop to do to the terminal.
pub enum Effect {
    /// Put this text on the terminal's clipboard.
    Copy(Vec<u8>),
    /// Set the terminal up afresh, and draw all of the screen.
    Repaint,
    Suspend,
}

/// A request that may need layers to be closed first. The context can't reach the stack of layers,
/// so it queues the request for `App`.
pub enum StackRequest {
    /// Close layers until this action is on offer, and then do it.
    Perform(Action),
    /// Close layers until the board's keys are in force, and then call this function.
    OnTheBoard(Box<dyn FnOnce(&mut Context)>),
}

/// A job together with what is to be done with its result. Calling it checks on the job, deals with
/// the result if there is one, and returns whether the job is over. If the dashboard is ending, the
/// call waits for the result.
pub(super) type PendingJob = Box<dyn FnMut(&mut Context) -> bool>;

/// Makes a `PendingJob` that calls `then` with the result of `job`.
pub(super) fn task<T: 'static>(
    job: Job<T>,
    then: impl FnOnce(&mut Context, T) + 'static,
) -> PendingJob {
    let mut job = Some(job);
    let mut then = Some(then);
    Box::new(move |context| {
        let result = if context.services.is_done {
            job.take().and_then(Job::wait)
        } else {
            Job::take_result(&mut job)
        };
        if let Some((result, then)) = result.and_then(|result| Some((result, then.take()?))) {
            then(context, result);
        }
        job.is_none()
    })
}

impl Services {
    pub(super) fn new(
        jobs: Jobs,
        keeper: Keeper,
        own_names: OwnNames,
        random_seed: u64,
        now: Instant,
    ) -> Self {
        Self {
            now,
            jobs,
            random: Xoshiro256PlusPlus::seed_from_u64(random_seed).into(),
            keeper,
            own_names,
            notices: Notices::default(),
            attention: Attention::default(),
            effects: Vec::new(),
            is_done: false,
            opened: Vec::new(),
            requests: VecDeque::new(),
            stack_requests: VecDeque::new(),
            loading: None,
            editing: None,
            tasks: Vec::new(),
        }
    }

    /// Shows `text` as a notice.
    pub fn tell(&mut self, text: impl Into<String>) {
        self.notices.show(text.into(), false, self.now);
    }

    /// Shows `error` as a notice that is shown as a problem.
    pub fn complain(&mut self, error: &Error) {
        self.notices.show(error.to_string(), true, self.now);
    }

    /// Puts `layer` on top of the others, once the input at hand has been handled.
    pub fn open(&mut self, layer: impl Layer) {
        self.open_boxed(Box::new(layer));
    }

    pub fn open_boxed(&mut self, layer: Box<dyn Layer>) {
        self.opened.push(layer);
    }

    /// Asks for another feature, once the input at hand has been handled.
    pub fn request(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    /// Does `action` once the input at hand has been handled, after closing whatever is in its way.
    pub fn perform(&mut self, action: Action) {
        self.stack_requests.push_back(StackRequest::Perform(action));
    }

    /// Calls `then` once all pop-ups, the editor and any stamp have been closed.
    pub fn on_the_board(&mut self, then: impl FnOnce(&mut Context) + 'static) {
        self.stack_requests.push_back(StackRequest::OnTheBoard(Box::new(then)));
    }

    /// Calls `then` with the result of `job`, even if the layer that started the job has closed by
    /// then or the dashboard is ending.
    pub fn when_done<T: 'static>(
        &mut self,
        job: Job<T>,
        then: impl FnOnce(&mut Context, T) + 'static,
    ) {
        self.tasks.push(task(job, then));
    }

    /// Starts a job that makes a board, and calls `then` once the board is ready. Any load that is
    /// under way is cancelled. A failure is shown as a notice.
    pub fn load(&mut self, maker: BoardMaker, then: impl FnOnce(&mut Context, Loaded) + 'static) {
        self.load_with(maker.start(&self.jobs), then);
    }

    /// Calls `then` with the result of any other work that the user waits for, and can cancel with
    /// Esc.
    pub fn load_with<T: 'static>(
        &mut self,
        job: Job<Result<T>>,
        then: impl FnOnce(&mut Context, T) + 'static,
    ) {
        let finish = |context: &mut Context, outcome| match outcome {
            Ok(loaded) => then(context, loaded),
            Err(error) => context.services.complain(&error),
        };
        self.loading = Some((task(job, finish), true));
    }

    /// Does as [`Self::load_with`] does, for work that the user has not asked for. Nothing is said
    /// of it, even if it fails.
    pub fn load_unasked<T: 'static>(
        &mut self,
        job: Job<Result<T>>,
        then: impl FnOnce(&mut Context, T) + 'static,
    ) {
        let finish = |context: &mut Context, outcome: Result<T>| {
            if let Ok(loaded) = outcome {
                then(context, loaded);
            }
        };
        self.loading = Some((task(job, finish), false));
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Returns whether a load is under way that the user has asked for.
    pub fn is_loading_on_request(&self) -> bool {
        self.loading.as_ref().is_some_and(|(_, is_asked_for)| *is_asked_for)
    }

    pub fn cancel_load(&mut self) {
        self.loading = None;
    }

    pub fn is_editing(&self) -> bool {
        self.editing.is_some()
    }

    /// Returns whether an edit is under way that has taken long enough for the user to notice.
    pub fn has_a_slow_edit(&self) -> bool {
        self.editing.as_ref().is_some_and(|edit| edit.slow_from <= self.now)
    }

    /// Returns when the edit that is under way will begin to count as slow.
    pub fn next_tick(&self) -> Option<Instant> {
        self.editing.as_ref().map(|edit| edit.slow_from).filter(|&at| at > self.now)
    }

    pub fn cancel_the_edit(&mut self) {
        self.editing = None;
        self.tell("Cancelled");
    }

    /// Notes that the user has done something, and so has seen the last notice.
    pub fn note_touch(&mut self) {
        self.attention.is_untouched = false;
        self.notices.dismiss();
    }

    pub fn take_opened(&mut self) -> Vec<Box<dyn Layer>> {
        std::mem::take(&mut self.opened)
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    /// Returns the next request to the stack, unless it has to wait for an edit.
    pub fn take_stack_request(&mut self) -> Option<StackRequest> {
        self.stack_requests.pop_front_if(|_| self.editing.is_none())
    }

    /// Returns whether a layer or a feature has been asked for, and has yet to open.
    pub fn has_something_to_open(&self) -> bool {
        !self.opened.is_empty() || !self.requests.is_empty()
    }
}
