//! A round of "Who lives next?": some cells on a small board with walls, of which the player marks
//! those that are alive in the next generation.

use super::random::Dice;
use crate::engine::{Board, Resources, Snapshot, Universe};
use crate::life::{
    Cause, Cells, Error, Neighbourhood, Point, Rect, Result, Rule, Size, Space, Table, Topology,
};

/// How many boards are tried for one that is worth asking about. Under some rules none is.
const TRIES: usize = 300;

/// How much a round asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// The cell in the middle.
    OneCell,
    /// Three cells in a row.
    ThreeCells,
    /// Two rows of three.
    SixCells,
    /// A whole board, with four or five live cells.
    SmallBoard,
    /// A whole board, with about ten.
    LargeBoard,
}

impl Level {
    /// The levels, from the easiest.
    pub const ALL: [Self; 5] =
        [Self::OneCell, Self::ThreeCells, Self::SixCells, Self::SmallBoard, Self::LargeBoard];

    /// Returns what it is called.
    pub fn name(self) -> &'static str {
        match self {
            Self::OneCell => "One cell",
            Self::ThreeCells => "Three cells",
            Self::SixCells => "Six cells",
            Self::SmallBoard => "A small board",
            Self::LargeBoard => "A large board",
        }
    }

    /// Returns the level that follows, and how many rounds must be right to get there.
    pub fn next(self) -> Option<(Self, u64)> {
        match self {
            Self::OneCell => Some((Self::ThreeCells, 5)),
            Self::ThreeCells => Some((Self::SixCells, 3)),
            Self::SixCells => Some((Self::SmallBoard, 3)),
            Self::SmallBoard => Some((Self::LargeBoard, 3)),
            Self::LargeBoard => None,
        }
    }

    /// Returns whether every cell of the board is asked about.
    pub fn asks_for_all(self) -> bool {
        matches!(self, Self::SmallBoard | Self::LargeBoard)
    }

    fn board(self) -> Size {
        let (width, height) = match self {
            Self::OneCell => (3, 3),
            Self::ThreeCells => (5, 3),
            Self::SixCells => (5, 4),
            Self::SmallBoard => (5, 5),
            Self::LargeBoard => (8, 6),
        };
        Size::clamped(width, height)
    }

    /// Returns the live cells of a board. On a whole board they keep away from the walls, so that
    /// those make no difference.
    fn cells(self, dice: &mut Dice) -> Cells {
        let board = self.board().rect();
        let (area, fewest, most) = match self {
            Self::OneCell => (board, 1, 6),
            Self::ThreeCells => (board, 4, 7),
            Self::SixCells => (board, 5, 9),
            Self::SmallBoard => (board.grown(-1), 4, 5),
            Self::LargeBoard => (board.grown(-1), 8, 10),
        };
        let count = fewest + dice.below(most - fewest + 1);
        dice.cells(area, count)
    }
}

/// One question, with its answer.
#[derive(Debug, Clone)]
pub struct Round {
    /// The cells that are shown.
    pub now: Snapshot,
    /// The generation that follows.
    pub next: Snapshot,
    /// The cells that are asked about.
    pub asked: Rect,
    table: Table,
}

impl Round {
    /// Makes a round under `rule`. The same `number` gives the same round.
    ///
    /// # Errors
    ///
    /// If the rule has more than two states or a long range. A History rule counts as the rule that
    /// it is made from.
    pub fn new(rule: &Rule, level: Level, number: u64) -> Result<Self> {
        let rule = rule.without_history();
        let table = rule.table().ok_or(Error::unsupported(Self::NEEDS_CAUSES))?;
        let mut dice = Dice::new(number);
        let board = level.board().rect();
        let space = Space::Bounded(level.board(), Topology::Dead);
        let asked = if level.asks_for_all() { board } else { board.grown(-1) };
        // Left to chance, most single cells would be dead and stay so. So a case is chosen first.
        let causes = causes_under(table);
        let wanted = causes[dice.below(causes.len())];
        let resources = Resources::default();
        let mut now = Board::new(space, &Cells::default(), &resources)?;
        for _ in 0..TRIES {
            now = Board::new(space, &level.cells(&mut dice), &resources)?;
            let cause_at = |cell: Point| table.cause(now.neighbourhood(cell));
            let causes = Vec::from_iter(asked.points().map(cause_at));
            let has_life =
                causes.iter().any(|it| matches!(it, Cause::Survival | Cause::Reproduction));
            if causes.contains(&wanted) && (has_life || level == Level::OneCell) {
                break;
            }
        }
        let now = Snapshot { board: now, rule: rule.clone(), generation: 0 };
        let mut universe = Universe::new(now.clone(), &resources)?;
        universe.advance(1)?;
        Ok(Self { now, next: universe.snapshot(), asked, table: table.clone() })
    }

    /// Why there are no rounds under a rule, if [`Round::suits`] says so.
    pub const NEEDS_CAUSES: &str = "This game needs a rule with two states and no long range.";

    /// Returns whether there are rounds under `rule`.
    pub fn suits(rule: &Rule) -> bool {
        rule.without_history().has_causes()
    }

    /// Returns the right answer: those of the cells that are asked about which are alive next.
    pub fn answer(&self) -> Cells {
        self.next.board.cells_in(self.asked)
    }

    /// Returns the cells about which a player is wrong who has `marked` these, in reading order.
    pub fn mistakes(&self, marked: &Cells) -> Vec<Point> {
        let wrong = marked.differences(&self.answer());
        self.asked.points().filter(|&cell| wrong.contains(cell)).collect()
    }

    /// Returns the part of the rule that decides `cell`.
    pub fn cause(&self, cell: Point) -> Cause {
        self.table.cause(self.now.board.neighbourhood(cell))
    }

    /// Returns how many live neighbours `cell` has.
    pub fn live_neighbours(&self, cell: Point) -> u8 {
        self.table.live_neighbours(self.now.board.neighbourhood(cell))
    }
}

/// Returns each cause that some cell can have under `table`, once.
fn causes_under(table: &Table) -> Vec<Cause> {
    let mut causes = Vec::new();
    for cause in Neighbourhood::all().map(|block| table.cause(block)) {
        if !causes.contains(&cause) {
            causes.push(cause);
        }
    }
    causes
}
