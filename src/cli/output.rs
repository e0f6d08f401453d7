//! The formats that `run` prints.

use std::io::Write;
use std::path::Path;

use clap::ValueEnum;
use serde::Serialize;

use crate::engine::{Board, Universe};
use crate::format::{Format, coords, file};
use crate::life::{Description, Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    Grid,
    Coords,
    Rle,
    Cells,
    Life106,
    Mc,
    Json,
    Csv,
    #[value(skip)]
    Png,
    #[value(skip)]
    Gif,
}

impl OutputFormat {
    pub fn of_file(path: &Path) -> Result<Self> {
        match file::extension(path).as_str() {
            "txt" => Ok(Self::Grid),
            "lif" | "life" => Ok(Self::Life106),
            "png" => Ok(Self::Png),
            "gif" => Ok(Self::Gif),
            other => Self::from_str(other, true).map_err(|_| {
                let advice = "the name should end in .rle, .cells, .lif, .mc, .json, .csv, .txt, .png or .gif, or else give --format";
                Error::invalid(advice).in_file(path)
            }),
        }
    }
}

#[derive(Serialize)]
struct Json {
    generation: u64,
    population: u128,
    rule: String,
    size: Option<[i64; 2]>,
    bounds: Option<Bounds>,
}

#[derive(Serialize)]
struct Bounds {
    x: i64,
    y: i64,
    width: i64,
    height: i64,
}

pub fn write_json(value: &impl Serialize, writer: &mut dyn Write) -> Result<()> {
    serde_json::to_writer(&mut *writer, value).map_err(std::io::Error::from)?;
    Ok(writeln!(writer)?)
}

/// Writes generation after generation in one of the text formats.
pub struct TextWriter<'a> {
    pub format: OutputFormat,
    pub description: &'a Description,
    pub writer: &'a mut dyn Write,
    pub is_first: bool,
}

impl TextWriter<'_> {
    /// `before` is the previous generation, if changes are to be marked.
    pub fn write(&mut self, universe: &Universe, before: Option<&Board>) -> Result<()> {
        let is_first = std::mem::take(&mut self.is_first);
        let writer = &mut *self.writer;
        let format = match self.format {
            OutputFormat::Rle => Format::Rle,
            OutputFormat::Cells => Format::Plaintext,
            OutputFormat::Life106 => Format::Life106,
            OutputFormat::Mc => Format::Macrocell,
            OutputFormat::Coords => return coords::write(&universe.board().cells(), writer),
            OutputFormat::Json => return write_json(&summary(universe), writer),
            OutputFormat::Csv => {
                let heading = if is_first { "generation,population\n" } else { "" };
                return Ok(writeln!(
                    writer,
                    "{heading}{},{}",
                    universe.generation(),
                    universe.population()
                )?);
            }
            OutputFormat::Grid | OutputFormat::Png | OutputFormat::Gif => {
                let grid = crate::game::grid(&universe.snapshot(), before)?;
                writer.write_all(if is_first { b"" } else { b"\n" })?;
                return Ok(writer.write_all(&grid)?);
            }
        };
        writer.write_all(if is_first { b"" } else { b"\n" })?;
        universe.snapshot().to_pattern(self.description.clone()).write(format, writer)
    }
}

fn summary(universe: &Universe) -> Json {
    Json {
        generation: universe.generation(),
        population: universe.population(),
        rule: universe.rule().to_string(),
        size: universe.space().torus().map(|size| [size.width(), size.height()]),
        bounds: universe.bounds().map(|rect| Bounds {
            x: rect.x,
            y: rect.y,
            width: rect.width,
            height: rect.height,
        }),
    }
}
