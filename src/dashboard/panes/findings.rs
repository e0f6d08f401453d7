//! The foot of the stats pane: what becomes of the run, or of the cell under the cursor.

use ratatui::layout::Rect;

use super::Screen;
use crate::analysis::Fate;
use crate::dashboard::input::Action;
use crate::dashboard::layout::{VERDICT_ROWS, first_visible, take_top};
use crate::dashboard::palette::Role;
use crate::dashboard::state::Mode;
use crate::life::Cause;
use crate::life::count::{counted, grouped};

pub fn draw_fate(screen: &mut Screen, mut area: Rect) {
    let app = screen.app;
    let mut verdict_area = take_top(&mut area, VERDICT_ROWS);
    let Some(analysis) = &app.findings.analysis else {
        return screen.line(&mut verdict_area, "Fate not known yet", Role::Muted);
    };
    let (verdict, detail) = analysis.summary(app.generation());
    screen.paragraph(
        &mut verdict_area,
        &verdict,
        if analysis.fate() == Fate::Unknown { Role::Muted } else { Role::Accent },
    );
    if analysis.census().is_empty() {
        verdict_area.height += area.height;
    }
    screen.paragraph(&mut verdict_area, &detail.unwrap_or_default(), Role::Muted);

    let chosen = if let Mode::Census { row, .. } = app.mode { Some(row) } else { None };
    let census = analysis.census();
    let count_width = census.first().map_or(0, |commonest| grouped(commonest.count()).len());
    let first = first_visible(chosen.unwrap_or(0), area.height);
    for (row, entry) in census.iter().enumerate().skip(first).take(area.height.into()) {
        let hidden = census.len() - row;
        if area.height == 1 && hidden > 1 && chosen.is_none() {
            let more = format!(
                "{} more: {} lists them",
                grouped(hidden as u64),
                app.keymap.label(Action::Census)
            );
            return screen.line(&mut area, more, Role::Muted);
        }
        let mut text = format!("{:>count_width$} {}", grouped(entry.count()), entry.label());
        let code = entry
            .name()
            .map(|_| entry.apgcode())
            .filter(|code| text.len() + code.len() < area.width.into() && area.width >= 30);
        screen.figure(&mut { area }, "", code.unwrap_or_default(), Role::Faint);
        if chosen == Some(row) {
            text = format!(
                "{text:<0$}",
                usize::from(area.width) - code.map_or(0, |code| code.len() + 1)
            );
        }
        screen.line(&mut area, text, if chosen == Some(row) { Role::Chosen } else { Role::Text });
    }
}

pub fn in_words(cause: Cause) -> &'static str {
    match cause {
        Cause::Underpopulation => "Dies: underpopulation",
        Cause::Survival => "Lives on: survival",
        Cause::Overcrowding => "Dies: overcrowding",
        Cause::Reproduction => "Is born: reproduction",
        Cause::StaysDead => "Stays dead",
    }
}

pub fn draw_cell(screen: &mut Screen, mut area: Rect) {
    let app = screen.app;
    let Some(editor) = &app.editor else { return };
    let (now, cell) = (&app.scene.snapshot, app.space().wrap(editor.cursor));
    let (alive, neighbours) = (now.board.is_alive(cell), now.board.neighbourhood(cell).live_neighbours());
    if let Some(selection) = editor.selection(app.space()) {
        screen.figure(
            &mut area,
            "Selected",
            format!("{}x{}", selection.width, selection.height),
            Role::Accent,
        );
    }
    screen.paragraph(
        &mut area,
        &format!("{cell} is {}", if alive { "alive" } else { "dead" }),
        Role::Strong,
    );
    screen.line(&mut area, counted(neighbours, "live neighbour"), Role::Warning);
    screen.line(&mut area, in_words(now.rule.cause(now.board.neighbourhood(editor.cursor))), Role::Accent);
    take_top(&mut area, 1);
    let counts = |alive| {
        let mut counts: Vec<String> =
            (0..=8).filter(|&n| now.rule.next_by_count(alive, n)).map(|n| n.to_string()).collect();
        let last = counts.pop()?;
        Some(if counts.is_empty() { last } else { format!("{} or {last}", counts.join(", ")) })
    };
    let survival = counts(true).map_or("No live cell survives.".into(), |counts| {
        format!("A live cell survives with {counts} live neighbours.")
    });
    let birth = counts(false)
        .map_or("No cell is born.".into(), |counts| format!("A dead one is born with {counts}."));
    screen.paragraph(&mut area, &format!("{survival} {birth}"), Role::Muted);
}
