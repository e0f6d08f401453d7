pub use crate::cli::main;
pub use crate::dashboard::rehearsal::Rehearsal;
