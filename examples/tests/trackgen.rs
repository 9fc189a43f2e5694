//! The example programs of `trackgen`.

use crate::{example, stdout_of};
use search_support::test_data;

#[test]
fn a_generated_track_passes_the_check() {
    let track = stdout_of(example("track", "generate --size 20x20 --strong --seed 3"), 0);
    let report = stdout_of(example("track", "check --strong -").stdin(track), 0);
    assert_eq!(report, "loose ends: 0\ncomponents: 1\nstrongly connected: yes\n");
}

#[test]
fn show_draws_the_track() {
    let picture = stdout_of(example("track", "show -").stdin("cross:0 curve:2"), 0);
    assert_eq!(picture.lines().nth(7), Some("  |   |  ----|------.        |   |"));
}

#[test]
fn each_kind_of_failure_has_its_exit_code_and_cause() {
    let odd = example("track", "generate --size 3x2 --pieces curve=5,lsplit=1");
    odd.assert().code(1).stderr_eq("impossible: an odd number of splits always leaves a loose end\n");
    let bad = example("track", "check -").stdin("blank curve:9");
    bad.assert().code(2).stderr_eq("error: -: line 1, column 7: curve needs an orientation [..]\n");
    let vast = example("track", "random --size 8192x8192 --format svg");
    vast.assert().code(2).stderr_eq("error: 8192x8192 is over the 4000000 cells of an ascii or svg picture; [..]\n");
    assert_eq!(stdout_of(example("track", "generate --size 500x500 --time-limit 0"), 3), "");
}

#[test]
#[ignore = "reads TEST_DATA"]
fn check_reads_a_sample_track() {
    let command = example("track", "check").arg(test_data::path("corpus/tracks/random44.track"));
    assert_eq!(stdout_of(command, 1), "loose ends: 20\ncomponents: 6\nstrongly connected: no\n");
}

#[test]
fn count_prints_the_number_of_tracks() {
    for (args, count) in [("3x3", "249\n"), ("3x3 --strong", "10\n"), ("3x3 --any", "252\n")] {
        assert_eq!(stdout_of(example("track", &format!("count --size {args}")), 0), count);
    }
}

#[test]
fn each_method_makes_a_track_that_can_be_drawn_with_a_train() {
    for method in ["climb", "anneal", "csp"] {
        let track = stdout_of(example("track", &format!("generate --size 6x5 --strong --method {method}")), 0);
        assert!(stdout_of(example("track", "show - --format svg --train").stdin(track), 0).contains("animateMotion"));
    }
}

#[test]
fn a_file_from_a_spreadsheet_is_read_unless_it_has_a_gap() {
    let circle = example("track", "show - --format unicode").stdin("curve:1;curve:2\r\ncurve:0;curve:3\r\n");
    assert_eq!(stdout_of(circle, 0), "╭─╮\n╰─╯\n");
    let gap = example("track", "check -").stdin("curve:1,,curve:2");
    gap.assert().code(2).stderr_eq("error: -: line 1, column 9: a square is missing before this separator; [..]\n");
}
