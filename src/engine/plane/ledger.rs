//! Which of the plane's two strategies pays. Costs are counted in tile visits and not by the
//! clock, so the choice is the same on every run.
//!
//! Tiles are the yardstick, because what they cost is predictable. Now and then HashLife is given
//! some credit to warm up on. It earns what tiles would have spent on each generation that it
//! advances, and goes on for as long as it is not in debt.

/// What computing one future costs HashLife.
const FUTURE_COST: f64 = 5.0;
/// What a step of HashLife costs even if every future is known.
const STEP_COST: f64 = 30.0;
/// What moving a tile into a tree, or out of one, costs.
const CONVERSION_COST: f64 = 30.0;
/// What a pass costs however few tiles are awake.
const PASS_COST: f64 = 8.0;
/// The share of the cost of the run that one trial of HashLife may waste.
const TRIAL_SHARE: f64 = 1.0 / 32.0;
/// Enough for most regular patterns to show what they are, and too little to be missed in a far jump.
const WARM_UP: f64 = 200_000.0;
const FIRST_TRIAL_AFTER: f64 = 4000.0;

pub struct Ledger {
    /// What tiles cost, or would cost, for a generation.
    tile_rate: f64,
    awake_share: f64,
    spent_on_tiles: f64,
    next_trial_after: f64,
    credit: f64,
    /// The most credit that HashLife can save up.
    credit_limit: f64,
}

impl Ledger {
    pub fn new() -> Self {
        Self {
            tile_rate: 0.0,
            awake_share: 0.5,
            spent_on_tiles: 0.0,
            next_trial_after: FIRST_TRIAL_AFTER,
            credit: 0.0,
            credit_limit: 0.0,
        }
    }

    pub fn record_pass(&mut self, visited: usize, tiles: usize, generations: u64) {
        let cost = visited as f64 + PASS_COST;
        self.spent_on_tiles += cost;
        self.tile_rate = cost / generations as f64;
        self.awake_share = (visited + 1) as f64 / (tiles + 1) as f64;
    }

    /// Whether to try HashLife now, with `horizon` generations likely still to come.
    pub fn grants_trial(&mut self, tiles: usize, horizon: u64) -> bool {
        if self.spent_on_tiles < self.next_trial_after {
            return false;
        }
        let credit =
            self.spent_on_tiles.max(WARM_UP).min(TRIAL_SHARE * self.tile_rate * horizon as f64);
        let worthwhile = credit > FIRST_TRIAL_AFTER / 2.0 + 2.0 * CONVERSION_COST * tiles as f64;
        self.next_trial_after = self.spent_on_tiles * if worthwhile { 3.0 } else { 1.25 };
        (self.credit, self.credit_limit) = (credit, credit);
        worthwhile
    }

    /// Whether HashLife may compute so many futures for a step of `generations`.
    pub fn allows(&self, futures: u64, generations: u64) -> bool {
        futures as f64 * FUTURE_COST <= self.credit + self.tile_rate * generations as f64
    }

    pub fn record_step(&mut self, futures: u64, generations: u64) {
        let cost = futures as f64 * FUTURE_COST;
        self.credit_limit += cost / 2.0;
        self.credit = (self.credit + self.tile_rate * generations as f64 - cost - STEP_COST)
            .min(self.credit_limit);
    }

    /// HashLife has run out of credit with cells that would fill `tiles` tiles. It gets more if
    /// they have outgrown the old estimate, or if handing them over would cost more than it has lost.
    pub fn extends_credit(&mut self, tiles: f64, strides_per_generation: f64) -> bool {
        let rate = tiles * self.awake_share * strides_per_generation;
        let extends = rate > 1.5 * self.tile_rate || self.credit_limit < tiles * CONVERSION_COST;
        if extends {
            self.tile_rate = self.tile_rate.max(rate);
            self.credit_limit = self.credit_limit.max(tiles * CONVERSION_COST);
            self.credit = self.credit_limit;
        }
        extends
    }

    /// Tiles can't hold the cells, so HashLife goes on whatever it costs.
    pub fn double_credit(&mut self) {
        self.credit_limit = (2.0 * self.credit_limit).max(FIRST_TRIAL_AFTER);
        self.credit = self.credit_limit;
    }
}
