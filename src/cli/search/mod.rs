//! `lifeboard search`.

mod news;
mod text;

use std::fs::File;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use news::News;

use super::arguments::Search;
use super::output::write_json;
use super::{progress, report};
use crate::format::{decode, file};
use crate::life::count::counted;
use crate::life::{Error, GENERATION_LIMIT, Result};
use crate::search::json::{self, Json};
use crate::search::{self, Haul, IdRange};

const SAVED_EVERY: Duration = Duration::from_secs(1);
/// A large haul is saved less often, so that saving takes one part in this many of the time.
const SAVE_PARTS_OF_TIME: u32 = 50;

pub fn search(arguments: &Search, stdout: &mut dyn Write) -> Result<()> {
    let (haul, root) = match arguments.merge.as_slice() {
        [] => run(arguments).map(|(haul, wanted)| (haul, Some(wanted.root)))?,
        [first, others @ ..] => {
            (others.iter().try_fold(read(first, None)?, |sum, path| read(path, Some(sum)))?, None)
        }
    };
    for gap in haul.coverage.gaps() {
        report(&format!(
            "warning: a gap of {} was not searched: {gap}",
            counted(gap.len(), "soup")
        ));
    }
    // The result is printed even if it can't be saved, and saved even if nobody reads it.
    let saved = arguments.output.iter().try_for_each(|path| save(&haul, root.as_deref(), path));
    let printed = match arguments.json {
        true => write_json(&Json::of(&haul, root.as_deref()), stdout),
        false => text::write(&haul, stdout),
    };
    saved.and(printed)
}

/// The haul, and the ids that were asked for.
fn run(arguments: &Search) -> Result<(Haul, IdRange)> {
    // A device or a pipe can't be read back, and gets only the final result.
    let file = arguments.output.as_deref().filter(|path| file::can_be_replaced(path));
    let (mut haul, wanted) = resume(arguments, file)?;
    let ranges = haul.coverage.missing_from(&wanted);
    let threads = arguments.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
    let threads = threads.map_or_else(std::thread::available_parallelism, Ok)?;

    let left = arguments.soups.map(|_| ranges.iter().map(IdRange::len).sum());
    let (mut news, mut next_save, mut saved) = (News::new(&haul, left), Instant::now(), Ok(()));
    let soups_before = haul.coverage.soups();
    progress::catch_interrupts();
    search::search(&mut haul, &ranges, threads, &mut |haul| {
        news.observe(haul);
        let now = Instant::now();
        if let Some(path) =
            file.filter(|_| now >= next_save && haul.coverage.soups() > soups_before)
        {
            saved = save(haul, None, path);
            next_save = now + SAVED_EVERY.max(now.elapsed() * SAVE_PARTS_OF_TIME);
        }
        if saved.is_ok() { progress::until_interrupted() } else { ControlFlow::Break(()) }
    })?;
    drop(news);
    let done = haul.coverage.soups() - soups_before;
    if let Some(left) = left.filter(|&left| done < left) {
        report(&format!("stopped with {} to go", counted(left - done, "soup")));
    }
    Ok((haul, wanted))
}

/// What `file` has already, and the ids that are asked for. With no `--root` they have the file's.
fn resume(arguments: &Search, file: Option<&Path>) -> Result<(Haul, IdRange)> {
    let mut haul = Haul::new(arguments.rule.clone(), arguments.symmetry);
    search::check_can_search(&haul.rule)?;
    let mut root = arguments.root.clone();
    if let Some(path) = file.filter(|path| path.metadata().is_ok_and(|it| it.len() > 0)) {
        let refusal = |error: Error| {
            error.prefixed("can't go on with the file of -o, which is left as it is")
        };
        haul = read(path, Some(haul)).map_err(refusal)?;
        for range in haul.coverage.ranges() {
            let root = root.get_or_insert_with(|| range.root.clone());
            if *root != range.root {
                let cause = format!("this result has the root {}, not {root}", range.root);
                return Err(refusal(Error::invalid(cause).in_file(path)));
            }
        }
        report(&format!(
            "going on from the {} in {}",
            counted(haul.coverage.soups(), "soup"),
            path.display()
        ));
    }
    let root = root.unwrap_or_else(|| {
        let root = search::random_root();
        report(&format!("the root is {root}"));
        root.into()
    });
    let end = arguments
        .soups
        .map_or(GENERATION_LIMIT, |soups| GENERATION_LIMIT.min(arguments.from + soups));
    Ok((haul, IdRange { root, numbers: arguments.from..end }))
}

/// The results in a file, added to `sum` if there is one.
fn read(path: &Path, sum: Option<Haul>) -> Result<Haul> {
    let is_stdin = path == Path::new("-");
    let text = match is_stdin {
        true => decode::read_text(io::stdin().lock()),
        false => File::open(path).map_err(Error::from).and_then(decode::read_text),
    };
    text.and_then(|text| json::read(&text, sum))
        .map_err(|error| error.in_file(if is_stdin { Path::new("standard input") } else { path }))
}

fn save(haul: &Haul, root: Option<&str>, path: &Path) -> Result<()> {
    file::write_atomically(path, |writer| write_json(&Json::of(haul, root), writer))
}
