//! Reads arrays as programming languages write them, with or without a declaration, and JSON.
//!
//! No language is parsed. The reader collects the *groups*, which are the texts within the
//! innermost brackets, and checks that only punctuation and comments stand between them. The groups
//! of `[[0,1],[1,1]]` are `0,1` and `1,1`. They may be the cells of a list or the rows of a
//! picture, or objects with named members such as `{"x": 0, "y": 1}`.

use super::pairs::read_groups;
use crate::format::column_names::Columns;
use crate::format::comments::{self, CommentLine};
use crate::format::filled_lines;
use crate::format::heading::{self, SizeLines};
use crate::format::looks::{as_size, is_comment, is_row, looks_like_cells};
use crate::format::options::TextKind;
use crate::format::picture::{self, RowPiece, Visitor};
use crate::format::reading::{Likelihood, Reading};
use crate::format::source::Source;
use crate::format::stated_rule::{self, Mentions};
use crate::format::values::{is_number, unquoted, values};
use crate::life::count::counted;
use crate::life::text::{name_key, quoted};
use crate::life::{Pattern, Result};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];
/// The words that some languages write before each row, and which may thus stand between groups.
const KEYWORDS: [&str; 8] = ["vec!", "&", "new", "int", "bool", "boolean", "listOf", "arrayOf"];

/// Reads an array. Its innermost brackets may be the rows of a picture or the cells of a list, so
/// there may be two readings.
pub fn read(source: Source) -> Vec<Result<Reading>> {
    readings(source).unwrap_or_else(|error| vec![Err(error)])
}

/// Does the work of `read`. The outer error is for an array that is broken however it is read, and
/// an inner one is for a single way of reading it.
fn readings<'a>(source: Source<'a>) -> Result<Vec<Result<Reading>>> {
    source.allowance().spend(source.text.matches(OPENERS).count() * size_of::<&str>())?;
    let mut groups: Vec<&str> = innermost_brackets(source.text)
        .filter(|group| is_data(source.before(group), group))
        .collect();
    // A comment above the array may have numbers in brackets too.
    groups.drain(..groups.iter().take_while(|it| is_commented_out(source.before(it))).count());
    let (Some(&first), Some(&last)) = (groups.first(), groups.last()) else {
        return Ok(Vec::new());
    };
    let before = source.before(first);
    let after = source.after(last);
    // Prose may have numbers in brackets too. So the groups count as an array only if they are
    // nested, follow an `=`, start a line or hold rows in quotation marks. A list such as
    // `(0,1)|(0,2)` is left to the reader in `lines`.
    let is_nested = before.matches(OPENERS).count() > 1
        && (groups.len() > 1 || after.matches(CLOSERS).count() > 1);
    let above = &before[..before.len() - 1];
    let is_declared = above.trim_end().ends_with('=');
    let starts_a_line = above.rsplit('\n').next().is_some_and(|it| it.trim().is_empty());
    // Round brackets with nothing round them are this program's own way to write a cell. So
    // `(0,1,1)` is a slip, unless the user has said that it is a picture.
    let is_in_own_syntax = before.ends_with('(')
        && !before[..before.len() - 1].contains(OPENERS)
        && starts_a_line
        && !source.is_said_to_be(TextKind::Picture);
    if !(is_nested || is_declared || starts_a_line || is_strings(first))
        || source.text.contains(")|")
        || is_in_own_syntax
    {
        return Ok(Vec::new());
    }
    check(source, &groups)?;

    let mut pattern = Pattern::default();
    let mut sizes = Vec::new();
    account_for_the_rest(source, above, after, &mut sizes, &mut pattern)?;
    let size = SizeLines::read(source, &sizes, &mut pattern)?;
    if let Some(columns) = Columns::named(members(first).map(|(key, _)| key)) {
        let records =
            groups.iter().map(|&group| (group, members(group).map(|(_, value)| value).collect()));
        let listed =
            columns.read(source, records, source.rule_to_run_under(pattern.rule.as_ref()))?;
        return Ok(vec![listed.into_reading_under(source, &size, pattern)]);
    } else if groups.len() == 1 && is_strings(first) {
        // The rows are the texts between the quotation marks.
        let rows: Vec<&str> = first.split(QUOTES).skip(1).step_by(2).collect();
        return Ok(Vec::from_iter(picture::read_rows(source, &rows, &size, pattern).transpose()));
    } else if groups.len() == 1 && size.numbers.is_empty() && rows_within(first).nth(1).is_some() {
        // MATLAB separates rows with `;`, and a flat array is often written with a row on each
        // line.
        groups = rows_within(first).collect();
    }

    let as_pairs = read_groups(source, groups.iter().copied(), false)
        .and_then(|it| it.into_reading_under(source, &size, pattern.clone()));
    let pieces = |visit: Visitor<'_, 'a>| {
        groups.iter().try_for_each(|group| {
            let not_a_cell = |value: &str| {
                source.fault(value, format!("{} is no cell of a picture", quoted(value)))
            };
            cells_in(group)
                .try_for_each(|it| visit(RowPiece::of_field(it).ok_or_else(|| not_a_cell(it))?))?;
            visit(RowPiece::RowEnd)
        })
    };
    // `(0,1)` is this program's own way to write a cell, so it is a row of a picture only if the
    // user asks for that, or if it is part of a matrix of just the board's size.
    let is_in_cells = before.ends_with('(') && values(first).count() == 2;
    let is_the_board = is_nested && source.is_the_board([2, groups.len() as u64]);
    let may_be_a_picture = !is_in_cells || is_the_board || source.is_said_to_be(TextKind::Picture);
    let as_picture =
        may_be_a_picture.then(|| picture::read_grid(source, &pieces, &size, pattern).transpose());
    let as_picture = as_picture.flatten();
    // If a flat array has exactly one value for each cell of the size that is given, it is a
    // picture, and the reading as a list is dropped.
    let is_a_whole_board = groups.len() == 1
        && matches!(&as_picture, Some(Ok(it)) if it.likelihood == Likelihood::Confirmed);
    Ok((!is_a_whole_board).then_some(as_pairs).into_iter().chain(as_picture).collect())
}

