//! The features of the dashboard, such as the editor, the menu and the hunt. Each module holds one
//! feature's state, input handling, drawing and tests.
//!
//! Most features are a `Layer`. The screen is a stack of layers with `board` at the bottom, and a
//! feature's `open` function puts its layer on top. No feature imports another: it makes a
//! `Request`, which [`Features::serve`] hands on. This file is the only one that knows them all.
//!
//! These words are used throughout:
//!
//! - A *seed* is the cells that a run starts with, or the text that gives them.
//! - A *document* is one run together with its camera, playback and undo history.
//! - A run's *fate* is what it becomes in the end, such as an oscillator or a gun. It is worked out
//!   in the background, and so is often known before the run gets there.
//! - The *census* is the list of the objects that a run leaves, with the number of each kind.
//! - A *keyframe* is a board that was set and not computed: a seed, an edit, or a change of rule or
//!   universe.
//! - An *offer* says that a layer takes some actions, and whether they have a hint or a button.
//! - A *picker* is a pop-up list with a filter field and a preview of the chosen item.
//! - A *stamp* is a pattern that floats over the board until the user drops it.

mod board;
mod census;
mod clipboard;
mod editor;
mod facts;
mod graphics;
mod help;
mod hunt;
mod menu;
mod patterns;
mod places;
mod play;
mod recent;
mod rules;
mod save;
mod seed_box;
mod shape;
mod snap;
mod solve;
mod spelling;
mod stamp;
mod tabs;
mod themes;
mod tour;

use crossterm::event::KeyEvent;
use lifeboard::life::Result;
use lifeboard::seed::Browsable;

use super::context::{Context, Request};
use super::input::{Action, KeyContext};
use super::launch::SeedInDoubt;
use super::menu_item::MenuItem;
use super::offer::Offer;

/// What the features remember while they are closed.
#[derive(Default)]
pub struct Features {
    hunt: hunt::SharedMemory,
    menu: menu::Recent,
    patterns: patterns::PatternsMemory,
    play: play::PlayMemory,
    spelling: spelling::Spelling,
    wanted: solve::WantedMemory,
}

/// An action, and the function that opens its feature or carries it out.
type Opener = (Action, fn(&Features, &mut Context));

/// The actions that the board layer hands on to another feature. It offers every one of them.
const OPENERS: &[Opener] = &[
    (Action::TypeSeed, |_, context| seed_box::open(context)),
    (Action::TypeCount, |_, context| seed_box::open_for_the_count(context)),
    (Action::TypeCell, |_, context| seed_box::open_for_cells(context)),
    (Action::OpenFile, |_, context| seed_box::open_for_a_file(context)),
    (Action::Browse, |features, context| patterns::open(&features.patterns, context)),
    (Action::RecentWork, |_, context| recent::open(context)),
    (Action::Resume, |_, context| recent::resume(context)),
    (Action::Rule, |_, context| rules::open(context)),
    (Action::NearbyRule, |_, context| rules::try_a_nearby_one(context)),
    (Action::OwnRule, |_, context| rules::go_back_to_its_own(context)),
    (Action::SwitchUniverse, |_, context| shape::switch_universe(context)),
    (Action::RerunOnPlane, |_, context| shape::rerun_on_the_plane(context)),
    (Action::TorusSize, |_, context| shape::open_for_the_size(context)),
    (Action::Edges, |_, context| shape::open(context)),
    (Action::LargerBoard, |_, context| shape::enlarge(context)),
    (Action::SmallerBoard, |_, context| shape::shrink(context)),
    (Action::Theme, |_, context| themes::next(context)),
    (Action::Tour, |_, context| tour::open(context)),
    (Action::Play, |features, context| play::open(&features.play, context)),
    (Action::Edit, |_, context| editor::open(context)),
    (Action::EmptyBoard, |_, context| editor::open_on_an_empty_board(context)),
    (Action::Paste, |_, context| stamp::float_what_was_copied(context)),
    (Action::Census, |_, context| census::open(context)),
    (Action::Hunt, |features, context| hunt::open(&features.hunt, context)),
    (Action::About, |_, context| facts::open(context)),
    (Action::Save, |_, context| save::open(context)),
    (Action::SavePicture, |_, context| save::open_for_a_picture(context)),
    (Action::SaveAnimation, |_, context| save::open_for_an_animation(context)),
    (Action::SaveWorksheet, |_, context| save::worksheet::open(context)),
    (Action::Copy, |_, context| context.copy_the_board()),
    (Action::CopyWithFacts, |_, context| facts::post::copy_the_board(context)),
    (Action::Describe, |_, context| facts::description::open(context)),
    (Action::Rotor, |_, context| facts::rotor::open(context)),
    (Action::Clipboard, |_, context| clipboard::open(context)),
    (Action::Snap, |_, context| snap::open(context)),
    (Action::FindParent, |_, context| solve::parent::open(context)),
    (Action::MakeStill, |features, context| {
        solve::open(Action::MakeStill, None, &features.wanted, context)
    }),
    (Action::FindOscillator, |features, context| {
        solve::open(Action::FindOscillator, None, &features.wanted, context)
    }),
    (Action::FindSpaceship, |features, context| {
        solve::open(Action::FindSpaceship, None, &features.wanted, context)
    }),
    (Action::Synthesize, |_, context| solve::synthesis::open_on_the_board(context)),
    (Action::GoToPlace, |_, context| places::open(context)),
    (Action::MarkPlace, |_, context| places::mark(context)),
    (Action::ForgetPlace, |_, context| places::forget(context)),
    (Action::NewTab, |_, context| tabs::open(context)),
    (Action::NextTab, |_, context| tabs::next(context)),
    (Action::PreviousTab, |_, context| tabs::previous(context)),
    (Action::CloseTab, |_, context| tabs::close(context)),
    (Action::ReopenTab, |_, context| tabs::reopen(context)),
];

