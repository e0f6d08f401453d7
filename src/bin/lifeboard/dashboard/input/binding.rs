//! What follows from an entry of the key table: where its action works, and why not elsewhere.

use super::key_context::KeyContext;
use super::table::Binding;

/// Every action of the table, each with the reason if it can't be used just now.
pub type Obstacles = Vec<(&'static Binding, Option<&'static str>)>;

impl Binding {
    /// Returns the reason to give when nothing that is open offers the action.
    pub fn where_it_works(&self) -> &'static str {
        match self.contexts {
            [KeyContext::Edit] | [KeyContext::Edit, KeyContext::Play] => {
                "This works while you draw. Choose Draw first."
            }
            [KeyContext::Edit, KeyContext::Stamp] => {
                "This works on a selection while you draw, and on a stamp."
            }
            [KeyContext::Stamp] => {
                "This works while a stamp floats. Add a pattern to the board first."
            }
            [KeyContext::Play] => "This works in a round or a puzzle. Choose Play first.",
            [KeyContext::List] => "This works in the hunt.",
            _ => "This works in a box or a list that has a use for it, such as Patterns.",
        }
    }

    /// Returns the contexts that count when its keys clash with another action's. A game only borrows
    /// the actions that also work elsewhere.
    pub fn own_contexts(&self) -> impl Iterator<Item = KeyContext> {
        let is_borrowed =
            |context: &KeyContext| *context == KeyContext::Play && self.contexts.len() > 1;
        self.contexts.iter().copied().filter(move |context| !is_borrowed(context))
    }

    pub fn works_in(&self, context: KeyContext) -> bool {
        self.contexts.contains(&context)
    }
}
