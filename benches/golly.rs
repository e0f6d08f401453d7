//! lifeboard beside `bgolly`, whole process against whole process, on the same files. Both must
//! arrive at the same population. Needs Debian's `golly` and `time`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use Source::{Golly, Seed};

const LIFEBOARD: &str = env!("CARGO_BIN_EXE_lifeboard");
const GOLLY: &str = "/usr/share/golly";
/// A command is run up to this many times, as long as it has not taken this many seconds in all.
const MOST_ROUNDS: usize = 15;
const ENOUGH_SECONDS: f64 = 1.5;

/// The names of `bgolly`'s algorithms.
const QUICK: &str = "QuickLife";
const HASH: &str = "HashLife";
const TABLE: &str = "RuleLoader";
const AGEING: &str = "Generations";
const RANGE: &str = "Larger than Life";

#[derive(Clone, Copy)]
enum Source {
    /// A seed, and a rule that may end in the suffix of a board.
    Seed(&'static str, &'static str),
    /// The path of one of Golly's patterns.
    Golly(&'static str),
}

/// Each has its generations, and the algorithm that `bgolly` is given.
const WORKLOADS: &[(Source, u64, &str)] = &[
    (Seed("soup:1:1024x1024", "B3/S23:T1024,1024"), 4000, QUICK),
    (Seed("soup:1:4096x4096", "B3/S23:T4096,4096"), 1000, QUICK),
    (Seed("soup:1:1024x1024", "B3/S23:P1024,1024"), 2000, QUICK),
    (Seed("soup:1:1024x1024", "B3/S23:K1024*,1024"), 2000, QUICK),
    (Seed("acorn", "B3/S23:T8192,8192"), 10_000, QUICK),
    (Seed("acorn", "B3/S23:P2048,2048"), 10_000, QUICK),
    (Seed("glider", "B3/S23:K300*,200"), 100_000, QUICK),
    (Seed("glider", "B3/S23:T0,64"), 200_000, QUICK),
    (Seed("soup:1:1024x1024", "B3/S23"), 10_000, QUICK),
    (Seed("soup:1:3000x500", "B3/S23"), 5000, QUICK),
    (Golly("Life/Methuselahs/lidka-predecessor.rle"), 30_000, QUICK),
    (Golly("Life/Methuselahs/justyna.rle"), 26_000, QUICK),
    (Golly("Life/Methuselahs/iwona.rle"), 29_000, QUICK),
    (Golly("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 1 << 30, HASH),
    (Golly("Life/Breeders/p100-H-channel-breeder.rle"), 1 << 40, HASH),
    (Golly("Life/Guns/infinite-Corderships-gun.rle.gz"), 1 << 30, HASH),
    (Golly("HashLife/metapixel-galaxy.mc.gz"), 1 << 20, HASH),
    (Golly("HashLife/metacatacryst.mc"), 1 << 32, HASH),
    (Golly("Life/Miscellaneous/twinprimes.rle"), 1 << 19, HASH),
    (Golly("Life/Breeders/rake-breeder.rle"), 1 << 40, HASH),
    (Golly("Life/Guns/golly-ticker.rle"), 1 << 30, HASH),
    (Golly("HashLife/mosquito5.mc"), 1 << 30, HASH),
    (Golly("Life/Methuselahs/ark1.rle"), 1 << 24, HASH),
    (Seed("soup:1:1024x1024", "B36/S23"), 10_000, QUICK),
    (Seed("soup:1:1024x1024", "B3/S2-i34q"), 10_000, QUICK),
    (Seed("soup:1:1024x1024", "B3/S2-i34q:T1024,1024"), 1000, QUICK),
    (Golly("Non-Totalistic/horiship-guns.rle"), 1 << 30, HASH),
    (Seed("soup:1:512x512", "/2/3:T512,512"), 1000, AGEING),
    (Seed("soup:1:512x512", "345/2/4:T512,512"), 1000, AGEING),
    (Golly("Generations/Steeplechase.mcl"), 1 << 14, AGEING),
    (Seed("soup:1:1024x1024", "R5,C0,M1,S34..58,B34..45,NM:T1024,1024"), 1000, RANGE),
    (Golly("Larger-than-Life/BugGun.rle"), 2000, RANGE),
    (Golly("WireWorld/primes.mc"), 1 << 21, TABLE),
    (Golly("Loops/Langtons-Loops.rle"), 1 << 20, TABLE),
    (Golly("Loops/Evoloop.rle"), 1 << 12, TABLE),
];

#[derive(serde::Deserialize)]
struct Report {
    population: u128,
}

struct Measured {
    seconds: f64,
    mebibytes: u64,
    output: String,
}

fn measure(command: &[&str], file: &Path) -> Measured {
    let started = Instant::now();
    let output =
        Command::new("/usr/bin/time").args(["-f", " %M"]).args(command).arg(file).output().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {stderr}");
    // The last thing that `time` prints is the peak memory in KiB.
    let kibibytes: u64 = stderr.split_whitespace().last().unwrap().parse().unwrap();
    let output = String::from_utf8_lossy(&output.stdout).into();
    Measured { seconds, mebibytes: kibibytes >> 10, output }
}

/// Returns the fastest of several runs. Other work on the machine only ever slows a run, so the
/// fastest is the truest.
fn fastest(command: &[&str], file: &Path) -> Measured {
    let mut runs: Vec<Measured> = Vec::new();
    while runs.len() < MOST_ROUNDS && runs.iter().map(|it| it.seconds).sum::<f64>() < ENOUGH_SECONDS
    {
        runs.push(measure(command, file));
    }
    runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
}

/// Returns the run of lifeboard, and its population.
fn ours(file: &Path, generations: u64) -> (Measured, u128) {
    let generations = generations.to_string();
    let run = fastest(&[LIFEBOARD, "run", "--format", "json", "-g", &generations], file);
    let Report { population } = serde_json::from_str(&run.output).unwrap();
    (run, population)
}

/// Returns the run of `bgolly`, and its population. Where there are edges it counts the cells of
/// every generation unless it is silent, which would make it look slower than it is. So there it is
/// timed while writing the `result` to a file, and that file is counted after.
fn theirs(
    file: &Path,
    generations: u64,
    algorithm: &str,
    result: Option<&Path>,
) -> (Measured, u128) {
    let rules = format!("{GOLLY}/Rules/");
    let bgolly = ["bgolly", "-a", algorithm, "-M", "8000", "-s", &rules];
    let step = generations.max(1).to_string();
    let manner: &[&str] = match result {
        Some(result) => &["-q", "-q", "-o", result.to_str().unwrap()],
        None if [QUICK, RANGE].contains(&algorithm) => &["-i", &step],
        None => &[],
    };
    let run = fastest(&[&bgolly, manner, &["-m", &generations.to_string()]].concat(), file);
    let counted = result.map(|result| measure(&[&bgolly[..], &["-m", "0"]].concat(), result));
    let population = counted.as_ref().unwrap_or(&run).output.rsplit(": ").next().unwrap();
    let population = population.trim().replace(',', "").parse().unwrap();
    (run, population)
}

fn file_for(source: Source, scratch: &Path) -> PathBuf {
    match source {
        Golly(path) => Path::new(GOLLY).join("Patterns").join(path),
        Seed(seed, rule) => {
            let file = scratch.join("seed.rle");
            let mut command = Command::new(LIFEBOARD);
            command.args(["run", seed, "--rule", rule, "-o"]).arg(&file);
            command.args((!rule.contains(':')).then_some("--plane"));
            assert!(command.status().unwrap().success());
            file
        }
    }
}

fn main() {
    let is_installed = Path::new(GOLLY).exists() && Path::new("/usr/bin/time").exists();
    let is_wanted = std::env::args().skip(1).eq(["--bench"]);
    if !is_installed || !is_wanted {
        return println!(
            "Skipped. To run beside Golly: apt-get install golly time; cargo bench --bench golly"
        );
    }
    let scratch = tempfile::tempdir().unwrap();
    let result = scratch.path().join("result.rle");
    println!("| Pattern | Generations | × bgolly | Seconds | MiB | bgolly's MiB |");
    println!("|---|--:|--:|--:|--:|--:|");
    for &(source, generations, algorithm) in WORKLOADS {
        let file = file_for(source, scratch.path());
        let (label, has_edges) = match source {
            Seed(seed, rule) => (format!("`{seed}`, `{rule}`"), rule.contains(':')),
            Golly(path) => (path.split(['/', '.']).rfind(|it| it.len() > 3).unwrap().into(), false),
        };
        let result = has_edges.then_some(&*result);
        let (mut us, population) = ours(&file, generations);
        let (mut them, expected) = theirs(&file, generations, algorithm, result);
        assert_eq!(population, expected, "{label}");
        // On a bounded board, loading a soup would hide the kernel.
        if has_edges && label.contains("soup") {
            us.seconds -= ours(&file, 0).0.seconds;
            them.seconds -= theirs(&file, 0, algorithm, result).0.seconds;
        }
        let ratio = them.seconds / us.seconds;
        let Measured { seconds, mebibytes: ours, .. } = us;
        let theirs = them.mebibytes;
        println!("| {label} | {generations} | {ratio:.1} | {seconds:.3} | {ours} | {theirs} |");
    }
}
