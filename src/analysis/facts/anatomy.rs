//! Works out the details that Life users give when they describe an object, beyond the figures in
//! `facts`: the rules that it works in, its symmetry, and how many of its cells change.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::{Resources, Snapshot, Universe};
use crate::life::rule::RuleRange;
use crate::life::{Cells, Neighbourhood, Pattern, Point, Rect, Result, Rule, Symmetry};

/// An object gets no anatomy if it has more cells than this in all its phases together.
const MOST_CELLS: u128 = 50_000;

/// The range of rules, the symmetry, and the rotor and stator of one object. The methods of `Facts`
/// that return them say what they are.
#[derive(Debug, Clone)]
pub struct Anatomy {
    pub rules: Option<RuleRange>,
    /// This is costly and seldom needed, so it is worked out on first use, from the next two.
    isotropic_rules: OnceLock<Option<RuleRange>>,
    rule: Rule,
    used: Vec<Neighbourhood>,
    /// The symmetry of the object, by Catagolue's name for it.
    pub symmetry: String,
    /// The cells that change. `None` for a spaceship.
    pub rotor: Option<Pattern>,
    /// The cells that stay alive throughout. `None` for a spaceship.
    pub stator: Option<Pattern>,
}

impl Anatomy {
    /// Works out the anatomy of an object. `phases` are those of one period on the plane, and the
    /// first again. Returns `None` for a large object.
    pub(crate) fn of(phases: &[Cells], stays_in_place: bool, rule: &Rule) -> Option<Self> {
        if phases.iter().map(Cells::population).sum::<u128>() > MOST_CELLS {
            return None;
        }
        let used = Vec::from_iter(neighbourhoods_in(phases));
        let changed =
            |rotor: Cells, phase: &Cells| rotor.union(&phase.differences_in_state(&phases[0]));
        let rotor = stays_in_place.then(|| phases.iter().fold(Cells::default(), changed));
        Some(Self {
            rules: rule.range_of_rules(&used),
            isotropic_rules: OnceLock::new(),
            rule: rule.clone(),
            used,
            symmetry: symmetry(&phases[0], rule),
            stator: rotor.as_ref().map(|rotor| phases[0].without(rotor).into()),
            rotor: rotor.map(Pattern::from),
        })
    }

    pub fn isotropic_rules(&self) -> Option<&RuleRange> {
        self.isotropic_rules.get_or_init(|| self.rule.range_of_isotropic_rules(&self.used)).as_ref()
    }
}

/// Returns every neighbourhood that is looked up in the rule's table while the object runs,
/// including the empty one. Under a Generations rule a dying cell is not looked up, and counts as
/// dead for its neighbours.
fn neighbourhoods_in(phases: &[Cells]) -> FxHashSet<Neighbourhood> {
    let mut used = FxHashSet::from_iter([Neighbourhood::default()]);
    for cells in phases {
        let states: FxHashMap<Point, u8> =
            cells.points().map(|cell| (cell, cells.state(cell))).collect();
        let state = |cell: Point| states.get(&cell).copied().unwrap_or(0);
        let near: FxHashSet<Point> =
            states.keys().flat_map(|&cell| Point::THREE_BY_THREE.map(|by| cell + by)).collect();
        let asking = near.into_iter().filter(|&cell| state(cell) <= 1);
        used.extend(asking.map(|cell| Neighbourhood::from_fn(|by| state(cell + by) == 1)));
    }
    used
}

