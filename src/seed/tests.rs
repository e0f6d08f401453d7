//! Tests of how typed seeds are read, and of which universe they land in.

use super::*;
use crate::engine::Resources;
use crate::life::{Density, Edges, Rule, Space};

fn placement(torus: &str) -> Placement {
    Placement {
        asked_space: AskedSpace::default(),
        edges: Default::default(),
        asked_rule: None,
        space: Space::torus(torus.parse().unwrap()),
        gives_room: false,
        has_a_chosen_size: false,
        rule: Rule::conway(),
        window: Some(Size::clamped(60, 30)),
        soup_number: 1,
        density: Density::default(),
        resources: Resources::default(),
    }
}

fn placed(text: &str, placement: &Placement) -> String {
    match Seed::read(text, Origin::Dashboard, &Default::default())
        .and_then(|seed| placement.place(&seed))
    {
        Ok(start) => {
            format!("{} {}", start.snapshot.board.space(), start.source.unwrap_or_default())
        }
        Err(error) => error.to_string(),
    }
}

#[test]
fn edges_that_are_asked_for_refit_a_board_that_fills_the_window() {
    let asked_space = AskedSpace { edges: Some(Edges::Sphere), ..Default::default() };
    assert_eq!(placed("3o!", &Placement { asked_space, ..placement("60x30") }), "26x26 sphere 3o!");
}

#[test]
fn a_seed_lands_in_the_first_universe_that_applies() {
    let dashboard = placement("30x21");
    assert_eq!(placed("gosper_GLIDER-gun", &placement("40x9")), "40x9 torus gosper_GLIDER-gun");
    assert_eq!(placed("gosper", &dashboard), "plane gosper");
    assert_eq!(placed("3o!", &dashboard), "30x21 torus 3o!");
    assert_eq!(placed("x = 3, y = 1\n3o!", &dashboard), "plane ");
    assert_eq!(placed("x = 3, y = 1, rule = B3/S23:T8,6\n3o!", &dashboard), "8x6 torus ");
    assert_eq!(placed("soup:7", &dashboard), "30x21 torus soup:7:10x7");
    let asked = Placement {
        asked_space: AskedSpace { whole: Some(dashboard.space), ..Default::default() },
        ..dashboard
    };
    assert_eq!(placed("gosper", &asked), "the pattern is 36x9 and does not fit a 30x21 torus");
}

#[test]
fn a_wrong_seed_is_explained_as_what_it_was_meant_to_be() {
    for (text, explanation) in [
        ("glidr", "did you mean `glider`?"),
        ("nowhere/glider.rle", "nowhere/glider.rle: No such file"),
        ("soup:forty", "column 6: expected the soup's number"),
        ("(1,2", "column 5: expected `)`"),
        ("qqqqq", "try (0,1)|(1,1)|(2,1) or glider. `text:qqqqq` writes it"),
        ("Sam", "did you mean `jam`? `text:Sam` writes it in cells"),
    ] {
        assert!(
            placed(text, &placement("9x9")).contains(explanation),
            "{}",
            placed(text, &placement("9x9"))
        );
    }
}

#[test]
fn names_and_paths_complete() {
    let suggested = complete::Suggestions::for_text;
    assert_eq!(suggested("gosper gl").completion.as_deref(), Some("Gosper glider gun"));
    assert_eq!(suggested("glider").completion, None);
    let folder = tempfile::tempdir().unwrap();
    for name in ["puffer-one.rle", "puffer-two.rle"] {
        std::fs::write(folder.path().join(name), "o!").unwrap();
    }
    let typed = format!("{}/pu", folder.path().display());
    assert_eq!(suggested(&typed).completion, Some(format!("{typed}ffer-")));
    assert_eq!(suggested(&typed).candidates, ["puffer-one.rle", "puffer-two.rle"]);
}

#[test]
#[cfg(unix)]
fn a_file_opens_as_a_terminal_drops_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("it's (é).rle"), "3o!").unwrap();
    let folder = folder.path().display();
    for dropped in [
        format!("{folder}/it's (é).rle"),
        format!(r"{folder}/it\'s\ \(é\).rle "),
        format!(r"'{folder}/it'\''s (é).rle'"),
        format!("\"{folder}/it's (é).rle\""),
        format!("file://{folder}/it's%20(%C3%A9).rle\r\n"),
        format!("file://localhost{folder}/it%27s%20%28é%29.rle"),
    ] {
        for origin in [Origin::Dashboard, Origin::CommandLine] {
            let seed = Seed::read(&dropped, origin, &Default::default());
            assert!(
                matches!(seed, Ok(Seed::Pattern { pattern, .. }) if pattern.population() == 3),
                "{dropped}"
            );
        }
    }
}

#[test]
fn a_web_address_is_not_fetched() {
    for address in ["https://example.org/a.rle", "www.example.org/?rle=3o!", "example.org/a.rle"] {
        let error = Seed::read(address, Origin::Dashboard, &Default::default()).unwrap_err();
        assert!(error.to_string().contains("paste the pattern's text"), "{error}");
    }
}
