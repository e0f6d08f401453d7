//! Pictures of a universe, for the screen and for PNG and GIF files.
//!
//! A [`View`] cuts the universe into *pixels*, each of which is one cell or a square of many. A
//! [`Picture`] gives each pixel a *shade*, which says what it shows, such as a newborn cell. The
//! painter turns that into a [`Raster`] of *dots*, which are the real pixels of the screen or the
//! file, so one pixel of the view may cover many dots. Each dot holds an *ink*, which is an entry
//! of the palette, and a [`Theme`] gives the inks their colours.
//!
//! ```text
//! cells --View--> pixels with shades --paint--> dots with inks --Theme--> colours
//!                     (Picture)                    (Raster)
//! ```

mod axes;
mod canvas;
mod carried;
mod film;
mod font;
mod frame;
pub mod image;
mod ink;
mod label;
mod overview;
mod painter;
mod past;
mod projection;
mod raster;
pub mod seam;
mod shade;
mod style;
mod theme;
mod trail;
mod view;
mod worksheet;

use std::collections::BTreeMap;

pub use film::Film;
pub use ink::Ink;
pub use label::{Badge, CellLabel};
pub use overview::Overview;
pub use painter::paint;
use past::{Past, shade_for_age, shade_for_change};
pub use projection::Projection;
pub use raster::{Effort, Raster};
use shade::ShadeIndex;
pub use shade::{Death, Shade};
pub use style::{Framing, ImageStyle};
pub use theme::{Rgb, THEMES, Theme};
pub use trail::Trail;
pub use view::View;
pub use worksheet::Worksheet;

use crate::engine::{Backend, Board};
use crate::life::cells::LAYER_WEIGHTS;
use crate::life::{Cause, Neighbourhood, Point, Rule, Space, Table};

/// The size in bytes of the largest board whose cells are sorted by state. That would take too long
/// for each frame of a larger one.
const LARGEST_BOARD_TO_SORT: usize = 4 << 20;

/// What the colour of a cell says about it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Colouring {
    /// The colour shows how long the cell has been alive, or dead.
    #[default]
    Age,
    /// The colour shows whether the last step changed the cell.
    Changes,
    /// The colour shows whether the next step will change the cell, and a digit shows its live
    /// neighbours.
    Next,
    /// A digit shows the cell's live neighbours, and nothing gives away what becomes of it.
    Counts,
    /// Every live cell has the same colour.
    Plain,
}

impl Colouring {
    /// Every colouring, with the name that the config has for it.
    pub const ALL: [(&str, Self); 5] = [
        ("age", Self::Age),
        ("changes", Self::Changes),
        ("next", Self::Next),
        ("counts", Self::Counts),
        ("plain", Self::Plain),
    ];

    /// Returns whether cells carry their number of live neighbours.
    pub fn has_counts(self) -> bool {
        matches!(self, Self::Next | Self::Counts)
    }
}

/// What the dashboard lays over a pixel. Where several pixels share one character of the terminal,
/// the highlight that comes last in this list shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Highlight {
    /// Nothing lies over the pixel.
    None,
    /// The pixel is on the path of a spaceship.
    Path,
    /// A cell that is left for a search to choose.
    Unknown,
    /// The pixel is within the selection.
    Selected,
    /// A live neighbour of the cell under the cursor.
    Neighbour,
    /// A cell of the stamp, which is a pattern that floats over the board until it is dropped.
    Stamp,
    /// The pixel is under the cursor.
    Cursor,
}

/// A shade for each pixel of a view. Making one costs the view's size, whatever the population.
pub struct Picture {
    /// Whether empty cells are shown as `·` when they are drawn large in text. The
    /// painter does not look at this.
    pub has_grid: bool,
    /// Whether to show the edges of a board that is not a plain torus.
    pub has_a_frame: bool,
    /// Whether to show where the edges of a plain torus are joined.
    pub has_a_seam: bool,
    /// Whether cells that are large enough are labelled with their number of live neighbours, or
    /// with a sign for their change.
    pub has_labels: bool,
    /// The shade of each state, as [`Shade::of_states`] gives them.
    pub shades_of_states: Vec<Shade>,
    view: View,
    space: Space,
    colouring: Colouring,
    /// The highlight over each pixel. This is empty if nothing is laid over the picture.
    highlights: Vec<Highlight>,
    /// The labels of the pixels that have a badge, by their places in reading order.
    badges: BTreeMap<usize, CellLabel>,
    /// The shade of each pixel, in reading order.
    shades: Vec<ShadeIndex>,
    /// The number of live neighbours of each pixel, under a colouring that has counts. Otherwise
    /// this is empty.
    live_neighbours: Vec<u8>,
    /// The state of each pixel under a rule with more than two states. Otherwise this is empty.
    states: Vec<u8>,
}

