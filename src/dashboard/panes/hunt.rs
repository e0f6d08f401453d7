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

const COUNT_COLUMNS: usize = 7;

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
    screen.figure(&mut { status }, "", format!("{}: {symmetry}", symmetry.in_words()), Role::Muted);
    screen.line(&mut status, soups + "  ", Role::Strong);

    let (chosen, room) = (hunt.row(), usize::from(list.width).saturating_sub(COUNT_COLUMNS + 3));
    let first = first_visible(chosen, list.height);
    for (row, find) in hunt.finds.iter().enumerate().skip(first).take(list.height.into()) {
        let (label, count) = (shortened(find.label(), room), fitted(find.count, COUNT_COLUMNS));
        let role = if row == chosen { Role::Chosen } else { Role::Text };
        screen.line(&mut list, format!(" {label:<room$} {count:>COUNT_COLUMNS$} "), role);
    }
    let Some(find) = hunt.chosen() else {
        return screen.line(&mut list, "Nothing found yet", Role::Muted);
    };
    if let Some(Ok(preview)) = &hunt.preview {
        cells::draw_scene(screen, &preview.scene, preview.camera, board);
    }
    draw_about(screen, find, &hunt.haul, about);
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
    screen.line(&mut area, find.label(), Role::Accent);
    screen.line(&mut area, format!("{}. {how_often}", Sort::of(&find.apgcode)), Role::Text);
    screen.line(&mut area, format!("First in {}", haul.seed(&find.soup)), Role::Muted);
    if find.name.is_some() {
        screen.line(&mut area, &find.apgcode, Role::Faint);
    }
}
