//! Keeping the board when the dashboard ends, as an ordinary pattern file, and finding it again.
//!
//! Its first comment says what the board is worth, so that a soup never takes the place of
//! anything else, and a drawing that does lose its place is set aside and not destroyed.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::App;
use super::simulation::Frame;
use super::state::{Run, Worth};
use crate::life::{Description, Error, Pattern, Result, Rule, Space};

const MARKS: [(Worth, &str); 2] =
    [(Worth::Soup, "lifeboard kept this soup"), (Worth::Drawing, "lifeboard kept this drawing")];
/// Beyond this, RLE is too slow to write before a hang-up has to end the process.
const MOST_RLE_CELLS: u128 = 2_000_000;
/// A larger soup is quicker to make again than to save.
const LARGEST_SOUP_BYTES: usize = 4 << 20;

/// The board that was kept in `folder`, and whether it is a drawing.
pub fn reopen(folder: &Path) -> Result<(Pattern, bool)> {
    let path = kept_file(folder)
        .ok_or_else(|| Error::invalid("there is no kept board to resume yet").in_file(folder))?;
    let mut pattern = Pattern::load(&path)?;
    pattern.description = marked(&pattern.description, None);
    Ok((pattern, worth_of(&path) == Worth::Drawing))
}

/// What became of the board.
#[derive(Debug, PartialEq)]
pub enum Kept {
    /// With the place that an earlier drawing was moved to, if there was one.
    Yes { set_aside: Option<PathBuf> },
    /// It is a soup that a command reproduces, and it is huge or something better is kept.
    NotWorthIt,
}

/// `continues` says that the board carries on from the one that is kept.
pub fn keep(app: &App, folder: &Path, continues: bool) -> Result<Kept> {
    let (run, frame) =
        app.covered_drawing.as_ref().map_or((&app.run, &app.frame), |(run, frame)| (run, frame));
    keep_run(run, frame, folder, continues)
}

fn keep_run(run: &Run, frame: &Frame, folder: &Path, continues: bool) -> Result<Kept> {
    let old = kept_file(folder).map(|path| (worth_of(&path), path));
    let old_is_better = old.as_ref().is_some_and(|(worth, _)| *worth > Worth::Soup);
    if run.worth == Worth::Soup
        && (old_is_better || (frame.bytes > LARGEST_SOUP_BYTES && run.source.is_some()))
    {
        return Ok(Kept::NotWorthIt);
    }
    fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
    let mut set_aside = None;
    if let Some((Worth::Drawing, path)) = old.as_ref().filter(|_| !continues) {
        let name = |number: u32| {
            folder
                .join(format!("drawing-{number}"))
                .with_extension(path.extension().unwrap_or_default())
        };
        let copy = (1..).map(name).find(|name| !name.exists()).unwrap_or_default();
        fs::copy(path, &copy).map_err(|error| Error::from(error).in_file(&copy))?;
        set_aside = Some(copy);
    }
    let is_huge = frame.population > MOST_RLE_CELLS && frame.now.board.space() == Space::Plane;
    let path = folder.join(if is_huge { "board.mc" } else { "board.rle" });
    let mark = MARKS.iter().find(|(worth, _)| *worth == run.worth).map(|(_, mark)| *mark);
    frame.now.to_pattern(marked(&run.description, mark)).save(&path)?;
    if let Some((_, stale)) = old.filter(|(_, old)| *old != path) {
        // If it stays, it is older than the new file and so is never opened.
        let _ = fs::remove_file(stale);
    }
    Ok(Kept::Yes { set_aside })
}

fn kept_file(folder: &Path) -> Option<PathBuf> {
    let dated =
        |name: &str| Some((folder.join(name).metadata().ok()?.modified().ok(), folder.join(name)));
    ["board.rle", "board.mc"].into_iter().filter_map(dated).max().map(|(_, path)| path)
}

/// Reads only the start of the file, which may be huge.
fn worth_of(path: &Path) -> Worth {
    let lines = fs::File::open(path)
        .map(|file| BufReader::new(file.take(16 << 10)).lines().map_while(std::io::Result::ok));
    let mark = lines.into_iter().flatten().find_map(|line| {
        MARKS.into_iter().find(|(_, mark)| line.strip_prefix("#C ") == Some(mark))
    });
    mark.map_or(Worth::Seed, |(worth, _)| worth)
}

/// With `mark` as the first comment, in place of any mark that it had.
fn marked(description: &Description, mark: Option<&str>) -> Description {
    let mut marked = Description::default();
    marked.set_name(description.name().unwrap_or_default());
    let others =
        description.comments().filter(|comment| MARKS.iter().all(|(_, mark)| mark != comment));
    mark.into_iter().chain(others).for_each(|comment| marked.add_comment(comment));
    marked
}

/// The command that reproduces the run, if it was not edited. It is safe to paste into a shell.
pub fn command(app: &App) -> Option<String> {
    let (source, seed) = (app.run.source.as_ref()?, app.run.script.first());
    let mut words = vec![
        "lifeboard".to_owned(),
        if source.starts_with('-') { format!("./{source}") } else { source.clone() },
    ];
    match seed.board.space() {
        Space::Plane => words.push("--plane".into()),
        Space::Torus(size) => words.extend(["--size".into(), size.to_string()]),
    }
    if seed.rule != Rule::conway()
        || app.settings.rule != Rule::conway()
        || app.run.worth != Worth::Soup && source.contains(['.', '='])
    {
        words.extend(["--rule".into(), seed.rule.to_string()]);
    }
    if app.run.worth == Worth::Soup && app.settings.density != Default::default() {
        words.extend(["--density".into(), app.settings.density.to_string()]);
    }
    words.extend(["-g".into(), (app.generation() - seed.generation).to_string()]);
    shlex::try_join(words.iter().map(String::as_str))
        .ok()
        .filter(|command| !command.contains(char::is_control))
}
