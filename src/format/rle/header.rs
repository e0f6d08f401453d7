//! Reads the comments and the `x = …, y = …, rule = …` line above the cells of an RLE file.

use crate::format::looks::is_comment;
use crate::format::options::ReadAs;
use crate::format::source::Source;
use crate::format::stated_rule::{self, Mentions};
use crate::format::{comments, filled_lines, generation, integer};
use crate::life::text::strip_keyword;
use crate::life::{Error, Pattern, Point, Result, RuleSpec};

/// Starts the line that gives the position and the generation.
pub const EXTENSION: &str = "#CXRLE";

/// Returns whether `text` starts with `x =`, and has `y =` soon after.
pub fn starts_with_header(text: &str) -> bool {
    let is_key = |text: &str, key: &str| {
        strip_keyword(text, key).is_some_and(|rest| rest.trim_start().starts_with('='))
    };
    is_key(text, "x") && text.char_indices().take(120).any(|(at, _)| is_key(&text[at..], "y"))
}

#[derive(Default)]
pub struct RleHeader {
    /// The width and the height. They are only a hint, and are left out unless they are plausible.
    pub size: Option<(i64, i64)>,
    /// The top left corner of the pattern, if a `#CXRLE` line gives it.
    pub position: Option<Point>,
    /// The rule. This is `None` for cells that are typed with no header and no comments.
    pub rule: Option<RuleSpec>,
    /// Whether the text gives that rule, rather than leaving it to be Life.
    pub states_a_rule: bool,
}

impl RleHeader {
    /// Reads the comments in `preamble` and the header at the start of `rest`, if there is one.
    /// Stores the name, comments, generation and rule in `pattern`, and returns the header with the
    /// text that follows it.
    pub fn read<'a>(
        source: Source,
        preamble: &str,
        mut rest: &'a str,
        pattern: &mut Pattern,
    ) -> Result<(Self, &'a str)> {
        let text = source.text;
        let mut header = Self::default();
        let mut rule_text = None;
        // A header that shares its line with comments means that line ends were lost.
        let joined = !preamble.trim_end_matches(' ').ends_with('\n');
        let lines = filled_lines(preamble).flat_map(|line| split_directives(line, joined));
        if let Some(line) = lines.clone().find(|line| is_of_a_script(line)) {
            let doubt = "this is a script, which may move or change the cells that it holds";
            source.confirm(line, doubt, ReadAs::Rle, "the cells as they are written")?;
        } else {
            // Old files give a position with `#P` or `#R`, which is passed over as Golly does.
            comments::keep_prose(source, lines.clone(), pattern)?;
        }
        for line in lines.clone().filter(|line| strip_keyword(line, EXTENSION).is_some()) {
            header.read_extension(text, line, pattern)?;
        }

        // A text with a header or a `#` line is a file of its own, and so is under Life unless it
        // names a rule. Bare cells take whichever rule is at hand.
        let mut is_file = preamble.contains('#');
        let (mut width, mut height) = (0, 0);
        while let Some((key, value)) = next_key(rest) {
            is_file = true;
            let length = if names_the_rule(key, value) {
                let rule =
                    &value[..rule_length(value).map_err(|error| error.at_part(text, value))?];
                rule_text = Some(rule).filter(|rule| !rule.is_empty());
                rule.len()
            } else {
                let word = value.split([' ', '\t', '\n', ',', ';']).next().unwrap_or(value);
                match key {
                    "x" | "X" => width = side(text, word)?,
                    "y" | "Y" => height = side(text, word)?,
                    _ => {}
                }
                word.len()
            };
            rest = value[length..].trim_start_matches([' ', '\t', ',', ';']);
        }
        header.size = (width > 0 && height > 0).then_some((width, height));
        match rule_text {
            Some(rule) => pattern.set_rule_spec(source.rule(rule)?),
            None => stated_rule::heed_any(source, lines, Mentions::OutsideComments, pattern)?,
        }
        header.states_a_rule = pattern.rule.is_some();
        header.rule = (is_file || header.states_a_rule).then(|| pattern.rule_spec());
        Ok((header, rest))
    }

    /// Reads a line such as `#CXRLE Pos=-1,-1 Gen=4`.
    fn read_extension(&mut self, text: &str, line: &str, pattern: &mut Pattern) -> Result<()> {
        let mut words = line.split([' ', '=', ',']).filter(|word| !word.is_empty());
        let end = &line[line.len()..];
        while let Some(key) = words.next() {
            if key.eq_ignore_ascii_case("pos") {
                let mut coordinate = || integer(text, words.next().unwrap_or(end), "a coordinate");
                self.position = Some(Point::new(coordinate()?, coordinate()?));
            } else if key.eq_ignore_ascii_case("gen") {
                pattern.generation = generation(text, words.next().unwrap_or(end))?;
            }
        }
        Ok(())
    }
}

