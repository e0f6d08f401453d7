//! The page that identifies some cells, such as a selection or a stamp. They are analysed in the
//! background as if they were alone on the plane, so the rest of the board has no effect on the
//! answer.

use lifeboard::analysis::objects::present;
use lifeboard::analysis::{self, Analysis, DEFAULT_LIMIT, Fate};
use lifeboard::engine::{Board, Resources, Snapshot};
use lifeboard::life::count::counted;
use lifeboard::life::{Cells, Error, Point, Result};
use ratatui::text::Line;

use super::{census, fact_list};
use crate::dashboard::context::{Context, Response, Screen};
use crate::dashboard::document::Scene;
use crate::dashboard::input::Action;
use crate::dashboard::jobs::Job;
use crate::dashboard::offer::{Offer, button};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Page, PageContent};
use crate::dashboard::wording;

/// The cells that facts are wanted about.
pub enum FactsSubject {
    Cells(Cells),
    /// The object that this live cell belongs to.
    ObjectAt(Point),
}

struct Identity {
    /// The cells by themselves, centred on the origin.
    scene: Scene,
    analysis: Analysis,
}

struct IdentityPage {
    working: Option<Job<Result<Identity>>>,
    identity: Option<Result<Identity>>,
}

/// Opens the page, and starts the job that analyses `subject`.
pub fn identify(subject: FactsSubject, context: &mut Context) {
    let (now, resources) =
        (context.timeline().snapshot().clone(), context.settings.resources_on_the_side());
    let job = context
        .services
        .jobs
        .start(move |control| work_out(&now, subject, &resources.with_cancel(control.cancel())));
    context.services.open(Page::new(IdentityPage { working: Some(job), identity: None }));
}

impl PageContent for IdentityPage {
    const TITLE: &str = "Facts, when it is alone on the plane";
    const WIDTH: u16 = 76;

    fn picture(&self) -> Option<&Scene> {
        Some(&self.identity.as_ref()?.as_ref().ok()?.scene)
    }

    fn apgcode(&self, _: &Context) -> Option<&str> {
        self.identity.as_ref()?.as_ref().ok()?.analysis.facts()?.apgcode()
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        Vec::from_iter(self.picture().map(|_| button(&[Action::CopyWithFacts], "Copy with facts")))
    }

    fn act(&self, action: Action, context: &mut Context) -> Response {
        let Some(scene) = self.picture().filter(|_| action == Action::CopyWithFacts) else {
            return Response::Close;
        };
        super::post::copy(FactsSubject::Cells(scene.snapshot.board.cells()), context);
        Response::Handled
    }

    fn update(&mut self, _: &mut Context) {
        self.identity = Job::take_result(&mut self.working).or(self.identity.take());
    }

    fn is_waiting(&self) -> bool {
        self.working.is_some()
    }

    fn lines(&self, screen: &Screen, width: usize, _: &str) -> Vec<Line<'static>> {
        let (scene, analysis) = match &self.identity {
            None => return screen.lines("Working it out…", width, Role::Muted),
            Some(Err(error)) => return screen.lines(&error.to_string(), width, Role::Warning),
            Some(Ok(identity)) => (&identity.scene, &identity.analysis),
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
    let alone = subject.alone(now, resources)?.without_history();
    let analysis = analysis::analyze(&alone, DEFAULT_LIMIT, resources)?;
    Ok(Identity { scene: Scene::of(alone), analysis })
}

impl FactsSubject {
    /// Returns the subject's cells by themselves, centred on the origin of the plane. They are
    /// taken from the board `now`.
    pub(super) fn alone(self, now: &Snapshot, resources: &Resources) -> Result<Snapshot> {
        if now.rule.has_b0() && now.board.space().extent().is_some() {
            return Err(Error::unsupported(
                "Under a rule with B0, no part of a bounded board can live alone",
            ));
        }
        let cells = match self {
            Self::Cells(cells) => cells,
            Self::ObjectAt(cell) => present::object_at(&now.without_history(), cell, resources)?,
        };
        if cells.is_empty() {
            return Err(Error::invalid("There are no cells here"));
        }
        // Under some rules with B0 the background is dead at even generations and alive at odd
        // ones. The cells then have to keep the parity of their generation.
        let generation = if now.blinks() { now.generation % 2 } else { 0 };
        Ok(Snapshot { board: Board::Plane(cells.centred()), rule: now.rule.clone(), generation })
    }
}
