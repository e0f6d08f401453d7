//! Tests of fates, censuses and facts, on classic patterns and on random ones.

use proptest::prelude::*;

use super::fate::edge;
use super::objects::course::Course;
use super::objects::repeat::Repeat;
use super::objects::{extent, names};
use super::*;
use crate::engine::{Board, Resources, Snapshot, Universe};
use crate::life::{Cells, Point, Rect, Rule, Space, Symmetry};
use crate::oracle::{bounded_spaces, evolve, plane_rules, property_config, set_of};
use crate::{GameOfLife, Pattern};

const GLIDER: &str = "bo$2bo$3o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn cells(text: &str) -> Cells {
    text.parse::<Pattern>().unwrap().cells
}

fn at(text: &str, x: i64, y: i64) -> Cells {
    cells(text).moved(Point::new(x, y)).unwrap()
}

fn start(cells: &Cells, torus: Option<&str>) -> Snapshot {
    let space = torus.map_or(Space::Plane, |size| Space::torus(size.parse().unwrap()));
    Snapshot {
        board: Board::new(space, cells, &Resources::default()).unwrap(),
        rule: Rule::conway(),
        generation: 0,
    }
}

fn within(start: &Snapshot, limit: u64) -> Analysis {
    analyze(start, limit, &Resources::default()).unwrap()
}

fn fate_of(cells: &Cells) -> Analysis {
    within(&start(cells, None), DEFAULT_LIMIT)
}

fn listed(analysis: &Analysis) -> String {
    let rows: Vec<String> = analysis
        .census()
        .iter()
        .map(|entry| format!("{} {}", entry.count(), entry.label()))
        .collect();
    rows.join(", ")
}

#[test]
fn the_r_pentomino_leaves_its_known_ash() {
    let analysis = fate_of(&cells(R_PENTOMINO));
    assert_eq!(analysis.to_string(), "Settled at 1,103, 6 spaceships escaping");
    assert_eq!((analysis.population(), analysis.period()), (Some(116), Some(2)));
    assert_eq!(
        listed(&analysis),
        "8 block, 6 glider, 4 beehive, 4 blinker, 1 boat, 1 loaf, 1 ship"
    );
}

#[test]
fn each_fate_is_put_in_words() {
    for (seed, verdict) in [
        ("", "Died out at 0"),
        ("6bo$2o$bo3b3o!", "Died out at 130"),
        ("4o!", "Still life, from generation 2"),
        ("10o!", "Oscillator, period 15, from generation 2"),
        (GLIDER, "Spaceship, c/4 diagonal"),
        ("xq4_6frc", "Spaceship, c/2 orthogonal"),
        (GUN, "Gun, period 30"),
    ] {
        assert_eq!(fate_of(&cells(seed)).to_string(), verdict);
    }
    let speed = |displacement, period| Repeat { period, displacement }.speed();
    assert_eq!(speed(Point::new(-1, 2), 6), "(2,1)c/6 oblique");
    assert_eq!(speed(Point::new(0, 2), 5), "2c/5 orthogonal");
}

#[test]
fn gliders_that_will_meet_have_not_settled() {
    let pair = start(&at(GLIDER, 0, 0).union(&at("3o$o$bo!", 1000, 1001)), None);
    assert_eq!(within(&pair, 1500).fate(), Fate::Unknown);
    assert!(within(&pair, DEFAULT_LIMIT).settled_at().is_some_and(|at| at > 1990));
}

#[test]
fn gliders_that_will_miss_have_settled() {
    let analysis = fate_of(&at(GLIDER, 0, 0).union(&at("3o$o$bo!", 1000, 1010)));
    assert_eq!((analysis.fate(), analysis.settled_at()), (Fate::Ash, Some(0)));
}

#[test]
fn a_gun_is_no_gun_while_its_stream_has_something_ahead() {
    let blocked = start(&cells(GUN).union(&at("2o$2o!", 1000, 1004)), None);
    assert_eq!(within(&blocked, 2000).fate(), Fate::Unknown);
    let beside = fate_of(&cells(GUN).union(&at("3o$o$bo!", -100, -100)));
    assert_eq!((beside.to_string(), listed(&beside)), ("Gun, period 30".into(), "1 glider".into()));
}

