//! Removing the entries that nobody can miss.

use std::time::Duration;

use super::StateFolder;
use super::entry::{Claim, Entry};

/// How many boards stay that hold nothing of the user's.
pub const MOST_LOOKED_AT: usize = 20;
/// For how many days a deleted entry can be restored.
pub const DAYS_TO_RESTORE: u64 = 30;

/// Removes what was deleted long ago, the older of two entries that hold the same, and all but the
/// newest of the boards that were only looked at. An entry that is open stays.
pub fn tidy(folder: &StateFolder) {
    let mut staying: Vec<Entry> = Vec::new();
    let mut looked_at = 0;
    for entry in folder.entries_as_they_are() {
        let is_unwanted = match entry.deleted_at {
            Some(at) => {
                at.elapsed().is_ok_and(|it| it > Duration::from_hours(24 * DAYS_TO_RESTORE))
            }
            None if staying.iter().any(|newer| can_stand_for(newer, &entry)) => true,
            None if entry.worth().is_work() => false,
            None => {
                looked_at += 1;
                looked_at > MOST_LOOKED_AT
            }
        };
        if is_unwanted {
            Claim::remove_if(&entry.path, |now| is_unchanged(now, &entry));
        } else if !entry.is_deleted() {
            staying.push(entry);
        }
    }
}

/// Returns whether `newer` holds all that `older` does, and will go on doing so. One that is open
/// may yet be changed.
fn can_stand_for(newer: &Entry, older: &Entry) -> bool {
    let (Ok(ours), Ok(theirs)) = (&newer.record, &older.record) else { return false };
    ours.has_the_same_work_as(theirs) && Claim::of(&newer.path).is_ok_and(|it| it.is_some())
}

fn is_unchanged(now: &Entry, then: &Entry) -> bool {
    now.deleted_at == then.deleted_at && now.record.as_ref().ok() == then.record.as_ref().ok()
}
