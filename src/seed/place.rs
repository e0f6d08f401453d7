//! Chooses the universe and the rule for a seed, and puts its cells there.
//!
//! What the command line asks for comes first, then what the seed brings with it, and last the
//! defaults in the `Placement`. In the dashboard those are the board and the rule that the user
//! chose.
//!
//! A *headless* command is one that runs without the dashboard, and so has no window to fill.

use std::ops::Range;

use super::Seed;
use crate::catalogue::Behaviour;
use crate::engine::{Board, Resources, Snapshot};
use crate::format::marks;
use crate::format::{Answer, ReadOptions, ReadingChoice};
use crate::life::{
    Axis, Cells, Density, Description, Edges, Error, Pattern, PatternFrame, Puzzle, Rect, Result,
    Rule, Size, Soup, Space, Topology, Tube,
};
use crate::note::Note;

/// A soup that names no number gets one of these, which are short enough to type.
pub const SOUP_NUMBERS: Range<u64> = 1..1_000_000;
/// The side of a soup that has no size, in a headless command.
const HEADLESS_SOUP_SIDE: i64 = 16;

/// What the command line says about the universe. Each part that is given overrides that part of
/// the universe that the seed names.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct AskedSpace {
    /// A complete universe: the plane, or the one that the suffix of a rule names, as in
    /// `B3/S23:T20,20`. `size` and `edges` are applied on top of it.
    pub whole: Option<Space>,
    /// The size of the board.
    pub size: Option<Size>,
    /// The kind of its edges.
    pub edges: Option<Edges>,
}

/// Returns the board with these edges that fills a `window`. Any board but a torus is made a little
/// smaller, to leave room for the frame that shows how its edges are joined. A sphere is square.
pub fn space_filling(window: Size, edges: Edges) -> Space {
    let (width, height) = (window.width() - 2, window.height() - 4);
    let size = match edges {
        Edges::Torus => window,
        Edges::Sphere => Size::clamped(width.min(height), width.min(height)),
        _ => Size::clamped(width, height),
    };
    Space::Bounded(size, edges.into())
}

/// The settings with which a seed is placed: what the user has asked for, and what to fall back on
/// where neither the user nor the seed says anything.
#[derive(Debug, Clone)]
pub struct Placement {
    /// The universe that the command line asks for, which wins over the seed's own.
    pub asked_space: AskedSpace,
    /// The rule that the user asks for, which wins over the seed's own.
    pub asked_rule: Option<Rule>,
    /// The universe for a seed that brings none of its own.
    pub space: Space,
    /// The rule for a seed that brings none of its own.
    pub rule: Rule,
    /// The edges for a board whose size is asked for, if `space` is the plane.
    pub edges: Edges,
    /// Whether a built-in pattern that spreads, such as a gun, gets the plane in place of `space`.
    pub gives_room: bool,
    /// Whether the user has chosen the size of `space`, even if that is just the window's.
    pub has_a_chosen_size: bool,
    /// The size of the torus that would fill the dashboard's board, or `None` for a headless
    /// command.
    pub window: Option<Size>,
    /// The number for a soup that names none.
    pub soup_number: u64,
    /// The share of a soup's cells that are alive.
    pub density: Density,
    /// What reading and running the seed may use.
    pub resources: Resources,
}

/// Where the cells of a seed come from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SeedKind {
    /// Random cells.
    Soup,
    /// A pattern of the catalogue, which does this.
    BuiltIn(Behaviour),
    /// Cells that the user typed, pasted or opened.
    Own,
}

/// A seed that has been put into its universe and is ready to run, with what is known about where
/// it came from.
#[derive(Debug, Clone)]
pub struct Start {
    /// The cells in their universe, with the rule.
    pub snapshot: Snapshot,
    /// Where the cells come from.
    pub kind: SeedKind,
    /// The name and the comments.
    pub description: Description,
    /// The seed that gives these cells again, if it is short.
    pub source: Option<String>,
    /// Whether the cells were in the seed's text itself, and not in a file that it names.
    pub is_spelt_out: bool,
    /// What the seed's text was taken to be, such as "RLE".
    pub reading: Option<String>,
    /// What else can be had from the text by asking. It is empty, or starts with these cells.
    pub alternatives: Vec<Answer>,
    /// What is worth telling the user about it.
    pub notes: Vec<Note>,
    /// The puzzle that starts with these cells, if the seed is one.
    pub puzzle: Option<Box<Puzzle>>,
}

