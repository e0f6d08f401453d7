//! What the terminal is asked, and what it answers.
//!
//! Nothing waits for an answer but the first frame, and that only briefly. The answers come among
//! the keys whenever they come, and the reader picks them out. A terminal answers in the order in
//! which it is asked, and leaves out what it does not know.

use crate::config::Protocol;
use crate::picture::Rgb;

pub const ASK_FOR_THE_BACKGROUND: &str = "\x1b]11;?\x1b\\";
/// This asks for the size of a character, and whether the mouse can be reported in dots.
pub const ASK_FOR_THE_DOTS: &str = "\x1b[16t\x1b[?1016$p";
/// This asks whether the terminal can show kitty's pictures, and for its name and its features.
/// Every terminal answers the last question.
pub const ASK_FOR_PICTURES: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[>0q\x1b[c";
/// The answer to this says only that the terminal has taken in all that came before.
pub const ASK_FOR_A_RECEIPT: &str = "\x1b[5n";

/// An answer that starts with one of these is a string, which ends with `ESC \` or with a bell.
#[cfg(unix)]
pub const STARTS_OF_STRINGS: [&str; 3] = ["\x1b]11;", "\x1b_G", "\x1bP>|"];

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(not(unix), expect(dead_code))]
pub enum TerminalAnswer {
    Background(Rgb),
    /// The width and the height of a character, in dots.
    Character(u16, u16),
    HasAFinePointer,
    HasKittysPictures,
    Name(String),
    Features {
        has_sixel: bool,
    },
    Receipt,
}

#[cfg(unix)]
impl TerminalAnswer {
    /// Reads one whole escape sequence. Returns `None` if it says nothing of use.
    pub fn read(sequence: &str) -> Option<Self> {
        let body = sequence.strip_prefix('\x1b')?.trim_end_matches(['\x07', '\x1b', '\\']);
        let between = |start: &str, end: &str| body.strip_prefix(start)?.strip_suffix(end);
        if let Some(colour) = between("]11;rgb", "") {
            // Each part has from one to four digits, of which the first two are enough.
            let read = |part: &str| u8::from_str_radix(part.repeat(2).get(..2)?, 16).ok();
            let mut parts = colour.split_once(':')?.1.split('/').map(read);
            Some(Self::Background(Rgb([parts.next()??, parts.next()??, parts.next()??])))
        } else if let Some((height, width)) = between("[6;", "t").and_then(|it| it.split_once(';'))
        {
            Some(Self::Character(width.parse().ok()?, height.parse().ok()?))
        } else if let Some(name) = between("P>|", "") {
            Some(Self::Name(name.to_owned()))
        } else if let Some(features) = between("[?", "c") {
            Some(Self::Features { has_sixel: features.split(';').skip(1).any(|it| it == "4") })
        } else if matches!(between("[?1016;", "$y"), Some("1" | "2")) {
            Some(Self::HasAFinePointer)
        } else if between("_G", ";OK").is_some() {
            Some(Self::HasKittysPictures)
        } else {
            (body == "[0n").then_some(Self::Receipt)
        }
    }
}

impl TerminalAnswer {
    /// Returns the protocol that this answer speaks for, given the one that the `earlier` answers
    /// did.
    ///
    /// iTerm2's protocol can't be asked about. The terminals that are known by name to have it also
    /// claim kitty's, but follow that less well.
    pub fn protocol(&self, earlier: Option<Protocol>) -> Option<Protocol> {
        match self {
            Self::Name(name) if ["iTerm2", "WezTerm"].iter().any(|it| name.starts_with(it)) => {
                Some(Protocol::Iterm2)
            }
            Self::HasKittysPictures => earlier.or(Some(Protocol::Kitty)),
            Self::Features { has_sixel: true } => earlier.or(Some(Protocol::Sixel)),
            _ => earlier,
        }
    }
}
