//! Finds the rule that a text states in its comments, its title or its prose.
//!
//! From the surest to the least sure, a rule may be:
//!
//! 1. *declared*, on a line that the format sets aside for it: `#R B36/S23` or `!Rule: HighLife`;
//! 2. *labelled*, as in `Rules: 23/36`, or given alone on a line;
//! 3. in brackets at the end of the title: `Glider (B36/S23)`;
//! 4. *mentioned* anywhere else.
//!
//! Only the surest kind that the text has counts. The first three are heeded, and a mention leads
//! to a question.

use super::comments::{CommentLine, is_notation, rules_in_notation};
use super::looks::is_comment;
use super::question::{Answer, Flag};
use super::source::Source;
use crate::life::text::{name_key, quoted};
use crate::life::{Error, ErrorKind, Pattern, Result, Rule, RuleSpec};

/// The lines in which a mere mention of a rule raises a doubt.
#[derive(Clone, Copy, PartialEq)]
pub enum Mentions {
    /// For a format that has no place for a rule, such as a picture.
    Anywhere,
    /// For a format that has one. A file that leaves that empty is under Life, whichever rules its
    /// comments talk about.
    OutsideComments,
}

/// Gives `pattern` the rule that `lines` state, if they state one.
pub fn heed_any<'a>(
    source: Source,
    lines: impl Iterator<Item = &'a str> + Clone,
    mentions: Mentions,
    pattern: &mut Pattern,
) -> Result<()> {
    let mut declared = Vec::new();
    let mut labelled = Vec::new();
    let mut name = None;
    for line in lines.clone() {
        match CommentLine::of(line) {
            CommentLine::Rule(rule) => declared.push(rule),
            CommentLine::RuleInWords { rule, .. } => labelled.push(rule),
            CommentLine::Name(text) => name = name.or(Some(text)),
            _ => {}
        }
    }
    let title = name.or(lines.clone().find(|line| CommentLine::of(line) != CommentLine::Setting));
    let in_the_title = title.and_then(in_last_brackets).filter(|it| is_meant_as_a_rule(it));
    let mut kinds = [declared, labelled, Vec::from_iter(in_the_title)].into_iter();
    match kinds.find(|rules| !rules.is_empty()) {
        Some(rules) => rules.into_iter().try_for_each(|rule| heed(source, rule, pattern)),
        None if pattern.rule.is_some() || source.options.choice.rule.is_some() => Ok(()),
        None => {
            let counts = |line: &&str| mentions == Mentions::Anywhere || !is_comment(line);
            let title = title.filter(|_| mentions == Mentions::Anywhere);
            ask_about_a_mention(source, lines.filter(counts), title)
        }
    }
}

/// Gives `pattern` the rule that `rule`, a slice of the text, names. This asks if the rule is
/// unknown, since the line may be only a sentence, or if the pattern has another already.
pub fn heed(source: Source, rule: &str, pattern: &mut Pattern) -> Result<()> {
    let is_settled = source.options.choice.rule.is_some();
    match (source.rule(rule), &pattern.rule) {
        (Ok(spec), Some(own)) if spec.rule != *own && !is_settled => {
            let answers = [(own, "the first"), (&spec.rule, "this one")]
                .map(|(rule, label)| Answer::new(Flag::Rule(rule.clone()), label));
            Err(source.ask(rule, "this is a second rule", answers))
        }
        (Ok(spec), _) => {
            pattern.space = spec.named_space().or(pattern.space);
            pattern.rule.get_or_insert(spec.rule);
            Ok(())
        }
        (Err(error), _) if error.kind() != ErrorKind::Invalid || Rule::is_notation(rule) => {
            Err(error)
        }
        (Err(_), _) if is_settled => Ok(()),
        (Err(_), _) => {
            Err(source.ask(rule, format!("{} is not a known rule", quoted(rule)), [life()]))
        }
    }
}

/// Returns whether a file of `pattern` has to declare its rule. It need not if that is Life on the
/// plane, unless the name or a comment would suggest another.
pub fn needs_declaring(pattern: &Pattern) -> bool {
    pattern.rule_spec() != RuleSpec::default()
        || pattern.name().into_iter().chain(pattern.comments()).any(could_state_a_rule)
}

/// Returns whether a reader could take a rule from this name or comment, or ask about one.
fn could_state_a_rule(text: &str) -> bool {
    matches!(CommentLine::of(text), CommentLine::Rule(_) | CommentLine::RuleInWords { .. })
        || in_last_brackets(text).is_some_and(is_meant_as_a_rule)
        || named_in_a_title(text).is_some()
        || mentioned_in(text).is_some()
        || counts_in(text, BIRTH).or(counts_in(text, SURVIVAL)).is_some()
}

fn life() -> Answer {
    Answer::new(Flag::Rule(Rule::conway()), "Life")
}

