//! Reads a rule in any of Golly's notations.
//!
//! Most rules are written in two *halves*, one for birth and one for survival, such as `B2-a` and
//! `S12`. A half is a list of *terms*, each of which is a number of live neighbours, perhaps with
//! Hensel's letters for their shapes.
//!
//! The function for each notation returns `None` if the text does not look like that notation, and
//! `Some(Err(..))` if it does but has a fault.

use std::str::FromStr;
use std::sync::Arc;

use super::{Family, Notation, Rule, Table, hensel, map, range};
use crate::life::text::quoted;
use crate::life::{Error, Neighbourhood, Result};

const SUPPORTED: &str = "try B3/S23, HighLife, B2-a/S12, 345/2/4 or WireWorld";

impl FromStr for Rule {
    type Err = Error;

    /// Reads `B36/S23`, `23/36` (survival first), a common name such as `HighLife`, Hensel letters
    /// as in `B2-a/S12`, the suffixes `H` (hexagonal) and `V` (von Neumann), `W30`, or a `MAP`.
    /// With more states or range: `345/2/4`, `LifeHistory`, `B36/S23Super`, `WireWorld`, and
    /// `R5,C0,M1,S34..58,B34..45,NM`. [`Rule::load`] reads a rule file.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let failure = match from_notation(text) {
            Some(Ok(rule)) => return Ok(rule),
            failure => failure.and_then(Result::err),
        };
        Self::from_name(text).ok_or_else(|| {
            failure.unwrap_or_else(|| {
                Error::invalid(format!(
                    "{} is not a known rule: {SUPPORTED}, with neighbour counts from 0 to 8",
                    quoted(text)
                ))
            })
        })
    }
}

impl Rule {
    /// Returns whether `text` is meant as a notation, even a faulty one, and not as a name.
    pub fn is_notation(text: &str) -> bool {
        from_notation(text.trim()).is_some()
    }

    /// Returns the rule that `text` stands for if a `-` between two counts takes in those between
    /// them, as in `B2-4/S`. To Golly that `-` means nothing, and so it does in this rule, which
    /// was read from `text`. Returns `None` if both come to the same.
    pub(crate) fn with_spans_of_counts(&self, text: &str) -> Option<Self> {
        self.0.base()?;
        let mut spelt_out = text.to_owned();
        for (first, last) in (0..8).flat_map(|first| (first + 2..=8).map(move |last| (first, last)))
        {
            let counts: String = (first..=last).map(|count| count.to_string()).collect();
            spelt_out = spelt_out.replace(&format!("{first}-{last}"), &counts);
        }
        (spelt_out != text).then(|| spelt_out.parse().ok())?.filter(|other| other != self)
    }
}

/// Reads a rule in any notation. Returns `None` if `text` does not look like one.
pub(super) fn from_notation(text: &str) -> Option<Result<Rule>> {
    match two_states(text) {
        Some(Ok(table)) => Some(Ok(table.into())),
        failure => with_history(text)
            .or_else(|| Some(range::read(text)?.map(|it| Rule(Family::Range(Arc::new(it))))))
            .or_else(|| generations(text))
            .or_else(|| from_notation(&catagolue_name_spelt_out(text)?))
            .or(failure.map(|table| table.map(Rule::from))),
    }
}

/// Catagolue writes `/2/3` as `g3b2s`, and `R2,C0,M1,S10..19,B4..4,NM` as `r2b4t4s10t19`. This
/// gives the usual notation, or `None` if `name` is not of that kind.
fn catagolue_name_spelt_out(name: &str) -> Option<String> {
    /// Returns the digits after `letter` at the start of `text`, and the rest.
    fn field(text: &str, letter: char) -> Option<(&str, &str)> {
        let value = text.strip_prefix([letter, letter.to_ascii_uppercase()])?;
        let length = value.find(|c: char| !c.is_ascii_digit()).unwrap_or(value.len());
        (length > 0).then(|| value.split_at(length))
    }
    let (states, rest) = field(name, 'g').unwrap_or(("0", name));
    let Some((range, rest)) = field(rest, 'r') else {
        let halves = rest.trim_end_matches(['h', 'v', 'H', 'V']);
        let (birth, survival) = halves.strip_prefix(['b', 'B'])?.split_once(['s', 'S'])?;
        let birth = birth.trim_end_matches('/');
        let suffix = &rest[halves.len()..];
        return (rest != name).then(|| format!("{survival}/{birth}/{states}{suffix}"));
    };
    let (least_birth, rest) = field(rest, 'b')?;
    let (most_birth, rest) = field(rest, 't')?;
    let (least, rest) = field(rest, 's')?;
    let (most, rest) = field(rest, 't')?;
    rest.is_empty()
        .then(|| format!("R{range},C{states},M1,S{least}..{most},B{least_birth}..{most_birth},NM"))
}

