//! Says which key does what, once the user's config has been applied to the key table.

use lifeboard::life::{Error, Result, one_of};

use super::{Action, Binding, Direction, Key, KeyContext, bindings};
use crate::config::Located;

/// The key table with the user's changes.
pub struct Keymap(Vec<(&'static Binding, Vec<Key>)>);

impl Keymap {
    /// Applies `changes` to the default keys. Each change is the name of an action and the keys
    /// that replace all of its own. Fails on an unknown action or key, and on a clash.
    pub fn new(changes: &[Located<(String, Vec<String>)>]) -> Result<Self> {
        let defaults = bindings().map(|binding| {
            Ok((binding, binding.keys.split_whitespace().map(str::parse).collect::<Result<_>>()?))
        });
        let mut keymap = Self(defaults.collect::<Result<_>>()?);
        let names: Vec<(&str, usize)> = bindings().map(|binding| binding.name).zip(0..).collect();
        let mut changed = Vec::new();
        for change in changes {
            let (name, keys) = &change.value;
            let index = one_of(name, &names)
                .map_err(|error| change.blame(Error::invalid(format!("the action {error}"))))?;
            keymap.0[index].1 = keys
                .iter()
                .map(|key| key.parse())
                .collect::<Result<_>>()
                .map_err(|error| change.blame(error))?;
            changed.push((change, index));
        }
        // Clashes are looked for only after all the changes, so that two actions can swap keys.
        changed.iter().try_for_each(|(change, index)| {
            keymap.check(*index).map_err(|error| change.blame(error))
        })?;
        // If two actions have the same key in a spare context, the earlier one wins. So the actions
        // that the user has changed are moved to the front (`false` sorts before `true`).
        keymap.0.sort_by_key(|(binding, _)| {
            changed.iter().all(|(_, index)| names[*index].0 != binding.name)
        });
        Ok(keymap.without_yielded_keys())
    }

    /// Drops each key that another action wins in all of its own action's main contexts, so that
    /// the help does not list it. That happens when the user gives a default key another meaning.
    fn without_yielded_keys(&self) -> Self {
        let still_bound = |(binding, keys): &(&'static Binding, Vec<Key>)| {
            let is_live = |&key: &Key| {
                let mut contexts = binding.own_contexts().iter();
                contexts.any(|&context| self.action(key, context) == Some(binding.action))
            };
            (*binding, keys.iter().copied().filter(is_live).collect())
        };
        Self(self.0.iter().map(still_bound).collect())
    }

    /// Fails if the action at `index` has a key that it can't have: one that another action has in
    /// the same context (spare contexts give way, and so don't count), Ctrl-C, or a plain character
    /// for an action that must work while the user types.
    fn check(&self, index: usize) -> Result<()> {
        let (binding, keys) = &self.0[index];
        let contexts = binding.own_contexts();
        for &key in keys {
            let clashes = |(other, keys): &&(&Binding, Vec<Key>)| {
                other.action != binding.action
                    && keys.contains(&key)
                    && other.contexts.iter().any(|context| contexts.contains(context))
            };
            let problem = match self.0.iter().find(clashes) {
                Some((other, _)) => format!(
                    "it clashes with `{0}`. Give `{0}` another key, or none with []",
                    other.name
                ),
                None if key == Key::INTERRUPT && binding.action != Action::Quit => {
                    "it always quits".into()
                }
                None if key.is_text()
                    && (binding.contexts.contains(&KeyContext::Text)
                        || contexts == [KeyContext::Text]) =>
                {
                    "that works in boxes, where characters are text".into()
                }
                None => continue,
            };
            return Err(Error::invalid(format!(
                "`{}` can't have the key `{key}`: {problem}",
                binding.name
            )));
        }
        Ok(())
    }

    /// Returns what `key` does in `context`. An action that has the context among its `contexts`
    /// wins over one that has it among its `fallback_contexts`.
    pub fn action(&self, key: Key, context: KeyContext) -> Option<Action> {
        if key == Key::INTERRUPT {
            return Some(Action::Quit);
        } else if context == KeyContext::Text && key.is_text() {
            return None;
        }
        let bound =
            || self.0.iter().filter(|(_, keys)| keys.contains(&key)).map(|(binding, _)| binding);
        let found = bound()
            .find(|binding| binding.contexts.contains(&context))
            .or_else(|| bound().find(|binding| binding.fallback_contexts.contains(&context)));
        found.map(|binding| binding.action)
    }

    /// Returns the first key that does `action` in `context`.
    pub fn key_in(&self, action: Action, context: KeyContext) -> Option<Key> {
        self.keys(action).iter().copied().find(|&key| self.action(key, context) == Some(action))
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        self.0.iter().find(|(binding, _)| binding.action == action).map_or(&[], |(_, keys)| keys)
    }

    /// Returns the `nth` keys of an action's four directions as one word, such as `arrows` or
    /// `hjkl`.
    pub fn directions(&self, action: fn(Direction) -> Action, nth: usize) -> Option<String> {
        let key = |direction| self.keys(action(direction)).get(nth).map(Key::to_string);
        let keys: Vec<String> = Direction::ALL.into_iter().map(key).collect::<Option<_>>()?;
        Some(match keys.join(" ").as_str() {
            "left down up right" => "arrows".into(),
            "shift-left shift-down shift-up shift-right" => "shift-arrows".into(),
            _ if keys.iter().all(|key| key.chars().count() == 1) => keys.concat(),
            keys => keys.into(),
        })
    }

    /// Returns the action's first key, for a hint.
    pub fn label(&self, action: Action) -> String {
        self.keys(action).first().map_or_else(|| "(no key)".into(), Key::to_string)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::{SAMPLE, Settings};

    fn keymap(config: &str) -> Result<Keymap> {
        Keymap::new(&Settings::parse(config, "my.toml".as_ref())?.keys)
    }

    #[test]
    fn the_default_keys_do_not_clash() {
        let keymap = keymap("").unwrap();
        assert_eq!((0..keymap.0.len()).try_for_each(|index| keymap.check(index)), Ok(()));
    }

    #[test]
    fn the_sample_config_lists_every_action_with_its_default_keys() {
        let (_, listed) = SAMPLE.split_once("[keys]").unwrap();
        let uncommented =
            Settings::parse(&format!("[keys]{}", listed.replace("\n# ", "\n")), "".as_ref())
                .unwrap();
        for binding in bindings() {
            let listed = uncommented.keys.iter().find(|change| change.value.0 == binding.name);
            assert_eq!(
                listed.map(|change| change.value.1.join(" ")).as_deref(),
                Some(binding.keys),
                "{}",
                binding.name
            );
        }
    }

    #[test]
    fn keys_can_be_swapped_and_spelt_in_several_ways() {
        let keymap = keymap("[keys]\nquit = ['n', 'Ctrl+X', 'shift-w']\nstep = 'q'").unwrap();
        let action = |key: &str| keymap.action(key.parse().unwrap(), KeyContext::Board);
        assert_eq!(
            ["n", "ctrl-x", "W", "q", "."].map(action),
            [Some(Action::Quit), Some(Action::Quit), Some(Action::Quit), Some(Action::Step), None]
        );
    }

    #[test]
    fn a_users_key_beats_a_newer_default() {
        let keymap = keymap("[keys]\nstamp_again = 'n'\nnext = 'pagedown'\npen = 'i'").unwrap();
        let action = |key: &str, context| keymap.action(key.parse().unwrap(), context);
        assert_eq!(action("n", KeyContext::Stamp), Some(Action::StampAgain));
        assert_eq!(keymap.key_in(Action::Step, KeyContext::Stamp), ".".parse().ok());
        assert_eq!(
            (action("i", KeyContext::Edit), action("i", KeyContext::Board)),
            (Some(Action::Pen), Some(Action::About))
        );
        assert_eq!(
            (action("pagedown", KeyContext::Text), keymap.keys(Action::PageDown)),
            (Some(Action::Next), &[][..])
        );
    }

    #[test]
    fn a_users_key_beats_a_default_that_is_later_than_its_action() {
        let keymap = keymap("[keys]\nhunt = 'm'").unwrap();
        assert_eq!(keymap.action("m".parse().unwrap(), KeyContext::Board), Some(Action::Hunt));
    }

    #[test]
    fn a_clash_or_a_wrong_name_is_reported_with_its_line() {
        for (line, message) in [
            ("quit = 'n'", "`quit` can't have the key `n`: it clashes with `step`"),
            ("page_up = 'up'", "it clashes with `previous`"),
            ("cancel = 'w'", "where characters are text"),
            ("leave = 'w'", "the action `leave` is not one of run_or_pause, step,"),
            ("quit = 'hyper-q'", "`hyper-q` is not a key"),
        ] {
            let error = keymap(&format!("[keys]\n{line}")).err().unwrap().to_string();
            assert!(error.starts_with("my.toml: line 2") && error.contains(message), "{error}");
        }
    }
}
