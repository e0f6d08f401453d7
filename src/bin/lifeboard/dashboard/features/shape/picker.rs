//! The picker of edges and size. Its one field takes a size, a kind of edge, or both. It also takes
//! the suffix with which Golly adds a bounded grid to a rule, such as `:T200,100`.

use std::time::Instant;

use lifeboard::life::{Result, Space};

use super::{board_for, change_edges_to, change_to, sample, scaled};
use crate::collection::{self, SearchText};
use crate::config::BoardChoice;
use crate::dashboard::context::{Context, Input, Layer, Response, Screen};
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::offer::{CLOSE, Offer, button, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Field, Item, Picker, PickerEvent, PickerText, RowLabel};
use crate::dashboard::wording::edges::BoardShape;

struct ShapePicker {
    picker: Picker<BoardShape>,
    /// The shape that is chosen in the list while the field has no words that name one.
    last_chosen: BoardShape,
    /// Whether the user has pressed Enter on a faulty text. Until then, a problem may only be that
    /// they have not finished.
    was_refused: bool,
}

/// What the field holds besides the words that name a kind of edge.
enum TypedSize {
    None,
    Size(BoardChoice),
    /// A suffix in Golly's notation, which gives both the size and the edges.
    Suffix(Space),
}

/// Opens the picker with the present edges chosen.
pub fn open(context: &mut Context) {
    open_with(Field::default(), BoardShape::of(context.timeline().space()), context);
}

/// Opens the picker with the size selected, to be typed over. The plane has no size, so from there
/// it leads to a bounded board.
pub fn open_for_the_size(context: &mut Context) {
    let space = context.timeline().space();
    let window = context.settings.layout.window();
    let bounded = if space == Space::Plane {
        Space::Bounded(window, context.settings.config.edges.into())
    } else {
        space
    };
    open_with(
        Field::selected(&space.extent().unwrap_or(window).to_string()),
        BoardShape::of(bounded),
        context,
    );
}

fn open_with(field: Field, shape: BoardShape, context: &mut Context) {
    let mut shapes =
        ShapePicker { picker: Picker::new(field), last_chosen: shape, was_refused: false };
    shapes.refresh(context);
    context.services.open(shapes);
}

/// Returns whether a word of the field is part of a size or a suffix. The other words filter the
/// kinds of edge.
fn is_about_the_size(word: &&str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
        || ["x", "window", "auto"].contains(&&*word.to_lowercase())
}

impl ShapePicker {
    /// Reads the size or the suffix in the field, ignoring the other words.
    fn typed_size(&self) -> Result<TypedSize> {
        let text: String =
            self.picker.filter.text().split_whitespace().filter(is_about_the_size).collect();
        match text.trim_start_matches(':') {
            "" => Ok(TypedSize::None),
            suffix
                if suffix.starts_with(char::is_alphabetic)
                    && suffix.contains(|c: char| c.is_ascii_digit()) =>
            {
                Space::from_suffix(suffix).map(TypedSize::Suffix)
            }
            size => size.parse().map(TypedSize::Size),
        }
    }

    /// Returns the board that Enter would give. Returns `None` if the words name no kind of edge.
    fn board(&self, context: &Context) -> Option<Result<BoardChoice>> {
        let shape = *self.picker.chosen()?;
        Some(self.typed_size().and_then(|numbers| match numbers {
            TypedSize::None => board_for(shape, None, context),
            TypedSize::Size(size) => board_for(shape, Some(size), context),
            TypedSize::Suffix(space) => Ok(BoardChoice::Fixed(space)),
        }))
    }

    fn refresh(&mut self, context: &Context) {
        let words = Vec::from_iter(
            self.picker.filter.text().split_whitespace().filter(|it| !is_about_the_size(it)),
        )
        .join(" ");
        let text = |shape: BoardShape| {
            SearchText::new(
                [shape.name(), shape.in_brief()].into_iter(),
                [shape.in_words()].into_iter(),
            )
        };
        let texts = BoardShape::ALL.map(text);
        let in_force = self.last_chosen;
        let (found, usual) = match self.typed_size() {
            Ok(TypedSize::Suffix(space)) => (vec![BoardShape::of(space)], in_force),
            numbers => {
                // The plane has no size, so typing a size while it is chosen chooses the torus.
                let needs_edges =
                    in_force == BoardShape::Plane && !matches!(numbers, Ok(TypedSize::None));
                let found = collection::search(&words, &texts.each_ref())
                    .into_iter()
                    .map(|at| BoardShape::ALL[at]);
                (found.collect(), if needs_edges { BoardShape::Torus } else { in_force })
            }
        };
        let usual = found.iter().position(|shape| *shape == usual && words.is_empty());
        if self.picker.set_items(found, usual.unwrap_or(0)) {
            self.preview(context);
        }
    }

