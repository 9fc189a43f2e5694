//! The public ISCAS, MCNC, EPFL and AIGER circuits under `TEST_DATA`.

use crate::formats::FORMATS;
use crate::plain::{evaluate, mutant, random_vectors, trace};
use gatesim::{Budget, Compiled, Format, Method, MultiplierPorts, Netlist, PortMatch, Verdict, parts};
use itertools::Itertools;
use search_support::test_data;
use std::path::{Path, PathBuf};

pub fn path(name: &str) -> PathBuf {
    test_data::path("corpus/circuits").join(name)
}

pub fn load(path: impl AsRef<Path>) -> Netlist {
    let path = path.as_ref();
    Format::from_path(path)
        .unwrap()
        .read(std::fs::read(path).unwrap())
        .unwrap_or_else(|error| panic!("{path:?}: {error}"))
}

pub fn files(folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = path(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| Format::from_path(path).is_some() && !path.ends_with("s298.v")).sorted()
}

#[test]
#[ignore = "needs TEST_DATA"]
fn every_netlist_loads_and_round_trips() {
    let all = ["iscas85", "iscas89", "mcnc", "epfl", "aiger", "multipliers"].into_iter().flat_map(files).collect_vec();
    assert!(all.len() >= 143, "only {} netlists", all.len());
    for (path, netlist) in
        all.iter().map(|path| (path, load(path))).filter(|(_, netlist)| netlist.gate_count() < 12_000)
    {
        let vectors = random_vectors(netlist.input_count(), 1);
        assert_eq!(Compiled::new(&netlist).run(&vectors).unwrap(), [evaluate(&netlist, &vectors[0])], "{path:?}");
        let expected = trace(&netlist);
        for (format, written) in FORMATS.into_iter().filter_map(|format| Some((format, format.write(&netlist).ok()?))) {
            assert_eq!(trace(&format.read(written.bytes()).unwrap()), expected, "{path:?} as {format}");
        }
    }
    let switches = Format::Verilog.read(std::fs::read(path("iscas89/s298.v")).unwrap()).unwrap_err();
    assert_eq!(switches.to_string(), "line 12, column 3: `trireg` here is not supported");
    assert_eq!(load(path("iscas89/s400.bench")).warnings(), [gatesim::Warning::Undriven("Phi1H".into())]);
}

#[test]
#[ignore = "needs TEST_DATA"]
fn forms_of_one_circuit_are_equivalent() {
    let (c499, c1355) = (load(path("iscas85/c499.bench")), load(path("iscas85/c1355.bench")));
    assert!(c499.prove_equivalent_with(&c1355, PortMatch::ByPosition, &Budget::default()).unwrap().is_proved());
    let is_other_form = |path: &PathBuf| path.extension().unwrap() != "aig" && path.with_extension("aig").exists();
    for other in files("epfl").filter(is_other_form) {
        assert!(load(other.with_extension("aig")).prove_equivalent(&load(&other)).unwrap().is_proved(), "{other:?}");
    }
}

#[test]
#[ignore = "needs TEST_DATA"]
fn c6288_multiplies_and_factors() {
    let c6288 = load(path("iscas85/c6288.bench"));
    let inputs = c6288.inputs().map(|(name, _)| name.to_string()).collect_vec();
    let mut product = c6288.outputs().map(|(name, _)| name.to_string()).collect_vec();
    product.swap(30, 31);
    assert!(c6288.prove_multiplier().unwrap().counterexample().is_some());
    let bits = product.iter().enumerate().map(|(bit, name)| (name, (50_021 * 61_987) >> bit & 1));
    let query = bits.fold(c6288.query().unwrap(), |query, (name, bit)| query.fix(name, bit).unwrap());
    let factors = query.solve().found().unwrap();
    let number = |names: &[String]| names.iter().rev().fold(0, |number, name| 2 * number + factors.get(name).unwrap());
    assert_eq!(inputs.chunks(16).map(number).sorted().collect_vec(), [50_021, 61_987]);
    let ports = MultiplierPorts::Named { a: inputs[..16].to_vec(), b: inputs[16..].to_vec(), product };
    assert_eq!(c6288.prove_multiplier_with(&ports, &Budget::default()), Ok(Verdict::Proved(Method::Rewriting)));
}

#[test]
#[ignore = "needs TEST_DATA"]
fn every_multiplier_is_proved_and_its_mutants_are_decided() {
    for path in files("multipliers") {
        assert_eq!(load(&path).prove_multiplier(), Ok(Verdict::Proved(Method::Rewriting)), "{path:?}");
    }
    for multiplier in [load(path("multipliers/wallace-kogge-stone-16.aig")), parts::wallace_multiplier(24).unwrap()] {
        for index in (0..multiplier.nets().len()).rev().step_by(23).take(40) {
            let changed = mutant(&multiplier, index, index);
            let verdict = changed
                .prove_multiplier_with(&MultiplierPorts::LsbFirst, &Budget::default().with_work_limit(1 << 23))
                .unwrap();
            match verdict.counterexample() {
                Some(vector) => assert_ne!(evaluate(&changed, vector), evaluate(&multiplier, vector)),
                None => {
                    assert!(verdict.is_proved() && trace(&changed) == trace(&multiplier), "net {index}: {verdict:?}")
                }
            }
        }
    }
}
