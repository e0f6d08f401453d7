//! The buttons and the hints of a puzzle, at each step of an attempt.

use super::PuzzleGame;
use super::arena::{self, BACK_TO_THE_LIST};
use crate::dashboard::context::Context;
use crate::dashboard::input::Action::*;
use crate::dashboard::input::{ARROWS, LEAPS};
use crate::dashboard::offer::{Offer, button, hint, unshown};

const BACK_TO_THE_CELLS: &str = "Goes back to your cells.";
const TAKES_ALL_BACK: &str = "Takes back all your changes.";

impl PuzzleGame {
    pub(super) fn own_offers(&self, context: &Context) -> Vec<Offer> {
        let stop = button(&[Cancel], "Stop").with_tip(BACK_TO_THE_CELLS);
        let mut offers = match &self.showing {
            _ if self.judging.is_some() => return vec![stop],
            Some(showing) if !showing.is_over => {
                let skip = button(&[Confirm], "Skip to the end")
                    .with_tip("Shows at once what comes of it.");
                return vec![skip, hint(&[Slower, Faster], "speed"), stop];
            }
            Some(_) => self.offers_after_the_run(context),
            None => self.offers_for_editing(context),
        };
        let skip = hint(&[Skip], "skip")
            .disabled_if(self.entry.series.is_none(), "No puzzle follows this one.");
        offers.extend([
            hint(&[Neighbours], "neighbours"),
            skip.shown_if(self.win().is_none()),
            BACK_TO_THE_LIST,
        ]);
        offers
    }

    fn offers_for_editing(&self, context: &Context) -> Vec<Offer> {
        vec![
            button(&[Confirm], "Run").with_tip("Runs your cells, to see if they reach the goal."),
            self.offer_of_a_hint(),
            arena::offer_to_undo(context),
            button(&[Restart], "Reset")
                .with_tip(TAKES_ALL_BACK)
                .disabled_if(self.changes().is_empty(), "You have changed nothing yet."),
            hint(&[Toggle], "change the cell"),
            hint(ARROWS, "move"),
            unshown(LEAPS),
            unshown(&[Redo]),
        ]
    }

    fn offers_after_the_run(&self, context: &Context) -> Vec<Offer> {
        let play_again = button(&[Restart], "Play again").with_tip(TAKES_ALL_BACK);
        let mut offers = match (self.win(), self.entry.series) {
            (Some(_), Some(_)) => {
                vec![button(&[Confirm], "Next puzzle").with_tip("Goes on to it."), play_again]
            }
            (Some(_), None) => {
                vec![button(&[Confirm], "Improve it").with_tip(BACK_TO_THE_CELLS), play_again]
            }
            (None, _) => vec![
                button(&[Confirm], "Try again").with_tip(BACK_TO_THE_CELLS),
                self.offer_of_a_hint(),
                button(&[Restart], "Reset").with_tip(TAKES_ALL_BACK),
            ],
        };
        let is_at_the_start = context.timeline().intended_generation() == 0;
        offers.extend([
            button(&[StepBack], "Back")
                .with_tip("Shows the generation before this one.")
                .disabled_if(is_at_the_start, "This is the start."),
            button(&[Step], "Step").with_tip("Shows the next generation."),
            hint(&[Toggle], "back to your cells"),
            unshown(&[Slower, Faster]),
        ]);
        offers
    }

    fn offer_of_a_hint(&self) -> Offer {
        button(&[Hint], "Hint")
            .with_tip("Gives away one cell, and costs the third star.")
            .disabled_if(
                self.puzzle().answer.is_none(),
                "This puzzle's file has no answer to give away.",
            )
    }
}
