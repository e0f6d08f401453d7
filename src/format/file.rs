//! Writing files so that a failure leaves the old one whole.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::life::{Error, ErrorKind, Result};

/// How the name of a file begins while it is being written.
pub const TEMPORARY_PREFIX: &str = ".lifeboard-";

fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Returns the extension that names the format, in lower case: `rle` for `Glider.RLE.gz`.
pub fn extension(path: &Path) -> String {
    let path = if is_gzip(path) { Path::new(path.file_stem().unwrap_or_default()) } else { path };
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Puts what `content` writes at `path`, gzipped if the name ends in `.gz`, all or nothing.
pub fn write_atomically(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let encode = |sink: &mut dyn Write| {
        if !is_gzip(path) {
            return buffered(sink, content);
        }
        let mut gzip = GzEncoder::new(sink, Compression::default());
        buffered(&mut gzip, content)?;
        Ok(gzip.try_finish()?)
    };
    deliver(path, encode)
        .map_err(|error| if error.kind() == ErrorKind::Io { error.in_file(path) } else { error })
}

/// Returns whether writing to `path` again replaces what was written before. That is not so for a
/// pipe, a device or an open descriptor such as `/dev/stdout`.
pub fn can_be_replaced(path: &Path) -> bool {
    match Destination::of(path) {
        Ok(Destination::Descriptor(_)) => false,
        Ok(Destination::File(path)) => path.is_file() || path.is_dir() || !path.exists(),
        Err(_) => true,
    }
}

fn buffered(
    sink: &mut dyn Write,
    content: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut writer = BufWriter::new(sink);
    content(&mut writer)?;
    writer.into_inner().map_err(|error| error.into_error())?;
    Ok(())
}

/// What a path leads to once its symbolic links have been followed.
enum Destination {
    /// A file that the process has open, such as `/dev/stdout`. Whoever opened it has chosen
    /// whether to add to it or to empty it.
    Descriptor(u32),
    /// A path that is no symbolic link. The file need not exist.
    File(PathBuf),
}

impl Destination {
    fn of(path: &Path) -> Result<Self> {
        const MOST_LINKS: usize = 40;
        let mut path = std::path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
                return Ok(Self::File(path));
            };
            let folder = folder.canonicalize()?;
            let holds_descriptors = folder == Path::new("/dev/fd")
                || (folder.starts_with("/proc") && folder.ends_with("fd"));
            match (name.to_str().and_then(|name| name.parse().ok()), path.read_link()) {
                (Some(number), _) if holds_descriptors => return Ok(Self::Descriptor(number)),
                (_, Ok(next)) => path = folder.join(next),
                (_, Err(_)) => return Ok(Self::File(path)),
            }
        }
        Err(Error::new(ErrorKind::Io, "its symbolic links go round in a circle"))
    }
}

/// Calls `write` with a writer that suits whatever `path` leads to.
fn deliver(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    match Destination::of(path)? {
        // Descriptor 1 is standard output, and 2 is standard error.
        Destination::Descriptor(1) => {
            write(&mut io::stdout()).and_then(|()| Ok(io::stdout().flush()?))
        }
        Destination::Descriptor(2) => write(&mut io::stderr()),
        Destination::Descriptor(_) => write(&mut File::options().append(true).open(path)?),
        // A device or a pipe can't be replaced, only written to.
        Destination::File(path) if path.exists() && !path.is_file() => {
            write(&mut File::create(path)?)
        }
        Destination::File(path) => replace(&path, write),
    }
}

/// Writes a temporary file in the same folder, and then renames it to `path`. It gets the
/// permissions of the file that it replaces.
fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(Error::new(ErrorKind::Io, "the file is read-only"));
    }
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX);
    let temporary =
        builder.make_in(path.parent().unwrap_or(path), |name| File::create_new(name))?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    write(&mut temporary.as_file())?;
    temporary.as_file().sync_all()?;
    temporary.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}
