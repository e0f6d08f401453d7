//! The one kernel that every engine steps with, and the choice of instructions to run it on.

mod circuit;
mod simd;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use circuit::{Circuit, RowSum, Sweep, UNROLL};
pub use simd::{LANES, Lanes, Simd, gate};

use crate::life::Rule;
use circuit::{AnyRule, Conway, MiddleTotals};
use simd::Portable;

/// Work that is compiled once for each instruction set and circuit.
///
/// `run` and all that it calls must be `#[inline(always)]`: only code that is inlined into the
/// back end's entry point gets the back end's instructions.
pub trait Task {
    type Output;
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<S>) -> Self::Output;
}

#[derive(Debug, Clone, Copy)]
pub enum Backend {
    /// Plain Rust, which the compiler turns into the baseline's vectors: NEON or SSE2.
    Portable,
    #[cfg(target_arch = "x86_64")]
    X86(x86::Level),
}

impl Backend {
    /// Those that this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let native = x86::Level::available().map(Self::X86);
        #[cfg(not(target_arch = "x86_64"))]
        let native = std::iter::empty();
        native.chain([Self::Portable])
    }

    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::X86(level) => level.name(),
        }
    }

    /// Runs plain, inlined code with this back end's instructions, such as its bit count.
    #[inline(always)]
    pub fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Self::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Self::X86(level) => level.vectorize(work),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Kernel {
    pub backend: Backend,
    /// `None` for Conway's rule, which has a circuit of its own.
    any_rule: Option<AnyRule>,
}

impl Kernel {
    pub fn new(rule: &Rule, backend: Backend) -> Self {
        Self { backend, any_rule: (*rule != Rule::conway()).then(|| AnyRule::new(rule)) }
    }

    pub fn run<T: Task>(&self, task: T) -> T::Output {
        match self.backend {
            Backend::Portable => self.run_on(Portable, task),
            #[cfg(target_arch = "x86_64")]
            Backend::X86(level) => level.run(self, task),
        }
    }

    #[inline(always)]
    fn run_on<S: Simd, T: Task>(&self, simd: S, task: T) -> T::Output {
        match &self.any_rule {
            None => task.run(simd, Conway),
            Some(rule) if rule.has_only_middle_totals() => {
                task.run(simd, MiddleTotals(rule.splat(simd)))
            }
            Some(rule) => task.run(simd, rule.splat(simd)),
        }
    }
}
