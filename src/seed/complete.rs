//! Finishing a name or a path that is half typed.

use std::path::is_separator;

use super::{catalogue, expand_path};
use crate::life::text::name_key;

/// The whole text, if `typed` is the start of a built-in name or of a path.
pub fn complete(typed: &str) -> Option<String> {
    complete_name(typed).or_else(|| complete_path(typed)).filter(|whole| whole != typed)
}

fn complete_name(typed: &str) -> Option<String> {
    let key = name_key(typed);
    if key.len() < 2 || !catalogue::could_be_name(typed) {
        return None;
    }
    if catalogue::find(typed).is_some() {
        return Some(typed.to_owned());
    }
    let mut names = ["soup"].into_iter().chain(catalogue::ENTRIES.iter().map(|entry| entry.name));
    names.find(|name| name_key(name).starts_with(&key)).map(str::to_owned)
}

/// As far as all the files that start so agree.
fn complete_path(typed: &str) -> Option<String> {
    const MOST_LISTED: usize = 20_000;
    let (folder, start) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
    if typed.trim_matches(['.', 'O', 'o']).is_empty() {
        return None;
    }
    let listing =
        std::fs::read_dir(expand_path(if folder.is_empty() { "." } else { folder })).ok()?;
    let names = listing.flatten().take(MOST_LISTED).filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let is_wanted = name.starts_with(start)
            && !name.contains(char::is_control)
            && (!name.starts_with('.') || !start.is_empty());
        is_wanted.then(|| if entry.path().is_dir() { name + "/" } else { name })
    });
    let common = names.reduce(|a, b| {
        a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c).collect()
    })?;
    Some(format!("{folder}{common}"))
}
