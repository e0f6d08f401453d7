//! Works out which command was meant, when it is misspelt or does not come first. Without this
//! check, such a word would be taken for a seed to open in the dashboard.

use std::path::Path;

use clap::Command;
use lifeboard::catalogue;
use lifeboard::life::text::quoted;

/// A word is taken for a misspelt command if it is at least this similar to the command's name. The
/// scale is from 0 to 1, and this value allows one wrong letter in three.
const LEAST_LIKENESS: f64 = 0.66;

/// Returns what to say if `words`, which follow the program's name, have a command that is misspelt
/// or does not come first.
pub fn about_the_command(program: &Command, words: &[String]) -> Option<String> {
    let takes_a_value = |flag: &str| {
        let is_it = |it: &&clap::Arg| {
            it.get_long().is_some_and(|long| flag.strip_prefix("--") == Some(long))
                || it.get_short().is_some_and(|short| flag == format!("-{short}"))
        };
        let commands = [program].into_iter().chain(program.get_subcommands());
        commands
            .flat_map(Command::get_arguments)
            .find(is_it)
            .is_some_and(|it| it.get_action().takes_values())
    };
    // A word is free if it is neither a flag nor the value of a flag.
    let is_free =
        |&at: &usize| !words[at].starts_with('-') && (at == 0 || !takes_a_value(&words[at - 1]));
    let at = (0..words.len()).find(is_free)?;
    let word = &words[at];
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&word.to_lowercase(), name);
    let names = program.get_subcommands().map(Command::get_name);
    let name = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    let is_alone = (at + 1..words.len()).find(is_free).is_none();
    // A lone word that is a path or matches a built-in pattern is left as a seed. For example,
    // `gun` is only one letter from `run`, and `runs/` may be a folder. No command has a colon, as
    // `puzzle:2` does.
    let is_a_seed = is_alone
        && (Path::new(word).exists() || !catalogue::search(word).is_empty() && word != name);
    let is_a_seed = is_a_seed || word.contains(':');
    let wants_help = words.iter().any(|it| ["-h", "--help", "help"].contains(&it.as_str()));
    if likeness(name) < LEAST_LIKENESS || is_a_seed || wants_help || (at == 0 && word == name) {
        return None;
    }
    let others = words[at + 1..].iter().chain(&words[..at]).map(String::as_str);
    let meant = shlex::try_join([program.get_name(), name].into_iter().chain(others)).ok()?;
    Some(match word == name {
        true => format!("the command {} must come first: try `{meant}`", quoted(name)),
        false => format!("{} is no command: did you mean `{meant}`?", quoted(word)),
    })
}
