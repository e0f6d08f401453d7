//! Reading a rule in any of Golly's notations, and writing it in the canonical one.

use std::fmt;
use std::str::FromStr;

use super::{Family, Rule, hensel, map};
use crate::life::text::quoted;
use crate::life::{Error, Neighbourhood, Point, Result};

const SUPPORTED: &str = "lifeboard runs two-state rules such as B3/S23, HighLife, B2-a/S12 or W30";

impl FromStr for Rule {
    type Err = Error;

    /// Reads `B36/S23`, `23/36` (survival first), a common name such as `HighLife`, Hensel letters as
    /// in `B2-a/S12`, the suffixes `H` (hexagonal) and `V` (von Neumann), `W30`, or a `MAP`.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let failure = match from_notation(text) {
            Some(Ok(rule)) => return Ok(rule),
            failure => failure.and_then(Result::err),
        };
        Self::from_name(text).ok_or_else(|| match (foreign_family(text), failure) {
            (Some(family), _) => Error::unsupported(format!(
                "{} is {family}, which is not supported: {SUPPORTED}",
                quoted(text)
            )),
            (None, Some(failure)) => failure,
            (None, None) => Error::invalid(format!(
                "{} is not a known rule: {SUPPORTED}, with neighbour counts from 0 to 8",
                quoted(text)
            )),
        })
    }
}

/// `None` if it does not look like any notation.
pub(super) fn from_notation(text: &str) -> Option<Result<Rule>> {
    if text.get(..map::PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(map::PREFIX)) {
        return Some(map::read(text));
    }
    match text.strip_prefix(['W', 'w']) {
        Some(number) if is_a_number(number) => Some(wolfram(text, number)),
        _ => BirthAndSurvival::read(text),
    }
}

fn is_a_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn wolfram(text: &str, number: &str) -> Result<Rule> {
    let number = number.parse::<u8>().ok().filter(|number| number % 2 == 0).ok_or_else(|| {
        Error::invalid(format!(
            "{}: a Wolfram rule is an even number up to 254, since an odd one fills empty space",
            quoted(text)
        ))
    })?;
    Ok(Rule::from_blocks(|block| {
        block.is_alive() || number >> Family::wolfram_case(block) & 1 == 1
    }))
}

/// A rule in two halves, as it is being read.
struct BirthAndSurvival<'a> {
    text: &'a str,
    family: Family,
}

/// A digit with what follows it, such as `2-ak`.
#[derive(Clone, Copy)]
struct Term<'a> {
    count: u8,
    is_negated: bool,
    letters: &'a str,
}

impl Term<'_> {
    fn covers(self, count: u8, block: Neighbourhood) -> bool {
        let is_named = |letter| self.letters.contains(|c: char| c.eq_ignore_ascii_case(&letter));
        self.count == count
            && (self.letters.is_empty()
                || hensel::letter_of(block).is_some_and(is_named) != self.is_negated)
    }
}

impl<'a> BirthAndSurvival<'a> {
    fn read(text: &'a str) -> Option<Result<Rule>> {
        let (halves, family) = match (text.strip_suffix(['V', 'v']), text.strip_suffix(['H', 'h']))
        {
            (Some(halves), _) => (halves, Family::VonNeumann),
            (_, Some(halves)) => (halves, Family::Hexagonal),
            _ => (text, Family::Isotropic),
        };
        const LETTERS: [char; 4] = ['B', 'b', 'S', 's'];
        let (first, second) = halves
            .split_once(['/', '_'])
            .or_else(|| Some(halves.split_at(halves.get(1..)?.find(LETTERS)? + 1)))
            .or_else(|| halves.starts_with(LETTERS).then_some((halves, "")))?;
        let (first, second) = (first.trim(), second.trim());
        // With no letters, survival comes first.
        let birth_first = first.starts_with(['B', 'b']) || second.starts_with(['S', 's']);
        let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
        let reader = Self { text, family };
        let birth = reader.terms(birth.strip_prefix(['B', 'b']).unwrap_or(birth))?;
        let survival = reader.terms(survival.strip_prefix(['S', 's']).unwrap_or(survival))?;
        Some(reader.check(&birth).and_then(|()| reader.check(&survival)).map(|()| {
            Rule::from_blocks(|block| {
                let count = block.within(family.neighbours()).population();
                let terms = if block.is_alive() { &survival } else { &birth };
                terms.iter().any(|term| term.covers(count, block))
            })
        }))
    }

