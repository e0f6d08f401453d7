//! Reads the cells of an RLE under a rule with two states, which are nearly always `b` and `o`.

use crate::format::pen::Pen;
use crate::life::{Error, Result};

/// Which letters stand for cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Alphabet {
    /// Without a header, only `b` and `o` are trusted to be cells and not prose.
    Bare,
    Two,
}

pub struct Body<'a> {
    pub pen: Pen<'a>,
    pub states: Alphabet,
    pub warnings: &'a mut Vec<String>,
}

impl Body<'_> {
    /// Reads the cells, and returns the offset after the `!` if there is one. An error comes with
    /// its offset in `body`.
    pub fn read(&mut self, body: &str) -> Result<Option<usize>, (Error, usize)> {
        let bytes = body.as_bytes();
        let mut count: Option<u64> = None;
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            // Apart from the match, whose jump the processor would guess wrong for every other
            // cell.
            if (byte == b'b') | (byte == b'o') {
                self.pen
                    .run(byte == b'o', count.take().unwrap_or(1))
                    .map_err(|error| (error, at))?;
                at += 1;
                continue;
            }
            let drawn = match byte {
                b'0'..=b'9' => {
                    let longer = count
                        .unwrap_or(0)
                        .checked_mul(10)
                        .and_then(|tens| tens.checked_add((byte - b'0').into()));
                    count = longer.filter(|&count| count <= 1 << 62);
                    count
                        .map(drop)
                        .ok_or_else(|| Error::limit("this count is past the limit of 2^62"))
                }
                // Blanks are skipped even within a count, which a mail program may have wrapped.
                b' ' | b'\n' => Ok(()),
                b'$' => self.pen.down(count.take().unwrap_or(1)),
                b'!' => {
                    if let Some(count) = count.filter(|_| !body[..at].contains('$')) {
                        self.warn(format!(
                            "the count {count} before the `!` counts nothing: a count goes before \
                             its letter"
                        ));
                    }
                    return Ok(Some(at + 1));
                }
                b'#' if body[..at].trim_end_matches(' ').ends_with('\n') => {
                    at += body[at..].find('\n').unwrap_or(body.len() - at);
                    Ok(())
                }
                _ => self.other_letter(&body[at..], count.take().unwrap_or(1)),
            };
            drawn.map_err(|error| (error, at))?;
            at += 1;
        }
        Ok(None)
    }

    fn warn(&mut self, warning: String) {
        if self.warnings.is_empty() {
            self.warnings.push(warning);
        }
    }

    fn other_letter(&mut self, rest: &str, count: u64) -> Result<()> {
        let mut letters = rest.chars();
        let letter = letters.next().unwrap_or_default();
        let is_prefix = letters.next().is_some_and(|next| next.is_ascii_uppercase());
        let alive = match (letter, self.states) {
            ('.' | 'B', _) => false,
            ('A' | 'a' | 'O', _) => true,
            // Glider syntheses use these letters to point out some of their live cells.
            ('x' | 'y', Alphabet::Two) if !is_prefix => true,
            ('X' | 'Y', Alphabet::Two) => true,
            ('p'..='w', Alphabet::Two) if !is_prefix => {
                self.warn(format!("`{letter}` was read as a live cell, as Golly reads it"));
                true
            }
            ('C'..='X' | 'p'..='z', Alphabet::Two) => {
                return Err(Error::invalid(format!(
                    "`{letter}` is a cell state that this rule does not have"
                )));
            }
            _ => {
                return Err(Error::invalid(format!(
                    "expected a count, b, o, $ or !, not `{letter}`"
                )));
            }
        };
        self.pen.run(alive, count)
    }
}
