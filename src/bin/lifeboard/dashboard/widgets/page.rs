//! A pop-up of text that can be scrolled.

use std::cell::Cell;

use lifeboard::seed::SeedKind;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use tui_input::InputRequest;

use super::{Field, ScrollDrag};
use crate::dashboard::area::{Area, PADDING, take_bottom, take_left, take_right, take_top};
use crate::dashboard::context::{Context, Input, Layer, Response, Screen};
use crate::dashboard::document::{Camera, Scene};
use crate::dashboard::input::{Action, KeyContext, LEAPS, LEFT_AND_RIGHT, UP_AND_DOWN};
use crate::dashboard::offer::{CLOSE, Offer, hint, unshown};
use crate::dashboard::target::Target;

/// The most rows that a page takes, with its border.
const HEIGHT: u16 = 44;
/// The rows for the borders, and for the buttons with a gap above them.
const OTHER_ROWS: u16 = 4;
/// The columns and rows for a picture beside the text.
const PICTURE_SIZE: (u16, u16) = (26, 12);
const NARROWEST_WITH_A_PICTURE: u16 = 64;
pub(super) const ROWS_PER_WHEEL_STEP: isize = 3;

/// What a feature supplies in order to be shown as a `Page`.
pub trait PageContent: 'static {
    const TITLE: &str;
    /// The most columns that the page takes, with its border.
    const WIDTH: u16 = 128;

    /// What stands in the search field while that is empty, or `None` if the page has no such
    /// field.
    const SEARCH_PROMPT: Option<&str> = None;

    /// The action that opens the page, and so closes it again.
    const OPENED_BY: Action;

    /// Returns the text of the page. `words` is what has been typed into the search field.
    fn lines(&self, screen: &Screen, width: usize, words: &str) -> Vec<Line<'static>>;

    /// Returns a pattern to draw to the left of the text, if there is one.
    fn picture(&self) -> Option<&Scene> {
        None
    }

    /// Returns further buttons, which [`PageContent::act`] carries out.
    fn offers(&self, _context: &Context) -> Vec<Offer> {
        Vec::new()
    }

    /// Carries out any action that the page does not handle itself. That includes `Cancel`, so by
    /// default it closes the page.
    fn act(&self, _action: Action, _context: &mut Context) -> Response {
        Response::Close
    }

    /// Takes the results of its jobs, as [`Layer::update`] does.
    fn update(&mut self, _context: &mut Context) {}

    /// Returns whether the next key should wait for a job, as `Layer::is_waiting` does.
    fn is_waiting(&self) -> bool {
        false
    }
}

/// The layer that shows some `PageContent`, and deals with scrolling and with the search field.
pub struct Page<Content> {
    content: Content,
    search: Field,
    /// How many rows have gone off the top of the page.
    scroll: usize,
    /// How far the page can be scrolled, which is known only once it has been drawn.
    furthest: Cell<usize>,
    scroll_drag: ScrollDrag,
}

impl<Content> Page<Content> {
    pub fn new(content: Content) -> Self {
        Self {
            content,
            search: Field::default(),
            scroll: 0,
            furthest: Cell::new(usize::MAX),
            scroll_drag: ScrollDrag::default(),
        }
    }
}

impl<Content: PageContent> Layer for Page<Content> {
    fn key_context(&self) -> KeyContext {
        if Content::SEARCH_PROMPT.is_some() { KeyContext::Text } else { KeyContext::List }
    }

