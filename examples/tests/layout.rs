//! The `layout` example program.

use crate::{example, stdout_of};
use serde_json::Value;

#[test]
fn json_has_a_line_for_each_layout_and_joins_that_agree() {
    let lines =
        stdout_of(example("layout", "design --system brio --pieces E=12,A=4,L=1,M=1 --count 2 --format json"), 0);
    assert_eq!(lines.lines().count(), 2);
    for layout in lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        for end in layout["pieces"].as_array().unwrap().iter().flat_map(|piece| piece["ends"].as_array().unwrap()) {
            let [piece, index]: [usize; 2] = serde_json::from_value(end["joins"].clone()).unwrap();
            let mate = &layout["pieces"][piece]["ends"][index];
            let [x, y, turn] =
                ["x", "y", "heading"].map(|key| end[key].as_f64().unwrap() - mate[key].as_f64().unwrap());
            assert!(x.hypot(y) <= 2.0 && (turn.abs() - 180.0).abs() <= 2.0 && end["gender"] != mate["gender"]);
        }
    }
}

#[test]
fn an_impossible_box_gets_the_reason_and_advice() {
    let run = example("layout", "design --system brio --pieces E=5").assert().code(1).stdout_eq("");
    run.stderr_eq("impossible: the curves turn 225° in all[..]\nadding E=3 would make a layout\n");
    assert_eq!(stdout_of(example("layout", "design --system brio --pieces E=8 --time-limit 0"), 3), "");
    example("layout", "design --system lego --pieces E=8").assert().code(2).stderr_eq("error: lego is neither [..]\n");
    example("layout", "count --system brio --pieces L=2").assert().code(2).stderr_eq("error: [..] L has more\n");
}

#[test]
fn building_steps_and_an_edited_catalogue_are_read_back() {
    let steps = stdout_of(example("layout", "design --system scalextric --pieces C8206=8,C8205=2"), 0);
    let report = stdout_of(example("layout", "check - --system scalextric --floor 1100x800").stdin(&steps), 0);
    assert!(report.contains("2290") && report.contains("2780") && report.ends_with("fits: yes\n"), "{report}");
    assert!(stdout_of(example("layout", "check - --system brio").stdin("7 x E left"), 1).starts_with("closed: no\n"));

    let folder = tempfile::tempdir().unwrap();
    let (catalogue, toml) =
        (folder.path().join("mine.toml"), stdout_of(example("layout", "pieces --system brio --toml"), 0));
    std::fs::write(
        &catalogue,
        toml.replace("radius = 202", "radius = 200").split("[[piece]]").take(2).collect::<Vec<_>>().join("[[piece]]"),
    )
    .unwrap();
    let listed = stdout_of(example("layout", "count --pieces E=8 --list text --system").arg(&catalogue), 0);
    assert!(listed.contains("# floor: 440x440 mm"), "{listed}");
    let overwrite = example("layout", "design --pieces E=8 --system").arg(&catalogue).arg("--save").arg(&catalogue);
    assert!(stdout_of(overwrite, 2).is_empty() && std::fs::read_to_string(catalogue).unwrap().contains("[[piece]]"));
}

#[test]
fn a_plan_for_a_room_has_its_coordinates_and_is_saved_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("plan.toml");
    let design = example("layout", "design --system duplo --pieces 10874+10882 --round-trip --format json --room");
    let design = design.arg("5000,0 7000,0 7000,2000 5000,2000").args(["--obstacle", "6000,1000,40", "--save"]);
    let layout: Value = serde_json::from_str(&stdout_of(design.arg(&saved), 0)).unwrap();
    assert_eq!(layout["round_trip"], true);
    for end in layout["pieces"].as_array().unwrap().iter().flat_map(|piece| piece["ends"].as_array().unwrap()) {
        let [x, y] = ["x", "y"].map(|key| end[key].as_f64().unwrap());
        assert!((5032.0..6968.0).contains(&x) && (x - 6000.0).hypot(y - 1000.0) > 72.0, "{end}");
    }
    assert!(stdout_of(example("layout", "check").arg(&saved), 0).ends_with("outside the room: none\n"));
}

#[test]
fn a_bad_room_gets_the_reason() {
    let in_room = |room: &str| example("layout", "design --system brio --pieces E=8 --room").arg(room);
    in_room("0,0 900,900 900,0 0,900").assert().code(2).stderr_eq("[..]the room crosses itself[..]\n...\n");
    in_room("0,0 200,0 0,200").assert().code(1).stderr_eq("impossible: the room is too small[..]\n");
    let astray = example("layout", "design --system brio --pieces E=8 --obstacle 1,2,3");
    astray.assert().code(2).stderr_eq("error: an --obstacle needs a --room[..]\n");
}

#[test]
fn a_lone_switch_gets_a_siding_with_a_buffer_or_on_request() {
    let design = |pieces: &str| example("layout", "design --system brio --pieces").arg(pieces);
    assert!(stdout_of(design("E=8,A=2,L=1,buffer=1"), 0).contains("L=1,buffer=1"));
    assert!(stdout_of(design("E=8,A=2,L=1").arg("--open-siding"), 0).contains("L=1"));
    assert!(!stdout_of(design("E=8,A=2,L=1"), 0).contains("L=1"));
    let with_wrong_buffer = design("E=8,A=2,M=1,buffer=1").assert().success();
    with_wrong_buffer.stderr_eq("...\n[..]a siding: add buffer-peg=1, or give --open-siding\n");
}

#[test]
fn advice_says_when_play_would_close_a_layout() {
    let check = example("layout", "check - --system brio --exact").stdin("4 x E left, A, 4 x E left, A2, A3");
    check.assert().code(1).stderr_eq("play in the joints would close it: try --play [..]\n");
    let design = example("layout", "design --system brio --exact --use-all --pieces E=8,A=1,A2=1,A3=1");
    design
        .assert()
        .code(1)
        .stderr_eq("impossible: [..]\nplay in the joints would close a layout: try --play [..]\n...\n");
}
