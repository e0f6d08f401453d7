//! The commands and their flags. The doc comments here are the text of `--help`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum, ValueHint};
use lifeboard::analysis::DEFAULT_LIMIT;
use lifeboard::format::rule_files;
use lifeboard::life::{Error, Result, Rule, Space};
use lifeboard::note::Note;
use lifeboard::picture::image::FrameRate;
use lifeboard::picture::{Colouring, Framing, ImageStyle, THEMES, Theme};
use lifeboard::search::{SoupSymmetry, checked_id};
use lifeboard::solve::{CollisionQuery, Count, SynthesisQuery, WantedSymmetry};

use super::completions::{Offering, offering};
use super::help;
use super::output::{Output, TextFormat};
use super::universe::{ResourceFlags, RuleFolders, UniverseFlags};
use crate::config::{Graphics, Speed, count, movement};

/// Conway's Game of Life in the terminal. With no command, it opens the dashboard.
#[derive(Parser)]
#[command(name = "lifeboard", version, args_conflicts_with_subcommands = true)]
#[command(after_help = help::DASHBOARD)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub dashboard: DashboardArguments,
}

#[derive(Subcommand)]
pub enum Command {
    /// Advance a seed and print or save the result
    #[command(after_help = help::RUN)]
    Run(RunArguments),
    /// Say what becomes of a seed, and what it leaves
    #[command(after_help = help::ANALYZE)]
    Analyze(AnalyzeArguments),
    /// List the places where a part, such as an eater, is hit by a seed and survives
    #[command(after_help = help::CATALYSTS)]
    Catalysts(CatalystsArguments),
    /// Count the objects that random soups leave, and find the rare ones
    #[command(after_help = help::SEARCH)]
    Search(SearchArguments),
    /// Find a pattern that becomes the seed, or prove that there is none
    #[command(after_help = help::PARENT)]
    Parent(ParentArguments),
    /// Find still lifes, oscillators or spaceships in a box
    #[command(after_help = help::FIND)]
    Find(FindArguments),
    /// List the ways in which a spaceship can hit a seed, and what each leaves
    #[command(after_help = help::COLLIDE)]
    Collide(CollideArguments),
    /// Find the fewest gliders that leave an object
    #[command(after_help = help::SYNTHESIZE)]
    Synthesize(SynthesizeArguments),
    /// List the built-in patterns
    #[command(after_help = help::PATTERNS)]
    Patterns(PatternsArguments),
    /// List the built-in puzzles, or print the file of one
    #[command(after_help = help::PUZZLES)]
    Puzzles(PuzzlesArguments),
    /// List the named rules, and the rule files that can be found
    #[command(after_help = help::RULES)]
    Rules(RulesArguments),
    /// Print the default config.toml
    #[command(after_help = help::CONFIG)]
    Config,
    /// Print a completion script for a shell
    #[command(after_help = help::COMPLETIONS)]
    Completions {
        /// The shell that is to read the script
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = help::MANUAL)]
    Manual,
}

#[derive(Args)]
pub struct PatternsArguments {
    /// List only the patterns that mention these words
    #[arg(value_name = "WORD")]
    pub words: Vec<String>,
    #[command(flatten)]
    pub report: ReportFlags,
}

#[derive(Args)]
pub struct PuzzlesArguments {
    /// Print the file of the puzzle with this name or number
    #[arg(value_name = "PUZZLE")]
    pub puzzle: Option<String>,
    #[command(flatten)]
    pub report: ReportFlags,
}

#[derive(Args)]
pub struct RulesArguments {
    #[command(flatten)]
    pub folders: RuleFolders,
    #[command(flatten)]
    pub report: ReportFlags,
}

#[derive(Args)]
pub struct DashboardArguments {
    /// What to start with [default: a soup]
    #[arg(value_hint = ValueHint::FilePath)]
    pub seed: Option<OsString>,
    /// Pause after this many generations
    #[arg(short, long, value_name = "N", value_parser = count::parse)]
    pub generations: Option<u64>,
    /// Generations a second, or max
    #[arg(long, value_name = "N|max")]
    pub speed: Option<Speed>,
    /// Start paused
    #[arg(long)]
    pub paused: bool,
    /// Show the board alone, with a new soup whenever one has settled
    #[arg(long)]
    pub screensaver: bool,
    /// How to draw the board: auto, text, sixel, kitty, iterm2, octants or sextants
    #[arg(long, value_name = "HOW", hide_possible_values = true)]
    #[arg(value_parser = offering::<Graphics>(Graphics::ALL.map(|(name, _)| name)))]
    pub graphics: Option<Graphics>,
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
    /// Reopen your last work, with all its tabs
    #[arg(long, conflicts_with = "seed")]
    pub resume: bool,
    /// Read the settings from this file
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// The colours: aurora, ember, moss, paper or colour-blind
    #[arg(long, value_name = "NAME", value_parser = themes(), hide_possible_values = true)]
    pub theme: Option<Theme>,
    #[command(flatten)]
    pub universe: UniverseFlags,
}

