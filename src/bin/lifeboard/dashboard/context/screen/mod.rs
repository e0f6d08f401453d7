//! The [`Screen`], which every pane and pop-up draws on.

mod stage;

use ratatui::layout::Position;
use ratatui::symbols::merge::MergeStrategy;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
pub use stage::{Message, Stage};

use crate::dashboard::area::{Area, PADDING, bottom_of, take_right, take_top};
use crate::dashboard::context::Context;
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::offer::Offer;
use crate::dashboard::render::{Palette, Role, Surface};
use crate::dashboard::target::Target;
use crate::dashboard::text::{shortened, width, wrapped, wrapped_within};

/// One frame, as it is being drawn.
///
/// The methods that take an `&mut Area` cut the rows that they use off that area, so that
/// successive calls fill it from the top down. They end text that does not fit with an ellipsis.
pub struct Screen<'a> {
    pub context: &'a Context,
    pub stage: &'a Stage<'a>,
    pub palette: &'a Palette,
    pub surface: Surface,
    /// Where the text cursor belongs.
    pub cursor: Option<Position>,
    /// What lies where, from the back to the front. A click finds its target here.
    pub targets: Vec<(Area, Target)>,
    /// What the layer that is drawing offers.
    pub offers: Vec<Offer>,
    /// The set of keys from which the buttons take their labels.
    pub keys: KeyContext,
}

impl<'a> Screen<'a> {
    pub fn new(context: &'a Context, stage: &'a Stage<'a>, palette: &'a Palette) -> Self {
        Self {
            context,
            stage,
            palette,
            surface: Surface::new(context.settings.layout.screen, palette.base()),
            cursor: None,
            targets: Vec::new(),
            offers: Vec::new(),
            keys: KeyContext::Board,
        }
    }

    /// Returns whether the user is watching the run, and is not drawing, stamping or in a pop-up.
    pub fn is_only_watching(&self) -> bool {
        self.context.workspace.document.cursor.is_none()
            && self.stage.stamp.is_none()
            && !self.context.services.attention.has_a_pop_up
    }

