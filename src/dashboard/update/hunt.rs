//! The hunt for rare objects, and watching a soup make one.

use crate::analysis::birth::Birth;
use crate::dashboard::input::{Action, Direction};
use crate::dashboard::simulation::hunter::{Progress, Request};
use crate::dashboard::simulation::inspector::Subject;
use crate::dashboard::simulation::loader::Load;
use crate::dashboard::simulation::{Pace, Scene, Ticket, Work};
use crate::dashboard::state::{
    App, Camera, Effect, Find, Hunt, Mode, Page, Purpose, UndoOrRedo, Watch,
};
use crate::life::{MemoryUse, Pattern, Result, Rule, Space};
use crate::search::{self, Haul};
use crate::seed::{self, Placement, Seed, Start};

/// A soup is opened this many generations before it makes its object, if it takes longer.
const LEAD_IN: u64 = 90;

impl App {
    /// While one of its soups is being watched, this goes back to the hunt and to the user's own run.
    pub(super) fn open_hunt(&mut self) {
        let (rule, picked) = match self.leave_the_watched_soup() {
            Some((rule, find)) => (rule, Some(find.apgcode)),
            None => {
                let rule = &self.timeline.snapshot().rule;
                let rule = if rule.has_marks() { rule.plain() } else { rule.clone() };
                if let Err(error) = search::check_can_search(&rule) {
                    return self.complain(&error);
                }
                self.hunts.has_paused_the_run = self.playback.is_running();
                self.pause();
                (rule, None)
            }
        };
        self.start_hunting(&rule, picked);
    }

    /// The board to keep at the end is the user's own, unless they have drawn on the soup in front of it.
    pub(super) fn quit_the_watched_soup(&mut self) {
        let run = self.timeline.run();
        if let Some(soup) = run.seed.source.clone().filter(|_| run.drawing.is_none())
            && let Some((_, find)) = self.leave_the_watched_soup()
        {
            self.tell(format!("the soup that makes the {} is {soup}", find.label()));
        }
    }

    /// Brings the user's own run back, and returns the rule and the find that were being watched.
    fn leave_the_watched_soup(&mut self) -> Option<(Rule, Find)> {
        let find = self.watch()?.find.clone();
        let rule = self.timeline.run().script.first().rule.clone();
        while self.watch().is_some() && self.undo_or_redo(UndoOrRedo::Undo) {}
        Some((rule, find))
    }

    fn start_hunting(&mut self, rule: &Rule, picked: Option<String>) {
        let (haul, ticket) = (self.hunts.haul(rule), self.jobs.new_ticket());
        let request = Request { haul: haul.clone(), root: self.hunts.root.clone() };
        self.jobs.ask(Effect::Work(Work::Hunt(ticket, Some(request.into()))));
        self.hunts.ticket = Some(ticket);
        self.mode = Mode::Hunt(Hunt::new(haul, picked).into());
        self.preview_find();
    }

    /// There are many ways to leave the hunt, and the search ends with each.
    pub(super) fn stop_hunting_if_left(&mut self) {
        if self.mode.hunt_mut().is_none()
            && let Some(ticket) = self.hunts.ticket.take()
        {
            self.jobs.ask(Effect::Work(Work::Hunt(ticket, None)));
        }
    }

    pub(super) fn receive_haul(&mut self, ticket: Ticket, progress: Result<Progress>) {
        let Some(hunt) = self.mode.hunt_mut().filter(|_| self.hunts.ticket == Some(ticket)) else {
            return;
        };
        let Progress { haul, soups_a_second } = match progress {
            Ok(progress) => progress,
            Err(error) => return hunt.failure = Some(error),
        };
        let chosen = |hunt: &Hunt| hunt.chosen().map(|find| find.apgcode.clone());
        let before = chosen(hunt);
        self.hunts.keep(haul.clone());
        hunt.set_haul(haul);
        hunt.soups_a_second = Some(soups_a_second);
        if chosen(hunt) != before {
            self.preview_find();
        }
    }

