//! Understands the line that names the columns of a table, such as `x,y,alive`.

use super::looks::is_comment;
use super::values::unquoted;
use crate::life::text::name_key;

pub const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// What a column holds, going by its name.
#[derive(Clone, Copy, PartialEq)]
pub enum Column {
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
pub struct Columns<'a>(pub Vec<(Column, &'a str)>);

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

    pub fn position(&self, wanted: Column) -> Option<usize> {
        self.0.iter().position(|(column, _)| *column == wanted)
    }
}

/// Returns whether a line says that each cell is given as `(y, x)` or `(row, col)`.
pub fn says_y_comes_first(line: &str) -> bool {
    let is_one_of = |word: Option<&str>, names: &[&str]| {
        names.iter().any(|name| word.is_some_and(|it| it.eq_ignore_ascii_case(name)))
    };
    let is_no_letter = |c: char| !c.is_alphabetic();
    let parts = line.split(',').map(str::trim);
    // This looks for a comma with one of `first` just before it and one of `second` just after it.
    let names = |first: &[&str], second: &[&str]| {
        parts.clone().zip(parts.clone().skip(1)).any(|(before, after)| {
            is_one_of(before.rsplit(is_no_letter).next(), first)
                && is_one_of(after.split(is_no_letter).next(), second)
        })
    };
    !names(&["x"], &["y"])
        && (names(&["y"], &["x"]) || names(&["row", "r"], &["col", "column", "c"]))
}

/// Returns whether it is the heading of a table of cells, and would be needed to read them. A
/// comment such as `# x, y` or `# (row, col)` is not, since pairs are read as it says anyway.
pub fn names_other_columns(line: &str) -> bool {
    columns_in(line).is_some_and(|columns| {
        !is_comment(line)
            || !columns.are_only_x_and_y()
            || columns.is_y_first() != says_y_comes_first(line)
    })
}

/// Returns the columns that `line` names. It may be a comment, since numpy writes the names so. If
/// it is a comment, or only blanks separate its words, every name must be a known one, or else the
/// line is taken for a sentence.
pub fn columns_in(line: &str) -> Option<Columns<'_>> {
    let columns = Columns::named(fields(line.trim_start_matches(['#', ' '])).into_iter())?;
    let may_have_others = line.contains(SEPARATORS) && !is_comment(line);
    Some(columns).filter(|columns| may_have_others || columns.are_all_known())
}

/// Splits a line at the first of `SEPARATORS` that it has, or else at blanks.
pub fn fields(line: &str) -> Vec<&str> {
    match SEPARATORS.into_iter().find(|separator| line.contains(*separator)) {
        Some(separator) => line.split(separator).map(str::trim).collect(),
        None => line.split_whitespace().collect(),
    }
}
