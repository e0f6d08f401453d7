//! The questions that take one line to answer.

use tui_input::InputRequest;

use crate::config::BoardChoice;
use crate::dashboard::input::Action;
use crate::dashboard::simulation::saver::Save;
use crate::dashboard::state::{App, Field, Mode, Prompt, Question};
use crate::engine::Snapshot;
use crate::life::{Error, GENERATION_LIMIT, NAMED_RULES, Result, Rule, count};
use crate::seed::expand_path;

impl App {
    pub(super) fn ask(&mut self, question: Question) {
        let offer = match question {
            Question::Generation => {
                self.playback.stop_at.map(|stop| stop.to_string()).unwrap_or_default()
            }
            Question::Rule => self.timeline.snapshot().rule.to_string(),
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
            (Action::Previous | Action::Next, Question::Rule) => {
                prompt.answer =
                    Field::selected(neighbouring_rule(prompt.answer.text(), action == Action::Next))
            }
            _ => {}
        }
        self.mode = Mode::Prompt(prompt);
    }

    fn answer(&mut self, question: &Question, text: &str) -> Result<()> {
        match question {
            Question::Generation => self.pause_at(self.generation_meant(text)?),
            Question::Rule => {
                let next = Snapshot { rule: text.parse()?, ..self.timeline.snapshot().clone() };
                next.check(self.settings.resources())?;
                self.jobs.cancel_load();
                self.timeline.set_rule(next.rule, self.camera);
            }
            Question::TorusSize => self.change_universe(text.parse::<BoardChoice>()?),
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

/// The named rule after or before the one in `text`.
fn neighbouring_rule(text: &str, forwards: bool) -> &'static str {
    let mut rules = NAMED_RULES.to_vec();
    rules.dedup_by_key(|(_, notation)| *notation);
    let current = text.parse::<Rule>().ok().and_then(|rule| rule.name());
    let at = rules.iter().position(|(name, _)| Some(*name) == current);
    rules[at.map_or(0, |at| at + if forwards { 1 } else { rules.len() - 1 }) % rules.len()].0
}
