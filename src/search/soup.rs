//! Makes the same soups as apgsearch. The 256 bits of the SHA-256 hash of an id say which cells of
//! a 16×16 square, or of a longer strip, are alive. For a symmetric soup, turned or mirrored copies
//! of those cells are added.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::life::cells::set_bits;
use crate::life::text::quoted;
use crate::life::{Cells, Error, Pattern, Point, Result, Space};

/// One of apgsearch's ways to lay a soup out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SoupSymmetry {
    name: &'static str,
    layout: Layout,
    /// The place of the mirrors, or of the centre of the turns. When mirrored, x becomes
    /// `mirror.x - x`, and y likewise. So 0 puts the mirror through the first column or row of the
    /// cells, and -1 puts it just before that.
    mirror: Point,
}

/// Which copies of the cells make up the soup.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// The soup has no symmetry, and is laid out in rows of this length.
    Rows(i64),
    HalfTurn,
    QuarterTurns,
    Mirror,
    Diagonal,
    BothMirrors,
    BothDiagonals,
    /// The soup has all eight symmetries of a square.
    Full,
}

impl SoupSymmetry {
    /// The symmetries by apgsearch's names. The two numbers of each are the x and y of its
    /// `mirror`.
    pub const ALL: [Self; 20] = {
        use Layout::*;
        const fn of(name: &'static str, layout: Layout, x: i64, y: i64) -> SoupSymmetry {
            SoupSymmetry { name, layout, mirror: Point::new(x, y) }
        }
        [
            of("C1", Rows(16), 0, 0),
            of("C2_1", HalfTurn, 0, 0),
            of("C2_2", HalfTurn, -1, 0),
            of("C2_4", HalfTurn, -1, -1),
            of("C4_1", QuarterTurns, 0, 0),
            of("C4_4", QuarterTurns, -1, -1),
            of("D2_+1", Mirror, 0, 0),
            of("D2_+2", Mirror, 0, -1),
            of("D2_x", Diagonal, 0, 0),
            of("D4_+1", BothMirrors, 0, 0),
            of("D4_+2", BothMirrors, -1, 0),
            of("D4_+4", BothMirrors, -1, -1),
            of("D4_x1", BothDiagonals, 0, 0),
            of("D4_x4", BothDiagonals, -1, -1),
            of("D8_1", Full, 0, 0),
            of("D8_4", Full, -1, -1),
            of("8x32", Rows(32), 0, 0),
            of("4x64", Rows(64), 0, 0),
            of("2x128", Rows(128), 0, 0),
            of("1x256", Rows(256), 0, 0),
        ]
    };

    /// Returns the soup with this `id`, named after its seed. It is put on the plane, because that
    /// is where it gives the objects that a search has found in it.
    pub fn pattern(self, id: &str) -> Pattern {
        let mut pattern = Pattern::from(Cells::from_points(self.soup(id)).centred());
        pattern.set_name(&self.seed(id));
        Pattern { space: Some(Space::Plane), ..pattern }
    }

    /// Returns apgsearch's name for it, such as `D2_+1`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Returns the soup of `id`, in no order. A cell on a mirror may come twice.
    pub fn soup(self, id: &str) -> Vec<Point> {
        let width = if let Layout::Rows(width) = self.layout { width } else { 16 };
        // apgsearch has two layouts for this one symmetry, and the start of the id chooses between
        // them.
        let is_transposed = self.name == "C2_2" && !id.starts_with("l_");
        let mut cells = Vec::with_capacity(256);
        // Each byte gives eight cells of a row, with its highest bit on the left.
        for (first, byte) in (0..).step_by(8).zip(Sha256::digest(id)) {
            let start = Point::new(first % width, first / width);
            for cell in set_bits(byte.reverse_bits().into()).map(|x| start + Point::new(x, 0)) {
                self.add_copies(if is_transposed { transposed(cell) } else { cell }, &mut cells);
            }
        }
        cells
    }

