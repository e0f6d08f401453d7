//! Moving through time: stepping back, the prompts for a generation, a speed and a step size, and
//! what happens when a run settles, which may be a pause or a new soup.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use lifeboard::analysis::DEFAULT_LIMIT;
use lifeboard::life::count::grouped;
use lifeboard::life::{Error, GENERATION_LIMIT, Result};
use lifeboard::seed::Seed;

use crate::config::{Speed, WhenSettled, count};
use crate::dashboard::context::{Context, Request};
use crate::dashboard::document::{BoardMaker, Loaded, SpeedChoice, Timeline};
use crate::dashboard::widgets::{Prompt, place_prompt};

/// How long a settled board is left on show before the next soup.
const LINGER: Duration = Duration::from_secs(2);

/// Goes one step back. The empty generations of a run that has died out are all alike, so they
/// count as one.
pub fn step_back(context: &mut Context) {
    let extinction = context.timeline().past_extinction().map_or(u64::MAX, |end| end.generation);
    let from = context.timeline().intended_generation().min(extinction);
    if from == context.timeline().first_generation() {
        context.services.request(Request::OfferAParent);
    }
    context
        .workspace
        .document
        .pause_at(from.saturating_sub(context.workspace.document.playback.step));
}

/// The answers that have been given to the "Go to generation" prompt, newest last.
#[derive(Clone, Default)]
pub struct EarlierEntries(Rc<RefCell<Vec<String>>>);

/// Opens the "Go to generation" prompt. An answer that is not a valid generation is tried as a
/// place, such as `10,20`, and the view goes there.
pub fn ask_for_a_generation(entries: &EarlierEntries, context: &mut Context) {
    const MOST_RECALLED: usize = 6;
    let offer = context
        .workspace
        .document
        .playback
        .stop_at()
        .map(|stop| stop.to_string())
        .unwrap_or_default();
    let EarlierEntries(earlier) = entries.clone();
    let mut prompt = Prompt::new("Go to generation", &offer, "", move |context, text| {
        match generation_meant(text, context.timeline()) {
            Ok(generation) => context.workspace.document.pause_at(generation),
            Err(error) => {
                let cell = place_prompt::read(
                    text,
                    context.workspace.place_in_focus(),
                    context.timeline(),
                )
                .map_err(|_| error)?;
                context.workspace.document.visit(cell);
            }
        }
        let mut earlier = earlier.borrow_mut();
        earlier.retain(|entry| entry != text);
        if earlier.len() == MOST_RECALLED {
            earlier.remove(0);
        }
        earlier.push(text.into());
        Ok(())
    });
    let settled_at =
        context.fate().settled_at().filter(|&at| at > context.timeline().first_generation());
    prompt.choices = [("+100", "a hundred generations on"), ("+1000", "a thousand generations on")]
        .map(|(text, meaning)| (text.into(), meaning.into()))
        .into();
    prompt.choices.extend(settled_at.map(|at| (at.to_string(), "where the run settles".into())));
    prompt
        .choices
        .extend(entries.0.borrow().iter().map(|entry| (entry.clone(), "an earlier entry".into())));
    prompt.advice = Box::new(|context, text| {
        match (
            generation_meant(text, context.timeline()),
            place_prompt::read(text, context.workspace.place_in_focus(), context.timeline()),
        ) {
            // A text such as `100,200` can be read both ways, and the generation wins.
            (Ok(generation), Ok(cell)) => {
                format!("This is generation {}. For the place, type {cell}.", grouped(generation))
            }
            (_, Ok(cell)) => format!("This is the place {cell}."),
            _ => "Type a number such as 1103, +500, -10, 1e9 or 2^30.".into(),
        }
    });
    prompt.verb = "Go";
    context.services.open(prompt);
}

pub fn ask_for_the_speed(context: &mut Context) {
    const CHOICES: [(&str, &str); 5] = [
        ("1", "one at a time"),
        ("5", "slow"),
        ("30", "the usual speed"),
        ("300", "fast"),
        ("max", "as fast as it can go"),
    ];
    let playback = &context.workspace.document.playback;
    let present = match playback.speed() {
        Speed::PerSecond(rate) => grouped(rate),
        Speed::Max => "max".into(),
    };
    let unit = if playback.step == 1 { "generations" } else { "steps" };
    let advice = format!("How many {unit} a second?");
    let mut prompt = Prompt::new("Speed", &present, advice, |context, text| {
        context.workspace.document.playback.set_speed(SpeedChoice::Set(text.parse()?));
        Ok(())
    });
    prompt.choices = CHOICES.map(|(text, meaning)| (text.into(), meaning.into())).into();
    prompt.verb = "Set";
    context.services.open(prompt);
}

pub fn ask_for_the_step_size(context: &mut Context) {
    let advice = "How many generations make one step? Type any number, such as 30, 8^4 or 35,328.";
    let mut prompt = Prompt::new(
        "Step size",
        &context.workspace.document.playback.step.to_string(),
        advice,
        |context, text| {
            let step = Some(count::parse(text)?).filter(|&step| step > 0);
            step.map(|step| context.workspace.document.playback.step = step)
                .ok_or(Error::invalid("a step is at least one generation"))
        },
    );
    let period = context.fate().period().filter(|&period| period > 1);
    prompt.choices = vec![("1".into(), "every generation".into())];
    prompt
        .choices
        .extend(period.map(|period| (period.to_string(), "the period of this run".into())));
    prompt.choices.extend(
        (1..=4).map(|power| (grouped(8u64.pow(power)), format!("generations, or 8^{power}"))),
    );
    prompt.verb = "Set";
    context.services.open(prompt);
}

