//! Searching soups, and what has been found in them.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::dashboard::context::Context;
use crate::dashboard::jobs::Job;
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Item, Label, Message};
use crate::dashboard::wording::fitted;
use crate::engine::Resources;
use crate::life::count::counted;
use crate::life::{GENERATION_LIMIT, MemoryUse, Result};
use crate::search::{self, Haul, Id, IdRange, Sort};
use crate::seed::{self, Seed};

const REPORTED_EVERY: Duration = Duration::from_millis(250);
/// An object is rare if it takes more soups than this to find one.
const SOUPS_FOR_A_RARE_ONE: u64 = 100;

pub struct Progress {
    pub haul: Haul,
    pub soups_a_second: f64,
}

/// Goes on from `haul`, which has the first soups of `root`, until it fails or is dropped.
pub fn start_searching(
    mut haul: Haul,
    root: Arc<str>,
    context: &Context,
) -> Job<Result<()>, Progress> {
    // Unless the settings say otherwise, one core is left for the keys and the screen.
    let (resources, cores) =
        (context.settings.resources(), std::thread::available_parallelism().map_or(1, usize::from));
    let threads = resources.threads.or(NonZeroUsize::new((cores - 1).max(1)));
    let resources = Resources { threads, ..resources.share(MemoryUse::SideShow) };
    context.jobs.start_endless(move |control| {
        let (before, started) = (haul.coverage.soups(), Instant::now());
        let mut next_report = started;
        search::search(
            &mut haul,
            &[IdRange { root, numbers: before..GENERATION_LIMIT }],
            resources,
            &mut |haul| {
                let soups = haul.coverage.soups() - before;
                if soups > 0 && Instant::now() >= next_report {
                    next_report = Instant::now() + REPORTED_EVERY;
                    let soups_a_second = soups as f64 / started.elapsed().as_secs_f64();
                    control.report(Progress { haul: haul.clone(), soups_a_second });
                }
                control.flow()
            },
        )
    })
}

/// One kind of object, and the first soup that has made it.
#[derive(Clone)]
pub struct Find {
    pub apgcode: String,
    name: Option<&'static str>,
    pub count: u64,
    soup: Id,
    /// How many have been searched.
    soups: u64,
}

impl Find {
    /// Rarest first, and of those the ones that move. New ones go last, so that the top holds still.
    pub fn all_of(haul: &Haul) -> Vec<Self> {
        let (mut finds, soups) = (Vec::new(), haul.coverage.soups());
        for (apgcode, kind) in &haul.kinds {
            let (name, count) = (haul.name_of(apgcode), kind.count);
            let find = |soup: &Id| Self {
                apgcode: apgcode.clone(),
                name,
                count,
                soup: soup.clone(),
                soups,
            };
            finds.extend(kind.samples.first().map(find));
        }
        finds.sort_by_cached_key(|find| {
            (find.count, find.is_still(), find.soup.number, find.apgcode.clone())
        });
        finds
    }

    pub fn name(&self) -> String {
        self.name.map_or_else(|| Sort::of(&self.apgcode).to_string(), str::to_owned)
    }

    /// Its name, with its sort if that is not the same.
    pub fn title(&self) -> String {
        self.name()
            + &self.name.map(|_| format!(", {}", Sort::of(&self.apgcode))).unwrap_or_default()
    }

    fn is_still(&self) -> bool {
        matches!(Sort::of(&self.apgcode), Sort::StillLife { .. })
    }

    /// What to type to get its soup.
    pub fn source(&self, haul: &Haul) -> String {
        haul.seed(&self.soup)
    }

    pub fn soup(&self, haul: &Haul) -> Seed {
        Seed::of_pattern(
            seed::apg_soup(&self.soup.to_string(), haul.symmetry),
            Some(self.source(haul)),
        )
    }

    pub fn paragraphs(&self, haul: &Haul) -> Vec<Message> {
        let how_often = match self.count {
            1 => "Found once".to_owned(),
            count if 2 * count <= self.soups => {
                format!("One in about {}", counted((self.soups + count / 2) / count, "soup"))
            }
            count => format!("About {:.1} in each soup", count as f64 / self.soups as f64),
        };
        let soup = format!("Its soup is the seed {}", self.source(haul));
        vec![(how_often, Role::Text), (soup, Role::Muted), (self.apgcode.clone(), Role::Muted)]
    }
}

impl PartialEq for Find {
    fn eq(&self, other: &Self) -> bool {
        self.apgcode == other.apgcode
    }
}

impl Item for Find {
    fn label(&self) -> Label {
        Label {
            name: self.name(),
            detail: fitted(self.count, 9),
            role: if self.is_still() { Role::Text } else { Role::Accent },
        }
    }

    fn heading(&self) -> &'static str {
        match self.count {
            1 => "Found once",
            count if count.saturating_mul(SOUPS_FOR_A_RARE_ONE) < self.soups => "Rare",
            _ => "Common",
        }
    }
}