/// Returns whether the line shows that the text is one of Golly's scripts.
fn is_of_a_script(line: &str) -> bool {
    const SIGNS: [&str; 4] = ["golly()", "import golly", "glife", "putcells"];
    !is_comment(line) && SIGNS.iter().any(|sign| line.contains(sign))
}

/// Splits `line` before each `#` that follows a blank, if it is several lines that were `joined`.
/// Otherwise it gives the whole line.
fn split_directives(line: &str, joined: bool) -> impl Iterator<Item = &str> + Clone {
    let ends =
        line.match_indices(" #").map(|(at, _)| at + 1).filter(move |_| joined).chain([line.len()]);
    ends.scan(0, |start, end| Some(line[std::mem::replace(start, end)..end].trim()))
}

/// If `text` starts with `key =`, returns the key and all that follows the sign.
fn next_key(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches([' ', '\n', ',']);
    let (key, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let is_its_sign = |sign: char| sign == '=' || sign == ':' && key.eq_ignore_ascii_case("rule");
    let value = rest.trim_start().strip_prefix(is_its_sign).filter(|_| !key.is_empty())?;
    Some((key, value.trim_start()))
}

/// Returns whether this key and value give the rule. Programs shorten the key in several ways, so
/// any start of the word `rules` counts. So does any key but `x` and `y` whose value is a rule with
/// a `/` in it.
fn names_the_rule(key: &str, value: &str) -> bool {
    let word = value.split([' ', '\n', ',']).next().unwrap_or(value);
    let is_a_side = key.eq_ignore_ascii_case("x") || key.eq_ignore_ascii_case("y");
    strip_keyword("rules", key).is_some()
        || (!is_a_side && word.contains('/') && word.parse::<RuleSpec>().is_ok())
}

/// Reads a width or a height. One that is negative, or 2^40 or more, is returned as 0, which stands
/// for a side that is not given.
fn side(text: &str, word: &str) -> Result<i64> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let cause =
            if word.contains(['$', '!']) { RUNS_ON } else { "expected a number in the header" };
        return Err(Error::invalid(cause).at_part(text, word));
    }
    Ok(word.parse().ok().filter(|side| (0..1 << 40).contains(side)).unwrap_or(0))
}

const RUNS_ON: &str = "the header runs into the cells, so a digit could belong to either: put a \
                       line break between them";

/// Returns how much of `text` is the rule, which may hold blanks and commas, and may be followed on
/// its line by more keys or by the cells.
fn rule_length(text: &str) -> Result<usize> {
    /// The longest rule that is read, in bytes. The weights of a rule with the longest range take
    /// two digits for each of 1001×1001 cells.
    const LONGEST: usize = 1 << 22;
    let text = &text[..text.floor_char_boundary(LONGEST)];
    let line = text.lines().next().unwrap_or(text).trim_end_matches([' ', ',']);
    if !line.contains(['/', '$', '!']) && line.parse::<RuleSpec>().is_ok() {
        return Ok(line.len());
    }
    // Look for the comma or the blank that ends the rule. Of several blanks in a row, only the
    // first is looked at.
    let mut end = text.len();
    // A comma ends the rule if a key follows it, or if no letter or digit does. Other commas are
    // within the rule, as in `R2,C0,S2-3`. A blank ends it too, unless it is next to a sign that
    // joins two parts of a rule, as in `B3/ S23` and `B3/S23 :T20,20`.
    for (at, c) in
        text.char_indices().filter(|&(at, c)| c == ',' || !text[..at].ends_with([' ', '\n']))
    {
        let ends_here = match c {
            ',' => {
                next_key(&text[at..]).is_some()
                    || !text[at + 1..]
                        .trim_start_matches(' ')
                        .starts_with(|c: char| c.is_ascii_alphanumeric())
            }
            ' ' | '\n' => {
                let before = text[..at].trim_end();
                let after = text[at..].trim_start();
                let half_follows = c == ' '
                    && before.ends_with('/')
                    && (after.starts_with(['S', 's', 'B']) || before.ends_with(" /"));
                !(half_follows || before.ends_with([':', ',']) || after.starts_with(['/', ':']))
            }
            _ => false,
        };
        if ends_here {
            end = at;
            break;
        }
    }
    if !text[..end].contains(['$', '!']) {
        return Ok(end);
    }
    // The cells follow the rule with nothing between them. The two can be told apart only if the
    // rule is Life's, and what follows could not be one more survival count (4 to 8) or a suffix.
    match strip_keyword(text, "B3/S23") {
        Some(cells) if !cells.starts_with(['4', '5', '6', '7', '8', ':']) => Ok("B3/S23".len()),
        _ => Err(Error::invalid(RUNS_ON)),
    }
}
