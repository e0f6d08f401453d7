//! The names that the files in the user's pattern folders give to objects.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use lifeboard::life::Rule;
use rustc_hash::FxHashMap;

use crate::collection::names::{self, Names};
use crate::dashboard::jobs::{Job, Jobs};
use crate::dashboard::settings::Settings;

pub struct OwnNames {
    /// This is empty until `finding` has finished.
    by_rule: FxHashMap<Rule, Names>,
    finding: Option<Job<FxHashMap<Rule, Names>>>,
}

impl OwnNames {
    /// Starts to go through the user's pattern folders. A large collection takes a while, so the
    /// job rests for half of the time.
    pub(super) fn find(settings: &Settings, jobs: &Jobs) -> Self {
        const BURST: Duration = Duration::from_millis(10);
        let folders = settings.config.pattern_folders.clone();
        let resources = settings.resources_on_the_side();
        let finding = (!folders.is_empty()).then(|| {
            jobs.start(move |control| {
                let mut last_rest = Instant::now();
                names::in_folders(&folders, &resources.with_cancel(control.cancel()), &mut || {
                    if last_rest.elapsed() > BURST {
                        control.rest(BURST);
                        last_rest = Instant::now();
                    }
                })
            })
        });
        Self { by_rule: FxHashMap::default(), finding }
    }

    /// Takes the names, if they have been found.
    pub(super) fn update(&mut self) {
        if let Some(names) = Job::take_result(&mut self.finding) {
            self.by_rule = names;
        }
    }

    /// Returns the names for the objects of `rule`. LifeHistory has those of Life, and so on.
    pub fn under(&self, rule: &Rule) -> &Names {
        static NONE: LazyLock<Names> = LazyLock::new(Names::default);
        self.by_rule.get(&rule.without_history()).unwrap_or(&NONE)
    }
}
