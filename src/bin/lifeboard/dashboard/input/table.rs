//! The one table of actions. The keymap, the menu, the help and the tips on buttons all come from
//! it.

use super::direction::Direction::{self, Down, Left, Right, Up};
use super::key_context::KeyContext::{self, Board, Edit, List, Play, Stamp, Text};

/// One entry of the key table: an action with its names, its default keys and where they work.
pub struct Binding {
    pub action: Action,
    /// The name of the action in `config.toml`.
    pub name: &'static str,
    /// The default keys, separated by blanks. There may be none, since every action is in the menu.
    pub keys: &'static str,
    /// The contexts in which the keys work.
    pub contexts: &'static [KeyContext],
    /// The name of the action in the menu and the help.
    pub title: &'static str,
    /// A sentence that says what it does.
    pub about: &'static str,
    /// Other words that people might search for it by, separated by commas.
    pub synonyms: &'static str,
}

/// Declares the enum [`Action`] and the [`TABLE`] from one list, so that no action can be missing
/// from the table. An entry has the fields of a [`Binding`] in their order, under the heading of
/// its group.
///
/// ```text
/// Variant: name in the config, default keys, contexts,
///     title, what it does, synonyms;
/// ```
macro_rules! actions {
    (
        $($heading:literal { $($action:ident: $($field:expr),+;)+ })+
        with a direction: $moving:literal { $($move:ident($direction:ident): $($move_field:expr),+;)+ }
    ) => {
        /// Something that a key, a button or the menu can ask for. The table says what each one
        /// does.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Action {
            $($($action,)+)+
            Move(Direction),
            Leap(Direction),
        }

        /// Every binding, in groups that each have a heading.
        pub const TABLE: &[(&str, &[Binding])] = &[
            $(($heading, &[$(binding!(Action::$action, $($field),+)),+]),)+
            ($moving, &[$(binding!(Action::$move($direction), $($move_field),+)),+]),
        ];
    };
}

macro_rules! binding {
    ($action:expr, $name:expr, $keys:expr, $contexts:expr, $title:expr, $about:expr, $synonyms:expr) => {
        Binding {
            action: $action,
            name: $name,
            keys: $keys,
            contexts: $contexts,
            title: $title,
            about: $about,
            synonyms: $synonyms,
        }
    };
}

// These are the sets of contexts that the table uses.
const BOARD: &[KeyContext] = &[Board];
const EDIT: &[KeyContext] = &[Edit];
const STAMP: &[KeyContext] = &[Stamp];
const TEXT: &[KeyContext] = &[Text];
const BOARD_OR_EDIT: &[KeyContext] = &[Board, Edit];
const SHAPING: &[KeyContext] = &[Edit, Stamp];
const VIEWING: &[KeyContext] = &[Board, Edit, Stamp];
const PLAY: &[KeyContext] = &[Play];
const ON_ANY_BOARD: &[KeyContext] = &[Board, Edit, Stamp, Play];
const NOT_TEXT_OR_PLAY: &[KeyContext] = &[Board, Edit, Stamp, List];
const NOT_TEXT: &[KeyContext] = &[Board, Edit, Stamp, Play, List];
const ANYWHERE: &[KeyContext] = &[Board, Edit, Stamp, Play, Text, List];

