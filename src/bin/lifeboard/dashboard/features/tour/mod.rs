//! A tour of the rule and the main controls, on the live board.
//!
//! Each step is a detour with a document of its own. All the usual keys work.

mod lessons;
mod welcome;

use lessons::{LESSONS, Lesson};
use lifeboard::life::{Result, Rule};
use lifeboard::picture::Colouring;
use lifeboard::seed::{Origin, Placement, Seed};
use ratatui::layout::Margin;
use ratatui::text::Line;
pub use welcome::offer_on_the_first_launch;

use crate::config::{BoardChoice, Speed};
use crate::dashboard::area::{Area, PADDING, take_bottom};
use crate::dashboard::context::{Context, Input, Layer, Response, Screen, Stage};
use crate::dashboard::document::{HomeBoard, Loaded, Scene, SpeedChoice};
use crate::dashboard::input::{Action, KeyContext, TAB_ACTIONS};
use crate::dashboard::offer::{Offer, button, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::target::Target;
use crate::dashboard::text::wrapped;

struct Tour {
    /// The index of the lesson.
    step: usize,
    /// The colouring that the user had before the tour, which is put back at the end.
    own_colouring: Colouring,
}

pub fn open(context: &mut Context) {
    let mut tour = Tour { step: 0, own_colouring: context.workspace.document.colouring };
    match tour.go_to(0, context) {
        Ok(()) => context.services.open(tour),
        Err(error) => context.services.complain(&error),
    }
}

impl Tour {
    /// Puts the seed of this `step` on the board. The seeds are a few cells each, and so are read
    /// at once.
    fn go_to(&mut self, step: usize, context: &mut Context) -> Result<()> {
        let Lesson { seed, colouring, needs_room, is_running, .. } = LESSONS[step];
        // Whatever the user has chosen, the lessons are about Life on a torus.
        let home = HomeBoard {
            board: BoardChoice::Auto,
            last_bounded: BoardChoice::Auto,
            rule: Rule::conway(),
        };
        let placement = Placement { gives_room: needs_room, ..context.placement_on(&home) };
        let start = placement.place(&Seed::read(
            seed,
            Origin::Dashboard,
            &placement.read_options(Default::default()),
        )?)?;
        let mut document =
            context.new_document(Loaded { scene: Scene::of(start.snapshot.clone()), start });
        document.playback.set_speed(SpeedChoice::Usual(Speed::USUAL));
        if is_running {
            document.playback.run(context.services.now);
        }
        context.take_a_detour(document);
        self.step = step;
        context.workspace.document.colouring = colouring;
        Ok(())
    }

    /// Ends the tour, and puts the user's own document back. If they have started a seed during
    /// the present step, their document goes on with that, unless it holds work.
    fn end(&mut self, context: &mut Context) {
        let Some(last) = context.end_the_detour() else { return };
        context.workspace.document.colouring = self.own_colouring;
        if last.timeline.has_had_another_seed() && !context.timeline().run().has_work() {
            context.workspace.document.take_over(last);
        } else if last.timeline.run().has_work() {
            context
                .services
                .tell("This is your own board. What you made in the tour is in Recent work");
        }
    }

    fn is_at_the_last_lesson(&self) -> bool {
        self.step + 1 == LESSONS.len()
    }

    fn offer_to_go_on(&self, action: &'static [Action; 1], context: &Context) -> Offer {
        let offer = if self.is_at_the_last_lesson() {
            button(action, "Finish").with_tip("Ends the tour.")
        } else {
            button(action, "Next").with_tip("Goes on with the tour.")
        };
        offer.on_if((LESSONS[self.step].is_done)(context))
    }

    /// Returns the place for the card that holds the step's text. It is at the foot of the stats
    /// pane or, if there is no such pane, at the foot of the board.
    fn card_area(screen: &Screen, text: &str) -> Area {
        /// The rows for the borders, and for the buttons with a gap above them.
        const OTHER_ROWS: u16 = 4;
        let layout = screen.context.settings.layout;
        let mut room =
            if layout.stats_pane.is_empty() { layout.board.area } else { layout.stats_pane };
        let rows = wrapped(text, room.inner(PADDING).width.into()).len() as u16;
        take_bottom(&mut room, rows + OTHER_ROWS)
    }
}

impl Layer for Tour {
    fn key_context(&self) -> KeyContext {
        KeyContext::Board
    }

    fn offers(&self, context: &Context) -> Vec<Offer> {
        let is_last = self.is_at_the_last_lesson();
        vec![
            self.offer_to_go_on(&[Action::Confirm], context),
            unshown(&[Action::NextLesson]),
            hint(&[Action::PreviousLesson], "back")
                .disabled_if(self.step == 0, "This is the first step of the tour."),
            button(&[Action::Tour], "End")
                .with_tip("Ends the tour, and brings your own board back.")
                .shown_if(!is_last),
            button(&[Action::Play], "Play").shown_if(is_last),
            unshown(&[Action::Hunt]).disabled_if(true, "End the tour first."),
            unshown(TAB_ACTIONS).disabled_if(true, "End the tour first."),
        ]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        let step = match input {
            Input::Mouse(mouse) if matches!(mouse.target, Target::Tab(_)) => {
                return Response::Handled;
            }
            Input::Action(Action::NextLesson | Action::Confirm) => self.step + 1,
            Input::Action(Action::PreviousLesson) => self.step - 1,
            // The board uses Esc first, to stop something slow or to bring the panes back.
            Input::Action(Action::Cancel)
                if context.is_busy() || context.settings.layout.is_board_only =>
            {
                return Response::Pass;
            }
            Input::Action(Action::Tour | Action::Cancel) => LESSONS.len(),
            Input::Action(Action::Play) => {
                self.end(context);
                return Response::CloseAndPass;
            }
            _ => return Response::Pass,
        };
        if step < LESSONS.len() && self.go_to(step, context).is_ok() {
            // This call only closes the layers above the tour, such as a stamp that is still
            // floating from the previous step.
            context.services.on_the_board(|_| {});
            return Response::Handled;
        }
        self.end(context);
        context.services.on_the_board(|_| {});
        Response::Close
    }

    /// The rule is explained with its signs, even if the user has hidden the fate.
    fn arrange(&self, context: &Context, stage: &mut Stage) {
        stage.colouring = context.workspace.document.colouring;
    }

    fn draw(&self, screen: &mut Screen) {
        let Lesson { title, text, action, is_done, .. } = LESSONS[self.step];
        // The control that the step teaches is highlighted until the step is done. It is found
        // among the click targets that the layers below have drawn.
        let is_meant = |(area, target): &&(Area, Target)| {
            area.height == 1 && *target == Target::Action(action)
        };
        let control = screen.targets.iter().rfind(is_meant);
        if let Some(&(area, _)) = control.filter(|_| !is_done(screen.context)) {
            screen
                .surface
                .buffer
                .set_style(area, screen.palette.base().patch(screen.palette.style(Role::Chosen)));
        }
        let text = text.replace("KEY", &screen.context.settings.key(action));
        let area = Self::card_area(screen, &text);
        let count = format!("{} of {}", self.step + 1, LESSONS.len());
        // The borders at its sides stay, so that those of the card join them.
        screen.clear(area.inner(Margin::new(
            u16::from(!screen.context.settings.layout.stats_pane.is_empty()),
            0,
        )));
        screen.add_target(area, Target::PopUp);
        screen.render(
            screen
                .pane(title, true)
                .title(Line::from(screen.label(count, Role::Muted)).right_aligned()),
            area,
        );
        let mut inside = area.inner(PADDING);
        // The buttons have blanks of their own, and need the width.
        let row = take_bottom(&mut inside, 1).outer(Margin::new(1, 0));
        // Enter belongs to the editor or the stamp while there is one, and all keys to a pop-up.
        if !screen.is_only_watching() {
            screen.offers[0] = self.offer_to_go_on(&[Action::NextLesson], screen.context);
        }
        if !screen.context.services.attention.has_a_pop_up {
            screen.buttons(row);
        }
        screen.paragraph(&mut inside, &text, Role::Text);
    }
}

#[cfg(test)]
mod tests;
