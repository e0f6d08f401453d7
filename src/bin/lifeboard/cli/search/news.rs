//! What a search shows at a terminal while it runs: its progress, and rare finds.

use std::io::IsTerminal;
use std::time::Instant;

use indicatif::ProgressBar;
use lifeboard::life::count::{counted, grouped};
use lifeboard::search::{Haul, ObjectClass};
use rustc_hash::FxHashSet;

use crate::cli::progress::{REDRAWN_EVERY, style};

/// An object that turns up within this many soups is not rare.
const COMMON_WITHIN: u64 = 1000;

/// The progress bar of a search, and what is needed to tell which finds are new.
pub struct News {
    /// The progress bar, or `None` if there is no terminal to show it on.
    bar: Option<ProgressBar>,
    next_draw: Instant,
    /// How many soups the haul had when this search began.
    soups_before: u64,
    /// The apgcodes that have been seen.
    known: FxHashSet<String>,
    /// The cells of the largest still life so far.
    most_cells: u64,
    /// The most generations that a soup has taken to settle so far.
    longest_life: u64,
}

impl News {
    /// Starts to report on a search. `left` is the number of soups still to be searched, if the
    /// search has an end.
    pub fn new(haul: &Haul, left: Option<u64>) -> Self {
        let (bar, template) = match left {
            Some(left) => (ProgressBar::new(left), "{wide_bar} {percent:>3}% {elapsed}  {msg}"),
            None => (ProgressBar::no_length(), "{elapsed}  {msg}; Ctrl-C ends it"),
        };
        let mut news = Self {
            bar: std::io::stderr().is_terminal().then(|| bar.with_style(style(template))),
            next_draw: Instant::now() + REDRAWN_EVERY,
            soups_before: haul.coverage.soups(),
            known: FxHashSet::default(),
            most_cells: 0,
            longest_life: 0,
        };
        // This notes what the haul has already, so that none of it is announced as new.
        news.finds(haul);
        news
    }

    /// Prints the new finds and updates the bar, if a redraw is due.
    pub fn observe(&mut self, haul: &Haul) {
        let Some(bar) = self.bar.clone().filter(|_| Instant::now() >= self.next_draw) else {
            return;
        };
        self.next_draw = Instant::now() + REDRAWN_EVERY;
        self.finds(haul).into_iter().for_each(|find| bar.println(find));
        let soups = haul.coverage.soups();
        let rate = (soups - self.soups_before) as f64 / bar.elapsed().as_secs_f64();
        let kinds = counted(haul.kinds.len() as u64, "kind");
        bar.set_position(soups - self.soups_before);
        bar.set_message(format!(
            "{}, {} a second, {kinds}",
            counted(soups, "soup"),
            grouped(rate as u64)
        ));
    }

    /// Returns a line for each rare thing that is new: a kind of object that is no still life, a
    /// still life with more cells than any before, or a longer life than any before.
    fn finds(&mut self, haul: &Haul) -> Vec<String> {
        let first_number = haul.coverage.ranges().first().map_or(0, |range| range.numbers.start);
        let mut new: Vec<_> =
            haul.kinds.iter().filter(|(code, _)| !self.known.contains(*code)).collect();
        new.sort_by_key(|(_, kind)| kind.samples.first());
        let mut finds = Vec::new();
        for (apgcode, kind) in new {
            self.known.insert(apgcode.clone());
            let what = ObjectClass::of(apgcode);
            match what {
                ObjectClass::StillLife { cells } if cells <= self.most_cells => continue,
                ObjectClass::StillLife { cells } => self.most_cells = cells,
                _ => {}
            }
            let name = haul.name_of(apgcode).unwrap_or(apgcode);
            let speed = haul.speed_of(apgcode).map(|it| format!(", {it}")).unwrap_or_default();
            let news = format!("New {what}: {name}{speed}");
            finds.extend(kind.samples.first().map(|soup| (soup, news)));
        }
        if let Some(longest) = haul.longest.first().filter(|it| it.settled_at > self.longest_life) {
            self.longest_life = longest.settled_at;
            finds.push((
                &longest.soup,
                format!("Longest life yet: {} generations", grouped(longest.settled_at)),
            ));
        }
        let rare =
            finds.into_iter().filter(|(soup, _)| soup.number >= first_number + COMMON_WITHIN);
        rare.map(|(soup, find)| format!("{find}, in {}", haul.seed(soup))).collect()
    }
}

impl Drop for News {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