    /// Returns the topmost offer of `action`, which decides whether it works.
    pub fn offer_for(&self, action: Action) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.actions.contains(&action))
    }

    /// Returns whether `action` is on offer, but can't be used just now.
    pub fn is_disabled(&self, action: Action) -> bool {
        self.offer_for(action).is_some_and(|offer| offer.obstacle.is_some())
    }

    /// Records what a click in `area` means.
    pub fn add_target(&mut self, area: Area, target: Target) {
        self.targets.push((area, target));
    }

    /// Fades all that has been drawn so far.
    pub fn dim(&mut self) {
        self.surface.dim(self.palette);
    }

    /// Draws an empty pop-up, and returns its inside. Nothing behind it can be clicked any more.
    pub fn pop_up(&mut self, border: Block, area: Area) -> Area {
        self.cursor = None;
        self.targets = vec![(area, Target::PopUp)];
        // The boxes are too low to be seen as such when a pop-up covers a part of them.
        self.clear(self.context.settings.layout.foot());
        self.clear(self.context.settings.layout.transport);
        self.clear(area);
        self.render(border, area);
        area.inner(PADDING)
    }

    pub fn render(&mut self, widget: impl Widget, area: Area) {
        widget.render(area.intersection(self.surface.buffer.area), &mut self.surface.buffer);
    }

    /// Blanks the bottom row of the board for an offer, and returns it. There is none while a
    /// notice or another message is shown there, since that matters more.
    pub fn row_for_an_offer(&mut self) -> Option<Area> {
        let row = bottom_of(self.context.settings.layout.board.area, 1);
        if self.context.services.notices.shown().is_some()
            || self.targets.contains(&(row, Target::PopUp))
        {
            return None;
        }
        self.clear(row);
        Some(row)
    }

    /// Blanks `area`. A number that lies only partly in it is blanked altogether, since otherwise
    /// 475 could be left as 75.
    pub fn clear(&mut self, area: Area) {
        let area = area.intersection(self.surface.buffer.area);
        for y in area.top()..area.bottom() {
            self.clear_the_rest_of_a_number((0..=area.left()).rev(), y);
            self.clear_the_rest_of_a_number(area.right().saturating_sub(1)..u16::MAX, y);
        }
        self.render(Clear, area);
        self.surface.buffer.set_style(area, self.palette.base());
    }

    /// Blanks the rest of a number that has been partly covered. `columns` start at the last one
    /// that is covered, and lead away from the area.
    fn clear_the_rest_of_a_number(&mut self, columns: impl Iterator<Item = u16>, y: u16) {
        let is_in_a_word = |&x: &u16| {
            let symbol = self.surface.buffer.cell((x, y)).map_or(" ", |cell| cell.symbol());
            symbol.chars().all(|c| c.is_ascii_graphic() && c != '|' || c == '×')
        };
        let word: Vec<u16> = columns.take_while(is_in_a_word).collect();
        let has_a_digit =
            |&x: &u16| self.surface.buffer[(x, y)].symbol().contains(|c: char| c.is_ascii_digit());
        if word.iter().skip(1).any(has_a_digit) {
            word.into_iter().for_each(|x| _ = self.surface.buffer[(x, y)].set_char(' '));
        }
    }

    /// Returns a border with `title` on it, which is highlighted if the pane has the focus. It
    /// joins any border that it is drawn over.
    pub fn pane(&self, title: &str, has_focus: bool) -> Block<'static> {
        let (border, heading) =
            if has_focus { (Role::Accent, Role::Accent) } else { (Role::Border, Role::Strong) };
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .merge_borders(MergeStrategy::Fuzzy)
            .border_style(self.palette.style(border));
        block.title(self.label(title, heading))
    }

    /// Returns `text` as a label for a border.
    pub fn label(&self, text: impl AsRef<str>, role: Role) -> Span<'static> {
        self.palette.span(format!(" {} ", text.as_ref()), role)
    }

    /// Takes the top row of `area` for a line of text.
    pub fn line(&mut self, area: &mut Area, text: impl AsRef<str>, role: Role) {
        let text = shortened(text.as_ref(), area.width.into());
        self.render(self.palette.span(text, role), take_top(area, 1));
    }

    /// Takes as many rows from the top of `area` as the text needs.
    pub fn paragraph(&mut self, area: &mut Area, text: &str, role: Role) {
        for line in wrapped_within(text, area.width.into(), area.height.into()) {
            self.line(area, line, role);
        }
    }

    /// Does as [`Screen::paragraph`] does, but draws nothing if the text would be cut short.
    pub fn whole_paragraph(&mut self, area: &mut Area, text: &str, role: Role) {
        if wrapped(text, area.width.into()).len() <= area.height.into() {
            self.paragraph(area, text, role);
        }
    }

    /// Returns a paragraph as lines for a page, of which only a part may be drawn.
    pub fn lines(&self, text: &str, width: usize, role: Role) -> Vec<Line<'static>> {
        wrapped(text, width).into_iter().map(|line| self.palette.span(line, role).into()).collect()
    }

    /// Takes the top row of `area` for a label on the left and its value on the right.
    pub fn figure(&mut self, area: &mut Area, label: &str, value: impl AsRef<str>, role: Role) {
        let mut row = take_top(area, 1);
        let value = shortened(value.as_ref(), room_for_value(row, label));
        let right = take_right(&mut row, width(&value) as u16);
        self.render(Line::from(self.palette.span(value, role)), right);
        self.line(&mut row, label, Role::Muted);
    }
}

/// Returns the columns that a figure with this label has for its value.
pub fn room_for_value(area: Area, label: &str) -> usize {
    usize::from(area.width).saturating_sub(width(label) + 1)
}
