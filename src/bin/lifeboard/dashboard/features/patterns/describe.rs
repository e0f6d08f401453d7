//! What is said of the chosen pattern, beside its preview.

use lifeboard::life::count::counted;
use lifeboard::life::{Rule, Space};
use lifeboard::seed::Start;

use super::PatternChoice;
use crate::collection::PatternFile;
use crate::dashboard::context::Message;
use crate::dashboard::document::ShownFate;
use crate::dashboard::render::Role;

/// A comment line that is at least this long was probably wrapped to fit its file. The next line is
/// joined on to it, unless it ends in a full stop or is a single word.
const FULL_LINE: usize = 55;

/// Returns a title and some paragraphs. `start` is the pattern, once it has been loaded.
pub fn describe(
    choice: &PatternChoice,
    start: Option<&Start>,
    fate: ShownFate,
) -> (String, Vec<Message>) {
    let first = start.map(|start| &start.snapshot);
    let cells = first.map(|first| counted(first.board.population(), "cell"));
    let (title, paragraphs) = match choice {
        PatternChoice::BuiltIn(entry) if let Some(secret) = fate.secret_of_another_pattern() => {
            (entry.name.to_owned(), vec![secret.to_owned()])
        }
        PatternChoice::BuiltIn(entry) => {
            (format!("{}: {}", entry.name, entry.behaviour), vec![entry.about.to_owned()])
        }
        PatternChoice::File(file) => {
            let name = file.description.name().unwrap_or(&file.file_name).to_owned();
            let rule = first.map(|it| &it.rule).filter(|&rule| *rule != Rule::conway());
            let space = first.map(|it| it.board.space()).filter(|&space| space != Space::Plane);
            let facts =
                [Some(name), cells, rule.map(Rule::to_string), space.map(|it| it.to_string())];
            (Vec::from_iter(facts.into_iter().flatten()).join(", "), paragraphs(file))
        }
    };
    let note =
        start.and_then(|start| start.notes.first()).map(|it| (it.to_string(), Role::Warning));
    (title, note.into_iter().chain(paragraphs.into_iter().map(|text| (text, Role::Text))).collect())
}

/// Returns the file's comments, with wrapped lines joined into paragraphs, and then its path.
fn paragraphs(file: &PatternFile) -> Vec<String> {
    let mut paragraphs = Vec::<String>::new();
    let mut runs_on = false;
    for line in file.description.comments() {
        match paragraphs.last_mut().filter(|_| runs_on && !line.is_empty()) {
            Some(paragraph) => paragraph.extend([" ", line]),
            None => paragraphs.push(line.to_owned()),
        }
        runs_on = line.len() >= FULL_LINE && line.contains(' ') && !line.ends_with('.');
    }
    paragraphs.extend([String::new(), file.path.display().to_string()]);
    paragraphs
}
