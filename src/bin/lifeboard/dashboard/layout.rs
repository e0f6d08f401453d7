//! Where each of the main panes lies.
//!
//! A layout is made by cutting strips off a rectangle, with `take_top` and its like. A large screen
//! is divided as below, and a smaller one loses some of the parts.
//!
//! ```text
//! +------------------------+-----------+
//! | board_pane             | title     |
//! |                        +-----------+
//! |                        | stats_pane|
//! +------------------------+-----------+
//!   transport
//! +----------+-------------+-----------+
//! | seed     | generations | speed     |
//! +- hints --+-------------+-----------+
//! ```
//!
//! Panes that touch share the line between them, and the hints lie on the last line. That leaves
//! the board all but six of the rows.

use lifeboard::life::Size;
use ratatui::layout::Margin;

use super::area::{Area, PADDING, bottom_of, share_right, take_bottom, take_top, top_of};
use super::board_area::BoardArea;

/// The areas of the panes. A pane that there is no room for has an empty area.
#[derive(Clone, Copy, Default)]
pub struct ScreenLayout {
    pub screen: Area,
    /// Whether the user has hidden the other panes.
    pub is_board_only: bool,
    /// The pane with the program's title, and the buttons for the rule and the edges.
    pub title: Area,
    /// The board with its border. This is empty if the board has no border.
    pub board_pane: Area,
    /// The inside of `board_pane`, or the whole screen if the board has no border.
    pub board: BoardArea,
    pub stats_pane: Area,
    /// One line that stands in for the stats pane on a narrow screen.
    pub stats_line: Area,
    /// The row for the transport bar, which has the timeline and the buttons that move through
    /// time. A tool bar may take its place.
    pub transport: Area,
    /// The box in which a seed is typed.
    pub seed: Area,
    /// The box in which the number of generations to run is typed.
    pub generations: Area,
    /// The box with the speed. A narrow screen has the speed in the transport bar instead.
    pub speed: Area,
    /// The line at the foot that lists the keys. It lies on the lower border of the boxes.
    pub hints: Area,
}

impl ScreenLayout {
    /// From this width on, the title pane has its two buttons side by side.
    const WIDE_TITLE: u16 = 41;

    pub fn new(columns: u16, rows: u16, is_board_only: bool) -> Self {
        let screen = Area::new(0, 0, columns, rows);
        let board = BoardArea::default().within(screen);
        let mut layout = Self { screen, is_board_only, board, ..Self::default() };
        let mut rest = screen;
        if is_board_only || columns < 20 || rows < 9 {
            return layout;
        }
        let mut boxes = take_bottom(&mut rest, 3);
        layout.hints = bottom_of(boxes, 1).inner(Margin::new(1, 0));
        layout.transport = take_bottom(&mut rest, 1);
        if columns >= 60 && rows >= 12 {
            let side_width = (columns / 5 + 9).clamp(25, 56);
            layout.speed = share_right(&mut boxes, side_width);
            layout.stats_pane = share_right(&mut rest, side_width);
            if rows >= 20 {
                let height = if side_width >= Self::WIDE_TITLE { 3 } else { 4 };
                layout.title = top_of(layout.stats_pane, height);
                take_top(&mut layout.stats_pane, height - 1);
            }
        } else {
            layout.stats_line = take_bottom(&mut rest, 1);
        }
        (layout.seed, layout.generations) = Self::split_boxes(boxes);
        let area = rest.inner(Margin::new(1, 1));
        layout.board = BoardArea { area, has_axes: area.width >= 30 && area.height >= 10, ..board };
        Self { board_pane: rest, ..layout }
    }

    /// Returns the areas of the seed box and the generations box. If the layout has no place for
    /// them, it returns areas that lie over the bottom three rows of the board.
    pub fn boxes(self) -> (Area, Area) {
        if self.seed.is_empty() {
            Self::split_boxes(bottom_of(self.screen, 3))
        } else {
            (self.seed, self.generations)
        }
    }