impl Start {
    /// Makes a start that says nothing about where its cells came from.
    pub fn bare(snapshot: Snapshot) -> Self {
        Self {
            snapshot,
            kind: SeedKind::Own,
            description: Description::default(),
            source: None,
            is_spelt_out: false,
            reading: None,
            alternatives: Vec::new(),
            notes: Vec::new(),
            puzzle: None,
        }
    }
}

impl Placement {
    /// Returns the options for reading a seed that is to be placed in this way.
    pub fn read_options(&self, choice: ReadingChoice) -> ReadOptions<'_> {
        ReadOptions {
            choice: ReadingChoice { rule: choice.rule.or(self.asked_rule.clone()), ..choice },
            rule_at_hand: Some(&self.rule),
            board: self.chosen_size(),
            folder: None,
            allowance: self.resources.allowance(),
        }
    }

    /// Returns the size of the board, if the user has chosen one.
    fn chosen_size(&self) -> Option<Size> {
        let space = self.as_asked(self.space).ok()?;
        space.extent().filter(|_| !self.fills_the_window(space))
    }

    /// Returns whether `space` has its size only because that fills the window.
    fn fills_the_window(&self, space: Space) -> bool {
        let AskedSpace { whole, size, .. } = self.asked_space;
        let is_chosen = self.has_a_chosen_size || whole.is_some() || size.is_some();
        let filling = self.window.zip(space.edges()).filter(|_| !is_chosen);
        filling.is_some_and(|(window, edges)| space == space_filling(window, edges))
    }

    /// Puts `seed` into its universe, under its rule.
    pub fn place(&self, seed: &Seed) -> Result<Start> {
        let mut start = match seed {
            Seed::Soup { number, size } => {
                let size = size.map_or_else(|| self.soup_size(), Ok)?;
                self.place_soup(Soup {
                    number: number.unwrap_or(self.soup_number),
                    size,
                    density: self.density,
                })?
            }
            Seed::BuiltIn { entry, source } => {
                let pattern = entry.pattern();
                // Under a rule with B0 (birth with no neighbours), the cells of a bounded board
                // mean something else on the plane, so the pattern is not moved there.
                let can_have_room = self.gives_room && !self.rule_for(pattern.rule()).has_b0();
                let space = (can_have_room && entry.behaviour.needs_room()).then_some(Space::Plane);
                let start = self.place_pattern(&Pattern { space, format_name: None, ..pattern })?;
                Start {
                    kind: SeedKind::BuiltIn(entry.behaviour),
                    source: Some(source.clone()),
                    ..start
                }
            }
            Seed::Puzzle { puzzle, source } => {
                puzzle.check_the_answer(&self.resources)?;
                Start {
                    source: source.clone(),
                    reading: Some("a puzzle".into()),
                    puzzle: Some(puzzle.clone()),
                    ..self.place_pattern(&puzzle.pattern())?
                }
            }
            Seed::Pattern { pattern, source, alternatives, is_spelt_out, is_a_list } => {
                // Only a short line has a source, and so can have been typed.
                let start = if *is_a_list || (*is_spelt_out && source.is_some()) {
                    self.place_typed_cells(pattern, *is_a_list)?
                } else {
                    self.place_pattern(pattern)?
                };
                Start {
                    is_spelt_out: *is_spelt_out,
                    source: source.clone(),
                    alternatives: alternatives.clone(),
                    ..start
                }
            }
        };
        start.snapshot.check(&self.resources)?;
        start.notes.extend(Note::on_rule(&start.snapshot.rule));
        Ok(start)
    }

    fn place_soup(&self, soup: Soup) -> Result<Start> {
        let (space, note) = self.space_for(None, Some(soup.size.rect()))?;
        let board = Board::from_soup(space, soup, &self.resources)?;
        let mut start = Start::bare(Snapshot { board, rule: self.rule_for(None), generation: 0 });
        start.description.set_name(&soup.to_string());
        start.notes.extend(note);
        Ok(Start { kind: SeedKind::Soup, source: Some(soup.to_string()), ..start })
    }

    /// Places a pattern that has been typed. In the dashboard its cells keep their coordinates if
    /// the board's size is only that of the window: the board grows to hold them, or gives way to
    /// the plane if they are very far out. A list of cells never leaves a board that the user has
    /// sized.
    fn place_typed_cells(&self, pattern: &Pattern, is_a_list: bool) -> Result<Start> {
        if self.window.is_none() || pattern.space.is_some() {
            return self.place_pattern(pattern);
        }
        let space = self.as_asked(self.space)?;
        let bounds = pattern.cells_on(space, &self.rule_for(pattern.rule())).bounds();
        let Some(bounds) = bounds.filter(|&it| !space.rect().covers(it)) else {
            return self.place_pattern(pattern);
        };
        if self.fills_the_window(space) {
            let larger = grown_to_hold(space, bounds);
            let asked_space =
                AskedSpace { whole: larger.or(Some(Space::Plane)), ..AskedSpace::default() };
            let mut start = Self { asked_space, ..self.clone() }.place_pattern(pattern)?;
            let moved = Note::MovedToThePlane { board: space, bounds };
            start.notes.push(larger.map_or(moved, Note::Grown));
            Ok(start)
        } else if is_a_list && space.check_holds(bounds).is_err() {
            Err(Error::invalid(format!("these cells do not fit: {}", space.coordinates_in_words())))
        } else {
            self.place_pattern(pattern)
        }
    }

    fn place_pattern(&self, pattern: &Pattern) -> Result<Start> {
        let rule = self.rule_for(pattern.rule());
        let framed = self.on_a_board_of_its_own_size(pattern)?;
        let pattern = framed.as_ref().unwrap_or(pattern);
        let cells = pattern.cells_on(self.as_asked(pattern.space.unwrap_or(self.space))?, &rule);
        let (space, note) = self.space_for(pattern.space, cells.bounds())?;
        let cells = against_the_background(cells, pattern, &rule, space)?;
        let board = Board::new(space, &cells, &self.resources)?;
        // Cells beyond the edge of a torus wrap round. That gets a note only in the dashboard,
        // and only if the pattern names no universe. In a headless command the torus was asked for.
        let has_wrapped = space
            .extent()
            .zip(cells.bounds())
            .is_some_and(|(size, bounds)| !size.rect().covers(bounds));
        let is_unforeseen = has_wrapped && self.window.is_some() && pattern.space.is_none();
        let notes = [
            pattern.is_blank.then_some(Note::Blank),
            note,
            is_unforeseen.then_some(Note::Wrapped(space)),
        ];
        // The cells lose their history under a rule that has none, and may then start further in.
        let mut description = pattern.description.clone();
        if let Some(bounds) = pattern.bounds().filter(|_| pattern.cells.highest_state() > 1) {
            marks::recount_labels(&mut description, bounds.corner(), &pattern.cells_under(&rule));
        }
        Ok(Start {
            description,
            reading: pattern.format_name.clone(),
            notes: notes.into_iter().flatten().collect(),
            ..Start::bare(Snapshot { board, rule, generation: pattern.generation })
        })
    }

    /// Returns `pattern` on a board that is as large as its frame, if a command asks for edges and
    /// nothing else gives a size.
    fn on_a_board_of_its_own_size(&self, pattern: &Pattern) -> Result<Option<Pattern>> {
        let AskedSpace { whole: None, size: None, edges: Some(edges) } = self.asked_space else {
            return Ok(None);
        };
        let has_no_size =
            self.window.is_none() && pattern.space.unwrap_or(self.space) == Space::Plane;
        let Some(PatternFrame { rect, .. }) = pattern.frame.filter(|_| has_no_size) else {
            return Ok(None);
        };
        let size = Size::new(rect.width as u64, rect.height as u64)?;
        Ok(Some(Pattern {
            space: Some(Space::bounded(size, edges.into())?),
            frame: Some(PatternFrame { rect, is_fixed: false }),
            ..pattern.clone()
        }))
    }

    /// Returns the size of the board. For the plane or a tube it returns as much of the window as
    /// fits, or `None` in a headless command. It also returns `None` if `as_asked` fails.
    pub fn whole_board(&self) -> Option<Size> {
        let space = self.as_asked(self.space).ok()?;
        space.extent().or(self.window.map(|window| space.limited(window)))
    }

    /// Returns the size for a soup that names none.
    fn soup_size(&self) -> Result<Size> {
        let space = self.as_asked(self.space)?;
        // Only the dashboard has a window, and only there does the size follow the board.
        Ok(match self.window.and(self.whole_board()) {
            Some(board) => board.middle_third(),
            None => space.limited(Size::clamped(HEADLESS_SOUP_SIDE, HEADLESS_SOUP_SIDE)),
        })
    }

    /// Returns `space`, with whatever the command line says in place of its own size and edges.
    ///
    /// `--plane` or the suffix of `--rule` replaces the whole space. Then `--size` replaces its
    /// size, and `--edges` its edges. The plane has no edges of its own, so with `--size` alone it
    /// gets the default ones. A tube, which is bounded on one axis only, can take other edges
    /// without a size.
    pub fn as_asked(&self, space: Space) -> Result<Space> {
        let AskedSpace { whole, size, edges } = self.asked_space;
        let space = whole.unwrap_or(space);
        // Asking for the edges that it has changes nothing, so that any shift in them is kept.
        let edges = edges.filter(|&edges| Some(edges) != space.edges());
        let topology = edges.map(Into::into).or(space.topology()).unwrap_or(self.edges.into());
        // A board that merely fills the window does not keep its size, because other edges may need
        // another size to fill it.
        let own_size = space.extent().filter(|_| !self.fills_the_window(space));
        match (size.or(own_size), edges, self.window) {
            (Some(size), ..) => Space::bounded(size, topology),
            (None, None, _) => Ok(space),
            (None, Some(edges @ (Edges::Torus | Edges::Dead)), _)
                if let Space::Tube(tube) = space =>
            {
                Ok(Space::Tube(Tube { is_joined: edges == Edges::Torus, ..tube }))
            }
            (None, Some(edges), Some(window)) => Ok(space_filling(window, edges)),
            (None, Some(edges), None) => {
                Err(Error::invalid(format!("--edges {edges} needs a size: add --size WxH")))
            }
        }
    }

    fn rule_for(&self, own: Option<&Rule>) -> Rule {
        self.asked_rule.as_ref().or(own).unwrap_or(&self.rule).clone()
    }

    /// Chooses the universe for a seed, and returns it with any note. `own` is the universe that
    /// the seed names, and `bounds` encloses its cells. A torus holds any cells that are not too
    /// far apart, since they wrap round. Other boards hold only the cells within their edges. If
    /// the board can't hold the seed, and neither the seed nor the command line has asked for it,
    /// the dashboard uses the plane instead.
    fn space_for(&self, own: Option<Space>, bounds: Option<Rect>) -> Result<(Space, Option<Note>)> {
        let space = self.as_asked(own.unwrap_or(self.space))?;
        let may_move =
            own.is_none() && self.asked_space == AskedSpace::default() && self.window.is_some();
        let Some(bounds) = bounds.filter(|&it| may_move && space.check_holds(it).is_err()) else {
            return Ok((space, None));
        };
        Ok((Space::Plane, Some(Note::MovedToThePlane { board: space, bounds })))
    }
}

