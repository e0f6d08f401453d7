//! The picker of rules, and trying a *nearby* rule, which is one that differs from the present rule
//! by one small change.
//!
//! The picker's field takes either a rule or some words that filter the named rules. Each rule is
//! previewed on its *sample*, which is a seed that shows what the rule does.

use std::sync::LazyLock;
use std::time::Instant;

use lifeboard::catalogue;
use lifeboard::engine::{Board, Snapshot};
use lifeboard::format::rule_files::RuleFinder;
use lifeboard::format::{Flag, Question};
use lifeboard::life::{
    Allowance, Cells, Error, MemoryUse, NamedRule, Result, Rule, RuleSpec, Space,
};
use lifeboard::note::Note;
use lifeboard::seed::{AskedSpace, Origin, Placement, Seed};
use rand::seq::IndexedRandom;

use crate::collection::{self, SearchText};
use crate::config::BoardChoice;
use crate::dashboard::board_area::BoardArea;
use crate::dashboard::context::{Context, Input, Layer, Response, Screen, Services};
use crate::dashboard::document::{BoardMaker, Camera, Loaded};
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::jobs::Job;
use crate::dashboard::menu_item::{MenuGroup, MenuItem};
use crate::dashboard::offer::{CLOSE, Offer, button, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Field, Item, Picker, PickerEvent, PickerText, RowLabel};
use crate::dashboard::wording::rule_title;

/// The sample for a rule that has no name.
const SOUP: &str = "soup";
/// The sample for a Wolfram rule that has no name. It is the RLE of a single cell.
const ONE_CELL: &str = "o!";
/// A sample soup always has this number, so that rules can be compared on the same cells.
const SOUP_NUMBER: u64 = 1;

const MENU_GROUP: MenuGroup = MenuGroup { heading: "Rules", kind: "rule" };

/// The words by which a search finds each named rule, in the order of `Rule::named()`.
static SEARCH_TEXTS: LazyLock<Vec<SearchText>> = LazyLock::new(|| {
    let text =
        |named: &NamedRule| SearchText::new([named.name].into_iter(), [named.about].into_iter());
    Rule::named().map(|(named, _)| text(named)).collect()
});

#[derive(Clone)]
struct RuleChoice {
    spec: RuleSpec,
    /// The rule's entry in the list of named rules, or `None` for one that has been typed.
    named: Option<&'static NamedRule>,
    /// The seed of the preview.
    sample: &'static str,
}

struct Rules {
    picker: Picker<RuleChoice>,
    /// The job that reads the typed text. That takes a job because the text may name a rule file.
    reading: Option<Job<Result<RuleSpec>>>,
    /// Why the text can't be read as a rule. It is `None` if the text finds some named rules as a
    /// filter.
    problem: Option<Error>,
    /// The action that the user has asked for. `update` carries it out once the text has been read,
    /// so that it applies to what was typed.
    pending_action: Option<Action>,
}

pub fn open(context: &mut Context) {
    let mut rules = Rules {
        picker: Picker::new(Field::default()),
        reading: None,
        problem: None,
        pending_action: None,
    };
    rules.picker.preview.is_a_sample = true;
    let rule = context.timeline().snapshot().rule.clone();
    rules.show_whole_list(RuleChoice::of(RuleSpec { rule, ..RuleSpec::default() }), context);
    context.services.open(rules);
}

/// Runs the seed, or the last edit, again under a rule that differs in one clause.
pub fn try_a_nearby_one(context: &mut Context) {
    let Some(rule) = nearby(&context.timeline().snapshot().rule, &context.services) else {
        return context.services.tell("No rule is close to this one");
    };
    let run = context.timeline().run();
    let seed = run.last_edit().unwrap_or(run.script.first()).snapshot();
    let title = rule_title(&rule);
    let spec = RuleSpec { rule, space: context.timeline().space() };
    context.services.load_with(context.timeline().relocate(seed, spec), move |context, seed| {
        context.workspace.document.rerun(seed, context.services.now);
        make_the_rule_the_users_own(context);
        let [again, undo] =
            [Action::NearbyRule, Action::Undo].map(|action| context.settings.key(action));
        context.services.tell(format!("Now {title}; {again} goes on, {undo} goes back"));
    });
}

