//! Reading the settings from TOML, so that every error can name its line.

use std::path::Path;

use lifeboard::format::{decode, rule_files};
use lifeboard::life::text::quoted;
use lifeboard::life::{Edges, Error, Result, one_of};
use lifeboard::picture::{Colouring, Rgb, Theme};
use lifeboard::seed::expand_path;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{BoardChoice, ColourDepth, Config, Located, WhenSettled};

/// How a key of the config file is read. `Config::parse` has code of its own for each kind but
/// `Value`.
#[derive(Clone, Copy)]
enum SettingKind {
    /// A single value, with the function that parses its text and stores it in the settings.
    Value(fn(&mut Config, &str) -> Result<()>),
    Rule,
    Edges,
    Seed,
    PatternFolders,
    Colours,
    Keys,
}

/// The keys at the top level of the file. These are TOML's keys, not the keyboard's.
#[rustfmt::skip]
const KEYS: [(&str, SettingKind); 19] = [
    ("board", SettingKind::Value(|config, text| text.parse().map(|board| config.board = board))),
    ("edges", SettingKind::Edges),
    ("rule", SettingKind::Rule),
    ("seed", SettingKind::Seed),
    ("pattern_folders", SettingKind::PatternFolders),
    ("density", SettingKind::Value(|config, text| text.parse().map(|share| config.density = share))),
    ("speed", SettingKind::Value(|config, text| text.parse().map(|speed| config.speed = speed))),
    ("when_settled", SettingKind::Value(|config, text| one_of(text, &WHEN_SETTLED).map(|what| config.when_settled = what))),
    ("memory", SettingKind::Value(|config, text| text.parse().map(|bytes| config.memory = bytes))),
    ("threads", SettingKind::Value(|config, text| threads(text).map(|count| config.threads = count))),
    ("hide_fate", SettingKind::Value(|config, text| one_of(text, &TRUTHS).map(|on| config.hide_fate = on))),
    ("theme", SettingKind::Value(set_theme)),
    ("colouring", SettingKind::Value(|config, text| one_of(text, &Colouring::ALL).map(|how| config.colouring = how))),
    ("colour_depth", SettingKind::Value(|config, text| one_of(text, &COLOUR_DEPTHS).map(|depth| config.colour_depth = depth))),
    ("ascii", SettingKind::Value(|config, text| one_of(text, &TRUTHS).map(|on| config.ascii = on))),
    ("mouse", SettingKind::Value(|config, text| one_of(text, &TRUTHS).map(|on| config.mouse = on))),
    ("graphics", SettingKind::Value(|config, text| text.parse().map(|how| config.graphics = how))),
    ("colours", SettingKind::Colours),
    ("keys", SettingKind::Keys),
];

const TRUTHS: [(&str, bool); 2] = [("true", true), ("false", false)];

const WHEN_SETTLED: [(&str, WhenSettled); 4] = [
    ("auto", WhenSettled::Auto),
    ("continue", WhenSettled::Continue),
    ("pause", WhenSettled::Pause),
    ("new-soup", WhenSettled::NewSoup),
];

const COLOUR_DEPTHS: [(&str, Option<ColourDepth>); 5] = [
    ("auto", None),
    ("truecolor", Some(ColourDepth::TrueColour)),
    ("256", Some(ColourDepth::Indexed)),
    ("16", Some(ColourDepth::Ansi)),
    ("none", Some(ColourDepth::None)),
];

/// A function that picks one of a theme's colours, so that it can be changed.
type ColourSlot = fn(&mut Theme) -> &mut Rgb;

const COLOURS: [(&str, ColourSlot); 11] = [
    ("background", |theme| &mut theme.background),
    ("text", |theme| &mut theme.text),
    ("accent", |theme| &mut theme.accent),
    ("warning", |theme| &mut theme.warning),
    ("young", |theme| &mut theme.young),
    ("grown", |theme| &mut theme.grown),
    ("old", |theme| &mut theme.old),
    ("trail", |theme| &mut theme.trail),
    ("birth", |theme| &mut theme.birth),
    ("death", |theme| &mut theme.death),
    ("lonely", |theme| &mut theme.lonely),
];

