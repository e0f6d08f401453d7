//! Finds the labels in LifeViewer's script, and takes them out of the comments.
//!
//! The script is the words between `[[` and `]]`, which may be on different lines. A text runs from
//! a word that starts with a quote to a word that ends with one. Other commands are left alone.

use std::ops::Range;

use super::Label;
use crate::life::{Description, Point};

/// The words, besides numbers, that may follow a command that sets the style of labels.
const SETTINGS: [&str; 8] = ["FIXED", "ON", "OFF", "ALL", "LEFT", "RIGHT", "CENTER", "CENTRE"];
/// A quote that is not closed within so many words starts no text.
const MOST_WORDS_IN_A_TEXT: usize = 200;

struct Word<'a> {
    text: &'a str,
    /// The index of its comment, and its bytes there.
    line: usize,
    bytes: Range<usize>,
}

pub fn may_have_labels(description: &Description) -> bool {
    description.comments().any(|comment| comment.contains("LABEL"))
}

/// Returns each label with its place, and removes it from `description` together with the commands
/// that set its style. A comment that has nothing else goes too.
pub fn take_the_labels(description: &mut Description) -> Vec<(Label, Point)> {
    if !may_have_labels(description) {
        return Vec::new();
    }
    let lines = Vec::from_iter(description.comments());
    let words = Vec::from_iter(lines.iter().zip(0..).flat_map(|(text, line)| words_of(text, line)));
    let mut is_taken = vec![false; words.len()];
    let mut labels = Vec::new();
    // These are the indices of the words that have set the style since the last label.
    let mut style: Vec<usize> = Vec::new();
    let mut scripts = Vec::new();
    let mut script_start = None;
    let mut at = 0;
    while let Some(word) = words.get(at) {
        let rest = &words[at..];
        let mut length = 1;
        match (word.text, script_start) {
            ("[[", _) => script_start = Some(at),
            (_, None) => {}
            ("]]", Some(start)) => {
                scripts.push(start..at + 1);
                script_start = None;
            }
            _ if let Some(words) = length_of_a_text(rest) => length = words,
            _ if let Some(words) = length_of_a_style(rest) => {
                length = words;
                style.extend(at..at + length);
            }
            _ if let Some((mut label, cell, words_used)) = label(rest, &lines) => {
                length = words_used;
                label.style = style.iter().map(|&it| format!("{} ", words[it].text)).collect();
                style.drain(..).chain(at..at + length).for_each(|it| is_taken[it] = true);
                labels.push((label, cell));
            }
            _ => {}
        }
        at += length;
    }
    for script in scripts.into_iter().filter(|script| script.len() > 2) {
        if is_taken[script.start + 1..script.end - 1].iter().all(|&it| it) {
            is_taken[script].fill(true);
        }
    }
    let rest = without_the_words(&lines, &words, &is_taken);
    *description = Description::new(description.name(), rest);
    labels
}

fn words_of(text: &str, line: usize) -> impl Iterator<Item = Word<'_>> {
    let mut start = 0;
    text.split(' ').filter_map(move |word| {
        let bytes = start..start + word.len();
        start = bytes.end + 1;
        (!word.is_empty()).then_some(Word { text: word, line, bytes })
    })
}

fn number(word: &Word) -> Option<f64> {
    word.text.parse().ok().filter(|it: &f64| it.is_finite())
}

/// Returns how many of the `words` are numbers or settings, from the first on.
fn length_of_the_settings(words: &[Word]) -> usize {
    words.iter().take_while(|it| number(it).is_some() || SETTINGS.contains(&it.text)).count()
}

/// Returns the number of words in the text that `words` start with, if they do.
fn length_of_a_text(words: &[Word]) -> Option<usize> {
    let first = words.first()?.text.strip_prefix('"')?;
    let texts = [first].into_iter().chain(words[1..].iter().map(|word| word.text));
    texts.take(MOST_WORDS_IN_A_TEXT).position(|text| text.ends_with('"')).map(|last| last + 1)
}

/// Returns the number of words in the command that `words` start with, if that sets the style of
/// labels.
fn length_of_a_style(words: &[Word]) -> Option<usize> {
    match words {
        [first, second, colour, ..]
            if matches!((first.text, second.text), ("COLOR" | "COLOUR", "LABEL")) =>
        {
            // A colour is a name, or three numbers.
            Some(2 + length_of_the_settings(&words[2..]).max(usize::from(colour.text != "]]")))
        }
        [first, rest @ ..] if first.text.starts_with("LABEL") && first.text != "LABEL" => {
            Some(1 + length_of_the_settings(rest))
        }
        _ => None,
    }
}

/// Reads the label that `words` start with. Returns it without a style, with its place and the
/// number of its words.
fn label(words: &[Word], lines: &[&str]) -> Option<(Label, Point, usize)> {
    let [Word { text: "LABEL", .. }, x, y, rest @ ..] = words else { return None };
    // A whole number is read as one, since a float would round a large one.
    let coordinate =
        |word: &Word| word.text.parse().ok().or(number(word).map(|it| it.round() as i64));
    let cell = Point::new(coordinate(x)?, coordinate(y)?).within_limits().ok()?;
    let (zoom, rest) = rest.split_at(length_of_the_settings(rest));
    let text = &rest[..length_of_a_text(rest)?];
    let of_each_line = text
        .chunk_by(|a, b| a.line == b.line)
        .map(|words| &lines[words[0].line][words[0].bytes.start..words[words.len() - 1].bytes.end]);
    let quoted = Vec::from_iter(of_each_line).join(" ");
    let label = Label {
        style: String::new(),
        zoom: Vec::from_iter(zoom.iter().map(|it| it.text)).join(" "),
        text: quoted[1..quoted.len() - 1].to_owned(),
    };
    Some((label, cell, 3 + zoom.len() + text.len()))
}

/// Returns the `lines` without the `words` that are taken. A line that loses all its words is left
/// out, and one that loses none is as it was.
fn without_the_words(lines: &[&str], words: &[Word], is_taken: &[bool]) -> Vec<String> {
    let mut rest = Vec::from_iter(lines.iter().map(|&line| Some(line.to_owned())));
    let words = Vec::from_iter(words.iter().zip(is_taken));
    for line in words.chunk_by(|a, b| a.0.line == b.0.line) {
        let kept =
            Vec::from_iter(line.iter().filter(|(_, is_taken)| !**is_taken).map(|it| it.0.text));
        if kept.len() < line.len() {
            rest[line[0].0.line] = (!kept.is_empty()).then(|| kept.join(" "));
        }
    }
    rest.into_iter().flatten().collect()
}