    fn preview(&mut self, context: &Context) {
        self.picker.preview.is_a_sample = true;
        self.picker
            .preview
            .load(self.picker.chosen().and_then(|shape| sample(*shape, context)), context);
    }
}

impl Layer for ShapePicker {
    fn key_context(&self) -> KeyContext {
        KeyContext::Text
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        let sized = |offer: Offer| {
            offer.disabled_if(
                self.picker.chosen() == Some(&BoardShape::Plane),
                "The plane has no size.",
            )
        };
        vec![
            hint(&[Action::Previous, Action::Next], "choose"),
            button(&[Action::Confirm], "Apply"),
            sized(button(&[Action::SmallerBoard], "Smaller")),
            sized(button(&[Action::LargerBoard], "Larger")),
            unshown(&[Action::PageUp, Action::PageDown]),
            CLOSE,
        ]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        let change = self.picker.handle(input, context);
        self.was_refused &= change == PickerEvent::Nothing;
        match (change, self.board(context)) {
            (PickerEvent::Filter, _) => self.refresh(context),
            (PickerEvent::Choice, _) => {
                self.last_chosen = self.picker.chosen().copied().unwrap_or(self.last_chosen);
                self.preview(context);
            }
            (PickerEvent::Action(Action::Cancel), _) => return Response::Close,
            (PickerEvent::Action(Action::Confirm), Some(Ok(board))) => {
                match self.typed_size() {
                    Ok(TypedSize::None) => change_edges_to(board, context),
                    _ => change_to(board, context),
                }
                return Response::Close;
            }
            (PickerEvent::Action(Action::Confirm), _) => self.was_refused = true,
            // This is `SmallerBoard` or `LargerBoard`. It only writes the new size into the field.
            (PickerEvent::Action(action), Some(Ok(board))) => {
                self.picker.filter = Field::selected(
                    &scaled(board.space(context.settings.layout.window()), action, context)
                        .to_string(),
                );
                self.last_chosen = self.picker.chosen().copied().unwrap_or(self.last_chosen);
                self.refresh(context);
            }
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
        let context = screen.context;
        let chosen = self.picker.chosen().copied();
        let status = self.board(context).map(|board| {
            match board.map(|it| it.space(context.settings.layout.window())) {
                Ok(space) if space == context.timeline().space() => {
                    (format!("The board is now: {space}"), Role::Muted)
                }
                Ok(space) => (format!("The board will be: {space}"), Role::Strong),
                Err(error) => {
                    (error.to_string(), if self.was_refused { Role::Warning } else { Role::Muted })
                }
            }
        });
        let sentences = chosen.into_iter().flat_map(|shape| {
            [Some((shape.in_words(), Role::Text)), shape.frame_in_words().zip(Some(Role::Muted))]
        });
        let look = PickerText {
            title: "Edges and size".into(),
            placeholder: "Type a size such as 200x100, or window",
            if_empty: "No kind of edge goes by that word.",
            preview_title: chosen.map(BoardShape::name).unwrap_or_default().into(),
            paragraphs: sentences.flatten().map(|(text, role)| (text.into(), role)).collect(),
            status,
            ..PickerText::default()
        };
        self.picker.draw(screen, look);
    }
}

impl Item for BoardShape {
    const COLUMNS: u16 = 27;

    fn label(&self) -> RowLabel {
        RowLabel { name: self.name().into(), detail: self.in_brief().into(), role: Role::Text }
    }

    fn heading(&self) -> &'static str {
        match self {
            Self::Plane | Self::Torus | Self::Walls => "The usual ones",
            Self::Tube | Self::Strip => "Endless one way",
            _ => "Twisted",
        }
    }
}