impl Picture {
    /// Makes the picture of the newest board in `trail`.
    ///
    /// The `colouring` applies only if the rule has two states and a pixel is one cell. Under a
    /// rule with more states, a pixel shows the commonest state among its cells. A pixel of many
    /// cells shows their density instead if the rule has two states, or if the board is too large
    /// to sort by state.
    pub fn new(trail: &Trail, rule: &Rule, view: View, colouring: Colouring) -> Self {
        Self::with_overview(trail, None, rule, view, colouring)
    }

    /// Makes a picture as [`Picture::new`] does. It is quicker from far away if there is an
    /// `overview` of the present board.
    pub fn with_overview(
        trail: &Trail,
        overview: Option<&Overview>,
        rule: &Rule,
        view: View,
        colouring: Colouring,
    ) -> Self {
        let present = trail.present();
        let shades = view.background(present.space());
        let mut picture = Self {
            has_grid: false,
            has_a_frame: true,
            has_a_seam: false,
            has_labels: colouring == Colouring::Changes || colouring.has_counts(),
            colouring,
            shades_of_states: Shade::of_states(rule),
            space: present.space(),
            highlights: Vec::new(),
            badges: BTreeMap::new(),
            live_neighbours: Vec::new(),
            states: Vec::new(),
            view,
            shades,
        };
        match colouring {
            _ if rule.states() > 2 && view.scale == 0 => {
                picture.shade_by_state(states(present, view))
            }
            _ if rule.states() > 2 && present.bytes() <= LARGEST_BOARD_TO_SORT => {
                picture.shade_by_state(commonest_states(present, view))
            }
            _ if view.scale > 0 => {
                let counted = overview
                    .filter(|_| !view.is_hexagonal)
                    .and_then(|overview| overview.counts(view));
                picture.shade_by_density(counted.unwrap_or_else(|| counts(present, view)));
            }
            Colouring::Age => picture.shade_by_past(trail, Trail::LONGEST, shade_for_age),
            Colouring::Changes => picture.shade_by_past(trail, 2, shade_for_change),
            Colouring::Next if let Some(table) = rule.table() => {
                let neighbourhoods = picture.count_neighbours(present, table);
                picture.shade_by_future(neighbourhoods, table);
            }
            Colouring::Counts if let Some(table) = rule.table() => {
                picture.count_neighbours(present, table);
                picture.shade_by_past(trail, 1, |_| Shade::Plain);
            }
            // Neighbours are counted by a table. Without one, the present alone is shown.
            Colouring::Plain | Colouring::Next | Colouring::Counts => {
                picture.shade_by_past(trail, 1, |_| Shade::Plain)
            }
        }
        picture
    }

    /// Shows the cells of `board` faintly and crossed out, and no trail beside them. This is for
    /// the last cells of a run that has died out.
    pub fn add_ghost(&mut self, board: &Board) {
        self.remove_the_trail();
        self.has_labels = true;
        self.view.count(board, |pixel, _| self.shades[pixel] = Shade::Ghost.into());
    }

    /// Shows cells that died lately as empty and not as fading, so that they are not mistaken for
    /// live neighbours.
    pub fn remove_the_trail(&mut self) {
        for shade in &mut self.shades {
            *shade = if shade.is_fading() { Shade::Dead.into() } else { *shade };
        }
    }

    /// Shows what lies beyond the board as if it were empty cells.
    pub fn hide_the_outside(&mut self) {
        self.shades.iter_mut().for_each(|shade| *shade = (*shade).max(Shade::Dead.into()));
    }

    /// Lets `highlight` say what lies over each pixel, given its shade.
    pub fn lay_over(&mut self, highlight: impl Fn(Point, Shade) -> Highlight) {
        self.highlights = self
            .view
            .pixels()
            .enumerate()
            .map(|(index, at)| highlight(at, self.shade_at(index)))
            .collect();
    }

    /// Shows some pixels as empty. `gone` has an entry for each pixel, or is empty if none is gone.
    pub fn remove(&mut self, gone: &[bool]) {
        for index in (0..gone.len()).filter(|&index| gone[index]) {
            self.shades[index] = Shade::Dead.into();
            self.states.get_mut(index).into_iter().for_each(|state| *state = 0);
        }
    }

