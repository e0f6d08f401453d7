//! Playing a puzzle. The player changes some cells, and the attempt is judged in a job. It is then
//! run on the board, in a second document, and the verdict is told once it can be seen.

mod offers;
mod showing;
mod words;

use std::sync::Arc;
use std::time::Instant;

use lifeboard::life::count::counted;
use lifeboard::life::{Cells, Error, Foul, Puzzle, Result};
use lifeboard::picture::Colouring;
use lifeboard::play::Verdict;
use showing::{Showing, Win};

use super::arena;
use super::entry::{PuzzleEntry, Series};
use super::fireworks::Fireworks;
use super::list::{self, Game};
use super::memory::{Effort, PlayMemory, stars};
use crate::dashboard::context::{Context, Input, Layer, Request, Response, Screen, Stage};
use crate::dashboard::document::{Document, Draft, Referee};
use crate::dashboard::input::Action::{self, *};
use crate::dashboard::input::KeyContext;
use crate::dashboard::jobs::Job;
use crate::dashboard::kept::Best;
use crate::dashboard::offer::Offer;

struct PuzzleGame {
    entry: PuzzleEntry,
    effort: Effort,
    /// The run of the attempt, while that is on the board in place of the cells to change.
    showing: Option<Showing>,
    judging: Option<Job<Result<Verdict>>>,
    /// The job that is making the next puzzle.
    making: Option<Job<Result<PuzzleEntry>>>,
    has_counts: bool,
    fireworks: Option<Fireworks>,
    memory: PlayMemory,
}

pub fn open(entry: PuzzleEntry, memory: PlayMemory, context: &mut Context) {
    match PuzzleGame::begin(entry, memory, context) {
        Ok(game) => context.services.request(Request::EditBeneath(Box::new(game))),
        Err(error) => context.services.complain(&error),
    }
}

/// Makes a document that has the cells of `attempt`, and allows the edits that `puzzle` does.
fn document_of(puzzle: &Arc<Puzzle>, attempt: &Cells, context: &mut Context) -> Result<Document> {
    let start = puzzle.start_of(attempt, &context.settings.resources())?;
    let middle = puzzle.area.middle();
    let cursor = puzzle.area.points().min_by_key(|&it| ((it - middle).distance(), it.y, it.x));
    let rules = puzzle.clone();
    let referee: Referee = Box::new(move |attempt| match rules.foul_in(attempt) {
        None => Ok(()),
        Some(Foul::OutsideTheArea(_)) => {
            Err(Error::invalid("You can change only the cells of the marked area"))
        }
        Some(Foul::OverTheBudget) => {
            let budget = counted(rules.budget, "cell");
            Err(Error::invalid(format!("You can change only {budget}. Take one back first")))
        }
    });
    Ok(arena::document(start, cursor.unwrap_or(middle), referee, context))
}

impl PuzzleGame {
    /// Puts a puzzle on the board, as the player last left it.
    fn begin(entry: PuzzleEntry, memory: PlayMemory, context: &mut Context) -> Result<Self> {
        let effort = memory.take_up(&entry);
        let document = document_of(&entry.puzzle, &effort.attempt, context)?;
        context.take_a_detour(document);
        Ok(Self {
            entry,
            effort,
            showing: None,
            judging: None,
            making: None,
            has_counts: false,
            fireworks: None,
            memory,
        })
    }

    fn puzzle(&self) -> &Puzzle {
        &self.entry.puzzle
    }

    fn changes(&self) -> Cells {
        self.puzzle().changes_in(&self.effort.attempt)
    }

    /// Returns the win that the board shows, once the run has got that far.
    fn win(&self) -> Option<&Win> {
        self.showing.as_ref().filter(|showing| showing.is_over)?.win.as_ref()
    }

    /// Keeps the attempt, unless it has won.
    fn set_aside(&self, context: &mut Context) {
        if self.showing.as_ref().is_none_or(|showing| showing.win.is_none()) {
            self.memory.set_aside(&self.entry, &self.effort, context);
        }
    }

