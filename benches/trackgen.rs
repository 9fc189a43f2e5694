//! Benchmarks of `trackgen`.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use trackgen::Budget;
use trackgen::tiles::{Design, Goal, Method, Size, Supply, generate};

fn design(c: &mut Criterion) {
    let strong =
        |side| Design::new(Size::new(side, side).expect("the size is valid")).with_goal(Goal::StronglyConnected);
    let few_splits = "blank=7,cross=7,straight=25,curve=49,twocurve=7,lsplit=3,rsplit=2".parse().expect("a mix");
    let set = strong(100).with_seed(99).generate_with(&Budget::default()).found().expect("a track is found").pieces();
    let mut group = c.benchmark_group("strong tiles");
    group.sample_size(10);
    for (name, side, design) in [
        ("default", 100, strong(100)),
        ("default", 1000, strong(1000)),
        ("few splits", 1000, strong(1000).with_supply(Supply::Unlimited(few_splits))),
        ("fixed set", 100, strong(100).with_supply(Supply::Fixed(set))),
        ("anneal", 64, strong(64).with_method(Method::Anneal)),
        ("climb", 16, strong(16).with_method(Method::Climb)),
        ("csp", 8, strong(8).with_method(Method::Csp)),
    ] {
        let mut seeds = (0..16).cycle();
        group.throughput(Throughput::Elements(side * side));
        group.bench_function(BenchmarkId::new(name, side), |b| {
            b.iter(|| {
                let design = design.clone().with_seed(seeds.next().unwrap_or(0));
                design.generate_with(&Budget::default()).found().expect("a track is found")
            });
        });
    }
    group.bench_function("count 4x3", |b| {
        let design = Design::new(Size::new(4, 3).expect("the size is valid")).with_goal(Goal::StronglyConnected);
        b.iter(|| design.count_with(&Budget::default()));
    });
}

fn analysis(c: &mut Criterion) {
    let track = generate(Size::new(200, 200).expect("the size is valid"), 0).found().expect("a track is found");
    let mut group = c.benchmark_group("analyse 200x200");
    group.throughput(Throughput::Elements(track.size().area().into()));
    group.bench_function("loose ends", |b| b.iter(|| track.loose_ends().count()));
    group.bench_function("components", |b| b.iter(|| track.component_count()));
    group.bench_function("strong", |b| b.iter(|| track.is_strongly_connected()));
}

criterion_group!(benches, design, analysis);
criterion_main!(benches);
