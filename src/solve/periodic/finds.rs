//! Checks each solution in the engine, and keeps one of each kind.

use rustc_hash::FxHashSet;

use super::layout::Brief;
use crate::engine::Resources;
use crate::life::{Cells, Pattern, Point, Rect, Result};
use crate::solve::check::{confirm, phases_of};
use crate::solve::rings::rings;

/// The cells of a find in a standard place, phase and orientation. No side of a box, even when it is
/// turned on hexagons, is too long for these coordinates.
type Shape = Box<[[u16; 2]]>;

/// A solution that has been checked.
pub struct Find {
    cells: Cells,
    shape: Shape,
    /// Whether it has an object beside it that it does not need, if variants are skipped.
    is_cluttered: bool,
    /// The shape of the places at which an oscillator changes, if variants are skipped.
    rotor: Option<Shape>,
}

impl Find {
    /// Runs `cells` for a period, and fails unless they do all that the query asks.
    pub fn checked(cells: &Cells, brief: &Brief, resources: &Resources) -> Result<Self> {
        let query = brief.query;
        let mut phases = phases_of(cells, brief.period, &brief.spec, resources)?;
        let recurs =
            |(age, by): (usize, Point)| phases[0].moved(by).is_ok_and(|it| it == phases[age]);
        confirm(recurs((brief.period, query.displacement())))?;
        confirm(!cells.is_empty() && !brief.shorter_periods().any(recurs))?;
        phases.pop();
        let mut is_cluttered = false;
        let mut rotor = None;
        if query.skips_variants {
            let envelope = phases.iter().fold(Cells::default(), |all, phase| all.union(phase));
            let stator = phases.iter().fold(envelope.clone(), |all, phase| all.intersection(phase));
            is_cluttered = has_a_spare_object(&envelope, &stator, brief);
            let oscillates = brief.period > 1 && !query.moves();
            rotor = oscillates.then(|| shape_of(&[envelope.without(&stator)], brief));
        }
        let shape = shape_of(&phases, brief);
        // Any phase of an oscillator would do for a box that has no known cells.
        let choice = if query.is_movable() && !query.moves() { &phases[..] } else { &phases[..1] };
        let smallest = choice.iter().min_by_key(|phase| phase.population());
        Ok(Self { cells: smallest.unwrap_or(cells).clone(), shape, is_cluttered, rotor })
    }
}

fn shape_of(phases: &[Cells], brief: &Brief) -> Shape {
    let fewest = phases.iter().map(Cells::population).min();
    let smallest = phases.iter().filter(|phase| Some(phase.population()) == fewest);
    let mut shapes = Vec::new();
    for phase in smallest {
        let middle = phase.middle();
        let points: Vec<Point> = phase.points().map(|it| it - middle).collect();
        for way in &brief.symmetries {
            let turned = || points.iter().map(|&it| way.apply(it));
            let corner = Rect::around(turned()).map(Rect::corner).unwrap_or_default();
            let mut shape: Shape =
                turned().map(|it| it - corner).map(|it| [it.y as u16, it.x as u16]).collect();
            shape.sort_unstable();
            shapes.push(shape);
        }
    }
    shapes.into_iter().min().unwrap_or_default()
}

/// Returns whether a find is in several pieces that never touch, and one of those is plainly not
/// needed: it has no cell of the template, and it stays still or there is another like it. The
/// `envelope` has the cells that are ever alive, and the `stator` those that always are.
fn has_a_spare_object(envelope: &Cells, stator: &Cells, brief: &Brief) -> bool {
    let space = brief.spec.space;
    let given: FxHashSet<Point> =
        brief.query.template.alive().points().map(|it| space.wrap(it)).collect();
    let mut left: FxHashSet<Point> = envelope.points().collect();
    let mut pieces = Vec::new();
    for start in envelope.points() {
        let mut piece = Vec::from_iter(left.take(&start));
        let mut visited = 0;
        while let Some(&cell) = piece.get(visited) {
            piece.extend(rings(space, [cell]).take(3).flatten().filter(|it| left.remove(it)));
            visited += 1;
        }
        pieces.extend(Some(piece).filter(|piece| !piece.is_empty()));
    }
    let count = pieces.len();
    pieces.retain(|piece| !piece.iter().any(|cell| given.contains(cell)));
    let is_still = |piece: &Vec<Point>| piece.iter().all(|&cell| stator.contains(cell));
    pieces.len() > 1 || count > 1 && pieces.iter().any(is_still)
}

/// All that a search has found.
#[derive(Default)]
pub struct Finds {
    /// One find of each kind, in the order in which they were found.
    pub patterns: Vec<Pattern>,
    /// The first find that was left out as a variant.
    pub variant: Option<Pattern>,
    shapes: FxHashSet<Shape>,
    rotors: FxHashSet<Shape>,
    /// Roughly the memory that they take.
    pub bytes: usize,
}

impl Finds {
    pub fn add(&mut self, Find { cells, shape, is_cluttered, rotor }: Find, brief: &Brief) {
        if self.shapes.contains(&shape) {
            return;
        }
        let mut pattern = Pattern::from(cells);
        pattern.set_rule_spec(brief.spec.clone());
        if is_cluttered || rotor.is_some_and(|rotor| !self.rotors.insert(rotor)) {
            self.variant.get_or_insert(pattern);
            return;
        }
        // A vector or a set may have room for twice as many as it holds.
        let room = 2 * (size_of::<Pattern>() + size_of::<Shape>());
        self.bytes += room + pattern.cells().bytes() + size_of_val(&*shape);
        self.shapes.insert(shape);
        self.patterns.push(pattern);
    }
}
