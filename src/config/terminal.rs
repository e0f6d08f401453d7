//! What the terminal can show, by the settings and the environment.

use super::Settings;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ColourDepth {
    TrueColour,
    /// xterm's 256.
    Indexed,
    /// The terminal's own sixteen.
    Ansi,
    None,
}

/// The characters that the terminal's font can be trusted to have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Glyphs {
    Unicode,
    /// Those of the Linux console: blocks and square corners, but no braille.
    Console,
    Ascii,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Abilities {
    pub colours: ColourDepth,
    pub glyphs: Glyphs,
}

impl Abilities {
    /// Whether there are colours enough for a theme to paint its own backgrounds.
    pub fn has_backgrounds(self) -> bool {
        matches!(self.colours, ColourDepth::TrueColour | ColourDepth::Indexed)
    }
    /// `variable` gives the value of an environment variable, or "". The settings win over those.
    pub fn detect(settings: &Settings, variable: impl Fn(&str) -> String) -> Self {
        let glyphs = match () {
            _ if settings.ascii => Glyphs::Ascii,
            _ if variable("TERM").contains("linux") => Glyphs::Console,
            _ => Glyphs::Unicode,
        };
        Self { colours: settings.colour_depth.unwrap_or_else(|| colour_depth(variable)), glyphs }
    }
}

fn colour_depth(variable: impl Fn(&str) -> String) -> ColourDepth {
    let (term, is_set) = (variable("TERM"), |name| !variable(name).is_empty());
    let names_256 = term.contains("256");
    // GNU screen garbles true colour, yet passes on the variables of a terminal that has it. Over
    // SSH only its TERM shows, which tmux uses too.
    let is_gnu_screen = is_set("STY") || (term.starts_with("screen") && !is_set("TMUX"));
    let claims_true_colour = matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit")
        || term.ends_with("direct")
        || (names_256 && is_set("XTERM_VERSION"))
        || cfg!(windows);
    let is_modern =
        ["kitty", "alacritty", "ghostty", "foot", "wezterm"].iter().any(|name| term.contains(name));
    if is_set("NO_COLOR") || term == "dumb" {
        ColourDepth::None
    } else if claims_true_colour && !is_gnu_screen && !term.contains("linux") {
        ColourDepth::TrueColour
    } else if names_256 || is_modern {
        ColourDepth::Indexed
    } else {
        ColourDepth::Ansi
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn detect(config: &str, environment: &str) -> Abilities {
        let variable = |name: &str| {
            let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|(key, _)| *key == name).map_or("", |(_, value)| value).to_owned()
        };
        Abilities::detect(&Settings::parse(config, "".as_ref()).unwrap(), variable)
    }

    #[test]
    fn the_environment_gives_the_depth_unless_the_config_does() {
        for (environment, depth) in [
            ("TERM=xterm-256color COLORTERM=truecolor", ColourDepth::TrueColour),
            ("TERM=screen-256color COLORTERM=truecolor TMUX=1", ColourDepth::TrueColour),
            ("TERM=xterm-256color COLORTERM=truecolor STY=7.pts-0", ColourDepth::Indexed),
            ("TERM=screen.xterm-256color XTERM_VERSION=379", ColourDepth::Indexed),
            ("TERM=screen COLORTERM=truecolor STY=7.pts-0", ColourDepth::Ansi),
            ("TERM=linux COLORTERM=truecolor", ColourDepth::Ansi),
            ("TERM=xterm-256color NO_COLOR=1", ColourDepth::None),
        ] {
            assert_eq!(detect("", environment).colours, depth, "{environment}");
            assert_eq!(detect("colour_depth = 256", environment).colours, ColourDepth::Indexed);
        }
    }

    #[test]
    fn the_linux_console_has_its_own_glyphs() {
        assert_eq!(detect("", "TERM=linux").glyphs, Glyphs::Console);
        assert_eq!(detect("ascii = true", "TERM=linux").glyphs, Glyphs::Ascii);
    }
}
