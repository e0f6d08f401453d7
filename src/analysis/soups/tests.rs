//! Tests that the quick census of soups agrees with the full analysis.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::analysis::objects::names;
use crate::life::{Density, Pattern, Size, Soup};
use crate::oracle::property_config;

/// The census, and when it has settled.
type Summary = (BTreeMap<String, u64>, u64);

fn points(text: &str, x: i64, y: i64) -> Vec<Point> {
    text.parse::<Pattern>().unwrap().cells.points().map(|it| it + Point::new(x, y)).collect()
}

fn quick_census(taker: &mut CensusTaker, soup: &[Point]) -> Option<Summary> {
    let SoupOutcome::Settled(remains) = taker.take_census(soup).unwrap() else {
        return None;
    };
    let mut census = BTreeMap::new();
    remains.for_each_kind(&taker.blank.rule, |apgcode, count| {
        *census.entry(apgcode.to_owned()).or_default() += count;
    });
    let settled_at = taker.settled_at(soup, &remains).unwrap();
    assert!(settled_at <= remains.settled_by());
    Some((census, settled_at))
}

fn analysed(taker: &CensusTaker, soup: &[Point]) -> Option<Summary> {
    let analysis = analyze(&taker.start(soup), DEFAULT_LIMIT, &taker.resources).unwrap();
    let census = analysis.census().iter().map(|it| (it.apgcode().to_owned(), it.count()));
    Some((census.collect(), analysis.settled_at()?))
}

fn soup(number: u64, side: i64) -> Vec<Point> {
    let soup = Soup { number, size: Size::clamped(side, side), density: Density::default() };
    soup.cells().unwrap().points().collect()
}

#[test]
fn soups_leave_what_the_analysis_proves_under_every_family() {
    for rule in ["B3/S23", "B36/S125", "B3/S2-i34q", "B2-a/S12", "B2/S34H", "B3/S013V"] {
        let mut taker =
            CensusTaker::new(rule.parse::<Rule>().unwrap().table().unwrap(), &Resources::default());
        for number in 0..25 {
            let soup = soup(number, 10);
            assert_eq!(
                quick_census(&mut taker, &soup),
                analysed(&taker, &soup),
                "{rule}, {number}"
            );
        }
    }
}

proptest! {
    #![proptest_config(property_config(64))]

    /// The gliders are lifted out on their way, and must be back in time.
    #[test]
    fn ships_that_meet_something_far_away_are_not_lost(
        target in proptest::sample::select(vec!["2o$2o!", "3o!", "3o$o$bo!", "bo2bo$o$o3bo$4o!", "b2o$2o$bo!"]),
        (distance, aside, behind) in (60..200_i64, -7..7_i64, 0..90_i64),
    ) {
        let glider = |back: i64| points("bo$2bo$3o!", -back, -back);
        let soup = [glider(0), glider(behind + 6), points(target, distance + aside, distance)].concat();
        let mut taker = CensusTaker::new(Rule::conway().table().unwrap(), &Resources::default());
        prop_assert_eq!(quick_census(&mut taker, &soup), analysed(&taker, &soup));
    }
}

#[test]
fn objects_of_every_period_are_parted_as_the_analysis_parts_them() {
    let mut taker = CensusTaker::new(Rule::conway().table().unwrap(), &Resources::default());
    for (apgcode, _) in names::COMMON {
        let object = points(apgcode, 0, 0);
        let left = object.iter().map(|cell| cell.x).min().unwrap();
        let soup = [object, points("2o$2o!", left - 2, 0)].concat();
        assert_eq!(quick_census(&mut taker, &soup), analysed(&taker, &soup), "{apgcode}");
    }
}

#[test]
fn a_puffer_is_one_object_with_a_growth_code_and_its_trail_is_not_counted() {
    let mut taker = CensusTaker::new(Rule::conway().table().unwrap(), &Resources::default());
    let block_layer = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac";
    let soup = points("6bo$4bob2o$4bobo$4bo$2bo$obo!", 0, 0);
    let (census, _) = quick_census(&mut taker, &soup).unwrap();
    assert_eq!(
        census.keys().filter(|code| code.starts_with("yl")).collect::<Vec<_>>(),
        [block_layer]
    );
    assert_eq!(census[block_layer], 1);

    let with_a_pond = [soup, points("xs8_6996", 900, -900)].concat();
    let ponds = quick_census(&mut taker, &with_a_pond).unwrap().0["xs8_6996"];
    assert_eq!(ponds, census.get("xs8_6996").unwrap_or(&0) + 1);

    let puffer = crate::catalogue::find("blinker puffer").unwrap().pattern().cells;
    let (census, _) = quick_census(&mut taker, &puffer.points().collect::<Vec<_>>()).unwrap();
    assert_eq!(census.values().sum::<u64>(), 1, "{census:?}");
}

#[test]
fn a_soup_that_explodes_is_given_up_and_spoils_nothing_after_it() {
    let mut taker =
        CensusTaker::new("B2/S0".parse::<Rule>().unwrap().table().unwrap(), &Resources::default());
    let outcome = taker.take_census(&soup(1, 16));
    assert!(matches!(outcome, Ok(SoupOutcome::Explodes)));
    assert_eq!(quick_census(&mut taker, &[Point::ORIGIN]), Some(([("xs1_1".into(), 1)].into(), 0)));
}
