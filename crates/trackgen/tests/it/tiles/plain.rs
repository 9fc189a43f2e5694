//! The definitions, followed to the letter: a slow twin of the analysis.

use std::collections::BTreeSet;
use trackgen::tiles::{End, Track};

/// Each connection, in both directions.
fn runs(track: &Track) -> Vec<(End, End)> {
    let mut runs = Vec::new();
    for cell in track.size().cells() {
        for (a, b) in track.get(cell).tile().into_iter().flat_map(|tile| tile.connections()) {
            let (a, b) = (End { cell, edge: a }, End { cell, edge: b });
            runs.extend([(a, b), (b, a)]);
        }
    }
    runs
}

fn meet(track: &Track, a: End, b: End) -> bool {
    a.edge.opposite() == b.edge && track.size().neighbour(a.cell, a.edge) == Some(b.cell)
}

fn reach<T: Copy + Ord>(start: T, all: &[T], leads: impl Fn(T, T) -> bool) -> BTreeSet<T> {
    let (mut seen, mut open) = (BTreeSet::from([start]), vec![start]);
    while let Some(from) = open.pop() {
        open.extend(all.iter().filter(|&&to| leads(from, to) && seen.insert(to)));
    }
    seen
}

pub fn loose_ends(track: &Track) -> BTreeSet<End> {
    let ends: Vec<_> = runs(track).into_iter().map(|run| run.0).collect();
    ends.iter().copied().filter(|&a| !ends.iter().any(|&b| meet(track, a, b))).collect()
}

pub fn components(track: &Track) -> BTreeSet<BTreeSet<End>> {
    let runs = runs(track);
    let ends: Vec<_> = runs.iter().map(|run| run.0).collect();
    let joined = |a: End, b: End| meet(track, a, b) || a.cell == b.cell && runs.contains(&(a, b));
    let mut parts = BTreeSet::<BTreeSet<End>>::new();
    for &end in &ends {
        if !parts.iter().any(|part| part.contains(&end)) {
            parts.insert(reach(end, &ends, joined));
        }
    }
    parts
}

pub fn is_strongly_connected(track: &Track) -> bool {
    let runs = runs(track);
    let leads = |a: (End, End), b: (End, End)| meet(track, a.1, b.0);
    loose_ends(track).is_empty()
        && runs.first().is_some_and(|&first| {
            reach(first, &runs, leads).len() == runs.len()
                && reach(first, &runs, |a, b| leads(b, a)).len() == runs.len()
        })
}
