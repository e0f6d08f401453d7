//! The parts that the features draw with.
//!
//! A `Field` is a line of text that is being typed. There are three kinds of pop-up: a `Prompt`
//! asks a question, a `Page` shows text that scrolls, and a `Picker` is a list with a filter and a
//! preview.

mod cells;
mod controls;
mod field;
pub mod frame;
mod page;
mod picker;
mod preview;
mod prompt;

use controls::ScrollDrag;
pub use controls::{Button, total_width};
pub use field::Field;
pub use page::{Page, PageContent};
pub use picker::{Item, Picker, PickerEvent, PickerText, RowLabel};
pub use prompt::Prompt;
