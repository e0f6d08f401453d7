//! The best results of the games, and the attempts that are unfinished. Several dashboards may share
//! the file, so each change is made to what is on the disk, under a lock.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;

use lifeboard::format::file;
use lifeboard::life::{Error, Result};
use lifeboard::play::Score;
use serde::{Deserialize, Serialize};

use super::StateFolder;

const FILE: &str = "play.json";
const LOCK: &str = "play.lock";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Results {
    /// The best of each puzzle that has been solved.
    pub puzzles: BTreeMap<String, Best>,
    /// The most rounds in a row that have been right, for each level.
    pub streaks: BTreeMap<String, u64>,
    /// The highest number of an endless puzzle that has been solved.
    pub last_parent: u64,
    /// How far the player has got with each puzzle that they have left without a win.
    pub unfinished: BTreeMap<String, Unfinished>,
}

/// The `(x, y)` of the cells that the player has changed, and of those that hints have given away.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Unfinished {
    pub changes: Vec<(i64, i64)>,
    pub hints: Vec<(i64, i64)>,
}

/// The most stars and the best score, which may be of different attempts.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub stars: u8,
    pub score: Score,
}

impl Results {
    pub fn note_a_win(&mut self, puzzle: &str, new: Best) {
        let best = self.puzzles.entry(puzzle.into()).or_insert(new);
        best.stars = best.stars.max(new.stars);
        if !best.score.matches(new.score) {
            best.score = new.score;
        }
    }

    pub fn note_a_streak(&mut self, level: &str, rounds: u64) {
        let longest = self.streaks.entry(level.into()).or_default();
        *longest = rounds.max(*longest);
    }

    /// Takes on whatever is better in `other`, and the unfinished attempts that this lacks.
    pub fn merge(&mut self, other: &Self) {
        other.puzzles.iter().for_each(|(puzzle, &best)| self.note_a_win(puzzle, best));
        other.streaks.iter().for_each(|(level, &rounds)| self.note_a_streak(level, rounds));
        self.last_parent = self.last_parent.max(other.last_parent);
        for (puzzle, attempt) in &other.unfinished {
            self.unfinished.entry(puzzle.clone()).or_insert_with(|| attempt.clone());
        }
    }
}

impl StateFolder {
    /// Reads the results. There are none before the first game.
    pub fn results(&self) -> Result<Results> {
        let Some(path) = self.0.as_ref().map(|folder| folder.join(FILE)) else {
            return Ok(Results::default());
        };
        let results = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Results::default()),
            bytes => bytes.and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)),
        };
        results.map_err(|error| Error::from(error).in_file(path))
    }

    /// Makes a `change` to the results in the file. A file that can't be read is left as it is.
    pub fn change_results(&self, change: impl FnOnce(&mut Results)) -> Result<()> {
        let folder = self.create()?;
        let lock = File::create(folder.join(LOCK)).and_then(|lock| lock.lock().map(|()| lock));
        let _lock = lock.map_err(|error| Error::from(error).in_file(folder))?;
        let mut all = self.results()?;
        change(&mut all);
        file::write_atomically(&folder.join(FILE), |writer| {
            Ok(serde_json::to_writer_pretty(writer, &all).map_err(io::Error::from)?)
        })
    }
}
