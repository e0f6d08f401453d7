//! The `Palette`, which turns the colours of a theme into those that this terminal can show.
//!
//! With true colour they are used as they are, and with 256 colours each is rounded to the nearest.
//! With only the basic sixteen the theme is ignored, and each role and shade has a fixed colour.

use std::cell::RefCell;

use lifeboard::life::text::printable;
use lifeboard::picture::{Death, Ink, Rgb, Shade, Theme};
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;
use rustc_hash::FxHashMap;

use crate::config::{Abilities, ColourDepth, Glyphs};

/// What a piece of text is for, which decides its colour and its style.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Text,
    /// Bold text, for headings and important figures.
    Strong,
    /// Dimmer text, for labels and explanations.
    Muted,
    /// Text that is dimmer still.
    Faint,
    Border,
    Accent,
    Warning,
    /// The accent colour in reverse video, as for the chosen row of a list.
    Chosen,
}

impl Role {
    const ALL: [Self; 8] = [
        Self::Text,
        Self::Strong,
        Self::Muted,
        Self::Faint,
        Self::Border,
        Self::Accent,
        Self::Warning,
        Self::Chosen,
    ];
}

/// The contrast that the Web Content Accessibility Guidelines ask of text.
const LEAST_CONTRAST: f32 = 4.5;

/// How much of its difference from the background a colour keeps behind a pop-up.
const LEFT_WHEN_DIMMED: f32 = 0.35;

pub struct Palette {
    theme: Theme,
    abilities: Abilities,
    /// The colour of each shade, by [`Shade::index`].
    shades: Vec<Color>,
    /// The colour of each role, in the order of [`Role`].
    roles: Vec<Color>,
    /// A cache of the terminal's colours for those that rules give their states, by red, green and
    /// blue.
    own_colours: RefCell<FxHashMap<[u8; 3], Color>>,
}

impl Palette {
    pub fn new(theme: Theme, abilities: Abilities) -> Self {
        let mut palette = Self {
            theme,
            abilities,
            shades: Vec::new(),
            roles: Vec::new(),
            own_colours: RefCell::default(),
        };
        let shade = |shade: Shade| match shade {
            // Signs and digits are written in these shades, so they must be legible as text.
            Shade::Born | Shade::WillBeBorn | Shade::Died | Shade::WillDie(_) => {
                palette.pick_for_text(theme.colour(shade), basic_colour(shade))
            }
            _ => palette.pick(theme.colour(shade), basic_colour(shade)),
        };
        palette.shades = Shade::all().map(shade).collect();
        palette.roles = Role::ALL.map(|role| palette.work_out(role)).into();
        palette
    }

    /// Returns whether this is the palette that `new` would make.
    pub fn is_for(&self, theme: Theme, abilities: Abilities) -> bool {
        self.theme == theme && self.abilities == abilities
    }

    /// Returns whether the terminal has 256 colours or more, which is enough to paint backgrounds.
    pub fn has_backgrounds(&self) -> bool {
        self.abilities.has_backgrounds()
    }

    /// Returns whether a character can show two colours, as the two parts of a block.
    pub fn has_fine_colours(&self) -> bool {
        self.has_backgrounds() && !self.is_ascii()
    }

    pub fn is_ascii(&self) -> bool {
        self.abilities.glyphs == Glyphs::Ascii
    }

    pub fn has_colour(&self) -> bool {
        self.abilities.colours != ColourDepth::None
    }

    pub fn shade(&self, shade: Shade) -> Color {
        let Shade::Colour { green, red, blue } = shade else {
            return self.shades[usize::from(shade.index())];
        };
        *self
            .own_colours
            .borrow_mut()
            .entry([red, green, blue])
            .or_insert_with(|| self.pick(self.theme.colour(shade), basic_colour(shade)))
    }

    /// Returns the style of ordinary text on the background of the screen.
    pub fn base(&self) -> Style {
        Style::new().fg(self.colour(Role::Text)).bg(self.shade(Shade::Dead))
    }

    pub fn colour(&self, role: Role) -> Color {
        self.roles[role as usize]
    }

    /// Computes the colour of `role`, which `new` stores in `roles`.
    fn work_out(&self, role: Role) -> Color {
        let Theme { background, text, accent, warning, .. } = self.theme;
        match role {
            Role::Text | Role::Strong => self.pick(text, Color::Reset),
            Role::Muted => self.pick_for_text(background.mixed(text, 0.7), Color::Reset),
            Role::Faint => self.pick_for_text(background.mixed(text, 0.45), Color::Reset),
            Role::Border => self.pick(background.mixed(text, 0.28), Color::DarkGray),
            Role::Accent | Role::Chosen => self.pick_for_text(accent, Color::Cyan),
            Role::Warning => self.pick_for_text(warning, Color::Red),
        }
    }

    /// Returns a background with a hint of the accent, for what is selected.
    pub fn tint(&self) -> Color {
        self.pick(self.theme.background.mixed(self.theme.accent, 0.25), Color::Reset)
    }

    /// Returns the background of a button.
    pub fn button_background(&self) -> Color {
        self.pick(self.theme.background.mixed(self.theme.text, 0.1), Color::Reset)
    }

