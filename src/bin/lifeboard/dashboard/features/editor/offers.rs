//! The buttons and keys that the editor offers with each tool.

use super::Editor;
use super::shapes::DrawnShape;
use super::tools::Tool;
use crate::dashboard::context::{Context, Paint};
use crate::dashboard::document::UndoOrRedo;
use crate::dashboard::input::ARROWS;
use crate::dashboard::input::Action::*;
use crate::dashboard::offer::{MENU, Offer, button, hint, unshown};

impl Editor {
    pub(super) fn own_offers(&self, context: &Context) -> Vec<Offer> {
        let has_states = context.timeline().snapshot().rule.states() > 2;
        let stateful = |offer: Offer| {
            offer.disabled_if(!has_states, "This rule has only the two states, alive and dead.")
        };
        let mut offers = match self.tool {
            Tool::Selection { .. } => vec![
                button(&[Copy], "Copy"),
                button(&[Cut], "Cut"),
                button(&[Lift], "Move"),
                button(&[Rotate], "Turn"),
                button(&[FlipAcross], "Flip"),
                button(&[Clear], "Delete"),
                button(&[Tools], "Tools"),
                button(&[About], "Facts"),
                hint(ARROWS, "resize"),
                hint(&[Unknown], "make unknown"),
                hint(&[FlipOver], "flip upside down"),
                hint(&[StepBack, Step], "phase"),
                hint(&[Save], "save"),
                button(&[Cancel], "Done").with_tip("Ends the selection, and keeps the cells."),
            ],
            Tool::Shape { anchor, .. } => vec![
                button(&[Line], "Line").on_if(self.is_drawing(DrawnShape::Line)),
                button(&[Rectangle], "Rectangle").on_if(self.is_drawing(DrawnShape::Rectangle)),
                button(&[Ellipse], "Ellipse").on_if(self.is_drawing(DrawnShape::Ellipse)),
                button(&[Undo], "Undo"),
                button(&[Tools], "Tools"),
                hint(&[Toggle], if anchor.is_some() { "draw it" } else { "start here" }),
                hint(ARROWS, "move"),
                button(&[Cancel], "Done")
                    .with_tip("Puts this tool down, and keeps what you have drawn."),
            ],
            tool => vec![
                button(&[Confirm], "Run").with_tip("Ends the drawing, and runs the board."),
                button(&[Pen], "Pen").on_if(tool == Tool::Pen(Paint::Alive)),
                button(&[Eraser], "Eraser").on_if(tool == Tool::Pen(Paint::Dead)),
                button(&[Select], "Select"),
                button(&[Undo], "Undo").disabled_if(
                    !context.timeline().can_go(UndoOrRedo::Undo),
                    "There is nothing to undo.",
                ),
                button(&[Tools], "Tools"),
                button(&[EmptyBoard], "Empty"),
                button(&[Step], "Step"),
                hint(&[Toggle], if self.has_just_drawn { "run" } else { "toggle" }),
                hint(ARROWS, "move"),
                stateful(hint(&[PreviousState, NextState], "state")),
                hint(&[MakeStill], "make it still").shown_if(!has_states),
                hint(&[About], "facts"),
                hint(&[Unknown], "unknown").shown_if(!has_states),
                hint(&[Browse], "patterns"),
                hint(&[Save], "save"),
                hint(&[Colouring], "colouring"),
                button(&[Cancel], "Done")
                    .with_tip("Ends the drawing, and keeps what you have drawn."),
            ],
        };
        offers.extend([
            unshown(&[
                Lift,
                Rotate,
                FlipAcross,
                FlipOver,
                Fill,
                RandomFill,
                Invert,
                ClearOutside,
                Tile,
            ])
            .disabled_if(self.selection(context).is_none(), "Select some cells first."),
            unshown(&[Line, Rectangle, Ellipse, Flood, Mirror]),
            unshown(&[MakeStill, FindOscillator, FindSpaceship, Synthesize]),
            stateful(unshown(&[NextState, PreviousState, ReplaceState, PickState])),
            unshown(&[Confirm, Toggle, Pen, Eraser, Unknown, Select, SelectAll, Cut, Clear]),
            unshown(&[Faster, Slower, StepSize, Fit, Theme]),
            MENU,
        ]);
        offers
    }

    fn is_drawing(&self, wanted: DrawnShape) -> bool {
        matches!(self.tool, Tool::Shape { shape, .. } if shape == wanted)
    }
}
