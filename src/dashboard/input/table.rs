//! The one key table. The keymap, the hints and the help all come from it.

use crate::life::Point;

/// What a key can do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// Start the clock, or stop it.
    RunOrPause,
    /// Pause, one generation on. A selection or a stamp goes on by itself.
    Step,
    /// Pause, one generation back, or at the last cells of a run that has died out.
    StepBack,
    /// Take the next higher speed.
    Faster,
    /// Take the next lower speed.
    Slower,
    /// Ask for a generation to jump to.
    GoTo,
    /// Go back to the last edit or to the seed, and replay a run that has died out.
    Restart,

    /// Give the seed box the focus.
    TypeSeed,
    /// The same, with the `(` of a first cell typed already.
    TypeCell,
    /// Open the browser of built-in patterns and kept drawings.
    Browse,
    /// Start a random soup in the middle third of the board.
    NewSoup,
    /// Start one that covers the board.
    FullSoup,
    /// Start editing an empty board.
    EmptyBoard,

    /// Carry the cells from the torus to the plane, or back.
    SwitchUniverse,
    /// Ask for the size of a board to carry the cells to.
    TorusSize,
    /// Start the run again on the plane, where it can't meet itself.
    RerunOnPlane,
    /// Open the picker of rules to go on under.
    Rule,
    /// Start the run again under a rule that differs in one clause.
    NearbyRule,
    /// Ask how the board's edges are to be joined.
    Edges,

    /// Move the view, the cursor, the stamp or the choice in a list.
    Move(Direction),
    /// The same, further.
    Leap(Direction),
    /// Double the size of a cell.
    ZoomIn,
    /// Halve it.
    ZoomOut,
    /// Fit the pattern into the view: first without its escaping spaceships, then with them.
    Fit,
    /// Keep the pattern in view as it moves and grows, or stop doing so.
    Follow,
    /// Take the next way of colouring cells.
    Colouring,
    /// Take the next theme.
    Theme,
    /// Hide the other panes, or bring them back.
    BoardOnly,

    /// Visit the objects that the run leaves.
    Census,
    /// Search random soups for rare objects.
    Hunt,
    /// Identify the stamp, the selection or the object at the cursor. Without one, show all that is
    /// known of the pattern, with nothing cut short.
    About,
    /// Ask for a file to save the board or a picture of it in.
    Save,
    /// Put the board, the selection or the apgcode on a page on the clipboard.
    Copy,
    /// Take back the last edit, or change of seed, rule or universe.
    Undo,
    /// Make it again.
    Redo,

    /// Open the editor, or close it.
    Edit,
    /// Flip the cell under the cursor.
    Toggle,
    /// Bring to life each cell that the cursor passes, or stop doing so.
    Pen,
    /// Kill each cell that the cursor passes, or stop doing so.
    Eraser,
    /// Draw in the next higher state, under a rule that has more than two.
    NextState,
    /// Draw in the next lower one.
    PreviousState,
    /// Start a rectangle at the cursor, or drop the selection.
    Select,
    /// Select the rectangle that holds every live cell.
    SelectAll,
    /// Copy the selection and clear it.
    Cut,
    /// Make the selection float, to be dropped elsewhere.
    Lift,
    /// Kill the cells of the selection.
    Clear,
    /// Float the cells that were last copied.
    Paste,
    /// Turn the selection or the stamp a quarter turn clockwise.
    Rotate,
    /// Mirror it left to right.
    FlipAcross,
    /// Mirror it top to bottom.
    FlipOver,
    /// Float the seed or the chosen pattern over the board, in place of starting it.
    Stamp,
    /// Drop a copy of the stamp, and keep it floating.
    StampAgain,

    /// Complete the seed, or go to the other box. In the browser, enlarge the comments, and in the
    /// rule picker take a nearby rule.
    NextField,
    /// Take an earlier seed, or the row above.
    Previous,
    /// Take a later seed, or the row below.
    Next,
    /// Take the next of the things that the seed's text could mean.
    NextReading,
    /// Start what the rule picker is showing.
    StartPreview,
    /// Type a filter, in a list where letters are keys.
    Filter,
    /// Go a page up in the browser.
    PageUp,
    /// Go a page down.
    PageDown,
    /// Use what has been typed or chosen.
    Confirm,
    /// Leave the mode, or stop a jump or a load.
    Cancel,

    /// Show the keys.
    Help,
    /// Draw the whole screen again, after something else has written on it.
    Repaint,
    /// Go back to the shell until it resumes the job.
    Suspend,
    /// End the dashboard.
    Quit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Left,
    Down,
    Up,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Down, Self::Up, Self::Right];

    pub fn offset(self) -> Point {
        match self {
            Self::Left => Point::new(-1, 0),
            Self::Down => Point::new(0, 1),
            Self::Up => Point::new(0, -1),
            Self::Right => Point::new(1, 0),
        }
    }
}

