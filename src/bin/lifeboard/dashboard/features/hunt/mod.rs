//! The hunt for rare objects in random soups.
//!
//! A job in the background runs one soup after another, and a picker lists the objects that they
//! leave, rarest first. The user can watch the soup that made any of them. These words are used:
//!
//! - A soup's id is a *root* followed by a number, and the id determines its cells. The root is a
//!   random string, so that different dashboards search different soups.
//! - A *haul* is the result of searching some soups under one rule and one symmetry of soup.
//! - A *find* is one kind of object in a haul, and is one row of the list.
//! - The *notebook* is the sum of the hauls that other dashboards have left in the state folder.
//!
//! The list shows the notebook and this dashboard's own haul added together.

mod finds;
mod memory;
mod notebook;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use finds::{Find, HuntProgress};
use lifeboard::analysis::fate::birth::{self, Birth};
use lifeboard::life::count::{counted, grouped};
use lifeboard::life::{Pattern, Result, Rule, Space};
use lifeboard::search::{self, Haul};
use lifeboard::seed::{Placement, Seed};
pub use memory::SharedMemory;
use notebook::{Notebook, OwnFinds};

use crate::collection;
use crate::dashboard::context::{
    Context, Effect, FactsSubject, Input, Layer, Request, Response, Screen,
};
use crate::dashboard::document::{BoardMaker, Loaded};
use crate::dashboard::input::{Action, KeyContext, LEAPS, LEFT_AND_RIGHT, UP_AND_DOWN};
use crate::dashboard::jobs::Job;
use crate::dashboard::offer::{CLOSE, Offer, button, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Field, Picker, PickerEvent, PickerText, save_prompt};
use crate::dashboard::wording::rule_title;

/// How often the finds are written to their file while the search is running.
const KEPT_EVERY: Duration = Duration::from_secs(5);

struct Hunt {
    memory: SharedMemory,
    picker: Picker<Find>,
    /// What this dashboard has found under the present rule and symmetry.
    own: OwnFinds,
    /// The notebook, or `None` until it has been read.
    notebook: Option<Arc<Notebook>>,
    reading_the_notebook: Option<Job<Notebook>>,
    /// The sum of the notebook and this dashboard's own finds, which is what is listed.
    haul: Haul,
    /// When this layer last wrote the finds to their file, or `None` if it has not done so yet.
    kept_at: Option<Instant>,
    soups_per_second: Option<f64>,
    /// The search, or `None` if it is paused or has failed.
    searching: Option<Job<Result<()>, HuntProgress>>,
    /// The job that loads the soup of the find that is to be watched, and finds the moment at which
    /// the soup makes it.
    loading_a_soup: Option<Job<Result<SoupToWatch>>>,
}

/// A find, its loaded soup, and when and where the soup makes it, if that could be found out.
type SoupToWatch = (Find, Loaded, Option<Birth>);

/// Opens the hunt under the rule of the board. Under LifeHistory it hunts in Life, and so on.
pub fn open(memory: &SharedMemory, context: &mut Context) {
    let rule = context.timeline().snapshot().rule.without_history();
    memory.borrow_mut().opened = None;
    memory.borrow_mut().is_paused = false;
    open_under(&rule, memory, context);
}

/// Opens the hunt, paused, on the JSON file that a search has written.
pub fn open_the_file(path: PathBuf, memory: &SharedMemory, context: &mut Context) {
    let memory = memory.clone();
    let job = context.services.jobs.start(move |_| notebook::read(&path));
    context.services.load_with(job, |context, haul| {
        context.services.on_the_board(move |context| {
            let rule = haul.rule.clone();
            memory.borrow_mut().open(haul);
            open_under(&rule, &memory, context);
        })
    });
}

fn open_under(rule: &Rule, memory: &SharedMemory, context: &mut Context) {
    memory.borrow_mut().has_paused_the_run = context.workspace.document.playback.is_running();
    context.workspace.document.pause();
    let hunt = Hunt::new(rule, None, memory, context);
    context.services.open(hunt);
}

