//! Prints the answer of a solver as text or as JSON, and saves it.

use std::io::Write;
use std::path::Path;

use lifeboard::engine::{Board, Resources, Snapshot};
use lifeboard::format::marks::{self, Mark};
use lifeboard::format::{Format, coords, file};
use lifeboard::life::{Cells, Description, Error, Pattern, Point, Rect, Result};
use lifeboard::picture::image::{self, FrameRate};
use lifeboard::picture::{Film, ImageStyle};
use lifeboard::solve::Answer;
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use crate::cli::arguments::SolveFlags;
use crate::cli::output::write_json;
use crate::cli::report;

/// The dead cells between finds that are saved in one pattern.
const GAP: i64 = 8;
/// A PNG has its frames side by side, and so leaves out generations if there are more than this.
const MOST_STEPS_IN_A_STRIP: u64 = 8;

/// Where the answer is to go. This is settled before the search, so that a bad name loses no work.
pub struct Destination<'a> {
    prints_json: bool,
    file: Option<(&'a Path, Saved)>,
}

/// What a file is to hold.
#[derive(Clone, Copy)]
enum Saved {
    Json,
    Text,
    Finds(SavedFinds),
}

#[derive(Clone, Copy)]
enum SavedFinds {
    Pattern(Format),
    Png,
    Gif,
}

impl<'a> Destination<'a> {
    pub fn of(flags: &'a SolveFlags) -> Result<Self> {
        let path = flags.output.as_deref().filter(|path| path.as_os_str() != "-");
        let file = path.map(|path| Saved::in_file(path).map(|saved| (path, saved))).transpose()?;
        Ok(Self { prints_json: flags.report.wants_json(), file })
    }
}

impl Saved {
    fn in_file(path: &Path) -> Result<Self> {
        Ok(match file::extension(path).as_str() {
            "json" => Self::Json,
            "txt" => Self::Text,
            "png" => Self::Finds(SavedFinds::Png),
            "gif" => Self::Finds(SavedFinds::Gif),
            other => Self::Finds(SavedFinds::Pattern(Format::from_extension(other).ok_or_else(
                || {
                    let advice =
                        "the name should end in .rle, .cells, .lif, .mc, .png, .gif, .json or .txt";
                    Error::invalid(advice).in_file(path)
                },
            )?)),
        })
    }
}

/// A pattern that has been found, and what else is said about it.
pub trait Find {
    fn pattern(&self) -> &Pattern;

    /// Returns the further keys of its JSON.
    fn details(&self) -> impl Serialize {}

    /// Returns a comment for its RLE.
    fn comment(&self) -> Option<String> {
        None
    }

    fn with_its_comment(&self) -> Pattern {
        let mut pattern = self.pattern().clone();
        self.comment().inspect(|comment| pattern.add_comment(comment));
        pattern
    }
}

impl Find for Pattern {
    fn pattern(&self) -> &Pattern {
        self
    }
}

pub struct Report<F> {
    pub answer: Answer<F>,
    /// What the text says above the finds.
    pub summary: String,
    /// How many generations a picture of the finds goes on for.
    pub generations: u64,
    /// How far the finds may spread in that time.
    pub room_to_run: i64,
    /// How fast an animation of them goes.
    pub rate: FrameRate,
}

/// What `--json` prints. `docs/solving.md` explains the keys.
#[derive(Serialize)]
#[serde(bound = "F: Find")]
struct AnswerJson<'a, F> {
    answer: &'static str,
    reason: Option<String>,
    #[serde(serialize_with = "one_by_one")]
    patterns: &'a [F],
    complete: bool,
    orphan: Option<String>,
}

#[derive(Serialize)]
struct FindJson<Details> {
    cells: String,
    rle: String,
    population: u128,
    #[serde(flatten)]
    details: Details,
}

/// Writes each find as soon as its text is made, since there may be a great many.
fn one_by_one<S: Serializer>(finds: &[impl Find], serializer: S) -> Result<S::Ok, S::Error> {
    let mut list = serializer.serialize_seq(Some(finds.len()))?;
    for find in finds {
        let pattern = find.with_its_comment();
        list.serialize_element(&FindJson {
            cells: cells_of(&pattern).map_err(serde::ser::Error::custom)?,
            rle: pattern.to_string(),
            population: pattern.population(),
            details: find.details(),
        })?;
    }
    list.end()
}