/// Returns what lies between each opening bracket and the next bracket, if that one closes.
fn innermost_brackets(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices(OPENERS).filter_map(|(at, _)| {
        let rest = &text[at + 1..];
        let end = rest.find(is_bracket)?;
        rest[end..].starts_with(CLOSERS).then(|| &rest[..end])
    })
}

fn is_bracket(c: char) -> bool {
    OPENERS.contains(&c) || CLOSERS.contains(&c)
}

fn is_value(value: &str) -> bool {
    is_number(value) || RowPiece::of_field(value).is_some()
}

/// Returns the cells of a row. Between quotation marks, a blank or nothing at all is a cell too.
fn cells_in(group: &str) -> impl Iterator<Item = &str> {
    let is_quoted = group.contains(QUOTES) && group.contains(',');
    let fields = group.split(',').filter(move |field| is_quoted && !field.trim().is_empty());
    fields.map(unquoted).chain(values(group).filter(move |_| !is_quoted))
}

/// Returns whether the group that follows `before` is a part of the array, and not its type or its
/// lengths, as in `[u8; 3]`, `int[3,3]` and `g[3][3]`.
fn is_data(before: &str, group: &str) -> bool {
    let is_a_cell = || Columns::named(members(group).map(|(key, _)| key)).is_some();
    if group.contains([':', '=']) {
        return is_a_cell();
    }
    let outside = before.strip_suffix('[');
    let is_a_type =
        group.contains(';') && values(group).next().is_some_and(|first| !is_value(first));
    if is_a_type
        || outside.is_some_and(|it| {
            it.ends_with(char::is_alphanumeric) && group.matches(',').count() == 1
        })
    {
        return false;
    }
    // A group needs two values, unless it is within another array. `[3]` by itself is a length.
    let is_inside_an_array = outside.is_some_and(|it| it.trim_end().ends_with(['[', ',']));
    cells_in(group).nth(usize::from(!is_inside_an_array)).is_some()
        && (cells_in(group).any(is_value) || is_strings(group))
}