    fn judge(&mut self, context: &Context) {
        let puzzle = self.entry.puzzle.clone();
        let attempt = self.effort.attempt.clone();
        let resources = context.settings.resources();
        self.judging = Some(context.services.jobs.start(move |control| {
            puzzle.judge(&attempt, &resources.with_cancel(control.cancel()))
        }));
    }

    /// Keeps the result of the attempt, and sets it running.
    fn show(&mut self, verdict: Verdict, context: &mut Context) -> Result<()> {
        let win = verdict.score.map(|score| {
            let is_at_par = score.matches(self.puzzle().score_of_the_par());
            let stars = 1
                + u8::from(is_at_par)
                + u8::from(is_at_par && !self.memory.has_had_a_hint(&self.entry.key));
            let earlier = self.memory.best_of(&self.entry.key);
            let PuzzleEntry { key, series, .. } = self.entry.clone();
            self.memory.note(context, move |results| {
                results.note_a_win(&key, Best { stars, score });
                results.unfinished.remove(&key);
                if let Some(Series::Endless(number)) = series {
                    results.last_parent = results.last_parent.max(number);
                }
            });
            Win { stars, score, is_a_record: earlier.is_some_and(|it| !it.score.matches(score)) }
        });
        let run = document_of(&self.entry.puzzle, &self.effort.attempt, context)?;
        self.showing = Showing::begin(run, self.puzzle(), verdict, win, context);
        Ok(())
    }

    /// Puts the cells of the attempt back, for the player to change.
    fn go_back_to_editing(&mut self, context: &mut Context) {
        self.judging = None;
        self.fireworks = None;
        if let Some(showing) = self.showing.take() {
            showing.end(context);
        }
    }

    /// Takes back all the changes. After a win, the hints go from the board too.
    fn start_again(&mut self, context: &mut Context) {
        if self.win().is_some() {
            self.effort.hints = Cells::default();
        }
        self.go_back_to_editing(context);
        let (cells, area) = (self.puzzle().cells.clone(), self.puzzle().area.clone());
        let restore = move |draft: &mut Draft| draft.lift(&area).and_then(|()| draft.add(&cells));
        context.edit(restore, |_, ()| {});
    }

    /// Gives away a cell of the answer that the player has neither changed nor been shown. If there
    /// is none, it points at a change of theirs that the answer does without.
    fn give_a_hint(&mut self, context: &mut Context) {
        self.go_back_to_editing(context);
        let puzzle = self.entry.puzzle.clone();
        let Some(needed) = puzzle.answer.as_ref().map(|it| puzzle.changes_in(it)) else { return };
        let changes = self.changes();
        let missing = needed.without(&changes);
        let candidates = [missing.without(&self.effort.hints), changes.without(&needed), missing];
        let first_of = |cells: &Cells| puzzle.frame.points().find(|&cell| cells.contains(cell));
        let Some(cell) = candidates.iter().find_map(first_of) else {
            return context.services.tell("You need no hint. Run these cells");
        };
        self.memory.note_a_hint(&self.entry.key);
        self.effort.hints =
            self.effort.hints.union(&Cells::from_points([cell]).intersection(&needed));
        context.workspace.document.cursor = Some(cell);
        let verb = if self.effort.attempt.contains(cell) { "take away" } else { "add" };
        context.services.tell(format!("Hint: {verb} the cell at {cell}"));
    }

    fn go_on(&mut self, context: &Context) {
        let next = self.entry.series.map(|it| it.next(self.memory.results().last_parent));
        self.making = next.map(|next| PuzzleEntry::make(next, context));
    }

