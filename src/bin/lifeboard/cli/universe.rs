//! The flags that say where and how a seed runs, and the reading and placing of the seed by them.
//! The doc comments on the flags are the text of `--help`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use lifeboard::engine::Resources;
use lifeboard::format::rule_files::{PROGRAM_FOLDERS, ProgramFolders, RuleFinder};
use lifeboard::format::{ReadAs, ReadingChoice};
use lifeboard::life::{Density, Edges, Error, Result, Rule, RuleSpec, Size, Space};
use lifeboard::note::Note;
use lifeboard::seed::{AskedSpace, Origin, Placement, Seed, SeedKind, Start};

use super::completions::offering;
use crate::config::{self, Config, MemorySize};

#[derive(Args, Clone)]
pub struct UniverseFlags {
    /// Run on a board of this size, which is a torus unless --edges or the rule says otherwise
    #[arg(long, value_name = "WxH", conflicts_with = "plane")]
    size: Option<Size>,
    /// The board's edges: torus (they wrap round), dead (walls), or klein, cross or sphere (they wrap with a twist). In a command with no --size, the board is as large as the picture, the image or the RLE's header
    #[arg(long, value_name = "KIND", conflicts_with = "plane", hide_possible_values = true)]
    #[arg(value_parser = offering::<Edges>(Edges::ALL.map(|(name, _)| name)))]
    edges: Option<Edges>,
    /// Run on the infinite plane
    #[arg(long)]
    plane: bool,
    /// The rule: B36/S23, B2-a/S12, 345/2/4, or a name such as HighLife or WireWorld; see `lifeboard rules`. A suffix such as :P40,20 gives the board too, as in Golly
    #[arg(long = "rule", value_name = "R")]
    rule_text: Option<String>,
    /// What that text says, once it has been read.
    #[arg(skip)]
    rule: Option<RuleSpec>,
    #[command(flatten)]
    rule_folders: RuleFolders,
    /// How to read the seed, where its text could mean several things
    #[arg(long, value_name = "KIND", value_parser = ways_to_read())]
    read_as: Option<ReadAs>,
    /// Which pattern to take from a text or a zip that has several: its number or its name. For an image, dark or light says which cells are alive
    #[arg(long, value_name = "N|NAME")]
    pattern: Option<String>,
    /// The side of a cell, in pixels, in an image that is read
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=16384))]
    read_cell_size: Option<u32>,
    /// The share of a soup's cells that start alive [default: 0.5]
    #[arg(long, value_name = "0..1")]
    density: Option<Density>,
    #[command(flatten)]
    resources: ResourceFlags,
}

impl UniverseFlags {
    pub fn read_the_rule(&mut self) -> Result<()> {
        self.rule_folders.add_to_the_search()?;
        let allowance = self.resources.resources().allowance();
        let rule =
            self.rule_text.as_deref().map(|it| RuleFinder::alone(&allowance).read(it)).transpose();
        rule.map(|rule| self.rule = rule)
            .map_err(|error| error.prefixed("invalid value for '--rule <R>'"))
    }

    pub fn note_on_the_rule(&self) -> Option<Note> {
        Note::on_rule_name(self.rule_text.as_ref()?, &self.rule.as_ref()?.rule)
    }

    pub fn reading_choice(&self) -> ReadingChoice {
        let mut choice = ReadingChoice::default();
        choice.read_as = self.read_as;
        choice.pattern = self.pattern.clone();
        choice.cell_size = self.read_cell_size;
        choice.rule = self.rule.as_ref().map(|spec| spec.rule.clone());
        choice
    }

    pub fn read_seed(&self, seed: &OsStr, placement: &Placement) -> Result<Seed> {
        let options = placement.read_options(self.reading_choice());
        match seed.to_str() {
            Some(text) => Seed::read(text, Origin::CommandLine, &options),
            None => Seed::load(Path::new(seed), &options),
        }
    }

    fn space(&self) -> AskedSpace {
        let suffix = self.rule.as_ref().and_then(RuleSpec::named_space);
        let whole = if self.plane { Some(Space::Plane) } else { suffix };
        AskedSpace { whole, size: self.size, edges: self.edges }
    }

    /// Lays the flags over `config`.
    pub fn apply(&self, config: &mut Config) {
        config.density = self.density.unwrap_or(config.density);
        self.resources.apply(config);
    }

    pub fn placement(&self, config: &Config, window: Option<Size>) -> Placement {
        Placement {
            asked_space: self.space(),
            asked_rule: self.rule.as_ref().map(|spec| spec.rule.clone()),
            ..config.placement(config.board, window)
        }
    }

    pub fn resources(&self) -> Resources {
        self.resources.resources()
    }

