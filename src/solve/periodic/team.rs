//! The solvers that work on a query, and how the work is shared among them.
//!
//! Each case has some backtrackers, which split its search among them, and a SAT solver that goes
//! through all of it. The case is done once either kind is. Further backtrackers go through the
//! shortcuts.

use std::sync::Arc;

use super::Count;
use super::cases::{cases, shortcuts};
use super::finds::{Find, Finds};
use super::layout::Brief;
use super::worker::{Solver, Worker};
use crate::engine::Resources;
use crate::life::Result;
use crate::solve::backtracker::Backtracker;
use crate::solve::problem::{BYTES_PER_STEP, Problem};
use crate::solve::sat::Sat;
use crate::solve::tidy::{Window, tidied};
use crate::solve::turns::{Effort, MILLISECOND, take_turns};
use crate::solve::{Answer, GaveUp, Observer, Progress};

/// The first turn has this effort, and each later one a quarter more, up to the longest.
const FIRST_TURN: Effort = MILLISECOND / 8;
const LONGEST_TURN: Effort = 12 * MILLISECOND;
/// A SAT solver joins once the turns are this long, or at once if nothing else is likely to be
/// quick.
const FIRST_TURN_OF_SAT: Effort = 3 * MILLISECOND;
const SHORTCUT_WORKERS: usize = 3;
/// A case is *narrow*, and so suits the backtracker, if a line of a spaceship has at most this many
/// unknown cells, or if any other pattern has at most the next number in all.
const MOST_CELLS_IN_A_NARROW_LINE: i64 = 40;
const MOST_CELLS_IN_A_NARROW_BOX: usize = 160;
const BACKTRACKERS_IF_NARROW: usize = 8;
const BACKTRACKERS_IF_WIDE: usize = 2;
/// In a wide case, a turn of the SAT solver is as long as so many others.
const SHARE_OF_SAT_IF_WIDE: Effort = 4;
const SHARE_OF_SHORTCUTS_IF_WIDE: Effort = 2;
const WINDOWS: [Window; 3] = [
    Window { side: 5, effort: MILLISECOND / 10 },
    Window { side: 9, effort: MILLISECOND },
    Window { side: 15, effort: 5 * MILLISECOND },
];

struct Case {
    problem: Arc<Problem>,
    is_narrow: bool,
}

struct Team<'a> {
    brief: &'a Brief<'a>,
    resources: &'a Resources,
    cases: Vec<Case>,
    workers: Vec<Worker>,
    finds: Finds,
}

pub fn search(brief: &Brief, resources: &Resources, observer: Observer) -> Result<Answer> {
    let mut team = match Team::new(brief, resources) {
        Ok(team) => team,
        Err(reason) => return Ok(Answer::Unknown(reason)),
    };
    let wanted = brief.query.count.most();
    let mut effort = FIRST_TURN;
    let mut gave_up = None;
    while !team.is_done() && team.finds.patterns.len() < wanted && gave_up.is_none() {
        team.take_on_workers(effort);
        take_turns(&mut team.workers, resources, |it| it.take_a_turn(effort, brief, resources));
        team.gather_the_finds(observer)?;
        observer(Progress { glimpse: team.workers[0].glimpse(), finds: &team.finds.patterns });
        team.dismiss_workers();
        gave_up = team.check_the_resources().err();
        effort = (effort * 5 / 4).min(LONGEST_TURN);
    }
    let is_done = team.is_done();
    let Finds { mut patterns, variant, .. } = team.finds;
    let is_complete = is_done && variant.is_none() && patterns.len() <= wanted;
    patterns.extend(variant.filter(|_| patterns.is_empty()));
    patterns.sort_by_key(|pattern| pattern.population());
    patterns.truncate(wanted);
    Ok(match gave_up {
        _ if !patterns.is_empty() => Answer::Found { patterns, is_complete },
        Some(reason) if !is_done => Answer::Unknown(reason),
        _ => Answer::None { culprit: None },
    })
}