    fn split_boxes(mut row: Area) -> (Area, Area) {
        let width = if row.width >= 90 { 24 } else { 15.min(row.width / 2) };
        let generations = share_right(&mut row, width);
        (row, generations)
    }

    /// Returns the area of all the boxes, with the hints on their border.
    pub fn foot(self) -> Area {
        bottom_of(self.screen, self.seed.height)
    }

    /// Returns the size of the torus that fills the board at the scale 1:1. Elsewhere this size is
    /// called the *window*. If the board has no area, a screen of 80 by 24 is assumed.
    pub fn window(self) -> Size {
        if self.board.area.is_empty() { Self::new(80, 24, false) } else { self }.board.window()
    }

    /// Returns a box in the middle of the screen, as large as asked if there is room. It grows over
    /// a margin that would show nothing but scraps of the panes' borders.
    pub fn popup(self, width: u16, height: u16) -> Area {
        const NARROWEST_MARGIN: Margin = Margin::new(4, 1);
        let mut room = self.screen;
        take_bottom(&mut room, self.hints.height);
        let inside = room.inner(NARROWEST_MARGIN);
        let width = if width > inside.width { room.width } else { width };
        let height = if height >= inside.height { room.height } else { height };
        Area::new((room.width - width) / 2, (room.height - height) / 2, width, height)
    }

    /// Divides the inside of the stats pane, for a census with this many `kinds` of object. In a
    /// tall pane the census takes what it needs and the chart takes the rest.
    pub fn stats(self, kinds: usize) -> StatsLayout {
        let mut rest = self.stats_pane.inner(PADDING);
        let figures = take_top(&mut rest, StatsLayout::FIGURE_ROWS);
        let is_tall = rest.height >= 16;
        let gap = u16::from(is_tall);
        take_top(&mut rest, gap);
        // The chart is promised two fifths of the rows, but from 4 to 10, unless the pane is very
        // short. `room` is what then remains for the census and the rule.
        let least_chart =
            if rest.height >= 8 { (rest.height * 2 / 5).clamp(4, 10) + gap } else { 0 };
        let mut room = rest.height.saturating_sub(least_chart + StatsLayout::VERDICT_ROWS);
        let kinds = kinds.min(room.into()) as u16;

        // The rule needs rows for a gap, a heading and its two sentences, which wrap in a narrow
        // pane.
        let rule_rows = if rest.width >= 44 { 4 } else { 5 + u16::from(rest.width < 36) };
        let has_rule = is_tall && kinds + rule_rows <= room;
        let mut rule = take_bottom(&mut rest, if has_rule { rule_rows } else { 0 });
        room -= rule.height;
        take_top(&mut rule, 1);

        let row_height = if is_tall && kinds * StatsLayout::PICTURE_ROWS <= room {
            StatsLayout::PICTURE_ROWS
        } else {
            1
        };
        let census = take_bottom(&mut rest, if is_tall { kinds * row_height } else { room });
        let verdict = take_bottom(&mut rest, StatsLayout::VERDICT_ROWS);
        take_bottom(&mut rest, gap);
        StatsLayout { figures, chart: rest, verdict, census, census_row_height: row_height, rule }
    }
}

/// The parts of the stats pane, from the top down.
#[derive(Debug, Clone, Copy)]
pub struct StatsLayout {
    /// The rows of labelled numbers.
    pub figures: Area,
    pub chart: Area,
    /// The fate, and the heading of the census.
    pub verdict: Area,
    pub census: Area,
    /// The height of a row of the census. It is more than 1 where each kind of object has a
    /// picture.
    pub census_row_height: u16,
    /// The rule in words.
    pub rule: Area,
}

impl StatsLayout {
    const FIGURE_ROWS: u16 = 6;
    const VERDICT_ROWS: u16 = 2;
    /// The height of a row of the census that has a picture.
    pub const PICTURE_ROWS: u16 = 3;
}
