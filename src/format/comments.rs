//! The lines of a text that are not its cells. Each is kept as a comment, and one that could have
//! been cells gets a warning too.

use super::{offset_in, strip_keyword};
use crate::life::text::quoted;
use crate::life::{Description, Pattern, RuleSpec};

const SKIPPED: &str = "was not read as cells";

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['!', '#']) || line.starts_with("//")
}

/// Whether it has three different letters in a row, which no picture has.
pub fn has_a_word(line: &str) -> bool {
    let is_word = |word: &str| {
        let mut letters: Vec<char> = word.chars().take(40).collect();
        letters.sort_unstable();
        letters.dedup();
        letters.len() >= 3
    };
    line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Keeps `line`, a slice of `text`, as the pattern's name or rule if it says so, or as a comment.
pub fn note(text: &str, line: &str, pattern: &mut Pattern) {
    let comment = line.trim().trim_start_matches(['!', '#', '/']).trim_start();
    match (strip_keyword(comment, "Name:"), rule_named_in(comment)) {
        (Some(name), _) if pattern.name().is_none() => return pattern.description.set_name(name),
        (_, Some(rule)) => match rule.parse::<RuleSpec>() {
            Ok(spec) if spec.space.has_a_rim() => pattern.set_rule_spec(spec),
            Ok(spec) => pattern.rule = Some(spec.rule),
            Err(_) => {
                let number = line_number(text, line);
                pattern.warnings.push(format!(
                    "line {number} names the rule {}, which was not used",
                    quoted(rule)
                ));
            }
        },
        _ => {}
    }
    pattern.description.add_comment(comment);
}

/// The name and comments in `start`, which is the start of a file in any format. It reads no cells,
/// so it is quick, and works on a file that is broken or of a kind that can't be run.
pub fn skim(start: &str) -> Description {
    let mut description = Description::default();
    let is_a_setting = |line: &str| {
        ["#CXRLE", "#Life", "#FRAME"].iter().any(|it| strip_keyword(line, it).is_some())
    };
    for line in start.lines().map(str::trim).filter(|line| is_comment(line) && !is_a_setting(line))
    {
        match Directive::of(line) {
            Some(Directive::Tagged('N', "")) => {}
            Some(Directive::Tagged('N', name)) if description.name().is_none() => {
                description.set_name(name)
            }
            Some(Directive::Tagged('O', author)) => {
                description.add_comment(&format!("Author: {author}"))
            }
            Some(Directive::Tagged('C' | 'D' | 'N', comment)) => description.add_comment(comment),
            Some(Directive::Tagged(..) | Directive::Rule(_)) => {}
            Some(Directive::Comment) | None => {
                let comment = line.trim_start_matches(['!', '#', '/']).trim_start();
                match strip_keyword(comment, "Name:") {
                    Some(name) => description.set_name(name),
                    None => description.add_comment(comment),
                }
            }
        }
    }
    description
}

/// What follows `rule:` or `rule =`.
fn rule_named_in(comment: &str) -> Option<&str> {
    Some(strip_keyword(comment, "rule")?.trim_start().strip_prefix([':', '='])?.trim())
}

/// Only the first such line is named, since one is enough to make the user look.
pub fn warn_of_skipping(text: &str, line: &str, pattern: &mut Pattern) {
    if !pattern.warnings.iter().any(|warning| warning.contains(SKIPPED)) {
        pattern.warnings.push(format!(
            "line {} {SKIPPED}: {}",
            line_number(text, line),
            quoted(line.trim())
        ));
    }
}

/// Of `part`, a slice of `text`.
pub fn line_number(text: &str, part: &str) -> usize {
    text[..offset_in(text, part)].matches('\n').count() + 1
}

/// A line that starts with `#` and a letter, in the formats that give such letters a meaning.
pub enum Directive<'a> {
    /// `#R B3/S23`, `#rb3/s23` or `#Rule: B3/S23`.
    Rule(&'a str),
    /// The letter in upper case, and what follows it.
    Tagged(char, &'a str),
    /// The letter only starts a word, as in `#glider`.
    Comment,
}

impl<'a> Directive<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let whole = line.strip_prefix('#')?;
        let tag = whole.chars().next().filter(char::is_ascii_alphabetic);
        let Some((tag, rest)) = tag.map(|tag| (tag.to_ascii_uppercase(), &whole[1..])) else {
            return Some(Self::Comment);
        };
        let is_a_rule = |text: &str| {
            let is_notation = text.contains('/')
                && text.contains(|c: char| c.is_ascii_digit())
                && !text.contains(' ');
            is_notation || text.parse::<RuleSpec>().is_ok()
        };
        let spelt_out = rule_named_in(whole).or(strip_keyword(whole, "rule ").map(str::trim));
        let is_apart = rest.is_empty() || rest.starts_with(' ');
        Some(match (tag, spelt_out) {
            (_, Some(rule)) if is_a_rule(rule) => Self::Rule(rule),
            ('R', _) if is_apart || is_a_rule(rest) => Self::Rule(rest.trim()),
            ('R', _) => Self::Comment,
            _ if rest.starts_with(char::is_lowercase) => Self::Comment,
            _ => Self::Tagged(tag, rest.trim()),
        })
    }
}
