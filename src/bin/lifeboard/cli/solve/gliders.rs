//! The commands `lifeboard collide` and `lifeboard synthesize`.

use std::io::Write;

use lifeboard::analysis::Fate;
use lifeboard::life::count::{counted, grouped};
use lifeboard::life::{Description, Pattern, Result};
use lifeboard::picture::image::FrameRate;
use lifeboard::solve::{Answer, Collision, CollisionQuery, Synthesis, SynthesisQuery};
use serde::Serialize;

use super::report::{Destination, Find, Report};
use super::search;
use crate::cli::analyze::json::{ObjectJson, ObjectsJson};
use crate::cli::arguments::{CollideArguments, SynthesizeArguments};
use crate::cli::universe::second_seed;

/// The word that `--makes` takes for a collision that leaves no cells.
const NOTHING: &str = "nothing";
/// A picture of the finds goes on until they have settled, but for no more generations than this.
const LONGEST_PICTURE: u64 = 120;
/// Finds that are saved side by side have this much room round them.
const ROOM_TO_RUN: i64 = 32;

pub fn collide(arguments: &CollideArguments, stdout: &mut dyn Write) -> Result<()> {
    let destination = Destination::of(&arguments.solving)?;
    let (start, placement) =
        arguments.universe.start_on_the_plane(&arguments.seed, "collisions are found")?;
    let seed = start.snapshot.without_history();
    let read = |text: &str, role: &str| -> Result<Pattern> {
        Ok(second_seed(text, role, &seed.rule, &placement)?.snapshot.board.unwrapped_cells().into())
    };
    let ship = read(&arguments.ship, "in the ship")?;
    let mut query = CollisionQuery::new(seed.to_pattern(Description::default()), ship);
    query.generations = arguments.generations;
    query.makes = match arguments.makes.as_deref() {
        Some(text) if text.trim().eq_ignore_ascii_case(NOTHING) => Some(Pattern::default()),
        other => other.map(|text| read(text, "in --makes")).transpose()?,
    };
    let mut was_stopped = false;
    let answer = search(&arguments.solving, &placement.resources, |resources, observer| {
        let answer = query.find_observed(resources, observer);
        was_stopped = resources.cancel.is_cancelled();
        answer
    })?;
    let summary = match &answer {
        Answer::Found { patterns, is_complete } => {
            let more = match (is_complete, was_stopped) {
                (true, _) => ", and there are no others",
                (false, true) => " before the search was stopped",
                (false, false) => ", and there may be others",
            };
            format!("Found {}{more}.", counted(patterns.len() as u64, "collision"))
        }
        Answer::None { .. } if query.makes.is_some() => "None: no collision leaves that.".into(),
        Answer::None { .. } => "None: the ship can't hit the seed.".into(),
        Answer::Unknown(reason) => format!("Unknown: {reason}."),
    };
    let ends = answer.patterns().iter().map(|it| it.analysis().settled_at().unwrap_or(u64::MAX));
    let generations = ends.max().unwrap_or(0);
    report(answer, summary, generations).deliver(&destination, &placement.resources, stdout)
}

pub fn synthesize(arguments: &SynthesizeArguments, stdout: &mut dyn Write) -> Result<()> {
    let destination = Destination::of(&arguments.solving)?;
    let (start, placement) =
        arguments.universe.start_on_the_plane(&arguments.object, "syntheses are found")?;
    let mut query = SynthesisQuery::new(start.snapshot.to_pattern(Description::default()));
    query.gliders = arguments.gliders;
    query.count = arguments.count;
    let answer = search(&arguments.solving, &placement.resources, |resources, observer| {
        query.find_observed(resources, observer)
    })?;
    let summary = match &answer {
        Answer::Found { patterns, is_complete } => {
            let ways = counted(patterns.len() as u64, "way");
            let gliders = counted(patterns[0].gliders() as u64, "glider");
            let more = if *is_complete { ", and there are no others" } else { "" };
            format!("Found {ways} to make it from {gliders}{more}.")
        }
        Answer::None { .. } => {
            format!("None: it takes more than {}.", counted(query.gliders as u64, "glider"))
        }
        Answer::Unknown(reason) => format!("Unknown: {reason}."),
    };
    let generations = answer.patterns().iter().map(Synthesis::generations).max().unwrap_or(0);
    report(answer, summary, generations).deliver(&destination, &placement.resources, stdout)
}

/// Makes the report for finds that have all come to their end after so many `generations`.
fn report<F>(answer: Answer<F>, summary: String, generations: u64) -> Report<F> {
    Report {
        answer,
        summary,
        generations: generations.min(LONGEST_PICTURE),
        room_to_run: ROOM_TO_RUN,
        rate: FrameRate::default().resting_at_the_end(),
    }
}

#[derive(Serialize)]
struct CollisionJson<'a> {
    hit_at: u64,
    fate: String,
    settled_at: Option<u64>,
    #[serde(flatten)]
    objects: ObjectsJson<'a>,
}

impl Find for Collision {
    fn pattern(&self) -> &Pattern {
        self.pattern()
    }

    fn details(&self) -> impl Serialize {
        let analysis = self.analysis();
        CollisionJson {
            hit_at: self.hit_at(),
            fate: analysis.fate().to_string(),
            settled_at: analysis.settled_at(),
            objects: analysis.into(),
        }
    }

    fn comment(&self) -> Option<String> {
        let analysis = self.analysis();
        Some(match (analysis.fate(), analysis.settled_at()) {
            (Fate::Gun | Fate::Puffer, _) | (_, None) => analysis.to_string(),
            (_, Some(at)) => {
                let objects = Vec::from_iter(analysis.census().iter().map(ObjectJson::from));
                format!("Leaves {} at generation {}", ObjectJson::in_words(&objects), grouped(at))
            }
        })
    }
}

#[derive(Serialize)]
struct SynthesisJson {
    gliders: usize,
    generations: u64,
}

impl Find for Synthesis {
    fn pattern(&self) -> &Pattern {
        self.pattern()
    }

    fn details(&self) -> impl Serialize {
        SynthesisJson { gliders: self.gliders(), generations: self.generations() }
    }

    fn comment(&self) -> Option<String> {
        Some(format!("Becomes the object at generation {}", grouped(self.generations())))
    }
}
