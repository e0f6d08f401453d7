//! The brush as the editor uses it, and the prompt for its symmetry.

use lifeboard::life::{Point, Rect, one_of};

use crate::dashboard::context::Context;
use crate::dashboard::settings::{Brush, Repeats};
use crate::dashboard::widgets::Prompt;

/// Each choice of symmetry, with the word that the user types for it and a description for the
/// prompt.
const REPEATS: [(&str, Repeats, &str); 7] = [
    ("off", Repeats::Off, "each stroke once"),
    ("sideways", Repeats::Sideways, "mirrored from left to right"),
    ("down", Repeats::UpAndDown, "mirrored from top to bottom"),
    ("both", Repeats::Both, "in both of those mirrors"),
    ("half", Repeats::HalfTurn, "again after half a turn"),
    ("turns", Repeats::AllTurns, "in every turn of the grid"),
    ("all", Repeats::All, "in every turn and every mirror"),
];

/// Returns the brush as it draws under the rule of the board. A game has the plain brush.
pub fn in_use(context: &Context) -> Brush {
    if context.workspace.document.is_a_game() {
        return Brush::default();
    }
    context.settings.brush.under(&context.timeline().snapshot().rule)
}

/// Returns the word for the symmetry of `brush`, or `None` if strokes are not repeated.
pub fn symmetry_of(brush: Brush) -> Option<&'static str> {
    let (word, ..) = REPEATS.into_iter().find(|&(_, repeats, _)| repeats == brush.repeats)?;
    (brush.repeats != Repeats::Off).then_some(word)
}

/// Asks which mirror or rotation to draw with. The symmetry is about the middle of `area`.
pub fn ask_for_a_symmetry(area: Rect, context: &mut Context) {
    let double_centre = match context.timeline().snapshot().rule.is_hexagonal() {
        true => area.centre().times(2),
        false => area.corner().times(2) + Point::new(area.width - 1, area.height - 1),
    };
    let advice = "Each stroke is repeated about the cell at the cursor, or about the middle \
                      of the selection.";
    let offer = if context.settings.brush.repeats == Repeats::Off { "sideways" } else { "off" };
    let mut prompt =
        Prompt::new("Draw with a mirror or a rotation", offer, advice, move |context, word| {
            let repeats = one_of(word, &REPEATS.map(|(word, repeats, _)| (word, repeats)))?;
            context.settings.brush.repeats = repeats;
            context.settings.brush.double_centre = double_centre;
            Ok(())
        });
    prompt.choices = REPEATS.map(|(word, _, effect)| (word.into(), effect.into())).into();
    context.services.open(prompt);
}
