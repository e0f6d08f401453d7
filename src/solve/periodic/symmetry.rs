//! The symmetry that a find is to have, by Catagolue's name for it or by a plain word.

use std::fmt;
use std::str::FromStr;

use crate::life::text::{name_key, quoted};
use crate::life::{Axis, Error, Point, Rect, Result, Symmetry};

/// A symmetry that every generation of a find must have. It may have more.
///
/// It is read from a word such as `mirror`, or from Catagolue's name, such as `D2_+`. A name may
/// end in Catagolue's digit for where the centre lies, as in `D2_+1`. Without it, any centre will
/// do.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct WantedSymmetry {
    group: Group,
    /// The number of cells that the centre touches, if that is given.
    centre: Option<i64>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Group {
    #[default]
    None,
    Mirror,
    Diagonal,
    HalfTurn,
    QuarterTurn,
    TwoMirrors,
    TwoDiagonals,
    All,
}

/// A group with its word, Catagolue's name, the digits that may follow that, and what it means.
type Naming = (Group, &'static str, &'static str, &'static [i64], &'static str);

const NAMES: [Naming; 8] = [
    (Group::None, "none", "C1", &[], "any shape"),
    (Group::Mirror, "mirror", "D2_+", &[1, 2], "the same in a mirror, upright or level"),
    (Group::Diagonal, "diagonal", "D2_x", &[], "the same in a mirror on a diagonal"),
    (Group::HalfTurn, "half-turn", "C2", &[1, 2, 4], "the same after half a turn"),
    (Group::QuarterTurn, "quarter-turn", "C4", &[1, 4], "the same after a quarter turn"),
    (
        Group::TwoMirrors,
        "two-mirrors",
        "D4_+",
        &[1, 2, 4],
        "the same in an upright and a level mirror",
    ),
    (Group::TwoDiagonals, "two-diagonals", "D4_x", &[1, 4], "the same in both diagonal mirrors"),
    (Group::All, "all", "D8", &[1, 4], "the same in every mirror and every turn"),
];

/// One way to have a symmetry within a box: about the middle of `area`, under each of the `ways`.
#[derive(Debug, Clone, PartialEq)]
pub struct SymmetricBox {
    pub area: Rect,
    pub ways: Vec<Symmetry>,
}

impl WantedSymmetry {
    /// Gives each symmetry that has a word, with that word and what it means.
    pub fn all() -> impl Iterator<Item = (Self, &'static str, &'static str)> {
        NAMES
            .iter()
            .map(|&(group, word, _, _, meaning)| (Self { group, centre: None }, word, meaning))
    }

    /// Returns the boxes within `area` that between them hold every pattern with this symmetry that
    /// fits there. Their middles lie on cells or between them, and the mirrors run either way.
    pub(super) fn boxes_within(self, area: Rect) -> Vec<SymmetricBox> {
        let mut boxes = Vec::new();
        for ways in self.group.orientations() {
            let is_square = ways.iter().any(|way| way.tilts_rows());
            let side = area.width.min(area.height);
            let largest = if is_square { Rect { width: side, height: side, ..area } } else { area };
            // Where the middle lies matters only along an axis that the symmetry reverses.
            let is_reversed = |axis: Axis| {
                let forwards = axis.point(1, 0);
                ways.iter().any(|way| way.apply(forwards) == -forwards)
            };
            for less in Rect::new(0, 0, 2, 2).points() {
                let area = Rect::at(area.corner(), largest.width - less.x, largest.height - less.y);
                let axes = [Axis::X, Axis::Y].into_iter();
                let is_another = axes.clone().all(|axis| is_reversed(axis) || axis.of(less) == 0);
                let touched = axes.filter(|&it| is_reversed(it)).map(|it| 2 - it.side(area) % 2);
                if is_another
                    && area.area() > 0
                    && (!is_square || area.width == area.height)
                    && self.centre.is_none_or(|centre| centre == touched.product::<i64>())
                {
                    boxes.push(SymmetricBox { area, ways: ways.clone() });
                }
            }
        }
        boxes
    }
}

impl Group {
    /// Returns the turns and mirrors of the group, for each way in which it can lie on the grid.
    fn orientations(self) -> Vec<Vec<Symmetry>> {
        let those = |is_in_it: &dyn Fn(Symmetry) -> bool| {
            Symmetry::of_squares().filter(|&way| is_in_it(way)).collect()
        };
        let keeping =
            |x: i64, y: i64| those(&|way| way.apply(Point::new(x, y)) == Point::new(x, y));
        match self {
            // Only the identity keeps a knight's move.
            Self::None => vec![keeping(2, 1)],
            Self::Mirror => vec![keeping(1, 0), keeping(0, 1)],
            Self::Diagonal => vec![keeping(1, 1), keeping(1, -1)],
            Self::HalfTurn => vec![those(&|way| !way.mirrors() && !way.tilts_rows())],
            Self::QuarterTurn => vec![those(&|way| !way.mirrors())],
            Self::TwoMirrors => vec![those(&|way| !way.tilts_rows())],
            Self::TwoDiagonals => vec![those(&|way| way.mirrors() == way.tilts_rows())],
            Self::All => vec![those(&|_| true)],
        }
    }
}

impl SymmetricBox {
    /// Gives the places that must be like `place`, which is one of them.
    pub fn images_of(&self, place: Point) -> impl Iterator<Item = Point> {
        // The coordinates are doubled, so that the middle may lie between cells.
        let Rect { width, height, .. } = self.area;
        let middle = Point::new(width - 1, height - 1);
        let from_the_middle = (place - self.area.corner()).times(2) - middle;
        self.ways.iter().map(move |way| {
            let Point { x, y } = way.apply(from_the_middle) + middle;
            self.area.corner() + Point::new(x / 2, y / 2)
        })
    }
}

/// Returns Catagolue's name for a symmetry.
fn name_with(name: &str, centre: Option<i64>) -> String {
    match centre {
        None => name.into(),
        Some(digit) if name.contains('_') => format!("{name}{digit}"),
        Some(digit) => format!("{name}_{digit}"),
    }
}

impl FromStr for WantedSymmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        for (group, word, name, digits, _) in NAMES {
            if name_key(word) == name_key(text) {
                return Ok(Self { group, centre: None });
            }
            for centre in digits.iter().copied().map(Some).chain([None]) {
                let name = name_with(name, centre).replace('_', "");
                if name.eq_ignore_ascii_case(&text.trim().replace('_', "")) {
                    return Ok(Self { group, centre });
                }
            }
        }
        Err(Error::invalid(format!(
            "{} is not one of {}, or a name such as C2_4 or D2_+1",
            quoted(text),
            NAMES.map(|(_, word, ..)| word).join(", ")
        )))
    }
}

/// Displays its word or, if it says where the centre lies, Catagolue's name.
impl fmt::Display for WantedSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, word, name, ..) = NAMES[self.group as usize];
        f.write_str(&if self.centre.is_some() { name_with(name, self.centre) } else { word.into() })
    }
}
