//! A bound on how deeply a TOML document nests.
//!
//! The parser limits dotted keys and brackets each on their own, so together they can still nest thousands deep. Such a
//! value would overflow the stack of anything that recurses over it, and dropping it does.

use toml::de::DeValue;

/// The value itself, if it nests at most `limit` deep; otherwise the offset of a part that lies deeper.
pub(crate) fn bounded(root: DeValue<'_>, limit: usize) -> Result<DeValue<'_>, usize> {
    match too_deep(&root, limit) {
        None => Ok(root),
        Some(offset) => {
            dismantle(root);
            Err(offset)
        }
    }
}

fn too_deep(value: &DeValue<'_>, levels_left: usize) -> Option<usize> {
    let entries = value.as_table().into_iter().flatten().map(|(_, child)| child);
    let items = value.as_array().into_iter().flat_map(|items| items.iter());
    entries.chain(items).find_map(|child| match levels_left {
        0 => Some(child.span().start),
        _ => too_deep(child.get_ref(), levels_left - 1),
    })
}

/// Drops a value a level at a time.
fn dismantle(root: DeValue<'_>) {
    let mut parts = vec![root];
    while let Some(part) = parts.pop() {
        match part {
            DeValue::Table(table) => parts.extend(table.into_iter().map(|(_, child)| child.into_inner())),
            DeValue::Array(items) => parts.extend(items.into_iter().map(|child| child.into_inner())),
            _ => {}
        }
    }
}

/// What the builder writes as the value of `any` when it has given a condition up as too deep.
pub(crate) const TOO_DEEP: &str = "nested too deeply";
