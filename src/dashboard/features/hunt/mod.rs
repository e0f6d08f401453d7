//! The hunt for rare objects in random soups.

mod finds;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use finds::{Find, Progress};

use super::facts::{self, Subject};
use crate::analysis::birth::{self, Birth};
use crate::collection::{self, SearchText};
use crate::dashboard::context::{Context, Effect};
use crate::dashboard::document::{Loaded, Request};
use crate::dashboard::input::{Action, KeyContext, LEAPS, LEFT_AND_RIGHT, UP_AND_DOWN};
use crate::dashboard::jobs::Job;
use crate::dashboard::layer::{CLOSE, Input, Layer, Offer, Response, also, button, hint};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Change, Field, Look, Picker, Screen};
use crate::dashboard::wording::rule_title;
use crate::life::count::{counted, grouped};
use crate::life::{MemoryUse, Pattern, Result, Rule, Space};
use crate::search::{self, Haul, SoupSymmetry};
use crate::seed::{Placement, Seed};

/// What lasts from one opening of the hunt to the next.
#[derive(Default)]
struct Memory {
    root: Option<Arc<str>>,
    /// One for each rule and symmetry that has been tried.
    hauls: Vec<Haul>,
    symmetry: SoupSymmetry,
    /// Whether the user's own run was going when the hunt paused it.
    has_paused_the_run: bool,
}

struct Hunt {
    picker: Picker<Find>,
    haul: Haul,
    soups_a_second: Option<f64>,
    searching: Option<Job<Result<()>, Progress>>,
    /// The soup of the find that is to be watched, with the moment at which it makes that.
    loading_a_soup: Option<Job<Result<SoupToWatch>>>,
}

type SoupToWatch = (Find, Loaded, Option<Birth>);

pub fn open(context: &mut Context) {
    let rule = &context.timeline().snapshot().rule;
    let rule = if rule.has_marks() { rule.plain() } else { rule.clone() };
    context.memory::<Memory>().has_paused_the_run = context.document.playback.is_running();
    context.document.pause();
    let hunt = Hunt::new(&rule, None, context);
    context.open(hunt);
}

/// Saves what each hunt has found, and returns the files.
pub fn keep_finds(context: &Context) -> Vec<Result<PathBuf>> {
    let Some(Memory { root: Some(root), hauls, .. }) = context.recall() else { return Vec::new() };
    hauls
        .iter()
        .zip(1..)
        .map(|(haul, number)| context.keeper.folder.keep_haul(haul, root, number))
        .collect()
}

impl Layer for Hunt {
    /// Letters are keys here, until the user turns to the filter.
    fn key_context(&self) -> KeyContext {
        if self.picker.has_focus { KeyContext::Text } else { KeyContext::List }
    }

