//! Runs of cells whose states are letters, as in RLE and in MCell files.
//!
//! `.` is state 0 and `A` to `X` are 1 to 24. A small letter before one of those adds 24 or a
//! multiple.

use super::pen::StatePen;
use super::source::Source;
use crate::life::{Cells, Error, Point, Result, Rule};

const LETTERS: u8 = 24;
/// The small letter that adds 24.
pub const RLE_PREFIX: u8 = b'p';
pub const MCELL_PREFIX: u8 = b'a';

/// Gives the letters that stand for `state` in RLE.
pub fn letters(state: u8) -> impl Iterator<Item = u8> {
    let (prefixes, letter) = (state.saturating_sub(1) / LETTERS, state.saturating_sub(1) % LETTERS);
    let prefix = (prefixes > 0).then(|| RLE_PREFIX + prefixes - 1);
    prefix.into_iter().chain([if state == 0 { b'.' } else { b'A' + letter }])
}

pub struct LetterReader<'a> {
    rule: &'a Rule,
    first_prefix: u8,
    pen: StatePen<'a>,
    /// What has been read of the next run.
    count: Option<u64>,
    prefix: Option<u8>,
    pub warning: Option<String>,
}

impl<'a> LetterReader<'a> {
    pub fn new(
        source: Source<'a>,
        rule: &'a Rule,
        first_prefix: u8,
        corner: Point,
    ) -> Result<Self> {
        let mut pen = source.state_pen(rule.states());
        pen.start_block(corner)?;
        Ok(Self { rule, first_prefix, pen, count: None, prefix: None, warning: None })
    }

    /// Reads on in `part`, which is a slice of `text`. Returns the offset in it after a `!`, if
    /// there is one.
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
        // By itself, a prefix is a live cell.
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
            letter if (self.first_prefix..self.first_prefix + 10).contains(&letter) => {
                self.prefix = Some(letter - self.first_prefix + 1);
                Ok(())
            }
            b'.' | b'b' => self.run(0),
            b'o' => self.run(1),
            letter @ b'a'..=b'f' if is_rle && self.rule.has_marks() => {
                self.run(u16::from(letter - b'a') + 1)
            }
            _ => Err(Error::invalid(format!("expected a count, a dot, A to X, $ or !, not `{c}`"))),
        }
    }

    fn run(&mut self, state: u16) -> Result<()> {
        let state = if state < self.rule.states() {
            state as u8
        } else if self.first_prefix == MCELL_PREFIX {
            self.warning = Some(
                "cells in states that the rule lacks were read as state 1, as Golly reads them"
                    .into(),
            );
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
        self.take('!')?;
        self.pen.finish()
    }
}
