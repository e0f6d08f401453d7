//! Tests that the suffixes for boards are read and written as Golly does it, and that edges join as
//! they should.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::oracle::{bounded_spaces, property_config};

fn canonical(suffix: &str) -> String {
    Space::from_suffix(suffix).map_or_else(|error| error.to_string(), Space::suffix)
}

#[test]
fn any_point_wraps_onto_a_torus() {
    let torus = Space::torus(Size::clamped(8, 5));
    assert_eq!(torus.wrap(Point::new(4, -3)), Point::new(-4, 2));
    assert_eq!(torus.wrap(Point::new(i64::MAX, 0)), Point::new(-1, 0));
}

/// The forms on the right are those that bgolly 3.3 writes.
#[test]
fn suffixes_are_written_as_golly_writes_them() {
    for (text, suffix) in [
        ("t8", ":T8,8"),
        ("T8+11,6", ":T8+3,6"),
        ("T8,6-7", ":T8,6-1"),
        ("T8+8,6", ":T8,6"),
        ("k8*+3,6", ":K8*+1,6"),
        ("K7*+1,6", ":K7*,6"),
        ("K8,6", ":K8,6*"),
        ("C8", ":C8,8"),
        ("S8", ":S8"),
        ("P0,5", ":P0,5"),
        ("T7,0", ":T7,0"),
        ("T0,0", ""),
        ("T", ""),
        ("K", ""),
        ("T,10", ":T0,10"),
        ("T12,", ":T12,12"),
        ("T12+,10", ":T12,10"),
        ("T12+12,10+1", ":T12,10+1"),
        ("K12*+12,10", ":K12*,10"),
        ("K12*+2,10", ":K12*+1,10"),
    ] {
        assert_eq!(canonical(text), suffix);
    }
}

#[test]
fn a_suffix_that_names_no_universe_says_why() {
    for (text, why) in [
        ("T0,5+1", "a side of 0"),
        ("K0,6", "a side of 0"),
        ("T8+1,6+1", "a shift on both sides"),
        ("K8+1,6*", "must follow the `*`"),
        ("K8*,6*", "a twist on both sides"),
        ("P8+1,6", "only :T and :K"),
        ("T8*,6", "only :K"),
        ("S8,6", "made from a square"),
        ("T0,99999999", "past the limit"),
        ("Q8", "is not a grid"),
    ] {
        assert!(canonical(text).contains(why), "{text}: {}", canonical(text));
    }
}

proptest! {
    #![proptest_config(property_config(200))]

    #[test]
    fn the_blocks_that_hold_a_cell_are_all_found(space in bounded_spaces(1..7, 1..7)) {
        for cell in space.rect().points() {
            let blocks = space.rect().points().flat_map(|middle| Point::THREE_BY_THREE.map(|by| (middle, by)));
            let expected: BTreeSet<_> = blocks.filter(|&(middle, by)| space.resolve(middle + by) == Some(cell)).collect();
            let mut found = BTreeSet::new();
            space.for_each_block_with(cell, |middle, by| _ = found.insert((middle, by)));
            prop_assert_eq!(found, expected, "{} on {}", cell, space.suffix());
        }
    }
}
