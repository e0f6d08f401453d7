//! A progress bar for long work at a terminal, and Ctrl-C as a request to stop it.

use std::io::IsTerminal;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use indicatif::ProgressStyle;
use lifeboard::life::Cancel;
use lifeboard::life::count::grouped;
use signal_hook::consts::{SIGINT, SIGTERM};

const SHOWN_AFTER: Duration = Duration::from_millis(500);
pub const REDRAWN_EVERY: Duration = Duration::from_millis(100);

/// The number of the signal that has been caught, or 0 if none has.
static INTERRUPT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Whether any signal has been caught.
static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Whether `release_interrupts` has been called, after which the signal handlers end the process.
static IS_RELEASED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Makes Ctrl-C end the process again. This is needed before writing to a pipe, because a write
/// that is blocked would never notice a request to stop.
pub fn release_interrupts() {
    IS_RELEASED.store(true, Ordering::SeqCst);
}

/// Starts catching Ctrl-C, `SIGTERM` and hang-ups. From here on they only cancel the work that is
/// given the result, so that it can tidy up, for example by removing a temporary file.
pub fn catch_interrupts() -> Cancel {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        // A failure is ignored. A signal that is not caught ends the process, and so the work too.
        let _ = signal_hook::flag::register_usize(signal, INTERRUPT.clone(), signal as usize);
        let _ = signal_hook::flag::register_conditional_default(signal, IS_RELEASED.clone());
        let _ = signal_hook::flag::register(signal, IS_INTERRUPTED.clone());
    }
    IS_INTERRUPTED.clone().into()
}

/// Returns the hang-up signal, or `None` under `nohup`, where the run is meant to go on after a
/// hang-up.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    // `SigIgn` is a mask of the ignored signals, in which signal n is bit n - 1. Where the system
    // does not give it, `nohup` is assumed if standard error is not a terminal.
    let is_ignored =
        ignored.map_or(!std::io::stderr().is_terminal(), |bits| bits >> (SIGHUP - 1) & 1 == 1);
    (!is_ignored).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}

/// Ends the process by the signal that was caught, so that a shell script stops as well.
pub fn pass_on_interrupt() {
    if let signal @ 1.. = INTERRUPT.load(Ordering::Relaxed) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}

pub fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

/// A line on standard error, which appears only once the work has taken `SHOWN_AFTER`.
struct StatusLine {
    /// When it is next to be drawn, or `None` if it is never to be.
    next_draw: Option<Instant>,
    bar: Option<indicatif::ProgressBar>,
}

impl StatusLine {
    /// Makes a line that is never shown unless it is `wanted` and standard error is a terminal.
    fn new(wanted: bool) -> Self {
        let next_draw =
            (wanted && std::io::stderr().is_terminal()).then(|| Instant::now() + SHOWN_AFTER);
        Self { next_draw, bar: None }
    }

    /// Returns the line if it is due to be drawn. The first time, `make` makes it.
    fn if_due(
        &mut self,
        make: impl FnOnce() -> indicatif::ProgressBar,
    ) -> Option<&indicatif::ProgressBar> {
        self.next_draw.filter(|&due| Instant::now() >= due)?;
        self.next_draw = Some(Instant::now() + REDRAWN_EVERY);
        Some(self.bar.get_or_insert_with(make))
    }

    fn hide(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        self.hide();
    }
}

/// Shows that a search is going on, whose end can't be foreseen.
pub struct Spinner(StatusLine);

impl Spinner {
    pub fn new() -> Self {
        Self(StatusLine::new(true))
    }

    pub fn show(&mut self, news: impl FnOnce() -> String) {
        let template = "{spinner} Searching for {elapsed}, {msg}. Ctrl-C stops it.";
        let make = || indicatif::ProgressBar::new_spinner().with_style(style(template));
        if let Some(spinner) = self.0.if_due(make) {
            spinner.set_message(news());
            spinner.tick();
        }
    }
}

/// Shows how far a run has got.
pub struct ProgressBar {
    generations: Range<u64>,
    line: StatusLine,
}

impl ProgressBar {
    /// Makes a bar for a run through `generations`. It is never shown unless it is `wanted`.
    pub fn new(generations: Range<u64>, wanted: bool) -> Self {
        Self { generations, line: StatusLine::new(wanted) }
    }

    /// Moves the bar to `generation`. At the last one the bar is removed, to make way for the
    /// result.
    pub fn observe(&mut self, generation: u64) {
        let Range { start, end } = self.generations;
        let template = "{wide_bar} {percent:>3}% {elapsed}  generation {msg}";
        let make = || indicatif::ProgressBar::new(end - start).with_style(style(template));
        if generation >= end {
            self.hide();
        } else if let Some(bar) = self.line.if_due(make) {
            bar.set_position(generation.saturating_sub(start));
            bar.set_message(grouped(generation));
        }
    }

    pub fn hide(&mut self) {
        self.line.hide();
    }
}
