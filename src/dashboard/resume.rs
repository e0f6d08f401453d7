//! Keeping the board when the dashboard ends, as an ordinary pattern file, and finding it again.
//!
//! Its first comment says what the board is worth, so that a soup never takes the place of
//! anything else, and a drawing that does lose its place is set aside and not destroyed.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::App;
use super::state::{Run, Worth};
use crate::engine::Snapshot;
use crate::life::{Description, Error, ErrorKind, Pattern, Result, Rule, Space};

const MARKS: [(Worth, &str); 2] =
    [(Worth::Soup, "lifeboard kept this soup"), (Worth::Drawing, "lifeboard kept this drawing")];
const EXTENSIONS: [&str; 2] = ["rle", "mc"];
/// Beyond this, RLE is too slow to write before a hang-up has to end the process.
const MOST_RLE_CELLS: u128 = 2_000_000;
/// A larger soup is quicker to make again than to save.
const LARGEST_SOUP_BYTES: usize = 4 << 20;

/// The board that was kept in `folder`, and what it is worth.
pub fn reopen(folder: &Path) -> Result<(Pattern, Worth)> {
    let missing = || Error::invalid("there is no kept board to resume yet").in_file(folder);
    let path = kept_file(folder).ok_or_else(missing)?;
    let mut pattern = Pattern::load(&path)?;
    pattern.description = marked(&pattern.description, None);
    Ok((pattern, worth_of(&path)))
}

/// Keeps the board, and returns what there is to tell. `resumed` says that the first run carries on
/// from the board that is kept now.
pub fn keep(app: &App, folder: &Path, resumed: bool) -> Result<Vec<String>> {
    let covered = app.covered_drawings.iter().filter(|(run, _)| run.id != app.run.id);
    let mut boards: Vec<(&Run, &Snapshot)> = covered.map(|(run, now)| (run, now)).collect();
    let old = kept_file(folder).map(|path| (worth_of(&path), path));
    let old =
        old.filter(|_| !resumed || (app.run.id != 0 && boards.iter().all(|(run, _)| run.id != 0)));
    let outranked =
        !boards.is_empty() || old.as_ref().is_some_and(|(worth, _)| *worth > Worth::Soup);
    let is_reproducible = app.run.source.is_some();
    let is_glance = app.run.worth == Worth::Soup
        && (outranked || (is_reproducible && app.scene.bytes > LARGEST_SOUP_BYTES));
    if !is_glance {
        boards.push((&app.run, &app.scene.snapshot));
    }
    let mut news = Vec::from_iter(
        (is_glance && !is_reproducible)
            .then(|| "this soup is not kept, since something better is".to_owned()),
    );
    let Some(newest) = boards.pop() else { return Ok(news) };

    fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
    let unused_name = || {
        let mut names = (1..).map(|number: u32| folder.join(format!("drawing-{number}")));
        names
            .find(|name| EXTENSIONS.iter().all(|ending| !name.with_extension(ending).exists()))
            .unwrap_or_default()
    };
    let mut set_aside =
        |path: PathBuf| news.push(format!("an earlier drawing is now {}", path.display()));
    if let Some((Worth::Drawing, path)) = old {
        let copy = unused_name().with_extension(path.extension().unwrap_or_default());
        fs::copy(path, &copy).map_err(|error| Error::from(error).in_file(&copy))?;
        set_aside(copy);
    }
    for drawing in boards {
        set_aside(write(drawing, &unused_name())?);
    }
    write(newest, &folder.join("board"))?;
    if is_glance || !is_reproducible {
        news.push(format!(
            "your {} is kept: `lifeboard --resume` reopens it",
            if is_glance { "drawing" } else { "board" }
        ));
    }
    Ok(news)
}

/// As RLE if that will do, else as macrocell. The file in the other format, if any, goes.
fn write((run, now): (&Run, &Snapshot), name: &Path) -> Result<PathBuf> {
    let mark = MARKS.iter().find(|(worth, _)| *worth == run.worth).map(|(_, mark)| *mark);
    let pattern = now.to_pattern(marked(&run.description, mark));
    let [rle, macrocell] = EXTENSIONS.map(|extension| name.with_extension(extension));
    let is_huge = pattern.population() > MOST_RLE_CELLS && now.board.space() == Space::Plane;
    let (written, stale) = match (!is_huge).then(|| pattern.save(&rle)) {
        Some(Ok(())) => (rle, macrocell),
        Some(Err(error)) if error.kind() != ErrorKind::Limit => return Err(error),
        _ => pattern.save(&macrocell).map(|()| (macrocell, rle))?,
    };
    // If it stays, it is older than the new file and so is never opened.
    let _ = fs::remove_file(stale);
    Ok(written)
}

fn kept_file(folder: &Path) -> Option<PathBuf> {
    let dated = |path: PathBuf| Some((path.metadata().ok()?.modified().ok(), path));
    let files = EXTENSIONS.map(|extension| folder.join("board").with_extension(extension));
    files.into_iter().filter_map(dated).max().map(|(_, path)| path)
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
