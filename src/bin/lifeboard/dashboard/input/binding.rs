//! What the key table says of each action.

use lifeboard::life::Point;

use super::Action;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Left,
    Down,
    Up,
    Right,
}

impl Direction {
    /// The directions in the order of the keys h, j, k and l.
    pub const ALL: [Self; 4] = [Self::Left, Self::Down, Self::Up, Self::Right];

    pub fn offset(self) -> Point {
        match self {
            Self::Left => Point::new(-1, 0),
            Self::Down => Point::new(0, 1),
            Self::Up => Point::new(0, -1),
            Self::Right => Point::new(1, 0),
        }
    }
}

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

/// One entry of the key table: an action with its names, its default keys and where they work.
pub struct Binding {
    pub action: Action,
    /// The name of the action in `config.toml`.
    pub name: &'static str,
    /// The default keys, separated by blanks. There may be none, since every action is in the menu.
    pub keys: &'static str,
    /// The contexts in which the keys work.
    pub contexts: &'static [KeyContext],
    /// Further contexts, in which a key works only if no action has it through `contexts`. A
    /// binding that is added after a release goes here, since a user's config may already use its
    /// key for something else, and must not start to clash.
    pub fallback_contexts: &'static [KeyContext],
    /// The name of the action in the menu and the help.
    pub title: &'static str,
    /// A sentence that says what it does.
    pub about: &'static str,
    /// Other words that people might search for it by, separated by commas.
    pub synonyms: &'static str,
}

/// Every action of the table, each with the reason if it can't be used just now.
pub type Obstacles = Vec<(&'static Binding, Option<&'static str>)>;

impl Binding {
    /// Returns the reason to give when nothing that is open offers the action.
    pub fn where_it_works(&self) -> &'static str {
        match self.own_contexts() {
            [KeyContext::Edit] => "This works while you draw. Choose Draw first.",
            [KeyContext::Edit, KeyContext::Stamp] => {
                "This works on a selection while you draw, and on a stamp."
            }
            [KeyContext::Stamp] => {
                "This works while a stamp floats. Add a pattern to the board first."
            }
            [KeyContext::List] => "This works in the hunt.",
            _ => "This works in a box or a list that has a use for it, such as Patterns.",
        }
    }
    /// Returns the action's main contexts: `contexts`, or `fallback_contexts` if it has no others.
    /// A key that the user gives the action is checked for clashes in these.
    pub fn own_contexts(&self) -> &'static [KeyContext] {
        if self.contexts.is_empty() { self.fallback_contexts } else { self.contexts }
    }

    pub fn works_in(&self, context: KeyContext) -> bool {
        self.contexts.contains(&context) || self.fallback_contexts.contains(&context)
    }
}
