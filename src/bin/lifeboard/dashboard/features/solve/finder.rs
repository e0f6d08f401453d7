//! The search for a still life, an oscillator or a spaceship.
//!
//! It is seen working on the board until it has a find. A still life is then put on the board at
//! once, and anything else goes into a list to choose from.

use std::num::NonZeroUsize;
use std::rc::Rc;
use std::time::Instant;

use lifeboard::engine::{Board, Resources, Snapshot};
use lifeboard::life::count::{counted, grouped};
use lifeboard::life::{Cells, Description, Pattern, Rect, Result, Template};
use lifeboard::seed::Start;
use lifeboard::solve::{Answer, Count, Observer, Progress, Query};

use super::finds::{Find, FindList};
use super::search::Search;
use super::subject::{self, Drawing};
use crate::dashboard::context::{Context, Input, Layer, Message, Request, Response, Screen, Stage};
use crate::dashboard::document::Draft;
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::jobs::lock;
use crate::dashboard::offer::{CLOSE, MENU, Offer, button, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::PickerEvent;

/// The search stops once the list has this many finds.
const MOST_FINDS: NonZeroUsize = NonZeroUsize::new(100).expect("it is not 0");

/// Opens the form again, for a box that may have been enlarged since.
type AskAgain = dyn Fn(&Template, &mut Context);

/// What is looked for.
#[derive(Clone)]
pub enum Brief {
    /// A still life, with the space round a drawing.
    StillAround(Drawing),
    /// A still life, with the unknown cells.
    Still(Query),
    /// Finds to choose from.
    List {
        query: Query,
        /// Whether the box is one of the board's own cells, and not just room of some size.
        is_in_its_place: bool,
        ask_again: Rc<AskAgain>,
    },
}

struct Finder {
    brief: Brief,
    state: State,
    list: FindList,
}

enum State {
    Searching(Search),
    /// The search is over, or has been stopped, and this is said of it.
    Over(Message),
    /// It has proved that there is none. The `culprit` cells are to blame, if any are.
    None {
        culprit: Cells,
    },
}

pub fn make_it_still(selection: Option<Rect>, context: &mut Context) -> Result<()> {
    let brief = match subject::template(None, context) {
        Some(template) => {
            let mut query = Query::new(template?);
            query.rule = context.timeline().snapshot().rule.clone();
            query.space = context.timeline().space();
            Brief::Still(query)
        }
        None => Brief::StillAround(subject::drawing(selection, context)?),
    };
    open(brief, context);
    Ok(())
}

pub fn open(brief: Brief, context: &mut Context) {
    // A board that is being loaded would replace the one that is searched.
    context.services.cancel_load();
    if let Some(query) = brief.query() {
        // The box may lie beside the cells that the user is looking at, which stay in view.
        let area = query.template.area();
        let focus = context
            .timeline()
            .space()
            .wrap_about(context.workspace.place_in_focus(), area.centre());
        context.workspace.document.take_in(area.union(Rect::at(focus, 1, 1)));
    }
    let list = FindList::new();
    let state = State::Searching(brief.start(&list, context));
    context.services.open(Finder { brief, state, list });
}

impl Brief {
    fn query(&self) -> Option<&Query> {
        match self {
            Self::StillAround(_) => None,
            Self::Still(query) | Self::List { query, .. } => Some(query),
        }
    }

    fn start(&self, list: &FindList, context: &Context) -> Search {
        let threads = context.settings.resources().threads;
        let resources = Resources { threads, ..context.settings.resources_on_the_side() };
        match self.clone() {
            Self::StillAround(Drawing { cells, barred }) => {
                let drawing =
                    context.timeline().snapshot().pattern_of(cells, Description::default());
                Search::start(resources, context, move |resources, observer| {
                    drawing.made_still_observed(&barred, resources, observer)
                })
            }
            Self::Still(query) => Search::start(resources, context, move |it, observer| {
                query.find_observed(it, observer)
            }),
            Self::List { mut query, .. } => {
                query.count = Count::Some(MOST_FINDS);
                query.skips_variants = true;
                let arriving = list.arriving.clone();
                let names = context.names().clone();
                let period = query.period;
                Search::start(resources, context, move |resources, observer| {
                    find_and_list(&query, resources, observer, |pattern| {
                        let find = Find::of(pattern, period, &names, resources)?;
                        lock(&arriving).push(find);
                        Ok(())
                    })
                })
            }
        }
    }

    /// Returns the brief with a larger box.
    fn enlarged(&self, board: &Board) -> Result<Self> {
        let mut larger = self.clone();
        match &mut larger {
            Self::StillAround(_) => {}
            Self::List { query, is_in_its_place: false, .. } => {
                query.template = subject::enlarged_blank(query.template.area(), board.space())?;
            }
            Self::Still(query) | Self::List { query, .. } => {
                query.template = subject::enlarged(&query.template, board)?;
            }
        }
        Ok(larger)
    }
}

/// Searches for `query`, and calls `list` with each find as it comes.
fn find_and_list(
    query: &Query,
    resources: &Resources,
    observer: Observer,
    list: impl Fn(&Pattern) -> Result<()>,
) -> Result<Answer> {
    let mut listed = 0;
    let mut outcome = Ok(());
    let answer = query.find_observed(resources, &mut |Progress { glimpse, finds }| {
        for find in finds.iter().take(MOST_FINDS.get()).skip(listed) {
            outcome = outcome.clone().and_then(|()| list(find));
            listed += 1;
        }
        observer(Progress { glimpse, finds });
    })?;
    // A mere variant is given only at the end, if there has been no other.
    answer.patterns().iter().filter(|_| listed == 0).try_for_each(&list)?;
    outcome.map(|()| answer)
}

impl Layer for Finder {
    fn key_context(&self) -> KeyContext {
        if self.list.is_empty() { KeyContext::List } else { KeyContext::Text }
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        let mut offers = Vec::new();
        if !self.list.is_empty() {
            let has_no_choice = self.list.picker.chosen().is_none();
            offers.extend([
                hint(&[Action::Previous, Action::Next], "choose"),
                unshown(&[Action::PageUp, Action::PageDown]),
                button(&[Action::Confirm], "Drop it")
                    .disabled_if(has_no_choice, "Choose a find first."),
            ]);
        } else if matches!(self.state, State::None { .. }) && self.brief.query().is_some() {
            let tip = "Searches again, with one more cell on each side.";
            offers.push(button(&[Action::Confirm], "Larger box").with_tip(tip));
        }
        if let Brief::List { .. } = self.brief {
            offers.push(button(&[Action::ChangeSearch], "Change"));
        }
        let is_searching = matches!(self.state, State::Searching(_));
        offers.push(if is_searching { button(&[Action::Cancel], "Stop") } else { CLOSE });
        offers.push(MENU);
        offers
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        let event = match input {
            _ if !self.list.is_empty() => self.list.picker.handle(input, context),
            Input::Action(action) => PickerEvent::Action(*action),
            _ => PickerEvent::Nothing,
        };
        match event {
            PickerEvent::Filter => self.list.refresh(context),
            PickerEvent::Choice => self.list.preview(context),
            PickerEvent::Action(Action::Cancel) => return self.stop_or_close(context),
            PickerEvent::Action(Action::Confirm) => return self.confirm(context),
            PickerEvent::Action(Action::ChangeSearch) => {
                if let Brief::List { query, ask_again, .. } = &self.brief {
                    ask_again(&query.template, context);
                }
                return Response::Close;
            }
            _ => {}
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        let answer =
            if let State::Searching(search) = &mut self.state { search.update() } else { None };
        self.list.update(context);
        let Some(answer) = answer else { return true };
        self.state = match answer {
            Ok(Answer::Found { patterns, .. }) if !matches!(self.brief, Brief::List { .. }) => {
                complete_the_still_life(patterns[0].cells().clone(), context);
                return false;
            }
            Ok(Answer::Found { is_complete, .. }) => {
                let found = counted(self.list.count(), "find");
                let rest = match is_complete {
                    true => "and there are no others",
                    false if self.list.count() < MOST_FINDS.get() as u64 => "apart from variants",
                    false => "which is as many as are listed",
                };
                State::Over((format!("{found}, {rest}"), Role::Strong))
            }
            Ok(Answer::None { culprit }) => {
                State::None { culprit: culprit.map(|it| it.cells().clone()).unwrap_or_default() }
            }
            Ok(Answer::Unknown(reason)) => State::Over((
                format!("Whether there is one is unknown, as {reason}."),
                Role::Strong,
            )),
            Err(error) => State::Over((error.to_string(), Role::Warning)),
        };
        true
    }

    fn next_tick(&self, _: &Context) -> Option<Instant> {
        self.list.picker.preview.next_tick()
    }

    fn arrange<'a>(&'a self, context: &'a Context, stage: &mut Stage<'a>) {
        stage.cursor = None;
        stage.selection = None;
        stage.stats = None;
        stage.stats_line = None;
        stage.banner = None;
        stage.unknown = self.brief.query().map(|query| query.template.unknown());
        let wanted = self.brief.query().map_or("still life".into(), |query| query.in_words(1));
        match &self.state {
            _ if !self.list.is_empty() => {}
            State::Searching(search) => search.arrange(&with_an_article(&wanted), context, stage),
            State::Over(message) => stage.banner = Some(message.clone()),
            State::None { culprit } if culprit.is_empty() => {
                stage.banner = Some((format!("There is no {wanted}."), Role::Strong))
            }
            State::None { culprit } => {
                stage.highlighted = Some(culprit);
                let advice =
                    "No still life has all the cells that are lit. Erase one, and try again.";
                stage.banner = Some((advice.into(), Role::Strong));
            }
        }
    }

    fn draw(&self, screen: &mut Screen) {
        let status = match &self.state {
            _ if self.list.is_empty() => return screen.tool_bar(),
            State::Over(message) => message.clone(),
            State::Searching(search) => {
                let more = search.status("more", screen.context);
                (format!("{} so far. {more}", grouped(self.list.count())), Role::Muted)
            }
            State::None { .. } => return,
        };
        self.list.draw(screen, status);
    }
}

fn with_an_article(words: &str) -> String {
    format!("{} {words}", if words.starts_with(['o', '8']) { "an" } else { "a" })
}

impl Finder {
    /// Stops the search. The list stays open if it has any finds, until this is done again.
    fn stop_or_close(&mut self, context: &mut Context) -> Response {
        let State::Searching(_) = self.state else { return Response::Close };
        if self.list.is_empty() {
            context.services.tell("Stopped. Whether there is one is unknown");
            return Response::Close;
        }
        self.state = State::Over((
            format!("Stopped after {}", counted(self.list.count(), "find")),
            Role::Strong,
        ));
        Response::Handled
    }

    /// Drops the chosen find or, if there is none in the box, searches a larger one.
    fn confirm(&mut self, context: &mut Context) -> Response {
        if let Some(find) = self.list.picker.chosen() {
            let is_in_its_place = matches!(self.brief, Brief::List { is_in_its_place: true, .. });
            drop_the_find(find.clone(), is_in_its_place, context);
            return Response::Close;
        }
        match self.brief.enlarged(&context.timeline().snapshot().board) {
            Ok(brief) => {
                open(brief, context);
                Response::Close
            }
            Err(error) => {
                context.services.complain(&error);
                Response::Handled
            }
        }
    }
}

/// Adds `cells` to the board, and makes every unknown cell known.
fn add(cells: &Cells, draft: &mut Draft) -> Result<()> {
    draft.make_known(&Cells::filled(draft.space().rect()));
    draft.add(cells)
}

fn complete_the_still_life(cells: Cells, context: &mut Context) {
    if let Some(area) = cells.bounds() {
        context.workspace.document.take_in(area);
    }
    let work = move |draft: &mut Draft| {
        let board = &draft.before().board;
        let added = Cells::from_points(cells.points().filter(|&cell| !board.is_alive(cell)));
        add(&added, draft).map(|()| added.population())
    };
    context.edit(work, |context, added| {
        context.services.tell(match added {
            0 => "It is still already".into(),
            _ => format!("Added {}, and now it is still", counted(added, "cell")),
        })
    });
}

/// Puts `find` on the board. One that has no place of its own floats if other cells are in its way.
fn drop_the_find(find: Find, is_in_its_place: bool, context: &mut Context) {
    let board = &context.timeline().snapshot().board;
    if !is_in_its_place && !find.cells.bounds().is_some_and(|area| subject::is_free(area, board)) {
        let mut start = Start::bare(Snapshot { board: Board::Plane(find.cells), ..find.start });
        start.description.set_name(find.name.as_deref().unwrap_or_default());
        return context.services.request(Request::Float(Box::new(start)));
    }
    let what = find.name.unwrap_or_else(|| counted(find.cells.population(), "cell"));
    context.edit(
        move |draft| add(&find.cells, draft),
        move |context, ()| context.services.tell(format!("Dropped: {what}")),
    );
}
