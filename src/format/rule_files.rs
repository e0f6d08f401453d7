//! Finding a rule by its name: below a pattern's cells, among the built-in ones, or as `NAME.rule`.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::decode;
use crate::life::text::quoted;
use crate::life::{Allowance, Error, Result, Rule, RuleFile, RuleSpec};

/// Where packages install Golly's own.
const GOLLY_FOLDERS: [&str; 3] =
    ["/usr/share/golly/Rules", "/usr/local/share/golly/Rules", "/Applications/Golly/Rules"];
/// Golly has these in its program, and as no file.
const VON_NEUMANN_MACHINES: [&str; 3] = ["JvN29", "Nobili32", "Hutton32"];

/// The folders that the program adds, for the whole process as a search path is.
pub static PROGRAM_FOLDERS: OnceLock<ProgramFolders> = OnceLock::new();

pub struct ProgramFolders {
    /// These come before a pattern's own folder, and the `user`'s after it.
    pub asked: Vec<PathBuf>,
    pub user: Option<PathBuf>,
}

/// What surrounds a rule's name.
#[derive(Clone, Copy, Default)]
pub struct Surroundings<'a> {
    /// The whole text of the pattern, which may end with a rule file.
    pub text: &'a str,
    /// The folder that the pattern's file is in.
    pub folder: Option<&'a Path>,
}

/// Where a rule file starts in `text`, which is at a line of its own.
pub fn start_of_inline_rule(text: &str) -> Option<usize> {
    text.find("\n@RULE ").map(|at| at + 1)
}

impl Surroundings<'_> {
    /// Reads `spec`, a slice of the text.
    pub fn read(self, spec: &str) -> Result<RuleSpec> {
        // An error in the rule below the cells has its place already.
        let placed = |error: Error| match error.position() {
            Some(_) => error,
            None => error.at_part(self.text, spec),
        };
        RuleSpec::read(spec, |name| self.find(name)).map_err(placed)
    }

    fn find(self, name: &str) -> Result<Rule> {
        let inline = start_of_inline_rule(self.text).map(|start| &self.text[start..]);
        if let Some(inline) = inline.filter(|it| it.split_whitespace().nth(1) == Some(name))
            && let Some(file) = RuleFile::read(name, self.text, inline, &Allowance::default())?
        {
            return Ok(file.carrying(Some(inline.to_owned())).into());
        }
        name.parse()
            .or_else(|unknown: Error| self.search(name)?.ok_or_else(|| self.missing(name, unknown)))
    }

    /// In order, each with whether it is searched wherever the pattern goes.
    fn folders(self) -> Vec<(PathBuf, bool)> {
        let program = PROGRAM_FOLDERS.get();
        let near =
            program.iter().flat_map(|it| it.asked.clone()).chain(self.folder.map(PathBuf::from));
        let lasting = program
            .and_then(|it| it.user.clone())
            .into_iter()
            .chain(GOLLY_FOLDERS.map(PathBuf::from));
        near.map(|folder| (folder, false)).chain(lasting.map(|folder| (folder, true))).collect()
    }

    fn search(self, name: &str) -> Result<Option<Rule>> {
        for (folder, is_lasting) in self.folders() {
            let path = folder.join(file_name(name));
            // The error names the pattern first, and then this file.
            let in_the_rule = |error: Error| Error::new(error.kind(), error.to_string());
            if path.is_file()
                && let Some(file) = load(name, &path).map_err(in_the_rule)?
            {
                let text_to_carry = file.text_to_carry.clone().filter(|_| !is_lasting);
                return Ok(Some(file.carrying(text_to_carry).into()));
            }
        }
        Ok(None)
    }

    fn missing(self, name: &str, unknown: Error) -> Error {
        if VON_NEUMANN_MACHINES.contains(&name) {
            return Error::unsupported(format!(
                "{name} is one of Golly's built-in von Neumann machines, which are not supported"
            ));
        } else if Rule::is_notation(name) || name.is_empty() {
            return unknown;
        }
        let folders: Vec<String> =
            self.folders().iter().map(|it| it.0.display().to_string()).collect();
        Error::invalid(format!(
            "{unknown}. There is no {} with a table or a tree in {}",
            quoted(&file_name(name)),
            folders.join(", ")
        ))
    }
}

/// Reads a rule, with its suffix, that stands in no pattern.
pub fn read_alone(spec: &str) -> Result<RuleSpec> {
    RuleSpec::read(spec, |name| Surroundings::default().find(name))
}

/// A name is never a path.
fn file_name(name: &str) -> String {
    name.replace(['/', '\\'], "_") + ".rule"
}

/// `None` if the file has no transitions, as one that only gives colours to a rule.
fn load(name: &str, path: &Path) -> Result<Option<RuleFile>> {
    let read =
        |path: &Path| std::fs::File::open(path).map_err(Error::from).and_then(decode::read_text);
    let text = read(path).map_err(|error| error.in_file(path))?;
    let file = RuleFile::read(name, &text, &text, &Allowance::default())
        .map_err(|error| error.in_file(path))?;
    Ok(file.map(|mut file| {
        // `Worm-1` borrows its looks from `Worm-shared`.
        let family =
            name.rsplit_once('-').map(|(family, _)| file_name(&format!("{family}-shared")));
        let shared = family.map(|it| path.with_file_name(it)).filter(|it| it.is_file());
        file.take_looks_from(&shared.and_then(|it| read(&it).ok()).unwrap_or_default());
        // Below a pattern, the name in the text has to be the one that is asked for.
        let body = text.lines().filter(|line| !line.starts_with("@RULE"));
        let carried = body.fold(format!("@RULE {name}\n"), |all, line| all + line + "\n");
        file.carrying(Some(carried))
    }))
}

impl Rule {
    /// Reads one of Golly's `.rule` files, with a `@TABLE` or a `@TREE`. The rule is named after the file.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is broken, or passes a limit. The message names the line.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = load(&path.file_stem().unwrap_or_default().to_string_lossy(), path)?;
        file.map(Self::from)
            .ok_or_else(|| Error::invalid("it has no @TABLE or @TREE").in_file(path))
    }
}
