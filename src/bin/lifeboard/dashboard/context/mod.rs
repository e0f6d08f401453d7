//! What the layers share: the document, the settings, and the ways to reach the user and the
//! terminal.
//!
//! It holds no state of any feature. What a feature remembers while it is closed lies in
//! [`Context::memory`], under a type that only the feature knows.

mod detour;
mod edits;
mod layer;
mod notices;
mod runs;
mod screen;
mod tabs;
mod workspace;

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use edits::EditUnderWay;
pub use layer::{Input, Layer, Response};
use lifeboard::analysis::CensusEntry;
use lifeboard::engine::Resources;
use lifeboard::life::{Cells, Error, MemoryUse, Point, Rule};
pub use notices::Notices;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;
pub use screen::{Message, Screen, Stage, room_for_value};
pub use tabs::{MOST_TABS, TOO_MANY_TABS, Tabs};

use super::area::Area;
use super::document::{Document, SpeedChoice, Timeline};
use super::input::{Action, Keymap};
use super::jobs::{Job, Jobs};
use super::kept::{Keeper, Opened, Preferences};
use super::launch::Launch;
use super::layout::ScreenLayout;
use super::pointer::{MouseReports, Pointer};
use super::render::Renderer;
use crate::collection::names::{self, Names};
use crate::config::{Abilities, Config};

/// This is said in place of anything that would give away a fate that is hidden.
pub const FATE_IS_HIDDEN: &str = "The fate is hidden until it happens.";

/// How many entries the dashboard's own clipboard holds.
const MOST_ON_THE_CLIPBOARD: usize = 8;

/// The state that all the layers share.
pub struct Context {
    pub config: Config,
    pub preferences: Preferences,
    /// The preferences as they were at the start. They are saved at the end only if they differ
    /// from these.
    pub preferences_at_launch: Preferences,
    /// What the terminal can do.
    pub abilities: Abilities,
    pub keymap: Keymap,
    pub layout: ScreenLayout,
    /// The time of the event that is being handled.
    pub now: Instant,
    pub jobs: Jobs,
    /// The source of every random choice, so that a test can repeat them.
    pub random: RefCell<Xoshiro256PlusPlus>,

    /// The document that is on the board.
    pub document: Document,
    pub tabs: Tabs,
    pub keeper: Keeper,
    /// The cells that have been copied lately, newest first. Each entry is centred on the origin.
    pub clipboard: Vec<Cells>,
    /// The names that the files in the user's pattern folders give to objects, for each rule. This
    /// is empty until `finding_names` has finished.
    own_names: FxHashMap<Rule, Names>,
    finding_names: Option<Job<FxHashMap<Rule, Names>>>,
    pub notices: Notices,
    /// What the main loop has yet to do to the terminal.
    pub effects: Vec<Effect>,

    /// Where the mouse is, if it has been used since the last key.
    pub pointer: Option<Pointer>,
    /// Whether the user has yet to press a key, click or paste. It is false from the start if the
    /// dashboard was opened with `--resume` or on a list.
    pub is_untouched: bool,
    /// Whether the top layer is a pop-up.
    pub has_a_pop_up: bool,
    /// Whether typed characters go into a text field.
    pub is_typing: bool,
    /// Whether the user is waiting for the fate of the run, in which case the analysis works at
    /// full speed. Every update clears this, so a layer has to set it again each time.
    pub awaits_the_fate: bool,
    /// Whether the dashboard is ending.
    pub is_done: bool,

