//! The two boxes in which the user types a seed and a number of generations to run it for.
//!
//! After each change, a background job reads the text as a seed, and the board shows a preview of
//! the result. The run itself does not change until the user submits the seed. The text may also be
//! the path of a folder or of a saved hunt, which is then opened as a list.

mod choices;
mod draw;
mod earlier;
mod facts;
mod opening;
mod reading;

use std::sync::Arc;

use choices::Choices;
use lifeboard::format::{Question, ReadingChoice};
use lifeboard::life::count::grouped;
use lifeboard::life::{Error, Point};
use lifeboard::seed::complete::Suggestions;
use lifeboard::seed::{SeedKind, Start};
pub use opening::{
    open, open_at, open_for_a_file, open_for_a_question, open_for_cells, open_for_the_count,
    open_with, open_with_a_digit,
};
use reading::{ReadText, without_a_count};
use tui_input::InputRequest;

use crate::config::count;
use crate::dashboard::area::{PADDING, take_top};
use crate::dashboard::context::{Context, Input, Layer, Request, Response, Screen, Stage};
use crate::dashboard::document::{A_SOUP, Camera, Loaded, Scene, SpeedChoice};
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::jobs::Job;
use crate::dashboard::offer::{Offer, button, hint, unshown};
use crate::dashboard::panes::seed::Focus;
use crate::dashboard::panes::stats;
use crate::dashboard::settings::Settings;
use crate::dashboard::target::Target;
use crate::dashboard::widgets::Field;
use crate::dashboard::workspace::Workspace;
use crate::dashboard::zoom::Zoom;

#[derive(Default)]
struct SeedBox {
    focus: Focus,
    seed: Field,
    /// A paste that is too long for the field, or has several lines. It stands in for the field.
    pasted: Option<Arc<str>>,
    generations: Field,
    /// The speed that the user has set while the box was open.
    speed: Option<SpeedChoice>,
    /// The job that is reading the present text as a seed.
    reading: Option<Job<ReadText>>,
    /// A number of generations that was typed at the end of the seed's text, as in `glider 100`.
    /// The generations box shows it at once, and gets it when the user leaves the seed.
    count_in_the_seed: Option<u64>,
    /// The action that submits the seed, if the user has asked for it before the text was read. It
    /// is `Confirm`, `OpenPaused` or `Stamp`.
    submitted_by: Option<Action>,
    /// What the board shows for the text. See `ReadText::board`.
    preview: Option<SeedPreview>,
    /// What the user has said so far about how to read the text.
    choice: ReadingChoice,
    /// All that the text could mean, if that is more than one thing.
    choices: Option<Choices>,
    /// Why the text can't be read as a seed.
    problem: Option<Error>,
    /// Whether the user has pressed Enter on a faulty text. Until then, a problem may only be that
    /// they have not finished.
    was_refused: bool,
    suggestions: Suggestions,
    /// Whether the user has asked for the files that the text could become.
    shows_candidates: bool,
    /// While the user goes through earlier seeds, this holds how many steps back they are, and the
    /// text that was in the box before they began.
    recall: Option<(usize, Arc<str>)>,
}

struct SeedPreview {
    start: Start,
    scene: Scene,
    camera: Camera,
}

impl SeedPreview {
    fn of(Loaded { start, scene }: Loaded, settings: &Settings) -> Self {
        let board = settings.layout.board;
        let camera = match scene.bounds {
            Some(_) => Camera::framing(&scene, start.kind, board),
            // Until there are cells, numbered tiles show where they would go.
            None => Camera::at(Point::ORIGIN, Zoom::TILES, &scene.snapshot.rule),
        };
        Self { start, scene, camera }
    }

    fn name(&self) -> Option<&str> {
        if self.start.kind == SeedKind::Soup { Some(A_SOUP) } else { self.start.description.name() }
    }
}

