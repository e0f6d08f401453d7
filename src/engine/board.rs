//! A [`Board`] holds the cells of a universe at one moment: in a bitmap if the universe is bounded,
//! and otherwise in a quadtree. It never changes, so any number of threads and checkpoints can
//! share it.

use std::sync::Arc;

use super::Resources;
use super::bitmap::Bitmap;
use crate::life::Soup;
use crate::life::cells::LAYER_WEIGHTS;
use crate::life::{Cells, Error, Neighbourhood, Point, Rect, Result, Space, Topology, Tube};

/// The cells of a universe at one moment. A board is immutable, and costs nothing to clone.
#[derive(Debug, Clone, PartialEq)]
pub enum Board {
    /// A board with a width and a height, as a bitmap with its edges.
    Bounded(Arc<Bitmap>, Topology),
    /// A board that is endless in one direction.
    Tube(Cells, Tube),
    /// The infinite plane.
    Plane(Cells),
}

impl Board {
    /// Puts `cells` on a new board. Cells that the space [does not hold](Space::check_holds) are
    /// refused.
    pub fn new(space: Space, cells: &Cells, resources: &Resources) -> Result<Self> {
        let mut board = match space {
            Space::Plane => return Ok(Self::Plane(cells.clone())),
            Space::Tube(tube) => Self::Tube(Cells::default(), tube),
            Space::Bounded(size, topology) => {
                Self::check_budget(space, 2, resources.clone())?;
                Self::Bounded(Arc::new(Bitmap::new(size)?), topology)
            }
        };
        board.paint(cells, true).map(|()| board)
    }

    /// Makes a board of cells that come from a run in this `space`, and so need no checking.
    pub(super) fn of_cells(space: Space, cells: Cells) -> Self {
        match space {
            Space::Plane => Self::Plane(cells),
            Space::Tube(tube) => Self::Tube(cells, tube),
            Space::Bounded(size, topology) => {
                let mut bitmap = Bitmap::empty(size);
                bitmap.paint_cells(&cells, true);
                Self::Bounded(Arc::new(bitmap), topology)
            }
        }
    }

    /// Refuses a bounded board if this many `bitmaps` of its size would not fit in the memory
    /// budget. Stepping takes at least two, one to read and one to write. Any other space passes.
    pub(super) fn check_budget(
        space: Space,
        bitmaps: usize,
        Resources { memory, .. }: Resources,
    ) -> Result<()> {
        match bitmaps * space.extent().map_or(0, Bitmap::bytes) {
            needed if needed <= memory.bytes() => Ok(()),
            needed => Err(Error::limit(format!(
                "a {space} needs {} MiB, which is past {memory}",
                needed.div_ceil(1 << 20)
            ))),
        }
    }

    /// Makes a board with the random cells of `soup`. On a bounded board they are written straight
    /// into the bitmap, without building a quadtree first.
    pub fn from_soup(space: Space, soup: Soup, resources: &Resources) -> Result<Self> {
        let Space::Bounded(size, topology) = space else {
            return Self::new(space, &soup.cells()?, resources);
        };
        Self::check_budget(space, 2, resources.clone())?;
        space.check_holds(soup.size.rect())?;
        let mut bitmap = Bitmap::new(size)?;
        soup.words().for_each(|(start, word)| bitmap.paint(start, word, true));
        Ok(Self::Bounded(Arc::new(bitmap), topology))
    }

    /// Returns the universe that the cells are in.
    pub fn space(&self) -> Space {
        match self {
            Self::Bounded(bitmap, topology) => Space::Bounded(bitmap.size(), *topology),
            Self::Tube(_, tube) => Space::Tube(*tube),
            Self::Plane(_) => Space::Plane,
        }
    }

    /// Returns the part of `window` that lies on the board, or `None` if no part does. On the plane
    /// and on a plain torus, which is treated as repeating for ever, that is the whole window.
    pub fn clip(&self, window: Rect) -> Option<Rect> {
        let space = self.space();
        if space.has_a_rim() { window.intersection(space.rect()) } else { Some(window) }
    }

    /// Returns the number of cells that are not in state 0.
    pub fn population(&self) -> u128 {
        match self {
            Self::Bounded(bitmap, _) => bitmap.population().into(),
            Self::Plane(cells) | Self::Tube(cells, _) => cells.population(),
        }
    }

