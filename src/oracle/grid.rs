//! The edges of a board as the oracle reads and applies them, independently of the program's own
//! code.

use std::ops::Range;

use super::Cell;

/// A suffix such as `:K40*+1,20`. A side of 0 has no end.
#[derive(Default)]
pub struct OracleGrid {
    letter: char,
    width: i64,
    height: i64,
    /// Whether the width and the height are followed by a star, which stands for a twist.
    has_star: [bool; 2],
    shifts: [i64; 2],
}

impl OracleGrid {
    pub fn read(suffix: &str) -> Self {
        let Some(letter) = suffix.chars().nth(1) else { return Self::default() };
        let sides =
            <[&str; 2]>::from(suffix[2..].split_once(',').unwrap_or((&suffix[2..], &suffix[2..])));
        let [width, height] =
            sides.map(|it| it.split(['*', '+', '-']).next().unwrap().parse().unwrap());
        let shifts = sides.map(|it| it.find(['+', '-']).map_or(0, |at| it[at..].parse().unwrap()));
        Self { letter, width, height, has_star: sides.map(|side| side.contains('*')), shifts }
    }

    /// Returns every cell of a bounded board, and nothing for any other universe.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let ring = |side: i64| -> Range<i64> { -(side / 2)..side - side / 2 };
        ring(self.width).flat_map(move |x| ring(self.height).map(move |y| (x, y)))
    }

    pub fn is_bounded(&self) -> bool {
        self.width > 0 && self.height > 0
    }

    /// Returns the cell that a place stands for, by crossing one edge at a time. Beyond a wall
    /// there is none.
    pub fn cell_at(&self, (x, y): Cell) -> Option<Cell> {
        let w = self.width;
        let h = self.height;
        let [x_shift, y_shift] = self.shifts;
        let (mut x, mut y) = (x + w / 2, y + h / 2);
        let beyond =
            |at: i64, side: i64| i64::from(side > 0) * (i64::from(at >= side) - i64::from(at < 0));
        let [mirrors_x, mirrors_y] = self.has_star.map(|has_star| has_star || self.letter == 'C');
        loop {
            (x, y) = match (self.letter, beyond(x, w), beyond(y, h)) {
                (_, 0, 0) => return Some((x - w / 2, y - h / 2)),
                ('P', ..) => return None,
                ('S', _, -1) => (-1 - y, x),
                ('S', _, 1) => (2 * w - 1 - y, x),
                ('S', -1, _) => (y, -1 - x),
                ('S', ..) => (y, 2 * w - 1 - x),
                (_, across, 0) if mirrors_y => (x - across * w, h - 1 - y - y_shift),
                (_, across, 0) => (x - across * w, y + across * y_shift),
                (_, _, down) if mirrors_x => (w - 1 - x - x_shift, y - down * h),
                (_, _, down) => (x + down * x_shift, y - down * h),
            };
        }
    }
}
