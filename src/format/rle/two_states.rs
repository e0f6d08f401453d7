//! Reads the cells of an RLE under a rule with two states, which are nearly always `b` and `o`.

use crate::format::pen::Pen;
use crate::life::{Error, Result};

/// Which letters stand for cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Alphabet {
    /// For cells with no header above them, which could be prose. Only the usual letters are
    /// accepted: `b`, `B` or `.` for a dead cell, and `o`, `O`, `a` or `A` for a live one.
    Strict,
    /// For cells under a header. The other letters that people use for live cells are accepted too.
    Lenient,
}

/// The reader for the body of an RLE, which is the runs of cells below the header.
pub struct Body<'a> {
    pub pen: Pen<'a>,
    pub alphabet: Alphabet,
}

impl Body<'_> {
    /// Reads the cells, and returns the offset after the `!` if there is one. An error comes with
    /// its offset in `body`.
    pub fn read(&mut self, body: &str) -> Result<Option<usize>, (Error, usize)> {
        let bytes = body.as_bytes();
        let mut count: Option<u64> = None;
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            // These two letters are kept out of the match below for speed. In a soup the processor
            // would mispredict its jump for every other cell.
            if (byte == b'b') | (byte == b'o') {
                self.pen
                    .run(byte == b'o', count.take().unwrap_or(1))
                    .map_err(|error| (error, at))?;
                at += 1;
                continue;
            }
            let drawn = match byte {
                b'0' if count.is_none() && body[at + 1..].starts_with(['$', '!']) => {
                    Err(Error::invalid("this is a zero, and a live cell is the letter o"))
                }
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
                    // In a single row, as in `o3!`, the writer has probably put each count after
                    // its letter. In a longer pattern a stray count is harmless.
                    if let Some(count) = count.filter(|_| !body[..at].contains('$')) {
                        let cause = format!(
                            "the count {count} before the `!` counts nothing: a count goes before \
                             its letter"
                        );
                        return Err((Error::invalid(cause), at));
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

    /// Draws `count` cells for the letter at the start of `rest`, which is neither `b` nor `o`.
    fn other_letter(&mut self, rest: &str, count: u64) -> Result<()> {
        let mut letters = rest.chars();
        let letter = letters.next().unwrap_or_default();
        // RLE with more states writes those from 25 up as two letters, from `pA` to `yO`.
        let is_prefix = letters.next().is_some_and(|next| next.is_ascii_uppercase());
        let alive = match (letter, self.alphabet) {
            ('.' | 'B', _) => false,
            ('A' | 'a' | 'O', _) => true,
            // As in Golly, these are live cells. Glider syntheses point out some with `x` and `y`.
            ('p'..='y', Alphabet::Lenient) if !is_prefix => true,
            ('X' | 'Y', Alphabet::Lenient) => true,
            // These look like states of another rule. `z` is no state at all, but is taken for an
            // attempt at one.
            ('C'..='W' | 'p'..='z', Alphabet::Lenient) => {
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
