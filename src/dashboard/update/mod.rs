//! How input, the clock and the workers' reports change the state. Anything that needs I/O is left
//! in [`App::effects`].

mod board;
mod browser;
mod editing;
mod history;
mod lists;
mod mouse;
mod prompts;
mod seeding;
mod time;

use std::time::{Duration, Instant};

use crossterm::event::Event;

use super::input::{self, Action, Input, Keymap};
use super::layout::ScreenLayout;
use super::simulation::{Keyframe, Report, Scene, Script, Ticket};
use super::state::{
    App, Camera, Effect, Findings, Mode, Notice, Page, Playback, Prompt, Question, Run, SeedBox,
    UndoList, Worth,
};
use crate::config::{BoardChoice, ColourDepth, Settings};
use crate::life::{Error, Space};
use crate::seed::Start;

/// While paused a notice stays until the next key, so that nothing has to wake up to clear it.
const NOTICE_TIME: Duration = Duration::from_secs(5);

/// What the dashboard opens with.
pub struct Launch {
    pub settings: Settings,
    pub depth: ColourDepth,
    pub keymap: Keymap,
    pub layout: ScreenLayout,
    pub start: Start,
    pub fills_window: bool,
    /// That of a board that is resumed.
    pub worth: Option<Worth>,
    pub generations: Option<u64>,
    pub paused: bool,
}

impl App {
    pub fn new(launch: Launch, now: Instant) -> Self {
        let Launch { settings, start, .. } = launch;
        let scene = Scene::of(start.snapshot.clone());
        let mut run = Run::of(&start, 0, launch.fills_window);
        run.worth = launch.worth.unwrap_or(run.worth);
        let mut app = Self {
            depth: launch.depth,
            keymap: launch.keymap,
            layout: launch.layout,
            board_only: false,
            now,
            restoring: None,
            playback: Playback::new(settings.speed),
            findings: Findings::of(run.script.first()),
            undo: UndoList::new(settings.memory.0 / 8),
            covered_drawings: Vec::new(),
            torus: if settings.board == BoardChoice::Fixed(Space::Plane) {
                BoardChoice::Window
            } else {
                settings.board
            },
            camera: Camera::framing(&scene, start.is_soup, launch.layout.board),
            mode: Mode::Board,
            editor: None,
            seed_box: SeedBox::default(),
            clipboard: None,
            drag: None,
            notice: None,
            loading: None,
            saves_under_way: 0,
            last_ticket: 0,
            effects: vec![Effect::Analyse(run.script.first().clone())],
            needs_drawing: true,
            is_done: false,
            settings,
            run,
            scene,
        };
        if let Some(source) = &start.source {
            app.seed_box.remember(source.as_str().into());
        }
        app.begin_playing(&start, launch.generations);
        if launch.paused {
            app.playback.pause();
        }
        app
    }

    pub fn handle_event(&mut self, event: Event, now: Instant) {
        self.now = now;
        let Some(input) = input::translate(event, self.context(), &self.keymap) else { return };
        if let Input::Mouse(mouse) = input {
            return self.handle_mouse(mouse);
        }
        self.needs_drawing = true;
        if !matches!(input, Input::Resize(..)) {
            self.notice = None;
        }
        match input {
            Input::Action(action) => self.act(action),
            Input::Text(request) => self.type_text(request),
            Input::Paste(text) => self.paste(text),
            Input::Resize(columns, rows) => {
                self.layout = ScreenLayout::new(columns, rows, self.board_only)
            }
            Input::EscapeThen(key) => {
                self.act(Action::Cancel);
                self.handle_event(Event::Key(key), now);
            }
            Input::Mouse(_) => {}
        }
    }

    pub fn handle_report(&mut self, report: Report, now: Instant) {
        self.now = now;
        match report {
            Report::Scene(ticket, scene) => self.receive_scene(ticket, *scene),
            Report::Progress(ticket, generation) => self.receive_progress(ticket, generation),
            Report::Fate(keyframe, analysis) if keyframe == self.findings.keyframe => {
                self.findings.analysis = Some(analysis)
            }
            Report::Meeting(keyframe, generation) if keyframe == self.findings.keyframe => {
                self.findings.meeting = Some(generation)
            }
            Report::Fate(..) | Report::Meeting(..) => return,
            Report::Loaded(ticket, loaded) => self.receive_board(ticket, *loaded),
            Report::Saved(job, outcome) => self.receive_saved(job, outcome),
        }
        self.needs_drawing = true;
    }

