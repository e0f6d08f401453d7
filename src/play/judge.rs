//! Runs an attempt at a puzzle, and says whether it has reached the goal.

use serde::{Deserialize, Serialize};

use crate::analysis::fate::analyze_without_facts;
use crate::analysis::{Analysis, CensusEntry, Fate, UnknownReason};
use crate::engine::{Board, Resources, Snapshot, Universe};
use crate::life::count::{counted, grouped};
use crate::life::{Cells, Error, Goal, Point, Puzzle, Result};

/// A run that never settles is shown for so many generations.
const GLIMPSE: u64 = 200;

/// What has come of an attempt.
#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    /// How good the attempt is, or `None` if it has lost.
    pub score: Option<Score>,
    /// What became of the cells, in a sentence or two.
    pub words: String,
    /// The generation by which a player can see that for themselves.
    pub generation: u64,
}

/// How good a winning attempt is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// It has changed so many cells. Fewer are better.
    Cells(u64),
    /// It has lasted so many generations. More are better.
    Generations(u64),
}

impl Score {
    /// Returns whether it is at least as good as `other`, which is a score of the same puzzle.
    pub fn matches(self, other: Self) -> bool {
        match (self, other) {
            (Self::Generations(own), Self::Generations(other)) => own >= other,
            (Self::Cells(own), Self::Cells(other)) => own <= other,
            _ => false,
        }
    }

    /// Returns the number of cells or of generations.
    pub fn count(self) -> u64 {
        let (Self::Cells(count) | Self::Generations(count)) = self;
        count
    }

    /// Returns words such as `3 cells`.
    pub fn in_words(self) -> String {
        match self {
            Self::Cells(cells) => counted(cells, "cell"),
            Self::Generations(generations) => counted(generations, "generation"),
        }
    }
}

impl Puzzle {
    /// Returns the par as a score.
    pub fn score_of_the_par(&self) -> Score {
        match self.goal {
            Goal::Last { .. } => Score::Generations(self.par),
            _ => Score::Cells(self.par),
        }
    }

    /// Returns `attempt` as the start of a run.
    pub fn start_of(&self, attempt: &Cells, resources: &Resources) -> Result<Snapshot> {
        let board = Board::new(self.spec.space, attempt, resources)?;
        Ok(Snapshot { board, rule: self.spec.rule.clone(), generation: 0 })
    }

    /// Runs `attempt`, which is all the cells that are alive once the player has made their
    /// changes.
    ///
    /// # Errors
    ///
    /// If the puzzle does not allow the attempt, or the run is cancelled or passes a limit.
    pub fn judge(&self, attempt: &Cells, resources: &Resources) -> Result<Verdict> {
        self.check_allows(attempt)?;
        let trial = Trial {
            start: self.start_of(attempt, resources)?,
            score: Score::Cells(self.changes_in(attempt).population() as u64),
            resources,
        };
        match self.goal {
            Goal::Parent { ref target, generation } => trial.parent(target, generation),
            Goal::Grow { population, deadline } => trial.grow(population, deadline),
            Goal::Last { generations } => trial.last(generations),
            Goal::Still { deadline } => {
                let is_still = |it: &Analysis| Ok(it.fate() == Fate::Still);
                trial.settle(deadline, is_still, "It must leave cells that stand still.")
            }
            Goal::Extinct { deadline } => {
                let is_empty = |it: &Analysis| Ok(it.fate() == Fate::Extinct);
                trial.settle(deadline, is_empty, "No cell may be left.")
            }
            Goal::Oscillator { period, deadline } => {
                let wanted = period
                    .map_or("Something must keep changing in its place.".into(), |it| {
                        format!("Something must repeat every {}.", counted(it, "generation"))
                    });
                trial.settle(deadline, |it| Ok(has_an_oscillator(it, period)), &wanted)
            }
            Goal::Spaceship { deadline } => {
                trial.settle(deadline, |it| Ok(ships_in(it) > 0), "Something must fly away.")
            }
            Goal::Stop { deadline } => {
                let has_stopped = |it: &Analysis| Ok(ships_in(it) == 0 && !it.fate().is_a_source());
                trial.settle(deadline, has_stopped, "Nothing may fly away.")
            }
            Goal::Keep { ref target, deadline } => {
                let stands = |it: &Analysis| trial.is_left_standing(target, it);
                trial.settle(deadline, stands, "The target is lost.")
            }
        }
    }

