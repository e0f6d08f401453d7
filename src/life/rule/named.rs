//! The rules that have names.

use std::sync::LazyLock;

use super::reading::from_notation;
use super::{Rule, RuleFile, aliases};
use crate::life::Allowance;
use crate::life::text::name_key;

/// A rule that has a name, with what is needed to present it.
pub struct NamedRule {
    /// The name, such as `HighLife`.
    pub name: &'static str,
    /// The rule in its canonical notation.
    pub notation: &'static str,
    /// A sentence on what the rule does.
    pub about: &'static str,
    /// A seed that shows what the rule does.
    pub sample: &'static str,
}

const fn named(
    name: &'static str,
    notation: &'static str,
    about: &'static str,
    sample: &'static str,
) -> NamedRule {
    NamedRule { name, notation, about, sample }
}

#[rustfmt::skip]
pub static NAMED_RULES: [NamedRule; 35] = [
    named("Life", "B3/S23", "Conway's own: soups burn down to ash and gliders.", "soup"),
    named("HighLife", "B36/S23", "Life with one more birth, and a pattern that copies itself.", "2b3o$bo2bo$o3bo$o2bo$3o!"),
    named("Day & Night", "B3678/S34678", "Dead and live cells play alike, so islands form in both.", "soup"),
    named("Seeds", "B2/S", "Every cell dies at once, and still it explodes.", "2o2$bo!"),
    named("Life without death", "B3/S012345678", "Nothing dies: an ink blot that shoots out ladders.", "soup:3:6x6"),
    named("Maze", "B3/S12345", "Spreads into winding corridors.", "soup:1:8x8"),
    named("Mazectric", "B3/S1234", "A maze with longer, straighter passages.", "soup:1:8x8"),
    named("Replicator", "B1357/S1357", "Whatever you draw turns into eight copies of itself.", "bo$2bo$3o!"),
    named("2x2", "B36/S125", "Patterns that are made of 2x2 blocks stay so.", "12o$12o!"),
    named("34 Life", "B34/S34", "Small things oscillate, and large ones boil over.", "soup:1:14x14"),
    named("Diamoeba", "B35678/S5678", "Solid diamonds with restless borders.", "soup:5:26x26"),
    named("Morley", "B368/S245", "Also called Move: slow spaceships, and many oscillators.", "soup"),
    named("Anneal", "B4678/S35678", "A majority vote that melts noise into smooth blobs.", "soup"),
    named("Coral", "B3/S45678", "Grows slowly into a porous reef.", "soup:3:14x14"),
    named("DryLife", "B37/S23", "Much like Life, but large soups keep spreading.", "soup"),
    named("Pedestrian Life", "B38/S23", "Much like Life, with guns that arise by themselves.", "soup"),
    named("Amoeba", "B357/S1358", "Patches of chaos that creep, and may swell or starve.", "soup:4:24x24"),
    named("tlife", "B3/S2-i34q", "Shapes matter: Life, but the T of four cells flies.", "3o$bo!"),
    named("Just Friends", "B2-a/S12", "Two neighbours give birth, unless they are side by side.", "soup"),
    named("Hexagonal Life", "B2/S34H", "Six neighbours: the grid stands for a honeycomb.", "soup"),
    named("Snowflake", "B1/S0123456H", "On the honeycomb, ice grows where it touches one cell.", "o!"),
    named("Fredkin", "B13/S13V", "Four neighbours, and four copies of whatever you draw.", "3o$o$2o$o$o!"),
    named("Ulam-Warburton", "B1/S01234V", "Four neighbours: a crystal grows from one cell.", "o!"),
    named("Rule 30", "W30", "Each row follows from the one above, and is chaos.", "o!"),
    named("Rule 90", "W90", "Each row follows from the one above: Sierpinski's triangle.", "o!"),
    named("Rule 110", "W110", "Each row follows from the one above, and can compute.", "o!"),
    named("Brian's Brain", "/2/3", "Cells fire, rest and fire again: a storm of spaceships.", "soup:3:30x20"),
    named("Star Wars", "345/2/4", "Fleets of spaceships, between fortresses that they build.", "soup"),
    named("Bloomerang", "234/34678/24", "Cells take long to fade, and open out like flowers.", "soup:1:6x6"),
    named("Spirals", "2/234/5", "Waves that curl round each other, as in a chemist's dish.", "soup:2:24x20"),
    named("Sticks", "3456/2/6", "Ships that lay down sticks, and sparks that run along them.", "soup:4:6x6"),
    named("Bosco's rule", "R5,C0,M1,S34..58,B34..45,NM", "Cells see five places far, and form hollow, crawling bugs.", "soup:19:12x12"),
    named("WireWorld", "WireWorld", "Electrons run along wires, of which computers can be built.", "x = 0, y = 0, rule = WireWorld\n.BA4C$C6.24C$.6C24.C$31.C$8.23C$7.C$7.C$8.24C!"),
    named("LifeHistory", "LifeHistory", "Life with a trail, coloured cells and walls, as the forums use it.", "b2o$2o$bo!"),
    named("LifeSuper", "LifeSuper", "LifeHistory, with colours that are handed down.", "x = 0, y = 0, rule = LifeSuper\n.2I12.2K$2I12.2K$.I13.K!"),
];

