//! [`GameOfLife`], the library's main type. It wraps the engine's universe in a small interface.

use std::fmt;
use std::io::Write;
use std::path::Path;

use crate::analysis::reactions::{Catalyst, Part, ReactionSearch};
use crate::analysis::{self, Analysis};
use crate::engine::{Board, Resources, Snapshot, Universe};
use crate::format::file;
use crate::grid;
use crate::life::{
    Cells, Description, Edges, Error, GENERATION_LIMIT, Pattern, Point, Rect, Result, Rule,
    RuleSpec, Size, Space,
};
use crate::picture::image::{self, FrameRate};
use crate::picture::{Film, ImageStyle, Worksheet};

/// A universe of cells and its rule: a torus, a board with other [`Edges`], or the infinite plane.
///
/// Cells are `(x, y)`, with x to the right, y down and `(0, 0)` in the middle. On a torus,
/// coordinates past an edge wrap round. Past any other edge there are no cells.
///
/// ```
/// use lifeboard::GameOfLife;
///
/// let mut game = GameOfLife::infinite();
/// game.initialize(&"(1,0)|(2,0)|(0,1)|(1,1)|(1,2)".parse()?)?;
/// game.advance(1_000_000_000_000)?;
/// assert_eq!(game.population(), 116);
/// # Ok::<(), lifeboard::Error>(())
/// ```
pub struct GameOfLife {
    universe: Universe,
    resources: Resources,
}

