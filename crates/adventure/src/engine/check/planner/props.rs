//! Props: objects that can be carried about, and do nothing else.

use crate::model::ids::{Cell, List, ObjectId};
use crate::model::logic::{Condition, Effect};
use crate::model::world::Model;
use itertools::{Itertools, chain};

/// Whether each cell is the place of a prop.
pub(super) fn props(model: &Model) -> List<Cell, bool> {
    let tested = |condition: &Condition| condition.literals().into_iter().filter_map(|(test, _)| test.object());
    let mut used: Vec<ObjectId> = chain!(
        model.exits().map(|(_, exit)| &exit.when),
        model.endings.iter().map(|ending| &ending.when),
        model.routes.iter().map(|route| &route.when),
        model.awards.iter().map(|award| &award.when),
        model.lighting(),
    )
    .flat_map(tested)
    .chain(model.objects.iter().filter_map(|object| object.key))
    .collect();
    for rule in model.rules.iter() {
        let named =
            chain(rule.conditions().flat_map(tested), rule.exact_moves().flat_map(|action| model.nouns(action)));
        // A rule that does nothing but move one object is the author's own `take` or `drop`.
        let handled = if let Ok(Effect::Move(item, _)) = rule.effects().exactly_one() { Some(item) } else { None };
        used.extend(chain(named, rule.effects().flat_map(Effect::moved_objects)).filter(|&item| Some(item) != handled));
    }
    let mut props = model.variables.map(|_, _| false);
    for item in model.items() {
        let object = &model.objects[item];
        props[item.cell()] = object.portable && !object.is_holder() && object.light.is_none();
    }
    used.into_iter().for_each(|item| props[item.cell()] = false);
    props
}
