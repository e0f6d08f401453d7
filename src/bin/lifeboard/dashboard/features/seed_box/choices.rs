//! The ways in which the text in the seed box could be read, and the list that offers them.

use lifeboard::format::{Answer, Flag, Question, ReadingChoice};
use ratatui::text::Line;

use crate::dashboard::area::{Area, PADDING, take_top, top_of};
use crate::dashboard::context::Screen;
use crate::dashboard::render::Role;
use crate::dashboard::target::Target;
use crate::dashboard::text::shortened;
use crate::dashboard::wording::capitalised;

/// The most answers that are on the screen at once.
const MOST_ROWS: usize = 6;

pub struct Choices {
    /// What had been said about the text before these answers came up.
    earlier: ReadingChoice,
    /// What is in doubt. With `None` the text has been read, and the answers are only alternatives.
    doubt: Option<String>,
    answers: Vec<Answer>,
    /// The index of the answer that is being previewed.
    chosen: Option<usize>,
}

impl Choices {
    pub fn of_question(Question { doubt, answers }: Question, earlier: ReadingChoice) -> Self {
        Self { earlier, doubt: Some(doubt), answers, chosen: None }
    }

    /// Returns the choices among `answers`, of which the first has been read, if there are any.
    pub fn of_alternatives(answers: Vec<Answer>, earlier: ReadingChoice) -> Option<Self> {
        (!answers.is_empty()).then_some(Self { earlier, doubt: None, answers, chosen: Some(0) })
    }

    pub fn is_a_question(&self) -> bool {
        self.doubt.is_some()
    }

    pub fn is_unanswered(&self) -> bool {
        self.chosen.is_none()
    }

    /// Returns the index of the answer after the chosen one, or before it. They go round.
    pub fn neighbour(&self, is_after: bool) -> usize {
        let count = self.answers.len();
        self.chosen.map_or(0, |chosen| (chosen + if is_after { 1 } else { count - 1 }) % count)
    }

    pub fn label_of_the_next(&self) -> &str {
        &self.answers[self.neighbour(true)].label
    }

    /// Chooses an answer, and returns all that is then said about the text.
    pub fn choose(&mut self, index: usize) -> Option<ReadingChoice> {
        let answer = self.answers.get(index)?;
        self.chosen = Some(index);
        Some(self.earlier.with(&answer.flag))
    }

    /// Returns the lines that say what is in doubt, at the width of the list.
    fn doubt_in(&self, screen: &Screen, width: u16) -> Vec<Line<'static>> {
        let doubt = capitalised(self.doubt.clone().unwrap_or_default() + ".");
        screen.lines(&doubt, width.into(), Role::Text)
    }

    /// Returns how many rows of the board the list may cover, with a doubt of two lines.
    pub fn height(&self) -> u16 {
        if self.is_a_question() { self.answers.len().min(MOST_ROWS) as u16 + 4 } else { 0 }
    }

    /// Draws the question and its answers just above the `seed` box.
    pub fn draw(&self, screen: &mut Screen, seed: Area) {
        let doubt = self.doubt_in(screen, seed.inner(PADDING).width);
        let rows = self.answers.len().min(MOST_ROWS);
        let height = ((doubt.len() + rows) as u16 + 2).min(seed.y);
        let pane = Area { y: seed.y - height, height, ..seed };
        let mut block = screen.pane("Which is meant?", true);
        if rows < self.answers.len() {
            let count = screen.label(format!("{} in all", self.answers.len()), Role::Muted);
            block = block.title_bottom(Line::from(count).right_aligned());
        }
        screen.clear(pane);
        screen.add_target(pane, Target::PopUp);
        screen.render(block, pane);
        let mut inside = pane.inner(PADDING);
        // On a very low screen the answers matter more than the doubt.
        for line in doubt.into_iter().take(usize::from(inside.height).saturating_sub(rows)) {
            screen.render(line, take_top(&mut inside, 1));
        }
        let skipped = (self.chosen.unwrap_or(0) + 1).saturating_sub(inside.height.max(1).into());
        for (index, Answer { flag, label }) in
            self.answers.iter().enumerate().skip(skipped).take(rows)
        {
            let is_chosen = self.chosen == Some(index);
            let (bullet, role) =
                if is_chosen { ("(*)", Role::Chosen) } else { ("( )", Role::Accent) };
            let label = match flag {
                Flag::Rule(rule) => format!("{label}, {rule}"),
                _ => label.clone(),
            };
            screen.add_target(top_of(inside, 1), Target::Row(index));
            let text = shortened(&format!("{bullet} {label}"), inside.width.into());
            screen.line(&mut inside, text, role);
        }
    }
}
