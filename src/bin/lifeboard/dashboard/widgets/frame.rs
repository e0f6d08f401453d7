//! Draws the lines round a board that show how its edges are joined. The plane has none, and a
//! plain torus has a seam instead. This frame is neither the pane's border nor a frame of the
//! display.
//!
//! Dead edges are drawn as a heavy wall. Joined edges carry *signs*, which are labels and arrows by
//! turns. The same label on two edges shows the same place of the universe, and the arrows show
//! which way each edge runs. This is a Klein bottle, on which what leaves near the top of one side
//! comes back near the bottom of the other:
//!
//! ```text
//!   ╭──a──→──b──→──╮
//!   1              ↑
//!   ↓              2
//!   2              ↑
//!   ↓              1
//!   ╰──a──→──b──→──╯
//! ```

use std::ops::RangeInclusive;

use lifeboard::life::{Axis, Point, Rect, Space, Topology};
use lifeboard::picture::View;
use ratatui::layout::Position;

use crate::dashboard::area::Area;
use crate::dashboard::board_area::BoardArea;
use crate::dashboard::context::Screen;
use crate::dashboard::document::Camera;
use crate::dashboard::render::{Grain, Role};

const COLUMNS_BETWEEN_SIGNS: i64 = 6;

/// One of a board's four edges.
#[derive(Clone, Copy)]
struct FrameEdge {
    /// The axis that the edge runs along, which is X for the top and the bottom.
    along: Axis,
    /// Whether it is the bottom or the right edge.
    is_far: bool,
}

impl FrameEdge {
    /// Returns the row or column just outside `rect`.
    fn outside(self, rect: Rect) -> i64 {
        let across = self.along.other();
        across.of(rect.corner()) + if self.is_far { across.side(rect) } else { -1 }
    }
}

/// What is needed to work out where the frame and its signs lie on the screen.
struct BoardFrame {
    space: Space,
    topology: Topology,
    view: View,
    grain: Grain,
    /// The cells that are in view.
    shown: Rect,
}

pub fn draw(screen: &mut Screen, space: Space, camera: &Camera, board: BoardArea) {
    let view = camera.view(board);
    let grain = board.grain(camera.zoom());
    let area = board.cells(camera.zoom());
    // In real pixels the frame is painted as part of the picture. Under a hexagonal rule the rows
    // are shifted sideways, so straight lines would not fit round the board.
    let is_in_lines = !board.renderer.has_pixels() && !view.is_hexagonal;
    let topology = space.topology().filter(|_| space.has_a_rim() && is_in_lines);
    let Some((topology, shown)) = topology.zip(view.cells(space)) else { return };
    let frame = BoardFrame { space, topology, view, grain, shown };
    let inside = frame.characters();
    let is_a_wall = topology == Topology::Dead;
    let (lines, corners, role) = match is_a_wall {
        true => (['━', '┃'], ['┏', '┓', '┗', '┛'], Role::Muted),
        false => (['─', '│'], ['╭', '╮', '╰', '╯'], Role::Faint),
    };
    let is_in_view = |edge: &FrameEdge| edge.outside(shown) == edge.outside(space.rect());
    let edges = |along| {
        [false, true].map(|is_far| FrameEdge { along, is_far }).into_iter().filter(is_in_view)
    };
    for edge in edges(Axis::X).chain(edges(Axis::Y)) {
        let along = edge.along;
        let line = lines[usize::from(edge.along == Axis::Y)];
        let start = along.of(inside.corner());
        let room = along.of(Point::new(area.width.into(), area.height.into()));
        for at in start..room.min(start + along.side(inside)) {
            let sign = if is_a_wall { None } else { frame.sign(edge, at) };
            put(screen, area, along.point(at, edge.outside(inside)), sign.unwrap_or((line, role)));
        }
    }
    for (row, column) in edges(Axis::X).flat_map(|row| edges(Axis::Y).map(move |it| (row, it))) {
        let corner = corners[2 * usize::from(row.is_far) + usize::from(column.is_far)];
        put(screen, area, Point::new(column.outside(inside), row.outside(inside)), (corner, role));
    }
}

