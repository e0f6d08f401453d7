//! What the terminal can show. This is worked out from the settings and the environment variables,
//! and the dashboard adds what the terminal says when it is asked.

use super::{Config, Graphics, Protocol};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ColourDepth {
    TrueColour,
    /// The 256 colours of xterm.
    Indexed,
    /// The terminal's own sixteen colours.
    Ansi,
    None,
}

/// The characters that the terminal's font can be trusted to have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Glyphs {
    Unicode,
    /// The characters of the Linux console, which has blocks and square corners but no braille.
    Console,
    Ascii,
}

/// The width and the height of a character, in the screen's pixels, and who has given them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CharacterSize {
    Unknown,
    /// The size follows from the size of the window, as the operating system has it.
    BySystem(u16, u16),
    /// The terminal has told the size itself. That counts for more than the system's figure:
    /// Windows' OpenSSH reports every window as 640 by 480 pixels.
    ByTerminal(u16, u16),
}

impl CharacterSize {
    /// Returns the width and the height to draw with. They are unknown here only if the user has
    /// named a protocol. Then they are those of the DEC VT340, which Windows Terminal also uses
    /// for sixel. Under the other protocols the terminal stretches each picture to its place.
    pub fn to_draw_with(self) -> (u16, u16) {
        match self {
            Self::Unknown => (10, 20),
            Self::BySystem(width, height) | Self::ByTerminal(width, height) => (width, height),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Abilities {
    pub colours: ColourDepth,
    pub glyphs: Glyphs,
    /// Whether it is tmux, GNU screen or zellij, which may claim pictures that the terminal outside
    /// can't show.
    pub is_a_multiplexer: bool,
    /// Whether it is iTerm2. That asks the user's permission for each picture in its own protocol,
    /// and gives its size in pixels but the place of the mouse in points, which may be larger.
    pub is_iterm2: bool,
    /// Whether it is known to draw octants (characters of 2 by 4 blocks) itself, whatever its font.
    has_octants: bool,
    /// The best picture protocol that the terminal has said it knows.
    pub protocol: Option<Protocol>,
    pub character: CharacterSize,
    /// Whether it has said that it can report which of the screen's pixels the mouse is on, and not
    /// just which character.
    pub claims_a_fine_pointer: bool,
}

impl Abilities {
    /// Returns whether there are colours enough for a theme to paint its own backgrounds.
    pub fn has_backgrounds(self) -> bool {
        matches!(self.colours, ColourDepth::TrueColour | ColourDepth::Indexed)
    }

    /// Returns whether the mouse can be reported in pixels, and the report be turned into a place
    /// among the characters.
    pub fn has_a_fine_pointer(self) -> bool {
        self.claims_a_fine_pointer && self.character != CharacterSize::Unknown && !self.is_iterm2
    }

    /// Raises the colour depth for a terminal that shows pictures. None of those has only sixteen
    /// colours, whatever its name says.
    pub fn expect_many_colours(&mut self) {
        if self.colours == ColourDepth::Ansi {
            self.colours = ColourDepth::Indexed;
        }
    }

    /// Returns whether anything but plain text may be used for the board. It may not if the
    /// terminal is limited to ASCII or has no colour.
    pub fn allows_graphics(self) -> bool {
        self.glyphs != Glyphs::Ascii && self.colours != ColourDepth::None
    }

    /// Returns how the board is really drawn, given what the user has `asked` for. The result is
    /// never `Graphics::Auto`.
    pub fn graphics(self, asked: Graphics) -> Graphics {
        // Without the size of a character, a picture would not cover the place that it is given.
        let protocol = self.protocol.filter(|_| self.character != CharacterSize::Unknown);
        match (asked, protocol) {
            _ if !self.allows_graphics() => Graphics::Text,
            (Graphics::Auto, _) if self.is_a_multiplexer || self.is_iterm2 => Graphics::Text,
            (Graphics::Auto, Some(protocol)) => Graphics::Pixels(protocol),
            (Graphics::Auto, None) if self.has_octants => Graphics::Octants,
            (Graphics::Auto, None) => Graphics::Text,
            _ => asked,
        }
    }

    /// Finds the abilities from the environment, except where the `config` give them. `variable`
    /// returns the value of an environment variable, or "" if it is not set.
    pub fn detect(config: &Config, variable: impl Fn(&str) -> String) -> Self {
        let glyphs = match () {
            _ if config.ascii => Glyphs::Ascii,
            _ if variable("TERM").contains("linux") => Glyphs::Console,
            _ => Glyphs::Unicode,
        };
        /// GNOME Terminal and its relatives give the version of their library, which has octants
        /// from 0.78.
        const FIRST_VTE_WITH_OCTANTS: u32 = 7800;
        let is_named = |name| variable("TERM").starts_with(name);
        let is_within = |name| !variable(name).is_empty();
        Self {
            colours: config.colour_depth.unwrap_or_else(|| colour_depth(&variable)),
            glyphs,
            is_a_multiplexer: is_named("tmux")
                || is_named("screen")
                || is_within("TMUX")
                || is_within("STY")
                || is_within("ZELLIJ"),
            is_iterm2: false,
            has_octants: variable("VTE_VERSION")
                .parse()
                .is_ok_and(|it: u32| it >= FIRST_VTE_WITH_OCTANTS),
            protocol: None,
            character: CharacterSize::Unknown,
            claims_a_fine_pointer: false,
        }
    }
}

fn colour_depth(variable: impl Fn(&str) -> String) -> ColourDepth {
    let term = variable("TERM");
    let is_set = |name| !variable(name).is_empty();
    let names_256 = term.contains("256");
    // GNU screen garbles true colour, yet passes on the variables of an outer terminal that has it.
    // It sets STY, but over SSH only its TERM shows. tmux may use the same TERM, so that counts
    // only if TMUX is not set.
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

    fn detect(toml: &str, environment: &str) -> Abilities {
        let variable = |name: &str| {
            let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|(key, _)| *key == name).map_or("", |(_, value)| value).to_owned()
        };
        Abilities::detect(&Config::parse(toml, "".as_ref()).unwrap(), variable)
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
    fn auto_takes_the_terminals_word_unless_something_speaks_against_pictures() {
        let sixel = Graphics::Pixels(Protocol::Sixel);
        for (config, environment, by_auto, by_sixel) in [
            ("", "TERM=foot", sixel, sixel),
            ("", "TERM=tmux-256color", Graphics::Text, sixel),
            ("", "TERM=xterm STY=7.pts-0", Graphics::Text, sixel),
            ("", "TERM=foot ZELLIJ=0", Graphics::Text, sixel),
            ("", "TERM=foot NO_COLOR=1", Graphics::Text, Graphics::Text),
            ("ascii = true", "TERM=foot", Graphics::Text, Graphics::Text),
        ] {
            let abilities = Abilities {
                protocol: Some(Protocol::Sixel),
                character: CharacterSize::BySystem(8, 16),
                ..detect(config, environment)
            };
            assert_eq!(
                [Graphics::Auto, sixel].map(|it| abilities.graphics(it)),
                [by_auto, by_sixel]
            );
        }
        assert_eq!(detect("", "VTE_VERSION=7802").graphics(Graphics::Auto), Graphics::Octants);
        assert_eq!(detect("", "VTE_VERSION=7006").graphics(Graphics::Auto), Graphics::Text);
    }

    #[test]
    fn the_linux_console_has_its_own_glyphs() {
        assert_eq!(detect("", "TERM=linux").glyphs, Glyphs::Console);
        assert_eq!(detect("ascii = true", "TERM=linux").glyphs, Glyphs::Ascii);
    }
}
