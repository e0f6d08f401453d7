//! `lifeboard manual`: one man page for all the commands, made from the same text as `--help`.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

const FILES: &str = "\
~/.config/lifeboard/config.toml   the config; `lifeboard config` prints them
~/.local/share/lifeboard/rules    your rule files
~/.local/state/lifeboard          your recent work, and the hunt's finds

XDG_CONFIG_HOME, XDG_DATA_HOME and XDG_STATE_HOME move these folders.";

const EXIT_STATUS: &str = "\
0   success
1   bad input, or a failure
2   bad usage, such as a flag that does not exist";

/// Writes the page for `program` in roff, which is the language that `man` reads.
pub fn write(program: Command, page: &mut dyn Write) -> io::Result<()> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let man = Man::new(program.clone());
    man.render_title(page)?;
    man.render_name_section(page)?;
    man.render_synopsis_section(page)?;
    man.render_options_section(page)?;
    write_as_typed("SEEDS AND EXAMPLES", &text_after_the_flags(&program), page)?;
    for command in program.get_subcommands() {
        write_command(command, page)?;
    }
    write_as_typed("FILES", FILES, page)?;
    write_as_typed("EXIT STATUS", EXIT_STATUS, page)
}

/// Writes a section for `command`, in which the sections of its own page are subsections.
fn write_command(command: &Command, page: &mut dyn Write) -> io::Result<()> {
    let heading = format!("LIFEBOARD {}", command.get_name().to_uppercase());
    let about = command.get_about().map(|about| format!("{about}.")).unwrap_or_default();
    Roff::new().control("SH", [heading.as_str()]).text([roman(about)]).to_writer(page)?;

    let man = Man::new(command.clone());
    let mut sections = Vec::new();
    man.render_synopsis_section(&mut sections)?;
    man.render_options_section(&mut sections)?;
    if let Some((_, examples)) = text_after_the_flags(command).split_once("Examples:\n") {
        write_as_typed("EXAMPLES", examples, &mut sections)?;
    }
    // In roff, `.SH` starts a section and `.SS` a subsection.
    page.write_all(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").as_bytes())
}

fn text_after_the_flags(command: &Command) -> String {
    command.get_after_help().map(ToString::to_string).unwrap_or_default()
}

/// Writes a section whose lines `man` is not to join or wrap.
fn write_as_typed(heading: &str, text: &str, page: &mut dyn Write) -> io::Result<()> {
    let mut section = Roff::new();
    // In roff, `.nf` turns the joining of lines off, and `.fi` turns it on again.
    section.control("SH", [heading]).control("nf", []);
    for line in text.lines() {
        section.text([roman(line)]);
    }
    section.control("fi", []).to_writer(page)
}
