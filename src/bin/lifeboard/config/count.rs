//! Reading large numbers as people type them.

use lifeboard::life::text::quoted;
use lifeboard::life::{Error, GENERATION_LIMIT, Result};

/// Reads `1103`, `1,000`, `1e9`, `2.5e3` or `2^30`.
pub fn parse(text: &str) -> Result<u64> {
    let text = text.trim();
    let count = exact(text).ok_or_else(|| {
        Error::invalid(format!("{} is not a count: try 100, 1e9 or 2^30", quoted(text)))
    })?;
    if count > u128::from(GENERATION_LIMIT) {
        return Err(Error::limit(format!("{} is past the limit of 2^62", quoted(text))));
    }
    Ok(count as u64)
}

/// Reads a count exactly. One that is too large gives `u128::MAX`, so that it can be told apart
/// from a malformed one.
fn exact(text: &str) -> Option<u128> {
    // Any base above 1 has saturated long before the exponent 200, so the cap changes no result.
    let power = |base: u128, exponent: u128| base.saturating_pow(exponent.min(200) as u32);
    if let Some((base, exponent)) = text.split_once('^') {
        return Some(power(digits(base.trim())?, digits(exponent.trim())?));
    }
    if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let fraction = fraction.trim_end_matches('0');
        let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent))?;
        // `2.5e3` is 25 times 10^2. More decimal places than the exponent are refused.
        let scale = power(10, exponent.checked_sub(fraction.len() as u128)?);
        return Some(digits(&format!("{whole}{fraction}"))?.saturating_mul(scale));
    }
    // Each separator must be followed by three digits, so that `1,5` is not read as 15.
    let in_thousands = text.split([',', '_', ' ']).skip(1).all(|group| group.len() == 3);
    digits(&text.replace([',', '_', ' '], "")).filter(|_| in_thousands)
}

/// Reads a number that has only digits. One that is too large gives `u128::MAX`.
fn digits(text: &str) -> Option<u128> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(u128::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;
    use lifeboard::life::ErrorKind;

    #[test]
    fn counts_are_read_in_every_spelling() {
        for (text, count) in [
            ("0", 0),
            (" 1,103 ", 1103),
            ("1_000_000", 1_000_000),
            ("1e18", 10u64.pow(18)),
            ("2.5E3", 2500),
            ("1.50e+01", 15),
            ("2^30", 1 << 30),
        ] {
            assert_eq!(parse(text), Ok(count), "{text}");
        }
    }

    #[test]
    fn bad_counts_are_told_from_huge_ones() {
        for text in ["", "-1", "1.5", "1,5", "1.25e1", "ten", "2^", "e3"] {
            assert_eq!(parse(text).unwrap_err().kind(), ErrorKind::Invalid, "{text}");
        }
        for text in ["2^63", "1e400", "2^99999999999", &"9".repeat(60)] {
            assert_eq!(parse(text).unwrap_err().kind(), ErrorKind::Limit, "{text}");
        }
    }
}
