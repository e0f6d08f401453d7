//! An analysis as JSON. `docs/analysis.md` explains the keys.

use std::borrow::Cow;

use lifeboard::analysis::objects::names;
use lifeboard::analysis::objects::track::Track;
use lifeboard::analysis::reactions::{Output, Passage};
use lifeboard::analysis::{Analysis, CensusEntry, Facts, soups};
use lifeboard::engine::{Resources, Snapshot};
use lifeboard::life::{Pattern, Result};
use serde::Serialize;

use crate::cli::output::Bounds;

/// What `analyze --json` prints.
#[derive(Serialize)]
pub struct AnalysisJson<'a> {
    fate: String,
    settled_at: Option<u64>,
    period: Option<u64>,
    displacement: Option<(i64, i64)>,
    population: Option<u128>,
    #[serde(flatten)]
    objects: ObjectsJson<'a>,
    name: Option<&'a str>,
    apgcode: Option<&'a str>,
    bounds: Option<Bounds>,
    min_population: Option<u128>,
    max_population: Option<u128>,
    heat: Option<f64>,
    volatility: Option<f64>,
    strict_volatility: Option<f64>,
    #[serde(rename = "mod")]
    mod_period: Option<u64>,
    /// The objects as a search counts them. There a gun or a puffer is itself one object, and what
    /// it emits is left out.
    pub census: Vec<ObjectJson<'a>>,
    min_rule: Option<String>,
    max_rule: Option<String>,
    symmetry: Option<&'a str>,
    rotor: Option<u128>,
    stator: Option<u128>,
    passage: Option<PassageJson<'a>>,
}

/// What a part does to the ship that is on its way in.
#[derive(Serialize)]
struct PassageJson<'a> {
    #[serde(rename = "in")]
    input: ShipJson<'a>,
    hit_at: u64,
    ships_in: u64,
    out: Vec<OutputJson<'a>>,
    repeat_time: Option<u64>,
}

#[derive(Serialize)]
struct ShipJson<'a> {
    name: Option<&'a str>,
    apgcode: &'a str,
    direction: (i64, i64),
    lane: i64,
    timing: i64,
}

#[derive(Serialize)]
struct OutputJson<'a> {
    #[serde(flatten)]
    ship: ShipJson<'a>,
    delay: u64,
}

/// The objects that a pattern leaves, and where they are. For a gun or a puffer, they are what it
/// emits in one period.
#[derive(Serialize)]
pub struct ObjectsJson<'a> {
    objects: Vec<ObjectJson<'a>>,
    places: Vec<PlaceJson<'a>>,
    /// The generation at which they have those places.
    places_at: Option<u64>,
}

/// One kind of object.
#[derive(Serialize)]
pub struct ObjectJson<'a> {
    pub name: Option<&'a str>,
    pub apgcode: Cow<'a, str>,
    pub count: u64,
}

/// One object. Only a spaceship has the last three fields.
#[derive(Serialize)]
pub struct PlaceJson<'a> {
    name: Option<&'a str>,
    apgcode: &'a str,
    bounds: Bounds,
    direction: Option<(i64, i64)>,
    lane: Option<i64>,
    timing: Option<i64>,
}

impl<'a> AnalysisJson<'a> {
    /// Describes `analysis` and `passage`, which are those of `seed`.
    pub fn of(
        analysis: &'a Analysis,
        passage: Option<&'a Passage>,
        seed: &Snapshot,
        resources: &Resources,
    ) -> Result<Self> {
        let counted = |(apgcode, count): (String, u64)| ObjectJson {
            name: names::of(&apgcode, &seed.rule),
            apgcode: apgcode.into(),
            count,
        };
        let census = soups::census_of_a_search(analysis, seed, resources)?;
        let facts = analysis.facts();
        let rules = facts.and_then(Facts::rule_range);
        Ok(Self {
            fate: analysis.fate().to_string(),
            settled_at: analysis.settled_at(),
            period: analysis.period(),
            displacement: analysis.displacement(),
            population: analysis.population(),
            objects: analysis.into(),
            name: facts.and_then(Facts::name),
            apgcode: facts.and_then(Facts::apgcode),
            bounds: facts.map(|facts| facts.bounds().into()),
            min_population: facts.map(Facts::min_population),
            max_population: facts.map(Facts::max_population),
            heat: facts.map(Facts::heat),
            volatility: facts.and_then(Facts::volatility),
            strict_volatility: facts.and_then(Facts::strict_volatility),
            mod_period: facts.and_then(Facts::mod_period),
            census: census.into_iter().map(counted).collect(),
            min_rule: rules.map(|it| it.min.to_string()),
            max_rule: rules.map(|it| it.max.to_string()),
            symmetry: facts.and_then(Facts::symmetry),
            rotor: facts.and_then(Facts::rotor).map(Pattern::population),
            stator: facts.and_then(Facts::stator).map(Pattern::population),
            passage: passage.map(PassageJson::from),
        })
    }
}

impl<'a> From<&'a Analysis> for ObjectsJson<'a> {
    fn from(analysis: &'a Analysis) -> Self {
        let generation = analysis.census_from();
        Self {
            objects: analysis.census().iter().map(ObjectJson::from).collect(),
            places: PlaceJson::all_of(analysis.census(), generation),
            places_at: analysis.settled_at().and(Some(generation)),
        }
    }
}

impl<'a> PlaceJson<'a> {
    /// Describes each object of `census` as it is at `generation`.
    pub fn all_of(census: &'a [CensusEntry], generation: u64) -> Vec<Self> {
        let places = census.iter().flat_map(|entry| {
            let mut places = Vec::from_iter(entry.bounds_at(generation).zip(entry.tracks()));
            places.sort_by_key(|(bounds, _)| bounds.corner());
            places.into_iter().map(|(bounds, track)| Self {
                name: entry.name(),
                apgcode: entry.apgcode(),
                bounds: bounds.into(),
                direction: track.map(|it| (it.direction.x, it.direction.y)),
                lane: track.map(|it| it.lane),
                timing: track.map(|it| it.timing),
            })
        });
        places.collect()
    }
}

impl ObjectJson<'_> {
    /// Returns words such as `2 block, 1 glider`, or `nothing`.
    pub fn in_words(objects: &[Self]) -> String {
        let one = |it: &Self| format!("{} {}", it.count, it.name.unwrap_or(&it.apgcode));
        match objects {
            [] => "nothing".into(),
            _ => Vec::from_iter(objects.iter().map(one)).join(", "),
        }
    }
}

impl<'a> From<&'a CensusEntry> for ObjectJson<'a> {
    fn from(entry: &'a CensusEntry) -> Self {
        Self { name: entry.name(), apgcode: entry.apgcode().into(), count: entry.count() }
    }
}

impl<'a> From<&'a Passage> for PassageJson<'a> {
    fn from(passage: &'a Passage) -> Self {
        let ship = |kind: &'a CensusEntry, Track { direction, lane, timing, .. }: Track| ShipJson {
            name: kind.name(),
            apgcode: kind.apgcode(),
            direction: (direction.x, direction.y),
            lane,
            timing,
        };
        let output =
            |it: &'a Output| OutputJson { ship: ship(&it.ship, it.track), delay: it.delay };
        Self {
            input: ship(&passage.ship, passage.track),
            hit_at: passage.hit_at,
            ships_in: passage.ships_in,
            out: passage.outputs.iter().map(output).collect(),
            repeat_time: passage.repeat_time,
        }
    }
}
