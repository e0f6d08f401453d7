//! The options for reading a pattern: what the user has chosen, and which rules are in force.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::life::{Allowance, Error, Result, Rule, Size, one_of};

/// The ways to read that can be asked for by name, where a text could be read in several.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadAs {
    /// Runs of cells, such as bo$2bo$3o!
    Rle,
    /// One picture or matrix, in which each glyph or number is a cell
    Picture,
    /// A picture in which each cell is two characters wide
    WidePicture,
    /// The x and y of each live cell
    Coords,
    /// The size of a board, and then the x and y of each live cell
    SizedCoords,
    /// An image
    Image,
    /// Under B0 on a bounded board, the cells that are alive
    TrueCells,
    /// Under B0 on a bounded board, the cells that differ from the background, as in Golly
    Differences,
}

impl ReadAs {
    /// Every way to read, with what it takes a text to be.
    pub const ALL: [(Self, &str); 8] = [
        (Self::Rle, "Runs of cells, such as bo$2bo$3o!"),
        (Self::Picture, "One picture or matrix, in which each character or number is a cell"),
        (Self::WidePicture, "A picture in which each cell is two characters wide"),
        (Self::Coords, "The x and y of each live cell"),
        (Self::SizedCoords, "The size of a board, and then the x and y of each live cell"),
        (Self::Image, "An image"),
        (Self::TrueCells, "Under B0 on a bounded board, the cells that are alive"),
        (
            Self::Differences,
            "Under B0 on a bounded board, the cells that differ from the background, as in Golly",
        ),
    ];

    /// Returns the value as it is spelt after `--read-as`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Picture => "picture",
            Self::WidePicture => "wide-picture",
            Self::Coords => "coords",
            Self::SizedCoords => "sized-coords",
            Self::Image => "image",
            Self::TrueCells => "true-cells",
            Self::Differences => "differences",
        }
    }

    /// Returns the kind of text that this is a way to read, or `None` if it does not say.
    pub(super) fn kind(self) -> Option<TextKind> {
        match self {
            Self::Rle => Some(TextKind::Rle),
            Self::Picture | Self::WidePicture => Some(TextKind::Picture),
            Self::Coords | Self::SizedCoords => Some(TextKind::List),
            Self::Image => Some(TextKind::Image),
            Self::TrueCells | Self::Differences => None,
        }
    }
}

impl fmt::Display for ReadAs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for ReadAs {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        one_of(name, &Self::ALL.map(|(way, _)| (way.name(), way)))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextKind {
    Rle,
    Picture,
    List,
    Image,
}

/// Writes the words for such a text in a sentence.
impl fmt::Display for TextKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rle => "RLE",
            Self::Picture => "a picture",
            Self::List => "(x,y) pairs",
            Self::Image => "an image",
        })
    }
}

/// Says which of the things that a file could mean is wanted. Each field stands for one of the
/// flags that an error of the kind [`Ambiguous`](crate::ErrorKind::Ambiguous) names.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadingChoice {
    /// `--read-as`
    pub read_as: Option<ReadAs>,
    /// `--pattern`: the number (from 1) or the name of a pattern, in a text or a zip that has
    /// several. For an image it is `dark` or `light`, and says which cells are alive.
    pub pattern: Option<String>,
    /// `--read-cell-size`: the side of a cell in an image, in pixels.
    pub cell_size: Option<u32>,
    /// `--rule`: the rule that the pattern is to have, whatever its file says.
    pub rule: Option<Rule>,
}

impl ReadingChoice {
    pub(super) fn kind(&self) -> Option<TextKind> {
        self.read_as?.kind()
    }

    /// Returns whether the dark cells are alive, if `pattern` says.
    pub(super) fn are_dark_cells_alive(&self) -> Option<bool> {
        one_of(self.pattern.as_ref()?, &[("dark", true), ("light", false)]).ok()
    }
}

/// What a reader needs to know apart from the text itself.
#[derive(Clone, Default)]
pub struct ReadOptions<'a> {
    /// What the user has said about how to read.
    pub choice: ReadingChoice,
    /// The rule that the pattern will run under if neither the user nor its file names one.
    pub rule_at_hand: Option<&'a Rule>,
    /// The size of the board that the pattern will run on, if the user has chosen one.
    pub board: Option<Size>,
    /// The folder that the pattern's file is in, where its rule may lie too.
    pub folder: Option<&'a Path>,
    /// The memory that reading may take.
    pub allowance: Allowance,
}

impl ReadOptions<'_> {
    /// Returns the options for a file that lifeboard is known to have written. Under B0 it holds
    /// the true cells, unless it has a comment that says otherwise.
    pub fn of_own_files() -> Self {
        let choice = ReadingChoice { read_as: Some(ReadAs::TrueCells), ..ReadingChoice::default() };
        Self { choice, ..Self::default() }
    }

    /// Returns the options for reading a part that `choice.pattern` has picked, within which that
    /// choice must not be applied again.
    pub(super) fn within_the_chosen_pattern(&self) -> Self {
        Self { choice: ReadingChoice { pattern: None, ..self.choice.clone() }, ..self.clone() }
    }
}
