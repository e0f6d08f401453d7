//! A part in all the orientations and phases in which it can be placed.

use crate::analysis::fate::{Analysis, Fate, analyze_without_facts};
use crate::analysis::objects::census::CensusEntry;
use crate::analysis::objects::repeat::{Repeat, lcm};
use crate::analysis::objects::track::Track;
use crate::analysis::probe::Probe;
use crate::engine::{Board, Resources, Snapshot};
use crate::life::text::quoted;
use crate::life::{Cells, Error, Point, Rect, Result, Rule};

/// A pattern with a longer period is refused as a part, and so is a gun that takes longer to start.
const LONGEST_PERIOD: u64 = 1000;
/// So is a pattern that grows in that time to so many times its cells, and a thousand more.
const MOST_GROWTH: u128 = 8;
/// The first ship of a gun is given so many generations to get clear of it.
const TIME_TO_LEAVE_THE_GUN: u64 = 32;

/// A pattern that is to be tried against a seed.
#[derive(Debug)]
pub struct Part {
    /// The name by which the user knows it.
    pub name: String,
    /// How it comes to meet the seed.
    pub kind: PartKind,
    pub(super) orientations: Vec<Orientation>,
}

/// How a part comes to meet the seed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PartKind {
    /// It is a still life or an oscillator, and waits to be hit.
    Catalyst,
    /// It flies into the seed.
    Ship,
    /// The first ship of its stream flies into the seed.
    Gun,
}

/// A part that is turned one way.
#[derive(Debug)]
pub(super) struct Orientation {
    /// The cells that meet the seed, in each of their phases. For a gun they are those of its first
    /// ship, as if that had always been flying.
    pub phases: Vec<Cells>,
    /// The cells of the whole part at the same generations.
    whole: Vec<Cells>,
    repeat: Repeat,
    /// The line along which the `phases` fly.
    track: Option<Track>,
    /// The first generation at which the `phases` are free to meet anything.
    ready_at: u64,
    /// The fate of the part by itself.
    pub alone: Analysis,
}

/// An orientation and a phase of a part, as indices into its `orientations`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pose {
    pub orientation: usize,
    pub phase: usize,
}

impl Part {
    /// Refuses cells that are no still life, oscillator, spaceship or gun under `rule`.
    pub fn new(name: &str, cells: &Cells, rule: &Rule, resources: &Resources) -> Result<Self> {
        Self::of_any_kind(name, cells, rule, resources)?.ok_or_else(|| {
            let name = quoted(name);
            Error::invalid(format!(
                "{name} is no still life, oscillator, spaceship or gun under {rule}"
            ))
        })
    }

    /// Returns `None` if the cells are no part of this `kind` under `rule`.
    pub(crate) fn of_kind(
        kind: PartKind,
        name: &str,
        cells: &Cells,
        rule: &Rule,
        resources: &Resources,
    ) -> Result<Option<Self>> {
        Ok(Self::of_any_kind(name, cells, rule, resources)?.filter(|part| part.kind == kind))
    }

    fn of_any_kind(
        name: &str,
        cells: &Cells,
        rule: &Rule,
        resources: &Resources,
    ) -> Result<Option<Self>> {
        check_the_rule(rule)?;
        let orientation_of = |cells: Cells| {
            let start = Snapshot { board: Board::Plane(cells), rule: rule.clone(), generation: 0 };
            Orientation::of(&start, resources)
        };
        let centred = cells.centred();
        let Some(first) = orientation_of(centred.clone())? else { return Ok(None) };
        let kind = first.kind();
        let mut orientations = vec![first];
        for turned in rule.symmetries().into_iter().map(|way| centred.turned(way)) {
            let shape = turned.centred();
            let mut known = orientations.iter().flat_map(|it| &it.whole);
            if known.all(|phase| phase.centred() != shape) {
                // A rule file may treat some orientations differently, and those are left out.
                orientations.extend(orientation_of(turned)?.filter(|it| it.kind() == kind));
            }
        }
        Ok(Some(Self { name: name.to_owned(), kind, orientations }))
    }

