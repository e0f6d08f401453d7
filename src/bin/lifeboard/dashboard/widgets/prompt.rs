//! A question that takes one line to answer. The usual answers are listed, so that a click is
//! enough.

use lifeboard::life::Result;

use super::Field;
use crate::dashboard::area::{PADDING, take_bottom, take_top, top_of};
use crate::dashboard::context::{Context, Input, Layer, Response, Screen};
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::offer::{Offer, button, hint};
use crate::dashboard::render::Role;
use crate::dashboard::target::Target;
use crate::dashboard::text::{shortened, width, wrapped};

type Advice = Box<dyn Fn(&Context, &str) -> String>;
type Narrowing = Box<dyn Fn(&Context, &str) -> Vec<(String, String)>>;
type OnAnswer = Box<dyn Fn(&mut Context, &str) -> Result<()>>;

/// A pop-up that asks for one line of text.
pub struct Prompt {
    title: &'static str,
    pub field: Field,
    /// The text below the field, which may depend on what has been typed.
    pub advice: Advice,
    /// This is called with the trimmed text when the user confirms it.
    answer: OnAnswer,
    /// What was wrong with the last answer.
    pub problem: Option<String>,
    /// The usual answers, with their meanings. Up and Down go through them.
    pub choices: Vec<(String, String)>,
    /// What gives the choices anew for the text that has been typed, if there are too many to list.
    pub narrowing: Option<Narrowing>,
    /// The row of the choices that is in the field.
    chosen: Option<usize>,
    /// The word on the button that confirms.
    pub verb: &'static str,
    /// Whether the first character is the answer, as for a yes or no.
    pub needs_no_enter: bool,
    /// A message to print if the dashboard ends while the prompt is open. Unless `needs_no_enter`
    /// is set, it is dropped once the user changes the answer.
    pub if_left: Option<String>,
}

impl Prompt {
    /// Makes a prompt whose field starts with `offer` selected. If `answer` fails, the prompt stays
    /// open and says why.
    pub fn new(
        title: &'static str,
        offer: &str,
        advice: impl Into<String>,
        answer: impl Fn(&mut Context, &str) -> Result<()> + 'static,
    ) -> Self {
        let advice = advice.into();
        Self {
            title,
            field: Field::selected(offer),
            advice: Box::new(move |_, _| advice.clone()),
            answer: Box::new(answer),
            problem: None,
            choices: Vec::new(),
            narrowing: None,
            chosen: None,
            verb: "OK",
            needs_no_enter: false,
            if_left: None,
        }
    }

    fn choose(&mut self, row: usize) {
        self.field = Field::selected(&self.choices[row].0);
        self.chosen = Some(row);
    }

    fn submit(&mut self, context: &mut Context) -> Response {
        self.problem =
            (self.answer)(context, self.field.text().trim()).err().map(|it| it.to_string());
        if self.problem.is_some() { Response::Handled } else { Response::Close }
    }
}

impl Layer for Prompt {
    fn key_context(&self) -> KeyContext {
        KeyContext::Text
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        let choosing =
            (!self.choices.is_empty()).then_some(hint(&[Action::Previous, Action::Next], "choose"));
        choosing
            .into_iter()
            .chain([button(&[Action::Confirm], self.verb), button(&[Action::Cancel], "Cancel")])
            .collect()
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        let rows = self.choices.len();
        // The arrows go on from the answer that is in the field, if that is one of the choices.
        let in_the_field = self.choices.iter().position(|(answer, _)| answer == self.field.text());
        let current = self.chosen.or(in_the_field);
        match input {
            Input::Action(Action::Cancel) => return Response::Close,
            Input::Action(Action::Confirm) => return self.submit(context),
            Input::Action(_) if rows == 0 => return Response::Handled,
            Input::Action(Action::Next) => self.choose(current.map_or(0, |row| (row + 1) % rows)),
            // Of the actions that the prompt offers, only `Previous` is left.
            Input::Action(_) => self.choose((current.unwrap_or(0) + rows - 1) % rows),
            Input::Text(request) => {
                _ = self.field.edit(*request);
                self.chosen = None;
            }
            Input::Paste(text) => self.field.paste(text),
            Input::Mouse(mouse) => match mouse.target {
                Target::Row(row) if mouse.is_a_press() && row < rows => {
                    let is_the_second_click = self.chosen == Some(row);
                    self.choose(row);
                    if is_the_second_click || self.needs_no_enter {
                        return self.submit(context);
                    }
                }
                Target::Nothing if mouse.is_a_press() => return Response::Close,
                _ => return Response::Handled,
            },
        }
        if let (Input::Text(_) | Input::Paste(_), Some(narrowing)) = (input, &self.narrowing) {
            self.choices = narrowing(context, self.field.text().trim());
            self.chosen = None;
        }
        self.problem = None;
        self.if_left = self.if_left.take().filter(|_| self.needs_no_enter);
        let is_answered =
            self.needs_no_enter && matches!(input, Input::Text(_)) && !self.field.text().is_empty();
        if is_answered { self.submit(context) } else { Response::Handled }
    }

    fn draw(&self, screen: &mut Screen) {
        const WIDTH: u16 = 58;
        const MOST_ROWS: usize = 20;
        /// The rows for the borders, the field, and the buttons with a gap above them.
        const OTHER_ROWS: usize = 5;
        let layout = screen.context.settings.layout;
        let advice = || ((self.advice)(screen.context, self.field.text().trim()), Role::Muted);
        let (text, role) =
            self.problem.clone().map_or_else(advice, |problem| (problem, Role::Warning));
        let room = usize::from(layout.popup(WIDTH, 3).inner(PADDING).width);
        let list_rows = if self.choices.is_empty() { 0 } else { self.choices.len() + 1 };
        let rows = OTHER_ROWS + list_rows + wrapped(&text, room).len().min(MOST_ROWS);
        screen.dim();
        let mut inner =
            screen.pop_up(screen.pane(self.title, true), layout.popup(WIDTH, rows as u16));
        self.field.draw(screen, "", None, true, take_top(&mut inner, 1));
        screen.buttons(take_bottom(&mut inner, 1));
        screen.paragraph(&mut inner, &text, role);
        take_top(&mut inner, 1);
        let column =
            self.choices.iter().map(|(answer, _)| width(answer)).max().unwrap_or(0).min(room / 2);
        for (row, (answer, meaning)) in self.choices.iter().enumerate() {
            screen.add_target(top_of(inner, 1), Target::Row(row));
            let line = format!(" {:column$}  {meaning}", shortened(answer, column));
            screen.line(
                &mut inner,
                format!("{line:room$}"),
                if self.chosen == Some(row) { Role::Chosen } else { Role::Text },
            );
        }
    }

    fn leave(&mut self, context: &mut Context) {
        self.if_left.take().into_iter().for_each(|text| context.services.tell(text));
    }
}