/// Reads a two-state rule, or the name of one, followed by `History`, `Super` or `Investigator`.
fn with_history(text: &str) -> Option<Result<Rule>> {
    let read_as = |suffix: &str, family: fn(Table) -> Family| {
        let (start, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        let start = end.eq_ignore_ascii_case(suffix).then_some(start.trim_end())?;
        let table =
            two_states(start).or_else(|| Rule::from_name(start)?.table().cloned().map(Ok))?;
        Some(table.map(|table| Rule(family(table))))
    };
    read_as("History", Family::History)
        .or_else(|| read_as("Super", Family::Super))
        .or_else(|| read_as("Investigator", Family::Investigator))
}

/// Reads a Generations rule, such as `345/2/4`, `B2/S/C3` or `34/2/4H`.
fn generations(text: &str) -> Option<Result<Rule>> {
    let (halves, last) =
        text.rsplit_once('/').filter(|it| it.0.contains('/') || text.starts_with(map::PREFIX))?;
    let count = last.trim().trim_start_matches(['C', 'c', 'G', 'g']);
    let (count, suffix) = count.split_at(count.trim_end_matches(['H', 'h', 'V', 'v']).len());
    let table = two_states(&format!("{halves}{suffix}")).filter(|_| is_a_number(count))?;
    let fault = |cause: &str| Error::invalid(format!("in the rule {}, {cause}", quoted(text)));
    Some(table.and_then(|table| match count.parse() {
        Ok(2) => Ok(table.into()),
        Ok(3..=256) if table.has_b0() => Err(fault("B0 can't go with more than two states")),
        Ok(states @ 3..=256) => Ok(Rule(Family::Generations(table, states))),
        _ => Err(fault("the number of states must be from 2 to 256")),
    }))
}

/// Reads a `MAP`, a Wolfram rule such as `W30`, or a rule in two halves such as `B3/S23`.
fn two_states(text: &str) -> Option<Result<Table>> {
    if text.get(..map::PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(map::PREFIX)) {
        return Some(map::read(text));
    }
    match text.strip_prefix(['W', 'w']) {
        Some(number) if is_a_number(number) => Some(wolfram(text, number)),
        _ => triangular(text).or_else(|| BirthAndSurvival::read(text)),
    }
}

/// Refuses a rule for a grid of triangles, such as `B4/S345L`. It ends in `L`, perhaps with a
/// letter for the neighbourhood, and its counts from 10 to 12 are `X`, `Y` and `Z`.
fn triangular(text: &str) -> Option<Result<Table>> {
    let capitals = text.to_ascii_uppercase();
    let (counts, neighbourhood) = capitals.split_once('L')?;
    let is_triangular = ["", "E", "V", "I", "O", "B", "R"].contains(&neighbourhood)
        && counts.contains(|c: char| c.is_ascii_digit())
        && counts.contains(['/', 'S'])
        && counts.chars().all(|c| c.is_ascii_digit() || "BSXYZCG/".contains(c));
    let cause = format!("{} is for a triangular grid, which is not supported", quoted(text));
    is_triangular.then(|| Err(Error::unsupported(cause)))
}

fn is_a_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn wolfram(text: &str, number: &str) -> Result<Table> {
    let number = number.parse::<u8>().ok().filter(|number| number % 2 == 0).ok_or_else(|| {
        Error::invalid(format!(
            "{}: a Wolfram rule is an even number up to 254, since an odd one fills empty space",
            quoted(text)
        ))
    })?;
    Ok(Table::from_fn(|block| block.is_alive() || number >> Notation::wolfram_case(block) & 1 == 1))
}

/// A rule in two halves, as it is being read.
struct BirthAndSurvival<'a> {
    text: &'a str,
    /// The notation that a final `V` or `H` names. Without one it is `Isotropic`, which allows
    /// letters.
    notation: Notation,
}

/// A number of live neighbours with the letters that follow it. `2` covers every shape of two
/// neighbours, `2ak` only the shapes a and k, and `2-ak`, which is negated, all but those.
#[derive(Clone, Copy)]
struct Term<'a> {
    count: u8,
    is_negated: bool,
    letters: &'a str,
}

