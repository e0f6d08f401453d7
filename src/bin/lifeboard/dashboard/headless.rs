//! The dashboard with no terminal, and with a simulated clock, for tests. Jobs are
//! not simulated: they run on real threads, as they do in the program.

use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crossterm::event::Event;
use lifeboard::life::Result;
use lifeboard::seed::{Origin, Placement, Seed};
use ratatui::buffer::Buffer;
use tempfile::TempDir;

use super::app::App;
use super::context::Effect;
use super::jobs::Jobs;
use super::kept::Preferences;
use super::{FirstWorkspace, Keymap, Launch, ScreenLayout, StateFolder};
use crate::config::{Abilities, Config};

/// How long to wait for a job before panicking. Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A dashboard that finishes all its work after each event.
pub struct HeadlessDashboard {
    pub(super) app: App,
    /// This gets a message each time that a job has progress or a result.
    wakes: Receiver<()>,
    /// The last text that was sent to the terminal's clipboard.
    pub(super) copied: Vec<u8>,
    /// Whether each event is followed by a wait for every job, or only for those that the next key
    /// would wait for.
    is_thorough: bool,
    /// A temporary folder, which serves as the state folder unless another has been given. It is
    /// deleted when this is dropped.
    _home: TempDir,
}

impl HeadlessDashboard {
    /// Opens paused, with the settings in `toml`, and without colour unless that asks for it.
    pub fn new(toml: &str, columns: u16, rows: u16) -> Result<Self> {
        Self::opening(toml, ScreenLayout::new(columns, rows, false), |config, placement| {
            let options = placement.read_options(Default::default());
            let seed = Seed::read(&config.seed.value, Origin::Dashboard, &options)?;
            Ok((FirstWorkspace::of_seed(&seed, Origin::Dashboard, placement, config)?, None))
        })
    }

    /// Opens a dashboard whose workspace comes from `begin`. That function may also return a state
    /// folder to use, with a random seed, so that dashboards which share one make different soups.
    pub(super) fn opening(
        toml: &str,
        layout: ScreenLayout,
        begin: impl FnOnce(&Config, &Placement) -> Result<(FirstWorkspace, Option<(StateFolder, u64)>)>,
    ) -> Result<Self> {
        let config = Config::parse(toml, "config.toml".as_ref())?;
        let home = TempDir::new()?;
        let placement =
            Placement { soup_number: 1, ..config.placement(config.board, Some(layout.window())) };
        let (first, shared) = begin(&config, &placement)?;
        let (folder, random_seed) = shared.unwrap_or((StateFolder(Some(home.path().into())), 0));
        let environment = |name: &str| if name == "NO_COLOR" { "1" } else { "" }.to_owned();
        let mut preferences = Preferences::default();
        preferences.has_been_offered_the_tour = true;
        let launch = Launch {
            preferences,
            abilities: Abilities::detect(&config, environment),
            keymap: Keymap::new(&config.keys)?,
            browsed: None,
            in_doubt: None,
            is_plain: !first.is_resumed,
            generations: None,
            speed: None,
            is_paused: true,
            first,
            folder,
            random_seed,
            config,
            layout,
        };
        let (waker, wakes) = channel();
        // The `true` tells the jobs that the clock is simulated.
        let app = App::new(launch, Jobs::new(true, move || _ = waker.send(())), Instant::now());
        let mut dashboard = Self { app, wakes, copied: Vec::new(), is_thorough: true, _home: home };
        dashboard.finish_the_work();
        Ok(dashboard)
    }

    /// Makes it go on without waiting for the fate of each run. That takes seconds for a chaotic
    /// pattern, and is of no use to a test that goes through many seeds for another reason.
    pub fn ignoring_fates(self) -> Self {
        Self { is_thorough: false, ..self }
    }

    /// Handles the event and everything that comes of it.
    pub fn send(&mut self, event: Event) {
        self.app.handle_event(event, self.app.context.services.now);
        self.finish_the_work();
    }

    /// Lets `time` pass on the simulated clock.
    pub fn wait(&mut self, time: Duration) {
        let end = self.app.context.services.now + time;
        while let Some(due) = self.app.next_tick().filter(|&due| due <= end) {
            self.app.update(due.max(self.app.context.services.now));
            self.finish_the_work();
        }
        self.app.context.services.now = end;
    }

    /// Returns what the screen would show.
    pub fn draw(&mut self) -> Buffer {
        self.app.draw().buffer
    }

    /// Takes the results of jobs as they come, until `condition` holds.
    pub(super) fn until(&mut self, mut condition: impl FnMut(&mut Self) -> bool) -> &mut Self {
        loop {
            self.app.update(self.app.context.services.now);
            if condition(self) {
                return self;
            }
            self.wakes.recv_timeout(PATIENCE).expect("a job should have had something to say");
        }
    }

    /// Waits until every job has ended, and taking their results has started no other.
    fn finish_the_work(&mut self) {
        self.until(|board| {
            let tally = board.app.context.services.jobs.tally();
            board.app.update(board.app.context.services.now);
            if board.is_thorough {
                tally.started == tally.finished && tally == board.app.context.services.jobs.tally()
            } else {
                !board.app.is_waiting() && board.app.context.timeline().pending().is_none()
            }
        });
        for effect in self.app.context.services.effects.drain(..) {
            if let Effect::Copy(text) = effect {
                self.copied = text;
            }
        }
    }
}
