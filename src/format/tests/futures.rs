//! Whatever is written has the same future when it is read back, or is refused.

use super::*;
use crate::GameOfLife;
use crate::life::Description;
use crate::oracle::{bounded_spaces, plane_rules};

/// Generates rules of every family. Some have a very long notation, and some a rule file.
fn rules_of_every_family() -> impl Strategy<Value = Rule> {
    let parsed = |text: String| text.parse::<Rule>().unwrap();
    let with_a_file = prop::sample::select(vec![INLINE_TABLE, INLINE_TREE]);
    let counts = || "([1-4](-[4-6])?(,[1-8]){0,2})?";
    let shapes = prop::sample::select("MNC2BD+X*#HA3G".chars().collect::<Vec<_>>());
    prop_oneof![
        rules(),
        "B01?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?".prop_map(parsed),
        (plane_rules(), 3..=256).prop_filter_map("it has no notation", |(rule, states)| format!(
            "{rule}/{states}"
        )
        .parse()
        .ok()),
        (plane_rules(), "History|Super|Investigator")
            .prop_map(move |(rule, suffix)| parsed(format!("{rule}{suffix}"))),
        (3..6, 0..=256, "(M[01],)?", counts(), counts(), shapes).prop_map(
            move |(range, states, middle, survival, birth, shape)| {
                parsed(format!("R{range},C{states},{middle}S{survival},B{birth},N{shape}"))
            }
        ),
        "[1-7]{2025}".prop_map(move |weights| parsed(format!("R22,C2,S1,B3,NW{weights}"))),
        with_a_file.prop_map(|text| text.parse::<Pattern>().unwrap().rule.unwrap()),
        Just(parsed("WireWorld".into())),
    ]
}

/// Generates a few cells under any rule, in any universe and at any generation. Their name and
/// comments may look like the lines that mean something in some format.
pub fn patterns() -> impl Strategy<Value = Pattern> {
    let tubes = "[TP](0,9|12,0)".prop_map(|suffix| Space::from_suffix(&suffix).unwrap());
    let spaces = prop_oneof![Just(Space::Plane), tubes, bounded_spaces(3..20, 3..20)];
    let words = prop::sample::select(vec![
        "A ship",
        "Ship (B36/S23)",
        "Rule: Seeds",
        "rule B2/S",
        "born: 36",
        "x = 1, y = 1",
        "3o!",
        ".O.",
        "x,y",
        "NaN",
        "Position: 4,4",
        "Generation: 1",
        "#G 1",
        "generation 1, population 2",
    ]);
    let cells = prop::collection::vec(
        (any::<(u8, u8)>(), prop_oneof![3 => Just(0), 1 => any::<u8>()]),
        0..14,
    );
    let generation = prop_oneof![0u64..4, 0u64..1 << 61];
    (
        rules_of_every_family(),
        spaces,
        cells,
        generation,
        prop::collection::vec(words, 0..3),
        any::<bool>(),
    )
        .prop_map(|(rule, space, cells, generation, words, is_flat)| {
            let area = space.rect().intersection(crate::Rect::centred(20, 20)).unwrap();
            let cell = |((x, y), state): ((u8, u8), u8)| {
                let offset =
                    Point::new(i64::from(x) % area.width.min(6), i64::from(y) % area.height.min(6));
                let state = if is_flat { 1 } else { 1 + u16::from(state) % (rule.states() - 1) };
                Cells::from_points([area.corner() + offset]).all_in_state(state as u8)
            };
            let cells =
                cells.into_iter().map(cell).fold(Cells::default(), |all, it| all.union(&it));
            let mut description = Description::default();
            description.set_name(words.first().unwrap_or(&""));
            words.iter().skip(1).for_each(|comment| description.add_comment(comment));
            Pattern {
                rule: Some(rule),
                space: Some(space),
                generation,
                description,
                ..cells.into()
            }
        })
        .prop_filter("it can't be run", |pattern| GameOfLife::from_pattern(pattern).is_ok())
}

