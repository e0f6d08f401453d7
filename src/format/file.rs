//! Writing files so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::life::{Error, ErrorKind, Result};

fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// The extension that names the format, in lower case: `rle` for `Glider.RLE.gz`.
pub fn extension(path: &Path) -> String {
    let path = if is_gzip(path) { Path::new(path.file_stem().unwrap_or_default()) } else { path };
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Puts what `content` writes at `path`, gzipped if the name ends in `.gz`, all or nothing.
pub fn write_atomically(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    replace(path, |file| {
        let mut gzip = is_gzip(path).then(|| GzEncoder::new(file, Compression::default()));
        let mut plain = file;
        let mut writer =
            BufWriter::new(gzip.as_mut().map_or(&mut plain as &mut dyn Write, |gzip| gzip));
        content(&mut writer)?;
        writer.into_inner().map_err(|error| error.into_error())?;
        gzip.map(GzEncoder::finish).transpose()?;
        Ok(())
    })
    .map_err(|error| if error.kind() == ErrorKind::Io { error.in_file(path) } else { error })
}

fn replace(path: &Path, write: impl FnOnce(&File) -> Result<()>) -> Result<()> {
    let old = fs::metadata(path).ok();
    // A device or a pipe can't be replaced, only written to.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write(&File::create(path)?);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(Error::new(ErrorKind::Io, "the file is read-only"));
    }
    // Through a symbolic link, so that the link stays one.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut builder = tempfile::Builder::new();
    builder.prefix(".lifeboard-");
    let draft = builder.make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    write(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}
