//! Keeps the workspace as it changes, and sets aside each run that leaves it.
//!
//! The keeper is shown the workspace after every event, and compares it with the last one. So no
//! feature has to ask for anything to be kept, and none can forget to.
//!
//! | It sees | It orders |
//! |---|---|
//! | any change that the user has made | a write of the dashboard's own entry |
//! | a `RunId` that has gone | an entry for that tab as it last was |
//! | a `RunId` that has come back | the removal of that entry |
//!
//! A new seed has a new id, and `Timeline` gives a run another one when a change loses some of its
//! work. So a new way to lose work needs at most that one line.

use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant, SystemTime};

use lifeboard::life::{Error, Result};
use rustc_hash::FxHashMap;

use super::StateFolder;
use super::slot::{Contents, Slot};
use super::writer::{EntryName, Failure, Order, Orders, Writer, new_entry_name};
use crate::dashboard::document::{Run, RunId, Tab};
use crate::dashboard::jobs::{Job, Jobs, Urgency, lock};
use crate::dashboard::workspace::{SavedWorkspace, Worth};

/// How long a change waits for others. A stroke of the mouse makes many edits, and they need not
/// each be written.
const GATHERING_TIME: Duration = Duration::from_millis(200);
/// How often the generation of a running board with work on it is written. If writing is slow it is
/// done less often, so that it takes no more than one part in `REST_FACTOR` of the time.
const TIME_BETWEEN_GENERATIONS: Duration = Duration::from_millis(700);
const REST_FACTOR: u32 = 30;
/// After a failure, writing is tried again at the next change, or after this long.
const TIME_BEFORE_A_RETRY: Duration = Duration::from_secs(5);

type Outcome = Result<(), Box<Failure>>;

pub struct Keeper {
    pub folder: StateFolder,
    jobs: Jobs,
    /// The entry that the workspace is written to.
    entry: EntryName,
    /// The workspace, and the tab of any detour, as they were last seen.
    workspace: Option<SavedWorkspace>,
    detour: Option<Tab>,
    /// The entries of the runs that have been set aside, each with the state of the run that it
    /// has.
    set_aside: FxHashMap<RunId, (EntryName, Weak<Run>)>,
    /// The job takes these only once it has waited, so that it writes the latest state.
    orders: Arc<Mutex<Orders>>,
    writer: Arc<Mutex<Writer>>,
    /// The job gives the time that writing took, and what came of it.
    writing: Option<Job<(Duration, Outcome)>>,
    /// When the workspace is next to be written merely because a board is running.
    next_generation: Instant,
    /// Whether there are orders that have not been tried yet.
    has_new_orders: bool,
    /// Why work is not being kept, and when to try again.
    failure: Option<(Error, Instant)>,
    writes: u64,
    has_set_work_aside: bool,
    /// The time in the latest order. Each gets a later one, whatever the clock does.
    latest_time: SystemTime,
}

impl Keeper {
    pub fn new(folder: StateFolder, jobs: Jobs) -> Self {
        Self {
            folder,
            jobs,
            entry: new_entry_name(),
            workspace: None,
            detour: None,
            set_aside: FxHashMap::default(),
            orders: Arc::default(),
            writer: Arc::default(),
            writing: None,
            next_generation: Instant::now(),
            has_new_orders: false,
            failure: None,
            writes: 0,
            has_set_work_aside: false,
            latest_time: SystemTime::UNIX_EPOCH,
        }
    }