fn set_theme(config: &mut Config, name: &str) -> Result<()> {
    if !name.trim().eq_ignore_ascii_case("auto") {
        config.theme = name.parse()?;
        config.is_theme_set = true;
    }
    Ok(())
}

fn threads(text: &str) -> Result<usize> {
    let count = text.parse().ok().filter(|&count| count <= 1024);
    count.ok_or_else(|| {
        Error::invalid(format!("{} is not a number of threads from 0 to 1024", quoted(text)))
    })
}

impl Config {
    pub fn load(path: &Path) -> Result<Self> {
        let text = std::fs::File::open(path).map_err(Error::from).and_then(decode::read_text);
        Self::parse(&text.map_err(|error| error.in_file(path))?, path)
    }

    /// Reads the settings from `text`. `path` is named in errors, and relative pattern folders
    /// start from its folder.
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let file = File { text, path };
        let table = DeTable::parse(text).map_err(|error| {
            file.blame(Error::invalid(error.message()), error.span().map_or(0, |span| span.start))
        })?;
        let mut config = Self::default();
        // Plain values come first and tables last, each in the file's order. So the theme is set
        // before the table that changes its colours.
        let mut entries: Vec<_> = table.get_ref().iter().collect();
        entries.sort_by_key(|(key, value)| (value.get_ref().is_table(), key.span().start));
        // These change `board`, so they are applied after the loop, wherever they stand in the
        // file. `suffix` is the universe that the rule names after a colon, as in `B3/S23:T40,20`,
        // and it wins over both `board` and `edges`.
        let mut edges = None;
        let mut suffix = None;
        for (key, value) in entries {
            match file.key(key, &KEYS)? {
                SettingKind::Rule => {
                    let spec = file.value(value, rule_files::read_alone)?;
                    suffix = spec.named_space();
                    config.rule = spec.rule;
                }
                SettingKind::Edges => {
                    edges = Some(file.locate(value, file.value(value, str::parse::<Edges>)?))
                }
                SettingKind::Value(set) => file.value(value, |text| set(&mut config, text))?,
                SettingKind::Seed => {
                    config.seed = file.locate(value, file.value(value, |text| Ok(text.to_owned()))?)
                }
                SettingKind::PatternFolders => {
                    let beside_the_file = path.parent().unwrap_or(path);
                    let folders =
                        file.texts(value)?.into_iter().filter(|text| !text.trim().is_empty());
                    config.pattern_folders = folders
                        .map(|text| beside_the_file.join(expand_path(text.trim())))
                        .collect();
                }
                SettingKind::Colours => {
                    for (name, colour) in file.table(value)? {
                        config.is_theme_set = true;
                        *file.key(name, &COLOURS)?(&mut config.theme) =
                            file.value(colour, str::parse)?;
                    }
                }
                SettingKind::Keys => {
                    for (action, keys) in file.table(value)? {
                        let list = file.texts(keys)?;
                        config.keys.push(file.locate(action, (action.get_ref().to_string(), list)));
                    }
                }
            }
        }
        if let Some(edges) = edges {
            config.edges = edges.value;
            config.board = config.board.joined(edges.value.into()).map_err(|it| edges.blame(it))?;
        }
        config.board = suffix.map_or(config.board, BoardChoice::Fixed);
        Ok(config)
    }
}

/// The config file that is being read, which is needed to give each error its line and column.
struct File<'a> {
    text: &'a str,
    path: &'a Path,
}

