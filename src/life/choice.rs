//! Reads a word that names one of a few options.

use super::text::{name_key, quoted};
use super::{Error, Result};

/// Returns the option that `word` names, or an error that lists the names. Case, blanks and
/// punctuation are ignored, and "color" matches "colour".
pub fn one_of<T: Clone>(word: &str, options: &[(&str, T)]) -> Result<T> {
    let key = |word: &str| name_key(word).replace("colour", "color");
    let found = options.iter().find(|(name, _)| key(name) == key(word));
    found.map(|(_, option)| option.clone()).ok_or_else(|| {
        let names: Vec<&str> = options.iter().map(|(name, _)| *name).collect();
        Error::invalid(format!("{} is not one of {}", quoted(word), names.join(", ")))
    })
}
