//! The job that searches soups for the hunt, and the rows of the list that it fills.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lifeboard::engine::Resources;
use lifeboard::life::count::counted;
use lifeboard::life::{GENERATION_LIMIT, MemoryUse, Result};
use lifeboard::search::{self, Haul, ObjectClass, SoupId, SoupIdRange};
use lifeboard::seed::Seed;

use crate::collection::SearchText;
use crate::dashboard::context::{Context, Message};
use crate::dashboard::jobs::Job;
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Item, RowLabel};
use crate::dashboard::wording::{Names, fitted};

const REPORTED_EVERY: Duration = Duration::from_millis(250);
/// An object is rare if it takes more soups than this to find one.
const SOUPS_FOR_A_RARE_ONE: u64 = 100;

pub struct HuntProgress {
    pub haul: Haul,
    pub soups_per_second: f64,
}

/// Starts a search that goes on until it fails or its job is dropped. `haul` holds the results of
/// the soups of `root` that have been searched so far, which are numbered from 0. The search goes
/// on from the next number, and reports copies of the growing haul as its progress.
pub fn start_searching(
    mut haul: Haul,
    root: Arc<str>,
    context: &Context,
) -> Job<Result<()>, HuntProgress> {
    // Unless the settings say otherwise, one core is left for the keys and the screen.
    let resources = context.settings.resources();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = resources.threads.or(NonZeroUsize::new((cores - 1).max(1)));
    let resources = Resources { threads, ..resources.share(MemoryUse::Auxiliary) };
    context.services.jobs.start_endless(move |control| {
        let before = haul.coverage.soups();
        let started = Instant::now();
        let mut next_report = started;
        search::search(
            &mut haul,
            &[SoupIdRange { root, numbers: before..GENERATION_LIMIT }],
            &resources.with_cancel(control.cancel()),
            &mut |haul| {
                let soups = haul.coverage.soups() - before;
                if soups > 0 && Instant::now() >= next_report {
                    next_report = Instant::now() + REPORTED_EVERY;
                    let soups_per_second = soups as f64 / started.elapsed().as_secs_f64();
                    control.report(HuntProgress { haul: haul.clone(), soups_per_second });
                }
            },
        )
    })
}

/// Which of the finds are listed.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kinds {
    #[default]
    All,
    /// The objects that the notebook did not have before.
    New,
    StillLifes,
    Oscillators,
    Spaceships,
    /// The patterns that grow for ever, such as puffers.
    Growing,
}

impl Kinds {
    /// Returns the next variant in the order of their declaration. After the last comes `All`
    /// again.
    pub fn next(self) -> Self {
        [Self::New, Self::StillLifes, Self::Oscillators, Self::Spaceships, Self::Growing, Self::All]
            [self as usize]
    }

    /// Returns the text that this choice adds to the end of the hunt's title.
    pub fn in_the_title(self) -> &'static str {
        ["", ": new", ": still lifes", ": oscillators", ": spaceships", ": puffers"][self as usize]
    }

    pub fn include(self, find: &Find) -> bool {
        let kind = match ObjectClass::of(&find.apgcode) {
            ObjectClass::StillLife { .. } => Self::StillLifes,
            ObjectClass::Oscillator { .. } => Self::Oscillators,
            ObjectClass::Spaceship { .. } => Self::Spaceships,
            ObjectClass::Growth => Self::Growing,
        };
        self == kind || self == Self::All || (self == Self::New && find.is_new)
    }
}

/// One kind of object, and the first soup that has made it.
#[derive(Clone)]
pub struct Find {
    pub apgcode: String,
    name: Option<String>,
    /// The speed of a spaceship, such as `c/4 diagonal`.
    speed: Option<String>,
    /// Whether the notebook did not have it before.
    is_new: bool,
    /// How many objects of this kind have been found.
    pub count: u64,
    soup: SoupId,
    /// How many soups have been searched.
    soups: u64,
}

