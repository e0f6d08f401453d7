//! The list of the games, with the best result of each.

use lifeboard::life::count::{counted, grouped};
use lifeboard::life::{Cells, Result, Rule};
use lifeboard::play::{BuiltInPuzzle, Level, Round};
use lifeboard::seed::Start;

use super::entry::{PuzzleEntry, Series, built_in};
use super::memory::{MOST_STARS, PlayMemory, stars};
use super::{puzzle, rounds};
use crate::dashboard::context::{Context, Input, Layer, Message, Response, Screen};
use crate::dashboard::document::BoardMaker;
use crate::dashboard::input::{Action, KeyContext, LEAPS, UP_AND_DOWN};
use crate::dashboard::jobs::Job;
use crate::dashboard::offer::{CLOSE, Offer, button, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Field, Item, Picker, PickerEvent, PickerText, RowLabel};
use crate::dashboard::wording::rule_name;

#[derive(Clone, Copy, PartialEq)]
pub enum Game {
    Rounds(Level),
    /// The built-in puzzle with this number.
    Puzzle(usize),
    EndlessParents,
}

#[derive(Clone, PartialEq)]
struct GameRow {
    game: Game,
    name: String,
    /// The best result, in brief.
    result: String,
    is_done: bool,
}

struct GameList {
    picker: Picker<GameRow>,
    memory: PlayMemory,
    /// The job that is making the chosen puzzle.
    making: Option<Job<Result<PuzzleEntry>>>,
}

/// Opens the list on `last_played`, or else on the first game that is still to be done.
pub fn open(last_played: Option<Game>, memory: PlayMemory, context: &mut Context) {
    let levels = Level::ALL.into_iter().map(Game::Rounds);
    let puzzles = BuiltInPuzzle::all().iter().map(|it| Game::Puzzle(it.number));
    let games = levels.chain(puzzles).chain([Game::EndlessParents]);
    let rows = Vec::from_iter(games.map(|game| GameRow::of(game, &memory)));
    // Somebody who has gone on to the puzzles is not sent back to the rounds.
    let is_for_puzzles = !memory.results().puzzles.is_empty() || !Round::suits(rule_of(context));
    let is_due = |row: &GameRow| match (last_played, row.game) {
        (Some(last), game) => last == game,
        (None, Game::Rounds(_)) if is_for_puzzles => false,
        (None, _) => !row.is_done,
    };
    let chosen = rows.iter().position(is_due).unwrap_or(0);
    let mut list = GameList { picker: Picker::new(Field::default()), memory, making: None };
    list.picker.has_focus = false;
    list.picker.preview.holds_still = true;
    list.picker.set_items(rows, chosen);
    list.preview(context);
    context.services.open(list);
}

fn rule_of(context: &Context) -> &Rule {
    &context.timeline().snapshot().rule
}

impl GameRow {
    fn of(game: Game, memory: &PlayMemory) -> Self {
        let (name, result, is_done) = match game {
            Game::Rounds(level) => {
                let streak = memory.results().streaks.get(level.name()).copied();
                let result = streak.map(|rounds| format!("{} in a row", grouped(rounds)));
                (level.name().into(), result, streak.is_some_and(|rounds| rounds >= 3))
            }
            Game::Puzzle(number) => {
                let name = &built_in(number).name;
                let best = memory.best_of(name);
                (format!("{number:>2} {name}"), best.map(|best| stars(best.stars)), best.is_some())
            }
            Game::EndlessParents => {
                let last = memory.results().last_parent;
                ("Endless parents".into(), (last > 0).then(|| grouped(last)), false)
            }
        };
        Self { game, name, result: result.unwrap_or_default(), is_done }
    }
}

impl Item for GameRow {
    const COLUMNS: u16 = 28;
    const IS_USED_BY_ONE_CLICK: bool = true;

    fn label(&self) -> RowLabel {
        RowLabel { name: self.name.clone(), detail: self.result.clone(), role: Role::Text }
    }

    fn heading(&self) -> &str {
        if let Game::Rounds(_) = self.game { rounds::TITLE } else { "Puzzles" }
    }
}

impl GameList {
    fn game(&self) -> Option<Game> {
        self.picker.chosen().map(|row| row.game)
    }

    /// Shows a sample of a round, or the cells that a puzzle starts with or asks for.
    fn preview(&mut self, context: &Context) {
        let resources = context.settings.resources_on_the_side();
        let snapshot = match self.game() {
            Some(Game::Rounds(level)) => {
                Round::new(rule_of(context), level, 1).ok().map(|it| it.now)
            }
            Some(Game::Puzzle(number)) => {
                let puzzle = built_in(number);
                let cells = puzzle.cells.union(puzzle.goal.target().unwrap_or(&Cells::default()));
                puzzle.start_of(&cells, &resources).ok().filter(|_| !cells.is_empty())
            }
            _ => None,
        };
        let maker = snapshot.map(|it| BoardMaker::making(|_| Ok(Start::bare(it))));
        self.picker.preview.load(maker, context);
    }

