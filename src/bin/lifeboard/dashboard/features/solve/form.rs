//! The form that asks what oscillator or spaceship is wanted.

use std::cell::RefCell;
use std::rc::Rc;

use lifeboard::life::{Error, Rect, Result, Size, Template};
use lifeboard::solve::{Query, WantedSymmetry};

use super::finder::{self, Brief};
use super::subject;
use crate::config::{count, movement};
use crate::dashboard::area::{Area, take_bottom, take_left, take_top, top_of};
use crate::dashboard::context::{Context, Input, Layer, Response, Screen};
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::offer::{Offer, button, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::target::Target;
use crate::dashboard::text::width;
use crate::dashboard::widgets::Field;

const WIDTH: u16 = 74;
const HEIGHT: u16 = 17;
const LABEL_COLUMNS: u16 = 12;
const FIELD_COLUMNS: u16 = 15;
const ANY: &str = "any";

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Oscillator,
    Spaceship,
}

/// A line of the form.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    Period,
    Movement,
    Symmetry,
    MostCells,
    Box,
}

impl Line {
    const ALL: [Self; 5] =
        [Self::Period, Self::Movement, Self::Symmetry, Self::MostCells, Self::Box];

    /// Returns its label, and what it means.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Period => ("Period", "generations until its shape is back"),
            Self::Movement => ("Movement", "cells right and down in that time"),
            Self::Symmetry => ("Symmetry", "one makes the search far quicker"),
            Self::MostCells => ("Most cells", "how many live cells it may have"),
            Self::Box => ("Box", "the room for it, across and down"),
        }
    }

    /// Returns the usual answers, with their meanings.
    fn choices(self) -> Vec<(&'static str, &'static str)> {
        match self {
            Self::Period => vec![
                ("1", "a still life"),
                ("2", "as the blinker"),
                ("3", "as the pulsar"),
                ("4", "as the glider"),
                ("5", "slow to find"),
            ],
            Self::Movement => vec![
                ("0,0", "it stays"),
                ("1,1", "as the glider"),
                ("0,-1", "one cell up"),
                ("2,0", "two to the right"),
            ],
            Self::Symmetry => {
                WantedSymmetry::all().map(|(_, word, meaning)| (word, meaning)).collect()
            }
            Self::MostCells => {
                vec![(ANY, "no limit"), ("12", "tiny"), ("25", "small"), ("50", "middling")]
            }
            Self::Box => vec![
                ("6x6", "soon searched through"),
                ("12x12", "room for most small ones"),
                ("16x5", "a strip, for a spaceship"),
                ("30x30", "roomy"),
            ],
        }
    }
}

/// The text of each line, as it was when the form for each [`Wanted`] was last used.
#[derive(Clone)]
pub struct WantedMemory(Rc<RefCell<[[String; 5]; 2]>>);

impl Default for WantedMemory {
    fn default() -> Self {
        let texts = [["3", "0,0", "none", ANY, "12x12"], ["4", "1,1", "none", ANY, "16x16"]];
        Self(Rc::new(RefCell::new(texts.map(|texts| texts.map(String::from)))))
    }
}

#[derive(Clone)]
struct Form {
    wanted: Wanted,
    memory: WantedMemory,
    /// The cells that the board gives. If there are none, the line for the box is asked.
    template: Option<Template>,
    fields: [Field; 5],
    focus: Line,
    problem: Option<String>,
}

pub fn open(
    wanted: Wanted,
    selection: Option<Rect>,
    memory: &WantedMemory,
    context: &mut Context,
) -> Result<()> {
    let template = subject::template(selection, context).transpose()?;
    let fields = memory.0.borrow()[wanted as usize].each_ref().map(|text| Field::selected(text));
    let memory = memory.clone();
    context.services.open(Form {
        wanted,
        memory,
        template,
        fields,
        focus: Line::Period,
        problem: None,
    });
    Ok(())
}

