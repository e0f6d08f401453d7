//! An analysis at full length, for the pages that show one.

use ratatui::text::Line;

use super::palette::Role;
use super::screen::Screen;
use super::text::shortened;
use crate::analysis::{Analysis, Fate};
use crate::life::count::{counted, grouped};

const MOST_KINDS: usize = 2000;
const LABEL_WIDTH: usize = 19;
/// A longer apgcode is cut short on the screen, but copied whole.
const LONGEST_SHOWN_CODE: usize = 4000;

/// The text of the page that identifies some cells.
pub fn identity(screen: &Screen, width: usize) -> Vec<Line<'static>> {
    let (scene, analysis) = match screen.app.inquiries.identity() {
        None => return screen.lines("Working it out…", width, Role::Muted),
        Some(Err(error)) => return screen.lines(&error.to_string(), width, Role::Warning),
        Some(Ok(identity)) => (&identity.scene, &identity.analysis),
    };
    let mut lines = screen.lines(&analysis.to_string(), width, Role::Strong);
    if analysis.facts().is_none() || analysis.settled_at() != Some(0) {
        let size =
            scene.bounds.map(|it| format!(" in {}x{}", it.width, it.height)).unwrap_or_default();
        let now = format!("It is {}{size} now.", counted(scene.population, "cell"));
        lines.extend(screen.lines(&now, width, Role::Muted));
    }
    lines.push(Line::default());
    lines.extend(sheet(screen, analysis, width));
    if analysis.object_count() > 1 || (analysis.facts().is_none() && analysis.object_count() > 0) {
        let heading = match analysis.fate() {
            Fate::Gun | Fate::Puffer => "In each period it adds:",
            _ if analysis.settled_at() == Some(0) => "Made of:",
            _ => "It leaves:",
        };
        lines.extend(analysis.facts().map(|_| Line::default()));
        lines.extend(screen.lines(heading, width, Role::Muted));
        lines.extend(census(screen, analysis, width));
    }
    lines
}

/// The facts, each beside its label or, if it is too long for that, below it.
pub fn sheet(screen: &Screen, analysis: &Analysis, width: usize) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (label, value) in analysis.fact_sheet() {
        let mut line =
            Line::from(screen.palette.span(format!("{label:<LABEL_WIDTH$}"), Role::Muted));
        let role = if matches!(label, "Name" | "apgcode") { Role::Accent } else { Role::Text };
        if LABEL_WIDTH + value.len() <= width {
            line.push_span(screen.palette.span(value, role));
            lines.push(line);
        } else {
            lines.push(line);
            lines.extend(screen.lines(&shortened(&value, LONGEST_SHOWN_CODE), width, role));
        }
    }
    lines
}

pub fn census(screen: &Screen, analysis: &Analysis, width: usize) -> Vec<Line<'static>> {
    let rows = analysis.census().iter().take(MOST_KINDS).flat_map(|entry| {
        let name = entry.name().map(|name| format!("{name}, ")).unwrap_or_default();
        let code = shortened(entry.apgcode(), LONGEST_SHOWN_CODE);
        screen.lines(&format!("{} {name}{code}", grouped(entry.count())), width, Role::Text)
    });
    rows.collect()
}
