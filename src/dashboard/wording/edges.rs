//! The kinds of edge that the dashboard offers, and what it says of them.

use crate::life::text::name_key;
use crate::life::{Space, Topology};

/// Each with what it does, to follow "what leaves".
pub const EDGE_KINDS: [(&str, &str); 8] = [
    ("torus", "comes back at the opposite edge"),
    ("dead", "is lost: no cell lives beyond the edge"),
    ("klein", "comes back, mirrored by one pair of edges"),
    ("cross", "comes back, mirrored by both pairs"),
    ("sphere", "comes back, turned, at the next edge"),
    ("shifted", "comes back, shifted by one pair of edges"),
    ("tube", "comes back; the other way there is no end"),
    ("strip", "is lost; the other way there is no end"),
];

/// The row of [`EDGE_KINDS`] whose name starts with `text`.
pub fn row_named(text: &str) -> Option<usize> {
    let typed = Some(name_key(text)).filter(|typed| !typed.is_empty())?;
    EDGE_KINDS.iter().position(|(name, _)| name.starts_with(&typed))
}

/// `None` for the plane.
pub fn row_of(space: Space) -> Option<usize> {
    match space {
        Space::Tube(tube) => row_named(if tube.is_joined { "tube" } else { "strip" }),
        Space::Bounded(_, Topology::Shifted { .. }) => row_named("shifted"),
        _ => row_named(&space.edges()?.to_string()),
    }
}

/// For a universe that has a frame.
pub fn edges_in_words(space: Space) -> Option<String> {
    let (_, effect) = EDGE_KINDS[row_of(space).filter(|_| space.has_a_rim())?];
    let frame = match space.topology()? {
        Topology::Dead => "",
        _ => " Like marks on the frame are the same place, and its arrows run the same way.",
    };
    Some(format!("What leaves the board {effect}.{frame} Golly calls it {}.", space.suffix()))
}
