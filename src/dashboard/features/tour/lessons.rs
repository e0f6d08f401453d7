//! The steps of the tour.

use crate::dashboard::context::Context;
use crate::dashboard::input::Action;
use crate::picture::Colouring;

pub struct Lesson {
    pub title: &'static str,
    pub seed: &'static str,
    pub colouring: Colouring,
    /// What the step says. `KEY` in it stands for the key of the action.
    pub text: &'static str,
    /// The action that the step teaches. Its button is lit until the lesson is done.
    pub action: Action,
    /// Returns whether the user has done what the step asks. The "Next" button is then lit, but it
    /// works before that too.
    pub is_done: fn(&Context) -> bool,
}

pub const LESSONS: [Lesson; 6] = [
    Lesson {
        title: "Cells",
        seed: "(-1,0)|(0,0)|(1,0)",
        colouring: Colouring::Age,
        text: "Each square is a cell, and these three are alive. Time goes by in generations. \
               Press KEY, or click the lit button, to see the next one.",
        action: Action::Step,
        is_done: |context| context.timeline().generation() > 0,
    },
    Lesson {
        title: "The rule",
        seed: "(-1,0)|(0,0)|(1,0)",
        colouring: Colouring::Next,
        text: "Each digit counts the live cells round it. With 2 or 3 a cell lives on (=), or \
               else it dies (x). With 3, one is born (+). Press KEY to watch.",
        action: Action::Step,
        is_done: |context| context.timeline().generation() > 0,
    },
    Lesson {
        title: "Running",
        seed: "glider",
        colouring: Colouring::Age,
        text: "That is the whole rule, and it makes these five cells walk. Press KEY to run or \
               pause. The buttons beside the speed slow it down or speed it up.",
        action: Action::RunOrPause,
        is_done: |context| context.timeline().generation() > 0,
    },
    Lesson {
        title: "Time",
        seed: "R-pentomino",
        colouring: Colouring::Age,
        text: "These five cells keep changing for 1,103 generations. Drag the dot along the line \
               below the board to travel in time, or press KEY to jump.",
        action: Action::GoTo,
        is_done: |context| context.timeline().generation() > 0,
    },
    Lesson {
        title: "Your turn",
        seed: "",
        colouring: Colouring::Age,
        text: "Press KEY to draw. Click a few cells that touch, or use the arrows and Space. Then \
               press Enter to run them.",
        action: Action::Edit,
        is_done: |context| context.timeline().run().is_edited(),
    },
    Lesson {
        title: "All the rest",
        seed: "gosper",
        colouring: Colouring::Age,
        text: "This gun is one of many famous patterns. The menu has them all, and all else that \
               can be done. Press KEY and type a word, such as walls.",
        action: Action::Menu,
        is_done: |_| false,
    },
];
