//! Finding patterns by a few words, which may be abbreviated or mistyped.
//!
//! A fuzzy matcher such as `nucleo-matcher` would not do, because a filter must forgive a typo and
//! must not take `period 3` for `period 30`.

use lifeboard::life::text::name_key;

/// A typo is allowed only in a word of at least this length. A shorter word has too many others
/// within one typo of it.
const SHORTEST_MISTYPED_WORD: usize = 4;

/// What a pattern is found by, with no regard for case or punctuation.
pub struct SearchText {
    /// The names, each reduced to its letters and digits in lower case.
    names: Vec<String>,
    /// The words of the names and of the comments, reduced in the same way. Each has a blank on
    /// both sides, so that a phrase can be matched by whole words.
    words: String,
}

impl SearchText {
    pub fn new<'a>(
        names: impl Iterator<Item = &'a str> + Clone,
        comments: impl Iterator<Item = &'a str>,
    ) -> Self {
        let words: Vec<String> = names.clone().chain(comments).flat_map(words_in).collect();
        Self { names: names.map(name_key).collect(), words: format!(" {} ", words.join(" ")) }
    }

    fn has_in_a_name(&self, part: &str) -> bool {
        self.names.iter().any(|name| contains(name, part))
    }

    /// Returns whether `word` occurs anywhere, even as a part of a longer word.
    fn has(&self, word: &str) -> bool {
        contains(&self.words, word) || self.has_in_a_name(word)
    }

    /// Returns whether some word starts with the same letter as `word`, and differs from it by at
    /// most one letter that is added, dropped, changed or swapped with the next.
    fn has_with_a_typo(&self, word: &str) -> bool {
        let is_near = |other: &str| {
            other.len().abs_diff(word.len()) <= 1
                && other.as_bytes().first() == word.as_bytes().first()
                && strsim::osa_distance(word, other) <= 1
        };
        word.len() >= SHORTEST_MISTYPED_WORD && self.words.split(' ').any(is_near)
    }

    /// Returns whether a name has these letters in this order, perhaps with others between them.
    fn is_abbreviated_by(&self, letters: &str) -> bool {
        self.names.iter().any(|name| {
            let mut name = name.chars();
            letters.chars().all(|letter| name.any(|other| other == letter))
        })
    }
}

/// Returns whether `text` has `word` in it. A number is found only whole, so `3` is not in `period
/// 36`.
fn contains(text: &str, word: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    if !word.chars().all(is_digit) {
        return text.contains(word);
    }
    let is_whole = |at: usize| {
        !text[..at].ends_with(is_digit) && !text[at + word.len()..].starts_with(is_digit)
    };
    text.match_indices(word).any(|(at, _)| is_whole(at))
}

fn words_in(text: &str) -> impl Iterator<Item = String> {
    text.split([' ', '-', '_']).map(name_key).filter(|word| !word.is_empty())
}

/// Returns the indices of the texts that have every word of `query`, the best first and otherwise
/// in order.
///
/// A word is taken as it is if any text has it. Failing that it is taken to have a typo, and
/// failing that to abbreviate a name. So loose matches never crowd out exact ones.
pub fn search(query: &str, texts: &[&SearchText]) -> Vec<usize> {
    let words: Vec<String> = words_in(query).collect();
    let mut found: Vec<usize> = (0..texts.len()).collect();
    for word in &words {
        let ways = [SearchText::has, SearchText::has_with_a_typo, SearchText::is_abbreviated_by];
        let way = ways.into_iter().find(|way| texts.iter().any(|text| way(text, word)));
        found.retain(|&index| way.is_some_and(|way| way(texts[index], word)));
    }
    let as_a_name = words.concat();
    let as_a_phrase = format!(" {} ", words.join(" "));
    let rank = |&index: &usize| {
        let text = texts[index];
        // The most important merit comes first. They are negated because `false` sorts before
        // `true`.
        let merits = [
            text.names.contains(&as_a_name),
            text.names.iter().any(|name| name.starts_with(&as_a_name)),
            words.iter().all(|word| text.has_in_a_name(word)),
            text.words.contains(&as_a_phrase),
        ];
        merits.map(|merit| !merit)
    };
    if !words.is_empty() {
        found.sort_by_cached_key(rank);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closest_kind_of_match_wins() {
        let patterns = [
            ("snark", "A reflector for a glider, period 30"),
            ("Gosper glider gun", "Period 30"),
            ("glider", "c/4 diagonal"),
            ("pulsar", "Period 3"),
        ];
        let texts = patterns
            .map(|(name, comment)| SearchText::new([name].into_iter(), [comment].into_iter()));
        for (query, expected) in [
            ("", &[0, 1, 2, 3][..]),
            ("GLIDER", &[2, 1, 0]),
            ("gun gosper", &[1]),
            ("period-3", &[3]),
            ("c/4", &[2]),
            ("refelctor", &[0]),
            ("gspgun", &[1]),
            ("glider zebra", &[]),
        ] {
            assert_eq!(search(query, &texts.each_ref()), expected, "{query}");
        }
    }
}