    /// Does whatever the clock says is due.
    pub fn tick(&mut self, now: Instant) {
        self.now = now;
        self.tick_run();
        self.tick_browser();
        if self.playback.is_running()
            && self.notice.take_if(|notice| now - notice.since > NOTICE_TIME).is_some()
        {
            self.needs_drawing = true;
        }
    }

    /// When [`App::tick`] will next have something to do.
    pub fn next_tick(&self) -> Option<Instant> {
        let preview = match &self.mode {
            Mode::Browser(browser) => browser.showing.as_ref().map(|showing| showing.next_step),
            _ => None,
        };
        preview.into_iter().chain(self.playback.next_due()).min()
    }

    /// The screen has gone. The only notice still worth giving is of a file that was not saved.
    pub fn close(&mut self) {
        (self.notice, self.is_done) = (None, true);
        match std::mem::replace(&mut self.mode, Mode::Board) {
            Mode::Prompt(Prompt { question: Question::Overwrite(_), .. }) => {
                self.tell("Not saved: the file exists")
            }
            Mode::Prompt(Prompt {
                question: Question::FileName, problem: Some(problem), ..
            }) => self.tell(problem),
            _ => {}
        }
    }

    fn act(&mut self, action: Action) {
        match (action, &self.mode) {
            (Action::Help, Mode::Page { .. }) => self.mode = Mode::Board,
            (Action::Quit, _) => self.is_done = true,
            // These would act on the frame, which belongs to the run that has just been undone.
            (
                Action::Rule
                | Action::TorusSize
                | Action::SwitchUniverse
                | Action::RerunOnPlane
                | Action::Save
                | Action::Copy,
                _,
            ) if self.restoring.is_some() => {}
            (Action::Suspend, _) => self.effects.push(Effect::Suspend),
            (Action::Help, _) => self.mode = Mode::Page { page: Page::Help, scroll: 0 },
            (_, Mode::Board) if self.editor.is_some() => self.act_in_editor(action),
            (_, Mode::Board) => self.act_on_board(action),
            (_, Mode::Stamp(_)) => self.act_on_stamp(action),
            (_, Mode::Seed | Mode::Generations) => self.act_in_seed_box(action),
            (_, Mode::Prompt(_)) => self.act_in_prompt(action),
            (_, Mode::Browser(_)) => self.act_in_browser(action),
            (_, Mode::Census { .. }) => self.act_in_census(action),
            (_, Mode::Page { .. }) => self.act_on_page(action),
        }
    }

    fn type_text(&mut self, request: tui_input::InputRequest) {
        match &mut self.mode {
            Mode::Seed => self.edit_seed(request),
            Mode::Generations => drop(self.seed_box.generations.edit(request)),
            Mode::Prompt(prompt) => {
                prompt.answer.edit(request);
                prompt.problem = None;
                if matches!(prompt.question, Question::Overwrite(_))
                    && !prompt.answer.text().is_empty()
                {
                    self.act_in_prompt(Action::Confirm);
                }
            }
            Mode::Browser(browser) => {
                let has_changed = browser.search.edit(request);
                if has_changed {
                    self.search_patterns();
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
            _ => self.paste_seed(text),
        }
    }

    fn new_ticket(&mut self) -> Ticket {
        self.last_ticket += 1;
        self.last_ticket
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_problem: false, since: self.now });
    }

    fn complain(&mut self, error: &Error) {
        self.notice = Some(Notice { text: error.to_string(), is_problem: true, since: self.now });
    }
}

impl Run {
    fn of(start: &Start, id: u64, fills_window: bool) -> Self {
        Self {
            id,
            script: Script::new(start.snapshot.clone()),
            description: start.description.clone(),
            source: start.source.clone(),
            worth: if start.is_soup { Worth::Soup } else { Worth::Seed },
            fills_window,
        }
    }
}

impl Findings {
    fn of(keyframe: &Keyframe) -> Self {
        Self {
            keyframe: keyframe.clone(),
            analysis: None,
            meeting: None,
            running_from: keyframe.generation,
            settled_since: None,
        }
    }
}
