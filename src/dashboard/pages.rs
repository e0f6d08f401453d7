//! The text of the pages that scroll: the help, and a pattern's comments.

use ratatui::text::{Line, Span};

use super::input::{Key, TABLE};
use super::palette::{Palette, Role};
use super::state::{App, Page};

const COLUMN_WIDTH: usize = 38;

pub fn lines(app: &App, page: Page) -> Vec<Line<'static>> {
    let (palette, width) =
        (Palette::of(app), usize::from(app.layout.page().width.saturating_sub(4)));
    match page {
        Page::Help => help(app, &palette, width),
        Page::About => about(app, &palette, width),
    }
}

/// The groups of the key table side by side, as many as fit, and the rest below them.
fn help(app: &App, palette: &Palette, width: usize) -> Vec<Line<'static>> {
    let columns = (width / COLUMN_WIDTH).max(1);
    let column_width = width / columns;
    let mut stacks: Vec<Vec<Vec<Span>>> = vec![Vec::new(); columns];
    for (heading, bindings) in TABLE {
        let Some(stack) = stacks.iter_mut().min_by_key(|stack| stack.len()) else { break };
        stack.extend((!stack.is_empty()).then(Vec::new));
        stack.push(vec![palette.span(heading, Role::Strong)]);
        let keys: Vec<String> =
            bindings.iter().map(|binding| listed(app.keymap.keys(binding.action))).collect();
        let keys_width = keys.iter().map(String::len).max().unwrap_or(0);
        for (binding, keys) in bindings.iter().zip(keys) {
            stack.push(vec![
                palette.span(format!("{keys:<keys_width$} "), Role::Accent),
                palette.span(binding.help, Role::Text),
            ]);
        }
    }
    let row = |index: usize| {
        let cells = stacks.iter().map(|stack| stack.get(index).cloned().unwrap_or_default());
        let padded = cells.flat_map(|mut spans: Vec<Span<'static>>| {
            let used: usize = spans.iter().map(Span::width).sum();
            spans.push(Span::raw(" ".repeat(column_width.saturating_sub(used))));
            spans
        });
        Line::from_iter(padded)
    };
    (0..stacks.iter().map(Vec::len).max().unwrap_or(0)).map(row).collect()
}

/// The first key, and as many more as fit a narrow column.
fn listed(keys: &[Key]) -> String {
    let add = |text: String, key: String| {
        if text.len() + key.len() < 11 { format!("{text} {key}") } else { text }
    };
    keys.iter().map(Key::to_string).reduce(add).unwrap_or_default()
}

fn about(app: &App, palette: &Palette, width: usize) -> Vec<Line<'static>> {
    const MOST_SHOWN: usize = 5000;
    let description = &app.run.description;
    let mut lines = vec![
        palette
            .span(description.name().unwrap_or("This pattern has no name."), Role::Strong)
            .into(),
        Line::default(),
    ];
    let comments = description.comments().flat_map(|comment| wrapped(comment, width));
    lines.extend(comments.take(MOST_SHOWN).map(|line| palette.span(line, Role::Text).into()));
    if lines.len() == 2 {
        lines.push(palette.span("It has no comments.", Role::Muted).into());
    }
    lines
}

/// Broken at blanks where there are any, into lines of at most `width` columns.
pub fn wrapped(mut text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    loop {
        let mut used = 0;
        let overflow = text.char_indices().find(|&(at, c)| {
            used += Span::raw(&text[at..at + c.len_utf8()]).width();
            used > width && at > 0
        });
        let Some((limit, c)) = overflow else { break };
        let end = if c == ' ' {
            limit
        } else {
            text[..limit].rfind(' ').filter(|&at| at > 0).unwrap_or(limit)
        };
        lines.push(&text[..end]);
        text = text[end..].trim_start();
    }
    lines.push(text);
    lines
}