impl<'a> Team<'a> {
    fn new(brief: &'a Brief, resources: &'a Resources) -> Result<Self, GaveUp> {
        let query = brief.query;
        let boxes = cases(query);
        let steps = query.template.area().grown(1).area() as usize * brief.period;
        GaveUp::check_memory(boxes.len() * steps * BYTES_PER_STEP, resources.memory)?;
        let mut team = Self {
            brief,
            resources,
            cases: Vec::new(),
            workers: Vec::new(),
            finds: Finds::default(),
        };
        for (index, case) in boxes.iter().enumerate() {
            GaveUp::check(&resources.cancel)?;
            let problem = brief.problem_for(case);
            let is_narrow = match query.moves() {
                true => case.breadth() * brief.period as i64 <= MOST_CELLS_IN_A_NARROW_LINE,
                false => problem.cells() <= MOST_CELLS_IN_A_NARROW_BOX,
            };
            team.workers.push(Worker::backtracking(Some(index), &problem));
            team.cases.push(Case { problem, is_narrow });
        }
        if query.is_movable() && query.count != Count::All {
            let all = shortcuts(query, &boxes[0]);
            for (at, first) in all.iter().enumerate().take(SHORTCUT_WORKERS) {
                let mut worker = Worker::backtracking(None, &brief.problem_for(first));
                worker.shortcuts =
                    all.iter().skip(at).step_by(SHORTCUT_WORKERS).skip(1).cloned().collect();
                worker.share = if team.cases[0].is_narrow { 1 } else { SHARE_OF_SHORTCUTS_IF_WIDE };
                team.workers.push(worker);
            }
        }
        Ok(team)
    }

    /// Returns whether every case has been gone through.
    fn is_done(&self) -> bool {
        self.workers.iter().all(|worker| worker.case.is_none())
    }

    /// Splits the backtrackers of each case until there are enough, and adds its SAT solver when
    /// that is due.
    fn take_on_workers(&mut self, effort: Effort) {
        let has_shortcuts = self.workers.iter().any(|worker| worker.case.is_none());
        for (index, Case { problem, is_narrow }) in self.cases.iter().enumerate() {
            let own = || self.workers.iter().filter(|worker| worker.case == Some(index));
            let has_sat = own().any(Worker::is_sat);
            let backtrackers = own().filter(|worker| !worker.is_sat()).count();
            if backtrackers == 0 {
                continue;
            }
            let most = if *is_narrow { BACKTRACKERS_IF_NARROW } else { BACKTRACKERS_IF_WIDE };
            for _ in backtrackers..most / self.cases.len() {
                // The part that is given away is largest where the search has got least far.
                let own = self.workers.iter_mut().filter(|worker| worker.case == Some(index));
                let busiest = own
                    .filter_map(Worker::backtracker)
                    .min_by_key(|it| it.depth_of_the_oldest_guess());
                let Some(part) = busiest.and_then(Backtracker::split) else { break };
                self.workers.push(Worker::new(Some(index), problem, Solver::Backtracker(part)));
            }
            if !has_sat && (!is_narrow && !has_shortcuts || effort >= FIRST_TURN_OF_SAT) {
                let sat = Solver::Sat(Box::new(Sat::new(problem, 0, self.resources)));
                let mut worker = Worker::new(Some(index), problem, sat);
                worker.share = if *is_narrow { 1 } else { SHARE_OF_SAT_IF_WIDE };
                // The longest turn is begun first.
                self.workers.insert(0, worker);
            }
        }
    }

    /// Takes what the workers have found. Where the cells of the template have a fixed place, the
    /// first find is likely to have junk round them, and a tidy copy of it goes first.
    fn gather_the_finds(&mut self, observer: Observer) -> Result<()> {
        let query = self.brief.query;
        for worker in &mut self.workers {
            for (solution, find) in worker.finds.drain(..) {
                let is_the_first = self.finds.patterns.is_empty() && self.finds.variant.is_none();
                if is_the_first && !query.is_movable() && query.count != Count::All {
                    let tidy = tidied(
                        &worker.problem,
                        self.brief.spec.space,
                        solution,
                        &WINDOWS,
                        &self.resources.cancel,
                        observer,
                    );
                    self.finds.add(Find::checked(&tidy, self.brief, self.resources)?, self.brief);
                }
                self.finds.add(find?, self.brief);
            }
        }
        Ok(())
    }

    /// Drops the workers that are done, and all those of a case that is.
    fn dismiss_workers(&mut self) {
        for index in 0..self.cases.len() {
            let own = || self.workers.iter().filter(|worker| worker.case == Some(index));
            if own().any(|it| it.is_sat() && it.is_done)
                || own().all(|it| it.is_sat() || it.is_done)
            {
                self.workers.retain(|worker| worker.case != Some(index));
            }
        }
        self.workers.retain(|worker| !worker.is_done);
    }

    fn check_the_resources(&self) -> Result<(), GaveUp> {
        let of_the_problems = self.cases.iter().map(|it| it.problem.steps.len() * BYTES_PER_STEP);
        let learnt = self.workers.iter().map(Worker::learnt_bytes);
        let bytes = of_the_problems.chain(learnt).sum::<usize>() + self.finds.bytes;
        GaveUp::check_memory(bytes, self.resources.memory)?;
        GaveUp::check(&self.resources.cancel)
    }
}
