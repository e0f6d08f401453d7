//! The page that identifies some cells, such as a selection or a stamp. They are analysed in the
//! background as if they were alone on the plane, so the rest of the board has no effect on the
//! answer.

use lifeboard::analysis::reactions::Passage;
use lifeboard::analysis::{self, Analysis, DEFAULT_LIMIT, Fate};
use lifeboard::engine::{Board, Resources, Snapshot};
use lifeboard::life::Result;
use lifeboard::life::count::counted;
use ratatui::text::Line;

use super::subject::{alone, is_refused};
use super::{census, copy_the_apgcode, fact_list, offer_to_copy, passage_section};
use crate::dashboard::context::{Context, FactsSubject, Response, Screen};
use crate::dashboard::document::Scene;
use crate::dashboard::input::Action;
use crate::dashboard::jobs::Job;
use crate::dashboard::offer::{Offer, button};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Page, PageContent};
use crate::dashboard::wording;

struct Identity {
    /// The cells by themselves, centred on the origin.
    scene: Scene,
    analysis: Analysis,
    passage: Option<Passage>,
}

struct IdentityPage {
    working: Option<Job<Result<Identity>>>,
    identity: Option<Result<Identity>>,
}

/// Opens the page, and starts the job that analyses `subject`.
pub fn identify(subject: FactsSubject, context: &mut Context) {
    if !matches!(subject, FactsSubject::Find(_)) && is_refused(context) {
        return;
    }
    let now = context.timeline().snapshot().clone();
    let resources = context.settings.resources_on_the_side();
    let job = context
        .services
        .jobs
        .start(move |control| work_out(&now, subject, &resources.with_cancel(control.cancel())));
    context.services.open(Page::new(IdentityPage { working: Some(job), identity: None }));
}

impl IdentityPage {
    fn apgcode(&self) -> Option<&str> {
        self.identity.as_ref()?.as_ref().ok()?.analysis.facts()?.apgcode()
    }
}

impl PageContent for IdentityPage {
    const TITLE: &str = "Facts, when it is alone on the plane";
    const WIDTH: u16 = 76;
    const OPENED_BY: Action = Action::About;

    fn picture(&self) -> Option<&Scene> {
        Some(&self.identity.as_ref()?.as_ref().ok()?.scene)
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        let with_facts =
            self.picture().map(|_| button(&[Action::CopyWithFacts], "Copy with facts"));
        offer_to_copy(self.apgcode()).into_iter().chain(with_facts).collect()
    }

    fn act(&self, action: Action, context: &mut Context) -> Response {
        match (action, self.apgcode(), self.picture()) {
            (Action::Copy, Some(apgcode), _) => {
                copy_the_apgcode(apgcode.into(), &mut context.services)
            }
            (Action::CopyWithFacts, _, Some(scene)) => {
                super::post::copy(FactsSubject::Cells(scene.snapshot.board.cells()), context)
            }
            _ => return Response::Close,
        }
        Response::Handled
    }

    fn update(&mut self, _: &mut Context) {
        self.identity = Job::take_result(&mut self.working).or(self.identity.take());
    }

    fn is_waiting(&self) -> bool {
        self.working.is_some()
    }

    fn lines(&self, screen: &Screen, width: usize, _: &str) -> Vec<Line<'static>> {
        let Identity { scene, analysis, passage } = match &self.identity {
            None => return screen.lines("Working it out…", width, Role::Muted),
            Some(Err(error)) => return screen.lines(&error.to_string(), width, Role::Warning),
            Some(Ok(identity)) => identity,
        };
        let mut lines = screen.lines(&analysis.to_string(), width, Role::Strong);
        if let Some(sentence) = wording::behaviour(analysis) {
            lines.extend(screen.lines(&sentence, width, Role::Text));
        }
        if analysis.facts().is_none() || analysis.settled_at() != Some(0) {
            let size = scene
                .bounds
                .map(|it| format!(" in {}x{}", it.width, it.height))
                .unwrap_or_default();
            let now = format!("It is {}{size} now.", counted(scene.population, "cell"));
            lines.extend(screen.lines(&now, width, Role::Muted));
        }
        lines.push(Line::default());
        if let Some(passage) = passage {
            lines.extend(passage_section(screen, passage, width));
            lines.push(Line::default());
        }

        if analysis.object_count() > 1
            || (analysis.facts().is_none() && analysis.object_count() > 0)
        {
            let heading = match analysis.fate() {
                Fate::Gun | Fate::Puffer => "In each period it adds:",
                _ if analysis.settled_at() == Some(0) => "It is made of:",
                _ => "It leaves:",
            };

            lines.extend(screen.lines(heading, width, Role::Muted));
            lines.extend(census(screen, analysis, width));
            lines.extend(analysis.facts().map(|_| Line::default()));
        }
        lines.extend(fact_list(screen, analysis, width));
        lines
    }
}

fn work_out(now: &Snapshot, subject: FactsSubject, resources: &Resources) -> Result<Identity> {
    let (centred, middle) = alone(subject, now, resources)?;
    let centred = centred.without_history();
    let analysis = analysis::analyze(&centred, DEFAULT_LIMIT, resources)?;
    // A lane and a timing are of use only for the place and the generation that the cells have.
    let board = Board::Plane(centred.board.cells().moved(middle)?);
    let in_place = Snapshot { board, generation: now.generation, rule: centred.rule.clone() };
    Ok(Identity {
        scene: Scene::of(centred),
        analysis,
        passage: Passage::of(&in_place, resources)?,
    })
}