#[test]
fn a_gun_settles_only_after_what_its_stream_runs_into() {
    let analysis = fate_of(&cells(GUN).union(&cells("(47,48)|(48,48)|(49,48)")));
    assert_eq!(analysis.fate(), Fate::Gun);
    assert!(analysis.settled_at() > Some(1000), "{analysis}");
}

/// Returns a glider that has flown down and to the right for `age` generations, after so many
/// quarter turns and a move.
fn glider(turns: usize, age: u64, x: i64, y: i64) -> Cells {
    let mut game = GameOfLife::from_pattern(&Pattern::built_in("glider").unwrap()).unwrap();
    game.advance(age).unwrap();
    let turned = (0..turns).fold(game.to_pattern(), |glider, _| glider.rotated().unwrap());
    turned.moved(x, y).unwrap().cells
}

/// Returns a gun of period 120 with its stream, of which `glider` is the head.
fn gun_behind(glider: &Cells) -> Cells {
    let mut game =
        GameOfLife::from_pattern(&Pattern::built_in("Simkin glider gun").unwrap()).unwrap();
    game.advance(400).unwrap();
    let mut guns = (0..4).flat_map(|_| {
        game.update().unwrap();
        let gun = game.to_pattern().cells;
        Symmetry::of_squares().map(move |way| gun.turned(way))
    });
    let aimed = guns.find_map(|gun| {
        let tip = gun.points().max_by_key(|cell| cell.x.abs() + cell.y.abs())?;
        let head = gun.intersection(&Cells::filled(Rect::at(tip, 1, 1).grown(3)));
        let by = glider.bounds()?.corner() - head.bounds()?.corner();
        (head.moved(by).unwrap() == *glider).then(|| gun.moved(by).unwrap())
    });
    aimed.unwrap()
}

fn guns_behind(gliders: &[Cells]) -> Cells {
    gliders.iter().map(gun_behind).fold(Cells::default(), |all, gun| all.union(&gun))
}

/// The spaceships of such a stream swell and shrink in step, so the population's swings grow.
#[test]
fn a_gun_of_larger_spaceships_is_proved() {
    for (others, ship) in [
        ([glider(1, 3, 12, -2), glider(2, 0, 11, 9)], "1 lightweight spaceship"),
        ([glider(1, 2, 12, -3), glider(3, 1, -1, 14)], "1 middleweight spaceship"),
    ] {
        let analysis = fate_of(&guns_behind(&others).union(&gun_behind(&glider(0, 0, 0, 0))));
        assert_eq!(
            (analysis.fate(), analysis.period(), listed(&analysis)),
            (Fate::Gun, Some(120), ship.into())
        );
    }
}

#[test]
fn streams_that_cross_are_proved_whether_or_not_they_meet() {
    let crossing = |x, y| fate_of(&guns_behind(&[glider(0, 0, 0, 0), glider(1, 0, x, y)]));
    let missing = crossing(27, -15);
    assert_eq!(
        (missing.to_string(), listed(&missing)),
        ("Gun, period 120".into(), "2 glider".into())
    );
    assert_ne!(listed(&crossing(12, 0)), "2 glider");
}

#[test]
fn a_puffer_leaves_what_it_is_said_to() {
    for (name, verdict, leavings) in [
        ("blinker puffer", "Puffer, period 8, c/2 orthogonal", "1 blinker"),
        ("space rake", "Rake, period 20, c/2 orthogonal", "1 glider"),
        ("block layer", "Puffer, period 288, c/12 diagonal, from generation 564", "8 block"),
    ] {
        let analysis = fate_of(&Pattern::built_in(name).unwrap().cells);
        assert_eq!((analysis.to_string(), listed(&analysis)), (verdict.into(), leavings.into()));
    }
    let soup = fate_of(&Pattern::soup(84315, 16, 16, 0.5).unwrap().cells);
    assert_eq!((soup.fate(), soup.period()), (Fate::Puffer, Some(288)));
}

