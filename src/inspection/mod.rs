//! Adds methods to `Board` and `Snapshot` that only the application needs, and the library does
//! not: counting cells square by square, finding a live cell near a place, counting births and
//! deaths, and dealing with the marks of History rules.

mod counting;
mod snapshot;

pub use snapshot::BirthsAndDeaths;
