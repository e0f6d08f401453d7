//! Tests that soups are apgsearch's, and that hauls add up to the same however a search is divided.

use std::collections::BTreeSet;
use std::ops::Range;

use proptest::prelude::*;

use super::*;
use crate::life::{Cells, Point};
use crate::oracle::property_config;

fn range(root: &str, numbers: Range<u64>) -> SoupIdRange {
    SoupIdRange { root: root.into(), numbers }
}

fn on(threads: usize) -> Resources {
    Resources { threads: threads.try_into().ok(), ..Resources::default() }
}

fn haul_of(rule: &str, symmetry: &str, range: SoupIdRange, threads: usize) -> Result<Haul> {
    let mut haul = Haul::new(rule.parse()?, symmetry.parse()?);
    search(&mut haul, &[range], &on(threads), &mut |_| {})?;
    Ok(haul)
}

fn life(root: &str, numbers: Range<u64>) -> Haul {
    haul_of("B3/S23", "C1", range(root, numbers), 1).unwrap()
}

fn text_of(haul: &Haul) -> String {
    haul.to_json()
}

#[test]
fn a_soup_is_the_hash_of_its_id_from_the_high_bit_on() {
    // SHA-256 of "abc" starts ba78 and ends 15ad.
    let soup = SoupSymmetry::default().soup("abc");
    let row = |y| soup.iter().filter(|it| it.y == y).fold(0, |row, it| row | 0x8000 >> it.x);
    assert_eq!((row(0), row(15)), (0xba78, 0x15ad));
}

#[test]
fn each_soup_has_just_the_symmetries_of_its_name() {
    for symmetry in SoupSymmetry::ALL {
        let cells = Cells::from_points(symmetry.soup("abc"));
        let same = |way: &crate::life::Symmetry| cells.turned(*way).centred() == cells.centred();
        let name = symmetry.to_string();
        let order = match name.split_at(1) {
            ("C" | "D", rest) => rest[..1].parse().unwrap(),
            // A single row is its own mirror image.
            _ => 1 + usize::from(name == "1x256"),
        };
        assert_eq!(crate::life::Symmetry::of_squares().filter(same).count(), order, "{name}");
    }
    let size = |name: &str| {
        let bounds = Cells::from_points(name.parse::<SoupSymmetry>().unwrap().soup("abc")).bounds();
        bounds.map(|it| Point::new(it.width, it.height).to_string()).unwrap()
    };
    assert_eq!(
        ["C2_1", "c2_2", "C2_4", "D2_+1", "D2_+2", "8x32"].map(size),
        ["(31,31)", "(32,31)", "(32,32)", "(16,31)", "(16,32)", "(32,8)"]
    );
}

#[test]
fn neither_threads_nor_parts_nor_a_trip_through_json_change_the_haul() {
    let whole = life("test", 0..400);
    assert_eq!(haul_of("B3/S23", "C1", range("test", 0..400), 3), Ok(whole.clone()));
    let parts = [250..400, 0..7, 7..250].map(|numbers| text_of(&life("test", numbers)));
    assert_eq!(json::read(&parts.join("\n"), None), Ok(whole.clone()));
    assert_eq!((whole.coverage.soups(), whole.longest.len()), (400, haul::LONGEST));
    assert_eq!(whole.commonest_first()[2].0, "xs6_696");
}

#[test]
fn a_search_that_is_broken_off_has_exactly_the_soups_that_it_names() {
    let mut haul = Haul::new(Rule::conway(), SoupSymmetry::default());
    let resources = on(4);
    let mut stop = |haul: &Haul| {
        if haul.coverage.soups() >= 50 {
            resources.cancel.cancel();
        }
    };
    search(&mut haul, &[range("test", 5..1 << 60)], &resources, &mut stop).unwrap();
    assert_eq!(haul, life("test", 5..5 + haul.coverage.soups()));
}

#[test]
fn hauls_that_do_not_belong_together_are_refused() {
    let refusal = |other: Haul| life("run", 8..12).add(other).unwrap_err().to_string();
    assert!(refusal(life("run", 11..13)).contains("the soup run11 would count twice"));
    assert!(refusal(life("run1", 1..3)).contains("the soup run11 would count twice"));
    let other = |rule, symmetry| haul_of(rule, symmetry, range("run", 0..1), 1).unwrap();
    assert!(refusal(other("B3/S2", "C1")).contains("rule is B3/S2"));
    assert!(refusal(other("B3/S23", "D2_x")).contains("symmetry is D2_x"));
}