/// Further names for rules, each with the name that it stands for. Both are as `name_key` gives
/// them.
const OTHER_NAMES: [(&str, &str); 6] = [
    ("conway", "life"),
    ("conwayslife", "life"),
    ("gameoflife", "life"),
    ("conwaysgameoflife", "life"),
    ("move", "morley"),
    ("bosco", "boscosrule"),
];

/// The names that stand for another rule in LifeViewer, each with that rule.
const DISPUTED_NAMES: [(&str, &str); 1] = [("fredkin", "B1357/S02468")];

impl NamedRule {
    fn rule(&self) -> Option<Rule> {
        const WIREWORLD: &str = include_str!("wireworld.rule");
        match self.notation {
            "WireWorld" => {
                let file = RuleFile::read(self.name, WIREWORLD, WIREWORLD, &Allowance::default());
                file.ok()?.map(Rule::from)
            }
            notation => from_notation(notation)?.ok(),
        }
    }
}

impl Rule {
    /// Returns each rule that has a name, with what is needed to present it.
    pub fn named() -> impl Iterator<Item = (&'static NamedRule, &'static Self)> {
        static RULES: LazyLock<Vec<Rule>> =
            LazyLock::new(|| NAMED_RULES.iter().filter_map(NamedRule::rule).collect());
        NAMED_RULES.iter().zip(RULES.iter())
    }

    /// Returns the name, such as `HighLife`, if this is one of the named rules.
    pub fn name(&self) -> Option<&'static str> {
        Self::named().find(|(_, rule)| *rule == self).map(|(named, _)| named.name)
    }

    /// Returns the rule that LifeViewer means by `name`, if `name` is a name of this rule here and
    /// of a different one there.
    pub(crate) fn other_meaning_of(&self, name: &str) -> Option<Self> {
        let (_, other) = DISPUTED_NAMES.iter().find(|(key, _)| *key == name_key(name))?;
        other.parse().ok().filter(|_| Self::from_name(name).as_ref() == Some(self))
    }

    pub(super) fn from_name(name: &str) -> Option<Self> {
        // A dash between words is a matter of spelling, but Conway-- and Conway++ are other rules.
        if name.contains(['+', '*']) || name.starts_with('-') || name.ends_with('-') {
            return None;
        }
        let key = name_key(name);
        let key = OTHER_NAMES.iter().find(|(other, _)| *other == key).map_or(&*key, |it| it.1);
        match NAMED_RULES.iter().find(|named| name_key(named.name) == key) {
            Some(named) => named.rule(),
            None => from_notation(aliases::notation_of(name)?)?.ok(),
        }
    }
}
