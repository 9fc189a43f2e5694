//! A design ends when its budget says so, and hands back what it has.

use super::{inventory, plain, rigid};
use std::ops::ControlFlow;
use trackgen::layout::{Catalogue, Design, Inventory, Layout, Loops, Obstacle, design, design_with};
use trackgen::{Budget, Outcome, StopReason};

fn cancelled_after(work: u64) -> Budget {
    Budget::default().with_progress(move |progress| {
        if progress.work < work { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })
}

#[test]
fn a_cancelled_design_keeps_the_layouts_found_so_far() {
    let pieces = inventory("brio", "E=16,A=6,A1=4");
    let outcome = Design::new(pieces.clone()).with_count(10_000).generate_with(&cancelled_after(3_000_000));
    let Outcome::Stopped { reason: StopReason::Cancelled, partial } = outcome else { panic!("{outcome:?}") };
    assert!(partial.len() > 1 && partial.iter().map(|layout| layout.pieces().len()).rev().is_sorted());
    partial.iter().for_each(|layout| plain::assert_sound(layout, &pieces));
}

#[test]
fn the_proof_that_no_loop_closes_keeps_to_the_budget() {
    let design = Design::new(rigid("duplo", "curve=14")).with_every_piece(true);
    assert_eq!(design.obstacle_with(&Budget::default()), Ok(Some(Obstacle::NoExactLoop)));
    assert_eq!(design.obstacle_with(&cancelled_after(0)), Err(StopReason::Cancelled));
    assert_eq!(design.generate_with(&cancelled_after(0)).stop_reason(), Some(StopReason::Cancelled));
    assert_eq!(design.generate_with(&Budget::default().with_work_limit(10)).stop_reason(), Some(StopReason::WorkLimit));
}

#[test]
fn a_request_for_endless_layouts_ends() {
    let half = "{ name = 'half', routes = [{ from = 'a', to = 'b', path = [{ left = 180, radius = 40 }] }] }";
    let halves: Catalogue = format!("name = 'Halves'\nwidth = 40\npiece = [{half}]").parse().unwrap();
    let design = Design::new(Inventory::parse(&halves, "half=2").unwrap()).with_count(usize::MAX);
    let outcome = design.generate_with(&Budget::default());
    assert!(matches!(outcome, Outcome::Stopped { reason: StopReason::WorkLimit, partial } if partial.len() == 1));
}

#[test]
fn a_cancelled_search_for_one_layout_gives_its_best() {
    // No layout has both straights, so the search goes on long after it has the circle.
    let pieces = inventory("brio", "E=8,A2=1,D=1");
    let layout = design_with(&pieces, 0, &cancelled_after(1_000_000)).into_result().unwrap();
    assert_eq!(layout.inventory().to_string(), "E=8");
    assert_eq!(design_with(&pieces, 0, &cancelled_after(0)).stop_reason(), Some(StopReason::Cancelled));
}

#[test]
fn a_search_answers_alike_under_both_its_names() {
    let (pieces, budget) = (inventory("duplo", "curve=12,straight=4"), Budget::default().with_work_limit(500_000));
    let json = |layout: Layout| layout.to_json();
    let one = design(&pieces, 3).into_result().unwrap();
    assert_eq!(design_with(&pieces, 3, &Budget::default()).map(json), Outcome::Found(json(one)));

    let request = Design::new(pieces.clone());
    let first = |outcome: Outcome<Vec<Layout>, Vec<Layout>>| outcome.into_result().unwrap()[0].to_json();
    assert_eq!(first(request.generate(&budget)), first(request.generate_with(&budget)));
    assert_eq!(request.suggest(&budget).map(json), request.suggest_with(&budget).map(json));

    let loops = Loops::new(pieces).unwrap();
    assert_eq!([loops.count(&budget).exact(), loops.count_with(&budget).exact()], [Some(4); 2]);
    assert!(
        loops
            .layouts(&budget)
            .map(|layout| json(layout.unwrap()))
            .eq(loops.layouts_with(&budget).map(|layout| json(layout.unwrap())))
    );
}
