//! A worksheet for a class: a page with a seed and empty grids for the generations that follow, and
//! a second page with the answers.

mod page;

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use noto_sans_mono_bitmap::FontWeight::{Bold, Regular};
use page::{INK_ON_PAPER, LETTER_WIDTH, LINE_HEIGHT, Page};

use super::canvas::Canvas;
use super::carried::CarriedPattern;
use super::{Colouring, Film, ImageStyle, Trail};
use crate::engine::{Board, Resources, Snapshot};
use crate::format::file;
use crate::life::count::grouped;
use crate::life::{Cells, Description, Edges, Error, Point, Rect, Result, Space};

/// The sides that a cell may have, in dots. The least is just over 3 mm on paper.
const CELL_SIDES: RangeInclusive<u16> = 20..=72;
/// A number fits in a cell of this side.
const SMALLEST_NUMBERED_CELL: u16 = 30;
/// No page has room for a longer side than this, in cells.
const LONGEST_SIDE: i64 = 75;
/// A bounded board with no longer side than this is shown whole.
const LONGEST_SIDE_OF_A_SMALL_BOARD: i64 = 12;
/// A grid has at least this side, so that its size does not give the answer away.
const SHORTEST_SIDE: i64 = 7;
/// The space between two grids, in dots.
const GAP: i64 = 30;

/// A seed and the generations that follow it, laid out on a page.
///
/// ```
/// use lifeboard::{GameOfLife, Pattern};
///
/// let folder = tempfile::tempdir()?;
/// let glider = GameOfLife::from_pattern(&Pattern::built_in("glider")?)?;
/// glider.worksheet(4)?.save(folder.path().join("sheet.png"))?;
/// assert!(folder.path().join("sheet-answers.png").exists());
/// # Ok::<(), lifeboard::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Worksheet {
    /// The seed comes first.
    generations: Vec<Snapshot>,
    /// The cells that each grid shows.
    area: Rect,
    /// The side of a cell, in dots.
    cell_side: u16,
}

/// One of the two pages.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Questions,
    Answers,
}

impl Worksheet {
    /// How many generations are asked for, unless the user says otherwise.
    pub const USUAL_GENERATIONS: u64 = 3;
    const MOST_GENERATIONS: u64 = 19;

    /// Runs `seed` for so many `generations`, and gives its cells the largest size that fits.
    ///
    /// # Errors
    ///
    /// If `generations` is not from 1 to 19, if the grids don't fit on a page, or if the rule has B0
    /// and the board has no end.
    pub fn new(seed: &Snapshot, generations: u64, resources: &Resources) -> Result<Self> {
        if !(1..=Self::MOST_GENERATIONS).contains(&generations) {
            return Err(Error::invalid(format!(
                "a worksheet has from 1 to {} generations to fill in, and not {}",
                Self::MOST_GENERATIONS,
                grouped(generations)
            )));
        } else if seed.rule.has_b0() && seed.board.space().extent().is_none() {
            return Err(Error::unsupported(format!(
                "{} brings all the empty cells to life, so its worksheet needs a bounded board",
                seed.rule
            )));
        }
        let too_large = |area: Rect| {
            Error::limit(format!(
                "{} grids of {}x{} cells don't fit on a page: take a smaller seed, or fewer \
                 generations",
                generations + 1,
                grouped(area.width as u64),
                grouped(area.height as u64)
            ))
        };
        let mut sheet = Self { generations: Vec::new(), area: Rect::centred(1, 1), cell_side: 0 };
        let start = seed.without_history();
        let film = Film { start, generations, every: Some(1), resources: resources.clone() };
        film.for_each_frame(0, &mut |_| {}, |universe, _| {
            sheet.generations.push(universe.snapshot());
            sheet.area = area_of(&sheet.generations);
            let is_too_large = sheet.area.width.max(sheet.area.height) > LONGEST_SIDE;
            if is_too_large { Err(too_large(sheet.area)) } else { Ok(()) }
        })?;
        let smallest =
            if sheet.has_states() { SMALLEST_NUMBERED_CELL } else { *CELL_SIDES.start() };
        let room = sheet.headed_page(Side::Questions).room;
        for side in (smallest..=*CELL_SIDES.end()).rev() {
            sheet.cell_side = side;
            if sheet.places_in(room, &sheet.canvas()?).is_some() {
                return Ok(sheet);
            }
        }
        Err(too_large(sheet.area))
    }

