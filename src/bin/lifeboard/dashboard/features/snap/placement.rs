//! The search behind the list, and the places that it finds.

use std::sync::{Arc, Mutex};

use lifeboard::analysis::objects::change::CensusChange;
use lifeboard::analysis::reactions::catalysts::{Catalyst, CatalystSearch, TrialOutcome};
use lifeboard::engine::{Resources, Snapshot};
use lifeboard::life::{Cells, Point, Rect, Result, Rule};
use rustc_hash::FxHashMap;

use crate::dashboard::context::Context;
use crate::dashboard::jobs::{Job, lock};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Item, RowLabel};
use crate::dashboard::wording::{Names, fitted, outcome};

/// The most generations that the search looks ahead for a hit.
const MOST_GENERATIONS: u128 = 1000;
/// The search looks at least this far ahead, however many cells the board has.
const FEWEST_GENERATIONS: u128 = 100;
/// Between those two limits, the search looks ahead by this number divided by the population, so
/// that a fuller board is run for fewer generations.
const CELLS_IN_ALL_GENERATIONS: u128 = 2_000_000;

/// What to search for: places for a part on `board`, near the cell `near`.
pub struct Query {
    pub board: Snapshot,
    /// The part's name and cells, or `None` for the common catalysts and reflectors.
    pub part: Option<(String, Cells)>,
    pub near: Point,
}

/// One place where a part is hit and survives. It is a row of the list.
#[derive(Clone)]
pub struct SnapPlacement {
    pub catalyst: Catalyst,
    /// What the part does, in words such as `eats the glider`.
    pub effect: Arc<str>,
    /// Whether the part is of use in a circuit. It is if it removes something, adds nothing but
    /// spaceships, and does not change the period.
    is_clean: bool,
    /// The square of its distance from the place that was asked about.
    distance: i64,
}

impl Query {
    /// Starts the search in the background. The job adds to `found` as it goes. Its progress is the
    /// name of the part that it is trying.
    pub fn start(
        self,
        found: Arc<Mutex<Vec<SnapPlacement>>>,
        context: &Context,
    ) -> Job<Result<()>, String> {
        let resources = Resources {
            threads: context.settings.resources().threads,
            ..context.settings.resources_on_the_side()
        };
        let names = context.names().clone();
        context.services.jobs.start(move |control| {
            let resources = &resources.with_cancel(control.cancel());
            let seed = self.board.without_history();
            let near = self.near;
            let generations = (CELLS_IN_ALL_GENERATIONS / seed.board.population().max(1))
                .clamp(FEWEST_GENERATIONS, MOST_GENERATIONS);
            let rule = seed.rule.clone();
            let search = CatalystSearch::new(seed, Some(near), generations as u64, resources)?;
            let parts = match self.part {
                Some((name, cells)) => vec![search.part(
                    &name,
                    &self.board.rule.cells_without_history(&cells).unwrap_or(cells),
                )?],
                None => search.common_parts()?,
            };
            for part in parts {
                control.report(part.name.clone());
                search.place(&part, &|catalysts| {
                    // The catalysts of one call share an outcome, so the first stands for all.
                    let (effect, is_clean) =
                        effect_of(&catalysts[0].outcome, &search, &rule, &names);
                    let placed = |catalyst: Catalyst| {
                        let Point { x, y } = catalyst.cells.bounds()?.centre() - near;
                        Some(SnapPlacement {
                            catalyst,
                            effect: effect.clone(),
                            is_clean,
                            distance: x * x + y * y,
                        })
                    };
                    lock(&found).extend(catalysts.into_iter().filter_map(placed));
                    control.report(part.name.clone());
                })?;
            }
            Ok(())
        })
    }
}

/// Returns the words for an outcome, and whether it is a clean one.
fn effect_of(
    outcome: &TrialOutcome,
    search: &CatalystSearch,
    rule: &Rule,
    names: &Names,
) -> (Arc<str>, bool) {
    // A gun or a puffer is a source of objects. If the board is one and the part stops it, there
    // are no censuses to compare. If it goes on, only its spaceships are compared.
    let change = CensusChange::between(search.seed_alone.census(), &outcome.objects);
    let change = match search.seed_alone.fate().is_a_source() {
        true if outcome.spares_the_source => change.of_the_ships(),
        true => {
            let source = search.seed_alone.kind().to_lowercase();
            return (format!("leaves the {source} wrecked").into(), false);
        }
        false => change,
    };
    let is_clean = !change.lost.is_empty() && change.gained.iter().all(|it| it.direction.is_some());
    // A part may catch one glider as a boat and let the next take that away, which doubles the
    // period.
    let new_period = outcome
        .period
        .filter(|_| outcome.is_hit_again && outcome.period != search.seed_alone.period());
    let remark = new_period.map(|period| format!(", at period {period}")).unwrap_or_default();
    ((outcome::effect(&change, rule, names) + &remark).into(), is_clean && new_period.is_none())
}

/// Sorts the placements into groups with the same effect. Clean effects come first, and then the
/// groups are in the order of their nearest placements. Within a group, the nearest comes first.
pub fn sort(placements: &mut [SnapPlacement]) {
    let mut nearest: FxHashMap<Arc<str>, i64> = FxHashMap::default();
    for it in &*placements {
        nearest
            .entry(it.effect.clone())
            .and_modify(|least| *least = it.distance.min(*least))
            .or_insert(it.distance);
    }
    placements.sort_by_cached_key(|it| {
        let cells = Vec::from_iter(it.catalyst.cells.points());
        (!it.is_clean, nearest[&it.effect], it.effect.clone(), it.distance, cells)
    });
}

impl SnapPlacement {
    /// Returns a title such as `eater 1 at (12,-4)`, which has the place of the part's top left.
    pub fn title(&self) -> String {
        let corner = self.catalyst.cells.bounds().map(Rect::corner).unwrap_or_default();
        format!("{} at {corner}", self.catalyst.part())
    }
}

impl PartialEq for SnapPlacement {
    fn eq(&self, other: &Self) -> bool {
        self.distance == other.distance && self.catalyst.cells == other.catalyst.cells
    }
}

impl Item for SnapPlacement {
    const COLUMNS: u16 = 38;
    const KEEPS_ITS_HEADINGS: bool = true;

    fn label(&self) -> RowLabel {
        RowLabel {
            name: self.title(),
            detail: format!("hit at {}", fitted(self.catalyst.hit_at(), 7)),
            role: Role::Text,
        }
    }

    fn heading(&self) -> &str {
        &self.effect
    }
}
