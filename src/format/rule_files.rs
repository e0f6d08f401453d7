//! Finds the rule that a name stands for. The places are tried in this order:
//!
//! 1. A rule file within the pattern's own text.
//! 2. The name itself, if it is a notation such as `B36/S23`.
//! 3. The *near* places: the folders that the user asked for, the pattern's zip, and its folder.
//! 4. The built-in rules.
//! 5. The *lasting* places: the user's own folder of rules, and those of an installed Golly.
//! 6. The names that other programs have for rules.
//!
//! A rule file from the text or from a near place may not be there when the pattern is next opened.
//! So a saved pattern *carries* it, which means that it includes the text of the rule file.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::archive::Archive;
use super::decode;
use super::question::{Answer, Flag, Question};
use crate::life::rule::aliases;
use crate::life::text::{printable, quoted};
use crate::life::{Allowance, Error, Result, Rule, RuleFile, RuleSpec};

/// The folders in which packages install Golly's rule files.
const GOLLY_FOLDERS: [&str; 3] =
    ["/usr/share/golly/Rules", "/usr/local/share/golly/Rules", "/Applications/Golly/Rules"];
/// Rules that are built into Golly's program, so that there is no rule file for them.
const VON_NEUMANN_MACHINES: [&str; 3] = ["JvN29", "Nobili32", "Hutton32"];
/// The extensions of rule files, each with the heading to put before its text. The two older kinds
/// of file hold one section, and lack its heading.
const EXTENSIONS_AND_HEADINGS: [(&str, &str); 3] =
    [("rule", ""), ("table", "@TABLE\n"), ("tree", "@TREE\n")];
/// The prefix for each line of a rule file that is carried in the comments of a pattern file.
pub const CARRIED_LINE: &str = "#@ ";

/// The rule folders that the program has been told of. Like a search path, they hold for the whole
/// process.
pub static PROGRAM_FOLDERS: OnceLock<ProgramFolders> = OnceLock::new();

/// The folders in which a program wants rule files to be looked for.
pub struct ProgramFolders {
    /// The folders that were asked for, which are searched before a pattern's own folder. The
    /// `user` folder is searched after it.
    pub asked: Vec<PathBuf>,
    /// The user's own folder of rules.
    pub user: Option<PathBuf>,
}

/// Returns the offset of the `@RULE` line with which a rule file within `text` starts. The first
/// line of the text does not count.
pub fn start_of_inline_rule(text: &str) -> Option<usize> {
    text.find("\n@RULE ").map(|at| at + 1)
}

/// Writes the rule's file, if a pattern needs it to be opened elsewhere, with `prefix` on each
/// line.
pub fn write_carried(rule: &Rule, prefix: &str, writer: &mut impl Write) -> Result<()> {
    let mut lines = rule.text_to_carry().unwrap_or_default().lines();
    Ok(lines.try_for_each(|line| writeln!(writer, "{prefix}{}", printable(line)))?)
}

/// Reads a rule that is given by itself and not in a pattern file. It may have a suffix that names
/// a universe, as in `B3/S23:T20,20`.
pub fn read_alone(spec: &str) -> Result<RuleSpec> {
    RuleFinder::alone(&Allowance::default()).read(spec)
}

/// Returns each rule that comes from a file in the program's folders, with its name and its path.
/// A file is left out if it can't be run, or if its name leads to another file or a built-in rule.
pub fn findable() -> Vec<(String, PathBuf, Rule)> {
    let asked = PROGRAM_FOLDERS.get().into_iter().flat_map(|it| &it.asked).map(PathBuf::as_path);
    let files = asked.chain(standard_folders()).flat_map(std::fs::read_dir).flatten().flatten();
    let mut first_paths = std::collections::BTreeMap::new();
    for path in files.map(|file| file.path()) {
        if EXTENSIONS_AND_HEADINGS.iter().any(|(it, _)| path.extension() == Some(it.as_ref()))
            && let Some(name) = path.file_stem().and_then(|name| name.to_str())
        {
            first_paths.entry(name.to_owned()).or_insert(path);
        }
    }
    let read = |(name, path): (String, PathBuf)| {
        let rule = read_alone(&name).ok()?.rule;
        (name.parse::<Rule>().ok().as_ref() != Some(&rule)).then_some((name, path, rule))
    };
    first_paths.into_iter().filter_map(read).collect()
}