impl Term<'_> {
    /// Returns whether the term applies to `block`, which has `count` live neighbours.
    fn covers(self, count: u8, block: Neighbourhood) -> bool {
        let is_named = |letter| self.letters.contains(|c: char| c.eq_ignore_ascii_case(&letter));
        self.count == count
            && (self.letters.is_empty()
                || hensel::letter_of(block).is_some_and(is_named) != self.is_negated)
    }
}

impl<'a> BirthAndSurvival<'a> {
    fn read(text: &'a str) -> Option<Result<Table>> {
        let (halves, notation) =
            match (text.strip_suffix(['V', 'v']), text.strip_suffix(['H', 'h'])) {
                (Some(halves), _) => (halves, Notation::VonNeumann),
                (_, Some(halves)) => (halves, Notation::Hexagonal),
                _ => (text, Notation::Isotropic),
            };
        const LETTERS: [char; 4] = ['B', 'b', 'S', 's'];
        // The halves are divided by `/` or `_`, or else the second starts at its letter, as in
        // `B3S23`, or else there is only one, as in `B3`.
        let (first, second) = halves
            .split_once(['/', '_'])
            .or_else(|| Some(halves.split_at(halves.get(1..)?.find(LETTERS)? + 1)))
            .or_else(|| halves.starts_with(LETTERS).then_some((halves, "")))?;
        let first = first.trim();
        let second = second.trim();
        // Without a `B` or an `S`, as in `23/3`, survival comes first.
        let birth_first = first.starts_with(['B', 'b']) || second.starts_with(['S', 's']);
        let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
        let reader = Self { text, notation };
        let birth = reader.terms(birth.strip_prefix(['B', 'b']).unwrap_or(birth))?;
        let survival = reader.terms(survival.strip_prefix(['S', 's']).unwrap_or(survival))?;
        Some(reader.check(&birth).and_then(|()| reader.check(&survival)).map(|()| {
            Table::from_fn(|block| {
                let count = block.within(notation.neighbours()).population();
                let terms = if block.is_alive() { &survival } else { &birth };
                terms.iter().any(|term| term.covers(count, block))
            })
        }))
    }

    /// Splits one half, without its `B` or `S`, into terms. Returns `None` if it has anything else.
    fn terms(&self, mut half: &'a str) -> Option<Vec<Term<'a>>> {
        /// A limit on the terms in one half of a rule. A real one has at most 9, or some 50 with a
        /// digit before each letter.
        const MOST_TERMS: usize = 1000;
        let mut terms = Vec::new();
        while let Some(digit) = half.trim_start().chars().next() {
            // Base 9 accepts just the digits 0 to 8.
            let count = digit.to_digit(9).filter(|_| terms.len() < MOST_TERMS)? as u8;
            let after_digit = &half.trim_start()[1..];
            let rest = after_digit.strip_prefix('-').unwrap_or(after_digit);
            let letters;
            (letters, half) =
                rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
            // As in Golly, a `-` with no letters after it means nothing.
            let is_negated = rest.len() < after_digit.len() && !letters.is_empty();
            terms.push(Term { count, is_negated, letters });
        }
        Some(terms)
    }

    /// Fails if a term of one half has too high a count or a letter that is not allowed, or if it
    /// conflicts with an earlier term.
    fn check(&self, terms: &[Term]) -> Result<()> {
        for (index, term) in terms.iter().enumerate() {
            let Term { count, is_negated, letters } = *term;
            let most = self.notation.neighbours().population();
            // A count may be repeated, as in `2a2k`, but not with a `-`, nor both with and without
            // letters.
            let is_in_doubt = |earlier: &Term| {
                earlier.count == count
                    && (is_negated
                        || earlier.is_negated
                        || earlier.letters.is_empty() != letters.is_empty())
            };
            if count > most {
                return Err(self.fault(letters, format!("a cell has only {most} neighbours here")));
            } else if !letters.is_empty() && self.notation != Notation::Isotropic {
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
        let wrong = &letters[at..=at];
        let place = self.text[..self.offset(letters)].chars().count();
        let advice = match allowed.as_str() {
            "" => format!("{count} takes no letters"),
            _ => format!("the letters for {count} are {allowed}"),
        };
        let cause = format!("`{wrong}` (character {}) is no shape: {advice}", place + at + 1);
        Err(self.fault(wrong, cause))
    }

    /// Returns an error that points at `part`, which is a slice of the rule's text.
    fn fault(&self, part: &str, cause: String) -> Error {
        Error::invalid(format!("in the rule {}, {cause}", quoted(self.text)))
            .at_offset_in_part(self.offset(part))
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }
}
