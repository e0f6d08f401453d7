//! A question that takes one line to answer.

use super::text::wrapped;
use super::{Field, Screen};
use crate::dashboard::context::Context;
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::layer::{BACK, Input, Layer, Offer, Response, hint};
use crate::dashboard::layout::{PADDING, take_top};
use crate::dashboard::render::Role;
use crate::life::Result;
use crate::life::text::name_key;

type Advice = Box<dyn Fn(&Context, &str) -> String>;
type Answer = Box<dyn Fn(&mut Context, &str) -> Result<()>>;

pub struct Prompt {
    title: &'static str,
    pub field: Field,
    /// The text below the field, which may depend on what has been typed.
    pub advice: Advice,
    answer: Answer,
    /// What was wrong with the last answer.
    pub problem: Option<String>,
    /// A heading, and the usual answers with their meanings. Up and Down go through them.
    pub choices: (&'static str, &'static [(&'static str, &'static str)]),
    /// Whether the first character is the answer, as for a yes or no.
    pub needs_no_enter: bool,
    /// What to say if the dashboard ends while it is open.
    pub if_left: Option<String>,
}

impl Prompt {
    /// The field starts with `offer` selected. If `answer` fails, the prompt stays open and says why.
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
            choices: ("", &[]),
            needs_no_enter: false,
            if_left: None,
        }
    }

    /// The row of the choice whose name starts with what has been typed.
    fn chosen(&self) -> Option<usize> {
        let typed = Some(name_key(self.field.text())).filter(|typed| !typed.is_empty())?;
        self.choices.1.iter().position(|(name, _)| name.starts_with(&typed))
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
        match self.choices.1 {
            [] => vec![hint(&[Action::Confirm], "confirm").hinted_if(!self.needs_no_enter), BACK],
            _ => vec![
                hint(&[Action::Previous, Action::Next], "choose"),
                hint(&[Action::Confirm], "apply"),
                BACK,
            ],
        }
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match input {
            Input::Action(Action::Cancel) => return Response::Close,
            Input::Action(Action::Confirm) => return self.submit(context),
            Input::Action(action) => {
                let rows = self.choices.1.len();
                let step = if *action == Action::Next { 1 } else { rows - 1 };
                self.field = Field::selected(
                    self.choices.1[self.chosen().map_or(0, |row| (row + step) % rows)].0,
                );
            }
            Input::Text(request) => _ = self.field.edit(*request),
            Input::Paste(text) => self.field.paste(text),
            Input::Mouse(_) => return Response::Handled,
        }
        (self.problem, self.if_left) = (None, self.if_left.take().filter(|_| self.needs_no_enter));
        let is_answered =
            self.needs_no_enter && matches!(input, Input::Text(_)) && !self.field.text().is_empty();
        if is_answered { self.submit(context) } else { Response::Handled }
    }

    fn draw(&self, screen: &mut Screen) {
        const WIDTH: u16 = 58;
        const MOST_ROWS: usize = 20;
        let (layout, (heading, choices)) = (screen.context.layout, self.choices);
        let advice = || ((self.advice)(screen.context, self.field.text().trim()), Role::Muted);
        let (text, role) =
            self.problem.clone().map_or_else(advice, |problem| (problem, Role::Warning));
        let width = layout.popup(WIDTH, 3).inner(PADDING).width;
        let list_rows = if choices.is_empty() { 0 } else { choices.len() + 1 };
        let rows = 3 + list_rows + wrapped(&text, width.into()).len().min(MOST_ROWS);
        let mut inner =
            screen.pop_up(screen.pane(self.title, true), layout.popup(WIDTH, rows as u16));
        self.field.draw(screen, "", None, true, take_top(&mut inner, 1));
        let mut list = take_top(&mut inner, list_rows as u16);
        screen.line(&mut list, format!("{:10}{heading}", ""), Role::Muted);
        for (row, (name, meaning)) in choices.iter().enumerate() {
            let line = format!(" {name:<9}{meaning:<0$}", usize::from(width).saturating_sub(10));
            screen.line(
                &mut list,
                line,
                if self.chosen() == Some(row) { Role::Chosen } else { Role::Text },
            );
        }
        screen.paragraph(&mut inner, &text, role);
    }

    fn leave(&mut self, context: &mut Context) {
        self.if_left.take().into_iter().for_each(|text| context.tell(text));
    }
}