/// Returns the offers that features add to those of the board.
fn offers(context: &Context) -> Vec<Offer> {
    tabs::offers(context).into_iter().chain([facts::rotor::offer(context)]).collect()
}

/// Gives what the features add to the menu, in its order.
fn menu_items() -> impl Iterator<Item = MenuItem> {
    shape::menu_items()
        .chain(themes::menu_items())
        .chain(graphics::menu_items())
        .chain(rules::menu_items())
        .chain(patterns::menu_items())
}

impl Features {
    /// Opens the layers that the dashboard starts with. `browsed` is a folder or a saved hunt that
    /// was given at the launch in the place of a seed, and `in_doubt` is a seed that needs a
    /// question. After a launch that `is_plain`, the last work is offered.
    pub fn begin(
        context: &mut Context,
        browsed: Option<Browsable>,
        in_doubt: Option<SeedInDoubt>,
        is_plain: bool,
    ) {
        let actions = OPENERS.iter().map(|(action, _)| action).collect();
        board::open(board::HandedOn { actions, offers }, context);
        if let Some(seed) = in_doubt {
            return seed_box::open_for_a_question(seed, context);
        }
        tour::offer_on_the_first_launch(context);
        if is_plain {
            recent::offer_the_last_work(context);
        }
        if let Some(source) = context.timeline().run().seed.source.clone() {
            context.workspace.remember_seed(source.into());
        }
        if let Some(browsable) = browsed {
            context.services.request(Request::Browse(browsable));
        }
    }

    /// Hands `request` to the feature that serves it.
    pub fn serve(&self, request: Request, context: &mut Context) {
        match request {
            Request::Action(action) => {
                if let Some((_, open)) = OPENERS.iter().find(|(opener, _)| *opener == action) {
                    open(self, context);
                }
            }
            Request::Menu(obstacles) => menu::open(obstacles, menu_items(), &self.menu, context),
            Request::Tools(obstacles) => menu::open_on_the_tools(obstacles, &self.menu, context),
            Request::Help(obstacles) => help::open(obstacles, context),
            Request::TypeSeed(text) => seed_box::open_with(&text, context),
            Request::TypeInField(field) => seed_box::open_at(field, context),
            Request::TypeCount(digit) => seed_box::open_with_a_digit(digit, context),
            Request::Browse(Browsable::Folder(folder)) => {
                patterns::open_on(folder, &self.patterns, context)
            }
            Request::Browse(Browsable::Hunt(file)) => {
                hunt::open_the_file(file, &self.hunt, context)
            }
            Request::Identify(subject) => facts::identify(subject, context),
            Request::CopyWithFacts(subject) => facts::post::copy(subject, context),
            Request::VisitCensus(row) => census::open_at(row, context),
            Request::SaveSelection(cells) => save::open_for_a_selection(cells, context),
            Request::OfferToDraw(clicked) => editor::invite(clicked, context),
            Request::EditBeneath(game) => editor::open_beneath(game, context),
            Request::Play(puzzle) => play::open_a_puzzle(*puzzle, &self.play, context),
            Request::Float(start) => stamp::float_seed(&start, context),
            Request::FloatText(text) => stamp::float_text(&text, context),
            Request::FloatWhenMade(maker) => stamp::load_and_float(maker, context),
            Request::Lift(lifting) => stamp::lift(lifting, context),
            Request::Snap(stamp) => snap::open_for_a_stamp(stamp, context),
            Request::Synthesize(subject) => solve::synthesis::open(subject, context),
            Request::FloatThere(stamp) => stamp::float_there(stamp, context),
            Request::OfferAParent => solve::parent::offer(context),
            Request::Solve(action, area) => solve::open(action, Some(area), &self.wanted, context),
        }
    }

    /// Shows the features a key before it is translated into an action. Returns whether one has
    /// taken it.
    pub fn intercept(&mut self, key: KeyEvent, keys: KeyContext, context: &mut Context) -> bool {
        self.spelling.intercepts_key(key, keys, context)
    }

    /// Keeps what the features hold, as the dashboard ends. Returns the messages to print.
    pub fn leave(&self, context: &Context) -> Vec<Result<String>> {
        self.hunt.borrow().keep_finds(&context.services.keeper.folder)
    }
}
