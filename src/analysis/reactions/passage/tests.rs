//! The figures of the built-in reflectors.

use super::*;
use crate::Pattern;
use crate::catalogue::tests::with_its_input;
use crate::engine::Board;

fn passage(pattern: &Pattern) -> Option<Passage> {
    let board = Board::Plane(pattern.cells.clone());
    let start = Snapshot { board, rule: Rule::conway(), generation: pattern.generation };
    Passage::of(&start, &Resources::default()).unwrap()
}

#[test]
fn the_built_in_parts_have_their_known_repeat_times() {
    for (name, ships_in, ships_out, repeat_time) in [
        ("Snark", 1, 1, 43),
        ("bouncer", 1, 1, 24),
        ("bumper", 1, 1, 40),
        ("semi-Snark", 2, 1, 51),
        ("eater 5", 1, 0, 14),
    ] {
        let passage = passage(&with_its_input(name).1).expect(name);
        let figures = (passage.ships_in, passage.outputs.len(), passage.repeat_time);
        assert_eq!(figures, (ships_in, ships_out, Some(repeat_time)), "{name}");
        for Output { track, .. } in passage.outputs {
            let [a, b] = [track.direction, passage.track.direction];
            assert_eq!(a.x * b.x + a.y * b.y, 0, "{name} turns it by a right angle");
        }
    }
}

#[test]
fn the_figures_are_the_same_from_any_generation_and_with_a_second_ship_behind() {
    let (snark, both) = with_its_input("Snark");
    let figures = |pattern: &Pattern| passage(pattern).unwrap().fact_list(|it| it.label().into());
    let further_back = both.difference(&snark).moved(-20, 20).unwrap();
    assert_eq!(figures(&both.advanced(3).unwrap()), figures(&both));
    assert_eq!(figures(&both.union(&further_back)), figures(&both));
    let Output { track, delay, .. } = passage(&both).unwrap().outputs[0];
    let hit_at = passage(&both).unwrap().hit_at;
    let then = both.advanced(hit_at + delay).unwrap();
    let around = crate::Rect::at(track.place_at(hit_at + delay), 1, 1).grown(2);
    assert!(then.cropped(around).population() >= 5);
}

#[test]
fn a_ship_that_misses_or_wrecks_the_part_has_no_passage() {
    let (snark, both) = with_its_input("Snark");
    for lanes in [1, 60] {
        let glider = both.difference(&snark).moved(-lanes, 0).unwrap();
        assert!(passage(&snark.union(&glider)).is_none());
    }
    assert!(passage(&snark).is_none());
}

#[test]
fn a_glider_that_hits_in_the_very_first_step_is_still_found() {
    let (_, both) = with_its_input("bumper");
    let hit_at = passage(&both).unwrap().hit_at;
    assert_eq!(passage(&both.advanced(hit_at - 1).unwrap()).unwrap().repeat_time, Some(40));
}
