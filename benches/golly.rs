//! lifeboard beside `bgolly`, whole process against whole process, on the same files. Both must
//! arrive at the same population. Needs Debian's `golly` and `time`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

const LIFEBOARD: &str = env!("CARGO_BIN_EXE_lifeboard");
const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns";
const ROUNDS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Loading is left out, and `bgolly`, which takes about a minute, runs once.
    Torus,
    Chaos,
    Regular,
}

/// A soup's size or one of Golly's files, and the generations to run.
const WORKLOADS: [(Kind, &str, u64); 17] = [
    (Kind::Torus, "1024x1024", 4000),
    (Kind::Torus, "4096x4096", 1000),
    (Kind::Torus, "3001x1999", 2000),
    (Kind::Chaos, "1024x1024", 10_000),
    (Kind::Chaos, "3000x500", 5000),
    (Kind::Chaos, "Life/Methuselahs/lidka-predecessor.rle", 30_000),
    (Kind::Chaos, "Life/Methuselahs/iwona.rle", 29_000),
    (Kind::Regular, "Life/Signal-Circuitry/Turing-Machine-3-state.rle", 1 << 30),
    (Kind::Regular, "Life/Breeders/p100-H-channel-breeder.rle", 1 << 40),
    (Kind::Regular, "Life/Guns/infinite-Corderships-gun.rle.gz", 1 << 30),
    (Kind::Regular, "HashLife/metapixel-galaxy.mc.gz", 1 << 20),
    (Kind::Regular, "HashLife/metacatacryst.mc", 1 << 32),
    (Kind::Regular, "Life/Miscellaneous/twinprimes.rle", 1 << 19),
    (Kind::Regular, "Life/Breeders/rake-breeder.rle", 1 << 40),
    (Kind::Regular, "Life/Guns/golly-ticker.rle", 1 << 30),
    (Kind::Regular, "HashLife/mosquito5.mc", 1 << 30),
    (Kind::Regular, "Life/Methuselahs/ark1.rle", 1 << 24),
];

struct Measured {
    seconds: f64,
    mebibytes: u64,
    population: u128,
}

/// Both programs end their output with the population, after a colon or a comma.
fn measure(program: &str, arguments: &[&str], file: &Path, separator: &str) -> Measured {
    let started = Instant::now();
    let output = Command::new("/usr/bin/time")
        .args(["-f", "%M", program])
        .args(arguments)
        .arg(file)
        .output()
        .unwrap();
    let seconds = started.elapsed().as_secs_f64();
    let (stdout, stderr) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{program}: {stderr}");
    Measured {
        seconds,
        mebibytes: stderr.lines().last().unwrap().parse::<u64>().unwrap() >> 10,
        population: stdout
            .rsplit(separator)
            .next()
            .unwrap()
            .trim()
            .replace(',', "")
            .parse()
            .unwrap(),
    }
}

fn ours(file: &Path, generations: u64) -> Measured {
    measure(LIFEBOARD, &["run", "--format", "csv", "-g", &generations.to_string()], file, ",")
}

fn theirs(kind: Kind, file: &Path, generations: u64) -> Measured {
    let (generations, step) = (generations.to_string(), generations.max(1).to_string());
    let options: &[&str] =
        if kind == Kind::Regular { &["-a", "HashLife", "-M", "8000"] } else { &["-i", &step] };
    measure("bgolly", &[options, &["-m", &generations]].concat(), file, ": ")
}

/// Other work on the machine only ever slows a run, so the fastest is the truest.
fn fastest(mut run: impl FnMut() -> Measured) -> Measured {
    (0..ROUNDS).map(|_| run()).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
}

fn file_for(kind: Kind, name: &str, scratch: &Path) -> PathBuf {
    if name.contains('/') {
        return Path::new(GOLLY_PATTERNS).join(name);
    }
    let (file, universe) = (
        scratch.join("soup.rle"),
        if kind == Kind::Torus { format!("--size={name}") } else { "--plane".into() },
    );
    let status = Command::new(LIFEBOARD)
        .args(["run", &format!("soup:1:{name}"), &universe, "-o"])
        .arg(&file)
        .status();
    assert!(status.unwrap().success());
    file
}

fn main() {
    let is_installed = Path::new(GOLLY_PATTERNS).exists() && Path::new("/usr/bin/time").exists();
    let is_wanted = std::env::args().skip(1).eq(["--bench"]);
    if !is_installed || !is_wanted {
        return println!(
            "Skipped. To run beside Golly: apt-get install golly time; cargo bench --bench golly"
        );
    }
    let scratch = tempfile::tempdir().unwrap();
    println!(
        "| workload | generations | × bgolly | seconds | MiB | bgolly's MiB |\n|---|--:|--:|--:|--:|--:|"
    );
    for (kind, name, generations) in WORKLOADS {
        let file = file_for(kind, name, scratch.path());
        let mut us = fastest(|| ours(&file, generations));
        let mut them = if kind == Kind::Torus {
            theirs(kind, &file, generations)
        } else {
            fastest(|| theirs(kind, &file, generations))
        };
        assert_eq!(us.population, them.population, "{name}");
        if kind == Kind::Torus {
            us.seconds -= fastest(|| ours(&file, 0)).seconds;
            them.seconds -= fastest(|| theirs(kind, &file, 0)).seconds;
        }
        let label = match name.rsplit_once('/') {
            Some((_, file)) => file.split('.').next().unwrap().to_owned(),
            None => format!("{name} soup, {}", if kind == Kind::Torus { "torus" } else { "plane" }),
        };
        println!(
            "| {label} | {generations} | {:.1} | {:.3} | {} | {} |",
            them.seconds / us.seconds,
            us.seconds,
            us.mebibytes,
            them.mebibytes
        );
    }
}
