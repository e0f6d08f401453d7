//! Cells as a spreadsheet or a program lists them: lines of numbers, or arrays in brackets.
//!
//! `lines` and `array` are the two readers, which find the cells in a text. They hand them to
//! `columns` if the values have names, such as `x` and `y`, and otherwise to `pairs`.

mod array;
mod columns;
mod lines;
mod pairs;

pub use array::read as read_array;
pub use lines::read as read_lines;