actions! {
    "Run" {
        RunOrPause: "run_or_pause", "space", &[Board, List],
            "Run or pause", "Starts the generations going, or stops them.", "stop, start, go, run, pause, freeze";
        Step: "step", "n .", ON_ANY_BOARD,
            "Step", "Goes one step on and pauses. A selection or a stamp steps by itself.", "next, forward, advance";
        StepBack: "step_back", "b ,", ON_ANY_BOARD,
            "Step back", "Goes one step back and pauses. At the seed, it offers to find a parent.", "previous, backwards, rewind, reverse";
        TypeSpeed: "set_speed", "@", BOARD,
            "Set the speed", "Takes the number of steps a second, or max.", "speed, rate, pace";
        Faster: "faster", "+ =", &[Board, Play],
            "Faster", "Takes more steps each second.", "fast, speed, speed up, quick";
        Slower: "slower", "-", &[Board, Play],
            "Slower", "Takes fewer steps each second.", "slow, slow down, speed";
        StepSize: "step_size", "x", BOARD,
            "Step size", "Sets how many generations one step takes, by hand and while running.", "stride, increment, base, period";
        GoTo: "go_to", "g", BOARD_OR_EDIT,
            "Go to generation", "Jumps to any generation, earlier or later.", "jump, skip, time, seek";
        Restart: "restart", "r", &[Board, Play],
            "Restart", "Goes back to the last edit, and then to the seed.", "reset, again, replay, beginning, start over";
    }
    "Start something" {
        Play: "play", "W", &[Board, Play],
            "Play", "Lists rounds in which you say who lives next, and puzzles to solve.",
            "game, games, puzzle, puzzles, quiz, who lives next, challenge, practise";
        Browse: "patterns", "p", BOARD_OR_EDIT,
            "Patterns", "Lists famous patterns and your own recent work.", "browse, library, classics, examples, gallery";
        TypeSeed: "seed", "/", BOARD_OR_EDIT,
            "Type a seed", "Takes cells, a name, text:HELLO, or the pasted text of a pattern.", "seed, paste text, web, import, rle, apgcode, load";
        TypeCell: "seed_cell", "(", BOARD_OR_EDIT,
            "Type cells", "Takes a list of cells, such as (0,1)|(0,2).", "coordinates, pairs";
        TypeCount: "generations", "#", BOARD,
            "Generations", "Takes the number of generations after which a run pauses.", "count, limit, how many, stop after";
        OpenFile: "open", "", BOARD_OR_EDIT,
            "Open a file or folder", "Takes the path of a pattern file, or of a folder to list.", "open, load, file, folder, directory, golly";
        NewSoup: "soup", "s", BOARD,
            "Random soup", "Starts random cells in the middle of the board.", "random, soup, shuffle, noise, new";
        FullSoup: "full_soup", "S", BOARD,
            "Full soup", "Starts random cells all over the board.", "random, fill";
        Edit: "edit", "e", BOARD_OR_EDIT,
            "Draw", "Lets you draw cells, and says why each lives or dies.", "edit, editor, paint";
        EmptyBoard: "empty_board", "X", BOARD_OR_EDIT,
            "Empty the board", "Takes every cell away, so that you can draw.", "clear, blank, wipe, erase, new";
        RecentWork: "recent_work", "ctrl-o", BOARD_OR_EDIT,
            "Recent work", "Lists all that you have drawn, typed, pasted, named or marked.", "drawings, kept, saved, sessions, workspaces, recover";
        Resume: "resume", "ctrl-u", BOARD,
            "Resume", "Opens your last work as you left it, with all its tabs.", "continue, reopen, last time";
    }
    "In a game" {
        Hint: "hint", "i", PLAY,
            "Hint", "Shows the counts of neighbours in a round, and one cell of a puzzle's answer.",
            "clue";
        SayAlive: "say_alive", "a", PLAY,
            "Say alive", "Answers that the one cell of a round is alive in the next generation.",
            "";
        SayDead: "say_dead", "d", PLAY,
            "Say dead", "Answers that the one cell of a round is dead in the next generation.",
            "";
        Skip: "skip", "tab", PLAY,
            "Next puzzle or level", "Goes on to the next puzzle, or to the next level of the rounds.",
            "";
    }
    "Rule and edges" {
        Rule: "rule", "R", BOARD_OR_EDIT,
            "Rule", "Chooses when cells are born and when they die.", "rules, automaton";
        NearbyRule: "nearby_rule", "m", BOARD,
            "Nearby rule", "Runs the seed again under a rule with one small change.", "mutate, similar, random rule";
        OwnRule: "own_rule", "U", BOARD,
            "The pattern's own rule", "Runs a built-in pattern again under the rule that it is meant for.", "back to life, conway";
        Edges: "edges", "E", BOARD_OR_EDIT,
            "Edges", "Chooses a torus, walls, a Klein bottle, a tube or the endless plane.", "shape, topology, border, wrap, universe";
        TorusSize: "torus_size", "T", BOARD,
            "Board size", "Sets the width and the height of the board.", "size, resize, grid, dimensions";
        LargerBoard: "larger_board", "", &[Board, Text],
            "Larger board", "Doubles the width and the height of the board.", "bigger, grow, enlarge";
        SmallerBoard: "smaller_board", "", &[Board, Text],
            "Smaller board", "Halves the width and the height of the board.", "shrink";
        SwitchUniverse: "torus_or_plane", "t", BOARD,
            "Torus or plane", "Carries the cells to the endless plane, or back.", "infinite, unbounded, universe";
        RerunOnPlane: "rerun_on_plane", "P", BOARD,
            "Rerun on the plane", "Runs the seed again where it can't wrap round into itself.", "infinite, room";
    }
    "Several boards" {
        NewTab: "new_tab", "ctrl-n", BOARD_OR_EDIT,
            "New tab", "Opens another board beside this one, with its own rule, history and undo.", "scratch, second board, window";
        NextTab: "next_tab", "}", BOARD_OR_EDIT,
            "Next tab", "Goes to the board on the right.", "switch";
        PreviousTab: "previous_tab", "{", BOARD_OR_EDIT,
            "Previous tab", "Goes to the board on the left.", "switch";
        CloseTab: "close_tab", "ctrl-w", BOARD_OR_EDIT,
            "Close the tab", "Closes this board. Your work on it stays in Recent work.", "";
        ReopenTab: "reopen_tab", "", BOARD_OR_EDIT,
            "Reopen the tab", "Brings back the board that was last closed.", "";
    }
    "Look" {
        ZoomIn: "zoom_in", "]", VIEWING,
            "Zoom in", "Makes the cells larger. The mouse wheel does so too.", "magnify, closer, bigger";
        ZoomOut: "zoom_out", "[", VIEWING,
            "Zoom out", "Makes the cells smaller.", "further, shrink";
        Fit: "fit", "f", BOARD,
            "Fit", "Brings the pattern into view. A second time, it takes in escaping spaceships.", "centre, center, find, lost";
        Follow: "follow", "F", BOARD,
            "Follow", "Keeps the pattern in view as it moves, or stops doing so.", "track, camera, chase";
        GoToPlace: "go_to_place", "G", VIEWING,
            "Go to a place", "Takes the view, the cursor or the stamp to a position that you type, or to a mark.", "position, coordinates, xy";
        MarkPlace: "mark_place", "'", BOARD_OR_EDIT,
            "Mark this place", "Names the cell at the cursor, or in the middle of the view. Marks are saved with the pattern.", "bookmark, label, pin";
        ForgetPlace: "remove_mark", "", BOARD_OR_EDIT,
            "Remove a mark", "Takes the name away from a place.", "";
        Colouring: "colouring", "c", BOARD_OR_EDIT,
            "Colouring", "Shows ages, the last step, the next step, the counts of neighbours, or none of these.", "colours, colors, age, changes";
        Neighbours: "neighbours", "N", &[Board, Edit, Play],
            "Neighbours", "Counts them, and shows who is born, lives on, or dies of too few or too many.", "neighbors, numbers, counts, why, explain, predict, underpopulation, overcrowding";
        NeighbourCounts: "neighbour_counts", "", BOARD_OR_EDIT,
            "Neighbours, counts alone", "Counts them, and leaves you to work out who lives.",
            "counts, neighbors, digits";
        HideFate: "hide_fate", "", VIEWING,
            "Hide or show the fate", "Keeps what becomes of the run, and of each cell, a secret until it happens, or tells it again.", "spoiler, surprise, class, guess, teacher, answer, hide answers";
        Theme: "theme", "C", BOARD,
            "Next theme", "Takes the next set of colours, and remembers it.", "theme, colours, colors, appearance";
        BoardOnly: "board_only", "z", VIEWING,
            "Board only", "Hides everything but the board, or brings it back.", "full screen, maximise, zen, panes";
        Screensaver: "screensaver", "", BOARD,
            "Screensaver", "Fills the screen with one random soup after another.", "watch, demo, idle";
    }
    "Learn and keep" {
        About: "about", "i", NOT_TEXT_OR_PLAY,
            "Facts", "Says what the board, the selection or the object at the cursor is.", "about, identify, info, analyse, analyze, period, what is it";
        Rotor: "rotor", "", &[Board, List],
            "Rotor and stator", "Lights up the cells of an oscillator or a gun that change.", "active cells";
        Describe: "describe", "", &[Board, Edit, List],
            "Name and comments", "Edits the pattern's name, author and comments.", "rename, author, title, description";
        Census: "objects", "o", BOARD,
            "Objects", "Takes the view to each object that the run leaves.", "census, ash, visit";
        Hunt: "hunt", "O", BOARD,
            "Hunt", "Searches random soups for rare objects.", "search, rare, apgsearch, discover";
        Save: "save", "ctrl-s", &[Board, Edit, Text, List],
            "Save", "Writes the board, the selection or a hunt's finds to a file.", "export, write, download";
        SavePicture: "save_picture", "", BOARD_OR_EDIT,
            "Save a picture", "Writes what is in view to a PNG file.", "screenshot, image, png, photo, print";
        SaveAnimation: "save_animation", "", BOARD_OR_EDIT,
            "Save an animation", "Writes the run to a GIF file.", "gif, movie, video, record";
        SaveWorksheet: "save_worksheet", "", BOARD_OR_EDIT,
            "Save a worksheet", "Writes a page with the board and empty grids for a class, and one with the answers.",
            "worksheet, teacher, handout, exercise, homework, print";
        Copy: "copy", "y", &[Board, Edit, List],
            "Copy", "Puts the board, the selection or an apgcode on the clipboard.", "clipboard, share, yank";
        CopyWithFacts: "copy_with_facts", "ctrl-y", &[Board, Edit, List],
            "Copy with facts", "Copies the RLE with its period, rules and other facts as comments, ready to post.", "post, forum, publish";
        Undo: "undo", "u", ON_ANY_BOARD,
            "Undo", "Takes back the last edit, or change of seed, rule or edges.", "oops, mistake, revert";
        Redo: "redo", "ctrl-r", ON_ANY_BOARD,
            "Redo", "Makes the change again that was just undone.", "";
    }
    "While you draw" {
        Toggle: "toggle", "space", &[Edit, Play],
            "Toggle the cell", "Brings the cell at the cursor to life, or kills it.", "flip, set";
        Pen: "pen", "d", EDIT,
            "Pen", "Brings to life each cell that you pass.", "pencil, brush";
        Eraser: "eraser", "D", EDIT,
            "Eraser", "Kills each cell that you pass.", "rubber";
        NextState: "next_state", "s", EDIT,
            "Next state", "Draws in the next higher state.", "ink";
        PreviousState: "previous_state", "S", EDIT,
            "Previous state", "Draws in the next lower state.", "ink";
        Select: "select", "v", EDIT,
            "Select", "Starts a rectangle at the cursor, or drops the selection.", "mark, region";
        SelectAll: "select_all", "a", EDIT,
            "Select all", "Selects every live cell.", "everything";
        Cut: "cut", "x", EDIT,
            "Cut", "Copies the selection and deletes its cells.", "";
        Lift: "move", "m", EDIT,
            "Move the selection", "Lets the selection float, to be dropped elsewhere.", "drag, lift";
        Clear: "clear", "delete backspace", EDIT,
            "Delete", "Kills the cells of the selection.", "clear the selection, remove";
        Paste: "paste", "V ctrl-v", BOARD_OR_EDIT,
            "Paste", "Lets the cells that you last copied float as a stamp.", "duplicate";
        Clipboard: "clipboard", "Y", BOARD_OR_EDIT,
            "Paste an earlier copy", "Lists the last few things that you copied, in any tab.", "clipboard history";
        Rotate: "rotate", "r", SHAPING,
            "Turn", "Turns the selection or the stamp clockwise.", "rotate, spin";
        FlipAcross: "flip_across", "f", SHAPING,
            "Flip sideways", "Mirrors the selection or the stamp from left to right.", "mirror, horizontal, reflect";
        FlipOver: "flip_over", "F", SHAPING,
            "Flip upside down", "Mirrors the selection or the stamp from top to bottom.", "mirror, vertical, upside down";
        StampAgain: "stamp_again", "space", STAMP,
            "Drop a copy", "Drops the stamp, and keeps another one floating.", "repeat";
        PasteMode: "paste_mode", "M", STAMP,
            "Paste mode", "Chooses how the stamp meets the cells under it: or, copy, xor or and.", "xor, overwrite, combine";
        Tools: "tools", "t", EDIT,
            "More tools", "Lists the tools for shapes, fills, mirrors and solving.", "";
    }
    "Tools" {
        Snap: "snap", "A", VIEWING,
            "Snap into place", "Finds where a floating ship or gun can hit something, or where a catalyst is hit and survives.", "catalyst, reflector, eat, align, circuit, aim";
        Line: "line", "\\", EDIT,
            "Line", "Draws a straight line. Drag, or move the cursor and press Space.", "straight";
        Rectangle: "rectangle", "B", EDIT,
            "Rectangle", "Draws the outline of a box. Drag, or move the cursor and press Space.", "box, square";
        Ellipse: "ellipse", "O", EDIT,
            "Ellipse", "Draws the outline of an oval. Drag, or move the cursor and press Space.", "circle, oval, ring";
        Flood: "flood", "P", EDIT,
            "Flood fill", "Fills an enclosed area, or empties one that is filled.", "bucket, pour";
        Mirror: "mirror", "M", EDIT,
            "Draw with a mirror", "Repeats each stroke in a mirror or a rotation.", "symmetry, symmetric, kaleidoscope";
        Fill: "fill", "#", EDIT,
            "Fill the selection", "Brings all its cells to life.", "solid";
        RandomFill: "random_fill", "%", EDIT,
            "Fill at random", "Puts a soup in the selection.", "random fill";
        Invert: "invert", "~", EDIT,
            "Invert", "Swaps live and dead cells in the selection.", "negative";
        ClearOutside: "clear_outside", "Z", EDIT,
            "Clear outside", "Kills every cell that is not selected.", "crop, trim";
        Tile: "tile", "T", EDIT,
            "Tile", "Repeats the selection's cells, or those last copied, all over the selection.", "array, agar";
        ReplaceState: "replace_state", "W", EDIT,
            "Replace a state", "Turns every cell of one state into another, in the selection or on the board.", "swap, recolour";
        PickState: "pick_state", "I", EDIT,
            "Pick a state", "Draws in the state of the cell under the cursor.", "eyedropper, pipette";
    }
    "Solve" {
        FindParent: "find_parent", "<", BOARD,
            "Find a parent", "Finds cells that become the seed, and starts the run with them.", "predecessor, before, reverse, backwards, garden of eden, ancestor, solve";
        MakeStill: "make_still", "!", BOARD_OR_EDIT,
            "Make it still", "Adds a few cells that make your drawing, or the selection, a still life.", "still life, stabilise, stabilize, complete, solve";
        FindOscillator: "find_oscillator", "&", BOARD_OR_EDIT,
            "Find an oscillator", "Searches a box, the selection or the unknown cells for a pattern with the period that you ask for.", "period, lifesrc, solve";
        FindSpaceship: "find_spaceship", ">", BOARD_OR_EDIT,
            "Find a spaceship", "Searches a box, the selection or the unknown cells for a pattern that moves as you ask.", "ship, lifesrc, solve";
        Synthesize: "synthesize", "*", NOT_TEXT_OR_PLAY,
            "Synthesize", "Finds the fewest gliders that leave the object, the selection or the stamp.", "synthesise, synthesis, recipe, make from gliders, construct, solve";
        Unknown: "unknown", "U", EDIT,
            "Unknown cells", "Leaves each cell that you pass, or the selection, for a search to choose.", "question mark, template, solve, blank";
    }
    "In boxes and lists" {
        Confirm: "confirm", "enter", ANYWHERE,
            "Confirm", "Uses what you have typed or chosen, or drops the stamp. On the board it runs or pauses.", "ok, apply, drop";
        Cancel: "cancel", "esc", ANYWHERE,
            "Cancel", "Closes what is open, or stops a long jump.", "close, back, escape";
        Stamp: "stamp", "ctrl-t", TEXT,
            "Add to the board", "Lets a pattern float as a stamp, to be dropped beside the cells that are there.", "stamp, insert, place, collision, collide";
        OpenPaused: "open_paused", "ctrl-g", TEXT,
            "Open paused", "Puts the pattern that you have typed or chosen on the board, without running it.", "";
        NextField: "next_field", "tab shift-tab", TEXT,
            "Complete or switch", "Completes a name or a path, or goes to the other box.", "";
        Previous: "previous", "up", TEXT,
            "Earlier entry", "Recalls an earlier entry, or chooses the row above.", "history";
        Next: "next", "down", TEXT,
            "Later entry", "Recalls a later entry, or chooses the row below.", "history";
        NextReading: "next_reading", "ctrl-n", TEXT,
            "Other reading", "Takes the next of the things that the seed's text could mean.", "read as";
        StartPreview: "start_preview", "ctrl-o", TEXT,
            "Run the example", "Starts the cells that the list of rules is showing.", "preview";
        OpenAsTab: "open_as_tab", "ctrl-y", TEXT,
            "Open as a tab", "Opens a copy of the chosen recent work beside the boards that are open.", "";
        RenameWork: "rename_work", "f2", TEXT,
            "Rename work", "Gives the chosen recent work another name.", "";
        DeleteWork: "delete_work", "ctrl-x", TEXT,
            "Delete or restore work", "Deletes the chosen recent work, or brings it back.", "";
        ChangeSearch: "change_search", "ctrl-r", &[Text, List],
            "Change the search", "Goes back to the form for an oscillator or a spaceship.", "";
        SlideBack: "slide_back", "left", TEXT,
            "Slide back", "In Snap, moves the part along its path, so that the hit comes sooner.", "";
        SlideOn: "slide_on", "right", TEXT,
            "Slide on", "In Snap, moves the part along its path, so that the hit comes later.", "";
        Filter: "filter", "/", &[List],
            "Filter", "Lets you type words to look for among the hunt's finds.", "";
        KindFilter: "kind_filter", "tab", &[List],
            "Next kind of find", "Lists only the hunt's still lifes, oscillators, spaceships or new finds.", "";
        PageUp: "page_up", "pageup", TEXT,
            "Page up", "Goes a page up in a list.", "";
        PageDown: "page_down", "pagedown", TEXT,
            "Page down", "Goes a page down in a list.", "";
    }
    "Program" {
        Menu: "menu", ": ctrl-p f1", ANYWHERE,
            "Menu", "Lists all that can be done, and finds it by a word.", "commands, palette";
        Help: "help", "?", NOT_TEXT,
            "Help", "Explains the game, and lists the keys.", "keys, shortcuts, manual, instructions";
        Tour: "tour", "w", BOARD,
            "Tour", "Walks you through a seed, a count, the torus, the speed and the rule.", "tutorial, learn, introduction, lesson, beginner";
        NextLesson: "tour_next", "tab", VIEWING,
            "Go on with the tour", "Goes to the next step, or ends it after the last.", "";
        PreviousLesson: "tour_back", "shift-tab", VIEWING,
            "Go back in the tour", "Goes to the step of the tour before this one.", "";
        Mouse: "mouse", "", NOT_TEXT,
            "Mouse off or on", "Leaves the mouse to the terminal, so that you can select text, or takes it back.", "mouse, select text, copy text, pointer";
        Repaint: "repaint", "ctrl-l", ANYWHERE,
            "Repaint", "Draws the whole screen again.", "refresh, redraw";
        Suspend: "suspend", "ctrl-z", ANYWHERE,
            "Suspend", "Goes back to the shell until you type fg there.", "background";
        Quit: "quit", "q", NOT_TEXT,
            "Quit", "Ends lifeboard. Your work is kept.", "exit, leave, bye";
    }
    with a direction: "Move" {
        Move(Left): "left", "left h", NOT_TEXT,
            "Move left", "Moves the view, the cursor or the stamp left.", "pan, scroll";
        Move(Down): "down", "down j", NOT_TEXT,
            "Move down", "Moves the view, the cursor or the stamp down.", "pan, scroll";
        Move(Up): "up", "up k", NOT_TEXT,
            "Move up", "Moves the view, the cursor or the stamp up.", "pan, scroll";
        Move(Right): "right", "right l", NOT_TEXT,
            "Move right", "Moves the view, the cursor or the stamp right.", "pan, scroll";
        Leap(Left): "far_left", "H shift-left", NOT_TEXT,
            "Move far left", "Moves the view, the cursor or the stamp a long way left.", "pan, scroll";
        Leap(Down): "far_down", "J shift-down pagedown", NOT_TEXT,
            "Move far down", "Moves the view, the cursor or the stamp a long way down.", "pan, scroll";
        Leap(Up): "far_up", "K shift-up pageup", NOT_TEXT,
            "Move far up", "Moves the view, the cursor or the stamp a long way up.", "pan, scroll";
        Leap(Right): "far_right", "L shift-right", NOT_TEXT,
            "Move far right", "Moves the view, the cursor or the stamp a long way right.", "pan, scroll";
    }
}

pub const ARROWS: &[Action] =
    &[Action::Move(Left), Action::Move(Down), Action::Move(Up), Action::Move(Right)];
pub const LEAPS: &[Action] =
    &[Action::Leap(Left), Action::Leap(Down), Action::Leap(Up), Action::Leap(Right)];
/// The actions that open, close or change tabs.
pub const TAB_ACTIONS: &[Action] =
    &[Action::NewTab, Action::CloseTab, Action::ReopenTab, Action::NextTab, Action::PreviousTab];
pub const UP_AND_DOWN: &[Action] = &[Action::Move(Up), Action::Move(Down)];
pub const LEFT_AND_RIGHT: &[Action] = &[Action::Move(Left), Action::Move(Right)];

pub fn bindings() -> impl Iterator<Item = &'static Binding> {
    TABLE.iter().flat_map(|(_, group)| *group)
}

impl Action {
    pub fn binding(self) -> &'static Binding {
        bindings().find(|binding| binding.action == self).expect("the table has every action")
    }
}
