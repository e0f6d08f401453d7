//! Times the dashboard from a key to the last byte of the frame that it causes. The real program
//! runs in a pseudo-terminal of 1920×1080 dots, and a soup fills its board.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

const WINDOW: PtySize = PtySize { cols: 192, rows: 54, pixel_width: 1920, pixel_height: 1080 };
/// A frame is taken to be whole when nothing more has come for this long.
const QUIET: Duration = Duration::from_millis(300);
const FRAMES: usize = 15;
const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";

/// The terminal's end of the line to the dashboard.
struct Terminal {
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
}

impl Terminal {
    /// Presses `keys`, and returns how long the answer took to its last byte, and its length.
    fn press(&mut self, keys: &str) -> (Duration, usize) {
        let start = Instant::now();
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let mut time = Duration::ZERO;
        let mut bytes = 0;
        while let Ok(chunk) = self.output.recv_timeout(QUIET) {
            time = start.elapsed();
            bytes += chunk.len();
        }
        (time, bytes)
    }
}

/// Says how long a frame takes, with and without a step, and how large it is.
fn time_frames(graphics: &str, soup_size: &str, zoom_keys: &str) -> String {
    let home = tempfile::tempdir().unwrap();
    let pty = native_pty_system().openpty(WINDOW).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_lifeboard"));
    command.args([&format!("soup:1:{soup_size}"), "--plane", "--paused", "--graphics", graphics]);
    command.env_clear();
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    command.env("HOME", home.path());
    let mut program = pty.slave.spawn_command(command).unwrap();

    let mut reader = pty.master.try_clone_reader().unwrap();
    let (sender, output) = channel();
    std::thread::spawn(move || {
        let mut chunk = [0; 1 << 16];
        while let Ok(length @ 1..) = reader.read(&mut chunk) {
            let _ = sender.send(chunk[..length].to_vec());
        }
    });

    let mut terminal = Terminal { keyboard: pty.master.take_writer().unwrap(), output };
    terminal.press("");
    // These keys hide the other panes, set the zoom, and let the soup thin out.
    terminal.press(&format!("z{}{zoom_keys}{}", "]".repeat(9), "n".repeat(100)));
    let mut median = |keys: [&str; 2]| {
        let mut frames = Vec::from_iter((0..FRAMES).map(|turn| terminal.press(keys[turn % 2])));
        frames.sort();
        frames[FRAMES / 2]
    };
    let (stepping, _) = median(["n", "n"]);
    // Moving the view to and fro makes a whole new frame, and nothing else.
    let (drawing, bytes) = median([LEFT, RIGHT]);
    program.kill().unwrap();
    format!("{drawing:.1?}, {} kB; with a step {stepping:.1?}", bytes / 1000)
}

fn main() {
    println!("text: {}", time_frames("text", "400x240", &"[".repeat(3)));
    for graphics in ["kitty", "sixel", "iterm2"] {
        for (dots, steps_out, size) in [(10, 3, "200x120"), (2, 5, "1000x600"), (1, 6, "2000x1200")]
        {
            let times = time_frames(graphics, size, &"[".repeat(steps_out));
            println!("{graphics}, {dots} dots a cell: {times}");
        }
    }
}
