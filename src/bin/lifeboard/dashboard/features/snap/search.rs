//! The search behind the list.

use std::sync::{Arc, Mutex};

use lifeboard::analysis::reactions::{Part, PartKind, Reaction, ReactionSearch};
use lifeboard::engine::{Resources, Snapshot};
use lifeboard::life::{Cells, Point, Result};

use super::effect::Effect;
use crate::dashboard::context::Context;
use crate::dashboard::jobs::{Job, lock};

/// How far ahead the search looks for the hit of a catalyst, and of a ship or a gun. A ship costs
/// more for each generation, but needs few to reach whatever it starts near.
const FOR_A_CATALYST: Horizon = Horizon { fewest: 100, most: 1000, cells: 2_000_000 };
const FOR_A_SHIP: Horizon = Horizon { fewest: 24, most: 160, cells: 40_000 };

/// A number of generations that is smaller for a fuller board. Between its two limits, it is
/// `cells` divided by the population.
struct Horizon {
    fewest: u128,
    most: u128,
    cells: u128,
}

/// What to search for: places for a part on `board`, near the cell `near`.
pub struct Query {
    pub board: Snapshot,
    /// The part's name and cells, or `None` for the common catalysts and reflectors.
    pub part: Option<(String, Cells)>,
    pub near: Point,
}

/// Some reactions that have the same effect and touch in the same way.
pub type Finds = (Effect, Vec<Reaction>);

/// The name and the kind of the part that is being tried.
pub type Progress = (String, PartKind);

impl Query {
    /// Starts the search in the background. The job adds to `found` as it goes, and in the end says
    /// whether it has tried every place.
    pub fn start(
        self,
        found: Arc<Mutex<Vec<Finds>>>,
        context: &Context,
    ) -> Job<Result<bool>, Progress> {
        let resources = Resources {
            threads: context.settings.resources().threads,
            ..context.settings.resources_on_the_side()
        };
        let names = context.names().clone();
        context.services.jobs.start(move |control| {
            let resources = &resources.with_cancel(control.cancel());
            let seed = self.board.without_history();
            let rule = seed.rule.clone();
            let parts = match self.part {
                Some((name, cells)) => {
                    let cells = self.board.rule.cells_without_history(&cells).unwrap_or(cells);
                    vec![Part::new(&name, &cells, &rule, resources)?]
                }
                None => Part::common_catalysts(&rule, resources)?,
            };
            let generations = generations_for(&parts[0], seed.board.population());
            let search = ReactionSearch::new(seed, Some(self.near), generations, resources)?;
            let mut is_whole = true;
            for part in parts.into_iter().map(Arc::new) {
                let report = || control.report((part.name.clone(), part.kind));
                report();
                is_whole &= search.place(&part, &|reactions| {
                    // The reactions of one call share an outcome, so the first stands for all.
                    let effect = Effect::of(&reactions[0], search.seed_alone(), &rule, &names);
                    lock(&found).push((effect, reactions));
                    report();
                })?;
            }
            Ok(is_whole)
        })
    }
}

/// Returns how far ahead to look for a hit, on a board of this `population`.
fn generations_for(part: &Part, population: u128) -> u64 {
    let horizon = if part.kind == PartKind::Catalyst { FOR_A_CATALYST } else { FOR_A_SHIP };
    let generations = (horizon.cells / population.max(1)).clamp(horizon.fewest, horizon.most);
    generations as u64 + part.time_to_get_ready()
}
