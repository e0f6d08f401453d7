//! The two boxes while they are being typed in, with what their borders say.

use lifeboard::life::ErrorKind;
use lifeboard::life::count::{counted, grouped};
use lifeboard::note::Note;
use lifeboard::seed::Browsable;
use ratatui::text::Line;

use super::{Choices, SeedBox, SeedPreview};
use crate::dashboard::area::{Area, PADDING, take_left, take_right};
use crate::dashboard::context::{Context, Message, Screen};
use crate::dashboard::document::own_rule_unlike;
use crate::dashboard::input::Action;
use crate::dashboard::panes::seed::{
    Focus, NO_COUNT, draw_borders, invitation, room_for_status, summary_of_paste,
};
use crate::dashboard::render::Role;
use crate::dashboard::settings::Settings;
use crate::dashboard::target::Target;
use crate::dashboard::text::{shortened, width};
use crate::dashboard::widgets::Field;
use crate::dashboard::wording::out_of_its_rule;

const LONGEST_NAME_IN_STATUS: usize = 24;

impl SeedBox {
    pub(super) fn draw_boxes(&self, screen: &mut Screen) {
        let (mut seed, generations) =
            draw_borders(screen, Some(self.focus), self.status(screen.context));
        let on_seed = self.focus == Focus::Seed;
        let typed = self.seed.text();
        let suggestion = match &self.suggestions.completion {
            _ if typed.is_empty() => invitation(seed),
            Some(whole) if on_seed => match whole.split_at_checked(typed.len()) {
                Some((start, rest)) if start.eq_ignore_ascii_case(typed) => rest.to_owned(),
                _ => format!(" → {whole}"),
            },
            _ => String::new(),
        };
        match &self.pasted {
            Some(text) => screen.line(
                &mut seed,
                summary_of_paste(text),
                if on_seed { Role::Chosen } else { Role::Muted },
            ),
            None => self.seed.draw(screen, &suggestion, self.wrong_character(), on_seed, seed),
        }
        let (count_field, is_empty) = match self.count_in_the_seed {
            Some(count) => (&Field::new(&grouped(count)), false),
            None => (&self.generations, self.generations.text().is_empty()),
        };
        count_field.draw(screen, if is_empty { NO_COUNT } else { "" }, None, !on_seed, generations);
        if let Some(question) = self.question() {
            question.draw(screen, foot_of_a_list(&screen.context.settings));
        } else if on_seed && self.shows_candidates && self.has_candidates() {
            draw_candidates(screen, &self.suggestions.candidates);
        }
    }

    /// Returns the index of the character in the field that the problem points at.
    fn wrong_character(&self) -> Option<usize> {
        let error =
            self.problem.as_ref().filter(|error| !error.has_file() && self.pasted.is_none())?;
        error.position().map(|(_, column)| column - 1)
    }

    /// Returns what is wrong with the text. It is shown as a warning if the fault lies before the
    /// end of the text, if the text was pasted, or if the user has tried to submit it. Otherwise it
    /// is muted, since the user may only not have finished typing.
    fn complaint(&self) -> Option<Message> {
        let error = self.problem.as_ref().filter(|error| {
            self.suggestions.browsable.is_none() && error.kind() != ErrorKind::Ambiguous
        })?;
        let (text, is_firm) = match self.wrong_character() {
            Some(index) => (
                format!("character {}: {}", index + 1, error.cause()),
                index < self.seed.text().chars().count(),
            ),
            None => (error.to_string(), self.pasted.is_some()),
        };
        Some((text, if is_firm || self.was_refused { Role::Warning } else { Role::Muted }))
    }

    /// Returns the message for the border of the seed box. It says what is wrong with the
    /// text, or what Tab or Enter would do with it.
    fn status(&self, context: &Context) -> Option<Message> {
        let enter = context.settings.key(Action::Confirm);
        let tab = context.settings.key(Action::NextField);
        let files = &self.suggestions.candidates;
        Some(match (self.complaint(), &self.preview) {
            _ if let Some(browsable) = &self.suggestions.browsable => {
                let what =
                    if matches!(browsable, Browsable::Folder(_)) { "a folder" } else { "a hunt" };
                (format!("{what} ─ {enter} browses it"), Role::Accent)
            }
            _ if self.question().is_some_and(Choices::is_unanswered) => {
                ("choose one to see it".into(), Role::Accent)
            }
            (Some(firm @ (_, Role::Warning)), _) => firm,
            (Some(_), _) if self.suggestions.completion.is_some() => {
                (format!("{tab} completes it"), Role::Muted)
            }
            (Some(_), _) if !files.is_empty() => {
                (format!("{tab} lists {}", counted(files.len() as u64, "file")), Role::Muted)
            }
            (Some(complaint), _) => complaint,
            (None, None) => self.reading.as_ref().map(|_| ("reading…".into(), Role::Muted))?,
            (None, Some(preview @ SeedPreview { start, scene, .. })) => {
                let name = preview.name().map(|name| shortened(name, LONGEST_NAME_IN_STATUS));
                let cells = counted(scene.population, "cell");
                let brief = format!("{cells} ─ {enter} runs it");
                let full = start.reading.clone().or(name).map(|kind| format!("{kind}: {brief}"));
                let fitting = [full, Some(brief)]
                    .into_iter()
                    .flatten()
                    .find(|text| width(text) <= room_for_status(&context.settings));
                (fitting.unwrap_or(cells), Role::Accent)
            }
        })
    }

