//! Where a losing ending can be set off by walking, taking and dropping.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::limits::{Meter, Search};
use crate::model::ids::{Id, List, RoomId};
use crate::model::logic::{Literal, Place, Test, Value};

/// How near walking and carrying can come to losing the game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Danger {
    None,
    /// Only while something that is fatal to hold is held.
    Avoidable,
    Real,
}

/// The danger in each room.
pub(super) fn dangers(analysis: &Analysis<'_>, cells: &[Value], meter: &mut Meter) -> Search<List<RoomId, Danger>> {
    let model = analysis.model;
    // A losing ending that reads none of what such moves change cannot be set off by them.
    let is_unaffected = |&(test, _): &Literal| match test {
        Test::AtLeast(cell, _) => analysis.lids[cell].is_none_or(|owner| model.objects[owner].is_door()),
        Test::In(_, place) => place == Place::Nowhere,
        _ => false,
    };
    let is_fatal_hold =
        |literal: &Literal| matches!(*literal, (Test::Holding(item), true) if analysis.traits[item].fatal);
    let mut dangers = model.rooms.map(|_, _| Danger::None);
    for when in model.endings.iter().filter(|ending| !ending.win).map(|ending| &ending.when) {
        let mut literals = when.literals();
        literals.retain(|literal| !is_unaffected(literal));
        let is_avoidable = when.all.iter().any(is_fatal_hold)
            && literals.iter().all(|literal| is_fatal_hold(literal) || matches!(literal.0, Test::At(_)));
        let rooms = when.room().map_or(0..model.rooms.len(), |room| room.index()..room.index() + 1).map(RoomId::new);
        meter.spend((rooms.len() * literals.len()) as u64 / 256)?;
        for room in rooms.filter(|&room| !literals.is_empty() && analysis.may_hold(cells, when, Some(room))) {
            dangers[room] = dangers[room].max(if is_avoidable { Danger::Avoidable } else { Danger::Real });
        }
    }
    Ok(dangers)
}
