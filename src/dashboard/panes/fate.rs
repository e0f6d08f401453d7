//! The part of the stats pane that says what becomes of the run, and lists what it leaves.

use super::census;
use super::palette::Role;
use super::screen::Screen;
use crate::dashboard::layout::StatsLayout;
use crate::dashboard::wording;

pub fn draw(screen: &mut Screen, layout: StatsLayout) {
    let (app, census) = (screen.app, screen.app.timeline.census());
    let verdict = wording::verdict(&app.timeline);
    let mut area = layout.verdict;
    if census.is_empty() {
        area.height += layout.census.height;
    }
    screen.paragraph(
        &mut area,
        &verdict.headline,
        if verdict.is_known { Role::Accent } else { Role::Muted },
    );
    screen.paragraph(&mut area, &verdict.sequel, Role::Muted);
    census::draw(screen, census, layout.census, layout.census_row_height);
}
