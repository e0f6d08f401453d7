//! A pop-up list with a filter and a preview, which several features use.
//!
//! A picker is not a layer itself. The feature that owns it supplies the items, does the filtering,
//! passes input to `Picker::handle`, and acts on the `PickerEvent` that comes back. The *chosen*
//! item is the highlighted one, and to *use* it is to confirm it.
//!
//! ```text
//! +- title -------------------------+
//! | filter                          |
//! | status                          |
//! | list          | preview_title   |
//! |               | preview         |
//! |               | text            |
//! |                                 |
//! | buttons                         |
//! +- 3 of 40 -----------------------+
//! ```

use std::cell::Cell;

use crossterm::event::MouseEventKind;
use lifeboard::format::Question;
use lifeboard::life::count::grouped;
use ratatui::text::Line;

use super::page::ROWS_PER_WHEEL_STEP;
use super::preview::Preview;
use super::{Field, ScrollDrag};
use crate::dashboard::area::{Area, PADDING, take_bottom, take_left, take_right, take_top};
use crate::dashboard::board_area::BoardArea;
use crate::dashboard::context::{Context, Input, Message, Screen};
use crate::dashboard::input::{Action, Direction};
use crate::dashboard::layout::ScreenLayout;
use crate::dashboard::render::Role;
use crate::dashboard::settings::Settings;
use crate::dashboard::target::{Mouse, Target};
use crate::dashboard::text::{shortened, width, wrapped};

/// A row of a picker. Items are equal if they are the same thing, so that one stays chosen while
/// the list changes.
pub trait Item: Clone + PartialEq {
    /// The list takes this many columns, or a third of the picker if that is more.
    const COLUMNS: u16 = 26;
    /// Whether one click uses an item. If not, a click chooses and shows it, and a second click
    /// uses it.
    const IS_USED_BY_ONE_CLICK: bool = false;

    /// Whether the headings stay while there is a filter. Usually they go, since a filter puts the
    /// best match first whatever its heading.
    const KEEPS_ITS_HEADINGS: bool = false;

    fn label(&self) -> RowLabel;

    /// Returns the heading that the item belongs under. Consecutive items with the same heading
    /// share it.
    fn heading(&self) -> &str;
}

pub struct RowLabel {
    pub name: String,
    /// Text for the right of the row, if there is room.
    pub detail: String,
    pub role: Role,
}

enum PickerRow<T> {
    Heading(String),
    Item(T),
}

pub struct Picker<T> {
    pub filter: Field,
    /// Whether the filter has the cursor. A feature in which letters are otherwise actions, as in
    /// the hunt, clears this and chooses its keys by it.
    pub has_focus: bool,
    pub preview: Preview,
    /// The item that the user has moved to. Until they move, the feature says which is chosen.
    pub picked: Option<T>,
    /// This is `Some` while the text is enlarged to take the place of the preview. It then holds
    /// how many rows the text is scrolled by.
    pub text_scroll: Option<Cell<usize>>,
    rows: Vec<PickerRow<T>>,
    /// The index in `rows` of the highlighted item. Headings count as rows.
    chosen: usize,
    /// The first row in view. Drawing moves it as little as it can to show the chosen one.
    top: Cell<usize>,
    scroll_drag: ScrollDrag,
}

/// What `Picker::handle` tells the feature about some input.
#[derive(PartialEq)]
pub enum PickerEvent {
    Nothing,
    /// The text of the filter has changed, so the feature should supply the items again.
    Filter,
    /// Another item has been chosen.
    Choice,
    /// An action that is the feature's to carry out. A click outside is `Cancel`, and one on the
    /// chosen row is `Confirm`.
    Action(Action),
}

/// The texts that a feature supplies each time that its picker is drawn.
#[derive(Default)]
pub struct PickerText<'a> {
    pub title: String,
    /// This stands in the filter while that is empty.
    pub placeholder: &'a str,
    /// The index of a character of the filter that is at fault.
    pub wrong_character: Option<usize>,
    /// The message for the line under the filter.
    pub status: Option<Message>,
    /// This stands in the list while that is empty.
    pub if_empty: &'a str,
    pub preview_title: String,
    /// The text below the preview.
    pub paragraphs: Vec<Message>,
}

