use std::collections::BTreeMap;

use super::names;
use super::object::Object;
use crate::life::{Point, Rect, Rule};

/// Catagolue's word for what has no apgcode, here a piece that only lives by going round a torus.
const NO_APGCODE: &str = "PATHOLOGICAL";

/// One kind of object in a census.
#[derive(Debug, Clone)]
pub struct CensusEntry {
    name: Option<&'static str>,
    apgcode: String,
    sightings: Vec<Sighting>,
}

/// Where one object is.
#[derive(Debug, Clone)]
struct Sighting {
    area: Rect,
    generation: i64,
    displacement: Point,
    period: i64,
}

impl CensusEntry {
    /// The common name, such as `beehive`. Only objects of Conway's rule have one.
    pub fn name(&self) -> Option<&str> {
        self.name
    }

    /// The canonical apgcode, which is the same in every phase and orientation.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.sightings.len() as u64
    }

    pub(crate) fn label(&self) -> &str {
        self.name.unwrap_or(&self.apgcode)
    }

    pub(crate) fn moves(&self) -> bool {
        self.sightings[0].displacement != Point::ORIGIN
    }

    /// Where one of them is at `generation`. `index` counts round.
    pub(crate) fn place(&self, index: usize, generation: u64) -> Rect {
        let Sighting { area, generation: seen, displacement, period } =
            self.sightings[index % self.sightings.len()];
        area.moved(displacement.times((generation as i64 - seen).div_euclid(period)))
    }
}

pub fn tally(objects: &[Object], rule: &Rule) -> Vec<CensusEntry> {
    tally_with_strays(objects, &[], rule)
}

pub fn tally_with_strays(
    objects: &[Object],
    strays: &[Vec<Point>],
    rule: &Rule,
) -> Vec<CensusEntry> {
    let mut kinds: BTreeMap<&str, Vec<Sighting>> = BTreeMap::new();
    for object in objects {
        kinds.entry(&object.cycle.apgcode).or_default().push(Sighting {
            area: object.envelope(),
            generation: object.since,
            displacement: object.cycle.displacement,
            period: object.cycle.period() as i64,
        });
    }
    for area in strays.iter().filter_map(|stray| Rect::around(stray.iter().copied())) {
        let sighting = Sighting { area, generation: 0, displacement: Point::ORIGIN, period: 1 };
        kinds.entry(NO_APGCODE).or_default().push(sighting);
    }
    let entry = |(apgcode, sightings): (&str, _)| CensusEntry {
        name: names::of(apgcode, rule),
        apgcode: apgcode.to_owned(),
        sightings,
    };
    let mut census: Vec<CensusEntry> = kinds.into_iter().map(entry).collect();
    census.sort_by(|a, b| (b.count(), a.label()).cmp(&(a.count(), b.label())));
    census
}