    /// Says how to get rid of the count that the user has just come to.
    pub(super) fn advice_on_the_count(&self) -> Option<Message> {
        let count = &self.generations;
        let is_due =
            self.focus == Focus::Generations && count.is_selected && !count.text().is_empty();
        is_due.then(|| ("Type another count, or delete it for no limit".into(), Role::Muted))
    }

    /// Returns the message for the foot of the board. That is a complaint that is too long for the
    /// border or, if the text is a valid seed, its next alternative and any notes on it.
    pub(super) fn banner(&self, context: &Context) -> Option<Message> {
        if let Some(complaint) = self.complaint() {
            let is_shown = self.status(context).is_some_and(|status| status == complaint);
            return Some(complaint)
                .filter(|(text, _)| is_shown && width(text) > room_for_status(&context.settings));
        }
        let offer =
            self.choices.as_ref().filter(|choices| !choices.is_a_question()).map(|choices| {
                format!(
                    "{} shows {}",
                    context.settings.key(Action::NextReading),
                    choices.label_of_the_next()
                )
            });
        let start = &self.preview.as_ref()?.start;
        let rule = &start.snapshot.rule;
        let own_rule = own_rule_unlike(rule, start.kind, &start.description);
        let warning = own_rule.map(|own_rule| out_of_its_rule(&own_rule, rule));
        let parts: Vec<String> =
            offer.into_iter().chain(Note::joined(&start.notes)).chain(warning).collect();
        (!parts.is_empty()).then(|| (parts.join("; "), Role::Warning))
    }
}

/// Returns the area that a list above the seed box stands on, and is as wide as.
fn foot_of_a_list(settings: &Settings) -> Area {
    let layout = settings.layout;
    let seed = settings.layout.boxes().0;
    Area { y: seed.y - layout.transport.height, width: layout.board_pane.width, ..seed }
}

/// Lists the files that the path could be, in columns above the seed box as a shell does.
fn draw_candidates(screen: &mut Screen, names: &[String]) {
    const MOST_ROWS: usize = 12;
    const WIDEST_COLUMN: usize = 36;
    let seed = foot_of_a_list(&screen.context.settings);
    // The list needs two rows for its borders. With no room for a row of names, it is not drawn.
    let most_rows @ 1.. = MOST_ROWS.min(seed.y.saturating_sub(2).into()) else { return };
    let room = usize::from(seed.inner(PADDING).width).max(1);
    let widest = names.iter().take(MOST_ROWS * 8).map(|name| width(name)).max().unwrap_or(0);
    let columns = (room / (widest + 2).min(WIDEST_COLUMN)).max(1);
    let rows = names.len().div_ceil(columns).min(most_rows);
    let pane = Area { y: seed.y - rows as u16 - 2, height: rows as u16 + 2, ..seed };
    let mut block = screen.pane("Files", false);
    if let Some(unlisted @ 1..) = names.len().checked_sub(rows * columns) {
        let more = screen.label(format!("{} more", grouped(unlisted as u64)), Role::Muted);
        block = block.title_bottom(Line::from(more).right_aligned());
    }
    screen.clear(pane);
    screen.add_target(pane, Target::PopUp);
    screen.render(block, pane);
    let mut inside = pane.inner(PADDING);
    for (names, first) in names.chunks(rows).take(columns).zip((0..).step_by(rows)) {
        let mut column = take_left(&mut inside, (room / columns) as u16);
        take_right(&mut column, 1);
        for (name, row) in names.iter().zip(first..) {
            screen.add_target(Area { height: 1, ..column }, Target::Row(row));
            screen.line(
                &mut column,
                name,
                if name.ends_with('/') { Role::Accent } else { Role::Text },
            );
        }
    }
}
