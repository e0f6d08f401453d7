//! The sparks that fly over the board after a win.

use std::f32::consts::TAU;
use std::time::{Duration, Instant};

use lifeboard::picture::{Death, Shade};
use ratatui::text::Span;

use crate::dashboard::area::Area;
use crate::dashboard::context::Screen;

const FRAME_TIME: Duration = Duration::from_millis(50);
/// Each burst has its place, as shares of the board's width and height, and its colour.
const BURSTS: [(f32, f32, Shade); 5] = [
    (0.5, 0.35, Shade::Born),
    (0.2, 0.3, Shade::Youth(Shade::STEPS / 2)),
    (0.8, 0.3, Shade::WillDie(Death::Overcrowding)),
    (0.3, 0.65, Shade::WillDie(Death::Underpopulation)),
    (0.72, 0.6, Shade::Born),
];
const SPARKS_IN_A_BURST: u8 = 24;
const TIME_BETWEEN_BURSTS: Duration = Duration::from_millis(250);
const LIFE_OF_A_SPARK: Duration = Duration::from_millis(1000);
/// A spark goes through these as it burns out.
const GLYPHS: [&str; 4] = ["★", "*", "+", "·"];

pub struct Fireworks {
    lit_at: Instant,
    bursts: usize,
}

impl Fireworks {
    /// Lights a show that is larger for more `stars`.
    pub fn new(stars: u8, now: Instant) -> Self {
        Self { lit_at: now, bursts: (usize::from(stars) + 2).min(BURSTS.len()) }
    }

    /// Returns when the next frame is due, or `None` once the sky is dark.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        let end = self.lit_at + TIME_BETWEEN_BURSTS * self.bursts as u32 + LIFE_OF_A_SPARK;
        let frames = (now - self.lit_at).div_duration_f32(FRAME_TIME) as u32;
        (now < end).then(|| (self.lit_at + FRAME_TIME * (frames + 1)).max(now + FRAME_TIME / 10))
    }

    pub fn draw(&self, screen: &mut Screen) {
        let sky = screen.context.settings.layout.board.cells(screen.stage.camera.zoom());
        let time = screen.context.services.now - self.lit_at;
        for (&(x, y, shade), number) in BURSTS.iter().take(self.bursts).zip(0..) {
            let Some(age) = time.checked_sub(TIME_BETWEEN_BURSTS * number) else { continue };
            let age = age.div_duration_f32(LIFE_OF_A_SPARK);
            let Some(&glyph) = GLYPHS.get((age * GLYPHS.len() as f32) as usize) else { continue };
            let style = screen.palette.base().fg(screen.palette.shade(shade));
            for spark in 0..SPARKS_IN_A_BURST {
                // Every second spark is slower. They all slow down, and sink.
                let reach = age.sqrt() * if spark % 2 == 0 { 0.4 } else { 0.22 };
                let (down, across) =
                    (TAU * f32::from(spark) / f32::from(SPARKS_IN_A_BURST)).sin_cos();
                let place = (x + 0.7 * reach * across, y + reach * down + 0.15 * age * age);
                if (0.0..1.0).contains(&place.0) && (0.0..1.0).contains(&place.1) {
                    let column = sky.x + (place.0 * f32::from(sky.width)) as u16;
                    let row = sky.y + (place.1 * f32::from(sky.height)) as u16;
                    let character = Area::new(column, row, 1, 1).intersection(sky);
                    screen.render(Span::styled(glyph, style), character);
                }
            }
        }
    }
}