    /// Fails if the puzzle has an answer that does not reach the par.
    pub fn check_the_answer(&self, resources: &Resources) -> Result<()> {
        let Some(answer) = &self.answer else { return Ok(()) };
        let par = self.score_of_the_par();
        let cause = match self.check_allows(answer).map(|()| self.judge(answer, resources)) {
            Err(refusal) => format!("this answer is not allowed: {refusal}"),
            Ok(verdict) => match verdict? {
                Verdict { score: Some(score), .. } if score.matches(par) => return Ok(()),
                Verdict { score: Some(score), .. } => {
                    format!("this answer has {}, and the par is {}", score.in_words(), self.par)
                }
                Verdict { words, .. } => format!("this answer does not reach the goal. {words}"),
            },
        };
        let error = Error::invalid(cause);
        Err(self.place_of_the_answer.iter().fold(error, Error::at_place_of))
    }
}

/// An attempt that is being judged.
struct Trial<'a> {
    start: Snapshot,
    /// The score that it gets if it wins by its cells.
    score: Score,
    resources: &'a Resources,
}

impl Trial<'_> {
    fn verdict(&self, has_won: bool, words: String, generation: u64) -> Verdict {
        Verdict { score: has_won.then_some(self.score), words, generation }
    }

    fn parent(&self, target: &Cells, generation: u64) -> Result<Verdict> {
        let mut universe = Universe::new(self.start.clone(), self.resources)?;
        universe.advance(generation)?;
        let cells = universe.board().cells();
        let missing = target.without(&cells).population();
        let extra = cells.without(target).population();
        let difference = match (missing, extra) {
            (0, 0) => "is exactly the target".into(),
            (_, 0) => format!("is missing {} of the target", counted(missing, "cell")),
            (0, _) => format!("has {} too many", counted(extra, "cell")),
            _ => format!(
                "is missing {}, and has {} too many",
                counted(missing, "cell"),
                grouped(extra)
            ),
        };
        let words = format!("Generation {} {difference}.", grouped(generation));
        Ok(self.verdict(cells == *target, words, generation))
    }

    fn grow(&self, wanted: u64, deadline: u64) -> Result<Verdict> {
        let mut universe = Universe::new(self.start.clone(), self.resources)?;
        let mut peak = universe.population();
        while peak < wanted.into() && universe.generation() < deadline && universe.population() > 0
        {
            self.resources.cancel.check()?;
            universe.advance(1)?;
            peak = peak.max(universe.population());
        }
        let has_won = peak >= wanted.into();
        let cells = counted(peak, "cell");
        let words = match has_won {
            true => format!("It has {cells} at generation {}.", grouped(universe.generation())),
            false => format!("It has {cells} at most, and needs {}.", grouped(wanted)),
        };
        Ok(self.verdict(has_won, words, universe.generation()))
    }

    fn last(&self, wanted: u64) -> Result<Verdict> {
        let analysis = self.analysis()?;
        if let Some(verdict) = too_large(&analysis) {
            return Ok(verdict);
        }
        let settled_at = analysis.settled_at();
        let lasted = settled_at.unwrap_or(Puzzle::MOST_GENERATIONS);
        let time = counted(lasted, "generation");
        let words = match settled_at {
            None => format!("It is still going after {time}."),
            Some(_) if lasted >= wanted => format!("It goes on for {time} before it settles."),
            Some(_) => format!("It is over after {time}, and must last {}.", grouped(wanted)),
        };
        let score = (lasted >= wanted).then_some(Score::Generations(lasted));
        Ok(Verdict { score, words, generation: lasted })
    }

    /// Returns whether `target` is there, with no live cell beside it, in some phase of what the
    /// run leaves.
    fn is_left_standing(&self, target: &Cells, analysis: &Analysis) -> Result<bool> {
        let space = self.start.board.space();
        let near = target.points().flat_map(|cell| Point::THREE_BY_THREE.map(|by| cell + by));
        let near = Cells::from_points(near.filter_map(|cell| space.resolve(cell)));
        let mut universe = Universe::new(self.start.clone(), self.resources)?;
        universe.advance(analysis.census_from().max(analysis.settled_at().unwrap_or(0)))?;
        for _ in 0..analysis.period().unwrap_or(1).min(Puzzle::MOST_GENERATIONS) {
            if universe.board().cells().intersection(&near) == *target {
                return Ok(true);
            }
            universe.advance(1)?;
        }
        Ok(false)
    }

    /// Judges a run by what it leaves, of which `is_wanted` says whether it is the goal. If it is
    /// not, the player is told the `shortfall`.
    fn settle(
        &self,
        deadline: Option<u64>,
        is_wanted: impl FnOnce(&Analysis) -> Result<bool>,
        shortfall: &str,
    ) -> Result<Verdict> {
        let analysis = self.analysis()?;
        if let Some(verdict) = too_large(&analysis) {
            return Ok(verdict);
        }
        let Some(settled_at) = analysis.settled_at() else {
            let time = counted(Puzzle::MOST_GENERATIONS, "generation");
            return Ok(self.verdict(false, format!("It has not settled after {time}."), GLIMPSE));
        };
        let mut words = outcome_in_words(&analysis);
        let is_wanted = is_wanted(&analysis)?;
        let missed = deadline.filter(|&deadline| settled_at > deadline);
        match missed {
            _ if !is_wanted => words += &format!(" {shortfall}"),
            Some(0) => words += " But it has changed on the way there.",
            Some(deadline) => {
                words +=
                    &format!(" That is too late: you have until generation {}.", grouped(deadline))
            }
            None => {}
        }
        let generation = settled_at + time_to_see(&analysis);
        Ok(self.verdict(is_wanted && missed.is_none(), words, generation))
    }

    fn analysis(&self) -> Result<Analysis> {
        analyze_without_facts(&self.start, Puzzle::MOST_GENERATIONS, self.resources)
    }
}

