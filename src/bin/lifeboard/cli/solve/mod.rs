//! The commands that search for a pattern: `parent` and `find`, and in `gliders` `collide` and
//! `synthesize`.

mod gliders;
mod report;

use std::io::Write;
use std::path::Path;

pub use gliders::{collide, synthesize};
use lifeboard::engine::Resources;
use lifeboard::format::{decode, plaintext};
use lifeboard::life::count::{counted, grouped};
use lifeboard::life::text::quoted;
use lifeboard::life::{Cells, Description, Error, ErrorKind, Pattern, Result, Space, Template};
use lifeboard::picture::image::FrameRate;
use lifeboard::solve::{Answer, Observer, Query};
use report::{Destination, Report};

use super::arguments::{FindArguments, ParentArguments, SolveFlags};
use super::progress::{self, Spinner};

/// An animation of a find has few generations, and each is meant to be seen.
const FRAMES_A_SECOND: f64 = 4.0;
/// The widest or highest orphan that is drawn in the text.
const LARGEST_ORPHAN_DRAWN: i64 = 120;

pub fn parent(arguments: &ParentArguments, stdout: &mut dyn Write) -> Result<()> {
    let destination = Destination::of(&arguments.solving)?;
    let (start, placement) = arguments.universe.start_headless(&arguments.seed)?;
    let seed = start.snapshot.to_pattern(Description::default());
    let generations = arguments.generations;
    let answer = search(&arguments.solving, &placement.resources, |resources, observer| {
        seed.parent_observed(generations, resources, observer)
    })?;
    let later = counted(generations, "generation");
    let summary = match &answer {
        Answer::Found { patterns, .. } => {
            let cells = counted(patterns[0].population(), "cell");
            format!("Found a pattern of {cells} that becomes the seed after {later}.")
        }
        Answer::None { culprit } => {
            let place = match start.snapshot.board.space() {
                Space::Plane => String::new(),
                space => format!(" on this {space}"),
            };
            let verdict = match generations {
                1 => {
                    format!("None: the seed is a Garden of Eden, which no pattern{place} becomes.")
                }
                _ => format!("None: no pattern{place} becomes the seed after {later}."),
            };
            verdict
                + &culprit.as_ref().and_then(|it| orphan_in_words(it, &seed)).unwrap_or_default()
        }
        Answer::Unknown(reason) => format!("Unknown: {reason}."),
    };
    let rate = FrameRate::per_second(FRAMES_A_SECOND).resting_at_the_end();
    Report { answer, summary, generations, room_to_run: 0, rate }.deliver(
        &destination,
        &placement.resources,
        stdout,
    )
}

/// Returns a picture of the `orphan` of `seed` under a sentence about it, unless it is too large.
fn orphan_in_words(orphan: &Pattern, seed: &Pattern) -> Option<String> {
    let area = orphan.bounds().filter(|it| it.width.max(it.height) <= LARGEST_ORPHAN_DRAWN)?;
    let others = Cells::filled(area).without(orphan.cells());
    let alive = orphan.intersection(seed);
    let picture = plaintext::picture(area, &[(&others, b'?'), (alive.cells(), b'O')]).ok()?;
    Some(format!(
        "\nThis part can't be made, whatever lies round it or at a `?`. Its top left is {}.\n\n{}",
        area.corner(),
        String::from_utf8_lossy(&picture).trim_end()
    ))
}

pub fn find(arguments: &FindArguments, stdout: &mut dyn Write) -> Result<()> {
    let destination = Destination::of(&arguments.solving)?;
    let mut query = Query::new(read_template(&arguments.template)?);
    query.rule = arguments.rule.clone().unwrap_or(query.rule);
    query.period = arguments.period;
    query.movement = arguments.movement;
    query.symmetry = arguments.symmetry;
    query.most_cells = arguments.max_cells;
    query.count = arguments.count;
    let resources = arguments.resources.resources();
    let answer = search(&arguments.solving, &resources, |resources, observer| {
        query.find_observed(resources, observer)
    })?;
    let summary = match &answer {
        Answer::Found { patterns, is_complete } => {
            let found = grouped(patterns.len() as u64);
            let more = if *is_complete { ", and there are no others" } else { "" };
            format!("Found {found} {}{more}.", query.in_words(patterns.len()))
        }
        Answer::None { .. } => format!("None: there is no {}.", query.in_words(1)),
        Answer::Unknown(reason) => format!("Unknown: {reason}."),
    };
    // The last step of a period would show the first picture of an oscillator again.
    let generations = query.period - u64::from(query.movement == (0, 0));
    let rate = FrameRate::per_second(FRAMES_A_SECOND);
    Report { answer, summary, generations, room_to_run: 0, rate }.deliver(
        &destination,
        &resources,
        stdout,
    )
}

/// Reads a size, a picture, the path of a file with either, or `-` for standard input.
fn read_template(text: &str) -> Result<Template> {
    if text == "-" {
        let template = decode::read_text(std::io::stdin().lock()).and_then(|text| text.parse());
        return template.map_err(|error| error.in_file("standard input"));
    } else if Path::new(text).exists() {
        return Template::load(text);
    }
    text.parse().map_err(|error: Error| match error.position() {
        Some(_) if error.kind() == ErrorKind::Invalid && !text.contains('?') => Error::invalid(
            format!("{} is no size, file or template: try 16x5, or 'OO??/O???/????'", quoted(text)),
        ),
        _ => error,
    })
}

/// Does `work` with a spinner, until its time is up or Ctrl-C is pressed.
fn search<Find>(
    flags: &SolveFlags,
    resources: &Resources,
    work: impl FnOnce(&Resources, Observer<Find>) -> Result<Answer<Find>>,
) -> Result<Answer<Find>> {
    let interrupt = progress::catch_interrupts();
    let cancel = flags.timeout.map_or(interrupt.clone(), |time| interrupt.child_for(time));
    let mut spinner = Spinner::new();
    let answer = work(&resources.with_cancel(&cancel), &mut |progress| {
        spinner.show(|| match progress.finds.len() {
            0 => format!("trying {}", counted(progress.glimpse.population(), "cell")),
            finds => format!("{} so far", counted(finds as u64, "find")),
        })
    });
    progress::release_interrupts();
    answer
}
