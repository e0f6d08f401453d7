//! Tables whose columns have names, such as `x,y,alive`. An array of objects is such a table too.

use super::pairs::Listed;
use crate::format::column_names::{Column, Columns};
use crate::format::coordinate;
use crate::format::options::ReadAs;
use crate::format::source::Source;
use crate::format::values::{cell_state, unquoted};
use crate::life::text::quoted;
use crate::life::{Point, Result, Rule};

impl<'a> Columns<'a> {
    /// Reads the cells of a table. Each record is the text of a row, and its fields in the order of
    /// the columns. It asks about a column that is unknown, and about a state that `rule` lacks.
    pub fn read(
        &self,
        source: Source,
        records: impl Iterator<Item = (&'a str, Vec<&'a str>)>,
        rule: Option<&Rule>,
    ) -> Result<Listed> {
        let states = rule.map_or(2, Rule::states);
        let mut pen = source.state_pen(states);
        let mut entries = 0;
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
