//! What a round says: in the stats pane, on the cells and in the legend.

use lifeboard::life::count::{counted, grouped};
use lifeboard::life::rule::Inspection;
use lifeboard::life::{Cause, Point};
use lifeboard::picture::{Badge, CellLabel, Death, Shade};
use lifeboard::play::{Level, Round};

use super::arena::PanelPart::{self, Figure, Gap, Text};
use super::arena::{self, Panel};
use super::{Rounds, STREAK_TO_CELEBRATE, TITLE, Turn};
use crate::dashboard::context::Context;
use crate::dashboard::render::Role;
use crate::dashboard::wording::{self, capitalised};

const ASKED: char = '?';

/// How a part of the rule is shown and told.
struct Clause {
    sign: char,
    name: &'static str,
    /// What the cell does, to follow "so it".
    outcome: &'static str,
}

impl Clause {
    /// A cell has the same sign here as under the colouring for the next step.
    fn of(cause: Cause) -> Self {
        let dying = |death: Death| Shade::WillDie(death).sign();
        let (sign, name, outcome) = match cause {
            Cause::Underpopulation => (dying(Death::Underpopulation), "underpopulation", "dies"),
            Cause::Overcrowding => (dying(Death::Overcrowding), "overcrowding", "dies"),
            Cause::WrongShape => (dying(Death::WrongShape), "wrong shape", "dies"),
            Cause::Survival => (Some(Shade::SIGN_OF_SURVIVAL), "survival", "lives on"),
            Cause::Reproduction => (Shade::WillBeBorn.sign(), "birth", "is born"),
            Cause::StaysDead => (None, "no birth", "stays dead"),
        };
        Self { sign: sign.unwrap_or('x'), name, outcome }
    }
}

/// Says what decides `cell`.
fn explanation(round: &Round, cell: Point) -> String {
    let Inspection { state, neighbours, .. } = wording::inspection(&round.now, cell);
    let Clause { name, outcome, .. } = Clause::of(round.cause(cell));
    format!(
        "{}: {cell} is {state} and has {neighbours}, so it {outcome}.",
        capitalised(name.into())
    )
}

impl Turn {
    /// Returns each part of the rule about which the player has been wrong, with its cells.
    fn mistakes_by_clause(&self) -> Vec<(Clause, Vec<Point>)> {
        let mut groups: Vec<(Cause, Vec<Point>)> = Vec::new();
        for &cell in self.mistakes.iter().flatten() {
            let cause = self.round.cause(cell);
            match groups.iter_mut().find(|(it, _)| *it == cause) {
                Some((_, cells)) => cells.push(cell),
                None => groups.push((cause, vec![cell])),
            }
        }
        groups.into_iter().map(|(cause, cells)| (Clause::of(cause), cells)).collect()
    }
}

impl Rounds {
    pub(super) fn panel(&self, context: &Context) -> Panel {
        let Turn { round, mistakes, .. } = &self.turn;
        let cursor = context.workspace.document.cursor.unwrap_or_default();
        let rule = arena::rule_in_words(&round.now.rule);
        let explained = Text(explanation(round, cursor), Role::Text);
        let (headline, parts) = match mistakes.as_deref() {
            None => ((self.question().into(), Role::Strong), vec![Gap, rule, Gap, self.progress()]),
            Some([]) => {
                let mut parts = vec![explained, Gap, self.progress()];
                parts.push(Figure("In a row", grouped(self.streak)));
                if let Some(level) = self.level_earned() {
                    let news = format!("Level up! Next comes: {}.", level.name().to_lowercase());
                    parts.extend([Gap, Text(news, Role::Accent)]);
                } else if self.level.next().is_none() && self.streak >= STREAK_TO_CELEBRATE {
                    let news = "You know the rule! The list has puzzles to use it on.";
                    parts.extend([Gap, Text(news.into(), Role::Accent)]);
                }
                (("Right!".into(), Role::Chosen), parts)
            }
            Some(_) if self.level == Level::OneCell => {
                (("Not this time".into(), Role::Warning), vec![explained, Gap, rule])
            }
            Some(missed) => {
                let marked = match self.turn.marks.contains(cursor) {
                    true => "You marked it.",
                    false => "You left it unmarked.",
                };
                let mut parts = vec![explained, Text(marked.into(), Role::Muted), Gap];
                parts.extend(self.turn.mistakes_by_clause().into_iter().map(|(clause, cells)| {
                    let cells = Vec::from_iter(cells.iter().map(Point::to_string)).join(" ");
                    Text(format!("{} {}: {cells}", clause.sign, clause.name), Role::Warning)
                }));
                ((format!("{} wrong", counted(missed.len() as u64, "cell")), Role::Warning), parts)
            }
        };
        Panel { title: TITLE.into(), headline, parts }
    }

    fn question(&self) -> &'static str {
        match self.level {
            Level::OneCell => {
                "Filled cells are alive now. Is the middle one alive or dead in the next generation?"
            }
            level if level.asks_for_all() => {
                "Mark every cell that is alive in the next generation. Don't forget the births."
            }
            _ => "Look at each cell with ?. Mark those that are alive in the next generation.",
        }
    }

    /// Returns how near the next level is.
    fn progress(&self) -> PanelPart {
        match self.level.next() {
            Some((_, needed)) => Figure("Rounds won", format!("{} of {needed}", self.right)),
            None => Figure("Rounds won", grouped(self.right)),
        }
    }

    pub(super) fn badges(&self) -> Vec<(Point, Badge)> {
        let Turn { round, marks, mistakes, has_counts, shows_the_next, .. } = &self.turn;
        let badge_of = |cell: Point| {
            let is_missed = mistakes.as_ref().is_some_and(|missed| missed.contains(&cell));
            let is_explained = is_missed || (mistakes.is_some() && self.level == Level::OneCell);
            let is_open = mistakes.is_none() && !self.level.asks_for_all() && !has_counts;
            let count = Some(round.live_neighbours(cell)).filter(|_| *has_counts || is_explained);
            let sign = match () {
                _ if is_explained => Some(Clause::of(round.cause(cell)).sign),
                _ if marks.contains(cell) => Some(Badge::ALIVE),
                _ => is_open.then_some(ASKED),
            };
            let label = CellLabel { count, sign };
            (label != CellLabel::default())
                .then_some((cell, Badge { label, is_alarming: is_missed }))
        };
        round.asked.points().filter(|_| !shows_the_next).filter_map(badge_of).collect()
    }

    pub(super) fn legend(&self) -> Vec<String> {
        if self.turn.shows_the_next {
            return vec!["this is the next generation".into()];
        }
        let missed = self.turn.mistakes_by_clause().into_iter();
        let missed = missed.map(|(clause, _)| format!("{} {}", clause.sign, clause.name));
        let has_marks = self.level != Level::OneCell || !self.turn.marks.is_empty();
        let usual = [
            Some("█ alive now".into()),
            has_marks.then(|| format!("{} marked as alive next", Badge::ALIVE)),
            self.turn.has_counts.then(|| "digits count neighbours".into()),
        ];
        arena::forms_of(missed.chain(usual.into_iter().flatten()))
    }
}
