//! The parts of the screen that are always there, such as the board, the stats and the speed.
//!
//! They draw the `Stage`, which says what is to be shown: the scene, the camera, and any cursor,
//! selection or stamp. Features such as the editor change the stage before it is drawn, so the
//! panes need to know nothing about them.

mod axes;
pub mod banner;
pub mod board;
mod border;
pub mod census;
mod chart;
mod ending;
pub mod hints;
mod legend;
mod marks;
mod overlay;
pub mod pointer;
mod seam;
pub mod seed;
pub mod speed;
pub mod stats;
mod tabs;
pub mod title;
pub mod transport;
