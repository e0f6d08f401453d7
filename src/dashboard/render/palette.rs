//! A theme as the terminal at hand can show it.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;

use crate::config::{Abilities, ColourDepth, Glyphs};
use crate::life::text::printable;
use crate::picture::{Rgb, Shade, Theme};

/// The part that a piece of text plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Text,
    Strong,
    Muted,
    Faint,
    Border,
    Accent,
    Warning,
    Chosen,
    Birth,
    Death,
}

pub struct Palette {
    theme: Theme,
    abilities: Abilities,
    /// By [`Shade::index`].
    shades: Vec<Color>,
}

impl Palette {
    pub fn new(theme: Theme, abilities: Abilities) -> Self {
        let mut palette = Self { theme, abilities, shades: Vec::new() };
        palette.shades = Shade::all()
            .map(|shade| palette.pick(palette.theme.colour(shade), basic_colour(shade)))
            .collect();
        palette
    }

    /// Whether there are colours enough for backgrounds.
    pub fn is_rich(&self) -> bool {
        matches!(self.abilities.colours, ColourDepth::TrueColour | ColourDepth::Indexed)
    }

    /// Whether a character can show two colours, as the two parts of a block.
    pub fn has_fine_colours(&self) -> bool {
        self.is_rich() && !self.is_ascii()
    }

    pub fn is_ascii(&self) -> bool {
        self.abilities.glyphs == Glyphs::Ascii
    }

    pub fn has_colour(&self) -> bool {
        self.abilities.colours != ColourDepth::None
    }

    pub fn shade(&self, shade: Shade) -> Color {
        self.shades[usize::from(shade.index())]
    }

    pub fn base(&self) -> Style {
        Style::new().fg(self.colour(Role::Text)).bg(self.shade(Shade::Dead))
    }

    pub fn colour(&self, role: Role) -> Color {
        let Theme { background, text, accent, warning, .. } = self.theme;
        match role {
            Role::Text | Role::Strong => self.pick(text, Color::Reset),
            Role::Muted => self.pick(background.mixed(text, 0.62), Color::Reset),
            Role::Faint => self.pick(background.mixed(text, 0.45), Color::DarkGray),
            Role::Border => self.pick(background.mixed(text, 0.28), Color::DarkGray),
            Role::Accent | Role::Chosen => self.pick(accent, Color::Cyan),
            Role::Warning => self.pick(warning, Color::Red),
            Role::Birth => self.shade(Shade::Born),
            Role::Death => self.shade(Shade::Died),
        }
    }

    /// A background with a hint of the accent, for what is selected.
    pub fn tint(&self) -> Color {
        self.pick(self.theme.background.mixed(self.theme.accent, 0.25), Color::Reset)
    }

    /// Just enough off the background to show an empty tile.
    pub fn floor(&self) -> Color {
        self.pick(self.theme.background.mixed(self.theme.text, 0.07), Color::Reset)
    }

    pub fn style(&self, role: Role) -> Style {
        let modifier = match role {
            Role::Chosen => Modifier::REVERSED,
            Role::Strong => Modifier::BOLD,
            Role::Faint if !self.has_colour() => Modifier::DIM,
            Role::Accent | Role::Warning if !self.has_colour() => Modifier::BOLD,
            _ => Modifier::empty(),
        };
        Style::new().fg(self.colour(role)).add_modifier(modifier)
    }

    /// Takes a character most of the way to the background, for what lies behind a pop-up.
    pub fn dim(&self, cell: &mut Cell) {
        let dimmed = |colour: Color| {
            let rgb = match colour {
                Color::Rgb(red, green, blue) => [red, green, blue],
                Color::Indexed(index) => {
                    let rgb = anstyle_lossy::xterm_to_rgb(index.into(), Default::default());
                    [rgb.r(), rgb.g(), rgb.b()]
                }
                _ => return colour,
            };
            self.pick(self.theme.background.mixed(Rgb(rgb), 0.35), colour)
        };
        (cell.fg, cell.bg) = (dimmed(cell.fg), dimmed(cell.bg));
        cell.modifier.set(Modifier::DIM, !self.is_rich());
        cell.modifier.remove(Modifier::BOLD);
    }

    /// All text reaches the screen through here, and so none of it can hold a control character.
    pub fn span(&self, text: impl AsRef<str>, role: Role) -> Span<'static> {
        Span::styled(printable(text.as_ref()), self.style(role))
    }

    fn pick(&self, Rgb([red, green, blue]): Rgb, basic: Color) -> Color {
        match self.abilities.colours {
            ColourDepth::TrueColour => Color::Rgb(red, green, blue),
            ColourDepth::Indexed => {
                Color::Indexed(anstyle_lossy::rgb_to_xterm((red, green, blue).into()).index())
            }
            ColourDepth::Ansi => basic,
            ColourDepth::None => Color::Reset,
        }
    }
}

/// Those of the sixteen that read on a dark and on a light background.
fn basic_colour(shade: Shade) -> Color {
    match shade {
        Shade::Youth(14..) | Shade::Density(10..) | Shade::Born | Shade::WillBeBorn => Color::Green,
        Shade::Youth(8..) | Shade::Density(5..) => Color::Cyan,
        Shade::Youth(_) | Shade::Density(_) => Color::Magenta,
        Shade::State(15..) => Color::Green,
        Shade::State(6..) => Color::Cyan,
        Shade::State(2..) => Color::Magenta,
        Shade::State(_) => Color::Blue,
        Shade::Colour(colour) => match Shade::parts_of(colour).map(|part| part >= 128) {
            [true, false, false] => Color::Red,
            [false, true, false] => Color::Green,
            [false, false, true] => Color::Blue,
            [true, true, false] => Color::Yellow,
            [true, false, true] => Color::Magenta,
            [false, true, true] => Color::Cyan,
            [is_light, ..] => {
                if is_light {
                    Color::Reset
                } else {
                    Color::DarkGray
                }
            }
        },
        Shade::Ghost | Shade::Died | Shade::WillDie => Color::Red,
        _ => Color::Reset,
    }
}
