//! The inside of the stats pane while a stamp floats: where it is, and what would come of it there.

use super::census;
use super::palette::Role;
use super::screen::Screen;
use crate::dashboard::layout::{Area, StatsLayout, take_top};
use crate::dashboard::state::{App, Stamp};
use crate::dashboard::wording::{self, fitted};

pub fn draw(screen: &mut Screen, stamp: &Stamp, mut area: Area) {
    let app = screen.app;
    if let Some(bounds) = stamp.bounds() {
        let [width, height] = [bounds.width, bounds.height].map(|side| fitted(side as u64, 7));
        screen.figure(&mut area, "Stamp", format!("{width}x{height}"), Role::Text);
        let corner = app.timeline.space().wrap(bounds.corner());
        screen.figure(&mut area, "Top left", corner.to_string(), Role::Text);
    }
    screen.figure(&mut area, "Phase", phase(stamp), Role::Text);
    take_top(&mut area, 1);
    screen.line(&mut area, "If dropped here:", Role::Strong);
    let (sentence, role) = forecast(app);
    screen.paragraph(&mut area, &sentence, role);
    if let Some(Ok(forecast)) = app.inquiries.forecast().filter(|_| !app.inquiries.is_waiting()) {
        take_top(&mut area, 1);
        let census = forecast.analysis.census();
        let has_pictures =
            census.len() * usize::from(StatsLayout::PICTURE_ROWS) <= area.height.into();
        census::draw(
            screen,
            census,
            area,
            if has_pictures { StatsLayout::PICTURE_ROWS } else { 1 },
        );
    }
}

pub fn phase(stamp: &Stamp) -> String {
    if stamp.phase() == 0 { "0".into() } else { format!("{:+}", stamp.phase()) }
}

/// One that is out of date is faint, and ends in an ellipsis.
pub fn forecast(app: &App) -> (String, Role) {
    let (text, role) = match app.inquiries.forecast() {
        Some(Ok(forecast)) => (wording::forecast(forecast), Role::Accent),
        Some(Err(error)) => (error.to_string(), Role::Warning),
        None => ("Working it out".into(), Role::Faint),
    };
    if app.inquiries.is_waiting() { (text + "…", Role::Faint) } else { (text, role) }
}
