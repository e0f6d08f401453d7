//! The dashboard with no terminal, no threads and a clock that is wound by hand, for tests and
//! benchmarks.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crossterm::event::Event;
use ratatui::buffer::Buffer;

use super::simulation::{Player, Report, Scene, analyst, loader, saver};
use super::state::Effect;
use super::{App, Keymap, Launch, ScreenLayout, panes};
use crate::config::{BoardChoice, ColourDepth, Settings};
use crate::life::Result;
use crate::seed::{Origin, Seed};

/// A dashboard whose work is done on the spot.
pub struct Rehearsal {
    pub(super) app: App,
    player: Player,
    /// The last text that was sent to the terminal's clipboard.
    pub(super) copied: Vec<u8>,
}

impl Rehearsal {
    /// Opens paused, with the settings in `config`.
    pub fn new(config: &str, columns: u16, rows: u16) -> Result<Self> {
        let settings = Settings::parse(config, "config.toml".as_ref())?;
        let layout = ScreenLayout::new(columns, rows, false);
        let placement =
            settings.placement(settings.board.space(layout.window()), Some(layout.window()));
        let launch = Launch {
            depth: settings.colour_depth.unwrap_or(ColourDepth::None),
            keymap: Keymap::new(&settings.keys)?,
            start: placement.place(&Seed::read(&settings.seed.value, Origin::Dashboard)?)?,
            fills_window: settings.board == BoardChoice::Window,
            worth: None,
            generations: None,
            paused: true,
            settings,
            layout,
        };
        let app = App::new(launch, Instant::now());
        let player = Player::new(app.run.script.clone(), placement.resources);
        let mut rehearsal = Self { app, player, copied: Vec::new() };
        rehearsal.do_the_work();
        Ok(rehearsal)
    }

    /// Handles the event and everything that comes of it.
    pub fn send(&mut self, event: Event) {
        self.app.handle_event(event, self.app.now);
        self.do_the_work();
    }

    /// Winds the clock on.
    pub fn wait(&mut self, time: Duration) {
        let end = self.app.now + time;
        while let Some(due) = self.app.next_tick().filter(|&due| due <= end) {
            self.app.tick(due.max(self.app.now));
            self.do_the_work();
        }
        self.app.now = end;
    }

    /// What the screen would show.
    pub fn draw(&self) -> Buffer {
        let mut buffer = Buffer::empty(self.app.layout.screen);
        panes::draw(&self.app, &mut buffer);
        buffer
    }

    pub(super) fn do_the_work(&mut self) {
        let carry_on = &mut |_| ControlFlow::Continue(());
        while !self.app.effects.is_empty() {
            let mut reports = Vec::new();
            match self.app.effects.remove(0) {
                Effect::Seek(ticket, seek) => {
                    // On this clock work takes no time.
                    let instant = |scene| Scene {
                        travel_time: Duration::ZERO,
                        fixed_time: Duration::ZERO,
                        ..scene
                    };
                    reports.extend(
                        self.player
                            .seek(seek, carry_on)
                            .map(|scene| Report::Scene(ticket, instant(scene).into())),
                    );
                }
                Effect::Analyse(keyframe) => analyst::study(
                    &keyframe,
                    self.app.settings.resources(),
                    carry_on,
                    &mut |report| reports.push(report),
                ),
                Effect::Load(ticket, load) => {
                    reports.push(Report::Loaded(ticket, loader::load(*load).into()))
                }
                Effect::Save(job) => reports.push(Report::Saved(job.clone(), saver::save(&job))),
                Effect::Copy(text) => self.copied = text,
                Effect::Suspend => {}
            }
            reports.into_iter().for_each(|report| self.app.handle_report(report, self.app.now));
        }
    }
}
