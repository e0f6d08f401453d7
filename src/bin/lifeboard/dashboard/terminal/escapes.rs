//! Writes the text of a frame as escape sequences.
//!
//! ratatui's own back end is not used, because it goes through crossterm. That writes the sixteen
//! basic colours with the codes for 256 colours, and under `NO_COLOR` it drops colours even if the
//! config has asked for them.

use std::io::{self, Write};

use anstyle::{Ansi256Color, AnsiColor, Effects, Reset, RgbColor, Style};
use crossterm::cursor::MoveTo;
use crossterm::queue;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use crate::dashboard::render::UNDER_A_PICTURE;

/// Turns a screen that shows `old` into one that shows `new`, and leaves no style set.
pub fn write_changes(old: &Buffer, new: &Buffer, out: &mut impl Write) -> io::Result<()> {
    let mut cursor = None;
    let mut current = Style::new();
    for (x, y, cell) in old.diff(new) {
        if cursor != Some((x, y)) {
            queue!(out, MoveTo(x, y))?;
        }
        cursor = Some((x + 1, y));
        change_style(current, style_of(cell), out)?;
        current = style_of(cell);
        out.write_all(
            if cell.symbol() == UNDER_A_PICTURE { " " } else { cell.symbol() }.as_bytes(),
        )?;
    }
    if cursor.is_some() { write!(out, "{Reset}") } else { Ok(()) }
}

/// Writes the sequences that change the terminal's style from `from` to `to`. One colour can
/// replace another directly. For any other change the style is reset and then written in full.
fn change_style(from: Style, to: Style, out: &mut impl Write) -> io::Result<()> {
    let kinds = |style: Style| {
        (style.get_effects(), style.get_fg_color().is_some(), style.get_bg_color().is_some())
    };
    if kinds(from) != kinds(to) {
        return write!(out, "{Reset}{to}");
    }
    let foreground = to.get_fg_color().filter(|_| to.get_fg_color() != from.get_fg_color());
    let background = to.get_bg_color().filter(|_| to.get_bg_color() != from.get_bg_color());
    Style::new().fg_color(foreground).bg_color(background).write_to(out)
}

fn style_of(cell: &Cell) -> Style {
    let effects = Effects::new()
        .set(Effects::BOLD, cell.modifier.contains(Modifier::BOLD))
        .set(Effects::DIMMED, cell.modifier.contains(Modifier::DIM))
        .set(Effects::INVERT, cell.modifier.contains(Modifier::REVERSED));
    Style::new().fg_color(colour(cell.fg)).bg_color(colour(cell.bg)).effects(effects)
}

/// Converts a colour, or returns `None` for the terminal's default.
fn colour(colour: Color) -> Option<anstyle::Color> {
    Some(match colour {
        Color::Rgb(red, green, blue) => RgbColor(red, green, blue).into(),
        Color::Indexed(index) => Ansi256Color(index).into(),
        Color::Red => AnsiColor::Red.into(),
        Color::Green => AnsiColor::Green.into(),
        Color::Yellow => AnsiColor::Yellow.into(),
        Color::Blue => AnsiColor::Blue.into(),
        Color::Magenta => AnsiColor::Magenta.into(),
        Color::Cyan => AnsiColor::Cyan.into(),
        Color::DarkGray => AnsiColor::BrightBlack.into(),
        // The palette uses no other of the sixteen.
        _ => return None,
    })
}
