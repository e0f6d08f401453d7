//! Checks what the guide to the library says against plain sets of cells, for many random patterns.

use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};

use lifeboard::{Cancel, ErrorKind, Fate, GameOfLife, Haul, ImageStyle, Pattern, Rect, Resources};

type Cells = BTreeSet<(i64, i64, u8)>;

fn cells_of(pattern: &Pattern) -> Cells {
    pattern.cells_with_states().collect()
}

/// Returns a soup off the origin, after a few generations under `rule`.
fn soup(number: u64, rule: &str) -> Pattern {
    let mut soup = Pattern::soup(number, 12, 9, 0.4).unwrap().moved(number as i64, -3).unwrap();
    soup.set_rule(rule.parse().unwrap());
    soup.advanced(2).unwrap()
}

const RULES: [&str; 5] = ["Life", "Star Wars", "LifeHistory", "B2/S34H", "R2,C2,S5-9,B7-8"];

#[test]
fn the_algebra_is_that_of_sets_and_keeps_the_states() {
    for (number, rule) in (0..20).zip(RULES.into_iter().cycle()) {
        let one = soup(number, rule);
        let other = soup(number + 1, rule);
        let (shared, own): (Cells, Cells) =
            cells_of(&one).into_iter().partition(|&(x, y, _)| other.state(x, y) > 0);
        assert_eq!(cells_of(&one.intersection(&other)), shared);
        assert_eq!(cells_of(&one.difference(&other)), own);

        let area = Rect::new(number as i64 - 2, -5, 7, 4);
        let inside = cells_of(&one).into_iter().filter(|&(x, y, _)| area.contains((x, y)));
        assert_eq!(cells_of(&one.cropped(area)), inside.collect());
    }
}

#[test]
fn equal_patterns_hash_alike_however_they_were_made() {
    let hasher = RandomState::new();
    for (number, rule) in (0..20).zip(RULES.into_iter().cycle()) {
        let pattern = soup(number, rule);
        let mut rebuilt = Pattern::from_states(pattern.cells_with_states()).unwrap();
        rebuilt.set_rule(rule.parse().unwrap());
        rebuilt.set_name("another name");
        let far_and_back = pattern.moved(1 << 40, 7).unwrap().moved(-1 << 40, -7).unwrap();
        for same in [rebuilt, far_and_back, pattern.to_string().parse().unwrap()] {
            assert_eq!(same, pattern);
            assert_eq!(hasher.hash_one(&same), hasher.hash_one(&pattern));
        }
    }
}

#[test]
fn the_place_the_rule_and_the_universe_tell_patterns_apart() {
    let variants = [
        "x = 1, y = 1\no!",
        "(1,0)",
        "x = 1, y = 1, rule = B36/S23\no!",
        "x = 1, y = 1, rule = B3/S23:T9,9\no!",
        "x = 1, y = 1, rule = B0/S2\no!",
        "#CXRLE Gen=1\nx = 1, y = 1, rule = B0/S2\no!",
    ];
    let patterns: HashSet<Pattern> = variants.iter().map(|text| text.parse().unwrap()).collect();
    assert_eq!(patterns.len(), variants.len());
}

#[test]
fn the_canonical_form_is_the_same_in_every_orientation_that_the_rule_treats_alike() {
    for (number, rule) in (0..20).zip(RULES.into_iter().cycle()) {
        let pattern = soup(number, rule);
        let turned = pattern.rotated().unwrap().moved(5, 17).unwrap();
        let half_turned = turned.rotated().unwrap();
        assert_eq!(half_turned.canonical(), pattern.canonical());
        for other in [turned, pattern.flipped().unwrap()] {
            assert_eq!(other.canonical() == pattern.canonical(), rule != "B2/S34H", "{rule}");
        }
    }
}

#[test]
fn a_vast_regular_pattern_is_a_value_too() {
    let mut vast = Pattern::built_in("glider").unwrap();
    for doubling in 3..43 {
        vast = vast.union(&vast.moved(1 << doubling, 0).unwrap());
    }
    assert_eq!(vast.population(), 5 << 40);
    let read_back: Pattern = vast.to_string().parse().unwrap();
    let forms = [read_back.canonical(), vast.rotated().unwrap().canonical()];
    assert_eq!(HashSet::from(forms).len(), 1);
}

#[test]
fn a_rectangle_of_any_numbers_can_be_asked_and_cropped_to() {
    let glider = Pattern::built_in("glider").unwrap();
    let upside_down = Rect::new(0, 0, -5, i64::MIN);
    assert_eq!(upside_down.area(), 0);
    assert_eq!(glider.cropped(upside_down).population(), 0);
    assert_eq!(glider.cropped(Rect::new(-9, -9, i64::MAX, i64::MAX)), glider);
    assert_eq!(glider.cropped(Rect::new(i64::MAX, i64::MIN, 9, 9)).population(), 0);
    assert_eq!(glider.state(i64::MIN, i64::MAX), 0);
}

#[test]
fn the_objects_of_a_census_add_up_to_the_pattern() {
    let mut settled = 0;
    for (number, rule) in (0..12).zip(["Life", "Life", "B2/S34H", "23/3/3"].into_iter().cycle()) {
        let start = soup(number, rule);
        let analysis = GameOfLife::from_pattern(&start).unwrap().analyze(3000).unwrap();
        if analysis.fate() != Fate::Unknown {
            let end = start.advanced(analysis.census_from() - start.generation()).unwrap();
            let objects = analysis.objects().flat_map(|(_, object)| object.cells_with_states());
            let mut objects: Vec<_> = objects.collect();
            objects.sort_unstable();
            assert_eq!(objects, Vec::from_iter(cells_of(&end)), "{number}");
            settled += 1;
        }
    }
    assert!(settled >= 10);
}

#[test]
fn one_cancel_stops_every_kind_of_work() {
    let cancel = Cancel::new();
    let resources = Resources::default().with_cancel(&cancel);
    let mut game = GameOfLife::from_pattern(&Pattern::built_in("acorn").unwrap()).unwrap();
    game.set_resources(&resources).unwrap();
    cancel.cancel();

    let folder = tempfile::tempdir().unwrap();
    let animation = folder.path().join("acorn.gif");
    let outcomes = [
        game.analyze(10_000).map(drop),
        game.catalysts(&[], 10).map(drop),
        game.save_animation(&animation, 100, ImageStyle::default()),
        game.advance(5000),
    ];
    assert_eq!(outcomes.map(|it| it.unwrap_err().kind()), [ErrorKind::Cancelled; 4]);
    assert!(!animation.exists());

    let mut haul = Haul::new(Default::default(), Default::default());
    haul.search("never", 0..1 << 60, &resources).unwrap();
    assert_eq!(haul.coverage.soups(), 0);
}

#[test]
fn a_search_in_overlapping_parts_counts_each_soup_once() {
    let search = |parts: &[std::ops::Range<u64>]| {
        let mut haul = Haul::new(Default::default(), Default::default());
        for numbers in parts {
            haul.search("parts", numbers.clone(), &Resources::default()).unwrap();
        }
        haul
    };
    assert_eq!(search(&[10..30, 0..20]), search(&[0..15, 15..30]));
}

#[test]
fn a_picture_with_a_wrong_name_or_size_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let game = GameOfLife::from_pattern(&Pattern::built_in("glider").unwrap()).unwrap();
    let no_pixels = ImageStyle { cell_size: Some(0), ..ImageStyle::default() };
    assert!(game.save_picture(folder.path().join("a.rle"), ImageStyle::default()).is_err());
    assert!(game.save_picture(folder.path().join("a.png"), no_pixels).is_err());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
