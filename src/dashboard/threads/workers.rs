//! A thread for each kind of work, so that no kind waits for another.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Message;
use crate::dashboard::kept::StateFolder;
use crate::dashboard::simulation::keeper::{self, Keeper};
use crate::dashboard::simulation::loader::{self, Load};
use crate::dashboard::simulation::{
    Keyframe, Player, Report, Seek, Ticket, Work, Worker, analyst, saver,
};
use crate::dashboard::state::Effect;
use crate::engine::Resources;
use crate::life::{Error, ErrorKind, Result};

/// A jump that takes longer than this shows its progress.
const PROGRESS_AFTER: Duration = Duration::from_millis(300);
const PROGRESS_EVERY: Duration = Duration::from_millis(100);

pub struct Workers {
    player: Worker<(Ticket, Seek)>,
    browser_player: Worker<(Ticket, Seek)>,
    analyst: Worker<Keyframe>,
    loader: Worker<(Ticket, Load)>,
    keeper: JoinHandle<Result<()>>,
    to_keeper: Sender<keeper::Request>,
    savers: Vec<JoinHandle<()>>,
    /// Whether the run is going. The analyst rests while it is not.
    is_running: Arc<AtomicBool>,
    reporter: Reporter,
}

#[derive(Clone)]
struct Reporter(Sender<Message>);

impl Reporter {
    /// If nobody is listening any more, nobody needs the report.
    fn send(&self, report: Report) {
        let _ = self.0.send(Message::Report(report));
    }
}

impl Workers {
    pub fn spawn(resources: Resources, folder: StateFolder, sender: Sender<Message>) -> Self {
        let (reporter, is_running) = (Reporter(sender), Arc::new(AtomicBool::new(false)));
        let (from_loader, from_keeper) = (reporter.clone(), reporter.clone());
        let (to_keeper, keepers_inbox) = channel();
        Self {
            player: spawn_player(resources, reporter.clone()),
            browser_player: spawn_browser_player(resources, reporter.clone()),
            analyst: spawn_analyst(resources, is_running.clone(), reporter.clone()),
            loader: Worker::spawn(move |(ticket, load), _| {
                from_loader.send(Report::Loaded(ticket, Box::new(loader::load(load))));
            }),
            keeper: thread::spawn(move || {
                Keeper::new(folder).serve(&keepers_inbox, &mut |report| from_keeper.send(report))
            }),
            to_keeper,
            savers: Vec::new(),
            is_running,
            reporter,
        }
    }

    pub fn start(&mut self, work: Work) {
        match work {
            Work::Seek(ticket, seek) => self.player.request((ticket, seek)),
            Work::SeekForBrowser(ticket, seek) => self.browser_player.request((ticket, seek)),
            Work::Analyse(keyframe) => self.analyst.request(keyframe),
            Work::Load(ticket, load) => self.loader.request((ticket, *load)),
            // The keeper can only be gone by a panic, which `finish` reports.
            Work::Keeper(request) => drop(self.to_keeper.send(request)),
            Work::Save(job) => {
                let reporter = self.reporter.clone();
                self.savers.retain(|saver| !saver.is_finished());
                self.savers.push(thread::spawn(move || {
                    let outcome = saver::save(&job);
                    reporter.send(Report::Saved(job, outcome));
                }));
            }
        }
    }

    pub fn set_running(&self, is_running: bool) {
        if self.is_running.swap(is_running, Ordering::Relaxed) != is_running {
            self.analyst.wake();
        }
    }

    /// Waits until every file has been written, those of `unstarted` too, and says whether every
    /// drawing has been kept.
    pub fn finish(mut self, unstarted: Vec<Effect>) -> Result<()> {
        for effect in unstarted {
            if let Effect::Work(work @ (Work::Save(_) | Work::Keeper(_))) = effect {
                self.start(work);
            }
        }
        drop(self.to_keeper);
        self.savers.into_iter().for_each(|saver| drop(saver.join()));
        self.keeper
            .join()
            .unwrap_or_else(|_| Err(Error::new(ErrorKind::Io, "its thread has crashed")))
    }
}

fn unless_overtaken(is_overtaken: &dyn Fn() -> bool) -> ControlFlow<()> {
    if is_overtaken() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

fn spawn_player(resources: Resources, reporter: Reporter) -> Worker<(Ticket, Seek)> {
    let mut player = None;
    Worker::spawn(move |(ticket, seek): (Ticket, Seek), is_overtaken| {
        let mut next_progress = Instant::now() + PROGRESS_AFTER;
        let mut observer = |generation| {
            if Instant::now() >= next_progress {
                next_progress = Instant::now() + PROGRESS_EVERY;
                reporter.send(Report::Progress(ticket, generation));
            }
            unless_overtaken(is_overtaken)
        };
        let player =
            player.get_or_insert_with(|| Player::for_the_board(seek.script.clone(), resources));
        if let Some(scene) = player.seek(seek, &mut observer) {
            reporter.send(Report::Scene(ticket, Box::new(scene)));
        }
    })
}

fn spawn_browser_player(resources: Resources, reporter: Reporter) -> Worker<(Ticket, Seek)> {
    let mut player = None;
    Worker::spawn(move |(ticket, seek): (Ticket, Seek), is_overtaken| {
        let player =
            player.get_or_insert_with(|| Player::for_the_browser(seek.script.clone(), resources));
        if let Some(scene) = player.seek(seek, &mut |_| unless_overtaken(is_overtaken)) {
            reporter.send(Report::BrowserScene(ticket, Box::new(scene)));
        }
    })
}

fn spawn_analyst(
    resources: Resources,
    is_running: Arc<AtomicBool>,
    reporter: Reporter,
) -> Worker<Keyframe> {
    Worker::spawn(move |keyframe: Keyframe, is_overtaken| {
        let mut throttle = analyst::throttle(&keyframe, &is_running, is_overtaken);
        analyst::study(&keyframe, resources, &mut throttle, &mut |report| reporter.send(report));
    })
}
