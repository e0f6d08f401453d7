use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::{RULES, every_pattern, one_thread, stepped};
use crate::engine::Resources;
use crate::life::{Cancel, ErrorKind, Pattern, Point, Rect, Rule, Space, Symmetry, Template};
use crate::oracle::{Automaton, Live, set_of};
use crate::solve::{Answer, Count, GaveUp, Query, WantedSymmetry};

const LONGEST_PERIOD: usize = 4;

/// A pattern that repeats, with all its phases.
struct Repeating {
    phases: Vec<Live>,
    movement: Point,
}

fn corner(live: &Live) -> Point {
    Rect::around(live.iter().copied()).map(Rect::corner).unwrap_or_default()
}

fn moved(live: &Live, by: Point) -> Live {
    live.iter().map(|&it| it + by).collect()
}

/// Returns the cells turned `way`, with their top left at the origin.
fn shape(live: &Live, way: Symmetry) -> Live {
    let turned = live.iter().map(|&it| way.apply(it)).collect();
    moved(&turned, -corner(&turned))
}

/// Returns how `start` repeats, if it does so soon and without leaving `area` before that.
fn repeating(start: Live, area: Rect, rule: &Automaton, space: Space) -> Option<Repeating> {
    let mut phases = vec![start];
    while phases.len() <= LONGEST_PERIOD && !phases[0].is_empty() {
        let next = stepped(&phases[phases.len() - 1], rule, space);
        let movement =
            if space == Space::Plane { corner(&next) - corner(&phases[0]) } else { Point::ORIGIN };
        if next == moved(&phases[0], movement) {
            return Some(Repeating { phases, movement });
        } else if !next.iter().all(|&it| area.contains(it)) {
            return None;
        }
        phases.push(next);
    }
    None
}

/// Runs every pattern of `area`, and keeps those that repeat.
struct BruteForce {
    query: Query,
    automaton: Automaton,
    all: Vec<Repeating>,
}

impl BruteForce {
    fn new(area: Rect, rule: &str, space: Space) -> Self {
        let automaton = Automaton::read(rule);
        let all =
            every_pattern(area).filter_map(|it| repeating(it, area, &automaton, space)).collect();
        let mut query = Query::new(Template::blank(area).unwrap());
        query.rule = rule.parse().unwrap();
        query.space = space;
        query.count = Count::All;
        Self { query, automaton, all }
    }

    /// Returns the same for two patterns just if they differ only by place, phase, turn or mirror.
    fn kind_of(&self, pattern: &Repeating) -> Live {
        let ways = self.query.rule.symmetries();
        pattern
            .phases
            .iter()
            .flat_map(|phase| ways.iter().map(|&way| shape(phase, way)))
            .min()
            .unwrap()
    }

    /// Asserts that `query` finds one of each kind of the patterns that have its period and its
    /// movement, and whose generation 0 `is_wanted`. Returns how many those are.
    fn compare(&self, query: &Query, is_wanted: impl Fn(&Live) -> bool) -> usize {
        let fits = |it: &Repeating| {
            it.phases.len() as u64 == query.period
                && it.movement == query.movement.into()
                && is_wanted(&it.phases[0])
        };
        let expected: BTreeSet<Live> =
            self.all.iter().filter(|it| fits(it)).map(|it| self.kind_of(it)).collect();
        let answer = query.find(&one_thread()).unwrap();
        let kind_of_a_find = |find: &Pattern| {
            let area = query.template.area();
            let find = repeating(set_of(find.cells()), area, &self.automaton, query.space).unwrap();
            assert!(fits(&find) && find.phases[0].iter().all(|&it| area.contains(it)), "{query:?}");
            self.kind_of(&find)
        };
        let mut found: Vec<Live> = answer.patterns().iter().map(kind_of_a_find).collect();
        found.sort();
        assert_eq!(found, Vec::from_iter(expected), "{query:?}");
        assert!(answer.is_complete());
        // With only one wanted, it also takes the shortcuts, and tidies.
        let first = Query { count: Count::ONE, ..query.clone() }.find(&one_thread()).unwrap();
        assert_eq!(first.patterns().len(), found.len().min(1), "{query:?}");
        assert!(first.patterns().iter().all(|it| found.contains(&kind_of_a_find(it))));
        found.len()
    }

    /// Compares every period with every movement, and returns the numbers of kinds that were found.
    fn compare_all(&self) -> BTreeMap<(u64, (i64, i64)), usize> {
        let mut counts = BTreeMap::new();
        let movements = Rect::centred(5, 5)
            .points()
            .filter(|&it| self.query.space == Space::Plane || it == Point::ORIGIN);
        for Point { x, y } in movements {
            for period in 1..=LONGEST_PERIOD as u64 {
                let query = Query { period, movement: (x, y), ..self.query.clone() };
                counts.insert((period, (x, y)), self.compare(&query, |_| true));
            }
        }
        counts
    }
}

