//! Predicts what would come of adding a *part*, such as an eater or a glider, to a board: whether
//! the part is hit and recovers, which objects are lost and gained, and along which lines
//! spaceships fly.
//!
//! The board alone, the part alone and the two together are each analysed, and the results are
//! compared.

use std::sync::Arc;

use super::contact::{self, Contact, Recovery};
use crate::analysis::fate::{Analysis, DEFAULT_LIMIT, analyze};
use crate::analysis::objects::census::CensusEntry;
use crate::analysis::objects::change::CensusChange;
use crate::analysis::objects::present;
use crate::analysis::objects::repeat::lcm;
use crate::analysis::objects::track::Track;
use crate::analysis::probe::Probe;
use crate::engine::{Board, Resources, Snapshot};
use crate::life::{Cells, Point, Rect, Result, Space};

/// This limits the work of watching the part. The number of generations watched, times the size of
/// the board in bytes, is kept to about this.
const MOST_BYTES_WATCHED: u64 = 100 << 20;
/// It is watched for this many generations if the fate is unknown.
const WATCH_WITHOUT_A_FATE: u64 = 1000;
/// The most ships whose paths are traced, and the most cells in one path.
const MOST_PATHS: usize = 8;
const LONGEST_PATH: i64 = 1000;

/// The run of the board by itself. It stays the same while the part is moved about.
pub struct Baseline {
    board: Snapshot,
    /// What becomes of the board with nothing added.
    pub analysis: Analysis,
    /// The ships that leave, each with the place that it sets out from.
    ships: Vec<(Track, Point)>,
}

/// What comes of adding one part, in one place, to the board of a `Baseline`.
pub struct Forecast {
    /// The run of the board without the part.
    pub baseline: Arc<Baseline>,
    /// What the board and the part consist of now, unless some of that is no object.
    pub ingredients: Option<Vec<CensusEntry>>,
    /// The run of the two together.
    pub analysis: Analysis,
    /// All that the two would leave if they never met.
    apart: Vec<CensusEntry>,
    /// Whether the board alone or the part alone is a gun or a puffer.
    has_a_source: bool,
    /// How the part is hit, or `None` if it is not touched while it is watched.
    pub contact: Option<Contact>,
    /// Whether the part is a gun or a puffer that is still at work in the end. It need not be whole
    /// then, since that takes in all that it has sent out.
    pub goes_on_working: bool,
    /// The generation at which the watch stopped, if the fate is unknown or watching to the end
    /// would have cost too much. The `contact` then says `Recovery::Never` whatever the part does.
    pub watched_until: Option<u64>,
    /// Lines along which ships come to the part, and along which they leave.
    pub paths: Cells,
}

impl Baseline {
    /// Analyses `board` by itself.
    pub fn of(board: Snapshot, resources: &Resources) -> Result<Self> {
        let analysis = analyze(&board, DEFAULT_LIMIT, resources)?;
        let ships = ships_with_their_starts(&analysis, &mut Probe::new(&board, resources))?;
        Ok(Self { board, analysis, ships })
    }

    /// Returns whether this is the baseline of `board`.
    pub fn is_of(&self, board: &Snapshot) -> bool {
        self.board == *board
    }

    /// Returns the generation at which the part is added.
    pub fn generation(&self) -> u64 {
        self.board.generation
    }
}

