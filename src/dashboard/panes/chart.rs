//! The population over the whole run, which is also the timeline.

use ratatui::layout::Rect;
use ratatui::symbols::braille::BRAILLE;

use super::Screen;
use crate::dashboard::layout::{take_bottom, take_top};
use crate::dashboard::palette::Role;
use crate::life::count::fitted;
use crate::picture::Shade;

pub fn draw(screen: &mut Screen, mut area: Rect) {
    if area.width < 2 || area.height < 3 {
        return;
    }
    let (app, populations) = (screen.app, &screen.app.scene.populations);
    let (first, last) = populations.span().into_inner();
    let column_of = |generation: u64| {
        let share = generation.saturating_sub(first) as f64 / (last - first).max(1) as f64;
        (share.min(1.0) * f64::from(area.width - 1)).round() as u16
    };
    let (peak, present) = (populations.peak(), column_of(app.generation()));
    let settled_at = app
        .findings
        .analysis
        .as_ref()
        .and_then(|analysis| analysis.settled_at())
        .filter(|&at| at <= last);
    let marks = [
        (Some(column_of(peak.generation)), '▲', Role::Muted),
        (settled_at.map(column_of), '◆', Role::Accent),
    ];

    // Generations that were jumped over may have held more.
    let label = if populations.is_complete() { "▲ peak" } else { "▲ highest seen" };
    let (population, generation) = (fitted(peak.population, 9), fitted(peak.generation, 9));
    let with_time = format!("{population} at {generation}");
    let fits = label.chars().count() + with_time.len() < area.width.into();
    screen.figure(
        &mut take_top(&mut area, 1),
        label,
        if fits { with_time } else { population },
        Role::Muted,
    );

    let axis = take_bottom(&mut area, 1);
    for column in 0..axis.width {
        let mark = marks
            .iter()
            .rfind(|(at, ..)| *at == Some(column))
            .map(|&(_, glyph, role)| (glyph, role));
        let is_playhead = column == present && app.generation() < last;
        let (glyph, role) =
            if is_playhead { ('●', Role::Strong) } else { mark.unwrap_or(('─', Role::Border)) };
        screen.render(
            screen.palette.span(glyph.to_string(), role),
            Rect::new(axis.x + column, axis.y, 1, 1),
        );
    }

    let (dots_across, dots_up) = (2 * area.width, f64::from(4 * area.height));
    let generation_at =
        |dot: u16| first as f64 + (last - first) as f64 * f64::from(dot) / f64::from(dots_across);
    let height = |dot: u16| {
        (populations.highest_in(generation_at(dot), generation_at(dot + 1))
            / peak.population.max(1) as f64
            * dots_up)
            .ceil() as u16
    };
    for column in 0..area.width {
        let heights = [height(2 * column), height(2 * column + 1)];
        for row in 0..area.height {
            let is_lit = |dot: &u16| 4 * row + (3 - dot / 2) < heights[usize::from(dot % 2)];
            let lit = (0..8).filter(is_lit).fold(0, |lit, dot| lit | 1 << dot);
            let step = (u32::from(row) * u32::from(Shade::STEPS - 3)
                / u32::from(area.height.max(2) - 1)) as u8;
            let is_future = column > present && app.generation() < last;
            let colour = if is_future {
                screen.palette.colour(Role::Border)
            } else {
                screen.palette.shade(Shade::Density(step))
            };
            if let Some(cell) = screen
                .buffer
                .cell_mut((area.x + column, area.bottom() - 1 - row))
                .filter(|_| lit != 0)
            {
                cell.set_char(BRAILLE[lit]).set_fg(colour);
            }
        }
    }
}
