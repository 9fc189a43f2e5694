//! Sums of products as gates. A cover that one gate can express becomes that gate, so gates survive a trip through
//! BLIF.

use crate::model::draft::Draft;
use crate::model::gate::Gate;
use crate::model::graph::{NetId, Source};
use itertools::Itertools;

/// The nets that a row of a cover tests, and the value that it wants of each.
pub(crate) type Cube = Vec<(NetId, bool)>;

/// Makes `net` equal `value` exactly where some cube holds.
pub(crate) fn drive_cover(draft: &mut Draft, net: NetId, cubes: &[Cube], value: bool) {
    let literals =
        |draft: &mut Draft, cube: &Cube| cube.iter().map(|&(net, high)| draft.invert_if(!high, net)).collect_vec();
    let nets = |cube: &Cube| cube.iter().map(|&(net, _)| net).collect_vec();
    let wants_high = |cube: &Cube, place: usize| cube[place].1;
    let pick = |plain, inverse| if value { plain } else { inverse };
    let (gate, inputs) = match cubes {
        // A cube that tests nothing always holds.
        _ if cubes.iter().any(Vec::is_empty) => return draft.drive(net, Source::Constant(value)),
        [] => return draft.drive(net, Source::Constant(!value)),
        [cube] if cube.len() == 1 => (if wants_high(cube, 0) == value { Gate::Buf } else { Gate::Not }, nets(cube)),
        [cube] if cube.iter().all(|&(_, high)| !high) => (pick(Gate::Nor, Gate::Or), nets(cube)),
        [cube] => (pick(Gate::And, Gate::Nand), literals(draft, cube)),
        // Two cubes over two nets, each the other's opposite.
        [one, other] if one.len() == 2 && one.iter().map(|&(net, high)| (net, !high)).eq(other.iter().copied()) => {
            let is_odd_parity = wants_high(one, 0) != wants_high(one, 1);
            (if is_odd_parity == value { Gate::Xor } else { Gate::Xnor }, nets(one))
        }
        _ => {
            let term = |cube| match literals(draft, cube)[..] {
                [only] => only,
                ref several => draft.gate(Gate::And, several),
            };
            (pick(Gate::Or, Gate::Nor), cubes.iter().map(term).collect())
        }
    };
    draft.drive_gate(net, gate, &inputs);
}

/// Whether some cube holds for any values of the nets. A cover that is too large to enumerate counts as having a gap.
pub(crate) fn is_tautology(cubes: &[Cube]) -> bool {
    const MAX_VARIABLES: usize = 16;
    const MAX_POINTS: usize = 1 << 22;
    let variables = cubes.iter().flatten().map(|&(net, _)| net).unique().take(MAX_VARIABLES + 1).collect_vec();
    if variables.len() > MAX_VARIABLES {
        return false;
    }
    let mask = |cube: &Cube, value: bool| -> usize {
        variables.iter().positions(|&net| cube.contains(&(net, value))).map(|place| 1usize << place).sum()
    };
    let mut is_covered = vec![false; 1 << variables.len()];
    let mut points = 0usize;
    for cube in cubes {
        let (ones, zeros) = (mask(cube, true), mask(cube, false));
        if ones & zeros != 0 {
            continue;
        }
        let free = (is_covered.len() - 1) & !(ones | zeros);
        points += 1usize << free.count_ones();
        if points > MAX_POINTS {
            break;
        }
        for subset in std::iter::successors(Some(free), |subset| Some(subset.checked_sub(1)? & free)) {
            is_covered[ones | subset] = true;
        }
    }
    !is_covered.contains(&false)
}