    /// Returns why work is not being kept.
    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref().map(|(error, _)| error)
    }

    /// Returns whether a write is under way, or is waiting for its time.
    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    /// Notes that something else in this dashboard has changed an entry of the folder.
    pub fn note_a_write(&mut self) {
        self.writes += 1;
    }

    /// Returns a number that grows whenever this dashboard has written to the folder.
    pub fn writes(&self) -> u64 {
        self.writes
    }

    pub fn has_set_work_aside(&self) -> bool {
        self.has_set_work_aside
    }

    /// Returns the name of the entry that the workspace is kept in.
    pub fn entry(&self) -> &EntryName {
        &self.entry
    }

    /// Writes what is waiting at once, because somebody is about to look at the folder.
    pub fn hurry(&self) {
        self.writing.iter().for_each(|job| job.set_urgency(Urgency::High));
    }

    /// Sees to it that whatever has changed is written soon. `detour` is the tab that the tour or
    /// the hunt has put on the board.
    pub fn keep(&mut self, workspace: SavedWorkspace, detour: Option<Tab>, now: Instant) {
        let earlier = self.workspace.take();
        let earlier_detour = self.detour.take();
        let earlier_tabs = earlier.as_ref().map_or(&[][..], |it| &it.tabs);
        let present: Vec<RunId> =
            workspace.tabs.iter().chain(&detour).map(|it| it.run.id).collect();

        let is_gone = |tab: &&Tab| !present.contains(&tab.run.id);
        let is_undone = |tab: &Tab| present.iter().any(|&other| tab.run.id.is_undone_by(other));
        for tab in earlier_tabs.iter().filter(is_gone).filter(|tab| !is_undone(tab)) {
            self.put_aside(SavedWorkspace::of_one(tab.clone()).worth(), tab);
        }
        if let Some(tab) = earlier_detour.as_ref().filter(is_gone) {
            if is_undone(tab) { self.withdraw(tab.run.id) } else { self.keep_on_the_side(tab) }
        }
        // A detour is no part of the workspace, so its work is set aside as it is made.
        let is_new = |tab: &&Tab| !earlier_detour.iter().any(|it| tab.is_unchanged_from(it));
        if let Some(tab) = detour.as_ref().filter(is_new) {
            self.keep_on_the_side(tab);
        }
        let has_run_on = workspace.tabs[workspace.shown].running_from.is_some()
            && detour.is_none()
            && self.writing.is_none()
            && self.next_generation <= now
            && workspace.worth().is_work();
        if has_run_on || !earlier.is_some_and(|earlier| workspace.is_unchanged_from(&earlier)) {
            workspace.tabs.iter().for_each(|tab| self.take_back(&tab.run));
            let contents = self.contents(workspace.clone());
            self.order(self.entry.clone(), Order::Update(contents));
        }
        self.workspace = Some(workspace);
        self.detour = detour;
        self.go_on_writing(now);
    }

    /// Leaves the workspace in its entry as it was last seen, because another is being opened. That
    /// one is kept in `slot` if it has one, and otherwise in a new entry.
    pub fn move_on_to(&mut self, slot: Option<Slot>) {
        if let Some(workspace) = self.workspace.take() {
            let contents = Contents { may_be_slow: true, ..self.contents(workspace) };
            self.has_set_work_aside |= contents.worth.is_work();
            self.order(self.entry.clone(), Order::Close(contents));
        }
        let name = slot.as_ref().and_then(|slot| slot.claim.folder.file_name());
        self.entry = name.map_or_else(new_entry_name, EntryName::from);
        self.set_aside.retain(|_, (entry, _)| *entry != self.entry);
        lock(&self.orders).adopted.extend(slot.map(|slot| (self.entry.clone(), slot)));
    }

    /// Writes all that is left, and says whether all the work has been kept.
    pub fn finish(&mut self) -> Result<()> {
        // A job that has panicked gives no result, and the panic is reported in its own right.
        if let Some((_, Err(failure))) = self.writing.take().and_then(Job::wait) {
            lock(&self.orders).put_back(failure.undone);
        }
        let Some(workspace) = self.workspace.clone() else { return Ok(()) };
        // What is quick comes first, in case a hang-up ends the process before the rest is done.
        let contents = self.contents(workspace);
        let last = Contents { may_be_slow: true, ..contents.clone() };
        self.order(self.entry.clone(), Order::Update(contents));
        if let Err(failure) = write(&self.orders, &self.writer, &self.folder) {
            return failure.error.map_or(Ok(()), Err);
        }
        self.order(self.entry.clone(), Order::Close(last));
        // All the work is there by now. What this adds can be computed again.
        _ = write(&self.orders, &self.writer, &self.folder);
        Ok(())
    }

    /// Sets `tab` aside if it has work, in such a way that it is not resumed before other work.
    pub fn keep_on_the_side(&mut self, tab: &Tab) {
        self.put_aside(if tab.run.has_work() { Worth::SideWork } else { Worth::Nothing }, tab);
    }

    /// Gives `tab` an entry of its own, in place of any that its run has had.
    fn put_aside(&mut self, worth: Worth, tab: &Tab) {
        self.withdraw(tab.run.id);
        if worth > Worth::Nothing {
            let contents = Contents { worth, ..self.contents(SavedWorkspace::of_one(tab.clone())) };
            self.has_set_work_aside |= worth.is_work();
            let entry = new_entry_name();
            self.set_aside.insert(tab.run.id, (entry.clone(), Arc::downgrade(&tab.run)));
            self.order(entry, Order::Close(contents));
        }
    }

    /// Withdraws the entry of a `run` that undo, or reopening a tab, has brought back. If the run
    /// has come back in another state, the entry may hold more, and so stays for good.
    fn take_back(&mut self, run: &Arc<Run>) {
        if let Some((entry, kept)) = self.set_aside.remove(&run.id)
            && kept.as_ptr() == Arc::as_ptr(run)
        {
            self.order(entry, Order::Withdraw);
        }
    }

    fn withdraw(&mut self, run: RunId) {
        if let Some((entry, _)) = self.set_aside.remove(&run) {
            self.order(entry, Order::Withdraw);
        }
    }

    fn contents(&mut self, workspace: SavedWorkspace) -> Contents {
        self.latest_time = SystemTime::now().max(self.latest_time + Duration::from_micros(1));
        Contents {
            worth: workspace.worth(),
            workspace,
            kept_at: self.latest_time,
            may_be_slow: false,
        }
    }

    fn order(&mut self, entry: EntryName, order: Order) {
        lock(&self.orders).add(entry, order);
        self.has_new_orders = true;
    }

    /// Takes the result of the last write, and starts the next if there is anything to write.
    fn go_on_writing(&mut self, now: Instant) {
        if let Some((took, outcome)) = Job::take_result(&mut self.writing) {
            let rest =
                if self.jobs.has_simulated_clock { Duration::ZERO } else { took * REST_FACTOR };
            self.next_generation = now + rest.max(TIME_BETWEEN_GENERATIONS);
            self.writes += 1;
            self.failure = outcome.err().and_then(|failure| {
                lock(&self.orders).put_back(failure.undone);
                Some((failure.error?, now + TIME_BEFORE_A_RETRY))
            });
        }
        let is_due = self.has_new_orders || self.failure.as_ref().is_some_and(|it| it.1 <= now);
        if self.writing.is_some() || !is_due || lock(&self.orders).is_empty() {
            return;
        }
        self.has_new_orders = false;
        let orders = self.orders.clone();
        let writer = self.writer.clone();
        let folder = self.folder.clone();
        self.writing = Some(self.jobs.start(move |control| {
            control.rest(GATHERING_TIME);
            let started = Instant::now();
            let outcome = if control.cancel().is_cancelled() {
                Ok(())
            } else {
                write(&orders, &writer, &folder)
            };
            (started.elapsed(), outcome)
        }));
    }
}

fn write(orders: &Mutex<Orders>, writer: &Mutex<Writer>, folder: &StateFolder) -> Outcome {
    let orders = std::mem::take(&mut *lock(orders));
    lock(writer).carry_out(orders, folder)
}