/// Returns the verdict on a run that has grown too large to be analysed, if this one has.
fn too_large(analysis: &Analysis) -> Option<Verdict> {
    let words = "It grows too large to be followed to its end.".into();
    let is_too_large = matches!(
        analysis.unknown_reason(),
        Some(UnknownReason::Obstacle(_) | UnknownReason::KeepsGrowing(_))
    );
    is_too_large.then_some(Verdict { score: None, words, generation: GLIMPSE })
}

fn ships_in(analysis: &Analysis) -> u64 {
    analysis.census().iter().filter(|kind| kind.moves()).map(CensusEntry::count).sum()
}

/// Returns whether the run leaves an oscillator. One with the `wanted` period may also be made of
/// several with shorter ones.
fn has_an_oscillator(analysis: &Analysis, wanted: Option<u64>) -> bool {
    let standing = analysis.census().iter().filter(|kind| !kind.moves());
    let mut periods = standing.map(CensusEntry::period).filter(|&period| period > 1);
    let is_whole = analysis.fate() == Fate::Oscillator && ships_in(analysis) == 0;
    let fits = |period: u64| wanted.is_none_or(|wanted| period == wanted);
    periods.any(fits) || (is_whole && analysis.period().is_some_and(fits))
}

/// Returns how many generations it takes to see that a run has settled.
fn time_to_see(analysis: &Analysis) -> u64 {
    match analysis.fate() {
        Fate::Extinct => 0,
        Fate::Still => 4,
        _ if ships_in(analysis) > 0 => 16,
        _ => analysis.period().unwrap_or(1).clamp(8, 60),
    }
}

/// Says what has become of a run that has settled.
fn outcome_in_words(analysis: &Analysis) -> String {
    let settled_at = analysis.settled_at().unwrap_or(0);
    let at = grouped(settled_at);
    let subject = if settled_at == 0 { "It".into() } else { format!("From generation {at} it") };
    let period = counted(analysis.period().unwrap_or(1), "generation");
    match (analysis.fate(), ships_in(analysis)) {
        (Fate::Extinct, _) if settled_at == 0 => "There are no live cells.".into(),
        (Fate::Extinct, _) => format!("Every cell is dead by generation {at}."),
        (Fate::Still, _) => format!("{subject} never changes."),
        (Fate::Gun | Fate::Puffer, _) => format!("{subject} grows for ever."),
        (Fate::Spaceship, _) => format!("{subject} flies on for ever."),
        (_, 0) => format!("{subject} repeats every {period}."),
        (_, ships) => format!(
            "It settles at generation {at}, with {} in flight.",
            counted(ships, "spaceship")
        ),
    }
}