/// Returns the keys and values of an object, such as `"x": 1, "y": 2`.
fn members(group: &str) -> impl Iterator<Item = (&str, &str)> {
    group
        .split(',')
        .filter_map(|member| member.split_once([':', '=']))
        .map(|(key, value)| (unquoted(key), value.trim()))
}

/// Gives the rows that lie within one pair of brackets. There are none unless each part has several
/// values.
fn rows_within(group: &str) -> impl Iterator<Item = &str> + Clone {
    let parts = group.split([';', '\n']).filter(|part| values(part).next().is_some());
    let are_rows = parts.clone().all(|part| values(part).nth(1).is_some());
    parts.filter(move |_| are_rows)
}

/// Returns whether the group holds whole rows in quotation marks, as `".O.", "..O"` does. At least
/// one must be longer than a character and have no `e`, since `"true"` is one cell and not a row.
fn is_strings(group: &str) -> bool {
    group.contains(QUOTES)
        && values(group).all(is_row)
        && values(group).any(|row| row.chars().count() > 1 && !row.contains(['e', 'E']))
}

/// Checks that `groups` make up one whole array. Only punctuation and comments may stand between
/// them, they must have the same keys or the same number of values, and the text must not end
/// within a further group.
fn check(source: Source, groups: &[&str]) -> Result<()> {
    let refuse = |cause: String, part: &str| Err(source.fault(part, cause));
    let keys = |group| members(group).map(|(key, _)| key);
    let length = cells_in(groups[0]).count();
    let mut previous_end = source.offset_of(groups[0]);
    for &group in groups {
        let between = &source.text[previous_end..source.offset_of(group)];
        if let Some(word) = stray_words(between).next() {
            return refuse(
                format!("expected the next row or cell of the array, not {}", quoted(word)),
                word,
            );
        }
        // Between two rows or cells one bracket closes. More means a deeper level, or a second
        // array.
        let closed = |line: &str| code_in(line).replace("[]", "").matches(CLOSERS).count();
        if between.lines().map(closed).sum::<usize>() > 1 {
            return refuse("a second array starts here: give one at a time".into(), group);
        } else if is_commented_out(source.before(group)) {
            return refuse(
                "these cells are in a comment: take out the comment, or the sign that starts it"
                    .into(),
                group,
            );
        } else if !keys(group).eq(keys(groups[0])) {
            return refuse("this does not have the same keys as the first".into(), group);
        }
        let holds_values = keys(group).next().is_none() && (groups.len() > 1 || !is_strings(group));
        if let Some(odd) = values(group).find(|value| holds_values && !is_value(value)) {
            return refuse(
                format!("expected a whole number, true or false, not {}", quoted(odd)),
                odd,
            );
        } else if holds_values && cells_in(group).count() != length {
            let found = counted(cells_in(group).count() as u64, "value");
            return refuse(format!("this has {found}, and the first has {length}"), group);
        }
        previous_end = source.offset_of(group) + group.len();
    }
    let rest = &source.text[previous_end..];
    match rest.rsplit_once(OPENERS).filter(|(_, inside)| {
        !inside.contains(CLOSERS) && inside.contains(|c: char| c.is_ascii_digit())
    }) {
        Some((_, inside)) => {
            refuse("this bracket is never closed: the text looks cut short".into(), inside)
        }
        None => Ok(()),
    }
}

