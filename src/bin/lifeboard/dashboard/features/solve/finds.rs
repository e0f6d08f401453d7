//! The list of what a search has found, with a preview and the facts of each.

use std::sync::{Arc, Mutex};

use lifeboard::analysis::analyze;
use lifeboard::engine::{Board, Resources, Snapshot};
use lifeboard::life::count::counted;
use lifeboard::life::{Cancel, Cells, Pattern, Rect, Result, RuleSpec};
use lifeboard::seed::Start;

use crate::collection::names::Names;
use crate::collection::{self, SearchText};
use crate::dashboard::context::{Context, Message, Screen};
use crate::dashboard::document::BoardMaker;
use crate::dashboard::jobs::lock;
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Field, Item, Picker, PickerText, RowLabel};
use crate::dashboard::wording;

/// The facts that are listed under the preview, by their labels.
const FACTS: [&str; 7] =
    ["Period", "Speed", "Cells", "Bounding box", "Heat", "Symmetry", "apgcode"];

/// A find with its facts.
#[derive(Clone)]
pub struct Find {
    pub start: Snapshot,
    pub cells: Cells,
    pub name: Option<String>,
    facts: String,
}

impl Find {
    pub fn of(
        pattern: &Pattern,
        period: u64,
        names: &Names,
        resources: &Resources,
    ) -> Result<Self> {
        let resources = &resources.with_threads(1).with_cancel(&Cancel::new());
        let RuleSpec { rule, space } = pattern.rule_spec();
        let start =
            Snapshot { board: Board::new(space, pattern.cells(), resources)?, rule, generation: 0 };
        let analysis = analyze(&start, period, resources)?;
        let all = wording::facts(&analysis, names);
        let facts = FACTS.iter().filter_map(|&label| all.iter().find(|it| it.0 == label));
        let facts: Vec<String> = facts.map(|(label, value)| format!("{label} {value}")).collect();
        let name = wording::name_of_the_whole(&analysis, names).map(str::to_owned);
        Ok(Self { start, cells: pattern.cells().clone(), name, facts: facts.join(". ") })
    }

    /// Returns its name, or else its size.
    pub fn title(&self) -> String {
        let size = |Rect { width, height, .. }| format!("{width}x{height}");
        self.name.clone().or(self.cells.bounds().map(size)).unwrap_or_default()
    }
}

impl PartialEq for Find {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}

impl Item for Find {
    const COLUMNS: u16 = 28;

    fn label(&self) -> RowLabel {
        RowLabel {
            name: self.title(),
            detail: counted(self.cells.population(), "cell"),
            role: Role::Text,
        }
    }

    fn heading(&self) -> &'static str {
        ""
    }
}

pub struct FindList {
    pub picker: Picker<Find>,
    /// All the finds so far, those with the fewest cells first.
    finds: Vec<Find>,
    /// The search adds its finds here, and each update moves them to `finds`.
    pub arriving: Arc<Mutex<Vec<Find>>>,
}

impl FindList {
    pub fn new() -> Self {
        Self { picker: Picker::new(Field::default()), finds: Vec::new(), arriving: Arc::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.finds.is_empty()
    }

    pub fn count(&self) -> u64 {
        self.finds.len() as u64
    }

    pub fn update(&mut self, context: &Context) {
        let arrived = std::mem::take(&mut *lock(&self.arriving));
        if !arrived.is_empty() {
            self.finds.extend(arrived);
            self.finds.sort_by_cached_key(|find| (find.cells.population(), find.title()));
            self.refresh(context);
        }
        self.picker.update(context);
    }

    /// Lists the finds that the filter lets through.
    pub fn refresh(&mut self, context: &Context) {
        let text =
            |it: &Find| SearchText::new(it.name.as_deref().into_iter(), [&*it.facts].into_iter());
        let texts: Vec<SearchText> = self.finds.iter().map(text).collect();
        let mut found = collection::search(self.picker.filter.text(), &Vec::from_iter(&texts));
        found.sort_unstable();
        if self.picker.set_items(found.into_iter().map(|at| self.finds[at].clone()).collect(), 0) {
            self.preview(context);
        }
    }

    pub fn preview(&mut self, context: &Context) {
        let start = self.picker.chosen().map(|find| Start::bare(find.start.clone()));
        self.picker.preview.load(start.map(|start| BoardMaker::making(|_| Ok(start))), context);
    }

    pub fn draw(&self, screen: &mut Screen, status: Message) {
        let chosen = self.picker.chosen();
        let look = PickerText {
            title: "Finds".into(),
            placeholder: "Type a name or a fact to narrow the list",
            status: Some(status),
            preview_title: chosen.map(Find::title).unwrap_or_default(),
            paragraphs: chosen.map(|find| (find.facts.clone(), Role::Text)).into_iter().collect(),
            if_empty: "No find has those words.",
            ..PickerText::default()
        };
        self.picker.draw(screen, look);
    }
}
