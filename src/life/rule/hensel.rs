//! Alan Hensel's letters for the shapes that live neighbours can make, as in the rule `B2-a/S12`.
//!
//! A count and a letter together name one arrangement of the eight neighbours, in any rotation or
//! reflection. For example, `2a` is two neighbours side by side, one of them in a corner.

use std::sync::LazyLock;

use crate::life::{Neighbourhood, Symmetry};

/// One orientation of each shape of one to four cells. A shape of more has the letter of the shape
/// that its dead cells make.
#[rustfmt::skip]
const SHAPES: [(char, &[u8; 11]); 31] = [
    ('c', b"o../.../..."), ('e', b".o./.../..."),

    ('a', b"oo./.../..."), ('c', b"o.o/.../..."), ('e', b".o./o../..."), ('i', b".../o.o/..."),
    ('k', b"..o/o../..."), ('n', b"..o/.../o.."),

    ('a', b"oo./o../..."), ('c', b"o.o/.../o.."), ('e', b".o./o.o/..."), ('i', b"ooo/.../..."),
    ('j', b".oo/o../..."), ('k', b".o./..o/o.."), ('n', b"o.o/o../..."), ('q', b".oo/.../o.."),
    ('r', b"o../o.o/..."), ('y', b"o../..o/o.."),

    ('a', b"ooo/o../..."), ('c', b"o.o/.../o.o"), ('e', b".o./o.o/.o."), ('i', b"o.o/o.o/..."),
    ('j', b".o./o.o/o.."), ('k', b"oo./..o/o.."), ('n', b"ooo/.../o.."), ('q', b".oo/..o/o.."),
    ('r', b"oo./o.o/..."), ('t', b"o../o.o/o.."), ('w', b".oo/o../o.."), ('y', b"o.o/..o/o.."),
    ('z', b"..o/o.o/o.."),
];

/// Returns Hensel's letter for the shape of the live neighbours, or `None` for no live neighbours
/// and for all eight, which have only one shape.
pub fn letter_of(block: Neighbourhood) -> Option<char> {
    static LETTERS: LazyLock<[Option<char>; 512]> = LazyLock::new(|| {
        let mut letters = [None; 512];
        for (letter, rows) in SHAPES {
            for shape in Symmetry::of_squares().map(|way| Neighbourhood::drawn(rows).turned(way)) {
                letters[shape.index()] = Some(letter);
                if shape.population() < 4 {
                    letters[shape.inverted().index()] = Some(letter);
                }
            }
        }
        letters
    });
    LETTERS[block.within(Neighbourhood::MOORE).index()]
}

/// Returns the shapes of so many live neighbours, in the order of their letters.
pub fn shapes(count: u8) -> impl Iterator<Item = (char, Neighbourhood)> {
    let all = SHAPES.into_iter().map(|(letter, rows)| (letter, Neighbourhood::drawn(rows)));
    all.map(move |(letter, shape)| (letter, if count > 4 { shape.inverted() } else { shape }))
        .filter(move |(_, shape)| shape.population() == count)
}
