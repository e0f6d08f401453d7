//! The population over the whole run. A click or a drag on it goes to that time.

use ratatui::style::Color;
use ratatui::text::Line;

use crate::dashboard::document::Sample;

use crate::dashboard::layer::{Target, TimeSpan};
use crate::dashboard::layout::{Area, take_bottom, take_left, take_top};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Screen, room_for_value};
use crate::dashboard::wording::{fitted, state_title};
use crate::picture::Shade;

/// The columns left of the plot, for its scale.
const SCALE_WIDTH: u16 = 5;
/// A lower chart has no scale and no axis.
const ROOMY_HEIGHT: u16 = 9;
/// In rows, between two numbers of the scale.
const LEAST_SCALE_GAP: u16 = 4;
/// A character filled from below by none to all of its eighths.
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn draw(screen: &mut Screen, mut area: Area) {
    if area.width < SCALE_WIDTH + 4 || area.height < 3 {
        return;
    }
    let populations = &screen.context.timeline().scene().populations;
    let ((first, last), mut top) = (populations.span().into_inner(), populations.peak().population);
    let (span, is_roomy) = (TimeSpan { first, last }, area.height >= ROOMY_HEIGHT);
    let scene = screen.context.timeline().scene();
    // Marks are no cells, so under History it is still the population that is of interest.
    if !scene.by_state.is_empty() && !scene.snapshot.rule.has_marks() {
        return draw_states(screen, span, area);
    }
    draw_peak(screen, take_top(&mut area, 1));
    if is_roomy {
        let mut foot = take_bottom(&mut area, 2);
        top = top_of_the_scale(top);
        draw_scale(screen, take_left(&mut area, SCALE_WIDTH), top);
        take_left(&mut foot, SCALE_WIDTH - 1);
        screen.render(screen.palette.span("└", Role::Border), take_left(&mut foot, 1));
        draw_axis(screen, span, foot);
    }
    screen.mark(area, Target::Time(span));
    let colours: Vec<Color> = (0..area.height)
        .map(|row| screen.palette.gradient(0.8 * (f32::from(row) + 0.5) / f32::from(area.height)))
        .collect();
    draw_plot(screen, span, area, top, &colours, |sample| sample.population);
}

/// Draws a plot for state 1, one for state 2 and one for the rest. Each has its own scale, since a
/// circuit has far fewer signals than wires.
fn draw_states(screen: &mut Screen, span: TimeSpan, mut area: Area) {
    /// A plot that is this high has room for a heading.
    const HEIGHT_WITH_A_HEADING: u16 = 3;
    let scene = screen.context.timeline().scene();
    let rule = &scene.snapshot.rule;
    if area.height >= ROOMY_HEIGHT {
        draw_axis(screen, span, take_bottom(&mut area, 2));
    }
    screen.mark(area, Target::Time(span));
    let plots = (rule.states() - 1).min(3);
    let height = area.height / plots;
    for state in 1..=plots as u8 {
        let count = |sample: &Sample| sample.by_state[usize::from(state) - 1];
        let peak = scene.populations.most_in(span.first as f64, span.last as f64, count) as u128;
        let mut plot = take_top(&mut area, height);
        if height >= HEIGHT_WITH_A_HEADING {
            let is_several = state == 3 && rule.states() > 4;
            let title = if is_several { "higher states".into() } else { state_title(rule, state) };
            screen.figure(&mut plot, &title, format!("up to {}", fitted(peak, 7)), Role::Muted);
        }
        let colours = vec![screen.palette.shade(Shade::of_state(state, rule)); plot.height.into()];
        draw_plot(screen, span, plot, top_of_the_scale(peak), &colours, count);
    }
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
    let label = if populations.is_complete() { "Peak" } else { "Most seen" };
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

/// Each column is filled up to the greatest `count` in its generations, in the `colours` of the rows
/// from the bottom up. What is still to come is grey.
fn draw_plot(
    screen: &mut Screen,
    span: TimeSpan,
    area: Area,
    top: u128,
    colours: &[Color],
    count: impl Fn(&Sample) -> u128,
) {
    let scene = screen.context.timeline().scene();
    // Each generation has an equal share of the width, so that a short run is drawn in steps.
    let generations_before = |column: u16| {
        ((span.last - span.first) as f64 + 1.0) * f64::from(column) / f64::from(area.width)
    };
    // A run that has not begun has one generation, and so one column.
    for column in 0..if span.first == span.last { 1 } else { area.width } {
        let from = span.first as f64 + generations_before(column).floor();
        let to = span.first as f64 + generations_before(column + 1).floor() - 1.0;
        let most = scene.populations.most_in(from, to.max(from), &count);
        let is_to_come = from > scene.snapshot.generation as f64;
        let eighths = (most / top.max(1) as f64 * f64::from(8 * area.height)).ceil() as u16;
        for (row, &colour) in (0..).zip(colours) {
            let (x, filled) = (area.x + column, eighths.saturating_sub(8 * row).min(8));
            let colour = if is_to_come { screen.palette.colour(Role::Border) } else { colour };
            if let Some(cell) =
                screen.buffer.cell_mut((x, area.bottom() - 1 - row)).filter(|_| filled > 0)
            {
                cell.set_char(EIGHTHS[usize::from(filled)]).set_fg(colour);
                // Some fonts' full block stops short of the top of its character.
                if filled == 8 && screen.palette.has_fine_colours() {
                    cell.set_bg(colour);
                }
            }
        }
    }
}

/// A line with a mark where the run settles, and below it the first and the last generation.
fn draw_axis(screen: &mut Screen, span: TimeSpan, mut area: Area) {
    let axis = take_top(&mut area, 1);
    screen.render(screen.palette.span("─".repeat(axis.width.into()), Role::Border), axis);
    let settled_at = screen
        .context
        .timeline()
        .settled_at()
        .filter(|&at| at <= span.last && !screen.context.hides_the_fate());
    if let Some(at) = settled_at {
        screen.render(
            screen.palette.span("◆", Role::Accent),
            Area { x: span.column_of(at, axis), width: 1, ..axis },
        );
    }
    let room = usize::from(axis.width / 4);
    screen.render(screen.palette.span(fitted(span.first, room), Role::Muted), area);
    let end = screen.palette.span(format!("generation {}", fitted(span.last, room)), Role::Muted);
    screen.render(Line::from(end).right_aligned(), area);
}