/// Reads `text` as a generation of the run. A number with a `+` or a `-` in front counts from the
/// present generation.
fn generation_meant(text: &str, timeline: &Timeline) -> Result<u64> {
    let now = timeline.generation();
    let first = timeline.first_generation();
    let generation = match (text.strip_prefix('+'), text.strip_prefix('-')) {
        (Some(ahead), _) => now + count::parse(ahead)?,
        (_, Some(back)) => now.saturating_sub(count::parse(back)?).max(first),
        _ => count::parse(text)?,
    };
    if generation < first {
        return Err(Error::invalid(format!("this run starts at generation {}", grouped(first))));
    } else if generation > GENERATION_LIMIT {
        return Err(Error::limit("that is past the generation limit of 2^62"));
    }
    Ok(generation)
}

/// Returns a maker for a new random soup, which either covers the whole board or has the usual
/// size.
pub fn soup(covers_the_board: bool, context: &Context) -> BoardMaker {
    let placement = context.placement();
    BoardMaker::placing(
        Seed::random_soup(placement.whole_board().filter(|_| covers_the_board)),
        placement,
    )
}

/// Pauses or starts a new soup if the run has settled and the settings call for that, and then asks
/// for the generations that are due.
pub fn run_on(context: &mut Context) {
    if context.workspace.document.is_a_game() {
        return context.workspace.document.run_on(context.services.now, None);
    }
    react_to_the_fate(context);
    context.workspace.document.run_on(context.services.now, generation_to_pause_at(context));
}

/// Returns the generation at which the settings ask for a pause, which is where the run settles or
/// dies out. Returns `None` if the run was set going at that generation or later, so that the user
/// can run on past the pause.
fn generation_to_pause_at(context: &Context) -> Option<u64> {
    let timeline = context.timeline();
    let playback = &context.workspace.document.playback;
    let dies_at = timeline.findings().extinction.as_ref().map(|end| end.generation);
    let stop = match context.settings.config.when_settled {
        WhenSettled::Pause => timeline.settled_at(),
        _ if gives_way_to_a_soup(context) => None,
        WhenSettled::Auto => dies_at,
        // Nobody has to watch an empty board until a count ends.
        _ => dies_at.filter(|_| playback.count.is_some()),
    };
    stop.filter(|&stop| stop > playback.running_from())
}

/// Returns whether a new soup is to follow this run once it has settled.
fn gives_way_to_a_soup(context: &Context) -> bool {
    let run = context.timeline().run();
    match context.settings.config.when_settled {
        WhenSettled::Auto => {
            context.services.attention.is_untouched
                && run.is_unedited_soup()
                && context.workspace.document.playback.count.is_none()
        }
        WhenSettled::NewSoup => !run.is_edited(),
        WhenSettled::Continue | WhenSettled::Pause => false,
    }
}

/// Does what the `when_settled` setting asks for once a running board has settled. It pauses, or
/// starts a new soup after `LINGER`, or does nothing.
fn react_to_the_fate(context: &mut Context) {
    let document = &context.workspace.document;
    let timeline = context.timeline();
    if timeline.findings().analysis.is_none()
        || !document.playback.is_running()
        || document.is_jumping()
    {
        return;
    }
    // If the analysis has found no fate, the run counts as settled where the analysis stops
    // looking.
    let given_up_at = timeline.findings().keyframe.generation + DEFAULT_LIMIT;
    if timeline.generation() < timeline.settled_at().unwrap_or(given_up_at) {
        return context.workspace.document.playback.settled_since = None;
    }
    if let Some(generation) = generation_to_pause_at(context) {
        context.workspace.document.pause_at(generation);
        if context.timeline().past_extinction().is_none() {
            context.services.tell("Paused where the run reaches its fate");
        }
    }
    let has_lingered = context.services.now
        - *context.workspace.document.playback.settled_since.get_or_insert(context.services.now)
        >= LINGER;
    if has_lingered
        && !context.services.attention.has_a_pop_up
        && !context.services.is_loading()
        && gives_way_to_a_soup(context)
    {
        // If the soup can't be made, it is not tried again in every frame.
        context.workspace.document.playback.settled_since = None;
        let placement = context.placement();
        let seed = Seed::random_soup(
            placement.whole_board().filter(|_| context.settings.layout.is_board_only),
        );
        let job = BoardMaker::making(move |_| placement.place_lively(&seed))
            .start(&context.services.jobs);
        context.services.load_unasked(job, start_the_next_soup);
    }
}

/// Starts the soup that follows a settled run, at the same pace. Undo can bring that run back,
/// unless it was itself an untouched soup, so that a long series of soups does not fill the undo
/// history.
fn start_the_next_soup(context: &mut Context, loaded: Loaded) {
    let run = context.timeline().run();
    let before = context.workspace.document.playback.clone();
    if run.has_work() || !run.is_unedited_soup() {
        context.start_seed(loaded);
    } else if gives_way_to_a_soup(context) && before.is_running() {
        context.start(context.run_of(loaded.start), loaded.scene);
        context.workspace.document.playback.set_speed(before.speed_choice());
        context.workspace.document.playback.step = before.step;
    }
}
