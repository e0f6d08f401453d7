//! Whole numbers: writing them as people read them, and their common divisors.

/// Returns a number with commas between its thousands, such as `1,103`.
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Returns a number with a noun in the right form, such as `1 cell` or `1,103 cells`.
pub fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Returns the greatest common divisor.
pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Returns the primes that divide `number`, the smallest first.
pub fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    let mut divisor = 2;
    while divisor <= number / divisor {
        if number.is_multiple_of(divisor) {
            primes.push(divisor);
        }
        while number.is_multiple_of(divisor) {
            number /= divisor;
        }
        divisor += 1;
    }
    primes.extend((number > 1).then_some(number));
    primes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        assert_eq!(grouped(1_234_567u64), "1,234,567");
    }

    #[test]
    fn each_prime_factor_is_given_once() {
        assert_eq!(prime_factors(1), [0; 0]);
        assert_eq!(prime_factors(19_320), [2, 3, 5, 7, 23]);
        assert_eq!(prime_factors(49 << 20), [2, 7]);
    }
}
