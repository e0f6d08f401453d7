//! A search in the background, and how it is shown on the board.

use std::time::{Duration, Instant};

use lifeboard::engine::Resources;
use lifeboard::life::{Cells, Point, Result};
use lifeboard::solve::{Answer, Observer};

use crate::dashboard::context::{Context, Stage};
use crate::dashboard::jobs::Job;
use crate::dashboard::render::Role;

/// The board shows the cells that are being tried at most this often.
const GLIMPSED_EVERY: Duration = Duration::from_millis(60);

/// A search that is under way. Dropping it stops the search.
pub struct Search {
    job: Option<Job<Result<Answer>, Cells>>,
    /// The cells that were last seen to be tried.
    glimpse: Cells,
    started: Instant,
}

impl Search {
    pub fn start(
        resources: Resources,
        context: &Context,
        work: impl FnOnce(&Resources, Observer) -> Result<Answer> + Send + 'static,
    ) -> Self {
        let job = context.services.jobs.start_endless(move |control| {
            let mut next_glimpse = Instant::now();
            let mut finds = 0;
            work(&resources.with_cancel(control.cancel()), &mut |progress| {
                // A report also wakes the dashboard to list new finds.
                if Instant::now() >= next_glimpse || progress.finds.len() > finds {
                    next_glimpse = Instant::now() + GLIMPSED_EVERY;
                    finds = progress.finds.len();
                    control.report(progress.glimpse);
                }
            })
        });
        Self { job: Some(job), glimpse: Cells::default(), started: context.services.now }
    }

    /// Returns the answer once there is one.
    pub fn update(&mut self) -> Option<Result<Answer>> {
        if let Some(glimpse) = self.job.as_ref()?.take_progress() {
            self.glimpse = glimpse;
        }
        Job::take_result(&mut self.job)
    }

    /// Returns words such as `Looking for a parent… 12 s`.
    pub fn status(&self, wanted: &str, context: &Context) -> String {
        match (context.services.now - self.started).as_secs() {
            0 => format!("Looking for {wanted}…"),
            seconds => format!("Looking for {wanted}… {seconds} s"),
        }
    }

    /// Lays the cells that are being tried over the board.
    pub fn arrange<'a>(&'a self, wanted: &str, context: &Context, stage: &mut Stage<'a>) {
        stage.stamp = Some((&self.glimpse, Point::ORIGIN));
        stage.activity = Some("searching");
        stage.banner = Some((self.status(wanted, context), Role::Accent));
    }
}
