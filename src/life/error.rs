//! The one error type of the crate. Its message names the cause, and for a text the line and the
//! column.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::text::printable;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A pattern, rule, size or number is not well formed.
    Invalid,
    /// The input could be read in several ways. The message names the flag for each, which in the
    /// library is a field of [`ReadingChoice`](crate::ReadingChoice).
    Ambiguous,
    /// The input is well formed but needs a rule family or an edge that lifeboard lacks.
    Unsupported,
    /// Coordinates, generations, size or memory would pass a limit.
    Limit,
    /// A file could not be read or written.
    Io,
    /// The work was stopped on request.
    Cancelled,
}

/// A failure, with a message for people that names the place and the cause.
#[derive(Debug, Clone)]
pub struct Error {
    kind: ErrorKind,
    cause: String,
    file: Option<String>,
    line_and_column: Option<(usize, usize)>,
    /// How many bytes into a *part* the fault lies. A part is a slice of a larger text, such as the
    /// rule in the header of a file. The code that parses the part sets this, and its caller, which
    /// has the whole text, turns it into a line and a column with `at_part`.
    offset_in_part: usize,
    /// The error of the system or of a library that this one stands for.
    source: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

impl Error {
    /// Returns what sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Returns the line and the column of the offending character, both counted from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.line_and_column
    }

    /// Makes an error with no place. Control characters in `cause` are made printable.
    pub fn new(kind: ErrorKind, cause: impl AsRef<str>) -> Self {
        Self {
            kind,
            cause: printable(cause.as_ref()),
            file: None,
            line_and_column: None,
            offset_in_part: 0,
            source: None,
        }
    }

    /// Makes an error of the kind [`ErrorKind::Invalid`].
    pub fn invalid(cause: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    /// Makes an error of the kind [`ErrorKind::Unsupported`].
    pub fn unsupported(cause: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Unsupported, cause)
    }

    /// Makes an error of the kind [`ErrorKind::Limit`].
    pub fn limit(cause: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Limit, cause)
    }

    /// Makes the error for work that was stopped on request.
    pub fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "cancelled")
    }

    pub(crate) fn caused_by(self, source: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self { source: Some(Arc::new(source)), ..self }
    }

    /// Returns the same error with `context` before its whole message.
    pub fn prefixed(self, context: &str) -> Self {
        Self { source: self.source.clone(), ..Self::new(self.kind, format!("{context}: {self}")) }
    }

    /// Points at the character that starts at byte `offset` of `text`.
    pub fn at(mut self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        self.line_and_column = Some((line, before[line_start..].chars().count() + 1));
        self
    }

    /// Sets the line and the column to those of the fault in `part`, which is a slice of `text`.
    /// The fault is at the start of `part` unless `at_offset_in_part` has said otherwise.
    pub(crate) fn at_part(self, text: &str, part: &str) -> Self {
        let offset =
            part.as_ptr().addr().saturating_sub(text.as_ptr().addr()) + self.offset_in_part;
        self.at(text, offset)
    }

    /// Notes how many bytes into the part that was being parsed the fault lies, for
    /// [`Error::at_part`].
    pub(crate) fn at_offset_in_part(self, offset_in_part: usize) -> Self {
        Self { offset_in_part, ..self }
    }

    /// Returns how many bytes into the part that was being parsed the fault lies.
    pub fn offset_in_part(&self) -> usize {
        self.offset_in_part
    }

    /// Returns the same error with no line and column, for a text that the user can't see.
    pub(crate) fn without_its_position(self) -> Self {
        Self { line_and_column: None, ..self }
    }

    /// Returns the same error, with the file that it is about.
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.file = Some(printable(&path.as_ref().to_string_lossy()));
        self
    }

    /// Returns the same error with the file, the line and the column of `other`.
    pub fn at_place_of(self, other: &Self) -> Self {
        Self { file: other.file.clone(), line_and_column: other.line_and_column, ..self }
    }

    /// Returns the message without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Returns whether the message names a file.
    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        if let Some((line, column)) = self.line_and_column {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.source.as_deref().map(|source| source as _)
    }
}

impl From<std::io::Error> for Error {
    /// Converts an I/O error. The system's number for it means nothing to a reader, so it is left
    /// out of the message and kept in the source.
    fn from(error: std::io::Error) -> Self {
        let message = error.to_string();
        let number = error.raw_os_error().map(|code| format!(" (os error {code})"));
        let words = number.and_then(|number| message.strip_suffix(&number)).unwrap_or(&message);
        Self::new(ErrorKind::Io, words).caused_by(error)
    }
}

/// Two errors are equal if they are of one kind and have the same message.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.to_string()) == (other.kind, other.to_string())
    }
}