#[test]
fn a_puffer_is_no_puffer_while_it_has_something_ahead() {
    let puffer = Pattern::built_in("blinker puffer").unwrap().cells;
    assert_eq!(
        within(&start(&puffer.union(&at("2o$2o!", -3000, -6)), None), 2000).fate(),
        Fate::Unknown
    );
    assert_eq!(fate_of(&puffer.union(&at("2o$2o!", -3000, -60))).fate(), Fate::Puffer);
}

#[test]
fn the_facts_of_every_named_object_agree_with_the_oracle() {
    use crate::oracle::{Live, evolve, set_of};
    for (code, _) in names::COMMON {
        let analysis = within(&start(&cells(code), None), 1000);
        let facts = analysis.facts().unwrap();
        let period = analysis.period().unwrap() as usize;
        let next = |live: &Live| Some(evolve(live, &Rule::conway(), Space::Plane, 1));
        let phases: Vec<Live> =
            std::iter::successors(Some(set_of(&cells(code))), next).take(period + 1).collect();
        let populations = || phases.iter().map(|live| live.len() as u128);
        let changes: usize =
            phases.windows(2).map(|two| two[0].symmetric_difference(&two[1]).count()).sum();
        assert_eq!(
            (
                facts.apgcode(),
                Some(facts.min_population()),
                Some(facts.max_population()),
                facts.heat()
            ),
            (Some(*code), populations().min(), populations().max(), changes as f64 / period as f64)
        );
        let own_period = |cell| {
            let repeats = |&lag: &usize| {
                (0..period).all(|at| {
                    phases[at].contains(cell) == phases[(at + lag) % period].contains(cell)
                })
            };
            (1..=period).find(repeats).unwrap()
        };
        let ever_alive: Live = phases.iter().flatten().copied().collect();
        let share = |counts: &dyn Fn(usize) -> bool| {
            let cells = ever_alive.iter().filter(|cell| counts(own_period(cell))).count();
            (analysis.fate() != Fate::Spaceship).then_some(cells as f64 / ever_alive.len() as f64)
        };
        assert_eq!(facts.volatility(), share(&|own| own > 1), "{code}");
        assert_eq!(facts.strict_volatility(), share(&|own| own > 1 && own == period), "{code}");
    }
}

#[test]
fn the_mod_is_the_first_return_in_any_orientation() {
    for (name, expected) in
        [("blinker", 1), ("toad", 2), ("pinwheel", 1), ("tumbler", 7), ("lwss", 2)]
    {
        let analysis = fate_of(&Pattern::built_in(name).unwrap().cells);
        assert_eq!(analysis.facts().unwrap().mod_period(), Some(expected), "{name}");
    }
}

#[test]
fn giving_up_comes_with_its_reason() {
    let vast = start(&Cells::filled(Rect::centred(1 << 30, 1)), None);
    assert!(within(&vast, 1000).to_string().contains("too many cells"));
}

#[test]
fn the_limit_is_exact() {
    let r_pentomino = start(&cells(R_PENTOMINO), None);
    assert_eq!(within(&r_pentomino, 1102).fate(), Fate::Unknown);
    assert_eq!(within(&r_pentomino, 1103).fate(), Fate::Ash);
}

#[test]
fn every_common_name_is_found_in_any_phase_and_orientation() {
    for (code, name) in names::COMMON {
        let mut universe =
            Universe::new(start(&cells(code).mirrored().transposed(), None), &Resources::default())
                .unwrap();
        for _ in 0..3 {
            let analysis = within(&universe.snapshot(), 1000);
            assert_eq!(listed(&analysis), format!("1 {name}"), "{code}");
            universe.advance(1).unwrap();
        }
    }
}

#[test]
fn objects_that_are_easily_mistaken_for_others_have_their_own_names() {
    for (code, name) in [
        ("xs28_g88m952g8gz1218kid221", Some("bakery")),
        ("xs28_0g8ka9m88gz122dia521", Some("tetraloaf I")),
        ("xs10_1784ko", Some("claw with tail")),
        ("xs10_358gkc", Some("cis-shillelagh")),
        ("xs10_g0s252z11", Some("tub with nine")),
        ("xp30_oox8k2s3zy3103y531e8", Some("buckaroo")),
    ] {
        assert_eq!(names::of(code, &Rule::conway()), name);
    }
}