    fn go_to_the_list(&self, context: &mut Context) -> Response {
        self.set_aside(context);
        context.end_the_detour();
        let game = self.entry.series.map(|series| match series {
            Series::BuiltIn(number) => Game::Puzzle(number),
            Series::Endless(_) => Game::EndlessParents,
        });
        list::open(game, self.memory.clone(), context);
        Response::Close
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Response {
        let is_running = self.showing.as_ref().is_some_and(|showing| !showing.is_over);
        match (action, &self.showing) {
            (Confirm, None) => self.judge(context),
            (Confirm, Some(showing)) if is_running => showing.skip_to_the_end(context),
            (Confirm, _) if self.win().is_some() && self.entry.series.is_some() => {
                self.go_on(context)
            }
            (Confirm | Toggle, Some(_)) => self.go_back_to_editing(context),
            (Cancel, _) if is_running || self.judging.is_some() => self.go_back_to_editing(context),
            (Cancel | Play, _) => return self.go_to_the_list(context),
            (Restart, _) => self.start_again(context),
            (Hint, _) => self.give_a_hint(context),
            (Skip, _) => self.go_on(context),
            (Neighbours, _) => self.has_counts ^= true,
            _ => return Response::Pass,
        }
        Response::Handled
    }

    /// Takes the results of its jobs.
    fn receive(&mut self, context: &mut Context) -> Result<()> {
        if let Some(verdict) = Job::take_result(&mut self.judging) {
            self.show(verdict?, context)?;
        }
        if let Some(entry) = Job::take_result(&mut self.making) {
            self.set_aside(context);
            *self = Self::begin(entry?, self.memory.clone(), context)?;
        }
        Ok(())
    }
}

impl Layer for PuzzleGame {
    fn key_context(&self) -> KeyContext {
        KeyContext::Play
    }

    fn offers(&self, context: &Context) -> Vec<Offer> {
        arena::only(self.own_offers(context))
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match input {
            Input::Action(action) => self.act(*action, context),
            Input::Mouse(mouse) if arena::is_for_the_editor(*mouse) && self.judging.is_none() => {
                match &self.showing {
                    None => return Response::Pass,
                    Some(showing) if showing.is_over && mouse.is_a_press() => {
                        self.go_back_to_editing(context)
                    }
                    Some(_) => {}
                }
                Response::Handled
            }
            _ => arena::pass_or_turn_down(input, context),
        }
    }

    fn update(&mut self, context: &mut Context) -> bool {
        if let Err(error) = self.receive(context) {
            context.services.complain(&error);
        }
        match &mut self.showing {
            None => {
                self.effort.attempt = arena::cells_drawn(context);
                let Puzzle { frame, area, .. } = self.puzzle();
                arena::hold_the_view(*frame, area.bounds().unwrap_or(*frame), context);
            }
            Some(showing) => {
                if showing.update(context)
                    && let Some(win) = &showing.win
                {
                    self.fireworks = Some(Fireworks::new(win.stars, context.services.now));
                }
            }
        }
        true
    }

    fn next_tick(&self, context: &Context) -> Option<Instant> {
        self.fireworks.as_ref()?.next_tick(context.services.now)
    }

    fn leave(&mut self, context: &mut Context) {
        self.set_aside(context);
    }

    fn is_waiting(&self) -> bool {
        self.judging.is_some() || self.making.is_some()
    }

    fn arrange<'a>(&'a self, context: &'a Context, stage: &mut Stage<'a>) {
        self.panel(context).show(context, stage);
        stage.name = Some(&self.puzzle().name);
        // The crosses of the last cells of a run would be taken for cells that miss the target.
        stage.is_a_preview = self.puzzle().goal.target().is_some();
        stage.badges = self.badges(context);
        stage.legend = self.legend(&stage.badges, context);
        stage.colouring = match &self.showing {
            _ if self.has_counts => Colouring::Counts,
            Some(_) => Colouring::Age,
            None => Colouring::Plain,
        };
        match self.showing {
            Some(_) => stage.cursor = None,
            None => stage.highlighted = Some(&self.puzzle().area),
        }
    }

    fn draw(&self, screen: &mut Screen) {
        screen.tool_bar();
        self.fireworks.iter().for_each(|fireworks| fireworks.draw(screen));
    }
}
