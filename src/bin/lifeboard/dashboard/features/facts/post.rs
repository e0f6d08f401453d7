//! Copying a pattern as it is posted in a forum: its RLE, with its facts as comments.

use lifeboard::analysis::{self, Analysis, DEFAULT_LIMIT};
use lifeboard::engine::{Resources, Snapshot};
use lifeboard::life::{Description, Result};

use super::subject::{alone, is_refused};
use crate::dashboard::context::{Context, FactsSubject};
use crate::dashboard::wording::{self, Names};

const MOST_KINDS_LISTED: usize = 12;

pub fn copy_the_board(context: &mut Context) {
    let present = context.the_board_to_copy();
    let description = context.timeline().run().description();
    copy_when_known(description, context, |_| Ok(present));
}

pub fn copy(subject: FactsSubject, context: &mut Context) {
    let now = context.timeline().snapshot().clone();
    copy_when_known(Description::default(), context, move |resources| {
        alone(subject, &now, resources).map(|(cells, _)| cells)
    });
}

/// Analyses a pattern in the background, and then copies it with its facts added to `description`.
/// `subject` is called in the background too, and gives the pattern.
fn copy_when_known(
    mut description: Description,
    context: &mut Context,
    subject: impl FnOnce(&Resources) -> Result<Snapshot> + Send + 'static,
) {
    if is_refused(context) {
        return;
    }
    let resources = context.settings.resources_on_the_side();
    let job = context.services.jobs.start(move |control| {
        let resources = &resources.with_cancel(control.cancel());
        // The copied pattern will start at generation 0, so the generations in its facts are
        // counted from there. If the background is alive at odd generations only, as under some
        // rules with B0, an odd generation becomes 1.
        let posted = subject(resources)?;
        let start = Snapshot {
            generation: u64::from(posted.blinks()) * (posted.generation % 2),
            ..posted.without_history()
        };
        analysis::analyze(&start, DEFAULT_LIMIT, resources).map(|analysis| (posted, analysis))
    });
    context.services.load_with(job, move |context, (posted, analysis)| {
        let names = context.names();
        if let (None, Some(name)) =
            (description.name(), wording::name_of_the_whole(&analysis, names))
        {
            description.set_name(name);
        }
        comments(&analysis, names).iter().for_each(|comment| description.add_comment(comment));
        context.copy_with(&posted, &description);
    });
}

/// Returns the comment lines for a post: a summary, the census if there are no facts about the
/// pattern as a whole, and each fact except the name.
fn comments(analysis: &Analysis, names: &Names) -> Vec<String> {
    let facts = wording::facts(analysis, names).into_iter().filter(|(label, _)| *label != "Name");
    let objects =
        analysis.census().iter().take(MOST_KINDS_LISTED).map(|it| wording::objects(it, names));
    let more = if analysis.census().len() > MOST_KINDS_LISTED { ", and more" } else { "" };
    let verb = if analysis.fate().is_a_source() { "In each period it adds" } else { "It leaves" };
    let census = (analysis.facts().is_none() && !analysis.census().is_empty())
        .then(|| format!("{verb} {}{more}.", Vec::from_iter(objects).join(", ")));
    [format!("{analysis}.")]
        .into_iter()
        .chain(census)
        .chain(facts.map(|(label, value)| format!("{label}: {value}")))
        .collect()
}