#[test]
fn a_built_in_pattern_with_a_common_name_is_that_object() {
    for name in names::COMMON.iter().map(|(_, name)| *name).chain(["bakery"]) {
        if let Ok(pattern) = Pattern::built_in(name) {
            assert_eq!(fate_of(&pattern.cells).facts().unwrap().name(), Some(name));
        }
    }
}

#[test]
fn neighbours_that_do_not_affect_each_other_count_apart() {
    assert_eq!(listed(&fate_of(&cells("2ob2o$2ob2o!"))), "2 block");
    assert_eq!(listed(&fate_of(&cells("3o$bo!"))), "4 blinker");
}

#[test]
fn on_a_torus_a_gun_and_its_eater_are_one_oscillator_as_on_the_plane() {
    let gun = Pattern::built_in("gosper").unwrap().cells;
    let both = gun.union(&at("2o$obo$2bo$2b2o!", 17, 17));
    let on_the_plane = within(&start(&both, None), 1000);
    assert_eq!((on_the_plane.period(), on_the_plane.census().len()), (Some(30), 1));
    assert_eq!(listed(&within(&start(&both, Some("64x48")), 1000)), listed(&on_the_plane));
}

#[test]
fn on_a_torus_objects_over_the_edge_count_whole() {
    let analysis =
        within(&start(&at("xs6_696", 10, 10).union(&at("3o!", 10, 0)), Some("20x20")), 100);
    assert_eq!((analysis.period(), listed(&analysis)), (Some(2), "1 beehive, 1 blinker".into()));
    let glider = within(&start(&cells(GLIDER), Some("8x6")), 100);
    assert_eq!((glider.period(), glider.displacement()), (Some(4), Some((1, 1))));
    let band = within(&start(&cells("8o2$8o!"), Some("8x4")), 100);
    assert_eq!((band.fate(), listed(&band)), (Fate::Still, "1 PATHOLOGICAL".into()));
}

#[test]
fn the_first_meeting_round_the_edge_is_the_first_difference_from_the_plane() {
    use crate::oracle::{evolve, set_of};
    let meeting =
        |start| edge::first_meeting(&start, 500, &Resources::default(), &mut |_| {}).unwrap();
    assert_eq!(meeting(start(&cells(GLIDER), Some("9x9"))), None);

    let seed = start(&cells(R_PENTOMINO), Some("50x20"));
    let space = seed.board.space();
    let live = set_of(&cells(R_PENTOMINO));
    let agree = |generations| {
        let wrapped = evolve(&live, &seed.rule, Space::Plane, generations)
            .into_iter()
            .map(|cell| space.wrap(cell));
        wrapped.collect::<crate::oracle::Live>() == evolve(&live, &seed.rule, space, generations)
    };
    assert_eq!(meeting(seed.clone()), (0..500).find(|&generations| !agree(generations)));
}

#[test]
fn the_core_is_the_pattern_without_its_escaping_spaceships() {
    let core = |cells: &Cells| extent::core_bounds(&start(cells, None));
    let ash = at("2o$2o!", -40, 0).union(&at("3o!", 30, 12));
    let escaping = at(GLIDER, 500, 500).union(&at(GLIDER, 90, 90)).union(&at("xq4_6frc", -300, 5));
    assert_eq!(core(&ash.union(&escaping)), ash.bounds());
    assert_eq!((core(&ash), core(&escaping)), (None, None));
}

/// Returns the verdict and the census, for cells under a rule that may name a universe.
fn findings(cells: &str, rule: &str) -> String {
    let empty: Pattern = format!("x = 0, y = 0, rule = {rule}\n!").parse().unwrap();
    let mut game = GameOfLife::from_pattern(&empty).unwrap();
    game.initialize(&cells.parse().unwrap()).unwrap();
    let analysis = game.analyze(10_000).unwrap();
    let census = analysis.census().iter().map(|it| format!("; {} {}", it.count(), it.label()));
    census.fold(analysis.to_string(), |text, entry| text + &entry)
}

