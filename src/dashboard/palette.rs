//! A theme as the terminal at hand can show it.

use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;

use super::state::App;
use crate::config::ColourDepth;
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
}

pub struct Palette {
    theme: Theme,
    depth: ColourDepth,
    /// By [`Shade::index`].
    shades: Vec<Color>,
    pub ascii: bool,
}

impl Palette {
    pub fn of(app: &App) -> Self {
        let mut palette = Self {
            theme: app.settings.theme,
            depth: app.depth,
            shades: Vec::new(),
            ascii: app.settings.ascii,
        };
        palette.shades = Shade::all()
            .map(|shade| palette.pick(palette.theme.colour(shade), basic_colour(shade)))
            .collect();
        palette
    }

    /// Whether there are colours enough for backgrounds, and for two to a character.
    pub fn is_rich(&self) -> bool {
        matches!(self.depth, ColourDepth::TrueColour | ColourDepth::Indexed)
    }

    pub fn has_colour(&self) -> bool {
        self.depth != ColourDepth::None
    }

    pub fn shade(&self, shade: Shade) -> Color {
        self.shades[shade.index()]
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
        }
    }

    /// A background with a hint of the accent, for what is selected.
    pub fn tint(&self) -> Color {
        self.pick(self.theme.background.mixed(self.theme.accent, 0.25), Color::Reset)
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

    /// All text reaches the screen through here, and so none of it can hold a control character.
    pub fn span(&self, text: impl AsRef<str>, role: Role) -> Span<'static> {
        Span::styled(printable(text.as_ref()), self.style(role))
    }

    fn pick(&self, exact: Rgb, basic: Color) -> Color {
        match self.depth {
            ColourDepth::TrueColour => Color::Rgb(exact.0[0], exact.0[1], exact.0[2]),
            ColourDepth::Indexed => Color::Indexed(nearest_indexed(exact)),
            ColourDepth::Ansi => basic,
            ColourDepth::None => Color::Reset,
        }
    }
}

/// Those of the sixteen that read on a dark and on a light background.
fn basic_colour(shade: Shade) -> Color {
    match shade {
        Shade::Youth(14..) | Shade::Density(10..) | Shade::Born => Color::Green,
        Shade::Youth(8..) | Shade::Density(5..) => Color::Cyan,
        Shade::Youth(_) | Shade::Density(_) => Color::Magenta,
        Shade::Died => Color::Red,
        _ => Color::Reset,
    }
}

/// From xterm's cube of 216 colours or its 24 greys.
fn nearest_indexed(Rgb(colour): Rgb) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let steps = colour.map(|channel| {
        (0..6u8).min_by_key(|&step| LEVELS[usize::from(step)].abs_diff(channel)).unwrap_or(0)
    });
    let cube =
        (16 + 36 * steps[0] + 6 * steps[1] + steps[2], steps.map(|step| LEVELS[usize::from(step)]));
    let greys = (0..24).map(|step| (232 + step, [8 + 10 * step; 3]));
    let distance = |(_, other): &(u8, [u8; 3])| {
        (0..3).map(|i| u32::from(colour[i].abs_diff(other[i])).pow(2)).sum::<u32>()
    };
    greys.chain([cube]).min_by_key(distance).map_or(cube.0, |(index, _)| index)
}
