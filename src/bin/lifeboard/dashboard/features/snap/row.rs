//! A row of the list, and the text beside it.

use std::sync::Arc;

use lifeboard::analysis::objects::compass::{compass, compass_letters};
use lifeboard::analysis::objects::track::Track;
use lifeboard::analysis::reactions::{PartKind, Reaction};
use lifeboard::analysis::{CensusEntry, Fate};
use lifeboard::life::count::grouped;
use lifeboard::life::{Rect, Rule};

use super::effect::Effect;
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Item, RowLabel};
use crate::dashboard::wording::{self, Names, fitted};

/// One outcome, with the part in one of the places that give it.
#[derive(Clone)]
pub struct Row {
    /// The index of its entry among the outcomes.
    pub entry: usize,
    pub effect: Arc<Effect>,
    pub reaction: Reaction,
    /// The index of this place among all the `places` that it can slide to.
    pub position: usize,
    pub places: usize,
    pub rule: Rule,
}

impl Row {
    /// Returns a title such as `eater 1 at (12,-4)`, which has the place of the part's top left.
    pub fn title(&self) -> String {
        let corner = self.reaction.cells().bounds().map(Rect::corner).unwrap_or_default();
        format!("{} at {corner}", self.reaction.part.name)
    }

    /// Returns the title with how far the part has been slid, if it can be.
    pub fn title_with_the_position(&self) -> String {
        match self.places {
            1 => self.title(),
            places => format!("{}, {} of {places}", self.title(), self.position + 1),
        }
    }

    /// Returns what happens, in sentences.
    pub fn story(&self, names: &Names) -> String {
        let Self { effect, reaction, .. } = self;
        let hit_at = grouped(reaction.hit_at());
        let when = match reaction.recovered_at() {
            Some(whole_at) => format!("Hit at {hit_at}, whole again at {}.", grouped(whole_at)),
            None => format!("It hits at {hit_at}."),
        };
        let leaving = self.ship_that_leaves().map(|(kind, track)| {
            format!(
                "The {} leaves {} in lane {}, with timing {}.",
                wording::name(kind, names),
                compass(track.direction, &self.rule),
                track.lane,
                self.timing_of(track)
            )
        });
        let objects =
            (effect.objects.len() > 2).then(|| format!("They are {}.", effect.objects.join(", ")));
        let sentences = [Some(format!("It {}.", effect.words)), objects, leaving, Some(when)];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    }

    /// Returns the ship that comes out, if there is just one.
    fn ship_that_leaves(&self) -> Option<(&CensusEntry, Track)> {
        let outcome = &self.reaction.outcome;
        let kinds = outcome.objects.iter().filter(|_| !outcome.wrecks_a_source);
        let mut ships = kinds.flat_map(|kind| kind.tracks().flatten().map(move |it| (kind, it)));
        let (kind, track) = ships.next().filter(|_| ships.next().is_none())?;
        Some((kind, self.reaction.own_copy_of(track)))
    }

    /// A gun sends the same ship again in each period, so its timing is given modulo the period.
    fn timing_of(&self, track: Track) -> i64 {
        let outcome = &self.reaction.outcome;
        let is_a_stream = outcome.fate == Fate::Gun && self.reaction.part.kind != PartKind::Ship;
        track.timing_in_a_stream(outcome.period.filter(|_| is_a_stream))
    }
}

/// A row stays the same row while it slides.
impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        self.entry == other.entry
    }
}

impl Item for Row {
    const COLUMNS: u16 = 38;
    const KEEPS_ITS_HEADINGS: bool = true;

    fn label(&self) -> RowLabel {
        let going = |track: Track| {
            format!("{} lane {}", compass_letters(track.direction, &self.rule), track.lane)
        };
        let coming_out = self.ship_that_leaves().map(|(_, track)| format!("out {}", going(track)));
        let hit = || format!("hit at {}", fitted(self.reaction.hit_at(), 7));
        let (name, detail) = match self.reaction.track() {
            None => (self.title(), coming_out.unwrap_or_else(hit)),
            Some(track) => {
                let timing = track.timing_in_a_stream(self.reaction.part.period_of_the_stream());
                (format!("{}, timing {timing}", going(track)), hit())
            }
        };
        RowLabel { name, detail, role: Role::Text }
    }

    fn heading(&self) -> &str {
        &self.effect.words
    }
}
