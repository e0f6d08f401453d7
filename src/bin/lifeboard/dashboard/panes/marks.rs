//! The names of the marked places.

use lifeboard::life::Point;
use ratatui::layout::Position;
use rustc_hash::FxHashMap;

use crate::dashboard::area::Area;
use crate::dashboard::context::Screen;
use crate::dashboard::document::Mark;
use crate::dashboard::render::Role;
use crate::dashboard::text::{shortened, width};

/// A longer name is cut short.
const LONGEST_NAME: usize = 41;
/// A name is left out if the edge of the board would leave fewer of its characters than this.
const SHORTEST_PIECE: u16 = 4;
/// There is no room for a name that would lie over more than so many other marks.
const MOST_MARKS_COVERED: usize = 2;
/// The names cover at most one part in so many of the board.
const PARTS_OF_THE_BOARD: u32 = 4;

/// Draws the names that there is room for, from the middle of the view outwards. That of a mark
/// which the view has gone to is always drawn.
pub fn draw(screen: &mut Screen) {
    let cells = screen.context.settings.layout.board.cells(screen.stage.camera.zoom());
    let middle =
        Point::new((cells.x + cells.width / 2).into(), (cells.y + cells.height / 2).into());
    let marks = screen.context.timeline().run().marks.iter().filter(|_| !screen.stage.is_a_preview);
    let mut in_view =
        Vec::from_iter(marks.filter_map(|mark| Some((place_of(mark, screen)?, mark))));
    let is_visited = |mark: &Mark| mark.cell == screen.stage.camera.centre();
    in_view.sort_by_key(|&(Position { x, y }, mark)| {
        (!is_visited(mark), (Point::new(x.into(), y.into()) - middle).distance())
    });
    let visited = in_view.first().map(|&(_, mark)| mark).filter(|mark| is_visited(mark));
    let mut counts: FxHashMap<Position, usize> = FxHashMap::default();
    in_view.iter().for_each(|&(place, _)| *counts.entry(place).or_default() += 1);

    let mut taken: Vec<Area> = Vec::new();
    let mut room = u32::from(cells.width) * u32::from(cells.height) / PARTS_OF_THE_BOARD;
    for (Position { x, y }, mark) in in_view {
        let name = shortened(&format!("▾{}", mark.name), LONGEST_NAME);
        let whole = Area::new(x, y, width(&name) as u16, 1);
        let area = whole.intersection(cells);
        let with_a_gap = Area { x: x.saturating_sub(1), width: area.width + 2, ..area };
        let is_cut_off = area.width < whole.width.min(SHORTEST_PIECE);
        let marks_under_it: usize = area.positions().filter_map(|it| counts.get(&it)).sum();
        let is_crowded = marks_under_it > 1 + MOST_MARKS_COVERED && Some(mark) != visited;
        if room == 0 {
            break;
        } else if !is_cut_off
            && !is_crowded
            && !taken.iter().any(|other| other.intersects(with_a_gap))
        {
            taken.push(area);
            room = room.saturating_sub(area.width.into());
            screen.clear(area);
            screen.render(screen.palette.span(name, Role::Accent), area);
        }
    }
}

/// Returns where the name of `mark` starts, if it is in view. It stands in the row above its cell
/// and points down at it, so that the cell stays in sight. For a cell in the top row, the name is
/// in that row too.
fn place_of(mark: &Mark, screen: &Screen) -> Option<Position> {
    let camera = screen.stage.camera;
    let board = screen.context.settings.layout.board;
    let projection = camera.projection(board);
    let cells = board.cells(camera.zoom());
    let space = screen.context.timeline().space();
    let pixel = projection.view.pixel_of(camera.shown_copy(mark.cell, space));
    projection.view.index_of(pixel)?;
    let dots = projection.dots_of(pixel);
    let top_middle = Point::new(dots.x + (dots.width - 1) / 2, dots.y);
    let Point { x, y } = board.grain(camera.zoom()).character_at(top_middle);
    let is_in_view = (0..cells.width.into()).contains(&x) && (0..=cells.height.into()).contains(&y);
    is_in_view.then(|| Position::new(cells.x + x as u16, cells.y + (y - 1).max(0) as u16))
}
