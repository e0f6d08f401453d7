//! A pattern that runs in a pop-up, apart from the board.

use std::time::Instant;

use super::Camera;
use crate::dashboard::simulation::{Scene, Script, Ticket};

pub struct Showcase {
    pub script: Script,
    pub warnings: Vec<String>,
    pub scene: Scene,
    pub camera: Camera,
    /// The camera for the first generation, to which it loops back.
    pub first_camera: Camera,
    pub next_step: Instant,
    /// The generation that has been asked for and has not come yet.
    pub awaited: Option<Ticket>,
}
