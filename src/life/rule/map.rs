//! The `MAP` notation, which is a rule's whole table in base64.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::table::Table;
use crate::life::text::quoted;
use crate::life::{Error, Neighbourhood, Point, Rect, Result};

/// Golly writes no padding, and reads the text with or without it.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);
pub const PREFIX: &str = "MAP";

/// Returns the place of a block's bit in the table of a rule with these `neighbours`: its cells as
/// a binary number, in reading order from the highest digit down.
fn place(block: Neighbourhood, neighbours: Neighbourhood) -> usize {
    let cells = neighbours.with(Point::ORIGIN);
    let offsets = Rect::centred(3, 3).points().filter(|&offset| cells.has(offset));
    offsets.fold(0, |place, offset| 2 * place + usize::from(block.has(offset)))
}

/// Reads a rule from `text`, which starts with [`PREFIX`].
pub fn read(text: &str) -> Result<Table> {
    let digits = text[PREFIX.len()..].trim_end_matches('=');
    if let Some((at, wrong)) =
        digits.char_indices().find(|&(_, c)| !c.is_ascii_alphanumeric() && !"+/".contains(c))
    {
        let cause = format!(
            "{} is no base64 digit, at character {} of the MAP rule",
            quoted(&wrong.to_string()),
            PREFIX.len() + at + 1
        );
        return Err(Error::invalid(cause).at_offset_in_part(PREFIX.len() + at));
    }
    // The table has 512, 128 or 32 bits, for blocks of 9, 7 or 5 cells, and a digit holds 6 bits.
    let neighbours = match digits.len() {
        86 => Neighbourhood::MOORE,
        22 => Neighbourhood::HEXAGONAL,
        6 => Neighbourhood::VON_NEUMANN,
        length => {
            return Err(Error::invalid(format!(
                "a MAP rule has 86, 22 or 6 base64 digits, and {} has {length}",
                quoted(text)
            )));
        }
    };
    let bytes = BASE64.decode(digits).map_err(|error| Error::invalid(error.to_string()))?;
    Ok(Table::from_fn(|block| {
        let place = place(block, neighbours);
        // The bits of a byte are counted from the highest.
        bytes[place / 8] << (place % 8) >= 0x80
    }))
}

/// Writes `table`, which must look at no cells but the `neighbours`.
pub fn write(table: &Table, neighbours: Neighbourhood) -> String {
    let mut bytes = vec![0u8; (2 << neighbours.population()) / 8];
    for block in Neighbourhood::all().filter(|&block| table.next(block)) {
        let place = place(block, neighbours);
        bytes[place / 8] |= 0x80 >> (place % 8);
    }
    format!("{PREFIX}{}", BASE64.encode(bytes))
}
