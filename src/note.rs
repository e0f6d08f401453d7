//! What is worth telling the user beside a result that is right.

use std::fmt;

use crate::format::{Format, limits};
use crate::life::text::quoted;
use crate::life::{Edges, Pattern, Rect, Rule, Space};

/// Something to tell the user that does not put the result in doubt.
#[derive(Debug, Clone, PartialEq)]
pub enum Note {
    /// The file has nothing but blanks, or the image has one colour.
    Blank,
    /// A line of a rule file's colours or names was passed over. It does not bear on the cells.
    UnreadRuleLine {
        /// The name of the rule.
        rule: String,
        /// The first such line.
        line: String,
    },
    /// The name by which the user asked for a rule stands for another in LifeViewer.
    DisputedName {
        /// What the name means here.
        rule: Rule,
        /// What it means there.
        other: Rule,
    },
    /// The seed names no universe, and the board could not hold its cells.
    MovedToThePlane {
        /// The board that the seed would have been put on.
        board: Space,
        /// The bounding box of the cells.
        bounds: Rect,
    },
    /// The board has been made this large, so that it holds the cells where they were typed.
    Grown(Space),
    /// Some cells lay beyond the edge of this torus.
    Wrapped(Space),
    /// The file that has been saved is right, but is of no use in Golly as it is.
    NotForGolly(GollyObstacle),
}

/// Why Golly could not use a file that has been saved.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum GollyObstacle {
    /// The cells lie too far apart for Golly's reader of RLE.
    RleTooWide,
    /// The rule is a file, and the format is macrocell.
    RuleFileInMacrocell,
    /// The rule has a longer range, and the format is macrocell.
    RangeInMacrocell,
    /// The rule is written as a `MAP`, and the format is macrocell.
    MapInMacrocell,
    /// The rule has B0, and the format is macrocell.
    B0InMacrocell,
    /// The background is alive at this generation only, and Life 1.06 has no generation.
    OddGenerationInLife106,
    /// The board is a tube, or is narrower than twice the rule's range.
    BoardUnderARange,
    /// The rule has B0, and the board has dead edges.
    DeadEdgesUnderB0,
}

impl Note {
    /// Returns what there is to say about a rule's file.
    pub fn on_rule(rule: &Rule) -> Option<Self> {
        Some(Self::UnreadRuleLine { rule: rule.to_string(), line: rule.unread_line()?.to_owned() })
    }

    /// Returns what there is to say about `text`, by which the user has asked for `rule`.
    pub fn on_rule_name(text: &str, rule: &Rule) -> Option<Self> {
        let other = rule.other_meaning_of(text.split(':').next().unwrap_or(text))?;
        Some(Self::DisputedName { rule: rule.clone(), other })
    }

    /// Returns what there is to say about saving `pattern` in `format`.
    pub fn on_saving(pattern: &Pattern, format: Format) -> Option<Self> {
        let spec = pattern.rule_spec();
        let has_a_range = spec.rule.is_written_with_a_range();
        let is_narrow = match spec.space {
            Space::Plane => false,
            Space::Tube(_) => true,
            Space::Bounded(size, _) => size.width().min(size.height()) < 2 * spec.rule.range(),
        };
        let has_dead_edges =
            spec.space.extent().is_some() && spec.space.edges() == Some(Edges::Dead);
        let obstacle = match format {
            Format::Plaintext => return None,
            Format::Rle if limits::is_too_wide_for_rle(&pattern.cells) => GollyObstacle::RleTooWide,
            Format::Macrocell if spec.rule.text_to_carry().is_some() => {
                GollyObstacle::RuleFileInMacrocell
            }
            Format::Macrocell if has_a_range => GollyObstacle::RangeInMacrocell,
            Format::Macrocell if spec.to_string().starts_with("MAP") => {
                GollyObstacle::MapInMacrocell
            }
            Format::Macrocell if spec.rule.has_b0() => GollyObstacle::B0InMacrocell,
            Format::Life106 if pattern.least_generation() > 0 => {
                GollyObstacle::OddGenerationInLife106
            }
            _ if has_a_range && is_narrow => GollyObstacle::BoardUnderARange,
            _ if spec.rule.has_stand_ins() && has_dead_edges => GollyObstacle::DeadEdgesUnderB0,
            _ => return None,
        };
        Some(Self::NotForGolly(obstacle))
    }

    /// Returns whether it is about the board that a seed was put on, and not about the seed itself.
    pub fn is_about_the_board(&self) -> bool {
        matches!(self, Self::MovedToThePlane { .. } | Self::Grown(_) | Self::Wrapped(_))
    }

    /// Returns the notes as one line, or `None` if there are none.
    pub fn joined<'a>(notes: impl IntoIterator<Item = &'a Self>) -> Option<String> {
        let sentences: Vec<String> = notes.into_iter().map(Self::to_string).collect();
        (!sentences.is_empty()).then(|| sentences.join("; "))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => f.write_str(Pattern::BLANK),
            Self::UnreadRuleLine { rule, line } => {
                write!(f, "in the rule {rule}, {} is no colour or name", quoted(line))
            }
            Self::DisputedName { rule, other } => {
                write!(f, "that name is {rule} here, and LifeViewer has it for {other}")
            }
            Self::MovedToThePlane { board, bounds } if board.has_room_for(*bounds) => {
                write!(f, "cells lie beyond the {board}, so this is the plane")
            }
            Self::MovedToThePlane { board, bounds: Rect { width, height, .. } } => {
                write!(f, "{width}x{height} does not fit the {board}, so this is the plane")
            }
            Self::Grown(board) => write!(f, "the board has grown to hold the cells: {board}"),
            Self::Wrapped(torus) => write!(f, "{}, so the cells beyond have wrapped round", torus.coordinates_in_words()),
            Self::NotForGolly(obstacle) => f.write_str(match obstacle {
                GollyObstacle::RleTooWide => {
                    "Golly misreads RLE that is more than 2^31 cells across: use .mc for it"
                }
                GollyObstacle::RuleFileInMacrocell => {
                    "Golly finds only the name of the rule in this format, and its rule file in .rle"
                }
                GollyObstacle::RangeInMacrocell => {
                    "Golly opens a Larger than Life rule from .rle, and not from this format"
                }
                GollyObstacle::MapInMacrocell => {
                    "Golly 3 runs a MAP rule rightly from .rle, and not from this format"
                }
                GollyObstacle::B0InMacrocell => {
                    "Golly runs a rule with B0 from .rle, and not from this format"
                }
                GollyObstacle::OddGenerationInLife106 => {
                    "under B0 Golly needs to know that the generation is odd, and reads that from .rle"
                }
                GollyObstacle::BoardUnderARange => {
                    "Golly has no such board under this rule, and makes each side twice its range \
                     or more"
                }
                GollyObstacle::DeadEdgesUnderB0 => {
                    "Golly has no dead edges under B0: the cells beyond them follow the background"
                }
            }),
        }
    }
}
