//! Makes the manual's page of keys from the key table, and checks that the page is up to date.

use std::fmt::Write;

use super::table::TABLE;
use super::{Binding, KeyContext};

const INTRODUCTION: &str = "\
# Keys

These are all the actions of the dashboard, with their default keys. An action with no key is in
the menu, which `:` opens. To change a key, give the action's name under `[keys]` in the
[config](settings.md#write-a-config). A key may do different things in different places.

<!-- This page is made from the key table by `INSTA_UPDATE=always cargo test key_page`. -->
";

const PLACES: [(KeyContext, &str); 6] = [
    (KeyContext::Board, "board"),
    (KeyContext::Edit, "drawing"),
    (KeyContext::Stamp, "stamp"),
    (KeyContext::Play, "playing"),
    (KeyContext::Text, "typing"),
    (KeyContext::List, "lists"),
];

fn row(binding: &Binding) -> String {
    let keys = Vec::from_iter(binding.keys.split_whitespace().map(|key| format!("`{key}`")));
    let places = PLACES.iter().filter(|(context, _)| binding.works_in(*context));
    let places = match Vec::from_iter(places.map(|(_, name)| *name)) {
        all if all.len() == PLACES.len() => "anywhere".to_owned(),
        most if most.len() == PLACES.len() - 1 && !binding.works_in(KeyContext::Text) => {
            "anywhere but typing".to_owned()
        }
        some => some.join(", "),
    };
    let Binding { title, name, .. } = binding;
    let about = binding.about.replace('|', "\\|");
    format!("| {} | {title} | {about} | {places} | `{name}` |\n", keys.join(" "))
}

#[test]
fn the_manual_lists_the_keys_of_the_table() {
    let mut page = INTRODUCTION.to_owned();
    for (heading, bindings) in TABLE {
        writeln!(page, "\n## {heading}\n").unwrap();
        page += "| Keys | Action | What it does | Where | Name in the config |\n";
        page += "|---|---|---|---|---|\n";
        page.extend(bindings.iter().map(row));
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    if std::env::var("INSTA_UPDATE").is_ok_and(|value| value == "always") {
        std::fs::write(path, &page).unwrap();
    }
    let is_up_to_date = std::fs::read_to_string(path).unwrap().lines().eq(page.lines());
    assert!(is_up_to_date, "run `INSTA_UPDATE=always cargo test key_page` to rewrite {path}");
}
