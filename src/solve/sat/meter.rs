//! Counts batsat's effort and memory, and tells it when to stop.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit};

use crate::life::Cancel;
use crate::solve::turns::{Effort, MILLISECOND};

const EFFORT_OF_A_DECISION: Effort = 8;
const EFFORT_OF_A_CONFLICT: Effort = 120;
const EFFORT_OF_A_LEARNT_LITERAL: Effort = 2;
/// What a learnt clause takes besides its literals.
const BYTES_PER_CLAUSE: usize = 48;

pub struct Meter {
    effort_left: Cell<Effort>,
    /// The `cancel` is looked at again once `effort_left` has fallen to this.
    next_look: Cell<Effort>,
    cancel: Cancel,
    learnt_bytes: usize,
}

impl Meter {
    pub fn new(cancel: &Cancel) -> Self {
        Self {
            effort_left: Cell::new(0),
            next_look: Cell::new(0),
            cancel: cancel.clone(),
            learnt_bytes: 0,
        }
    }

    pub fn set_effort(&mut self, effort: Effort) {
        self.effort_left.set(effort);
        self.next_look.set(effort);
    }

    pub fn effort_left(&self) -> Effort {
        self.effort_left.get()
    }

    pub fn learnt_bytes(&self) -> usize {
        self.learnt_bytes
    }
}

/// Returns the memory of a clause. The vectors that hold clauses may be twice as large as they
/// need.
fn bytes_of(clause: &[Lit]) -> usize {
    BYTES_PER_CLAUSE + 2 * size_of_val(clause)
}

impl Callbacks for Meter {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        *self.effort_left.get_mut() -=
            EFFORT_OF_A_CONFLICT + EFFORT_OF_A_LEARNT_LITERAL * clause.len() as Effort;
        self.learnt_bytes += bytes_of(clause);
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.learnt_bytes = self.learnt_bytes.saturating_sub(bytes_of(clause));
    }

    /// batsat asks this before each decision.
    fn stop(&self) -> bool {
        self.effort_left.update(|left| left - EFFORT_OF_A_DECISION);
        if self.effort_left() <= self.next_look.get() {
            self.next_look.set(self.effort_left() - MILLISECOND);
            if self.cancel.is_cancelled() {
                self.effort_left.set(0);
            }
        }
        self.effort_left() <= 0
    }
}