impl Layer for Hunt {
    /// Letters act as keys in the hunt, except while the filter has the focus.
    fn key_context(&self) -> KeyContext {
        if self.picker.has_focus { KeyContext::Text } else { KeyContext::List }
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        vec![
            hint(UP_AND_DOWN, "choose"),
            hint(&[Action::Previous, Action::Next], "choose"),
            button(&[Action::Confirm], "Watch"),
            button(&[Action::RunOrPause], if self.searching.is_some() { "Pause" } else { "Go on" }),
            button(&[Action::KindFilter], "Kind"),
            button(&[Action::About], "Facts"),
            button(&[Action::Copy], "Copy"),
            button(&[Action::Save], "Save"),
            hint(LEFT_AND_RIGHT, "symmetry"),
            hint(&[Action::Filter], "filter"),
            hint(&[Action::NextField], "leave the filter"),
            unshown(LEAPS),
            unshown(&[Action::PageUp, Action::PageDown]),
            CLOSE,
        ]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match (self.picker.handle(input, context), self.picker.chosen().cloned()) {
            (PickerEvent::Filter, _) => self.refresh(context),
            (PickerEvent::Choice, _) => self.preview(context),
            (PickerEvent::Action(Action::RunOrPause), _) => {
                // If a search was running, dropping its job stops it and the hunt is paused.
                // Otherwise a new search starts below.
                self.memory.borrow_mut().is_paused = self.searching.take().is_some();
                self.keep(context);
                self.search_unless_paused(context);
            }
            (PickerEvent::Action(Action::KindFilter), _) => {
                let kinds = self.memory.borrow().kinds;
                self.memory.borrow_mut().kinds = kinds.next();
                self.refresh(context);
            }
            (PickerEvent::Action(Action::Save), _) => {
                context.services.open(save_prompt(self.haul.clone(), "finds.json"))
            }
            (PickerEvent::Action(Action::Cancel), _) => {
                self.keep(context);
                if self.memory.borrow().has_paused_the_run {
                    context.workspace.document.playback.run(context.services.now);
                }
                return Response::Close;
            }
            (PickerEvent::Action(Action::Filter | Action::NextField), _) => {
                self.picker.has_focus ^= true
            }
            // The picker has dealt with Up and Down, so this is Left or Right. They choose another
            // symmetry, which has its own haul.
            (PickerEvent::Action(Action::Move(way)), _) => {
                self.memory.borrow_mut().symmetry = self.haul.symmetry.shifted(way.offset().x);
                self.keep(context);
                *self = Self::new(&self.haul.rule, None, &self.memory, context);
            }
            (PickerEvent::Action(action), Some(find)) => self.act_on(find, action, context),
            _ => {}
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        if let Some(HuntProgress { haul, soups_per_second }) =
            self.searching.as_ref().and_then(Job::take_progress)
        {
            self.own.haul = haul;
            self.soups_per_second = Some(soups_per_second);
            self.memory.borrow_mut().update_own_finds(self.own.clone());
            if self.kept_at.is_none_or(|at| context.services.now - at >= KEPT_EVERY) {
                self.keep(context);
            }
            self.refresh(context);
        }
        if let Some(notebook) = Job::take_result(&mut self.reading_the_notebook) {
            notebook.problem.iter().for_each(|it| {
                context.services.complain(&it.clone().prefixed("Left out of the notebook"))
            });
            self.notebook = Some(notebook.into());
            self.refresh(context);
        }
        if let Some(Err(error)) = Job::take_result(&mut self.searching) {
            self.picker.preview.fail(error);
        }
        self.picker.update(context);
        match Job::take_result(&mut self.loading_a_soup) {
            Some(Ok((find, soup, birth))) => {
                watch::open(find, soup, birth, self.memory.clone(), context);
                return false;
            }
            Some(Err(error)) => context.services.complain(&error),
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
        let Haul { rule, symmetry, coverage, unresolved, .. } = &self.haul;
        let chosen = self.picker.chosen();
        let figures = [
            Some(counted(coverage.soups(), "soup")),
            match self.searching {
                Some(_) => {
                    self.soups_per_second.map(|rate| format!("{} a second", grouped(rate as u64)))
                }
                None => Some("paused".into()),
            },
            (!unresolved.is_empty())
                .then(|| format!("{} unresolved", grouped(unresolved.len() as u64))),
        ];
        let figures = Vec::from_iter(figures.into_iter().flatten()).join(", ");
        let kinds = self.memory.borrow().kinds;
        let look = PickerText {
            title: format!("Hunt in {}{}", rule_title(rule), kinds.in_the_title()),
            placeholder: "What random cells leave behind, rarest first. ",
            status: Some((
                format!("{figures} ─ {}: {symmetry}", symmetry.in_words()),
                Role::Strong,
            )),
            if_empty: "Nothing found yet",
            preview_title: chosen.map(Find::title).unwrap_or_default(),
            paragraphs: chosen.map(|find| find.paragraphs(&self.haul)).unwrap_or_default(),
            ..PickerText::default()
        };
        self.picker.draw(screen, look);
    }
}

impl Hunt {
    /// Makes a hunt that goes on from what has been found so far under `rule`, with the symmetry
    /// that was last chosen. `picked` is the find that is to be chosen in the list at first.
    fn new(
        rule: &Rule,
        picked: Option<Find>,
        memory: &SharedMemory,
        context: &mut Context,
    ) -> Self {
        let new_root = search::random_root(context.services.random.get_mut());
        let own = memory.borrow_mut().own_finds_under(rule, new_root);
        let root = own.root.clone();
        let symmetry = own.haul.symmetry;
        let notebook = memory.borrow().opened.clone().filter(|it| it.haul.is_of(rule, symmetry));
        let rule = rule.clone();
        let folder = context.services.keeper.folder.clone();
        let reading =
            || context.services.jobs.start(move |_| Notebook::of(&rule, symmetry, &root, &folder));
        let mut hunt = Self {
            memory: memory.clone(),
            picker: Picker::new(Field::default()),
            haul: own.haul.clone(),
            reading_the_notebook: notebook.is_none().then(reading),
            kept_at: None,
            soups_per_second: None,
            searching: None,
            loading_a_soup: None,
            notebook,
            own,
        };
        hunt.picker.has_focus = false;
        hunt.picker.picked = picked;
        hunt.search_unless_paused(context);
        hunt.refresh(context);
        hunt
    }

    fn search_unless_paused(&mut self, context: &mut Context) {
        if !self.memory.borrow().is_paused {
            self.searching =
                Some(finds::start_searching(self.own.haul.clone(), self.own.root.clone(), context));
        }
    }

    /// Writes this dashboard's own finds to their file in the notebook.
    fn keep(&mut self, context: &mut Context) {
        if self.own.haul.coverage.soups() > 0 {
            let own = self.own.clone();
            let folder = context.services.keeper.folder.clone();
            self.kept_at = Some(context.services.now);
            context.services.when_done(
                context.services.jobs.start(move |_| own.keep(&folder)),
                |context, outcome| {
                    outcome.err().into_iter().for_each(|it| {
                        context.services.complain(&it.prefixed("The finds are not being kept"))
                    });
                },
            );
        }
    }

    /// Adds up the notebook and this dashboard's own finds, and lists those that are of the chosen
    /// kind and match the filter.
    fn refresh(&mut self, context: &Context) {
        self.haul = self.own.haul.clone();
        if let Some(notebook) = &self.notebook {
            // The roots differ, so no soup counts twice, and this can't fail.
            let _ = self.haul.add(notebook.haul.clone());
        }
        let kinds = self.memory.borrow().kinds;
        let is_new =
            |apgcode: &str| self.notebook.as_ref().is_some_and(|it| !it.known.contains(apgcode));
        let mut finds =
            Find::all_of(&self.haul, context.services.own_names.under(&self.haul.rule), is_new);
        finds.retain(|find| kinds.include(find));
        let filter = self.picker.filter.text();
        let texts = Vec::from_iter(finds.iter().map(Find::search_text));
        let found = collection::search(filter, &Vec::from_iter(&texts));
        if self.picker.set_items(found.into_iter().map(|index| finds[index].clone()).collect(), 0) {
            self.preview(context);
        }
    }

    fn placement(&self, context: &Context) -> Placement {
        Placement { space: Space::Plane, rule: self.haul.rule.clone(), ..context.placement() }
    }

    /// Previews the chosen find. The apgcode of a gun or a puffer does not give its cells, so its
    /// soup is shown in its place.
    fn preview(&mut self, context: &Context) {
        let resources = context.settings.resources_on_the_side();
        let seed = |find: &Find| {
            find.apgcode.parse::<Pattern>().map_or_else(|_| find.soup(&self.haul), Seed::from)
        };
        let placement = Placement { resources, ..self.placement(context) };
        self.picker.preview.load(
            self.picker.chosen().map(|find| BoardMaker::placing(seed(find), placement)),
            context,
        );
    }

    /// Watches the soup of `find`, copies that soup, or shows the facts of the object, as `action`
    /// says.
    fn act_on(&mut self, find: Find, action: Action, context: &mut Context) {
        self.picker.picked = Some(find.clone());
        match (action, self.picker.preview.start()) {
            (Action::Confirm, _) => {
                let maker = BoardMaker::placing(find.soup(&self.haul), self.placement(context));
                let resources = context.settings.resources();
                self.loading_a_soup = Some(context.services.jobs.start(move |control| {
                    let soup = maker.carry_out(control)?;
                    let birth = birth::of(
                        &find.apgcode,
                        &soup.start.snapshot,
                        &resources.with_cancel(control.cancel()),
                    )?;
                    Ok((find, soup, birth))
                }));
            }
            (Action::Copy, _) => {
                context.services.tell(format!(
                    "Offered the soup {} to the terminal's clipboard",
                    find.source(&self.haul)
                ));
                context.services.effects.push(Effect::Copy(find.soup_as_rle(&self.haul)));
            }
            (Action::About, Some(start)) => context
                .services
                .request(Request::Identify(FactsSubject::Find(start.snapshot.board.cells()))),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests;
