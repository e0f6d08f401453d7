//! The basic types that everything else is written in: cells, rectangles, rules, patterns and
//! soups. Nothing here does any input or output.

mod allowance;
mod budget;
mod cancel;
pub mod cells;
mod choice;
pub mod count;
mod description;
mod error;
mod geometry;
mod neighbourhood;
mod pattern;
mod puzzle;
pub mod rule;
mod soup;
mod space;
mod symmetry;
mod template;
pub mod text;

pub use allowance::Allowance;
pub use budget::MemoryBudget;
pub use budget::MemoryUse;
pub use cancel::Cancel;
pub use cells::{Cells, CellsBuilder};
pub use choice::one_of;
pub use description::Description;
pub use error::{Error, ErrorKind, Result};
pub use geometry::{Axis, COORDINATE_LIMIT, Point, Rect, Size, best_cut};
pub use neighbourhood::Neighbourhood;
pub use pattern::{Pattern, PatternFrame};
pub use puzzle::{Foul, Goal, Puzzle};

pub use rule::{Cause, NamedRule, Rule, RuleSpec, StateBlock, Table};
pub(crate) use rule::{Family, RangeRule, RuleFile};
pub use soup::{Density, Soup};
pub use space::{Edges, Space, Topology, Tube};
pub use symmetry::Symmetry;
pub use template::Template;

/// The last generation that a run may reach.
pub const GENERATION_LIMIT: u64 = 1 << 62;
