//! The rules that have names.

use std::sync::LazyLock;

use super::Rule;
use super::notation::from_notation;
use crate::life::text::name_key;

pub struct NamedRule {
    pub name: &'static str,
    /// In its canonical form.
    pub notation: &'static str,
    pub about: &'static str,
    /// A seed that shows what it does.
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
pub static NAMED_RULES: [NamedRule; 26] = [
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
];

const OTHER_NAMES: [(&str, &str); 3] =
    [("conway", "life"), ("conwayslife", "life"), ("move", "morley")];

/// Each of [`NAMED_RULES`], read.
fn named_rules() -> impl Iterator<Item = (&'static NamedRule, &'static Rule)> {
    static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
        NAMED_RULES.iter().filter_map(|named| from_notation(named.notation)?.ok()).collect()
    });
    NAMED_RULES.iter().zip(RULES.iter())
}

impl Rule {
    pub(crate) fn name(&self) -> Option<&'static str> {
        named_rules().find(|(_, rule)| *rule == self).map(|(named, _)| named.name)
    }

    pub(super) fn from_name(name: &str) -> Option<Self> {
        let key = name_key(name);
        let key = OTHER_NAMES.iter().find(|(other, _)| *other == key).map_or(&*key, |it| it.1);
        let named = NAMED_RULES.iter().find(|named| name_key(named.name) == key)?;
        from_notation(named.notation)?.ok()
    }
}