/// The places in which to look for a pattern's rule, in addition to the program's folders.
#[derive(Clone, Copy)]
pub struct RuleFinder<'a> {
    /// The whole text of the pattern, which may hold a rule file.
    pub text: &'a str,
    /// The folder that the pattern's file is in.
    pub folder: Option<&'a Path>,
    /// The zip that the pattern came out of.
    pub archive: Option<&'a Archive<'a>>,
    pub(crate) allowance: &'a Allowance,
}

#[derive(Clone, Copy)]
enum RuleLocation<'a> {
    Folder(&'a Path),
    Archive(&'a Archive<'a>),
}

impl<'a> RuleFinder<'a> {
    /// Makes a finder for a rule that is given by itself and not in a pattern file.
    pub fn alone(allowance: &'a Allowance) -> Self {
        Self { text: "", folder: None, archive: None, allowance }
    }

    /// Reads a rule's name or notation, with the suffix for a universe if it has one. It asks what
    /// a spelling such as `B2-4/S` means.
    pub fn read(self, spec: &str) -> Result<RuleSpec> {
        RuleSpec::read(spec, |name| {
            let rule = self.find(name)?;
            let Some(spanning) = rule.with_spans_of_counts(name) else { return Ok(rule) };
            let doubt = format!("in {}, a `-` stands between two counts", quoted(name));
            let answers =
                [(spanning, "the counts between them too"), (rule, "just those, as in Golly")]
                    .map(|(rule, label)| Answer::new(Flag::Rule(rule), label));
            Err(Question::new(doubt, answers).into())
        })
    }

    /// Looks for the rule in the order that the top of this file gives.
    fn find(self, name: &str) -> Result<Rule> {
        if let Some(rule) = self.in_the_text(name)? {
            return Ok(rule);
        }
        let built_in = name.parse::<Rule>();
        if built_in.is_ok() && Rule::is_notation(name) {
            return built_in;
        }
        match (self.search(name, self.near_places())?.map(Rule::from), built_in) {
            // A file that behaves like the built-in rule of the same name gives way to it. Golly's
            // own folder has a Life.rule, for example, and the built-in rule is far faster.
            (Some(near), Ok(built_in)) if near.is_known_to_behave_like(&built_in) => Ok(built_in),
            (Some(rule), _) => Ok(rule),
            (None, Ok(rule)) if aliases::notation_of(name).is_none() => Ok(rule),
            // These folders are searched wherever the pattern goes, so it need not carry the file.
            (None, by_alias) => match self.search(name, standard_places())? {
                Some(file) => Ok(file.carrying(None).into()),
                None => by_alias.map_err(|unknown| self.missing(name, unknown)),
            },
        }
    }

    /// Returns the rule called `name`, if its file is within the pattern's text. The file may stand
    /// below the cells, or in comments that start with `CARRIED_LINE`.
    fn in_the_text(self, name: &str) -> Result<Option<Rule>> {
        let uncommented: String;
        let mut text = self.text;
        if text.contains(&format!("\n{CARRIED_LINE}@RULE ")) {
            // The other lines stay as empty ones, so that an error names the right line.
            let lines = text.lines().map(|line| line.strip_prefix(CARRIED_LINE).unwrap_or(""));
            uncommented = lines.flat_map(|line| [line, "\n"]).collect();
            text = &uncommented;
        }
        let inline = start_of_inline_rule(text).map(|start| text[start..].trim_end());
        let Some(inline) = inline.filter(|it| it.split_whitespace().nth(1) == Some(name)) else {
            return Ok(None);
        };
        let file = RuleFile::read(name, text, inline, self.allowance)?;
        Ok(file.map(|file| file.carrying(Some(format!("{inline}\n"))).into()))
    }

    fn near_places(self) -> impl Iterator<Item = RuleLocation<'a>> {
        let asked = PROGRAM_FOLDERS.get().into_iter().flat_map(|it| &it.asked);
        let own = self
            .archive
            .map(RuleLocation::Archive)
            .into_iter()
            .chain(self.folder.map(RuleLocation::Folder));
        asked.map(|folder| RuleLocation::Folder(folder)).chain(own)
    }

    /// Returns the first file for `name` in `places` that has a table or a tree.
    fn search(
        self,
        name: &str,
        places: impl Iterator<Item = RuleLocation<'a>>,
    ) -> Result<Option<RuleFile>> {
        for place in places {
            for (extension, _) in EXTENSIONS_AND_HEADINGS {
                let Some(path) = place.find(&file_name(name, extension)) else { continue };
                // The error names the pattern first, and then this file.
                let in_the_rule = |error: Error| Error::new(error.kind(), error.to_string());
                if let Some(file) = place.load(name, &path, self.allowance).map_err(in_the_rule)? {
                    return Ok(Some(file));
                }
            }
        }
        Ok(None)
    }

    /// Returns the error for a rule that was found nowhere. `unknown` is the error from parsing
    /// `name` as a built-in rule.
    fn missing(self, name: &str, unknown: Error) -> Error {
        if VON_NEUMANN_MACHINES.contains(&name) {
            return Error::unsupported(format!(
                "{name} is one of Golly's built-in von Neumann machines, which are not supported"
            ));
        } else if Rule::is_notation(name) || name.is_empty() {
            return unknown;
        }
        let in_words = |place| match place {
            RuleLocation::Folder(folder) => folder.display().to_string(),
            RuleLocation::Archive(_) => "the zip".to_owned(),
        };
        let places: Vec<String> =
            self.near_places().chain(standard_places()).map(in_words).collect();
        Error::invalid(format!(
            "{unknown}. There is no {} with a table or a tree in {}",
            quoted(&file_name(name, "rule")),
            places.join(", ")
        ))
    }
}

