//! Changing the size of the board, and how its edges are joined.

use crate::config::BoardChoice;
use crate::dashboard::edge_kinds::{self, EDGE_KINDS};
use crate::dashboard::simulation::loader::Load;
use crate::dashboard::state::{App, Purpose};
use crate::life::text::quoted;
use crate::life::{Axis, Edges, Error, Result, Size, Space, Topology, Tube};
use crate::seed::{Placement, Seed, space_filling};

/// A shifted torus that is chosen by name is shifted by one part in this many of its width.
const SHIFT_PARTS: i64 = 4;

impl App {
    /// The edges stay as they are.
    pub(super) fn change_size(&mut self, text: &str) -> Result<()> {
        let topology = self.timeline.space().topology().unwrap_or(self.settings.edges.into());
        self.change_universe(text.parse::<BoardChoice>()?.joined(topology)?);
        Ok(())
    }

    /// `text` is the start of one of [`EDGE_KINDS`], or a rule's suffix.
    pub(super) fn change_edges(&mut self, text: &str) -> Result<()> {
        let choice = match edge_kinds::row_named(text) {
            Some(row) => self.board_with(EDGE_KINDS[row].0)?,
            None if text.contains(|c: char| c.is_ascii_digit()) => {
                BoardChoice::Fixed(Space::from_suffix(text.trim_start_matches(':'))?)
            }
            None => return Err(Error::invalid(format!("{} is no kind of edge", quoted(text)))),
        };
        let is_refitted =
            edge_kinds::row_named(text).is_some() && self.timeline.run().is_unedited_soup();
        if is_refitted && !self.has_room(choice) {
            let placement =
                Placement { space: choice.space(self.layout.window()), ..self.placement() };
            self.jobs
                .load(Load::Seed(Seed::random_soup(None), placement), Purpose::NewSoupOn(choice));
        } else {
            self.change_universe(choice);
        }
        Ok(())
    }

    fn has_room(&self, choice: BoardChoice) -> bool {
        let space = choice.space(self.layout.window());
        self.timeline.scene().bounds.is_none_or(|bounds| space.has_room_for(bounds))
    }

    /// A board keeps a size that somebody chose, or that the user's own cells need.
    fn board_with(&self, kind: &str) -> Result<BoardChoice> {
        let run = self.timeline.run();
        // A shifted torus and the tubes need room for a frame, as dead edges do.
        let edges = kind.parse().unwrap_or(Edges::Dead);
        let may_refit = run.is_cut_to_the_window
            && (run.is_unedited_soup() || self.has_room(BoardChoice::Window(edges)));
        let kept_size = match self.timeline.space() {
            Space::Tube(tube) => Some(Size::clamped(self.layout.window().width() - 2, tube.side)),
            space => space.extent().filter(|_| !may_refit),
        };
        let fitted_size = space_filling(self.layout.window(), edges).extent();
        let size = kept_size.or(fitted_size).unwrap_or(self.layout.window());
        let longer_side = size.width().max(size.height()) as u64;
        let tube = |is_joined| {
            Space::Tube(Tube { across: Axis::Y, side: size.height().min(Tube::WIDEST), is_joined })
        };
        Ok(BoardChoice::Fixed(match kind {
            "tube" => tube(true),
            "strip" => tube(false),
            "shifted" => Space::bounded(
                size,
                Topology::Shifted { along: Axis::X, by: (size.width() / SHIFT_PARTS).max(1) },
            )?,
            _ if kept_size.is_none() => return Ok(BoardChoice::Window(edges)),
            "sphere" => Space::bounded(Size::new(longer_side, longer_side)?, Topology::Sphere)?,
            _ => Space::bounded(size, edges.into())?,
        }))
    }
}
