use ratatui::buffer::Buffer;

/// Replaces every character that is not ASCII, so that no pane has to think of it.
pub fn convert(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let plain = cell.symbol().chars().next().map_or('?', plain);
        cell.set_char(plain);
    }
}

fn plain(c: char) -> char {
    match c {
        '╭' | '╮' | '╰' | '╯' => '+',
        '─' => '-',
        '│' => '|',
        '█' | '━' => '#',
        '▀' => '"',
        '▄' => 'o',
        '▒' | '▓' => '%',
        '·' => '.',
        '▲' | '↑' => '^',
        '↓' => 'v',
        '←' => '<',
        '→' | '▸' => '>',
        '↖' | '↘' => '\\',
        '↗' | '↙' => '/',
        '◆' | '±' => '*',
        '●' => 'O',
        '…' => '~',
        '\u{2800}'..='\u{28ff}' => char::from(b" ..::**%#"[(c as u8).count_ones() as usize]),
        _ => '?',
    }
}
