//! Draws the seam of a torus in text, as a dashed line. In real pixels it is part of the picture.

use lifeboard::life::{Axis, Point, Rect};
use lifeboard::picture::seam::SeamLine;
use ratatui::layout::Position;
use ratatui::style::Modifier;

use crate::dashboard::context::Screen;
use crate::dashboard::render::Role;
use crate::dashboard::zoom::Zoom;

pub const UPRIGHT: char = '╎';
const LEVEL: char = '╌';
pub const ROLE: Role = Role::Accent;

pub fn draw(screen: &mut Screen, lines: &[SeamLine]) {
    let board = screen.context.settings.layout.board;
    let zoom = screen.stage.camera.zoom();
    let grain = board.grain(zoom);
    for &SeamLine { along, dots } in lines.iter().filter(|_| !board.renderer.has_pixels()) {
        let mut first = grain.character_at(dots.corner());
        let mut last = grain.character_at(Point::new(dots.right() - 1, dots.bottom() - 1));
        // A tile has its gap above it, and not below.
        if along == Axis::X && zoom >= Zoom::TILES && dots.y.rem_euclid(grain.pixel.y) != 0 {
            first.y += 1;
            last.y += 1;
        }
        for at in Rect::spanning(first, last).points() {
            put(screen, at, if along == Axis::X { LEVEL } else { UPRIGHT });
        }
    }
}

/// Draws `glyph` at a place that is counted from the corner of the cells. It hides no cell, and
/// outside the cells it replaces only the line of the pane's border.
fn put(screen: &mut Screen, at: Point, glyph: char) {
    let area = screen.context.settings.layout.board.cells(screen.stage.camera.zoom());
    let x = u16::try_from(i64::from(area.x) + at.x);
    let y = u16::try_from(i64::from(area.y) + at.y);
    let Some(position) = x.ok().zip(y.ok()).map(Position::from) else { return };
    let Some(cell) = screen.surface.buffer.cell_mut(position) else { return };
    let is_free = match cell.symbol() {
        "─" => glyph == LEVEL && screen.context.settings.layout.board_pane.contains(position),
        "│" => glyph == UPRIGHT && screen.context.settings.layout.board_pane.contains(position),
        " " | "·" => area.contains(position) && !cell.modifier.contains(Modifier::REVERSED),
        "▄" => {
            screen.palette.has_fine_colours()
                && cell.fg == screen.palette.floor()
                && screen.stage.camera.zoom() >= Zoom::TILES
        }
        _ => false,
    };
    if is_free {
        cell.set_char(glyph).set_fg(screen.palette.colour(ROLE));
    }
}
