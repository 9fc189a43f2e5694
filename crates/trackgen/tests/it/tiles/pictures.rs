use crate::tiles::analysis::any_track;
use proptest::prelude::*;
use trackgen::tiles::Track;

proptest! {
    #[test]
    fn svg_marks_each_loose_end(track in any_track()) {
        prop_assert_eq!(track.to_svg().matches("class=\"loose\"").count(), track.loose_ends().count());
    }
}

#[test]
fn svg_puts_each_shape_in_its_place() {
    let image = "exit 1,1,left \n curve:2 barrier".parse::<Track>().unwrap().to_svg();
    for element in [
        r##"<use href="#straight" transform="translate(-20 20)rotate(90)" color="#d8ccb4"/>"##,
        r##"<use href="#curve" transform="translate(20 20)rotate(90)" color="#d8ccb4"/>"##,
        r##"<use href="#barrier" x="60" y="20"/>"##,
        r#"<circle cx="20" cy="40" r="5" class="loose""#,
    ] {
        assert!(image.contains(element), "{element} is not in {image}");
    }
}

#[test]
fn only_a_strongly_connected_track_gets_a_train() {
    let circle: Track = "curve:1 curve:2 \n curve:0 curve:3".parse().unwrap();
    assert_eq!(circle.to_svg_with_train(), circle.to_svg());
    let strong: Track = "curve:1 rsplit:1 lsplit:3 curve:2 \n curve:0 rsplit:3 lsplit:1 curve:3".parse().unwrap();
    assert_eq!(strong.to_svg_with_train().matches("<animateMotion").count(), 3);
}
