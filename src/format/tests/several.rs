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
    let choice = ReadingChoice { pattern: Some(pattern.into()), ..ReadingChoice::default() };
    Ok(read_file(bytes, &ReadOptions { choice, ..ReadOptions::default() })?.pattern)
}

#[test]
fn a_post_or_a_run_with_several_patterns_gets_a_question() {
    for post in [
        "Look!\nx = 3, y = 1\n3o!\nAnd this one is still:\n#N Block\nx = 2, y = 2\n2o$2o!\nThanks!",
        "One: [code]x = 3, y = 1\n3o![/code] and two: [code]x = 2, y = 2\n2o$2o![/code]",
        "3o!\n2o$2o!",
        "A blinker:\n...\nOOO\n\nAnd a block:\nOO\nOO",
        "...\nOOO\n\nOO.\nOO.",
        "OOO\n# later\nOO\nOO",
        "! generation 0, population 3\nOOO\n\n! generation 1, population 4\nOO\nOO\n",
        "!Name: a\nOOO\n\n!Name: a\nOO\nOO\n",
        "#CXRLE Pos=0,0\nx = 3, y = 1\n3o!\n\n#CXRLE Pos=0,0 Gen=1\nx = 2, y = 2\n2o$2o!\n",
        "#Life 1.06\n0 0\n1 0\n2 0\n\n#Life 1.06\n0 0\n1 0\n0 1\n1 1\n",
        "[M2]\n***$\n4 1 0 0 0\n\n[M2]\n**$**$\n4 1 0 0 0\n",
        "(0,0)|(1,0)|(2,0)\n(0,5)|(1,5)|(0,6)|(1,6)\n",
    ] {
        let question = post.parse::<Pattern>().expect_err(post).to_string();
        assert!(question.contains("--pattern 1") && question.contains("--pattern 2"), "{question}");
        assert_eq!(
            ["1", "2"].map(|it| chosen(post.as_bytes(), it).unwrap().population()),
            [3, 4],
            "{post}"
        );
        assert!(chosen(post.as_bytes(), "3").unwrap_err().to_string().contains("no pattern `3`"));
    }
    assert!(chosen(b"3o!", "2").is_err());
}

#[test]
fn a_second_pattern_in_an_rle_file_is_a_comment_and_is_saved_as_one() {
    let file = "x = 3, y = 1\n3o!\n#N Block\nx = 2, y = 2\n2o$2o!";
    let first: Pattern = file.parse().unwrap();
    assert_eq!((first.population(), first.name()), (3, None));
    assert_eq!(chosen(file.as_bytes(), "block").unwrap().population(), 4);
    let saved = Pattern::from_bytes(&written(&first, Format::Rle)).unwrap();
    assert_eq!(saved.cells, first.cells);
    assert_eq!(Vec::from_iter(saved.comments()), ["#N Block", "x = 2, y = 2", "2o$2o!"]);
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
    assert_eq!((opened.cells, opened.rule), (clean.cells, clean.rule));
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
    assert!(list.ends_with("--pattern 2 for b/block.cells, or --pattern 3 for c.rle"), "{list}");
    assert_eq!(["1", "block"].map(|it| chosen(&zip, it).unwrap().population()), [3, 4]);
    assert!(chosen(&zip, "3").unwrap_err().to_string().contains("c.rle: line 1, column 4"));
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
