//! Helpers for text from users and files: making it safe to show, and matching words in it.

/// Returns `text` on one line, with nothing in it that a terminal or a line-based format would act
/// on.
pub fn printable(text: &str) -> String {
    let replace = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        // These invisible characters change the direction in which text is shown.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        c if c.is_control() => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(replace).collect()
}

/// Returns the start of `text` in backticks, short enough for a message.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("`{}...`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// Returns the rest of `text` if it starts with `prefix`, in upper or lower case.
pub fn strip_keyword<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Returns a name reduced to what matters when it is looked up: its letters and digits, in lower
/// case.
pub fn name_key(name: &str) -> String {
    name.replace('&', "and")
        .chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_do_not_survive() {
        assert_eq!(printable("a\x1b[2J\nb\u{9b}é"), "a\u{fffd}[2J b\u{fffd}é");
    }

    #[test]
    fn names_ignore_case_blanks_and_dashes() {
        assert_eq!(name_key("Gosper glider_GUN"), name_key("gosper-glider-gun"));
    }
}