#[test]
fn every_pattern_of_a_small_box_is_found_once() {
    let life = BruteForce::new(Rect::new(0, 0, 4, 4), "B3/S23", Space::Plane).compare_all();
    // The oscillators are the blinker, the toad, the beacon and the clock.
    assert_eq!([life[&(2, (0, 0))], life[&(4, (-1, 1))], life[&(3, (0, 0))]], [4, 1, 0]);
    for (rule, (width, height)) in RULES[1..].iter().zip([(4, 3), (3, 4)].into_iter().cycle()) {
        let counts =
            BruteForce::new(Rect::new(0, 0, width, height), rule, Space::Plane).compare_all();
        assert!(counts.values().sum::<usize>() > 0, "{rule}");
    }
}

#[test]
fn so_it_is_where_the_box_meets_the_edges() {
    for suffix in ["T4,3", "P4,3", "K4*,3", "T4,5"] {
        let space = Space::from_suffix(suffix).unwrap();
        BruteForce::new(Rect::centred(4, 3), "B3/S23", space).compare_all();
    }
}

#[test]
fn a_symmetry_a_most_for_the_cells_and_a_template_leave_just_those_that_have_them() {
    let brute_force = BruteForce::new(Rect::new(0, 0, 4, 3), "B2-a/S12", Space::Plane);
    // The turns by 0 to 3 quarters come first, and then each of those after swapping the axes.
    let ways: Vec<Symmetry> = Symmetry::of_squares().collect();
    for period in 1..=LONGEST_PERIOD as u64 {
        let query = Query { period, ..brute_force.query.clone() };
        let groups: [&[&[usize]]; 8] = [
            &[&[]],
            &[&[5], &[7]],
            &[&[4], &[6]],
            &[&[2]],
            &[&[1]],
            &[&[5, 7]],
            &[&[4, 6]],
            &[&[1, 4]],
        ];
        for ((symmetry, ..), orientations) in WantedSymmetry::all().zip(groups) {
            brute_force.compare(&Query { symmetry, ..query.clone() }, |live| {
                let has = |&at: &usize| shape(live, ways[at]) == shape(live, ways[0]);
                orientations.iter().any(|generators| generators.iter().all(has))
            });
        }
        for most in 0..6 {
            let query = Query { most_cells: Some(most), ..query.clone() };
            brute_force.compare(&query, |live| live.len() <= most);
        }
        for text in ["O???/????/???.", "?.??/?O??/????", "????/.??./?OO?"] {
            let template: Template = text.parse().unwrap();
            let query = Query { template: template.clone(), ..query.clone() };
            brute_force.compare(&query, |live| {
                let agrees =
                    |it: Point| template.cell(it).is_none_or(|is| is == live.contains(&it));
                template.area().points().all(agrees)
            });
        }
    }
}

#[test]
fn a_rule_file_with_two_states_is_searched_as_its_table_is() {
    // A cell takes the state of the one to its west, so every pattern drifts east.
    let table = "@RULE Drift\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n\
                 var a={0,1}\nvar b={0,1}\nvar c={0,1}\nvar d={0,1}\nvar w={0,1}\na,b,c,d,w,w\n";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Drift.rule"), table).unwrap();
    let from_the_file = Rule::load(folder.path().join("Drift.rule")).unwrap();
    let plain = Rule::from_blocks(|block| block.has(Point::new(-1, 0)));
    assert_eq!(from_the_file.symmetries().len(), 2);
    let [found, expected] = [from_the_file, plain]
        .map(|rule| populations(&Query { rule, count: Count::All, ..query("3x2", 1, (1, 0)) }));
    assert!(found.len() > 10 && found == expected);
}

fn query(template: &str, period: u64, movement: (i64, i64)) -> Query {
    Query { period, movement, ..Query::new(template.parse().unwrap()) }
}

fn populations(query: &Query) -> Vec<u128> {
    query.find(&Resources::default()).unwrap().patterns().iter().map(Pattern::population).collect()
}

#[test]
fn the_smallest_c_3_spaceship_fits_16x5_and_no_smaller_box() {
    assert_eq!(populations(&Query { count: Count::All, ..query("16x5", 3, (0, 1)) }), [25]);
    assert_eq!(populations(&query("5x16", 3, (-1, 0))), [25]);
    for size in ["15x5", "14x6"] {
        assert_eq!(query(size, 3, (0, 1)).find(&one_thread()), Ok(Answer::None { culprit: None }));
    }
}

#[test]
fn a_large_box_is_no_harder_than_a_small_one() {
    assert_eq!(populations(&query("100x100", 1, (0, 0))), [4]);
    assert_eq!(populations(&query("40x40", 4, (1, 1))), [5]);
    assert_eq!(populations(&query("30x30", 3, (0, 0))).len(), 1);
}