impl File<'_> {
    /// Returns `error` with the file's path, and with the line and the column of the byte `offset`.
    fn blame(&self, error: Error, offset: usize) -> Error {
        error.at(self.text, offset).in_file(self.path)
    }

    /// Returns `value` with the place where `at` starts, for an error that is found later.
    fn locate<T, At>(&self, at: &Spanned<At>, value: T) -> Located<T> {
        Located { value, place: Some(self.blame(Error::invalid(""), at.span().start)) }
    }

    /// Looks `key` up among the `known` ones. The error for any other lists them all.
    fn key<T: Clone>(&self, key: &Spanned<impl AsRef<str>>, known: &[(&str, T)]) -> Result<T> {
        let unknown =
            |error: Error| self.blame(Error::invalid(format!("the key {error}")), key.span().start);
        one_of(key.get_ref().as_ref(), known).map_err(unknown)
    }

    /// Reads one setting. Numbers and truth values are taken as they are written, so quotes round
    /// them don't matter.
    fn value<T>(
        &self,
        value: &Spanned<DeValue>,
        read: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        let read = match value.get_ref() {
            DeValue::String(text) => read(text),
            DeValue::Array(_) | DeValue::Table(_) => {
                Err(Error::invalid("expected one value here: a number, or a text in quotes"))
            }
            _ => read(&self.text[value.span()]),
        };
        read.map_err(|error| self.blame(error, value.span().start))
    }

    /// Reads a list of strings, or a single string.
    fn texts(&self, value: &Spanned<DeValue>) -> Result<Vec<String>> {
        let list = value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list);
        list.iter().map(|item| self.value(item, |text| Ok(text.to_owned()))).collect()
    }

    fn table<'t, 'i>(&self, value: &'t Spanned<DeValue<'i>>) -> Result<&'t DeTable<'i>> {
        let not_a_table = || {
            self.blame(
                Error::invalid("expected a section here, under a heading in [brackets]"),
                value.span().start,
            )
        };
        value.get_ref().as_table().ok_or_else(not_a_table)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::{BoardChoice, MemorySize, SAMPLE, Speed};
    use lifeboard::life::Space;

    fn parse(text: &str) -> Result<Config> {
        Config::parse(text, Path::new("my.toml"))
    }

    #[test]
    fn the_sample_states_every_default() {
        let sample = parse(SAMPLE).unwrap();
        assert_eq!(sample.seed.value, Config::default().seed.value);
        assert_eq!(Config { seed: Config::default().seed, ..sample }, Config::default());
        assert!(KEYS.iter().all(|(key, _)| SAMPLE.contains(&format!("\n{key} ="))
            || SAMPLE.contains(&format!("[{key}]"))));
        let background = Config::default().theme.background;
        assert_eq!(
            parse(&SAMPLE.replace("# background", "background")).unwrap().theme.background,
            background
        );
    }

    #[test]
    fn values_are_read_in_any_case_and_spelling() {
        let config = parse(
            "colors.old = '#010203'\nBoard = 'PLANE'\nspeed = '1e6'\nmemory = 64\ntheme = 'Color \
             blind'",
        )
        .unwrap();
        assert_eq!(
            (config.board, config.speed),
            (BoardChoice::Fixed(Space::Plane), Speed::PerSecond(1_000_000))
        );
        assert_eq!(
            (config.memory, config.theme.name, config.theme.old),
            (MemorySize(64 << 20), "colour-blind", Rgb([1, 2, 3]))
        );
    }

    #[test]
    fn pattern_folders_are_found_from_the_config_file() {
        let folders =
            |text| Config::parse(text, "/etc/life/my.toml".as_ref()).unwrap().pattern_folders;
        assert_eq!(folders("pattern_folders = 'wiki'"), [Path::new("/etc/life/wiki")]);
        assert_eq!(folders("pattern-folders = ['', '/golly']"), [Path::new("/golly")]);
    }

    #[test]
    fn an_error_names_the_file_the_line_and_what_is_allowed() {
        for (text, message) in [
            ("\nsped = 3", "my.toml: line 2, column 1: the key `sped` is not one of board, edges,"),
            ("theme = 'neon'", "my.toml: line 1, column 9: `neon` is not one of aurora, ember,"),
            ("density = 1.5", "my.toml: line 1, column 11: a density is between 0 and 1"),
            ("speed = [1]", "my.toml: line 1, column 9: expected one value"),
            ("[colours]\nold = 'red'", "my.toml: line 2, column 7: `red` is not a colour"),
            ("rule = B3/S23", "my.toml: line 1, column 8: "),
        ] {
            let error = parse(text).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
