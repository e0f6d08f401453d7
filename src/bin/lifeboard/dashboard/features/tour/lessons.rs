//! The steps of the tour.

use lifeboard::picture::Colouring;

use crate::config::Speed;
use crate::dashboard::context::Context;
use crate::dashboard::input::Action;

pub struct Lesson {
    pub title: &'static str,
    pub seed: &'static str,
    pub colouring: Colouring,
    /// Whether the seed gets the plane in place of a torus.
    pub needs_room: bool,
    /// Whether the board is running when the step begins.
    pub is_running: bool,
    /// What the step says. `KEY` in it stands for the key of the action.
    pub text: &'static str,
    /// The action that the step teaches. Its button is lit until the lesson is done.
    pub action: Action,
    /// Returns whether the user has done what the step asks. The "Next" button is then lit, but it
    /// works before that too.
    pub is_done: fn(&Context) -> bool,
}

pub const LESSONS: [Lesson; 7] = [
    Lesson {
        title: "A seed",
        seed: "(-1,0)|(0,0)|(1,0)",
        colouring: Colouring::Age,
        needs_room: false,
        is_running: false,
        text: "A seed is the cells that start alive. Press KEY for the Seed box, type text:HELLO, \
               and press Enter.",
        action: Action::TypeSeed,
        is_done: |context| context.timeline().has_had_another_seed(),
    },
    Lesson {
        title: "A count",
        seed: "diehard",
        colouring: Colouring::Age,
        needs_room: false,
        is_running: false,
        text: "Time goes by in generations. Press KEY for the Generations box, type 50, and press \
               Enter. It runs just so many.",
        action: Action::TypeCount,
        is_done: |context| context.workspace.document.playback.count.is_some(),
    },
    Lesson {
        title: "The torus",
        seed: "glider",
        colouring: Colouring::Age,
        needs_room: false,
        is_running: false,
        text: "This board is a torus: what leaves over a dashed edge comes back on the other side. \
               Press KEY, and watch the glider.",
        action: Action::RunOrPause,
        is_done: |context| context.timeline().generation() > 0,
    },
    Lesson {
        title: "Speed",
        seed: "pulsar",
        colouring: Colouring::Age,
        needs_room: false,
        is_running: true,
        text: "Speed is generations a second. Press KEY to slow down. Drag along Time to go back.",
        action: Action::Slower,
        is_done: |context| context.workspace.document.playback.speed() != Speed::USUAL,
    },
    Lesson {
        title: "The rule",
        seed: "(-1,0)|(0,0)|(1,0)|(2,0)|(0,1)|(0,-1)",
        colouring: Colouring::Next,
        needs_room: false,
        is_running: false,
        text: "Digits count live neighbours. With 2 or 3 a cell lives (=). With fewer (↓) or more \
               (↑) it dies. With 3, one is born (+). Press KEY to watch.",
        action: Action::Step,
        is_done: |context| context.timeline().generation() > 0,
    },
    Lesson {
        title: "Your turn",
        seed: "",
        colouring: Colouring::Age,
        needs_room: false,
        is_running: false,
        text: "Press KEY to draw. Click a few cells that touch, or use the arrows and Space. Then \
               press Enter to run them.",
        action: Action::Edit,
        is_done: |context| context.timeline().run().is_edited(),
    },
    Lesson {
        title: "All the rest",
        seed: "gosper",
        colouring: Colouring::Age,
        needs_room: true,
        is_running: true,
        text: "This gun is one of many famous patterns. The menu has them, and all else: press \
               KEY and type a word, such as walls. Or try the games in Play.",
        action: Action::Menu,
        is_done: |_| false,
    },
];