#[derive(Args)]
pub struct RunArguments {
    /// What to start with
    #[arg(value_hint = ValueHint::FilePath)]
    pub seed: OsString,
    /// Advance this many generations: 1103, 1,000, 1e6 or 2^30
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = count::parse)]
    #[arg(default_value_if("worksheet", "true", "3"))]
    pub generations: u64,
    /// Print the seed, every Kth generation and the last; in a PNG they stand side by side
    #[arg(long, value_name = "K", value_parser = positive_count)]
    pub every: Option<u64>,
    /// In a grid, write births as + and deaths as x; in a picture, colour them
    #[arg(long)]
    pub changes: bool,
    /// What to print [default: grid, or as the extension of FILE says]
    #[arg(long, value_name = "F")]
    pub format: Option<TextFormat>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// Write to a file: .rle, .cells, .lif, .mc, .json, .csv or .txt, also with .gz; .png or .gif
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// With -o NAME.png, save a page with the seed and an empty grid for each generation, 3 unless told, and the answers in NAME-answers.png
    #[arg(long, conflicts_with_all = ["every", "changes", "format", "json"])]
    #[arg(conflicts_with_all = ["cell_size", "theme", "grid", "labels", "fit", "fps"])]
    pub worksheet: bool,
    #[command(flatten)]
    pub universe: UniverseFlags,
    #[command(flatten)]
    pub picture: PictureFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
pub struct PictureFlags {
    /// The side of a cell, in pixels
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    cell_size: Option<u16>,
    /// The colours: aurora, ember, moss, paper or colour-blind [default: aurora]
    #[arg(long, value_name = "NAME", value_parser = themes(), hide_possible_values = true)]
    theme: Option<Theme>,
    /// Draw lines between the cells
    #[arg(long)]
    grid: bool,
    /// Write each frame's generation above it
    #[arg(long)]
    labels: bool,
    /// Frame the pattern closely, leaving out the spaceships that escape from it
    #[arg(long)]
    fit: bool,
    /// The frames a second of a GIF, from 0.1 to 50 [default: 14]
    #[arg(long, value_name = "N", value_parser = frame_rate)]
    pub fps: Option<FrameRate>,
}

impl PictureFlags {
    pub fn style(&self, shows_changes: bool) -> ImageStyle {
        ImageStyle {
            theme: self.theme.unwrap_or(THEMES[0]),
            colouring: if shows_changes { Colouring::Changes } else { Colouring::Age },
            framing: if self.fit { Framing::Core } else { Framing::Whole },
            cell_size: self.cell_size,
            has_grid: self.grid,
            has_labels: self.labels,
            has_axes: false,
        }
    }

    /// Refuses a flag that would do nothing.
    pub fn check_applies_to(&self, output: Output) -> Result<()> {
        let for_any_picture = [
            (self.cell_size.is_some(), "--cell-size"),
            (self.theme.is_some(), "--theme"),
            (self.grid, "--grid"),
            (self.labels, "--labels"),
            (self.fit, "--fit"),
        ];
        match for_any_picture.into_iter().find(|(is_given, _)| *is_given) {
            Some((_, flag)) if matches!(output, Output::Text(_)) => Err(Error::invalid(format!(
                "{flag} is for a picture: add -o NAME.png or -o NAME.gif"
            ))),
            _ if self.fps.is_some() && output != Output::Gif => {
                Err(Error::invalid("--fps is for an animation: add -o NAME.gif"))
            }
            _ => Ok(()),
        }
    }
}

#[derive(Args)]
pub struct AnalyzeArguments {
    /// What to start with or, with --each, the FILE of seeds
    #[arg(value_hint = ValueHint::FilePath)]
    pub seed: OsString,
    /// Take a seed from each line of a FILE, or of stdin for -, and print a line of JSON for each
    #[arg(long, conflicts_with = "facts")]
    pub each: bool,
    /// Look this many generations ahead
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT, value_parser = count::parse)]
    pub limit: u64,
    #[command(flatten)]
    pub report: ReportFlags,
    /// Add all the facts of an object to the text, such as its heat, symmetry and apgcode
    #[arg(long)]
    pub facts: bool,
    #[command(flatten)]
    pub universe: UniverseFlags,
}

