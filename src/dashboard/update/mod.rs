//! How input, the clock and the workers' reports change the state. Anything that needs I/O is left
//! for [`App::take_effects`].

mod board;
mod browser;
mod edges;
mod editing;
mod hunt;
mod inquiring;
mod lists;
mod mouse;
mod prompts;
mod rules;
mod runs;
mod saving;
mod seed_box;
mod showcase;
mod stamping;
mod time;
mod view;

use std::time::Instant;

use crossterm::event::Event;
use tui_input::InputRequest;

use super::input::{self, Action, Intent};
use super::launch::{FirstRun, Launch};
use super::layout::ScreenLayout;
use super::simulation::{Report, Scene};
use super::state::{
    App, BrowserMemory, Camera, Effect, Hunts, Inquiries, Jobs, Mode, Notices, Page, Playback,
    Prompt, Question, SeedBox, Timeline,
};
use crate::engine::Snapshot;
use crate::life::Error;

impl App {
    pub fn new(launch: Launch, now: Instant) -> Self {
        let Launch { settings, abilities, keymap, layout, first_run, generations, .. } = launch;
        let FirstRun { mut run, is_resumed } = first_run;
        run.seed.generations = generations;
        let scene = Scene::of(Snapshot::clone(run.script.last()));
        let mut seed_box = SeedBox::default();
        run.seed.source.iter().for_each(|source| seed_box.remember(source.as_str().into()));
        let mut app = Self {
            camera: Camera::framing(&scene, run.seed.kind, layout.board),
            resumed: is_resumed.then(|| run.script.last().clone()),
            timeline: Timeline::new(run, scene, settings.resources().memory, rand::random()),
            playback: Playback::new(settings.speed),
            jobs: Jobs::default(),
            inquiries: Inquiries::default(),
            browser_memory: BrowserMemory::default(),
            hunts: Hunts::default(),
            mode: Mode::Board,
            editor: None,
            chosen_state: 1,
            clipboard: None,
            drag: None,
            notices: Notices::default(),
            keeping_failure: None,
            is_untouched: !is_resumed,
            needs_drawing: true,
            is_done: false,
            seed_box,
            settings,
            abilities,
            keymap,
            layout,
            now,
        };
        app.begin_playing();
        if launch.is_paused {
            app.playback.pause();
        }
        if let Some(folder) = launch.browsed_folder {
            app.is_untouched = false;
            app.browse_folder(folder);
        }
        app
    }

    pub fn handle_event(&mut self, event: Event, now: Instant) {
        self.now = now;
        let Some(intent) = input::translate(event, self.context(), &self.keymap) else { return };
        if !matches!(intent, Intent::Mouse(_) | Intent::Resize(..)) {
            self.note_touch();
        }
        match intent {
            Intent::Action(action) => self.act(action),
            Intent::Text(request) => self.type_text(request),
            Intent::Paste(text) => self.paste(text),
            Intent::Mouse(mouse) => self.handle_mouse(mouse),
            Intent::Resize(columns, rows) => {
                self.layout = ScreenLayout::new(columns, rows, self.layout.is_board_only);
                self.needs_drawing = true;
            }
            Intent::EscapeThen(key) => {
                self.act(Action::Cancel);
                self.handle_event(Event::Key(key), now);
            }
        }
        self.tell_of_dropped_changes();
        self.refresh_inquiry();
        self.stop_hunting_if_left();
    }

    pub fn handle_report(&mut self, report: Report, now: Instant) {
        (self.now, self.needs_drawing) = (now, true);
        match report {
            Report::Scene(ticket, scene) => self.receive_scene(ticket, *scene),
            Report::Progress(ticket, reached) => self.timeline.receive_progress(ticket, reached),
            Report::ShowcaseScene(ticket, scene) => self.receive_showcase_scene(ticket, *scene),
            Report::Finding(keyframe, finding) => self.timeline.receive_finding(&keyframe, finding),
            Report::Answer(ticket, answer) => self.inquiries.receive(ticket, *answer),
            Report::Listing(ticket, listing) => self.receive_listing(ticket, listing),
            Report::Hunt(ticket, progress) => self.receive_haul(ticket, *progress),
            Report::Loaded(ticket, loaded) => self.receive_board(ticket, *loaded),
            Report::Saved(job, outcome) => self.receive_saved(job, outcome),
            Report::Kept(outcome) => self.keeping_failure = outcome.err(),
            Report::KeptDrawings(drawings) => self.receive_drawings(drawings),
        }
        self.tell_of_dropped_changes();
        self.refresh_inquiry();
        self.stop_hunting_if_left();
    }