#[test]
fn fates_are_found_between_every_kind_of_edge() {
    let glider = "bo$2bo$3o!";
    let split_block = "(-5,-4)|(-5,-3)|(4,2)|(4,3)";
    for (cells, suffix, expected) in [
        (glider, "P10,10", "Still life, from generation 15; 1 block"),
        (glider, "K10,10", "Spaceship, c/4 diagonal; 1 glider"),
        (glider, "T0,7", "Spaceship, c/4 orthogonal; 1 glider"),
        (split_block, "K10,10", "Still life; 1 block"),
        ("(-5,-5)", "S10", "Still life; 1 PATHOLOGICAL"),
    ] {
        assert_eq!(findings(cells, &format!("B3/S23:{suffix}")), expected, "{suffix}");
    }
}

#[test]
fn an_apgcode_uses_only_the_symmetries_of_the_rule() {
    // Two cells are neighbours along one diagonal, as along a row, but not along the other.
    let codes = ["2o!", "o$bo!", "bo$o!"].map(|cells| findings(cells, "B/S01H"));
    assert_eq!(codes, ["Still life; 1 xs2_3", "Still life; 1 xs2_3", "Still life; 2 xs1_1"]);
    // Under this rule a row can't be turned into a column, whose code is shorter.
    let copies_the_west = Rule::from_blocks(|block| block.has(Point::new(-1, 0))).to_string();
    assert_eq!(findings("3o!", &copies_the_west), "Spaceship, c orthogonal; 1 xq1_111");
}

proptest! {
    #![proptest_config(property_config(80))]

    #[test]
    fn under_any_rule_an_apgcode_is_of_cells_that_do_what_it_says(
        rule in plane_rules(),
        space in bounded_spaces(9..14, 9..14),
        number: u64,
    ) {
        let empty = Pattern { rule: Some(rule.clone()), space: Some(space), ..Pattern::default() };
        let mut game = GameOfLife::from_pattern(&empty).unwrap();
        game.initialize(&Pattern::soup(number, 6, 6, 0.4).unwrap()).unwrap();
        let analysis = game.analyze(100).unwrap();
        for code in analysis.census().iter().map(CensusEntry::apgcode).filter(|code| code.starts_with('x')) {
            let (kind, _) = code.split_once('_').unwrap();
            let period = if kind.starts_with("xs") { 1 } else { kind[2..].parse().unwrap() };
            let cells = code.parse::<Pattern>().unwrap().cells;
            let later = Cells::from_points(evolve(&set_of(&cells), &rule, Space::Plane, period));
            prop_assert_eq!(later.centred(), cells.centred(), "{}", code);
            prop_assert_eq!(later != cells, kind.starts_with("xq"), "{}", code);
        }
    }
}

fn fate_of_file(text: &str) -> Analysis {
    GameOfLife::from_pattern(&text.parse().unwrap()).unwrap().analyze(10_000).unwrap()
}

#[test]
fn the_facts_under_generations_count_every_change_of_state() {
    let analysis = fate_of_file("x = 0, y = 0, rule = /2/3 2A$2B!");
    let facts = analysis.facts().unwrap();
    assert_eq!((analysis.fate(), analysis.period()), (Fate::Spaceship, Some(1)));
    // Two cells are born, two start to die, and two are gone.
    assert_eq!((facts.heat(), facts.max_population(), facts.apgcode()), (6.0, 4, None));
}

#[test]
fn ships_that_fly_apart_under_generations_are_ash() {
    let analysis = fate_of_file("x = 0, y = 0, rule = /2/3 AB9.BA$AB9.BA!");
    assert_eq!(analysis.to_string(), "Settled at 0, 2 spaceships escaping");
    assert_eq!(analysis.census().len(), 1);
}

#[test]
fn ships_that_will_meet_under_generations_have_not_settled() {
    let analysis = fate_of_file("x = 0, y = 0, rule = /2/3 BA900.AB$BA900.AB!");
    assert!(analysis.settled_at().is_some_and(|at| at >= 450), "{analysis}");
}