    /// Puts `badge` on the cell at `pixel`, after anything else has been laid over the picture.
    pub fn add_badge(&mut self, pixel: Point, badge: Badge) {
        let Some(index) = self.view.index_of(pixel).filter(|_| self.view.scale == 0) else {
            return;
        };
        self.has_labels = true;
        self.badges.insert(index, badge.label);
        if badge.is_alarming {
            let shade = &mut self.shades[index];
            let alarm =
                if shade.is_alive() { Shade::WillDie(Death::Overcrowding) } else { Shade::Ghost };
            *shade = alarm.into();
            if let Some(highlight @ Highlight::Selected) = self.highlights.get_mut(index) {
                *highlight = Highlight::None;
            }
        }
    }

    /// Returns whether a pixel's label comes from a badge.
    pub fn has_a_badge(&self, pixel: Point) -> bool {
        self.view.index_of(pixel).is_some_and(|index| self.badges.contains_key(&index))
    }

    /// Returns what lies over a pixel.
    pub fn highlight(&self, pixel: Point) -> Highlight {
        self.view
            .index_of(pixel)
            .and_then(|index| self.highlights.get(index))
            .copied()
            .unwrap_or(Highlight::None)
    }

    /// Returns what a pixel shows.
    pub fn shade(&self, pixel: Point) -> Shade {
        self.view.index_of(pixel).map_or(Shade::Outside, |index| self.shade_at(index))
    }

    /// Returns the shade of the pixel with this `index`. The exact colour of a state follows from
    /// the state.
    fn shade_at(&self, index: usize) -> Shade {
        match self.shades[index].shade() {
            Shade::Colour { .. } => self.shades_of_states[usize::from(self.states[index] - 1)],
            shade => shade,
        }
    }

    /// Returns what is written on a cell. An empty cell that has no neighbours gets no count.
    pub fn label(&self, pixel: Point) -> CellLabel {
        let shade = self.shade(pixel);
        let index = self.view.index_of(pixel);
        let count = index.and_then(|index| self.live_neighbours.get(index)).copied();
        match shade {
            _ if let Some(&badge) = index.and_then(|index| self.badges.get(&index)) => {
                CellLabel { count: badge.count.or(count), ..badge }
            }
            Shade::Outside | Shade::Ghost => CellLabel { count: None, sign: shade.sign() },
            Shade::Dead => CellLabel { count: count.filter(|&count| count > 0), sign: None },
            Shade::Plain if self.colouring == Colouring::Next => {
                CellLabel { count, sign: count.and(Some(Shade::SIGN_OF_SURVIVAL)) }
            }
            _ => CellLabel { count, sign: shade.sign() },
        }
    }

    /// Returns the state that a pixel shows, or 0 if the shades do not stand for states.
    pub fn state(&self, pixel: Point) -> u8 {
        self.view.index_of(pixel).and_then(|index| self.states.get(index)).copied().unwrap_or(0)
    }

    /// Returns whether any live cell is in view.
    pub fn shows_life(&self) -> bool {
        self.shades.iter().any(|shade| shade.is_alive())
    }

    /// Shades each pixel by how full it is. `counts` has the number of live cells in each.
    fn shade_by_density(&mut self, counts: Vec<f32>) {
        // Fullness is measured against the densest pixel in view. Its count is rounded up to a
        // power of two, so that the colours hold still while it varies a little.
        let densest = counts.iter().copied().fold(2.0, f32::max).log2().ceil().exp2();
        for (shade, count) in self.shades.iter_mut().zip(counts).filter(|(_, count)| *count > 0.0) {
            let fullness = (count / densest).sqrt().min(1.0);
            *shade = Shade::Density((fullness * f32::from(Shade::STEPS - 1)) as u8).into();
        }
    }

    fn shade_by_state(&mut self, states: Vec<u8>) {
        let mut by_state = [ShadeIndex::from(Shade::Plain); 256];
        by_state[1..]
            .iter_mut()
            .zip(&self.shades_of_states)
            .for_each(|(it, &shade)| *it = shade.into());
        for (shade, &state) in self.shades.iter_mut().zip(&states) {
            *shade = if state > 0 { by_state[usize::from(state)] } else { *shade };
        }
        self.states = states;
    }

    fn shade_by_past(&mut self, trail: &Trail, depth: usize, shade_for: fn(Past) -> Shade) {
        Backend::fastest().vectorize(
            #[inline(always)]
            || past::shade(&mut self.shades, self.view, trail, depth, shade_for),
        );
    }

