//! The dashboard with no terminal, no threads and a clock that is wound by hand, for tests and
//! benchmarks.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crossterm::event::Event;
use ratatui::buffer::Buffer;

use super::simulation::keeper::{Keeper, Request};
use super::simulation::{
    Player, Report, Scene, Seek, Work, analyst, hunter, inspector, loader, saver,
};
use super::state::{App, Effect, Mode};
use super::{FirstRun, Keymap, Launch, ScreenLayout, StateFolder, panes};
use crate::collection;
use crate::config::{Abilities, Settings};
use crate::life::Result;
use crate::seed::{Origin, Placement, Seed};

/// A hunt has no end, so here it stops after about this many.
const SOUPS_A_HUNT: u64 = 20;

/// A dashboard whose work is done on the spot.
pub struct Rehearsal {
    pub(super) app: App,
    player: Player,
    showcase_player: Player,
    /// Without one, nothing is kept.
    pub(super) keeper: Option<Keeper>,
    /// The last text that was sent to the terminal's clipboard.
    pub(super) copied: Vec<u8>,
}

impl Rehearsal {
    /// Opens paused, with the settings in `config`, and without colour unless that asks for it.
    pub fn new(config: &str, columns: u16, rows: u16) -> Result<Self> {
        Self::opening(config, ScreenLayout::new(columns, rows, false), |placement, settings| {
            let options = placement.read_options(Default::default());
            let seed = Seed::read(&settings.seed.value, Origin::Dashboard, &options)?;
            FirstRun::of_seed(&seed, placement, settings)
        })
    }

    pub(super) fn opening(
        config: &str,
        layout: ScreenLayout,
        first_run: impl FnOnce(&Placement, &Settings) -> Result<FirstRun>,
    ) -> Result<Self> {
        let settings = Settings::parse(config, "config.toml".as_ref())?;
        let environment = |name: &str| if name == "NO_COLOR" { "1" } else { "" }.to_owned();
        let launch = Launch {
            abilities: Abilities::detect(&settings, environment),
            keymap: Keymap::new(&settings.keys)?,
            first_run: first_run(
                &settings.placement(settings.board, Some(layout.window())),
                &settings,
            )?,
            folder: StateFolder(None),
            browsed_folder: None,
            generations: None,
            is_paused: true,
            settings,
            layout,
        };
        let app = App::new(launch, Instant::now());
        let (script, resources) = (&app.timeline.run().script, app.settings.resources());
        let mut rehearsal = Self {
            player: Player::for_the_board(script.clone(), resources),
            showcase_player: Player::for_a_showcase(script.clone(), resources),
            keeper: None,
            copied: Vec::new(),
            app,
        };
        rehearsal.do_all_work();
        Ok(rehearsal)
    }

    /// Handles the event and everything that comes of it.
    pub fn send(&mut self, event: Event) {
        self.app.handle_event(event, self.app.now);
        self.do_all_work();
        if matches!(self.app.mode, Mode::Page { .. } | Mode::Browser(_) | Mode::Rules(_)) {
            let drawn = panes::draw(&self.app, &mut Buffer::empty(self.app.layout.screen));
            self.app.limit_scroll(drawn.furthest_scroll);
        }
    }

    /// Winds the clock on.
    pub fn wait(&mut self, time: Duration) {
        let end = self.app.now + time;
        while let Some(due) = self.app.next_tick().filter(|&due| due <= end) {
            self.app.tick(due.max(self.app.now));
            self.do_all_work();
        }
        self.app.now = end;
    }

    /// What the screen would show.
    pub fn draw(&self) -> Buffer {
        let mut buffer = Buffer::empty(self.app.layout.screen);
        panes::draw(&self.app, &mut buffer);
        buffer
    }

    pub(super) fn do_all_work(&mut self) {
        while self.app.has_effects() {
            for effect in self.app.take_effects() {
                for report in self.perform(effect) {
                    self.app.handle_report(report, self.app.now);
                }
            }
        }
    }

    /// Returns the reports that the workers would send.
    pub(super) fn perform(&mut self, effect: Effect) -> Vec<Report> {
        let mut reports = Vec::new();
        match effect {
            Effect::Work(work) => self.work(work, &mut |report| reports.push(report)),
            Effect::Copy(text) => self.copied = text,
            Effect::Repaint | Effect::Suspend => {}
        }
        reports
    }

    fn work(&mut self, work: Work, report: &mut dyn FnMut(Report)) {
        let carry_on = &mut |_| ControlFlow::Continue(());
        // On this clock work takes no time.
        let mut scene = |player: &mut Player, seek: Seek| {
            player
                .seek(seek, carry_on)
                .map(|scene| Box::new(Scene { cost: Default::default(), ..scene }))
        };
        match (work, &mut self.keeper) {
            (Work::Seek(ticket, seek), _) => {
                scene(&mut self.player, seek)
                    .into_iter()
                    .for_each(|scene| report(Report::Scene(ticket, scene)));
            }
            (Work::SeekForShowcase(ticket, seek), _) => {
                let scene = scene(&mut self.showcase_player, seek);
                scene.into_iter().for_each(|scene| report(Report::ShowcaseScene(ticket, scene)));
            }
            (Work::Analyse(keyframe), _) => {
                analyst::study(&keyframe, self.app.settings.resources(), carry_on, report);
            }
            (Work::Inquire(ticket, Some(inquiry)), _) => {
                let answer = inspector::answer(*inquiry, self.app.settings.resources(), carry_on);
                report(Report::Answer(ticket, answer.into()));
            }
            (Work::List(ticket, folders), _) => {
                collection::list(&folders, &|| false, &mut |it| {
                    report(Report::Listing(ticket, it))
                });
            }
            (Work::Hunt(ticket, Some(request)), _) => {
                let has_enough = |soups| soups >= SOUPS_A_HUNT;
                hunter::hunt(*request, self.app.settings.resources(), &has_enough, &mut |it| {
                    report(Report::Hunt(ticket, it.into()))
                });
            }
            (Work::Load(ticket, Some(load)), _) => {
                report(Report::Loaded(ticket, loader::load(*load, carry_on).into()))
            }
            (Work::Save(job), _) => report(Report::Saved(job.clone(), saver::save(&job))),
            (Work::Keeper(request), Some(keeper)) => {
                keeper.handle(request, report);
                report(Report::Kept(keeper.write()));
            }
            (Work::Keeper(Request::List), None) => report(Report::KeptDrawings(Vec::new())),
            (Work::Keeper(Request::Keep(_)), None)
            | (Work::Inquire(_, None) | Work::Hunt(_, None) | Work::Load(_, None), _) => {}
        }
    }
}
