//! The one table of actions. The keymap, the menu, the help and the tips on buttons all come from
//! it.

use super::Binding;
use super::Direction::{self, Down, Left, Right, Up};
use super::KeyContext::{self, Board, Edit, List, Stamp, Text};

/// Declares the enum [`Action`] and the [`TABLE`] from one list, so that no action can be missing
/// from the table. An entry has the fields of a [`Binding`] in their order, under the heading of
/// its group.
///
/// ```text
/// Variant: name in the config, default keys, contexts, spare contexts,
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
    ($action:expr, $name:expr, $keys:expr, $contexts:expr, $fallback:expr, $title:expr, $about:expr, $synonyms:expr) => {
        Binding {
            action: $action,
            name: $name,
            keys: $keys,
            contexts: $contexts,
            fallback_contexts: $fallback,
            title: $title,
            about: $about,
            synonyms: $synonyms,
        }
    };
}

// These are the sets of contexts that the table uses. A key works in its spare contexts only if no
// other action has it there, so `NOWHERE, BOARD` means "on the board, if the key is free".
const NOWHERE: &[KeyContext] = &[];
const BOARD: &[KeyContext] = &[Board];
const EDIT: &[KeyContext] = &[Edit];
const STAMP: &[KeyContext] = &[Stamp];
const TEXT: &[KeyContext] = &[Text];
const BOARD_OR_EDIT: &[KeyContext] = &[Board, Edit];
const SHAPING: &[KeyContext] = &[Edit, Stamp];
const VIEWING: &[KeyContext] = &[Board, Edit, Stamp];
const NOT_TEXT: &[KeyContext] = &[Board, Edit, Stamp, List];
const ANYWHERE: &[KeyContext] = &[Board, Edit, Stamp, Text, List];

