//! The choices that decide how an image file looks.

use super::{Colouring, THEMES, Theme, View};

/// The choices that decide how an image looks.
#[derive(Debug, Clone, Copy)]
pub struct ImageStyle {
    /// The colours.
    pub theme: Theme,
    /// What the colour of a cell says about it.
    pub colouring: Colouring,
    /// How much of the universe is shown.
    pub framing: Framing,
    /// The side of a cell in pixels. With `None`, a size is chosen that gives a handy picture,
    /// zoomed out if need be.
    pub cell_size: Option<u16>,
    /// Whether there are lines between the cells.
    pub has_grid: bool,
    /// Whether each frame has its generation above it.
    pub has_labels: bool,
    /// Whether the columns and the rows are numbered, where cells are large enough for that.
    pub has_axes: bool,
}

/// The default is the first theme, coloured by age, with the whole board at a handy size.
impl Default for ImageStyle {
    fn default() -> Self {
        Self {
            theme: THEMES[0],
            colouring: Colouring::default(),
            framing: Framing::Whole,
            cell_size: None,
            has_grid: false,
            has_labels: false,
            has_axes: false,
        }
    }
}

/// How much of the universe an image shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    /// Shows a whole bounded board, or every cell on the plane.
    Whole,
    /// Shows the cells, but not any spaceships that are flying away from them.
    Core,
    /// Shows what this view does of a board that stands still, whatever lies outside it.
    View(View),
}