    /// Returns where the answers go if the sheet goes to `path`. For `sheet.png` that is
    /// `sheet-answers.png`.
    pub fn path_of_the_answers(path: &Path) -> PathBuf {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push("-answers.png");
        path.with_file_name(name)
    }

    /// Refuses a `path` that does not end in `.png`.
    pub fn check_the_name(path: &Path) -> Result<()> {
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png")) {
            return Ok(());
        }
        Err(Error::invalid("the name of a worksheet should end in .png").in_file(path))
    }

    /// Saves the sheet as a PNG at `path`, and the answers [beside it](Self::path_of_the_answers).
    /// Both open again as the seed.
    ///
    /// # Errors
    ///
    /// If the name does not end in `.png`, or a file can't be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        Self::check_the_name(path)?;
        file::write_atomically(path, |writer| self.write(Side::Questions, writer))?;
        let answers = Self::path_of_the_answers(path);
        file::write_atomically(&answers, |writer| self.write(Side::Answers, writer))
    }

    fn write(&self, side: Side, writer: impl Write) -> Result<()> {
        // The seed's name and comments could give the answer away.
        let description = Description::default();
        let mut seed = CarriedPattern::for_a_picture(&description);
        seed.add(self.seed())?;
        self.page(side)?.write_png(&seed, writer)
    }

    fn seed(&self) -> &Snapshot {
        &self.generations[0]
    }

    fn has_states(&self) -> bool {
        self.seed().rule.states() > 2
    }

    fn page(&self, side: Side) -> Result<Page> {
        let mut page = self.headed_page(side);
        let canvas = self.canvas()?;
        let places = self.places_in(page.room, &canvas).unwrap_or_default();
        for (index, (snapshot, place)) in self.generations.iter().zip(places).enumerate() {
            page.write(&caption_of(snapshot), place, Bold);
            let space = snapshot.board.space();
            let is_given = index == 0 || side == Side::Answers;
            let cells =
                if is_given { snapshot.board.cells_in(self.area) } else { Cells::default() };
            let black = cells.with_states(|state| u8::from(state == 1));
            let board = Board::new(space, &black, &Resources::default())?;
            // Only cells in state 1 are painted, so the rule need only give the shape of the cells.
            let painted =
                Snapshot { board: board.clone(), rule: Default::default(), generation: 0 };
            let corner = place + Point::new(0, LINE_HEIGHT);
            page.raster.paste(&canvas.draw(&painted, &Trail::new(board)), corner);
            for cell in cells.without(&black).points() {
                let number = cells.state(cell).to_string();
                let half = Point::new(number.len() as i64 * LETTER_WIDTH / 2, LINE_HEIGHT / 2 - 2);
                page.write(&number, corner + canvas.dots_of(cell).centre() - half, Regular);
            }
        }
        Ok(page)
    }

    /// Returns a page with the text that stands above the grids. It takes the same room on both.
    fn headed_page(&self, side: Side) -> Page {
        let mut page = Page::new();
        let (title, second_line) = match side {
            Side::Questions => ("Who lives next?", "Name: ______________________________"),
            Side::Answers => ("Who lives next? The answers", ""),
        };
        page.paragraph(title, Bold);
        page.paragraph(second_line, Regular);
        page.paragraph(&self.instructions(), Regular);
        let rule = &self.seed().rule;
        let is_in_two_halves = rule.has_causes() && rule.in_brief().is_some();
        let the_rest = if is_in_two_halves { " All others die, or stay dead." } else { "" };
        page.paragraph(&format!("The rule: {}{the_rest}", rule.in_words()), Bold);
        page
    }

    fn instructions(&self) -> String {
        let rule = &self.seed().rule;
        let space = self.seed().board.space();
        let cells = match self.has_states() {
            true => "Black cells are in state 1, and a number is a higher state.",
            false => "Black cells are alive.",
        };
        let neighbours = rule
            .has_eight_neighbours()
            .then_some("A cell's neighbours are the eight that touch its sides and corners.");
        let edges = touches_an_edge(self.area, space).then_some(match space.edges() {
            Some(Edges::Dead) => "No cell lives beyond the thick line.",
            _ if space.has_a_rim() => "The edges are joined in pairs, so that dark meets dark.",
            _ => "The board wraps round: the first and the last cell of a row or a column touch.",
        });
        let task = "Fill in each grid from the one before it. All the cells change at once.";
        Vec::from_iter([Some(cells), neighbours, edges, Some(task)].into_iter().flatten()).join(" ")
    }

    fn canvas(&self) -> Result<Canvas> {
        let style = ImageStyle {
            theme: INK_ON_PAPER,
            colouring: Colouring::Plain,
            cell_size: Some(self.cell_side),
            has_grid: true,
            has_axes: true,
            ..ImageStyle::default()
        };
        // The frame of a board lies outside its cells.
        let space = self.seed().board.space();
        let has_a_frame = space.has_a_rim() && touches_an_edge(self.area, space);
        Canvas::new(self.area.grown(has_a_frame.into()), self.seed(), 0, style)
    }

    /// Returns the top left of each grid's caption, or `None` if they don't all fit in `room`.
    fn places_in(&self, room: Rect, canvas: &Canvas) -> Option<Vec<Point>> {
        let captions = self.generations.iter().map(|it| caption_of(it).len() as i64 * LETTER_WIDTH);
        let width = captions.fold(canvas.width as i64, i64::max) + GAP;
        let height = LINE_HEIGHT + canvas.height as i64 + GAP;
        let columns = (room.width + GAP) / width;
        let rows = (room.height + GAP) / height;
        let grids = Rect::at(Point::ORIGIN, columns, rows).points().take(self.generations.len());
        let places = grids.map(|it| room.corner() + Point::new(it.x * width, it.y * height));
        Some(Vec::from_iter(places)).filter(|places| places.len() == self.generations.len())
    }
}

