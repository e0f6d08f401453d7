//! Reads the lines of a text that are not its cells. It takes the name and the author from them,
//! and refuses any that look like cells after all.

use super::looks::{is_comment, looks_like_cells};
use super::rule_files::CARRIED_LINE;
use super::source::Source;
use super::values::{is_number, values};
use crate::life::text::{quoted, strip_keyword};
use crate::life::{Description, Error, Pattern, Point, Result, Rule, RuleSpec};

/// The starts of the lines of a plaintext file that are fields. A comment has a blank after its
/// `!`, and so is none.
pub(super) const NAME_FIELD: &str = "!Name:";
pub(super) const RULE_FIELD: &str = "!Rule:";
pub(super) const POSITION_FIELD: &str = "!Position:";
pub(super) const GENERATION_FIELD: &str = "!Generation:";

/// Starts a line of Life 1.05 that stands for the cells of another file.
pub(super) const INCLUDE: &str = "#I ";

/// What people write before a rule. Of two that start alike, the longer comes first.
pub const RULE_WORDS: [&str; 4] = ["rulestring", "ruleset", "rules", "rule"];

/// What a comment, or a line of prose, says about its pattern.
#[derive(Clone, Copy, PartialEq)]
pub enum CommentLine<'a> {
    /// The name of the pattern.
    Name(&'a str),
    /// Who found or made it.
    Author(&'a str),
    /// Any other remark.
    Comment(&'a str),
    /// `#R B3/S23` or `!Rule: HighLife`, which the formats set aside for the rule.
    Rule(&'a str),
    /// `Rules: HighLife`, or a rule's notation by itself. `comment` is the whole text of the
    /// comment.
    RuleInWords {
        /// The rule, as it is spelt there.
        rule: &'a str,
        /// The whole line, which is kept as a comment if it turns out to name no rule.
        comment: &'a str,
    },
    /// `#P x y`, `#R x y` or `#A`, which in Life 1.05 and 1.06 place the cells below them. It holds
    /// the text after the letter.
    Block(&'a str),
    /// `#G 100` in a macrocell or a Life 1.06 file, or `!Generation: 1` in a plaintext one.
    Generation(&'a str),
    /// `!Position: -3,4`, which is the top left corner of the picture in a plaintext file.
    Position(Point),
    /// A line that means something only to the reader of its own format, such as `#Life 1.05`.
    Setting,
}

impl<'a> CommentLine<'a> {
    pub(crate) fn of(line: &'a str) -> Self {
        const SETTINGS: [&str; 5] = ["#CXRLE", "#Life 1.", "#FRAME", "#MCell", CARRIED_LINE];
        let line = line.trim();
        if line == CARRIED_LINE.trim()
            || SETTINGS.iter().any(|it| strip_keyword(line, it).is_some())
        {
            return Self::Setting;
        }
        if let Some(field) = Self::field(line) {
            return field;
        }
        let comment = line.trim_start_matches(['!', '#', '/']).trim_start();
        match Self::tagged(line).or_else(|| Self::in_words(comment)) {
            Some(Self::RuleInWords { rule, .. }) if line.starts_with(RULE_FIELD) => {
                Self::Rule(rule)
            }
            meaning => meaning.unwrap_or(Self::Comment(comment)),
        }
    }

    /// Reads a line of a plaintext file that gives the generation or the position.
    fn field(line: &'a str) -> Option<Self> {
        if let Some(number) = line.strip_prefix(GENERATION_FIELD).map(str::trim) {
            return number.parse::<u64>().is_ok().then_some(Self::Generation(number));
        }
        let (x, y) = line.strip_prefix(POSITION_FIELD)?.trim().split_once(',')?;
        Some(Self::Position(Point::new(x.parse().ok()?, y.parse().ok()?).within_limits().ok()?))
    }

    /// Reads a line that starts with `#` and a letter that has a meaning. The letter may also just
    /// start a word, as in `#Reflector`.
    fn tagged(line: &'a str) -> Option<Self> {
        let (tag, rest) = line.strip_prefix('#')?.split_at_checked(1)?;
        // `is_apart` is whether the letter stands alone, with a blank or nothing after it.
        let is_apart = !rest.starts_with(|c: char| !c.is_whitespace());
        let value = rest.trim();
        let are_numbers = values(value).all(is_number);
        Some(match tag.to_ascii_uppercase().as_str() {
            "P" if value.is_empty() || value.starts_with(|c: char| "+-0123456789".contains(c)) => {
                Self::Block(value)
            }
            "R" | "A" if are_numbers && values(value).count() <= 2 => Self::Block(value),
            "R" if is_apart || is_notation(value) => Self::Rule(value),
            _ if rest.starts_with(char::is_lowercase) => return None,
            "G" if is_number(value) => Self::Generation(value),
            // In Life 1.05 and 1.06, `#N` stands for the normal rule.
            "D" if let Some(name) = value.strip_prefix("Name: ") => Self::Name(name),
            "N" => Self::Name(value),
            "O" => Self::Author(value),
            "C" | "D" => Self::rule_in(value)
                .filter(|_| {
                    strip_keyword(value, "rule").is_some()
                        && value
                            .split([' ', ':', '='])
                            .chain(rules_in_notation(value))
                            .any(is_notation)
                })
                .unwrap_or(Self::Comment(value)),
            _ => return None,
        })
    }

    /// Reads a comment that gives the name or the rule, such as `Name: Glider`.
    fn in_words(comment: &'a str) -> Option<Self> {
        if let Some(name) = strip_keyword(comment, "Name:") {
            return Some(Self::Name(name));
        }
        Self::rule_in(comment)
    }

    /// Finds the rule in a comment. After `rule:` or the like it may be any name. Without the
    /// colon, equals sign or comma, it has to be a notation such as `B36/S23`.
    fn rule_in(comment: &'a str) -> Option<Self> {
        let after_the_word =
            RULE_WORDS.iter().find_map(|word| strip_keyword(comment, word)).map(str::trim_start);
        let rule = match after_the_word.and_then(|rest| rest.strip_prefix([':', '=', ','])) {
            // A rule may be given both ways, as `B36/S23 (HighLife)`.
            Some(rule) if rule.contains('(') => {
                rules_in_notation(rule).next().unwrap_or(rule.trim())
            }
            Some(rule) => rule.trim().trim_end_matches(','),
            None => Some(after_the_word.unwrap_or(comment)).filter(|it| is_notation(it))?,
        };
        Some(Self::RuleInWords { rule, comment })
    }

    /// Adds the line to `description`, if it is a name, an author or a comment. Only the first name
    /// is used as the name, and later ones become comments.
    pub fn describe(self, description: &mut Description) {
        match self {
            Self::Name("") | Self::Rule(_) | Self::Block(_) | Self::Setting => {}
            Self::Generation(_) | Self::Position(_) => {}
            Self::Name(name) if description.name().is_none() => description.set_name(name),
            Self::Author(author) => {
                description.add_comment(&format!("{}{author}", Description::AUTHOR))
            }
            Self::Name(comment) | Self::Comment(comment) | Self::RuleInWords { comment, .. } => {
                description.add_comment(comment);
            }
        }
    }

    /// Keeps in `pattern` the name, the comment or the generation that the line gives.
    pub fn keep(self, source: Source, pattern: &mut Pattern) -> Result<()> {
        self.describe(&mut pattern.description);
        if let Self::Generation(number) = self {
            pattern.generation = super::generation(source.text, number)?;
        }
        Ok(())
    }
}

/// Returns whether it is a rule such as `B36/S23` or `23/36`, and is unlikely to be a date or a
/// fraction.
pub fn is_notation(text: &str) -> bool {
    let rule = text.split(':').next().unwrap_or(text);
    let has_letters = rule.contains(['B', 'b']) && rule.contains(['S', 's']);
    // The digits of a rule such as `23/36` rise in each half, as those of a date often do not.
    let is_in_order = |half: &str| half.bytes().is_sorted_by(|a, b| a < b);
    let has_two_halves =
        rule.split('/').count() == 2 && rule.len() > 3 && rule.split('/').all(is_in_order);
    (has_letters || has_two_halves)
        && rule.contains(|c: char| c.is_ascii_digit())
        && Rule::is_notation(rule)
        && text.parse::<RuleSpec>().is_ok()
}

/// Gives the words of `text` that are rules such as `B36/S23`.
pub fn rules_in_notation(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || "()[],;=\"'".contains(c));
    words
        .map(|word| word.trim_end_matches(['.', ':']))
        .filter(|word| word.starts_with(['B', 'b', 'S', 's']) && is_notation(word))
}

/// Returns the name and comments in `start`, which is the start of a file in any format. It reads
/// no cells, so it is quick, and works on a file that is broken or of a kind that can't be run.
pub fn skim(start: &str) -> Description {
    let mut description = Description::default();
    let comments = start.lines().filter(|line| is_comment(line));
    comments.for_each(|line| CommentLine::of(line).describe(&mut description));
    description
}

/// Returns the error for `line`, which could be cells and is not among those that were found.
pub fn stray_line(source: Source, line: &str) -> Error {
    let cause = format!(
        "{} could be cells, but does not fit with the others: mend it, or start it with `# ` if it \
         is a comment",
        quoted(line.trim())
    );
    source.fault(line.trim(), cause)
}

/// Stores the name and comments from `lines` in `pattern`, and refuses a line that could be cells.
/// It is for the text above a pattern in a fixed format such as RLE, and sets no rule.
pub fn keep_prose<'a>(
    source: Source,
    lines: impl Iterator<Item = &'a str>,
    pattern: &mut Pattern,
) -> Result<()> {
    for line in lines {
        if looks_like_cells(line) {
            return Err(stray_line(source, line));
        }
        CommentLine::of(line).describe(&mut pattern.description);
    }
    Ok(())
}
