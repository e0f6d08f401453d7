//! The colour themes, and the colour that each one gives to a shade.

use std::str::FromStr;

use super::{Death, Shade};
use crate::life::text::quoted;
use crate::life::{Error, Result};

/// A colour, as its red, green and blue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

const fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    Rgb([red, green, blue])
}

impl Rgb {
    /// Returns the relative luminance of the Web Content Accessibility Guidelines, from 0 for black
    /// to 1 for white.
    fn luminance(self) -> f32 {
        let linear = |part: u8| match f32::from(part) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        };
        let [red, green, blue] = self.0.map(linear);
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// Returns the contrast between two colours, from 1 for two that are alike to 21 for black and
    /// white.
    pub fn contrast(self, other: Self) -> f32 {
        let [one, other] = [self, other].map(|colour| colour.luminance() + 0.05);
        (one / other).max(other / one)
    }

    /// Returns whether black shows better on this colour than white does.
    pub fn is_light(self) -> bool {
        self.contrast(rgb(0)) > self.contrast(rgb(0xffffff))
    }
    /// Returns the red, green and blue of each colour in turn.
    pub fn flattened(colours: &[Self]) -> Vec<u8> {
        colours.iter().flat_map(|colour| colour.0).collect()
    }

    /// Returns the colour that lies a `share` of the way from this one, at 0, to `other`, at 1.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let mix = |i: usize| f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share;
        Self(std::array::from_fn(|i| mix(i).round() as u8))
    }
}

impl FromStr for Rgb {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // `from_str_radix` would accept a leading `+`.
        let digits =
            text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let hex = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        hex.map(rgb).ok_or_else(|| {
            Error::invalid(format!("{} is not a colour: try \"#ff8800\"", quoted(text)))
        })
    }
}

/// A named set of colours, from which those of all the shades and inks are mixed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Theme {
    /// The name by which the user asks for it.
    pub name: &'static str,
    /// A sentence that describes it.
    pub about: &'static str,
    /// The colour of dead cells, and of the screen behind the text.
    pub background: Rgb,
    /// The colour of text, and of a live cell that has no other.
    pub text: Rgb,
    /// The colour of what is chosen or can be clicked.
    pub accent: Rgb,
    /// The colour of an error.
    pub warning: Rgb,
    /// The colour of a newborn cell. A cell goes through this and the next two as it ages.
    pub young: Rgb,
    /// The colour of a cell that has lived for a while.
    pub grown: Rgb,
    /// The colour of the oldest cells.
    pub old: Rgb,
    /// The colour of a cell that has just died, which then fades into the background.
    pub trail: Rgb,
    /// The colour of a cell that has just been born, or is about to be.
    pub birth: Rgb,
    /// The colour of a cell that has just died, or is about to.
    pub death: Rgb,
    /// The colour of a cell that is about to die of underpopulation, and not of overcrowding.
    pub lonely: Rgb,
}

/// All the themes. The first is the default.
#[rustfmt::skip]
pub const THEMES: [Theme; 5] = [
    Theme {
        name: "aurora", about: "Green and violet, on a dark blue.",
        background: rgb(0x0c1018), text: rgb(0xd5dbe8), accent: rgb(0x5fd7c0), warning: rgb(0xff9580),
        young: rgb(0xc8ffd8), grown: rgb(0x2fc6c9), old: rgb(0x7a6cf0), trail: rgb(0x173a52),
        birth: rgb(0x6ff59a), death: rgb(0xe0506a), lonely: rgb(0x5c9dff),
    },
    Theme {
        name: "ember", about: "The colours of a fire, on a dark brown.",
        background: rgb(0x130d0b), text: rgb(0xeadbc8), accent: rgb(0xffb454), warning: rgb(0xff7b72),
        young: rgb(0xfff2b8), grown: rgb(0xff9a2e), old: rgb(0xcf4040), trail: rgb(0x4f2014),
        birth: rgb(0xffe066), death: rgb(0x6f8fe8), lonely: rgb(0xc58af0),
    },
    Theme {
        name: "moss", about: "Shades of green, on black.",
        background: rgb(0x09100b), text: rgb(0xcfe3cf), accent: rgb(0x9be070), warning: rgb(0xffb060),
        young: rgb(0xf0ffc0), grown: rgb(0x7ed957), old: rgb(0x23905e), trail: rgb(0x173a22),
        birth: rgb(0xe4ff7a), death: rgb(0xd0653c), lonely: rgb(0x62a8e8),
    },
    // This theme is for light terminals.
    Theme {
        name: "paper", about: "Dark ink on a light background.",
        background: rgb(0xfaf8f2), text: rgb(0x2a2c33), accent: rgb(0x1a62b8), warning: rgb(0xb8321e),
        young: rgb(0xe8600c), grown: rgb(0xb02a78), old: rgb(0x27348b), trail: rgb(0xf3dcc4),
        birth: rgb(0x0e8a48), death: rgb(0xe0584c), lonely: rgb(0x2f6fd0),
    },
    // Yellow against blue, with lightness falling along with age, reads in every kind of colour
    // blindness.
    Theme {
        name: "colour-blind", about: "Yellow and blue, which read with any kind of colour blindness.",
        background: rgb(0x0b0d12), text: rgb(0xe2e4e8), accent: rgb(0x56b4e9), warning: rgb(0xe69f00),
        young: rgb(0xfff07a), grown: rgb(0xb0b4a8), old: rgb(0x3c7fd6), trail: rgb(0x232d45),
        birth: rgb(0xf0e442), death: rgb(0x2a7fd0), lonely: rgb(0xcc79a7),
    },
];

