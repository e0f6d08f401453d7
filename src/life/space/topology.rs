//! The ways in which a board's edges can be joined.

use std::fmt;
use std::str::FromStr;

use crate::life::{Axis, Error, Point, Rect, Result, Size, one_of};

/// What lies beyond the edges of a bounded board.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Each edge is joined to the one opposite.
    #[default]
    Torus,
    /// Nothing but dead cells, as in most programming exercises.
    Dead,
    /// A Klein bottle: as a torus, but what crosses the left or the right edge comes back upside
    /// down.
    Klein,
    /// A cross-surface: what crosses any edge comes back mirrored at the one opposite.
    Cross,
    /// The top is joined to the left edge and the bottom to the right. The board must be square.
    Sphere,
}

impl Edges {
    /// Every kind of edges, with the name that `--edges` has for it.
    pub const ALL: [(&str, Self); 5] = [
        ("torus", Self::Torus),
        ("dead", Self::Dead),
        ("klein", Self::Klein),
        ("cross", Self::Cross),
        ("sphere", Self::Sphere),
    ];
}

impl FromStr for Edges {
    type Err = Error;

    /// Reads `torus`, `dead`, `klein`, `cross` or `sphere`.
    fn from_str(text: &str) -> Result<Self> {
        one_of(text, &Self::ALL)
    }
}

/// Displays the word that [`FromStr`] reads.
impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::ALL.iter().find(|(_, edges)| edges == self).map_or("", |(name, _)| name))
    }
}

/// How the edges of a board are joined, including the shifts and twists that [`Edges`] leaves out.
/// An axis here is the one along which the two edges in question run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topology {
    /// What leaves by one edge comes back by the opposite one.
    Torus,
    /// A torus in which the two edges that run `along` an axis are joined with a shift. What leaves
    /// by the bottom or the right one comes back `by` cells further along that axis.
    Shifted {
        /// The axis along which the shifted edges run.
        along: Axis,
        /// The shift, in cells.
        by: i64,
    },
    /// All the cells beyond the edges are dead.
    Dead,
    /// A Klein bottle. What crosses one of the two edges that run along the axis `mirrored` has its
    /// coordinate on that axis reversed. If `is_shifted`, that coordinate is then made one less.
    Klein {
        /// The axis along which the twisted edges run.
        mirrored: Axis,
        /// Whether the twist has a shift of one cell.
        is_shifted: bool,
    },
    /// A cross-surface, in which both pairs of edges are joined with a twist.
    Cross,
    /// The top edge is joined to the left one, and the bottom edge to the right one.
    Sphere,
}

impl Topology {
    /// Returns the kind of the edges, without any shift or axis.
    pub fn edges(self) -> Edges {
        match self {
            Self::Torus | Self::Shifted { .. } => Edges::Torus,
            Self::Dead => Edges::Dead,
            Self::Klein { .. } => Edges::Klein,
            Self::Cross => Edges::Cross,
            Self::Sphere => Edges::Sphere,
        }
    }

    /// Returns whether a pattern that crosses an edge is turned or mirrored by it.
    pub fn turns_patterns(self) -> bool {
        matches!(self, Self::Klein { .. } | Self::Cross | Self::Sphere)
    }

    /// Returns whether the two edges that run `along` an axis are joined with a twist.
    pub fn mirrors(self, along: Axis) -> bool {
        self == Self::Cross || matches!(self, Self::Klein { mirrored, .. } if mirrored == along)
    }

    /// Returns the topology with its shift made less than the length of the side, on a board of
    /// `size`. As in Golly, a Klein bottle can be shifted only along a side of even length.
    pub(super) fn reduced(self, size: Size) -> Self {
        match self {
            Self::Shifted { along, by } => match by % along.side(size.rect()) {
                0 => Self::Torus,
                by => Self::Shifted { along, by },
            },
            Self::Klein { mirrored, is_shifted } => Self::Klein {
                mirrored,
                is_shifted: is_shifted && mirrored.side(size.rect()) % 2 == 0,
            },
            _ => self,
        }
    }

