//! Each solver by itself, since in a team the quicker one would hide a fault of the other.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;

use super::{every_pattern, one_thread, stepped};
use crate::life::{Point, Rule, Space};
use crate::oracle::{self, Automaton, Live, property_config, set_of};
use crate::solve::backtracker::Backtracker;
use crate::solve::implications::Implications;
use crate::solve::problem::{Draft, Problem};
use crate::solve::sat::Sat;
use crate::solve::turns::Outcome;

/// Makes the problem of the boards with at most `most_cells` that have a period of exactly 2.
fn period_two(rule: &Rule, space: Space, most_cells: usize) -> Arc<Problem> {
    let mut draft = Draft::new(&Arc::new(Implications::of(rule).unwrap()));
    let places: Vec<Point> = space.rect().points().collect();
    let even = draft.add_unknowns(&places);
    let odd = draft.add_unknowns(&places);
    draft.add_all_steps(space, &even, &odd);
    draft.add_all_steps(space, &odd, &even);
    draft.differences.push(places.iter().map(|place| [even[place], odd[place]]).collect());
    draft.look_for(&even);
    draft.most_cells = most_cells;
    draft.finish()
}

/// Returns every solution, from a search that is split after each of its short turns.
fn by_backtracking(problem: &Arc<Problem>) -> Vec<Live> {
    let mut parts = vec![Backtracker::new(problem)];
    let mut found = Vec::new();
    while let Some(mut part) = parts.pop() {
        match part.run(&mut 20) {
            Outcome::Exhausted => continue,
            Outcome::Found(solution) => found.push(set_of(&problem.pattern_in(&solution))),
            Outcome::Paused => {}
        }
        parts.extend(part.split());
        parts.push(part);
    }
    found
}

fn by_sat(problem: &Arc<Problem>) -> Vec<Live> {
    let mut sat = Sat::new(problem, 1, &one_thread());
    let mut found = Vec::new();
    loop {
        match sat.run(&mut 2000) {
            Outcome::Exhausted => return found,
            Outcome::Found(solution) => found.push(set_of(&problem.pattern_in(&solution))),
            Outcome::Paused => {}
        }
    }
}

proptest! {
    #![proptest_config(property_config(100))]

    #[test]
    fn each_solver_gives_every_solution_once(
        rule in oracle::plane_rules(),
        space in oracle::bounded_spaces(1..5, 1..4),
        most_cells in 0usize..13,
    ) {
        let automaton = Automaton::read(&rule.to_string());
        let is_a_solution = |board: &Live| {
            let next = stepped(board, &automaton, space);
            next != *board && stepped(&next, &automaton, space) == *board
        };
        let boards = every_pattern(space.rect()).filter(|board| board.len() <= most_cells);
        let expected = Vec::from_iter(boards.filter(is_a_solution).collect::<BTreeSet<Live>>());
        let problem = period_two(&rule, space, most_cells);
        for mut found in [by_backtracking(&problem), by_sat(&problem)] {
            found.sort();
            prop_assert_eq!(&found, &expected);
        }
    }
}
