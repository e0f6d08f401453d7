//! Collisions and syntheses, against an enumeration that uses only the naive automaton.

use std::collections::{BTreeMap, BTreeSet};

use crate::life::{Cells, Point, Rect, Rule, Space, Symmetry};
use crate::oracle::{Live, evolve, set_of};
use crate::solve::{Answer, CollisionQuery, Count, GaveUp, SynthesisQuery};
use crate::{Cancel, Pattern, Resources};

fn pattern(text: &str, rule: &str) -> Pattern {
    let mut pattern = Pattern::built_in(text).or_else(|_| text.parse()).unwrap();
    pattern.set_rule(rule.parse().unwrap());
    pattern
}

fn of_life(text: &str) -> Pattern {
    pattern(text, "B3/S23")
}

fn moved(cells: &Live, by: Point) -> Live {
    cells.iter().map(|&cell| cell + by).collect()
}

fn corner(cells: &Live) -> Point {
    Rect::around(cells.iter().copied()).unwrap().corner()
}

/// Returns the same for all turned, mirrored and moved copies of `cells`.
fn shape(cells: &Live) -> Live {
    let turned = Symmetry::of_squares().map(|way| cells.iter().map(|&it| way.apply(it)).collect());
    turned.map(|cells| moved(&cells, -corner(&cells))).min().unwrap()
}

fn run(cells: &Live, rule: &Rule, generations: usize) -> Vec<Live> {
    let next = |cells: &Live| Some(evolve(cells, rule, Space::Plane, 1));
    std::iter::successors(Some(cells.clone()), next).take(generations).collect()
}

/// Returns the shape that two runs have together in the last generation before they affect each
/// other, with that generation.
fn before_the_touch(
    one: &[Live],
    other: impl Fn(usize) -> Live,
    rule: &Rule,
) -> Option<(usize, Live)> {
    (0..one.len() - 1).find_map(|age| {
        let own = other(age);
        let is_near = one[age].iter().any(|&a| own.iter().any(|&b| (a - b).distance() <= 2));
        let both = is_near.then(|| &one[age] | &own)?;
        let is_touched = !one[age].is_disjoint(&own)
            || evolve(&both, rule, Space::Plane, 1) != &one[age + 1] | &other(age + 1);
        is_touched.then(|| (age, shape(&both)))
    })
}

/// Starts a ship of period 4 in each pose and in each place of a ring round the seed, and keeps the
/// shapes in which it first touches. The ring is so far out that nothing can have happened before.
fn naive_collisions(seed: &Pattern, ship: &Pattern) -> BTreeSet<Live> {
    const INNER_SIDE: i64 = 27;
    const OUTER_SIDE: i64 = 35;
    const GENERATIONS: usize = 70;
    let rule = seed.rule().unwrap();
    let seed = run(&set_of(seed.cells()), rule, GENERATIONS);
    let mut shapes = BTreeSet::new();
    let mut poses = BTreeSet::new();
    for way in Symmetry::of_squares() {
        let turned = ship.cells().points().map(|it| way.apply(it)).collect();
        let flight = run(&turned, rule, GENERATIONS + 4);
        for phase in (0..4).filter(|&it| poses.insert(moved(&flight[it], -corner(&flight[it])))) {
            for place in Rect::centred(OUTER_SIDE, OUTER_SIDE).points() {
                if !Rect::centred(INNER_SIDE, INNER_SIDE).contains(place) {
                    let ship = |age: usize| moved(&flight[phase + age], place);
                    shapes.extend(before_the_touch(&seed, ship, rule).map(|(_, shape)| shape));
                }
            }
        }
    }
    shapes
}

#[test]
fn the_collisions_are_those_of_a_naive_enumeration() {
    for (seed, ship, rule) in [
        ("glider", "glider", "B3/S23"),
        ("block", "glider", "B3/S23"),
        ("eater", "lwss", "B3/S23"),
        ("blinker", "glider", "B3/S23"),
        ("block", "glider", "B3/S2-i34q"),
    ] {
        let query = CollisionQuery::new(pattern(seed, rule), pattern(ship, rule));
        let rule = query.seed.rule().unwrap();
        let answer = query.find(&Resources::default()).unwrap();
        let listed = Vec::from_iter(answer.patterns().iter().map(|collision| {
            let generations = collision.hit_at() as usize + 1;
            let seed = run(&set_of(query.seed.cells()), rule, generations);
            let ship = run(&(&set_of(collision.pattern().cells()) - &seed[0]), rule, generations);
            let (age, shape) = before_the_touch(&seed, |age| ship[age].clone(), rule).unwrap();
            assert_eq!(age as u64 + 1, collision.hit_at());
            shape
        }));
        let expected = naive_collisions(&query.seed, &query.ship);
        assert_eq!(listed.len(), expected.len(), "{seed} {ship}");
        assert!(BTreeSet::from_iter(listed) == expected && answer.is_complete(), "{seed} {ship}");
    }
}

#[test]
fn two_gliders_leave_what_the_lexicon_says() {
    let query = CollisionQuery::new(of_life("glider"), of_life("glider"));
    let answer = query.find(&Resources::default()).unwrap();
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for collision in answer.patterns() {
        let analysis = collision.analysis();
        let kinds = analysis.census().iter().map(|it| format!("{} {}", it.count(), it.label()));
        *counts.entry(kinds.collect()).or_default() += 1;
        let settled = collision.pattern().advanced(analysis.settled_at().unwrap()).unwrap();
        assert_eq!(Some(settled.population()), analysis.population());
    }
    let common = ["", "1 block", "4 beehive", "1 blinker", "4 blinker", "1 pond", "1 glider"];
    assert_eq!(
        (answer.patterns().len(), common.map(|it| counts[it])),
        (71, [28, 6, 5, 3, 3, 2, 2])
    );
    assert_eq!(["1 beehive", "1 boat", "1 loaf", "1 eater 1"].map(|it| counts[it]), [1; 4]);
}