/// Draws one character of the frame, at a place that is counted from the corner of `area`. Outside
/// that area it replaces only the line of a border.
fn put(screen: &mut Screen, area: Area, at: Point, (glyph, role): (char, Role)) {
    let x = u16::try_from(i64::from(area.x) + at.x);
    let y = u16::try_from(i64::from(area.y) + at.y);
    let Some(position) = x.ok().zip(y.ok()).map(Position::from) else { return };
    if let Some(cell) = screen.surface.buffer.cell_mut(position)
        && (area.contains(position) || matches!(cell.symbol(), "─" | "│"))
    {
        cell.set_char(glyph).set_fg(screen.palette.colour(role));
    }
}

impl BoardFrame {
    /// Returns the rectangle of characters that show some of the board, counted from the top left
    /// corner of the area for the cells.
    fn characters(&self) -> Rect {
        let last_cell = Point::new(self.shown.right() - 1, self.shown.bottom() - 1);
        let [first, last] = [self.shown.corner(), last_cell]
            .map(|cell| self.grain.dots_in(self.view.pixel_of(cell)));
        let last = last + self.grain.pixel - Point::new(1, 1);
        Rect::spanning(self.grain.character_at(first), self.grain.character_at(last))
    }

    /// Returns the cells along an edge whose sign belongs in the column or row `at`, or `None` if
    /// there are none. A small cell shares its character with others. A large cell has several
    /// characters, and its sign goes in the middle one.
    fn cells_at(&self, along: Axis, at: i64) -> Option<RangeInclusive<i64>> {
        let to_the_middle =
            along.of(Point::new(self.grain.pixel.x / 2, (self.grain.pixel.y - 1) / 2));
        let first_cell =
            |at: i64| along.of(self.view.cell_at(self.grain.pixels_in(self.grain.dot_at(at, at))));
        let start = along.of(self.shown.corner());
        let end = along.of(self.shown.corner()) + along.side(self.shown);
        let past = first_cell(at + to_the_middle + 1).min(end);
        Some(first_cell(at + to_the_middle).max(start)..=past - 1).filter(|cells| !cells.is_empty())
    }

    /// Returns the label or the arrow for the column or row `at` of `edge`, or `None` if the plain
    /// line belongs there.
    fn sign(&self, edge: FrameEdge, at: i64) -> Option<(char, Role)> {
        let along = edge.along;
        let board = self.space.rect();
        // A cell on the bottom or the right edge takes the position of the cell that it is joined
        // to on the opposite edge, so that the two get the same sign. A sphere joins neighbouring
        // edges, whose positions agree already.
        let place = |cell: i64| match edge.is_far && self.topology != Topology::Sphere {
            true => {
                self.space.resolve(along.point(cell, edge.outside(board))).map(|it| along.of(it))
            }
            false => Some(cell),
        };
        let cells = self.cells_at(along, at)?;
        let [first, last] =
            [place(*cells.start())?, place(*cells.end())?].map(|it| it - along.of(board.corner()));
        // Signs are `spacing` cells apart, and sign 0 is half that far from the board's corner.
        // `number` is the last sign that is not past these cells, so it is here unless it lies
        // before them all.
        let spacing = (self.grain.pixels_in(self.grain.dot_at(COLUMNS_BETWEEN_SIGNS, 0)).x.max(1))
            .saturating_mul(1 << self.view.scale);
        let number = (first.max(last) - spacing / 2).div_euclid(spacing);
        let is_here = number >= 0 && number * spacing + spacing / 2 >= first.min(last);
        // Where edges are joined with a shift, the positions wrap round part of the way along. A
        // character whose cells lie on both sides of that jump gets no sign.
        if !is_here || (last - first).abs() != cells.end() - cells.start() {
            return None;
        }
        // One pair of joined edges gets letters, and the other gets digits. A sphere joins the top
        // to the left and the bottom to the right.
        let is_first_pair =
            if self.topology == Topology::Sphere { !edge.is_far } else { along == Axis::X };
        let (labels, role) =
            if is_first_pair { ('a'..='z', Role::Accent) } else { ('1'..='9', Role::Warning) };
        let arrows = if along == Axis::X { ['→', '←'] } else { ['↓', '↑'] };
        let glyph = match number % 2 {
            0 => labels.clone().nth((number / 2 % labels.count() as i64) as usize)?,
            _ => arrows[usize::from(edge.is_far && self.topology.mirrors(along))],
        };
        Some((glyph, role))
    }
}
