//! A hash table that finds the index of a square in one of the store's lists. It holds no keys. An
//! *entry* is an index, with a part of the hash, its *tag*, in the high bits that no index needs.
//! The caller compares the squares themselves. An entry whose bucket is full goes into the next
//! bucket with room.
//!
//! HashLife spends its time waiting for memory, and this table exists to shorten the wait. A bucket
//! is one cache line. A lookup can be split into stages (`prefetch`, `guess` and `find`), so that
//! the lines for many lookups can be fetched at once.

use prefetch_index::prefetch_index;

/// How many lookups ahead a bucket is prefetched while the table is rebuilt.
const AHEAD: usize = 16;
/// The number of entries in a bucket. With the length, fifteen fill 64 bytes.
const SLOTS: usize = 15;
/// The table counts as full, and is rebuilt larger, when it has this many entries to a bucket on
/// average.
const FULLEST: usize = 11;
/// With fewer entries than this, the time for rebuilding matters more than the memory.
const FEW_ENTRIES: usize = 1 << 18;

/// The entries, and after them their number. Every tag has its top bit set, so neither that number
/// nor an unused slot, which is 0, looks like an entry.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([u32; SLOTS + 1]);

impl Bucket {
    #[inline(always)]
    fn length(&self) -> usize {
        self.0[SLOTS] as usize
    }

    /// Returns the lowest index that has this `tag` or, if there is none, a number that is too
    /// large to be an index. That takes only a few vector instructions, since `xor` clears the high
    /// bits of just the entries with the tag.
    #[inline(always)]
    fn lowest_with(&self, tag: u32) -> u32 {
        self.0.iter().fold(u32::MAX, |lowest, entry| lowest.min(entry ^ tag))
    }
}

/// The first bucket to look in for a square, and its tag.
#[derive(Clone, Copy, Default)]
pub struct Home {
    bucket: u32,
    tag: u32,
}

/// The table itself. The default has no buckets, and only stands in for a table that is being
/// replaced.
#[derive(Default)]
pub struct HashTable {
    buckets: Vec<Bucket>,
    /// The bits of an entry that hold its index.
    index_bits: u32,
}

impl HashTable {
    /// Rebuilds the table to hold the indices below `count`, with room to grow. The old buckets are
    /// freed before the new ones are allocated.
    pub fn rebuild(&mut self, count: usize, hash: impl Fn(usize) -> u64) {
        self.buckets = Vec::new();
        let growth = if count < FEW_ENTRIES { 3 } else { 2 };
        self.buckets = vec![Bucket::default(); (count / FULLEST + 1) * growth];
        let most = (self.buckets.len() * FULLEST).min(i32::MAX as usize) as u32;
        self.index_bits = u32::MAX >> most.leading_zeros();
        // Each hash waits here while its bucket is being fetched.
        let mut hashes = [0; AHEAD];
        for index in 0..count + AHEAD {
            if let Some(earlier) = index.checked_sub(AHEAD) {
                self.insert(hashes[index % AHEAD], earlier as u32);
            }
            if index < count {
                hashes[index % AHEAD] = hash(index);
                self.prefetch(self.home(hashes[index % AHEAD]));
            }
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.buckets)
    }

    #[inline(always)]
    pub fn is_full_with(&self, count: usize) -> bool {
        count >= self.buckets.len() * FULLEST
    }

    /// Returns where a square with this `hash` belongs, until the table is rebuilt. The bucket is
    /// the high half of the hash, scaled to the number of buckets, and the tag is from the low
    /// half.
    #[inline(always)]
    pub fn home(&self, hash: u64) -> Home {
        let bucket = ((hash >> 32) * self.buckets.len() as u64) >> 32;
        Home { bucket: bucket as u32, tag: hash as u32 & !self.index_bits | 1 << 31 }
    }

    #[inline(always)]
    pub fn prefetch(&self, home: Home) {
        prefetch_index(&self.buckets, home.bucket as usize);
    }

    /// Returns the index of an entry that has the bucket and the tag of `home`. If the wanted entry
    /// exists, that is nearly always the one. With no such entry it returns 0, so the caller must
    /// check the result.
    #[inline(always)]
    pub fn guess(&self, home: &Home) -> u32 {
        let index = self.buckets[home.bucket as usize].lowest_with(home.tag);
        std::hint::select_unpredictable(index <= self.index_bits, index, 0)
    }

    /// Returns the index with this `hash` that `is_wanted` accepts, if there is one.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_wanted: impl Fn(u32) -> bool) -> Option<u32> {
        let Home { bucket, tag } = self.home(hash);
        let mut at = bucket as usize;
        loop {
            let bucket = &self.buckets[at];
            let lowest = bucket.lowest_with(tag);
            if lowest <= self.index_bits {
                if is_wanted(lowest) {
                    return Some(lowest);
                }
                let mut indices = bucket.0.iter().map(|entry| entry ^ tag);
                let other = indices.find(|&index| index <= self.index_bits && is_wanted(index));
                if other.is_some() {
                    return other;
                }
            }
            if bucket.length() < SLOTS {
                return None;
            }
            at = self.after(at);
        }
    }

    /// Adds an entry. The table does not grow by itself, so the caller must rebuild it when it is
    /// full.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64, index: u32) {
        let Home { bucket, tag } = self.home(hash);
        let mut at = bucket as usize;
        while self.buckets[at].length() >= SLOTS {
            at = self.after(at);
        }
        let bucket = &mut self.buckets[at];
        bucket.0[bucket.length()] = tag | index;
        bucket.0[SLOTS] += 1;
    }

    #[inline(always)]
    fn after(&self, at: usize) -> usize {
        if at + 1 == self.buckets.len() { 0 } else { at + 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_with_one_hash_are_all_found_though_they_overflow_their_bucket() {
        let mut table = HashTable::default();
        table.rebuild(40, |_| u64::MAX);
        for index in 0..40 {
            assert_eq!(table.find(u64::MAX, |found| found == index), Some(index));
        }
        assert_eq!(table.find(u64::MAX, |found| found >= 40), None);
    }
}
