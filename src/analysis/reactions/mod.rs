//! What happens when a pattern meets a *part*, which is some cells that are added to it.

pub mod catalysts;
pub mod contact;
pub mod forecast;
