//! How a block of cells advances under each family of rule. Nothing here knows of edges or of
//! methods.
//!
//! Cells are held in *layers* of bits, as in [`Cells`]: the first says which cells are not in state
//! 0, and the others hold the binary digits of the state less one.
//!
//! Under a rule with B0, empty space (the *background*) comes to life, which a board without an end
//! can't store. There the cells that differ from the background are stored instead, and are stepped
//! under rules without B0 that *stand in* for the real one (see `Rule::stand_ins`). The background
//! may *blink*, which means that it is alive only at odd generations.
//!
//! | Family | How it is stepped |
//! |---|---|
//! | two states | by the kernel |
//! | Generations, History | by the kernel, and then by a few logic operations on the layers |
//! | B0 without an end to the board | by the kernel, under the rules that stand in for it |
//! | any other rule of range 1 | by looking up small squares of bytes |

mod generations;
mod history;
mod table;

use generations::Generations;
pub use table::TableStepper;

use super::Snapshot;
use super::kernel::{Backend, Circuit, Kernel, KernelTask, Lanes, Rows, Simd, Square};
use crate::life::{Cells, Family, Rule, Table};

/// Advances small squares of cells under one rule of range 1.
pub struct Stepper {
    /// How many layers it takes to hold the states that can occur.
    pub layers: usize,
    pub backend: Backend,
    family: StepKind,
}

enum StepKind {
    /// The kernel decides which cells live, and logic on the layers then gives their states.
    OnTheKernel(Kernel, BitLayers),
    /// The background blinks, so even and odd generations have a rule each.
    Blinking([Kernel; 2]),
    /// The kernel can't run the rule, so it is stepped with a byte for each cell.
    Table(TableStepper),
}

/// A family of rules in which a cell's next state follows from its present state and from whether
/// the kernel finds that it is born or survives.
#[derive(Clone, Copy)]
pub enum BitLayers {
    TwoStates,
    Generations(Generations),
    History,
}

impl BitLayers {
    /// Returns the cells that count as alive, among those at the index `at` of each layer.
    #[inline(always)]
    pub fn alive(self, layers: &[impl AsRef<[Lanes]>], at: usize) -> Lanes {
        match self {
            Self::TwoStates => layers[0].as_ref()[at],
            Self::Generations(_) => generations::alive(layers, at),
            Self::History => history::alive(layers, at),
        }
    }

    /// Gives the cells at the index `at` of each layer their next states, and returns the ones that
    /// then count as alive. The kernel has found that the cells in `lives` are born or survive.
    #[inline(always)]
    pub fn update(self, layers: &mut [impl AsMut<[Lanes]>], at: usize, lives: Lanes) -> Lanes {
        match self {
            Self::TwoStates => layers[0].as_mut()[at] = lives,
            Self::Generations(rule) => return rule.update(layers, at, lives),
            Self::History => history::update(layers, at, lives),
        }
        lives
    }
}

impl Stepper {
    /// Chooses the quickest way of stepping that handles every state that can arise from `start`.
    /// Its rule must have a range of 1.
    pub fn new(start: &Snapshot, backend: Backend) -> Self {
        let kernel = |table: &Table| Kernel::new(table, backend);
        let [even, odd] = start.rule.stand_ins(start.board.space());
        let (family, states) = match (even.family(), odd.family()) {
            (Family::TwoStates(even), Family::TwoStates(odd)) if even != odd => {
                (StepKind::Blinking([kernel(even), kernel(odd)]), 2)
            }
            (Family::TwoStates(table), _) => {
                (StepKind::OnTheKernel(kernel(table), BitLayers::TwoStates), 2)
            }
            (&Family::Generations(ref table, states), _) => {
                let layers = BitLayers::Generations(Generations { states });
                (StepKind::OnTheKernel(kernel(table), layers), states)
            }
            (Family::History(table) | Family::Super(table), _)
                if history::can_step(&start.board) =>
            {
                (StepKind::OnTheKernel(kernel(table), BitLayers::History), history::STATES)
            }
            _ => (StepKind::Table(TableStepper::new(&even, None)), even.states()),
        };
        Self { layers: Cells::layers_for(states), backend, family }
    }

    /// Makes a stepper for `rule` with one more state, `wall`, which never changes and which its
    /// neighbours see as state 0.
    pub fn with_walls(rule: &Rule, wall: u8, backend: Backend) -> Self {
        let layers = Cells::layers_for(u16::from(wall) + 1);
        Self { layers, backend, family: StepKind::Table(TableStepper::new(rule, Some(wall))) }
    }

    /// Returns the kernel and the logic for the layers, if one kernel serves every generation.
    pub fn kernel(&self) -> Option<(&Kernel, BitLayers)> {
        let StepKind::OnTheKernel(kernel, layers) = &self.family else { return None };
        Some((kernel, *layers))
    }

    pub fn table(&self) -> Option<&TableStepper> {
        if let StepKind::Table(table) = &self.family { Some(table) } else { None }
    }

    /// Returns whether a step from `generation` is an odd one of a rule whose background blinks.
    pub fn is_odd(&self, generation: u64) -> bool {
        matches!(self.family, StepKind::Blinking(_)) && generation % 2 == 1
    }

    /// Returns roughly what a square costs to advance, where one under Conway's rule costs 1.
    pub fn cost(&self) -> f64 {
        match &self.family {
            // The tiles find about half of these squares in their cache of results (`Recall`), at a
            // cost that does not depend on the kernel.
            StepKind::OnTheKernel(kernel, BitLayers::TwoStates) => kernel.cost().midpoint(1.0),
            StepKind::OnTheKernel(kernel, _) | StepKind::Blinking([kernel, _]) => {
                kernel.cost() + 1.0 + self.layers as f64
            }
            StepKind::Table(_) => 100.0,
        }
    }

    /// Advances a square of 32×32 cells, which is given as one `Rows` for each layer. Only the
    /// cells `inside` may live. For each generation one more ring of cells at the square's edge
    /// comes out wrong. `is_odd` is what `Stepper::is_odd` returns for the first generation.
    pub fn advance(&self, square: &mut [Rows], inside: &Rows, generations: u64, is_odd: bool) {
        match &self.family {
            StepKind::OnTheKernel(kernel, family) => {
                kernel.run(AdvanceSquare { family: *family, square, inside, generations })
            }
            StepKind::Blinking(kernels) => {
                let in_turn = kernels.iter().cycle().skip(is_odd.into());
                for kernel in in_turn.take(generations as usize) {
                    let family = BitLayers::TwoStates;
                    kernel.run(AdvanceSquare { family, square, inside, generations: 1 });
                }
            }
            StepKind::Table(table) => table.advance_layers(square, inside, generations),
        }
    }
}

/// The work of `Stepper::advance` for one kernel.
struct AdvanceSquare<'a> {
    family: BitLayers,
    square: &'a mut [Rows],
    inside: &'a Rows,
    generations: u64,
}

impl KernelTask for AdvanceSquare<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<S>) {
        let Self { family, square, inside: Rows(inside), generations } = self;
        // In each layer, index 0 has the even rows and index 1 has the odd rows.
        let even = simd.load(family.alive(square, 0));
        let odd = simd.load(family.alive(square, 1));
        let mut alive = Square::<S> { even, odd };
        for _ in 0..generations {
            alive.step(simd, circuit);
            alive.even = simd.load(family.update(square, 0, simd.store(alive.even) & inside[0]));
            alive.odd = simd.load(family.update(square, 1, simd.store(alive.odd) & inside[1]));
        }
    }
}
