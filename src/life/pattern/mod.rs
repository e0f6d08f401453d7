//! [`Pattern`], which is a set of cells together with what a pattern file says about them.

mod algebra;
mod frame;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

pub use frame::PatternFrame;

use super::{
    Cells, CellsBuilder, Density, Description, Point, Rect, Result, Rule, RuleSpec, Size, Soup,
    Space,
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
/// A pattern is a value. Two are equal if they have the same cells, in the same places and states,
/// under the same rule and in the same universe. One that names neither is under Life on the plane.
/// Names, comments and generations are not compared. It displays as RLE.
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

    /// Makes a pattern with a cell for each `(x, y, state)`. Of two states for one cell, the higher
    /// counts. With states above 1, it needs [a rule](Pattern::set_rule) that has them.
    ///
    /// # Errors
    ///
    /// As [`Pattern::from_cells`].
    pub fn from_states(cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Result<Self> {
        let mut by_state: BTreeMap<u8, Vec<(i64, i64)>> = BTreeMap::new();
        for (x, y, state) in cells.into_iter().filter(|&(_, _, state)| state > 0) {
            by_state.entry(state).or_default().push((x, y));
        }
        let mut all = Cells::default();
        for (state, cells) in by_state {
            all = all.union(&Self::from_cells(cells)?.cells.all_in_state(state));
        }
        Ok(all.into())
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

    /// Returns the `(x, y, state)` of every cell that is not in state 0, in no promised order.
    pub fn cells_with_states(&self) -> impl Iterator<Item = (i64, i64, u8)> + use<> {
        let cells = self.cells.clone();
        cells.points().map(move |cell| (cell.x, cell.y, cells.state(cell)))
    }

    /// Returns the state of a cell, which under a two-state rule is 0 or 1.
    pub fn state(&self, x: i64, y: i64) -> u8 {
        self.cells.state(Point::new(x, y))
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

    /// Replaces the comments.
    pub fn set_comments(&mut self, comments: impl IntoIterator<Item = impl AsRef<str>>) {
        self.description.retain_comments(|_| false);
        for comment in comments {
            self.add_comment(comment.as_ref());
        }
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
    /// a Super rule and `rule` has no history states, those are only the living cells.
    pub(crate) fn cells_under(&self, rule: &Rule) -> Cells {
        match &self.rule {
            Some(own) if own.keeps_history() && !rule.keeps_history() => {
                self.cells.with_states(|state| state % 2)
            }
            _ => self.cells.clone(),
        }
    }

    /// Returns the pattern's rule and universe. If it names none, they are Life and the plane.
    pub fn rule_spec(&self) -> RuleSpec {
        let rule = self.rule.clone().unwrap_or_default();
        RuleSpec { rule, space: self.space.unwrap_or_default() }
    }

    /// Returns the least generation from which the cells have the same future. That is 0, unless
    /// they are those that differ from a background that is alive only at odd generations.
    pub(crate) fn least_generation(&self) -> u64 {
        let RuleSpec { rule, space } = self.rule_spec();
        let is_alive_only_now =
            rule.is_background_alive(self.generation) && !rule.is_background_alive(0);
        u64::from(is_alive_only_now && space.extent().is_none())
    }

    /// Returns all that decides what becomes of the pattern.
    fn future(&self) -> (&Cells, RuleSpec, u64) {
        (&self.cells, self.rule_spec(), self.least_generation())
    }

    pub(crate) fn set_rule_spec(&mut self, spec: RuleSpec) {
        self.rule = Some(spec.rule);
        self.space = Some(spec.space);
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.future() == other.future()
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.future().hash(state);
    }
}

impl From<Cells> for Pattern {
    fn from(cells: Cells) -> Self {
        Self { cells, ..Self::default() }
    }
}
