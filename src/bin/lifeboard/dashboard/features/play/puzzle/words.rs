//! What a puzzle says: in the stats pane, on the cells and in the legend.

use lifeboard::life::count::grouped;
use lifeboard::life::{Cells, Goal, Point, Puzzle};
use lifeboard::picture::Badge;

use super::PuzzleGame;
use super::arena::PanelPart::{self, Aside, Figure, Gap, Text};
use super::arena::{self, Panel};
use super::showing::{Showing, Win};
use super::stars;
use crate::config::ColourDepth;
use crate::dashboard::context::Context;
use crate::dashboard::render::Role;
use crate::dashboard::wording::fitted;

const ADDED: char = '+';
const REMOVED: char = '-';
const HINTED: char = '!';
const ONE_TOO_MANY: char = 'x';

impl PuzzleGame {
    pub(super) fn panel(&self, context: &Context) -> Panel {
        let puzzle = self.puzzle();
        let task = (puzzle.task.clone(), Role::Strong);
        let figures = || {
            let scene = context.timeline().scene();
            [
                Figure("Generation", fitted(scene.snapshot.generation, 9)),
                Figure("Population", fitted(scene.population, 9)),
            ]
        };
        let (headline, parts) = match &self.showing {
            None if self.judging.is_some() => {
                (task, vec![Gap, Text("Judging…".into(), Role::Accent)])
            }
            None => (task, self.terms()),
            Some(Showing { is_over: false, .. }) => {
                (task, [Gap].into_iter().chain(figures()).collect())
            }
            Some(Showing { win: Some(win), verdict, .. }) => {
                let mut parts = vec![
                    Text(verdict.words.clone(), Role::Text),
                    Text(self.praise(win), Role::Accent),
                ];
                parts.extend(
                    puzzle.lesson.iter().flat_map(|it| [Gap, Text(it.clone(), Role::Muted)]),
                );
                ((format!("Solved!  {}", stars(win.stars)), Role::Chosen), parts)
            }
            Some(Showing { win: None, verdict, .. }) => {
                let mut parts = vec![Text(verdict.words.clone(), Role::Text), Gap];
                parts.extend(figures());
                parts.extend([Gap, Aside(puzzle.task.clone())]);
                (("Not yet".into(), Role::Warning), parts)
            }
        };
        Panel { title: self.entry.title(), headline, parts }
    }

    /// Returns the budget, the par, the best result and the rule.
    fn terms(&self) -> Vec<PanelPart> {
        let puzzle = self.puzzle();
        let changed = format!("{} of {}", self.changes().population(), grouped(puzzle.budget));
        let mut parts = vec![
            Gap,
            Figure("Changes", changed),
            Figure("Par", puzzle.score_of_the_par().in_words()),
        ];
        if let Some(best) = self.memory.best_of(&self.entry.key) {
            parts.push(Figure(
                "Best",
                format!("{} {}", grouped(best.score.count()), stars(best.stars)),
            ));
        }
        parts.extend([Gap, arena::rule_in_words(&puzzle.spec.rule)]);
        parts.extend([Gap, Aside("Par is the score to aim for.".into())]);
        parts
    }

    /// Says how good a win is, and what would give more stars.
    fn praise(&self, win: &Win) -> String {
        let par = self.puzzle().score_of_the_par();
        let record = if win.is_a_record { "Your best yet! " } else { "" };
        let praise = match win.stars {
            1 => format!("Par is {}. Can you reach it?", par.in_words()),
            _ if win.score != par => "That beats the par!".into(),
            2 => "That is par, after a hint.".into(),
            _ => "That is par!".into(),
        };
        format!("{record}{praise}")
    }

    /// Returns the target, if the board shows the generation at which that is to be matched.
    fn target_to_match(&self, context: &Context) -> Option<&Cells> {
        match &self.puzzle().goal {
            Goal::Parent { target, generation }
                if context.timeline().generation() == *generation =>
            {
                Some(target)
            }
            _ => None,
        }
    }

    /// Returns the badges. Of two on one cell, the later shows.
    pub(super) fn badges(&self, context: &Context) -> Vec<(Point, Badge)> {
        let on = |cells: &Cells, badge: Badge| Vec::from_iter(cells.points().map(|it| (it, badge)));
        let puzzle = self.puzzle();
        let mut badges = Vec::new();
        let target = puzzle.goal.target().cloned().unwrap_or_default();
        if self.showing.is_none() {
            badges.extend(on(&self.effort.attempt.without(&puzzle.cells), Badge::of(ADDED)));
            badges.extend(on(&puzzle.cells.without(&self.effort.attempt), Badge::of(REMOVED)));
        }
        badges.extend(on(&target, Badge::of(Badge::ALIVE)));
        if self.showing.is_none() {
            badges.extend(on(&self.open_hints(), Badge::of(HINTED).alarming()));
        } else if let Some(target) = self.target_to_match(context) {
            let cells = context
                .timeline()
                .snapshot()
                .board
                .cells_in(puzzle.frame.grown(Puzzle::LONGEST_SIDE));
            badges.extend(on(&target.without(&cells), Badge::of(Badge::ALIVE).alarming()));
            badges.extend(on(&cells.without(target), Badge::of(ONE_TOO_MANY).alarming()));
        }
        badges
    }

    /// Returns the cells that hints have given away, and that the player has yet to change.
    fn open_hints(&self) -> Cells {
        self.effort.hints.without(&self.changes())
    }

    /// Returns the forms of the legend, each with one entry fewer than the last.
    pub(super) fn legend(&self, badges: &[(Point, Badge)], context: &Context) -> Vec<String> {
        let puzzle = self.puzzle();
        let is_editing = self.showing.is_none();
        let has_too_many = badges.iter().any(|(_, it)| it.label.sign == Some(ONE_TOO_MANY));
        let abilities = context.settings.abilities;
        let has_cells_to_take = !self.effort.attempt.intersection(&puzzle.area).is_empty();
        let area = match abilities.colours {
            _ if abilities.has_backgrounds() => "change the tinted cells",
            ColourDepth::None if has_cells_to_take => "change ::: (dead) or ▓▓▓ (alive)",
            _ => "change the cells with :::",
        };
        let entries = [
            (puzzle.goal.target().is_some(), format!("{} the target", Badge::ALIVE)),
            (has_too_many, format!("{ONE_TOO_MANY} too many")),
            (is_editing && !self.open_hints().is_empty(), format!("{HINTED} a hint")),
            (is_editing, area.into()),
            (self.has_counts, "digits count neighbours".into()),
            (
                is_editing && !self.effort.attempt.without(&puzzle.cells).is_empty(),
                format!("{ADDED} added"),
            ),
            (
                is_editing && !puzzle.cells.without(&self.effort.attempt).is_empty(),
                format!("{REMOVED} taken away"),
            ),
        ];
        arena::forms_of(entries.into_iter().filter(|(is_due, _)| *is_due).map(|(_, text)| text))
    }
}
