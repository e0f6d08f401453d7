//! The real binary in a pseudo-terminal.
#![cfg(unix)]

mod building;
mod graphics;
mod jobs;
mod keeping;
mod main_job;
mod playing;
mod session;
mod solving;

use std::process::Command;

use portable_pty::PtySize;
use session::{Home, PATIENCE, POLL, Session};

#[test]
fn it_opens_running_and_leaves_the_command_that_reproduces_the_run() {
    let mut session = Session::dashboard(&Home::new(), &[]);
    session.sees("running").until(|screen| !screen.contents().contains("Generation          0"));
    let (succeeded, left) = session.send("q").ends();
    assert!(
        succeeded && left.starts_with("lifeboard soup:") && left.lines().count() == 1,
        "{left}"
    );
}

#[test]
fn keys_typed_ahead_seed_a_run_that_pauses_at_its_count() {
    let mut session = Session::dashboard(&Home::new(), &["--plane", "--speed", "max"]);
    session
        .send("/(1,0)|(2,0)|(0,1)|(1,1)|(1,2)\t1103\r")
        .sees("Generation 1,103")
        .sees("Population 116");
    session.sees("paused").sees("Settled at 1,103").send("bb").sees("Generation 1,101");
}

#[test]
fn a_burst_of_keys_is_counted_exactly() {
    Session::dashboard(&Home::new(), &["glider", "--paused"])
        .send(&"n".repeat(3000))
        .sees("Generation 3,000");
}

#[test]
fn a_paste_fires_no_hotkeys_and_a_copy_reaches_the_clipboard() {
    let mut session = Session::dashboard(&Home::new(), &["--paused"]);
    session
        .send("\x1b[200~#N quiet\rx = 2, y = 2\r2o$2o!\r\x1b[201~")
        .sees("4 cells ─ enter runs it")
        .send("\r")
        .sees("Population 4");
    session.send("y").sees("Copied 4 cells");
    assert!(String::from_utf8_lossy(&session.raw).contains("\x1b]52;c;eCA9IDIs"));
}

#[test]
fn it_follows_the_size_of_the_terminal() {
    let mut session = Session::dashboard(&Home::new(), &["block", "--paused"]);
    session.terminal.screen_mut().set_size(12.try_into().unwrap(), 40.try_into().unwrap());
    session.pty.resize(PtySize { rows: 12, cols: 40, ..PtySize::default() }).unwrap();
    session.sees("Generation 0 Population 4");
}

#[test]
fn however_it_ends_the_terminal_is_given_back_and_the_drawing_is_kept() {
    let endings: [fn(&mut Session) -> &mut Session; 4] = [
        |session| session.send("q"),
        |session| session.send("/\x03"),
        |session| session.signal("TERM"),
        |session| session.signal("HUP"),
    ];
    for end in endings {
        let home = Home::new();
        let mut session = Session::dashboard(&home, &["block", "--paused"]);
        let (succeeded, left) = end(session.send("eL ").sees("Population 5")).ends();
        assert!(succeeded && left.contains("--resume"), "{left}");
        Session::dashboard(&home, &["--resume"]).sees("Population 5");
    }
}

#[test]
fn a_save_that_fails_as_it_quits_is_reported() {
    let mut session = Session::dashboard(&Home::new(), &["block", "--paused"]);
    session.send("\x13nowhere/a.rle\r\x03");
    while session.read_more() {}
    assert!(String::from_utf8_lossy(&session.raw).contains("saved"));
}

