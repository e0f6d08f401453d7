//! Completes a drawing to a still life, with the space round it.

use std::sync::Arc;

use super::Query;
use crate::engine::Resources;
use crate::life::{Cells, Error, Pattern, Result, RuleSpec, Template};
use crate::solve::implications::Implications;
use crate::solve::problem::Draft;
use crate::solve::rings::around;
use crate::solve::sat::Sat;
use crate::solve::turns::{Effort, MILLISECOND, Outcome};
use crate::solve::{Answer, GaveUp, Observer};

/// How far from the drawing cells may be added, in one attempt after another.
const MARGINS: [usize; 3] = [3, 5, 8];
/// The effort that is spent on proving that no margin would do.
const EFFORT_OF_A_PROOF: Effort = 200 * MILLISECOND;

impl Pattern {
    /// Adds a few cells, in and round the pattern, that make it a still life under its rule and in
    /// its universe. [`Answer::None`] says that no still life has all its cells, however large.
    ///
    /// # Errors
    ///
    /// If the rule has more than two states, a range or B0, or if the pattern is empty or is too
    /// large for a [`Template`].
    pub fn made_still(&self, resources: &Resources) -> Result<Answer> {
        self.made_still_observed(&Cells::default(), resources, &mut |_| {})
    }

    /// Does as [`Self::made_still`] does, but adds no cell at the places that are `barred`, and
    /// tells `observer` how the search stands.
    pub fn made_still_observed(
        &self,
        barred: &Cells,
        resources: &Resources,
        observer: Observer,
    ) -> Result<Answer> {
        let spec = self.rule_spec();
        let implications = Arc::new(Implications::of(&spec.rule)?);
        let bounds = self.bounds().ok_or(Error::invalid("there are no cells to make still"))?;
        Template::check_size(bounds.grown(MARGINS[MARGINS.len() - 1] as i64))?;
        let space = spec.space;
        let unwrapped = |place| space.wrap_about(place, bounds.centre());
        let drawing = Cells::from_points(self.cells().points().map(unwrapped));
        for margin in MARGINS {
            let near = Cells::from_points(
                around(space, drawing.points(), margin).into_iter().map(unwrapped),
            );
            let unknown = near.without(&drawing).without(barred);
            let area = near.bounds().unwrap_or(bounds);
            let template = Template::new(area, &drawing, &unknown)?;
            let query = Query { rule: spec.rule.clone(), space, ..Query::new(template) };
            match query.find_observed(resources, observer)? {
                Answer::None { .. } => {}
                answer => return Ok(answer),
            }
            if let Some(cells) = culprit(&drawing, margin, &spec, &implications, resources) {
                return Ok(Answer::None { culprit: Some(self.with_cells(cells).into()) });
            }
        }
        Ok(Answer::Unknown(GaveUp::OutOfRoom(MARGINS[MARGINS.len() - 1])))
    }
}

/// Returns cells of `drawing` that can't all be alive in a still life, if it can prove that from
/// the places within `margin` of it.
fn culprit(
    drawing: &Cells,
    margin: usize,
    spec: &RuleSpec,
    implications: &Arc<Implications>,
    resources: &Resources,
) -> Option<Cells> {
    let space = spec.space;
    let mut draft = Draft::new(implications);
    let cells = draft.add_unknowns(&around(space, drawing.points(), margin + 1));
    draft.add_steps(space, &cells, &cells, &around(space, drawing.points(), margin));
    let problem = draft.finish();
    let mut sat = Sat::new(&problem, 0, resources);
    drawing.points().for_each(|place| sat.assume(cells[&space.wrap(place)], true));
    let is_proved = matches!(sat.run(&mut { EFFORT_OF_A_PROOF }), Outcome::Exhausted);
    is_proved.then(|| Cells::from_points(sat.blamed().map(|cell| problem.places[cell.index()])))
}
