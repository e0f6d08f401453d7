//! Makes the problem for one box of a query.

use std::sync::Arc;

use super::Query;
use super::symmetry::SymmetricBox;
use crate::life::count::prime_factors;
use crate::life::{Axis, Point, RuleSpec, Space, Symmetry};
use crate::solve::implications::Implications;
use crate::solve::problem::{Cell, Difference, Draft, Generation, Problem, places_of_all_steps};

/// A query, with what has been worked out from it for all its problems.
pub struct Brief<'a> {
    pub query: &'a Query,
    pub period: usize,
    /// The rule, and the universe that is searched.
    pub spec: RuleSpec,
    pub symmetries: Vec<Symmetry>,
    implications: Arc<Implications>,
}

impl<'a> Brief<'a> {
    pub fn new(query: &'a Query, implications: Arc<Implications>) -> Self {
        Self {
            query,
            period: query.period as usize,
            spec: RuleSpec { rule: query.rule.clone(), space: query.effective_space() },
            symmetries: query.rule.symmetries(),
            implications,
        }
    }

    pub fn problem_for(&self, case: &SymmetricBox) -> Arc<Problem> {
        let space = self.spec.space;
        let mut draft = Draft::new(&self.implications);
        let mut phases = self.add_the_cells(case, &mut draft);
        draft.look_for(&phases[0]);
        draft.most_cells = self.query.most_cells.unwrap_or(usize::MAX);
        draft.differences.push(self.sign_of_life(case, &phases));
        draft.differences.extend(self.signs_of_the_full_period(&phases));
        phases.push(moved(&phases[0], self.query.displacement()));
        for pair in phases.windows(2) {
            let mut places = places_of_all_steps(space, &pair[0], &pair[1]);
            // On the plane, the steps at the images of a place say just what its own does.
            places.retain(|&it| space != Space::Plane || case.images_of(it).min() == Some(it));
            draft.add_steps(space, &pair[0], &pair[1], &places);
        }
        draft.finish()
    }

    /// Returns the generations of one period. Their unknown cells are numbered line by line, from
    /// the front of a spaceship, with all the generations of a place together.
    fn add_the_cells(&self, case: &SymmetricBox, draft: &mut Draft) -> Vec<Generation> {
        let space = self.spec.space;
        let template = &self.query.template;
        let mut phases = vec![Generation::default(); self.period];
        for place in self.places_in_order(case) {
            for (age, phase) in phases.iter_mut().enumerate() {
                if phase.contains_key(&space.wrap(place)) {
                    continue;
                }
                // An edge may spoil the symmetry of generation 0.
                let is_symmetric = age == 0 || space == Space::Plane;
                let images = case.images_of(place).filter(|&it| is_symmetric || it == place);
                let images: Vec<Point> = images.collect();
                let is_known_as = |is_alive: bool| {
                    age == 0 && images.iter().any(|&it| template.cell(it) == Some(is_alive))
                };
                let cell = match (is_known_as(true), is_known_as(false)) {
                    (false, false) => draft.add_unknown(space.wrap(place)),
                    (false, true) => continue,
                    (true, false) => Cell::ALIVE,
                    (true, true) => {
                        // No pair differs among none, so this leaves no solution.
                        draft.differences.push(Difference::new());
                        continue;
                    }
                };
                phase.extend(images.into_iter().map(|image| (space.wrap(image), cell)));
            }
        }
        phases
    }

    fn places_in_order(&self, case: &SymmetricBox) -> Vec<Point> {
        let movement = self.query.displacement();
        let from_the_front = |place: Point, axis: Axis| {
            if axis.of(movement) > 0 { -axis.of(place) } else { axis.of(place) }
        };
        let along = case.long_axis();
        let mut places = Vec::from_iter(case.area.points());
        places.sort_by_key(|&it| (from_the_front(it, along), from_the_front(it, along.other())));
        places
    }

    /// Returns the demand that some cell is alive. Where a find can be moved, turned over or
    /// started from another phase, this is narrowed so that fewer copies of each are gone through.
    fn sign_of_life(&self, case: &SymmetricBox, phases: &[Generation]) -> Difference {
        let along = case.long_axis();
        let across = along.other();
        let mut places = self.places_in_order(case);
        let mut phases = phases;
        let keeps = |way: &Symmetry, direction: Point| way.apply(direction) == direction;
        if self.query.is_movable() && case.ways.iter().all(|way| keeps(way, along.point(1, 0))) {
            let mut first_line = across.side(case.area) as usize;
            let is_the_flip = |way: &Symmetry| way.apply(along.point(2, 1)) == along.point(2, -1);
            if across.of(self.query.displacement()) == 0 && self.symmetries.iter().any(is_the_flip)
            {
                first_line = first_line.div_ceil(2);
            }
            places.truncate(first_line);
            if !self.query.moves() && self.query.most_cells.is_none() {
                phases = &phases[..1];
            }
        }
        let space = self.spec.space;
        let cells_at = |place| phases.iter().filter_map(move |it| it.get(&space.wrap(place)));
        places.into_iter().flat_map(cells_at).map(|&cell| [cell, Cell::DEAD]).collect()
    }

    /// Returns the demands that it has no shorter period.
    fn signs_of_the_full_period(&self, phases: &[Generation]) -> Vec<Difference> {
        let differs = |(age, by): (usize, Point)| {
            let [earlier, later] = [&moved(&phases[0], by), &phases[age]];
            let pair_at = |place| [earlier, later].map(|it| *it.get(place).unwrap_or(&Cell::DEAD));
            let mut pairs: Difference = earlier.keys().chain(later.keys()).map(pair_at).collect();
            pairs.sort_unstable();
            pairs.dedup();
            pairs
        };
        self.shorter_periods().map(differs).collect()
    }

    /// Gives each period, with its movement, that would also repeat as the query asks. Any shorter
    /// period divides one of these.
    pub fn shorter_periods(&self) -> impl Iterator<Item = (usize, Point)> {
        let period = self.period as i64;
        let Point { x, y } = self.query.displacement();
        let primes = prime_factors(period as u64).into_iter().map(|prime| prime as i64);
        let primes = primes.filter(move |it| x % it == 0 && y % it == 0);
        primes.map(move |it| ((period / it) as usize, Point::new(x / it, y / it)))
    }
}

fn moved(generation: &Generation, by: Point) -> Generation {
    generation.iter().map(|(&place, &cell)| (place + by, cell)).collect()
}
