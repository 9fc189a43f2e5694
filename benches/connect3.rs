//! Benchmarks of `connect3`. Each position is solved from an empty table.

use connect3::{Budget, Game, Rules, Solver, count_positions_with, solve};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use search_support::test_data;
use std::hint::black_box;

fn empty_boards(c: &mut Criterion) {
    let mut group = c.benchmark_group("empty board");
    group.sample_size(10);
    // The last of these needs 128-bit words.
    for (width, height, connect) in [(5, 4, 3), (5, 5, 4), (9, 8, 3)] {
        let game = Game::new(Rules::new(width, height, connect).expect("the rules are valid"));
        group.bench_function(format!("solve {}", game.rules()), |b| b.iter(|| solve(black_box(&game))));
    }
    group.bench_function("count 5x4", |b| b.iter(|| count_positions_with(Rules::default(), &Budget::default())));
}

fn public_sets(c: &mut Criterion) {
    if !test_data::is_available() {
        return;
    }
    let mut group = c.benchmark_group("Pons");
    group.sample_size(10);
    for set in ["L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2"] {
        let text = test_data::read(&format!("corpus/connect/Test_{set}"));
        let moves = text.lines().take(if set == "L1_R2" { 10 } else { 100 }).filter_map(|line| line.split(' ').next());
        let games: Vec<_> = moves.map(|moves| Game::from_moves(Rules::CONNECT_FOUR, moves).expect("legal")).collect();
        let (mut solver, budget) = (Solver::new(), Budget::default());
        group.throughput(Throughput::Elements(games.len() as u64));
        group.bench_function(set, |b| {
            b.iter(|| {
                for game in &games {
                    solver.clear();
                    black_box(solver.solve_with(game, &budget).expect("the board fits").found());
                }
            });
        });
    }
}

criterion_group!(benches, empty_boards, public_sets);
criterion_main!(benches);
