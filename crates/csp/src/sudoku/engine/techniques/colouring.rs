//! Colouring: where a house has two places for a digit, they take opposite colours. In each cluster so joined, the
//! digit is in all the cells of one colour and none of the other.

use super::finder::{Finder, Flow};
use crate::sudoku::model::cell::Digit;
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::layout::Layout;
use crate::sudoku::model::marks::Marks;
use itertools::Itertools;

/// The cells of each of a cluster's two colours.
type Cluster<C> = [C; 2];

fn clusters<C: CellSet>(layout: &Layout<C>, places: C) -> Vec<Cluster<C>> {
    let pairs =
        layout.houses().map(|house| layout.cells(house) & places).filter(|cells| cells.len() == 2).collect_vec();
    let partners =
        |cells: C| pairs.iter().filter(|pair| pair.meets(cells)).fold(C::NONE, |all, &pair| all | pair) - cells;
    let mut uncoloured = pairs.iter().fold(C::NONE, |all, &pair| all | pair);
    let mut clusters = Vec::new();
    while let Some(seed) = uncoloured.first() {
        // Breadth first: each new layer takes the colour that the last one did not.
        let (mut colours, mut layer) = ([C::NONE; 2], C::from(seed));
        while !layer.is_empty() {
            colours = [colours[1], colours[0] | layer];
            uncoloured = uncoloured - layer;
            layer = partners(layer) & uncoloured;
        }
        clusters.push(colours);
    }
    clusters
}

fn choice<C: CellSet>(digit: Digit, [a, b]: Cluster<C>) -> String {
    format!("{digit} fills either {a} or else {b}")
}

/// A colour that sees itself is false (a *wrap*), and so is a cell that sees both colours (a *trap*).
pub fn simple<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    let layout = finder.layout;
    for digit in layout.digits.iter() {
        for [a, b] in clusters(layout, finder.marks[digit]) {
            let pattern = Marks::of(digit, a | b);
            let lead =
                |colours: Cluster<C>| format!("Going by the houses with two places for it, {}", choice(digit, colours));
            for [own, other] in [[a, b], [b, a]].into_iter().filter(|[own, _]| own.meets(layout.any_peers(*own))) {
                let why = || format!("{}; but two cells of the first set see each other", lead([own, other]));
                finder.remove(pattern, Marks::of(digit, own), why)?;
            }
            let trapped = (layout.any_peers(a) & layout.any_peers(b)) - a - b;
            let why = || format!("{}; a cell that sees both sets cannot hold it", lead([a, b]));
            finder.remove(pattern, Marks::of(digit, trapped), why)?;
        }
    }
    Ok(())
}

pub fn multiple<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    let layout = finder.layout;
    for digit in layout.digits.iter() {
        let clusters = clusters(layout, finder.marks[digit]);
        for (&first, &second) in clusters.iter().cartesian_product(&clusters) {
            if first != second {
                compare_clusters(finder, digit, first, second)?;
            }
        }
    }
    Ok(())
}

/// Two colours of different clusters that see each other, so that one of their opposites is true.
struct Bridge<C: CellSet> {
    rivals: [C; 2],
    opposites: [C; 2],
}

/// A colour that sees both colours of another cluster is false, and so is a cell that sees both opposites of a bridge.
fn compare_clusters<C: CellSet>(finder: &mut Finder<C>, digit: Digit, first: Cluster<C>, second: Cluster<C>) -> Flow {
    let layout = finder.layout;
    let pattern = Marks::of(digit, first[0] | first[1] | second[0] | second[1]);
    let lead = || {
        let (first, second) = (choice(digit, first), choice(digit, second));
        format!("Going by the houses with two places for it, {first}; and likewise {second}")
    };
    let (mut trapped, mut bridges) = (C::NONE, Vec::new());
    for [own, opposite] in [first, [first[1], first[0]]] {
        let sees = |colour: C| layout.any_peers(own).meets(colour);
        if second.into_iter().all(sees) {
            let why = || format!("{}; the set with {} sees both sets of the second pair", lead(), name(own));
            finder.remove(pattern, Marks::of(digit, own), why)?;
        }
        for [seen, unseen] in [second, [second[1], second[0]]].into_iter().filter(|&[seen, _]| sees(seen)) {
            let caught = layout.any_peers(opposite) & layout.any_peers(unseen) & finder.marks[digit];
            if !caught.is_empty() {
                bridges.push(Bridge { rivals: [own, seen], opposites: [opposite, unseen] });
                trapped |= caught;
            }
        }
    }
    let why = || format!("{}; {}", lead(), bridges.iter().map(Bridge::describe).join("; "));
    finder.remove(pattern, Marks::of(digit, trapped), why)
}

impl<C: CellSet> Bridge<C> {
    fn describe(&self) -> String {
        let ([a, b], [c, d]) = (self.rivals.map(name::<C>), self.opposites.map(name::<C>));
        format!("the sets with {a} and {b} see each other, which makes the set with {c} or that with {d} true")
    }
}

/// A colour goes by its first cell.
fn name<C: CellSet>(colour: C) -> String {
    colour.iter().take(1).join("")
}