/// Returns the rule, the universe and the next three generations. Where the universe has no rim,
/// the cells are moved to where `like` has them at the start.
pub fn future(pattern: &Pattern, like: &Pattern) -> (RuleSpec, Vec<Cells>) {
    let corner = |pattern: &Pattern| pattern.bounds().map(crate::Rect::corner).unwrap_or_default();
    let by = if like.rule_spec().space.has_a_rim() {
        Point::ORIGIN
    } else {
        corner(like) - corner(pattern)
    };
    let mut game = GameOfLife::from_pattern(pattern).unwrap();
    if by != Point::ORIGIN {
        game = GameOfLife::from_pattern(&pattern.moved(by.x, by.y).unwrap()).unwrap();
    }
    let next = |_| {
        let cells = game.to_pattern().cells;
        game.update().unwrap();
        cells
    };
    (pattern.rule_spec(), (0..3).map(next).collect())
}

proptest! {
    #![proptest_config(property_config(200))]

    #[test]
    fn a_pattern_file_has_the_same_future_and_the_same_words(pattern in patterns()) {
        let expected = future(&pattern, &pattern);
        for format in FORMATS {
            let mut text = Vec::new();
            if let Err(error) = pattern.write(format, &mut text) {
                prop_assert!(matches!(format, Format::Plaintext | Format::Life106));
                prop_assert!(error.to_string().contains("use rle"), "{error}");
                continue;
            }
            let text = String::from_utf8(text).unwrap();
            let read = Pattern::from_bytes(text.as_bytes()).unwrap_or_else(|error| panic!("{text}{error}"));
            prop_assert_eq!(&future(&read, &pattern), &expected, "{}", text);
            prop_assert_eq!(&read.description, &pattern.description, "{}", text);
        }
    }

    #[test]
    fn rle_for_the_clipboard_has_the_same_future(pattern in patterns()) {
        let mut text = Vec::new();
        pattern.write_for_a_post(&mut text).unwrap();
        let read = Pattern::from_bytes(&text).unwrap();
        // On a torus the cells may have been moved across an edge, so only their number is
        // compared.
        let populations = |pattern: &Pattern| {
            let (spec, boards) = future(pattern, pattern);
            (spec, Vec::from_iter(boards.iter().map(Cells::population)))
        };
        prop_assert_eq!(populations(&read), populations(&pattern));
        if pattern.rule_spec().space.plain_torus().is_none() {
            prop_assert_eq!(future(&read, &pattern), future(&pattern, &pattern));
        }
    }
}

#[test]
fn under_b0_a_bounded_board_is_written_as_golly_holds_it_and_a_file_that_does_not_say_gets_a_question()
 {
    let unsure = "#CXRLE Pos=-1,0 Gen=1\nx = 3, y = 1, rule = B03/S23:T5,4\n3o!";
    let read = |read_as| {
        let choice = ReadingChoice { read_as, ..ReadingChoice::default() };
        Pattern::from_bytes_as(unsure.as_bytes(), choice)
    };
    assert_eq!(read(None).unwrap_err().kind(), ErrorKind::Ambiguous);
    assert_eq!(read(Some(ReadAs::TrueCells)).unwrap().population(), 3);
    let from_golly = read(Some(ReadAs::Differences)).unwrap();
    assert_eq!(from_golly.population(), 17);
    let saved = String::from_utf8(written(&from_golly, Format::Rle)).unwrap();
    assert!(saved.contains("differ from the background") && saved.ends_with("\n3o!\n"), "{saved}");

    // At an even generation the two are the same, and a macrocell file names its program.
    assert_eq!(unsure.replace("Gen=1", "").parse::<Pattern>().unwrap().population(), 3);
    for (program, population) in [("lifeboard", 3), ("golly 3.3", 253)] {
        let text = format!("[M2] ({program})\n#R B03/S23:T16,16\n#G 1\n***$\n4 0 0 0 1\n");
        assert_eq!(text.parse::<Pattern>().unwrap().population(), population);
    }
}

#[test]
fn comments_are_all_kept_or_the_file_is_refused() {
    let with =
        |comments: usize| ("#C a\n".repeat(comments) + "x = 1, y = 1\no!").parse::<Pattern>();
    assert_eq!(with(100_001).unwrap().comments().count(), 100_001);
    let mut description = Description::default();
    (0..=1_000_000).for_each(|_| description.add_comment(""));
    assert_eq!(description.check_is_whole().unwrap_err().kind(), ErrorKind::Limit);
}
