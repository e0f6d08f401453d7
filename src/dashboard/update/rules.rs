//! The rule picker, and trying nearby rules.

use rand::seq::IndexedRandom;

use crate::config::BoardChoice;
use crate::dashboard::input::Action;
use crate::dashboard::simulation::Scene;
use crate::dashboard::simulation::loader::Load;
use crate::dashboard::state::{App, Field, Mode, Purpose, RulePicker};
use crate::dashboard::wording::rule_title;
use crate::engine::{Board, Snapshot};
use crate::life::{Family, MemoryUse, NAMED_RULES, Result, Rule, RuleSpec, Space};
use crate::seed::{AskedSpace, Placement, Seed};

/// The samples for rules that have no name.
const SOUP: &str = "soup";
const ONE_CELL: &str = "o!";
/// That of a sample soup, so that rules can be compared on the same cells.
const SOUP_NUMBER: u64 = 1;

impl App {
    pub(super) fn open_rule_picker(&mut self) {
        let field = Field::selected(&self.timeline.snapshot().rule.to_string());
        self.mode = Mode::Rules(Box::new(RulePicker {
            field,
            rule: Ok(RuleSpec::default()),
            sample: SOUP,
            preview: None,
            row: 0,
        }));
        self.follow_the_typed_rule();
    }

    /// After the text has changed.
    pub(super) fn follow_the_typed_rule(&mut self) {
        let Mode::Rules(picker) = &mut self.mode else { return };
        picker.read_the_field(&self.timeline.snapshot().rule);
        let row = picker.named_row();
        picker.row = row.unwrap_or(picker.row);
        let is_wolfram =
            picker.rule.as_ref().is_ok_and(|spec| spec.rule.family() == Family::Wolfram);
        let usual = if is_wolfram { ONE_CELL } else { SOUP };
        picker.sample = row.map_or(usual, |row| NAMED_RULES[row].sample);
        self.preview_rule();
    }

    pub(super) fn choose_rule(&mut self, row: usize) {
        let Mode::Rules(picker) = &mut self.mode else { return };
        picker.field = Field::selected(NAMED_RULES[row.min(NAMED_RULES.len() - 1)].name);
        self.follow_the_typed_rule();
    }

    fn preview_rule(&mut self) {
        let resources = self.settings.resources().share(MemoryUse::SideShow);
        let size = self.layout.browser().preview.window();
        let placement = Placement { space: Space::torus(size), resources, ..self.placement() };
        let Mode::Rules(picker) = &mut self.mode else { return };
        match sample(picker, placement) {
            Ok(request) => self.jobs.load(request, Purpose::Showcase),
            Err(error) => {
                picker.preview = Some(Err(error));
                self.jobs.cancel_load();
            }
        }
    }

    pub(super) fn act_in_rule_picker(&mut self, action: Action) {
        let (placement, page) = (self.placement(), usize::from(self.layout.browser().list.height));
        let Mode::Rules(picker) = &mut self.mode else { return };
        let (row, rows) = (picker.row, NAMED_RULES.len());
        let step = usize::from(picker.named_row().is_some());
        match (action, picker.rule.clone()) {
            (Action::Cancel, _) => self.close_rule_picker(),
            (Action::Previous, _) => self.choose_rule((row + rows - step) % rows),
            (Action::Next, _) => self.choose_rule((row + step) % rows),
            (Action::PageUp, _) => self.choose_rule(row.saturating_sub(page)),
            (Action::PageDown, _) => self.choose_rule(row + page),
            (Action::NextField, Ok(spec)) => {
                let rule = nearby(&spec.rule).unwrap_or(spec.rule);
                let spec = RuleSpec { rule, ..spec };
                (picker.field, picker.rule) = (Field::selected(&spec.to_string()), Ok(spec));
                self.preview_rule();
            }
            (Action::StartPreview, Ok(_)) => {
                let Ok(request) = sample(picker, placement) else { return };
                self.close_rule_picker();
                self.jobs.load(request, Purpose::StartUnderItsRule);
            }
            (Action::Confirm, Ok(spec)) => {
                if let Err(error) = self.go_on_under(spec) {
                    self.mode
                        .showcase_mut()
                        .into_iter()
                        .for_each(|it| *it = Some(Err(error.clone())));
                    self.jobs.cancel_load();
                }
            }
            _ => {}
        }
    }

    fn close_rule_picker(&mut self) {
        self.mode = Mode::Board;
        self.jobs.cancel_load();
    }

    fn go_on_under(&mut self, spec: RuleSpec) -> Result<()> {
        let (space, now) = (spec.named_space(), self.timeline.snapshot());
        let mut next = Snapshot { rule: spec.rule, ..now.clone() };
        let has_states = !now.board.planes().is_empty();
        if has_states {
            let cells = next.rule.adopt(&now.board.cells(), &now.rule);
            next.board = Board::new(now.board.space(), &cells, self.settings.resources())?;
        }
        let is_changed = has_states && next.board != now.board;
        if let Some(space) = space {
            self.close_rule_picker();
            self.move_cells(next, space, Purpose::ChangeUniverseAndRule(BoardChoice::Fixed(space)));
        } else {
            next.check(self.settings.resources())?;
            self.close_rule_picker();
            self.timeline.set_rule(next, self.camera);
        }
        if is_changed {
            let undo = self.keymap.label(Action::Undo);
            self.tell(format!(
                "Marks and states that this rule lacks have gone; {undo} brings them back"
            ));
        }
        Ok(())
    }

    /// From the seed, or from the last edit.
    pub(super) fn try_a_nearby_rule(&mut self) {
        let Some(rule) = nearby(&self.timeline.snapshot().rule) else {
            return self.tell("No rule is close to this one");
        };
        let run = self.timeline.run();
        let seed = run.drawing.as_ref().map_or(run.script.first(), |drawing| &drawing.keyframe);
        let seed = Snapshot { rule, ..Snapshot::clone(seed) };
        self.move_cells(seed, self.timeline.space(), Purpose::RerunUnderItsRule);
    }

    pub(super) fn rerun_under_its_rule(&mut self, scene: Scene) {
        let rule = scene.snapshot.rule.clone();
        self.rerun(scene);
        self.timeline.set_rule(self.timeline.snapshot().clone(), self.camera);
        let [again, undo] = [Action::NearbyRule, Action::Undo].map(|it| self.keymap.label(it));
        self.tell(format!("Now {}; {again} goes on, {undo} goes back", rule_title(&rule)));
    }
}

fn nearby(rule: &Rule) -> Option<Rule> {
    rule.nearby().choose(&mut rand::rng()).cloned()
}

/// The picker's sample under its rule, on the board of `placement` unless the rule names another.
fn sample(picker: &RulePicker, placement: Placement) -> Result<Load> {
    let spec = picker.rule.clone()?;
    // The rows that a Wolfram rule leaves would run into its seed round any edge.
    let usual = if spec.rule.family() == Family::Wolfram { Space::Plane } else { placement.space };
    let space = spec.named_space().unwrap_or(usual);
    let asked_space = AskedSpace { whole: Some(space), ..AskedSpace::default() };
    let placement = Placement { asked_rule: Some(spec.rule), asked_space, ..placement };
    Ok(match picker.sample {
        SOUP => {
            Load::Seed(Seed::Soup { number: SOUP_NUMBER, size: placement.whole_board() }, placement)
        }
        text => Load::Text(text.into(), Default::default(), placement.rule.clone(), placement),
    })
}
