//! "Who lives next?", round after round.
//!
//! The game's document holds only the player's marks, as its live cells, so that the editor makes
//! and undoes them. The board shows the cells of the round instead, with the marks as badges.

mod words;

use std::time::Instant;

use lifeboard::engine::{Board, Snapshot};
use lifeboard::life::{Cells, Error, Point, Result, Rule};
use lifeboard::picture::Colouring;
use lifeboard::play::{Level, Round};
use rand::Rng;

use super::arena::{self, BACK_TO_THE_LIST};
use super::fireworks::Fireworks;
use super::list::{self, Game};
use super::memory::{MOST_STARS, PlayMemory};
use crate::dashboard::context::{Context, Input, Layer, Request, Response, Screen, Stage};
use crate::dashboard::document::{Referee, Scene};
use crate::dashboard::input::Action::{self, *};
use crate::dashboard::input::{ARROWS, KeyContext, LEAPS};
use crate::dashboard::offer::{Offer, button, hint, unshown};
use crate::dashboard::target::Mouse;

pub const TITLE: &str = "Who lives next?";
/// On the last level, there are fireworks after each so many rounds in a row.
const STREAK_TO_CELEBRATE: u64 = 3;

pub(super) struct Rounds {
    level: Level,
    /// How many rounds have been right on this level, and how many of them in a row lately.
    right: u64,
    streak: u64,
    turn: Turn,
    fireworks: Option<Fireworks>,
    memory: PlayMemory,
}

/// One round, and how far the player has got with it.
struct Turn {
    round: Round,
    now: Scene,
    next: Scene,
    marks: Cells,
    has_counts: bool,
    /// The cells that the player was wrong about, once the round has been checked.
    mistakes: Option<Vec<Point>>,
    shows_the_next: bool,
}

/// Starts rounds under the rule of the board.
pub fn open(level: Level, memory: PlayMemory, context: &mut Context) -> Result<()> {
    let rule = context.timeline().snapshot().rule.clone();
    let turn = Turn::begin(&rule, level, context)?;
    let rounds = Rounds { level, right: 0, streak: 0, turn, fireworks: None, memory };
    context.services.request(Request::EditBeneath(Box::new(rounds)));
    Ok(())
}

impl Turn {
    /// Makes a round, and puts a document with no marks on the board.
    fn begin(rule: &Rule, level: Level, context: &mut Context) -> Result<Self> {
        let round = Round::new(rule, level, context.services.random.get_mut().next_u64())?;
        let space = round.now.board.space();
        let board = Board::new(space, &Cells::default(), &context.settings.resources())?;
        let asked = round.asked;
        let referee: Referee = Box::new(move |marks| match marks.bounds() {
            Some(marked) if !asked.covers(marked) => {
                Err(Error::invalid("Only the cells with ? are asked about"))
            }
            _ => Ok(()),
        });
        let no_marks = Snapshot { board, ..round.now.clone() };
        let document = arena::document(no_marks, asked.centre(), referee, context);
        context.take_a_detour(document);
        Ok(Self {
            now: Scene::of(round.now.clone()),
            next: Scene::of(round.next.clone()),
            round,
            marks: Cells::default(),
            has_counts: false,
            mistakes: None,
            shows_the_next: false,
        })
    }
}

impl Rounds {
    #[cfg(test)]
    pub(super) fn round(&self) -> &Round {
        &self.turn.round
    }

    /// Returns the level that the player has earned, if that is not the present one.
    fn level_earned(&self) -> Option<Level> {
        self.level.next().filter(|&(_, needed)| self.right >= needed).map(|(level, _)| level)
    }

    fn check(&mut self, marks: Cells, context: &mut Context) {
        let mistakes = self.turn.round.mistakes(&marks);
        if let Some(&first) = mistakes.first() {
            context.workspace.document.cursor = Some(first);
            self.streak = 0;
        } else {
            self.right += 1;
            self.streak += 1;
            let (level, streak) = (self.level, self.streak);
            self.memory.note(context, move |results| results.note_a_streak(level.name(), streak));
            let is_a_feat =
                self.level.next().is_none() && self.streak.is_multiple_of(STREAK_TO_CELEBRATE);
            if self.level_earned().is_some() || is_a_feat {
                self.fireworks = Some(Fireworks::new(MOST_STARS, context.services.now));
            }
        }
        self.turn.marks = marks;
        self.turn.mistakes = Some(mistakes);
    }

