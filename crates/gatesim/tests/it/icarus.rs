//! The Verilog reader against Icarus Verilog, which must be installed, on random input and random expressions.

use crate::plain::random_vectors;
use crate::rtl::{FLIP_FLOPS, HIERARCHY, MEMORY, STARTS, STUDENT};
use crate::tools::run;
use gatesim::{Format, Netlist, Simulator, Vector};
use itertools::Itertools;
use search_support::random::Rng;

/// Connects each port to its bits of `bus`, which has them in port order.
fn connections(bus: &str, bits: Vec<&str>) -> Vec<String> {
    let ports = bits.iter().enumerate().into_group_map_by(|(_, bit)| bit.split('[').next().unwrap().to_string());
    let connection = |(port, bits): (String, Vec<(usize, &&str)>)| {
        format!(".{port}({{{}}})", bits.iter().rev().map(|(place, _)| format!("{bus}[{place}]")).join(", "))
    };
    ports.into_iter().map(connection).collect()
}

/// A test bench that prints the outputs of each cycle. The design's clock is `clk`.
fn bench(netlist: &Netlist, vectors: &[Vector]) -> String {
    let (inputs, outputs) = (netlist.input_count(), netlist.output_count());
    let mut ports = connections("i", netlist.inputs().map(|(name, _)| name).collect());
    ports.extend(connections("o", netlist.outputs().map(|(name, _)| name).collect()));
    ports.extend((netlist.latch_count() > 0).then(|| ".clk(c)".to_string()));
    let cycle = |vector: &Vector| format!("i = {inputs}'b{vector}; #1 $display(\"%b\", o); c = 1; #1 c = 0;\n");
    format!(
        "module bench; reg c = 0; reg [0:{}] i; wire [0:{}] o; {} dut({});\ninitial begin #1\n{}end endmodule\n",
        inputs - 1,
        outputs - 1,
        netlist.name(),
        ports.join(", "),
        vectors.iter().map(cycle).join("")
    )
}

/// Every output bit that Icarus knows must be ours too.
fn assert_agrees(source: &str, cycles: usize) {
    let netlist = Format::Verilog.read(source).unwrap_or_else(|error| panic!("{error}\n{source}"));
    let vectors = random_vectors(netlist.input_count(), cycles);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("all.v"), format!("{source}\n{}", bench(&netlist, &vectors))).unwrap();
    // Without this option, Icarus widens an expression that holds a number without a width.
    run(folder.path(), "iverilog", &["-g2012", "-gstrict-expr-width", "-o", "bench", "all.v"]);
    let printed = run(folder.path(), "vvp", &["bench"]);
    assert_eq!(printed.lines().count(), cycles);
    assert!(printed.matches('x').count() < printed.len() / 4, "too little is known:\n{printed}");
    let mut simulator = Simulator::new(&netlist);
    for (cycle, (vector, line)) in vectors.iter().zip(printed.lines()).enumerate() {
        let ours = simulator.step(vector).unwrap().to_string();
        for ((name, _), (ours, theirs)) in netlist.outputs().zip(ours.chars().zip(line.chars())) {
            assert!(theirs == 'x' || ours == theirs, "`{name}` in cycle {cycle}, on {vector}:\n{source}");
        }
    }
}

#[test]
#[ignore = "needs Icarus Verilog"]
fn icarus_runs_the_designs_as_we_do() {
    for source in [FLIP_FLOPS, HIERARCHY, MEMORY, STARTS, STUDENT] {
        assert_agrees(source, 400);
    }
}

const INPUTS: &str = "input [3:0] a, input signed [4:0] b, input [7:0] c, input signed [2:0] d, input [0:7] e";
const OPERANDS: &str =
    "a b c d e a b d c[5:2] b[4] c[a[2:0]] e[a[2:0]] c[a[1:0]+:3] e[a[1:0]+3-:2] 4'd9 3'sd5 6'sd11 1'b1";
const UNARY: &str = "~ - + ! & | ^ ~& ~| ~^ $signed $unsigned";
const BINARY: &str = "+ - + - * & | ^ ~^ && || == != < <= > >=";

fn pick(rng: &mut Rng, words: &'static str) -> &'static str {
    let words = words.split(' ').collect_vec();
    words[rng.index(words.len())]
}

/// Binary operators mostly go without parentheses, so that precedence is tested too.
fn expression(rng: &mut Rng, depth: usize) -> String {
    if depth == 0 {
        return pick(rng, OPERANDS).into();
    }
    let [a, b, c] = [(); 3].map(|()| {
        let depth = rng.index(depth);
        expression(rng, depth)
    });
    match rng.below(10) {
        0 | 1 => format!("({}({a}))", pick(rng, UNARY)),
        2 => format!("({a} ? {b} : {c})"),
        3 => format!("{{{a}, {{2{{{b}}}}}}}"),
        4 => format!("({a} {} {})", pick(rng, "<< >> <<< >>>"), pick(rng, "a d c[1:0] 2'd1 3'd5")),
        5 => format!("({a})"),
        _ => format!("{a} {} {b}", pick(rng, BINARY)),
    }
}

#[test]
#[ignore = "needs Icarus Verilog"]
fn icarus_gives_random_expressions_the_same_values() {
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let outputs = (0..30).map(|index| format!("output [{}:0] y{index}", rng.index(12))).join(", ");
        let assignment = |index: usize| {
            // A number without a width may not stand in a concatenation, so it comes last.
            let tail = ["", "", "", " + 1", " - 3", " < -2", " >> 1"][rng.index(7)];
            format!("assign y{index} = {}{tail};\n", expression(&mut rng, 4))
        };
        assert_agrees(&format!("module m({INPUTS}, {outputs});\n{}endmodule", (0..30).map(assignment).join("")), 60);
    }
}

/// A statement that assigns `p` and `q` with `=`, and `r` with `<=`.
fn statement(rng: &mut Rng, depth: usize) -> String {
    let value = format!("{} {} {}", expression(rng, 1), pick(rng, "+ ^ -"), pick(rng, "p q r"));
    let condition = pick(rng, "a[0] c[1] p[0] q<r d<0 e[3]");
    if depth == 0 {
        return format!("{} {value};", pick(rng, "p= q= r<= p[a[1:0]]= r[c[1:0]]<= {p[0],q[2:1]}="));
    }
    let [a, b, c] = [(); 3].map(|()| {
        let depth = rng.index(depth);
        statement(rng, depth)
    });
    match rng.below(5) {
        0 => format!("if ({condition}) {a}"),
        1 => format!("if ({condition}) {a} else {b}"),
        2 => format!("case (p[1:0]) 0, 3: {a} a[1:0]: {b} endcase"),
        3 => format!("casez (a) 4'b1?0?: {a} default: {b} 4'b??11: {c} endcase"),
        _ => format!("begin {a} {b} {c} end"),
    }
}

#[test]
#[ignore = "needs Icarus Verilog"]
fn icarus_runs_random_blocks_as_we_do() {
    const OUTPUTS: &str = "output reg [3:0] p = 1, output reg [3:0] q = 6, output reg [3:0] r = 9";
    for seed in 0..100 {
        let mut rng = Rng::new(seed);
        let block = (0..3).map(|_| statement(&mut rng, 3)).join("\n");
        let header = format!("module m(input clk, {INPUTS}, {OUTPUTS});");
        assert_agrees(&format!("{header}\nalways @(posedge clk) begin\n{block}\nend endmodule"), 60);
    }
}