/// Where the parts of a picker lie.
struct PickerAreas {
    pane: Area,
    filter: Area,
    status: Area,
    list: Area,
    scroll_bar: Area,
    preview_title: Area,
    preview: BoardArea,
    text: Area,
    buttons: Area,
}

impl PickerAreas {
    fn of<T: Item>(layout: ScreenLayout) -> Self {
        // Some of the screen stays in view around it, unless the screen is small.
        let Area { width, height, .. } = layout.screen;
        let pane = layout
            .popup(width.saturating_sub(4).clamp(66, 120), height.saturating_sub(3).clamp(18, 36));
        let mut rest = pane.inner(PADDING);
        let filter = take_top(&mut rest, 1);
        let status = take_top(&mut rest, 1);
        let buttons = take_bottom(&mut rest, 1);
        let _gap = take_bottom(&mut rest, 1);
        let list = take_left(&mut rest, (pane.width / 3).max(T::COLUMNS));
        let scroll_bar = take_left(&mut rest, 1);
        let _gap = take_left(&mut rest, 1);
        let preview_title = take_top(&mut rest, 1);
        let text = take_bottom(&mut rest, (pane.height / 5).max(3));
        Self {
            pane,
            filter,
            status,
            list,
            scroll_bar,
            preview_title,
            preview: layout.board.within(rest),
            text,
            buttons,
        }
    }
}

impl<T: Item> Picker<T> {
    pub fn new(filter: Field) -> Self {
        Self {
            filter,
            has_focus: true,
            preview: Preview::default(),
            picked: None,
            text_scroll: None,
            rows: Vec::new(),
            chosen: 0,
            top: Cell::new(0),
            scroll_drag: ScrollDrag::default(),
        }
    }

    pub fn chosen(&self) -> Option<&T> {
        self.item_at(self.chosen)
    }

    fn item_at(&self, row: usize) -> Option<&T> {
        if let PickerRow::Item(item) = self.rows.get(row)? { Some(item) } else { None }
    }