    /// The layers that have been asked for, and that `App` has yet to put on the stack.
    opened: Vec<Box<dyn Layer>>,
    stack_requests: VecDeque<StackRequest>,
    /// The job that is making a board for the document, and whether the user has asked for it.
    /// There is at most one, and a new one cancels the old.
    loading: Option<(PendingJob, bool)>,
    editing: Option<EditUnderWay>,
    /// Jobs whose results are awaited even if the dashboard ends, such as saving a file.
    tasks: Vec<PendingJob>,
    memories: FxHashMap<TypeId, Box<dyn Any>>,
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
pub(super) enum StackRequest {
    /// Close layers until this action is on offer, and then do it.
    Perform(Action),
    /// Close layers until the board's keys are in force, and then call this function.
    OnTheBoard(Box<dyn FnOnce(&mut Context)>),
}

/// A job together with what is to be done with its result. Calling it checks on the job, deals with
/// the result if there is one, and returns whether the job is over. If the dashboard is ending, the
/// call waits for the result.
type PendingJob = Box<dyn FnMut(&mut Context) -> bool>;

/// Makes a `PendingJob` that calls `then` with the result of `job`.
fn task<T: 'static>(job: Job<T>, then: impl FnOnce(&mut Context, T) + 'static) -> PendingJob {
    let (mut job, mut then) = (Some(job), Some(then));
    Box::new(move |context| {
        let result = if context.is_done {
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

impl Context {
    pub fn new(launch: Launch, jobs: Jobs, now: Instant) -> Self {
        let Launch { config, abilities, keymap, layout, folder, first, .. } = launch;
        let Opened { workspace, scenes, slot, .. } = first.opened;
        let (document, tabs) =
            workspace::open_documents(workspace, scenes, &config, layout.board, &jobs);
        let mut keeper = Keeper::new(folder, jobs.clone());
        keeper.move_on_to(slot);
        let mut context = Self {
            document,
            tabs,
            keeper,
            own_names: FxHashMap::default(),
            finding_names: None,
            is_typing: false,
            preferences_at_launch: launch.preferences.clone(),
            preferences: launch.preferences,
            random: Xoshiro256PlusPlus::seed_from_u64(launch.random_seed).into(),
            clipboard: Vec::new(),
            notices: Notices::default(),
            effects: Vec::new(),
            is_untouched: !first.is_resumed && launch.browsed.is_none(),
            has_a_pop_up: false,
            awaits_the_fate: false,
            is_done: false,
            pointer: None,
            opened: Vec::new(),
            stack_requests: VecDeque::new(),
            loading: None,
            editing: None,
            tasks: Vec::new(),
            memories: FxHashMap::default(),
            config,
            abilities,
            keymap,
            layout,
            now,
            jobs,
        };
        context.set_layout(layout);
        context.share_among_the_tabs();
        context.find_the_users_names();
        if first.is_resumed {
            // The view stays as it was, and nothing is said of the seed again.
            context.document.run_for(launch.generations, now);
            context.tell_of_the_notes();
            if !first.remarks.is_empty() {
                context.tell(first.remarks.join("; "));
            }
        } else {
            context.begin_playing(launch.generations);
        }
        if let Some(speed) = launch.speed {
            context.document.playback.set_speed(SpeedChoice::Set(speed));
        }
        if launch.is_paused {
            context.document.playback.pause();
        }
        context
    }

    pub fn timeline(&self) -> &Timeline {
        &self.document.timeline
    }

    /// Returns the resources for work beside the run, such as a forecast. It has one core, so that
    /// the keys and the screen don't wait for it.
    pub fn resources_on_the_side(&self) -> Resources {
        Resources {
            threads: Some(NonZeroUsize::MIN),
            ..self.config.resources().share(MemoryUse::Auxiliary)
        }
    }

    /// Returns the cell at the cursor or, if there is none, the one in the middle of the view.
    pub fn place_in_focus(&self) -> Point {
        self.timeline()
            .space()
            .confine(self.document.cursor.unwrap_or(self.document.camera.centre()))
    }

    /// Makes `cells`, which are centred on the origin, the newest entry of the clipboard.
    pub fn put_on_the_clipboard(&mut self, cells: Cells) {
        self.clipboard.retain(|earlier| *earlier != cells);
        self.clipboard.insert(0, cells);
        self.clipboard.truncate(MOST_ON_THE_CLIPBOARD);
        let budget = self.resources_on_the_side().memory.bytes();
        while self.clipboard.len() > 1
            && self.clipboard.iter().map(Cells::bytes).sum::<usize>() > budget
        {
            self.clipboard.pop();
        }
    }

    /// Returns the user's own names for the objects of the rule that is on the board.
    pub fn names(&self) -> &Names {
        self.names_under(&self.timeline().snapshot().rule)
    }

    /// Returns the user's own names for the objects of `rule`. A rule with marks, such as
    /// LifeHistory, has the names of its plain rule.
    pub fn names_under(&self, rule: &Rule) -> &Names {
        static NONE: LazyLock<Names> = LazyLock::new(Names::default);
        self.own_names.get(&rule.without_history()).unwrap_or(&NONE)
    }

    /// Starts to go through the user's pattern folders for names. A large collection takes a while,
    /// so the job rests for half of the time.
    fn find_the_users_names(&mut self) {
        const BURST: Duration = Duration::from_millis(10);
        let (folders, resources) =
            (self.config.pattern_folders.clone(), self.resources_on_the_side());
        self.finding_names = (!folders.is_empty()).then(|| {
            self.jobs.start(move |control| {
                let mut last_rest = Instant::now();
                names::in_folders(&folders, &resources.with_cancel(control.cancel()), &mut || {
                    if last_rest.elapsed() > BURST {
                        control.rest(BURST);
                        last_rest = Instant::now();
                    }
                })
            })
        });
    }

    /// Returns the name of the key for `action`, to be used in a sentence.
    pub fn key(&self, action: Action) -> String {
        self.keymap.label(action)
    }

    /// Shows `text` as a notice.
    pub fn tell(&mut self, text: impl Into<String>) {
        self.notices.show(text.into(), false, self.now);
    }

    /// Shows `error` as a notice that is marked as a problem.
    pub fn complain(&mut self, error: &Error) {
        self.notices.show(error.to_string(), true, self.now);
    }

    /// Puts `layer` on top of the others, once the input at hand has been handled.
    pub fn open(&mut self, layer: impl Layer) {
        self.opened.push(Box::new(layer));
    }

    /// Does `action` once the input at hand has been handled, after closing whatever is in its way.
    pub fn perform(&mut self, action: Action) {
        self.stack_requests.push_back(StackRequest::Perform(action));
    }

    /// Calls `then` once all pop-ups, the editor and any stamp have been closed.
    pub fn on_the_board(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        self.stack_requests.push_back(StackRequest::OnTheBoard(Box::new(then)));
    }

    /// Returns the objects that the run leaves, or none while its fate is hidden.
    pub fn census(&self) -> &[CensusEntry] {
        if self.hides_the_fate() { &[] } else { self.timeline().census() }
    }

    /// Returns whether the fate of the run is to be hidden. It is if the `hide_fate` setting is on
    /// and the run has not yet reached the generation at which it settles.
    pub fn hides_the_fate(&self) -> bool {
        self.config.hide_fate
            && self.timeline().settled_at().is_none_or(|at| at > self.timeline().generation())
    }

    /// Returns whether the fate is hidden, and if so says that. Call this before an action that
    /// would give it away.
    pub fn refuses_to_tell_the_fate(&mut self) -> bool {
        let is_hidden = self.hides_the_fate();
        if is_hidden {
            self.tell(FATE_IS_HIDDEN);
        }
        is_hidden
    }

    /// Returns what a feature remembers from one opening to the next. There is one value of each
    /// type.
    pub fn memory<T: Any + Default>(&mut self) -> &mut T {
        let memory =
            self.memories.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        memory.downcast_mut().expect("a memory is kept under its own type")
    }

    /// Returns what a feature remembers, without changing it, or `None` if it has remembered
    /// nothing yet.
    pub fn recall<T: Any>(&self) -> Option<&T> {
        self.memories.get(&TypeId::of::<T>())?.downcast_ref()
    }

    /// Calls `then` with the result of `job`, even if the layer that started the job has closed by
    /// then or the dashboard is ending.
    pub fn when_done<T: 'static>(
        &mut self,
        job: Job<T>,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        self.tasks.push(task(job, then));
    }

    /// Takes on `layout`, but with the renderer that the settings and the terminal call for.
    pub fn set_layout(&mut self, mut layout: ScreenLayout) {
        let graphics = self.abilities.graphics(self.config.graphics);
        layout.board.renderer = Renderer::new(graphics, self.abilities.character.to_draw_with());
        (self.layout, self.document.board) = (layout, layout.board);
    }

    /// Returns how the terminal is to report the mouse.
    pub(super) fn mouse_reports(&self) -> MouseReports {
        let is_fine =
            self.abilities.has_a_fine_pointer() && self.layout.board.renderer.has_pixels();
        match (self.config.mouse, is_fine) {
            (false, _) => MouseReports::None,
            (true, false) => MouseReports::InCharacters,
            (true, true) => MouseReports::InDots,
        }
    }

    /// Leaves the mouse to the terminal, or takes it back.
    pub(super) fn toggle_the_mouse(&mut self) {
        self.config.mouse ^= true;
        self.pointer = None;
        self.tell(if self.config.mouse {
            "The mouse works the dashboard again".into()
        } else {
            format!(
                "The mouse now selects text. To get it back, press {} and type mouse",
                self.key(Action::Menu)
            )
        });
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.set_layout(ScreenLayout::new(columns, rows, self.layout.is_board_only));
    }

    /// Returns whether something may be offered at the foot of the board. On a tiny screen and in
    /// the screensaver, an offer would be in the way.
    pub fn welcomes_an_offer(&self) -> bool {
        let Area { width, height, .. } = self.layout.board_pane;
        self.is_untouched && width >= 40 && height >= 11
    }

    /// Notes that the user has done something, and so has seen the last notice.
    pub(super) fn note_touch(&mut self) {
        self.is_untouched = false;
        self.notices.dismiss();
    }

    pub(super) fn take_opened(&mut self) -> Vec<Box<dyn Layer>> {
        std::mem::take(&mut self.opened)
    }

    /// Returns the next request, unless it has to wait for an edit.
    pub(super) fn take_stack_request(&mut self) -> Option<StackRequest> {
        self.stack_requests.pop_front_if(|_| self.editing.is_none())
    }

    pub(super) fn has_opened(&self) -> bool {
        !self.opened.is_empty()
    }

    /// Does the part of an update that comes before the layers are updated, which is mainly to take
    /// the results of jobs. Returns whether the screen needs drawing, because a notice has timed
    /// out or an edit has proved slow.
    pub(super) fn update(&mut self, now: Instant) -> bool {
        let has_proved_slow = self.next_tick().is_some_and(|due| due <= now);
        self.now = now;
        self.awaits_the_fate = false;
        if let Err(error) = self.document.receive(now) {
            self.complain(&error);
        }
        if let Some(names) = Job::take_result(&mut self.finding_names) {
            self.own_names = names;
        }
        if let Some((mut task, is_asked_for)) = self.loading.take().filter(|_| !self.is_done)
            && !task(self)
        {
            self.loading = Some((task, is_asked_for));
        }
        self.finish_tasks();
        has_proved_slow || (self.document.playback.is_running() && self.notices.dismiss_if_old(now))
    }

    /// Does the part of an update that comes after the layers are updated.
    pub(super) fn finish_update(&mut self) {
        self.tell_of_dropped_changes();
        self.document.pace_the_analysis(self.awaits_the_fate);
        self.keep();
    }

    /// Deals with the results of the edit and the tasks that have ended. If the dashboard is
    /// ending, it waits for them all.
    pub(super) fn finish_tasks(&mut self) {
        self.take_the_edit();
        let mut tasks = std::mem::take(&mut self.tasks);
        tasks.retain_mut(|task| !task(self));
        self.tasks.extend(tasks);
    }

    /// Returns whether a load, an edit, a task or a jump is under way, whose result could change
    /// what the next key does.
    pub(super) fn is_waiting(&self) -> bool {
        self.loading.is_some()
            || self.is_editing()
            || !self.tasks.is_empty()
            || self.document.is_jumping()
    }
}
