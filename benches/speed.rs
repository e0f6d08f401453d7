//! Times the kernels, the plane and loading.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use lifeboard::engine::{Backend, Board, Resources, Snapshot, Universe};
use lifeboard::life::{Density, Size, Soup, Space};
use lifeboard::{Format, GameOfLife, Pattern};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const ACORN: &str = "bo$3bo$2o2b3o!";
const PUFFER_TRAIN: &str = "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!";

fn soup(side: usize) -> Pattern {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let rows: Vec<Vec<bool>> =
        (0..side).map(|_| (0..side).map(|_| rng.random()).collect()).collect();
    Pattern::from_rows(&rows)
}

/// Times the kernels on a torus. An element is one cell for one generation.
fn torus(criterion: &mut Criterion) {
    const GENERATIONS: u64 = 64;
    let mut group = criterion.benchmark_group("torus");
    for (side, rule) in [
        (1024, "Life"),
        (1024, "HighLife"),
        (1024, "Day & Night"),
        (1024, "tlife"),
        (1000, "Life"),
        (16_384, "Life"),
    ] {
        group.throughput(Throughput::Elements((side * side) as u64 * GENERATIONS));
        let size = Size::clamped(side, side);
        let soup = Soup { number: 1, size, density: Density::default() };
        let board = Board::from_soup(Space::torus(size), soup, &Resources::default()).unwrap();
        let start = Snapshot { board, rule: rule.parse().unwrap(), generation: 0 };
        for backend in Backend::available() {
            let resources = Resources { backend, ..Resources::default() }.with_threads(1);
            let mut universe = Universe::new(start.clone(), &resources).unwrap();
            group.bench_function(format!("{side}/{rule}/{}", backend.name()), |bencher| {
                bencher.iter(|| universe.advance(GENERATIONS).unwrap())
            });
        }
    }
}

fn plane(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("plane");
    for (name, pattern, generations) in [
        ("soup", soup(512), 2000),
        ("acorn", ACORN.parse().unwrap(), 5206),
        ("acorn to 1e12", ACORN.parse().unwrap(), 10u64.pow(12)),
        ("puffer train to 2^40", PUFFER_TRAIN.parse().unwrap(), 1 << 40),
    ] {
        let start = GameOfLife::from_pattern(&pattern).unwrap();
        group.bench_function(name, |bencher| {
            bencher.iter(|| start.clone().advance(generations).unwrap())
        });
    }
}

fn loading(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("load");
    let pattern = soup(1024);
    for format in [Format::Rle, Format::Plaintext, Format::Life106, Format::Macrocell] {
        let mut file = Vec::new();
        pattern.write(format, &mut file).unwrap();
        group.throughput(Throughput::Bytes(file.len() as u64));
        group.bench_function(format!("{format:?}"), |bencher| {
            bencher.iter(|| Pattern::from_bytes(black_box(&file)).unwrap())
        });
    }
}

fn main() {
    let quick = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let mut criterion = quick.measurement_time(Duration::from_secs(1)).configure_from_args();
    for group in [torus, plane, loading] {
        group(&mut criterion);
    }
    criterion.final_summary();
}
