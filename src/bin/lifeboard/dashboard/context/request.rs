//! A *request* is how one feature asks for another. It is put on a queue, and the table in
//! `features` hands it to the feature that serves it. So no feature imports another.

use lifeboard::life::{Cells, Point, Puzzle, Rect};
use lifeboard::seed::{Browsable, Start};
use tui_input::InputRequest;

use super::Layer;
use crate::dashboard::document::{BoardMaker, Lifted};
use crate::dashboard::input::{Action, Obstacles};
use crate::dashboard::pointer::Pointer;

pub enum Request {
    /// Open the feature that this action of the board stands for, or carry the action out.
    Action(Action),
    /// Open the menu, with the reasons why some actions can't be used just now.
    Menu(Obstacles),
    /// Open the menu of the drawing tools.
    Tools(Obstacles),
    Help(Obstacles),

    /// Open the seed box with this text in it.
    TypeSeed(String),
    /// Open the seed box with the focus on the field of this index.
    TypeInField(usize),
    /// Open the generations box, and type this first digit of a count in it.
    TypeCount(InputRequest),
    /// List the patterns of a folder, or the finds of a search.
    Browse(Browsable),

    /// Show the facts of some cells.
    Identify(FactsSubject),
    CopyWithFacts(FactsSubject),
    /// Take the camera to an object in this row of the census.
    VisitCensus(usize),
    /// Ask for a file's name, and save these cells of the board in it.
    SaveSelection(Cells),

    /// Offer to draw where the board has been clicked.
    OfferToDraw(Pointer),
    /// Open the editor, and this game above it.
    EditBeneath(Box<dyn Layer>),
    /// Play a puzzle that has been given as a seed.
    Play(Box<Puzzle>),
    /// Let the cells of a seed float as a stamp.
    Float(Box<Start>),
    /// Read this text as a seed, and let its cells float.
    FloatText(String),
    /// Let a board's cells float once it has been made.
    FloatWhenMade(BoardMaker),
    Lift(Lifting),
    /// List the places nearby where this stamp would do something useful.
    Snap(Stamp),
    /// Offer to find what came before the start of the run.
    OfferAParent,
    /// Carry out this action of the solver on the editor's selection.
    Solve(Action, Rect),
    /// Look for gliders that leave an object.
    Synthesize(SynthesisSubject),
    /// Let a stamp float in a place of its own.
    FloatThere(Stamp),
}

/// The object that gliders are to make.
pub enum SynthesisSubject {
    /// Some cells of the board, in their places.
    Cells(Cells),
    /// The object that is nearest to this cell.
    Near(Point),
    Stamp(Stamp),
}

/// The cells that facts are wanted about.
pub enum FactsSubject {
    /// Some cells that are on the board, or are meant for it.
    Cells(Cells),
    /// The object that this live cell belongs to.
    ObjectAt(Point),
    /// An object that has been found elsewhere, and so says nothing of the run's fate.
    Find(Cells),
}

/// What is needed to lift a selection off the board as a stamp.
pub struct Lifting {
    pub area: Rect,
    /// The first thing to do to the stamp, such as a step.
    pub first_action: Option<Action>,
    /// This is called once the cells float, which they don't if there are none.
    pub then: Box<dyn FnOnce()>,
}

/// A stamp as it floats at one moment.
pub struct Stamp {
    pub name: String,
    /// The cells, centred on the origin.
    pub cells: Cells,
    /// The cell of the board that their middle is over.
    pub at: Point,
    pub lifted: Lifted,
}