impl Forecast {
    /// Works out what comes of adding the cells of `part` to the board of `baseline`.
    pub fn of(baseline: Arc<Baseline>, part: &Cells, resources: &Resources) -> Result<Self> {
        let board = &baseline.board;
        let space = baseline.board.board.space();
        let both = &Snapshot { board: board.board.painted(part, true)?, ..board.clone() };
        let alone = &Snapshot { board: Board::new(space, part, resources)?, ..board.clone() };
        let analysis = analyze(both, DEFAULT_LIMIT, resources)?;
        let part_alone = analyze(alone, DEFAULT_LIMIT, resources)?;

        let period = lcm(analysis.period().unwrap_or(1), part_alone.period().unwrap_or(1));
        // The second full period after the run has become steady is taken to show what happens for
        // ever. It is dropped below if the watch cannot afford to reach its end.
        let end = analysis.steady_from().map(|at| at + period..at + 2 * period);
        let affordable =
            board.generation + 2 + MOST_BYTES_WATCHED / (both.board.bytes() as u64).max(4096);
        let until = end
            .as_ref()
            .map_or(board.generation + WATCH_WITHOUT_A_FATE, |it| it.end)
            .min(affordable);
        let end = end.filter(|it| it.end == until);
        let contact = contact::watch(board, part, end.clone().unwrap_or(until..until), resources)?;

        let goes_on_working = match &end {
            Some(end) if contact.is_some() => {
                // On a torus a gun would be wrecked by its own stream, and not be known for one.
                let on_the_plane = match space {
                    Space::Plane => &part_alone,
                    _ => &analyze(&alone.on_the_plane(), DEFAULT_LIMIT, resources)?,
                };
                let probe = &mut Probe::new(both, resources);
                let source = on_the_plane.source.as_ref();
                source.map_or(Ok(false), |it| it.is_still_at_work(end.start, probe))?
            }
            _ => false,
        };

        let leaving = ships_with_their_starts(&analysis, &mut Probe::new(both, resources))?;
        let is_still_there = |ship: &Track| {
            leaving.iter().any(|(it, _)| (it.direction, it.lane) == (ship.direction, ship.lane))
        };
        // These are the ships that leave when the board runs by itself, but do not leave on that
        // lane once the part is there. Their paths are drawn only as far as the part.
        let stopped =
            baseline.ships.iter().filter(|(ship, _)| contact.is_some() && !is_still_there(ship));
        let paths = leaving.iter().flat_map(|&(ship, start)| path(ship, start, None, space)).chain(
            stopped.flat_map(|&(ship, start)| {
                path(ship, start, part.bounds().map(Rect::centre), space)
            }),
        );
        Ok(Self {
            ingredients: present::census(both, resources)?,
            apart: [baseline.analysis.census(), part_alone.census()].concat(),
            has_a_source: baseline.analysis.fate().is_a_source() || part_alone.fate().is_a_source(),
            watched_until: end.is_none().then_some(until),
            paths: Cells::from_points(paths),
            analysis,
            contact,
            goes_on_working,
            baseline,
        })
    }

    /// Returns whether the part is hit and then is whole again.
    pub fn recovers(&self) -> bool {
        self.contact.is_some_and(|it| it.recovery != Recovery::Never)
    }

    /// Returns what the meeting takes away and adds, or `None` if the censuses can't be compared: a
    /// fate is unknown, or a gun has been stopped or has come about.
    pub fn change(&self) -> Option<CensusChange<'_>> {
        self.baseline.analysis.settled_at().and(self.analysis.settled_at())?;
        let change = CensusChange::between(&self.apart, self.analysis.census());
        let is_a_source = self.analysis.fate().is_a_source();
        let is_hit_again =
            self.contact.is_some_and(|it| matches!(it.recovery, Recovery::EachTime(_)));
        match (self.has_a_source, is_a_source) {
            (true, _) if is_a_source || is_hit_again => Some(change.of_the_ships()),
            (false, false) => Some(change),
            _ => None,
        }
    }
}

/// Returns the tracks of up to `MOST_PATHS` ships that leave, each with the place that it sets out
/// from. That is its place at the generation, found by bisection, from which there is a live cell
/// within two cells of where the ship should be.
fn ships_with_their_starts(analysis: &Analysis, probe: &mut Probe) -> Result<Vec<(Track, Point)>> {
    let tracks = analysis.census().iter().flat_map(CensusEntry::tracks).flatten();
    let with_its_start = |track: Track| {
        let is_there = |_: &mut Probe, now: &Snapshot| {
            Ok(Rect::at(track.place_at(now.generation), 1, 1)
                .grown(2)
                .points()
                .any(|it| now.board.is_alive(it)))
        };
        let first = probe.first_where(probe.start, track.seen_at(), is_there)?;
        Ok((track, track.place_at(first.generation)))
    };
    tracks.take(MOST_PATHS).map(with_its_start).collect()
}

/// Returns the cells of a line from `start` in the ship's direction. The line ends where it draws
/// level with `goal`, if there is one, and at any edge but that of a torus. It has no more cells
/// than `LONGEST_PATH`, or than the shorter side of a bounded board.
fn path(
    ship: Track,
    start: Point,
    goal: Option<Point>,
    space: Space,
) -> impl Iterator<Item = Point> {
    let length =
        space.extent().map_or(LONGEST_PATH, |it| it.width().min(it.height()).min(LONGEST_PATH));
    let is_before_the_goal = move |cell: &Point| {
        let ahead = |goal: Point| {
            i128::from(goal.x - cell.x) * i128::from(ship.direction.x)
                + i128::from(goal.y - cell.y) * i128::from(ship.direction.y)
        };
        goal.is_none_or(|goal| ahead(goal) >= 0)
    };
    let line = (0..length).map(move |steps| start + ship.direction.times(steps));
    line.take_while(is_before_the_goal)
        .map(move |it| space.wrap(it))
        .take_while(move |&it| space.has(it))
}
