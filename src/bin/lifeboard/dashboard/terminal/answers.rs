//! The escape sequences that ask the terminal about itself, and the parsing of its answers.
//!
//! Only the first frame waits for the answers, and only briefly. They arrive as input, mixed in
//! with the keys, and `sequences.rs` picks them out. A terminal answers in the order in which it is
//! asked, and skips the questions that it does not know.

use lifeboard::picture::Rgb;

use crate::config::{Abilities, CharacterSize, Protocol};

pub const ASK_FOR_THE_BACKGROUND: &str = "\x1b]11;?\x1b\\";
/// This asks for the terminal's name, for the size of a character, and whether the mouse can be
/// reported in dots. The name comes first, since it says how far the other answers can be trusted.
pub const ASK_FOR_THE_DOTS: &str = "\x1b[>0q\x1b[16t\x1b[?1016$p";
/// This asks whether the terminal can show kitty's pictures, and for its features. Every terminal
/// answers the last question.
pub const ASK_FOR_PICTURES: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[c";
/// This asks for a status report. The answer, which is called a *receipt*, is of use only because
/// it shows that the terminal has processed everything that was sent before the question.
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
    /// The terminal can report the mouse in dots.
    HasAFinePointer,
    HasKittysPictures,
    Name(String),
    /// The terminal's list of features (its "primary device attributes").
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
            // The colour is `red/green/blue`, each of one to four hexadecimal digits. The first two
            // digits are enough, and a single one is doubled.
            let read = |part: &str| u8::from_str_radix(part.repeat(2).get(..2)?, 16).ok();
            let mut parts = colour.split_once(':')?.1.split('/').map(read);
            Some(Self::Background(Rgb([parts.next()??, parts.next()??, parts.next()??])))
        } else if let Some((height, width)) = between("[6;", "t").and_then(|it| it.split_once(';'))
        {
            Some(Self::Character(width.parse().ok()?, height.parse().ok()?))
        } else if let Some(name) = between("P>|", "") {
            Some(Self::Name(name.to_owned()))
        } else if let Some(features) = between("[?", "c") {
            // The number 4 stands for sixel. The first number ought to be the class of terminal,
            // but st with sixel puts its 4 there.
            Some(Self::Features { has_sixel: features.split(';').any(|it| it == "4") })
        } else if matches!(between("[?1016;", "$y"), Some("1" | "2")) {
            // 1 and 2 say that the mode is on or off, so either way the terminal has it.
            Some(Self::HasAFinePointer)
        } else if between("_G", ";OK").is_some() {
            Some(Self::HasKittysPictures)
        } else {
            (body == "[0n").then_some(Self::Receipt)
        }
    }
}

impl TerminalAnswer {
    /// Adds what the answer says to what is known of the terminal.
    pub fn add_to(&self, abilities: &mut Abilities) {
        let protocol = &mut abilities.protocol;
        match *self {
            // There is no question for iTerm2's protocol, so WezTerm is recognised by name. It also
            // claims kitty's protocol, but follows that less well.
            Self::Name(ref name) if name.starts_with("WezTerm") => {
                *protocol = Some(Protocol::Iterm2)
            }
            Self::Name(ref name) => {
                abilities.is_iterm2 = name.starts_with("iTerm2");
                // The variables that give a multiplexer away do not cross SSH.
                abilities.is_a_multiplexer |=
                    name.starts_with("Zellij") || name.starts_with("tmux");
            }
            Self::HasKittysPictures => *protocol = protocol.or(Some(Protocol::Kitty)),
            Self::Features { has_sixel: true } => *protocol = protocol.or(Some(Protocol::Sixel)),
            Self::Character(width @ 1.., height @ 1..) => {
                abilities.character = CharacterSize::ByTerminal(width, height)
            }
            Self::HasAFinePointer => abilities.claims_a_fine_pointer = true,
            _ => {}
        }
    }
}
