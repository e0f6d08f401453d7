//! Fitting text into columns.

use lifeboard::life::text::printable;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Returns how many columns `text` takes.
pub fn width(text: &str) -> usize {
    text.width()
}

/// Returns `text` cut to `room` columns, with an ellipsis in place of what does not fit.
pub fn shortened(text: &str, room: usize) -> String {
    let text = printable(text);
    if width(&text) <= room {
        return text;
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used < room
    };
    let start: String = text.chars().take_while(fits).collect();
    if room == 0 { start } else { format!("{}…", start.trim_end()) }
}

/// Breaks `text` into lines of at most `room` columns, at blanks where there are any.
pub fn wrapped(text: &str, room: usize) -> Vec<String> {
    let options = textwrap::Options::new(room).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&printable(text), options).into_iter().map(String::from).collect()
}

/// Breaks `text` into at most this many `rows`, of which the last may end in an ellipsis.
pub fn wrapped_within(text: &str, room: usize, rows: usize) -> Vec<String> {
    let mut lines = wrapped(text, room);
    if lines.len() > rows {
        let rest = lines.split_off(rows.saturating_sub(1)).join(" ");
        lines.extend((rows > 0).then(|| shortened(&rest, room)));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_is_cut_ends_in_an_ellipsis() {
        assert_eq!(
            [7, 6, 1, 0].map(|room| shortened("beehive", room)),
            ["beehive", "beehi…", "…", ""]
        );
        assert_eq!(shortened("生命游戏", 6), "生命…");
        assert_eq!(wrapped_within("one two three four five", 9, 2), ["one two", "three fo…"]);
    }
}
