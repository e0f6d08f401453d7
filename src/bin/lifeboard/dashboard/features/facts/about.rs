//! The page of facts about the whole run: its seed, its rule and universe, and its fate. It gives
//! in full what the panes may have had to cut short.

use lifeboard::analysis::reactions::Passage;
use lifeboard::life::Result;
use lifeboard::life::count::grouped;
use lifeboard::seed::SeedKind;
use ratatui::text::Line;

use super::{census, copy_the_apgcode, fact_list, offer_to_copy, passage_section};
use crate::dashboard::context::{Context, Response, Screen};
use crate::dashboard::input::Action;
use crate::dashboard::jobs::Job;
use crate::dashboard::offer::{Offer, button};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::PageContent;
use crate::dashboard::wording;

const MOST_COMMENTS: usize = 2000;

type Section = Vec<Line<'static>>;

pub struct About {
    /// The job that finds out whether the run starts with a ship on its way into a part.
    looking: Option<Job<Result<Option<Passage>>>>,
    passage: Option<Passage>,
}

impl About {
    pub fn new(context: &Context) -> Self {
        let keyframe = context.timeline().findings().keyframe.clone();
        let resources = context.settings.resources_on_the_side();
        let job = context.services.jobs.start(move |control| {
            Passage::of(
                &keyframe.snapshot().without_history(),
                &resources.with_cancel(control.cancel()),
            )
        });
        Self { looking: Some(job), passage: None }
    }
}

impl PageContent for About {
    const TITLE: &str = "Facts";
    const OPENED_BY: Action = Action::About;

    fn lines(&self, screen: &Screen, width: usize, _: &str) -> Vec<Line<'static>> {
        let passage = self.passage.as_ref().filter(|_| screen.context.fate().secret().is_none());
        let passage = passage.map(|it| passage_section(screen, it, width));
        Vec::from_iter(passage.into_iter().chain([lines(screen, width)])).join(&Line::default())
    }

    fn offers(&self, context: &Context) -> Vec<Offer> {
        let rotor = Offer {
            obstacle: super::rotor::offer(context).obstacle,
            ..button(&[Action::Rotor], "Rotor")
        };
        let others = [
            button(&[Action::CopyWithFacts], "Copy with facts")
                .disabled_by(context.fate().secret()),
            button(&[Action::Describe], "Name"),
            rotor,
        ];
        offer_to_copy(apgcode(context)).into_iter().chain(others).collect()
    }

    /// Copies the apgcode, or closes the page. The actions of its other buttons are then carried
    /// out by the layers below.
    fn act(&self, action: Action, context: &mut Context) -> Response {
        if let (Action::Copy, Some(apgcode)) = (action, apgcode(context)) {
            copy_the_apgcode(apgcode.into(), &mut context.services);
            return Response::Handled;
        }
        if matches!(action, Action::CopyWithFacts | Action::Describe | Action::Rotor) {
            context.services.perform(action);
        }
        Response::Close
    }

    fn update(&mut self, context: &mut Context) {
        // This makes the analysis of the run work at full speed while the page is open.
        context.services.attention.awaits_the_fate = true;
        if let Some(Ok(passage)) = Job::take_result(&mut self.looking) {
            self.passage = passage;
        }
    }
}

fn apgcode(context: &Context) -> Option<&str> {
    context.fate().analysis()?.facts()?.apgcode()
}

fn lines(screen: &Screen, width: usize) -> Vec<Line<'static>> {
    let context = screen.context;
    let timeline = screen.context.timeline();
    let seed = &timeline.run().seed;
    let present = timeline.snapshot();
    let section = |heading: &str, paragraphs: Vec<String>| -> Section {
        let paragraphs = paragraphs.iter().flat_map(|text| screen.lines(text, width, Role::Text));
        screen.lines(heading, width, Role::Strong).into_iter().chain(paragraphs).collect()
    };

    let fate = context.fate();
    let comments = fate.comments().take(MOST_COMMENTS).map(str::to_owned);
    let reading = seed.reading.iter().map(|reading| format!("Read as: {reading}"));
    let notes = seed.notes.iter().map(|note| format!("Note: {note}"));
    let soup = seed.source.iter().filter(|_| seed.kind == SeedKind::Soup);
    let soup = soup.map(|source| format!("The seed {source} gives the same cells again."));
    let name = timeline.run().name().unwrap_or("A pattern with no name");
    let on_the_seed: Vec<String> = soup.chain(comments).chain(reading).chain(notes).collect();

    let population = grouped(timeline.scene().population);
    let generation = grouped(present.generation);
    let meeting = fate.meeting().map(|at| {
        format!(
            "At generation {} it hits itself across the edge, so from then on it runs differently \
             than on the plane.",
            grouped(at)
        )
    });
    let camera = context.workspace.document.camera;
    let centre = timeline.space().wrap(camera.centre());
    let zoom = context.settings.layout.board.renderer.describe(camera.zoom());
    let facts = [
        present.rule.in_words(),
        format!("The population is {population} at generation {generation}."),
        format!("The view has {centre} in its middle, and its zoom is {zoom}."),
    ];
    let heading = format!("{} on the {}", wording::rule_title(&present.rule), timeline.space());
    let the_universe = section(
        &heading,
        facts.into_iter().chain(wording::edges_in_words(timeline.space())).chain(meeting).collect(),
    );

    let verdict = wording::verdict(timeline, fate, width);
    let secret = fate.secret().map(str::to_owned);
    let analysis = fate.analysis();
    let in_plain_words = secret.or_else(|| wording::behaviour(analysis?));
    let mut the_fate = section(&verdict.headline, Vec::from_iter(in_plain_words));
    let facts = analysis.map(|analysis| fact_list(screen, analysis, width)).unwrap_or_default();
    // For a single object, its facts matter most and so come first. For anything else, the fate and
    // the census follow the seed and the universe.
    let is_one_object = !facts.is_empty() && analysis.is_some_and(|it| it.object_count() <= 1);
    let mut sections: Vec<Section> = if is_one_object {
        let name = section(name, Vec::new());
        let the_seed = (!on_the_seed.is_empty()).then(|| section("The seed", on_the_seed));
        [[name, the_fate].concat(), facts]
            .into_iter()
            .chain(the_seed)
            .chain([the_universe])
            .collect()
    } else {
        let motion = analysis.filter(|it| it.facts().is_none()).and_then(|it| {
            Some(format!("It moves at {}, with period {}.", it.speed()?, grouped(it.period()?)))
        });
        let remarks = [motion, Some(verdict.sequel)];
        let remarks = remarks.into_iter().flatten().filter(|remark| !remark.is_empty());
        the_fate.extend(remarks.flat_map(|remark| screen.lines(&remark, width, Role::Text)));
        the_fate.extend(analysis.iter().flat_map(|analysis| census(screen, analysis, width)));
        let as_a_whole = (!facts.is_empty()).then(|| {
            [section("The whole pattern, once it has settled", Vec::new()), facts].concat()
        });
        [section(name, on_the_seed), the_universe, the_fate].into_iter().chain(as_a_whole).collect()
    };

    let keeping_failure = context.services.keeper.failure().map(ToString::to_string);
    sections.extend(keeping_failure.map(|why| section("Your work is not being kept", vec![why])));
    sections.join(&Line::default())
}
