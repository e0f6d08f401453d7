//! Zip files, in which Golly ships a pattern with its rule files. Nothing is unpacked to disk.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::{decode, file};
use crate::life::{Allowance, Error, Result};

/// The bytes with which a zip starts. The second is for a zip that has no files.
const SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];
/// The extensions of pattern files. The second list is used only if no file matches the first.
const EXTENSIONS: [&[&str]; 2] = [
    &["rle", "mc", "cells", "lif", "life", "mcl", "l", "pbm"],
    &["txt", "csv", "json", "lua", "py"],
];

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// The index of each file by its path, without the hidden ones that macOS adds. Some programs
    /// for Windows write `\` in a path, and here that has become `/`.
    files: BTreeMap<String, usize>,
}

impl<'a> Archive<'a> {
    /// Opens the zip in `bytes`, or returns `None` if they are no zip.
    pub fn open(bytes: &'a [u8], allowance: &Allowance) -> Result<Option<Self>> {
        /// The memory that is charged for each file. The zip library keeps several times the record
        /// that it reads.
        const BYTES_PER_FILE: usize = 512;
        if !SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
            return Ok(None);
        }
        // Each file's entry in the zip's directory starts with these bytes. Counting them lets the
        // memory be charged before the library takes it.
        let files = bytes.windows(4).filter(|it| it == b"PK\x01\x02").count();
        allowance.spend(files * BYTES_PER_FILE)?;
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let is_hidden =
            |path: &str| path.split('/').any(|part| part.starts_with("._") || part == "__MACOSX");
        let paths = zip.file_names().map(|name| name.unwrap_or_default().replace('\\', "/"));
        let files = paths.zip(0..).filter(|(path, _)| !is_hidden(path) && !path.ends_with('/'));
        Ok(Some(Self { files: files.collect(), zip }))
    }

    /// Returns the paths of the files that hold patterns. There is at least one.
    pub fn patterns(&self) -> Result<Vec<&str>> {
        let with_one_of = |extensions: &[&str]| -> Vec<&str> {
            let has_one = |path: &&str| extensions.contains(&&*file::extension(Path::new(path)));
            self.files.keys().map(String::as_str).filter(has_one).collect()
        };
        let found = EXTENSIONS.into_iter().map(with_one_of).find(|paths| !paths.is_empty());
        found.ok_or_else(|| Error::invalid("this zip has no pattern file in it"))
    }

    /// Returns the path of the file with this name, in whichever folder.
    pub fn find(&self, file_name: &str) -> Option<&str> {
        self.files
            .keys()
            .map(String::as_str)
            .find(|path| path.rsplit('/').next() == Some(file_name))
    }

    pub fn read(&self, path: &str, allowance: &Allowance) -> Result<Vec<u8>> {
        let mut zip = self.zip.clone();
        let index = self.files.get(path).ok_or(ZipError::FileNotFound);
        let file = index.and_then(|&index| zip.by_index(index)).map_err(unreadable)?;
        decode::read_bytes(file, allowance)
    }
}

fn unreadable(error: ZipError) -> Error {
    Error::invalid(format!(
        "the zip is cut short, damaged or of a kind that can't be read ({error})"
    ))
    .caused_by(error)
}
