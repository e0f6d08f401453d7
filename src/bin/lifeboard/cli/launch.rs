//! Opens the dashboard, and prints its closing messages afterwards. The settings and the seed are
//! read before the dashboard takes over the screen, so that a mistake in them is an ordinary error
//! message.

use std::io::IsTerminal;
use std::path::Path;

use lifeboard::life::{Error, ErrorKind, Result};
use lifeboard::seed::{Browsable, Origin, Placement, Seed};

use super::arguments::DashboardArguments;
use super::{repeat, report, say};
use crate::config::{self, Abilities, Config, WhenSettled};
use crate::dashboard::{
    self, FirstWorkspace, Keymap, Launch, ScreenLayout, SeedInDoubt, StateFolder,
};

/// Runs the dashboard. Afterwards it prints a command that gives the last board again or, failing
/// that, says that the work is kept.
pub fn dashboard(arguments: &DashboardArguments) -> Result<()> {
    let launch = prepare(arguments)?;
    let config = launch.config.clone();
    let window = launch.layout.window();
    let ending = dashboard::run(launch);
    ending.messages.iter().for_each(|message| report(message));
    match ending.recipe.and_then(|recipe| repeat::command(&recipe, &config, window)) {
        Some(command) => say(&command),
        None => ending.whereabouts.iter().for_each(|message| report(message)),
    }
    ending.outcome
}

/// Gathers all that the dashboard opens with. Flags win over the saved preferences and the config.
fn prepare(arguments: &DashboardArguments) -> Result<Launch> {
    let mut config = Config::of_the_user(arguments.config.as_deref())?;
    arguments.universe.apply(&mut config);
    let folder = StateFolder(config::state_folder());
    let mut preferences = folder.preferences();
    preferences.apply(&mut config);
    config.theme = arguments.theme.unwrap_or(config.theme);
    config.is_theme_set |= arguments.theme.is_some();
    config.ascii |= arguments.ascii;
    config.graphics = arguments.graphics.unwrap_or(config.graphics);
    if arguments.screensaver {
        config.when_settled = WhenSettled::NewSoup;
    }
    let keymap = Keymap::new(&config.keys)?;

    let size = std::io::stdout().is_terminal().then(crossterm::terminal::size);
    let Some(Ok((columns, rows))) = size else {
        return Err(Error::new(
            ErrorKind::Io,
            "the dashboard needs a terminal. In a script or a pipe, use `lifeboard run SEED`",
        ));
    };
    let layout = ScreenLayout::new(columns, rows, arguments.screensaver);
    let placement = arguments.universe.placement(&config, Some(layout.window()));
    let browsed = browsed(arguments, &config);
    let origin = if arguments.seed.is_some() { Origin::CommandLine } else { Origin::Dashboard };
    let mut in_doubt = None;
    let mut first = if arguments.resume {
        FirstWorkspace::resumed(&folder, &placement, &config)?
    } else {
        // If a list or a question is about to open, a soup runs behind it until something is
        // chosen.
        let seed = match browsed {
            Some(_) => Seed::random_soup(None),
            None => first_seed(arguments, &config, &placement).or_else(|error| {
                in_doubt = Some(seed_in_doubt(arguments, &config, &error).ok_or(error)?);
                Ok::<_, Error>(Seed::random_soup(None))
            })?,
        };
        FirstWorkspace::of_seed(&seed, origin, &placement, &config)?
    };
    // `--rule` may have had a name that means another rule in other programs.
    first.add_note(arguments.universe.note_on_the_rule());
    // A speed that comes with no pattern of its own is meant for every seed.
    if arguments.seed.is_none() || browsed.is_some() || in_doubt.is_some() {
        config.speed = arguments.speed.unwrap_or(config.speed);
    }
    Ok(Launch {
        speed: arguments.speed,
        abilities: Abilities::detect(&config, |name| std::env::var(name).unwrap_or_default()),
        generations: arguments.generations,
        is_plain: arguments.seed.is_none() && !arguments.resume,
        random_seed: rand::random(),
        is_paused: arguments.paused || (arguments.resume && arguments.generations.is_none()),
        config,
        preferences,
        keymap,
        layout,
        folder,
        first,
        browsed,
        in_doubt,
    })
}

/// Returns the seed to ask about, if `error` is a question and the seed can be read again. What has
/// come through a pipe can't.
fn seed_in_doubt(
    arguments: &DashboardArguments,
    config: &Config,
    error: &Error,
) -> Option<SeedInDoubt> {
    let text = arguments.seed.as_ref().map_or(Some(&*config.seed.value), |seed| seed.to_str())?;
    let is_a_pipe = text == "-" || Path::new(text).metadata().is_ok_and(|it| !it.is_file());
    (error.kind() == ErrorKind::Ambiguous && !is_a_pipe)
        .then(|| SeedInDoubt { text: text.to_owned(), choice: arguments.universe.reading_choice() })
}

/// Returns the folder, or the saved result of a soup search, that is given in place of a seed. Text
/// from the config is read as if it were typed in the dashboard, where `~` is the home folder.
fn browsed(arguments: &DashboardArguments, config: &Config) -> Option<Browsable> {
    match arguments.seed.as_ref().map(|seed| (seed, seed.to_str())) {
        Some((_, Some(text))) => Browsable::named(text, Origin::CommandLine),
        Some((path, None)) => Browsable::at(path.into()),
        None if arguments.resume => None,
        None => Browsable::named(&config.seed.value, Origin::Dashboard),
    }
}

/// Reads the seed from the arguments, or else from the config. For the screensaver, a soup with no
/// size of its own fills the whole board.
fn first_seed(
    arguments: &DashboardArguments,
    config: &Config,
    placement: &Placement,
) -> Result<Seed> {
    let seed = match &arguments.seed {
        Some(seed) => arguments.universe.read_seed(seed, placement)?,
        None => Seed::read(
            &config.seed.value,
            Origin::Dashboard,
            &placement.read_options(Default::default()),
        )
        .map_err(|error| config.seed.blame(error))?,
    };
    Ok(match seed {
        Seed::Soup { number, size: None } if arguments.screensaver => {
            Seed::Soup { number, size: placement.whole_board() }
        }
        seed => seed,
    })
}