impl Layer for SeedBox {
    fn key_context(&self) -> KeyContext {
        KeyContext::Text
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        let is_a_puzzle = self.preview.as_ref().is_some_and(|it| it.start.puzzle.is_some());
        vec![
            button(&[Action::Confirm], if is_a_puzzle { "Play" } else { "Run" }),
            button(&[Action::OpenPaused], "Open paused"),
            button(&[Action::Stamp], "Add to the board"),
            hint(&[Action::NextReading], "other reading")
                .disabled_if(self.choices.is_none(), "This text can be read in only one way."),
            hint(
                &[Action::NextField],
                match self.focus {
                    _ if self.has_candidates() => "complete",
                    Focus::Seed => "generations",
                    Focus::Generations => "seed",
                },
            ),
            if self.do_arrows_choose() {
                hint(&[Action::Previous, Action::Next], "choose")
            } else {
                hint(&[Action::Previous], "earlier seeds")
            },
            unshown(&[Action::Next, Action::Faster, Action::Slower]),
            button(&[Action::Cancel], "Cancel"),
        ]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match (input, self.focus) {
            (Input::Action(Action::Cancel), _) => return self.close(&mut context.workspace),
            (Input::Action(action @ (Action::Confirm | Action::OpenPaused | Action::Stamp)), _) => {
                self.submitted_by = Some(*action)
            }
            (Input::Action(Action::NextField), Focus::Seed) => self.complete_or_go_on(context),
            (Input::Action(Action::NextField), Focus::Generations) => self.focus = Focus::Seed,
            (Input::Action(Action::NextReading), _) => self.choose_a_neighbour(true, context),
            (Input::Action(action @ (Action::Faster | Action::Slower)), _) => {
                let shown = self.speed_shown(context);
                let speed = if *action == Action::Faster { shown.faster() } else { shown.slower() };
                self.speed = Some(speed);
                context.workspace.document.playback.set_speed(speed);
            }
            // The only other actions on offer are `Previous` and `Next`.
            (Input::Action(action), _) if self.do_arrows_choose() => {
                self.choose_a_neighbour(*action == Action::Next, context)
            }
            (Input::Action(action), _) => self.recall(*action == Action::Previous, context),
            (Input::Text(request), Focus::Seed) => self.edit_seed(*request, context),
            (Input::Text(request), Focus::Generations) => _ = self.generations.edit(*request),
            (Input::Paste(text), Focus::Generations) => self.generations.paste(text),
            (Input::Paste(text), _) if self.pasted.is_none() && Field::can_hold(text) => {
                self.seed.paste(text);
                self.read_the_new_text(context);
            }
            (Input::Paste(text), _) => self.set_text(text.as_str().into(), context),
            (Input::Mouse(mouse), _) => match mouse.target {
                _ if !mouse.is_a_press() => {}
                Target::Field(field) if field == self.focus as usize => {
                    let column = mouse.pointer.position.x;
                    self.focused_field().put_the_cursor_at(column, mouse.area.inner(PADDING));
                }
                Target::Field(field) => self.focus_on(field),
                Target::Row(row) => self.take_the_row(row, context),
                Target::Seed(example) => self.take(example, context),
                Target::PopUp => {}
                // The preview is a part of what is being typed, and not a way out.
                Target::Board if self.preview.is_some() => {}
                _ => return self.close(&mut context.workspace),
            },
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        if let Some(ReadText { board, problem, count, suggestions }) =
            Job::take_result(&mut self.reading)
        {
            self.problem = problem;
            self.count_in_the_seed = count;
            self.suggestions = suggestions;
            self.was_refused = false;
            self.preview = board.map(|loaded| SeedPreview::of(loaded, &context.settings));
            self.note_the_choices();
        }
        let submitted_by = self.submitted_by.take_if(|_| self.reading.is_none());
        if self.reading.is_none() && (submitted_by.is_some() || self.focus == Focus::Generations) {
            self.move_the_count();
        }
        !submitted_by.is_some_and(|action| self.submit(action, context))
    }

    fn is_waiting(&self) -> bool {
        self.reading.is_some()
    }

    fn arrange<'a>(&'a self, context: &'a Context, stage: &mut Stage<'a>) {
        if let Some(preview) = &self.preview {
            *stage = Stage::preview(&preview.scene, &preview.camera, preview.name(), context);
        }
        stage.stats = Some(Box::new(|screen, mut area, _| match &self.preview {
            Some(preview) if preview.scene.bounds.is_some() => {
                facts::draw_preview(screen, preview, area)
            }
            Some(_) => facts::draw_examples(screen, area),
            None => {
                stats::draw_figures(screen, take_top(&mut area, 2));
                take_top(&mut area, 1);
                facts::draw_examples(screen, area);
            }
        }));
        stage.speed = Some(self.speed_shown(context));
        stage.banner = self.banner(context).or_else(|| self.advice_on_the_count());
        // If the layout has no place for the boxes, they are drawn over the foot of the board.
        stage.covered_rows = context.settings.layout.boxes().0.height
            - context.settings.layout.seed.height
            + self.choices.as_ref().map_or(0, Choices::height);
    }

    fn draw(&self, screen: &mut Screen) {
        screen.tool_bar();
        self.draw_boxes(screen);
    }
}

