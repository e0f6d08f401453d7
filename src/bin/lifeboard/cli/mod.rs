//! The command line: its arguments, the commands that print a result without opening the dashboard
//! (called *headless*), and the launch of the dashboard.

mod analyze;
mod arguments;
mod catalysts;
mod completions;
mod help;
mod launch;
mod lists;
mod manual;
mod mistakes;
mod output;
mod progress;
mod repeat;
mod run;
mod search;
mod solve;
mod universe;

use std::io::{self, Write};
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::CommandFactory;
use lifeboard::engine::Backend;
use lifeboard::life::text::printable;
use lifeboard::life::{Error, Result};
use lifeboard::note::Note;

/// Runs the command that the arguments name. The exit status is 2 for bad usage, and 1 for any
/// other failure.
pub fn main() -> ExitCode {
    let words: Vec<String> =
        std::env::args_os().skip(1).map(|it| it.to_string_lossy().into()).collect();
    if let Some(advice) = mistakes::about_the_command(&Arguments::command(), &words) {
        report(&advice);
        return ExitCode::from(2);
    }
    let arguments = match Arguments::parse_with_the_rule(std::env::args_os()) {
        Ok(arguments) => arguments,
        // Clap returns `--help` and `--version` as errors that are meant for standard output.
        Err(help) if !help.use_stderr() => help.exit(),
        // The message repeats the argument, which may hold control characters, so it goes through
        // `say`.
        Err(usage) => {
            usage.to_string().lines().for_each(say);
            return ExitCode::from(2);
        }
    };
    let mut stdout = Stdout { writer: io::BufWriter::new(io::stdout()), is_closed: false };
    let outcome = dispatch(arguments, &mut stdout);
    match outcome.and(stdout.flush().map_err(Error::from)) {
        Err(error) if !stdout.is_closed => {
            report(&error.to_string());
            progress::pass_on_interrupt();
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn dispatch(arguments: Arguments, stdout: &mut Stdout) -> Result<()> {
    // This is called only to report a bad value of `LIFEBOARD_SIMD` before any work starts.
    Backend::widest_allowed()?;
    match arguments.command {
        None => launch::dashboard(&arguments.dashboard),
        Some(Command::Run(run)) => run::run(&run, stdout),
        Some(Command::Analyze(analyze)) => analyze::analyze(&analyze, stdout),
        Some(Command::Catalysts(catalysts)) => catalysts::catalysts(&catalysts, stdout),
        Some(Command::Search(search)) => search::search(&search, stdout),
        Some(Command::Parent(parent)) => solve::parent(&parent, stdout),
        Some(Command::Find(find)) => solve::find(&find, stdout),
        Some(Command::Collide(collide)) => solve::collide(&collide, stdout),
        Some(Command::Synthesize(synthesize)) => solve::synthesize(&synthesize, stdout),
        Some(Command::Patterns(patterns)) => lists::patterns(&patterns, stdout),
        Some(Command::Puzzles(puzzles)) => lists::puzzles(&puzzles, stdout),
        Some(Command::Rules(rules)) => lists::rules(&rules, stdout),
        Some(Command::Manual) => Ok(manual::write(Arguments::command(), stdout)?),
        Some(Command::Config) => Ok(stdout.write_all(crate::config::SAMPLE.as_bytes())?),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            let mut program = completions::offering_files_only_for_paths(Arguments::command());
            clap_complete::generate(shell, &mut program, "lifeboard", &mut script);
            Ok(stdout.write_all(&script)?)
        }
    }
}

/// Prints a line on standard error, with any unprintable characters made safe. A failure is
/// ignored, since standard error may have been closed.
fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Prints a message on standard error, after the name of the program.
fn report(message: &str) {
    say(&format!("lifeboard: {message}"));
}

fn report_note(note: &Note) {
    report(&format!("note: {note}"));
}

/// Standard output, which remembers whether its reader has gone. That happens under `| head`, and
/// is no failure.
struct Stdout {
    writer: io::BufWriter<io::Stdout>,
    is_closed: bool,
}

impl Stdout {
    /// Passes `outcome` on, and remembers if it was a broken pipe.
    fn note<T>(&mut self, outcome: io::Result<T>) -> io::Result<T> {
        outcome.inspect_err(|error| self.is_closed |= error.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let outcome = self.writer.write(bytes);
        self.note(outcome)
    }

    fn flush(&mut self) -> io::Result<()> {
        let outcome = self.writer.flush();
        self.note(outcome)
    }
}
