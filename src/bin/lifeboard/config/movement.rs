//! Reading how far a spaceship moves, as people type it.

use lifeboard::life::{Error, Result};

/// Reads `0,-1`, `(2, 1)` or `1 1`, which are the cells to the right and the cells down.
pub fn parse(text: &str) -> Result<(i64, i64)> {
    let numbers = text.trim().trim_start_matches('(').trim_end_matches(')').split([',', ' ']);
    let numbers: Vec<Option<i64>> =
        numbers.filter(|it| !it.is_empty()).map(|it| it.parse().ok()).collect();
    match numbers[..] {
        [Some(dx), Some(dy)] => Ok((dx, dy)),
        _ => Err(Error::invalid("expected the cells to the right and down, as in 1,1 or 0,-1")),
    }
}
