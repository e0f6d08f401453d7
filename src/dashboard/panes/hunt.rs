//! The hunt: how it is going, what it has found, and a picture of the chosen find.

use super::cells;
use super::palette::Role;
use super::screen::Screen;
use super::text::shortened;
use crate::dashboard::layout::{Area, BrowserLayout, first_visible};
use crate::dashboard::state::{Find, Hunt};
use crate::dashboard::wording::{fitted, rule_title};
use crate::life::count::{counted, grouped};
use crate::search::{Haul, Sort};

const MOST_COLUMNS_FOR_A_COUNT: usize = 9;

pub fn draw(screen: &mut Screen, hunt: &Hunt) {
    let BrowserLayout { pane, search: mut status, mut list, preview: board, about } =
        screen.app.layout.browser();
    let Haul { rule, symmetry, coverage, unresolved, .. } = &hunt.haul;
    let title = shortened(&format!("Hunt in {}", rule_title(rule)), usize::from(pane.width) / 2);
    let mut foot = format!("{}, rarest first", counted(hunt.finds.len() as u64, "kind"));
    if !unresolved.is_empty() {
        foot += &format!("; {} unresolved", counted(unresolved.len() as u64, "soup"));
    }
    screen.clear(pane);
    screen.render(screen.pane(&title, true).title_bottom(screen.label(foot, Role::Muted)), pane);
    if let Some(failure) = &hunt.failure {
        return screen.paragraph(&mut status.union(about), &failure.to_string(), Role::Warning);
    }

    let rate = hunt.soups_a_second.map(|rate| format!(", {} a second", grouped(rate as u64)));
    let soups = counted(coverage.soups(), "soup") + &rate.unwrap_or_default();
    let layout = format!("{}: {symmetry}", symmetry.in_words());
    if soups.len() + layout.len() < status.width.into() {
        screen.figure(&mut { status }, "", layout, Role::Muted);
    }
    screen.line(&mut status, soups, Role::Strong);
    let mut heading = Area { y: list.y.saturating_sub(1), height: 1, ..list.union(board.area) };
    match screen.app.notices.shown() {
        Some(notice) => screen.line(&mut heading, &notice.text, Role::Accent),
        None => screen.line(
            &mut heading,
            "What random cells leave behind, and how many of each:",
            Role::Muted,
        ),
    }

    draw_list(screen, hunt, list);
    let Some(find) = hunt.chosen() else {
        return screen.line(&mut list, "Nothing found yet", Role::Muted);
    };
    if let Some(Ok(preview)) = &hunt.preview {
        cells::draw_scene(screen, &preview.scene, preview.camera, board);
    }
    draw_about(screen, find, &hunt.haul, about);
}

fn draw_list(screen: &mut Screen, hunt: &Hunt, mut area: Area) {
    let (chosen, width) = (hunt.row(), usize::from(area.width));
    let first = first_visible(chosen, area.height);
    for (row, find) in hunt.finds.iter().enumerate().skip(first).take(area.height.into()) {
        let count = fitted(find.count, MOST_COLUMNS_FOR_A_COUNT);
        let room = width.saturating_sub(count.len() + 3);
        let usual = if find.is_still() { Role::Text } else { Role::Accent };
        let role = if row == chosen { Role::Chosen } else { usual };
        screen.line(
            &mut area,
            format!(" {:<room$} {count} ", shortened(&find.label(), room)),
            role,
        );
    }
}

fn draw_about(screen: &mut Screen, find: &Find, haul: &Haul, mut area: Area) {
    let soups = haul.coverage.soups();
    let how_often = match find.count {
        1 => "Found once".to_owned(),
        count if 2 * count <= soups => {
            format!("One in about {}", counted((soups + count / 2) / count, "soup"))
        }
        count => format!("About {:.1} in each soup", count as f64 / soups as f64),
    };
    let sort = find.name.map(|_| format!(", {}", Sort::of(&find.apgcode))).unwrap_or_default();
    screen.line(&mut area, find.label() + &sort, Role::Accent);
    screen.line(&mut area, how_often, Role::Text);
    screen.line(&mut area, format!("Its soup is the seed {}", haul.seed(&find.soup)), Role::Muted);
    screen.paragraph(&mut area, &find.apgcode, Role::Muted);
}