impl Theme {
    /// Returns the theme for a terminal with a light background.
    pub fn light() -> Self {
        THEMES.into_iter().find(|theme| theme.background.is_light()).unwrap_or(THEMES[0])
    }
    /// Returns the colour of a pixel with this shade.
    pub fn colour(&self, shade: Shade) -> Rgb {
        let share = |step: u8, steps: u8| f32::from(step) / f32::from(steps - 1);
        match shade {
            Shade::Outside => self.background.mixed(self.text, 0.07),
            Shade::Dead => self.background,
            Shade::Fading(step) => {
                self.background.mixed(self.trail, share(step + 1, Shade::TRAIL_STEPS + 1).powf(1.5))
            }
            Shade::Ghost => self.background.mixed(self.death, 0.3),
            Shade::WillDie(Death::Underpopulation) => self.lonely,
            Shade::Died | Shade::WillDie(_) => self.death,
            Shade::Plain => self.text,
            // Most cells die young, so the first few generations get most of the gradient.
            Shade::Youth(step) => self.gradient(1.0 - (1.0 - share(step, Shade::STEPS)).powf(0.55)),
            Shade::Density(step) => self.gradient(share(step, Shade::STEPS)),
            Shade::Colour { green, red, blue } => self.readable(Rgb([red, green, blue])),
            // State 1 has the colour of a young cell. The first four fifths of the states go on to
            // that of an old one, and the rest fade towards the colour of a trail.
            Shade::State(step) => match share(step, Shade::STEPS) {
                share @ 0.2.. => self.gradient((share - 0.2) / 0.8),
                share => self.old.mixed(self.trail, (0.2 - share) * 2.0),
            },
            Shade::Born | Shade::WillBeBorn => self.birth,
        }
    }

    /// Returns a rule's `colour`, changed if need be so that it shows on this theme's background.
    fn readable(&self, colour: Rgb) -> Rgb {
        let lightness = |Rgb([red, green, blue]): Rgb| {
            0.3 * f32::from(red) + 0.55 * f32::from(green) + 0.15 * f32::from(blue)
        };
        // The pair is how much darker than the background the colour is, on a scale to 255, and
        // whether the background is light. A colour that is too near the background, or on the
        // wrong side of it, is moved towards the colour of the text.
        match (lightness(self.background) - lightness(colour), lightness(self.background) > 128.0) {
            (..120.0, true) => colour.mixed(self.text, 0.35),
            // What is dim on black, such as a trail, should be faint here too.
            (215.0.., true) => colour.mixed(self.background, 0.7),
            (-20.0.., false) => colour.mixed(self.text, 0.12),
            _ => colour,
        }
    }

    /// Returns the colour of a live cell, from old at a `share` of 0 to young at 1.
    pub fn gradient(&self, share: f32) -> Rgb {
        if share < 0.5 {
            self.old.mixed(self.grown, 2.0 * share)
        } else {
            self.grown.mixed(self.young, 2.0 * share - 1.0)
        }
    }
}

impl FromStr for Theme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        crate::life::one_of(name, &THEMES.map(|theme| (theme.name, theme)))
    }
}
