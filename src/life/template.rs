//! [`Template`], which is a box of cells that are alive, dead or unknown.

use super::{Cells, Error, Point, Rect, Result, Rule};

/// A box in which each cell is alive, dead, or left for a search to choose.
///
/// It is parsed from a size such as `16x5`, in which every cell is unknown, or from a picture with
/// a `?` for each unknown cell. The top left of either is at (0,0).
///
/// ```
/// use lifeboard::Template;
///
/// let template: Template = "OO?\nO.?".parse()?;
/// assert_eq!(template.cell((0, 0)), Some(true));
/// assert_eq!(template.cell((2, 1)), None);
/// # Ok::<(), lifeboard::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Template {
    area: Rect,
    alive: Cells,
    unknown: Cells,
    pub(crate) rule: Option<Rule>,
}

impl Template {
    /// The greatest width and height of a template.
    pub const LONGEST_SIDE: i64 = 256;

    /// Makes a template for `area`. Any cell there that is neither `alive` nor `unknown` is dead.
    ///
    /// # Errors
    ///
    /// If a side is not from 1 to 256.
    pub fn new(area: Rect, alive: &Cells, unknown: &Cells) -> Result<Self> {
        Self::check_size(area)?;
        let within = Cells::filled(area);
        let alive = alive.intersection(&within);
        Ok(Self { area, unknown: unknown.intersection(&within).without(&alive), alive, rule: None })
    }

    /// Makes a template in which every cell of `area` is unknown.
    ///
    /// # Errors
    ///
    /// As [`Self::new`].
    pub fn blank(area: Rect) -> Result<Self> {
        Self::check_size(area)?;
        Self::new(area, &Cells::default(), &Cells::filled(area))
    }

    /// Refuses an area that no template can have.
    pub fn check_size(area: Rect) -> Result<()> {
        let Rect { width, height, .. } = area;
        if [width, height].iter().any(|side| !(1..=Self::LONGEST_SIDE).contains(side)) {
            return Err(Error::limit(format!(
                "a search has a box of at most {0}x{0} cells, and this is {width}x{height}",
                Self::LONGEST_SIDE
            )));
        }
        // A search looks a little way beyond its box.
        let reach = area.grown(Self::LONGEST_SIDE);
        if Rect::PLANE.covers(reach) { Ok(()) } else { Err(Error::out_of_bounds()) }
    }

    /// Returns its box.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Returns the cells that are known to be alive.
    pub fn alive(&self) -> &Cells {
        &self.alive
    }

    /// Returns the cells that a search may choose.
    pub fn unknown(&self) -> &Cells {
        &self.unknown
    }

    /// Returns whether a cell, which is a [`Point`] or an `(x, y)`, is alive, or `None` if it is
    /// unknown.
    pub fn cell(&self, cell: impl Into<Point>) -> Option<bool> {
        let point = cell.into();
        (!self.unknown.contains(point)).then(|| self.alive.contains(point))
    }

    /// Returns whether every cell is unknown.
    pub fn is_blank(&self) -> bool {
        self.unknown.population() == self.area.area()
    }

    /// Returns the rule that its text names.
    pub fn rule(&self) -> Option<&Rule> {
        self.rule.as_ref()
    }
}