    #[rustfmt::skip]
    fn offers(&self, _: &Context) -> Vec<Offer> {
        vec![
            hint(UP_AND_DOWN, "choose"), hint(&[Action::Previous, Action::Next], "choose"),
            button(&[Action::Confirm], "Watch it form"), hint(LEFT_AND_RIGHT, "symmetry"),
            button(&[Action::Copy], "Copy its seed"), button(&[Action::About], "Facts"),
            hint(&[Action::Filter], "filter"), hint(&[Action::NextField], "leave the filter"),
            also(LEAPS), also(&[Action::PageUp, Action::PageDown]), CLOSE,
        ]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match (self.picker.handle(input, context), self.picker.chosen().cloned()) {
            (Change::Filter, _) => self.refresh(context),
            (Change::Choice, _) => self.preview(context),
            (Change::Action(Action::Cancel), _) => {
                if context.memory::<Memory>().has_paused_the_run {
                    context.document.playback.run(context.now);
                }
                return Response::Close;
            }
            (Change::Action(Action::Filter | Action::NextField), _) => {
                self.picker.has_focus ^= true
            }
            (Change::Action(Action::Move(way)), _) => {
                let symmetry = &mut context.memory::<Memory>().symmetry;
                *symmetry = symmetry.shifted(way.offset().x);
                *self = Self::new(&self.haul.rule, None, context);
            }
            (Change::Action(action), Some(find)) => self.act_on(find, action, context),
            _ => {}
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        if let Some(Progress { haul, soups_a_second }) =
            self.searching.as_ref().and_then(Job::take_progress)
        {
            let hauls = &mut context.memory::<Memory>().hauls;
            hauls.retain(|old| !old.is_of(&haul.rule, haul.symmetry));
            hauls.push(haul.clone());
            (self.haul, self.soups_a_second) = (haul, Some(soups_a_second));
            self.refresh(context);
        }
        if let Some(Err(error)) = Job::take_result(&mut self.searching) {
            self.picker.preview.fail(error);
        }
        self.picker.update(context);
        match Job::take_result(&mut self.loading_a_soup) {
            Some(Ok((find, soup, birth))) => {
                watch::open(find, soup, birth, context);
                return false;
            }
            Some(Err(error)) => context.complain(&error),
            None => {}
        }
        true
    }

    fn next_tick(&self, _: &Context) -> Option<Instant> {
        self.picker.preview.next_tick()
    }

    fn is_waiting(&self) -> bool {
        self.loading_a_soup.is_some() || self.picker.preview.is_loading()
    }

    fn draw(&self, screen: &mut Screen) {
        let (Haul { rule, symmetry, coverage, unresolved, .. }, chosen) =
            (&self.haul, self.picker.chosen());
        let figures = [
            Some(counted(coverage.soups(), "soup")),
            self.soups_a_second.map(|rate| format!("{} a second", grouped(rate as u64))),
            (!unresolved.is_empty())
                .then(|| format!("{} unresolved", grouped(unresolved.len() as u64))),
        ];
        let figures = Vec::from_iter(figures.into_iter().flatten()).join(", ");
        let look = Look {
            title: format!("Hunt in {}", rule_title(rule)),
            placeholder: "What random cells leave behind, rarest first. ",
            status: Some((
                format!("{figures} ─ {}: {symmetry}", symmetry.in_words()),
                Role::Strong,
            )),
            if_empty: "Nothing found yet",
            preview_title: chosen.map(Find::title).unwrap_or_default(),
            paragraphs: chosen.map(|find| find.paragraphs(&self.haul)).unwrap_or_default(),
            ..Look::default()
        };
        self.picker.draw(screen, look);
    }
}

impl Hunt {
    /// Goes on from what has been found so far under `rule`, with the symmetry that was last chosen.
    fn new(rule: &Rule, picked: Option<Find>, context: &mut Context) -> Self {
        let new_root = search::random_root(context.random.get_mut());
        let Memory { root, hauls, symmetry, .. } = context.memory();
        let root = root.get_or_insert(new_root.into()).clone();
        let kept = hauls.iter().find(|haul| haul.is_of(rule, *symmetry));
        let haul = kept.cloned().unwrap_or_else(|| Haul::new(rule.clone(), *symmetry));
        let (mut picker, searching) =
            (Picker::new(Field::default()), finds::start_searching(haul.clone(), root, context));
        (picker.has_focus, picker.picked) = (false, picked);
        let mut hunt = Self {
            picker,
            haul,
            soups_a_second: None,
            searching: Some(searching),
            loading_a_soup: None,
        };
        hunt.refresh(context);
        hunt
    }

    fn refresh(&mut self, context: &Context) {
        let (finds, filter) = (Find::all_of(&self.haul), self.picker.filter.text());
        let text = |find: &Find| {
            SearchText::new(
                [&*find.name(), &find.apgcode].into_iter(),
                [&*find.title()].into_iter(),
            )
        };
        let texts: Vec<SearchText> = finds.iter().map(text).collect();
        let found = collection::search(filter, &Vec::from_iter(&texts));
        if self.picker.set_items(found.into_iter().map(|index| finds[index].clone()).collect(), 0) {
            self.preview(context);
        }
    }

    fn placement(&self, context: &Context) -> Placement {
        Placement { space: Space::Plane, rule: self.haul.rule.clone(), ..context.placement() }
    }

    /// A gun or a puffer has a code that can't be drawn, so its soup is shown.
    fn preview(&mut self, context: &Context) {
        let resources = context.settings.resources().share(MemoryUse::SideShow);
        let seed = |find: &Find| {
            find.apgcode.parse::<Pattern>().map_or_else(|_| find.soup(&self.haul), Seed::from)
        };
        let placement = Placement { resources, ..self.placement(context) };
        self.picker.preview.load(
            self.picker.chosen().map(|find| Request::placing(seed(find), placement)),
            context,
        );
    }

    fn act_on(&mut self, find: Find, action: Action, context: &mut Context) {
        self.picker.picked = Some(find.clone());
        match (action, self.picker.preview.start()) {
            (Action::Confirm, _) => {
                let (request, resources) = (
                    Request::placing(find.soup(&self.haul), self.placement(context)),
                    context.settings.resources(),
                );
                self.loading_a_soup = Some(context.jobs.start(move |control| {
                    let soup = request.carry_out(control)?;
                    let birth =
                        birth::of(&find.apgcode, &soup.start.snapshot, resources, &mut |_| {
                            control.flow()
                        })?;
                    Ok((find, soup, birth))
                }));
            }
            (Action::Copy, _) => {
                context.tell(format!(
                    "Offered {} to the terminal's clipboard",
                    find.source(&self.haul)
                ));
                context.effects.push(Effect::Copy(find.source(&self.haul).into_bytes()));
            }
            (Action::About, Some(start)) => {
                facts::identify(Subject::Cells(start.snapshot.board.cells()), context)
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests;
