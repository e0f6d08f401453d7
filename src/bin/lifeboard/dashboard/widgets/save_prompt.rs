//! Asking for a file's name, writing the file in the background, and asking before an existing file
//! is overwritten. If saving fails, the prompt opens again with the same name and the reason.

use std::path::{Path, PathBuf};

use lifeboard::life::{Error, Result};
use lifeboard::note::Note;
use lifeboard::seed::expand_path;

use super::{Field, Prompt};
use crate::dashboard::context::Context;

/// Something that can be saved through `save_prompt`, such as the board or the finds of a hunt.
pub trait Savable: Clone + Send + 'static {
    /// The extensions that are offered, each with a description of that kind of file. A name that
    /// is typed without an extension gets the first.
    const KINDS: &[(&str, &str)];

    /// Returns the title of the prompt.
    fn title(&self) -> &'static str;

    /// Says what a file of this name would hold.
    fn advice(&self, name: &str) -> String;

    /// Fails if the extension of `path` is not one that can be written.
    fn check_the_name(path: &Path) -> Result<()>;

    /// Returns any second file that is written beside the one at `path`.
    fn companion_of(_path: &Path) -> Option<PathBuf> {
        None
    }

    /// Writes the file. Returns a note for the user, if there is one.
    fn write(&self, path: &Path) -> Result<Option<Note>>;
}

enum SaveOutcome {
    Written {
        note: Option<Note>,
    },
    /// This file is in the way.
    AlreadyExists(PathBuf),
}

/// Returns a prompt that saves `contents` under the name that the user gives. It suggests `name`.
pub fn save_prompt<T: Savable>(contents: T, name: &str) -> Prompt {
    let advised = contents.clone();
    let mut prompt = Prompt::new(contents.title(), name, "", move |context, name| {
        let mut path = Some(expand_path(name))
            .filter(|_| !name.is_empty())
            .ok_or(Error::invalid("give the file a name"))?;
        if path.extension().is_none() {
            path.set_extension(T::KINDS[0].0);
        }
        save(contents.clone(), path, false, context);
        Ok(())
    });
    prompt.advice = Box::new(move |_, name| advised.advice(name));
    let choice = |&(extension, kind): &(&str, &str)| {
        (Path::new(name).with_extension(extension).display().to_string(), kind.into())
    };
    prompt.choices = T::KINDS.iter().map(choice).collect();
    prompt.verb = "Save";
    prompt
}

fn save(contents: impl Savable, path: PathBuf, may_overwrite: bool, context: &mut Context) {
    let job = context
        .services
        .jobs
        .start(move |_| (write(&contents, &path, may_overwrite), contents, path));
    context.services.when_done(job, |context, (outcome, contents, path)| {
        report(contents, outcome, path, context)
    });
}

fn write<T: Savable>(contents: &T, path: &Path, may_overwrite: bool) -> Result<SaveOutcome> {
    T::check_the_name(path)?;
    for file in [path.to_owned()].into_iter().chain(T::companion_of(path)) {
        match file.metadata() {
            Ok(old) if !old.is_file() => {
                return Err(Error::invalid("this is not an ordinary file").in_file(file));
            }
            Ok(_) if !may_overwrite => return Ok(SaveOutcome::AlreadyExists(file)),
            _ => {}
        }
    }
    contents.write(path).map(|note| SaveOutcome::Written { note })
}

/// Tells the user how saving went. If the file exists or could not be written, it opens another
/// prompt where it can.
fn report<T: Savable>(
    contents: T,
    outcome: Result<SaveOutcome>,
    path: PathBuf,
    context: &mut Context,
) {
    // A question must not take the keys from a box that the user has begun to type into meanwhile.
    let name = path.display().to_string();
    let is_free_to_ask = !context.services.attention.is_typing && !context.services.is_done;
    match outcome {
        Ok(SaveOutcome::Written { note }) => {
            let companion = T::companion_of(&path).map(|it| format!(" and {}", it.display()));
            let note = note.map(|note| format!(". {note}")).unwrap_or_default();
            context.services.tell(format!("Saved {name}{}{note}", companion.unwrap_or_default()))
        }
        Ok(SaveOutcome::AlreadyExists(file)) if is_free_to_ask => {
            let advice = format!("There is a file called {} already.", file.display());
            let mut prompt = Prompt::new("Overwrite?", "", advice, move |context, answer| {
                match answer {
                    "y" | "Y" => save(contents.clone(), path.clone(), true, context),
                    _ => context.services.tell("Not saved"),
                }
                Ok(())
            });
            prompt.choices =
                vec![("y".into(), "overwrite it".into()), ("n".into(), "keep it".into())];
            prompt.needs_no_enter = true;
            prompt.if_left = Some("Not saved: the file exists".into());
            context.services.open(prompt);
        }
        Ok(SaveOutcome::AlreadyExists(file)) => {
            let cause = format!("Not saved: {} exists", file.display());
            context.services.complain(&Error::invalid(cause))
        }
        Err(error) if is_free_to_ask => {
            let mut prompt = save_prompt(contents, &name);
            let problem = Some(format!("Not saved: {error}"));
            prompt.field = Field::new(&name);
            prompt.problem = problem.clone();
            prompt.if_left = problem;
            context.services.open(prompt);
        }
        Err(error) => context.services.complain(&error.prefixed("Not saved")),
    }
}
