//! Goes back several generations, one at a time. A parent may turn out to have none itself, or none
//! that is easily found. Then another parent is tried in its place.

use super::nearby::Nearby;
use super::{Ending, Setting, WINDOWS, Way};
use crate::life::Cells;
use crate::solve::turns::Effort;

/// A generation is given up once its search has been given more than this many spare rings.
const MOST_GIVEN_RINGS: usize = 2;

pub struct Chain {
    generations: usize,
    /// The seed, then its parent, and so on.
    ancestors: Vec<Cells>,
    /// The search for a parent of the last of those.
    search: Nearby,
    /// How many generations have been given up.
    setbacks: u32,
}

impl Chain {
    pub fn new(seed: &Cells, generations: usize) -> Self {
        Self {
            generations,
            ancestors: vec![seed.clone()],
            search: Nearby::new(seed, 1, 0),
            setbacks: 0,
        }
    }

    fn earliest(&self) -> &Cells {
        &self.ancestors[self.ancestors.len() - 1]
    }

    /// Drops the earliest generation. Every second time it drops two, every fourth time three, and
    /// so on, since the trouble may have begun further up.
    fn go_another_way(&mut self) {
        self.setbacks += 1;
        let dropped = 1 + self.setbacks.trailing_zeros() as usize;
        self.ancestors.truncate(self.ancestors.len().saturating_sub(dropped).max(1));
    }
}

impl Way for Chain {
    fn run(&mut self, effort: &mut Effort, setting: &Setting) -> Option<Ending> {
        let is_at_the_seed = self.ancestors.len() == 1;
        match self.search.run(effort, setting) {
            Some(Ending::Found(parent)) if self.ancestors.len() == self.generations => {
                return Some(Ending::Found(parent));
            }
            Some(Ending::Found(untidy)) => {
                let parent = setting.tidied(&untidy, self.earliest(), &WINDOWS[..1], &mut |_| {});
                self.ancestors.push(parent);
            }
            ending if is_at_the_seed => return ending,
            None if self.search.given_rings() <= MOST_GIVEN_RINGS => return None,
            _ => self.go_another_way(),
        }
        self.search = Nearby::new(self.earliest(), 1, self.setbacks);
        None
    }

    fn glimpse(&self) -> Cells {
        self.search.glimpse()
    }
}