    fn describe(&self, game: Game, context: &Context) -> Vec<Message> {
        let (task, terms) = match game {
            Game::Rounds(_) if !Round::suits(rule_of(context)) => {
                return vec![(Round::NEEDS_CAUSES.into(), Role::Warning)];
            }
            Game::Rounds(level) => {
                let cells =
                    if level == Level::OneCell { "if one cell is" } else { "which cells are" };
                let rule = rule_name(&rule_of(context).without_history());
                (
                    format!("Say {cells} alive in the next generation."),
                    format!("The rule is {rule}."),
                )
            }
            Game::Puzzle(number) => {
                let puzzle = built_in(number);
                let best = self.memory.best_of(&puzzle.name);
                let best =
                    best.map(|best| format!(" Your best is {}.", grouped(best.score.count())));
                let par = puzzle.score_of_the_par().in_words();
                (
                    puzzle.task.clone(),
                    format!("Par, the score to aim for, is {par}.{}", best.unwrap_or_default()),
                )
            }
            Game::EndlessParents => (
                "Find cells that become a target in one step. There is always another.".into(),
                "The solver makes each puzzle, and sets its par.".into(),
            ),
        };
        vec![(task, Role::Text), (terms, Role::Muted)]
    }

    /// Returns how far the player has got with the built-in puzzles.
    fn progress(&self) -> Message {
        let all = BuiltInPuzzle::all();
        let bests =
            Vec::from_iter(all.iter().filter_map(|it| self.memory.best_of(&it.puzzle.name)));
        let won: u64 = bests.iter().map(|best| u64::from(best.stars)).sum();
        let text = match bests.len() {
            0 => "A puzzle gives one star if solved, two at par, and three with no hint.".into(),
            solved => format!(
                "You have solved {solved} of {}, and won {won} of {}.",
                counted(all.len() as u64, "puzzle"),
                counted(all.len() as u64 * u64::from(MOST_STARS), "star")
            ),
        };
        (text, Role::Muted)
    }
}

impl Layer for GameList {
    fn key_context(&self) -> KeyContext {
        KeyContext::List
    }

    fn offers(&self, context: &Context) -> Vec<Offer> {
        let is_unsuited =
            matches!(self.game(), Some(Game::Rounds(_))) && !Round::suits(rule_of(context));
        vec![
            hint(UP_AND_DOWN, "choose"),
            unshown(LEAPS),
            button(&[Action::Confirm], "Play").disabled_if(is_unsuited, Round::NEEDS_CAUSES),
            CLOSE,
        ]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        // So few games need no filter.
        if matches!(input, Input::Text(_) | Input::Paste(_)) {
            return Response::Handled;
        }
        let event = self.picker.handle(input, context);
        self.picker.has_focus = false;
        match (event, self.game()) {
            (PickerEvent::Choice, _) => self.preview(context),
            (PickerEvent::Action(Action::Confirm), Some(Game::Rounds(level))) => {
                match rounds::open(level, self.memory.clone(), context) {
                    Ok(()) => return Response::Close,
                    Err(error) => context.services.complain(&error),
                }
            }
            (PickerEvent::Action(Action::Confirm), Some(Game::Puzzle(number))) => {
                self.making = Some(PuzzleEntry::make(Series::BuiltIn(number), context))
            }
            (PickerEvent::Action(Action::Confirm), Some(Game::EndlessParents)) => {
                let series = Series::endless_after(self.memory.results().last_parent);
                self.making = Some(PuzzleEntry::make(series, context))
            }
            (PickerEvent::Action(Action::Cancel), _) => return Response::Close,
            _ => {}
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        self.picker.update(context);
        match Job::take_result(&mut self.making) {
            Some(Ok(entry)) => {
                puzzle::open(entry, self.memory.clone(), context);
                return false;
            }
            Some(Err(error)) => context.services.complain(&error),
            None => {}
        }
        true
    }

    fn is_waiting(&self) -> bool {
        self.making.is_some()
    }

    fn draw(&self, screen: &mut Screen) {
        let chosen = self.picker.chosen();
        let text = PickerText {
            title: "Play".into(),
            placeholder: "Choose a game. Your own board waits until you come back.",
            status: Some(self.progress()),
            preview_title: chosen.map(|row| row.name.trim().to_owned()).unwrap_or_default(),
            paragraphs: chosen
                .map(|row| self.describe(row.game, screen.context))
                .unwrap_or_default(),
            ..PickerText::default()
        };
        self.picker.draw(screen, text);
    }
}
