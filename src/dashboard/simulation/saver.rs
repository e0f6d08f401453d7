//! Saving the board as a pattern or a picture.

use std::path::PathBuf;

use crate::engine::Snapshot;
use crate::format::{Format, file};
use crate::life::{Description, Error, Result};
use crate::picture::image::{Canvas, area_of};
use crate::picture::{Colouring, Theme, Trail};

#[derive(Clone)]
pub struct Save {
    pub path: PathBuf,
    pub may_overwrite: bool,
    pub now: Snapshot,
    pub description: Description,
    pub trail: Trail,
    pub theme: Theme,
    pub colouring: Colouring,
}

pub enum Outcome {
    Written,
    AlreadyExists,
}

pub fn save(job: &Save) -> Result<Outcome> {
    let extension = file::extension(&job.path);
    if extension != "png" && Format::from_extension(&extension).is_none() {
        return Err(Error::invalid("the name should end in .rle, .cells, .lif, .mc or .png"));
    }
    match job.path.metadata() {
        Ok(old) if !old.is_file() => {
            return Err(Error::invalid("this is not an ordinary file").in_file(&job.path));
        }
        Ok(_) if !job.may_overwrite => return Ok(Outcome::AlreadyExists),
        _ => {}
    }
    if extension == "png" {
        let canvas = Canvas::new(area_of(&job.now.board), None, &job.theme, job.colouring)?;
        file::write_atomically(&job.path, |writer| canvas.write_png(&job.trail, writer))?;
    } else {
        job.now.to_pattern(job.description.clone()).save(&job.path)?;
    }
    Ok(Outcome::Written)
}
