//! The stack of layers: how input reaches them, and how they are drawn.
//!
//! A key is translated into an `Action`, which has an effect only if some layer *offers* it (see
//! `Layer::offers`). The action then goes to the layers from the top down until one handles it. A
//! click is matched against the *targets* that the last frame recorded as it was drawn. Nothing
//! here touches the terminal, so the same `App` serves the real loop and the headless dashboard.

use std::time::Instant;

use crossterm::event::{Event, MouseEvent, MouseEventKind};
use lifeboard::life::Point;
use ratatui::layout::Position;

use super::area::Area;
use super::context::{
    Context, Effect, Input, Layer, Request, Response, Screen, StackRequest, Stage,
};
use super::ending::Ending;
use super::features::Features;
use super::input::{
    self, Action, Backlog, Bearing, Binding, Intent, Key, KeyContext, Obstacles, bindings,
};
use super::jobs::Jobs;
use super::launch::Launch;
use super::offer::{Offer, unshown};
use super::panes;
use super::pointer::{MouseReports, Pointer};
use super::render::{Frame, Palette, glyphs};
use super::settings::Settings;
use super::target::{Mouse, Target};
use super::zoom::Zoom;

/// The actions that are on offer in every layer, provided that they have a key there.
const ALWAYS: Offer = unshown(&[
    Action::Menu,
    Action::Help,
    Action::Mouse,
    Action::Repaint,
    Action::Suspend,
    Action::Quit,
]);

/// The whole state of the dashboard: its layers, and the context that they share.
pub struct App {
    pub(super) context: Context,
    pub(super) features: Features,
    /// The layers from the bottom up. The board comes first, and never closes.
    pub(super) layers: Vec<Box<dyn Layer>>,
    /// What the last frame drew where, from the back to the front.
    targets: Vec<(Area, Target)>,
    /// The palette of the last frame. With 256 colours, making one takes longer than drawing.
    palette: Palette,
    backlog: Backlog,
    pub(super) needs_drawing: bool,
}

impl App {
    pub fn new(launch: Launch, jobs: Jobs, now: Instant) -> Self {
        let browsed = launch.browsed.clone();
        let in_doubt = launch.in_doubt.clone();
        let is_plain = launch.is_plain;
        let mut context = Context::new(launch, jobs, now);
        Features::begin(&mut context, browsed, in_doubt, is_plain);
        let palette = Palette::new(context.settings.config.theme, context.settings.abilities);
        let mut app = Self {
            palette,
            context,
            features: Features::default(),
            layers: Vec::new(),
            targets: Vec::new(),
            backlog: Backlog::default(),
            needs_drawing: true,
        };
        app.update(now);
        app
    }

    /// Handles one key, click, paste or change of size, and then does what `update` does. While an
    /// edit is under way, the event may have to wait for a later update.
    pub fn handle_event(&mut self, event: Event, now: Instant) {
        let is_urgent = match event {
            Event::Key(key) => Key::from(key) == Key::INTERRUPT,
            _ => matches!(event, Event::Resize(..)),
        };
        if is_urgent
            || !self.context.services.is_editing()
            || self.context.services.attention.has_a_pop_up
        {
            return self.handle_at_once(event, now);
        }
        let bearing = Bearing::of(&event, self.action_for(&event));
        self.backlog.push(event, bearing);
        self.update(now);
    }

    fn translate(&self, event: Event) -> Option<Intent> {
        let is_offered = |action| self.offer_for(action, self.within_reach()).is_some();
        input::translate(event, self.key_context(), &self.context.settings.keymap, is_offered)
    }

