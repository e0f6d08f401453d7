//! A pop-up of text that can be scrolled.

use std::cell::Cell;

use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::Screen;
use crate::dashboard::context::{Context, Effect};
use crate::dashboard::document::{Camera, Scene};
use crate::dashboard::input::{Action, KeyContext, LEAPS, LEFT_AND_RIGHT, UP_AND_DOWN};
use crate::dashboard::layer::{BACK, Input, Layer, Offer, Response, also, hint};
use crate::dashboard::layout::{PADDING, take_left, take_right, take_top};
use crate::dashboard::panes::banner;
use crate::dashboard::render::Role;
use crate::seed::SeedKind;

const HEIGHT: u16 = 36;
/// The columns and rows for a picture beside the text.
const PICTURE_SIZE: (u16, u16) = (26, 12);
const NARROWEST_WITH_A_PICTURE: u16 = 64;
pub(super) const ROWS_A_WHEEL_STEP: isize = 3;

pub trait PageContent: 'static {
    const TITLE: &str;
    const WIDTH: u16 = 128;

    fn lines(&self, screen: &Screen, width: usize) -> Vec<Line<'static>>;

    fn picture(&self) -> Option<&Scene> {
        None
    }

    /// The one that can be copied from the page.
    fn apgcode<'a>(&'a self, _context: &'a Context) -> Option<&'a str> {
        None
    }

    /// As [`Layer::update`].
    fn update(&mut self, _context: &mut Context) {}

    fn is_waiting(&self) -> bool {
        false
    }
}

pub struct Page<Content> {
    content: Content,
    /// The rows that have gone off its top. Only drawing tells how far that can go, and so limits it.
    scroll: Cell<usize>,
}

impl<Content> Page<Content> {
    pub fn new(content: Content) -> Self {
        Self { content, scroll: Cell::new(0) }
    }
}

impl<Content: PageContent> Layer for Page<Content> {
    fn key_context(&self) -> KeyContext {
        KeyContext::List
    }

    fn offers(&self, context: &Context) -> Vec<Offer> {
        let copying =
            self.content.apgcode(context).map(|_| hint(&[Action::Copy], "copy the apgcode"));
        let others = [
            hint(UP_AND_DOWN, "scroll"),
            also(LEFT_AND_RIGHT),
            also(LEAPS),
            also(&[Action::Confirm, Action::About]),
            BACK,
        ];
        copying.into_iter().chain(others).collect()
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        let page = i64::from(context.layout.popup(0, HEIGHT).height.saturating_sub(2));
        let rows = match input {
            Input::Action(Action::Move(way)) => (way.offset().y + way.offset().x * page) as isize,
            Input::Action(Action::Leap(way)) => (way.offset().y * page) as isize,
            Input::Action(Action::Copy) => {
                let apgcode = self.content.apgcode(context).unwrap_or_default().into();
                context.effects.push(Effect::Copy(apgcode));
                context.tell("Offered the apgcode to the terminal's clipboard");
                0
            }
            Input::Action(_) => return Response::Close,
            Input::Mouse(mouse) if mouse.is_a_press() => return Response::Close,
            Input::Mouse(mouse) => ROWS_A_WHEEL_STEP * mouse.wheel().unwrap_or(0),
            Input::Paste(_) => return Response::CloseAndPass,
            Input::Text(_) => 0,
        };
        self.scroll.update(|scroll| scroll.saturating_add_signed(rows));
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        self.content.update(context);
        true
    }

    fn is_waiting(&self) -> bool {
        self.content.is_waiting()
    }

    fn draw(&self, screen: &mut Screen) {
        let layout = screen.context.layout;
        let room = layout.popup(Content::WIDTH, HEIGHT);
        let picture = self.content.picture().filter(|_| room.width >= NARROWEST_WITH_A_PICTURE);
        let (picture_columns, least_rows) = picture.map_or((0, 0), |_| PICTURE_SIZE);
        let lines = self
            .content
            .lines(screen, room.inner(PADDING).width.saturating_sub(picture_columns).into());
        let rows = (lines.len().max(least_rows.into()) + 2).min(room.height.into());
        let area = layout.popup(room.width, rows as u16);
        let furthest = lines.len().saturating_sub(area.inner(PADDING).height.into());
        self.scroll.update(|scroll| scroll.min(furthest));
        let mut block = screen.pane(Content::TITLE, true);
        if self.scroll.get() < furthest {
            block = block
                .title_bottom(Line::from(screen.label("↓ more", Role::Accent)).right_aligned());
        }
        screen.dim();
        let mut inner = screen.pop_up(block, area);
        if let Some(scene) = picture {
            let mut area = take_top(&mut take_left(&mut inner, picture_columns), least_rows);
            take_right(&mut area, PADDING.horizontal);
            let board = layout.board.within(area);
            screen.scene(scene, &Camera::framing(scene, SeedKind::Own, board), board);
        }
        screen.render(
            Paragraph::new(Vec::from_iter(lines.into_iter().skip(self.scroll.get()))),
            inner,
        );
        if screen.context.notices.shown().is_some() {
            banner::draw(screen);
        }
    }
}
