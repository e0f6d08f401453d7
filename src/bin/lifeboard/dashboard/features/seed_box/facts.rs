//! The inside of the stats pane while a seed is being typed.

use lifeboard::seed::SeedKind;

use super::SeedPreview;
use crate::dashboard::area::{Area, take_top, top_of};
use crate::dashboard::context::{Screen, room_for_value};
use crate::dashboard::panes::stats;
use crate::dashboard::render::Role;
use crate::dashboard::target::Target;
use crate::dashboard::wording::fitted;
use crate::dashboard::zoom::Zoom;

/// Examples of seeds, each with the kind of seed that it is. A click on one puts it in the box.
const EXAMPLES: [(&str, &str); 7] = [
    ("(0,1)|(1,1)|(2,1)", "x,y"),
    ("glider", "a pattern"),
    ("text:HELLO", "words"),
    ("random", "a soup"),
    ("bo$2bo$3o!", "RLE"),
    ("xq4_153", "an apgcode"),
    ("./", "a file"),
];
const MOST_COMMENTS: usize = 8;
/// The rule and the list of cells are drawn only if this many rows are left for them.
const LEAST_ROWS_FOR_MORE: u16 = 6;
const MOST_CELLS_LISTED: u128 = 200;
const LARGEST_AREA_LISTED: u128 = 1 << 20;

/// Draws the figures and the comments of the previewed seed. The examples, the rule and the list of
/// cells follow as far as there is room.
pub fn draw_preview(screen: &mut Screen, preview: &SeedPreview, mut area: Area) {
    let SeedPreview { start, scene, camera } = preview;
    let population = fitted(scene.population, room_for_value(area, "Population"));
    screen.figure(&mut area, "Generation", fitted(scene.snapshot.generation, 9), Role::Strong);
    screen.figure(&mut area, "Population", population, Role::Strong);
    if let Some(bounds) = scene.bounds {
        let [width, height] = [bounds.width, bounds.height].map(|side| fitted(side as u64, 7));
        screen.figure(&mut area, "Size", format!("{width}x{height}"), Role::Text);
    }
    take_top(&mut area, 1);

    let reading = start.reading.iter().map(|reading| format!("Read as: {reading}"));
    let has_axes = start.kind == SeedKind::Own && camera.zoom() >= Zoom::LARGE;
    let axes =
        has_axes.then(|| "A cell is (x,y): x counts to the right, and y counts down.".to_owned());
    let comments = start.description.comments().take(MOST_COMMENTS).map(str::to_owned);
    for text in reading.chain(comments).chain(axes) {
        screen.paragraph(&mut area, &text, Role::Muted);
    }
    take_top(&mut area, 1);
    if usize::from(area.height) > EXAMPLES.len() {
        draw_examples(screen, take_top(&mut area, EXAMPLES.len() as u16 + 2));
    }
    if area.height >= LEAST_ROWS_FOR_MORE {
        stats::draw_rule(screen, &scene.snapshot.rule, &mut area);
        take_top(&mut area, 1);
        draw_cells(screen, preview, area);
    }
}

/// Lists the cells as they would be typed, if there are few.
fn draw_cells(screen: &mut Screen, preview: &SeedPreview, mut area: Area) {
    if let Some(bounds) = preview.scene.bounds.filter(|bounds| {
        preview.scene.population <= MOST_CELLS_LISTED && bounds.area() <= LARGEST_AREA_LISTED
    }) {
        let mut cells: Vec<String> = Vec::new();
        let board = &preview.scene.snapshot.board;
        // At scale 0 each square is one cell, so this visits each live cell.
        board
            .count_by_square(bounds, 0, |cell, _| cells.push(board.space().wrap(cell).to_string()));
        screen.line(&mut area, "Its cells", Role::Strong);
        screen.paragraph(&mut area, &cells.join(" "), Role::Muted);
    }
}

pub fn draw_examples(screen: &mut Screen, mut area: Area) {
    screen.line(&mut area, "A seed can be", Role::Strong);
    for (example, kind) in EXAMPLES {
        screen.add_target(top_of(area, 1), Target::Seed(example));
        screen.figure(&mut area, kind, example, Role::Accent);
    }
}