/// Runs a built-in pattern again under the rule that it is meant for.
pub fn go_back_to_its_own(context: &mut Context) {
    let run = context.timeline().run();
    let rule = &context.timeline().snapshot().rule;
    let entry = run.seed.description.name().and_then(catalogue::find);
    if let Some((entry, rule)) = entry.zip(run.own_rule_unlike(rule)) {
        let seed = Seed::BuiltIn { entry, source: entry.name.into() };
        let is_life = rule == Rule::conway();
        let maker = BoardMaker::placing(seed, Placement { rule, ..context.placement() });
        context.services.load(maker, move |context, loaded| {
            context.start_seed(loaded);
            // A pattern of another rule brings that with it, and takes it away again.
            if is_life {
                make_the_rule_the_users_own(context);
            }
        });
    }
}

pub fn menu_items() -> impl Iterator<Item = MenuItem> {
    Rule::named().map(|entry @ (named, _)| {
        let apply = move |context: &mut Context| {
            if let Err(error) = go_on_under(RuleChoice::named(entry).spec, context) {
                context.services.complain(&error);
            }
        };
        let item = MenuItem::new(MENU_GROUP, named.name, named.about, move |context| {
            context.services.on_the_board(apply)
        });
        MenuItem { synonyms: named.notation, ..item }.with_preview(move |area, context| {
            Some(RuleChoice::named(entry).preview(area, context))
        })
    })
}

impl Layer for Rules {
    fn key_context(&self) -> KeyContext {
        KeyContext::Text
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        vec![
            hint(&[Action::Previous, Action::Next], "choose"),
            button(&[Action::Confirm], "Apply"),
            button(&[Action::StartPreview], "Run the example"),
            button(&[Action::NextField], "Nearby rule"),
            unshown(&[Action::PageUp, Action::PageDown]),
            CLOSE,
        ]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match self.picker.handle(input, context) {
            PickerEvent::Nothing => {}
            PickerEvent::Filter => self.read_the_filter(context),
            PickerEvent::Choice => self.preview(context),
            PickerEvent::Action(Action::Cancel) => return Response::Close,
            PickerEvent::Action(action) => self.pending_action = Some(action),
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        if let Some(outcome) = Job::take_result(&mut self.reading) {
            self.show_matches(outcome, context);
        }
        self.picker.update(context);
        let action = self.pending_action.take_if(|_| self.reading.is_none());
        // The layer stays open unless an action is carried out and asks for it to close.
        !action
            .zip(self.picker.chosen().cloned())
            .is_some_and(|(action, choice)| self.act(action, choice, context))
    }

    fn next_tick(&self, _: &Context) -> Option<Instant> {
        self.picker.preview.next_tick()
    }

    fn is_waiting(&self) -> bool {
        self.reading.is_some()
    }

    fn draw(&self, screen: &mut Screen) {
        let chosen = self.picker.chosen();
        let text = self.picker.filter.text();
        let fault = self.problem.as_ref().map(Error::offset_in_part).filter(|&offset| offset > 0);
        let remark = chosen
            .map(|choice| &choice.spec.rule)
            .and_then(|rule| Note::on_rule_name(text, rule).or(Note::on_rule(rule)));
        let remark = remark.map(|note| (note.to_string(), Role::Warning));
        let about = chosen
            .and_then(|choice| choice.named)
            .map(|named| (named.about.to_owned(), Role::Text));
        let in_words = chosen.map(|choice| (choice.spec.rule.in_words(), Role::Muted));
        let look = PickerText {
            title: "Rule".into(),
            placeholder: "type a name, or a rule",
            wrong_character: fault.map(|offset| offset + text.len() - text.trim_start().len()),
            status: Some((
                "Type a name such as brain, or a rule: B36/S23, B2-a/S12, 345/2/4, W30".into(),
                Role::Muted,
            )),
            if_empty: "No rule matches.",
            preview_title: chosen.map(|choice| rule_title(&choice.spec.rule)).unwrap_or_default(),
            paragraphs: [remark, about, in_words].into_iter().flatten().collect(),
        };
        self.picker.draw(screen, look);
    }
}

impl Rules {
    /// Puts `choice` in the field, to be changed or replaced, and chooses it among all the named
    /// rules.
    fn show_whole_list(&mut self, choice: RuleChoice, context: &Context) {
        self.picker.filter = Field::selected(&choice.spec.to_string());
        self.picker.picked = Some(choice.clone());
        let named = Rule::named()
            .map(RuleChoice::named)
            .map(|it| if it == choice { choice.clone() } else { it });
        let typed = Some(choice.clone()).filter(|choice| choice.named.is_none());
        self.picker.set_items(typed.into_iter().chain(named).collect(), 0);
        self.problem = None;
        self.preview(context);
    }

