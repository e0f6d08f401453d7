//! Tables whose columns have names, such as `x,y,alive`. An array of objects is such a table too.

use super::pairs::Listed;
use crate::format::coordinate;
use crate::format::options::ReadAs;
use crate::format::source::Source;
use crate::format::values::{cell_state, unquoted};
use crate::life::text::{name_key, quoted};
use crate::life::{Point, Result, Rule};

/// What a column holds, going by its name.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    X,
    Y,
    State,
    /// For how long a cell has lived, which is 0 for a dead one.
    Age,
    /// A column that only numbers the records or remarks on them, and is passed over. pandas writes
    /// one with no name.
    Aside,
    Unknown,
}

impl Column {
    fn named(name: &str) -> Self {
        // One word such as `pos` or `index` is taken off either end of the name, so that `pos_x`
        // and `RowIndex` are understood.
        let key = name_key(name);
        let without = |word: &&str| {
            key.strip_prefix(word).or(key.strip_suffix(word)).filter(|rest| !rest.is_empty())
        };
        let bare = ["position", "pos", "coordinate", "coord", "cell", "index", "idx"]
            .iter()
            .find_map(without);
        match bare.unwrap_or(&key) {
            "x" | "c" | "col" | "column" => Self::X,
            "y" | "r" | "row" => Self::Y,
            "alive" | "isalive" | "live" | "state" | "status" | "value" => Self::State,
            "age" => Self::Age,
            "" | "id" | "index" | "name" | "label" => Self::Aside,
            "note" | "notes" | "remark" | "remarks" | "comment" | "comments" => Self::Aside,
            _ => Self::Unknown,
        }
    }
}

/// The columns of a table from left to right, each with its name as it was written.
pub struct Columns<'a>(Vec<(Column, &'a str)>);

impl<'a> Columns<'a> {
    /// Returns the columns that have these `names`. Returns `None` unless there is exactly one for
    /// x, exactly one for y, and at most one for the state or the age.
    pub fn named(names: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut columns: Vec<_> = names.map(|name| (Column::named(name), unquoted(name))).collect();
        while columns.pop_if(|(_, name)| name.is_empty()).is_some() {}
        let count = |wanted| columns.iter().filter(|(column, _)| *column == wanted).count();
        (count(Column::X) == 1
            && count(Column::Y) == 1
            && count(Column::State) + count(Column::Age) <= 1)
            .then_some(Self(columns))
    }

    pub fn are_all_known(&self) -> bool {
        self.position(Column::Unknown).is_none()
    }

    pub fn are_only_x_and_y(&self) -> bool {
        self.0.len() == 2
    }

    pub fn is_y_first(&self) -> bool {
        self.position(Column::Y) < self.position(Column::X)
    }

    fn position(&self, wanted: Column) -> Option<usize> {
        self.0.iter().position(|(column, _)| *column == wanted)
    }

    /// Reads the cells of a table. Each record is the text of a row, and its fields in the order of
    /// the columns. It asks about a column that is unknown, and about a state that `rule` lacks.
    pub fn read(
        &self,
        source: Source,
        records: impl Iterator<Item = (&'a str, Vec<&'a str>)>,
        rule: Option<&Rule>,
    ) -> Result<Listed> {
        let states = rule.map_or(2, Rule::states);
        let (mut pen, mut entries) = (source.state_pen(states), 0);
        if let Some(&(_, name)) = self.0.iter().find(|(column, _)| *column == Column::Unknown) {
            let doubt = format!("the column {} may say which cells are meant", quoted(name));
            source.confirm(name, &doubt, ReadAs::Coords, "the cells of every row")?;
        }
        for (record, fields) in records {
            if fields.len() < self.0.len() || fields[self.0.len()..].iter().any(|it| !it.is_empty())
            {
                let cause = format!(
                    "the table has {} columns, and this has {}",
                    self.0.len(),
                    fields.len()
                );
                return Err(source.fault(record, cause));
            }
            let field = |column| self.position(column).map(|at| unquoted(fields[at]));
            let [x, y] = [Column::X, Column::Y]
                .map(|it| coordinate(source.text, field(it).unwrap_or(record)));
            let number = |text: &str| {
                let cause = || format!("expected 0, 1, true or false, not {}", quoted(text));
                cell_state(text).ok_or_else(|| source.fault(text, cause()))
            };
            let state = match (field(Column::State), field(Column::Age)) {
                (Some(state), _) if number(state)? < states.into() => number(state)? as u8,
                (Some(state), _) => {
                    let doubt = "the rule has no such state, so it may be the wrong --rule";
                    source.confirm(
                        state,
                        doubt,
                        ReadAs::Coords,
                        "every such cell as a live one",
                    )?;
                    1
                }
                (_, Some(age)) => u8::from(number(age)? > 0),
                (None, None) => 1,
            };
            let placed = Point::new(x?, y?).within_limits().and_then(|cell| pen.start_block(cell));
            placed
                .and_then(|()| pen.run(state, 1))
                .map_err(|error| error.at_part(source.text, record))?;
            entries += u128::from(state > 0);
        }
        Ok(Listed { cells: pen.finish()?, entries, is_y_first: self.is_y_first() })
    }
}
