//! Still lifes, oscillators and spaceships: telling them apart on a board, naming them, and
//! counting them.

pub(super) mod census;
pub mod change;
pub mod compass;
pub(super) mod copies;
pub(super) mod course;
pub mod extent;
mod groups;
pub mod names;
pub(crate) mod object;
pub(crate) mod past;
pub mod present;
pub(crate) mod repeat;
pub(crate) mod separate;
pub(super) mod sets;
mod surroundings;
pub mod track;
