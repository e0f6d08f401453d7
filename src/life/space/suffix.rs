//! The suffix of a rule by which Golly names a universe, such as `:K40*,20`.
//!
//! The letter is `T` for a torus, `P` for a plane with dead edges, `K` for a Klein bottle, `C` for
//! a cross-surface or `S` for a sphere. The width and the height follow, or one number for both. A
//! `*` after a number twists the two edges of that length, and `+n` or `-n` shifts them. A length
//! of 0 means that there is no end in that direction.

use super::{Axis, Space, Topology, Tube};
use crate::life::text::quoted;
use crate::life::{Error, Result, Size};

/// A width or a height, with the modifiers that may follow it: `40*+1`.
#[derive(Clone, Copy)]
struct Side {
    /// The length in cells, or 0 for no end. Golly takes a number that is left out for 0, here and
    /// in the shift.
    length: u64,
    is_twisted: bool,
    shift: i64,
}

impl Side {
    fn read(text: &str) -> Option<Self> {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let digits = length.strip_suffix('*').unwrap_or(length);
        let side = Self {
            length: if digits.is_empty() { 0 } else { digits.parse().ok()? },
            is_twisted: digits != length,
            shift: if shift.len() <= 1 { 0 } else { shift.parse().ok()? },
        };
        Some(side.without_whole_turns())
    }

    /// Returns the side without its shift if that is a multiple of its length, since such a shift
    /// changes nothing.
    fn without_whole_turns(self) -> Self {
        let is_whole = self.length > 0 && self.shift.unsigned_abs().is_multiple_of(self.length);
        Self { shift: if is_whole { 0 } else { self.shift }, ..self }
    }
}

impl Space {
    /// Reads `text`, which is what follows the colon. An empty text stands for the plane.
    pub fn from_suffix(text: &str) -> Result<Self> {
        let suffix: String = text.to_ascii_uppercase().split_whitespace().collect();
        let Some(letter) = suffix.chars().next() else { return Ok(Self::Plane) };
        let fault =
            |cause: &str| Error::invalid(format!("{} {cause}", quoted(&format!(":{text}"))));
        let sides = suffix[letter.len_utf8()..].trim_end_matches(',');
        let (width, height) = match sides.split_once(',') {
            Some((width, height)) => (Side::read(width), Side::read(height)),
            None => (
                Side::read(sides),
                Side::read(sides).map(|it| Side { is_twisted: false, shift: 0, ..it }),
            ),
        };
        let (Some(width), Some(height), 'T' | 'P' | 'K' | 'C' | 'S') = (width, height, letter)
        else {
            return Err(fault("is not a grid: try :T64,48, :P64,48, :K64*,48, :C64,48 or :S64"));
        };
        let topology = topology(letter, width, height).map_err(fault)?;
        let (across, side) = match (width.length, height.length) {
            (1.., 1..) => return Self::bounded(Size::new(width.length, height.length)?, topology),
            (0, 0) => return Ok(Self::Plane),
            _ if !matches!(topology, Topology::Torus | Topology::Dead) => {
                return Err(fault("has a side of 0, which only :T and :P with no shift can have"));
            }
            (0, side) => (Axis::Y, side),
            (side, 0) => (Axis::X, side),
        };
        if side > Tube::WIDEST as u64 {
            return Err(Error::limit(format!(
                "{side} is past the limit of 2^22 cells across a tube"
            )));
        }
        Ok(Self::Tube(Tube { across, side: side as i64, is_joined: topology == Topology::Torus }))
    }

    /// Returns the suffix with its colon, in Golly's canonical form. The plane has none.
    pub fn suffix(self) -> String {
        let (sides, topology) = match self {
            Self::Plane => return String::new(),
            Self::Bounded(size, topology) => ([size.width(), size.height()], topology),
            Self::Tube(tube) => {
                let sides = tube.across.point(tube.side, 0);
                ([sides.x, sides.y], tube.topology())
            }
        };
        // `modifiers` is the twist or the shift as it is written, and `modified` is the side that
        // it follows.
        let (letter, modified, modifiers) = match topology {
            Topology::Torus => ('T', Axis::X, String::new()),
            Topology::Shifted { along, by } => ('T', along, format!("{by:+}")),
            Topology::Dead => ('P', Axis::X, String::new()),
            Topology::Klein { mirrored, is_shifted } => {
                ('K', mirrored, if is_shifted { "*+1" } else { "*" }.to_owned())
            }
            Topology::Cross => ('C', Axis::X, String::new()),
            Topology::Sphere => return format!(":S{}", sides[0]),
        };
        match (modified, sides) {
            (Axis::X, [width, height]) => format!(":{letter}{width}{modifiers},{height}"),
            (Axis::Y, [width, height]) => format!(":{letter}{width},{height}{modifiers}"),
        }
    }
}

/// Returns the topology that the letter and the sides of a suffix describe. An error is the end of
/// a sentence that starts with the suffix.
fn topology(letter: char, width: Side, height: Side) -> Result<Topology, &'static str> {
    let shift = match (width.shift, height.shift) {
        (0, 0) => None,
        (by, 0) => Some((Axis::X, by)),
        (0, by) => Some((Axis::Y, by)),
        _ => return Err("has a shift on both sides, and only one can have it"),
    };
    let mirrored = if width.is_twisted { Axis::X } else { Axis::Y };
    match (letter, shift) {
        ('K', _) if width.is_twisted && height.is_twisted => {
            Err("has a twist on both sides, which is the cross-surface, :C")
        }
        ('K', Some((along, _))) if along != mirrored => {
            Err("has a shift on the side that has no twist, and it must follow the `*`")
        }
        ('K', _) => Ok(Topology::Klein { mirrored, is_shifted: shift.is_some() }),
        _ if width.is_twisted || height.is_twisted => Err("has a `*`, which only :K can have"),
        ('T', Some((along, by))) => Ok(Topology::Shifted { along, by }),
        (_, Some(_)) => Err("has a shift, which only :T and :K can have"),
        ('T', None) => Ok(Topology::Torus),
        ('P', None) => Ok(Topology::Dead),
        ('C', None) => Ok(Topology::Cross),
        _ => Ok(Topology::Sphere),
    }
}
