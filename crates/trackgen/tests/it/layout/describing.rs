//! Layouts from building steps, and what is said of them.

use super::plain;
use proptest::prelude::*;
use trackgen::layout::{Catalogue, Floor, Layout, Play};

fn built(system: &str, steps: &str) -> Layout {
    Layout::from_steps(&Catalogue::built_in(system).unwrap(), steps).unwrap()
}

#[test]
fn known_loops_close_exactly() {
    for (system, steps) in [
        ("brio", "4 x E left, D, 4 x E left, D"),
        ("duplo", "7 x curve left, curve right, 7 x curve left, curve right"),
        ("duplo", "curve left, 2 x curve right, curve left, 6 x curve left, 4 x straight, 6 x curve left"),
        (
            "city",
            "left-switch in a out c, curve right, 8 x curve left, 3 x straight, 4 x curve left, straight, 4 x curve left",
        ),
    ] {
        let layout = built(system, steps);
        assert!(layout.gap().is_within(Play::NONE), "{steps}");
        assert!(layout.collisions().is_empty());
    }
}

#[test]
fn a_city_switch_and_a_curve_reach_the_parallel_track() {
    let layout = built("city", "left-switch in a out c, curve right, from 1b");
    let ends: Vec<_> = layout.pieces().map(|piece| piece.ends).collect();
    let far = ends[1].iter().find(|end| end.joins.is_none()).unwrap();
    assert_eq!(format!("{:.3} {:.3}", (far.x - ends[0][0].x) / 8.0, (far.y - ends[0][0].y) / 8.0), "48.000 16.000");
    assert_eq!(layout.loose_ends().map(|end| end.to_string()).collect::<Vec<_>>(), ["1a", "1b", "2a"]);
    assert!(!layout.is_closed());
}

#[test]
fn a_gap_is_spread_over_the_joints_if_their_play_allows() {
    let steps = "6 x E left, D, A1, A3, 6 x E right, D, A1, A3";
    let eight = built("brio", steps);
    assert_eq!(eight.gap().to_string(), "11.3 mm and 0.0°");
    assert!(eight.is_closed() && eight.strain().angle < 0.5 && eight.strain().distance < 0.5);
    assert!(!eight.collisions().is_empty());
    let rigid = eight.with_play(Play::NONE);
    assert!(rigid.open_joints().map(|[a, b]| format!("{a} {b}")).eq(["1a 18b"]));
    assert!(!rigid.is_closed() && rigid.strain().to_string() == rigid.gap().to_string());
    assert!(!built("brio", "8 x E left, D").is_closed());
    assert_eq!(
        built("brio", "4 x E left, N up, 4 x E left, D").gap().to_string(),
        "0.0 mm and 0.0°, and 64.0 mm in height"
    );
}

#[test]
fn a_viaduct_clears_the_track_under_it_but_its_supports_must_too() {
    let viaduct = built("brio", "5 x E left, N up, E left, D, E right, N down, 5 x E right, to 1a");
    assert_eq!(viaduct.support_count(), 4);
    // The deck crosses the first straight 202 mm after its last curve.
    let over = |deck| built("brio", &format!("3 x D, 4 x E left, N up, 2 x E left, {deck}, from 1a"));
    assert!(over("A, A").collisions().is_empty());
    assert!(!over("D, A").collisions().is_empty());
}

#[test]
fn two_loops_that_only_cross_are_two_parts() {
    let layout = built("duplo", "crossing in a out b, 12 x curve left, to 1a, from 1c, 12 x curve left, to 1d");
    assert_eq!((layout.component_count(), plain::connectivity(&layout)), (2, [false; 2]));
}

#[test]
fn lanes_differ_by_their_spacing_round_a_circle_unless_cars_change_lanes() {
    let lanes = |steps| built("scalextric", steps).lane_lengths().unwrap().map(|length| length.round() as u32);
    assert_eq!(lanes("8 x C8206 left"), [1590, 2080]);
    assert_eq!(lanes("8 x C8206 right"), [2080, 1590]);
    assert_eq!(lanes("C8203 left, 2 x C8206 left, C8203 left, 2 x C8206 left"), [1835; 2]);
    assert_eq!(built("brio", "8 x E left").lane_lengths(), None);
}

#[test]
fn a_layout_is_turned_to_fit_a_floor() {
    let oval = built("brio", "4 x E left, 4 x D, 4 x E left, 4 x D");
    assert_eq!(oval.turned_to_fit(Floor::new(500, 1400)).unwrap().floor(), Floor::new(444, 1308));
    assert!(
        oval.turned_to_fit(Floor::new(1100, 1100)).is_some() && oval.turned_to_fit(Floor::new(1000, 1000)).is_none()
    );
}

#[test]
fn bad_steps_name_the_place_and_the_cause() {
    for (steps, message) in [
        ("", "line 1, column 1: there are no pieces"),
        ("A\n E", "line 2, column 2: say which way E goes: left or right"),
        ("A, A left", "line 1, column 4: A cannot go that way"),
        ("B, B", "line 1, column 4: B does not fit the peg here that way"),
        ("A, B", "line 1, column 4: B does not fit the peg here that way"),
        ("A, C", "line 1, column 5: the loop cannot close: the socket at 2b does not fit the socket at 1a"),
        ("A A", "line 1, column 1: expected left, right, straight, up, down, over, in, out or a comma, not \"a\""),
        ("E left right", "line 1, column 1: \"right\" repeats or contradicts an earlier word"),
        ("A, A, to 1b", "line 1, column 7: 1b is already joined to 2a"),
        ("A, to 2a", "line 1, column 4: there is no piece 2 yet"),
        ("A, to 1c", "line 1, column 4: piece 1 has no end c"),
        ("A, to 1a, A", "line 1, column 11: after `to`, say where to go on, such as `from 3c`"),
        ("4000000000 x A", "line 1, column 1: there may be at most 1000 pieces, of which 64 switches and crossings"),
        ("Q", "line 1, column 1: there is no piece \"Q\"; the catalogue has E, E1, A,"),
    ] {
        let error = Layout::from_steps(&Catalogue::brio(), steps).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    let clean = built("brio", "4 x E left, D, 4 x E left, D").to_json();
    assert_eq!(built("brio", "\u{feff}# Oval\r\n\r\n4x\te LEFT; d\r4 × E Left,,D # done").to_json(), clean);
    assert_eq!(built("brio", "4xE left, D, 4 E left, 1 x D").to_json(), clean);
}

proptest! {
    #[test]
    fn any_steps_are_read_or_refused(
        items in prop::collection::vec("([0-3] x )?(E (left|right)|A|B|C|N (up|down)|(L|M|H|T) in [a-d]( out [a-d])?( over)?)|(to|from) [1-4][a-d]|\\PC{0,3}", 0..9),
    ) {
        if let Ok(layout) = Layout::from_steps(&Catalogue::brio(), &items.join(",")) {
            prop_assert!(!layout.to_svg().contains("NaN"));
            prop_assert_eq!(layout.to_toml().parse::<Layout>().unwrap().to_json(), layout.to_json());
        }
    }
}
