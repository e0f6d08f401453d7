//! A hash table that finds the index of a square in one of the store's lists. It holds no keys, but
//! only the indices and a *tag* for each, which is one byte of the hash. The caller compares the
//! squares themselves. An entry whose bucket is full goes into the next bucket with room.
//!
//! HashLife spends its time waiting for memory, and this table exists to shorten the wait. A bucket
//! keeps its tags and its indices in one cache line. A lookup can be split into stages (`prefetch`,
//! `guess` and `find`), so that the lines for many lookups can be fetched at once.

use prefetch_index::prefetch_index;

/// How many lookups ahead a bucket is prefetched.
pub const AHEAD: usize = 24;
/// The number of entries in a bucket. With their tags and the length, twelve fill 64 bytes.
const SLOTS: usize = 12;
/// The table counts as full, and is rebuilt larger, when it has this many entries to a bucket on
/// average.
const FULLEST: usize = 9;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket {
    /// A byte of each entry's hash, never 0.
    tags: [u8; SLOTS],
    length: u32,
    indices: [u32; SLOTS],
}

impl Bucket {
    /// Compares all the tags at once. The top bit of byte n is set if slot n has the tag. It may be
    /// set falsely, but only above a true match, so the lowest is always right.
    #[inline(always)]
    fn matches(&self, tag: u8) -> u128 {
        const ONES: u128 = (u128::MAX / 0xff) >> (8 * (16 - SLOTS));
        let mut tags = [0; 16];
        tags[..SLOTS].copy_from_slice(&self.tags);
        let differences = u128::from_le_bytes(tags) ^ (ONES * u128::from(tag));
        // A matching tag has left a zero byte. Subtracting 1 from every byte sets the top bit of
        // such a byte, and `!differences` rules out the bytes whose top bit was set already.
        differences.wrapping_sub(ONES) & !differences & ONES << 7
    }
}

/// The table itself. The default has no buckets, and only stands in for a table that is being
/// replaced.
#[derive(Default)]
pub struct HashTable {
    buckets: Vec<Bucket>,
}

impl HashTable {
    /// Rebuilds the table to hold the indices below `count`, with room to grow. The old buckets are
    /// freed before the new ones are allocated.
    pub fn rebuild(&mut self, count: usize, hash: impl Fn(usize) -> u64) {
        self.buckets = Vec::new();
        self.buckets = vec![Bucket::default(); (count / FULLEST + 1) * 2];
        for index in 0..count {
            self.prefetch(hash((index + AHEAD).min(count - 1)));
            self.insert(hash(index), index as u32);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.buckets)
    }

    #[inline(always)]
    pub fn is_full_with(&self, count: usize) -> bool {
        count >= self.buckets.len() * FULLEST
    }

    /// Returns the first bucket to look in, and the tag. The bucket is the high half of the hash,
    /// scaled to the number of buckets. The tag is never 0, which is what an unused slot holds.
    #[inline(always)]
    fn home(&self, hash: u64) -> (usize, u8) {
        ((((hash >> 32) * self.buckets.len() as u64) >> 32) as usize, ((hash >> 24) as u8).max(1))
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch_index(&self.buckets, self.home(hash).0);
    }

    /// Returns the index of the first entry in the home bucket that has the tag of `hash`. If the
    /// wanted entry exists, that is nearly always the one. With no such tag it returns some other
    /// valid index, so the caller must check the result.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> u32 {
        let (at, tag) = self.home(hash);
        let bucket = &self.buckets[at];
        let slot = bucket.matches(tag).trailing_zeros() as usize / 8;
        bucket.indices[slot.min(SLOTS - 1)]
    }

    /// Returns the index with this `hash` that `is_wanted` accepts, if there is one.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_wanted: impl Fn(u32) -> bool) -> Option<u32> {
        let (mut at, tag) = self.home(hash);
        loop {
            let bucket = &self.buckets[at];
            let mut matches = bucket.matches(tag);
            while matches != 0 {
                let index = bucket.indices[matches.trailing_zeros() as usize / 8];
                if is_wanted(index) {
                    return Some(index);
                }
                matches &= matches - 1;
            }
            if (bucket.length as usize) < SLOTS {
                return None;
            }
            at = self.after(at);
        }
    }

    /// Adds an entry. The table does not grow by itself, so the caller must rebuild it when it is
    /// full.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64, index: u32) {
        let (mut at, tag) = self.home(hash);
        while self.buckets[at].length as usize >= SLOTS {
            at = self.after(at);
        }
        let bucket = &mut self.buckets[at];
        bucket.tags[bucket.length as usize] = tag;
        bucket.indices[bucket.length as usize] = index;
        bucket.length += 1;
    }

    fn after(&self, at: usize) -> usize {
        if at + 1 == self.buckets.len() { 0 } else { at + 1 }
    }
}
