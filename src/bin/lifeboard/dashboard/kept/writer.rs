//! The background half of the keeper, which carries out its orders in a safe order: work is put
//! in its new place before it leaves the old one.

use std::path::PathBuf;

use lifeboard::life::{Error, Result};
use rustc_hash::FxHashMap;

use super::entry::Claim;
use super::record::Record;
use super::slot::{Contents, Slot};
use super::tidying::{self, MOST_LOOKED_AT};
use super::{StateFolder, WORK_FOLDER};

/// The name of an entry's folder.
pub type EntryName = PathBuf;

/// What is to be done to an entry.
#[derive(Clone)]
pub enum Order {
    /// Write the dashboard's workspace, and stay the entry's owner.
    Update(Contents),
    /// Write the entry for the last time, and let go of it.
    Close(Contents),
    /// Remove an entry that this dashboard has closed, unless somebody has touched it since.
    Withdraw,
}

impl Order {
    /// Orders are carried out by rising rank. So work is in its new place before it leaves the old
    /// one, whenever the process is killed.
    fn rank(&self) -> u8 {
        match self {
            Self::Close(contents) if contents.worth.is_work() => 0,
            Self::Update(_) => 1,
            Self::Withdraw => 2,
            Self::Close(_) => 3,
        }
    }

    fn has_work(&self) -> bool {
        matches!(self, Self::Update(it) | Self::Close(it) if it.worth.is_work())
    }
}

/// What the writer has yet to do.
#[derive(Default)]
pub struct Orders {
    /// There is at most one order for each entry, and the oldest come first.
    list: Vec<(EntryName, Order)>,
    /// Entries that were made before, and that the dashboard has opened as its own.
    pub adopted: Vec<(EntryName, Slot)>,
}

impl Orders {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Adds an order, in place of any other for the same entry.
    pub fn add(&mut self, entry: EntryName, order: Order) {
        self.list.retain(|(other, _)| *other != entry);
        self.list.push((entry, order));
    }

    /// Puts back the orders that were `undone`, unless they have been overtaken.
    pub fn put_back(&mut self, undone: Self) {
        let newer = std::mem::replace(&mut self.list, undone.list);
        newer.into_iter().for_each(|(entry, order)| self.add(entry, order));
    }
}

/// The orders that could not be carried out.
pub struct Failure {
    pub undone: Orders,
    /// The reason, if any work is among them. Other boards are not worth troubling the user for.
    pub error: Option<Error>,
}

#[derive(Default)]
pub struct Writer {
    /// The entries that this dashboard owns.
    slots: FxHashMap<EntryName, Slot>,
    /// The records of the entries that it has closed.
    closed: FxHashMap<EntryName, Record>,
}

impl Writer {
    pub fn carry_out(&mut self, orders: Orders, folder: &StateFolder) -> Result<(), Box<Failure>> {
        let Orders { mut list, adopted } = orders;
        self.slots.extend(adopted);
        list.sort_by_key(|(_, order)| order.rank());
        self.skip_what_would_be_pruned(&mut list);
        let closes_any = list.iter().any(|(_, order)| matches!(order, Order::Close(_)));
        let mut undone = Orders::default();
        let mut first_error = None;
        for (entry, order) in list {
            if self.must_wait_for(&undone, &entry, &order) {
                undone.add(entry, order);
            } else if let Err(error) = self.carry_out_one(&entry, &order, folder) {
                first_error.get_or_insert(error);
                undone.add(entry, order);
            }
        }
        if closes_any {
            tidying::tidy(folder);
            self.closed.retain(|entry, _| path_of(entry, folder).is_ok_and(|it| it.exists()));
        }
        if undone.is_empty() {
            return Ok(());
        }
        let error = first_error.filter(|_| undone.list.iter().any(|(_, order)| order.has_work()));
        Err(Failure { undone, error }.into())
    }

    /// Returns whether `order` could remove work that one of the `undone` orders was to put
    /// elsewhere.
    fn must_wait_for(&self, undone: &Orders, entry: &EntryName, order: &Order) -> bool {
        let held = self.slots.get(entry).map_or(&[][..], |slot| &slot.runs);
        let is_at_risk = |(_, failed): &(EntryName, Order)| match (order, failed) {
            (_, Order::Withdraw) => false,
            _ if !failed.has_work() => false,
            (Order::Withdraw, _) => true,
            (_, Order::Update(contents) | Order::Close(contents)) => {
                contents.workspace.run_ids().iter().any(|run| held.contains(run))
            }
        };
        undone.list.iter().any(is_at_risk)
    }

    /// Drops the oldest of the new boards that were only looked at, if there are too many to stay.
    fn skip_what_would_be_pruned(&self, list: &mut Vec<(EntryName, Order)>) {
        let is_only_looked_at = |(entry, order): &(EntryName, Order)| {
            matches!(order, Order::Close(_)) && !order.has_work() && !self.slots.contains_key(entry)
        };
        let count = list.iter().filter(|it| is_only_looked_at(it)).count();
        let mut to_skip = 0..count.saturating_sub(MOST_LOOKED_AT);
        list.retain(|it| !is_only_looked_at(it) || to_skip.next().is_none());
    }

    fn carry_out_one(
        &mut self,
        entry: &EntryName,
        order: &Order,
        folder: &StateFolder,
    ) -> Result<()> {
        match order {
            Order::Update(contents) | Order::Close(contents) if !contents.is_worth_writing() => {
                if let Some(slot) = self.slots.remove(entry) {
                    // If it stays, it holds what has been set aside, and so is a harmless copy.
                    _ = slot.claim.remove();
                }
            }
            Order::Update(contents) => _ = self.write(entry, contents, folder)?,
            Order::Close(contents) => {
                let record = self.write(entry, contents, folder)?;
                self.slots.remove(entry);
                self.closed.insert(entry.clone(), record);
            }
            Order::Withdraw => {
                if let Some(record) = self.closed.remove(entry) {
                    Claim::remove_if(&path_of(entry, folder)?, |now| {
                        !now.is_deleted() && now.record.as_deref().is_ok_and(|it| *it == record)
                    });
                }
            }
        }
        Ok(())
    }

    fn write(
        &mut self,
        entry: &EntryName,
        contents: &Contents,
        folder: &StateFolder,
    ) -> Result<Record> {
        folder.create()?;
        let path = path_of(entry, folder)?;
        // The user may have removed the folder while the dashboard is open.
        let slot = self.slots.remove(entry).filter(|_| !matches!(path.try_exists(), Ok(false)));
        let mut slot = slot.map_or_else(|| Slot::create(&path), Ok)?;
        let outcome = slot.write(contents, &Vec::from_iter(self.slots.values()));
        if slot.runs.is_empty() {
            // It has never had a record, and the next try starts afresh.
            _ = std::fs::remove_dir_all(&path);
        } else {
            self.slots.insert(entry.clone(), slot);
        }
        outcome
    }
}

/// Returns a name that no other entry has.
pub fn new_entry_name() -> EntryName {
    let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
    format!("{}-{:08x}", now.as_secs(), rand::random::<u32>()).into()
}

pub fn path_of(entry: &EntryName, folder: &StateFolder) -> Result<PathBuf> {
    Ok(folder.path()?.join(WORK_FOLDER).join(entry))
}
