//! Reads a circuit of WireWorld that is drawn in text. A blank is an empty cell, and there are two
//! common alphabets for a head, a tail and wire:
//!
//! ```text
//! tH....      ~@####
//!      .           #
//! ```

use std::sync::LazyLock;

use super::comments::CommentLine;
use super::heading::{self, SizeLines, is_prose};
use super::looks::{as_size, is_comment};
use super::options::ReadAs;
use super::reading::Reading;
use super::source::Source;
use crate::life::{Pattern, Result, Rule, Space};

/// The characters of each alphabet, for the states from 1 to 3.
const ALPHABETS: [[char; 3]; 2] = [['H', 't', '.'], ['@', '~', '#']];

/// A line that states the rule is looked for among so many at the top.
const MOST_LINES_ABOVE: usize = 10;

static WIREWORLD: LazyLock<Rule> = LazyLock::new(|| "WireWorld".parse().unwrap_or_default());

/// The lines of a text that has a circuit.
struct Circuit<'a> {
    alphabet: [char; 3],
    rows: Vec<&'a str>,
    /// The size, the comments and the prose above and below the rows.
    others: Vec<&'a str>,
}

pub fn is_a_circuit(source: Source) -> bool {
    Circuit::find(source).is_some()
}

pub fn read(source: Source) -> Vec<Result<Reading>> {
    Vec::from_iter(Circuit::find(source).map(|circuit| circuit.read(source)))
}

impl<'a> Circuit<'a> {
    /// Finds a circuit if WireWorld is in force. If no rule has been asked for, it also finds one
    /// that has all three characters of an alphabet, since that can be nothing else.
    fn find(source: Source<'a>) -> Option<Self> {
        let is_wireworld = |rule: &Rule| rule.states() == 4 && rule.to_string() == "WireWorld";
        let stated = source.text.lines().take(MOST_LINES_ABOVE).find_map(|line| {
            match CommentLine::of(line) {
                CommentLine::Rule(rule) | CommentLine::RuleInWords { rule, .. } => {
                    rule.parse().ok()
                }
                _ => None,
            }
        });
        let is_in_force = source.rule_to_run_under(stated.as_ref()).is_some_and(is_wireworld);
        ALPHABETS.into_iter().find_map(|alphabet| {
            let [head, tail, wire] = alphabet;
            let may_be_one = is_in_force
                || source.options.choice.rule.is_none()
                    && alphabet.iter().all(|&it| source.text.contains(it));
            let circuit = may_be_one.then(|| Self::in_alphabet(source.text, alphabet))??;
            let has = |c: char| circuit.rows.iter().any(|row| row.trim_end().contains(c));
            // Without these signs of a circuit, dots are the dead cells of an ordinary picture.
            let is_no_picture = wire != '.' || has(tail) || has(head) || has(' ');
            let is_one = if is_in_force { is_no_picture } else { alphabet.into_iter().all(has) };
            is_one.then_some(circuit)
        })
    }

    fn in_alphabet(text: &'a str, alphabet: [char; 3]) -> Option<Self> {
        let is_drawn = |line: &str| line.chars().all(|c| alphabet.contains(&c) || " .".contains(c));
        let is_a_row = |line: &&str| is_drawn(line) && !line.trim().is_empty();
        let is_another = |line: &str| is_comment(line) || as_size(line).is_some() || is_prose(line);
        let lines = text.lines().map(|line| Some(line).filter(|it| is_drawn(it) || is_another(it)));
        let mut others: Vec<&str> = lines.collect::<Option<_>>()?;
        let first = others.iter().position(is_a_row)?;
        let last = others.iter().rposition(is_a_row)?;
        let rows: Vec<&str> = others.drain(first..=last).collect();
        others.retain(|line| !line.trim().is_empty());
        rows.iter().all(|row| is_drawn(row)).then_some(Self { alphabet, rows, others })
    }

    fn read(self, source: Source) -> Result<Reading> {
        let (sizes, others): (Vec<&str>, Vec<&str>) =
            self.others.into_iter().partition(|line| as_size(line).is_some());
        let rule = source.rule_to_run_under(None).filter(|it| it.states() == 4);
        let mut pattern = Pattern {
            rule: Some(rule.unwrap_or(&WIREWORLD).clone()),
            space: Some(Space::Plane),
            ..Pattern::default()
        };
        heading::account_for(source, &others, &mut pattern)?;
        let size = SizeLines::read(source, &sizes, &mut pattern)?;

        let mut pen = source.state_pen(4);
        for row in &self.rows {
            for c in row.chars() {
                let state = self.alphabet.iter().position(|&it| it == c).map_or(0, |at| at + 1);
                pen.run(state as u8, 1)?;
            }
            pen.down(1)?;
        }
        let width = self.rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let frame = size.frame(source, [width as u64, self.rows.len() as u64])?;
        pattern.set_framed_cells(&pen.finish()?, frame);
        Ok(Reading::new("a circuit of WireWorld", Some(ReadAs::Picture), pattern))
    }
}