    fn go_on(&mut self, level: Level, context: &mut Context) {
        match Turn::begin(&self.turn.round.now.rule, level, context) {
            Ok(turn) => self.turn = turn,
            Err(error) => return context.services.complain(&error),
        }
        self.fireworks = None;
        if level != self.level {
            self.level = level;
            self.right = 0;
            self.streak = 0;
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Response {
        match action {
            Confirm if self.turn.mistakes.is_none() => self.check(self.turn.marks.clone(), context),
            Confirm => self.go_on(self.level_earned().unwrap_or(self.level), context),
            SayAlive => self.check(Cells::filled(self.turn.round.asked), context),
            SayDead => self.check(Cells::default(), context),
            Skip => self.go_on(self.level.next().map_or(self.level, |(next, _)| next), context),
            Hint | Neighbours => self.turn.has_counts ^= true,
            Step | StepBack => self.turn.shows_the_next = action == Step,
            Cancel | Play => {
                context.end_the_detour();
                let level = self.level_earned().unwrap_or(self.level);
                list::open(Some(Game::Rounds(level)), self.memory.clone(), context);
                return Response::Close;
            }
            _ => return Response::Pass,
        }
        Response::Handled
    }
}

/// Puts the cursor on the cell that is clicked, so that it is explained.
fn point_at(mouse: Mouse, context: &mut Context) {
    let document = &mut context.workspace.document;
    if mouse.is_a_press() {
        document.cursor = Some(document.camera.cell_at(mouse.pointer, document.board));
    }
}

impl Layer for Rounds {
    fn key_context(&self) -> KeyContext {
        KeyContext::Play
    }

    fn offers(&self, context: &Context) -> Vec<Offer> {
        let Turn { marks, mistakes, shows_the_next, has_counts, .. } = &self.turn;
        let is_one_cell = self.level == Level::OneCell;
        let check = button(&[Confirm], "Check").with_tip("Shows whether your marks are right.");
        let mut offers = match mistakes {
            None if is_one_cell => vec![
                button(&[SayAlive], "Alive"),
                button(&[SayDead], "Dead"),
                check
                    .shown_if(!marks.is_empty())
                    .disabled_if(marks.is_empty(), "Choose Alive or Dead."),
                unshown(&[Toggle]),
            ],
            None => vec![
                check,
                arena::offer_to_undo(context),
                hint(&[Toggle], "mark"),
                unshown(&[Redo]),
            ],
            Some(_) => vec![
                button(
                    &[Confirm],
                    if self.level_earned().is_some() { "Next level" } else { "Next round" },
                )
                .with_tip("Shows other cells."),
                match shows_the_next {
                    false => {
                        button(&[Step], "Take the step").with_tip("Shows the next generation.")
                    }
                    true => {
                        button(&[StepBack], "Step back").with_tip("Shows the cells as they were.")
                    }
                },
            ],
        };
        offers.extend([
            button(&[Hint], "Hint")
                .with_tip("Counts the live neighbours for you.")
                .on_if(*has_counts),
            unshown(&[Neighbours]),
            hint(ARROWS, "move").shown_if(!is_one_cell),
            unshown(LEAPS),
            hint(&[Skip], "next level")
                .disabled_if(self.level.next().is_none(), "This is the last level."),
            BACK_TO_THE_LIST,
        ]);
        arena::only(offers)
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match input {
            Input::Action(action) => self.act(*action, context),
            Input::Mouse(mouse) if arena::is_for_the_editor(*mouse) => {
                if self.turn.mistakes.is_none() {
                    return Response::Pass;
                }
                point_at(*mouse, context);
                Response::Handled
            }
            _ => arena::pass_or_turn_down(input, context),
        }
    }

    fn update(&mut self, context: &mut Context) -> bool {
        if self.turn.mistakes.is_none() {
            self.turn.marks = arena::cells_drawn(context);
        }
        let round = &self.turn.round;
        arena::hold_the_view(round.now.board.space().rect(), round.asked, context);
        true
    }

    fn next_tick(&self, context: &Context) -> Option<Instant> {
        self.fireworks.as_ref()?.next_tick(context.services.now)
    }

    fn arrange<'a>(&'a self, context: &'a Context, stage: &mut Stage<'a>) {
        self.panel(context).show(context, stage);
        stage.scene = if self.turn.shows_the_next { &self.turn.next } else { &self.turn.now };
        stage.is_a_preview = true;
        stage.name = Some(self.level.name());
        stage.activity = Some(if self.turn.shows_the_next { "next" } else { "now" });
        stage.colouring = Colouring::Plain;
        stage.badges = self.badges();
        stage.legend = self.legend();
        stage.highlighted = Some(&self.turn.marks).filter(|_| !self.turn.shows_the_next);
    }

    fn draw(&self, screen: &mut Screen) {
        screen.tool_bar();
        self.fireworks.iter().for_each(|fireworks| fireworks.draw(screen));
    }
}