impl<F: Find> Report<F> {
    /// Prints the answer even if it can't be saved, and saves it even if nobody reads it.
    pub fn deliver(
        &self,
        destination: &Destination,
        resources: &Resources,
        stdout: &mut dyn Write,
    ) -> Result<()> {
        let saved =
            destination.file.map_or(Ok(()), |(path, saved)| self.save(path, saved, resources));
        let printed =
            if destination.prints_json { self.write_json(stdout) } else { self.write_text(stdout) };
        saved.and(printed)
    }

    fn save(&self, path: &Path, saved: Saved, resources: &Resources) -> Result<()> {
        match saved {
            Saved::Json => file::write_atomically(path, |writer| self.write_json(writer)),
            Saved::Text => file::write_atomically(path, |writer| self.write_text(writer)),
            Saved::Finds(kind) => self.save_the_finds(path, kind, resources),
        }
    }

    fn save_the_finds(&self, path: &Path, kind: SavedFinds, resources: &Resources) -> Result<()> {
        let Some(all) = side_by_side(self.answer.patterns(), self.room_to_run)? else {
            report(&format!("{} is not written, as nothing was found", path.display()));
            return Ok(());
        };
        let every = match kind {
            SavedFinds::Png => self.generations.div_ceil(MOST_STEPS_IN_A_STRIP).max(1),
            _ => 1,
        };
        let film = || -> Result<Film> {
            let spec = all.rule_spec();
            let board = Board::new(spec.space, all.cells(), resources)?;
            let start = Snapshot { board, rule: spec.rule, generation: all.generation() };
            Ok(Film {
                start,
                generations: self.generations,
                every: Some(every),
                resources: resources.clone(),
            })
        };
        let description = &Description::default();
        let style = ImageStyle::default();
        file::write_atomically(path, |writer| match kind {
            SavedFinds::Pattern(format) => all.write_within(format, writer, &resources.allowance()),
            SavedFinds::Png => {
                image::write_strip(&film()?, description, style, &mut |_| {}, writer)
            }
            SavedFinds::Gif => {
                image::write_gif(&film()?, description, style, self.rate, &mut |_| {}, writer)
            }
        })
    }

    fn write_text(&self, writer: &mut dyn Write) -> Result<()> {
        writeln!(writer, "{}", self.summary)?;
        for find in self.answer.patterns() {
            writeln!(writer)?;
            find.with_its_comment().write(Format::Rle, &mut *writer)?;
        }
        Ok(())
    }

    fn write_json(&self, writer: &mut dyn Write) -> Result<()> {
        let (answer, reason, orphan) = match &self.answer {
            Answer::Found { .. } => ("found", None, None),
            Answer::None { culprit } => {
                ("none", None, culprit.as_deref().map(cells_of).transpose()?)
            }
            Answer::Unknown(reason) => ("unknown", Some(reason.to_string()), None),
        };
        let patterns = self.answer.patterns();
        let complete = self.answer.is_complete();
        write_json(&AnswerJson { answer, reason, patterns, complete, orphan }, writer)
    }
}

fn cells_of(pattern: &Pattern) -> Result<String> {
    let mut text = Vec::new();
    coords::write(pattern.cells(), &mut text)?;
    Ok(String::from_utf8_lossy(&text).trim_end().to_owned())
}

/// Returns one pattern with all the `finds` in rows, in which the first keeps its place. Each has
/// so many cells of `room` round it, besides the gap, and its comment as a label.
fn side_by_side(finds: &[impl Find], room: i64) -> Result<Option<Pattern>> {
    let Some(area) = finds.iter().filter_map(|it| it.pattern().bounds()).reduce(Rect::union) else {
        return Ok(finds.first().map(|it| it.pattern().clone()));
    };
    let spacing = Point::new(area.width + GAP + 2 * room, area.height + GAP + 2 * room);
    let columns = finds.len().isqrt() as i64;
    let mut all = Cells::default();
    let mut labels = Vec::new();
    for (find, index) in finds.iter().zip(0..) {
        let place = Point::new(index % columns * spacing.x, index / columns * spacing.y);
        all = all.union(&find.pattern().cells().moved(place)?);
        labels.extend(find.comment().map(|text| Mark::new(text, area.corner() + place)));
    }
    let mut comments = Description::default();
    marks::add_to(&mut comments, &labels, all.bounds());
    let mut sheet = finds[0].pattern().with_cells(all);
    comments.comments().for_each(|comment| sheet.add_comment(comment));
    Ok(Some(sheet))
}
