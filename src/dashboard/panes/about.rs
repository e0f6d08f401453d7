//! The text of the about page, which has in full whatever the panes have had to cut short.

use ratatui::text::Line;

use super::palette::Role;
use super::screen::Screen;
use super::text::wrapped;
use crate::dashboard::wording;
use crate::life::count::grouped;

/// Of the comments, and of the census.
const MOST_ITEMS: usize = 2000;

pub fn lines(screen: &Screen, width: usize) -> Vec<Line<'static>> {
    let (app, timeline) = (screen.app, &screen.app.timeline);
    let (seed, present) = (&timeline.run().seed, timeline.snapshot());
    let mut lines = Vec::new();
    let mut section = |heading: &str, paragraphs: Vec<String>| {
        lines.extend((!lines.is_empty()).then(Line::default));
        let paragraphs = paragraphs.iter().map(|text| (text.as_str(), Role::Text));
        for (text, role) in [(heading, Role::Strong)].into_iter().chain(paragraphs) {
            lines.extend(
                wrapped(text, width).into_iter().map(|line| screen.palette.span(line, role).into()),
            );
        }
    };

    let comments = seed.description.comments().take(MOST_ITEMS).map(str::to_owned);
    let reading = seed.reading.iter().map(|reading| format!("Read as: {reading}"));
    let warnings = seed.warnings.iter().map(|warning| format!("Warning: {warning}"));
    let name = seed.description.name().unwrap_or("A pattern with no name");
    section(name, comments.chain(reading).chain(warnings).collect());

    let (population, generation) =
        (grouped(timeline.scene().population), grouped(present.generation));
    let meeting = timeline.findings().meeting.map(|at| {
        format!("At generation {} it hits itself across the edge, and parts from its course on the plane.", grouped(at))
    });
    let facts = [
        wording::rule_in_words(&present.rule),
        format!("The population is {population} at generation {generation}."),
    ];
    let heading = format!("{} on the {}", wording::rule_title(&present.rule), timeline.space());
    section(&heading, facts.into_iter().chain(meeting).collect());

    let verdict = wording::verdict(timeline);
    let census = timeline.census().iter().take(MOST_ITEMS).map(|entry| {
        let name = entry.name().map(|name| format!("{name}, ")).unwrap_or_default();
        format!("{} {name}{}", grouped(entry.count()), entry.apgcode())
    });
    let sequel = Some(verdict.sequel).filter(|sequel| !sequel.is_empty());
    section(&verdict.headline, sequel.into_iter().chain(census).collect());

    if let Some(failure) = &app.keeping_failure {
        section("Drawings are not being kept", vec![failure.to_string()]);
    }
    if let Some(notice) = app.notices.latest() {
        section("The last message", vec![notice.text.clone()]);
    }
    lines
}
