//! The options for reading a pattern: what the user has chosen, and which rules are in force.

use std::fmt;
use std::path::Path;

use crate::life::{Allowance, Rule, Size};

/// The kinds of text that can be asked for by name, where a text could be of several.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
pub enum ReadAs {
    /// Runs of cells, such as bo$2bo$3o!
    Rle,
    /// Rows of two marks, or a matrix of 0 and 1
    Picture,
    /// The x and y of each live cell
    Coords,
    /// A PBM image, whose black pixels are alive, or a PNG
    Image,
}

impl ReadAs {
    /// Returns the words for such a text in a sentence.
    pub fn description(self) -> &'static str {
        match self {
            Self::Rle => "RLE",
            Self::Picture => "a picture",
            Self::Coords => "(x,y) pairs",
            Self::Image => "a PBM image",
        }
    }
}

/// Writes the value as it is spelt after `--read-as`.
impl fmt::Display for ReadAs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rle => "rle",
            Self::Picture => "picture",
            Self::Coords => "coords",
            Self::Image => "image",
        })
    }
}

/// Which of the things that a text could mean is wanted. The default takes the likeliest reading of
/// the first pattern.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ReadingChoice {
    /// The kind of text that `--read-as` asks for.
    pub read_as: Option<ReadAs>,
    /// The number (from 1) or the name of a pattern, in a text or a zip that has several. For a PNG
    /// it is `dark` or `light`, and says which cells are alive.
    pub pattern: Option<String>,
}

/// One of the things that a text could mean, in a form that can be offered to the user.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Meaning {
    /// A name for this meaning, such as "a picture" or the name of a pattern.
    pub label: String,
    pub choice: ReadingChoice,
    /// Whether this is the meaning that was read.
    pub is_taken: bool,
}

/// What a reader needs to know apart from the text itself.
#[derive(Clone, Default)]
pub struct ReadOptions<'a> {
    pub choice: ReadingChoice,
    /// Whether the caller can offer the user the other patterns of a zip. If not, a zip with
    /// several patterns is an error unless `choice` picks one.
    pub can_offer_others: bool,
    /// The rule that the user asked for. The pattern will run under it, whichever rule its file
    /// names.
    pub asked_rule: Option<&'a Rule>,
    /// The rule that the pattern will run under if neither the user nor its file names one.
    pub rule_at_hand: Option<&'a Rule>,
    /// The size of the board that the pattern will run on, if the user has chosen one.
    pub board: Option<Size>,
    /// The folder that the pattern's file is in, where its rule may lie too.
    pub folder: Option<&'a Path>,
    /// The memory that reading may take.
    pub allowance: Allowance<'a>,
}
