//! What every tool draws with: a state, and perhaps a mirror or a rotation that repeats each
//! stroke.

use lifeboard::engine::Snapshot;
use lifeboard::life::{Cells, Point, Rect, Symmetry, one_of};

use crate::dashboard::context::Context;
use crate::dashboard::widgets::Prompt;

/// The state and the symmetry that the tools draw with. The brush is kept in `Context::memory`, so
/// it lasts from one opening of the editor to the next.
#[derive(Clone, Copy)]
pub struct Brush {
    /// The state that drawn cells get. It is never 0.
    state: u8,
    repeats: Repeats,
    /// The centre of the symmetry with both coordinates doubled, so that whole numbers can also
    /// give a centre that lies between cells.
    double_centre: Point,
}

/// The mirrors and rotations in which each stroke is repeated. `REPEATS` describes each choice.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Repeats {
    Off,
    Sideways,
    UpAndDown,
    Both,
    HalfTurn,
    AllTurns,
    All,
}

/// Each choice of symmetry, with the word that the user types for it and a description for the
/// prompt. `Brush::symmetry` relies on `Off` being the first.
const REPEATS: [(&str, Repeats, &str); 7] = [
    ("off", Repeats::Off, "each stroke once"),
    ("sideways", Repeats::Sideways, "mirrored from left to right"),
    ("down", Repeats::UpAndDown, "mirrored from top to bottom"),
    ("both", Repeats::Both, "in both of those mirrors"),
    ("half", Repeats::HalfTurn, "again after half a turn"),
    ("turns", Repeats::AllTurns, "in every turn of the grid"),
    ("all", Repeats::All, "in every turn and every mirror"),
];

impl Default for Brush {
    fn default() -> Self {
        Self { state: 1, repeats: Repeats::Off, double_centre: Point::ORIGIN }
    }
}

impl Brush {
    /// Returns the brush that is in use. If the present rule lacks the state that was chosen, the
    /// brush that is returned draws in state 1.
    pub fn of(context: &Context) -> Self {
        let brush: Self = context.recall().copied().unwrap_or_default();
        let is_a_state = u16::from(brush.state) < context.timeline().snapshot().rule.states();
        Self { state: if is_a_state { brush.state } else { 1 }, ..brush }
    }

    pub fn state(self) -> u8 {
        self.state
    }

    /// Draws in `state` from now on, which must not be 0.
    pub fn set_state(state: u8, context: &mut Context) {
        context.memory::<Self>().state = state;
    }

    /// Returns the word for the brush's symmetry, or `None` if strokes are not repeated.
    pub fn symmetry(self) -> Option<&'static str> {
        REPEATS[1..].iter().find(|it| it.1 == self.repeats).map(|it| it.0)
    }

    /// Returns the cells of `stroke` together with their images under the brush's symmetry, all in
    /// the brush's state. They are wrapped round a torus, and any that lie off the board are left
    /// out.
    pub fn cells(self, stroke: Vec<Point>, present: &Snapshot) -> Cells {
        let space = present.board.space();
        let is_hexagonal = present.rule.is_hexagonal();
        let all: Vec<Symmetry> = if is_hexagonal {
            Symmetry::of_hexagons().collect()
        } else {
            Symmetry::of_squares().collect()
        };
        let (across, over) =
            (Symmetry::flip_across(is_hexagonal), Symmetry::flip_over(is_hexagonal));
        let is_wanted = |&way: &Symmetry| match self.repeats {
            Repeats::Off => false,
            Repeats::Sideways => way == across,
            Repeats::UpAndDown => way == over,
            Repeats::Both => [across, over, Symmetry::HALF_TURN].contains(&way),
            Repeats::HalfTurn => way == Symmetry::HALF_TURN,
            Repeats::AllTurns => !way.mirrors(),
            Repeats::All => true,
        };
        let copy = |way: Symmetry, cell: Point| {
            // Coordinates are doubled here, as the centre's are. An image with an odd coordinate
            // would fall between cells, and is left out. So is one that is far enough away to risk
            // an overflow.
            let centre = self.double_centre;
            let from_the_centre = Some(cell.times(2))
                .filter(|it| it.distance().max(centre.distance()) < 1 << 59)?
                - centre;
            let Point { x, y } = way.apply(from_the_centre) + centre;
            (x % 2 == 0 && y % 2 == 0).then_some(Point::new(x / 2, y / 2))
        };
        let copies = all
            .into_iter()
            .filter(is_wanted)
            .flat_map(|way| stroke.iter().filter_map(move |&cell| copy(way, cell)));
        let cells = stroke
            .iter()
            .copied()
            .chain(copies)
            .map(|cell| space.wrap(cell))
            .filter(|&cell| space.has(cell));
        Cells::from_points(cells).all_in_state(self.state)
    }

    /// Asks which mirror or rotation to draw with. The symmetry is about the middle of `area`.
    pub fn ask_for_a_symmetry(area: Rect, context: &mut Context) {
        let double_centre = match context.timeline().snapshot().rule.is_hexagonal() {
            true => area.centre().times(2),
            false => area.corner().times(2) + Point::new(area.width - 1, area.height - 1),
        };
        let advice = "Each stroke is repeated about the cell at the cursor, or about the middle \
                      of the selection.";
        let offer = if Self::of(context).repeats == Repeats::Off { "sideways" } else { "off" };
        let mut prompt =
            Prompt::new("Draw with a mirror or a rotation", offer, advice, move |context, word| {
                let repeats = one_of(word, &REPEATS.map(|(word, repeats, _)| (word, repeats)))?;
                *context.memory() = Self { repeats, double_centre, ..Self::of(context) };
                Ok(())
            });
        prompt.choices = REPEATS.map(|(word, _, effect)| (word.into(), effect.into())).into();
        context.services.open(prompt);
    }
}
