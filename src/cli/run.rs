//! `lifeboard run`.

use std::io::{IsTerminal, Write};
use std::time::{Duration, Instant};

use super::arguments::Run;
use super::output::{Output, TextFormat, TextWriter};
use super::progress::{Progress, catch_interrupts};
use crate::engine::{Resources, Snapshot, Universe};
use crate::format::{file, plaintext};
use crate::life::count::{counted, grouped};
use crate::life::{Description, Error, Rect, Result};
use crate::picture::image::{Canvas, Gif, area_of};
use crate::picture::{Colouring, Trail};

/// A reader at the end of a pipe waits no longer than this for a generation that is ready.
const FLUSHED_EVERY: Duration = Duration::from_millis(20);

pub fn run(arguments: &Run, stdout: &mut dyn Write) -> Result<()> {
    let path = arguments.output.as_deref().filter(|path| path.as_os_str() != "-");
    let format = match (arguments.format, path) {
        (None, Some(path)) => Output::of_file(path)?,
        (format, _) => Output::Text(format.unwrap_or(TextFormat::Grid)),
    };
    if path.is_some() && format.holds_one_generation() && arguments.every.is_some() {
        return Err(Error::invalid(
            "such a file holds one generation: with --every, write a .gif, .json, .csv or .txt",
        ));
    }
    let (start, placement) = arguments.universe.start_headless(&arguments.seed)?;
    if let (Output::Text(TextFormat::Grid), Some(size)) =
        (format, start.snapshot.board.space().torus())
    {
        plaintext::check_printable(size.rect())?;
    }
    let streams_to_terminal =
        path.is_none() && arguments.every.is_some() && std::io::stdout().is_terminal();
    let job =
        Job { arguments, resources: placement.resources, shows_progress: !streams_to_terminal };
    let write = |writer: &mut dyn Write| match format {
        Output::Png => job.write_png(start.snapshot, writer),
        Output::Gif => job.write_gif(start.snapshot, writer),
        Output::Text(format) => job.write_text(start.snapshot, format, &start.description, writer),
    };
    match path {
        Some(path) => {
            catch_interrupts();
            file::write_atomically(path, write)
        }
        None => write(stdout),
    }
}

struct Job<'a> {
    arguments: &'a Run,
    resources: Resources,
    shows_progress: bool,
}

impl Job<'_> {
    fn write_text(
        &self,
        start: Snapshot,
        format: TextFormat,
        description: &Description,
        writer: &mut dyn Write,
    ) -> Result<()> {
        let mut text = TextWriter { format, description, writer, is_first: true };
        let mut flushed = Instant::now() - FLUSHED_EVERY;
        let depth = if self.arguments.changes { 2 } else { 0 };
        self.for_each_frame(start, depth, |universe, trail| {
            text.write(universe, trail.and_then(|trail| trail.boards().nth(1)))?;
            if flushed.elapsed() >= FLUSHED_EVERY {
                text.writer.flush()?;
                flushed = Instant::now();
            }
            Ok(())
        })
    }

    fn write_png(&self, start: Snapshot, writer: &mut dyn Write) -> Result<()> {
        self.for_each_picture(start, |trail| {
            self.canvas(area_of(trail.present()))?.write_png(trail, &mut *writer)
        })
    }

    /// The run is made twice, first to learn how much of the plane the frames need.
    fn write_gif(&self, start: Snapshot, writer: &mut dyn Write) -> Result<()> {
        let mut area = area_of(&start.board);
        if start.board.space().torus().is_none() {
            self.for_each_frame(start.clone(), 0, |universe, _| {
                area = area.union(area_of(&universe.board()));
                Ok(())
            })?;
        }
        let mut gif = Gif::new(self.canvas(area)?, writer)?;
        self.for_each_picture(start, |trail| gif.add_frame(trail))?;
        gif.finish()
    }

    fn canvas(&self, area: Rect) -> Result<Canvas> {
        let colouring = if self.arguments.changes { Colouring::Changes } else { Colouring::Age };
        Canvas::new(area, self.arguments.cell_size, &self.arguments.theme, colouring)
    }

    fn for_each_picture(
        &self,
        start: Snapshot,
        mut draw: impl FnMut(&Trail) -> Result<()>,
    ) -> Result<()> {
        let depth = Trail::length_for(start.board.bytes());
        self.for_each_frame(start, depth, |_, trail| trail.map_or(Ok(()), &mut draw))
    }

    /// Visits the generations that are asked for, with a trail of `depth` boards unless that is 0.
    fn for_each_frame(
        &self,
        start: Snapshot,
        depth: usize,
        mut visit: impl FnMut(&Universe, Option<&Trail>) -> Result<()>,
    ) -> Result<()> {
        let (first, every) = (start.generation, self.arguments.every);
        let last = first + self.arguments.generations;
        let mut progress = Progress::new(first..last, self.shows_progress);
        let mut trail = (depth > 0).then(|| Trail::new(start.board.clone()));
        let mut universe = Universe::new(start, self.resources)?;
        let mut goal = if every.is_some() { first } else { last };
        loop {
            while universe.generation() < goal {
                let left = goal - universe.generation();
                let leap = left.saturating_sub(depth.saturating_sub(1) as u64).max(1);
                advance(&mut universe, leap, &mut progress)?;
                if let Some(trail) = &mut trail {
                    trail.push(universe.board(), depth);
                }
            }
            if goal == last {
                progress.hide();
                return visit(&universe, trail.as_ref());
            }
            visit(&universe, trail.as_ref())?;
            goal = last.min(goal.saturating_add(every.unwrap_or(u64::MAX)));
        }
    }
}

fn advance(universe: &mut Universe, generations: u64, progress: &mut Progress) -> Result<()> {
    let outcome = if progress.observe(universe.generation()).is_break() {
        Err(Error::cancelled())
    } else {
        universe.advance_observed(generations, &mut |generation| progress.observe(generation))
    };
    outcome.map_err(|error| {
        let (generation, cells) =
            (grouped(universe.generation()), counted(universe.population(), "cell"));
        Error::new(
            error.kind(),
            format!("stopped at generation {generation}, with {cells}: {error}"),
        )
    })
}
