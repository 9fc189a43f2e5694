use search_support::test_data;
use trackgen::tiles::Track;

#[test]
#[ignore = "reads TEST_DATA"]
fn the_three_sample_tracks_have_their_known_analyses_and_pictures() {
    let reference = test_data::read("reference/tiles.md");
    for (name, known) in [("random44", (20, 6, false)), ("weak44", (0, 1, false)), ("strong44", (0, 1, true))] {
        let text = test_data::read(&format!("corpus/tracks/{name}.track"));
        let track: Track = text.parse().unwrap();
        assert_eq!((track.loose_ends().count(), track.component_count(), track.is_strongly_connected()), known);
        assert_eq!(track.to_string(), text);
        assert!(reference.contains(&format!("```\n{}```", track.to_ascii())), "{name}:\n{}", track.to_ascii());
    }
}
