//! `analyze --each`, which takes a seed from each line and prints a line of JSON for each.
//!
//! One thread reads the lines, and hands each to whichever worker is free. It also puts the place
//! where that line's answer will arrive in a queue, which the main thread prints in order. The
//! queue is bounded, and so is the memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{iter, mem, thread};

use encoding_rs_io::DecodeReaderBytesBuilder;
use lifeboard::analysis;
use lifeboard::analysis::reactions::Passage;
use lifeboard::life::count::{counted, grouped};
use lifeboard::life::{Error, Result};
use serde_json::json;

use super::json::AnalysisJson;
use crate::cli::arguments::AnalyzeArguments;
use crate::cli::output::write_json;
use crate::cli::report;
use crate::cli::universe::UniverseFlags;

/// The longest line, in bytes. A larger pattern can be named by the path of its file.
const LONGEST_LINE: u64 = 1 << 20;
/// How many lines may have been read and not yet printed, for each worker.
const LINES_UNDER_WAY: usize = 64;
/// Answers that are ready are held back this long for one that is being worked out, to save writes.
const LONGEST_DELAY: Duration = Duration::from_millis(10);

/// A line that is to be analysed, and where its answer goes.
struct Task {
    line: Result<String>,
    answer: SyncSender<Result<Answer>>,
}

struct Answer {
    json: Vec<u8>,
    /// What is to be said on standard error about the seed.
    remarks: Vec<String>,
}

/// What every worker needs to know.
struct Analyst {
    universe: UniverseFlags,
    limit: u64,
    workers: usize,
}

pub fn analyze(arguments: &AnalyzeArguments, stdout: &mut dyn Write) -> Result<()> {
    if arguments.report.asks_for_text() {
        return Err(Error::invalid("--each prints only JSON: leave out --format text"));
    }
    let path = Path::new(&arguments.seed);
    let input: Box<dyn Read + Send> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(|error| Error::from(error).in_file(path))?),
    };
    arguments.universe.note_on_the_rule().iter().for_each(crate::cli::report_note);
    let workers = arguments.universe.resources().thread_count();
    let analyst =
        Arc::new(Analyst { universe: arguments.universe.clone(), limit: arguments.limit, workers });
    let (tasks, open_tasks) = sync_channel(workers * LINES_UNDER_WAY);
    let (queue, answers) = sync_channel(workers * LINES_UNDER_WAY);

    // The threads are not joined unless all goes well, since the reader may wait for ever.
    let open_tasks = Arc::new(Mutex::new(open_tasks));
    for _ in 0..workers {
        let analyst = Arc::clone(&analyst);
        let open_tasks = Arc::clone(&open_tasks);
        thread::Builder::new().spawn(move || analyst.work(&open_tasks))?;
    }
    let is_a_file = path.is_file();
    let reader = thread::Builder::new().spawn(move || read(input, is_a_file, &tasks, &queue))?;
    let bad_lines = print(&answers, stdout)?;
    if let Ok(Err(error)) = reader.join() {
        return Err(Error::from(error).in_file(path));
    }
    match bad_lines {
        0 => Ok(()),
        _ => Err(Error::invalid(format!("{} could not be analysed", counted(bad_lines, "line")))),
    }
}