    /// Returns the placement for a command, which reads no config.
    pub fn headless_placement(&self) -> Placement {
        let mut config = Config::default();
        self.apply(&mut config);
        self.placement(&config, None)
    }

    /// Reads and places the seed of a command, and says what there is to say about it.
    pub fn start_headless(&self, seed: &OsStr) -> Result<(Start, Placement)> {
        let placement = self.headless_placement();
        let start = placement.place(&self.read_seed(seed, &placement)?)?;
        self.note_on_the_rule().iter().for_each(super::report_note);
        remarks(&seed.to_string_lossy(), &start).iter().for_each(|it| super::report(it));
        Ok((start, placement))
    }

    /// Does as `start_headless` does, for a command that works only on the plane. `work` says what
    /// is done there, as in `catalysts are found`.
    pub fn start_on_the_plane(&self, seed: &OsStr, work: &str) -> Result<(Start, Placement)> {
        let (start, placement) = self.start_headless(seed)?;
        match start.snapshot.board.space() {
            Space::Plane => Ok((start, placement)),
            space => Err(Error::unsupported(format!(
                "the seed is on a {space}, and {work} on the plane: give --plane to move it there"
            ))),
        }
    }

    /// Reads and places one line of a list of seeds. Returns it with what there is to say about it.
    pub fn start_of_a_line(
        &self,
        line: &str,
        placement: &Placement,
    ) -> Result<(Start, Vec<String>)> {
        let options = placement.read_options(self.reading_choice());
        let start = placement.place(&Seed::read(line, Origin::List, &options)?)?;
        let remarks = remarks(line, &start);
        Ok((start, remarks))
    }
}

/// Reads a second seed of a command, which runs under the same `rule` unless it names its own.
/// `role` says what it is, for an error.
pub fn second_seed(text: &str, role: &str, rule: &Rule, placement: &Placement) -> Result<Start> {
    let placement = Placement { rule: rule.clone(), ..placement.clone() };
    let seed = Seed::read(text, Origin::CommandLine, &placement.read_options(Default::default()));
    let start =
        seed.and_then(|seed| placement.place(&seed)).map_err(|error| error.prefixed(role))?;
    start.notes.iter().for_each(super::report_note);
    Ok(Start { snapshot: start.snapshot.without_history(), ..start })
}

/// Returns the notes on the `start` that `seed` has given, and the number of a soup that had none.
fn remarks(seed: &str, start: &Start) -> Vec<String> {
    let is_news = |source: &&String| start.kind == SeedKind::Soup && !names_number(seed, source);
    let soup = start.source.iter().filter(is_news).map(|source| format!("this is {source}"));
    soup.chain(start.notes.iter().map(|note| format!("note: {note}"))).collect()
}

/// Returns whether the user gave the soup's number, which `source` has between its colons.
fn names_number(seed: &str, source: &str) -> bool {
    seed.split(':').nth(1).map(str::trim) == source.split(':').nth(1)
}

fn ways_to_read() -> impl TypedValueParser<Value = ReadAs> {
    let ways = ReadAs::ALL.map(|(way, about)| PossibleValue::new(way.name()).help(about));
    PossibleValuesParser::new(ways).try_map(|name| name.parse::<ReadAs>())
}

#[derive(Args, Clone)]
pub struct RuleFolders {
    /// Look for NAME.rule in this folder first; may be repeated
    #[arg(long = "rules", value_name = "DIR", value_hint = ValueHint::DirPath)]
    folders: Vec<PathBuf>,
}

impl RuleFolders {
    /// Has rule files looked for in these folders, and in the user's own, from now on.
    pub fn add_to_the_search(&self) -> Result<()> {
        if let Some(missing) = self.folders.iter().find(|folder| !folder.is_dir()) {
            return Err(Error::invalid("--rules names no folder").in_file(missing));
        }
        PROGRAM_FOLDERS.get_or_init(|| ProgramFolders {
            asked: self.folders.clone(),
            user: config::rule_folder(),
        });
        Ok(())
    }
}

#[derive(Args, Clone)]
pub struct ResourceFlags {
    /// The most threads to use [default, and at most: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=1024))]
    threads: Option<u16>,
    /// The memory budget, such as 512MiB [default: 2GiB]
    #[arg(long, value_name = "SIZE")]
    memory: Option<MemorySize>,
}

impl ResourceFlags {
    /// Lays the flags over `config`.
    fn apply(&self, config: &mut Config) {
        config.memory = self.memory.unwrap_or(config.memory);
        config.threads = self.threads.map_or(config.threads, usize::from);
    }

    /// Returns the resources for a command, which reads no config.
    pub fn resources(&self) -> Resources {
        let mut config = Config::default();
        self.apply(&mut config);
        config.resources()
    }
}