fn caption_of(snapshot: &Snapshot) -> String {
    format!("Generation {}", grouped(snapshot.generation))
}

/// Returns the cells that a grid must show to hold all these `generations`, with a margin.
fn area_of(generations: &[Snapshot]) -> Rect {
    let space = generations[0].board.space();
    let whole = space.rect();
    let all_bounds = generations.iter().filter_map(|snapshot| match space.plain_torus() {
        Some(_) => snapshot.board.unwrapped_bounds(),
        None => snapshot.board.bounds(),
    });
    // On a torus, a pattern that crosses the edge is shown in one piece.
    let live = all_bounds.reduce(|all, next| {
        all.union(next.moved(space.wrap_about(next.centre(), all.centre()) - next.centre()))
    });
    let area = live.map_or(Rect::centred(1, 1), |live| live.grown(1));
    let area = area.union(Rect::centred(SHORTEST_SIDE, SHORTEST_SIDE).moved(area.centre()));
    let is_small = whole.width.max(whole.height) <= LONGEST_SIDE_OF_A_SMALL_BOARD;
    match space.edges() {
        _ if is_small => whole,
        Some(Edges::Dead) => area.intersection(whole).unwrap_or(whole),
        // Both of two joined edges must be in view.
        _ if touches_an_edge(area, space) && space.extent().is_some() => whole,
        _ if let Space::Tube(tube) = space
            && touches_an_edge(area, space) =>
        {
            tube.stretch_with(area)
        }
        _ => area,
    }
}

/// Returns whether the edges of `space` make a difference within `area`.
fn touches_an_edge(area: Rect, space: Space) -> bool {
    match space.plain_torus() {
        Some(size) => area.width >= size.width() || area.height >= size.height(),
        None => space.has_a_rim() && !space.rect().covers(area.grown(1)),
    }
}

#[cfg(test)]
mod tests;
