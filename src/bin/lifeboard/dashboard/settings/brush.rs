//! What every tool draws with: a state, and perhaps a mirror or a rotation that repeats each
//! stroke.

use lifeboard::engine::Snapshot;
use lifeboard::life::{Cells, Point, Rule, Symmetry};

/// The state and the symmetry that the tools draw with.
#[derive(Clone, Copy)]
pub struct Brush {
    /// The state that drawn cells get. It is never 0.
    pub state: u8,
    pub repeats: Repeats,
    /// The centre of the symmetry with both coordinates doubled, so that whole numbers can also
    /// give a centre that lies between cells.
    pub double_centre: Point,
}

/// The mirrors and rotations in which each stroke is repeated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeats {
    Off,
    Sideways,
    UpAndDown,
    Both,
    HalfTurn,
    AllTurns,
    All,
}

impl Default for Brush {
    fn default() -> Self {
        Self { state: 1, repeats: Repeats::Off, double_centre: Point::ORIGIN }
    }
}

impl Brush {
    /// Returns the brush as it draws under `rule`, which is in state 1 if the rule lacks its own.
    pub fn under(self, rule: &Rule) -> Self {
        let is_a_state = u16::from(self.state) < rule.states();
        Self { state: if is_a_state { self.state } else { 1 }, ..self }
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
        let across = Symmetry::flip_across(is_hexagonal);
        let over = Symmetry::flip_over(is_hexagonal);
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
}