    /// Returns the colour of each ink, for a picture in real pixels. Dead cells get exactly the
    /// background of the text around the picture, even where that has been rounded to one of 256
    /// colours.
    pub fn inks(&self, shades_of_states: &[Shade]) -> Vec<Rgb> {
        let mut colours = Ink::palette(&self.theme, shades_of_states);
        colours[usize::from(Shade::Dead.index())] = self.background();
        colours
    }

    fn background(&self) -> Rgb {
        rgb_of(self.shade(Shade::Dead)).unwrap_or(self.theme.background)
    }

    /// Takes a colour of a picture most of the way to the background.
    pub fn dimmed(&self, colour: Rgb) -> Rgb {
        self.background().mixed(colour, LEFT_WHEN_DIMMED)
    }

    /// Flags a character as part of the control that the pointer is over.
    pub fn light_up(&self, cell: &mut Cell) {
        if !self.has_backgrounds() {
            cell.modifier.insert(Modifier::REVERSED | Modifier::BOLD);
        } else if !cell.modifier.contains(Modifier::REVERSED)
            && [self.shade(Shade::Dead), self.button_background()].contains(&cell.bg)
        {
            cell.bg = self.tint();
            // Fainter text would not stand out enough from the tint.
            cell.fg = if cell.symbol().is_ascii() { self.colour(Role::Text) } else { cell.fg };
        }
    }

    /// Returns a colour that is just far enough from the background to show an empty tile.
    pub fn floor(&self) -> Color {
        self.pick(self.theme.background.mixed(self.theme.text, 0.07), Color::Reset)
    }

    pub fn style(&self, role: Role) -> Style {
        let modifier = match role {
            Role::Chosen => Modifier::REVERSED,
            Role::Strong => Modifier::BOLD,
            Role::Faint if !self.has_backgrounds() => Modifier::DIM,
            Role::Accent | Role::Warning if !self.has_colour() => Modifier::BOLD,
            _ => Modifier::empty(),
        };
        Style::new().fg(self.colour(role)).add_modifier(modifier)
    }

    /// Takes a character most of the way to the background, for what lies behind a pop-up.
    pub fn dim(&self, cell: &mut Cell) {
        let dimmed = |colour: Color| {
            rgb_of(colour).map_or(colour, |rgb| {
                self.pick(self.theme.background.mixed(rgb, LEFT_WHEN_DIMMED), colour)
            })
        };
        cell.fg = dimmed(cell.fg);
        cell.bg = dimmed(cell.bg);
        cell.modifier.set(Modifier::DIM, !self.has_backgrounds());
        cell.modifier.remove(Modifier::BOLD);
    }

    /// Returns `text` in the style of `role`. Control characters are replaced, so that text from a
    /// file can't send commands to the terminal.
    pub fn span(&self, text: impl AsRef<str>, role: Role) -> Span<'static> {
        Span::styled(printable(text.as_ref()), self.style(role))
    }

    /// Does what `pick` does, but first mixes `colour` with as much of the theme's text colour as
    /// it needs to be readable both on the background and on a button.
    fn pick_for_text(&self, colour: Rgb, basic: Color) -> Color {
        let grounds =
            [self.pick(self.theme.background, basic), self.button_background()].map(rgb_of);
        let is_legible = |colour: &Color| {
            grounds.iter().all(|ground| {
                ground
                    .zip(rgb_of(*colour))
                    .is_none_or(|(ground, it)| it.contrast(ground) >= LEAST_CONTRAST)
            })
        };
        let mut candidates =
            (0..20).map(|step| self.pick(colour.mixed(self.theme.text, step as f32 / 20.0), basic));
        candidates.find(is_legible).unwrap_or_else(|| self.pick(self.theme.text, basic))
    }

    /// Returns the nearest colour that the terminal has. A terminal with only sixteen colours gets
    /// `basic` instead.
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

/// Returns the red, green and blue of `colour`, or `None` for the terminal's own colours, which are
/// not known.
pub fn rgb_of(colour: Color) -> Option<Rgb> {
    match colour {
        Color::Rgb(red, green, blue) => Some(Rgb([red, green, blue])),
        Color::Indexed(index) => {
            let rgb = anstyle_lossy::xterm_to_rgb(index.into(), Default::default());
            Some(Rgb([rgb.r(), rgb.g(), rgb.b()]))
        }
        _ => None,
    }
}

/// Returns the colour of `shade` on a terminal with only the basic sixteen. It uses those that can
/// be read on both a dark and a light background. The sixteen steps of youth, density and state are
/// each divided among three or four colours.
fn basic_colour(shade: Shade) -> Color {
    match shade {
        Shade::Youth(14..) | Shade::Density(10..) | Shade::Born | Shade::WillBeBorn => Color::Green,
        Shade::Youth(8..) | Shade::Density(5..) => Color::Cyan,
        Shade::Youth(_) | Shade::Density(_) => Color::Magenta,
        Shade::State(15..) => Color::Green,
        Shade::State(6..) => Color::Cyan,
        Shade::State(2..) => Color::Magenta,
        Shade::State(_) => Color::Blue,
        Shade::Colour { green, red, blue } => match [red, green, blue].map(|part| part >= 128) {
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
        Shade::WillDie(Death::Underpopulation) => Color::Blue,
        Shade::Ghost | Shade::Died | Shade::WillDie(_) => Color::Red,
        _ => Color::Reset,
    }
}
