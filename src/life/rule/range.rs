//! Larger than Life and HROT (higher-range outer totalistic) rules, which count the live cells
//! within some range of a cell.
//!
//! Both are written as fields with commas between them:
//!
//! ```text
//! R5,C0,M1,S34..58,B34..45,NM    Larger than Life
//! R3,C2,S2,5-7,B3,N+             HROT
//!
//! R     the range
//! C     the number of states, where 0 and 1 mean 2
//! M     1 if a cell counts itself, and 0 (the default) if not
//! S, B  the counts with which a cell survives, and is born
//! N     the shape of the neighbourhood, which is the whole square (M) by default
//! ```
//!
//! However a rule is written, a `RangeRule` includes the middle cell in its counts, and the counts
//! for survival are adjusted to suit.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use super::block::next_state_under_generations;
use crate::life::text::quoted;
use crate::life::{Error, Point, Rect, Result, Symmetry};

const LONGEST_RANGE: i64 = 500;

/// Cells in one row of the neighbourhood that all have the same weight, and lie
/// [`RangeRule::spacing`] apart. `start` is the offset of the first from the middle cell, and
/// `length` is their number.
#[derive(PartialEq, Eq, Hash)]
pub struct Span {
    pub start: Point,
    pub length: i64,
    pub weight: i32,
}

/// How a rule is written. That has no bearing on whether two rules are equal.
#[derive(Eq)]
pub struct Spelling {
    pub as_given: String,
    /// The spelling for files. Golly takes the fields in only two orders, and its version 3 in only
    /// one.
    pub for_golly: String,
}

impl PartialEq for Spelling {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Spelling {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A rule that decides a cell by its *count*, which is the weighted sum over its neighbourhood. The
/// neighbourhood here includes the cell itself.
#[derive(PartialEq, Eq, Hash)]
pub struct RangeRule {
    pub(crate) spelling: Spelling,
    /// How far the neighbourhood reaches from the middle cell.
    pub range: i64,
    pub(crate) states: u16,
    /// The neighbourhood, without the cells whose weight is 0.
    pub spans: Vec<Span>,
    /// The distance between the cells of a span. It is 2 for a shape like a chessboard, which would
    /// otherwise need a span for every cell, and else 1.
    pub spacing: i64,
    /// What a cell in each state adds to a count, for each unit of its weight. If this is empty,
    /// state 1 adds 1 and the others nothing.
    pub multipliers: Vec<i32>,
    /// How many bits it takes to hold the number that is one above the highest possible count. It
    /// is 32 if any weight is negative.
    pub bits_in_a_count: u32,
    /// The count of a cell that has only state 0 round it.
    pub count_in_empty_space: i32,
    /// Whether the neighbourhood is one of those for a grid of hexagons, or ends in `H` to say so.
    pub is_hexagonal: bool,
    /// The ways to turn and mirror the neighbourhood that leave its weights as they are.
    pub symmetries: Vec<Symmetry>,
    pub(crate) birth: Vec<RangeInclusive<i32>>,
    pub(crate) survival: Vec<RangeInclusive<i32>>,
}

impl RangeRule {
    /// Returns whether the neighbourhood is the whole square, unweighted.
    pub fn is_a_square(&self) -> bool {
        let side = 2 * self.range + 1;
        self.spans.len() as i64 == side
            && self.spans.iter().all(|it| (it.length, it.weight) == (side, 1))
    }

    /// Returns what a cell in `state` adds to a count, for each unit of its weight.
    #[inline(always)]
    pub fn value(&self, state: u8) -> i32 {
        self.multipliers.get(usize::from(state)).copied().unwrap_or((state == 1).into())
    }

    /// Returns the count of a cell, given the state at each offset from it.
    pub fn count(&self, state_at: impl Fn(Point) -> u8) -> i32 {
        let of_span = |span: &Span| {
            let cells = (0..span.length)
                .map(|x| self.value(state_at(span.start + Point::new(x * self.spacing, 0))));
            cells.sum::<i32>().wrapping_mul(span.weight)
        };
        self.spans.iter().map(of_span).fold(0, i32::wrapping_add)
    }

    /// Returns the next state of a cell that is in `state` and has this `count`.
    pub fn next(&self, state: u8, count: i32) -> u8 {
        let counts = if state == 0 { &self.birth } else { &self.survival };
        self.next_state_function()(state, counts.iter().any(|it| it.contains(&count)))
    }

