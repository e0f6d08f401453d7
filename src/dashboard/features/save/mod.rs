//! Saving the board as a pattern, a picture or an animation, and copying it.

mod copy;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub use copy::{copy, copy_the_board};

use crate::config::Speed;
use crate::dashboard::context::Context;
use crate::dashboard::widgets::{Field, Prompt};

use crate::engine::{Board, Snapshot};
use crate::format::{Format, file};
use crate::life::count::grouped;
use crate::life::text::name_key;
use crate::life::{Allowance, Description, Error, MemoryUse, Rect, Result};
use crate::picture::image::{self, FrameRate, Framing, ImageStyle};
use crate::picture::{Film, Trail};
use crate::seed::expand_path;

/// For more, macrocell is the format to offer.
const MOST_CELLS_OFFERED_AS_RLE: u128 = 1 << 26;
const MOST_WORDS_IN_A_FILE_NAME: usize = 4;

/// All that it takes to save, whichever format is chosen.
#[derive(Clone)]
struct Contents {
    title: &'static str,
    snapshot: Snapshot,
    description: Description,
    trail: Trail,
    style: ImageStyle,
    /// What a GIF would show, and how fast.
    film: Film,
    frame_rate: FrameRate,
}

enum Outcome {
    /// With a warning about the file, if there is one.
    Written(Option<String>),
    AlreadyExists,
}

pub fn open(context: &mut Context) {
    open_for(None, context);
}

pub fn open_for_a_picture(context: &mut Context) {
    open_for(Some("png"), context);
}

pub fn open_for_an_animation(context: &mut Context) {
    open_for(Some("gif"), context);
}

fn open_for(extension: Option<&str>, context: &mut Context) {
    context.document.pause();
    let name = PathBuf::from(file_name(context));
    let name = extension.map_or(name.clone(), |extension| name.with_extension(extension));
    context.open(Contents::of_the_board(context).prompt(&name.to_string_lossy()));
}

pub fn open_for_a_selection(area: Rect, context: &mut Context) {
    let mut contents =
        Contents { title: "Save the selection as", ..Contents::of_the_board(context) };
    contents.snapshot.board = Board::Plane(contents.snapshot.board.cells_in(area));
    contents.description = context.timeline().run().seed.description.of_something("A part of");
    contents.trail = Trail::new(contents.snapshot.board.clone());
    contents.film = Film::of_what_follows(contents.snapshot.clone(), contents.film.resources);
    context.open(contents.prompt(&file_name(context)));
}

/// A name to offer for a file, from the pattern's own.
fn file_name(context: &Context) -> String {
    let (timeline, name) =
        (context.timeline(), context.timeline().run().seed.description.name().unwrap_or("pattern"));
    let stem = name.split('.').next().unwrap_or(name);
    let words = stem.split([' ', ':', '-', '_']).map(name_key).filter(|word| !word.is_empty());
    let words: Vec<String> =
        words.take(MOST_WORDS_IN_A_FILE_NAME).chain([timeline.generation().to_string()]).collect();
    let extension =
        if timeline.scene().population > MOST_CELLS_OFFERED_AS_RLE { "mc" } else { "rle" };
    format!("{}.{extension}", words.join("-"))
}

impl Contents {
    /// A picture takes its look from the board on the screen.
    fn of_the_board(context: &Context) -> Self {
        let (document, timeline) = (&context.document, context.timeline());
        let style = ImageStyle {
            theme: context.settings.theme,
            colouring: document.colouring,
            framing: if document.camera.is_fitted_to_the_core() {
                Framing::Core
            } else {
                Framing::Whole
            },
            cell_size: None,
            has_grid: document.board.renderer.shows_a_grid(document.camera.zoom()),
            has_labels: false,
        };
        let frame_rate = FrameRate::per_second(match document.playback.speed() {
            Speed::PerSecond(rate) => rate as f64,
            Speed::Max => FrameRate::FASTEST,
        });
        let (snapshot, trail) = (timeline.snapshot().clone(), timeline.scene().trail.clone());
        Self {
            title: "Save as",
            description: timeline.run().description(),
            film: timeline.film(),
            snapshot,
            trail,
            style,
            frame_rate,
        }
    }

