//! The parts of the screen that are always there. They draw the [`Stage`](super::widgets::Stage),
//! and know nothing of the features that arrange it.

mod axes;
pub mod banner;
pub mod board;
mod border;
pub mod census;
mod chart;
pub mod frame;
pub mod hints;
mod landmarks;
mod overlay;
pub mod pointer;
pub mod stats;
pub mod title;
pub mod transport;
