//! The formats that `run` prints.

use std::io::Write;
use std::path::Path;

use clap::ValueEnum;
use lifeboard::engine::{Board, Universe};
use lifeboard::format::marks;
use lifeboard::format::{Format, coords, file};
use lifeboard::life::Point;
use lifeboard::life::{Allowance, Description, Error, MemoryBudget, Rect, Result};
use lifeboard::note::Note;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TextFormat {
    Grid,
    Coords,
    Rle,
    Cells,
    Life106,
    Mc,
    Json,
    Csv,
}

/// What `run` writes: text in one of the formats, or a picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Output {
    Text(TextFormat),
    Png,
    Gif,
}

impl TextFormat {
    /// Returns the pattern file format that this is, or `None` if it is not one.
    fn of_pattern(self) -> Option<Format> {
        match self {
            Self::Rle => Some(Format::Rle),
            Self::Cells => Some(Format::Plaintext),
            Self::Life106 => Some(Format::Life106),
            Self::Mc => Some(Format::Macrocell),
            Self::Grid | Self::Coords | Self::Json | Self::Csv => None,
        }
    }
}

impl Output {
    /// Returns whether a file in this format can hold only one generation, as a pattern file can.
    pub fn holds_one_generation(self) -> bool {
        matches!(self, Self::Text(format) if format.of_pattern().is_some())
    }

    /// Chooses the output from the extension of `path`.
    pub fn of_file(path: &Path) -> Result<Self> {
        match file::extension(path).as_str() {
            "txt" => Ok(Self::Text(TextFormat::Grid)),
            "lif" | "life" => Ok(Self::Text(TextFormat::Life106)),
            "png" => Ok(Self::Png),
            "gif" => Ok(Self::Gif),
            other => TextFormat::from_str(other, true).map(Self::Text).map_err(|_| {
                let advice = "the name should end in .rle, .cells, .lif, .mc, .json, .csv, .txt, \
                              .png or .gif, or else give --format";
                Error::invalid(advice).in_file(path)
            }),
        }
    }
}

/// The line of JSON that is printed for one generation.
#[derive(Serialize)]
struct GenerationJson {
    generation: u64,
    population: u128,
    rule: String,
    size: Option<[i64; 2]>,
    bounds: Option<Bounds>,
    /// The kind of the edges, or `None` on the plane.
    edges: Option<String>,
    /// Golly's suffix for the universe, which is empty for the plane.
    suffix: String,
}

#[derive(Serialize)]
pub struct Bounds {
    x: i64,
    y: i64,
    width: i64,
    height: i64,
}

impl From<Rect> for Bounds {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }
}

pub fn write_json(value: &impl Serialize, writer: &mut dyn Write) -> Result<()> {
    serde_json::to_writer(&mut *writer, value).map_err(std::io::Error::from)?;
    Ok(writeln!(writer)?)
}

/// Writes generation after generation in one of the text formats.
pub struct TextWriter<'a> {
    pub format: TextFormat,
    pub description: &'a Description,
    /// The top left of the seed, from which the labels in the description count.
    pub corner: Point,
    pub writer: &'a mut dyn Write,
    pub memory: MemoryBudget,
    /// Whether nothing has been written yet. The first generation gets the heading of a CSV, and no
    /// blank line before it.
    pub is_first: bool,
}

impl TextWriter<'_> {
    /// Writes the present generation of `universe`. `before` is the previous generation, if changes
    /// are to be shown.
    pub fn write(&mut self, universe: &Universe, before: Option<&Board>) -> Result<()> {
        let is_first = std::mem::take(&mut self.is_first);
        let writer = &mut *self.writer;
        let separator = if is_first { "" } else { "\n" };
        match (self.format, self.format.of_pattern()) {
            (_, Some(format)) => {
                writer.write_all(separator.as_bytes())?;
                let snapshot = universe.snapshot();
                let cells = snapshot.board.cells();
                let mut description = self.description.clone();
                marks::recount_labels(&mut description, self.corner, &cells);
                let pattern = snapshot.pattern_of(cells, description);
                pattern.write_within(format, writer, &Allowance::of(self.memory))?;
                if let Some(note) = Note::on_saving(&pattern, format).filter(|_| is_first) {
                    super::report_note(&note);
                }
                Ok(())
            }
            (TextFormat::Coords, _) => coords::write(&universe.board().cells(), writer),
            (TextFormat::Json, _) => write_json(&summary(universe), writer),
            (TextFormat::Csv, _) => {
                let heading = if is_first { "generation,population\n" } else { "" };
                Ok(writeln!(
                    writer,
                    "{heading}{},{}",
                    universe.generation(),
                    universe.population()
                )?)
            }
            _ => {
                let grid = lifeboard::grid::text(&universe.snapshot(), before)?;
                writer.write_all(separator.as_bytes())?;
                Ok(writer.write_all(&grid)?)
            }
        }
    }
}

fn summary(universe: &Universe) -> GenerationJson {
    GenerationJson {
        generation: universe.generation(),
        population: universe.population(),
        rule: universe.rule().to_string(),
        size: universe.space().extent().map(|size| [size.width(), size.height()]),
        bounds: universe.bounds().map(Bounds::from),
        edges: universe.space().edges().map(|edges| edges.to_string()),
        suffix: universe.space().suffix(),
    }
}
