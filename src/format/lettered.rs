//! Reads and writes runs of cells whose states are letters, as in RLE and in MCell files.
//!
//! `.` is state 0 and `A` to `X` are 1 to 24. A small letter before one of those is a *prefix*,
//! which adds a multiple of 24. The prefixes start at `p` in RLE, so `pA` is 25 and `qA` is 49, and
//! they start at `a` in MCell files. A count may come before each state, and `$` ends a row.

use super::pen::StatePen;
use super::source::Source;
use crate::life::{Cells, Error, Point, Result, Rule};

/// The number of letters from `A` to `X`.
const LETTERS: u8 = 24;
/// The first prefix in RLE, which adds 24.
pub const RLE_PREFIX: u8 = b'p';
/// The first prefix in an MCell file, which adds 24.
pub const MCELL_PREFIX: u8 = b'a';

/// Gives the letters that stand for `state` in RLE.
pub fn letters(state: u8) -> impl Iterator<Item = u8> {
    let prefixes = state.saturating_sub(1) / LETTERS;
    let letter = state.saturating_sub(1) % LETTERS;
    let prefix = (prefixes > 0).then(|| RLE_PREFIX + prefixes - 1);
    prefix.into_iter().chain([if state == 0 { b'.' } else { b'A' + letter }])
}

/// Draws the cells of a text that may be given in several parts.
pub struct LetterReader<'a> {
    rule: &'a Rule,
    first_prefix: u8,
    pen: StatePen<'a>,
    /// The digits of the next run that have been read so far, as a number.
    count: Option<u64>,
    /// How many times 24 to add to the next letter, if a prefix has just been read.
    prefix: Option<u8>,
}

impl<'a> LetterReader<'a> {
    /// Makes a reader that starts drawing at `corner`. `first_prefix` is `RLE_PREFIX` or
    /// `MCELL_PREFIX`, and so also tells which of the two formats is being read.
    pub fn new(
        source: Source<'a>,
        rule: &'a Rule,
        first_prefix: u8,
        corner: Point,
    ) -> Result<Self> {
        let mut pen = source.state_pen(rule.states());
        pen.start_block(corner)?;
        Ok(Self { rule, first_prefix, pen, count: None, prefix: None })
    }

    /// Reads `part`, a slice of `text`, carrying on from the part before. It stops at a `!`, and
    /// returns the offset in `part` just after it. Later lines that start with `#` are skipped.
    pub fn read(&mut self, text: &str, part: &str) -> Result<Option<usize>> {
        let mut is_in_a_comment = false;
        for (at, c) in part.char_indices() {
            is_in_a_comment = c != '\n'
                && (is_in_a_comment
                    || (c == '#' && part[..at].trim_end_matches(' ').ends_with('\n')));
            if !is_in_a_comment && !c.is_whitespace() {
                self.take(c).map_err(|error| error.at_part(text, &part[at..]))?;
                if c == '!' {
                    return Ok(Some(at + 1));
                }
            }
        }
        Ok(None)
    }

    fn take(&mut self, c: char) -> Result<()> {
        let is_rle = self.first_prefix == RLE_PREFIX;
        // A prefix that no capital letter follows is itself a cell in state 1.
        if self.prefix.take_if(|_| !c.is_ascii_uppercase()).is_some() {
            self.run(1)?;
        }
        match u8::try_from(c).unwrap_or(0) {
            digit @ b'0'..=b'9' => {
                let longer = u128::from(self.count.unwrap_or(0)) * 10 + u128::from(digit - b'0');
                self.count = Some(longer).filter(|&it| it <= 1 << 62).map(|it| it as u64);
                self.count
                    .map(drop)
                    .ok_or_else(|| Error::limit("this count is past the limit of 2^62"))
            }
            b'$' => self.pen.down(self.count.take().unwrap_or(1)),
            b'!' => Ok(()),
            letter @ b'A'..=b'X' => {
                let added = u16::from(self.prefix.take().unwrap_or(0)) * u16::from(LETTERS);
                self.run(added + u16::from(letter - b'A') + 1)
            }
            // Ten prefixes are enough to reach state 255.
            letter if (self.first_prefix..self.first_prefix + 10).contains(&letter) => {
                self.prefix = Some(letter - self.first_prefix + 1);
                Ok(())
            }
            b'.' | b'b' => self.run(0),
            b'o' => self.run(1),
            letter @ b'a'..=b'f' if is_rle && self.rule.keeps_history() => {
                self.run(u16::from(letter - b'a') + 1)
            }
            _ => Err(Error::invalid(format!("expected a count, a dot, A to X, $ or !, not `{c}`"))),
        }
    }

    /// Draws as many cells in `state` as the pending count says, or one if there is none.
    fn run(&mut self, state: u16) -> Result<()> {
        let state = if state < self.rule.states() {
            state as u8
        } else if self.first_prefix == MCELL_PREFIX && self.rule.states() == 2 {
            // Under a rule with two states, MCell saves the age of a live cell as its state.
            1
        } else {
            let highest = self.rule.states() - 1;
            return Err(Error::invalid(format!(
                "{state} is a cell state that this rule does not have: its highest is {highest}"
            )));
        };
        self.pen.run(state, self.count.take().unwrap_or(1))
    }

    pub fn finish(mut self) -> Result<Cells> {
        // This draws a prefix that was left at the very end.
        self.take('!')?;
        self.pen.finish()
    }
}
