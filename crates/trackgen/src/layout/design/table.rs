//! Every short run of two-ended pieces, filed by where it ends.

use crate::layout::model::piece::{Gender, PieceId, Step, fits};
use crate::layout::model::pose::{EXACT, Point, Pose, squared_distance};
use crate::layout::{Inventory, Piece};
use rustc_hash::FxHashMap;
use search_support::StopReason;
use search_support::meter::Meter;
use std::ops::Range;

const MAX_DEPTH: usize = 11;
const MAX_RUNS: usize = 400_000;
const BYTES_PER_RUN: usize = 200;
/// For a move, and for the run that it may add once the table is full.
const BYTES_PER_MOVE: usize = 600;

/// A place in [`Table::moves`].
pub(super) type MoveId = u16;

/// A step with a two-ended piece.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub step: Step,
    /// In the catalogue's directions.
    pub turn: u16,
}

/// A set of pieces that may have extra members.
pub(super) fn mask(piece: PieceId) -> u64 {
    1 << (piece.0 % 64)
}

#[derive(Clone, Copy)]
pub(super) struct Run {
    end: [f32; 2],
    pub pieces: u64,
    moves: [MoveId; MAX_DEPTH],
    length: u16,
}

impl Run {
    pub fn ends_within(&self, reach: f64, target: &Target) -> bool {
        squared_distance(self.end.map(f64::from), target.pose.point()) < reach * reach
    }
    pub fn moves(&self) -> &[MoveId] {
        &self.moves[..self.length.into()]
    }
}

/// Where a run must end, seen from the end at which it starts.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub pose: Pose,
    pub heading: u16,
    /// Of the end that it starts from, and of its own last end.
    pub genders: [Option<Gender>; 2],
}

pub(super) struct Table {
    pub moves: Vec<Move>,
    /// Every run of up to this many pieces is here.
    pub depth: usize,
    /// How near to its target a run must end, for the joints to take up the rest with ease.
    pub tolerance: f64,
    runs: Vec<Run>,
    cells: FxHashMap<u64, Range<u32>>,
}

impl Table {
    pub fn new(stock: &Inventory, meter: &mut Meter) -> Result<Self, StopReason> {
        let (catalogue, mut moves) = (stock.catalogue(), Vec::<Move>::new());
        let directions = catalogue.system.directions;
        meter.check_memory(BYTES_PER_MOVE * stock.iter().flat_map(|(piece, _)| piece.steps()).count())?;
        for step in stock.iter().filter(|(piece, _)| !piece.is_junction()).flat_map(|(piece, _)| piece.steps()) {
            let is_same = |other: &Step| {
                other.piece == step.piece
                    && other.genders == step.genders
                    && other.to.is_at(step.to)
                    && other.degrees == step.degrees
            };
            if !moves.iter().any(|other| is_same(&other.step)) {
                moves.push(Move { step, turn: step.to.direction(directions) });
            }
        }
        let play = catalogue.play();
        let tolerance = (2.0 * play.stretch() + 3.0 * catalogue.width() * play.angle().to_radians()).max(10.0 * EXACT);
        let mut table = Self { moves, depth: 0, tolerance, runs: Vec::new(), cells: FxHashMap::default() };

        let mut genders: Vec<_> = stock.iter().flat_map(|(piece, _)| Piece::ends(piece)).collect();
        genders.sort();
        genders.dedup();
        let empty = Run { end: [0.0; 2], pieces: 0, moves: [0; MAX_DEPTH], length: 0 };
        let mut all: Vec<_> = genders
            .iter()
            .map(|&gender| (Target { pose: Pose::ORIGIN, heading: 0, genders: [gender; 2] }, empty))
            .collect();
        let (mut longest, most) = (0..all.len(), MAX_RUNS.min(meter.memory_limit() / 2 / BYTES_PER_RUN));
        while table.depth < MAX_DEPTH.min(stock.total() as usize / 2 + 1) {
            for at in longest.clone() {
                if all.len() > most {
                    break;
                }
                meter.spend(table.moves.len() as u64 / 2)?;
                let (Target { pose, heading, genders }, run) = all[at];
                for (id, Move { step, turn }) in (0..).zip(&table.moves) {
                    let used = || {
                        run.moves().iter().filter(|&&id| table.moves[usize::from(id)].step.piece == step.piece).count()
                    };
                    if fits(genders[1], step.genders[0]) && used() < stock.counts[step.piece.index()] as usize {
                        let pose = pose.then(step.to);
                        let mut run = Run {
                            end: pose.point().map(|at| at as f32),
                            pieces: run.pieces | mask(step.piece),
                            length: run.length + 1,
                            ..run
                        };
                        run.moves[table.depth] = id;
                        all.push((
                            Target {
                                pose,
                                heading: (heading + turn) % directions,
                                genders: [genders[0], step.genders[1]],
                            },
                            run,
                        ));
                    }
                }
            }
            if all.len() > most {
                all.truncate(longest.end);
                break;
            }
            (longest, table.depth) = (longest.end..all.len(), table.depth + 1);
        }
        if table.depth == 0 {
            return Err(StopReason::MemoryLimit);
        }
        let mut order: Vec<_> =
            all.iter().map(|(target, _)| table.key(target, table.cell(target.pose.point()))).zip(0u32..).collect();
        order.sort_unstable();
        for (at, (key, index)) in (0..).zip(order) {
            meter.spend(1)?;
            table.cells.entry(key).or_insert(at..at).end += 1;
            table.runs.push(all[index as usize].1);
        }
        Ok(table)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.moves.capacity() * size_of::<Move>()
            + self.runs.capacity() * size_of::<Run>()
            + self.cells.capacity() * (size_of::<(u64, Range<u32>)>() + 4)
    }

    fn cell(&self, point: Point) -> [i32; 2] {
        point.map(|at| libm::floor(at / (2.0 * self.tolerance).max(1.0) + 0.37) as i32)
    }

    /// Far places may share a key, which costs only time: a run is tested by its own end, and then by building it.
    fn key(&self, target: &Target, [x, y]: [i32; 2]) -> u64 {
        let genders = target.genders.map(|gender| gender.map_or(0, |gender| gender as u64 + 1));
        let level = libm::round(target.pose.z) as i64 as u16;
        let kind = u64::from(target.heading) << 4 | genders[0] << 2 | genders[1];
        u64::from(x as u16) | u64::from(y as u16) << 16 | u64::from(level) << 32 | kind << 48
    }

    /// The runs that end in the cells about a target.
    pub fn about(&self, target: Target, reach: f64) -> impl Iterator<Item = &[Run]> {
        let [low, high] = [-reach, reach].map(|reach| self.cell(target.pose.point().map(|at| at + reach)));
        let cells = (low[0]..=high[0]).flat_map(move |x| (low[1]..=high[1]).map(move |y| [x, y]));
        cells
            .filter_map(move |cell| self.cells.get(&self.key(&target, cell)))
            .map(|range| &self.runs[range.start as usize..range.end as usize])
    }
}
