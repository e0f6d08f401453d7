//! [`Pattern`], which is a set of cells together with what a pattern file says about them.

use super::{
    Axis, Cells, CellsBuilder, Density, Description, Point, Rect, Result, Rule, RuleSpec, Size,
    Soup, Space, Topology,
};

/// Live cells, with what a pattern file says about them: a rule, a board, a name.
///
/// Parse one from coordinates, a picture, an apgcode or the text of a pattern file:
///
/// ```
/// use lifeboard::Pattern;
///
/// let domino: Pattern = "(0,1)|(0,2)".parse()?;
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// assert_eq!((domino.population(), glider.population()), (2, 5));
/// # Ok::<(), lifeboard::Error>(())
/// ```
///
/// Cloning is cheap, and a regular pattern takes little room however many cells it has.
#[derive(Debug, Clone, Default)]
pub struct Pattern {
    pub(crate) cells: Cells,
    pub(crate) rule: Option<Rule>,
    /// The universe that the pattern names. This is `None` for bare cells, which go into whichever
    /// universe is at hand.
    pub(crate) space: Option<Space>,
    /// The generation that the cells are at.
    pub(crate) generation: u64,
    pub(crate) description: Description,
    /// Whether it was read from a file that has nothing in it but blanks, or one colour.
    pub(crate) is_blank: bool,
    /// The format that the pattern's text was taken to be in, such as "RLE".
    pub(crate) format_name: Option<String>,
    pub(crate) frame: Option<PatternFrame>,
}

/// The whole rectangle that a picture, an image or the header of an RLE gives, with its empty
/// margins. Its coordinates are those of the cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PatternFrame {
    pub(crate) rect: Rect,
    /// Whether the file also says where the cells are, so that they are not placed by the frame.
    pub is_fixed: bool,
}

impl Pattern {
    pub(crate) const BLANK: &str = "it is blank, so there are no cells";

    /// Makes a pattern from a picture, top row first, with its middle at (0,0). Rows may differ in
    /// length.
    pub fn from_rows<Row: AsRef<[bool]>>(rows: &[Row]) -> Self {
        let width = rows.iter().map(|row| row.as_ref().len()).max().unwrap_or(0);
        let corner = Rect::centred(width as i64, rows.len() as i64).corner();
        let points = rows.iter().zip(0..).flat_map(|(row, y)| {
            let live = row.as_ref().iter().zip(0..).filter(|(alive, _)| **alive);
            live.map(move |(_, x)| corner + Point::new(x, y))
        });
        Cells::from_points(points).into()
    }