/// Makes a task of each line, until the input ends or nobody wants any more answers. Empty lines at
/// the end of a file are left out. From a pipe they can't be, since a script may wait for an
/// answer.
fn read(
    input: impl Read,
    is_a_file: bool,
    tasks: &SyncSender<Task>,
    queue: &SyncSender<Receiver<Result<Answer>>>,
) -> io::Result<()> {
    let mut text = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(input));
    let mut empty_lines = 0;
    while let Some(line) = next_line(&mut text)? {
        if is_a_file && line.as_ref().is_ok_and(String::is_empty) {
            empty_lines += 1;
            continue;
        }
        let held_back = iter::repeat_n(String::new(), mem::take(&mut empty_lines)).map(Ok);
        for line in held_back.chain([line]) {
            let (answer, arrival) = sync_channel(1);
            if queue.send(arrival).is_err() || tasks.send(Task { line, answer }).is_err() {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Returns the next line without the blanks round it, or why it can't be a seed.
fn next_line(text: &mut impl BufRead) -> io::Result<Option<Result<String>>> {
    let mut bytes = Vec::new();
    let length = text.by_ref().take(LONGEST_LINE + 1).read_until(b'\n', &mut bytes)?;
    let line = String::from_utf8_lossy(&bytes).trim().to_owned();
    Ok(if length == 0 {
        None
    } else if length as u64 > LONGEST_LINE && !bytes.ends_with(b"\n") {
        text.skip_until(b'\n')?;
        Some(Err(Error::limit("the line is longer than 1 MiB: save the seed, and give its path")))
    } else if line.contains('\r') {
        Some(Err(Error::invalid("lines must end in LF or CRLF, and not in CR alone")))
    } else {
        Some(Ok(line))
    })
}

/// Prints the answers in order, and returns how many of them are errors.
fn print(answers: &Receiver<Receiver<Result<Answer>>>, stdout: &mut dyn Write) -> Result<u64> {
    let mut bad_lines = 0;
    let mut number: u64 = 0;
    while let Some(arrival) = next(answers, Duration::ZERO, stdout)? {
        number += 1;
        match next(&arrival, LONGEST_DELAY, stdout)?.unwrap_or_else(|| Err(Error::cancelled())) {
            Ok(Answer { json, remarks }) => {
                remarks.iter().for_each(|it| report(&format!("line {}: {it}", grouped(number))));
                stdout.write_all(&json)?;
            }
            Err(error) => {
                bad_lines += 1;
                write_json(&json!({ "error": in_words(&error), "line": number }), stdout)?;
            }
        }
    }
    Ok(bad_lines)
}

/// Returns the message of `error`. A seed has one line, so only the column of a fault is given.
fn in_words(error: &Error) -> String {
    match error.position().filter(|_| !error.has_file()) {
        Some((_, column)) => format!("column {column}: {}", error.cause()),
        None => error.to_string(),
    }
}

/// Returns the next message, or `None` if no more will come. If it has to wait longer than
/// `patience`, it sends off what has been printed, since a script may want that before it goes on.
fn next<T>(
    messages: &Receiver<T>,
    patience: Duration,
    stdout: &mut dyn Write,
) -> Result<Option<T>> {
    if let Ok(message) = messages.recv_timeout(patience) {
        return Ok(Some(message));
    }
    stdout.flush()?;
    Ok(messages.recv().ok())
}

impl Analyst {
    fn work(&self, tasks: &Mutex<Receiver<Task>>) {
        let next_task = || tasks.lock().unwrap_or_else(PoisonError::into_inner).recv();
        while let Ok(Task { line, answer }) = next_task() {
            // This fails only if the output has been closed.
            _ = answer.send(line.and_then(|line| self.answer(&line)));
        }
    }

    fn answer(&self, line: &str) -> Result<Answer> {
        if line.is_empty() {
            return Err(Error::invalid("the line is empty"));
        }
        let mut placement = self.universe.headless_placement();
        let share = placement.resources.memory.bytes() / self.workers;
        placement.resources = placement.resources.with_threads(1).with_memory(share);
        let (start, remarks) = self.universe.start_of_a_line(line, &placement)?;
        let seed = start.snapshot.without_history();
        let analysis = analysis::analyze(&seed, self.limit, &placement.resources)?;
        let passage = Passage::in_the_run_of(&seed, &analysis, &placement.resources)?;
        let mut json = Vec::new();
        write_json(
            &AnalysisJson::of(&analysis, passage.as_ref(), &seed, &placement.resources)?,
            &mut json,
        )?;
        Ok(Answer { json, remarks })
    }
}
