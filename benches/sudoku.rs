//! Reading, solving, explaining and generating Sudoku puzzles.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use csp::Budget;
use csp::sudoku::{self, Difficulty, Generator, Grid, Reader, Shape, Variant};
use itertools::Itertools;
use search_support::test_data;

/// Our own puzzles, and the `public` sets if they are at hand.
fn sets(own: Vec<Grid>, public: &[&'static str]) -> Vec<(&'static str, Vec<Grid>)> {
    let read = |name| {
        let text = test_data::read(&format!("corpus/sudoku/{name}.txt"));
        (name, Reader::new(text.as_bytes()).map(|puzzle| *puzzle.expect("a puzzle").grid()).collect())
    };
    [("generated", own)]
        .into_iter()
        .chain(public.iter().copied().filter(|_| test_data::is_available()).map(read))
        .collect()
}

fn solve(c: &mut Criterion) {
    let budget = Budget::default();
    let own = Generator::new().puzzles_with(&budget).flatten().take(4096).collect();
    for (name, puzzles) in sets(own, &["17clue", "top1465", "forum_hardest_11plus_sample", "forum_hardest_1106"]) {
        let mut group = c.benchmark_group(format!("sudoku/{name}"));
        group.sample_size(10).throughput(Throughput::Elements(puzzles.len() as u64));
        let text = puzzles.iter().join("\n");
        group.bench_function("read", |b| b.iter(|| Reader::new(text.as_bytes()).flatten().count()));
        group.bench_function("solve_all", |b| b.iter(|| sudoku::solve_all(puzzles.iter().copied(), &budget).count()));
        group.bench_function("solve", |b| b.iter(|| puzzles.iter().filter_map(|&p| sudoku::solve(p).unique()).count()));
    }
}

fn explain(c: &mut Criterion) {
    let mut group = c.benchmark_group("sudoku/explain");
    for (name, puzzles) in sets(sudoku::samples().map(|(_, puzzle)| puzzle).collect(), &["top95"]) {
        group.sample_size(10).throughput(Throughput::Elements(puzzles.len() as u64));
        group.bench_function(name, |b| b.iter(|| puzzles.iter().filter_map(|&p| sudoku::explain(p).found()).count()));
    }
}

fn generate(c: &mut Criterion) {
    let mut group = c.benchmark_group("sudoku/generate");
    group.sample_size(10).throughput(Throughput::Elements(1));
    let graded = Difficulty::ALL.iter().map(|&band| (band.to_string(), Generator::new().with_difficulty(band)));
    for (name, generator) in graded.chain([("ungraded".into(), Generator::new())]) {
        let mut puzzles = generator.puzzles_with(&Budget::default());
        group.bench_function(name, |b| b.iter(|| puzzles.next()));
    }
}

fn generate_variants(c: &mut Criterion) {
    let mut group = c.benchmark_group("sudoku/variants");
    group.sample_size(10).throughput(Throughput::Elements(1));
    for (size, &variant, difficulty) in itertools::iproduct!([9, 16], Variant::ALL, Difficulty::ALL) {
        let shape = Shape::new(size, variant).expect("a usual size");
        let generator = Generator::new().with_difficulty(difficulty);
        let mut puzzles = generator.variants_with(shape, &Budget::default()).expect("a band is attainable");
        group.bench_function(format!("{shape} {difficulty}"), |b| b.iter(|| puzzles.next()));
    }
}

criterion_group!(benches, solve, explain, generate, generate_variants);
criterion_main!(benches);
