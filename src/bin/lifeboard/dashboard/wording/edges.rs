//! The shapes that a board can have, and what the dashboard says of them.

use lifeboard::life::{Space, Topology};

/// A kind of board, whatever its size.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BoardShape {
    Plane,
    Torus,
    Walls,
    KleinBottle,
    CrossSurface,
    Sphere,
    ShiftedTorus,
    Tube,
    Strip,
}

impl BoardShape {
    pub const ALL: [Self; 9] = [
        Self::Plane,
        Self::Torus,
        Self::Walls,
        Self::KleinBottle,
        Self::CrossSurface,
        Self::Sphere,
        Self::ShiftedTorus,
        Self::Tube,
        Self::Strip,
    ];

    pub fn of(space: Space) -> Self {
        match space {
            Space::Plane => Self::Plane,
            Space::Tube(tube) if tube.is_joined => Self::Tube,
            Space::Tube(_) => Self::Strip,
            Space::Bounded(_, Topology::Torus) => Self::Torus,
            Space::Bounded(_, Topology::Dead) => Self::Walls,
            Space::Bounded(_, Topology::Klein { .. }) => Self::KleinBottle,
            Space::Bounded(_, Topology::Cross) => Self::CrossSurface,
            Space::Bounded(_, Topology::Sphere) => Self::Sphere,
            Space::Bounded(_, Topology::Shifted { .. }) => Self::ShiftedTorus,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Plane => "Plane",
            Self::Torus => "Torus",
            Self::Walls => "Walls",
            Self::KleinBottle => "Klein bottle",
            Self::CrossSurface => "Cross-surface",
            Self::Sphere => "Sphere",
            Self::ShiftedTorus => "Shifted torus",
            Self::Tube => "Tube",
            Self::Strip => "Strip",
        }
    }

    /// Returns the first word of the name, for a button.
    pub fn short_name(self) -> &'static str {
        self.name().split([' ', '-']).next().unwrap_or_default()
    }

    /// Returns what the shape does, in a word or two. A search for these words finds the shape too.
    pub fn in_brief(self) -> &'static str {
        match self {
            Self::Plane => "endless",
            Self::Torus => "wraps round",
            Self::Walls => "dead edges",
            Self::KleinBottle => "one twist",
            Self::CrossSurface => "two twists",
            Self::Sphere => "turns",
            Self::ShiftedTorus => "spirals",
            Self::Tube => "wraps one way",
            Self::Strip => "two walls",
        }
    }

    /// Returns a sentence or two that explain the shape.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Plane => "There are no edges. A glider flies on for ever.",
            Self::Torus => "A glider that leaves at one edge comes back at the opposite one.",
            Self::Walls => "No cell can live beyond the edge, so a glider crashes into it.",
            Self::KleinBottle => {
                "A glider comes back at the opposite edge. One pair of edges mirrors it."
            }
            Self::CrossSurface => "A glider comes back at the opposite edge, and always mirrored.",
            Self::Sphere => {
                "The top is joined to the left, and the bottom to the right, so a glider comes \
                 back turned."
            }
            Self::ShiftedTorus => {
                "A glider comes back at the opposite edge. One pair of edges moves it along."
            }
            Self::Tube => {
                "One pair of edges is joined. In the other direction the board has no end."
            }
            Self::Strip => {
                "There are walls on two sides. In the other direction the board has no end."
            }
        }
    }

    /// Returns how to read the numbers on the board's frame, which show how its edges are joined.
    /// Returns `None` for a shape whose frame has none.
    pub fn frame_in_words(self) -> Option<&'static str> {
        let has_signs = !matches!(self, Self::Plane | Self::Torus | Self::Walls | Self::Strip);
        has_signs.then_some("What leaves at one 1 on the frame comes back at the other 1.")
    }
}

/// Describes the edges of `space`, if it is a board with a frame.
pub fn edges_in_words(space: Space) -> Option<String> {
    let shape = BoardShape::of(space);
    let suffix = format!("Golly calls this board {}.", space.suffix());
    let sentences = [Some(shape.in_words()), shape.frame_in_words(), Some(&suffix)];
    space.has_a_rim().then(|| Vec::from_iter(sentences.into_iter().flatten()).join(" "))
}