impl GameOfLife {
    /// Makes an empty torus under Conway's rule.
    ///
    /// # Errors
    ///
    /// If a side is 0, or the torus has over 2^32 cells.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        Self::with_edges(width, height, Edges::Torus)
    }

    /// Makes an empty board with these edges, under Conway's rule. Its columns run from `-(width /
    /// 2)`, and its rows likewise. Shifted edges and tubes come from a pattern whose rule has
    /// Golly's suffix for them.
    ///
    /// ```
    /// use lifeboard::{Edges, GameOfLife, Pattern};
    ///
    /// let mut game = GameOfLife::with_edges(10, 10, Edges::Dead)?;
    /// game.initialize(&Pattern::built_in("glider")?)?;
    /// game.advance(100)?;
    /// assert_eq!(game.population(), 4); // a block, in the corner
    /// # Ok::<(), lifeboard::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`GameOfLife::new`], or if a sphere's sides differ.
    pub fn with_edges(width: usize, height: usize, edges: Edges) -> Result<Self> {
        let space = Space::bounded(Size::new(width as u64, height as u64)?, edges.into())?;
        Self::from_pattern(&Pattern { space: Some(space), ..Pattern::default() })
    }

    /// Makes an empty, infinite plane under Conway's rule.
    pub fn infinite() -> Self {
        let resources = Resources::default();
        let start =
            Snapshot { board: Board::Plane(Cells::default()), rule: Rule::conway(), generation: 0 };
        Self { universe: Universe::from_checked(start, &resources), resources }
    }

    /// Starts a game from a pattern as its file describes it: in its own universe, rule and
    /// generation, or else on the plane under Conway's rule.
    ///
    /// # Errors
    ///
    /// If the cells don't fit the pattern's board, or its rule needs a bounded one and it names
    /// none. That is so if the rule has B0 as well as history states or a longer range.
    pub fn from_pattern(pattern: &Pattern) -> Result<Self> {
        let resources = Resources::default();
        let RuleSpec { rule, space } = pattern.rule_spec();
        let board = Board::new(space, &pattern.cells_on(space, &rule), &resources)?;
        let start = Snapshot { board, rule, generation: pattern.generation };
        Self::at(start, &resources)
    }

    fn at(start: Snapshot, resources: &Resources) -> Result<Self> {
        Ok(Self { universe: Universe::new(start, resources)?, resources: resources.clone() })
    }

    /// Replaces the cells with the pattern's and returns to generation 0. The universe and the
    /// rule stay as they are. On a bounded board, a pattern that was read from a picture, an image
    /// or an RLE with no position is centred by its whole rectangle, margins and all.
    ///
    /// # Errors
    ///
    /// If the pattern is wider or taller than the board, lies over an edge that is not a torus's,
    /// or has a state that the rule lacks. The game is then unchanged.
    pub fn initialize(&mut self, pattern: &Pattern) -> Result<()> {
        let cells = pattern.cells_on(self.universe.space(), self.rule());
        let board = Board::new(self.universe.space(), &cells, &self.resources)?;
        self.restart(Snapshot { board, rule: self.rule().clone(), generation: 0 })
    }

    /// Adds the pattern's live cells to those that are there, in its states where they overlap. The
    /// generation stays as it is.
    ///
    /// # Errors
    ///
    /// As [`GameOfLife::initialize`].
    pub fn stamp(&mut self, pattern: &Pattern) -> Result<()> {
        let now = self.universe.snapshot();
        let board = now.board.painted(&pattern.cells_on(now.board.space(), &now.rule), true)?;
        self.restart(Snapshot { board, ..now })
    }

    /// Advances one generation.
    ///
    /// # Errors
    ///
    /// As [`GameOfLife::advance`].
    pub fn update(&mut self) -> Result<()> {
        self.advance(1)
    }

    /// Advances exactly this many generations, far faster than as many updates.
    ///
    /// # Errors
    ///
    /// If a cell would pass ±2^61, the generation 2^62, or the memory its budget. The game is
    /// then whole at the generation that it reports, somewhere short of the goal.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.universe.advance(generations)
    }

    /// Advances as [`GameOfLife::advance`] does, but keeps calling `go_on` with the generation that
    /// it has reached. That is the place to report progress, or to look at a clock or a flag.
    ///
    /// ```
    /// use lifeboard::{ErrorKind, GameOfLife, Pattern};
    /// use std::time::{Duration, Instant};
    ///
    /// let mut game = GameOfLife::new(500, 500)?;
    /// game.initialize(&Pattern::soup(1, 500, 500, 0.5)?)?;
    /// game.set_rule("B2/S".parse()?)?;
    /// let deadline = Instant::now() + Duration::from_millis(10);
    /// let outcome = game.advance_while(1 << 60, |_| Instant::now() < deadline);
    /// assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
    /// # Ok::<(), lifeboard::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled) once `go_on` returns false, or as
    /// [`GameOfLife::advance`]. Either way the game is whole at the generation that it reports.
    pub fn advance_while(
        &mut self,
        generations: u64,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<()> {
        let cancel = self.resources.cancel.child();
        self.universe.cancel = cancel.clone();
        let outcome = self.universe.advance_observed(generations, &mut |generation| {
            if !go_on(generation) {
                cancel.cancel();
            }
        });
        self.universe.cancel = self.resources.cancel.clone();
        outcome
    }

    /// Returns what lies beyond the edges, or `None` for the plane. A tube or a shifted torus,
    /// which only a pattern file can give, is told by the kind of its edges alone.
    pub fn edges(&self) -> Option<Edges> {
        self.universe.space().edges()
    }

    /// Returns the width and height of the board, or `None` for the plane or a tube.
    pub fn size(&self) -> Option<(usize, usize)> {
        self.universe.space().extent().map(|size| (size.width() as usize, size.height() as usize))
    }

    /// Returns the present generation.
    pub fn generation(&self) -> u64 {
        self.universe.generation()
    }

    /// Returns the number of live cells.
    pub fn population(&self) -> u128 {
        self.universe.population()
    }

    /// Returns the `(x, y)` of every live cell, in no promised order.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> + use<> {
        self.to_pattern().live_cells()
    }

    /// Returns the smallest rectangle that holds every live cell, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.universe.bounds()
    }

    /// Returns the cell's state, which under a two-state rule is 0 or 1.
    pub fn state(&self, x: i64, y: i64) -> u8 {
        self.universe.board().state(Point::new(x, y))
    }

    /// Puts a cell in a state.
    ///
    /// ```
    /// use lifeboard::GameOfLife;
    ///
    /// let mut game = GameOfLife::infinite();
    /// game.set_rule("WireWorld".parse()?)?;
    /// for (x, state) in [(0, 2), (1, 1), (2, 3), (3, 3)] {
    ///     game.set_state(x, 0, state)?; // a tail, a head, and wire
    /// }
    /// game.advance(2)?;
    /// assert_eq!([0, 1, 2, 3].map(|x| game.state(x, 0)), [3, 3, 2, 1]);
    /// # Ok::<(), lifeboard::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`GameOfLife::set_cell`], or if the rule has no such state.
    pub fn set_state(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        if state < 2 {
            return self.set_cell(x, y, state == 1);
        }
        let cell =
            Cells::from_points([self.universe.space().wrap(Point::new(x, y)).within_limits()?]);
        self.rule().check_has_states_of(&cell.all_in_state(state))?;
        self.universe.paint(&cell.all_in_state(state))
    }

    /// Returns whether the cell is alive, which is to say not in state 0.
    pub fn is_alive(&self, x: i64, y: i64) -> bool {
        self.universe.board().is_alive(Point::new(x, y))
    }

    /// Returns how many of the eight cells around it are not in state 0, whatever the rule's range.
    /// Those that the rule does not look at, such as two under a hexagonal rule, are left out.
    pub fn live_neighbours(&self, x: i64, y: i64) -> u8 {
        self.rule().live_neighbours(self.universe.board().neighbourhood(Point::new(x, y)))
    }

    /// Brings a cell to life, or kills it.
    ///
    /// # Errors
    ///
    /// If the cell is past ±2^61 on the plane, or past an edge that is not a torus's.
    pub fn set_cell(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        self.universe.set_cell(Point::new(x, y), alive)
    }

    /// Returns the present rule.
    pub fn rule(&self) -> &Rule {
        self.universe.rule()
    }

    /// Goes on under another rule. From a History or a Super rule to one without history states,
    /// only the living cells go on.
    ///
    /// # Errors
    ///
    /// If this is the plane or a tube and the rule has B0 as well as history states or a longer
    /// range, or if there are cells in a state that the rule lacks.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        let now = self.universe.snapshot();
        let now = if rule.keeps_history() { now } else { now.without_history() };
        self.restart(Snapshot { rule, ..now })
    }

    /// Returns the threads and the memory that the game may use, and what cancels its work.
    pub fn resources(&self) -> &Resources {
        &self.resources
    }

    /// Sets the threads and the memory that the game may use, and what cancels its work. They hold
    /// for advancing, for the analysis and for pictures.
    ///
    /// # Errors
    ///
    /// If this is a bounded board that needs more memory. The game is then unchanged.
    pub fn set_resources(&mut self, resources: &Resources) -> Result<()> {
        *self = Self::at(self.universe.snapshot(), resources)?;
        Ok(())
    }

    /// Sets the memory of the game's [resources](GameOfLife::set_resources), in bytes.
    ///
    /// # Errors
    ///
    /// As [`GameOfLife::set_resources`].
    pub fn set_memory_budget(&mut self, bytes: usize) -> Result<()> {
        self.set_resources(&self.resources.with_memory(bytes))
    }

    /// Returns the present cells with the rule, universe and generation, ready to be saved. It has
    /// no name or comments.
    pub fn to_pattern(&self) -> Pattern {
        self.universe.snapshot().to_pattern(Description::default())
    }

    /// Returns what becomes of the present cells, looking at most `limit` generations ahead. If a
    /// limit of memory or size gets in the way, the fate is
    /// [`Fate::Unknown`](crate::Fate::Unknown). Under a History or a Super rule it goes by the
    /// living cells, unless there is a wall.
    ///
    /// # Errors
    ///
    /// None at present. The `Result` leaves room for rules that can't be analysed.
    pub fn analyze(&self, limit: u64) -> Result<Analysis> {
        analysis::analyze(&self.universe.snapshot().without_history(), limit, &self.resources)
    }

    /// Finds every place, orientation and phase in which one of the `parts` has no effect in the
    /// first step, is hit within so many `generations`, and in the end is whole again in its place.
    /// With no parts, it tries the common catalysts and reflectors. [`Catalyst`] has an example.
    ///
    /// # Errors
    ///
    /// If the game is not on the plane, its rule has B0 or a long range, its fate is unknown, a
    /// part is no still life or oscillator, or `generations` is over 10,000.
    pub fn catalysts(&self, parts: &[Pattern], generations: u64) -> Result<Vec<Catalyst>> {
        let seed = self.universe.snapshot().without_history();
        let rule = seed.rule.clone();
        let search = ReactionSearch::new(seed, None, generations, &self.resources)?;
        let part = |(pattern, number): (&Pattern, usize)| {
            let cells = pattern.cells_under(&rule);
            let unnamed = format!("part {number}");
            Part::catalyst(pattern.name().unwrap_or(&unnamed), &cells, &rule, &self.resources)
        };
        let parts = if parts.is_empty() {
            Part::common_catalysts(&rule, &self.resources)
        } else {
            parts.iter().zip(1..).map(part).collect()
        };
        search.catalysts(parts?)
    }

    /// Saves a picture of the present generation as a PNG. It carries the pattern, so
    /// [`Pattern::load`] can open it again.
    ///
    /// # Errors
    ///
    /// If the name does not end in `.png`, the picture would be over 16,384 pixels a side, or the
    /// file can't be written. A file that was there then stays whole.
    pub fn save_picture(&self, path: impl AsRef<Path>, style: ImageStyle) -> Result<()> {
        let start = self.universe.snapshot();
        let film = Film { start, generations: 0, every: None, resources: self.resources.clone() };
        save_as(path.as_ref(), "png", |writer| {
            image::write_strip(&film, &Description::default(), style, &mut |_| {}, writer)
        })
    }

    /// Saves the next so many `generations` as a GIF that loops, and leaves the game where it is.
    /// More than 300 are shown by skipping some.
    ///
    /// # Errors
    ///
    /// As [`GameOfLife::save_picture`] with `.gif` for the name, or as [`GameOfLife::advance`].
    pub fn save_animation(
        &self,
        path: impl AsRef<Path>,
        generations: u64,
        style: ImageStyle,
    ) -> Result<()> {
        let film = Film {
            start: self.universe.snapshot(),
            generations: generations.min(GENERATION_LIMIT),
            every: Some(Film::usual_spacing(generations)),
            resources: self.resources.clone(),
        };
        save_as(path.as_ref(), "gif", |writer| {
            let rate = FrameRate::default();
            image::write_gif(&film, &Description::default(), style, rate, &mut |_| {}, writer)
        })
    }

    /// Makes a worksheet on which a class works out the next so many `generations` by hand.
    ///
    /// # Errors
    ///
    /// As [`Worksheet::new`].
    pub fn worksheet(&self, generations: u64) -> Result<Worksheet> {
        Worksheet::new(&self.universe.snapshot(), generations, &self.resources)
    }

    /// Prints the same text as [`Display`](fmt::Display). A closed standard output is ignored.
    pub fn print_state(&self) {
        let _ = write!(std::io::stdout().lock(), "{self}");
    }

    fn restart(&mut self, start: Snapshot) -> Result<()> {
        self.universe = Universe::new(start, &self.resources)?;
        Ok(())
    }
}

