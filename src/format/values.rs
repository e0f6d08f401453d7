//! Splits text into values, and reads numbers as spreadsheets and programs write them.

/// Splits `group`, which is a line or the text between two brackets, at blanks, commas and
/// semicolons. Quotation marks are taken off each value, and empty values are left out.
pub fn values(group: &str) -> impl Iterator<Item = &str> + Clone {
    let parts = group.split([' ', '\t', '\n', ',', ';']);
    parts.map(unquoted).filter(|value| !value.is_empty())
}

pub fn unquoted(value: &str) -> &str {
    value.trim().trim_matches(['"', '\''])
}

/// Returns the whole number in `12`, `12.0` or `1.2e+01`. A number that is too large comes out as
/// the largest that fits.
pub fn whole_number(value: &str) -> Option<i64> {
    let digits = value.strip_prefix(['-', '+']).unwrap_or(value);
    if !digits.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let with_a_point = || value.parse::<f64>().ok().filter(|it| it.fract() == 0.0);
    value.parse().ok().or_else(|| with_a_point().map(|number| number as i64))
}

pub fn is_number(value: &str) -> bool {
    whole_number(value).is_some()
}

/// Returns whether the line has two values or more, and all of them are numbers.
pub fn is_numbers(line: &str) -> bool {
    let mut values = line.split('|').flat_map(values);
    values.clone().nth(1).is_some() && values.all(is_number)
}

/// Returns the state of a cell that is given as a number or as a word such as `true`.
pub fn cell_state(value: &str) -> Option<u64> {
    let is_one_of = |words: [&str; 3]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
    // `010` is a row of three cells, and not the number ten.
    let has_a_leading_zero = matches!(value.as_bytes(), [b'0', b'0'..=b'9', ..]);
    match whole_number(value).filter(|_| !has_a_leading_zero) {
        Some(number) => number.try_into().ok(),
        None if is_one_of(["true", "alive", "yes"]) => Some(1),
        None => is_one_of(["false", "dead", "no"]).then_some(0),
    }
}
