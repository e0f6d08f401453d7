use std::sync::Arc;

use super::torus::{Bitmap, Torus};
use super::{Backend, Resources};
use crate::life::cells::{LAYER_WEIGHTS, Leaf, Node};
use crate::life::{Cells, Neighbourhood, Point, Rect, Result, Soup, Space, Topology, Tube};

/// The cells of a universe at one moment. Immutable, and free to clone.
#[derive(Debug, Clone, PartialEq)]
pub enum Board {
    Bounded(Arc<Bitmap>, Topology),
    Tube(Cells, Tube),
    Plane(Cells),
}

impl Board {
    /// Cells that the space [does not hold](Space::check_holds) are refused.
    pub fn new(space: Space, cells: &Cells, resources: Resources) -> Result<Self> {
        let empty = match space {
            Space::Plane => return Ok(Self::Plane(cells.clone())),
            Space::Tube(tube) => Self::Tube(Cells::default(), tube),
            Space::Bounded(size, topology) => {
                Torus::check_budget(size, topology, resources)?;
                Self::Bounded(Arc::new(Bitmap::new(size)?), topology)
            }
        };
        empty.painted(cells, true)
    }

    pub fn from_soup(space: Space, soup: Soup, resources: Resources) -> Result<Self> {
        let Space::Bounded(size, topology) = space else {
            return Self::new(space, &soup.cells()?, resources);
        };
        Torus::check_budget(size, topology, resources)?;
        space.check_holds(soup.size.rect())?;
        let mut bitmap = Bitmap::new(size)?;
        soup.words().for_each(|(start, word)| bitmap.paint(start, word, true));
        Ok(Self::Bounded(Arc::new(bitmap), topology))
    }

    pub fn space(&self) -> Space {
        match self {
            Self::Bounded(bitmap, topology) => Space::Bounded(bitmap.size(), *topology),
            Self::Tube(_, tube) => Space::Tube(*tube),
            Self::Plane(_) => Space::Plane,
        }
    }

    /// The part of `window` that has cells, or on a torus stands for some.
    fn clip(&self, window: Rect) -> Option<Rect> {
        let space = self.space();
        if space.has_a_rim() { window.intersection(space.rect()) } else { Some(window) }
    }

