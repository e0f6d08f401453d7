//! Decides whether tiles or HashLife are cheaper, on a board without an end.
//!
//! HashLife is measured against tiles, because what they cost is predictable. Now and then HashLife
//! gets a *trial*, in which it takes over the run. It is slow until it has learnt some futures, so
//! it starts with some *credit*, which is an amount of work that it may do unearned. For each
//! generation that it advances it earns what tiles would have spent, and each future that it
//! computes is charged to it. It goes on for as long as it is not in debt.
//!
//! Costs are counted and not timed. Their unit is one
//! visit to a tile.

use crate::engine::tiles::Tiles;

/// What computing the future of one square costs HashLife, besides stepping leaves.
const FUTURE_COST: f64 = 9.0;
/// What a step of HashLife costs even if every future is known.
const STEP_COST: f64 = 60.0;
/// What moving a tile into a tree, or out of one, costs.
const CONVERSION_COST: f64 = 25.0;
/// What a pass of the tiles costs however few are awake.
const PASS_COST: f64 = 2.0;

/// A run that costs less than this in all is over before a trial could pay.
const FIRST_TRIAL_AFTER: f64 = 500.0;
/// The share of the cost of the whole run that all its trials together may waste, if it is chaos.
const TRIAL_SHARE: f64 = 1.0 / 32.0;
/// A run is taken for chaos if at least this share of its visits to tiles are new, and can't be
/// recalled. The fewer are, the likelier a trial is to succeed. So the *regularity* of a run is how
/// many times fewer they are, up to a limit, and a trial may cost that many times as much.
const NOVELTY_OF_CHAOS: f64 = 0.15;
const MOST_REGULARITY: f64 = 16.0;
/// Within that share, a trial gets at least this credit. It is enough for most regular patterns to
/// start repeating themselves.
const WARM_UP_CREDIT: f64 = 400_000.0;
/// With less credit than this, besides the cost of converting, a trial is not worth starting.
const LEAST_USEFUL_CREDIT: f64 = 4000.0;
/// The next trial is considered when the tiles have spent this many times as much as now. The first
/// factor applies after a trial, so that failures cost a bounded share, and the second after a
/// refusal.
const WAIT_AFTER_A_TRIAL: f64 = 3.0;
const WAIT_AFTER_A_REFUSAL: f64 = 1.25;
/// HashLife works in bursts, so the more it has learnt, the more credit it may save up for the next
/// burst. It may save this share of all that it has spent on futures.
const SAVINGS_SHARE: f64 = 0.5;
/// If the pattern has grown so that tiles would cost over this many times their last known rate,
/// HashLife has been earning too little, and its credit is filled up again.
const OUTGROWN_FACTOR: f64 = 1.5;
/// The share of the tiles that is taken to be awake until a pass has measured it.
const FIRST_AWAKE_SHARE: f64 = 0.5;

/// The accounts of what tiles have cost and of what HashLife may spend.
#[derive(Default)]
pub struct CostModel {
    /// What HashLife is charged for each future that it computes.
    future_cost: f64,
    /// What tiles cost, or would cost, for a generation.
    tile_rate: f64,
    /// The share of the tiles that the last pass visited.
    awake_share: f64,
    spent_on_tiles: f64,
    /// The credit that all the trials so far have started with, plus the cost of converting the
    /// cells for them.
    granted: f64,
    /// The value of `spent_on_tiles` at which a trial is next considered.
    next_trial_after: f64,
    /// What HashLife may still spend beyond what it earns.
    credit: f64,
    /// The most credit that it can save up.
    credit_limit: f64,
}

impl CostModel {
    /// Starts the accounts of a run. `leaf_cost` is what the stepping of leaves adds to each
    /// future.
    pub fn new(leaf_cost: f64) -> Self {
        Self {
            future_cost: FUTURE_COST + leaf_cost,
            awake_share: FIRST_AWAKE_SHARE,
            next_trial_after: FIRST_TRIAL_AFTER,
            ..Self::default()
        }
    }