/// Returns the user's own folder of rules, and those of an installed Golly.
fn standard_folders<'a>() -> impl Iterator<Item = &'a Path> {
    let user = PROGRAM_FOLDERS.get().and_then(|it| it.user.as_deref());
    user.into_iter().chain(GOLLY_FOLDERS.map(Path::new))
}

fn standard_places<'a>() -> impl Iterator<Item = RuleLocation<'a>> {
    standard_folders().map(RuleLocation::Folder)
}

/// Returns the name of the file for a rule. Separators are replaced, so that a name can't be a
/// path.
fn file_name(name: &str, extension: &str) -> String {
    format!("{}.{extension}", name.replace(['/', '\\'], "_"))
}

impl RuleLocation<'_> {
    fn find(self, file_name: &str) -> Option<PathBuf> {
        match self {
            Self::Folder(folder) => Some(folder.join(file_name)).filter(|path| path.is_file()),
            Self::Archive(archive) => archive.find(file_name).map(PathBuf::from),
        }
    }

    fn text(self, path: &Path, allowance: &Allowance) -> Result<String> {
        decode::text_of(match self {
            Self::Folder(_) => decode::read_bytes(File::open(path)?, allowance)?,
            Self::Archive(archive) => archive.read(&path.to_string_lossy(), allowance)?,
        })
    }

    /// Reads the rule file at `path`. Returns `None` if it has no transitions, as is so for a file
    /// that only gives colours to a rule.
    fn load(self, name: &str, path: &Path, allowance: &Allowance) -> Result<Option<RuleFile>> {
        let own_text = self.text(path, allowance).map_err(|error| error.in_file(path))?;
        let kind =
            EXTENSIONS_AND_HEADINGS.iter().find(|(it, _)| path.extension() == Some(it.as_ref()));
        let heading = kind.map_or("", |(_, heading)| heading);
        let whole = format!("{heading}{own_text}");
        // An error counts its lines from the end of the heading, as the file itself does.
        let file = RuleFile::read(name, &whole[heading.len()..], &whole, allowance);
        let Some(mut file) = file.map_err(|error| error.in_file(path))? else { return Ok(None) };

        // As in Golly, a rule such as `Worm-1` takes its colours and names from `Worm-shared`.
        let family = name.rsplit_once('-').map(|(family, _)| format!("{family}-shared"));
        let shared = family.and_then(|family| self.find(&file_name(&family, "rule")));
        let looks = shared.and_then(|path| self.text(&path, allowance).ok()).unwrap_or_default();
        file.take_looks_from(&looks);

        // The text to carry gets a fresh `@RULE` line. The file's own may be missing or have
        // another name, and `in_the_text` finds a rule only by the name on that line.
        let body = whole.trim_end().lines().filter(|line| !line.starts_with("@RULE"));
        let carried = body.fold(format!("@RULE {}\n", file.name), |all, line| all + line + "\n");
        Ok(Some(file.carrying(Some(carried))))
    }
}

impl Rule {
    /// Reads one of Golly's `.rule` files, with a `@TABLE` or a `@TREE`, or one of its older
    /// `.table` and `.tree` files. The rule is named after the file.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is broken, or passes a limit. The message names the line.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = path.file_stem().unwrap_or_default();
        let folder = path.parent().unwrap_or(path);
        let file = RuleLocation::Folder(folder).load(
            &name.to_string_lossy(),
            path,
            &Allowance::default(),
        )?;
        file.map(Self::from)
            .ok_or_else(|| Error::invalid("it has no @TABLE or @TREE").in_file(path))
    }
}
