//! The features that say what a pattern is. `about` is the page of facts about the whole run, and
//! `identity` is the page about some chosen cells. `description` edits the name and the comments,
//! `post` copies a pattern with its facts, and `rotor` shows which cells of an oscillator change.

mod about;
pub mod description;
mod identity;
pub mod post;
pub mod rotor;
mod subject;

pub use identity::identify;
use lifeboard::analysis::Analysis;
use lifeboard::analysis::reactions::Passage;
use ratatui::text::Line;

use crate::dashboard::context::{Context, Effect, Screen, Services};
use crate::dashboard::input::Action;
use crate::dashboard::offer::{Offer, button};
use crate::dashboard::render::Role;
use crate::dashboard::text::shortened;
use crate::dashboard::widgets::Page;
use crate::dashboard::wording;

/// A page lists at most this many kinds of object from a census.
const MOST_KINDS: usize = 2000;
/// The columns for the label of an object's fact, and for that of a passage's.
const LABEL_WIDTH: usize = 19;
const SHORT_LABEL_WIDTH: usize = 12;
/// A longer apgcode is cut short on the screen, but copied whole.
const LONGEST_SHOWN_CODE: usize = 4000;

pub fn open(context: &mut Context) {
    let page = Page::new(about::About::new(context));
    context.services.open(page);
}

/// Returns the button that copies `apgcode`, if there is one.
fn offer_to_copy(apgcode: Option<&str>) -> Option<Offer> {
    apgcode.map(|_| button(&[Action::Copy], "Copy the apgcode"))
}

fn copy_the_apgcode(apgcode: String, services: &mut Services) {
    services.effects.push(Effect::Copy(apgcode.into()));
    services.tell("Offered the apgcode to the terminal's clipboard");
}

fn fact_list(screen: &Screen, analysis: &Analysis, width: usize) -> Vec<Line<'static>> {
    labelled(screen, wording::facts(analysis, screen.context.names()), LABEL_WIDTH, width)
}

/// Returns the section on what a part does to the ship that is on its way in.
fn passage_section(screen: &Screen, passage: &Passage, width: usize) -> Vec<Line<'static>> {
    let facts = passage.fact_list(|ship| wording::name(ship, screen.context.names()));
    let heading = screen.lines("What it does to the ship on its way in", width, Role::Strong);
    [heading, labelled(screen, facts, SHORT_LABEL_WIDTH, width)].concat()
}

/// Returns the facts, each beside its label or, if it is too long for that, below it.
fn labelled(
    screen: &Screen,
    facts: Vec<(&str, String)>,
    label_width: usize,
    width: usize,
) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (label, value) in facts {
        let mut line =
            Line::from(screen.palette.span(format!("{label:<label_width$}"), Role::Muted));
        let role = if matches!(label, "Name" | "apgcode") { Role::Accent } else { Role::Text };
        if label_width + value.len() <= width {
            line.push_span(screen.palette.span(value, role));
            lines.push(line);
        } else {
            lines.push(line);
            lines.extend(screen.lines(&shortened(&value, LONGEST_SHOWN_CODE), width, role));
        }
    }
    lines
}

/// Returns the lines that list each kind of object in the census, with its count and its apgcode.
fn census(screen: &Screen, analysis: &Analysis, width: usize) -> Vec<Line<'static>> {
    let rows = analysis.census().iter().take(MOST_KINDS).flat_map(|entry| {
        let objects = wording::objects(entry, screen.context.names());
        let code = shortened(entry.apgcode(), LONGEST_SHOWN_CODE);
        screen.lines(&format!("{objects}, {code}"), width, Role::Text)
    });
    rows.collect()
}

#[cfg(test)]
mod tests;
