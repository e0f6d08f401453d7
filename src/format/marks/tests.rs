//! Labels as people write them, and marks that are saved and read again.

use proptest::prelude::*;

use super::*;
use crate::Pattern;
use crate::oracle::property_config;

/// Returns the marks of an RLE, counted from its first live cell, and the comments that are left.
fn read(text: &str) -> (Vec<(String, i64, i64)>, Vec<String>) {
    let mut description = text.parse::<Pattern>().unwrap().description;
    let marks = take_from(&mut description, || None);
    let marks = marks.into_iter().map(|it| (it.name, it.cell.x, it.cell.y));
    (marks.collect(), description.comments().map(str::to_owned).collect())
}

#[test]
fn labels_are_taken_out_of_the_script_and_the_rest_stays() {
    let (marks, comments) = read(
        "#C A LABEL 1 2 3 \"in prose\" is none.\n\
         #C [[ ZOOM 4 COLOR LABEL 0 255 0 LABELSIZE 10 ]]\n\
         #C [[ LABEL 1 2 8 \"two\\nlines\" LABEL -3.4 4.6 2.0 FIXED \"No. ##1 ]]\" ]]\n\
         x = 2, y = 2\n2o$2o!\n\
         #C [[\n#C COLOUR LABEL Green\n#C LABEL 7 7 1 \"after the\n#C cells\"\n#C ]]\n\
         [[ \"a LABEL 0 0 1 in a message\" LABEL x y 1 \"bad\" ]]",
    );
    let expected = [("two lines", 1, 2), ("No. #1 ]]", -3, 5), ("after the cells", 7, 7)];
    assert_eq!(marks, expected.map(|(name, x, y)| (name.to_owned(), x, y)));
    assert_eq!(
        comments,
        [
            "A LABEL 1 2 3 \"in prose\" is none.",
            "[[ ZOOM 4 ]]",
            "[[ \"a LABEL 0 0 1 in a message\" LABEL x y 1 \"bad\" ]]"
        ]
    );
}

#[test]
fn a_label_counts_from_the_box_of_the_body_whatever_its_margins_and_position() {
    for header in [
        "x = 9, y = 9",
        "#CXRLE Pos=50,-7\nx = 9, y = 9",
        "x = 9, y = 9, rule = B3/S23:T20,20",
        "x = 0, y = 0",
    ] {
        let (marks, _) = read(&format!("{header}\n2$3b2o$3b2o!\n#C [[ LABEL 4 3 8 \"it\" ]]"));
        assert_eq!(marks, [("it".to_owned(), 1, 1)], "{header}");
    }
}

#[test]
fn thousands_of_labels_may_share_a_line() {
    let labels = String::from_iter((0..1550).map(|x| format!("LABEL {x} 0 4 \"part {x}\" ")));
    let (marks, comments) = read(&format!("#C [[ {labels}]]\nx = 1, y = 1\no!"));
    assert!(marks.into_iter().eq((0..1550).map(|x| (format!("part {x}"), x, 0))));
    assert!(comments.is_empty());
}

#[test]
fn a_label_is_saved_with_its_style_and_an_old_place_becomes_a_label() {
    let label = "[[ LABELSIZE 10 FIXED LABEL 1 2 2.0 \"two\\nlines\" ]]";
    let mut description = Description::new(None, ["Place: gate, (5,-2) from the top left", label]);
    let marks = take_from(&mut description, || Some(Rect::new(10, 10, 60, 9)));
    assert_eq!((&*marks[0].name, marks[0].cell), ("gate", Point::new(15, 8)));
    add_to(&mut description, &marks, Some(Rect::new(10, 10, 60, 9)));
    assert_eq!(Vec::from_iter(description.comments()), ["[[ LABEL 5 -2 8 \"gate\" ]]", label]);
}

proptest! {
    #![proptest_config(property_config(256))]

    #[test]
    fn any_name_comes_back(name in r##"[a"#\\n\[\]]([ a"#\\n\[\]]{0,12}[a"#n\]])?"##, x in -(1i64 << 60)..1 << 60) {
        let mut description = Description::default();
        add_to(&mut description, &[Mark::new(name.clone(), Point::new(x, 3))], None);
        let marks = take_from(&mut description, || None);
        prop_assert_eq!((&marks[0].name, marks[0].cell), (&name, Point::new(x, 3)));
        prop_assert_eq!(description, Description::default());
    }
}
