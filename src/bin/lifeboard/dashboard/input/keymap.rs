//! Says which key does what, once the user's config has been applied to the key table.

use lifeboard::life::{Error, Result, one_of};

use super::{Action, Binding, Direction, Key, KeyContext, bindings};
use crate::config::Located;

/// The key table with the user's changes.
///
/// A key that the user gives to an action wins over any default. Only in a pop-up do the keys that
/// confirm and cancel come first, so that there is always a way out of one.
pub struct Keymap(Vec<BoundKeys>);

/// An action with the keys that it has now.
struct BoundKeys {
    binding: &'static Binding,
    keys: Vec<Key>,
    /// Those of the `keys` that the user has given it, and that are not among its defaults.
    users_keys: Vec<Key>,
}

impl Keymap {
    /// Applies `changes` to the default keys. Each change is the name of an action and the keys
    /// that replace all of its own. Fails on an unknown action or key, and on a key that could
    /// never do its action.
    pub fn new(changes: &[Located<(String, Vec<String>)>]) -> Result<Self> {
        let with_its_defaults = |binding: &'static Binding| {
            let keys = binding.keys.split_whitespace().map(str::parse).collect::<Result<_>>()?;
            Ok(BoundKeys { binding, keys, users_keys: Vec::new() })
        };
        let mut keymap = Self(bindings().map(with_its_defaults).collect::<Result<_>>()?);
        let names: Vec<(&str, usize)> = bindings().map(|binding| binding.name).zip(0..).collect();
        let mut changed = Vec::new();
        for change in changes {
            let (name, keys) = &change.value;
            let index = one_of(name, &names)
                .map_err(|error| change.blame(Error::invalid(format!("the action {error}"))))?;
            let keys: Result<Vec<Key>> = keys.iter().map(|key| key.parse()).collect();
            let keys = keys.map_err(|error| change.blame(error))?;
            let bound = &mut keymap.0[index];
            bound.users_keys = keys.iter().copied().filter(|it| !bound.keys.contains(it)).collect();
            bound.keys = keys;
            changed.push((change, index));
        }
        // Keys are checked only after all the changes, so that two actions can swap theirs.
        for (change, index) in changed {
            keymap.check(&keymap.0[index]).map_err(|error| change.blame(error))?;
        }
        keymap.drop_lost_keys();
        Ok(keymap)
    }

    /// Returns whether `key` does the action of `binding` anywhere.
    fn works_anywhere(&self, key: Key, binding: &Binding) -> bool {
        binding.own_contexts().any(|context| self.action(key, context) == Some(binding.action))
    }

    /// Drops each default key that the user has given to another action, so that the help does not
    /// list it.
    fn drop_lost_keys(&mut self) {
        for index in 0..self.0.len() {
            let BoundKeys { binding, keys, .. } = &self.0[index];
            let kept = keys.iter().copied().filter(|&key| self.works_anywhere(key, binding));
            self.0[index].keys = kept.collect();
        }
    }

    /// Fails if the user has given an action a key that can't do it.
    fn check(&self, BoundKeys { binding, users_keys, .. }: &BoundKeys) -> Result<()> {
        let is_needed_in_boxes =
            binding.contexts == [KeyContext::Text] || is_a_way_out(binding.action);
        for &key in users_keys {
            let problem = if key.is_text() && is_needed_in_boxes {
                "that works in boxes, where characters are text".into()
            } else if self.works_anywhere(key, binding) {
                continue;
            } else if key == Key::INTERRUPT {
                "it always quits".into()
            } else {
                let winner = binding.contexts.iter().find_map(|&it| self.action(key, it));
                let other = winner.map_or("", |action| action.binding().name);
                format!("it clashes with `{other}`. Give `{other}` another key, or none with []")
            };
            let name = binding.name;
            return Err(Error::invalid(format!("`{name}` can't have the key `{key}`: {problem}")));
        }
        Ok(())
    }

    /// Returns what `key` does in `context`. If the user has given it to two actions, the one that
    /// works in fewer contexts wins, since the other has the key elsewhere.
    pub fn action(&self, key: Key, context: KeyContext) -> Option<Action> {
        if key == Key::INTERRUPT {
            return Some(Action::Quit);
        } else if context == KeyContext::Text && key.is_text() {
            return None;
        }
        let candidates =
            self.0.iter().filter(|it| it.keys.contains(&key) && it.binding.works_in(context));
        let winner = candidates.min_by_key(|BoundKeys { binding, users_keys, .. }| {
            let leaves_a_pop_up = context.is_for_a_pop_up() && is_a_way_out(binding.action);
            (!leaves_a_pop_up, !users_keys.contains(&key), binding.own_contexts().count())
        });
        winner.map(|it| it.binding.action)
    }

    /// Returns the first key that does `action` in `context`.
    pub fn key_in(&self, action: Action, context: KeyContext) -> Option<Key> {
        self.keys(action).iter().copied().find(|&key| self.action(key, context) == Some(action))
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        self.0.iter().find(|it| it.binding.action == action).map_or(&[], |it| &it.keys)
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

fn is_a_way_out(action: Action) -> bool {
    matches!(action, Action::Confirm | Action::Cancel)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::{Config, SAMPLE};

    fn keymap(config: &str) -> Result<Keymap> {
        Keymap::new(&Config::parse(config, "my.toml".as_ref())?.keys)
    }

    #[test]
    fn the_default_keys_do_not_clash() {
        let keymap = keymap("").unwrap();
        for binding in bindings() {
            for key in binding.keys.split_whitespace().map(|key| key.parse::<Key>().unwrap()) {
                let contexts = binding.contexts.iter().copied();
                for context in contexts.filter(|&it| it != KeyContext::Text || !key.is_text()) {
                    assert_eq!(keymap.action(key, context), Some(binding.action), "{key}");
                }
            }
        }
    }

    #[test]
    fn the_sample_config_lists_every_action_with_its_default_keys() {
        let (_, listed) = SAMPLE.split_once("[keys]").unwrap();
        let uncommented =
            Config::parse(&format!("[keys]{}", listed.replace("\n# ", "\n")), "".as_ref()).unwrap();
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
    fn a_users_key_beats_any_default_but_the_way_out_of_a_pop_up() {
        let keymap = keymap("[keys]\nquit = 'n'\nrun_or_pause = 'enter'").unwrap();
        let action = |key: &str, context| keymap.action(key.parse().unwrap(), context);
        assert_eq!(action("n", KeyContext::Board), Some(Action::Quit));
        assert_eq!(keymap.label(Action::Step), ".");
        assert_eq!(action("enter", KeyContext::Board), Some(Action::RunOrPause));
        assert_eq!(action("enter", KeyContext::List), Some(Action::Confirm));
    }

    #[test]
    fn a_clash_or_a_wrong_name_is_reported_with_its_line() {
        for (line, message) in [
            ("hunt = 'n'\nfaster = 'n'", "`hunt` can't have the key `n`: it clashes with `faster`"),
            ("page_up = 'enter'", "it clashes with `confirm`"),
            ("step = 'ctrl-c'", "it always quits"),
            ("cancel = 'w'", "where characters are text"),
            ("leave = 'w'", "the action `leave` is not one of run_or_pause, step,"),
            ("quit = 'hyper-q'", "`hyper-q` is not a key"),
        ] {
            let error = keymap(&format!("[keys]\n{line}")).err().unwrap().to_string();
            assert!(error.starts_with("my.toml: line 2") && error.contains(message), "{error}");
        }
    }
}