    fn offers(&self, context: &Context) -> Vec<Offer> {
        let others = [
            hint(UP_AND_DOWN, "scroll"),
            hint(&[Action::Previous, Action::Next], "scroll"),
            unshown(LEFT_AND_RIGHT),
            unshown(LEAPS),
            unshown(&[Action::PageUp, Action::PageDown, Action::Confirm]),
            unshown(const { &[Content::OPENED_BY] }),
            CLOSE,
        ];
        self.content.offers(context).into_iter().chain(others).collect()
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        let page =
            context.settings.layout.popup(0, HEIGHT).height.saturating_sub(OTHER_ROWS + 1) as isize;
        // This is how many rows to scroll down by. Left and Right scroll by a whole page.
        let rows = match input {
            Input::Action(Action::Move(way)) => {
                way.offset().y as isize + way.offset().x as isize * page
            }
            Input::Action(Action::Leap(way)) => way.offset().y as isize * page,
            Input::Action(Action::Previous) => -1,
            Input::Action(Action::Next) => 1,
            Input::Action(Action::PageUp) => -page,
            Input::Action(Action::PageDown) => page,
            Input::Action(action) => return self.content.act(*action, context),
            Input::Mouse(mouse) if mouse.is_a_press() && mouse.target == Target::Nothing => {
                return Response::Close;
            }
            Input::Mouse(mouse) => {
                self.scroll = self
                    .scroll_drag
                    // `furthest` is `usize::MAX` until the page is drawn, which would overflow.
                    .follow(*mouse, self.furthest.get().min(1 << 32))
                    .unwrap_or(self.scroll);
                ROWS_PER_WHEEL_STEP * mouse.wheel().unwrap_or(0)
            }
            Input::Paste(_) => return Response::CloseAndPass,
            // The key that opens the page closes it again, even though it could be typed.
            Input::Text(InputRequest::InsertChar(typed))
                if context.settings.key(Content::OPENED_BY) == typed.to_string() =>
            {
                return Response::Close;
            }
            Input::Text(request)
                if Content::SEARCH_PROMPT.is_some() && self.search.edit(*request) =>
            {
                // The search has changed, so scroll back to the top.
                isize::MIN
            }
            Input::Text(_) => 0,
        };
        self.scroll = self.scroll.min(self.furthest.get()).saturating_add_signed(rows);
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        self.content.update(context);
        true
    }

    fn is_waiting(&self) -> bool {
        self.content.is_waiting()
    }

    fn opened_by(&self) -> Option<Action> {
        Some(Content::OPENED_BY)
    }

    fn lets_notices_through(&self) -> bool {
        true
    }

    fn draw(&self, screen: &mut Screen) {
        let layout = screen.context.settings.layout;
        let room = layout.popup(Content::WIDTH, HEIGHT);
        let picture = self.content.picture().filter(|_| room.width >= NARROWEST_WITH_A_PICTURE);
        let (picture_columns, least_rows) = picture.map_or((0, 0), |_| PICTURE_SIZE);
        let width = room.inner(PADDING).width.saturating_sub(picture_columns);
        let lines = self.content.lines(screen, width.into(), self.search.text());
        // A page that is searched keeps its size, so that its field stays in one place. Any other
        // is as tall as its content, with `OTHER_ROWS`.
        let rows = Content::SEARCH_PROMPT
            .map_or(lines.len().max(least_rows.into()) + usize::from(OTHER_ROWS), |_| {
                HEIGHT.into()
            });
        let area = layout.popup(room.width, rows.min(room.height.into()) as u16);
        screen.dim();
        let mut inner = screen.pop_up(screen.pane(Content::TITLE, true), area);
        screen.buttons(take_bottom(&mut inner, 1));
        take_bottom(&mut inner, 1);
        if let Some(prompt) = Content::SEARCH_PROMPT {
            let prompt = if self.search.text().is_empty() { prompt } else { "" };
            self.search.draw(screen, prompt, None, true, take_top(&mut inner, 1));
        }
        self.furthest.set(lines.len().saturating_sub(inner.height.into()));
        let scroll = self.scroll.min(self.furthest.get());
        screen.scroll_bar(Area { x: inner.right(), width: 1, ..inner }, scroll, lines.len());
        if let Some(scene) = picture {
            let mut area = take_top(&mut take_left(&mut inner, picture_columns), least_rows);
            take_right(&mut area, PADDING.horizontal);
            let board = layout.board.within(area);
            screen.scene(scene, &Camera::framing(scene, SeedKind::Own, board), board);
        }
        screen.render(Paragraph::new(Vec::from_iter(lines.into_iter().skip(scroll))), inner);
    }
}