    /// Makes a pattern with live cells at exactly these `(x, y)`.
    ///
    /// # Errors
    ///
    /// If a coordinate is outside `-2^61..2^61`, or the pattern is past the size limit.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Self> {
        let mut builder = CellsBuilder::default();
        for (x, y) in cells {
            builder.add_run(Point::new(x, y), 1)?;
        }
        Ok(builder.finish()?.into())
    }

    /// Makes random cells about (0,0), of which the share `density` is alive. The same arguments
    /// give the same cells in every release, and they are the cells of the seed
    /// `soup:NUMBER:WIDTHxHEIGHT`.
    ///
    /// # Errors
    ///
    /// If a side is 0, the area is past the size limit, or `density` is not between 0 and 1.
    pub fn soup(number: u64, width: usize, height: usize, density: f64) -> Result<Self> {
        let size = Size::new(width as u64, height as u64)?;
        Ok(Soup { number, size, density: Density::new(density)? }.cells()?.into())
    }

    /// Returns the same pattern, `dx` cells to the right and `dy` down.
    ///
    /// # Errors
    ///
    /// If a cell would be outside `-2^61..2^61`.
    pub fn moved(&self, dx: i64, dy: i64) -> Result<Self> {
        Ok(Self { cells: self.cells.moved(Point::new(dx, dy))?, frame: None, ..self.clone() })
    }

    /// Returns the pattern after a quarter turn clockwise about the cell (0,0). If it has a bounded
    /// board, the two turn together about its middle. The rule does not turn, which matters for one
    /// such as a hexagonal rule.
    ///
    /// # Errors
    ///
    /// As [`Pattern::moved`].
    pub fn rotated(&self) -> Result<Self> {
        self.turned(Cells::rotated, Space::rotated)
    }

    /// Returns the pattern with left and right swapped, so that x becomes -x. If it has a bounded
    /// board, the two are mirrored together about the board's middle. To swap top and bottom
    /// instead, follow this with two quarter turns.
    ///
    /// # Errors
    ///
    /// As [`Pattern::moved`].
    pub fn flipped(&self) -> Result<Self> {
        self.turned(Cells::mirrored, Space::mirrored)
    }

    /// Turns or mirrors the cells with `turn`, and their board with `turn_space`.
    ///
    /// `turn` ends by mirroring x to -1 - x, about the line between columns -1 and 0. That line is
    /// the middle of a board of even width. If the width is odd or endless, the middle is column 0
    /// itself, so the result is moved one cell to the right.
    fn turned(&self, turn: fn(&Cells) -> Cells, turn_space: fn(Space) -> Space) -> Result<Self> {
        let space = self.space.map(turn_space);
        let width = space.map(|it| it.rect().width).filter(|&width| width < Rect::PLANE.width);
        let shift = Point::new(width.map_or(1, |width| width % 2), 0);
        let placed = |cells: &Cells| -> Result<Cells> {
            let turned = turn(cells).moved(shift)?;
            let shifted_twist = Topology::Klein { mirrored: Axis::X, is_shifted: true };
            let Some(Space::Bounded(size, _)) =
                space.filter(|it| it.topology() == Some(shifted_twist))
            else {
                return Ok(turned);
            };
            // This twist is about a line half a cell left of the middle, and no suffix names its
            // mirror image. So the cells go one column to the left, round the untwisted edge.
            let board = size.rect();
            let [left, wrapped] = [-1, board.width - 1].map(|dx| turned.moved(Point::new(dx, 0)));
            Ok(left?.union(&wrapped?).intersection(&Cells::filled(board)))
        };
        let turned_frame = |frame: PatternFrame| {
            let rect = placed(&Cells::filled(frame.rect)).ok()?.bounds()?;
            Some(PatternFrame { rect, ..frame })
        };
        let frame = self.frame.and_then(turned_frame);
        Ok(Self { cells: placed(&self.cells)?, space, frame, ..self.clone() })
    }

    /// Returns the live cells of both patterns, in the state of `other` where they overlap. The
    /// rule, the board and the name are this pattern's.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self { cells: self.cells.union(&other.cells), frame: None, ..self.clone() }
    }

    /// Returns the number of cells that are not in state 0.
    pub fn population(&self) -> u128 {
        self.cells.population()
    }

    /// Returns the smallest rectangle that holds every live cell, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.cells.bounds()
    }

    /// Returns the `(x, y)` of every live cell, in no promised order.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> + use<> {
        self.cells.points().map(|point| (point.x, point.y))
    }

    /// Returns the cells as the engine and the analysis take them.
    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// Returns a pattern that has other cells, and is like this one in all else.
    #[must_use]
    pub fn with_cells(&self, cells: Cells) -> Self {
        Self { cells, frame: None, is_blank: false, ..self.clone() }
    }

    /// Returns the universe that the pattern names. Bare cells name none, and go into whichever
    /// universe is at hand.
    pub fn space(&self) -> Option<Space> {
        self.space
    }

    /// Returns the generation that the cells are at.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Gives the pattern a rule. From a History or a Super rule to any other, only the living
    /// cells are kept.
    pub fn set_rule(&mut self, rule: Rule) {
        self.cells = self.cells_under(&rule);
        self.rule = Some(rule);
    }

    /// Gives the pattern a name. An empty one takes the name away.
    pub fn set_name(&mut self, name: &str) {
        self.description.set_name(name);
    }

    /// Adds a comment, of one line or of several.
    pub fn add_comment(&mut self, comment: &str) {
        for line in comment.split('\n') {
            self.description.add_comment(line);
        }
    }

    /// Returns the rule that the pattern's file names.
    pub fn rule(&self) -> Option<&Rule> {
        self.rule.as_ref()
    }

    /// Returns the name that the pattern's file gives it.
    pub fn name(&self) -> Option<&str> {
        self.description.name()
    }

    /// Returns the comment lines of the pattern's file, free of control characters.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.description.comments()
    }

    /// Returns what is worth knowing about a file that was read rightly, which is only that it was
    /// blank. Anything that leaves a doubt about the cells is an error.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.is_blank.then_some(Self::BLANK).into_iter()
    }

    /// Returns the cells as they are to be run under `rule`. If the pattern is under a History or
    /// a Super rule and `rule` has no marks, those are only the living cells.
    pub(crate) fn cells_under(&self, rule: &Rule) -> Cells {
        match &self.rule {
            Some(own) if own.keeps_history() && !rule.keeps_history() => {
                self.cells.with_states(|state| state % 2)
            }
            _ => self.cells.clone(),
        }
    }

    /// Returns the cells as they are to be put into `space`, to run under `rule`.
    ///
    /// Where there are edges, it is the frame that is centred, so that the margins are kept. If
    /// that would put a cell over an edge, or on the plane, the live cells are centred.
    pub(crate) fn cells_on(&self, space: Space, rule: &Rule) -> Cells {
        let cells = self.cells_under(rule);
        let by_the_frame = |PatternFrame { rect, .. }| {
            let moved =
                cells.moved(Rect::centred(rect.width, rect.height).corner() - rect.corner());
            moved.ok().filter(|it| it.bounds().is_some_and(|bounds| space.rect().covers(bounds)))
        };
        let Some(frame) = self.frame.filter(|frame| !frame.is_fixed) else { return cells };
        let has_lost_marks = cells.population() < self.cells.population();
        match (space != Space::Plane).then(|| by_the_frame(frame)).flatten() {
            Some(placed) => placed,
            None if has_lost_marks => cells.centred(),
            None => cells,
        }
    }

    /// Sets the cells of a picture that has no position, and centres the live ones. `frame` is the
    /// whole picture, in the coordinates of `cells`.
    pub(crate) fn set_framed_cells(&mut self, cells: &Cells, frame: Rect) {
        self.cells = cells.centred();
        let corner = |cells: &Cells| cells.bounds().map(Rect::corner).unwrap_or_default();
        let rect = frame.moved(corner(&self.cells) - corner(cells));
        self.frame = Some(PatternFrame { rect, is_fixed: false });
    }

    /// Moves the cells so that the top left of their frame is at `corner`, for good.
    pub(crate) fn fix_the_frame_at(&mut self, corner: Point) -> Result<()> {
        let Some(frame) = &mut self.frame else { return Ok(()) };
        let by = corner - frame.rect.corner();
        self.cells = self.cells.moved(by)?;
        *frame = PatternFrame { rect: frame.rect.moved(by), is_fixed: true };
        Ok(())
    }

    /// Returns the pattern's rule and universe. If it names none, they are Life and the plane.
    pub fn rule_spec(&self) -> RuleSpec {
        let rule = self.rule.clone().unwrap_or_default();
        RuleSpec { rule, space: self.space.unwrap_or_default() }
    }

    pub(crate) fn set_rule_spec(&mut self, spec: RuleSpec) {
        self.rule = Some(spec.rule);
        self.space = Some(spec.space);
    }
}

impl From<Cells> for Pattern {
    fn from(cells: Cells) -> Self {
        Self { cells, ..Self::default() }
    }
}
