//! Turns groups of numbers into cells, with two numbers for each cell.

use crate::format::column_names::says_y_comes_first;
use crate::format::coordinate;
use crate::format::heading::{SizeLines, holds};
use crate::format::options::ReadAs;
use crate::format::reading::{Likelihood, Reading};
use crate::format::source::Source;
use crate::format::values::values;
use crate::life::count::counted;
use crate::life::{COORDINATE_LIMIT, Cells, Pattern, PatternFrame, Point, Rect, Result, Symmetry};

/// Cells that were listed one by one.
pub struct Listed {
    pub cells: Cells,
    /// How many entries the list has, which is more than the cells if one comes twice.
    pub entries: u128,
    /// Whether the text gave y before x. The axes of `cells` have been put right already.
    pub is_y_first: bool,
}

impl Listed {
    /// Makes a reading of the list. `size` has the lines above it that give a size or a count,
    /// which are checked against the cells. `pattern` has what the other lines around it said.
    pub fn into_reading_under(
        mut self,
        source: Source,
        size: &SizeLines,
        mut pattern: Pattern,
    ) -> Result<Reading> {
        if !self.is_y_first && pattern.comments().any(says_y_comes_first) {
            self.cells = self.cells.turned(Symmetry::SWAP_AXES);
            self.is_y_first = true;
        }
        // Two numbers are the sides of the board. With one or three, one may count the cells.
        let mut sides = size.numbers.clone();
        let count = sides.iter().rposition(|&number| u128::from(number) == self.entries);
        let is_counted = count.filter(|_| sides.len() != 2).map(|at| sides.remove(at)).is_some();
        let agrees = match sides[..] {
            [] => true,
            [side] if size.are_named() => lie_within([side, side], &self.cells),
            [a, b] => lie_within([a, b], &self.cells),
            _ => false,
        };
        if !agrees {
            let found = format!("a list of {}", counted(self.entries, "cell"));
            return Err(size.disagreement(source, &found));
        }

        let likelihood = if is_counted {
            Likelihood::Confirmed
        } else if self.entries > self.cells.population() {
            Likelihood::Unusual
        } else {
            Likelihood::Usual
        };
        if let [a, b] = sides[..] {
            let sides = if self.is_y_first { [b, a] } else { [a, b] };
            pattern.frame = frame_of(sides, &self.cells);
        }
        pattern.cells = self.cells;
        let name = if self.is_y_first { "(y,x) pairs" } else { "(x,y) pairs" };
        Ok(Reading { likelihood, ..Reading::new(name, Some(ReadAs::Coords), pattern) })
    }
}

/// Returns the board on which `cells` are counted from the top left, if they can be. They count
/// from 0 and the width comes first, unless they fit only otherwise.
fn frame_of([a, b]: [u64; 2], cells: &Cells) -> Option<PatternFrame> {
    let [a, b] = [a, b].map(|side| side.min(COORDINATE_LIMIT as u64 - 1) as i64);
    let from = |first: i64| {
        [(a, b), (b, a)].map(|(width, height)| Rect::at(Point::new(first, first), width, height))
    };
    let bounds = cells.bounds()?;
    let rect = [from(0), from(1)].into_iter().flatten().find(|rect| rect.covers(bounds))?;
    Some(PatternFrame { rect, is_fixed: false })
}

/// Returns whether a board with these sides, in either order, has room for the cells. Their
/// coordinates may count from 0 or 1.
pub fn lie_within(sides: [u64; 2], cells: &Cells) -> bool {
    // A side must be at least the greatest coordinate, and at least the length that the cells span.
    let reach = |start: i64, length: i64| (start + length - 1).max(length) as u64;
    cells.bounds().is_none_or(|it| holds(sides, [reach(it.x, it.width), reach(it.y, it.height)]))
}

/// Reads the cells in some groups of numbers. A group is a line, or what lies between two brackets.
pub fn read_groups<'a>(
    source: Source,
    groups: impl Iterator<Item = &'a str> + Clone,
    is_y_first: bool,
) -> Result<Listed> {
    let mut pen = source.pen();
    let mut entries = 0;
    let mut crowded = None;
    for group in groups.clone() {
        let mut numbers = values(group).map(|value| coordinate(source.text, value));
        while let Some(first) = numbers.next() {
            let lone = || {
                let found = counted(values(group).count() as u64, "number");
                let cause = format!("a cell is two numbers, x and y, and this has {found}");
                source.fault(group.trim_start(), cause)
            };
            let first = first?;
            let second = numbers.next().ok_or_else(lone)??;
            let cell =
                if is_y_first { Point::new(second, first) } else { Point::new(first, second) };
            pen.dot(cell).map_err(|error| error.at_part(source.text, group))?;
            entries += 1;
        }
        crowded = crowded.or(values(group).nth(2).and(Some(group)));
    }
    // A group is crowded if it has more than two numbers. If it is the only group, it is just a
    // list that has lost its line ends. Among several it could be a row of some other kind of
    // table.
    if let Some(group) = crowded.filter(|_| groups.count() > 1) {
        let doubt = "this has more than two numbers";
        let label = "a cell from each two";
        source.confirm(group.trim_start(), doubt, ReadAs::Coords, label)?;
    }
    let cells = pen.finish()?;
    // `0,0;1,0;0,0` is a row of a matrix where decimals have a comma. As pairs it repeats itself.
    let has_only_bits = cells.bounds().is_some_and(|it| Rect::at(Point::ORIGIN, 2, 1).covers(it));
    if has_only_bits && entries > 2 && source.text.contains(';') {
        let doubt = "these may be the numbers 0 and 1 with decimal commas, which must be taken off";
        source.confirm(source.text.trim_start(), doubt, ReadAs::Coords, "an x and a y in each")?;
    }
    Ok(Listed { cells, entries, is_y_first })
}
