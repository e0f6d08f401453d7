//! The names by which LifeViewer, MCell and Golly's help know some further rules. They are
//! understood wherever a rule is read, but are not listed, and never written.

use crate::life::text::name_key;

/// Each name, with the notation of its rule.
pub(super) const ALIASES: &[(&str, &str)] = &[
    ("AntiLife", "B0123478/S01234678"),
    ("Serviettes", "B234/S"),
    ("Persian Rug", "B234/S"),
    ("LongLife", "B345/S5"),
    ("Banners", "2367/3457/5"),
    ("BelZhab", "23/23/8"),
    ("BelZhab Sediment", "145678/23/8"),
    ("Bombers", "345/24/25"),
    ("Brain 6", "6/246/3"),
    ("Burst", "0235678/3468/9"),
    ("BurstII", "235678/3468/9"),
    ("Caterpillars", "124567/378/4"),
    ("Chenille", "05678/24567/6"),
    ("Circuit Genesis", "2345/1234/8"),
    ("Cooties", "23/2/8"),
    ("Ebb&Flow", "012478/36/18"),
    ("Ebb&Flow II", "012468/37/18"),
    ("Faders", "2/2/25"),
    ("Fireworks", "2/13/21"),
    ("Flaming Starbows", "347/23/8"),
    ("Frogs", "12/34/3"),
    ("Frozen spirals", "356/23/6"),
    ("Glisserati", "035678/245678/7"),
    ("Glissergy", "035678/245678/5"),
    ("Lava", "12345/45678/8"),
    ("Lines", "012345/458/3"),
    ("Living on the Edge", "345/3/6"),
    ("Meteor Guns", "01245678/3/8"),
    ("Nova", "45678/2478/25"),
    ("OrthoGo", "3/2/4"),
    ("Prairie on fire", "345/34/6"),
    ("RainZha", "2/23/8"),
    ("Rake", "3467/2678/6"),
    ("SediMental", "45678/25678/4"),
    ("Snake", "03467/25/6"),
    ("SoftFreeze", "13458/38/6"),
    ("Swirl", "23/34/8"),
    ("Transers", "345/26/5"),
    ("Xtasy", "1456/2356/16"),
    ("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"),
    ("Globe", "R8,C0,M0,S163..223,B74..252,NM"),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
    ("Majorly", "R7,C0,M1,S113..225,B113..225,NM"),
    ("ModernArt", "R10,C255,M1,S2..3,B3..3,NM"),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
    ("History", "LifeHistory"),
    ("Super", "LifeSuper"),
    ("Investigator", "LifeInvestigator"),
];

/// Returns the notation of the rule that other programs call `name`.
pub fn notation_of(name: &str) -> Option<&'static str> {
    let (_, notation) = ALIASES.iter().find(|(alias, _)| name_key(alias) == name_key(name))?;
    Some(notation)
}
