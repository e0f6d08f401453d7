//! Draws the cells of a board on the screen.

use lifeboard::picture::{Colouring, Picture};

use super::frame;
use crate::dashboard::board_area::BoardArea;
use crate::dashboard::context::Screen;
use crate::dashboard::document::{Camera, Scene};

impl Screen<'_> {
    /// Draws `picture` in the part of `board` that is for cells. The picture must have been made
    /// for the view that `Camera::projection` gives.
    pub fn cells(&mut self, picture: &Picture, camera: &Camera, board: BoardArea) {
        let zoom = camera.zoom();
        let projection = camera.projection(board);
        let mut area = board.cells(zoom);
        // A picture in the last row of the screen would make many terminals scroll.
        if board.renderer.has_pixels()
            && area.bottom() >= self.context.settings.layout.screen.bottom()
        {
            area.height = area.height.saturating_sub(1);
        }
        board.renderer.draw(&mut self.surface, self.palette, area, zoom, picture, projection);
    }

    /// Draws a board with nothing laid over it.
    pub fn scene(&mut self, scene: &Scene, camera: &Camera, board: BoardArea) {
        self.cells(&scene.picture(camera.projection(board).view, Colouring::Age), camera, board);
        frame::draw(self, scene.snapshot.board.space(), camera, board);
    }
}
