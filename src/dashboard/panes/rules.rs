//! The rule picker: the rule as text, the named rules, and a preview with what the rule says.

use super::palette::Role;
use super::screen::Screen;
use super::text::shortened;
use super::{boxes, cells};
use crate::dashboard::layout::{Area, BrowserLayout, first_visible};
use crate::dashboard::state::RulePicker;
use crate::dashboard::wording::{rule_in_words, rule_title};
use crate::life::{Error, NAMED_RULES, Rule};

pub fn draw(screen: &mut Screen, picker: &RulePicker) {
    let BrowserLayout { pane, search, mut list, preview: board, mut about } =
        screen.app.layout.browser();
    let examples = screen
        .label("or type one: B36/S23, B2-a/S12, 345/2/4, W30, or a rule file's name", Role::Muted);
    screen.clear(pane);
    screen.render(screen.pane("Rule", true).title_bottom(examples), pane);
    let (rule, text) = (&picker.rule, picker.field.text());
    let fault = rule.as_ref().err().map(Error::offset_in_part).filter(|&offset| offset > 0);
    let wrong = fault.map(|offset| offset + text.len() - text.trim_start().len());
    boxes::draw_field(screen, &picker.field, "", wrong, true, search);

    let (chosen, room) = (picker.named_row(), usize::from(list.width).saturating_sub(1));
    let first = first_visible(picker.row, list.height);
    let is_cut_off = first + usize::from(list.height) < NAMED_RULES.len();
    for (row, named) in NAMED_RULES.iter().enumerate().skip(first).take(list.height.into()) {
        let role = if Some(row) == chosen { Role::Chosen } else { Role::Text };
        let more = if is_cut_off && list.height == 1 { "↓" } else { "" };
        let space_left = room.saturating_sub(named.name.len() + 1);
        let notation =
            if named.notation.len() < space_left && more.is_empty() && named.notation != named.name
            {
                named.notation
            } else {
                more
            };
        let line = format!("{}{notation:>space_left$} ", named.name);
        screen.line(&mut list, format!(" {}", shortened(&line, room)), role);
    }

    match &picker.preview {
        Some(Ok(preview)) => cells::draw_scene(screen, &preview.scene, preview.camera, board),
        Some(Err(_)) if picker.field.text().trim().is_empty() => {}
        Some(Err(error)) => {
            screen.paragraph(&mut { board.area }, &error.to_string(), Role::Warning)
        }
        None => {}
    }
    if let Ok(spec) = rule {
        screen.line(&mut about, rule_title(&spec.rule), Role::Accent);
        if let Some(row) = chosen {
            screen.paragraph(&mut about, NAMED_RULES[row].about, Role::Text);
        }
        screen.paragraph(&mut about, &rule_in_words(&spec.rule), Role::Muted);
    }
}

/// Takes rows from the top of `area` for a rule's name and for what it says.
pub fn draw_summary(screen: &mut Screen, rule: &Rule, area: &mut Area) {
    screen.line(area, rule_title(rule), Role::Strong);
    screen.paragraph(area, &rule_in_words(rule), Role::Muted);
}