    /// Returns the smallest rectangle that holds the cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Bounded(bitmap, _) => bitmap.bounds(),
            Self::Plane(cells) | Self::Tube(cells, _) => cells.bounds(),
        }
    }

    /// Returns roughly the memory that keeping this board takes.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Bounded(bitmap, _) => Bitmap::bytes(bitmap.size()) * bitmap.layers().count(),
            Self::Plane(cells) | Self::Tube(cells, _) => cells.bytes(),
        }
    }

    /// Returns whether the cell at `point` is in any state other than 0.
    pub fn is_alive(&self, point: Point) -> bool {
        match self {
            _ if !self.space().has(point) => false,
            Self::Bounded(bitmap, _) => bitmap.word(self.space().wrap(point)) & 1 == 1,
            Self::Plane(cells) | Self::Tube(cells, _) => cells.contains(point),
        }
    }

    /// Returns a board for each binary digit of the cells' states less one, lowest first. The list
    /// is empty if no cell is in a state above 1. See [`Cells`].
    pub fn state_bits(&self) -> Vec<Self> {
        match self {
            Self::Bounded(bitmap, topology) => {
                let state_bits = bitmap.layers().skip(1).cloned();
                state_bits.map(|bit| Self::Bounded(Arc::new(bit), *topology)).collect()
            }
            Self::Plane(cells) | Self::Tube(cells, _) => {
                cells.state_bits().iter().cloned().map(Self::Plane).collect()
            }
        }
    }

    /// Returns the state of a cell. On a torus, a point past an edge wraps round.
    pub fn state(&self, point: Point) -> u8 {
        match self {
            _ if !self.is_alive(point) => 0,
            Self::Bounded(bitmap, _) => {
                let point = self.space().wrap(point);
                let layers = bitmap.layers().zip(LAYER_WEIGHTS);
                layers.map(|(layer, weight)| (layer.word(point) & 1) as u8 * weight).sum()
            }
            Self::Plane(cells) | Self::Tube(cells, _) => cells.state(point),
        }
    }

    /// Returns the 3×3 block of cells around `point`, looking across joined edges. For a point that
    /// is off the board it is empty, except that on the plane the point may lie one cell beyond the
    /// limit of the coordinates.
    pub fn neighbourhood(&self, point: Point) -> Neighbourhood {
        let space = self.space();
        let point = self.space().wrap(point);
        let places = if space == Space::Plane { Rect::PLANE.grown(1) } else { space.rect() };
        if !places.contains(point) {
            return Neighbourhood::default();
        }
        Neighbourhood::from_fn(|offset| {
            space.resolve(point + offset).is_some_and(|it| self.is_alive(it))
        })
    }

    /// Returns all the cells as a quadtree. For a bounded board that takes time and memory.
    pub fn cells(&self) -> Cells {
        match self {
            Self::Bounded(bitmap, _) => bitmap.cells_in(bitmap.size().rect()),
            Self::Plane(cells) | Self::Tube(cells, _) => cells.clone(),
        }
    }

    /// Returns the cells in `window`, which on a torus may lie over the edge.
    pub fn cells_in(&self, window: Rect) -> Cells {
        match self {
            Self::Bounded(bitmap, _) => {
                self.clip(window).map_or_else(Cells::default, |it| bitmap.cells_in(it))
            }
            Self::Plane(cells) | Self::Tube(cells, _) if window.covers(self.space().rect()) => {
                cells.clone()
            }
            Self::Plane(cells) | Self::Tube(cells, _) => cells.intersection(&Cells::filled(window)),
        }
    }

    /// Returns this board with `cells` brought to life or killed.
    pub fn painted(&self, cells: &Cells, alive: bool) -> Result<Self> {
        let mut board = self.clone();
        board.paint(cells, alive).map(|()| board)
    }

    /// Brings `cells` to life or kills them. Other boards that share its memory stay as they are.
    pub fn paint(&mut self, cells: &Cells, alive: bool) -> Result<()> {
        cells.bounds().map_or(Ok(()), |bounds| self.space().check_holds(bounds))?;
        match self {
            Self::Bounded(bitmap, _) => Arc::make_mut(bitmap).paint_cells(cells, alive),
            Self::Tube(old, _) | Self::Plane(old) => *old = old.painted(cells, alive),
        }
        Ok(())
    }
}
