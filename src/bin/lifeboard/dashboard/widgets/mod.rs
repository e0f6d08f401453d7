//! The parts that the features draw with.
//!
//! A `Field` is a line of text that is being typed. There are three kinds of pop-up: a `Prompt`
//! asks a question, a `Page` shows text that scrolls, and a `Picker` is a list with a filter and a
//! preview. The prompts for a place and for a file to save, and the list of recent work, are here
//! too, since several features use each.

mod cells;
mod controls;
mod field;
pub mod frame;
mod page;
mod picker;
pub mod place_prompt;
mod preview;
mod prompt;
mod save_prompt;
mod work_list;

use controls::ScrollDrag;
pub use controls::{Button, total_width};
pub use field::Field;
pub use page::{Page, PageContent};
pub use picker::{Item, Picker, PickerEvent, PickerText, RowLabel};
pub use prompt::Prompt;
pub use save_prompt::{Savable, save_prompt};
pub use work_list::{Section, WorkListing, WorkRow, open_whole};
