//! What is said and offered when a run is over, because it has died out or finished its count.

use lifeboard::life::Rule;
use lifeboard::life::count::counted;

use crate::dashboard::context::Screen;
use crate::dashboard::document::Timeline;
use crate::dashboard::document::analyst::Extinction;
use crate::dashboard::input::Action;
use crate::dashboard::wording::{self, fitted};

/// A run that is over within this many generations shows that its seed could not live.
const AT_ONCE: u64 = 3;
/// The smallest seed that lives under Conway's rule and changes. The advice may end with it.
pub const SEED_THAT_LIVES: &str = "(0,1)|(1,1)|(2,1)";

pub struct Ending {
    pub headline: String,
    pub advice: Option<String>,
    /// The actions to offer, with the words for their buttons.
    pub offers: [(Action, &'static str); 2],
}

impl Ending {
    /// Returns `None` if the run is not over, or the user is busy with something such as drawing.
    pub fn of(screen: &Screen) -> Option<Self> {
        let context = screen.context;
        if !screen.is_only_watching() {
            return None;
        }
        let again = (Action::Restart, "Run again");
        if let Some(extinction) = context.timeline().past_extinction() {
            let cause = wording::deaths(extinction);
            let at = fitted(extinction.generation, 13);
            return Some(Self {
                headline: format!("{cause} at generation {at}"),
                advice: Some(advice(extinction, context.timeline())),
                offers: [(Action::TypeSeed, "Type a seed"), again],
            });
        }
        let count = context.workspace.document.finished_count()?;
        Some(Self {
            headline: format!("Finished {}", counted(count.generations, "generation")),
            advice: None,
            offers: [again, (Action::RunOrPause, "Go on")],
        })
    }
}

/// Returns what to try after a run has died out.
fn advice(Extinction { generation, deaths, .. }: &Extinction, timeline: &Timeline) -> String {
    let start = &timeline.findings().keyframe;
    if !timeline.run().has_own_cells() {
        "Try another seed.".into()
    } else if generation - start.generation > AT_ONCE {
        "Try adding a cell, or moving one.".into()
    } else if deaths.overcrowding > deaths.underpopulation {
        "Cells need fewer neighbours. Try leaving gaps.".into()
    } else if start.rule == Rule::conway() {
        format!("Cells need 2 or 3 neighbours. Try {SEED_THAT_LIVES}")
    } else {
        "Cells need more neighbours. Try adding some.".into()
    }
}
