//! The parts that the features draw with.
//!
//! Everything is drawn on a `Screen`, and the `Stage` says what the board and the stats pane are to
//! show. A `Field` is a line of text that is being typed. There are three kinds of pop-up: a
//! `Prompt` asks a question, a `Page` shows text that scrolls, and a `Picker` is a list with a
//! filter and a preview.

mod controls;
mod field;
mod page;
mod picker;
mod preview;
mod prompt;
mod screen;
mod stage;
pub mod text;

use controls::ScrollDrag;
pub use controls::{Button, total_width};
pub use field::Field;
pub use page::{Page, PageContent};
pub use picker::{Item, Picker, PickerEvent, PickerText, RowLabel};
pub use prompt::Prompt;
pub use screen::{Screen, room_for_value};
pub use stage::{Message, Stage};