    fn terms(&self, mut half: &'a str) -> Option<Vec<Term<'a>>> {
        /// A half has 9 terms, or some 50 with a digit before each letter.
        const MOST_TERMS: usize = 1000;
        let mut terms = Vec::new();
        while let Some(digit) = half.trim_start().chars().next() {
            let count = digit.to_digit(9).filter(|_| terms.len() < MOST_TERMS)? as u8;
            let after_digit = &half.trim_start()[1..];
            let rest = after_digit.strip_prefix('-').unwrap_or(after_digit);
            let letters;
            (letters, half) =
                rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
            terms.push(Term { count, is_negated: rest.len() < after_digit.len(), letters });
        }
        Some(terms)
    }

    fn check(&self, terms: &[Term]) -> Result<()> {
        for (index, term) in terms.iter().enumerate() {
            let Term { count, is_negated, letters } = *term;
            let most = self.family.neighbours().population();
            let is_in_doubt = |earlier: &Term| {
                earlier.count == count
                    && (is_negated
                        || earlier.is_negated
                        || earlier.letters.is_empty() != letters.is_empty())
            };
            if count > most {
                return Err(self.fault(letters, format!("a cell has only {most} neighbours here")));
            } else if is_negated && letters.is_empty() {
                return Err(self.fault(letters, format!("the `-` after {count} needs letters")));
            } else if !letters.is_empty() && self.family != Family::Isotropic {
                return Err(Error::unsupported(format!(
                    "{} has letters for shapes, which are not supported with H or V: use a MAP",
                    quoted(self.text)
                )));
            } else if terms[..index].iter().any(is_in_doubt) {
                return Err(self.fault(letters, format!("{count} is given twice, in two ways")));
            }
            self.check_letters(count, letters)?;
        }
        Ok(())
    }

    fn check_letters(&self, count: u8, letters: &str) -> Result<()> {
        let allowed: String = hensel::shapes(count).map(|(letter, _)| letter).collect();
        let Some(at) = letters.find(|c: char| !allowed.contains(c.to_ascii_lowercase())) else {
            return Ok(());
        };
        let (wrong, place) = (&letters[at..=at], self.text[..self.offset(letters)].chars().count());
        let advice = match allowed.as_str() {
            "" => format!("{count} takes no letters"),
            _ => format!("the letters for {count} are {allowed}"),
        };
        let cause = format!("`{wrong}` (character {}) is no shape: {advice}", place + at + 1);
        Err(self.fault(wrong, cause))
    }

    /// `part` is a slice of the text.
    fn fault(&self, part: &str, cause: String) -> Error {
        Error::invalid(format!("in the rule {}, {cause}", quoted(self.text)))
            .at_offset_in_part(self.offset(part))
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }
}

fn foreign_family(text: &str) -> Option<&'static str> {
    let upper = text.to_ascii_uppercase();
    let numbered = |letter: char| {
        upper
            .strip_prefix(letter)
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if text.len() > 1000 || upper.starts_with(map::PREFIX) {
        None
    } else if numbered('R') && upper.contains(',') {
        Some("a Larger than Life rule")
    } else if upper.matches('/').count() == 2 || numbered('G') {
        Some("a Generations rule")
    } else if upper.strip_suffix("SUPER").is_some_and(|rest| rest.parse::<Rule>().is_ok()) {
        Some("a multi-state Super rule")
    } else {
        None
    }
}

impl Rule {
    /// The terms for survival if `alive`, or else for birth, such as `2-i` and `3`. They say it all
    /// for the families that are written in two halves.
    pub(crate) fn terms(&self, alive: bool) -> impl Iterator<Item = String> {
        let term = move |count: u8| {
            let (mut with, mut without) = (String::new(), String::new());
            for (letter, shape) in hensel::shapes(count).filter(|_| !self.family.only_counts()) {
                let block = if alive { shape.with(Point::ORIGIN) } else { shape };
                if self.next(block) { &mut with } else { &mut without }.push(letter);
            }
            match without.len() {
                0 => count.to_string(),
                missing if 1 + missing < with.len() => format!("{count}-{without}"),
                _ => format!("{count}{with}"),
            }
        };
        (0..=8).filter(move |&count| self.next_by_count(alive, count)).map(term)
    }

    /// The whole table, which any rule can be written as.
    #[cfg(test)]
    pub(crate) fn as_a_map(&self) -> String {
        map::write(self, Neighbourhood::MOORE)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match self.family {
            Family::LifeLike | Family::Isotropic => "",
            Family::VonNeumann => "V",
            Family::Hexagonal => "H",
            Family::Wolfram => {
                let births = Neighbourhood::all().filter(|&it| !it.is_alive() && self.next(it));
                let number = births.fold(0, |number, it| number | 1 << Family::wolfram_case(it));
                return write!(f, "W{number}");
            }
            Family::Map(neighbours) => return f.write_str(&map::write(self, neighbours)),
        };
        let half = |alive| self.terms(alive).collect::<String>();
        write!(f, "B{}/S{}{suffix}", half(false), half(true))
    }
}
