//! Each built-in pattern does what its entry says.

use super::*;
use crate::GameOfLife;
use crate::life::Rect;

#[test]
fn each_name_finds_its_own_entry_and_each_rule_has_some() {
    for entry in ENTRIES {
        assert!(std::ptr::eq(find(entry.name).unwrap(), entry), "{}", entry.name);
    }
    for (named, _) in Rule::named().skip(1) {
        assert!(
            ENTRIES.iter().filter(|entry| entry.rule == Some(named.name)).count() >= 2,
            "{}",
            named.name
        );
    }
}

/// Returns the part with this name, and the part with its input.
pub(crate) fn with_its_input(name: &str) -> (Pattern, Pattern) {
    let entry = find(name).unwrap();
    let part = entry.pattern();
    let both = part.union(&entry.input.unwrap().parse().unwrap());
    (part, both)
}

#[test]
fn each_conduit_gives_a_herschel_and_is_whole_again() {
    let herschel = Pattern::built_in("Herschel").unwrap().canonical();
    for (name, generations, place) in [
        ("R64", 64, Rect::new(1, 9, 4, 3)),
        ("Fx77", 77, Rect::new(16, -8, 3, 4)),
        ("syringe", 127, Rect::new(12, -5, 3, 4)),
    ] {
        let (part, both) = with_its_input(name);
        let later = both.advanced(generations).unwrap();
        let output = later.cropped(place);
        assert_eq!(output.canonical(), herschel, "{name}");
        // Only gliders may be left beside it, and those have flown far by then.
        let in_the_end = later.difference(&output).advanced(400).unwrap();
        assert_eq!(in_the_end.cropped(Rect::centred(80, 80)), part, "{name}");
    }
}

#[test]
fn every_built_in_pattern_does_what_it_says() {
    for BuiltInPattern { name, behaviour, rule, input, .. } in ENTRIES {
        let pattern = Pattern::built_in(name).unwrap();
        let mut game = GameOfLife::from_pattern(&pattern).unwrap();
        if let Replicator { period } = *behaviour {
            game.advance(period).unwrap();
            let copies = pattern.moved(-2, -2).unwrap().union(&pattern.moved(2, 2).unwrap());
            assert_eq!(game.to_pattern().cells, copies.cells);
            continue;
        }
        if let Spreader { population } = *behaviour {
            let mut game = GameOfLife::from_pattern(&pattern).unwrap();
            game.advance(100).unwrap();
            assert!(game.population() == population && population > pattern.population(), "{name}");
            continue;
        }
        let analysis = game.analyze(30_000).unwrap();
        let verdict = analysis.to_string().to_lowercase();
        match *behaviour {
            Methuselah { lifespan } => {
                assert_eq!(analysis.settled_at(), Some(lifespan), "{name}")
            }
            Gun { period } | Puffer { period } | Rake { period } => {
                assert!(verdict.starts_with(&behaviour.to_string()), "{name}: {verdict}");
                assert_eq!(analysis.period(), Some(period), "{name}");
            }
            // The census counts the pieces of a bakery, and of a part of a circuit, apart.
            _ if rule.is_some() || input.is_some() || *name == "bakery" => {
                assert_eq!(verdict, behaviour.to_string(), "{name}")
            }
            _ => {
                assert_eq!(verdict, behaviour.to_string(), "{name}");
                let census: Vec<_> = analysis.census().iter().map(|entry| entry.label()).collect();
                assert_eq!(census, [*name]);
                assert_eq!(analysis.facts().and_then(|facts| facts.name()), Some(*name));
            }
        }
    }
}

#[test]
fn the_snark_turns_a_glider_and_heals() {
    let snark = Pattern::built_in("Snark").unwrap();
    let glider: Pattern = "(-5,9)|(-4,9)|(-6,10)|(-4,10)|(-4,11)".parse().unwrap();
    let mut game = GameOfLife::from_pattern(&snark.union(&glider)).unwrap();
    game.advance(200).unwrap();
    let rest = game.to_pattern().cells.without(&snark.cells);
    // It came flying up and to the right, and leaves down and to the right.
    assert!(
        game.population() == snark.population() + 5
            && rest.population() == 5
            && rest.bounds().unwrap().y > 30
    );
}