    pub(super) fn transposed(self) -> Self {
        match self {
            Self::Shifted { along, by } => Self::Shifted { along: along.other(), by },
            Self::Klein { mirrored, is_shifted } => {
                Self::Klein { mirrored: mirrored.other(), is_shifted }
            }
            _ => self,
        }
    }

    pub(super) fn mirrored(self) -> Self {
        if let Self::Shifted { along, by } = self { Self::Shifted { along, by: -by } } else { self }
    }

    /// Returns the cell of `board` that a `point` outside it stands for, or `None` if the edges are
    /// dead.
    pub(super) fn resolve(self, point: Point, board: Rect) -> Option<Point> {
        let at = point - board.corner();
        let sides = Point::new(board.width, board.height);
        // How many times each pair of edges has been crossed, which is negative to the left and up.
        let laps = Point::new(at.x.div_euclid(sides.x), at.y.div_euclid(sides.y));
        // This gives the coordinate on `axis`, reversed if the edges that run along that axis have
        // been crossed an odd number of times.
        let mirrored_along = |axis: Axis, shift: i64| {
            let is_mirrored = axis.other().of(laps) % 2 != 0;
            if is_mirrored { axis.of(sides) - 1 - shift - axis.of(at) } else { axis.of(at) }
        };
        let at = match self {
            Self::Dead => return None,
            Self::Torus => at,
            Self::Shifted { along, by } => at + along.point(by * along.other().of(laps), 0),
            Self::Klein { mirrored, is_shifted } => {
                mirrored.point(mirrored_along(mirrored, is_shifted.into()), mirrored.other().of(at))
            }
            Self::Cross => Point::new(mirrored_along(Axis::X, 0), mirrored_along(Axis::Y, 0)),
            // The four copies of the board round a corner are each a quarter turn from the last.
            Self::Sphere => match (laps.x % 2 != 0, laps.y % 2 != 0) {
                (false, false) => at,
                (false, true) => Point::new(-1 - at.y, at.x),
                (true, false) => Point::new(at.y, -1 - at.x),
                (true, true) => Point::new(-1 - at.x, -1 - at.y),
            },
        };
        Some(board.corner() + Point::new(at.x.rem_euclid(sides.x), at.y.rem_euclid(sides.y)))
    }
}

impl From<Edges> for Topology {
    fn from(edges: Edges) -> Self {
        match edges {
            Edges::Torus => Self::Torus,
            Edges::Dead => Self::Dead,
            Edges::Klein => Self::Klein { mirrored: Axis::Y, is_shifted: false },
            Edges::Cross => Self::Cross,
            Edges::Sphere => Self::Sphere,
        }
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Torus => "torus",
            Self::Shifted { .. } => "shifted torus",
            Self::Dead => "bounded plane",
            Self::Klein { .. } => "Klein bottle",
            Self::Cross => "cross-surface",
            Self::Sphere => "sphere",
        })
    }
}

/// A universe with two edges, which has no end in the other direction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tube {
    /// The axis that leads from one edge to the other.
    pub across: Axis,
    /// The distance between the edges, in cells.
    pub side: i64,
    /// Whether the two edges are joined. If not, they are dead.
    pub is_joined: bool,
}

impl Tube {
    /// The greatest `side` that a tube may have.
    pub const WIDEST: i64 = 1 << 22;

    pub(crate) fn topology(self) -> Topology {
        if self.is_joined { Topology::Torus } else { Topology::Dead }
    }

    /// Returns the stretch of the tube that holds `area`, from one side of it to the other.
    pub(crate) fn stretch_with(self, area: Rect) -> Rect {
        let along = self.across.other();
        let corner = along.point(along.of(area.corner()), self.across.of(self.rect().corner()));
        let sides = along.point(along.side(area), self.side);
        Rect::at(corner, sides.x, sides.y)
    }

    pub(crate) fn rect(self) -> Rect {
        let sides = self.across.point(self.side, Rect::PLANE.width);
        Rect::centred(sides.x, sides.y)
    }
}