#[derive(Args)]
pub struct CatalystsArguments {
    /// What is to hit the part
    #[arg(value_hint = ValueHint::FilePath)]
    pub seed: OsString,
    /// Still lifes or oscillators, given as seeds [default: the common catalysts and reflectors]
    #[arg(value_name = "PART", value_hint = ValueHint::FilePath)]
    pub parts: Vec<String>,
    /// A part must be hit within this many generations
    #[arg(short, long, value_name = "N", default_value = "100", value_parser = count::parse)]
    pub generations: u64,
    #[command(flatten)]
    pub report: ReportFlags,
    #[command(flatten)]
    pub universe: UniverseFlags,
}

#[derive(Args)]
pub struct SearchArguments {
    /// The start of each soup's id, to which a counter is added [default: a random word]
    #[arg(long, value_name = "WORD", value_parser = |text: &str| checked_id(text).map(Arc::<str>::from))]
    pub root: Option<Arc<str>>,
    /// Start the counter here
    #[arg(long, value_name = "K", default_value = "0", value_parser = count::parse)]
    pub from: u64,
    /// Search this many soups: 50000, 1e6 [default: until Ctrl-C]
    #[arg(long, value_name = "N", value_parser = count::parse)]
    pub soups: Option<u64>,
    /// The symmetry of the soups: C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1, D4_x4,
    /// D8_1, D8_4, 8x32, 4x64, 2x128 or 1x256
    #[arg(long, value_name = "S", default_value = "C1", hide_possible_values = true)]
    #[arg(value_parser = offering::<SoupSymmetry>(SoupSymmetry::ALL.map(SoupSymmetry::name)))]
    pub symmetry: SoupSymmetry,
    /// The rule, which may be any with two states under which soups settle
    #[arg(long, value_name = "R", default_value = "B3/S23", value_parser = rule_for_the_plane)]
    pub rule: Rule,
    /// The number of threads [default, and at most: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=1024))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub report: ReportFlags,
    /// Save the JSON here as it goes, and go on from what the file has
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Search nothing, but add up these results; - is stdin
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["root", "from", "soups", "symmetry", "rule", "threads"])]
    pub merge: Vec<PathBuf>,
}

#[derive(Args)]
pub struct ParentArguments {
    /// What is to be made
    #[arg(value_hint = ValueHint::FilePath)]
    pub seed: OsString,
    /// Go back this many generations, at most 64
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = positive_count)]
    pub generations: u64,
    #[command(flatten)]
    pub solving: SolveFlags,
    #[command(flatten)]
    pub universe: UniverseFlags,
}

#[derive(Args)]
pub struct FindArguments {
    /// The size of the box, at most 256x256, or a picture of it with ? for the cells to choose
    #[arg(value_name = "WxH|TEMPLATE", value_hint = ValueHint::FilePath)]
    pub template: String,
    /// The period, at most 64
    #[arg(long, value_name = "P", default_value = "1", value_parser = positive_count)]
    pub period: u64,
    /// How far it moves in one period, to the right and down
    #[arg(long = "move", value_name = "DX,DY", default_value = "0,0", value_parser = movement::parse)]
    #[arg(allow_hyphen_values = true)]
    pub movement: (i64, i64),
    /// none, mirror, diagonal, half-turn, quarter-turn, two-mirrors, two-diagonals or all, or Catagolue's name for one, such as C2_4
    #[arg(long, value_name = "S", default_value = "none", hide_possible_values = true)]
    #[arg(value_parser = wanted_symmetries())]
    pub symmetry: WantedSymmetry,
    /// The most live cells that it may have
    #[arg(long, value_name = "N")]
    pub max_cells: Option<usize>,
    /// How many to find
    #[arg(long, value_name = "N|all", default_value = "1")]
    pub count: Count,
    /// The rule, which may be any with two states, a range of 1 and no B0 [default: B3/S23]
    #[arg(long, value_name = "R", value_parser = rule_for_the_plane)]
    pub rule: Option<Rule>,
    #[command(flatten)]
    pub solving: SolveFlags,
    #[command(flatten)]
    pub resources: ResourceFlags,
}

#[derive(Args)]
pub struct CollideArguments {
    /// What is to be hit
    #[arg(value_hint = ValueHint::FilePath)]
    pub seed: OsString,
    /// The spaceship, given as a seed
    #[arg(value_hint = ValueHint::FilePath)]
    pub ship: String,
    /// List only what leaves just the objects of this seed, or `nothing`
    #[arg(long, value_name = "SEED", value_hint = ValueHint::FilePath)]
    pub makes: Option<String>,
    /// A seed that does not repeat must be hit within this many generations
    #[arg(short, long, value_name = "N", value_parser = positive_count)]
    #[arg(default_value_t = CollisionQuery::USUAL_GENERATIONS)]
    pub generations: u64,
    #[command(flatten)]
    pub solving: SolveFlags,
    #[command(flatten)]
    pub universe: UniverseFlags,
}