    /// Returns the number of generations that the part needs before it can meet anything.
    pub fn time_to_get_ready(&self) -> u64 {
        self.orientations.iter().map(|it| it.ready_at).max().unwrap_or(0)
    }

    /// Returns the period of a gun, or `None` for any other part.
    pub fn period_of_the_stream(&self) -> Option<u64> {
        self.orientations[0].alone.period().filter(|_| self.kind == PartKind::Gun)
    }

    /// Returns the number of generations after which what meets the seed is in the same phase
    /// again, in any orientation.
    pub(crate) fn period(&self) -> u64 {
        self.orientations.iter().map(|it| it.repeat.period).fold(1, lcm)
    }

    /// Returns the most generations that the part takes to fly past a box whose longer side is
    /// `side`.
    pub(crate) fn time_to_pass(&self, side: i64) -> u64 {
        let distance = (side + 2 * self.radius() + 4) as u64;
        distance * self.period() / self.orientations[0].repeat.displacement.distance().max(1) as u64
    }

    /// Returns the pose that `pose` has become after so many generations, and how far the cells of
    /// that pose have to be moved.
    pub(super) fn later(&self, pose: Pose, generations: usize) -> (Pose, Point) {
        let repeat = self.orientations[pose.orientation].repeat;
        let age = pose.phase + generations;
        (Pose { phase: age % repeat.period as usize, ..pose }, repeat.travel(age as u64))
    }

    /// Returns the cells that are to be put on the board.
    pub(super) fn cells(&self, pose: Pose) -> &Cells {
        &self.orientations[pose.orientation].whole[pose.phase]
    }

    /// Returns the line of flight of a part that is in `pose` at generation 0.
    pub(super) fn track(&self, pose: Pose) -> Option<Track> {
        let track = self.orientations[pose.orientation].track?;
        Some(track.shifted(Point::ORIGIN, -(pose.phase as i64)))
    }

    /// Returns the bounds of all the cells that a part which starts in `pose` has in so many
    /// `generations`, apart from the later ships of a gun.
    pub(super) fn envelope(&self, pose: Pose) -> impl Fn(usize) -> Rect {
        let Orientation { phases, whole, .. } = &self.orientations[pose.orientation];
        let bounds = |all: &[Cells]| {
            all.iter().filter_map(Cells::bounds).reduce(Rect::union).expect("a part has cells")
        };
        let (flying, at_first) = (bounds(phases), bounds(whole));
        move |generations| at_first.union(flying.moved(self.later(pose, generations).1))
    }

    /// Returns the poses, without those in which the same shape meets the seed as in an earlier
    /// one.
    pub(super) fn poses(&self) -> Vec<Pose> {
        let mut poses = Vec::new();
        let mut shapes = Vec::new();
        for (orientation, Orientation { phases, .. }) in self.orientations.iter().enumerate() {
            for (phase, shape) in phases.iter().map(Cells::centred).enumerate() {
                if !shapes.contains(&shape) {
                    shapes.push(shape);
                    poses.push(Pose { orientation, phase });
                }
            }
        }
        poses
    }

    /// Returns a distance from the origin within which the cells that meet the seed start, in any
    /// pose.
    pub(super) fn radius(&self) -> i64 {
        let phases = self.orientations.iter().flat_map(|it| &it.phases);
        phases.filter_map(Cells::bounds).reduce(Rect::union).map_or(0, |it| {
            it.corner().distance().max(Point::new(it.right(), it.bottom()).distance())
        })
    }
}