/// Returns whether `text` has the form of a rule, even one with a mistake or of a refused kind.
fn is_meant_as_a_rule(text: &str) -> bool {
    let starts_with_counts =
        text.strip_prefix('B').is_some_and(|it| it.starts_with(char::is_numeric));
    is_notation(text) || starts_with_counts && text.contains("/S") && !text.contains(' ')
}

/// Returns what stands in the brackets at the end of `title`.
fn in_last_brackets(title: &str) -> Option<&str> {
    let inside = title.trim_end_matches([' ', ':', '.', ',']).strip_suffix([')', ']'])?;
    Some(inside.rsplit_once(['(', '['])?.1.trim())
}

/// Asks about the first rule other than Life that `lines` or the `title` mention, if any.
fn ask_about_a_mention<'a>(
    source: Source,
    mut lines: impl Iterator<Item = &'a str> + Clone,
    title: Option<&'a str>,
) -> Result<()> {
    let by_counts = {
        let find = |keys| lines.clone().find_map(|line| Some((line, counts_in(line, keys)?)));
        let birth = find(BIRTH);
        let survival = find(SURVIVAL);
        let line = birth.as_ref().or(survival.as_ref()).map(|(line, _)| *line);
        let birth = birth.map_or("3".into(), |(_, counts)| counts);
        let survival = survival.map_or("23".into(), |(_, counts)| counts);
        line.and_then(|line| {
            let rule = format!("B{birth}/S{survival}").parse::<Rule>().ok()?;
            (rule != Rule::conway()).then_some((line, rule))
        })
    };
    let mention = lines.find_map(mentioned_in).or(by_counts).or_else(|| named_in_a_title(title?));
    let Some((place, rule)) = mention else { return Ok(()) };
    Err(question(source, place, rule))
}

fn question(source: Source, place: &str, rule: Rule) -> Error {
    let doubt = format!("this mentions the rule {rule}, and the pattern may be meant for it");
    source.ask(place, doubt, [Answer::new(Flag::Rule(rule), "that rule"), life()])
}

/// Returns `text` with the rule that it spells, unless that is Life or it spells none.
fn other_than_life(text: &str) -> Option<(&str, Rule)> {
    Some((text, text.parse().ok().filter(|rule| *rule != Rule::conway())?))
}

/// Returns a rule other than Life that `line` has in notation, or by name in brackets at its end,
/// with its place in the line.
fn mentioned_in(line: &str) -> Option<(&str, Rule)> {
    // The rule 2x2 is left out, since in brackets that is a size.
    let by_name = in_last_brackets(line).filter(|name| name.starts_with(char::is_uppercase));
    rules_in_notation(line).chain(by_name).find_map(other_than_life)
}

/// Returns a rule other than Life that a title names, with its place. Many rules have ordinary
/// words for names, so such a word counts only after `in`, `under` or `rule`. A name with a capital
/// inside it, such as HighLife, counts anywhere.
fn named_in_a_title(title: &str) -> Option<(&str, Rule)> {
    let words = title.split(|c: char| c.is_whitespace() || "#!,.:()".contains(c));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let could_be_a_rule = |&at: &usize| {
        let word = words[at];
        let before = at.checked_sub(1).map_or("", |at| words[at]);
        let is_capitalised =
            word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
        let is_introduced =
            ["in", "under", "rule"].iter().any(|it| before.eq_ignore_ascii_case(it));
        is_capitalised && word.chars().skip(1).any(char::is_uppercase)
            || is_introduced && (is_capitalised || is_notation(word))
    };
    (0..words.len()).filter(could_be_a_rule).find_map(|at| other_than_life(words[at]))
}

/// Asks about a rule that stands by itself on one of `lines`, where the format has no place for it.
pub fn ask_about_a_stray<'a>(
    source: Source,
    mut lines: impl Iterator<Item = &'a str>,
) -> Result<()> {
    let stray = lines.find_map(|line| match CommentLine::of(line) {
        CommentLine::RuleInWords { rule, .. } if source.options.choice.rule.is_none() => {
            other_than_life(rule)
        }
        _ => None,
    });
    stray.map_or(Ok(()), |(place, rule)| Err(question(source, place, rule)))
}

/// How the key starts in a setting such as `birth: 3, 6` or `survive = 23`.
const BIRTH: [&str; 2] = ["birth", "born"];
const SURVIVAL: [&str; 2] = ["surviv", "stay"];

/// Returns the digits of a setting whose key starts with one of `keys`, if they rise.
fn counts_in(line: &str, keys: [&str; 2]) -> Option<String> {
    let (key, counts) = line.split_once([':', '='])?;
    let digits = counts.replace(|c: char| !c.is_ascii_digit(), "");
    let is_the_key = keys.iter().any(|it| name_key(key).starts_with(it));
    (is_the_key && !digits.is_empty() && digits.bytes().is_sorted_by(|a, b| a < b))
        .then_some(digits)
}