    /// Does whatever the clock says is due.
    pub fn tick(&mut self, now: Instant) {
        self.now = now;
        self.tick_run();
        self.tick_showcase();
        self.needs_drawing |= self.playback.is_running() && self.notices.dismiss_if_old(now);
    }

    /// When [`App::tick`] will next have something to do.
    pub fn next_tick(&self) -> Option<Instant> {
        self.next_run_tick().into_iter().chain(self.next_showcase_tick()).min()
    }

    /// The screen has gone. The only notice still worth giving is of something that would be lost.
    pub fn close(&mut self) {
        self.notices.dismiss();
        self.quit_the_watched_soup();
        self.is_done = true;
        match std::mem::replace(&mut self.mode, Mode::Board) {
            Mode::Prompt(Prompt { question: Question::Overwrite(_), .. }) => {
                self.tell("Not saved: the file exists");
            }
            Mode::Prompt(Prompt { question: Question::FileName, problem: Some(why), .. }) => {
                self.tell(why);
            }
            _ => {}
        }
    }

    /// The user has done something, and so has seen the last notice.
    fn note_touch(&mut self) {
        (self.is_untouched, self.needs_drawing) = (false, true);
        self.notices.dismiss();
    }

    fn act(&mut self, action: Action) {
        use Action::{
            Copy, Edges, Hunt, NearbyRule, RerunOnPlane, Rule, Save, SwitchUniverse, TorusSize,
        };
        match (action, &self.mode) {
            (Action::Help, Mode::Page { page: Page::Help, .. }) => self.mode.close_page(),
            (Action::Help, _) => self.mode.open_page(Page::Help),
            (Action::Quit, _) => self.is_done = true,
            (Action::Repaint, _) => self.jobs.ask(Effect::Repaint),
            (Action::Suspend, _) => self.jobs.ask(Effect::Suspend),
            // These would act on the scene, which still shows the run that has just been undone.
            (
                Rule | NearbyRule | Hunt | Edges | TorusSize | SwitchUniverse | RerunOnPlane | Save
                | Copy,
                _,
            ) if self.timeline.is_restoring() => {}
            (_, Mode::Board) if self.editor.is_some() => self.act_in_editor(action),
            (_, Mode::Board) => self.act_on_board(action),
            (_, Mode::Stamp(_)) => self.act_on_stamp(action),
            (_, Mode::Seed | Mode::Generations) => self.act_in_seed_box(action),
            (_, Mode::Prompt(_)) => self.act_in_prompt(action),
            (_, Mode::Browser(_)) => self.act_in_browser(action),
            (_, Mode::Rules(_)) => self.act_in_rule_picker(action),
            (_, Mode::Hunt(_)) => self.act_in_hunt(action),
            (_, Mode::Census { .. }) => self.act_in_census(action),
            (_, Mode::Page { .. }) => self.act_on_page(action),
        }
    }

    fn type_text(&mut self, request: InputRequest) {
        match &mut self.mode {
            Mode::Seed => self.edit_seed(request),
            Mode::Generations => _ = self.seed_box.generations.edit(request),
            Mode::Prompt(_) => self.edit_answer(request),
            Mode::Browser(browser) => {
                let has_changed = browser.search.edit(request);
                if has_changed {
                    self.search_patterns();
                }
            }
            Mode::Rules(picker) => {
                let has_changed = picker.field.edit(request);
                if has_changed {
                    self.follow_the_typed_rule();
                }
            }
            _ => {}
        }
    }

    /// A paste is text, and never keys.
    fn paste(&mut self, text: String) {
        match &mut self.mode {
            Mode::Generations => self.seed_box.generations.paste(&text),
            Mode::Prompt(prompt) => prompt.answer.paste(&text),
            Mode::Browser(browser) => {
                browser.search.paste(&text);
                self.search_patterns();
            }
            Mode::Rules(picker) => {
                picker.field.paste(&text);
                self.follow_the_typed_rule();
            }
            Mode::Board | Mode::Stamp(_) if self.editor.is_some() => self.paste_as_a_stamp(text),
            _ => self.paste_seed(text),
        }
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.notices.show(text.into(), false, self.now);
    }

    fn complain(&mut self, error: &Error) {
        self.notices.show(error.to_string(), true, self.now);
    }
}