#[test]
fn life_written_as_larger_than_life_has_the_fates_and_the_facts_of_life() {
    let under_a_range = |cells: &str| {
        fate_of_file(&format!("x = 0, y = 0, rule = R1,C0,M0,S2..3,B3..3,NM {cells}"))
    };
    assert_eq!(under_a_range(GLIDER).facts().unwrap().apgcode(), Some("xq4_153"));
    assert_eq!(under_a_range(GUN).to_string(), "Gun, period 30");
    assert_eq!(under_a_range(R_PENTOMINO).to_string(), "Settled at 1,103, 6 spaceships escaping");
}

#[test]
fn under_b0_on_the_plane_the_fate_is_that_of_the_cells_that_differ_from_the_background() {
    let antilife = fate_of_file(&format!("x = 0, y = 0, rule = B0123478/S01234678 {R_PENTOMINO}"));
    assert_eq!(listed(&antilife), listed(&fate_of(&cells(R_PENTOMINO))));
    // These cells are the same at every generation, but against a background that blinks.
    let blinking = fate_of_file("x = 0, y = 0, rule = B012345678/S4 o!");
    assert_eq!((blinking.fate(), blinking.period()), (Fate::Oscillator, Some(2)));
}

#[test]
fn a_growing_pattern_with_states_is_not_run_far_past_the_limit() {
    let brain = Snapshot { rule: "/2/3".parse().unwrap(), ..start(&cells("2o!"), None) };
    let analysis = analyze_observed(&brain, 20, &Resources::default(), &mut |generation| {
        assert!(generation < 400);
    });
    assert_eq!(analysis.unwrap().fate(), Fate::Unknown);
}

#[test]
fn the_facts_give_a_speed_in_lowest_terms_and_by_its_period() {
    let speed = |x, y, period| Repeat { period, displacement: Point::new(x, y) }.speed_both_ways();
    assert_eq!(speed(0, -4, 212), "c/53 orthogonal (4c/212)");
    assert_eq!(speed(-2, 4, 12), "(2,1)c/6 oblique ((4,2)c/12)");
    assert_eq!(speed(1, 1, 4), "c/4 diagonal");
}

#[test]
fn a_lone_glider_is_a_spaceship_however_the_edges_are_joined() {
    for suffix in ["K20,14*", "K20*+1,14", "T20+3,14", "C21,14", "S15"] {
        let pattern = format!("#CXRLE Pos=2,-3\nx = 3, y = 3, rule = B3/S23:{suffix}\nbo$2bo$3o!");
        let game = crate::GameOfLife::from_pattern(&pattern.parse().unwrap()).unwrap();
        let analysis = game.analyze(DEFAULT_LIMIT).unwrap();
        // Some of these boards have corners that a glider breaks on.
        if analysis.census().iter().any(|entry| entry.name() == Some("glider"))
            || suffix == "K20,14*"
        {
            assert_eq!(analysis.to_string(), "Spaceship, c/4 diagonal", "{suffix}");
            assert_eq!(analysis.facts().unwrap().apgcode(), Some("xq4_153"), "{suffix}");
        }
    }
}

#[test]
fn an_explosion_under_a_rule_with_states_is_given_up_early() {
    let mut game =
        crate::GameOfLife::from_pattern(&crate::Pattern::soup(1, 64, 64, 0.5).unwrap()).unwrap();
    game.set_rule("B23/S/3".parse().unwrap()).unwrap();
    let analysis = game.analyze(DEFAULT_LIMIT).unwrap();
    let reason = analysis.unknown_reason();
    assert!(matches!(reason, Some(UnknownReason::KeepsGrowing(..600))), "{analysis}");
}

/// Lays the built-in patterns with these `names` side by side, far enough apart not to touch.
fn in_a_row(names: &[&str]) -> Cells {
    let placed = (0..).zip(names).map(|(index, name)| {
        Pattern::built_in(name).unwrap().cells.moved(Point::new(100 * index, 0)).unwrap()
    });
    placed.fold(Cells::default(), |all, it| all.union(&it))
}

