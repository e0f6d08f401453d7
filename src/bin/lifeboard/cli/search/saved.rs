//! The file that `lifeboard search -o` saves its result in.
//!
//! Before each save, the file is checked to be as it was last read or written, so that the results
//! of another search are not overwritten.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use lifeboard::format::{decode, file};
use lifeboard::life::{Error, ErrorKind, Result};
use lifeboard::search::Haul;
use lifeboard::search::json::{self, HaulJson};

use crate::cli::output::write_json;

const SAVED_EVERY: Duration = Duration::from_secs(1);
/// The next save waits for at least this many times as long as the last one took, so that a large
/// result is saved less often.
const SAVE_PARTS_OF_TIME: u32 = 50;

pub struct SavedHaul<'a> {
    pub path: &'a Path,
    /// What the file held when it was last read or written. This is `None` for a device or a pipe,
    /// which can't be read back and gets only the final result.
    content: Option<Vec<u8>>,
    next_save: Instant,
}

impl<'a> SavedHaul<'a> {
    pub fn at(path: &'a Path) -> Result<Self> {
        Ok(Self { path, content: content_of(path)?, next_save: Instant::now() })
    }

    /// Returns the result that the file holds, if any. It must have the same rule and symmetry as
    /// `like`.
    pub fn read(&self, like: &Haul) -> Result<Option<Haul>> {
        let blank = Haul::new(like.rule.clone(), like.symmetry);
        let read = |bytes: &[u8]| json::read(&decode::read_text(bytes)?, Some(blank));
        let content = self.content.as_deref().filter(|bytes| !bytes.is_empty());
        content.map(read).transpose().map_err(|error| self.refusal(error))
    }

    /// Returns an error which says that the file has been left unchanged because of `cause`.
    pub fn refusal(&self, cause: Error) -> Error {
        cause.in_file(self.path).prefixed("the file of -o is left as it is")
    }

    pub fn save_if_due(&mut self, haul: &Haul) -> Result<()> {
        let now = Instant::now();
        if self.content.is_some() && now >= self.next_save {
            self.save(haul, None)?;
            self.next_save = now + SAVED_EVERY.max(now.elapsed() * SAVE_PARTS_OF_TIME);
        }
        Ok(())
    }

    /// Writes `haul` to the file, unless something else has written to it meanwhile. A haul's root
    /// is usually known from its soups, so `root` is needed only if it has none yet.
    pub fn save(&mut self, haul: &Haul, root: Option<&str>) -> Result<()> {
        if content_of(self.path)?.is_some_and(|now| !now.is_empty() && Some(now) != self.content) {
            let cause = "something else has written to it meanwhile, perhaps another search";
            return Err(self.refusal(Error::new(ErrorKind::Io, cause)));
        }
        file::write_atomically(self.path, |writer| write_json(&HaulJson::of(haul, root), writer))?;
        self.content = content_of(self.path)?;
        Ok(())
    }
}

/// Returns the bytes in the file, or `None` for a device or a pipe. A file that is not there yet
/// counts as empty.
fn content_of(path: &Path) -> Result<Option<Vec<u8>>> {
    let read = || if path.exists() { fs::read(path) } else { Ok(Vec::new()) };
    let content = file::can_be_replaced(path).then(read).transpose();
    content.map_err(|error| Error::from(error).in_file(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_two_searches_with_one_file_the_later_is_told() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("haul.json");
        let haul = Haul::new(Default::default(), Default::default());
        let [mut one, mut other] = [(); 2].map(|()| SavedHaul::at(&path).unwrap());
        assert_eq!([one.save(&haul, Some("a")), one.save(&haul, Some("b"))], [Ok(()), Ok(())]);
        assert!(other.save(&haul, None).unwrap_err().to_string().contains("another search"));
    }
}
