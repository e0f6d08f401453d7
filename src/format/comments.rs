//! Reads the lines of a text that are not its cells. It takes the name, the author and the rule
//! from them, and warns of any that look like cells after all.

use super::rule_files::CARRIED_LINE;
use super::source::Source;
use super::values::{is_number, is_numbers, values};
use super::{apgcode, picture};
use crate::life::text::{name_key, quoted, strip_keyword};
use crate::life::{Description, Pattern, Result, Rule, RuleSpec};

/// This and `NOT_USED` are the fixed parts of two warnings, by which `warn_once` recognises them.
const SKIPPED: &str = "was not read as cells";
const NOT_USED: &str = "which was not used";
/// What people write before a rule. Of two that start alike, the longer comes first.
pub const RULE_WORDS: [&str; 4] = ["rulestring", "ruleset", "rules", "rule"];

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['!', '#']) || line.starts_with("//")
}

/// Returns whether the line has a run of letters with at least three different ones in it. That
/// tells a word from a row of cells such as `OOO` or `obo`.
pub fn has_a_word(line: &str) -> bool {
    let is_word = |word: &str| {
        let mut letters: Vec<char> = word.chars().take(40).collect();
        letters.sort_unstable();
        letters.dedup();
        letters.len() >= 3
    };
    line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// What a comment, or a line of prose, says about its pattern.
#[derive(Clone, Copy)]
pub enum Note<'a> {
    Name(&'a str),
    Author(&'a str),
    Comment(&'a str),
    /// `#R B3/S23`, which the formats set aside for the rule.
    Rule(&'a str),
    /// `!Rule: HighLife`, or a rule's notation by itself. The first could also be an ordinary
    /// sentence, so an unknown rule is only a warning. `comment` is the whole text of the comment.
    RuleInWords {
        rule: &'a str,
        comment: &'a str,
    },
    /// `#P x y`, `#R x y` or `#A`, which in Life 1.05 and 1.06 place the cells below them. It holds
    /// the text after the letter.
    Block(&'a str),
    /// A line that means something only to the reader of its own format, such as `#Life 1.05`.
    Setting,
}

impl<'a> Note<'a> {
    pub fn of(line: &'a str) -> Self {
        const SETTINGS: [&str; 5] = ["#CXRLE", "#Life 1.", "#FRAME", "#MCell", CARRIED_LINE];
        let line = line.trim();
        if line == CARRIED_LINE.trim()
            || SETTINGS.iter().any(|it| strip_keyword(line, it).is_some())
        {
            return Self::Setting;
        }
        let comment = line.trim_start_matches(['!', '#', '/']).trim_start();
        Self::tagged(line).or_else(|| Self::in_words(comment)).unwrap_or(Self::Comment(comment))
    }

    /// Reads a line that starts with `#` and a letter that has a meaning. The letter may also just
    /// start a word, as in `#Reflector`.
    fn tagged(line: &'a str) -> Option<Self> {
        let (tag, rest) = line.strip_prefix('#')?.split_at_checked(1)?;
        // `is_apart` is whether the letter stands alone, with a blank or nothing after it.
        let (is_apart, value) = (!rest.starts_with(|c: char| !c.is_whitespace()), rest.trim());
        let are_numbers = values(value).all(is_number);
        Some(match tag.to_ascii_uppercase().as_str() {
            "P" if value.is_empty() || value.starts_with(|c: char| "+-0123456789".contains(c)) => {
                Self::Block(value)
            }
            "R" | "A" if are_numbers && values(value).count() <= 2 => Self::Block(value),
            "R" if is_apart || is_notation(value) => Self::Rule(value),
            _ if rest.starts_with(char::is_lowercase) => return None,
            "N" => Self::Name(value),
            "O" => Self::Author(value),
            "C" | "D" => Self::rule_in(value)
                .filter(|_| {
                    strip_keyword(value, "rule").is_some() && names_in_notation(value).is_some()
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
            Some(rule) if rule.contains('(') => names_in_notation(rule).unwrap_or(rule.trim()),
            Some(rule) => rule.trim().trim_end_matches(','),
            None => Some(after_the_word.unwrap_or(comment)).filter(|it| is_notation(it))?,
        };
        Some(Self::RuleInWords { rule, comment })
    }

    /// Adds the note to `description`, if it is a name, an author or a comment. Only the first name
    /// is used as the name, and later ones become comments.
    pub fn describe(self, description: &mut Description) {
        match self {
            Self::Name("") | Self::Rule(_) | Self::Block(_) | Self::Setting => {}
            Self::Name(name) if description.name().is_none() => description.set_name(name),
            Self::Author(author) => {
                description.add_comment(&format!("{}{author}", Description::AUTHOR))
            }
            Self::Name(comment) | Self::Comment(comment) | Self::RuleInWords { comment, .. } => {
                description.add_comment(comment);
            }
        }
    }

    /// Keeps all that it says in `pattern`. It is an error if a `#R` line names no known rule.
    pub fn keep(self, source: Source, pattern: &mut Pattern) -> Result<()> {
        self.describe(&mut pattern.description);
        match self {
            Self::Rule(rule) => {
                source.rule(rule, pattern).map(|spec| pattern.set_rule_spec(spec))?
            }
            Self::RuleInWords { rule, .. } => heed_or_warn(source, rule, pattern),
            _ => {}
        }
        Ok(())
    }
}

/// Returns whether it is a rule such as `B36/S23` or `23/36`, and is unlikely to be a date or a
/// fraction.
fn is_notation(text: &str) -> bool {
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

/// Gives `pattern` the rule that `rule`, a slice of the text, names. If that rule is unknown, or
/// the pattern has a different one already, it adds a warning instead.
pub fn heed_or_warn(source: Source, rule: &str, pattern: &mut Pattern) {
    match (source.rule(rule, pattern), &pattern.rule) {
        (Ok(spec), None) => {
            pattern.space = spec.named_space().or(pattern.space);
            pattern.rule = Some(spec.rule);
        }
        (Ok(spec), Some(own)) if spec.rule == *own => {}
        _ => warn_that_it_was_not_used(source, rule, pattern),
    }
}

/// Returns the first word of `text` that is a rule such as `B36/S23`.
fn names_in_notation(text: &str) -> Option<&str> {
    let words = text.split(|c: char| c.is_whitespace() || "(),;=\"'".contains(c));
    words
        .map(|word| word.trim_end_matches('.'))
        .find(|word| word.starts_with(['B', 'b', 'S', 's']) && is_notation(word))
}

/// Warns if `line` mentions a rule other than Life, while neither the pattern nor the user has
/// named one. The mention may be a notation within a sentence, or a setting such as `birth: 3, 6`.
pub fn warn_of_another_rule(source: Source, line: &str, pattern: &mut Pattern) {
    // This gives the line if its key starts with one of `keys`, and its digits rise and are not the
    // `usual` ones of Life.
    let counts_other_than = |keys: [&str; 2], usual: &str| {
        let (key, counts) = line.split_once([':', '='])?;
        let digits = counts.replace(|c: char| !c.is_ascii_digit(), "");
        let is_the_key = keys.iter().any(|it| name_key(key).starts_with(it));
        (is_the_key && digits != usual && digits.bytes().is_sorted_by(|a, b| a < b))
            .then_some(line.trim())
    };
    let in_notation = || {
        names_in_notation(line)
            .filter(|it| it.parse::<Rule>().is_ok_and(|rule| rule != Rule::conway()))
    };
    if pattern.rule.is_none()
        && source.options.asked_rule.is_none()
        && let Some(rule) = in_notation()
            .or(counts_other_than(["birth", "born"], "3"))
            .or(counts_other_than(["surviv", "stay"], "23"))
    {
        warn_that_it_was_not_used(source, rule, pattern);
    }
}

fn warn_that_it_was_not_used(source: Source, rule: &str, pattern: &mut Pattern) {
    warn_once(pattern, NOT_USED, || {
        format!("line {} names the rule {}, {NOT_USED}", source.line_number(rule), quoted(rule))
    });
}

/// Returns the name and comments in `start`, which is the start of a file in any format. It reads
/// no cells, so it is quick, and works on a file that is broken or of a kind that can't be run.
#[cfg(feature = "app")]
pub fn skim(start: &str) -> Description {
    let mut description = Description::default();
    let comments = start.lines().filter(|line| is_comment(line));
    comments.for_each(|line| Note::of(line).describe(&mut description));
    description
}

/// Returns whether the whole of a line looks like cells in some format, or like a script that makes
/// some.
pub fn looks_like_cells(line: &str) -> bool {
    const SIGNS_OF_A_SCRIPT: [&str; 4] = ["golly()", "import golly", "glife", "putcells"];
    let is_rle = line.contains(['$', '!'])
        && line.contains(['o', 'A'])
        && line.chars().all(|c| c.is_ascii_digit() || "bo$!.ABCDEF".contains(c));
    // Numbers with a digit above 1 in them are not taken for a row of a picture.
    let is_a_table = is_numbers(line) && line.contains(|c| matches!(c, '2'..='9'));
    let is_a_row = picture::is_a_row_with_life(line) && line.len() > 1 && !is_a_table;
    let is_a_pair = |line: &str| is_numbers(line) && values(line).count() == 2;
    let is_a_list = is_a_pair(line)
        || line.contains(['(', '[']) && is_numbers(&line.replace(['(', ')', '[', ']'], " "));
    !is_comment(line)
        && (is_rle
            || is_a_list
            || is_a_row
            || apgcode::has_prefix(line) && !line.contains(' ')
            || SIGNS_OF_A_SCRIPT.iter().any(|sign| line.contains(sign)))
}

/// Warns that `line` was left out of the cells.
pub fn warn_of_skipping(source: Source, line: &str, pattern: &mut Pattern) {
    warn_once(pattern, SKIPPED, || {
        format!("line {} {SKIPPED}: {}", source.line_number(line), quoted(line.trim()))
    });
}

/// Adds a warning, unless there is one with these `words` already. One is enough to make the user
/// look.
fn warn_once(pattern: &mut Pattern, words: &str, warning: impl FnOnce() -> String) {
    if !pattern.warnings.iter().any(|warning| warning.contains(words)) {
        pattern.warnings.push(warning());
    }
}

/// Stores the name and comments from `lines` in `pattern`, and warns of the first line that could
/// be cells. It is for the text around a pattern in a fixed format such as RLE, and sets no rule.
pub fn keep_prose<'a>(source: Source, lines: impl Iterator<Item = &'a str>, pattern: &mut Pattern) {
    for line in lines {
        Note::of(line).describe(&mut pattern.description);
        if looks_like_cells(line) {
            warn_of_skipping(source, line, pattern);
        }
    }
}