    /// Records that a pass of this many `generations` has visited some of the `tiles`.
    pub fn record_pass(&mut self, tiles: &Tiles, visit_cost: f64, generations: u64) {
        let visited = tiles.last_visited();
        let tiles = tiles.count();
        let cost = visited as f64 * visit_cost + PASS_COST;
        self.spent_on_tiles += cost;
        self.tile_rate = cost / generations as f64;
        self.awake_share = (visited + 1) as f64 / (tiles + 1) as f64;
    }

    /// Returns whether to try HashLife now in place of the `tiles`, which have run for `age`
    /// generations and have so many `left`. If so, it sets the credit for the trial.
    pub fn grants_trial(&mut self, tiles: &Tiles, age: u64, left: u64) -> bool {
        if self.spent_on_tiles < self.next_trial_after {
            return false;
        }
        let regularity = (NOVELTY_OF_CHAOS / tiles.take_novelty()).clamp(1.0, MOST_REGULARITY);
        // A run that has gone on for long will likely go on as long again. But chaos dies down, so
        // the younger a run is, the less its present rate says of all that is left.
        let left = left.max(age) as f64;
        let at_this_rate = left.min(2.0 * regularity * (age as f64 * left).sqrt());
        let whole_run = self.spent_on_tiles + self.tile_rate * at_this_rate;
        let affordable = TRIAL_SHARE * regularity * whole_run - self.granted;
        let credit = (regularity * self.spent_on_tiles).max(WARM_UP_CREDIT).min(affordable);
        let there_and_back = 2.0 * CONVERSION_COST * tiles.count() as f64;
        let is_worthwhile = credit > LEAST_USEFUL_CREDIT + there_and_back;
        let wait = if is_worthwhile { WAIT_AFTER_A_TRIAL } else { WAIT_AFTER_A_REFUSAL };
        self.next_trial_after = self.spent_on_tiles * wait;
        if is_worthwhile {
            self.credit = credit;
            self.credit_limit = credit;
            self.granted += credit + there_and_back;
        }
        is_worthwhile
    }

    /// Returns whether HashLife may compute this many `futures` for a step of `generations`.
    pub fn allows(&self, futures: u64, generations: u64) -> bool {
        futures as f64 * self.future_cost <= self.credit + self.tile_rate * generations as f64
    }

    /// Records that HashLife has completed a step of `generations`, for which it computed this many
    /// `futures`.
    pub fn record_step(&mut self, futures: u64, generations: u64) {
        let earned = self.tile_rate * generations as f64;
        let spent = futures as f64 * self.future_cost;
        self.credit_limit += SAVINGS_SHARE * spent;
        self.credit = (self.credit + earned - spent - STEP_COST).min(self.credit_limit);
    }

    /// Decides whether HashLife gets more credit, when it has run out with cells that would fill
    /// this many `tiles`. It does if tiles have become dearer than was thought, or if handing the
    /// cells back to them would cost more than the most credit that it may hold.
    /// `cost_of_an_awake_tile` is for one generation.
    pub fn extends_credit(&mut self, tiles: f64, cost_of_an_awake_tile: f64) -> bool {
        let rate = tiles * self.awake_share * cost_of_an_awake_tile;
        let handing_back = tiles * CONVERSION_COST;
        let extends = rate > OUTGROWN_FACTOR * self.tile_rate || self.credit_limit < handing_back;
        if extends {
            self.tile_rate = self.tile_rate.max(rate);
            self.credit_limit = self.credit_limit.max(handing_back);
            self.credit = self.credit_limit;
        }
        extends
    }

    /// Doubles HashLife's credit. This is for when tiles can't hold the cells, so that HashLife has
    /// to go on whatever it costs.
    pub fn double_credit(&mut self) {
        self.credit_limit = (2.0 * self.credit_limit).max(LEAST_USEFUL_CREDIT);
        self.credit = self.credit_limit;
    }
}
