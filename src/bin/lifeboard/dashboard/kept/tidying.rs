//! Removing the entries that nobody can miss.

use std::time::Duration;

use super::StateFolder;
use super::entry::{Claim, Entry};
use super::record::Record;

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
        let is_a_copy =
            !entry.is_deleted() && staying.iter_mut().any(|newer| make_it_stand_for(newer, &entry));
        let is_unwanted = match entry.deleted_at {
            Some(at) => {
                at.elapsed().is_ok_and(|it| it > Duration::from_hours(24 * DAYS_TO_RESTORE))
            }
            None if is_a_copy => true,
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

/// Returns whether `newer` holds all that `older` does, and is not open and so about to change. If
/// so its record is touched, so that the dashboard that has set it aside will not withdraw it.
fn make_it_stand_for(newer: &mut Entry, older: &Entry) -> bool {
    let (Ok(ours), Ok(theirs)) = (&newer.record, &older.record) else { return false };
    if !ours.has_all_of(theirs) {
        return false;
    }
    let Ok(Some(_claim)) = Claim::of(&newer.path) else { return false };
    let mut touched = Record::clone(ours);
    touched.touch();
    let is_as_listed = Entry::read(newer.path.clone()).is_some_and(|now| is_unchanged(&now, newer));
    if !is_as_listed || touched.write(&newer.path).is_err() {
        return false;
    }
    newer.record = Ok(touched.into());
    true
}

fn is_unchanged(now: &Entry, then: &Entry) -> bool {
    now.deleted_at == then.deleted_at && now.record.as_ref().ok() == then.record.as_ref().ok()
}