/// Which keys are live. One key may do different things in different contexts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyContext {
    Board,
    Edit,
    Stamp,
    /// A field has the focus, so characters are text.
    Text,
    List,
}

impl KeyContext {
    /// Whether a layer with these keys hides the actions of all the layers below it.
    pub fn is_for_a_pop_up(self) -> bool {
        matches!(self, Self::Text | Self::List)
    }
}

pub const ARROWS: &[Action] =
    &[Action::Move(Left), Action::Move(Down), Action::Move(Up), Action::Move(Right)];
pub const LEAPS: &[Action] =
    &[Action::Leap(Left), Action::Leap(Down), Action::Leap(Up), Action::Leap(Right)];
pub const UP_AND_DOWN: &[Action] = &[Action::Move(Up), Action::Move(Down)];
pub const LEFT_AND_RIGHT: &[Action] = &[Action::Move(Left), Action::Move(Right)];

pub struct Binding {
    pub action: Action,
    /// As config.toml spells it.
    pub name: &'static str,
    /// The defaults, between blanks.
    pub keys: &'static str,
    /// Where it is live.
    pub contexts: &'static [KeyContext],
    /// Where it is live too, but only with those of its keys that mean nothing else there. Whatever
    /// is added after a release goes here, since a user's config may have taken its key by then.
    pub spare_contexts: &'static [KeyContext],
    pub help: &'static str,
}

use Direction::{Down, Left, Right, Up};
use KeyContext::{Board, Edit, List, Stamp, Text};

const BOARD: &[KeyContext] = &[Board];
const EDIT: &[KeyContext] = &[Edit];
const TEXT: &[KeyContext] = &[Text];
const BOARD_OR_EDIT: &[KeyContext] = &[Board, Edit];
const SHAPING: &[KeyContext] = &[Edit, Stamp];
const VIEWING: &[KeyContext] = &[Board, Edit, Stamp];
const NOT_TEXT: &[KeyContext] = &[Board, Edit, Stamp, List];
const ANYWHERE: &[KeyContext] = &[Board, Edit, Stamp, Text, List];

/// The help gives the four directions one line.
const MOVE: &str = "pan or move";
const LEAP: &str = "pan or move far";

const fn bind(
    action: Action,
    name: &'static str,
    keys: &'static str,
    contexts: &'static [KeyContext],
    help: &'static str,
) -> Binding {
    Binding { action, name, keys, contexts, spare_contexts: &[], help }
}

impl Binding {
    const fn or_spare(self, spare_contexts: &'static [KeyContext]) -> Self {
        Self { spare_contexts, ..self }
    }

    /// Where a key that the user gives it must not clash.
    pub fn own_contexts(&self) -> &'static [KeyContext] {
        if self.contexts.is_empty() { self.spare_contexts } else { self.contexts }
    }
}