#[test]
fn it_says_so_if_the_board_can_not_be_kept() {
    let home = Home::new();
    std::fs::write(home.0.path().join(".local"), "in the way").unwrap();
    let mut session = Session::dashboard(&home, &["block"]);
    let (succeeded, left) = session.send("eL ").sees("not being kept").send("q").ends();
    assert!(!succeeded && left.contains("could not be kept"), "{left}");
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_z_gives_the_terminal_back_until_the_job_goes_on() {
    let mut session = Session::dashboard(&Home::new(), &["block", "--paused"]);
    session.send("\x1a").until(|screen| !screen.alternate_screen() && !screen.hide_cursor());
    session.is_stopped().assert_terminal_is_given_back();
    session.signal("CONT").sees("Population 4").send("n").sees("Generation 1 ");
}

#[test]
fn a_wrong_seed_is_reported_before_the_screen_switches() {
    let mut session = Session::open(&Home::new(), &["glidr"]);
    let (succeeded, left) = session.ends();
    assert!(!succeeded && left.contains("did you mean") && !session.raw.contains(&0x1b), "{left}");
}

#[test]
fn a_long_jump_shows_progress_and_esc_cancels_it() {
    let mut session = Session::dashboard(
        &Home::new(),
        &["soup:1", "--size", "600x600", "--rule", "Seeds", "--paused"],
    );
    session
        .send("g1e15\r")
        .sees("esc cancels")
        .send("\x1b")
        .sees("Cancelled")
        .send("n")
        .sees("Generation 1 ");
}

#[test]
fn a_long_run_shows_a_bar_and_ctrl_c_leaves_no_file() {
    let home = Home::new();
    let mut session = Session::open(
        &home,
        &["run", "soup:1", "--size", "600x600", "--rule", "Seeds", "-g", "1e15", "-o", "out.rle"],
    );
    let (succeeded, left) = session.sees("0%").send("\x03").ends();
    assert!(!succeeded && left.contains("cancelled"), "{left}");
    assert_eq!(std::fs::read_dir(home.0.path()).unwrap().count(), 0);
}

#[test]
fn a_search_outlasts_a_kill_and_ctrl_c_ends_it_with_its_result() {
    let home = Home::new();
    let arguments = ["search", "-o", "haul.json"];
    let mut session = Session::open(&home, &arguments);
    session.sees("the root is").sees("a second");
    let started = std::time::Instant::now();
    while !home.0.path().join("haul.json").exists() {
        assert!(started.elapsed() < PATIENCE);
        std::thread::sleep(POLL);
    }
    session.signal("KILL");
    let mut session = Session::open(&home, &arguments);
    let (succeeded, left) = session.sees("going on from").sees("a second").send("\x03").ends();
    assert!(succeeded && left.contains("of B3/S23, C1"), "{left}");
}

#[test]
fn the_hunt_opens_a_soup_and_gives_the_board_back() {
    let mut session = Session::dashboard(&Home::new(), &["pulsar", "--paused"]);
    session.send("O").sees("the seed apg:").send("\r").sees("back to the hunt");
    session.send("O").sees("rarest first").send("\x1b").sees("Population 48 ");
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_stroke_on_a_huge_torus_stays_near_the_memory_budget() {
    let arguments = ["block", "--paused", "--size", "16000x16000", "--memory", "128MiB"];
    let mut session = Session::dashboard(&Home::new(), &arguments);
    session.send("eLd").send(&"l".repeat(200)).sees("Population 205 ");
    assert!(session.peak_mebibytes() < 160, "{} MiB", session.peak_mebibytes());
}

#[test]
#[cfg(target_os = "linux")]
fn filling_and_turning_a_huge_selection_stays_within_the_memory_budget() {
    let corners = "(-4000,-4000)|(3999,2999)";
    let arguments = [corners, "--paused", "--size", "8192x8192", "--memory", "128MiB"];
    let mut session = Session::dashboard(&Home::new(), &arguments);
    session.send("ea#r").sees("7000x8000").sees("Population 56,000,000");
    assert!(session.peak_mebibytes() < 128, "{} MiB", session.peak_mebibytes());
}

#[test]
fn the_command_on_leaving_is_printed_only_if_it_gives_the_same_cells() {
    let left = |arguments: &[&str], keys: &str, sign: &str| {
        Session::dashboard(&Home::new(), arguments).send(keys).sees(sign).send("q").ends().1
    };
    assert_eq!(
        left(&["soup:7", "--paused", "--density", "0.3"], "nn", "Generation 2 "),
        "lifeboard soup:7:18x12 --size 54x36 --density 0.3 -g 2"
    );
    assert_eq!(
        left(&["(0,0); (1,0)", "--paused"], "", "paused"),
        "lifeboard '(0,0); (1,0)' --size 54x36 -g 0"
    );
    assert!(
        left(&["glider", "--paused"], "P", "─ plane").starts_with("lifeboard glider --plane -g ")
    );
    // On this torus these cells stand elsewhere than they would on the plane.
    let wrapped = left(&["(60,0)|(61,0)|(62,0)", "--paused", "--size", "50x32"], "P", "─ plane");
    assert!(!wrapped.contains("--plane") && wrapped.contains("--resume"), "{wrapped}");
}

#[test]
fn the_screensaver_fills_the_window() {
    let mut session = Session::open(&Home::new(), &["--screensaver", "--paused", "--ascii"]);
    session.until(|screen| {
        screen.rows(0, 80).filter(|row| row.len() > 70 && row.contains('#')).count() == 24
    });
    assert!(session.raw.is_ascii() && session.send("q").ends().1.contains(":80x48 --size 80x48"));
}

#[test]
fn colours_keep_to_what_the_terminal_or_the_config_asks_for() {
    let codes = |config: &str, environment: &[(&str, &str)]| {
        let home = Home::new();
        std::fs::write(home.0.path().join("my.toml"), config).unwrap();
        let mut session =
            Session::open_with(&home, &["soup:1", "--paused", "--config", "my.toml"], environment);
        session.sees("q quit");
        let raw = String::from_utf8_lossy(&session.raw);
        ["[38;2;", "[38;5;", "[36m"].map(|code| raw.contains(code))
    };
    assert_eq!(codes("", &[("COLORTERM", "truecolor")]), [true, false, false]);
    assert_eq!(codes("", &[("COLORTERM", "truecolor"), ("STY", "1.pts")]), [false, true, false]);
    assert_eq!(codes("", &[("TERM", "xterm")]), [false, false, true]);
    assert_eq!(codes("", &[("NO_COLOR", "1")]), [false; 3]);
    assert_eq!(codes("colour_depth = 256", &[("NO_COLOR", "1")]), [false, true, false]);
}

#[test]
fn what_a_hunt_has_found_is_kept_on_leaving() {
    let home = Home::new();
    let mut session = Session::dashboard(&home, &["block", "--paused"]);
    // A hundred soups are sure to have left a block.
    let has_many_soups = |screen: &vt100::Screen| {
        let text = screen.contents();
        let count = text.split_once(" soups, ").and_then(|(before, _)| before.rsplit(' ').next());
        count.is_some_and(|count| count.len() >= 3)
    };
    let (succeeded, left) = session.send("O").until(has_many_soups).send("q").ends();
    let left = left.replace('\n', "");
    let path = left.split_once("--merge ").unwrap().1.split_once('`').unwrap().0;
    let mut merge = Command::new(env!("CARGO_BIN_EXE_lifeboard"));
    let listed = merge.args(["search", "--merge", path]).output().unwrap();
    assert!(succeeded && String::from_utf8(listed.stdout).unwrap().contains("xs4_33"), "{left}");
}

#[test]
fn ctrl_l_repaints_the_screen() {
    let mut session = Session::dashboard(&Home::new(), &["block", "--paused"]);
    session.sees("Still life").terminal.process(b"\x1b[2J");
    session.send("\x0c").sees("Population 4");
}

/// Starts a shell with job control, which runs `script` once the dashboard in it has been stopped.
fn in_a_shell(script: &str) -> Session {
    let script = format!("set -m; \"$0\" block --paused; {script}");
    let arguments = ["-c", &script, env!("CARGO_BIN_EXE_lifeboard")];
    let mut session = Session::of_program("/bin/bash", &Home::new(), &arguments, &[]);
    session.sees("Population 4");
    session
}

#[test]
fn a_dashboard_that_was_stopped_from_outside_takes_keys_again() {
    let mut session = in_a_shell("stty sane; printf '\\033[2Jstopped'; read; fg");
    let group = format!("-{}", session.pty.process_group_leader().unwrap());
    assert!(
        Command::new("bash").args(["-c", "kill -s STOP -- $0", &group]).status().unwrap().success()
    );
    session.sees("stopped").send("\n").sees("Population 4").send("n").sees("Generation 1 ");
}

#[test]
fn a_suspended_dashboard_can_be_killed() {
    let mut session =
        in_a_shell("pid=$(jobs -p); kill %1; while kill -0 $pid; do :; done; echo ended");
    session.send("\x1a").sees("ended");
}

#[test]
fn a_light_terminal_gets_the_light_theme_and_its_answer_is_not_taken_for_keys() {
    const PAPER: vt100::Color = vt100::Color::Rgb(0xfa, 0xf8, 0xf2);
    let is_paper = |screen: &vt100::Screen| screen.cell(5, 5).unwrap().bgcolor() == PAPER;
    let home = Home::new();
    let true_colour = [("COLORTERM", "truecolor")];
    let mut session = Session::open_with(&home, &["glider", "--paused"], &true_colour);
    session
        .sees("Population")
        .send("n\x1b]11;rgb:ffff/fbfb/eeee\x1b\\n")
        .until(is_paper)
        .sees("Generation 2 ");
    assert!(String::from_utf8_lossy(&session.raw).contains("\x1b]11;?"));

    let mut session = Session::open_with(&home, &["--theme", "moss"], &true_colour);
    assert!(!String::from_utf8_lossy(&session.sees("Population").raw).contains("\x1b]11;?"));
}

#[test]
fn a_theme_that_is_picked_is_remembered_until_the_config_names_another() {
    let home = Home::new();
    let arguments = ["--config", "my.toml"];
    let config = home.0.path().join("my.toml");
    let next_theme_is = |name: &str| {
        Session::dashboard(&home, &arguments)
            .send("C")
            .sees(&format!("is now {name}"))
            .send("q")
            .ends()
    };
    std::fs::write(&config, "theme = 'ember'").unwrap();
    next_theme_is("moss");
    next_theme_is("paper");
    assert_eq!(std::fs::read_to_string(&config).unwrap(), "theme = 'ember'");
    std::fs::write(&config, "theme = 'aurora'").unwrap();
    next_theme_is("ember");
}

#[test]
fn the_offer_of_the_tour_hides_no_warning() {
    let mut session = Session::dashboard(&Home::new(), &["glider", "--rule", "B2/S"]);
    session.sees("Use Life").lacks("Take the tour");
}

#[test]
fn only_the_first_launch_offers_the_tour() {
    let home = Home::new();
    Session::dashboard(&home, &[])
        .sees("running")
        .click("Take the tour")
        .sees("1 of 7")
        .send("q")
        .ends();
    assert!(!Session::dashboard(&home, &[]).terminal.screen().contents().contains("tour"));
}
