//! The situations in which keys have different meanings.

/// The situation that decides what the keys do. One key may do different things in different
/// contexts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyContext {
    /// The user is watching the board, with nothing open over it.
    Board,
    /// The user is drawing on the board.
    Edit,
    /// A pattern floats over the board, waiting to be dropped.
    Stamp,
    /// The user is playing a round or a puzzle.
    Play,
    /// A field has the focus, so characters are text.
    Text,
    /// A list or a page is open, and no field has the focus.
    List,
}

impl KeyContext {
    /// Returns whether a layer with these keys hides the actions of all the layers below it.
    pub fn is_for_a_pop_up(self) -> bool {
        matches!(self, Self::Text | Self::List)
    }
}