    /// Returns the rows that have an item.
    fn item_rows(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.rows.len()).filter(|&row| self.item_at(row).is_some())
    }

    /// Returns the area that the preview is drawn in.
    pub fn preview_area(settings: &Settings) -> BoardArea {
        PickerAreas::of::<T>(settings.layout).preview
    }

    /// Replaces the list. The item that the user has moved to stays chosen if it is still there.
    /// Otherwise `items[usual]` is chosen. Returns whether the chosen item has changed.
    pub fn set_items(&mut self, items: Vec<T>, usual: usize) -> bool {
        let before = self.chosen().cloned();
        // Text that is selected in the filter has only been suggested, so the whole list is shown.
        let has_headings = T::KEEPS_ITS_HEADINGS
            || self.filter.is_selected
            || self.filter.text().trim().is_empty();
        let picked = items.iter().position(|item| Some(item) == self.picked.as_ref());
        let mut heading = String::new();
        let last = items.len().saturating_sub(1);
        self.rows.clear();
        for item in items {
            if has_headings && item.heading() != heading {
                heading = item.heading().to_owned();
                self.rows.push(PickerRow::Heading(heading.clone()));
            }
            self.rows.push(PickerRow::Item(item));
        }
        let chosen = self.item_rows().nth(picked.unwrap_or(usual.min(last)));
        self.chosen = chosen.unwrap_or(0);
        self.chosen() != before.as_ref()
    }

    /// Chooses the first item under the next heading. After the last heading comes the first again.
    pub fn choose_under_the_next_heading(&mut self) {
        let heading = (self.chosen..self.rows.len()).find(|&row| self.item_at(row).is_none());
        self.top.set(heading.unwrap_or(0));
        self.choose(heading.unwrap_or(0));
    }

    pub fn update(&mut self, context: &Context) {
        self.preview.update(context, Self::preview_area(&context.settings));
    }

    pub fn handle(&mut self, input: &Input, context: &Context) -> PickerEvent {
        let page = PickerAreas::of::<T>(context.settings.layout).list.height as isize;
        let (first, last) = (self.item_rows().next(), self.item_rows().next_back());
        // Moving up from the first item wraps round to the last, and moving down from the last to
        // the first. Only an edit of the filter gets past this `match`.
        let has_changed = match input {
            Input::Action(Action::Previous | Action::Move(Direction::Up))
                if Some(self.chosen) == first =>
            {
                return self.choose(self.rows.len());
            }
            Input::Action(Action::Next | Action::Move(Direction::Down))
                if Some(self.chosen) == last =>
            {
                return self.choose(0);
            }
            Input::Action(Action::Previous | Action::Move(Direction::Up)) => {
                return self.move_by(-1);
            }
            Input::Action(Action::Next | Action::Move(Direction::Down)) => return self.move_by(1),
            Input::Action(Action::PageUp | Action::Leap(Direction::Up)) => {
                return self.scroll(-page, 1 - page);
            }
            Input::Action(Action::PageDown | Action::Leap(Direction::Down)) => {
                return self.scroll(page, page - 1);
            }
            Input::Action(action) => return PickerEvent::Action(*action),
            Input::Mouse(mouse) => return self.handle_mouse(*mouse),
            Input::Text(request) => self.filter.edit(*request),
            Input::Paste(text) => {
                self.filter.paste(text);
                true
            }
        };
        if !has_changed {
            return PickerEvent::Nothing;
        }
        self.has_focus = true;
        self.picked = None;
        PickerEvent::Filter
    }

    fn handle_mouse(&mut self, mouse: Mouse) -> PickerEvent {
        if let Some(row) = self.scroll_drag.follow(mouse, self.rows.len()) {
            return self.choose(row);
        } else if let (MouseEventKind::Moved, Target::Row(row), true) =
            (mouse.kind, mouse.target, T::IS_USED_BY_ONE_CLICK)
        {
            return self.choose(row);
        }
        match (mouse.target, mouse.wheel()) {
            (Target::Row(_) | Target::ScrollBar, Some(steps)) => self.turn_the_wheel(steps),
            (_, Some(steps)) => self.scroll(steps, ROWS_PER_WHEEL_STEP * steps),
            _ if !mouse.is_a_press() => PickerEvent::Nothing,
            (Target::Row(row), _) if T::IS_USED_BY_ONE_CLICK || row == self.chosen => {
                self.choose(row);
                PickerEvent::Action(Action::Confirm)
            }
            (Target::Row(row), _) => self.choose(row),
            (Target::Nothing, _) => PickerEvent::Action(Action::Cancel),
            (target, _) => {
                self.has_focus |= matches!(target, Target::Field(_));
                PickerEvent::Nothing
            }
        }
    }

    /// Scrolls the list, and takes the choice along with it.
    fn turn_the_wheel(&mut self, steps: isize) -> PickerEvent {
        self.top.update(|top| top.saturating_add_signed(steps * ROWS_PER_WHEEL_STEP));
        self.move_by(steps * ROWS_PER_WHEEL_STEP)
    }

    /// Scrolls the text by `rows_of_text` if it is enlarged. Otherwise it moves the choice by
    /// `rows_of_the_list`.
    fn scroll(&mut self, rows_of_the_list: isize, rows_of_text: isize) -> PickerEvent {
        let Some(scroll) = &self.text_scroll else { return self.move_by(rows_of_the_list) };
        scroll.update(|scroll| scroll.saturating_add_signed(rows_of_text));
        PickerEvent::Nothing
    }

    fn move_by(&mut self, rows: isize) -> PickerEvent {
        let row = self.chosen.saturating_add_signed(rows);
        // `choose` goes down from a heading, so a move upwards that lands on one has to go a row
        // further.
        let is_a_heading_above = rows < 0 && row > 0 && self.item_at(row).is_none();
        self.choose(row - usize::from(is_a_heading_above))
    }

    /// Chooses the first item from `row` on, or else the last.
    fn choose(&mut self, row: usize) -> PickerEvent {
        let row = self.item_rows().find(|&it| it >= row).or(self.item_rows().next_back());
        let Some(row) = row.filter(|&row| row != self.chosen) else { return PickerEvent::Nothing };
        self.chosen = row;
        self.picked = self.chosen().cloned();
        self.text_scroll.iter().for_each(|scroll| scroll.set(0));
        PickerEvent::Choice
    }

    pub fn draw(&self, screen: &mut Screen, look: PickerText) {
        let mut parts = PickerAreas::of::<T>(screen.context.settings.layout);
        let items = self.item_rows().count();
        let position = self.item_rows().take_while(|&row| row <= self.chosen).count();
        let place = screen.label(
            format!("{} of {}", grouped(position as u64), grouped(items as u64)),
            Role::Muted,
        );
        let title = shortened(&look.title, usize::from(parts.pane.width) / 2);
        screen.dim();
        screen.pop_up(screen.pane(&title, true).title_bottom(place), parts.pane);

        let placeholder = if self.filter.text().is_empty() { look.placeholder } else { "" };
        self.filter.draw(screen, placeholder, look.wrong_character, self.has_focus, parts.filter);
        screen.add_target(parts.filter, Target::Field(0));
        let notice =
            screen.context.services.notices.shown().map(|it| (it.text.clone(), Role::Accent));
        if let Some((text, role)) = notice.or(look.status) {
            screen.line(&mut parts.status, text, role);
        }
        self.draw_list(screen, parts.list, parts.scroll_bar);
        if items == 0 {
            screen.paragraph(&mut parts.list, look.if_empty, Role::Muted);
        }

        screen.line(&mut parts.preview_title, look.preview_title, Role::Accent);
        match (&self.text_scroll, self.preview.shown(), self.preview.error()) {
            (Some(_), ..) => parts.text = parts.text.union(parts.preview.area),
            (_, Some((scene, camera)), _) => screen.scene(scene, camera, parts.preview),
            (.., Some(error)) => {
                let enter = screen.context.settings.key(Action::Confirm);
                let text = match Question::of(error) {
                    Some(Question { doubt, .. }) => format!("{doubt}: {enter} shows the choices"),
                    None => error.to_string(),
                };
                screen.paragraph(&mut parts.preview.area, &text, Role::Warning)
            }
            _ => {}
        }
        if !self.preview.is_in_use() {
            parts.text = parts.text.union(parts.preview.area);
        }
        self.draw_text(screen, &look.paragraphs, parts.text);
        screen.buttons(parts.buttons);
    }

    /// Draws the rows that are in view, after scrolling just enough to show the chosen one. Unless
    /// the mouse is in use, a heading directly above that row is brought into view too.
    fn draw_list(&self, screen: &mut Screen, mut list: Area, bar: Area) {
        let height = usize::from(list.height).max(1);
        let rows = self.rows.len();
        let heading_above = self.chosen.checked_sub(1).filter(|&row| {
            self.item_at(row).is_none() && screen.context.services.attention.pointer.is_none()
        });
        let first_needed = if self.chosen <= 1 { 0 } else { heading_above.unwrap_or(self.chosen) };
        let top = self.top.get().min(rows.saturating_sub(height)).min(first_needed);
        self.top.set(top.max((self.chosen + 1).saturating_sub(height)));
        for (index, row) in
            self.rows.iter().enumerate().skip(self.top.get()).take(list.height.into())
        {
            let mut area = take_top(&mut list, 1);
            let RowLabel { name, detail, role } = match row {
                PickerRow::Item(item) => item.label(),
                PickerRow::Heading(heading) => {
                    screen.line(&mut area, heading, Role::Strong);
                    continue;
                }
            };
            screen.add_target(area, Target::Row(index));
            let (role, detail_role) = if index == self.chosen {
                (Role::Chosen, Role::Chosen)
            } else {
                (role, Role::Muted)
            };
            let room = usize::from(area.width).saturating_sub(2);
            // Drawing a line uses up its area, so it is given a copy.
            screen.line(&mut { area }, format!(" {:<room$} ", shortened(&name, room)), role);
            if width(&name) + width(&detail) < room {
                let right = take_right(&mut area, width(&detail) as u16 + 1);
                screen.render(Line::from(screen.palette.span(detail, detail_role)), right);
            }
        }
        screen.scroll_bar(bar, self.top.get(), rows);
    }

    fn draw_text(&self, screen: &mut Screen, paragraphs: &[Message], mut area: Area) {
        let mut lines: Vec<Message> = Vec::new();
        for (text, role) in paragraphs {
            lines.extend(wrapped(text, area.width.into()).into_iter().map(|line| (line, *role)));
        }
        let furthest = lines.len().saturating_sub(area.height.into());
        let scroll = self.text_scroll.as_ref().map_or(0, |scroll| scroll.get().min(furthest));
        self.text_scroll.iter().for_each(|limited| limited.set(scroll));
        for (line, role) in &lines[scroll..] {
            let is_cut_off = area.height == 1 && scroll < furthest;
            screen.line(
                &mut area,
                if is_cut_off { format!("{line}…") } else { line.clone() },
                *role,
            );
        }
    }
}
