//! Checks each solution in the engine, and keeps one of each kind.

use rustc_hash::FxHashSet;

use super::Query;
use super::layout::Brief;
use crate::engine::Resources;
use crate::life::{Cells, Pattern, Point, Rect, Result, Space};
use crate::solve::check::{confirm, phases_of};

/// The cells of a find in a standard place, phase and orientation. No side of a box, even when it
/// is turned on hexagons, is too long for these coordinates.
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
        let phases = period_of(cells, brief, resources)?;
        confirm(phases.is_some())?;
        let phases = phases.unwrap_or_default();
        confirm(fits_the_template(&phases, brief))?;
        let is_cluttered =
            query.skips_variants && has_a_spare_object(&phases[0], brief, resources)?;
        let minds_the_rotor = query.skips_variants && brief.period > 1 && !query.moves();
        let rotor = minds_the_rotor.then(|| {
            let changes = phases.iter().map(|phase| phase.differences(&phases[0]));
            shape_of(&[changes.fold(Cells::default(), |all, it| all.union(&it))], brief)
        });
        let shape = shape_of(&phases, brief);
        // Any phase of an oscillator would do for a box that has no known cells.
        let choice = if query.is_movable() && !query.moves() { &phases[..] } else { &phases[..1] };
        let smallest = choice.iter().min_by_key(|phase| phase.population());
        Ok(Self { cells: smallest.unwrap_or(cells).clone(), shape, is_cluttered, rotor })
    }
}

/// Returns the phases of `cells`, if they have exactly the period and the movement of the query.
fn period_of(cells: &Cells, brief: &Brief, resources: &Resources) -> Result<Option<Vec<Cells>>> {
    let mut phases = phases_of(cells, brief.period, &brief.spec, resources)?;
    let recurs = |(age, by): (usize, Point)| phases[0].moved(by).is_ok_and(|it| it == phases[age]);
    let is_as_asked = !cells.is_empty()
        && recurs((brief.period, brief.query.displacement()))
        && !brief.shorter_periods().any(recurs);
    phases.pop();
    Ok(is_as_asked.then_some(phases))
}

/// Returns whether the `phases` stay in the box, and the first has the known cells and not too
/// many.
fn fits_the_template(phases: &[Cells], brief: &Brief) -> bool {
    let Query { template, most_cells, .. } = brief.query;
    let space = brief.spec.space;
    let in_the_box = |cell: Point| space.wrap_about(cell, template.area().centre());
    phases.iter().flat_map(Cells::points).all(|cell| template.area().contains(in_the_box(cell)))
        && phases[0].points().all(|cell| template.cell(in_the_box(cell)) != Some(false))
        && template.alive().points().all(|cell| phases[0].contains(space.wrap(cell)))
        && most_cells.is_none_or(|most| phases[0].population() <= most as u128)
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

/// Returns whether `cells` would still be a find without one of their pieces. A piece is tried both
/// as cells that touch and as cells that have a neighbour in common, since an object may have gaps.
fn has_a_spare_object(cells: &Cells, brief: &Brief, resources: &Resources) -> Result<bool> {
    let space = brief.spec.space;
    let given = Cells::from_points(brief.query.template.alive().points().map(|it| space.wrap(it)));
    for piece in [2, 1].into_iter().flat_map(|reach| pieces_of(cells, reach, space)) {
        let rest = cells.without(&piece);
        let may_go = !rest.is_empty() && piece.intersection(&given).is_empty();
        if may_go && period_of(&rest, brief, resources)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Divides `cells` into the most pieces that are further than `reach` from each other.
fn pieces_of(cells: &Cells, reach: i64, space: Space) -> Vec<Cells> {
    let mut left: FxHashSet<Point> = cells.points().collect();
    let mut pieces = Vec::new();
    for start in cells.points() {
        let mut piece = Vec::from_iter(left.take(&start));
        let mut visited = 0;
        while let Some(&cell) = piece.get(visited) {
            let near =
                Rect::at(cell, 1, 1).grown(reach).points().filter_map(|it| space.resolve(it));
            piece.extend(near.filter(|it| left.remove(it)));
            visited += 1;
        }
        pieces.extend((!piece.is_empty()).then(|| Cells::from_points(piece)));
    }
    pieces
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