#[test]
fn catagolues_digit_says_where_the_centre_lies() {
    let with = |name: &str| {
        let symmetry = name.parse().unwrap();
        populations(&Query { symmetry, count: Count::All, ..query("4x4", 1, (0, 0)) })
    };
    // These are the tub, and then the block and the pond.
    assert_eq!([with("D8_1"), with("d8_4"), with("all")], [vec![4], vec![4, 8], vec![4, 4, 8]]);
    assert!("D2_x1".parse::<WantedSymmetry>().is_err());
}

#[test]
fn the_finds_are_the_same_with_any_number_of_threads() {
    let query = Query { count: "20".parse().unwrap(), ..query("7x7", 2, (0, 0)) };
    let answer = query.find(&one_thread()).unwrap();
    assert_eq!((answer.patterns().len(), answer.is_complete()), (20, false));
    assert_eq!(answer, query.find(&Resources::default()).unwrap());
}

#[test]
fn variants_are_left_out_unless_there_is_nothing_else() {
    let distinct =
        |query: Query| populations(&Query { skips_variants: true, count: Count::All, ..query });
    let two_places = query("???...??/???...??/???.....", 2, (0, 0));
    assert_eq!(populations(&Query { count: Count::All, ..two_places.clone() })[..2], [3, 7]);
    assert_eq!(distinct(two_places), [3]);
    assert_eq!(distinct(query("9x4", 4, (1, 1))), [5]);
    assert_eq!(distinct(query("7x3", 2, (0, 0))), [3]);
    let all = populations(&Query { count: Count::All, ..query("6x6", 2, (0, 0)) });
    let with_other_rotors = distinct(query("6x6", 2, (0, 0)));
    assert!((4..all.len()).contains(&with_other_rotors.len()));
    assert_eq!(distinct(query("OO......../OO......../.......??./.......O?.", 1, (0, 0))), [8]);
}

#[test]
fn a_drawing_is_made_still_with_few_cells_or_the_cells_at_fault_are_named() {
    let made_still =
        |text: &str| text.parse::<Pattern>().unwrap().made_still(&one_thread()).unwrap();
    let life = Automaton::read("B3/S23");
    let square = format!("12o${}12o!", "o10bo$".repeat(10));
    for (drawing, most) in
        [("2o$o!", 4), ("2o$2o!", 4), ("3o!", 7), ("o$bo$2bo$3bo!", 9), (&square, 140)]
    {
        let still = set_of(made_still(drawing).patterns()[0].cells());
        assert!(still.is_superset(&set_of(drawing.parse::<Pattern>().unwrap().cells())));
        assert_eq!(stepped(&still, &life, Space::Plane), still);
        assert!(still.len() <= most, "{drawing}: {}", still.len());
    }
    let Answer::None { culprit } = made_still("bo7b2o$3o$bo!") else { panic!("it is crowded") };
    assert_eq!(culprit.unwrap().population(), 5);
}

#[test]
fn running_out_of_time_or_memory_is_unknown() {
    let hard = query("40x12", 7, (0, 2));
    let late = one_thread().with_cancel(&Cancel::after(Duration::ZERO));
    assert_eq!(hard.find(&late), Ok(Answer::Unknown(GaveUp::OutOfTime)));
    let cramped = one_thread().with_memory(1 << 20);
    assert!(matches!(hard.find(&cramped), Ok(Answer::Unknown(GaveUp::OutOfMemory(_)))));
    let many = Query { count: Count::All, ..query("12x12", 1, (0, 0)) }.find(&cramped).unwrap();
    assert!(!many.patterns().is_empty() && !many.is_complete());
}

#[test]
fn what_cannot_be_asked_for_is_refused_with_the_cause() {
    let refusal = |query: Query| query.find(&one_thread()).unwrap_err();
    assert_eq!(refusal(query("5x5", 65, (0, 0))).kind(), ErrorKind::Limit);
    assert_eq!(refusal(query("256x256", 17, (0, 0))).kind(), ErrorKind::Limit);
    let turning = |query: Query| Query { symmetry: "C4".parse().unwrap(), ..query };
    let hexagonal: Rule = "B2/S34H".parse().unwrap();
    for (query, cause) in [
        (turning(query("5x5", 4, (1, 1))), "moves by 1,1"),
        (turning(query("O???/????", 1, (0, 0))), "4x2 box"),
        (turning(Query { rule: hexagonal, ..query("5x5", 1, (0, 0)) }), "B2/S34H"),
    ] {
        assert!(refusal(query).to_string().contains(cause), "{cause}");
    }
    assert!(populations(&query("5x5", 2, (i64::MIN, 0))).is_empty());
}
