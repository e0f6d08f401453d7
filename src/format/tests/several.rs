//! Forum posts and zips, which may hold more than one pattern.

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, text) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn chosen(bytes: &[u8], pattern: &str) -> Result<Pattern> {
    let choice = ReadingChoice { read_as: None, pattern: Some(pattern.into()) };
    Ok(read_file(bytes, &ReadOptions { choice, ..ReadOptions::default() })?.pattern)
}

#[test]
fn each_pattern_of_a_post_is_offered() {
    for post in [
        "Look!\nx = 3, y = 1\n3o!\nAnd this one is still:\n#N Block\nx = 2, y = 2\n2o$2o!\nThanks!",
        "One: [code]x = 3, y = 1\n3o![/code] and two: [code]x = 2, y = 2\n2o$2o![/code]",
        "3o!\n2o$2o!",
        "A blinker:\n...\nOOO\n\nAnd a block:\nOO\nOO",
    ] {
        let first = read_text(post, &ReadOptions::default()).unwrap();
        assert_eq!((first.pattern.population(), first.meanings.len()), (3, 2), "{post}");
        assert!(
            matches!(&first.pattern.warnings[..], [one] if one.contains("--pattern")),
            "{post}"
        );
        let second = chosen(post.as_bytes(), "2").unwrap();
        assert_eq!((second.population(), second.warnings.len()), (4, 0), "{post}");
        assert!(chosen(post.as_bytes(), "3").unwrap_err().to_string().contains("no pattern `3`"));
    }
    assert!(chosen(b"3o!", "2").is_err());
}

#[test]
fn a_zip_opens_its_pattern_with_its_rule_file() {
    let (pattern, rule) = INLINE_TABLE.split_once("@RULE").unwrap();
    let files = [
        ("demo/spark.rle", pattern),
        ("Spark.rule", &format!("@RULE{rule}")),
        ("__MACOSX/demo/._spark.rle", "\0"),
        ("README.txt", "A spark."),
    ];
    let opened = Pattern::from_bytes(&zipped(&files)).unwrap();
    let clean: Pattern = INLINE_TABLE.parse().unwrap();
    assert_eq!((opened.cells, opened.rule, opened.warnings.len()), (clean.cells, clean.rule, 0));
}

#[test]
fn a_zip_from_windows_may_have_backslashes_in_its_paths() {
    let (pattern, rule) = INLINE_TABLE.split_once("@RULE").unwrap();
    let zip = zipped(&[
        ("demo\\", ""),
        ("demo\\spark.rle", pattern),
        ("demo\\rules\\Spark.rule", &format!("@RULE{rule}")),
        ("__MACOSX\\demo\\._spark.rle", "\0"),
    ]);
    assert_eq!(chosen(&zip, "spark").unwrap().rule.unwrap().states(), 3);
}

#[test]
fn a_zip_of_several_patterns_lists_them() {
    let zip = zipped(&[("b/block.cells", "OO\nOO"), ("a.rle", "3o!"), ("c.rle", "3o$?!")]);
    let list = Pattern::from_bytes(&zip).unwrap_err().to_string();
    assert!(list.ends_with("1 (a.rle), 2 (b/block.cells), 3 (c.rle)"), "{list}");
    assert_eq!(["1", "block"].map(|it| chosen(&zip, it).unwrap().population()), [3, 4]);
    assert!(chosen(&zip, "3").unwrap_err().to_string().contains("c.rle: line 1, column 4"));
    let offered =
        read_file(&zip[..], &ReadOptions { can_offer_others: true, ..ReadOptions::default() });
    assert_eq!(offered.unwrap().meanings.len(), 3);
}

#[test]
fn a_zip_that_is_broken_empty_or_too_large_is_refused() {
    let zip = zipped(&[("a.rle", &"o$".repeat(1 << 20))]);
    assert!(cells_of(&zip[..zip.len() / 2]).contains("cut short"));
    assert!(cells_of(zipped(&[("Only.rule", "@RULE Only")])).contains("no pattern file"));
    let allowance = Allowance::of(crate::life::MemoryBudget::of_bytes(1 << 20));
    let outcome = read_file(&zip[..], &ReadOptions { allowance, ..ReadOptions::default() });
    assert!(outcome.is_err_and(|error| error.kind() == ErrorKind::Limit));
}