    pub fn population(&self) -> u128 {
        match self {
            Self::Bounded(bitmap, _) => bitmap.population().into(),
            Self::Plane(cells) | Self::Tube(cells, _) => cells.population(),
        }
    }

    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Bounded(bitmap, _) => bitmap.bounds(),
            Self::Plane(cells) | Self::Tube(cells, _) => cells.bounds(),
        }
    }

    /// Roughly the memory that keeping this board takes.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Bounded(bitmap, _) => Bitmap::bytes(bitmap.size()) * bitmap.layers().count(),
            Self::Plane(cells) | Self::Tube(cells, _) => {
                let layers = std::iter::once(cells).chain(cells.planes());
                layers.map(|layer| layer.extent().distinct_nodes * Node::BYTES).sum()
            }
        }
    }

    /// How much of [`Board::bytes`] is known to be shared with `other`.
    pub fn bytes_shared_with(&self, other: &Self) -> usize {
        match (self, other) {
            (Self::Bounded(bitmap, _), Self::Bounded(other, _)) => bitmap.bytes_shared_with(other),
            _ => 0,
        }
    }

    pub fn is_alive(&self, point: Point) -> bool {
        match self {
            _ if !self.space().has(point) => false,
            Self::Bounded(bitmap, _) => bitmap.word(self.space().wrap(point)) & 1 == 1,
            Self::Plane(cells) | Self::Tube(cells, _) => cells.contains(point),
        }
    }

    /// A board for each plane of the cells' states, lowest first. See [`Cells`].
    pub fn planes(&self) -> Vec<Self> {
        match self {
            Self::Bounded(bitmap, topology) => bitmap
                .layers()
                .skip(1)
                .map(|it| Self::Bounded(Arc::new(it.clone()), *topology))
                .collect(),
            Self::Plane(cells) | Self::Tube(cells, _) => {
                cells.planes().iter().cloned().map(Self::Plane).collect()
            }
        }
    }

    pub fn state(&self, point: Point) -> u8 {
        match self {
            _ if !self.is_alive(point) => 0,
            Self::Bounded(bitmap, _) => {
                let (point, weights) = (self.space().wrap(point), LAYER_WEIGHTS);
                bitmap
                    .layers()
                    .zip(weights)
                    .map(|(layer, weight)| (layer.word(point) & 1) as u8 * weight)
                    .sum()
            }
            Self::Plane(cells) | Self::Tube(cells, _) => cells.state(point),
        }
    }

    pub fn neighbourhood(&self, point: Point) -> Neighbourhood {
        let (space, point) = (self.space(), self.space().wrap(point));
        let places = if space == Space::Plane { Rect::PLANE.grown(1) } else { space.rect() };
        if !places.contains(point) {
            return Neighbourhood::default();
        }
        Neighbourhood::from_fn(|offset| {
            space.resolve(point + offset).is_some_and(|it| self.is_alive(it))
        })
    }

    /// A live cell that is about as near to `point` as any. On a torus it is given by the
    /// coordinates that are nearest to `point`, which may lie over the edge.
    pub fn live_cell_near(&self, point: Point) -> Option<Point> {
        /// A window is searched in 2^this squares a side, so its cost does not follow its area.
        const DETAIL: u32 = 4;
        let world = self.space().cells_around(point);
        let nearest_in = |centre: Point, level: u32| {
            let window = Rect::new(centre, 1, 1).grown((1 << level) - 1).intersection(world)?;
            let distance =
                |cell: Point| ((cell.x - point.x) as f64).hypot((cell.y - point.y) as f64);
            let mut nearest: Option<Point> = None;
            self.count_by_square(window, level.saturating_sub(DETAIL), |cell, _| {
                nearest = nearest.filter(|&old| distance(old) <= distance(cell)).or(Some(cell));
            });
            nearest
        };
        // Ever wider windows find an occupied square, and ever narrower ones a cell in it.
        let (mut cell, mut level) =
            (0..62).find_map(|level| Some((nearest_in(point, level)?, level)))?;
        while level > DETAIL {
            level -= DETAIL - 1;
            cell = nearest_in(cell, level)?;
        }
        Some(cell)
    }

    pub fn cells(&self) -> Cells {
        match self {
            Self::Bounded(bitmap, _) => bitmap.cells_in(bitmap.size().rect()),
            Self::Plane(cells) | Self::Tube(cells, _) => cells.clone(),
        }
    }

    /// The cells in `window`, which on a torus may lie over the edge.
    pub fn cells_in(&self, window: Rect) -> Cells {
        match self {
            Self::Bounded(bitmap, _) => {
                self.clip(window).map_or_else(Cells::default, |it| bitmap.cells_in(it))
            }
            Self::Plane(cells) | Self::Tube(cells, _) => cells.intersection(&Cells::filled(window)),
        }
    }

    /// The cells, with a torus cut open at its edges or, where that could cut an object in two,
    /// along its widest gaps.
    pub fn unwrapped_cells(&self) -> Cells {
        match self {
            Self::Bounded(bitmap, Topology::Torus) => bitmap.cells_in(bitmap.cut_open().window),
            _ => self.cells(),
        }
    }

    /// The bounds of [`Board::unwrapped_cells`].
    pub fn unwrapped_bounds(&self) -> Option<Rect> {
        match self {
            Self::Bounded(bitmap, Topology::Torus) => bitmap.cut_open().bounds,
            _ => self.bounds(),
        }
    }

    /// Reports every live cell in `window`, and perhaps some near it, as groups that each lie
    /// within one square of the grid of side 2^`scale`: one cell of the square, and the count.
    pub fn count_by_square(&self, window: Rect, scale: u32, mut count: impl FnMut(Point, u128)) {
        let Some(window) = self.clip(window) else { return };
        match self {
            Self::Bounded(bitmap, _) if scale >= 6 => Backend::fastest().vectorize(
                #[inline(always)]
                || count_wide_squares(bitmap, window, scale, &mut count),
            ),
            Self::Bounded(bitmap, _) => Backend::fastest().vectorize(
                #[inline(always)]
                || {
                    bitmap.visit_words(
                        window,
                        #[inline(always)]
                        |start, word| count_word(start, word, scale, &mut count),
                    );
                },
            ),
            Self::Plane(cells) | Self::Tube(cells, _) => {
                cells.visit(window, scale.max(Leaf::LEVEL), &mut |square| {
                    if scale >= Leaf::LEVEL {
                        return count(square.corner, square.node.population());
                    }
                    for y in 0..16 {
                        count_word(
                            square.corner + Point::new(0, y as i64),
                            square.node.leaf().row(y).into(),
                            scale,
                            &mut count,
                        );
                    }
                })
            }
        }
    }

    /// This board with `cells` brought to life or killed.
    pub fn painted(&self, cells: &Cells, alive: bool) -> Result<Self> {
        let Some(bounds) = cells.bounds() else { return Ok(self.clone()) };
        self.space().check_holds(bounds)?;
        Ok(match self {
            Self::Bounded(bitmap, topology) => {
                let mut bitmap = Bitmap::clone(bitmap);
                bitmap.paint_cells(cells, alive);
                Self::Bounded(Arc::new(bitmap), *topology)
            }
            Self::Tube(old, tube) => Self::Tube(old.painted(cells, alive), *tube),
            Self::Plane(old) => Self::Plane(old.painted(cells, alive)),
        })
    }
}

/// A word lies in at most two such squares, and so do those below it for many rows, which makes it
/// worth adding them up first.
#[inline(always)]
fn count_wide_squares(
    bitmap: &Bitmap,
    window: Rect,
    scale: u32,
    count: &mut impl FnMut(Point, u128),
) {
    let last_in_square = |x: i64| x | ((1 << scale) - 1);
    let mut report = |start: Point, [left, right]: [u64; 2]| {
        let groups = [(start, left), (Point::new(last_in_square(start.x) + 1, start.y), right)];
        groups
            .into_iter()
            .filter(|&(_, cells)| cells > 0)
            .for_each(|(cell, cells)| count(cell, cells.into()));
    };
    let (mut first, mut sums) = (window.corner(), [0; 2]);
    bitmap.visit_words(
        window,
        #[inline(always)]
        |start, word| {
            if start.x != first.x || start.y > last_in_square(first.y) {
                report(std::mem::replace(&mut first, start), std::mem::take(&mut sums));
            }
            let left = u64::MAX >> (63 - (last_in_square(start.x) - start.x).min(63));
            sums[0] += u64::from((word & left).count_ones());
            sums[1] += u64::from((word & !left).count_ones());
        },
    );
    report(first, sums);
}

#[inline(always)]
fn count_word(start: Point, mut word: u64, scale: u32, count: &mut impl FnMut(Point, u128)) {
    while word != 0 {
        let x = start.x + i64::from(word.trailing_zeros());
        let last_in_square = (x | ((1 << scale) - 1)) - start.x;
        let in_square = u64::MAX >> (63 - last_in_square.min(63));
        count(Point::new(x, start.y), (word & in_square).count_ones().into());
        word &= !in_square;
    }
}
