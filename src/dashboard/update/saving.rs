//! Saving the board to a file, and copying it.

use std::path::PathBuf;

use crate::config::Speed;
use crate::dashboard::input::Action;
use crate::dashboard::simulation::saver::{Outcome, Save};
use crate::dashboard::state::{App, Effect, Field, Mode, Prompt, Question};
use crate::dashboard::zoom::Zoom;
use crate::engine::Board;
use crate::life::count::counted;
use crate::life::text::name_key;
use crate::life::{Cells, Error, Pattern, Result, Space};
use crate::picture::image::{FrameRate, Framing, ImageStyle};
use crate::picture::{Film, Trail};

/// The clipboard takes text in base 64, which is a third longer, and tmux silently drops a
/// sequence of more than 1 MiB.
const MOST_COPIED_BYTES: usize = 750_000;
/// More would seldom fit those bytes, and writing them out would hold up the screen.
const MOST_COPIED_CELLS: u128 = 500_000;
/// For more, macrocell is the format to offer.
const MOST_CELLS_OFFERED_AS_RLE: u128 = 1 << 26;
const MOST_WORDS_IN_A_FILE_NAME: usize = 4;

impl App {
    /// A name to offer for a file, from the pattern's own.
    pub(super) fn file_name(&self) -> String {
        let name = self.timeline.run().seed.description.name().unwrap_or("pattern");
        let stem = name.split('.').next().unwrap_or(name);
        let words = stem.split([' ', ':', '-', '_']).map(name_key).filter(|word| !word.is_empty());
        let generation = self.timeline.generation().to_string();
        let words: Vec<String> =
            words.take(MOST_WORDS_IN_A_FILE_NAME).chain([generation]).collect();
        let extension =
            if self.timeline.scene().population > MOST_CELLS_OFFERED_AS_RLE { "mc" } else { "rle" };
        format!("{}.{extension}", words.join("-"))
    }

    /// A picture takes its look from the board on the screen.
    pub(super) fn save_as(&mut self, path: PathBuf) {
        let style = ImageStyle {
            theme: self.settings.theme,
            colouring: self.settings.colouring,
            framing: if self.camera.is_fitted_to_the_core() {
                Framing::Core
            } else {
                Framing::Whole
            },
            cell_size: None,
            has_grid: self.camera.zoom() >= Zoom::TILES,
            has_labels: false,
        };
        let frame_rate = FrameRate::per_second(match self.playback.speed() {
            Speed::PerSecond(rate) => rate as f64,
            Speed::Max => FrameRate::FASTEST,
        });
        let mut job = Save {
            may_overwrite: false,
            snapshot: self.timeline.snapshot().clone(),
            description: self.timeline.run().description(),
            trail: self.timeline.scene().trail.clone(),
            film: self.timeline.film(self.settings.resources()),
            path,
            style,
            frame_rate,
        };
        if let Some(area) = self.selection() {
            job.snapshot.board = Board::Plane(job.snapshot.board.cells_in(area));
            job.description = self.timeline.run().seed.description.of_something("A part of");
            job.trail = Trail::new(job.snapshot.board.clone());
            job.film = Film::of_what_follows(job.snapshot.clone(), job.film.resources);
        }
        self.jobs.save(job);
    }

    pub(super) fn receive_saved(&mut self, job: Box<Save>, outcome: Result<Outcome>) {
        self.jobs.finish_save();
        let path = job.path.display().to_string();
        let is_free_to_ask = matches!(self.mode, Mode::Board) && !self.is_done;
        match outcome {
            Ok(Outcome::Written(None)) => self.tell(format!("Saved {path}")),
            Ok(Outcome::Written(Some(warning))) => {
                self.tell(format!("Saved {path}, but {warning}"))
            }
            Ok(Outcome::AlreadyExists) if is_free_to_ask => self.ask(Question::Overwrite(job)),
            Ok(Outcome::AlreadyExists) => {
                self.complain(&Error::invalid(format!("Not saved: {path} exists")));
            }
            Err(error) if is_free_to_ask => {
                self.mode = Mode::Prompt(Prompt {
                    question: Question::FileName,
                    answer: Field::new(&path),
                    problem: Some(format!("Not saved: {error}")),
                });
            }
            Err(error) => self.complain(&error.prefixed("Not saved")),
        }
    }

    /// A board goes with the cells only if somebody chose its size or its edges.
    pub(super) fn copy_board(&mut self) {
        if self.timeline.scene().population > MOST_COPIED_CELLS {
            return self.complain(&self.too_large_to_copy());
        }
        let is_accidental =
            self.timeline.run().is_cut_to_the_window && !self.timeline.space().has_a_rim();
        let space = if is_accidental { Space::Plane } else { self.timeline.space() };
        self.copy(&self.timeline.snapshot().board.unwrapped_cells(), space);
    }

    /// To the terminal's clipboard as RLE, and to the dashboard's own for stamping.
    pub(super) fn copy(&mut self, cells: &Cells, space: Space) {
        if cells.is_empty() {
            return self.tell("There are no cells to copy");
        }
        let rule = Some(self.timeline.snapshot().rule.clone());
        let pattern = Pattern { rule, space: Some(space), ..cells.centred().into() };
        self.clipboard = Some(pattern.cells.clone());
        let mut text = Vec::new();
        let is_written =
            cells.population() <= MOST_COPIED_CELLS && pattern.write_plain_rle(&mut text).is_ok();
        if !is_written || text.len() > MOST_COPIED_BYTES {
            return self.complain(&self.too_large_to_copy());
        }
        self.jobs.ask(Effect::Copy(text));
        let (cells, key) = (counted(cells.population(), "cell"), self.keymap.label(Action::Paste));
        self.tell(format!(
            "Copied {cells} for {key} to stamp, and offered them to the terminal's clipboard"
        ));
    }

    fn too_large_to_copy(&self) -> Error {
        let key = self.keymap.label(Action::Save);
        Error::limit(format!("That is too much for a terminal's clipboard: {key} saves a file"))
    }
}
