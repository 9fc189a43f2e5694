use trackgen::tiles::{Design, Size, generate, generate_with};
use trackgen::{Budget, Count};

#[test]
fn both_names_of_a_search_give_the_same_answer() {
    let (size, budget) = (Size::new(3, 3).unwrap(), Budget::default());
    let design = Design::new(size).with_seed(4);
    let outcome = design.generate_with(&budget);
    assert!(outcome.is_found());
    assert_eq!(generate(size, 4), outcome);
    assert_eq!(generate_with(size, 4, &budget), outcome);
    assert_eq!(design.generate(&budget), outcome);

    let mut snapshots = 0;
    assert_eq!(design.generate_watched(&budget, |_| snapshots += 1), outcome);
    assert!(snapshots > 0);

    assert_eq!(design.count(&budget), Count::Exact(249));
    assert_eq!(design.count_without_loose_ends(&budget), Count::Exact(252));
    assert!(design.tracks(&budget).eq(design.tracks_with(&budget)));
}
