//! Opening the dashboard, and what is said after it. All that can fail is tried before the screen
//! switches.

use std::io::IsTerminal;

use super::arguments::{Dashboard, read_seed};
use super::{report, say};
use crate::config::{self, BoardChoice, ColourDepth, Settings};
use crate::dashboard::resume;
use crate::dashboard::{self, App, Keymap, Launch, ScreenLayout};
use crate::life::{Error, ErrorKind, Result};
use crate::seed::{Origin, Seed};

pub fn dashboard(arguments: Dashboard) -> Result<()> {
    let launch = prepare(&arguments)?;
    let (app, outcome) = dashboard::run(launch);
    take_leave(&app, arguments.resume);
    outcome
}

fn prepare(arguments: &Dashboard) -> Result<Launch> {
    let file =
        arguments.config.clone().or_else(|| config::user_file().filter(|file| file.exists()));
    let mut settings =
        file.map_or_else(|| Ok(Settings::default()), |file| Settings::load(&file))?;
    arguments.universe.apply(&mut settings);
    settings.speed = arguments.speed.unwrap_or(settings.speed);
    settings.theme = arguments.theme.unwrap_or(settings.theme);
    let keymap = Keymap::new(&settings.keys)?;

    let size = std::io::stdout().is_terminal().then(crossterm::terminal::size);
    let Some(Ok((columns, rows))) = size else {
        return Err(Error::new(
            ErrorKind::Io,
            "the dashboard needs a terminal. In a script or a pipe, use `lifeboard run SEED`",
        ));
    };
    let layout = ScreenLayout::new(columns, rows, false);
    let window = layout.window();
    let placement =
        arguments.universe.placement(&settings, settings.board.space(window), Some(window));
    let (seed, worth) = match &arguments.seed {
        Some(seed) => (read_seed(seed)?, None),
        None if arguments.resume => {
            let (pattern, worth) = resume::reopen(&state_folder()?)?;
            (Seed::Pattern { pattern, source: None }, Some(worth))
        }
        None => (
            Seed::read(&settings.seed.value, Origin::Dashboard)
                .map_err(|error| settings.seed.blame(error))?,
            None,
        ),
    };
    let start = placement.place(&seed)?;
    let is_window_sized = start.snapshot.board.space().torus() == Some(window);
    Ok(Launch {
        depth: settings.colour_depth.unwrap_or_else(|| {
            ColourDepth::from_environment(|name| std::env::var(name).unwrap_or_default())
        }),
        fills_window: settings.board == BoardChoice::Window
            && placement.asked_space.is_none()
            && is_window_sized,
        generations: arguments.generations,
        paused: arguments.paused || (arguments.resume && arguments.generations.is_none()),
        settings,
        keymap,
        layout,
        start,
        worth,
    })
}

fn state_folder() -> Result<std::path::PathBuf> {
    config::state_folder()
        .ok_or_else(|| Error::new(ErrorKind::Io, "there is no home folder to keep boards in"))
}

fn take_leave(app: &App, resumed: bool) {
    app.notice.iter().for_each(|notice| report(&notice.text));
    match state_folder().and_then(|folder| resume::keep(app, &folder, resumed)) {
        Ok(news) => news.iter().for_each(|line| report(line)),
        Err(error) => report(&format!("the board could not be kept: {error}")),
    }
    resume::command(app).iter().for_each(|command| say(command));
}
