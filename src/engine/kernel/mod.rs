//! The one kernel that every engine steps with, and the choice of instructions to run it on.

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

pub use circuit::Circuit;
use lookup::Lookup;
pub use simd::{LANES, Lanes, Portable, Simd};
pub use square::{Rows, Square};
use sums::{AnyRule, BySums, SumCircuit};

use crate::life::text::one_of;
use crate::life::{Family, Result, Rule};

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
    Portable,
    #[cfg(target_arch = "x86_64")]
    X86(x86::Level),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
}

impl Backend {
    /// Those that this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let native = x86::Level::available().map(Self::X86);
        #[cfg(target_arch = "aarch64")]
        let native = neon::Neon::try_new().map(Self::Neon).into_iter();
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let native = std::iter::empty();
        native.chain([Self::Portable])
    }

    /// The fastest that the environment allows. A limit that can't be read is no limit.
    pub fn fastest() -> Self {
        static FASTEST: LazyLock<Backend> = LazyLock::new(|| {
            Backend::fastest_within(Backend::widest_allowed().unwrap_or(usize::MAX))
        });
        *FASTEST
    }

    /// In bits, by the variable `LIFEBOARD_SIMD`, which is for measuring.
    pub fn widest_allowed() -> Result<usize> {
        const VARIABLE: &str = "LIFEBOARD_SIMD";
        let widths = [("avx512", 512), ("avx2", 256), ("neon", 128), ("portable", 0)];
        match std::env::var_os(VARIABLE).filter(|name| !name.is_empty()) {
            Some(name) => {
                one_of(&name.to_string_lossy(), &widths).map_err(|error| error.prefixed(VARIABLE))
            }
            None => Ok(usize::MAX),
        }
    }

    fn fastest_within(bits: usize) -> Self {
        Self::available().find(|backend| backend.bits() <= bits).unwrap_or(Self::Portable)
    }

    /// The width of the registers that it asks for by name.
    fn bits(self) -> usize {
        match self {
            Self::Portable => 0,
            #[cfg(target_arch = "x86_64")]
            Self::X86(x86::Level::Avx2(_)) => 256,
            #[cfg(target_arch = "x86_64")]
            Self::X86(_) => 512,
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => 128,
        }
    }

    #[cfg(any(test, feature = "app"))]
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::X86(level) => level.name(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }

    /// Runs plain, inlined code with this back end's instructions, such as its bit count.
    #[inline(always)]
    pub fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if let Self::X86(level) = self {
            return level.vectorize(work);
        }
        work()
    }
}

#[derive(Debug, Clone)]
pub struct Kernel {
    pub backend: Backend,
    method: Method,
}

#[derive(Debug, Clone)]
enum Method {
    Sums(LifeLike),
    Lookup(Box<Lookup>),
}

#[derive(Debug, Clone)]
pub enum LifeLike {
    /// Which has circuits of its own.
    Conway,
    Other(AnyRule),
}

impl Kernel {
    pub fn new(rule: &Rule, backend: Backend) -> Self {
        let method = match rule.family() {
            _ if *rule == Rule::conway() => Method::Sums(LifeLike::Conway),
            Family::LifeLike => Method::Sums(LifeLike::Other(AnyRule::new(rule))),
            _ => Method::Lookup(Box::new(Lookup::new(rule))),
        };
        Self { backend, method }
    }

    /// Returns roughly how many times as long as Conway's rule it takes.
    pub fn cost(&self) -> f64 {
        match self.method {
            Method::Sums(LifeLike::Conway) => 1.0,
            Method::Sums(_) => 1.5,
            Method::Lookup(_) => 6.0,
        }
    }

    pub fn run<T: Task>(&self, task: T) -> T::Output {
        match (self.backend, &self.method) {
            #[cfg(target_arch = "x86_64")]
            (Backend::X86(level), Method::Sums(rule)) => level.run(rule, task),
            #[cfg(target_arch = "x86_64")]
            (Backend::X86(level), Method::Lookup(lookup)) => level.run_by_lookup(lookup, task),
            #[cfg(target_arch = "aarch64")]
            (Backend::Neon(neon), method) => method.run_on(neon, conway::WithSelects, task),
            (Backend::Portable, method) => method.run_on(Portable, conway::WithTwoInputGates, task),
        }
    }
}

impl Method {
    #[inline(never)]
    fn run_on<S: Simd, T: Task>(&self, simd: S, conway: impl SumCircuit<S>, task: T) -> T::Output {
        match self {
            Self::Sums(rule) => rule.run_on(simd, conway, task),
            Self::Lookup(lookup) => task.run(simd, &**lookup),
        }
    }
}

impl LifeLike {
    #[inline(always)]
    fn run_on<S: Simd, T: Task>(&self, simd: S, conway: impl SumCircuit<S>, task: T) -> T::Output {
        match *self {
            Self::Conway => task.run(simd, BySums(conway)),
            Self::Other(rule) => task.run(simd, BySums(rule)),
        }
    }
}

#[cfg(test)]
mod tests;