    /// Returns a function that gives a cell's next state from its present one and from whether its
    /// count lets it live.
    #[inline(always)]
    pub fn next_state_function(&self) -> impl Fn(u8, bool) -> u8 + use<> {
        let states = self.states;
        move |state, lives| next_state_under_generations(state, lives, states)
    }
}

/// Reads a rule with a range. Returns `None` if `text` does not look like one.
pub fn read(text: &str) -> Option<Result<RangeRule>> {
    let mut notation: String = text.to_ascii_uppercase().split_whitespace().collect();
    // Five bare numbers, such as `5,34,45,34,58`, are a short form of Larger than Life.
    if let [range, least_birth, most_birth, least, most] =
        notation.split(',').collect::<Vec<_>>()[..]
        && range.parse::<u32>().is_ok()
    {
        notation = format!("R{range},C0,M1,S{least}..{most},B{least_birth}..{most_birth},NM");
    }
    let is_one = notation.strip_prefix('R')?.starts_with(|c: char| c.is_ascii_digit())
        && notation.contains(',');
    let fault = |cause: String| Error::invalid(format!("in the rule {}, {cause}", quoted(text)));
    is_one.then(|| parse(notation).map_err(fault))
}

/// Parses a rule that is in upper case and has no blanks. An error is the end of a sentence that
/// starts "in the rule ...".
fn parse(notation: String) -> Result<RangeRule, String> {
    let (fields, shape) = notation.split_once(",N").unwrap_or((&notation, "M"));
    let mut range = 0;
    let mut given_states = 0;
    let mut counts_itself = false;
    let mut birth = Vec::new();
    let mut survival = Vec::new();
    let mut letter = 'R';
    for field in fields.split(',') {
        // A field with no letter goes on with the list before it.
        let value = field.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let is_named = value.len() + 1 == field.len();
        letter = field.chars().next().filter(|_| is_named).unwrap_or(letter);
        let number = |text: &str| text.parse::<i32>().ok().filter(|&it| it >= 0);
        let (least, most) =
            value.split_once("..").or(value.split_once('-')).unwrap_or((value, value));
        match (letter, number(value), number(least).zip(number(most))) {
            ('R', Some(number), _) if is_named => range = i64::from(number),
            ('C', Some(number @ ..=256), _) if is_named => given_states = number as u16,
            ('M', Some(number @ ..=1), _) if is_named => counts_itself = number == 1,
            ('S' | 'B', ..) if value.is_empty() && is_named => {}
            ('S' | 'B', _, Some((least, most)))
                if least <= most && (is_named || value == field) =>
            {
                if letter == 'B' { &mut birth } else { &mut survival }.push(least..=most);
            }
            _ => {
                return Err(format!(
                    "{} is none of R and a range, C and up to 256 states, M0, M1, or S or B and \
                     counts such as 2,5-7",
                    quoted(field)
                ));
            }
        }
    }
    if !(1..=LONGEST_RANGE).contains(&range) {
        return Err(format!("the range must be from 1 to {LONGEST_RANGE}"));
    }
    let states = given_states.max(2);
    let whole_shape = shape;
    let (shape, multipliers) = shape.split_once(',').unwrap_or((shape, ""));
    let weights = weights(shape, range)?;
    let is_weighted = shape.starts_with(['G', 'W']);
    // `most` is the highest count that a cell can have.
    let most: i64 = weights.iter().map(|&weight| i64::from(weight.max(0))).sum();
    let multipliers = digits(multipliers.trim_end_matches('H'))
        .filter(|it| it.is_empty() || (is_weighted && it.len() == usize::from(states)))
        .ok_or("weights may be followed only by a hexadecimal digit for each state")?;
    let most = most * i64::from(multipliers.iter().copied().max().unwrap_or(1));
    // A count here always includes the middle cell once. `added_by_golly` is how much Golly's count
    // for a live cell differs from that. Golly leaves the cell out of an unweighted count under M0,
    // and adds 1 more for it to a Gaussian count (`NG`) under M1.
    let added_by_golly: i32 = match (shape, counts_itself) {
        ("G", true) => 1,
        (_, false) if !is_weighted => -1,
        _ => 0,
    };
    let is_out_of_reach = |counts: &RangeInclusive<i32>| {
        i64::from(*counts.end()) > most + i64::from(added_by_golly.max(0))
    };
    if most >= i32::MAX.into() {
        return Err("the weights add up to more than 2^31".into());
    } else if birth.iter().chain(&survival).any(is_out_of_reach) {
        return Err(format!("a count is above the {most} that its neighbourhood can reach"));
    }
    // In an unweighted shape the middle cell adds 1 if it is alive. So a live cell's count is at
    // least 1, and a dead cell's is at most one below the highest.
    let own_weight = i32::from(!is_weighted);
    let most_given_birth = birth.iter().map(|counts| *counts.end()).max().unwrap_or(0);
    let survival = tidied(&survival, -added_by_golly, own_weight..=most as i32);
    let birth = tidied(&birth, 0, 0..=most as i32 - own_weight);

    // The spelling for files is that of Larger than Life where it can express the rule, because
    // Golly 3 does not know HROT.
    let is_classic = ["M", "N", "C"].contains(&shape) && states < 256;
    let for_golly = match (&survival[..], &birth[..]) {
        ([survival], [birth]) if is_classic => {
            let [least, most] = [survival.start(), survival.end()].map(|it| it + added_by_golly);
            // Under M1 a birth may name the full count, though a dead cell never has it.
            let most_birth = if counts_itself { most_given_birth } else { *birth.end() };
            format!(
                "R{range},C{given_states},M{},S{least}..{most},B{}..{most_birth},N{shape}",
                u8::from(counts_itself),
                birth.start()
            )
        }
        _ => {
            let survival = listed(&survival, -own_weight);
            let birth = listed(&birth, 0);
            let shape =
                if notation.contains(",N") { format!(",N{whole_shape}") } else { "".into() };
            format!("R{range},C{given_states},S{survival},B{birth}{shape}")
        }
    };
    // The spacing that needs fewer spans is used.
    let side_by_side = spans(&weights, range, 1);
    let spaced = spans(&weights, range, 2);
    let (spans, spacing) =
        if spaced.len() < side_by_side.len() { (spaced, 2) } else { (side_by_side, 1) };
    let bits_in_a_count =
        if weights.iter().all(|&it| it >= 0) { (most + 1).ilog2() + 1 } else { 32 };
    let is_hexagonal = ["A", "3"].contains(&whole_shape) || whole_shape.ends_with('H');
    let sum_of_weights = weights.iter().copied().fold(0, i32::wrapping_add);
    Ok(RangeRule {
        count_in_empty_space: multipliers.first().map_or(0, |it| it.wrapping_mul(sum_of_weights)),
        is_hexagonal,
        symmetries: symmetries(&weights, range, is_hexagonal),
        spelling: Spelling { as_given: notation.clone(), for_golly },
        range,
        states,
        spans,
        spacing,
        multipliers,
        bits_in_a_count,
        birth,
        survival,
    })
}

/// Returns `counts` with `shift` added, cut to those that are `possible`, sorted, and merged where
/// they touch.
fn tidied(
    counts: &[RangeInclusive<i32>],
    shift: i32,
    possible: RangeInclusive<i32>,
) -> Vec<RangeInclusive<i32>> {
    let cut = |it: &RangeInclusive<i32>| {
        (it.start() + shift).max(*possible.start())..=(it.end() + shift).min(*possible.end())
    };
    let mut counts: Vec<_> = counts.iter().map(cut).filter(|it| !it.is_empty()).collect();
    counts.sort_by_key(|it| *it.start());
    counts.dedup_by(|later, earlier| {
        let touch = *later.start() <= earlier.end() + 1;
        if touch {
            *earlier = *earlier.start()..=*earlier.end().max(later.end());
        }
        touch
    });
    counts
}

/// Writes `counts` with `shift` added, in the way that HROT lists them, such as `2,5-7`.
fn listed(counts: &[RangeInclusive<i32>], shift: i32) -> String {
    let item = |it: &RangeInclusive<i32>| match [it.start() + shift, it.end() + shift] {
        [least, most] if least == most => least.to_string(),
        [least, most] => format!("{least}-{most}"),
    };
    counts.iter().map(item).collect::<Vec<_>>().join(",")
}

/// Returns the value of each hexadecimal digit of `text`, or `None` if it has another character.
fn digits(text: &str) -> Option<Vec<i32>> {
    text.chars().map(|digit| Some(digit.to_digit(16)? as i32)).collect()
}

/// Returns the weight of each cell of the square around a cell, in reading order. An unweighted
/// shape includes its middle.
fn weights(shape: &str, range: i64) -> Result<Vec<i32>, String> {
    let square = Rect::centred(2 * range + 1, 2 * range + 1);
    let area = square.area() as usize;
    // `@` is followed by one bit for each cell but the middle one, four to a digit. A final `H`,
    // here and after `W`, only says that the grid stands for hexagons.
    if let Some(hex) = shape.strip_prefix('@') {
        let nibbles = digits(hex.trim_end_matches('H')).filter(|it| 4 * it.len() == area - 1);
        let nibbles = nibbles.ok_or(format!("N@ takes {} hexadecimal digits", (area - 1) / 4))?;
        let mut bits: Vec<i32> =
            nibbles.iter().flat_map(|it| [3, 2, 1, 0].map(|bit| it >> bit & 1)).collect();
        bits.insert(area / 2, 1);
        return Ok(bits);
    }
    // `W` is followed by a weight of one or two digits for each cell. The top bit of a weight is
    // its sign, and the other bits are its magnitude.
    if let Some(hex) = shape.strip_prefix('W') {
        let nibbles =
            digits(hex.trim_end_matches('H')).filter(|it| [area, 2 * area].contains(&it.len()));
        let nibbles =
            nibbles.ok_or(format!("NW takes {area} or {} hexadecimal digits", 2 * area))?;
        let weight = |digits: &[i32]| {
            let number = digits.iter().fold(0, |sum, it| 16 * sum + it);
            let sign = 1 << (4 * digits.len() - 1);
            if number >= sign { sign - number } else { number }
        };
        return Ok(nibbles.chunks(nibbles.len() / area).map(weight).collect());
    }
    let weight = |Point { x, y }: Point| {
        let a = x.abs();
        let b = y.abs();
        // G is Gaussian, M Moore, N von Neumann, C and 2 are circles, B and D are the two colours
        // of a chessboard, and + X * # look like their signs. H, A and 3 are a hexagon, an asterisk
        // and a tripod on a grid of hexagons.
        let is_in = match shape {
            "G" => return Ok(((range + 1 - a) * (range + 1 - b)) as i32),
            "M" => true,
            "N" => a + b <= range,
            "C" => a * a + b * b <= range * range + range,
            "2" => a * a + b * b <= range * range,
            "B" => (a + b) % 2 == 1,
            "D" => (a + b) % 2 == 0,
            "+" => a == 0 || b == 0,
            "X" => a == b,
            "*" => a == 0 || b == 0 || a == b,
            "#" => a == 1 || b == 1,
            "H" => (x - y).abs() <= range,
            "A" => a == 0 || b == 0 || x == y,
            "3" => (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0),
            "L" => return Err("the triangular neighbourhood, NL, is not supported".to_owned()),
            _ => return Err("the N must be followed by one of MNC2BD+X*#HA3G, @ or W".to_owned()),
        };
        Ok((is_in || (a, b) == (0, 0)).into())
    };
    square.points().map(weight).collect()
}

/// Returns the symmetries of the grid that leave the `weights` as they are.
fn symmetries(weights: &[i32], range: i64, is_hexagonal: bool) -> Vec<Symmetry> {
    let square = Rect::centred(2 * range + 1, 2 * range + 1);
    let weight_at = |offset: Point| match square.contains(offset) {
        true => weights[((offset.y + range) * square.width + offset.x + range) as usize],
        false => 0,
    };
    let keeps_the_weights = |symmetry: &Symmetry| {
        square.points().zip(weights).all(|(offset, &it)| weight_at(symmetry.apply(offset)) == it)
    };
    if is_hexagonal {
        Symmetry::of_hexagons().filter(keeps_the_weights).collect()
    } else {
        Symmetry::of_squares().filter(keeps_the_weights).collect()
    }
}

/// Splits each row of `weights` into spans of equal weight, and leaves out those of weight 0. With
/// a `spacing` of 2, the even and the odd columns are split separately.
fn spans(weights: &[i32], range: i64, spacing: usize) -> Vec<Span> {
    let mut spans = Vec::new();
    for (row, y) in weights.chunks(2 * range as usize + 1).zip(-range..) {
        for first in 0..spacing {
            let mut x = first as i64 - range;
            let row = Vec::from_iter(row[first..].iter().step_by(spacing));
            for alike in row.chunk_by(|a, b| a == b) {
                spans.push(Span {
                    start: Point::new(x, y),
                    length: alike.len() as i64,
                    weight: *alike[0],
                });
                x += (alike.len() * spacing) as i64;
            }
        }
    }
    spans.retain(|span| span.weight != 0);
    spans
}