#[test]
fn a_list_is_complete_only_if_later_hits_can_do_nothing_new() {
    let find = |seed: &str, generations: u64, makes: Option<&str>| {
        let mut query = CollisionQuery::new(of_life(seed), of_life("glider"));
        query.generations = generations;
        query.makes = makes.map(of_life);
        query.find(&Resources::default()).unwrap()
    };
    // These three cells become a block at once.
    assert!(find("2o$o!", 100, None).is_complete() && !find("2o$o!", 20, None).is_complete());
    assert_eq!(find("2o$o!", 100, None).patterns().len(), 6);
    assert!(matches!(find("block", 1, Some("pulsar")), Answer::None { .. }));
    let reason = GaveUp::OutOfGenerations(3);
    assert!(matches!(find("acorn", 3, Some("pulsar")), Answer::Unknown(it) if it == reason));
}

#[test]
fn a_ship_does_not_start_behind_what_it_would_have_hit() {
    // A glider flies away from a block that it has never touched.
    let seed = of_life("2o$2o6$17bo$18bo$16b3o!");
    let mut query = CollisionQuery::new(seed.clone(), of_life("glider"));
    query.generations = 12;
    let answer = query.find(&Resources::default()).unwrap();
    assert!(!answer.patterns().is_empty());
    for collision in answer.patterns() {
        let ship = collision.pattern().difference(&seed);
        assert_winds_back(&[seed.cells(), ship.cells()], &Rule::conway());
    }
}

/// Checks that some gliders and still lifes come back to where they are from 200 generations
/// earlier. Within one of the `parts` they do not touch.
#[track_caller]
fn assert_winds_back(parts: &[&Cells], rule: &Rule) {
    let mut now = Live::new();
    let mut earlier = Live::new();
    for mut rest in parts.iter().map(|cells| set_of(cells)) {
        now.extend(&rest);
        while let Some(first) = rest.pop_first() {
            let mut piece = Live::from([first]);
            let touches =
                |cell: Point, piece: &Live| piece.iter().any(|&it| (cell - it).distance() == 1);
            while let Some(&cell) = rest.iter().find(|&&cell| touches(cell, &piece)) {
                piece.extend(rest.take(&cell));
            }
            let stride = corner(&evolve(&piece, rule, Space::Plane, 4)) - corner(&piece);
            earlier.extend(moved(&piece, stride.times(-50)));
        }
    }
    assert_eq!(evolve(&earlier, rule, Space::Plane, 200), now);
}

#[test]
fn a_synthesis_has_the_fewest_gliders_and_leaves_the_object_in_its_place() {
    for (name, rule, gliders) in [
        ("glider", "B3/S23", 1),
        ("eater", "B3/S23", 2),
        ("blinker", "B3/S23", 2),
        ("block", "B36/S23", 2),
        ("pentadecathlon", "B3/S23", 3),
        ("lwss", "B3/S23", 3),
    ] {
        let object = pattern(name, rule).rotated().unwrap().moved(40, -7).unwrap();
        let rule = object.rule().unwrap();
        let answer = SynthesisQuery::new(object.clone()).find(&Resources::default()).unwrap();
        let [synthesis] = answer.patterns() else { panic!("{name}: {answer:?}") };
        let cells = synthesis.pattern().cells();
        assert_eq!((synthesis.gliders(), cells.population()), (gliders, 5 * gliders as u128));
        let made = evolve(&set_of(cells), rule, Space::Plane, synthesis.generations());
        assert_eq!(made, set_of(object.cells()), "{name}");
        assert_winds_back(&[cells], rule);
    }
}

#[test]
fn the_finds_do_not_depend_on_the_threads() {
    let mut query = SynthesisQuery::new(of_life("tub"));
    query.count = "3".parse().unwrap();
    let [one, all] = [1, 0].map(|it| query.find(&Resources::default().with_threads(it)).unwrap());
    assert!(one == all && one.patterns().len() == 3);
}

#[test]
fn another_rule_has_a_glider_of_its_own() {
    // The first ship is built in. The second is searched for, as its rule has no name.
    for object in [pattern("moon", "B2/S"), "x = 2, y = 2, rule = /28/3\n2A$2B!".parse().unwrap()] {
        let mut query = SynthesisQuery::new(object);
        query.gliders = 1;
        assert_eq!(query.find(&Resources::default()).unwrap().patterns().len(), 1);
    }
    let refusal = SynthesisQuery::new(pattern("block", "B/S23")).find(&Resources::default());
    assert!(refusal.unwrap_err().to_string().contains("no glider is known"));
}

#[test]
fn none_is_said_only_where_it_is_proved() {
    let mut query = SynthesisQuery::new(of_life("snake"));
    let stopped = Cancel::new();
    stopped.cancel();
    let resources = Resources::default();
    assert_eq!(query.find(&resources.with_cancel(&stopped)), Ok(Answer::Unknown(GaveUp::Stopped)));
    query.gliders = 2;
    assert_eq!(query.find(&resources), Ok(Answer::None { culprit: None }));
    query.object = of_life("block");
    query.count = Count::All;
    let answer = query.find(&resources).unwrap();
    assert_eq!((answer.patterns().len(), answer.is_complete()), (6, true));
}
