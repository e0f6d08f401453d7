//! Counts the objects that a pattern leaves, kind by kind, and remembers where each one is.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::names;
use super::object::{CycleFinder, Object, Piece};
use super::repeat::Repeat;
use super::track::Track;
use crate::analysis::probe::Probe;
use crate::life::{Cells, Pattern, Point, Rect, Result, Rule, RuleSpec, Space};

/// This is Catagolue's word for an object without an apgcode. Here it stands for a *stray*: a piece
/// of a repeating pattern that was not found to recur alone, such as one that depends on the
/// board's edges.
const NO_APGCODE: &str = "PATHOLOGICAL";

/// One kind of object in a census.
#[derive(Debug, Clone)]
pub struct CensusEntry {
    name: Option<&'static str>,
    apgcode: String,
    rule: Rule,
    /// One entry for each object of this kind. It is never empty.
    sightings: Vec<ObjectPlace>,
}

/// Where one object is, and how it moves. `area` holds all its phases in the period that starts at
/// `generation`, and moves by `displacement` in each `period`. Only a spaceship has a `track`.
#[derive(Debug, Clone)]
struct ObjectPlace {
    /// Its cells in each phase, from `generation` on. They are to be moved by `offset`.
    phases: Arc<[Piece]>,
    offset: Point,
    area: Rect,
    generation: i64,
    displacement: Point,
    period: i64,
    track: Option<Track>,
}

impl ObjectPlace {
    /// Returns the phase that the object is in at `generation`, and how far that is to be moved.
    fn phase_at(&self, generation: u64) -> (&Piece, Point) {
        let age = generation as i64 - self.generation;
        let travel = self.displacement.times(age.div_euclid(self.period));
        (&self.phases[age.rem_euclid(self.period) as usize], self.offset + travel)
    }
}

impl CensusEntry {
    /// Returns the common name, such as `beehive`. Only objects of Conway's rule have one.
    pub fn name(&self) -> Option<&str> {
        self.name
    }

    /// Returns the canonical apgcode, which is the same in every phase and orientation. If the
    /// object has cells in higher states, further parts follow that are not Catagolue's.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// Returns how many there are.
    pub fn count(&self) -> u64 {
        self.sightings.len() as u64
    }

    /// Returns the common name, or the apgcode if there is none.
    pub(crate) fn label(&self) -> &str {
        self.name.unwrap_or(&self.apgcode)
    }

    /// Returns the cells of one object of this kind, with their states.
    pub fn cells(&self) -> Cells {
        self.shape().cells()
    }

    /// Returns one object of this kind, with its middle at (0,0), its rule and its name.
    pub fn pattern(&self) -> Pattern {
        self.pattern_of(self.cells().centred())
    }

    fn shape(&self) -> &Piece {
        &self.sightings[0].phases[0]
    }

    fn pattern_of(&self, cells: Cells) -> Pattern {
        let mut pattern = Pattern::from(cells);
        pattern.set_rule_spec(RuleSpec { rule: self.rule.clone(), space: Space::Plane });
        pattern.set_name(self.label());
        pattern
    }

    /// Returns each object of this kind, in the place and the phase that it has at `generation`.
    pub(crate) fn objects_at(&self, generation: u64) -> impl Iterator<Item = Pattern> {
        self.cells_at(generation).map(move |cells| Pattern { generation, ..self.pattern_of(cells) })
    }

    /// Gives the cells that each object of this kind has at `generation`, if nothing disturbs it.
    pub fn cells_at(&self, generation: u64) -> impl Iterator<Item = Cells> {
        let phases = self.sightings.iter().map(move |place| place.phase_at(generation));
        phases.map(|(phase, offset)| phase.cells_moved(offset))
    }

    /// Gives the box round each object of this kind at `generation`.
    pub fn bounds_at(&self, generation: u64) -> impl Iterator<Item = Rect> {
        self.sightings.iter().map(move |place| {
            let (phase, offset) = place.phase_at(generation);
            Rect::around(phase.points.iter().map(|&cell| cell + offset)).unwrap_or(place.area)
        })
    }

    /// Returns the period of the objects.
    pub fn period(&self) -> u64 {
        self.sightings.first().map_or(1, |object| object.period as u64)
    }

    /// Returns whether this is a kind of spaceship.
    pub fn moves(&self) -> bool {
        self.sightings[0].displacement != Point::ORIGIN
    }

