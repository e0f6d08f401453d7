//! A thread for each kind of work, so that no kind waits for another.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Message;
use crate::collection;
use crate::dashboard::kept::StateFolder;
use crate::dashboard::simulation::analyst::Demand;
use crate::dashboard::simulation::inspector::{self, Inquiry};
use crate::dashboard::simulation::keeper::{self, Keeper};
use crate::dashboard::simulation::loader::{self, Load};
use crate::dashboard::simulation::{
    Keyframe, Player, Report, Seek, Ticket, Work, Worker, analyst, hunter, saver,
};
use crate::dashboard::state::Effect;
use crate::engine::Resources;
use crate::life::{Error, ErrorKind, Result};

/// A jump that takes longer than this shows its progress.
const PROGRESS_AFTER: Duration = Duration::from_millis(300);
const PROGRESS_EVERY: Duration = Duration::from_millis(100);

pub struct Workers {
    player: Worker<(Ticket, Seek)>,
    showcase_player: Worker<(Ticket, Seek)>,
    analyst: Worker<Keyframe>,
    inspector: Worker<(Ticket, Option<Box<Inquiry>>)>,
    lister: Worker<(Ticket, Vec<PathBuf>)>,
    hunter: Worker<(Ticket, Option<Box<hunter::Request>>)>,
    loader: Worker<(Ticket, Option<Box<Load>>)>,
    keeper: JoinHandle<Result<()>>,
    to_keeper: Sender<keeper::Request>,
    savers: Vec<JoinHandle<()>>,
    demand: Arc<Demand>,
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
        let (reporter, demand) = (Reporter(sender), Arc::<Demand>::default());
        let (from_loader, from_keeper) = (reporter.clone(), reporter.clone());
        let (to_keeper, keepers_inbox) = channel();
        Self {
            player: spawn_player(resources, reporter.clone()),
            showcase_player: spawn_showcase_player(resources, reporter.clone()),
            analyst: spawn_analyst(resources, demand.clone(), reporter.clone()),
            inspector: spawn_inspector(resources, reporter.clone()),
            lister: spawn_lister(reporter.clone()),
            hunter: spawn_hunter(resources, reporter.clone()),
            loader: Worker::spawn(
                move |(ticket, load): (Ticket, Option<Box<Load>>), is_overtaken| {
                    let Some(load) = load else { return };
                    let loaded = loader::load(*load, &mut |_| unless_overtaken(is_overtaken));
                    from_loader.send(Report::Loaded(ticket, loaded.into()));
                },
            ),
            keeper: thread::spawn(move || {
                Keeper::new(folder).serve(&keepers_inbox, &mut |report| from_keeper.send(report))
            }),
            to_keeper,
            savers: Vec::new(),
            demand,
            reporter,
        }
    }

    pub fn start(&mut self, work: Work) {
        match work {
            Work::Seek(ticket, seek) => self.player.request((ticket, seek)),
            Work::SeekForShowcase(ticket, seek) => self.showcase_player.request((ticket, seek)),
            Work::Analyse(keyframe) => self.analyst.request(keyframe),
            Work::Inquire(ticket, inquiry) => self.inspector.request((ticket, inquiry)),
            Work::List(ticket, folders) => self.lister.request((ticket, folders)),
            Work::Hunt(ticket, request) => self.hunter.request((ticket, request)),
            Work::Load(ticket, load) => self.loader.request((ticket, load)),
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

    /// Tells the analyst whether the run is going, and whether the user is waiting for its fate.
    pub fn set_demand(&mut self, is_running: bool, is_awaited: bool) {
        if self.demand.set(is_running, is_awaited) {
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

fn spawn_showcase_player(resources: Resources, reporter: Reporter) -> Worker<(Ticket, Seek)> {
    let mut player = None;
    Worker::spawn(move |(ticket, seek): (Ticket, Seek), is_overtaken| {
        let player =
            player.get_or_insert_with(|| Player::for_a_showcase(seek.script.clone(), resources));
        if let Some(scene) = player.seek(seek, &mut |_| unless_overtaken(is_overtaken)) {
            reporter.send(Report::ShowcaseScene(ticket, Box::new(scene)));
        }
    })
}

fn spawn_analyst(
    resources: Resources,
    demand: Arc<Demand>,
    reporter: Reporter,
) -> Worker<Keyframe> {
    Worker::spawn(move |keyframe: Keyframe, is_overtaken| {
        let mut throttle = analyst::throttle(&keyframe, &demand, is_overtaken);
        analyst::study(&keyframe, resources, &mut throttle, &mut |report| reporter.send(report));
    })
}

fn spawn_inspector(
    resources: Resources,
    reporter: Reporter,
) -> Worker<(Ticket, Option<Box<Inquiry>>)> {
    Worker::spawn(move |(ticket, inquiry): (Ticket, Option<Box<Inquiry>>), is_overtaken| {
        let Some(inquiry) = inquiry else { return };
        let answer =
            inspector::answer(*inquiry, resources, &mut |_| unless_overtaken(is_overtaken));
        reporter.send(Report::Answer(ticket, answer.into()));
    })
}

fn spawn_lister(reporter: Reporter) -> Worker<(Ticket, Vec<PathBuf>)> {
    Worker::spawn(move |(ticket, folders): (Ticket, Vec<PathBuf>), is_overtaken| {
        collection::list(&folders, is_overtaken, &mut |listing| {
            reporter.send(Report::Listing(ticket, listing));
        });
    })
}

fn spawn_hunter(
    resources: Resources,
    reporter: Reporter,
) -> Worker<(Ticket, Option<Box<hunter::Request>>)> {
    Worker::spawn(move |(ticket, request): (Ticket, Option<Box<hunter::Request>>), is_overtaken| {
        let Some(request) = request else { return };
        hunter::hunt(*request, resources, &|_| is_overtaken(), &mut |progress| {
            reporter.send(Report::Hunt(ticket, progress.into()));
        });
    })
}