    /// Adds `cell` and its images under the symmetry to `cells`.
    fn add_copies(self, cell: Point, cells: &mut Vec<Point>) {
        let across = |cell: Point| Point::new(self.mirror.x - cell.x, cell.y);
        let down = |cell: Point| Point::new(cell.x, self.mirror.y - cell.y);
        let opposite = |cell: Point| self.mirror - cell;
        let fourfold = |cell: Point| [cell, across(cell), down(cell), opposite(cell)];
        // A diagonal mirror lays one half of the square on the other, so each such mirror takes its
        // cells from only one half. `twin` is the cell's image in the diagonal x = y, and
        // `is_upper` says whether the cell is on or above that diagonal.
        let twin = transposed(cell);
        let is_upper = cell.x >= cell.y;
        match self.layout {
            Layout::Rows(_) => cells.push(cell),
            Layout::HalfTurn => cells.extend([cell, opposite(cell)]),
            Layout::QuarterTurns => cells.extend([cell, opposite(cell), across(twin), down(twin)]),
            Layout::Mirror => cells.extend([cell, down(cell)]),
            Layout::BothMirrors => cells.extend(fourfold(cell)),
            Layout::Diagonal if is_upper => cells.extend([cell, twin]),
            Layout::Full if is_upper => cells.extend([cell, twin].into_iter().flat_map(fourfold)),
            Layout::Diagonal | Layout::Full => {}
            Layout::BothDiagonals => {
                if is_upper {
                    cells.extend([cell, twin, opposite(cell), opposite(twin)]);
                }
                if cell.x <= cell.y {
                    cells.extend([across(cell), across(twin), down(cell), down(twin)]);
                }
            }
        }
    }

    /// Returns a short description of the symmetry, for people who do not know its name.
    pub fn in_words(self) -> &'static str {
        match self.layout {
            Layout::Rows(16) => "no symmetry",
            Layout::Rows(_) => "a long strip",
            Layout::HalfTurn => "a half turn",
            Layout::QuarterTurns => "quarter turns",
            Layout::Mirror => "one mirror",
            Layout::Diagonal => "a diagonal mirror",
            Layout::BothMirrors => "two mirrors",
            Layout::BothDiagonals => "diagonal mirrors",
            Layout::Full => "four mirrors",
        }
    }

    /// Returns the symmetry so many `places` further on in [`SoupSymmetry::ALL`], going round at
    /// the end.
    pub fn shifted(self, places: i64) -> Self {
        let place = Self::ALL.iter().position(|&it| it == self).unwrap_or_default() as i64;
        Self::ALL[(place + places).rem_euclid(Self::ALL.len() as i64) as usize]
    }

    /// Returns the text by which a user asks for the soup of `id` as a seed, such as
    /// `apg:k_abc123`.
    pub fn seed(self, id: &str) -> String {
        if self == Self::default() { format!("apg:{id}") } else { format!("apg:{id}:{self}") }
    }
}

fn transposed(cell: Point) -> Point {
    Point::new(cell.y, cell.x)
}

/// Returns `text` if it can be an id or the start of one. It has to fit between the colons of a
/// seed.
pub fn checked_id(text: &str) -> Result<&str> {
    let misfit = |&(_, c): &(usize, char)| c == ':' || !c.is_ascii_graphic();
    match text.char_indices().find(misfit) {
        _ if text.is_empty() => Err(Error::invalid("expected a soup's id, as in apg:k_abc123")),
        Some((at, _)) => {
            let cause =
                "a soup's id has only ASCII letters, digits and signs, with no blank or colon";
            Err(Error::invalid(cause).at_offset_in_part(at))
        }
        None => Ok(text),
    }
}

impl Default for SoupSymmetry {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl FromStr for SoupSymmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|it| it.name.eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| {
            let names = Self::ALL.map(|it| it.name).join(" ");
            Error::invalid(format!("{} is no symmetry: try one of {names}", quoted(text)))
        })
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
