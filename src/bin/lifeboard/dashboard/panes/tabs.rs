//! The tabs. They lie on the board's upper border, so that opening one takes no room from the
//! board.

use crate::dashboard::area::{Area, take_left};
use crate::dashboard::context::Screen;
use crate::dashboard::render::Role;
use crate::dashboard::target::Target;
use crate::dashboard::text::{shortened, width};

const LONGEST_NAME: usize = 20;
/// The columns that a tab takes besides its name: its number and three blanks.
const OVERHEAD: usize = 4;

/// Draws the tabs in `row`. If there is too little room for their names, they have only numbers.
pub fn draw(screen: &mut Screen, mut row: Area) {
    let context = screen.context;
    let room = (usize::from(row.width) / context.workspace.tabs.count()).saturating_sub(OVERHEAD);
    for (index, document) in context.workspace.documents().enumerate() {
        let name = shortened(&document.timeline.run().title(), room.min(LONGEST_NAME));
        let text = if room > 2 { format!("{} {name}", index + 1) } else { (index + 1).to_string() };
        let role = if index == context.workspace.tabs.current { Role::Chosen } else { Role::Muted };
        let area = take_left(&mut row, width(&text) as u16 + 2);
        screen.add_target(area, Target::Tab(index));
        screen.render(screen.label(text, role), area);
    }
}