impl Find {
    /// Returns the finds, rarest first. Among equally rare ones, still lifes come last. After that
    /// they are in the order of their soups' numbers, so that a new find does not push earlier ones
    /// down. `names` are the user's own names for objects, which take precedence.
    pub fn all_of(haul: &Haul, names: &Names, is_new: impl Fn(&str) -> bool) -> Vec<Self> {
        let mut finds = Vec::new();
        let soups = haul.coverage.soups();
        for (apgcode, kind) in &haul.kinds {
            let name = names.get(apgcode).map(String::as_str).or(haul.name_of(apgcode));
            let find = |soup: &SoupId| Self {
                apgcode: apgcode.clone(),
                name: name.map(str::to_owned),
                speed: haul.speed_of(apgcode),
                is_new: is_new(apgcode),
                count: kind.count,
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
        self.name.clone().unwrap_or_else(|| self.sort())
    }

    /// Returns words such as `period 2 oscillator` or `c/4 diagonal spaceship`.
    fn sort(&self) -> String {
        let spaceship = self.speed.as_ref().map(|speed| format!("{speed} spaceship"));
        spaceship.unwrap_or_else(|| ObjectClass::of(&self.apgcode).to_string())
    }

    /// Returns its name followed by what sort of object it is, or only the sort if it has no name.
    pub fn title(&self) -> String {
        self.name.as_ref().map_or_else(|| self.sort(), |name| format!("{name}, {}", self.sort()))
    }

    /// Returns what the filter finds it by: its name, its code, its kind, and its period as `period
    /// 3` or `p3`.
    pub fn search_text(&self) -> SearchText {
        let period = match ObjectClass::of(&self.apgcode) {
            ObjectClass::Oscillator { period } | ObjectClass::Spaceship { period } => {
                format!("p{period} period {period}")
            }
            ObjectClass::StillLife { .. } => "p1 period 1".into(),
            ObjectClass::Growth => String::new(),
        };
        let novelty = if self.is_new { "new" } else { "" };
        SearchText::new(
            [&*self.name(), &self.apgcode].into_iter(),
            [&*self.title(), &period, novelty].into_iter(),
        )
    }

    /// Returns its soup as any Life program reads it, with the rule, the soup's id, and what it
    /// makes.
    pub fn soup_as_rle(&self, haul: &Haul) -> Vec<u8> {
        let mut soup = haul.soup(&self.soup);
        soup.add_comment(&format!("This soup makes {} ({}).", self.apgcode, self.title()));
        let mut text = Vec::new();
        soup.write_for_a_post(&mut text).expect("a soup is small, and memory takes any text");
        text
    }

    fn is_still(&self) -> bool {
        matches!(ObjectClass::of(&self.apgcode), ObjectClass::StillLife { .. })
    }

    /// Returns what to type to get its soup.
    pub fn source(&self, haul: &Haul) -> String {
        haul.seed(&self.soup)
    }

    pub fn soup(&self, haul: &Haul) -> Seed {
        Seed::of_pattern(haul.symmetry.pattern(&self.soup.to_string()), Some(self.source(haul)))
    }

    /// Returns the text for below the preview: how often it turns up, the seed of its soup, and its
    /// apgcode.
    pub fn paragraphs(&self, haul: &Haul) -> Vec<Message> {
        let how_often = match self.count {
            1 => "Found once".to_owned(),
            // It turns up in at most every second soup. The division rounds to the nearest.
            count if 2 * count <= self.soups => {
                format!("One in about {}", counted((self.soups + count / 2) / count, "soup"))
            }
            count => format!("About {:.1} in each soup", count as f64 / self.soups as f64),
        };
        let how_often =
            how_often + if self.is_new { ". ★ It is new to your notebook." } else { "" };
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
    fn label(&self) -> RowLabel {
        RowLabel {
            name: if self.is_new { "★ " } else { "" }.to_owned() + &self.name(),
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
