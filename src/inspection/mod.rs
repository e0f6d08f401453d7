//! Questions about a board that the application asks and the library does not.

mod counting;
mod snapshot;

pub use snapshot::BirthsAndDeaths;
