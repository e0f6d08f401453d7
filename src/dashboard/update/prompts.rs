//! The questions that take one line to answer.

use tui_input::InputRequest;

use crate::dashboard::edge_kinds::{self, EDGE_KINDS};
use crate::dashboard::input::Action;
use crate::dashboard::simulation::saver::Save;
use crate::dashboard::state::{App, Field, Mode, Prompt, Question};
use crate::life::{Error, GENERATION_LIMIT, Result, count};
use crate::seed::expand_path;

impl App {
    pub(super) fn ask(&mut self, question: Question) {
        let offer = match question {
            Question::Generation => {
                self.playback.stop_at.map(|stop| stop.to_string()).unwrap_or_default()
            }
            Question::Edges => {
                EDGE_KINDS[edge_kinds::row_of(self.timeline.space()).unwrap_or(0)].0.to_owned()
            }
            Question::TorusSize => {
                self.timeline.space().extent().unwrap_or(self.layout.window()).to_string()
            }
            Question::FileName => {
                self.pause();
                self.file_name()
            }
            Question::Overwrite(_) => String::new(),
        };
        self.mode =
            Mode::Prompt(Prompt { question, answer: Field::selected(&offer), problem: None });
    }

    pub(super) fn edit_answer(&mut self, request: InputRequest) {
        let Mode::Prompt(prompt) = &mut self.mode else { return };
        prompt.answer.edit(request);
        prompt.problem = None;
        // A yes or no needs no Enter.
        if matches!(prompt.question, Question::Overwrite(_)) && !prompt.answer.text().is_empty() {
            self.act_in_prompt(Action::Confirm);
        }
    }

    pub(super) fn act_in_prompt(&mut self, action: Action) {
        let Mode::Prompt(mut prompt) = std::mem::replace(&mut self.mode, Mode::Board) else {
            return;
        };
        match (action, &prompt.question) {
            (Action::Cancel, _) => return,
            (Action::Confirm, _) => {
                match self.answer(&prompt.question, prompt.answer.text().trim()) {
                    Ok(()) => return,
                    Err(error) => prompt.problem = Some(error.to_string()),
                }
            }
            (Action::Previous | Action::Next, Question::Edges) => {
                let (row, rows) = (edge_kinds::row_named(prompt.answer.text()), EDGE_KINDS.len());
                let row =
                    row.map_or(0, |row| row + if action == Action::Next { 1 } else { rows - 1 });
                (prompt.answer, prompt.problem) = (Field::selected(EDGE_KINDS[row % rows].0), None);
            }
            _ => {}
        }
        self.mode = Mode::Prompt(prompt);
    }

    fn answer(&mut self, question: &Question, text: &str) -> Result<()> {
        match question {
            Question::Generation => self.pause_at(self.generation_meant(text)?),
            Question::TorusSize => self.change_size(text)?,
            Question::Edges => self.change_edges(text)?,
            Question::FileName if text.is_empty() => {
                return Err(Error::invalid("give the file a name"));
            }
            Question::FileName => {
                let mut path = expand_path(text);
                if path.extension().is_none() {
                    path.set_extension("rle");
                }
                self.save_as(path);
            }
            Question::Overwrite(job) if text.eq_ignore_ascii_case("y") => {
                self.jobs.save(Save { may_overwrite: true, ..*job.clone() })
            }
            Question::Overwrite(_) => self.tell("Not saved"),
        }
        Ok(())
    }

    fn generation_meant(&self, text: &str) -> Result<u64> {
        let (now, first) = (self.timeline.generation(), self.timeline.first_generation());
        let generation = match (text.strip_prefix('+'), text.strip_prefix('-')) {
            (Some(ahead), _) => now + count::parse(ahead)?,
            (_, Some(back)) => now.saturating_sub(count::parse(back)?).max(first),
            _ => count::parse(text)?,
        };
        if generation < first {
            return Err(Error::invalid(format!(
                "this run starts at generation {}",
                count::grouped(first)
            )));
        }
        if generation > GENERATION_LIMIT {
            Err(Error::limit("that is past the generation limit of 2^62"))
        } else {
            Ok(generation)
        }
    }
}