/// Returns the bounded board `space`, enlarged about the origin until it holds `bounds` with a
/// margin. Returns `None` if it would be too large to watch.
fn grown_to_hold(space: Space, bounds: Rect) -> Option<Space> {
    const MARGIN: i64 = 4;
    const LONGEST_SIDE: i64 = 4096;
    let board = space.rect();
    let topology = space.topology()?;
    let side = |axis: Axis| {
        let ends = |rect: Rect| (axis.of(rect.corner()), axis.of(rect.corner()) + axis.side(rect));
        let (start, end) = ends(board);
        let (first, past) = ends(bounds);
        let needed = (-first).max(past).saturating_add(MARGIN).saturating_mul(2);
        if first >= start && past <= end {
            Some(axis.side(board))
        } else {
            Some(needed).filter(|&it| it <= LONGEST_SIDE)
        }
    };
    let (width, height) = (side(Axis::X)?, side(Axis::Y)?);
    let size = match topology {
        Topology::Sphere => Size::clamped(width.max(height), width.max(height)),
        _ => Size::clamped(width, height),
    };
    Some(Space::Bounded(size, topology))
}

/// Returns the `cells` of `pattern` as they are to be put into `space`, to run under `rule`.
///
/// Under B0 a bounded board holds the true cells, and any other universe those that differ from the
/// background. So a pattern that goes from one kind to the other under its own rule becomes its
/// opposite if the background is alive.
fn against_the_background(
    cells: Cells,
    pattern: &Pattern,
    rule: &Rule,
    space: Space,
) -> Result<Cells> {
    let is_alive = pattern.rule() == Some(rule) && rule.is_background_alive(pattern.generation);
    match pattern.space.filter(|_| is_alive).map(|own| (own, own.extent(), space.extent())) {
        Some((own, Some(_), None)) => Ok(own.opposite_of(&cells)),
        Some((_, None, Some(_))) => {
            cells.bounds().map_or(Ok(()), |bounds| space.check_holds(bounds))?;
            Ok(space.opposite_of(&cells))
        }
        _ => Ok(cells),
    }
}