    /// Notes each cell's number of live neighbours, and returns its neighbourhood. A pixel must be
    /// one cell.
    fn count_neighbours(&mut self, board: &Board, table: &Table) -> Vec<Neighbourhood> {
        let Some(shown) = self.view.cells(board.space()) else { return Vec::new() };
        // The cells just out of view, or round the edge of a torus, are neighbours too.
        let mut neighbourhoods = vec![Neighbourhood::default(); self.shades.len()];
        // At a scale of 0 this visits each live cell, which is added to the nine blocks that hold
        // it.
        board.count_by_square(shown.grown(1), 0, |cell, _| {
            for offset in Point::THREE_BY_THREE {
                let place = Some(cell - offset).filter(|&place| shown.contains(place));
                if let Some(index) = place.and_then(|at| self.view.index_of(self.view.pixel_of(at)))
                {
                    neighbourhoods[index] = neighbourhoods[index].with(offset);
                }
            }
        });
        // A cell on the rim may have neighbours across a joined edge, so the board is asked for
        // those.
        let inner = board.space().rect().grown(-1);
        for cell in shown.points().filter(|&it| board.space().has_a_rim() && !inner.contains(it)) {
            if let Some(index) = self.view.index_of(self.view.pixel_of(cell)) {
                neighbourhoods[index] = board.neighbourhood(cell);
            }
        }
        self.live_neighbours = neighbourhoods.iter().map(|&it| table.live_neighbours(it)).collect();
        neighbourhoods
    }

    /// Shades each cell by what the next step will do to it, given its neighbourhood.
    fn shade_by_future(&mut self, neighbourhoods: Vec<Neighbourhood>, table: &Table) {
        for (shade, around) in self.shades.iter_mut().zip(neighbourhoods) {
            *shade = ShadeIndex::from(match table.cause(around) {
                _ if *shade == Shade::Outside.into() => Shade::Outside,
                Cause::Survival => Shade::Plain,
                Cause::Underpopulation => Shade::WillDie(Death::Underpopulation),
                Cause::Overcrowding => Shade::WillDie(Death::Overcrowding),
                Cause::WrongShape => Shade::WillDie(Death::WrongShape),
                Cause::Reproduction => Shade::WillBeBorn,
                Cause::StaysDead => Shade::Dead,
            });
        }
    }
}

/// Returns the state of each pixel of a view in which a pixel is one cell.
fn states(board: &Board, view: View) -> Vec<u8> {
    let mut states = vec![0; view.width * view.height];
    for (layer, weight) in [board].into_iter().chain(&board.state_bits()).zip(LAYER_WEIGHTS) {
        view.count(layer, |pixel, _| states[pixel] += weight);
    }
    states
}

/// Returns the commonest state in each pixel, and the lowest of those if several are as common.
/// State 0 counts only where there is no other, so that a lone cell never vanishes.
fn commonest_states(board: &Board, view: View) -> Vec<u8> {
    let pixels = view.width * view.height;
    let mut commonest = vec![0; pixels];
    let mut most = vec![0; pixels];
    let Some(window) = view.cells(board.space()) else { return commonest };
    // Each pixel's tally is a state and its count so far. The states come one after another, and a
    // pixel may be reported several times for each, so the count starts afresh when the state
    // changes.
    let mut tallies = vec![(0, 0); pixels];
    for (state, cells) in board.cells_in(window).by_state() {
        view.count_within(&Board::Plane(cells), board.space(), |pixel, cells| {
            let so_far = if tallies[pixel].0 == state { tallies[pixel].1 } else { 0u32 };
            tallies[pixel] = (state, so_far.saturating_add(cells.try_into().unwrap_or(u32::MAX)));
            if tallies[pixel].1 > most[pixel] {
                (commonest[pixel], most[pixel]) = tallies[pixel];
            }
        });
    }
    commonest
}

/// Returns the number of live cells in each pixel.
fn counts(board: &Board, view: View) -> Vec<f32> {
    let mut counts = vec![0.0; view.width * view.height];
    view.count(
        board,
        #[inline(always)]
        |pixel, cells| {
            // Converting from 128 bits is a call to a slow routine, and seldom needed.
            counts[pixel] += u32::try_from(cells).map_or_else(|_| cells as f32, |few| few as f32)
        },
    );
    counts
}

#[cfg(test)]
mod tests;
