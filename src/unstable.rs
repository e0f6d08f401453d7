//! What the binary and the benchmarks need from the inside of the crate. None of it is promised to
//! library users.

use std::num::NonZeroUsize;

pub use crate::cli::main;
pub use crate::dashboard::headless::HeadlessDashboard;
use crate::engine::{Backend, Board, Resources, Snapshot};
use crate::game::GameOfLife;
use crate::life::{Density, Result, Size, Soup, Space};

/// Returns, for each back end that this processor has, its name and a soup on a square torus that
/// it steps on one thread.
pub fn kernels(side: i64, rule: &str) -> Result<Vec<(&'static str, GameOfLife)>> {
    let size = Size::clamped(side, side);
    let soup = Soup { number: 1, size, density: Density::default() };
    let board = Board::from_soup(Space::torus(size), soup, Resources::default())?;
    let start = Snapshot { board, rule: rule.parse()?, generation: 0 };
    let kernel = |backend: Backend| {
        let resources =
            Resources { backend, threads: Some(NonZeroUsize::MIN), ..Resources::default() };
        Ok((backend.name(), GameOfLife::at(start.clone(), resources)?))
    };
    Backend::available().map(kernel).collect()
}