/// Returns Catagolue's name for the symmetry of the cells, such as `C2_4` or `D4_+2`.
///
/// The name starts with `C` and the number of turns that keep the cells as they are, or with `D`
/// and twice that number if mirrors do too. On a grid of squares a suffix follows, except for `C1`.
/// For `D2` and `D4` it has `+` if the mirrors are upright or level, and `x` if they are diagonal.
/// Its number tells where the centre is: 1 in the middle of a cell, 2 on the edge between two
/// cells, and 4 at the corner of four. For a single mirror, 1 means through cells and 2 means
/// between them.
fn symmetry(cells: &Cells, rule: &Rule) -> String {
    let centred = cells.centred();
    let ways: Vec<Symmetry> = rule
        .symmetries()
        .into_iter()
        .filter(|&way| centred.turned(way).centred() == centred)
        .collect();
    let name =
        format!("{}{}", if ways.iter().any(|way| way.mirrors()) { 'D' } else { 'C' }, ways.len());
    let Some(Rect { width, height, .. }) = cells.bounds().filter(|_| !rule.is_hexagonal()) else {
        return name;
    };
    // The middle of an odd side is in one cell, and that of an even side is between two.
    let (across, down) = (2 - width % 2, 2 - height % 2);
    let has = |way: Symmetry| ways.contains(&way);
    // The argument `false` asks for the mirrors of squares rather than those of hexagons.
    let suffix = match (&*name, has(Symmetry::flip_across(false)), has(Symmetry::flip_over(false)))
    {
        ("C1", ..) => return name,
        ("D2", true, _) => format!("+{across}"),
        ("D2", _, true) => format!("+{down}"),
        ("D2", ..) => "x".into(),
        ("D4", true, _) => format!("+{}", across * down),
        ("D4", ..) => format!("x{}", across * down),
        _ => (across * down).to_string(),
    };
    format!("{name}_{suffix}")
}

/// Returns the cells that change in the `period` generations that follow `start`.
pub fn rotor(start: &Snapshot, period: u64, resources: &Resources) -> Result<Cells> {
    let mut universe = Universe::new(start.clone(), resources)?;
    let first = start.board.cells();
    let mut rotor = Cells::default();
    for _ in 0..period {
        universe.advance(1)?;
        rotor = rotor.union(&universe.board().cells().differences_in_state(&first));
        resources.cancel.check()?;
    }
    Ok(rotor)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Table;
    use crate::life::rule::Notation;
    use crate::{GameOfLife, Pattern};

    fn anatomy(name: &str) -> Anatomy {
        let game = GameOfLife::from_pattern(&Pattern::built_in(name).unwrap()).unwrap();
        game.analyze(100).unwrap().facts().unwrap().anatomy.clone().unwrap()
    }

    #[test]
    fn a_rule_is_within_the_range_just_if_the_object_does_the_same_under_it() {
        for name in ["glider", "pulsar", "block"] {
            let RuleRange { min, max } = anatomy(name).isotropic_rules().cloned().unwrap();
            let [least, greatest] = [&min, &max].map(|rule| rule.table().unwrap());
            let run = |rule: &Rule| {
                let mut game = GameOfLife::from_pattern(&Pattern {
                    rule: Some(rule.clone()),
                    ..Pattern::built_in(name).unwrap()
                })
                .unwrap();
                Vec::from_iter(
                    (0..4).map(|_| game.update().map(|()| game.to_pattern().cells).unwrap()),
                )
            };
            for changed in Neighbourhood::all().skip(1).step_by(7) {
                let is_changed =
                    |it| Notation::Isotropic.clause(it) == Notation::Isotropic.clause(changed);
                let rule = Rule::from_blocks(|it| Table::CONWAY.next(it) != is_changed(it));
                let is_within = least.next(changed) != greatest.next(changed);
                assert_eq!(run(&rule) == run(&Rule::conway()), is_within, "{name} under {rule}");
            }
        }
        let RuleRange { min, max } = anatomy("glider").rules.unwrap();
        assert_eq!([min, max].map(|it| it.to_string()), ["B3/S23", "B3678/S0235678"]);
    }

    #[test]
    fn symmetries_rotors_and_stators_are_those_of_the_classics() {
        let names = [
            "glider",
            "block",
            "beehive",
            "boat",
            "ship",
            "snake",
            "hat",
            "pulsar",
            "Kok's galaxy",
        ];
        let expected = ["C1", "D8_4", "D4_+2", "D2_x", "D4_x1", "C2_4", "D2_+1", "D8_1", "C4_1"];
        assert_eq!(names.map(|name| anatomy(name).symmetry), expected);
        let sizes = |name| {
            let Anatomy { rotor, stator, .. } = anatomy(name);
            Some((rotor?.population(), stator?.population()))
        };
        assert_eq!(["blinker", "beacon", "glider"].map(sizes), [Some((4, 1)), Some((2, 6)), None]);
    }
}
