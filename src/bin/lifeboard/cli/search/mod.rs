//! The command `lifeboard search`, which searches soups or adds up the results of searches.
//!
//! Each soup has an id, made of a text called the *root* and a number. A *haul* is the result of a
//! search: the objects that were found, and the *coverage*, which is the ranges of ids that were
//! searched.

mod news;
mod saved;
mod text;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use news::News;
use saved::SavedHaul;

use lifeboard::engine::Resources;
use lifeboard::format::decode;
use lifeboard::format::file::can_be_replaced;
use lifeboard::life::count::counted;
use lifeboard::life::{Error, GENERATION_LIMIT, Result};
use lifeboard::search::json::{self, HaulJson};
use lifeboard::search::{self, Haul, SoupIdRange};

use super::arguments::SearchArguments;
use super::output::write_json;
use super::{progress, report};

pub fn search(arguments: &SearchArguments, stdout: &mut dyn Write) -> Result<()> {
    let mut file = arguments.output.as_deref().map(SavedHaul::at).transpose()?;
    let (haul, root) = match arguments.merge.as_slice() {
        [] => {
            let (mut haul, wanted) = resume(arguments, file.as_ref())?;
            run(&mut haul, &wanted, arguments, file.as_mut())?;
            (haul, Some(wanted.root))
        }
        [first, others @ ..] => (merge(first, others, file.as_ref())?, None),
    };
    warning_of_gaps(&haul).inspect(|warning| report(warning));
    // Saving to a pipe or a device may block, so Ctrl-C must be able to end the process there.
    if arguments.output.as_deref().is_some_and(|path| !can_be_replaced(path)) {
        progress::release_interrupts();
    }
    // The result is printed even if it can't be saved, and saved even if nobody reads it.
    let saved = file.iter_mut().try_for_each(|file| file.save(&haul, root.as_deref()));
    progress::release_interrupts();
    let printed = match arguments.report.wants_json() {
        true => write_json(&HaulJson::of(&haul, root.as_deref()), stdout),
        false => text::write(&haul, stdout),
    };
    saved.and(printed)
}

/// Returns a warning if some soups between the searched ranges have not been searched.
fn warning_of_gaps(haul: &Haul) -> Option<String> {
    let gaps: Vec<SoupIdRange> = haul.coverage.gaps().collect();
    let soups = counted(gaps.iter().map(|gap| u128::from(gap.soups())).sum::<u128>(), "soup");
    Some(match &gaps[..] {
        [] => return None,
        [gap] => format!("warning: a gap of {soups} was not searched: {gap}"),
        [first, ..] => format!(
            "warning: {} with {soups} in all were not searched. The first is {first}, and --json \
             lists them",
            counted(gaps.len() as u64, "gap")
        ),
    })
}

/// Returns the haul to add to, which is what `file` holds or else an empty one, and the ids that
/// are asked for. Without `--root`, the ids have the file's root, or a random one if there is none.
fn resume(arguments: &SearchArguments, file: Option<&SavedHaul>) -> Result<(Haul, SoupIdRange)> {
    search::check_can_search(&arguments.rule)?;
    if arguments.from + arguments.soups.unwrap_or(1) > GENERATION_LIMIT {
        return Err(Error::limit(
            "--from and --soups go past the last soup: the counter stays below 2^62",
        ));
    }
    let mut haul = Haul::new(arguments.rule.clone(), arguments.symmetry);
    let mut root = arguments.root.clone();
    if let Some(file) = file
        && let Some(saved) = file.read(&haul)?
    {
        for range in saved.coverage.ranges() {
            let root = root.get_or_insert_with(|| range.root.clone());
            if *root != range.root {
                let cause = format!("this result has the root {}, not {root}", range.root);
                return Err(file.refusal(Error::invalid(cause)));
            }
        }
        let soups = counted(saved.coverage.soups(), "soup");
        report(&format!("going on from the {soups} in {}", file.path.display()));
        haul = saved;
    }
    let root = root.unwrap_or_else(|| {
        let root = search::random_root(&mut rand::rng());
        report(&format!("the root is {root}"));
        root.into()
    });
    let end = arguments.soups.map_or(GENERATION_LIMIT, |soups| arguments.from + soups);
    Ok((haul, SoupIdRange { root, numbers: arguments.from..end }))
}

/// Runs the search, and saves it as it goes. A failure to save only ends the search. The last save
/// then fails too, and says why.
fn run(
    haul: &mut Haul,
    wanted: &SoupIdRange,
    arguments: &SearchArguments,
    mut file: Option<&mut SavedHaul>,
) -> Result<()> {
    let ranges = haul.coverage.missing_from(wanted);
    let threads = arguments.threads.map_or(0, usize::from);
    let resources =
        Resources::default().with_threads(threads).with_cancel(&progress::catch_interrupts());
    let before = haul.coverage.soups();
    let left = arguments.soups.map(|_| ranges.iter().map(SoupIdRange::soups).sum());
    let mut news = News::new(haul, left);
    search::search(haul, &ranges, &resources, &mut |haul| {
        news.observe(haul);
        let file = file.as_mut().filter(|_| haul.coverage.soups() > before);
        if file.is_some_and(|file| file.save_if_due(haul).is_err()) {
            resources.cancel.cancel();
        }
    })?;
    drop(news);
    let done = haul.coverage.soups() - before;
    if let Some(left) = left.filter(|&left| done < left) {
        report(&format!("stopped with {} to go", counted(left - done, "soup")));
    }
    Ok(())
}

/// Adds up the results in some files. `file` is where the sum is to be saved. If that already holds
/// soups that the sum lacks, this fails, since saving would lose them.
fn merge(first: &Path, others: &[PathBuf], file: Option<&SavedHaul>) -> Result<Haul> {
    let sum = others.iter().try_fold(read(first, None)?, |sum, path| read(path, Some(sum)))?;
    if let Some(file) = file
        && let Some(saved) = file.read(&sum)?
        && let Some(lost) =
            saved.coverage.ranges().iter().find(|it| !sum.coverage.missing_from(it).is_empty())
    {
        let cause = format!("it has {lost}, which would be lost: merge it too, or remove it");
        return Err(file.refusal(Error::invalid(cause)));
    }
    Ok(sum)
}

/// Returns the results in a file, added to `sum` if there is one.
fn read(path: &Path, sum: Option<Haul>) -> Result<Haul> {
    let is_stdin = path == Path::new("-");
    let text = match is_stdin {
        true => decode::read_text(io::stdin().lock()),
        false => File::open(path).map_err(Error::from).and_then(decode::read_text),
    };
    text.and_then(|text| json::read(&text, sum))
        .map_err(|error| error.in_file(if is_stdin { Path::new("standard input") } else { path }))
}
