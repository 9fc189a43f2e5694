//! Round trips through Yosys, which must be installed, in each style that it writes.

use crate::corpus::load;
use crate::plain::{port_names, random_vectors};
use crate::rtl::{FLIP_FLOPS, HIERARCHY, LOADS, MEMORY, STARTS, STUDENT};
use crate::tools::run;
use gatesim::{Format, Netlist, Simulator, Vector};

/// Each command, and the file that it writes.
const STYLES: [(&str, &str); 4] = [
    ("write_verilog", "plain.v"),
    ("write_verilog -noattr", "bare.v"),
    ("write_verilog -noexpr", "cells.v"),
    ("write_blif", "cells.blif"),
];

fn long_trace(netlist: &Netlist) -> Vec<Vector> {
    let mut simulator = Simulator::new(netlist);
    random_vectors(netlist.input_count(), 300).iter().map(|vector| simulator.step(vector).unwrap()).collect()
}

/// What Yosys writes after `passes` must behave as the source does when we read it ourselves.
fn assert_round_trips(source: &str, passes: &str, styles: &[(&str, &str)]) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.v"), source).unwrap();
    let writes: Vec<_> = styles.iter().map(|(command, file)| format!("{command} {file}")).collect();
    run(folder.path(), "yosys", &["-q", "-p", &format!("read_verilog -sv in.v; {passes}; {}", writes.join("; "))]);
    let direct = Format::Verilog.read(source).unwrap();
    for (_, file) in styles {
        let written = load(folder.path().join(file));
        assert_eq!(port_names(&written), port_names(&direct), "{} after `{passes}` as {file}", direct.name());
        assert!(long_trace(&written) == long_trace(&direct), "{} after `{passes}` as {file}", direct.name());
    }
}

#[test]
#[ignore = "needs Yosys"]
fn whatever_yosys_writes_after_synth_is_the_same_circuit() {
    for passes in ["synth", "synth -flatten", "synth -lut 4", "synth; abc -g cmos4,NMUX,MUX"] {
        for source in [FLIP_FLOPS, HIERARCHY, LOADS, MEMORY, STUDENT] {
            assert_round_trips(source, passes, &STYLES);
        }
        // BLIF has no place for the first value of a cell.
        assert_round_trips(STARTS, passes, &STYLES[..3]);
    }
}

#[test]
#[ignore = "needs Yosys"]
fn asynchronous_controls_are_those_of_async2sync() {
    for source in [FLIP_FLOPS, LOADS, STARTS, STUDENT] {
        assert_round_trips(source, "synth -flatten; async2sync; techmap; dffunmap", &STYLES[3..]);
    }
}
