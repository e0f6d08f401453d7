//! Replacing the characters that a terminal's font lacks, so that no pane has to think of it.

use ratatui::buffer::Buffer;

use crate::config::Glyphs;

/// Replaces each character of a finished frame that is not among `glyphs` with one that is.
pub fn restrict(buffer: &mut Buffer, glyphs: Glyphs) {
    let replace: fn(char) -> char = match glyphs {
        Glyphs::Unicode => return,
        Glyphs::Console => for_the_console,
        Glyphs::Ascii => |c| in_ascii(c).unwrap_or('?'),
    };
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let replacement = cell.symbol().chars().next().map_or('?', replace);
        cell.set_char(replacement);
    }
}

/// Returns what to show for `c` on the Linux console. Braille becomes half blocks.
fn for_the_console(c: char) -> char {
    /// The bits of a braille character's code that stand for its upper four dots.
    const UPPER_DOTS: u8 = 0b0001_1011;
    match (c, braille_dots(c)) {
        (_, Some(dots)) => match (dots & UPPER_DOTS != 0, dots & !UPPER_DOTS != 0) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        },
        ('▁' | '▂' | '▃' | '▅', _) => '▄',
        ('▆' | '▇', _) => '█',
        ('╭', _) => '┌',
        ('╮', _) => '┐',
        ('╰', _) => '└',
        ('╯', _) => '┘',
        ('─' | '│' | '├' | '┤' | '┬' | '┴' | '┼' | '└', _) => c,
        ('█' | '▀' | '▄' | '░' | '▒' | '▓' | '·' | '±', _) => c,
        _ => in_ascii(c).unwrap_or(c),
    }
}

/// Returns the ASCII stand-in for `c`, or `None` for a character that is not one of the dashboard's
/// own.
fn in_ascii(c: char) -> Option<char> {
    Some(match c {
        '╭' | '╮' | '╰' | '╯' | '├' | '┤' | '┬' | '┴' | '┼' | '└' => '+',
        '─' => '-',
        '│' => '|',
        '█' => '#',
        '━' => '=',
        '┃' => 'H',
        '┏' | '┓' | '┗' | '┛' => '+',
        '▀' => '"',
        '▄' => 'o',
        '▁' | '▂' | '▃' => '_',
        '▅' | '▆' | '▇' | '■' => '#',
        '▒' | '▓' => '%',
        '·' | '╌' | '☆' => '.',
        '╎' => ':',
        '▲' | '↑' => '^',
        '↓' | '▾' => 'v',
        '←' => '<',
        '→' => '>',
        '↖' | '↘' => '\\',
        '↗' | '↙' => '/',
        '◆' | '±' | '★' => '*',
        '●' => '@',
        '×' => 'x',
        '…' | '░' => '~',
        // Braille becomes a character that is heavier the more of its eight dots are set.
        _ => char::from(b" ..::**%#"[braille_dots(c)?.count_ones() as usize]),
    })
}

/// Returns a bit for each dot of a braille character, or `None` if `c` is not one. The 256 braille
/// characters start at U+2800.
fn braille_dots(c: char) -> Option<u8> {
    u8::try_from(u32::from(c).checked_sub(0x2800)?).ok()
}