    /// Returns the action that `event` asks for, if it is a key or a press on a button.
    fn action_for(&self, event: &Event) -> Option<Action> {
        match self.translate(event.clone())? {
            Intent::Action(action) => Some(action),
            Intent::EscapeThen(_) => Some(Action::Cancel),
            Intent::Mouse(mouse) if matches!(mouse.kind, MouseEventKind::Down(_)) => {
                match self.target_at(self.pointer_at(mouse.column, mouse.row).position) {
                    (_, Target::Action(action)) => Some(action),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn handle_at_once(&mut self, event: Event, now: Instant) {
        self.context.services.now = now;
        if let Event::Key(key) = event {
            self.context.services.attention.pointer = None;
            if self.features.intercept(key, self.key_context(), &mut self.context) {
                self.needs_drawing = true;
                return self.catch_up(now);
            }
        }
        let Some(intent) = self.translate(event) else {
            return;
        };
        if !matches!(intent, Intent::Mouse(_) | Intent::Resize(..)) {
            self.context.services.note_touch();
        }
        match intent {
            Intent::Action(action) => self.act(action),
            Intent::Text(request) => self.deliver(&Input::Text(request)),
            // A paste is text, and never keys.
            Intent::Paste(text) => self.deliver(&Input::Paste(text)),
            Intent::Mouse(mouse) => self.handle_mouse(mouse),
            Intent::Resize(columns, rows) => self.context.resize(columns, rows),
            Intent::EscapeThen(key) => {
                self.act(Action::Cancel);
                self.catch_up(now);
                self.handle_at_once(Event::Key(key), now);
            }
        }
        self.catch_up(now);
        self.needs_drawing = true;
    }

    /// Does all that can be done now, including the input that has been waiting for an edit.
    pub fn update(&mut self, now: Instant) {
        self.catch_up(now);
        while let Some(event) = self.next_from_the_backlog() {
            self.handle_at_once(event, now);
        }
    }

    fn next_from_the_backlog(&mut self) -> Option<Event> {
        if self.context.services.has_a_slow_edit() && self.backlog.take_a_cancellation() {
            self.context.services.cancel_the_edit();
            self.needs_drawing = true;
        }
        if self.context.services.is_done {
            None
        } else if self.context.services.has_a_slow_edit() {
            self.backlog.take_next_if_harmless()
        } else if self.context.services.is_editing() {
            None
        } else {
            self.backlog.take_next()
        }
    }

    /// Takes the results of the jobs, does what the clock says is due, and opens the layers that
    /// have been asked for.
    fn catch_up(&mut self, now: Instant) {
        // The context must know the top layer before it takes the results of jobs. The last event
        // may have closed a pop-up, and a job that it started may have finished already.
        self.note_the_top_layer();
        // Each of the steps below may replace the run, so the keeper is shown what the last one
        // did.
        self.context.keep();
        self.needs_drawing |= self.context.update(now);
        self.context.keep();
        self.update_the_layers();
        while let Some(request) = self.context.services.take_stack_request() {
            self.context.keep();
            match request {
                StackRequest::Perform(action) => self.perform(action),
                StackRequest::OnTheBoard(then) => {
                    self.close_layers_until(|app| app.key_context() == KeyContext::Board);
                    then(&mut self.context);
                }
            }
            self.update_the_layers();
        }
        self.context.finish_update();
    }

    fn note_the_top_layer(&mut self) {
        self.context.services.attention.has_a_pop_up = self.key_context().is_for_a_pop_up();
        self.context.services.attention.is_typing = self.key_context() == KeyContext::Text;
    }

    /// Opens the layers that have been asked for, and updates every layer. An update may open or
    /// close layers, so this repeats until none does.
    fn update_the_layers(&mut self) {
        loop {
            self.serve_the_requests();
            self.layers.extend(self.context.services.take_opened());
            self.note_the_top_layer();
            let count = self.layers.len();
            self.layers.retain_mut(|layer| layer.update(&mut self.context));
            if self.layers.len() == count && !self.context.services.has_something_to_open() {
                return;
            }
        }
    }

    fn serve_the_requests(&mut self) {
        while let Some(request) = self.context.services.take_request() {
            self.features.serve(request, &mut self.context);
        }
    }

    /// Returns the earliest time at which there is something to do by the clock.
    pub fn next_tick(&self) -> Option<Instant> {
        let of_the_layers = self.layers.iter().filter_map(|layer| layer.next_tick(&self.context));
        of_the_layers.chain(self.context.services.next_tick()).min()
    }

    /// Returns whether a job is under way whose result could change what the next key does.
    pub fn is_waiting(&self) -> bool {
        self.context.is_waiting() || self.layers.iter().any(|layer| layer.is_waiting())
    }

    /// Closes every layer, waits for the remaining tasks and keeps the work, after the terminal has
    /// been given back. The current notice is dismissed first, so that only a notice that is given
    /// while closing is printed.
    pub fn end(&mut self) -> Ending {
        self.context.services.notices.dismiss();
        self.context.services.is_done = true;
        self.layers.drain(..).rev().for_each(|mut layer| layer.leave(&mut self.context));
        self.context.finish_tasks();
        let farewells = self.features.leave(&self.context);
        Ending::of(&mut self.context, farewells)
    }

    /// Draws a frame, and remembers its targets for the mouse. First each layer says what the board
    /// and the stats pane are to show, and then each draws itself, from the bottom up.
    pub fn draw(&mut self) -> Frame {
        let context = &self.context;
        let Settings { config, abilities, .. } = &context.settings;
        if !self.palette.is_for(config.theme, *abilities) {
            self.palette = Palette::new(config.theme, *abilities);
        }
        let palette = &self.palette;
        let mut stage = Stage::of(context);
        self.layers.iter().for_each(|layer| layer.arrange(context, &mut stage));
        let mut screen = Screen::new(context, &stage, palette);
        for (at, layer) in self.layers.iter().enumerate() {
            // The buttons of a layer that the keys reach show the keys of the top layer, since
            // those are the ones that work. A layer behind a pop-up shows its own keys.
            let is_within_reach = at + self.within_reach().len() >= self.layers.len();
            screen.keys = if is_within_reach { self.key_context() } else { layer.key_context() };
            screen.offers = layer.offers(context);
            layer.draw(&mut screen);
            if layer.lets_notices_through() && context.services.notices.shown().is_some() {
                panes::banner::draw(&mut screen);
            }
        }
        screen.offers = self.offers_of(self.with_the_same_keys());
        panes::hints::draw(&mut screen);
        panes::pointer::draw(&mut screen);
        let mut frame = screen.surface.finish(
            palette.base(),
            screen.cursor,
            context.settings.layout.board.renderer,
        );
        glyphs::restrict(&mut frame.buffer, context.settings.abilities.glyphs);
        self.targets = screen.targets;
        frame
    }

    /// Returns the pop-up that the last frame had in front, or else the whole screen.
    #[cfg(test)]
    pub(super) fn area_in_front(&self) -> Area {
        self.targets
            .first()
            .filter(|(_, target)| *target == Target::PopUp)
            .map_or(self.context.settings.layout.screen, |(area, _)| *area)
    }

    /// Returns which set of keys is in force. The top layer decides that.
    fn key_context(&self) -> KeyContext {
        self.layers.last().map_or(KeyContext::Board, |layer| layer.key_context())
    }

    /// Returns the layers whose actions a key can reach: the topmost pop-up and the layers above
    /// it, or all the layers if there is no pop-up.
    fn within_reach(&self) -> &[Box<dyn Layer>] {
        let top_pop_up =
            self.layers.iter().rposition(|layer| layer.key_context().is_for_a_pop_up());
        &self.layers[top_pop_up.unwrap_or(0)..]
    }

    /// Returns the layers within reach that use the same keys as the top layer, and so add to its
    /// hints.
    fn with_the_same_keys(&self) -> &[Box<dyn Layer>] {
        let layers = self.within_reach();
        let other = layers.iter().rposition(|layer| layer.key_context() != self.key_context());
        &layers[other.map_or(0, |at| at + 1)..]
    }

    /// Returns the offers of `layers` from the top down, followed by `ALWAYS`.
    fn offers_of(&self, layers: &[Box<dyn Layer>]) -> Vec<Offer> {
        layers.iter().rev().flat_map(|layer| layer.offers(&self.context)).chain([ALWAYS]).collect()
    }

    /// Returns the offer that decides whether `action` works among `layers`, which is the topmost
    /// one.
    fn offer_for(&self, action: Action, layers: &[Box<dyn Layer>]) -> Option<Offer> {
        self.offers_of(layers).into_iter().find(|offer| offer.actions.contains(&action))
    }

    /// Lists every action, with the reason if it can't be used even by closing what is open.
    fn obstacles(&self) -> Obstacles {
        let obstacle = |binding: &Binding| match self.offer_for(binding.action, &self.layers) {
            Some(offer) => offer.obstacle,
            None => Some(binding.where_it_works()),
        };
        bindings().map(|binding| (binding, obstacle(binding))).collect()
    }

    /// Does what a key asks for, if that is on offer.
    fn act(&mut self, action: Action) {
        let Some(offer) = self.offer_for(action, self.within_reach()) else { return };
        match action {
            _ if let Some(obstacle) = offer.obstacle => self.context.services.tell(obstacle),
            Action::Quit => self.context.services.is_done = true,
            Action::Mouse => self.context.toggle_the_mouse(),
            Action::Repaint => self.context.services.effects.push(Effect::Repaint),
            Action::Suspend => self.context.services.effects.push(Effect::Suspend),
            _ if self.layers.last().and_then(|top| top.opened_by()) == Some(action) => {
                self.deliver(&Input::Action(action))
            }
            Action::Menu => self.context.services.request(Request::Menu(self.obstacles())),
            Action::Tools => self.context.services.request(Request::Tools(self.obstacles())),
            Action::Help => self.context.services.request(Request::Help(self.obstacles())),
            _ => self.deliver(&Input::Action(action)),
        }
    }

    /// Does what a click or the menu asks for, after closing whatever is in the way.
    fn perform(&mut self, action: Action) {
        self.close_layers_until(|app| {
            let is_offered = |layers| app.offer_for(action, layers).is_some();
            is_offered(&app.layers[app.layers.len() - 1..])
                || action.binding().works_in(app.key_context()) && is_offered(app.within_reach())
        });
        self.act(action);
    }

    /// Closes layers from the top until `is_enough` returns true. Each is sent `Cancel`, as if Esc
    /// had been pressed. A layer may need two presses, so there are two attempts for each.
    fn close_layers_until(&mut self, is_enough: impl Fn(&Self) -> bool) {
        for _ in 0..2 * self.layers.len() {
            if self.layers.len() > 1 && !is_enough(self) {
                self.deliver(&Input::Action(Action::Cancel));
                self.update_the_layers();
            }
        }
    }

    /// Offers `input` to the layers from the top down, until one has handled it.
    fn deliver(&mut self, input: &Input) {
        for at in (0..self.layers.len()).rev() {
            let response = self.layers[at].handle(input, &mut self.context);
            if matches!(response, Response::Close | Response::CloseAndPass) {
                self.layers.remove(at);
            }
            if matches!(response, Response::Close | Response::Handled) {
                break;
            }
        }
        self.serve_the_requests();
    }

    /// Turns the `x` and `y` that the terminal has reported into a pointer. With a fine pointer
    /// they count dots, and otherwise characters. If only the character is known and the board is
    /// drawn in real pixels, the middle of that character is the best guess.
    fn pointer_at(&self, x: u16, y: u16) -> Pointer {
        let renderer = self.context.settings.layout.board.renderer;
        let grain = renderer.grain(Zoom::ONE_TO_ONE);
        let position = Position::new(x, y);
        if self.context.settings.mouse_reports() == MouseReports::InDots {
            let dot = Point::new(x.into(), y.into());
            let Point { x, y } = grain.character_at(dot);
            Pointer { position: Position::new(x as u16, y as u16), dot: dot - grain.dot_at(x, y) }
        } else if renderer.has_pixels() {
            Pointer { position, dot: Point::new(grain.character.x / 2, grain.character.y / 2) }
        } else {
            position.into()
        }
    }

    /// Returns the frontmost target at `position`, with its area.
    fn target_at(&self, position: Position) -> (Area, Target) {
        let hit = self.targets.iter().rfind(|(area, _)| area.contains(position));
        hit.copied().unwrap_or((self.context.settings.layout.screen, Target::Nothing))
    }

    /// Finds the frontmost target under the mouse. A press on a button or a hint performs its
    /// action, and anything else goes to the layers.
    fn handle_mouse(&mut self, MouseEvent { kind, column, row, modifiers }: MouseEvent) {
        let pointer @ Pointer { position, .. } = self.pointer_at(column, row);
        self.context.services.attention.pointer = Some(pointer);
        let is_deliberate = matches!(
            kind,
            MouseEventKind::Down(_) | MouseEventKind::ScrollUp | MouseEventKind::ScrollDown
        );
        if is_deliberate && self.needs_drawing {
            // A key just before the click may have opened or moved something that is not on the
            // screen yet.
            self.draw();
        }
        if is_deliberate {
            self.context.services.note_touch();
        }
        let (area, target) = self.target_at(position);
        match (kind, target) {
            (MouseEventKind::Down(_), Target::Action(action)) => self.perform(action),
            _ => self.deliver(&Input::Mouse(Mouse { kind, pointer, modifiers, target, area })),
        }
    }
}
