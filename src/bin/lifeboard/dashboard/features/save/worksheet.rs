//! Saving the board as a worksheet for a class. It asks for the generations, and then for a name.

use std::path::{Path, PathBuf};

use lifeboard::life::Result;
use lifeboard::note::Note;
use lifeboard::picture::Worksheet;

use crate::config::count;
use crate::dashboard::context::Context;
use crate::dashboard::widgets::{Prompt, Savable, save_prompt};

const CHOICES: [(&str, &str); 3] =
    [("1", "the next step alone"), ("3", "a short exercise"), ("8", "a full page")];

pub fn open(context: &mut Context) {
    context.workspace.document.pause();
    let advice = "The page has this board, and empty grids to fill in. How many generations are \
                  to be worked out?";
    let usual = Worksheet::USUAL_GENERATIONS.to_string();
    let mut prompt = Prompt::new("Worksheet", &usual, advice, |context, text| {
        let generations = count::parse(text)?;
        let seed = context.timeline().snapshot().clone();
        let resources = context.settings.resources();
        let job = context.services.jobs.start(move |control| {
            Worksheet::new(&seed, generations, &resources.with_cancel(control.cancel()))
                .map_err(|error| error.prefixed("No worksheet"))
        });
        context.services.load_with(job, |context, sheet| {
            context.services.open(save_prompt(sheet, "worksheet.png"))
        });
        Ok(())
    });
    prompt.choices = CHOICES.map(|(text, meaning)| (text.into(), meaning.into())).into();
    prompt.verb = "Next";
    context.services.open(prompt);
}

impl Savable for Worksheet {
    const KINDS: &[(&str, &str)] = &[("png", "a page to print")];

    fn title(&self) -> &'static str {
        "Save the worksheet as"
    }

    fn advice(&self, name: &str) -> String {
        format!("The answers go in {}", Self::path_of_the_answers(name.as_ref()).display())
    }

    fn check_the_name(path: &Path) -> Result<()> {
        Worksheet::check_the_name(path)
    }

    fn companion_of(path: &Path) -> Option<PathBuf> {
        Some(Self::path_of_the_answers(path))
    }

    fn write(&self, path: &Path) -> Result<Option<Note>> {
        self.save(path).map(|()| None)
    }
}
