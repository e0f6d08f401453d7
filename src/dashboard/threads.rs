//! The threads around the main loop. They all speak to it through one channel.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossterm::event::Event;

use super::simulation::loader::{self, Load};
use super::simulation::saver::{self, Save};
use super::simulation::{Keyframe, Player, Report, Seek, Ticket, Worker, analyst};
use super::terminal;
use crate::engine::Resources;

const PROGRESS_AFTER: Duration = Duration::from_millis(300);
const PROGRESS_EVERY: Duration = Duration::from_millis(100);

pub enum Message {
    Input(Event, Instant),
    Report(Report),
    Suspend,
    /// crossterm reports this too, but only once its reader has started.
    Resized,
    /// A signal, a hang-up, or a panic on any thread.
    Stop,
}

/// Forwards keys, signals and panics. The threads are never joined: crossterm's reader can't be
/// interrupted, and spins once the terminal has gone.
pub fn listen(sender: &Sender<Message>) -> std::io::Result<()> {
    let (on_panic, report_panic) = (sender.clone(), std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| {
        terminal::give_back();
        report_panic(panic);
        HAS_PANICKED.store(true, Ordering::SeqCst);
        let _ = on_panic.send(Message::Stop);
    }));

    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
        let mut signals = signal_hook::iterator::Signals::new([
            SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH,
        ])?;
        let sender = sender.clone();
        let message = |signal| match signal {
            SIGTSTP => Message::Suspend,
            SIGWINCH => Message::Resized,
            _ => Message::Stop,
        };
        thread::spawn(move || signals.forever().all(|signal| sender.send(message(signal)).is_ok()));
    }
    Ok(())
}

pub static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

/// To be called once the terminal is in raw mode.
pub fn read_keys(sender: Sender<Message>) {
    thread::spawn(move || {
        while crossterm::event::read()
            .is_ok_and(|event| sender.send(Message::Input(event, Instant::now())).is_ok())
        {}
        let _ = sender.send(Message::Stop);
    });
}

pub struct Workers {
    pub player: Worker<(Ticket, Seek)>,
    pub analyst: Worker<Keyframe>,
    pub loader: Worker<(Ticket, Load)>,
    savers: Vec<JoinHandle<()>>,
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
    pub fn spawn(resources: Resources, sender: Sender<Message>) -> Self {
        let (reporter, is_running) = (Reporter(sender), Arc::new(AtomicBool::new(false)));
        let (from_loader, from_analyst, may_analyse) =
            (reporter.clone(), reporter.clone(), is_running.clone());
        Self {
            player: spawn_player(resources, reporter.clone()),
            analyst: Worker::spawn(move |keyframe: Keyframe, is_overtaken| {
                let mut throttle = analyst::throttle(&keyframe, &may_analyse, is_overtaken);
                analyst::study(&keyframe, resources, &mut throttle, &mut |report| {
                    from_analyst.send(report)
                });
            }),
            loader: Worker::spawn(move |(ticket, load), _| {
                from_loader.send(Report::Loaded(ticket, Box::new(loader::load(load))))
            }),
            savers: Vec::new(),
            is_running,
            reporter,
        }
    }

    pub fn set_running(&self, is_running: bool) {
        if self.is_running.swap(is_running, Ordering::Relaxed) != is_running {
            self.analyst.wake();
        }
    }

    pub fn save(&mut self, job: Box<Save>) {
        let reporter = self.reporter.clone();
        self.savers.retain(|saver| !saver.is_finished());
        self.savers.push(thread::spawn(move || {
            let outcome = saver::save(&job);
            reporter.send(Report::Saved(job, outcome));
        }));
    }

    /// Quitting must not cut a save short.
    pub fn finish_saving(self) {
        self.savers.into_iter().for_each(|saver| drop(saver.join()));
    }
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
            if is_overtaken() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let player = player.get_or_insert_with(|| Player::new(seek.script.clone(), resources));
        if let Some(scene) = player.seek(seek, &mut observer) {
            reporter.send(Report::Scene(ticket, Box::new(scene)));
        }
    })
}