/// In groups, with their headings.
#[rustfmt::skip]
pub const TABLE: [(&str, &[Binding]); 6] = [
    ("Run", &[
        bind(Action::RunOrPause,     "run_or_pause",   "space enter", BOARD,         "run or pause"),
        bind(Action::Step,           "step",           "n .",         BOARD_OR_EDIT, "one generation on").or_spare(&[Stamp]),
        bind(Action::StepBack,       "step_back",      "b ,",         BOARD_OR_EDIT, "one generation back").or_spare(&[Stamp]),
        bind(Action::Faster,         "faster",         "+ =",         BOARD,         "faster"),
        bind(Action::Slower,         "slower",         "-",           BOARD,         "slower"),
        bind(Action::GoTo,           "go_to",          "g",           BOARD_OR_EDIT, "go to a generation"),
        bind(Action::Restart,        "restart",        "r",           BOARD,         "back to the seed or edit"),
        bind(Action::Help,           "help",           "?",           NOT_TEXT,      "this help"),
        bind(Action::Repaint,        "repaint",        "ctrl-l",      &[],           "repaint the screen").or_spare(ANYWHERE),
        bind(Action::Suspend,        "suspend",        "ctrl-z",      ANYWHERE,      "suspend"),
        bind(Action::Quit,           "quit",           "q",           NOT_TEXT,      "quit"),
    ]),
    ("Seed and universe", &[
        bind(Action::TypeSeed,       "seed",           "/",           BOARD_OR_EDIT, "type or paste a seed"),
        bind(Action::TypeCell,       "seed_cell",      "(",           BOARD_OR_EDIT, "start typing cells"),
        bind(Action::Browse,         "patterns",       "p",           BOARD_OR_EDIT, "browse the patterns"),
        bind(Action::NewSoup,        "soup",           "s",           BOARD,         "new soup in the middle"),
        bind(Action::FullSoup,       "full_soup",      "S",           BOARD,         "new soup all over"),
        bind(Action::EmptyBoard,     "empty_board",    "X",           BOARD_OR_EDIT, "draw on an empty board"),
        bind(Action::SwitchUniverse, "torus_or_plane", "t",           BOARD,         "torus or plane"),
        bind(Action::TorusSize,      "torus_size",     "T",           BOARD,         "size of the board"),
        bind(Action::RerunOnPlane,   "rerun_on_plane", "P",           BOARD,         "rerun the seed on the plane"),
        bind(Action::Rule,           "rule",           "R",           BOARD,         "choose a rule"),
        bind(Action::NearbyRule,     "nearby_rule",    "m",           &[],           "rerun under a nearby rule").or_spare(BOARD),
        bind(Action::Edges,          "edges",          "E",           &[],           "dead edges, Klein bottle…").or_spare(BOARD),
    ]),
    ("Look", &[
        bind(Action::Move(Left),     "left",           "left h",      NOT_TEXT,      MOVE),
        bind(Action::Move(Down),     "down",           "down j",      NOT_TEXT,      MOVE),
        bind(Action::Move(Up),       "up",             "up k",        NOT_TEXT,      MOVE),
        bind(Action::Move(Right),    "right",          "right l",     NOT_TEXT,      MOVE),
        bind(Action::Leap(Left),     "far_left",       "H shift-left",          NOT_TEXT, LEAP),
        bind(Action::Leap(Down),     "far_down",       "J shift-down pagedown", NOT_TEXT, LEAP),
        bind(Action::Leap(Up),       "far_up",         "K shift-up pageup",     NOT_TEXT, LEAP),
        bind(Action::Leap(Right),    "far_right",      "L shift-right",         NOT_TEXT, LEAP),
        bind(Action::ZoomIn,         "zoom_in",        "]",           VIEWING,       "zoom in (or the wheel)"),
        bind(Action::ZoomOut,        "zoom_out",       "[",           VIEWING,       "zoom out"),
        bind(Action::Fit,            "fit",            "f",           BOARD,         "fit; again for escapees"),
        bind(Action::Follow,         "follow",         "F",           BOARD,         "follow the pattern"),
        bind(Action::Colouring,      "colouring",      "c",           BOARD_OR_EDIT, "colour: age, births, deaths"),
        bind(Action::Theme,          "theme",          "C",           BOARD,         "next theme"),
        bind(Action::BoardOnly,      "board_only",     "z",           VIEWING,       "nothing but the board"),
    ]),
    ("Learn and keep", &[
        bind(Action::Edit,           "edit",           "e",           BOARD_OR_EDIT, "edit, and see why cells live"),
        bind(Action::Census,         "objects",        "o",           BOARD,         "visit the objects left"),
        bind(Action::Hunt,           "hunt",           "O",           &[],           "hunt for rare objects").or_spare(BOARD),
        bind(Action::About,          "about",          "i",           BOARD,         "identify: facts and apgcode").or_spare(&[Edit, Stamp, List]),
        bind(Action::Save,           "save",           "ctrl-s",      BOARD_OR_EDIT, "save a pattern, PNG or GIF"),
        bind(Action::Copy,           "copy",           "y",           BOARD_OR_EDIT, "copy as RLE").or_spare(&[List]),
        bind(Action::Undo,           "undo",           "u",           VIEWING,       "undo"),
        bind(Action::Redo,           "redo",           "ctrl-r",      VIEWING,       "redo"),
    ]),
    ("While editing", &[
        bind(Action::Toggle,         "toggle",         "space",       EDIT,          "toggle a cell, or click"),
        bind(Action::Pen,            "pen",            "d",           EDIT,          "draw while moving"),
        bind(Action::Eraser,         "eraser",         "D",           EDIT,          "erase while moving"),
        bind(Action::NextState,      "next_state",     "s",           &[],           "draw in the next state").or_spare(EDIT),
        bind(Action::PreviousState,  "previous_state", "S",           &[],           "or in the one before").or_spare(EDIT),
        bind(Action::Select,         "select",         "v",           EDIT,          "select a rectangle"),
        bind(Action::SelectAll,      "select_all",     "a",           EDIT,          "select everything"),
        bind(Action::Cut,            "cut",            "x",           EDIT,          "cut"),
        bind(Action::Lift,           "move",           "m",           EDIT,          "move the selection"),
        bind(Action::Clear,          "clear",          "delete backspace", EDIT,     "clear"),
        bind(Action::Paste,          "paste",          "V ctrl-v",    BOARD_OR_EDIT, "stamp what was copied"),
        bind(Action::Rotate,         "rotate",         "r",           SHAPING,       "turn clockwise"),
        bind(Action::FlipAcross,     "flip_across",    "f",           SHAPING,       "flip left to right"),
        bind(Action::FlipOver,       "flip_over",      "F",           SHAPING,       "flip top to bottom"),
        bind(Action::StampAgain,     "stamp_again",    "space",       &[Stamp],      "drop a stamp and keep it"),
    ]),
    ("In boxes and lists", &[
        bind(Action::Confirm,        "confirm",        "enter",       &[Edit, Stamp, Text, List], "start, drop or choose"),
        bind(Action::Stamp,          "stamp",          "ctrl-t",      TEXT,          "stamp a seed on the board"),
        bind(Action::NextField,      "next_field",     "tab shift-tab", TEXT,        "complete, or next field"),
        bind(Action::Previous,       "previous",       "up",          TEXT,          "earlier seed, or row above"),
        bind(Action::Next,           "next",           "down",        TEXT,          "later seed, or row below"),
        bind(Action::NextReading,    "next_reading",   "ctrl-n",      &[],           "read the seed otherwise").or_spare(TEXT),
        bind(Action::StartPreview,   "start_preview",  "ctrl-o",      &[],           "start a rule's preview").or_spare(TEXT),
        bind(Action::Filter,         "filter",         "/",           &[],           "filter the hunt's finds").or_spare(&[List]),
        bind(Action::PageUp,         "page_up",        "pageup",      &[],           "a page up").or_spare(TEXT),
        bind(Action::PageDown,       "page_down",      "pagedown",    &[],           "a page down").or_spare(TEXT),
        bind(Action::Cancel,         "cancel",         "esc",         ANYWHERE,      "leave, or stop a jump"),
    ]),
];

pub fn bindings() -> impl Iterator<Item = &'static Binding> {
    TABLE.iter().flat_map(|(_, group)| *group)
}
