//! Cells as a spreadsheet or a program lists them: lines of numbers, or arrays in brackets.

mod array;
mod columns;
mod lines;
mod pairs;

pub use array::read as read_array;
pub use lines::{names_columns, read as read_lines};
pub use pairs::crowded_warning;
