//! A picker of the cells that have lately been copied or cut. The chosen entry becomes the newest
//! on the clipboard, and floats as a stamp.

use std::time::Instant;

use lifeboard::life::count::counted;
use lifeboard::life::{Cells, Pattern, Space};
use lifeboard::seed::Placement;

use crate::dashboard::context::{Context, Input, Layer, Request, Response, Screen};
use crate::dashboard::document::BoardMaker;
use crate::dashboard::input::{Action, KeyContext, UP_AND_DOWN};
use crate::dashboard::offer::{CLOSE, Offer, button, hint};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Field, Item, Picker, PickerEvent, PickerText, RowLabel};

struct Clipboard {
    picker: Picker<Cells>,
}

pub fn open(context: &mut Context) {
    let mut clipboard = Clipboard { picker: Picker::new(Field::default()) };
    clipboard.picker.has_focus = false;
    clipboard.picker.set_items(context.workspace.clipboard.clone(), 0);
    clipboard.preview(context);
    context.services.open(clipboard);
}

impl Item for Cells {
    fn label(&self) -> RowLabel {
        let detail =
            self.bounds().map(|it| format!("{}x{}", it.width, it.height)).unwrap_or_default();
        RowLabel { name: counted(self.population(), "cell"), detail, role: Role::Text }
    }

    fn heading(&self) -> &str {
        "Newest first"
    }
}

impl Clipboard {
    fn preview(&mut self, context: &Context) {
        let rule = context.timeline().snapshot().rule.clone();
        let resources = context.settings.resources_on_the_side();
        let placement = Placement { space: Space::Plane, rule, resources, ..context.placement() };
        let maker = self
            .picker
            .chosen()
            .map(|it| BoardMaker::placing(Pattern::from(it.clone()).into(), placement));
        self.picker.preview.load(maker, context);
    }
}

impl Layer for Clipboard {
    fn key_context(&self) -> KeyContext {
        KeyContext::List
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        vec![hint(UP_AND_DOWN, "choose"), button(&[Action::Confirm], "Paste"), CLOSE]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        // So few entries need no filter.
        if matches!(input, Input::Text(_) | Input::Paste(_)) {
            return Response::Handled;
        }
        match (self.picker.handle(input, context), self.picker.chosen().cloned()) {
            (PickerEvent::Choice, _) => self.preview(context),
            (PickerEvent::Action(Action::Confirm), Some(cells)) => {
                context.put_on_the_clipboard(cells);
                context.services.request(Request::Action(Action::Paste));
                return Response::Close;
            }
            (PickerEvent::Action(Action::Cancel), _) => return Response::Close,
            _ => {}
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        self.picker.update(context);
        true
    }

    fn next_tick(&self, _: &Context) -> Option<Instant> {
        self.picker.preview.next_tick()
    }

    fn draw(&self, screen: &mut Screen) {
        let placeholder = "What you have copied or cut, in any tab.";
        self.picker.draw(
            screen,
            PickerText { title: "Clipboard".into(), placeholder, ..PickerText::default() },
        );
    }
}

#[cfg(test)]
mod tests {
    use crate::dashboard::tests::*;

    #[test]
    fn an_earlier_copy_can_be_pasted_and_is_then_the_newest() {
        let mut board = on_the_plane("block");
        board
            .press("y")
            .answer("/", "boat")
            .press("y y X Y")
            .shows("1 of 2")
            .press("down enter enter");
        assert_eq!(board.figures().1, 4);
        assert_eq!(board.press("V L enter").figures().1, 8);
    }
}
