//! The files in which hunts keep their finds. Only the dashboard that made one writes to it.

use std::fs;
use std::path::{Path, PathBuf};

use lifeboard::format::file;
use lifeboard::life::Result;
use lifeboard::search::Haul;
use lifeboard::search::json::HaulJson;

use super::StateFolder;

const HUNT_PREFIX: &str = "hunt-";

impl StateFolder {
    /// Writes a hunt's finds, in the JSON that `lifeboard search` writes. `root` is the text that
    /// the ids of the hunt's soups start with. The file is named after `root` and `number`, so no
    /// other hunt may have the same pair.
    pub fn keep_haul(&self, haul: &Haul, root: &str, number: usize) -> Result<PathBuf> {
        let path = self.create()?.join(format!("{HUNT_PREFIX}{root}{number}.json"));
        save_haul(haul, &path)?;
        Ok(path)
    }

    /// Returns the files of the hunts that had another root.
    pub fn hunts_other_than(&self, root: &str) -> Vec<PathBuf> {
        let is_wanted = |name: &str| {
            name.strip_prefix(HUNT_PREFIX)
                .is_some_and(|rest| rest.ends_with(".json") && !rest.starts_with(root))
        };
        let entries = self.0.iter().flat_map(fs::read_dir).flatten().flatten();
        entries
            .filter(|it| it.file_name().to_str().is_some_and(is_wanted))
            .map(|it| it.path())
            .collect()
    }
}

/// Writes a hunt's finds to `path`, in the JSON that `lifeboard search` writes.
pub fn save_haul(haul: &Haul, path: &Path) -> Result<()> {
    file::write_atomically(path, |writer| {
        Ok(serde_json::to_writer(writer, &HaulJson::of(haul, None))
            .map_err(std::io::Error::from)?)
    })
}
