//! Where each pane lies. Drawing and the mouse both go by it.

use ratatui::layout::{Margin, Rect};

use crate::life::Size;

/// A pane that there is no room for is empty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ScreenLayout {
    pub screen: Rect,
    /// Empty if the board has no border.
    pub board_pane: Rect,
    pub board: Rect,
    pub stats_pane: Rect,
    pub figures: Rect,
    pub chart: Rect,
    /// The fate and the census, or what is known of the cell under the cursor.
    pub findings: Rect,
    /// Stands in for the stats pane on a narrow screen.
    pub stats_line: Rect,
    pub seed: Rect,
    pub generations: Rect,
    pub hints: Rect,
}

/// The rows at the top of the findings that the verdict takes.
pub const VERDICT_ROWS: u16 = 2;

impl ScreenLayout {
    pub fn new(columns: u16, rows: u16, board_only: bool) -> Self {
        let screen = Rect::new(0, 0, columns, rows);
        let mut layout = Self { screen, board: screen, ..Self::default() };
        let mut rest = screen;
        if board_only || columns < 20 || rows < 9 {
            return layout;
        }
        layout.hints = take_bottom(&mut rest, 1);
        (layout.seed, layout.generations) = Self::split_boxes(take_bottom(&mut rest, 3));
        if columns >= 60 && rows >= 12 {
            layout.stats_pane = take_right(&mut rest, (columns / 5 + 12).clamp(26, 56));
            let mut inner = layout.stats_pane.inner(Margin::new(2, 1));
            layout.figures = take_top(&mut inner, 6);
            if inner.height >= 8 {
                let (gap, height) =
                    (u16::from(inner.height >= 14), (inner.height * 2 / 5 + 1).min(20));
                take_top(&mut inner, gap);
                layout.chart = take_top(&mut inner, height);
                take_top(&mut inner, gap);
            }
            layout.findings = inner;
        } else {
            layout.stats_line = take_bottom(&mut rest, 1);
        }
        (layout.board_pane, layout.board) = (rest, rest.inner(Margin::new(1, 1)));
        layout
    }

    /// The seed box and the generations box. Where they are hidden, they cover the board's foot.
    pub fn boxes(self) -> (Rect, Rect) {
        if self.seed.is_empty() {
            Self::split_boxes(take_bottom(&mut { self.screen }, 3))
        } else {
            (self.seed, self.generations)
        }
    }

    fn split_boxes(mut row: Rect) -> (Rect, Rect) {
        let width = if row.width >= 120 { 24 } else { 15.min(row.width / 2) };
        let generations = take_right(&mut row, width);
        (row, generations)
    }

    /// The torus that fills the board with half blocks.
    pub fn window(self) -> Size {
        if self.board.is_empty() {
            return Size::clamped(50, 36);
        }
        Size::clamped(self.board.width.into(), 2 * i64::from(self.board.height))
    }

    /// A box in the middle of the screen, as large as asked if there is room.
    pub fn popup(self, width: u16, height: u16) -> Rect {
        let mut room = self.screen;
        take_bottom(&mut room, self.hints.height);
        let (width, height) = (width.min(room.width), height.min(room.height));
        Rect::new((room.width - width) / 2, (room.height - height) / 2, width, height)
    }

    pub fn page(self) -> Rect {
        self.popup(128, 32)
    }

    pub fn browser(self) -> BrowserLayout {
        let pane = self.popup(120, 36);
        let mut preview = pane.inner(Margin::new(2, 1));
        let search = take_top(&mut preview, 1);
        take_top(&mut preview, 1);
        let list = Rect { width: preview.width.min(26), ..preview };
        let width = preview.width.saturating_sub(list.width + 1);
        preview = take_right(&mut preview, width);
        let about = take_bottom(&mut preview, 3);
        BrowserLayout { pane, search, list, preview, about }
    }
}

pub struct BrowserLayout {
    pub pane: Rect,
    pub search: Rect,
    pub list: Rect,
    pub preview: Rect,
    pub about: Rect,
}

/// The first row to show of a list, so that the chosen row is in view.
pub fn first_visible(chosen: usize, rows: u16) -> usize {
    let rows = usize::from(rows).max(1);
    chosen / rows * rows
}

pub fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    (area.y, area.height) = (taken.bottom(), area.height - taken.height);
    taken
}

pub fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}

fn take_right(area: &mut Rect, columns: u16) -> Rect {
    let width = columns.min(area.width);
    area.width -= width;
    Rect { x: area.right(), width, ..*area }
}