    fn read_the_filter(&mut self, context: &Context) {
        let text = self.picker.filter.text().to_owned();
        let present = context.timeline().snapshot().rule.clone();
        let memory = context.settings.resources().memory;
        self.pending_action = None;
        self.reading = Some(context.services.jobs.start(move |control| {
            // The present rule is not read again, since its rule file may no longer exist.
            if text == present.to_string() {
                return Ok(RuleSpec { rule: present, ..RuleSpec::default() });
            }
            RuleFinder::alone(&Allowance::of(memory).with_cancel(control.cancel())).read(&text)
        }));
    }

    /// Lists the rule that the text spells, or each that it may spell, and then the named ones that
    /// it could stand for.
    fn show_matches(&mut self, typed: Result<RuleSpec>, context: &Context) {
        let text = self.picker.filter.text();
        let texts = Vec::from_iter(SEARCH_TEXTS.iter());
        let is_notation = text.contains(['/', ':', ',']) || Rule::is_notation(text);
        let found = if is_notation { Vec::new() } else { collection::search(text, &texts) };
        let mut choices = Vec::from_iter(typed.clone().map(RuleChoice::of));
        let question = typed.as_ref().err().and_then(Question::of);
        for answer in question.iter().flat_map(|it| &it.answers) {
            if let Flag::Rule(rule) = &answer.flag {
                choices.extend(RuleSpec::read(text, |_| Ok(rule.clone())).map(RuleChoice::of));
            }
        }
        let matching =
            found.into_iter().filter_map(|index| Rule::named().nth(index)).map(RuleChoice::named);
        choices.extend(Vec::from_iter(matching.filter(|choice| !choices.contains(choice))));
        self.problem = typed.err().filter(|_| choices.is_empty());
        self.picker.set_items(choices, 0);
        self.preview(context);
    }

    fn preview(&mut self, context: &Context) {
        let maker = self
            .picker
            .chosen()
            .map(|it| it.preview(Picker::<RuleChoice>::preview_area(&context.settings), context));
        match &self.problem {
            Some(problem) => self.picker.preview.fail(problem.clone()),
            None => self.picker.preview.load(maker, context),
        }
    }