/// Accounts for what stands `above` and `below` the array: its declaration, comments, and members
/// such as `"rule": "B36/S23"`. Those that give a size go into `sizes`.
fn account_for_the_rest<'a>(
    source: Source,
    above: &'a str,
    below: &'a str,
    sizes: &mut Vec<&'a str>,
    pattern: &mut Pattern,
) -> Result<()> {
    let mut others: Vec<&str> =
        filled_lines(above).chain(filled_lines(below)).filter(|it| is_comment(it)).collect();
    let (mut items_above, items_below): (Vec<&str>, _) = (items(above).collect(), items(below));
    let is_a_declaration = |item: &mut &str| {
        !item.contains(['=', ':'])
            || item.rsplit(['=', ':']).next().is_some_and(|value| {
                !value.contains(|c: char| c.is_ascii_digit() || QUOTES.contains(&c))
                    || value.contains(OPENERS)
            })
    };
    // The last item above the array is dropped if it is the array's own declaration, such as
    // `let cells =`, and not a size or a rule.
    items_above.pop_if(|item| {
        is_a_declaration(item)
            && as_size(item).is_none()
            && !matches!(CommentLine::of(item), CommentLine::RuleInWords { .. })
    });
    // These may still mention a rule.
    let mut members = Vec::new();
    for item in items_above.into_iter().chain(items_below) {
        let names_the_rule =
            |key: &str| comments::RULE_WORDS.iter().any(|word| name_key(key).ends_with(word));
        match item.split_once([':', '=']).map(|(key, value)| (unquoted(key), unquoted(value))) {
            _ if as_size(item).is_some() && !item.trim_matches('"').starts_with(['x', 'y']) => {
                sizes.push(item)
            }
            Some((key, rule)) if names_the_rule(key) => stated_rule::heed(source, rule, pattern)?,
            Some((key, name)) if key.eq_ignore_ascii_case("name") => {
                CommentLine::Name(name).describe(&mut pattern.description);
                members.push(name);
            }
            Some((key, value)) if !key.contains(is_bracket) && !looks_like_cells(value) => {
                pattern.description.add_comment(&format!("{key}: {value}"));
                members.push(item);
            }
            _ if item.as_ptr() >= below.as_ptr()
                && !item.contains(' ')
                && !item.starts_with("print") =>
            {
                let cause = "this code may turn or change the array, and is not run: take it away";
                return Err(source.fault(item, cause));
            }
            _ => others.push(item),
        }
    }
    heading::account_for(source, &others, pattern)?;
    if pattern.rule.is_some() {
        return Ok(());
    }
    stated_rule::heed_any(source, members.into_iter(), Mentions::Anywhere, pattern)
}

/// Returns the statements or members in some code, without the brackets around them.
fn items(code: &str) -> impl Iterator<Item = &str> {
    let parts = filled_lines(code).filter(|line| !is_comment(line)).flat_map(|line| {
        let mut is_in_a_string = false;
        code_in(line).split(move |c| {
            is_in_a_string ^= c == '"';
            !is_in_a_string && matches!(c, ',' | ';')
        })
    });
    let items = parts.map(|item| item.trim_matches(|c: char| c.is_whitespace() || is_bracket(c)));
    items.filter(|item| stray_words(item).next().is_some())
}

/// Returns the offset of the `//` or `#` that starts a comment in the line.
fn comment_start(line: &str) -> Option<usize> {
    let is_outside_strings = |at: &usize| line[..*at].matches(QUOTES).count().is_multiple_of(2);
    [line.find("//"), line.find('#')].into_iter().flatten().filter(is_outside_strings).min()
}

/// Returns the line without its comment.
fn code_in(line: &str) -> &str {
    &line[..comment_start(line).unwrap_or(line.len())]
}

/// Returns whether what follows `before` is in a comment.
fn is_commented_out(before: &str) -> bool {
    // An array may be one very long line, which must not be searched again for each group.
    const LONGEST_LOOK_BACK: usize = 200;
    let before =
        &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_LOOK_BACK))..];
    let line = before.rsplit('\n').next().unwrap_or(before);
    !line.contains(QUOTES) && comment_start(line).is_some()
}

/// Gives the words in `part` that are neither punctuation, a keyword nor a comment.
fn stray_words(part: &str) -> impl Iterator<Item = &str> {
    let code = part.lines().map(code_in);
    let words = code.flat_map(|line| line.split(|c: char| " \t,;|".contains(c) || is_bracket(c)));
    words.filter(|word| !word.is_empty() && !KEYWORDS.contains(word))
}
