//! Saving the board as a pattern, a picture, an animation or a worksheet.

pub mod worksheet;

use std::path::{Path, PathBuf};

use lifeboard::engine::{Board, Snapshot};
use lifeboard::format::{Format, file};
use lifeboard::life::count::grouped;
use lifeboard::life::text::name_key;
use lifeboard::life::{Allowance, Cells, Description, Error, MemoryUse, Result};
use lifeboard::note::Note;
use lifeboard::picture::image::{self, FrameRate};
use lifeboard::picture::{Film, Framing, ImageStyle, Trail};

use crate::config::Speed;
use crate::dashboard::context::Context;
use crate::dashboard::document::Timeline;
use crate::dashboard::widgets::{Savable, save_prompt};
use crate::dashboard::zoom::Zoom;

/// For a pattern with more cells than this, the name that is offered is that of a macrocell file.
const MOST_CELLS_OFFERED_AS_RLE: u128 = 1 << 26;
const MOST_WORDS_IN_A_FILE_NAME: usize = 4;

/// All that is needed to save the board in any format. It is gathered when the prompt opens, before
/// the user has chosen the format.
#[derive(Clone)]
struct Contents {
    title: &'static str,
    snapshot: Snapshot,
    description: Description,
    /// The recent history of the board, from which a PNG takes the colours of its cells.
    trail: Trail,
    style: ImageStyle,
    /// What a GIF would show, and how fast.
    film: Film,
    film_framing: Framing,
    frame_rate: FrameRate,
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

/// Pauses the run and opens the prompt. The suggested name has this `extension`, or with `None`
/// that of a pattern file.
fn open_for(extension: Option<&str>, context: &mut Context) {
    context.workspace.document.pause();
    let name = PathBuf::from(file_name(context.timeline()));
    let name = extension.map_or(name.clone(), |extension| name.with_extension(extension));
    context.services.open(save_prompt(Contents::of_the_board(context), &name.to_string_lossy()));
}

pub fn open_for_a_selection(cells: Cells, context: &mut Context) {
    let mut contents =
        Contents { title: "Save the selection as", ..Contents::of_the_board(context) };
    let is_whole = cells.population() == contents.snapshot.board.population();
    contents.snapshot.board = Board::Plane(cells);
    let run = context.timeline().run();
    contents.description = if is_whole {
        run.description_of_all(&contents.snapshot.board, context.timeline().space())
    } else {
        let origin = run.seed.description.name().map(|name| format!("A part of {name}"));
        let authors =
            run.seed.description.comments().filter(|it| it.starts_with(Description::AUTHOR));
        Description::new(None, origin.as_deref().into_iter().chain(authors))
    };
    contents.style.framing = Framing::Whole;
    contents.trail = Trail::new(contents.snapshot.board.clone());
    contents.film = Film::of_what_follows(contents.snapshot.clone(), &contents.film.resources);
    context.services.open(save_prompt(contents, &file_name(context.timeline())));
}

/// Returns the file name to suggest. It is made of the first words of the pattern's name and the
/// present generation, as in `glider-100.rle`.
fn file_name(timeline: &Timeline) -> String {
    let name = timeline.run().seed.description.name().unwrap_or("pattern");

    let stem = name.split('.').next().unwrap_or(name);
    let words = stem.split([' ', ':', '-', '_']).map(name_key).filter(|word| !word.is_empty());
    let words: Vec<String> =
        words.take(MOST_WORDS_IN_A_FILE_NAME).chain([timeline.generation().to_string()]).collect();
    let extension =
        if timeline.scene().population > MOST_CELLS_OFFERED_AS_RLE { "mc" } else { "rle" };
    format!("{}.{extension}", words.join("-"))
}

impl Contents {
    /// Gathers the contents from the board on the screen, which also gives a picture its look.
    fn of_the_board(context: &Context) -> Self {
        let document = &context.workspace.document;
        let timeline = context.timeline();
        let camera = document.camera;
        let view = camera.view(document.board);
        let is_close_up = camera.zoom() >= Zoom::LARGE;
        let style = ImageStyle {
            theme: context.settings.config.theme,
            colouring: context.fate().colouring(document.colouring),
            framing: Framing::View(view),
            cell_size: None,
            has_grid: is_close_up || document.board.renderer.shows_a_grid(camera.zoom()),
            has_labels: false,
            has_axes: is_close_up && document.board.has_axes,
        };
        // Cells that move would leave the view, so an animation takes in all the way that they go.
        let is_on_the_cells = is_close_up || camera.is_fitted_to_the_core();
        let film_framing = if is_on_the_cells { Framing::Core } else { Framing::Whole };
        let frame_rate = FrameRate::per_second(match document.playback.speed() {
            Speed::PerSecond(rate) => rate as f64,
            Speed::Max => FrameRate::FASTEST,
        });
        let leads_up_to_the_seed = timeline.seed_to_come().is_some();
        let frame_rate =
            if leads_up_to_the_seed { frame_rate.resting_at_the_end() } else { frame_rate };
        let snapshot = timeline.snapshot().clone();
        let trail = timeline.scene().trail.clone();
        Self {
            title: "Save as",
            description: timeline.run().description_of(&snapshot.board),
            film: timeline.film(),
            snapshot,
            trail,
            style,
            film_framing,
            frame_rate,
        }
    }
}

impl Savable for Contents {
    const KINDS: &[(&str, &str)] =
        &[("rle", "a pattern, to open again"), ("png", "a picture"), ("gif", "an animation")];

    fn title(&self) -> &'static str {
        self.title
    }

    fn advice(&self, name: &str) -> String {
        match file::extension(name.as_ref()).as_str() {
            "gif" => {
                let first = grouped(self.film.start.generation);
                let last = grouped(self.film.last_generation());
                format!("Generations {first} to {last}, at the speed that is set")
            }
            "png" if let Framing::View(_) = self.style.framing => {
                "A picture of what is in view".into()
            }
            "png" => "A picture of the selected cells".into(),
            _ => "A pattern file: .rle, .cells, .lif or .mc".into(),
        }
    }

    fn check_the_name(path: &Path) -> Result<()> {
        let extension = file::extension(path);
        if Format::from_extension(&extension).is_none()
            && !["png", "gif"].contains(&extension.as_str())
        {
            return Err(Error::invalid(
                "the name should end in .rle, .cells, .lif, .mc, .png or .gif",
            ));
        }
        Ok(())
    }

    fn write(&self, path: &Path) -> Result<Option<Note>> {
        let extension = file::extension(path);
        let Some(format) = Format::from_extension(&extension) else {
            file::write_atomically(path, |writer| match extension.as_str() {
                "png" => image::write_png(
                    &self.snapshot,
                    &self.trail,
                    &self.description,
                    self.style,
                    writer,
                ),
                _ => image::write_gif(
                    &self.film,
                    &self.description,
                    ImageStyle { framing: self.film_framing, ..self.style },
                    self.frame_rate,
                    &mut |_| {},
                    writer,
                ),
            })?;
            return Ok(None);
        };
        let pattern = self.snapshot.to_pattern(self.description.clone());
        let allowance = Allowance::of(self.film.resources.memory.share(MemoryUse::Engine));
        file::write_atomically(path, |writer| pattern.write_within(format, writer, &allowance))?;
        Ok(Note::on_saving(&pattern, format))
    }
}

#[cfg(test)]
mod tests;
