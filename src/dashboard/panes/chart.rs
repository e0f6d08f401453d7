//! The population over the whole run, which is also the timeline.

use ratatui::symbols::braille::BRAILLE;
use ratatui::text::Line;

use crate::dashboard::layer::Target;
use crate::dashboard::layout::{Area, take_bottom, take_left, take_top};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Screen, room_for_value};
use crate::dashboard::wording::fitted;
use crate::picture::Shade;

/// The columns left of the line, for its scale.
const SCALE_WIDTH: u16 = 5;
/// In a lower chart, the first and last generation are written on the axis and not under it.
const ROOMY_HEIGHT: u16 = 9;
/// In rows, between two numbers of the scale.
const LEAST_SCALE_GAP: u16 = 4;

pub fn draw(screen: &mut Screen, mut area: Area) {
    if area.width < SCALE_WIDTH + 2 || area.height < 4 {
        return;
    }
    let mut plot = area;
    take_left(&mut plot, SCALE_WIDTH);
    screen.mark(plot, Target::Chart);
    let is_roomy = area.height >= ROOMY_HEIGHT;
    let numbers_row = take_bottom(&mut area, is_roomy.into());
    draw_peak(screen, take_top(&mut area, 1));
    let axis = take_bottom(&mut area, 1);
    let top = top_of_the_scale(screen.context.timeline().scene().populations.peak().population);
    draw_scale(screen, take_left(&mut area, SCALE_WIDTH), top);
    draw_line(screen, area, top);
    let under_the_line = |row: Area| Area { x: area.x, width: area.width, ..row };
    screen.render(screen.palette.span("└", Role::Border), Area { x: area.x - 1, width: 1, ..axis });
    draw_axis(
        screen,
        under_the_line(axis),
        under_the_line(if numbers_row.is_empty() { axis } else { numbers_row }),
    );
}

/// A round number above `peak`, so that a steady population does not run along the chart's edge.
fn top_of_the_scale(peak: u128) -> u128 {
    const LEADING_DIGITS: [u128; 9] = [12, 16, 20, 24, 32, 40, 60, 80, 100];
    let Some(unit) = peak.checked_ilog10().and_then(|digits| digits.checked_sub(1)) else {
        return peak / 2 * 2 + 2;
    };
    let tops = LEADING_DIGITS.map(|digits| digits * 10u128.pow(unit));
    tops.into_iter().find(|&top| top > peak).unwrap_or(peak)
}

fn draw_peak(screen: &mut Screen, mut row: Area) {
    let populations = &screen.context.timeline().scene().populations;
    // Generations that were jumped over may have held more.
    let label = if populations.is_complete() { "▲ Peak" } else { "▲ Most seen" };
    let peak = populations.peak();
    let (population, generation) = (fitted(peak.population, 9), fitted(peak.generation, 9));
    let forms = [
        format!("{population} at generation {generation}"),
        format!("{population} at {generation}"),
    ];
    let fitting = forms.into_iter().find(|form| form.len() <= room_for_value(row, label));
    screen.figure(&mut row, label, fitting.unwrap_or(population), Role::Muted);
}

fn draw_scale(screen: &mut Screen, area: Area, top: u128) {
    let last_row = area.height - 1;
    let parts = [4, 2]
        .into_iter()
        .find(|&parts| last_row / parts >= LEAST_SCALE_GAP && top.is_multiple_of(parts.into()));
    let parts = parts.unwrap_or(1);
    let room = usize::from(area.width - 1);
    for (row, place) in (0..).zip(area.rows()) {
        let part = (0..=parts).find(|part| (last_row * part + parts / 2) / parts == row);
        let number =
            part.map(|part| fitted(top / u128::from(parts) * u128::from(parts - part), room));
        let line = Line::from_iter([
            screen.palette.span(format!("{:>room$}", number.unwrap_or_default()), Role::Muted),
            screen.palette.span(if part.is_some() { "┤" } else { "│" }, Role::Border),
        ]);
        screen.render(line, place);
    }
}

/// In braille, which has two columns of four dots to a character.
fn draw_line(screen: &mut Screen, area: Area, top: u128) {
    let populations = &screen.context.timeline().scene().populations;
    let (first, last) = populations.span().into_inner();
    let generation_at = |dot: u16| {
        first as f64 + (last - first) as f64 * f64::from(dot) / f64::from(2 * area.width)
    };
    let dots_up =
        |population: f64| (population / top as f64 * f64::from(4 * area.height - 1)).round() as u16;
    let lit_dots = |dot: u16| {
        let (least, most) = populations.range_in(generation_at(dot), generation_at(dot + 1));
        dots_up(least)..=dots_up(most)
    };
    let present = playhead(screen, area.width).unwrap_or(area.width);
    for column in 0..area.width {
        let spans = [lit_dots(2 * column), lit_dots(2 * column + 1)];
        let colour = if column > present {
            screen.palette.colour(Role::Border)
        } else {
            screen.palette.shade(Shade::Density(Shade::STEPS / 2))
        };
        for row in 0..area.height {
            let is_lit = |dot: &u16| spans[usize::from(dot % 2)].contains(&(4 * row + 3 - dot / 2));
            let lit = (0..8).filter(is_lit).fold(0, |lit, dot| lit | 1 << dot);
            let cell = screen.buffer.cell_mut((area.x + column, area.bottom() - 1 - row));
            if let Some(cell) = cell.filter(|_| lit != 0) {
                cell.set_char(BRAILLE[lit]).set_fg(colour);
            }
        }
    }
}

/// With marks at the peak, where the run settles, and at the generation that is shown.
fn draw_axis(screen: &mut Screen, axis: Area, numbers: Area) {
    let timeline = screen.context.timeline();
    let (first, last) = timeline.scene().populations.span().into_inner();
    let mark = |screen: &mut Screen, column: Option<u16>, glyph: &str, role: Role| {
        if let Some(column) = column {
            screen.render(
                screen.palette.span(glyph, role),
                Area { x: axis.x + column, width: 1, ..axis },
            );
        }
    };
    screen.render(screen.palette.span("─".repeat(axis.width.into()), Role::Border), axis);
    let peak = column_of(screen, timeline.scene().populations.peak().generation, axis.width);
    let settled =
        timeline.settled_at().filter(|&at| at <= last).map(|at| column_of(screen, at, axis.width));
    mark(screen, Some(peak), "▲", Role::Muted);
    mark(screen, settled, "◆", Role::Accent);

    let room = usize::from(axis.width / 2 - 1);
    screen.render(screen.palette.span(fitted(first, room), Role::Muted), numbers);
    let end = if numbers == axis {
        fitted(last, room)
    } else {
        format!("generation {}", fitted(last, room / 2))
    };
    screen.render(Line::from(screen.palette.span(end, Role::Muted)).right_aligned(), numbers);
    mark(screen, playhead(screen, axis.width), "●", Role::Strong);
}

/// The column of the generation that is shown, if the chart goes on beyond it.
fn playhead(screen: &Screen, columns: u16) -> Option<u16> {
    let scene = screen.context.timeline().scene();
    let present = scene.snapshot.generation;
    (present < *scene.populations.span().end()).then(|| column_of(screen, present, columns))
}

fn column_of(screen: &Screen, generation: u64, columns: u16) -> u16 {
    let (first, last) = screen.context.timeline().scene().populations.span().into_inner();
    let share = generation.saturating_sub(first) as f64 / (last - first).max(1) as f64;
    (share.min(1.0) * f64::from(columns - 1)).round() as u16
}
