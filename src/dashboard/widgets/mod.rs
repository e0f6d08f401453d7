//! What the features draw with: the screen, and the field, the prompt, the page and the picker.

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
pub use controls::total_width;
pub use field::Field;
pub use page::{Page, PageContent};
pub use picker::{Item, Picker, PickerEvent, PickerText, RowLabel};
pub use prompt::Prompt;
pub use screen::{Screen, room_for_value};
pub use stage::{Message, Stage};
