//! The questions that take one line to answer.

use crate::config::BoardChoice;
use crate::dashboard::input::Action;
use crate::dashboard::simulation::saver::{Outcome, Save};
use crate::dashboard::state::{App, Effect, Field, Mode, Prompt, Question};
use crate::engine::Snapshot;
use crate::life::{Error, GENERATION_LIMIT, NAMED_RULES, Result, count};
use crate::seed::expand_path;

impl App {
    pub(super) fn ask(&mut self, question: Question) {
        let offer = match question {
            Question::Generation => {
                self.playback.stop_at.map(|stop| stop.to_string()).unwrap_or_default()
            }
            Question::Rule => self.scene.snapshot.rule.to_string(),
            Question::TorusSize => self.space().torus().unwrap_or(self.layout.window()).to_string(),
            Question::FileName => {
                self.pause();
                self.file_name()
            }
            Question::Overwrite(_) => String::new(),
        };
        self.mode =
            Mode::Prompt(Prompt { question, answer: Field::selected(&offer), problem: None });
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
                let now = Snapshot { rule: text.parse()?, ..self.scene.snapshot.clone() };
                now.check(self.settings.resources())?;
                if now.rule != self.scene.snapshot.rule {
                    self.mark_undo();
                    self.rewrite(now);
                }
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
                self.save(Save {
                    path,
                    may_overwrite: false,
                    now: self.scene.snapshot.clone(),
                    description: self.run.description.clone(),
                    trail: self.scene.trail.clone(),
                    theme: self.settings.theme,
                    colouring: self.settings.colouring,
                });
            }
            Question::Overwrite(job) if text.eq_ignore_ascii_case("y") => {
                self.save(Save { may_overwrite: true, ..*job.clone() })
            }
            Question::Overwrite(_) => self.tell("Not saved"),
        }
        Ok(())
    }

    fn generation_meant(&self, text: &str) -> Result<u64> {
        let (now, first) = (self.generation(), self.run.script.first().generation);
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

    fn save(&mut self, job: Save) {
        self.saves_under_way += 1;
        self.effects.push(Effect::Save(job.into()));
    }

    pub(super) fn receive_saved(&mut self, job: Box<Save>, outcome: Result<Outcome>) {
        self.saves_under_way -= 1;
        let path = job.path.display().to_string();
        let is_free_to_ask = matches!(self.mode, Mode::Board) && !self.is_done;
        match outcome {
            Ok(Outcome::Written) => self.tell(format!("Saved {path}")),
            Ok(Outcome::AlreadyExists) if is_free_to_ask => self.ask(Question::Overwrite(job)),
            Ok(Outcome::AlreadyExists) => {
                self.complain(&Error::invalid(format!("Not saved: {path} exists")))
            }
            Err(error) if is_free_to_ask => {
                let problem = Some(format!("Not saved: {error}"));
                self.mode = Mode::Prompt(Prompt {
                    question: Question::FileName,
                    answer: Field::new(&path),
                    problem,
                });
            }
            Err(error) => self.complain(&Error::new(error.kind(), format!("Not saved: {error}"))),
        }
    }
}

/// The named rule after or before the one in `text`.
fn neighbouring_rule(text: &str, forwards: bool) -> &'static str {
    let mut rules = NAMED_RULES.to_vec();
    rules.dedup_by_key(|(_, notation)| *notation);
    let current = text.parse::<crate::life::Rule>().ok().and_then(|rule| rule.name());
    let at = rules.iter().position(|(name, _)| Some(*name) == current);
    rules[at.map_or(0, |at| at + if forwards { 1 } else { rules.len() - 1 }) % rules.len()].0
}
