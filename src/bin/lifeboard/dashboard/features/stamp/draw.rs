//! The inside of the stats pane while a stamp floats: where it is, and what would come of it there.

use lifeboard::analysis::CensusEntry;
use lifeboard::analysis::reactions::forecast::Forecast;

use super::Floating;
use super::forecast::{self, Ship};
use crate::dashboard::area::{Area, take_top};
use crate::dashboard::context::{Context, Message, Screen, room_for_value};
use crate::dashboard::layout::StatsLayout;
use crate::dashboard::panes::{census, stats};
use crate::dashboard::render::Role;
use crate::dashboard::settings::PasteMode;
use crate::dashboard::text::{shortened, width};
use crate::dashboard::wording::fitted;

/// The rows for the generation and the population.
const FIGURE_ROWS: u16 = 2;
const TALL: u16 = 20;
const MOST_SHIP_ROWS: usize = 6;

impl Floating {
    pub(super) fn draw_stats(&self, screen: &mut Screen, mut area: Area) {
        // In a low pane the forecast needs the rows more than the size and the gaps do.
        let is_tall = area.height >= TALL;
        stats::draw_figures(screen, take_top(&mut area, FIGURE_ROWS));
        take_top(&mut area, is_tall.into());
        if let Some(bounds) = self.cells.bounds() {
            if is_tall {
                let [width, height] =
                    [bounds.width, bounds.height].map(|side| fitted(side as u64, 7));
                screen.figure(&mut area, "Stamp", format!("{width}x{height}"), Role::Text);
            }
            screen.figure(
                &mut area,
                "Top left",
                self.top_left(screen.context.timeline()).to_string(),
                Role::Text,
            );
        }
        screen.figure(&mut area, "Phase", self.signed_phase(), Role::Text);
        if screen.context.settings.paste_mode != PasteMode::Or {
            screen.figure(
                &mut area,
                "Paste by",
                screen.context.settings.paste_mode.name(),
                Role::Accent,
            );
        }
        take_top(&mut area, 1);
        screen.line(&mut area, "If dropped here:", Role::Strong);
        let (sentence, role) = self.forecast_in_words(screen.context);
        screen.paragraph(&mut area, &sentence, role);
        if let (Some(Ok(forecast)), None) = (&self.forecast, &self.forecasting) {
            draw_details(screen, forecast, area, is_tall);
        }
    }

    /// Returns the phase and the forecast's headline, for a screen on which the stats have only one
    /// line.
    pub(super) fn stats_line(&self, context: &Context) -> Message {
        let (sentence, role) = self.forecast_in_words(context);
        (format!("{}: {sentence}", self.signed_phase()), role)
    }

    fn signed_phase(&self) -> String {
        if self.phase == 0 { "0".into() } else { format!("{:+}", self.phase) }
    }

    /// Returns the forecast's headline. One that is out of date is faint, and ends in an ellipsis.
    pub(super) fn forecast_in_words(&self, context: &Context) -> Message {
        let (text, role) = match &self.forecast {
            Some(Ok(forecast)) => (forecast::headline(forecast, context), Role::Accent),
            Some(Err(error)) => (error.to_string(), Role::Warning),
            None if let Some(secret) = context.fate().secret() => (secret.into(), Role::Muted),
            None => ("Working it out".into(), Role::Faint),
        };
        if self.forecasting.is_some() { (text + "…", Role::Faint) } else { (text, role) }
    }
}

/// Draws the figures of a forecast, the ships that leave, and the census. What does not fit whole
/// is left out.
fn draw_details(screen: &mut Screen, forecast: &Forecast, mut area: Area, has_gaps: bool) {
    for (label, value) in forecast::figures(forecast, screen.context) {
        if width(&value) <= room_for_value(area, label) {
            screen.figure(&mut area, label, value, Role::Text);
        } else {
            screen.whole_paragraph(&mut area, &format!("{label} {value}"), Role::Muted);
        }
    }
    let ships = forecast::ships(forecast, screen.context);
    if !ships.is_empty() {
        take_top(&mut area, has_gaps.into());
        draw_ships(screen, &ships, &mut area);
    }
    let objects = forecast.analysis.census();
    if !objects.iter().all(CensusEntry::moves) {
        take_top(&mut area, has_gaps.into());
        let has_pictures =
            objects.len() * usize::from(StatsLayout::PICTURE_ROWS) <= area.height.into();
        census::draw(
            screen,
            objects,
            area,
            if has_pictures { StatsLayout::PICTURE_ROWS } else { 1 },
        );
    }
}

/// Takes rows from the top of `area` for a table of ships. If there are too many, its last row
/// counts the rest.
fn draw_ships(screen: &mut Screen, ships: &[Ship], area: &mut Area) {
    let rows @ 1.. = usize::from(area.height).saturating_sub(1).min(MOST_SHIP_ROWS) else { return };
    let listed = if ships.len() <= rows { ships } else { &ships[..rows - 1] };
    let lane_width = listed.iter().map(|ship| ship.lane.len()).fold(4, usize::max);
    let columns = |lane: &str, timing: &str| format!("{lane:>lane_width$} {timing:>6}");
    screen.figure(area, "Ships", columns("lane", "timing"), Role::Muted);
    for Ship { name, direction, lane, timing } in listed {
        let figures = columns(lane, timing);
        let room = usize::from(area.width).saturating_sub(figures.len() + direction.len() + 2);
        screen.figure(area, &format!("{} {direction}", shortened(name, room)), figures, Role::Text);
    }
    if listed.len() < ships.len() {
        screen.line(area, "and others", Role::Muted);
    }
}