    /// Returns how the objects of this kind recur. That of a spaceship is for the first of them.
    pub(crate) fn repeat(&self) -> Repeat {
        let ObjectPlace { period, displacement, .. } = self.sightings[0];
        Repeat { period: period as u64, displacement }
    }

    /// Gives the track of each object of this kind, or `None` for each that stays in its place.
    pub fn tracks(&self) -> impl Iterator<Item = Option<Track>> {
        self.sightings.iter().map(|it| it.track)
    }

    /// Returns the first object of this kind, in its place on the board.
    pub(crate) fn object(&self, probe: &mut Probe) -> Result<Option<Object>> {
        let ObjectPlace { area, generation, period, .. } = self.sightings[0];
        // The shape is identified as if at generation 0, and then shifted to the place and the
        // generation at which it was seen.
        let object = CycleFinder::new(period as u64).identify(self.shape(), 0, probe)?;
        Ok(object.map(|it| it.shifted(area.corner() - it.envelope().corner(), generation)))
    }

    /// Returns the area that the object with this `index` covers at `generation`. An index past the
    /// last object starts again at the first.
    pub fn place(&self, index: usize, generation: u64) -> Rect {
        let ObjectPlace { area, generation: seen, displacement, period, .. } =
            self.sightings[index % self.sightings.len()];
        area.moved(displacement.times((generation as i64 - seen).div_euclid(period)))
    }
}

/// Returns the census of `objects`, with the commonest kind first.
pub fn tally(objects: &[Object], rule: &Rule) -> Vec<CensusEntry> {
    tally_with_strays(objects, &[], rule)
}

/// Returns the census of `objects` and of `strays`, which are pieces that are not objects. All the
/// strays are counted as one kind, under `NO_APGCODE`. Kinds that are equally common are sorted by
/// their labels.
pub fn tally_with_strays(
    objects: &[Object],
    strays: &[Vec<Point>],
    rule: &Rule,
) -> Vec<CensusEntry> {
    let mut kinds: BTreeMap<String, CensusEntry> = BTreeMap::new();
    let mut add = |apgcode: &str, sighting| {
        let first_of_its_kind = || CensusEntry {
            name: names::of(apgcode, rule),
            apgcode: apgcode.to_owned(),
            rule: rule.clone(),
            sightings: Vec::new(),
        };
        kinds.entry(apgcode.to_owned()).or_insert_with(first_of_its_kind).sightings.push(sighting);
    };
    for object in objects {
        let sighting = ObjectPlace {
            phases: object.cycle.phases.clone(),
            offset: object.offset,
            area: object.envelope(),
            generation: object.since,
            displacement: object.cycle.displacement,
            period: object.cycle.period() as i64,
            track: Track::of(object),
        };
        add(object.cycle.apgcode(rule), sighting);
    }
    for stray in strays {
        let Some(area) = Rect::around(stray.iter().copied()) else { continue };
        add(
            NO_APGCODE,
            ObjectPlace {
                phases: [Piece::alive(stray.clone())].into(),
                offset: Point::ORIGIN,
                area,
                generation: 0,
                displacement: Point::ORIGIN,
                period: 1,
                track: None,
            },
        );
    }
    commonest_first(kinds.into_values().collect())
}

/// Returns `census` without the objects that `others` has too, in the same place and phase. They
/// are compared at `generation`.
pub fn without(
    census: &[CensusEntry],
    others: &[CensusEntry],
    generation: u64,
) -> Vec<CensusEntry> {
    let cells = |place: &ObjectPlace| {
        let (phase, offset) = place.phase_at(generation);
        Vec::from_iter(phase.points.iter().map(|&cell| cell + offset))
    };
    let known: FxHashSet<Vec<Point>> =
        others.iter().flat_map(|kind| &kind.sightings).map(cells).collect();
    let mut census = census.to_vec();
    census.retain_mut(|kind| {
        kind.sightings.retain(|place| !known.contains(&cells(place)));
        !kind.sightings.is_empty()
    });
    commonest_first(census)
}

fn commonest_first(mut census: Vec<CensusEntry>) -> Vec<CensusEntry> {
    census.sort_by(|a, b| (b.count(), a.label()).cmp(&(a.count(), b.label())));
    census
}