impl Form {
    /// Returns the lines that can be filled in.
    fn lines(&self) -> &'static [Line] {
        &Line::ALL[..Line::ALL.len() - usize::from(self.template.is_some())]
    }

    fn text(&self, line: Line) -> &str {
        self.fields[line as usize].text().trim()
    }

    fn focus_on(&mut self, line: Line) {
        self.focus = line;
        self.fields[line as usize].is_selected = true;
    }

    /// Moves the focus by so many lines, round from the last to the first.
    fn move_the_focus(&mut self, by: isize) {
        let lines = self.lines();
        self.focus_on(lines[(self.focus as isize + by).rem_euclid(lines.len() as isize) as usize]);
    }

    fn choose(&mut self, index: usize) {
        if let Some((text, _)) = self.focus.choices().get(index) {
            self.fields[self.focus as usize] = Field::selected(text);
        }
    }

    /// Takes the choice that is so many after the one in the field.
    fn go_through_the_choices(&mut self, by: isize) {
        let choices = self.focus.choices();
        let present = choices.iter().position(|(text, _)| *text == self.text(self.focus));
        self.choose(
            present.map_or(0, |at| (at as isize + by).rem_euclid(choices.len() as isize) as usize),
        );
    }

    /// Reads the text of `line`. If that fails, the focus goes there.
    fn read<T>(&mut self, line: Line, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        parse(self.text(line)).map_err(|error| {
            self.focus_on(line);
            error.prefixed(line.words().0)
        })
    }

    fn query(&mut self, context: &Context) -> Result<Query> {
        let mut query = match self.template.clone() {
            Some(template) => {
                let mut query = Query::new(template);
                query.space = context.timeline().space();
                query
            }
            None => Query::new(self.read(Line::Box, |text| {
                let size: Size = text.parse()?;
                Template::check_size(size.rect())?;
                let size = subject::with_room_round_it(size, context.timeline().space());
                Template::blank(subject::free_box(size, context))
            })?),
        };
        query.rule = context.timeline().snapshot().rule.clone();
        query.period = self.read(Line::Period, count::parse)?;
        query.movement = self.read(Line::Movement, movement::parse)?;
        query.symmetry = self.read(Line::Symmetry, str::parse)?;
        query.most_cells = self.read(Line::MostCells, |text| match text.parse() {
            Ok(most) => Ok(Some(most)),
            Err(_) if text.is_empty() || text.eq_ignore_ascii_case(ANY) => Ok(None),
            Err(_) => Err(Error::invalid("expected a number, or any")),
        })?;
        query.check().map(|()| query)
    }

    /// Returns the same form for another box.
    fn with(&self, template: &Template) -> Self {
        let mut form = self.clone();
        let Rect { width, height, .. } = template.area();
        match &mut form.template {
            Some(own) => *own = template.clone(),
            None => form.fields[Line::Box as usize] = Field::selected(&format!("{width}x{height}")),
        }
        form
    }

    fn submit(&mut self, context: &mut Context) -> Response {
        let query = match self.query(context) {
            Ok(query) => query,
            Err(error) => {
                self.problem = Some(error.to_string());
                return Response::Handled;
            }
        };
        self.memory.0.borrow_mut()[self.wanted as usize] =
            Line::ALL.map(|line| self.text(line).into());
        self.focus_on(self.focus);
        let form = self.clone();
        let ask_again = Rc::new(move |template: &Template, context: &mut Context| {
            context.services.open(form.with(template))
        });
        finder::open(
            Brief::List { query, is_in_its_place: self.template.is_some(), ask_again },
            context,
        );
        Response::Close
    }
}

impl Layer for Form {
    fn key_context(&self) -> KeyContext {
        KeyContext::Text
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        vec![
            hint(&[Action::Previous, Action::Next], "line"),
            hint(&[Action::PageUp, Action::PageDown], "usual answers"),
            unshown(&[Action::NextField]),
            button(&[Action::Confirm], "Search"),
            button(&[Action::Cancel], "Cancel"),
        ]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        if matches!(input, Input::Mouse(mouse) if !mouse.is_a_press()) {
            return Response::Handled;
        }
        self.problem = None;
        match input {
            Input::Action(Action::Cancel) => return Response::Close,
            Input::Action(Action::Confirm) => return self.submit(context),
            Input::Action(Action::Previous) => self.move_the_focus(-1),
            Input::Action(Action::PageUp) => self.go_through_the_choices(-1),
            Input::Action(Action::PageDown) => self.go_through_the_choices(1),
            Input::Action(_) => self.move_the_focus(1),
            Input::Text(request) => _ = self.fields[self.focus as usize].edit(*request),
            Input::Paste(text) => self.fields[self.focus as usize].paste(text),
            Input::Mouse(mouse) => match mouse.target {
                Target::Field(index) => self.focus_on(Line::ALL[index]),
                Target::Row(index) => self.choose(index),
                Target::Nothing => return Response::Close,
                _ => {}
            },
        }
        Response::Handled
    }

    fn draw(&self, screen: &mut Screen) {
        let title = match self.wanted {
            Wanted::Oscillator => "Find an oscillator",
            Wanted::Spaceship => "Find a spaceship",
        };
        let area = screen.context.settings.layout.popup(WIDTH, HEIGHT);
        screen.dim();
        let mut inner = screen.pop_up(screen.pane(title, true), area);
        screen.buttons(take_bottom(&mut inner, 1));
        for line in Line::ALL {
            self.draw_line(screen, line, take_top(&mut inner, 1));
        }
        take_top(&mut inner, 1);
        match &self.problem {
            Some(problem) => screen.paragraph(&mut inner, problem, Role::Warning),
            None => self.draw_the_choices(screen, inner),
        }
    }
}

impl Form {
    fn draw_line(&self, screen: &mut Screen, line: Line, mut row: Area) {
        let (label, mut meaning) = line.words();
        let has_focus = line == self.focus;
        if self.lines().contains(&line) {
            screen.add_target(row, Target::Field(line as usize));
        }
        screen.line(
            &mut take_left(&mut row, LABEL_COLUMNS),
            label,
            if has_focus { Role::Accent } else { Role::Strong },
        );
        let mut field = take_left(&mut row, FIELD_COLUMNS);
        take_left(&mut row, 1);
        match self.template.as_ref().filter(|_| line == Line::Box).map(Template::area) {
            Some(Rect { width, height, .. }) => {
                screen.line(&mut field, format!("{width}x{height}"), Role::Faint);
                meaning = "round the unknown or selected cells";
            }
            None => self.fields[line as usize].draw(screen, "", None, has_focus, field),
        }
        screen.line(&mut row, meaning, Role::Muted);
    }

    fn draw_the_choices(&self, screen: &mut Screen, mut area: Area) {
        let choices = self.focus.choices();
        let column = choices.iter().map(|(text, _)| width(text)).max().unwrap_or(0);
        for (index, (text, meaning)) in choices.into_iter().enumerate() {
            let role = if text == self.text(self.focus) { Role::Chosen } else { Role::Text };
            screen.add_target(top_of(area, 1), Target::Row(index));
            screen.line(&mut area, format!(" {text:column$}  {meaning} "), role);
        }
    }
}