#[derive(Args)]
pub struct SynthesizeArguments {
    /// A still life, an oscillator or a spaceship, given as a seed
    #[arg(value_hint = ValueHint::FilePath)]
    pub object: OsString,
    /// Use at most this many gliders: 1, 2 or 3
    #[arg(long, value_name = "N", default_value_t = SynthesisQuery::MOST_GLIDERS)]
    pub gliders: usize,
    /// How many to find, all with the fewest gliders
    #[arg(long, value_name = "N|all", default_value = "1")]
    pub count: Count,
    #[command(flatten)]
    pub solving: SolveFlags,
    #[command(flatten)]
    pub universe: UniverseFlags,
}

#[derive(Args)]
pub struct SolveFlags {
    /// Stop after this long, and print what is known by then [default: only on Ctrl-C]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    #[command(flatten)]
    pub report: ReportFlags,
    /// Save the finds as .rle, .cells, .lif, .mc, .png or .gif, or the answer as .json or .txt
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct ReportFlags {
    /// Print JSON; the same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// What to print [default: text]
    #[arg(long, value_name = "F")]
    format: Option<ReportFormat>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ReportFormat {
    Text,
    Json,
}

impl ReportFlags {
    pub fn asks_for_text(&self) -> bool {
        self.format == Some(ReportFormat::Text)
    }

    pub fn wants_json(&self) -> bool {
        self.json || self.format == Some(ReportFormat::Json)
    }
}

impl Arguments {
    /// Parses the arguments, and then reads the rule. A rule is read only after the other
    /// arguments, since `--rules` says where to look for it.
    pub fn parse_with_the_rule<Word: Into<OsString> + Clone>(
        words: impl IntoIterator<Item = Word>,
    ) -> Result<Self, clap::Error> {
        let mut arguments = Self::try_parse_from(words)?;
        let (name, flags) = match &mut arguments.command {
            Some(Command::Run(run)) => ("run", &mut run.universe),
            Some(Command::Analyze(analyze)) => ("analyze", &mut analyze.universe),
            Some(Command::Catalysts(catalysts)) => ("catalysts", &mut catalysts.universe),
            Some(Command::Parent(parent)) => ("parent", &mut parent.universe),
            Some(Command::Collide(collide)) => ("collide", &mut collide.universe),
            Some(Command::Synthesize(synthesize)) => ("synthesize", &mut synthesize.universe),
            // This command has a `--rules` of its own, and no rule to read.
            Some(Command::Rules(_)) => return Ok(arguments),
            _ => ("", &mut arguments.dashboard.universe),
        };
        flags.read_the_rule().map_err(|error| {
            let mut program = Self::command();
            program.build();
            let mut command = program.find_subcommand(name).unwrap_or(&program).clone();
            command.error(clap::error::ErrorKind::ValueValidation, error)
        })?;
        Ok(arguments)
    }
}

fn themes() -> Offering<Theme> {
    offering(THEMES.map(|theme| theme.name))
}

/// Offers the words for a symmetry, and those names of `search` that `find` takes too.
fn wanted_symmetries() -> Offering<WantedSymmetry> {
    let names = SoupSymmetry::ALL.map(SoupSymmetry::name).into_iter();
    let names = names.filter(|name| name.parse::<WantedSymmetry>().is_ok());
    offering(WantedSymmetry::all().map(|(_, word, _)| word).chain(names))
}

fn positive_count(text: &str) -> Result<u64> {
    Some(count::parse(text)?)
        .filter(|&count| count > 0)
        .ok_or_else(|| Error::invalid("it must be at least 1"))
}

fn rule_for_the_plane(text: &str) -> Result<Rule> {
    let spec = rule_files::read_alone(text)?;
    Note::on_rule_name(text, &spec.rule).inspect(super::report_note);
    match spec.named_space() {
        None | Some(Space::Plane) => Ok(spec.rule),
        Some(space) => Err(Error::invalid(format!("a search runs on the plane, not on a {space}"))),
    }
}

fn seconds(text: &str) -> Result<Duration> {
    let time = text.trim().parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    time.ok_or_else(|| Error::invalid("expected a number of seconds, such as 30 or 0.5"))
}

fn frame_rate(text: &str) -> Result<FrameRate> {
    let rate = text.trim().parse().ok();
    rate.filter(|rate| (FrameRate::SLOWEST..=FrameRate::FASTEST).contains(rate))
        .map(FrameRate::per_second)
        .ok_or_else(|| Error::invalid("a GIF has from 0.1 to 50 frames a second"))
}
