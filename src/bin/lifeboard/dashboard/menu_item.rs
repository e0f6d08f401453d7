//! What a feature puts in the menu besides its actions, such as each theme or each named rule.

use std::rc::Rc;

use super::board_area::BoardArea;
use super::context::Context;
use super::document::BoardMaker;

/// Makes the board that previews an item in this area.
type Previewer = dyn Fn(BoardArea, &Context) -> Option<BoardMaker>;

/// One thing that can be chosen from the menu.
#[derive(Clone)]
pub struct MenuItem {
    pub group: MenuGroup,
    pub title: &'static str,
    /// A sentence that says what it is.
    pub about: &'static str,
    /// Other names for it, with commas between them. Typing one exactly puts it at the top.
    pub synonyms: &'static str,
    /// Further words by which a search finds it.
    pub keywords: String,
    pub choose: Rc<dyn Fn(&mut Context)>,
    pub preview: Rc<Previewer>,
    /// Whether the preview is only an example of what the item does, and not the item itself.
    pub is_previewed_as_a_sample: bool,
}

/// The items of one kind, which are listed together.
#[derive(Clone, Copy)]
pub struct MenuGroup {
    pub heading: &'static str,
    /// The word that stands beside each item, such as "theme".
    pub kind: &'static str,
}

impl MenuItem {
    /// Makes an item with no preview, which a search finds by its kind too.
    pub fn new(
        group: MenuGroup,
        title: &'static str,
        about: &'static str,
        choose: impl Fn(&mut Context) + 'static,
    ) -> Self {
        Self {
            group,
            title,
            about,
            synonyms: "",
            keywords: group.kind.into(),
            choose: Rc::new(choose),
            preview: Rc::new(|_, _| None),
            is_previewed_as_a_sample: true,
        }
    }

    pub fn with_preview(
        self,
        preview: impl Fn(BoardArea, &Context) -> Option<BoardMaker> + 'static,
    ) -> Self {
        Self { preview: Rc::new(preview), ..self }
    }

    /// Returns whether both stand for the same thing, even if they are under different headings.
    pub fn is_the_same_as(&self, other: &Self) -> bool {
        self.title == other.title && self.keywords == other.keywords
    }
}