/// Writes a file whose name must end in `extension`.
fn save_as(
    path: &Path,
    extension: &str,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    if file::extension(path) != extension {
        return Err(Error::invalid(format!("the name should end in .{extension}")).in_file(path));
    }
    file::write_atomically(path, write)
}

impl Pattern {
    /// Returns the pattern after so many generations, under its own rule and in its own universe.
    /// To set threads or memory, or to go on many times, use a [`GameOfLife`].
    ///
    /// # Errors
    ///
    /// As [`GameOfLife::from_pattern`] and [`GameOfLife::advance`].
    pub fn advanced(&self, generations: u64) -> Result<Self> {
        let mut game = GameOfLife::from_pattern(self)?;
        game.advance(generations)?;
        Ok(Self { generation: game.generation(), ..self.with_cells(game.universe.board().cells()) })
    }
}

/// A `!` line with the generation and population, then rows of `.` and `O`: the whole board, or
/// the plane's bounding box. If those are too many, a second `!` line says so in their place.
impl fmt::Display for GameOfLife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let now = self.universe.snapshot();
        match grid::text(&now, None) {
            Ok(grid) => f.write_str(&String::from_utf8_lossy(&grid)),
            Err(error) => writeln!(f, "{}! {error}", grid::heading(&now)),
        }
    }
}

impl fmt::Debug for GameOfLife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameOfLife")
            .field("rule", self.rule())
            .field("generation", &self.generation())
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}

impl Clone for GameOfLife {
    fn clone(&self) -> Self {
        let universe = Universe::from_checked(self.universe.snapshot(), &self.resources);
        Self { universe, resources: self.resources.clone() }
    }
}
