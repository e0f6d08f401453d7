//! The kernel, which is the innermost step of the dense board, the tiles and HashLife alike, and
//! the choice of instructions to run it on.
//!
//! The kernel works out the next state of a whole register of cells at once, with one cell in each
//! bit, by logic operations. A [`Circuit`] holds those operations for a rule, and a [`Simd`]
//! provides them for an instruction set. A [`KernelTask`] is a loop over some cells that is generic
//! over both, and [`Kernel::run`] runs it with the pair that suits the rule and the processor.

mod circuit;
mod conway;
mod lookup;
#[cfg(target_arch = "aarch64")]
mod neon;
mod simd;
mod square;
mod sums;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

pub use circuit::{Circuit, Row};
use lookup::Lookup;
pub use simd::{LANES, Lanes, Portable, Simd};
pub use square::{Rows, Square};
use sums::{AnyRule, BySums, SumCircuit};

use crate::life::rule::Notation;
use crate::life::{Result, Table, one_of};

/// Work that is compiled once for each instruction set and circuit.
///
/// `run` and all that it calls must be `#[inline(always)]`: only code that is inlined into the
/// back end's entry point gets the back end's instructions.
pub trait KernelTask {
    type Output;
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<S>) -> Self::Output;
}

/// Work that needs no circuit, and is compiled once for each instruction set. It must be inlined as
/// a [`KernelTask`] is.
pub trait SimdTask {
    type Output;
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// The names of the back ends, each with the width in bits of the registers that it needs. The
/// portable one has 0, so that it is within every limit.
const WIDTHS: [(&str, usize); 4] = [("avx512", 512), ("avx2", 256), ("neon", 128), ("portable", 0)];

/// A *back end* is the instruction set that the kernel runs on. Each variant but `Portable` holds a
/// token that can be made only if the processor has those instructions.
#[derive(Debug, Clone, Copy)]
pub enum Backend {
    /// Plain Rust, for any processor.
    Portable,
    /// Registers of 512 bits, on x86-64.
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
    /// Registers of 256 bits, on x86-64.
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    /// Registers of 128 bits, on ARM.
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
}

impl Backend {
    /// Gives the back ends that this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V4::try_new().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::try_new().map(Self::Neon),
            Some(Self::Portable),
        ];
        all.into_iter().flatten()
    }

    /// Returns the fastest back end that the processor has and that `LIFEBOARD_SIMD` allows. If
    /// that variable has an invalid value, it is ignored here.
    pub fn fastest() -> Self {
        static FASTEST: LazyLock<Backend> = LazyLock::new(|| {
            Backend::fastest_within(Backend::widest_allowed().unwrap_or(usize::MAX))
        });
        *FASTEST
    }

    /// Returns the widest registers, in bits, that the environment variable `LIFEBOARD_SIMD`
    /// allows. It holds the name of a back end, and is there so that the slower ones can be
    /// measured.
    pub fn widest_allowed() -> Result<usize> {
        const VARIABLE: &str = "LIFEBOARD_SIMD";
        let Some(name) = std::env::var_os(VARIABLE).filter(|name| !name.is_empty()) else {
            return Ok(usize::MAX);
        };
        one_of(&name.to_string_lossy(), &WIDTHS).map_err(|error| error.prefixed(VARIABLE))
    }

    fn fastest_within(bits: usize) -> Self {
        let fits = |backend: &Self| WIDTHS.iter().any(|it| it.0 == backend.name() && it.1 <= bits);
        Self::available().find(fits).unwrap_or(Self::Portable)
    }

    /// Returns the name that `LIFEBOARD_SIMD` has for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }

    pub(super) fn run<T: SimdTask>(self, task: T) -> T::Output {
        fn run_on<S: Simd, T: SimdTask>(simd: S, task: T) -> T::Output {
            simd.enable(
                #[inline(always)]
                || task.run(simd),
            )
        }
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => run_on(simd, task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => run_on(simd, task),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(neon) => run_on(neon, task),
            Self::Portable => run_on(Portable, task),
        }
    }

    /// Runs ordinary Rust code, which must be inlined, with this back end's instructions enabled.
    /// The compiler can then use vectors and `popcnt` in it. Code that is written in terms of
    /// `Simd` goes through `Backend::run` or `Kernel::run` instead.
    #[inline(always)]
    pub fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.vectorize(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.vectorize(work),
            _ => work(),
        }
    }
}

/// The circuit for one two-state rule of range 1, with the back end to run it on.
#[derive(Debug, Clone)]
pub struct Kernel {
    pub backend: Backend,
    circuit: CircuitKind,
}

#[derive(Debug, Clone)]
enum CircuitKind {
    /// Conway's rule, which has circuits of its own.
    Conway,
    /// Any other rule that depends only on the number of live neighbours.
    LifeLike(AnyRule),
    /// A rule that also depends on where the live neighbours are.
    Lookup(Box<Lookup>),
}

impl Kernel {
    pub fn new(table: &Table, backend: Backend) -> Self {
        let circuit = match table.notation() {
            _ if *table == Table::CONWAY => CircuitKind::Conway,
            Notation::LifeLike => CircuitKind::LifeLike(AnyRule::new(table)),
            _ => CircuitKind::Lookup(Box::new(Lookup::new(table))),
        };
        Self { backend, circuit }
    }

    /// Returns roughly how long this kernel takes, as a multiple of the time for Conway's rule.
    pub fn cost(&self) -> f64 {
        match self.circuit {
            CircuitKind::Conway => 1.0,
            CircuitKind::LifeLike(_) => 1.5,
            CircuitKind::Lookup(_) => 7.0,
        }
    }

    pub fn run<T: KernelTask>(&self, task: T) -> T::Output {
        match self.backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(simd) => self.run_on(simd, conway::WithThreeInputGates, task),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(simd) => self.run_on(simd, conway::WithTwoInputGates, task),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon(neon) => self.run_on(neon, conway::WithSelects, task),
            Backend::Portable => self.run_on(Portable, conway::WithTwoInputGates, task),
        }
    }

    /// Runs `task` on `simd` with the rule's circuit. `conway` is the circuit that suits this back
    /// end, and is used only if the rule is Conway's.
    fn run_on<S: Simd, T: KernelTask>(
        &self,
        simd: S,
        conway: impl SumCircuit<S>,
        task: T,
    ) -> T::Output {
        match &self.circuit {
            CircuitKind::Conway => run_with(simd, BySums(conway), task),
            CircuitKind::LifeLike(rule) => run_with(simd, BySums(*rule), task),
            CircuitKind::Lookup(lookup) => run_with(simd, &**lookup, task),
        }
    }
}

/// Runs `task` with one circuit. Each circuit gets a function of its own, so that the large stack
/// frame of one costs the others nothing.
#[inline(never)]
fn run_with<S: Simd, T: KernelTask>(simd: S, circuit: impl Circuit<S>, task: T) -> T::Output {
    simd.enable(
        #[inline(always)]
        || task.run(simd, circuit),
    )
}

#[cfg(test)]
mod tests;
