//! Editing the name, the author and the comments of a pattern, one line at a time.

use lifeboard::life::Description;

use crate::collection::{self, SearchText};
use crate::dashboard::context::{Context, Input, Layer, Response, Screen};
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::offer::{CLOSE, Offer, button, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Field, Item, Picker, PickerEvent, PickerText, Prompt, RowLabel};

const MOST_COMMENTS_LISTED: usize = 2000;

struct DescriptionEditor {
    picker: Picker<DescriptionLine>,
    /// The description that the list was made from. Setting it to `None` makes the next update
    /// build the list again.
    listed: Option<Description>,
}

#[derive(Clone)]
struct DescriptionLine {
    kind: DescriptionPart,
    text: String,
}

/// Which part of the description a row stands for. The numbers are indices into the description's
/// comments, and `Author(None)` means that no comment names an author yet.
#[derive(Clone, Copy, PartialEq)]
enum DescriptionPart {
    Name,
    Author(Option<usize>),
    Comment(usize),
    NewComment,
}

pub fn open(context: &mut Context) {
    context.workspace.document.pause();
    context
        .services
        .open(DescriptionEditor { picker: Picker::new(Field::default()), listed: None });
}

impl Layer for DescriptionEditor {
    fn key_context(&self) -> KeyContext {
        KeyContext::Text
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        let paging = unshown(&[Action::PageUp, Action::PageDown]);
        vec![
            hint(&[Action::Previous, Action::Next], "choose"),
            button(&[Action::Confirm], "Change it"),
            paging,
            CLOSE,
        ]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match (self.picker.handle(input, context), self.picker.chosen()) {
            (PickerEvent::Filter, _) => self.listed = None,
            (PickerEvent::Action(Action::Confirm), Some(line)) => {
                context.services.open(line.prompt())
            }
            (PickerEvent::Action(Action::Cancel), _) => return Response::Close,
            _ => {}
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        let description = context.timeline().run().description();
        if self.listed.as_ref() != Some(&description) {
            let lines = DescriptionLine::all_of(&description);
            let texts =
                Vec::from_iter(lines.iter().map(|it| {
                    SearchText::new([it.heading()].into_iter(), [&*it.text].into_iter())
                }));
            let found = collection::search(self.picker.filter.text(), &Vec::from_iter(&texts));
            self.picker.set_items(found.into_iter().map(|at| lines[at].clone()).collect(), 0);
            self.listed = Some(description);
        }
        true
    }

    fn draw(&self, screen: &mut Screen) {
        let chosen = self.picker.chosen();
        let look = PickerText {
            title: "Name and comments".into(),
            placeholder: "These are saved with the pattern. Choose a line to change it.",
            if_empty: "No line has those words.",
            preview_title: chosen.map(|it| it.heading().into()).unwrap_or_default(),
            paragraphs: chosen.map(|it| (it.text.clone(), Role::Text)).into_iter().collect(),
            ..PickerText::default()
        };
        self.picker.draw(screen, look);
    }
}

impl DescriptionLine {
    /// Returns the rows of the list: the name, the author, the other comments, and a row for adding
    /// a comment.
    fn all_of(description: &Description) -> Vec<Self> {
        let line = |kind, text: &str| Self { kind, text: text.to_owned() };
        let comments = || description.comments().enumerate().take(MOST_COMMENTS_LISTED);
        let (author_at, author) = comments()
            .find_map(|(at, it)| Some((at, it.strip_prefix(Description::AUTHOR)?)))
            .unzip();
        let others = comments()
            .filter(|(at, _)| Some(*at) != author_at)
            .map(|(at, it)| line(DescriptionPart::Comment(at), it));
        [
            line(DescriptionPart::Name, description.name().unwrap_or_default()),
            line(DescriptionPart::Author(author_at), author.unwrap_or_default()),
        ]
        .into_iter()
        .chain(others)
        .chain([line(DescriptionPart::NewComment, "")])
        .collect()
    }

    fn prompt(&self) -> Prompt {
        let kind = self.kind;
        Prompt::new(kind.title(), &self.text, "An empty line removes it.", move |context, text| {
            context.annotate(|run| run.describe_as(kind.changed(&run.description(), text)));
            Ok(())
        })
    }
}

impl DescriptionPart {
    fn title(self) -> &'static str {
        match self {
            Self::Name => "Name",
            Self::Author(_) => "Author",
            Self::Comment(_) | Self::NewComment => "Comments",
        }
    }

    /// Returns a copy of `old` in which this part has been replaced by `text`. An empty text
    /// removes the part.
    fn changed(self, old: &Description, text: &str) -> Description {
        let mut comments: Vec<String> = old.comments().map(str::to_owned).collect();
        // `replaced` is the range of comments to take out, and `prefix` starts the comment that
        // goes there. The name is not a comment, so it has an empty range and no prefix.
        let (replaced, prefix) = match self {
            Self::Name => (0..0, None),
            Self::Author(at) => (at.map_or(0..0, |at| at..at + 1), Some(Description::AUTHOR)),
            Self::Comment(at) => (at..at + 1, Some("")),
            Self::NewComment => (comments.len()..comments.len(), Some("")),
        };
        comments.splice(
            replaced,
            prefix.filter(|_| !text.is_empty()).map(|prefix| format!("{prefix}{text}")),
        );
        Description::new(if self == Self::Name { Some(text) } else { old.name() }, comments)
    }
}

/// Rows are equal if they stand for the same part, whatever their text, so that a row stays chosen
/// after it has been edited. The author's row is the same row whichever comment holds the author.
impl PartialEq for DescriptionLine {
    fn eq(&self, other: &Self) -> bool {
        matches!((self.kind, other.kind), (DescriptionPart::Author(_), DescriptionPart::Author(_)))
            || self.kind == other.kind
    }
}

impl Item for DescriptionLine {
    const COLUMNS: u16 = 40;

    fn label(&self) -> RowLabel {
        let (name, role) = match self.kind {
            DescriptionPart::NewComment => ("Add a comment", Role::Accent),
            DescriptionPart::Name | DescriptionPart::Author(_) if self.text.is_empty() => {
                ("None yet", Role::Muted)
            }
            _ => (&*self.text, Role::Text),
        };
        RowLabel { name: name.into(), detail: String::new(), role }
    }

    fn heading(&self) -> &str {
        self.kind.title()
    }
}