    /// Carries out `action` on `choice`, and returns whether the picker should close.
    fn act(&mut self, action: Action, choice: RuleChoice, context: &mut Context) -> bool {
        match action {
            // In this picker, the action is the "Nearby rule" button.
            Action::NextField => {
                let rule = nearby(&choice.spec.rule, &context.services).unwrap_or(choice.spec.rule);
                // The sample stays, so that the rules can be compared.
                self.show_whole_list(
                    RuleChoice {
                        sample: choice.sample,
                        ..RuleChoice::of(RuleSpec { rule, ..choice.spec })
                    },
                    context,
                );
                false
            }
            Action::StartPreview => {
                context.services.load(choice.sample(context.placement()), start_under_its_rule);
                true
            }
            _ => go_on_under(choice.spec, context)
                .map_err(|error| self.picker.preview.fail(error))
                .is_ok(),
        }
    }
}

/// Starts a rule's sample on the board, as a step that can be undone. Later seeds run under that
/// rule too.
fn start_under_its_rule(context: &mut Context, Loaded { start, scene }: Loaded) {
    let mut run = context.run_of(start);
    run.home.rule = scene.snapshot.rule.clone();
    context.workspace.document.begin_an_undo_step();
    context.start(run, scene);
    context.workspace.document.camera =
        Camera::on_a_sample(context.timeline().scene(), context.settings.layout.board);
}

/// Changes the rule of the board at the present generation. Cells in states that the new rule lacks
/// are converted or removed. If `spec` also names a universe, the cells move to that.
fn go_on_under(spec: RuleSpec, context: &mut Context) -> Result<()> {
    if let Some(space) = spec.named_space() {
        let choice = BoardChoice::Fixed(space);
        context.carry_over(spec.rule, choice, make_the_rule_the_users_own);
        return Ok(());
    }
    let resources = context.settings.resources();
    let board = Board::new(context.timeline().space(), &Cells::default(), &resources)?;
    Snapshot { board, rule: spec.rule.clone(), generation: 0 }.check(&resources)?;
    let was_running = context.workspace.document.playback.is_running();
    context.edit(
        |draft| draft.set_rule(spec.rule),
        move |context, ()| {
            make_the_rule_the_users_own(context);
            if was_running {
                context.workspace.document.playback.run(context.services.now);
            }
        },
    );
    Ok(())
}

/// Makes the rule that the board has now the user's own choice, so that later seeds run under it
/// too.
fn make_the_rule_the_users_own(context: &mut Context) {
    context.workspace.document.timeline.make_the_rule_the_users_own();
}

/// Returns a random one of the rules that are near to `rule`, if there are any.
fn nearby(rule: &Rule, services: &Services) -> Option<Rule> {
    rule.nearby().choose(&mut *services.random.borrow_mut()).cloned()
}

impl RuleChoice {
    fn named((named, rule): (&'static NamedRule, &Rule)) -> Self {
        Self {
            spec: RuleSpec { rule: rule.clone(), ..RuleSpec::default() },
            named: Some(named),
            sample: named.sample,
        }
    }

    fn preview(&self, area: BoardArea, context: &Context) -> BoardMaker {
        let resources = context.settings.resources().share(MemoryUse::Auxiliary);
        self.sample(Placement {
            space: Space::torus(area.window()),
            resources,
            ..context.placement()
        })
    }

    fn of(spec: RuleSpec) -> Self {
        let named = Rule::named().find(|(_, rule)| **rule == spec.rule).map(|(named, _)| named);
        let usual = if spec.rule.grows_downwards() { ONE_CELL } else { SOUP };
        let sample = named.map_or(usual, |named| named.sample);
        Self { named: named.filter(|_| spec.named_space().is_none()), sample, spec }
    }

    /// Returns a maker for the rule's sample. It runs in the universe that the rule names, if
    /// there is one. Otherwise a Wolfram rule gets the plane, and any other gets the universe of
    /// `placement`.
    fn sample(&self, placement: Placement) -> BoardMaker {
        // A Wolfram rule adds one row after another. On a board with joined edges, the rows would
        // come round and run into the seed.
        let usual = if self.spec.rule.grows_downwards() { Space::Plane } else { placement.space };
        let asked_space =
            AskedSpace { whole: self.spec.named_space().or(Some(usual)), ..AskedSpace::default() };
        let placement =
            Placement { asked_rule: Some(self.spec.rule.clone()), asked_space, ..placement };
        let sample = self.sample;
        let size = placement.whole_board();
        BoardMaker::reading(placement, move |options| match sample {
            SOUP => Ok(Seed::Soup { number: Some(SOUP_NUMBER), size }),
            text => Seed::read(text, Origin::Dashboard, &options),
        })
    }
}

impl PartialEq for RuleChoice {
    fn eq(&self, other: &Self) -> bool {
        self.spec == other.spec
    }
}

impl Item for RuleChoice {
    fn label(&self) -> RowLabel {
        let name = self.named.map_or_else(|| self.spec.to_string(), |named| named.name.into());
        let detail = self.named.map(|named| named.notation).filter(|notation| *notation != name);
        RowLabel { detail: detail.unwrap_or_default().into(), name, role: Role::Text }
    }

    fn heading(&self) -> &'static str {
        if self.named.is_none() { "Your own" } else { self.spec.rule.heading() }
    }
}

#[cfg(test)]
mod tests;