impl SeedBox {
    /// Takes a count off the end of the seed's text, and puts it in the generations box.
    fn move_the_count(&mut self) {
        let text = self.text();
        if let Some((seed, count)) = self.count_in_the_seed.take().and(without_a_count(&text)) {
            self.seed = Field::new(seed);
            self.generations = Field::selected(&grouped(count));
        }
    }

    fn text(&self) -> Arc<str> {
        self.pasted.clone().unwrap_or_else(|| self.seed.text().into())
    }

    /// Returns the speed at which Enter would run the board.
    fn speed_shown(&self, context: &Context) -> SpeedChoice {
        match (self.speed, &self.preview) {
            (Some(speed), _) => speed,
            (_, Some(SeedPreview { start, scene, .. })) => {
                context.speed_for(start.kind, &start.description, scene.population)
            }
            _ => context.workspace.document.playback.speed_choice(),
        }
    }

    fn set_text(&mut self, text: Arc<str>, context: &mut Context) {
        if Field::can_hold(&text) {
            self.seed = Field::new(text.trim());
            self.pasted = None;
        } else {
            self.seed = Field::default();
            self.pasted = Some(text);
        }
        self.read_the_new_text(context);
    }

    fn focused_field(&mut self) -> &mut Field {
        match self.focus {
            Focus::Seed => &mut self.seed,
            Focus::Generations => &mut self.generations,
        }
    }

    fn focus_on(&mut self, field: usize) {
        self.focus = if field == Focus::Seed as usize { Focus::Seed } else { Focus::Generations };
        self.seed.is_selected = true;
        self.generations.is_selected = true;
    }

    /// Takes the clicked row, which is an answer to the question or else one of the listed files.
    fn take_the_row(&mut self, row: usize, context: &mut Context) {
        let typed = self.seed.text();
        let folder = &typed[..typed.rfind(std::path::is_separator).map_or(0, |at| at + 1)];
        if self.question().is_some() {
            self.choose(row, context);
        } else if let Some(name) = self.suggestions.candidates.get(row) {
            self.take(&format!("{folder}{name}"), context);
        }
    }

    /// Puts a `text` that has been clicked in the box. Typing replaces it, unless it is a path.
    fn take(&mut self, text: &str, context: &mut Context) {
        self.focus = Focus::Seed;
        self.shows_candidates = true;
        self.set_text(text.into(), context);
        self.seed.is_selected = !text.contains(std::path::is_separator);
    }

    /// Returns whether the text is no seed yet, but the start of some files' paths.
    fn has_candidates(&self) -> bool {
        self.problem.is_some()
            && self.question().is_none()
            && !self.suggestions.candidates.is_empty()
    }

    /// Applies an editing key to the seed's field. Right or End at the end of the text accepts the
    /// completion, and typing or deleting discards a long paste.
    fn edit_seed(&mut self, request: InputRequest, context: &mut Context) {
        use InputRequest::{
            DeleteLine, DeleteNextChar, DeletePrevChar, GoToEnd, GoToNextChar, InsertChar,
        };
        let is_at_the_end = self.seed.input.cursor() == self.seed.text().chars().count();
        if matches!(request, GoToNextChar | GoToEnd)
            && is_at_the_end
            && self.accept_completion(context)
        {
            return;
        }
        // No seed starts with these, so they go on from the old text and don't replace it.
        if matches!(request, InsertChar('|' | ' ')) {
            self.seed.is_selected = false;
        }
        let drops_the_paste =
            matches!(request, InsertChar(_) | DeletePrevChar | DeleteNextChar | DeleteLine)
                && self.pasted.take().is_some();
        if self.seed.edit(request) || drops_the_paste {
            self.read_the_new_text(context);
        }
    }

    /// Completes the text, and returns whether there was a completion.
    fn accept_completion(&mut self, context: &mut Context) -> bool {
        self.suggestions
            .completion
            .take()
            .map(|whole| self.set_text(whole.into(), context))
            .is_some()
    }

    /// Completes the text or goes to the other box, as Tab does. An unfinished path keeps the
    /// focus, as it would in a shell.
    fn complete_or_go_on(&mut self, context: &mut Context) {
        self.shows_candidates = match &self.problem {
            _ if self.question().is_some() => false,
            _ if self.reading.is_some() => self.seed.text().contains(std::path::is_separator),
            Some(problem) => problem.has_file() || !self.suggestions.candidates.is_empty(),
            None => false,
        };
        let has_completed = self.problem.is_some() && self.accept_completion(context);
        if !self.shows_candidates && !has_completed {
            self.focus = Focus::Generations;
            self.generations.is_selected = true;
        }
    }