#[test]
fn a_result_that_contradicts_itself_is_refused() {
    let text = text_of(&life("run", 0..3));
    for (old, new, cause) in [
        (r#""soups":3,"ranges""#, r#""soups":4,"ranges""#, "don't add up"),
        ("apg:run2", "apg:run3", "none of the soups"),
        ("xs4_33", "xp2_7", "listed twice"),
        ("xs4_33", r"\u001b[2J", "no apgcode"),
        (r#""from":0"#, r#""from":18446744073709551615"#, "past the limit"),
        ("}", "", "no result of a search"),
    ] {
        let error = json::read(&text.replace(old, new), None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_rule_that_cannot_be_searched_is_told_why() {
    for (rule, cause) in [("B2/S", "explodes"), ("B03/S23", "B0"), ("345/2/4", "two states")] {
        let error = haul_of(rule, "C1", range("run", 0..1), 1).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

fn any_range() -> impl Strategy<Value = SoupIdRange> {
    let root = proptest::sample::select(vec!["a", "a0", "a1", "a10", "a12", "b"]);
    (root, 0..150_u64, 1..150_u64).prop_map(|(root, from, soups)| range(root, from..from + soups))
}

fn spelt_out(range: &SoupIdRange) -> BTreeSet<String> {
    range.numbers.clone().map(|number| range.id(number).to_string()).collect()
}

proptest! {
    #![proptest_config(property_config(512))]

    #[test]
    fn ranges_overlap_if_any_id_is_spelt_the_same(one in any_range(), other in any_range()) {
        prop_assert_eq!(one.shared_id(&other).is_none(), spelt_out(&one).is_disjoint(&spelt_out(&other)));
    }

    #[test]
    fn what_is_missing_fills_the_coverage_up(ends in proptest::collection::btree_set(0..40_u64, 6), wanted in 0..40_u64) {
        let ends = Vec::from_iter(ends);
        let mut coverage = Coverage::default();
        ends.chunks(2).for_each(|ends| coverage.add(range("a", ends[0]..ends[1])));
        prop_assert_eq!(coverage.gaps().map(|it| it.numbers).collect::<Vec<_>>(), [ends[1]..ends[2], ends[3]..ends[4]]);
        let wanted = range("a", wanted..wanted + 15);
        let all = |ranges: &[SoupIdRange]| ranges.iter().flat_map(spelt_out).collect::<BTreeSet<_>>();
        prop_assert_eq!(all(&coverage.missing_from(&wanted)), &spelt_out(&wanted) - &all(coverage.ranges()));
    }
}

proptest::proptest! {
    #![proptest_config(crate::oracle::property_config(300))]

    #[test]
    fn a_coverage_has_just_the_ids_that_were_added(
        ranges in proptest::collection::vec(("a|a1|a12|a_|b", 0u64..130, 1u64..12), 1..30),
    ) {
        let mut coverage = Coverage::default();
        let mut ids = std::collections::BTreeSet::new();
        for (root, from, soups) in ranges {
            let range = SoupIdRange { root: root.into(), numbers: from..from + soups };
            let own: Vec<String> = range.numbers.clone().map(|it| range.id(it).to_string()).collect();
            let is_shared = own.iter().any(|id| ids.contains(id));
            assert_eq!(coverage.shared_id(&range).is_some(), is_shared);
            assert!(own.iter().all(|id| coverage.find(id).is_some() == ids.contains(id)));
            if !is_shared {
                coverage.add(range);
                ids.extend(own);
            }
        }
        assert_eq!(coverage.soups(), ids.len() as u64);
        assert!(coverage.gaps().all(|gap| gap.soups() > 0));
    }
}

#[test]
fn a_spaceship_has_its_speed_and_nothing_else_has_one() {
    let haul = Haul::new(Rule::conway(), "C1".parse().unwrap());
    let speeds = ["xq4_153", "xq4_6frc", "xq7_3nw17862z6952"].map(|code| haul.speed_of(code));
    assert_eq!(speeds.map(Option::unwrap), ["c/4 diagonal", "c/2 orthogonal", "c/7 orthogonal"]);
    for code in ["xs4_33", "xq4_33", "xq0_153", "xq4_0", "xq99999999999_153", "xq4"] {
        assert_eq!(haul.speed_of(code), None, "{code}");
    }
}
