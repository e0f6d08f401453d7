//! The inside of the stats pane while a stamp floats: where it is, and what would come of it there.

use super::{Floating, PasteMode, forecast};
use crate::dashboard::context::{Context, FATE_IS_HIDDEN};
use crate::dashboard::layout::{Area, StatsLayout, take_top};
use crate::dashboard::panes::{census, stats};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Message, Screen};
use crate::dashboard::wording::fitted;

/// The rows for the generation and the population.
const FIGURE_ROWS: u16 = 2;

impl Floating {
    pub(super) fn draw_stats(&self, screen: &mut Screen, mut area: Area) {
        stats::draw_figures(screen, take_top(&mut area, FIGURE_ROWS));
        take_top(&mut area, 1);
        if let Some(bounds) = self.cells.bounds() {
            let [width, height] = [bounds.width, bounds.height].map(|side| fitted(side as u64, 7));
            screen.figure(&mut area, "Stamp", format!("{width}x{height}"), Role::Text);
            screen.figure(
                &mut area,
                "Top left",
                self.top_left(screen.context).to_string(),
                Role::Text,
            );
        }
        screen.figure(&mut area, "Phase", self.signed_phase(), Role::Text);
        if PasteMode::of(screen.context) != PasteMode::Or {
            screen.figure(
                &mut area,
                "Paste by",
                PasteMode::of(screen.context).name(),
                Role::Accent,
            );
        }
        take_top(&mut area, 1);
        screen.line(&mut area, "If dropped here:", Role::Strong);
        let (sentence, role) = self.forecast_in_words(screen.context);
        screen.paragraph(&mut area, &sentence, role);
        if let (Some(Ok(forecast)), None) = (&self.forecast, &self.forecasting) {
            for detail in forecast::details(forecast, screen.context) {
                screen.paragraph(&mut area, &detail, Role::Text);
            }
            take_top(&mut area, 1);
            let objects = forecast.analysis.census();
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
            None if context.hides_the_fate() => (FATE_IS_HIDDEN.into(), Role::Muted),
            None => ("Working it out".into(), Role::Faint),
        };
        if self.forecasting.is_some() { (text + "…", Role::Faint) } else { (text, role) }
    }
}
