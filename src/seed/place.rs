//! Which universe and rule a seed lands in.

use super::Seed;
use crate::catalogue::Behaviour;
use crate::engine::{Board, Resources, Snapshot};
use crate::life::{Density, Description, Pattern, Rect, Result, Rule, Size, Soup, Space};

/// The side of a soup that has no size, in a headless command.
const HEADLESS_SOUP_SIDE: i64 = 16;

/// What is asked for, and what is at hand, when a seed is placed.
#[derive(Debug, Clone)]
pub struct Placement {
    /// From the command line. These win over the seed's own.
    pub asked_space: Option<Space>,
    pub asked_rule: Option<Rule>,
    /// For a seed that brings none of its own.
    pub space: Space,
    pub rule: Rule,
    /// Whether a built-in pattern that needs room gets the plane in place of `space`.
    pub gives_room: bool,
    /// The torus that would fill the dashboard's board, or `None` for a headless command.
    pub window: Option<Size>,
    pub density: Density,
    pub resources: Resources,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SeedKind {
    Soup,
    BuiltIn(Behaviour),
    /// Cells that the user typed, pasted or opened.
    Own,
}

/// A seed in its universe.
#[derive(Debug, Clone)]
pub struct Start {
    pub snapshot: Snapshot,
    pub kind: SeedKind,
    pub description: Description,
    /// The seed that gives these cells again, if it is short.
    pub source: Option<String>,
    /// What the seed's text was taken to be, such as "RLE".
    pub reading: Option<String>,
    pub warnings: Vec<String>,
}

impl Start {
    /// With nothing to say about where the cells came from.
    pub fn bare(snapshot: Snapshot) -> Self {
        Self {
            snapshot,
            kind: SeedKind::Own,
            description: Description::default(),
            source: None,
            reading: None,
            warnings: Vec::new(),
        }
    }
}

impl Placement {
    pub fn place(&self, seed: &Seed) -> Result<Start> {
        let start = match seed {
            Seed::Soup { number, size } => {
                let size = size.unwrap_or_else(|| self.soup_size());
                self.place_soup(Soup { number: *number, size, density: self.density })?
            }
            Seed::BuiltIn { entry, source } => {
                let can_have_room = self.gives_room && !self.rule_for(None).has_b0();
                let space = (can_have_room && entry.behaviour.needs_room()).then_some(Space::Plane);
                let start =
                    self.place_pattern(&Pattern { space, reading: None, ..entry.pattern() })?;
                Start {
                    kind: SeedKind::BuiltIn(entry.behaviour),
                    source: Some(source.clone()),
                    ..start
                }
            }
            Seed::Pattern { pattern, source } => {
                Start { source: source.clone(), ..self.place_pattern(pattern)? }
            }
        };
        start.snapshot.check(self.resources)?;
        Ok(start)
    }

    fn place_soup(&self, soup: Soup) -> Result<Start> {
        let (space, warning) = self.space_for(None, Some(soup.size.rect()));
        let board = Board::from_soup(space, soup, self.resources)?;
        let mut start = Start::bare(Snapshot { board, rule: self.rule_for(None), generation: 0 });
        start.description.set_name(&soup.to_string());
        start.warnings.extend(warning);
        Ok(Start { kind: SeedKind::Soup, source: Some(soup.to_string()), ..start })
    }

    fn place_pattern(&self, pattern: &Pattern) -> Result<Start> {
        let (space, warning) = self.space_for(pattern.space, pattern.bounds());
        let board = Board::new(space, &pattern.cells, self.resources)?;
        let rule = self.rule_for(pattern.rule());
        // The commands do this silently, since there the torus was asked for by name.
        let has_wrapped = space
            .extent()
            .zip(pattern.bounds())
            .is_some_and(|(size, bounds)| !size.rect().covers(bounds));
        let is_unforeseen = has_wrapped && self.window.is_some() && pattern.space.is_none();
        let warning = warning
            .or(is_unforeseen
                .then(|| format!("cells beyond the {space} have wrapped round its edge")));
        Ok(Start {
            description: pattern.description.clone(),
            reading: pattern.reading.clone(),
            warnings: pattern.warnings.iter().cloned().chain(warning).collect(),
            ..Start::bare(Snapshot { board, rule, generation: pattern.generation })
        })
    }

    /// The torus, or on the plane the window. `None` on the plane for a headless command.
    pub fn whole_board(&self) -> Option<Size> {
        self.asked_space.unwrap_or(self.space).extent().or(self.window)
    }

    fn soup_size(&self) -> Size {
        let torus = self.asked_space.unwrap_or(self.space).extent();
        match self.window {
            Some(window) => torus.unwrap_or(window).middle_third(),
            None => {
                let side = |length: fn(Size) -> i64| {
                    torus.map_or(HEADLESS_SOUP_SIDE, |size| length(size).min(HEADLESS_SOUP_SIDE))
                };
                Size::clamped(side(Size::width), side(Size::height))
            }
        }
    }

    fn rule_for(&self, own: Option<&Rule>) -> Rule {
        self.asked_rule.as_ref().or(own).unwrap_or(&self.rule).clone()
    }

    /// The dashboard moves a seed that is too large for its torus to the plane, with a warning.
    fn space_for(&self, own: Option<Space>, bounds: Option<Rect>) -> (Space, Option<String>) {
        let space = self.asked_space.or(own).unwrap_or(self.space);
        let may_move = self.asked_space.is_none() && self.window.is_some();
        match (space, bounds) {
            (Space::Bounded(size, _), Some(bounds)) if may_move && !size.holds(bounds) => {
                let Rect { width, height, .. } = bounds;
                let why =
                    format!("{width}x{height} does not fit the {size} torus, so this is the plane");
                (Space::Plane, Some(why))
            }
            _ => (space, None),
        }
    }
}