actions! {
    "Run" {
        RunOrPause: "run_or_pause", "space", BOARD, &[List],
            "Run or pause", "Starts the generations going, or stops them.", "play, stop, start, go, run, pause, freeze";
        Step: "step", "n .", BOARD_OR_EDIT, STAMP,
            "Step", "Goes one step on and pauses. A selection or a stamp steps by itself.", "next, forward, advance";
        StepBack: "step_back", "b ,", BOARD_OR_EDIT, STAMP,
            "Step back", "Goes one step back and pauses.", "previous, backwards, rewind, reverse";
        TypeSpeed: "set_speed", "@", NOWHERE, BOARD,
            "Set the speed", "Takes the number of steps a second, or max.", "speed, rate, pace";
        Faster: "faster", "+ =", BOARD, NOWHERE,
            "Faster", "Takes more steps each second.", "fast, speed, speed up, quick";
        Slower: "slower", "-", BOARD, NOWHERE,
            "Slower", "Takes fewer steps each second.", "slow, slow down, speed";
        StepSize: "step_size", "x", NOWHERE, BOARD,
            "Step size", "Sets how many generations one step takes, by hand and while running.", "stride, increment, base, period";
        GoTo: "go_to", "g", BOARD_OR_EDIT, NOWHERE,
            "Go to generation", "Jumps to any generation, earlier or later.", "jump, skip, time, seek";
        Restart: "restart", "r", BOARD, NOWHERE,
            "Restart", "Goes back to the last edit, and then to the seed.", "reset, again, replay, beginning, start over";
    }
    "Start something" {
        Browse: "patterns", "p", BOARD_OR_EDIT, NOWHERE,
            "Patterns", "Lists famous patterns and your own recent work.", "browse, library, classics, examples, gallery";
        TypeSeed: "seed", "/", BOARD_OR_EDIT, NOWHERE,
            "Type a seed", "Takes cells, a name, text:HELLO, or the pasted text of a pattern.", "seed, paste text, web, import, rle, apgcode, load";
        TypeCell: "seed_cell", "(", BOARD_OR_EDIT, NOWHERE,
            "Type cells", "Takes a list of cells, such as (0,1)|(0,2).", "coordinates, pairs";
        TypeCount: "generations", "#", NOWHERE, BOARD,
            "Generations", "Takes the number of generations after which a run pauses.", "count, limit, how many, stop after";
        OpenFile: "open", "", NOWHERE, BOARD_OR_EDIT,
            "Open a file or folder", "Takes the path of a pattern file, or of a folder to list.", "open, load, file, folder, directory, golly";
        NewSoup: "soup", "s", BOARD, NOWHERE,
            "Random soup", "Starts random cells in the middle of the board.", "random, soup, shuffle, noise, new";
        FullSoup: "full_soup", "S", BOARD, NOWHERE,
            "Full soup", "Starts random cells all over the board.", "random, fill";
        Edit: "edit", "e", BOARD_OR_EDIT, NOWHERE,
            "Draw", "Lets you draw cells, and says why each lives or dies.", "edit, editor, paint";
        EmptyBoard: "empty_board", "X", BOARD_OR_EDIT, NOWHERE,
            "Empty the board", "Takes every cell away, so that you can draw.", "clear, blank, wipe, erase, new";
        RecentWork: "recent_work", "ctrl-o", NOWHERE, BOARD_OR_EDIT,
            "Recent work", "Lists all that you have drawn, typed, pasted, named or marked.", "drawings, kept, saved, sessions, workspaces, recover";
        Resume: "resume", "ctrl-u", NOWHERE, BOARD,
            "Resume", "Opens your last work as you left it, with all its tabs.", "continue, reopen, last time";
    }
    "Rule and edges" {
        Rule: "rule", "R", BOARD, EDIT,
            "Rule", "Chooses when cells are born and when they die.", "rules, automaton";
        NearbyRule: "nearby_rule", "m", NOWHERE, BOARD,
            "Nearby rule", "Runs the seed again under a rule with one small change.", "mutate, similar, random rule";
        OwnRule: "own_rule", "U", NOWHERE, BOARD,
            "The pattern's own rule", "Runs a built-in pattern again under the rule that it is meant for.", "back to life, conway";
        Edges: "edges", "E", NOWHERE, BOARD_OR_EDIT,
            "Edges", "Chooses a torus, walls, a Klein bottle, a tube or the endless plane.", "shape, topology, border, wrap, universe";
        TorusSize: "torus_size", "T", BOARD, NOWHERE,
            "Board size", "Sets the width and the height of the board.", "size, resize, grid, dimensions";
        LargerBoard: "larger_board", "", NOWHERE, &[Board, Text],
            "Larger board", "Doubles the width and the height of the board.", "bigger, grow, enlarge";
        SmallerBoard: "smaller_board", "", NOWHERE, &[Board, Text],
            "Smaller board", "Halves the width and the height of the board.", "shrink";
        SwitchUniverse: "torus_or_plane", "t", BOARD, NOWHERE,
            "Torus or plane", "Carries the cells to the endless plane, or back.", "infinite, unbounded, universe";
        RerunOnPlane: "rerun_on_plane", "P", BOARD, NOWHERE,
            "Rerun on the plane", "Runs the seed again where it can't wrap round into itself.", "infinite, room";
    }
    "Several boards" {
        NewTab: "new_tab", "ctrl-n", NOWHERE, BOARD_OR_EDIT,
            "New tab", "Opens another board beside this one, with its own rule, history and undo.", "scratch, second board, window";
        NextTab: "next_tab", "}", NOWHERE, BOARD_OR_EDIT,
            "Next tab", "Goes to the board on the right.", "switch";
        PreviousTab: "previous_tab", "{", NOWHERE, BOARD_OR_EDIT,
            "Previous tab", "Goes to the board on the left.", "switch";
        CloseTab: "close_tab", "ctrl-w", NOWHERE, BOARD_OR_EDIT,
            "Close the tab", "Closes this board. Your work on it stays in Recent work.", "";
        ReopenTab: "reopen_tab", "", NOWHERE, BOARD_OR_EDIT,
            "Reopen the tab", "Brings back the board that was last closed.", "";
    }
    "Look" {
        ZoomIn: "zoom_in", "]", VIEWING, NOWHERE,
            "Zoom in", "Makes the cells larger. The mouse wheel does so too.", "magnify, closer, bigger";
        ZoomOut: "zoom_out", "[", VIEWING, NOWHERE,
            "Zoom out", "Makes the cells smaller.", "further, shrink";
        Fit: "fit", "f", BOARD, NOWHERE,
            "Fit", "Brings the pattern into view. A second time, it takes in escaping spaceships.", "centre, center, find, lost";
        Follow: "follow", "F", BOARD, NOWHERE,
            "Follow", "Keeps the pattern in view as it moves, or stops doing so.", "track, camera, chase";
        GoToPlace: "go_to_place", "G", NOWHERE, VIEWING,
            "Go to a place", "Takes the view, the cursor or the stamp to a position that you type, or to a mark.", "position, coordinates, xy";
        MarkPlace: "mark_place", "'", NOWHERE, BOARD_OR_EDIT,
            "Mark this place", "Names the cell at the cursor, or in the middle of the view. Marks are saved with the pattern.", "bookmark, label, pin";
        ForgetPlace: "remove_mark", "", NOWHERE, BOARD_OR_EDIT,
            "Remove a mark", "Takes the name away from a place.", "";
        Colouring: "colouring", "c", BOARD_OR_EDIT, NOWHERE,
            "Colouring", "Colours cells by age, by the last step, by the next step or not at all.", "colours, colors, age, changes";
        Neighbours: "neighbours", "N", NOWHERE, BOARD_OR_EDIT,
            "Neighbours", "Counts them, and marks who is born, lives on, or dies of too few or too many.", "neighbors, numbers, counts, why, explain, predict, underpopulation, overcrowding";
        HideFate: "hide_fate", "", NOWHERE, VIEWING,
            "Hide or show the fate", "Keeps what becomes of the run a secret until it happens, or tells it again.", "spoiler, surprise, class, guess, teacher, answer";
        Theme: "theme", "C", BOARD, NOWHERE,
            "Next theme", "Takes the next set of colours, and remembers it.", "theme, colours, colors, appearance";
        BoardOnly: "board_only", "z", VIEWING, NOWHERE,
            "Board only", "Hides everything but the board, or brings it back.", "full screen, maximise, zen, panes";
        Screensaver: "screensaver", "", NOWHERE, BOARD,
            "Screensaver", "Fills the screen with one random soup after another.", "watch, demo, idle";
    }
    "Learn and keep" {
        About: "about", "i", BOARD, &[Edit, Stamp, List],
            "Facts", "Says what the board, the selection or the object at the cursor is.", "about, identify, info, analyse, analyze, period, what is it";
        Rotor: "rotor", "", NOWHERE, &[Board, List],
            "Rotor and stator", "Lights up the cells of an oscillator or a gun that change.", "active cells";
        Describe: "describe", "", NOWHERE, &[Board, Edit, List],
            "Name and comments", "Edits the pattern's name, author and comments.", "rename, author, title, description";
        Census: "objects", "o", BOARD, NOWHERE,
            "Objects", "Takes the view to each object that the run leaves.", "census, ash, visit";
        Hunt: "hunt", "O", NOWHERE, BOARD,
            "Hunt", "Searches random soups for rare objects.", "search, rare, apgsearch, discover";
        Save: "save", "ctrl-s", BOARD_OR_EDIT, &[List, Text],
            "Save", "Writes the board, the selection or a hunt's finds to a file.", "export, write, download";
        SavePicture: "save_picture", "", NOWHERE, BOARD_OR_EDIT,
            "Save a picture", "Writes the board to a PNG file.", "screenshot, image, png, photo, print";
        SaveAnimation: "save_animation", "", NOWHERE, BOARD_OR_EDIT,
            "Save an animation", "Writes the run to a GIF file.", "gif, movie, video, record";
        Copy: "copy", "y", BOARD_OR_EDIT, &[List],
            "Copy", "Puts the board, the selection or an apgcode on the clipboard.", "clipboard, share, yank";
        CopyWithFacts: "copy_with_facts", "ctrl-y", NOWHERE, &[Board, Edit, List],
            "Copy with facts", "Copies the RLE with its period, rules and other facts as comments, ready to post.", "post, forum, publish";
        Undo: "undo", "u", VIEWING, NOWHERE,
            "Undo", "Takes back the last edit, or change of seed, rule or edges.", "oops, mistake, revert";
        Redo: "redo", "ctrl-r", VIEWING, NOWHERE,
            "Redo", "Makes the change again that was just undone.", "";
    }
    "While you draw" {
        Toggle: "toggle", "space", EDIT, NOWHERE,
            "Toggle the cell", "Brings the cell at the cursor to life, or kills it.", "flip, set";
        Pen: "pen", "d", EDIT, NOWHERE,
            "Pen", "Brings to life each cell that you pass.", "pencil, brush";
        Eraser: "eraser", "D", EDIT, NOWHERE,
            "Eraser", "Kills each cell that you pass.", "rubber";
        NextState: "next_state", "s", NOWHERE, EDIT,
            "Next state", "Draws in the next higher state.", "ink";
        PreviousState: "previous_state", "S", NOWHERE, EDIT,
            "Previous state", "Draws in the next lower state.", "ink";
        Select: "select", "v", EDIT, NOWHERE,
            "Select", "Starts a rectangle at the cursor, or drops the selection.", "mark, region";
        SelectAll: "select_all", "a", EDIT, NOWHERE,
            "Select all", "Selects every live cell.", "everything";
        Cut: "cut", "x", EDIT, NOWHERE,
            "Cut", "Copies the selection and deletes its cells.", "";
        Lift: "move", "m", EDIT, NOWHERE,
            "Move the selection", "Lets the selection float, to be dropped elsewhere.", "drag, lift";
        Clear: "clear", "delete backspace", EDIT, NOWHERE,
            "Delete", "Kills the cells of the selection.", "clear the selection, remove";
        Paste: "paste", "V ctrl-v", BOARD_OR_EDIT, NOWHERE,
            "Paste", "Lets the cells that you last copied float as a stamp.", "duplicate";
        Clipboard: "clipboard", "Y", NOWHERE, BOARD_OR_EDIT,
            "Paste an earlier copy", "Lists the last few things that you copied, in any tab.", "clipboard history";
        Rotate: "rotate", "r", SHAPING, NOWHERE,
            "Turn", "Turns the selection or the stamp clockwise.", "rotate, spin";
        FlipAcross: "flip_across", "f", SHAPING, NOWHERE,
            "Flip sideways", "Mirrors the selection or the stamp from left to right.", "mirror, horizontal, reflect";
        FlipOver: "flip_over", "F", SHAPING, NOWHERE,
            "Flip upside down", "Mirrors the selection or the stamp from top to bottom.", "mirror, vertical, upside down";
        StampAgain: "stamp_again", "space", STAMP, NOWHERE,
            "Drop a copy", "Drops the stamp, and keeps another one floating.", "repeat";
        PasteMode: "paste_mode", "M", NOWHERE, STAMP,
            "Paste mode", "Chooses how the stamp meets the cells under it: or, copy, xor or and.", "xor, overwrite, combine";
        Tools: "tools", "t", NOWHERE, EDIT,
            "More tools", "Lists the tools for shapes, fills and mirrors.", "";
    }
    "Tools" {
        Snap: "snap", "A", NOWHERE, VIEWING,
            "Snap into place", "Finds the nearby places where the stamp, or any common catalyst, is hit and survives.", "catalyst, reflector, eat, align, circuit";
        Line: "line", "\\", NOWHERE, EDIT,
            "Line", "Draws a straight line. Drag, or move the cursor and press Space.", "straight";
        Rectangle: "rectangle", "B", NOWHERE, EDIT,
            "Rectangle", "Draws the outline of a box. Drag, or move the cursor and press Space.", "box, square";
        Ellipse: "ellipse", "O", NOWHERE, EDIT,
            "Ellipse", "Draws the outline of an oval. Drag, or move the cursor and press Space.", "circle, oval, ring";
        Flood: "flood", "P", NOWHERE, EDIT,
            "Flood fill", "Fills an enclosed area, or empties one that is filled.", "bucket, pour";
        Mirror: "mirror", "M", NOWHERE, EDIT,
            "Draw with a mirror", "Repeats each stroke in a mirror or a rotation.", "symmetry, symmetric, kaleidoscope";
        Fill: "fill", "#", NOWHERE, EDIT,
            "Fill the selection", "Brings all its cells to life.", "solid";
        RandomFill: "random_fill", "%", NOWHERE, EDIT,
            "Fill at random", "Puts a soup in the selection.", "random fill";
        Invert: "invert", "~", NOWHERE, EDIT,
            "Invert", "Swaps live and dead cells in the selection.", "negative";
        ClearOutside: "clear_outside", "Z", NOWHERE, EDIT,
            "Clear outside", "Kills every cell that is not selected.", "crop, trim";
        Tile: "tile", "T", NOWHERE, EDIT,
            "Tile", "Repeats the selection's cells, or those last copied, all over the selection.", "array, agar";
        ReplaceState: "replace_state", "W", NOWHERE, EDIT,
            "Replace a state", "Turns every cell of one state into another, in the selection or on the board.", "swap, recolour";
        PickState: "pick_state", "I", NOWHERE, EDIT,
            "Pick a state", "Draws in the state of the cell under the cursor.", "eyedropper, pipette";
    }
    "In boxes and lists" {
        Confirm: "confirm", "enter", &[Edit, Stamp, Text, List], BOARD,
            "Confirm", "Uses what you have typed or chosen, or drops the stamp. On the board it runs or pauses.", "ok, apply, drop";
        Cancel: "cancel", "esc", ANYWHERE, NOWHERE,
            "Cancel", "Closes what is open, or stops a long jump.", "close, back, escape";
        Stamp: "stamp", "ctrl-t", TEXT, NOWHERE,
            "Add to the board", "Lets a pattern float as a stamp, to be dropped beside the cells that are there.", "stamp, insert, place, collision, collide";
        OpenPaused: "open_paused", "ctrl-g", NOWHERE, TEXT,
            "Open paused", "Puts the pattern that you have typed or chosen on the board, without running it.", "";
        NextField: "next_field", "tab shift-tab", TEXT, NOWHERE,
            "Complete or switch", "Completes a name or a path, or goes to the other box.", "";
        Previous: "previous", "up", TEXT, NOWHERE,
            "Earlier entry", "Recalls an earlier entry, or chooses the row above.", "history";
        Next: "next", "down", TEXT, NOWHERE,
            "Later entry", "Recalls a later entry, or chooses the row below.", "history";
        NextReading: "next_reading", "ctrl-n", NOWHERE, TEXT,
            "Other reading", "Takes the next of the things that the seed's text could mean.", "read as";
        StartPreview: "start_preview", "ctrl-o", NOWHERE, TEXT,
            "Run the example", "Starts the cells that the list of rules is showing.", "preview";
        OpenAsTab: "open_as_tab", "ctrl-y", NOWHERE, TEXT,
            "Open as a tab", "Opens a copy of the chosen recent work beside the boards that are open.", "";
        RenameWork: "rename_work", "f2", NOWHERE, TEXT,
            "Rename work", "Gives the chosen recent work another name.", "";
        DeleteWork: "delete_work", "ctrl-x", NOWHERE, TEXT,
            "Delete or restore work", "Deletes the chosen recent work, or brings it back.", "";
        Filter: "filter", "/", NOWHERE, &[List],
            "Filter", "Lets you type words to look for among the hunt's finds.", "";
        KindFilter: "kind_filter", "tab", NOWHERE, &[List],
            "Next kind of find", "Lists only the hunt's still lifes, oscillators, spaceships or new finds.", "";
        PageUp: "page_up", "pageup", NOWHERE, TEXT,
            "Page up", "Goes a page up in a list.", "";
        PageDown: "page_down", "pagedown", NOWHERE, TEXT,
            "Page down", "Goes a page down in a list.", "";
    }
    "Program" {
        Menu: "menu", ": ctrl-p f1", NOWHERE, ANYWHERE,
            "Menu", "Lists all that can be done, and finds it by a word.", "commands, palette";
        Help: "help", "?", NOT_TEXT, NOWHERE,
            "Help", "Explains the game, and lists the keys.", "keys, shortcuts, manual, instructions";
        Tour: "tour", "w", NOWHERE, BOARD,
            "Tour", "Walks you through a seed, a count, the torus, the speed and the rule.", "tutorial, learn, introduction, lesson, beginner";
        NextLesson: "tour_next", "tab", NOWHERE, VIEWING,
            "Go on with the tour", "Goes to the next step, or ends it after the last.", "";
        PreviousLesson: "tour_back", "shift-tab", NOWHERE, VIEWING,
            "Go back in the tour", "Goes to the step of the tour before this one.", "";
        Mouse: "mouse", "", NOWHERE, &[Board, Edit, Stamp, List],
            "Mouse off or on", "Leaves the mouse to the terminal, so that you can select text, or takes it back.", "mouse, select text, copy text, pointer";
        Repaint: "repaint", "ctrl-l", NOWHERE, ANYWHERE,
            "Repaint", "Draws the whole screen again.", "refresh, redraw";
        Suspend: "suspend", "ctrl-z", ANYWHERE, NOWHERE,
            "Suspend", "Goes back to the shell until you type fg there.", "background";
        Quit: "quit", "q", NOT_TEXT, NOWHERE,
            "Quit", "Ends lifeboard. Your work is kept.", "exit, leave, bye";
    }
    with a direction: "Move" {
        Move(Left): "left", "left h", NOT_TEXT, NOWHERE,
            "Move left", "Moves the view, the cursor or the stamp left.", "pan, scroll";
        Move(Down): "down", "down j", NOT_TEXT, NOWHERE,
            "Move down", "Moves the view, the cursor or the stamp down.", "pan, scroll";
        Move(Up): "up", "up k", NOT_TEXT, NOWHERE,
            "Move up", "Moves the view, the cursor or the stamp up.", "pan, scroll";
        Move(Right): "right", "right l", NOT_TEXT, NOWHERE,
            "Move right", "Moves the view, the cursor or the stamp right.", "pan, scroll";
        Leap(Left): "far_left", "H shift-left", NOT_TEXT, NOWHERE,
            "Move far left", "Moves the view, the cursor or the stamp a long way left.", "pan, scroll";
        Leap(Down): "far_down", "J shift-down pagedown", NOT_TEXT, NOWHERE,
            "Move far down", "Moves the view, the cursor or the stamp a long way down.", "pan, scroll";
        Leap(Up): "far_up", "K shift-up pageup", NOT_TEXT, NOWHERE,
            "Move far up", "Moves the view, the cursor or the stamp a long way up.", "pan, scroll";
        Leap(Right): "far_right", "L shift-right", NOT_TEXT, NOWHERE,
            "Move far right", "Moves the view, the cursor or the stamp a long way right.", "pan, scroll";
    }
}

pub const ARROWS: &[Action] =
    &[Action::Move(Left), Action::Move(Down), Action::Move(Up), Action::Move(Right)];
pub const LEAPS: &[Action] =
    &[Action::Leap(Left), Action::Leap(Down), Action::Leap(Up), Action::Leap(Right)];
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
