//! Tests that what is written reads back the same, and that a failed save loses nothing.

use super::*;

#[test]
fn a_comment_can_not_break_out_of_its_line() {
    let mut pattern: Pattern = GLIDER.parse().unwrap();
    pattern.description.set_name("a\nx = 1, y = 1\n9o!");
    pattern.description.add_comment("b\r#R B2/S\x1b[2J");
    for format in FORMATS {
        let reopened = Pattern::from_bytes(&written(&pattern, format)).unwrap();
        assert_eq!(
            (&reopened.cells, &reopened.description),
            (&pattern.cells, &pattern.description)
        );
    }
}

#[test]
fn a_failed_save_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("glider.rle.gz");
    GLIDER.parse::<Pattern>().unwrap().save(&path).unwrap();
    let too_large = Pattern::from(Cells::filled(crate::Rect::centred(1 << 20, 1 << 20)));
    assert!(too_large.save(&path).is_err());
    assert_eq!(listed(&Pattern::load(&path).unwrap()), GLIDER);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

proptest! {
    #![proptest_config(property_config(200))]

    #[test]
    fn writing_then_reading_is_the_identity(
        live in points(30),
        x in prop_oneof![-50i64..50, -(1i64 << 60)..1 << 60],
        rule in rules(),
        generation in 0u64..1 << 62,
        on_torus: bool,
    ) {
        let space = if on_torus { Space::torus(Size::new(70, 61).unwrap()) } else { Space::Plane };
        let cells = Cells::from_points(live.into_iter().map(|it| space.wrap(it + Point::new(x, -x / 3))));
        let pattern = Pattern { cells, rule: Some(rule), space: Some(space), generation, ..Pattern::default() };
        let [rle, macrocell, life, plain] = FORMATS.map(|format| Pattern::from_bytes(&written(&pattern, format)).unwrap());
        for whole in [rle, macrocell] {
            prop_assert_eq!((&whole.cells, &whole.rule), (&pattern.cells, &pattern.rule));
            prop_assert_eq!((whole.space, whole.generation), (Some(space), generation));
        }
        prop_assert_eq!((&life.cells, &life.rule), (&pattern.cells, &pattern.rule));
        prop_assert_eq!(plain.cells, if on_torus { pattern.cells.clone() } else { pattern.cells.centred() });
    }

    #[test]
    fn an_apgcode_reads_back(live in points(60)) {
        let code = format!("xs{}_{}", live.len(), apgcode::strips(&Vec::from_iter(live.clone())));
        prop_assert_eq!(code.parse::<Pattern>().unwrap().cells, Cells::from_points(live).centred());
    }
}
