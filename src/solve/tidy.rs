//! Takes cells out of a solution.
//!
//! The first solution of a problem is mostly junk. So a small *window* is moved over it. The cells
//! outside the window are kept, and those inside are chosen afresh, as few as will do.

use rustc_hash::{FxHashMap, FxHashSet};

use super::answer::{Observer, Progress};
use super::backtracker::Backtracker;
use super::problem::{Cell, Draft, Problem, Solution};
use super::turns::{Effort, Outcome};
use crate::life::{Cancel, Cells, Point, Rect, Space};

/// A size of window, with the effort that each window of that size may take.
#[derive(Clone, Copy)]
pub struct Window {
    pub side: i64,
    pub effort: Effort,
}

/// Returns the pattern of `solution` after each of the `windows` in turn has been moved over it.
pub fn tidied(
    problem: &Problem,
    space: Space,
    solution: Solution,
    windows: &[Window],
    cancel: &Cancel,
    observer: Observer,
) -> Cells {
    let mut tidying = Tidying::new(problem, space, solution);
    for &window in windows {
        tidying.sweep(window, cancel, observer);
    }
    problem.pattern_in(&tidying.solution)
}

/// A solution that is being tidied.
struct Tidying<'a> {
    problem: &'a Problem,
    space: Space,
    /// The unknown cells at each place, of all generations.
    cells_by_place: FxHashMap<Point, Vec<Cell>>,
    solution: Solution,
}

impl<'a> Tidying<'a> {
    fn new(problem: &'a Problem, space: Space, solution: Solution) -> Self {
        let mut cells_by_place: FxHashMap<Point, Vec<Cell>> = FxHashMap::default();
        for cell in problem.unknowns() {
            cells_by_place.entry(problem.places[cell.index()]).or_default().push(cell);
        }
        Self { problem, space, cells_by_place, solution }
    }

    /// Moves `window` over the solution, again and again until that takes no more cells out, or
    /// until it is cancelled. `observer` is shown each pattern that a pass has left.
    fn sweep(&mut self, window: Window, cancel: &Cancel, observer: Observer) {
        let mut untried = Vec::from_iter(self.live_places());
        while !untried.is_empty() {
            let mut changed = Vec::new();
            for area in windows_over(&untried, window.side) {
                if cancel.is_cancelled() {
                    return;
                }
                changed.extend(self.tidy_within(area, window.effort));
            }
            observer(Progress { glimpse: self.problem.pattern_in(&self.solution), finds: &[] });
            untried = changed;
        }
    }

    fn live_places(&self) -> impl Iterator<Item = Point> {
        let live = self.problem.unknowns().filter(|&cell| self.counts(cell));
        live.map(|cell| self.problem.places[cell.index()])
    }

    /// Returns whether `cell` is a live one of the pattern.
    fn counts(&self, cell: Cell) -> bool {
        self.solution.is_alive(cell) && self.problem.weight_of(cell) > 0
    }

    /// Chooses the cells of `area` afresh. Returns the places at which the solution has changed.
    fn tidy_within(&mut self, area: Rect, mut effort: Effort) -> Vec<Point> {
        let mut seen = FxHashSet::default();
        let places = area.points().filter_map(|it| self.space.resolve(it));
        let cells =
            places.filter(|&it| seen.insert(it)).filter_map(|it| self.cells_by_place.get(&it));
        let free: Vec<Cell> = cells.flatten().copied().collect();
        let live = free.iter().filter(|&&cell| self.counts(cell));
        let population: usize = live.map(|&cell| self.problem.weight_of(cell)).sum();
        if population == 0 {
            return Vec::new();
        }
        let mut part = self.with_only(&free);
        part.most_cells = population - 1;
        let part = part.finish();
        let mut backtracker = Backtracker::new(&part);
        let mut best = None;
        while let Outcome::Found(solution) = backtracker.run(&mut effort) {
            let fewer = part.population_in(&solution).checked_sub(1);
            best = Some(solution);
            let Some(fewer) = fewer else { break };
            backtracker.most_cells = fewer;
        }
        let Some(best) = best else { return Vec::new() };
        let mut changed = Vec::new();
        for (cell, in_the_part) in free.into_iter().zip(part.unknowns()) {
            if self.solution.is_alive(cell) != best.is_alive(in_the_part) {
                self.solution.set(cell, best.is_alive(in_the_part));
                changed.push(self.problem.places[cell.index()]);
            }
        }
        changed
    }

    /// Returns the problem in which only the cells that are `free` are unknown, in that order. The
    /// others are as the solution has them.
    fn with_only(&self, free: &[Cell]) -> Draft {
        let problem = self.problem;
        let mut part = Draft::new(problem.implications());
        let mut renamed = FxHashMap::default();
        for &cell in free {
            let place = problem.places[cell.index()];
            let in_the_part = part.add_unknown(place);
            renamed.insert(cell, in_the_part);
            part.pattern.extend(std::iter::repeat_n((place, in_the_part), problem.weight_of(cell)));
        }
        let in_the_part = |cell: Cell| {
            renamed.get(&cell).copied().unwrap_or(Cell::known(self.solution.is_alive(cell)))
        };
        let uses = free.iter().flat_map(|&cell| problem.uses_of(cell));
        let mut steps: Vec<u32> = uses.map(|usage| usage.step).collect();
        steps.sort_unstable();
        steps.dedup();
        part.steps =
            steps.iter().map(|&step| problem.steps[step as usize].map(in_the_part)).collect();
        for pairs in &problem.differences {
            part.differences.push(pairs.iter().map(|pair| pair.map(in_the_part)).collect());
        }
        part
    }
}

/// Returns the windows with this `side` that cover any of the `places`, in reading order. Windows
/// lie on a grid, and each overlaps the next by more than half.
fn windows_over(places: &[Point], side: i64) -> Vec<Rect> {
    let spacing = (side - 1) / 2;
    let starts = move |at: i64| (at - side + 1..=at).filter(move |it| it.rem_euclid(spacing) == 0);
    let corners_for = |place: Point| {
        starts(place.y).flat_map(move |y| starts(place.x).map(move |x| Point::new(x, y)))
    };
    let mut corners: Vec<Point> = places.iter().copied().flat_map(corners_for).collect();
    corners.sort_unstable();
    corners.dedup();
    corners.into_iter().map(|corner| Rect::at(corner, side, side)).collect()
}
