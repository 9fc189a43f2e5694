//! Agreement with ABC, Yosys and Icarus Verilog, which must be installed.

use crate::corpus::{files, load, path};
use crate::plain::{random_circuit, random_vectors, trace};
use gatesim::{Format, Netlist, PortMatch, parts};
use itertools::Itertools;
use std::path::Path;
use std::process::Command;

pub fn run(folder: &Path, program: &str, args: &[&str]) -> String {
    let output = Command::new(program).args(args).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{program} {args:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn save(folder: &Path, name: &str, netlist: &Netlist) {
    std::fs::write(folder.join(name), Format::from_path(name).unwrap().write(netlist).unwrap().bytes()).unwrap();
}

#[test]
#[ignore = "needs TEST_DATA and ABC"]
fn abc_finds_what_we_write_equal_to_what_we_read() {
    let folder = tempfile::tempdir().unwrap();
    let odd = folder.path().join("odd.blif");
    save(folder.path(), "odd.blif", &random_circuit(2, 6, 0, 60));
    let named = [
        "iscas85/c432.bench",
        "iscas85/c2670.bench",
        "iscas89/s27.bench",
        "iscas89/s1423.bench",
        "epfl/i2c.v",
        "epfl/ctrl.aig",
    ];
    let plain = |path: &std::path::PathBuf| load(path).warnings().is_empty();
    for original in named.map(path).into_iter().chain(files("mcnc").filter(plain)).chain([odd]) {
        let netlist = if original.ends_with("odd.blif") { random_circuit(2, 6, 0, 60) } else { load(&original) };
        let mut names = vec!["ours.blif", "ours.aig"];
        names.extend(Format::Bench.write(&netlist).is_ok().then_some("ours.bench"));
        // ABC counts a Verilog clock among the inputs.
        names.extend((netlist.latch_count() == 0).then_some("ours.v"));
        names.iter().for_each(|name| save(folder.path(), name, &netlist));
        let script = names.iter().map(|name| format!("cec -n {} {name}", original.display())).join("; ");
        let report = run(folder.path(), "berkeley-abc", &["-q", &script]);
        assert_eq!(report.matches("Networks are equivalent").count(), names.len(), "{original:?}: {report}");
    }
}

#[test]
#[ignore = "needs ABC"]
fn what_abc_writes_back_is_the_same_circuit() {
    let folder = tempfile::tempdir().unwrap();
    let counter = parts::counter(4).unwrap();
    save(folder.path(), "in.v", &counter);
    save(folder.path(), "in.blif", &counter);
    let script = "read in.blif; strash; write out.blif; write out.v; write out.aig; write_bench out.bench; read in.v; print_stats";
    assert!(run(folder.path(), "berkeley-abc", &["-q", script]).contains("lat =    4"));
    for name in ["out.blif", "out.v", "out.aig", "out.bench"] {
        assert_eq!(trace(&load(folder.path().join(name))), trace(&counter), "{name}");
    }
}

#[test]
#[ignore = "needs Yosys"]
fn what_yosys_writes_loads() {
    let folder = tempfile::tempdir().unwrap();
    let synthesise = |source: &str| {
        std::fs::write(folder.path().join("in.v"), source).unwrap();
        let script = "read_verilog in.v; synth -flatten; dffunmap; write_blif o.blif; write_verilog -noattr o.v; aigmap; write_aiger -symbols o.aig";
        run(folder.path(), "yosys", &["-q", "-p", script]);
        ["o.blif", "o.v", "o.aig"].map(|name| load(folder.path().join(name)))
    };
    for netlist in synthesise("module m(input [5:0] a, b, output [11:0] p); assign p = a * b; endmodule") {
        assert!(netlist.prove_multiplier().unwrap().is_proved());
        let array = parts::array_multiplier(6).unwrap();
        assert!(netlist.prove_equivalent_with(&array, PortMatch::ByPosition, &Default::default()).unwrap().is_proved());
    }
    let counter =
        "module m(input clk, enable, output reg [3:0] q = 5); always @(posedge clk) if (enable) q <= q + 3; endmodule";
    for netlist in synthesise(counter) {
        let mut run = gatesim::Simulator::new(&netlist);
        run.set("enable", 1).unwrap();
        (0..3).for_each(|_| run.tick());
        assert_eq!(run.values().get("q"), Ok(14));
    }
}

#[test]
#[ignore = "needs TEST_DATA and Icarus Verilog"]
fn icarus_gives_the_same_outputs() {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), "s1423.v", &load(path("iscas89/s1423.bench")));
    for file in files("iscas85").filter(|path| path.extension().unwrap() == "v").chain([folder.path().join("s1423.v")])
    {
        let netlist = load(&file);
        let (inputs, outputs) = (netlist.input_count(), netlist.output_count());
        let pins = |bus: &str, names: Vec<&str>| {
            names.iter().enumerate().map(|(bit, name)| format!(".\\{name} ({bus}[{bit}])")).join(", ")
        };
        let ports = [
            pins("i", netlist.inputs().map(|port| port.0).collect()),
            pins("o", netlist.outputs().map(|port| port.0).collect()),
        ];
        let cycle = |vector| format!("i = {inputs}'b{vector}; #1 $display(\"%b\", o); c = 1; #1 c = 0;\n");
        let bench = format!(
            "module bench; reg c = 0; wire [0:{}] o; reg [0:{}] i;\n{} dut({}, {}{});\ninitial begin #1\n{}end endmodule",
            outputs - 1,
            inputs - 1,
            netlist.name(),
            ports[0],
            ports[1],
            if netlist.latch_count() > 0 { ", .clock(c)" } else { "" },
            random_vectors(inputs, 24).into_iter().map(cycle).join("")
        );
        std::fs::write(folder.path().join("bench.v"), bench).unwrap();
        run(folder.path(), "iverilog", &["-o", "bench", "bench.v", file.to_str().unwrap()]);
        assert_eq!(run(folder.path(), "vvp", &["bench"]).trim(), trace(&netlist).iter().join("\n"), "{file:?}");
    }
}

#[test]
#[ignore = "needs Icarus Verilog"]
fn icarus_gives_the_same_first_values() {
    let folder = tempfile::tempdir().unwrap();
    for (body, y) in crate::verilog::FIRST_VALUES {
        let text = format!("module m(input clk, output [39:0] y);\n{body}\ninitial #1 $display(\"%0d\", y); endmodule");
        std::fs::write(folder.path().join("m.v"), text).unwrap();
        run(folder.path(), "iverilog", &["-o", "m", "m.v"]);
        assert_eq!(run(folder.path(), "vvp", &["m"]).trim(), y.to_string(), "{body}");
    }
}