#[test]
fn a_period_that_no_sample_holds_is_found_by_comparing_checkpoints() {
    let oscillators = in_a_row(&["twin bees shuttle", "pentadecathlon", "tumbler", "figure eight"]);
    // The T-tetromino becomes four blinkers at generation 9.
    let analysis = fate_of(&oscillators.union(&at("3o$bo!", 0, 100)));
    assert_eq!(analysis.to_string(), "Oscillator, period 19,320, from generation 9");
    assert_eq!(analysis.object_count(), 8);
}

#[test]
fn a_repetitive_pattern_gets_its_fate_however_many_cells_it_has() {
    let doubled = |cells: Cells, by: Point| cells.union(&cells.moved(by).unwrap());
    let fleet = (5..15).fold(cells(GLIDER), |fleet, level| {
        doubled(doubled(fleet, Point::new(1 << level, 0)), Point::new(0, 1 << level))
    });
    // A lone cell far away dies at once, so the fleet is alone only from generation 1.
    let analysis = fate_of(&fleet.union(&at("o!", -100, 0)));
    assert_eq!(analysis.to_string(), "Spaceship, c/4 diagonal, from generation 1");
    assert_eq!((analysis.period(), analysis.population()), (Some(4), Some(5 << 20)));
}

#[test]
fn a_death_between_two_samples_is_still_a_death() {
    // These gliders meet head on after some 12,000 generations, and leave nothing.
    let dies = |offset: i64| {
        let pair = at(GLIDER, 0, 0).union(&at("3o$o$bo!", 6000, 6000 + offset));
        let mut universe = Universe::new(start(&pair, None), &Resources::default()).unwrap();
        universe.advance(13_000).unwrap();
        (universe.population() == 0).then_some(pair)
    };
    let analysis = fate_of(&(-5..=5).find_map(dies).unwrap());
    assert_eq!(analysis.fate(), Fate::Extinct);
    assert!(analysis.settled_at().is_some_and(|at| (11_900..13_000).contains(&at)));
}

#[test]
fn endless_growth_is_given_up_early_unless_the_limit_is_raised() {
    let soup = Pattern::soup(3, 48, 48, 0.5).unwrap().cells;
    let explosion = Snapshot { rule: "B23/S2".parse().unwrap(), ..start(&soup, None) };
    let given_up_at = |limit| {
        let analysis = within(&explosion, limit);
        let observation = analysis.observation().unwrap();
        assert_eq!(observation, "Seen, but not proved: it grows about quadratically");
        match analysis.unknown_reason() {
            Some(&UnknownReason::KeepsGrowing(generation)) => generation,
            other => panic!("{other:?}"),
        }
    };
    assert!(given_up_at(DEFAULT_LIMIT) < 1000);
    assert!(given_up_at(DEFAULT_LIMIT) < given_up_at(10 * DEFAULT_LIMIT));
}

proptest! {
    #![proptest_config(property_config(300))]

    #[test]
    fn whatever_meets_one_of_two_courses_meets_the_course_of_both(
        places in [(-40..40i64, -40..40i64), (-40..40i64, -40..40i64), (-40..40i64, -40..40i64)],
        since in [0..50u64, 0..50u64, 0..50u64],
        velocities in [(-2..=2i64, -2..=2i64), (-2..=2i64, -2..=2i64)],
        multiples in [1..4u64, 1..4u64],
    ) {
        let repeats = velocities.map(|(x, y)| Repeat { period: 4, displacement: Point::new(x, y) });
        let course = |index: usize, repeat: Repeat, multiple: u64| {
            let area = Rect::at(Point::new(places[index].0, places[index].1), 3, 5);
            let period = repeat.period * multiple;
            Course::of_area(area, since[index], Repeat { period, displacement: repeat.travel(period) })
        };
        let pair = [0, 1].map(|index| course(index, repeats[0], multiples[index]));
        let passing = course(2, repeats[1], 1);
        if pair.iter().any(|&one| passing.encounter(one).is_some()) {
            prop_assert!(passing.encounter(pair[0].along_with(pair[1])).is_some());
        }
    }
}
