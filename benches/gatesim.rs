//! Benchmarks of `gatesim`.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gatesim::{Compiled, Format, Netlist, parts};
use search_support::test_data;

const VECTORS: u64 = 1 << 18;

fn public_circuits(names: &[&str]) -> Vec<(String, Netlist)> {
    let load = |name: &&str| {
        let bytes = std::fs::read(test_data::path("corpus/circuits").join(name)).unwrap();
        (name.to_string(), Format::from_path(name).unwrap().read(bytes).unwrap())
    };
    names.iter().filter(|_| test_data::is_available()).map(load).collect()
}

/// Throughput is gate evaluations.
fn simulate(c: &mut Criterion) {
    let mut group = c.benchmark_group("simulate");
    let mut circuits = public_circuits(&["iscas85/c6288.bench", "epfl/multiplier.aig", "iscas89/s5378.bench"]);
    circuits.push(("wallace-32".into(), parts::wallace_multiplier(32).unwrap()));
    for (name, netlist) in circuits {
        let compiled = Compiled::new(&netlist);
        group.throughput(Throughput::Elements(VECTORS * netlist.gate_count() as u64));
        group.bench_function(name, |b| b.iter(|| compiled.checksum(VECTORS)));
    }
}

/// Throughput is gates, and should not fall with size.
fn load(c: &mut Criterion) {
    let mut group = c.benchmark_group("load");
    group.sample_size(10);
    for width in [32, 100] {
        let netlist = parts::array_multiplier(width).unwrap();
        group.throughput(Throughput::Elements(netlist.gate_count() as u64));
        for format in [Format::Bench, Format::Blif, Format::AigerBinary, Format::Verilog] {
            let file = format.write(&netlist).unwrap();
            group.bench_function(format!("{format:?}/{width}"), |b| b.iter(|| format.read(file.bytes())));
        }
        group.bench_function(format!("compile/{width}"), |b| b.iter(|| Compiled::new(&netlist)));
    }
}

fn prove(c: &mut Criterion) {
    let mut group = c.benchmark_group("prove");
    group.sample_size(10);
    for (name, a, b) in [
        ("array-wallace-12", parts::array_multiplier(12), parts::wallace_multiplier(12)),
        ("ripple-kogge-stone-64", parts::ripple_adder(64), parts::kogge_stone_adder(64)),
    ] {
        let (a, b) = (a.unwrap(), b.unwrap());
        group.bench_function(name, |bencher| bencher.iter(|| a.prove_equivalent(&b)));
    }
    let mut multipliers = public_circuits(&["multipliers/wallace-64.aig", "multipliers/wallace-kogge-stone-16.aig"]);
    multipliers.push(("dadda-64".into(), parts::dadda_multiplier(64).unwrap()));
    for (name, netlist) in multipliers {
        group.bench_function(name, |b| b.iter(|| netlist.prove_multiplier()));
    }
    let multiplier = parts::array_multiplier(13).unwrap();
    let query = multiplier.query().unwrap().fix("p", 7919 * 6997).unwrap();
    group.bench_function("factor-26-bits", |b| b.iter(|| query.solve().is_found()));
}

fn prove_clocked(c: &mut Criterion) {
    let mut group = c.benchmark_group("prove-clocked");
    group.sample_size(10);
    let counter = parts::counter(32).unwrap();
    let lowered = counter.to_and_or_not();
    group.bench_function("counter-32", |b| b.iter(|| counter.prove_equivalent_clocked(&lowered)));
    // One for each of signal correspondence, IC3 and bounded model checking.
    for (name, netlist) in
        public_circuits(&["safety/eijkS382.aig", "safety/viscoherencep3.aig", "safety/prodcellp3.aig"])
    {
        group.bench_function(name, |b| b.iter(|| netlist.prove_safe()));
    }
    if let [(_, original), (name, retimed)] =
        &public_circuits(&["sequential/s13207.bench", "sequential/s13207_retimed.blif"])[..]
    {
        group.bench_function(name, |b| b.iter(|| original.prove_equivalent_clocked(retimed)));
    }
}

criterion_group!(benches, simulate, load, prove, prove_clocked);
criterion_main!(benches);
