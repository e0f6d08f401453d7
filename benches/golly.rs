//! lifeboard beside `bgolly`, whole process against whole process, on the same files. Both must
//! arrive at the same population. Needs Debian's `golly` and `time`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

const LIFEBOARD: &str = env!("CARGO_BIN_EXE_lifeboard");
const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns";
const ROUNDS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Loading is left out, and `bgolly`, which takes about a minute, runs once.
    Torus,
    /// A few cells on a large torus.
    Sparse,
    Chaos,
    Regular,
}

/// A soup's size, a built-in pattern with its torus, or one of Golly's files, and the generations
/// to run.
const WORKLOADS: [(Kind, &str, u64); 20] = [
    (Kind::Torus, "1024x1024", 4000),
    (Kind::Torus, "4096x4096", 1000),
    (Kind::Torus, "3001x1999", 2000),
    (Kind::Sparse, "acorn on 8192x8192", 10_000),
    (Kind::Sparse, "gosper on 5001x3001", 10_000),
    (Kind::Chaos, "1024x1024", 10_000),
    (Kind::Chaos, "3000x500", 5000),
    (Kind::Chaos, "Life/Methuselahs/lidka-predecessor.rle", 30_000),
    (Kind::Chaos, "Life/Methuselahs/justyna.rle", 26_000),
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

/// Runs a program, and returns its time, its memory and the population that it prints. Both
/// programs end their output with the population, after a colon or a comma.
fn measure(command: &[&str], file: &Path, separator: &str) -> Measured {
    let started = Instant::now();
    let output =
        Command::new("/usr/bin/time").args(["-f", "%M"]).args(command).arg(file).output().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {stderr}");
    Measured {
        seconds,
        mebibytes: mebibytes(&output.stderr),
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

fn ours(simd: &str, file: &Path, generations: u64) -> Measured {
    let limit = format!("LIFEBOARD_SIMD={simd}");
    let generations = generations.to_string();
    measure(&["env", &limit, LIFEBOARD, "run", "--format", "csv", "-g", &generations], file, ",")
}

fn theirs(kind: Kind, file: &Path, generations: u64) -> Measured {
    let step = generations.max(1).to_string();
    let generations = generations.to_string();
    let options: &[&str] =
        if kind == Kind::Regular { &["-a", "HashLife", "-M", "8000"] } else { &["-i", &step] };
    measure(&[&["bgolly"], options, &["-m", &generations]].concat(), file, ": ")
}

/// Measures `bgolly` on a torus. On a torus `bgolly` counts the cells of every generation unless it
/// is silent, which would make it look slower than it is. So it is timed while writing a file, and
/// that file is counted after.
fn theirs_on_a_torus(file: &Path, generations: u64) -> Measured {
    let result = file.with_file_name("result.rle");
    let started = Instant::now();
    let output = Command::new("/usr/bin/time")
        .args(["-f", " %M", "bgolly", "-q", "-q", "-m", &generations.to_string(), "-o"])
        .args([&result, file])
        .output()
        .unwrap();
    let seconds = started.elapsed().as_secs_f64();
    Measured { seconds, mebibytes: mebibytes(&output.stderr), ..theirs(Kind::Chaos, &result, 0) }
}

/// Returns the peak memory in MiB, from the last line that `time` prints.
fn mebibytes(stderr: &[u8]) -> u64 {
    String::from_utf8_lossy(stderr).split_whitespace().last().unwrap().parse::<u64>().unwrap() >> 10
}

/// Returns the fastest of several runs. Other work on the machine only ever slows a run, so the
/// fastest is the truest.
fn fastest(mut run: impl FnMut() -> Measured) -> Measured {
    (0..ROUNDS).map(|_| run()).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
}

fn file_for(kind: Kind, name: &str, scratch: &Path) -> PathBuf {
    if name.contains('/') {
        return Path::new(GOLLY_PATTERNS).join(name);
    }
    let (seed, universe) = match (kind, name.split_once(" on ")) {
        (_, Some((seed, size))) => (seed.to_owned(), format!("--size={size}")),
        (Kind::Torus, _) => (format!("soup:1:{name}"), format!("--size={name}")),
        _ => (format!("soup:1:{name}"), "--plane".into()),
    };
    let file = scratch.join("seed.rle");
    let status = Command::new(LIFEBOARD).args(["run", &seed, &universe, "-o"]).arg(&file).status();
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
        "| Workload | Generations | × bgolly, AVX2 | × bgolly, widest | Seconds, AVX2 | MiB | \
         bgolly's MiB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (kind, name, generations) in WORKLOADS {
        let file = file_for(kind, name, scratch.path());
        let mut them = match kind {
            Kind::Torus => theirs_on_a_torus(&file, generations),
            Kind::Sparse => fastest(|| theirs_on_a_torus(&file, generations)),
            _ => fastest(|| theirs(kind, &file, generations)),
        };
        let mut us = ["avx2", ""].map(|simd| fastest(|| ours(simd, &file, generations)));
        assert_eq!(us.each_ref().map(|run| run.population), [them.population; 2], "{name}");
        if kind == Kind::Torus {
            let loading = fastest(|| ours("", &file, 0)).seconds;
            us.iter_mut().for_each(|run| run.seconds -= loading);
            them.seconds -= theirs_on_a_torus(&file, 0).seconds;
        }
        let label = match (kind, name.rsplit_once('/')) {
            (_, Some((_, file))) => file.split('.').next().unwrap().to_owned(),
            (Kind::Torus, _) => format!("{name} soup, torus"),
            (Kind::Sparse, _) => format!("{name}, torus"),
            _ => format!("{name} soup, plane"),
        };
        let [avx2, widest] = us.each_ref().map(|run| them.seconds / run.seconds);
        let seconds = us[0].seconds;
        let ours = us[0].mebibytes;
        let theirs = them.mebibytes;
        println!(
            "| {label} | {generations} | {avx2:.1} | {widest:.1} | {seconds:.3} | {ours} | \
             {theirs} |"
        );
    }
}
