//! Writes a haul as JSON, and reads it back. A text that contradicts itself is refused, since it
//! would spoil a sum.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Haul, Lifespan, ObjectCount, SoupId, SoupIdRange, checked_id};
use crate::life::text::quoted;
use crate::life::{Error, GENERATION_LIMIT, Result};

/// A haul in the form that is written as JSON. Single soups are given as seeds, such as
/// `apg:k_abc123`.
#[derive(Serialize, Deserialize)]
pub struct HaulJson {
    /// The root of the soups' ids, or `None` for a sum of several roots.
    root: Option<String>,
    rule: String,
    symmetry: String,
    soups: u64,
    ranges: Vec<RangeJson>,
    /// The ids that are missing between the ranges. They follow from `ranges`, so they are written
    /// but not read back.
    #[serde(skip_deserializing)]
    gaps: Vec<RangeJson>,
    objects: Vec<FindJson>,
    longest: Vec<LongLived>,
    unresolved: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct RangeJson {
    root: String,
    from: u64,
    soups: u64,
}

/// One kind of object that has been found.
#[derive(Serialize, Deserialize)]
struct FindJson {
    apgcode: String,
    name: Option<Cow<'static, str>>,
    /// Only a spaceship has one. It follows from the apgcode, and so is not read back.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    speed: Option<String>,
    count: u64,
    samples: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct LongLived {
    seed: String,
    settled_at: u64,
}

impl From<&SoupIdRange> for RangeJson {
    fn from(range: &SoupIdRange) -> Self {
        Self { root: range.root.to_string(), from: range.numbers.start, soups: range.soups() }
    }
}

impl HaulJson {
    /// Converts `haul`. `root` is used if it has no soups yet from which to take the root.
    pub fn of(haul: &Haul, root: Option<&str>) -> Self {
        let seeds = |ids: &[SoupId]| ids.iter().map(|id| haul.seed(id)).collect();
        let object = |(apgcode, kind): (&str, &ObjectCount)| FindJson {
            apgcode: apgcode.to_owned(),
            name: haul.name_of(apgcode).map(Cow::from),
            speed: haul.speed_of(apgcode),
            count: kind.count,
            samples: seeds(&kind.samples),
        };
        let long_lived =
            |it: &Lifespan| LongLived { seed: haul.seed(&it.soup), settled_at: it.settled_at };
        let ranges = haul.coverage.ranges();
        let root = if ranges.is_empty() { root } else { haul.coverage.root().map(|it| &**it) };
        Self {
            root: root.map(str::to_owned),
            rule: haul.rule.to_string(),
            symmetry: haul.symmetry.to_string(),
            soups: haul.coverage.soups(),
            ranges: ranges.iter().map(RangeJson::from).collect(),
            gaps: haul.coverage.gaps().map(|gap| RangeJson::from(&gap)).collect(),
            objects: haul.commonest_first().into_iter().map(object).collect(),
            longest: haul.longest.iter().map(long_lived).collect(),
            unresolved: seeds(&haul.unresolved),
        }
    }

    /// Checks what has been read, and converts it to a haul.
    fn into_haul(self) -> Result<Haul> {
        let rule = self.rule.parse().map_err(|error: Error| error.prefixed("its rule"))?;
        let mut haul = Haul::new(rule, self.symmetry.parse()?);
        for RangeJson { root, from, soups } in self.ranges {
            if from.max(soups) > GENERATION_LIMIT {
                return Err(Error::limit("a range is past the limit of 2^62"));
            }
            let range =
                SoupIdRange { root: checked_id(&root)?.into(), numbers: from..from + soups };
            if let Some(id) = haul.coverage.shared_id(&range) {
                return Err(Error::invalid(format!("two of its ranges have the soup {id}")));
            }
            haul.coverage.add(range);
        }
        if haul.coverage.soups() != self.soups {
            return Err(Error::invalid("its ranges don't add up to its `soups`"));
        }
        for FindJson { apgcode, count, samples, .. } in self.objects {
            let is_a_code =
                apgcode.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            if !is_a_code || haul.kinds.contains_key(&apgcode) {
                let fault = if is_a_code { "is listed twice" } else { "is no apgcode" };
                return Err(Error::invalid(format!("{} {fault}", quoted(&apgcode))));
            }
            haul.kinds.insert(apgcode, ObjectCount { count, samples: ids_of(&samples, &haul)? });
        }
        for LongLived { seed, settled_at } in self.longest {
            haul.rank([Lifespan { soup: id_of(&seed, &haul)?, settled_at }]);
        }
        haul.unresolved = ids_of(&self.unresolved, &haul)?;
        Ok(haul)
    }
}

impl Haul {
    /// Returns the JSON that `lifeboard search --json` prints, which the command can merge and the
    /// dashboard can browse.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&HaulJson::of(self, None)).expect("it has only texts and numbers")
    }

    /// Reads the JSON of a search, or the sum of several that follow each other.
    ///
    /// # Errors
    ///
    /// If the text is no such JSON, or contradicts itself.
    pub fn from_json(text: &str) -> Result<Self> {
        read(text, None)
    }
}

/// Adds the hauls in `text` to `sum`. The text may have several, one after another.
pub fn read(text: &str, mut sum: Option<Haul>) -> Result<Haul> {
    let not_a_result =
        |cause: &str| Error::invalid(format!("this is no result of a search: {cause}"));
    for json in serde_json::Deserializer::from_str(text).into_iter::<HaulJson>() {
        let haul = json.map_err(|error| not_a_result(&error.to_string()))?.into_haul()?;
        match &mut sum {
            Some(sum) => sum.add(haul)?,
            None => sum = Some(haul),
        }
    }
    sum.filter(|_| !text.trim().is_empty()).ok_or_else(|| not_a_result("it is empty"))
}

/// Returns the ids that the `seeds` name, sorted.
fn ids_of(seeds: &[String], haul: &Haul) -> Result<Vec<SoupId>> {
    let mut ids = seeds.iter().map(|seed| id_of(seed, haul)).collect::<Result<Vec<_>>>()?;
    ids.sort();
    Ok(ids)
}

/// Returns the id in a `seed` such as `apg:k_abc123:D2_x`. It is refused unless the haul covers
/// that soup and has that symmetry.
fn id_of(seed: &str, haul: &Haul) -> Result<SoupId> {
    let text = seed.split(':').nth(1).unwrap_or_default();
    haul.coverage.find(text).filter(|id| haul.seed(id) == seed).ok_or_else(|| {
        Error::invalid(format!("{} is none of the soups that it covers", quoted(seed)))
    })
}
