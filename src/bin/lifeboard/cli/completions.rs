//! Tells a shell's completion which values to offer for each flag.

use std::any::TypeId;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command, ValueHint};
use lifeboard::life::Error;

/// A parser for a flag's value. It accepts whatever the type's `FromStr` accepts, but gives clap a
/// list of the usual spellings, for a shell to offer.
#[derive(Clone)]
pub struct Offering<T> {
    names: Vec<&'static str>,
    parse: fn(&str) -> Result<T, Error>,
}

pub fn offering<T: FromStr<Err = Error>>(
    names: impl IntoIterator<Item = &'static str>,
) -> Offering<T> {
    Offering { names: names.into_iter().collect(), parse: T::from_str }
}

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Offering<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        self.parse.parse_ref(command, flag, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
    }
}

/// Stops a shell from offering files for any value but a path. It does so by default, which is of
/// no use for a number or a rule.
pub fn offering_files_only_for_paths(command: Command) -> Command {
    let without_files = |flag: Arg| {
        let kind = flag.get_value_parser().type_id();
        let is_a_path = kind == TypeId::of::<PathBuf>() || kind == TypeId::of::<OsString>();
        let is_free_text = flag.get_action().takes_values() && !is_a_path;
        if is_free_text { flag.value_hint(ValueHint::Other) } else { flag }
    };
    command.mut_args(without_files).mut_subcommands(offering_files_only_for_paths)
}
