//! Runs the examples of the manual and of each `--help`, and follows the manual's links.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;

/// Returns the path and the text of the README and of each page of the manual.
fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let in_docs = fs::read_dir(root.join("docs")).unwrap().map(|file| file.unwrap().path());
    let paths = in_docs.filter(|path| path.extension() == Some("md".as_ref()));
    paths.chain([root.join("README.md")]).map(|path| (path.clone(), read(&path))).collect()
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// Returns the code blocks of `page` that say that they are in `language`.
fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Runs a command line in `folder` and returns what it prints. The line may end in `| head -N` or
/// in `> FILE`. A line that opens the dashboard only has its flags checked, since there is no
/// terminal here.
fn run(line: &str, folder: &Path) -> String {
    let (line, head) = line.split_once(" | head -").unwrap_or((line, "1000000"));
    let words = shlex::split(line.split(" > ").next().unwrap()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifeboard"));
    command.args(&words[1..]).current_dir(folder).env("XDG_CONFIG_HOME", folder);
    let output = command.output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() || complaint.contains("needs a terminal"),
        "{line}: {complaint}"
    );
    let printed = String::from_utf8(output.stdout).unwrap();
    printed.split_inclusive('\n').take(head.parse().unwrap()).collect()
}

/// Runs each line of `script` that calls lifeboard, all in one new folder, and returns their
/// number.
fn run_all(script: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let lines = script.lines().map(str::trim).filter(|line| line.starts_with("lifeboard "));
    let outputs: Vec<String> = lines.map(|line| run(line, folder.path())).collect();
    outputs.len()
}

#[test]
fn the_manual_shows_what_its_commands_print() {
    let folder = tempfile::tempdir().unwrap();
    let mut checked = 0;
    for (_, page) in pages() {
        for example in blocks(&page, "console").flat_map(|block| block.split("$ ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap();
            assert_eq!(run(line, folder.path()), shown, "{line}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn the_shell_examples_in_the_manual_succeed() {
    let run_page = |(_, page): &(PathBuf, String)| blocks(page, "sh").map(run_all).sum::<usize>();
    assert!(pages().iter().map(run_page).sum::<usize>() > 0);
}

#[test]
fn every_help_has_examples_that_succeed() {
    let help_of = |command: &str| run(&format!("lifeboard {command} --help"), ".".as_ref());
    let first_help = help_of("");
    let listed = first_help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    // A description that has been wrapped goes on after more than two blanks.
    let commands = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for command in commands.filter(|command| !["", "help"].contains(command)).chain([""]) {
        let help = help_of(command);
        let examples = help.split_once("Examples:\n").map_or("", |(_, examples)| examples);
        assert!(run_all(examples) > 0, "`{command}` has no example");
    }
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let anchor_of = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let is_it = |line: &str| line.starts_with('#') && anchor_of(line) == anchor;
            let is_found =
                target.exists() && (anchor.is_empty() || read(&target).lines().any(is_it));
            assert!(is_found, "{} has a broken link to {link}", path.display());
        }
    }
}