    fn prompt(self, name: &str) -> Prompt {
        let advised = self.clone();
        let mut prompt = Prompt::new(self.title, name, "", move |context, name| {
            let mut path = Some(expand_path(name))
                .filter(|_| !name.is_empty())
                .ok_or(Error::invalid("give the file a name"))?;
            if path.extension().is_none() {
                path.set_extension("rle");
            }
            self.clone().save(path, false, context);
            Ok(())
        });
        prompt.advice = Box::new(move |_, name| advised.advice(name));
        let kinds =
            [("rle", "a pattern, to open again"), ("png", "a picture"), ("gif", "an animation")];
        let choice = |(extension, kind): (&str, &str)| {
            (Path::new(name).with_extension(extension).display().to_string(), kind.into())
        };
        (prompt.choices, prompt.verb) = (kinds.map(choice).into(), "Save");
        prompt
    }

    fn advice(&self, name: &str) -> String {
        match file::extension(name.as_ref()).as_str() {
            "gif" => {
                let (first, last) =
                    (grouped(self.film.start.generation), grouped(self.film.last_generation()));
                format!("Generations {first} to {last}, at the speed that is set")
            }
            "png" if matches!(self.style.framing, Framing::Core) => {
                "A picture, without the escaping spaceships".into()
            }
            "png" => "A picture of every cell".into(),
            _ => "A pattern file: .rle, .cells, .lif or .mc".into(),
        }
    }

    fn save(self, path: PathBuf, may_overwrite: bool, context: &mut Context) {
        let job = context.jobs.start(move |_| (self.write(&path, may_overwrite), self, path));
        context.when_done(job, |context, (outcome, contents, path)| {
            contents.report(outcome, path, context)
        });
    }

    fn report(self, outcome: Result<Outcome>, path: PathBuf, context: &mut Context) {
        let (name, is_free_to_ask) =
            (path.display().to_string(), !context.has_a_pop_up && !context.is_done);
        match outcome {
            Ok(Outcome::Written(None)) => context.tell(format!("Saved {name}")),
            Ok(Outcome::Written(Some(warning))) => {
                context.tell(format!("Saved {name}, but {warning}"))
            }
            Ok(Outcome::AlreadyExists) if is_free_to_ask => {
                let advice = format!("There is a file called {name} already.");
                let mut prompt = Prompt::new("Overwrite?", "", advice, move |context, answer| {
                    match answer {
                        "y" | "Y" => self.clone().save(path.clone(), true, context),
                        _ => context.tell("Not saved"),
                    }
                    Ok(())
                });
                prompt.choices =
                    vec![("y".into(), "overwrite it".into()), ("n".into(), "keep it".into())];
                (prompt.needs_no_enter, prompt.if_left) =
                    (true, Some("Not saved: the file exists".into()));
                context.open(prompt);
            }
            Ok(Outcome::AlreadyExists) => {
                context.complain(&Error::invalid(format!("Not saved: {name} exists")))
            }
            Err(error) if is_free_to_ask => {
                let (mut prompt, problem) =
                    (self.prompt(&name), Some(format!("Not saved: {error}")));
                (prompt.field, prompt.problem, prompt.if_left) =
                    (Field::new(&name), problem.clone(), problem);
                context.open(prompt);
            }
            Err(error) => context.complain(&error.prefixed("Not saved")),
        }
    }

    fn write(&self, path: &Path, may_overwrite: bool) -> Result<Outcome> {
        let extension = file::extension(path);
        let format = Format::from_extension(&extension);
        if format.is_none() && !["png", "gif"].contains(&extension.as_str()) {
            return Err(Error::invalid(
                "the name should end in .rle, .cells, .lif, .mc, .png or .gif",
            ));
        }
        match path.metadata() {
            Ok(old) if !old.is_file() => {
                return Err(Error::invalid("this is not an ordinary file").in_file(path));
            }
            Ok(_) if !may_overwrite => return Ok(Outcome::AlreadyExists),
            _ => {}
        }
        let Some(format) = format else {
            file::write_atomically(path, |writer| match extension.as_str() {
                "png" => image::write_png(&self.snapshot, &self.trail, self.style, writer),
                _ => image::write_gif(
                    &self.film,
                    self.style,
                    self.frame_rate,
                    &mut |_| ControlFlow::Continue(()),
                    writer,
                ),
            })?;
            return Ok(Outcome::Written(None));
        };
        let pattern = self.snapshot.to_pattern(self.description.clone());
        let allowance = Allowance::of(self.film.resources.memory.share(MemoryUse::Engine));
        file::write_atomically(path, |writer| pattern.write_within(format, writer, &allowance))?;
        Ok(Outcome::Written(format.warning_for(&pattern)))
    }
}

#[cfg(test)]
mod tests;
