//! The command `lifeboard run`, which advances a seed and prints or saves the result.

use std::io::{IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use lifeboard::engine::Observer;
use lifeboard::format::file;
use lifeboard::grid;
use lifeboard::life::Rect;
use lifeboard::life::{Cancel, Error, Result};
use lifeboard::picture::{Film, Worksheet, image};

use super::arguments::RunArguments;
use super::output::{Output, TextFormat, TextWriter};
use super::progress::{ProgressBar, catch_interrupts};

/// The output is flushed after a generation if this long has passed since the last flush, so that a
/// reader at the end of a pipe sees a slow run as it goes.
const FLUSHED_EVERY: Duration = Duration::from_millis(20);

pub fn run(arguments: &RunArguments, stdout: &mut dyn Write) -> Result<()> {
    let path = arguments.output.as_deref().filter(|path| path.as_os_str() != "-");
    if arguments.worksheet {
        return save_a_worksheet(arguments, path);
    }
    let format = match (arguments.format.or(arguments.json.then_some(TextFormat::Json)), path) {
        (None, Some(path)) => Output::of_file(path)?,
        (format, _) => Output::Text(format.unwrap_or(TextFormat::Grid)),
    };
    if path.is_some() && format.holds_one_generation() && arguments.every.is_some() {
        return Err(Error::invalid(
            "such a file holds one generation: with --every, write a .gif, .png, .json, .csv or \
             .txt",
        ));
    }
    arguments.picture.check_applies_to(format)?;
    if arguments.changes && matches!(format, Output::Text(text) if text != TextFormat::Grid) {
        return Err(Error::invalid("--changes is for a grid or a picture, and this is neither"));
    }
    let (start, placement) = arguments.universe.start_headless(&arguments.seed)?;
    if let (Output::Text(TextFormat::Grid), Some(size)) =
        (format, start.snapshot.board.space().extent())
    {
        grid::check_printable(size.rect(), &start.snapshot.board)?;
    }

    // An ordinary file is written under a temporary name, so Ctrl-C is caught in order to remove
    // that. Writing to a named pipe may block, and there Ctrl-C has to end the process.
    let cancel =
        if path.is_some_and(file::can_be_replaced) { catch_interrupts() } else { Cancel::new() };
    let film = Film {
        start: start.snapshot,
        generations: arguments.generations,
        every: arguments
            .every
            .or((format == Output::Gif).then(|| Film::usual_spacing(arguments.generations))),
        resources: placement.resources.with_cancel(&cancel),
    };
    let streams_to_terminal =
        path.is_none() && arguments.every.is_some() && std::io::stdout().is_terminal();
    // A progress bar would be mixed up with generations that are printed to the same terminal.
    let shows_progress = !streams_to_terminal;
    let mut bar = ProgressBar::new(film.start.generation..film.last_generation(), shows_progress);
    let observer = &mut |generation| bar.observe(generation);
    let style = arguments.picture.style(arguments.changes);
    let mut write = |writer: &mut dyn Write| match format {
        Output::Png => image::write_strip(&film, &start.description, style, observer, writer),
        Output::Gif => image::write_gif(
            &film,
            &start.description,
            style,
            arguments.picture.fps.unwrap_or_default(),
            observer,
            writer,
        ),
        Output::Text(format) => {
            let text = TextWriter {
                format,
                description: &start.description,
                corner: film.start.board.bounds().map(Rect::corner).unwrap_or_default(),
                writer,
                memory: film.resources.memory,
                is_first: true,
            };
            write_text(&film, arguments.changes, observer, text)
        }
    };
    match path {
        Some(path) => file::write_atomically(path, write),
        None => write(stdout),
    }
}

fn save_a_worksheet(arguments: &RunArguments, path: Option<&Path>) -> Result<()> {
    let path = path.ok_or(Error::invalid("--worksheet saves a picture: add -o NAME.png"))?;
    Worksheet::check_the_name(path)?;
    let (start, placement) = arguments.universe.start_headless(&arguments.seed)?;
    Worksheet::new(&start.snapshot, arguments.generations, &placement.resources)?.save(path)?;
    super::report(&format!(
        "the answers are in {}",
        Worksheet::path_of_the_answers(path).display()
    ));
    Ok(())
}

/// Runs `film`, and writes each of its frames as text.
fn write_text(
    film: &Film,
    shows_changes: bool,
    observer: Observer,
    mut text: TextWriter,
) -> Result<()> {
    let mut flushed = Instant::now() - FLUSHED_EVERY;
    // To show changes, each frame needs its own board and the one before. The newest comes first.
    let boards_kept = if shows_changes { 2 } else { 0 };
    film.for_each_frame(boards_kept, observer, |universe, trail| {
        text.write(universe, trail.and_then(|trail| trail.boards().nth(1)))?;
        if flushed.elapsed() >= FLUSHED_EVERY {
            text.writer.flush()?;
            flushed = Instant::now();
        }
        Ok(())
    })
}
