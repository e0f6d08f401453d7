//! Which universe and rule a seed lands in.

use super::Seed;
use crate::engine::{Board, Resources, Snapshot};
use crate::life::{Density, Description, Rect, Result, Rule, Size, Soup, Space};

/// What is asked for, and what is at hand, when a seed is placed.
#[derive(Debug, Clone)]
pub struct Placement {
    /// From the command line. These win over the seed's own.
    pub asked_space: Option<Space>,
    pub asked_rule: Option<Rule>,
    /// For a seed that brings none of its own.
    pub space: Space,
    pub rule: Rule,
    /// The size of the dashboard's window, or `None` for a headless command.
    pub window: Option<Size>,
    pub density: Density,
    pub resources: Resources,
}

/// A seed in its universe.
#[derive(Debug, Clone)]
pub struct Start {
    pub snapshot: Snapshot,
    pub description: Description,
    /// The seed that gives these cells again, if it is short.
    pub source: Option<String>,
    pub is_soup: bool,
    pub notices: Vec<String>,
}

impl Placement {
    pub fn place(&self, seed: &Seed) -> Result<Start> {
        let mut notices = Vec::new();
        let rule =
            |own: Option<&Rule>| self.asked_rule.as_ref().or(own).unwrap_or(&self.rule).clone();
        let start = match seed {
            Seed::Soup { number, size } => {
                let size = size.unwrap_or_else(|| self.soup_size());
                let soup = Soup { number: *number, size, density: self.density };
                let space = self.space_for(None, Some(size.rect()), &mut notices);
                let board = Board::from_soup(space, soup, self.resources)?;
                let mut description = Description::default();
                description.set_name(&soup.to_string());
                let snapshot = Snapshot { board, rule: rule(None), generation: 0 };
                Start {
                    snapshot,
                    description,
                    source: Some(soup.to_string()),
                    is_soup: true,
                    notices,
                }
            }
            Seed::Pattern { pattern, source } => {
                notices.extend(pattern.warnings().map(str::to_owned));
                let space = self.space_for(pattern.space, pattern.bounds(), &mut notices);
                let board = Board::new(space, &pattern.cells, self.resources)?;
                let snapshot =
                    Snapshot { board, rule: rule(pattern.rule()), generation: pattern.generation };
                Start {
                    snapshot,
                    description: pattern.description.clone(),
                    source: source.clone(),
                    is_soup: false,
                    notices,
                }
            }
        };
        start.snapshot.check(self.resources)?;
        Ok(start)
    }

    fn soup_size(&self) -> Size {
        match self.window {
            Some(window) => {
                self.asked_space.unwrap_or(self.space).torus().unwrap_or(window).middle_third()
            }
            None => {
                let room = self.asked_space.and_then(Space::torus).unwrap_or(Size::clamped(16, 16));
                Size::clamped(room.width().min(16), room.height().min(16))
            }
        }
    }

    fn space_for(
        &self,
        own: Option<Space>,
        bounds: Option<Rect>,
        notices: &mut Vec<String>,
    ) -> Space {
        let space = self.asked_space.or(own).unwrap_or(self.space);
        let may_move = self.asked_space.is_none() && self.window.is_some();
        match (space, bounds) {
            (Space::Torus(size), Some(bounds)) if may_move && !size.holds(bounds) => {
                notices.push(format!(
                    "{}x{} does not fit the {size} torus, so this is the plane",
                    bounds.width, bounds.height
                ));
                Space::Plane
            }
            _ => space,
        }
    }
}
