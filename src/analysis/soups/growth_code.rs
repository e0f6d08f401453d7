//! Names a gun or a puffer after Catagolue's scheme, which is based on how its population grows.
//!
//! The name has the form `ylP_Q_SUM_HASH`:
//!
//! - P is the shortest period for which the growth over P generations repeats every P generations.
//! - Q is the shortest period with which that growth repeats.
//! - SUM adds up the growth over Q generations, starting from each of P generations in a row.
//! - HASH is the MD5 hash of the sums of the squares and of the cubes of those same numbers.

use md5::{Digest, Md5};

use crate::analysis::fate::emitter::GunOrPuffer;
use crate::analysis::probe::Probe;
use crate::life::Result;

/// Returns the name of `source`. Its core is run alone for three full periods to measure the
/// growth.
pub fn of(source: &GunOrPuffer, probe: &mut Probe) -> Result<String> {
    let full_period = source.full_period as usize;
    let mut universe = probe.universe_at(&probe.isolated(source.core.clone()));
    let mut populations = Vec::new();
    for _ in 0..3 * full_period {
        probe.advance(&mut universe, 1)?;
        populations.push(universe.population() as i128);
    }
    let changes = |values: &[i128], lag: usize| -> Vec<i128> {
        values.iter().zip(&values[lag..]).map(|(then, now)| now - then).collect()
    };
    let repeats = |values: &[i128], lag: usize| values[lag..] == values[..values.len() - lag];
    let shortest =
        |fits: &dyn Fn(usize) -> bool| (1..full_period).find(|&it| fits(it)).unwrap_or(full_period);

    let p = shortest(&|lag| repeats(&changes(&populations, lag), lag));
    let growth = changes(&populations, p);
    let q = shortest(&|lag| repeats(&growth, lag));
    let steps = changes(&populations, q);
    let moment = |power: u32| steps[..p].iter().map(|step| step.pow(power)).sum::<i128>();
    let hash = u128::from_be_bytes(Md5::digest(format!("{}#{}", moment(2), moment(3))).into());
    Ok(format!("yl{p}_{q}_{}_{hash:032x}", moment(1)))
}
