//! Completes a name or a path that is half typed.

use std::path::is_separator;

use super::{Browsable, Origin, expand_path};
use crate::catalogue;
use crate::life::text::name_key;

/// A text of this many bytes or more is not taken for a name or a path, and gets no suggestions.
const LONGEST_COMPLETED: usize = 4096;
/// The most entries of a folder that are looked at.
const MOST_LISTED: usize = 100_000;

/// What to suggest while a seed is being typed.
#[derive(Debug, Default)]
pub struct Suggestions {
    /// The completed text: a built-in name that starts with what was typed, or as much of a path as
    /// all the matching files share.
    pub completion: Option<String>,
    /// The names of the files and folders whose paths start with the text, sorted.
    pub candidates: Vec<String>,
    /// The folder or the saved hunt that the text names.
    pub browsable: Option<Browsable>,
}

impl Suggestions {
    /// Looks for names and files that start with the text that has been `typed`.
    pub fn for_text(typed: &str) -> Self {
        if typed.len() >= LONGEST_COMPLETED {
            return Self::default();
        }
        let (folder, start) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
        // A text such as `.O` is probably the start of a picture, so no files are suggested for it.
        let is_a_picture = typed.trim_matches(['.', 'O', 'o']).is_empty();
        let candidates = if is_a_picture { Vec::new() } else { candidates(folder, start) };
        let whole_path = || Some(format!("{folder}{}", common_start(&candidates)?));
        Self {
            completion: complete_name(typed).or_else(whole_path).filter(|whole| whole != typed),
            browsable: Browsable::named(typed, Origin::Dashboard),
            candidates,
        }
    }
}

/// Returns the name of a seed that `typed` is the start of, or `typed` itself if it is a whole
/// name. At least two letters or digits must have been typed.
fn complete_name(typed: &str) -> Option<String> {
    let key = name_key(typed);
    if key.len() < 2 || !catalogue::could_be_name(typed) {
        return None;
    }
    if catalogue::find(typed).is_some() {
        return Some(typed.to_owned());
    }
    name_starting_with(typed).map(str::to_owned)
}

/// Returns the first name of a seed that starts with `typed`, ignoring case, blanks and
/// punctuation.
pub fn name_starting_with(typed: &str) -> Option<&'static str> {
    let key = name_key(typed);
    ["soup", "random"]
        .into_iter()
        .chain(catalogue::all_names())
        .find(|name| name_key(name).starts_with(&key))
}

/// Returns the sorted names in `folder` that begin with `start`. A folder's name ends in a slash.
/// Hidden files are left out if `start` is empty.
fn candidates(folder: &str, start: &str) -> Vec<String> {
    let listing = std::fs::read_dir(expand_path(if folder.is_empty() { "." } else { folder }));
    let names = listing.into_iter().flatten().flatten().take(MOST_LISTED).filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let is_wanted = name.starts_with(start)
            && !name.contains(char::is_control)
            && (!name.starts_with('.') || !start.is_empty());
        is_wanted.then(|| if entry.path().is_dir() { name + "/" } else { name })
    });
    let mut names: Vec<String> = names.collect();
    names.sort_unstable();
    names
}

/// Returns the start that all `names` share. They must be sorted, so that only the first and the
/// last need to be compared.
fn common_start(names: &[String]) -> Option<String> {
    let pairs = names.first()?.chars().zip(names.last()?.chars());
    Some(pairs.take_while(|(a, b)| a == b).map(|(c, _)| c).collect())
}
