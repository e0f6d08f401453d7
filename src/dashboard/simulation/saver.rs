//! Saving the board as a pattern, a picture or an animation.

use std::ops::ControlFlow;
use std::path::PathBuf;

use crate::engine::Snapshot;
use crate::format::{Format, file};
use crate::life::{Allowance, Description, Error, MemoryUse, Result};
use crate::picture::image::{self, FrameRate, ImageStyle};
use crate::picture::{Film, Trail};

/// All that it takes to save, whichever format the path names.
#[derive(Clone)]
pub struct Save {
    pub path: PathBuf,
    pub may_overwrite: bool,
    pub snapshot: Snapshot,
    pub description: Description,
    pub trail: Trail,
    pub style: ImageStyle,
    /// What a GIF would show, and how fast.
    pub film: Film,
    pub frame_rate: FrameRate,
}

pub enum Outcome {
    /// With a warning about the file, if there is one.
    Written(Option<String>),
    AlreadyExists,
}

pub fn save(job: &Save) -> Result<Outcome> {
    let (path, extension) = (&job.path, file::extension(&job.path));
    let format = Format::from_extension(&extension);
    if format.is_none() && !["png", "gif"].contains(&extension.as_str()) {
        return Err(Error::invalid("the name should end in .rle, .cells, .lif, .mc, .png or .gif"));
    }
    match path.metadata() {
        Ok(old) if !old.is_file() => {
            return Err(Error::invalid("this is not an ordinary file").in_file(path));
        }
        Ok(_) if !job.may_overwrite => return Ok(Outcome::AlreadyExists),
        _ => {}
    }
    let Some(format) = format else {
        let carry_on = &mut |_| ControlFlow::Continue(());
        file::write_atomically(path, |writer| match extension.as_str() {
            "png" => image::write_png(&job.snapshot, &job.trail, job.style, writer),
            _ => image::write_gif(&job.film, job.style, job.frame_rate, carry_on, writer),
        })?;
        return Ok(Outcome::Written(None));
    };
    let pattern = job.snapshot.to_pattern(job.description.clone());
    let allowance = Allowance::of(job.film.resources.memory.share(MemoryUse::Engine));
    file::write_atomically(path, |writer| pattern.write_within(format, writer, &allowance))?;
    Ok(Outcome::Written(format.warning_for(&pattern)))
}