    pub(super) fn choose_find(&mut self, row: usize) {
        let Some(hunt) = self.mode.hunt_mut() else { return };
        let find = hunt.finds.get(row).or(hunt.finds.last());
        hunt.picked = find.map(|find| find.apgcode.clone());
        self.preview_find();
    }

    /// A gun or a puffer has a code that can't be drawn, so its soup is shown.
    fn preview_find(&mut self) {
        let resources = self.settings.resources().share(MemoryUse::SideShow);
        let usual = Placement { resources, ..self.placement() };
        let Some(hunt) = self.mode.hunt_mut() else { return };
        hunt.preview = None;
        let Some(find) = hunt.chosen() else { return self.jobs.cancel_load() };
        let object = find.apgcode.parse::<Pattern>();
        let seed = object.map_or_else(|_| soup_of(find, &hunt.haul), Seed::from);
        self.jobs.load(Load::Seed(seed, placement_for(&hunt.haul, usual)), Purpose::Showcase);
    }

    pub(super) fn act_in_hunt(&mut self, action: Action) {
        let (usual, page) = (self.placement(), self.layout.browser().list.height);
        let Mode::Hunt(hunt) = &mut self.mode else { return };
        let (row, rows) = (hunt.row(), hunt.finds.len().max(1));
        match (action, hunt.chosen().cloned()) {
            (Action::Cancel, _) => self.close_hunt(),
            (Action::Move(Direction::Up), _) => self.choose_find((row + rows - 1) % rows),
            (Action::Move(Direction::Down), _) => self.choose_find((row + 1) % rows),
            (Action::Leap(way @ (Direction::Up | Direction::Down)), _) => {
                self.choose_find(
                    row.saturating_add_signed(way.offset().y as isize * page as isize),
                );
            }
            (Action::Move(way), _) => {
                let rule = hunt.haul.rule.clone();
                self.hunts.symmetry = self.hunts.symmetry.shifted(way.offset().x);
                self.start_hunting(&rule, None);
            }
            (Action::Confirm, Some(find)) => {
                hunt.picked = Some(find.apgcode.clone());
                let (soup, placement) =
                    (soup_of(&find, &hunt.haul), placement_for(&hunt.haul, usual));
                self.jobs.load(Load::Find(soup, find.apgcode, placement), Purpose::Watch);
            }
            (Action::Copy, Some(find)) => {
                let seed = hunt.haul.seed(&find.soup);
                self.tell(format!("Offered {seed} to the terminal's clipboard"));
                self.jobs.ask(Effect::Copy(seed.into_bytes()));
            }
            (Action::About, Some(find)) => {
                let Some(Ok(preview)) = &hunt.preview else { return };
                let cells = preview.script.first().board.cells();
                hunt.picked = Some(find.apgcode);
                self.mode.open_page(Page::Identity(Subject::Cells(cells)));
            }
            _ => {}
        }
    }

    fn close_hunt(&mut self) {
        self.mode = Mode::Board;
        self.jobs.cancel_load();
        if self.hunts.has_paused_the_run {
            self.playback.run(self.now);
        }
    }

    pub(super) fn watch_soup(&mut self, start: Start, scene: Scene, birth: Option<Birth>) {
        let Some(find) = self.mode.hunt_mut().and_then(|hunt| hunt.chosen().cloned()) else {
            return;
        };
        self.mode = Mode::Board;
        self.timeline.mark_detour(self.camera);
        self.start(self.run_of(start), scene);
        if let Some(Birth { generation, area }) = birth {
            self.camera = Camera::on_a_place(area, self.layout.board);
            self.timeline.seek(generation.saturating_sub(LEAD_IN), Pace::Exact);
        }
        self.hunts.watch = Some(Watch { seed_number: self.timeline.seed_number(), find, birth });
        self.playback.stop_at = self.watch().and_then(Watch::end);
    }
}

fn soup_of(find: &Find, haul: &Haul) -> Seed {
    let pattern = seed::apg_soup(&find.soup.to_string(), haul.symmetry);
    Seed::of_pattern(pattern, Some(haul.seed(&find.soup)))
}

fn placement_for(haul: &Haul, usual: Placement) -> Placement {
    Placement { space: Space::Plane, rule: haul.rule.clone(), ..usual }
}
