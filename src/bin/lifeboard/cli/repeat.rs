//! The command that is printed on leaving the dashboard, to get the same board again.

use std::path::Path;

use lifeboard::life::{Density, Edges, Rule, Size, Space};
use lifeboard::seed::{Origin, Seed};

use super::arguments::Arguments;
use crate::config::{BoardChoice, Config};
use crate::dashboard::Recipe;

/// Returns a command that gives the same board again. As a check, the command's arguments are
/// parsed and its seed is read, and the result is `None` unless that gives exactly the cells that
/// the run started from. `config` and `window` are those that the dashboard had.
pub fn command(recipe: &Recipe, config: &Config, window: Size) -> Option<String> {
    // The command is run with the user's usual config, which may not be the one that was in use.
    let usual = Config::of_the_user(None).unwrap_or_default();
    let words = words(recipe, config, &usual);
    let command = shlex::try_join(words.iter().map(String::as_str)).ok()?;
    let is_safe_to_show = !command.contains(char::is_control);
    (is_safe_to_show && gives_the_start(&words, recipe, usual, window)?).then_some(command)
}

/// Returns the words of the command. `config` are those that the dashboard had, and `usual` are
/// those of the config that the command will be run with.
fn words(recipe: &Recipe, config: &Config, usual: &Config) -> Vec<String> {
    let Recipe { source, start, .. } = recipe;
    let could_be_a_flag = source.starts_with('-') && Path::new(source).exists();
    let mut words = vec![
        "lifeboard".to_owned(),
        if could_be_a_flag { format!("./{source}") } else { source.clone() },
    ];
    let space = start.board.space();
    let may_be_a_file = !recipe.is_soup && source.contains(['.', '=']);
    // `--size` alone would keep the edges that the config has. If those may not be a torus's, the
    // board is given as a suffix of the rule instead.
    let may_keep_edges = usual.edges != Edges::Torus
        || matches!(usual.board, BoardChoice::Fixed(it) if it.has_a_rim());
    let suffix = match space.plain_torus() {
        Some(size) if !may_keep_edges => {
            words.extend(["--size".into(), size.to_string()]);
            String::new()
        }
        _ => space.suffix(),
    };
    words.extend((space == Space::Plane).then(|| "--plane".into()));
    // The rule can be left out only if it is Conway's everywhere, no suffix is needed, and the seed
    // does not look like a file or like RLE with a header, either of which may name a rule of its
    // own.
    if may_be_a_file
        || !suffix.is_empty()
        || [&start.rule, &config.rule, &usual.rule] != [&Rule::conway(); 3]
    {
        words.extend(["--rule".into(), format!("{}{suffix}", start.rule)]);
    }
    if recipe.is_soup && [config.density, usual.density] != [Density::default(); 2] {
        words.extend(["--density".into(), config.density.to_string()]);
    }
    words.extend(["-g".into(), recipe.generations.to_string()]);
    words
}

/// Returns whether the command gives the cells that the run started from, or `None` if it would not
/// even open.
fn gives_the_start(
    words: &[String],
    recipe: &Recipe,
    mut config: Config,
    window: Size,
) -> Option<bool> {
    let arguments = Arguments::parse_with_the_rule(words).ok()?.dashboard;
    let text = arguments.seed?.into_string().ok()?;
    // A path such as `/dev/fd/63` may be readable here, but it belongs to this process and ends
    // with it.
    if text.starts_with("/dev/") || text.starts_with("/proc/") {
        return None;
    }
    arguments.universe.apply(&mut config);
    // The seed is read with `Origin::Dashboard`, which refuses a pipe, so that this can't block.
    let placement = arguments.universe.placement(&config, Some(window));
    let seed = Seed::read(&text, Origin::Dashboard, &placement.read_options(Default::default()));
    let start = placement.place(&seed.ok()?).ok()?;
    Some(start.snapshot == recipe.start)
}
