//! The obstacles that counting shows, with no look at where anything lies.

use crate::goal::Goal;
use crate::tiles::engine::obstacle::Obstacle;
use crate::tiles::engine::plan::Plan;
use crate::tiles::model::tile::Piece;

/// The first that applies. Each variant of [`Obstacle`] gives its argument.
pub(super) fn shortage(plan: &Plan) -> Option<Obstacle> {
    let size = plan.size();
    let exits = plan.template.exits().len() as u32;
    let (closed, strong) = (exits == 0, plan.goal == Goal::StronglyConnected);
    let inner_cells = size.width().saturating_sub(2) * size.height().saturating_sub(2);

    let curves = known_count(plan, &[Piece::Curve]);
    let straights = known_count(plan, &[Piece::Straight]);
    let splits = known_count(plan, &[Piece::LeftSplit, Piece::RightSplit]);
    let four_ways = known_count(plan, &[Piece::Cross, Piece::TwoCurve]);
    let is_odd = |count: Option<u32>| count.is_some_and(|count| count % 2 == 1);

    let tests = [
        (size.width().min(size.height()) == 1 && (closed || strong), Obstacle::TooNarrow),
        (closed && is_odd(splits), Obstacle::OddSplits),
        (is_odd(splits.map(|splits| splits + exits)), Obstacle::OddSplitsAndExits),
        (splits.is_some_and(|splits| exits > splits + 2), Obstacle::TooManyExits),
        (closed && curves.is_some_and(|curves| curves < 4), Obstacle::TooFewCurves),
        (strong && splits == Some(0), Obstacle::NoSplits),
        (closed && splits == Some(0) && (is_odd(curves) || is_odd(straights)), Obstacle::OddLoop),
        (closed && four_ways.is_some_and(|four_ways| four_ways > inner_cells), Obstacle::TooManyFourWays),
        (closed && strong && size.area() <= 6, Obstacle::TooSmallToTurn),
    ];
    tests.into_iter().find_map(|(applies, obstacle)| applies.then_some(obstacle))
}

/// How many of these pieces the finished track has, if the request leaves no choice.
fn known_count(plan: &Plan, pieces: &[Piece]) -> Option<u32> {
    let is_known = |piece: Piece| plan.is_exact() || !plan.allows(piece);
    pieces.iter().map(|&piece| is_known(piece).then(|| plan.pinned.count(piece) + plan.target.count(piece))).sum()
}