    /// Returns the choices, if the text can't be read until one has been made.
    fn question(&self) -> Option<&Choices> {
        self.choices.as_ref().filter(|choices| choices.is_a_question())
    }

    /// Returns whether Up and Down go through the answers. Once the user has begun to go through
    /// earlier seeds, they go on doing that.
    fn do_arrows_choose(&self) -> bool {
        self.question().is_some() && self.recall.is_none()
    }

    /// Reads the text again in the way of the answer after the chosen one, or before it.
    fn choose_a_neighbour(&mut self, is_after: bool, context: &mut Context) {
        if let Some(index) = self.choices.as_ref().map(|choices| choices.neighbour(is_after)) {
            self.choose(index, context);
        }
    }

    fn choose(&mut self, index: usize, context: &mut Context) {
        if let Some(choice) = self.choices.as_mut().and_then(|choices| choices.choose(index)) {
            self.recall = None;
            self.read(choice, context);
        }
    }

    /// Forgets what was known about the old text, and starts to read the new one unless it is
    /// empty.
    fn read_the_new_text(&mut self, context: &mut Context) {
        self.choices = None;
        self.recall = None;
        self.submitted_by = None;
        self.suggestions.completion = None;
        if self.text().trim().is_empty() {
            self.reading = None;
            self.preview = None;
            self.problem = None;
            self.suggestions = Suggestions::default();
            self.count_in_the_seed = None;
        } else {
            self.read(ReadingChoice::default(), context);
        }
    }

    fn read(&mut self, choice: ReadingChoice, context: &mut Context) {
        self.choice = choice.clone();
        self.reading = Some(reading::start(self.text(), choice, context));
    }

    /// Takes up the question that reading the text has raised, or else its alternatives.
    fn note_the_choices(&mut self) {
        if let Some(question) = self.problem.as_ref().and_then(Question::of) {
            self.choices = Some(Choices::of_question(question.clone(), self.choice.clone()));
            // An Enter that came before the question was no answer to it.
            self.submitted_by = None;
        } else if let (None, Some(SeedPreview { start, .. })) = (&self.choices, &self.preview) {
            self.choices =
                Choices::of_alternatives(start.alternatives.clone(), self.choice.clone());
        }
    }

    /// Closes the box. Its text can still be recalled afterwards.
    fn close(&self, workspace: &mut Workspace) -> Response {
        workspace.remember_seed(self.text());
        Response::Close
    }

    /// Starts, stamps or browses what has been typed, as `action` says. Returns whether the box
    /// should close.
    fn submit(&mut self, action: Action, context: &mut Context) -> bool {
        let typed = Some(self.generations.text().trim()).filter(|text| !text.is_empty());
        let Ok(generations) = typed
            .map(count::parse)
            .transpose()
            .inspect_err(|error| context.services.complain(error))
        else {
            self.focus = Focus::Generations;
            return false;
        };
        if self.question().is_some_and(Choices::is_unanswered) {
            self.choose(0, context);
            return false;
        }
        if self.problem.is_some() && self.suggestions.browsable.is_none() {
            self.focus = Focus::Seed;
            self.was_refused = true;
            return false;
        }
        match (self.suggestions.browsable.take(), self.preview.take()) {
            (Some(browsable), _) => context.services.request(Request::Browse(browsable)),
            (_, Some(preview)) if action == Action::Stamp => {
                context.services.request(Request::Float(preview.start.into()))
            }
            (_, Some(SeedPreview { start, scene, .. })) if start.puzzle.is_some() => {
                context.start_seed(Loaded { start, scene })
            }
            (_, Some(SeedPreview { start, scene, .. })) => {
                let is_typed = start.is_spelt_out;
                let mut run = context.run_of(start);
                run.seed.is_typed = is_typed;
                run.seed.typed = Some(self.text());
                context.workspace.document.begin_an_undo_step();
                context.start(run, scene);
                context.workspace.document.run_for(generations, context.services.now);
                if let Some(speed) = self.speed {
                    context.workspace.document.playback.set_speed(speed);
                }
                if action == Action::OpenPaused {
                    context.workspace.document.pause();
                }
            }
            // With no seed, the count is for the board as it is.
            (_, None) if action == Action::Confirm => {
                context.workspace.document.run_for(generations, context.services.now)
            }
            (_, None) => {}
        }
        context.workspace.remember_seed(self.text());
        true
    }
}

#[cfg(test)]
mod tests;
