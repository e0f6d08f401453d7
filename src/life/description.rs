//! The name and the comments of a pattern.

use super::count::grouped;
use super::text::printable;
use super::{Error, Result};

/// A pattern's name and comments. Each is one printable line, so it is safe to show and to save.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Description {
    name: Option<String>,
    comments: Vec<String>,
}

impl Description {
    /// Starts the comment that names the author. The author line of every format is read as one.
    pub const AUTHOR: &str = "Author: ";
    /// A limit that keeps a file of nothing but empty comments from costing many times its size in
    /// memory.
    const MOST_COMMENTS: usize = 1_000_000;
    /// Longer comments are wrapped, because Golly reads the end of a very long comment line as
    /// cells.
    const LONGEST_LINE: usize = 2000;

    /// Makes a description, and makes each of its lines printable.
    pub fn new(name: Option<&str>, comments: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut description = Self::default();
        description.set_name(name.unwrap_or_default());
        comments.into_iter().for_each(|comment| description.add_comment(comment.as_ref()));
        description
    }

    /// Returns the name, which is never empty.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Returns the lines of the comments.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.comments.iter().map(String::as_str)
    }

    /// Sets the name. What is too long for a line becomes a comment.
    pub fn set_name(&mut self, name: &str) {
        let name = printable(name.trim());
        let (start, rest) = name.split_at(name.floor_char_boundary(Self::LONGEST_LINE));
        self.name = (!start.is_empty()).then(|| start.to_owned());
        if !rest.is_empty() {
            self.add_comment(rest);
        }
    }

    /// Drops the comments that `keep` does not accept.
    pub fn retain_comments(&mut self, keep: impl Fn(&str) -> bool) {
        self.comments.retain(|comment| keep(comment));
    }

    /// Adds a comment, split into several lines if it is too long. Once their number is past the
    /// limit no more are added, and `check_is_whole` fails.
    pub fn add_comment(&mut self, comment: &str) {
        let mut rest = comment.trim();
        while self.comments.len() <= Self::MOST_COMMENTS {
            let longest = &rest[..rest.floor_char_boundary(Self::LONGEST_LINE)];
            let between_words =
                longest.rfind(' ').filter(|&at| longest.len() < rest.len() && at > 0);
            let line;
            (line, rest) = rest.split_at(between_words.unwrap_or(longest.len()));
            rest = rest.trim_start();
            self.comments.push(printable(line));
            if rest.is_empty() {
                break;
            }
        }
    }

    /// Fails if there have been more comments than can be kept.
    pub fn check_is_whole(&self) -> Result<()> {
        if self.comments.len() <= Self::MOST_COMMENTS {
            return Ok(());
        }
        let limit = grouped(Self::MOST_COMMENTS as u64);
        Err(Error::limit(format!("it is past the limit of {limit} lines of comments")))
    }
}
