//! A seed gives the same track on every platform. Larger tracks are pinned by a digest of their files.

use std::fmt::Write;
use trackgen::Budget;
use trackgen::tiles::{Design, Goal, Method, Supply, Track};

const USUAL: &str = "blank=1,cross=1,straight=3,curve=6,twocurve=1,lsplit=2,rsplit=2";

/// The 64-bit FNV-1a hash, which unlike the standard library's is the same in every release.
fn digest(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn track(size: &str, method: Method, goal: Goal, supply: Supply) -> Track {
    let design = Design::new(size.parse().unwrap()).with_method(method).with_goal(goal).with_supply(supply);
    design.with_seed(5).generate_with(&Budget::default()).into_result().unwrap()
}

fn mix(weights: &str) -> Supply {
    Supply::Unlimited(weights.parse().unwrap())
}

fn fixed(counts: &str) -> Supply {
    Supply::Fixed(counts.parse().unwrap())
}

#[test]
fn each_local_search_gives_its_known_track() {
    let (weak, strong) = (Goal::Connected, Goal::StronglyConnected);
    let cases: [(&str, Method, Goal, Supply, u64); 8] = [
        ("40x30", Method::Auto, strong, mix(USUAL), 0x7b45_6e49_5854_d4aa),
        ("40x30", Method::Auto, weak, mix("blank=8,curve=2,straight=2,cross=1"), 0xa471_3554_f7e4_4cd5),
        ("20x20", Method::Auto, weak, mix("blank=1,curve=1"), 0x5a32_464b_5c03_a611),
        ("20x20", Method::Auto, strong, mix("straight=5,curve=4,lsplit=2"), 0xc9f1_f8d8_970e_b694),
        ("4x4", Method::Auto, strong, fixed(USUAL), 0xd8ce_8b5c_6a04_d259),
        ("20x20", Method::Climb, strong, mix(USUAL), 0xfafc_a65d_cd23_d128),
        ("20x20", Method::Anneal, strong, mix(USUAL), 0x8808_6068_b9ab_70b5),
        ("4x4", Method::Anneal, weak, fixed(USUAL), 0x4274_a8dc_4031_8769),
    ];
    for (size, method, goal, supply, known) in cases {
        assert_eq!(digest(&track(size, method, goal, supply).to_string()), known, "{size}, {method:?}, {supply:?}");
    }
}

#[test]
fn a_route_is_the_known_one() {
    let track = track("40x30", Method::Auto, Goal::StronglyConnected, mix(USUAL));
    let mut listing = String::new();
    for step in track.route().unwrap() {
        writeln!(listing, "{} {} to {}", step.cell(), step.from(), step.to()).unwrap();
    }
    assert_eq!(digest(&listing), 0x0a21_4615_25f9_ac23);
}
