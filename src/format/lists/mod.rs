//! Cells as a spreadsheet or a program lists them: lines of numbers, or arrays in brackets.
//!
//! Either is first cut into *groups* of values. Groups of two numbers are coordinates, and longer
//! groups of zeros and ones, or of `false` and `true`, are the rows of a picture.

mod array;
mod groups;
mod table;

pub use array::read_array;
pub use groups::is_numbers;
pub use table::{is_in_lines, read_lines};
