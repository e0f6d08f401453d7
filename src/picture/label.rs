//! The digits and the signs that are written on large cells.

/// What is written on a cell that is drawn large enough.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CellLabel {
    /// The number of its live neighbours.
    pub count: Option<u8>,
    /// A sign for what has happened to it, or will.
    pub sign: Option<char>,
}

/// What a game writes on a cell, in place of the label that the colouring gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Badge {
    /// The count and the sign. If it has no count, the cell keeps any that it has.
    pub label: CellLabel,
    /// Whether the cell takes the colour of death, so that it catches the eye.
    pub is_alarming: bool,
}

impl Badge {
    /// The sign of a cell that is to be alive.
    pub const ALIVE: char = '●';

    /// Makes a badge that has only a sign.
    pub fn of(sign: char) -> Self {
        Self { label: CellLabel { count: None, sign: Some(sign) }, is_alarming: false }
    }

    /// Returns the same badge, but one that catches the eye.
    #[must_use]
    pub fn alarming(self) -> Self {
        Self { is_alarming: true, ..self }
    }
}
