//! The chart of the population over the whole run. A click or a drag on it goes to that generation.

use lifeboard::picture::Shade;
use ratatui::text::Line;

use crate::dashboard::area::{Area, take_bottom, take_left, take_top};
use crate::dashboard::context::{Screen, room_for_value};
use crate::dashboard::document::Sample;
use crate::dashboard::render::{Plot, Role};
use crate::dashboard::target::{Target, TimeSpan};
use crate::dashboard::wording::{fitted, state_title};

/// The columns left of the plot, for its scale.
const SCALE_WIDTH: u16 = 5;
/// A chart with fewer rows than this has no scale and no axis.
const ROOMY_HEIGHT: u16 = 9;
/// Two numbers of the scale are at least this many rows apart.
const LEAST_SCALE_GAP: u16 = 4;

/// The chart spans at least this many generations after the first.
const SHORTEST_SPAN: u64 = 20;

/// Draws the chart, unless there is no change for it to show.
pub fn draw(screen: &mut Screen, mut area: Area) {
    if area.width < SCALE_WIDTH + 4 || area.height < 3 {
        return;
    }
    let populations = &screen.context.timeline().scene().populations;
    let (least, most) = populations.range_of(|sample| sample.population);
    let (first, last) = populations.span().into_inner();
    let mut top = populations.peak().population;
    // A short run fills the chart from the left, and is not stretched into a few wide bars.
    let span = TimeSpan { first, last: last.max(first + SHORTEST_SPAN) };
    let is_roomy = area.height >= ROOMY_HEIGHT;
    let scene = screen.context.timeline().scene();
    // One step makes no curve.
    if last - first < 2 {
        return;
    }
    // A rule with more than two states gets a plot for each. The exception is a History rule or a
    // relative, whose extra states only annotate live and dead cells.
    if !scene.by_state.is_empty() && !scene.snapshot.rule.keeps_history() {
        return draw_states(screen, span, area);
    }
    if least == most {
        return;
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
    screen.add_target(area, Target::Time(span));
    draw_plot(screen, span, area, top, Shade::Density(Shade::STEPS / 3), |sample| {
        sample.population
    });
}

/// Draws a plot for state 1, one for state 2 and one for all the higher states. Each has a scale of
/// its own, from its least count to its greatest rather than from 0. That is because a circuit, as
/// in Wireworld, has far fewer signals than wires, and their number changes little.
fn draw_states(screen: &mut Screen, span: TimeSpan, mut area: Area) {
    /// A plot that is this high has room for a heading.
    const HEIGHT_WITH_A_HEADING: u16 = 3;
    let scene = screen.context.timeline().scene();
    let rule = &scene.snapshot.rule;
    if area.height >= ROOMY_HEIGHT {
        draw_axis(screen, span, take_bottom(&mut area, 2));
    }
    screen.add_target(area, Target::Time(span));
    let plots = (rule.states() - 1).min(3);
    let height = area.height / plots;
    for state in 1..=plots as u8 {
        let count = |sample: &Sample| sample.by_state[usize::from(state) - 1];
        let (least, most) = scene.populations.range_of(count);
        let mut plot = take_top(&mut area, height);
        if height >= HEIGHT_WITH_A_HEADING {
            let is_several = state == 3 && rule.states() > 4;
            let title = if is_several { "higher states".into() } else { state_title(rule, state) };
            screen.figure(
                &mut plot,
                &title,
                format!("{} to {}", fitted(least, 6), fitted(most, 6)),
                Role::Muted,
            );
        }
        // The least count fills a sixth of the plot, and the greatest fills five sixths. If the two
        // are the same, the plot stays empty.
        let spread = most - least;
        let height = |sample: &Sample| spread + 4 * (count(sample) - least);
        draw_plot(screen, span, plot, 6 * spread, Shade::of_state(state, rule), height);
    }
}

/// Returns a round number above `peak`, so that a steady population does not run along the chart's
/// edge.
fn top_of_the_scale(peak: u128) -> u128 {
    const LEADING_DIGITS: [u128; 9] = [12, 16, 20, 24, 32, 40, 60, 80, 100];
    // A peak below 10 gets the next even number. For any other, 10^`unit` is the place value of its
    // second digit.
    let Some(unit) = peak.checked_ilog10().and_then(|digits| digits.checked_sub(1)) else {
        return peak / 2 * 2 + 2;
    };
    let tops = LEADING_DIGITS.map(|digits| digits * 10u128.pow(unit));
    tops.into_iter().find(|&top| top > peak).unwrap_or(peak)
}

/// Draws the greatest population so far, with its generation if there is room.
fn draw_peak(screen: &mut Screen, mut row: Area) {
    let populations = &screen.context.timeline().scene().populations;
    // A generation that was jumped over may have had a greater population.
    let label = if populations.is_complete() { "Peak" } else { "Most seen" };
    let peak = populations.peak();
    let population = fitted(peak.population, 9);
    let generation = fitted(peak.generation, 9);
    let full = format!("{population} at generation {generation}");
    let fits = full.len() <= room_for_value(row, label);
    screen.figure(&mut row, label, if fits { full } else { population }, Role::Muted);
}

/// Draws the vertical axis, from `top` down to 0. It is divided into four or two parts if the
/// numbers are then whole and far enough apart.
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

/// Draws a plot in which each column is filled up to the greatest `count` in its generations, and a
/// count of `top` fills it completely. The generations after the one on show are grey.
fn draw_plot(
    screen: &mut Screen,
    span: TimeSpan,
    area: Area,
    top: u128,
    shade: Shade,
    count: impl Fn(&Sample) -> u128,
) {
    let scene = screen.context.timeline().scene();
    let renderer = screen.context.settings.layout.board.renderer;
    let columns = renderer.columns_in(area);
    // This gives the first generation in a column. Each generation has an equal share of the width,
    // so a short run is drawn in steps.
    let first_in = |column: usize| {
        let before = ((span.last - span.first) as f64 + 1.0) * column as f64 / columns as f64;
        span.first as f64 + before.floor()
    };
    let height = |column: usize| {
        let (from, to) = (first_in(column), first_in(column + 1) - 1.0);
        scene.populations.most_in(from, to.max(from), &count) / top.max(1) as f64
    };
    let last_known = *scene.populations.span().end() as f64;
    let drawn = (0..columns).take_while(|&it| first_in(it) <= last_known).count();
    let plot = Plot {
        heights: (0..drawn).map(height).collect(),
        first_to_come: (0..drawn)
            .take_while(|&it| first_in(it) <= scene.snapshot.generation as f64)
            .count(),
        shade,
    };
    renderer.plot(&mut screen.surface, screen.palette, area, &plot);
}

/// Draws a line with a sign where the run settles, and below it the first and the last generation.
fn draw_axis(screen: &mut Screen, span: TimeSpan, mut area: Area) {
    let axis = take_top(&mut area, 1);
    screen.render(screen.palette.span("─".repeat(axis.width.into()), Role::Border), axis);
    let settled_at = screen.context.fate().settled_at().filter(|&at| at <= span.last);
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