/// Refuses a rule under which `hits` can't tell where two patterns meet.
pub(crate) fn check_the_rule(rule: &Rule) -> Result<()> {
    if rule.has_b0() {
        let obstacle = format!("under {rule} the background is alive, so no part stands by itself");
        Err(Error::unsupported(obstacle))
    } else if rule.range() > 1 {
        let obstacle =
            format!("reactions are found only under rules of range 1, which {rule} is not");
        Err(Error::unsupported(obstacle))
    } else {
        Ok(())
    }
}

impl Orientation {
    /// Returns `None` if the cells of `start` are no part.
    fn of(start: &Snapshot, resources: &Resources) -> Result<Option<Self>> {
        let probe = &mut Probe::new(start, resources);
        if explodes(probe)? {
            return Ok(None);
        }
        let alone = analyze_without_facts(start, LONGEST_PERIOD, resources)?;
        let Some(period) = alone.period().filter(|&period| period <= LONGEST_PERIOD) else {
            return Ok(None);
        };
        match (alone.fate(), alone.census().first()) {
            (Fate::Gun, Some(ship)) => {
                let head_start = head_start(ship, &alone, probe)?;
                let first_ship =
                    |generation| ship.cells_at(generation + head_start).next().unwrap_or_default();
                let is_born = |_: &mut Probe, now: &Snapshot| {
                    Ok(first_ship(now.generation).without(&now.board.cells()).is_empty())
                };
                let born = probe.first_where(start, alone.census_from(), is_born)?;
                let repeat = ship.repeat();
                let track = ship.tracks().flatten().next();
                Ok(Some(Self {
                    phases: (0..repeat.period).map(first_ship).collect(),
                    whole: first_generations(repeat.period, probe)?,
                    repeat,
                    track: track.map(|it| it.shifted(Point::ORIGIN, -(head_start as i64))),
                    ready_at: born.generation + TIME_TO_LEAVE_THE_GUN,
                    alone,
                }))
            }
            (Fate::Still | Fate::Oscillator | Fate::Spaceship, first)
                if alone.settled_at() == Some(0) =>
            {
                let phases = first_generations(period, probe)?;
                let displacement = alone.displacement().unwrap_or_default().into();
                Ok(Some(Self {
                    whole: phases.clone(),
                    phases,
                    repeat: Repeat { period, displacement },
                    track: first.and_then(|it| it.tracks().flatten().next()),
                    ready_at: 0,
                    alone,
                }))
            }
            _ => Ok(None),
        }
    }

    fn kind(&self) -> PartKind {
        match self.alone.fate() {
            Fate::Gun => PartKind::Gun,
            Fate::Spaceship => PartKind::Ship,
            _ => PartKind::Catalyst,
        }
    }
}

/// Returns whether the probe's pattern grows faster than a gun does. Analysing it would take long.
fn explodes(probe: &mut Probe) -> Result<bool> {
    let most_cells = MOST_GROWTH * probe.start.board.population() + 1000;
    probe.outgrows(&mut probe.universe_at(probe.start), LONGEST_PERIOD, most_cells)
}

/// Returns the cells of the probe's pattern in its first so many `generations`.
fn first_generations(generations: u64, probe: &mut Probe) -> Result<Vec<Cells>> {
    let mut universe = probe.universe_at(probe.start);
    let step = |_| {
        let cells = universe.board().cells();
        probe.advance(&mut universe, 1).map(|()| cells)
    };
    (0..generations).map(step).collect()
}

/// Returns by how many generations the first ship of a `gun` is ahead of `ship`, which is in the
/// gun's census.
fn head_start(ship: &CensusEntry, gun: &Analysis, probe: &mut Probe) -> Result<u64> {
    let period = gun.period().unwrap_or(1);
    let now = probe.after(probe.start, gun.census_from())?;
    let is_there = |head_start: &u64| {
        let cells = ship.cells_at(now.generation + head_start).next().unwrap_or_default();
        cells.without(&now.board.cells()).is_empty()
    };
    Ok((1..).map(|periods| periods * period).take_while(is_there).last().unwrap_or(0))
}
