//! The rules of a grid: its houses and cages, and the cells that *see* each other by sharing one.
//!
//! The techniques know a grid only through its layout, which is why each serves every size and variant.

use crate::sudoku::model::cage::CageRule;
use crate::sudoku::model::cell::{Candidate, Cell};
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::geometry::{self, Classified, Numbers};
use crate::sudoku::model::house::{House, HouseKind};
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::sets::{Cells, Digits};
use itertools::Itertools;
use std::sync::LazyLock;

/// A cell's houses are the bits of a `u64`.
pub(crate) const MAX_HOUSES: usize = 64;

/// The 9x9 grid with boxes.
pub(crate) static CLASSIC: LazyLock<Layout<Cells>> =
    LazyLock::new(|| Layout::new(9, &geometry::classic(9), Vec::new()));

#[derive(Debug)]
pub(crate) struct Layout<C> {
    pub side: usize,
    pub digits: Digits,
    pub all: C,
    pub cages: Vec<CageRule>,
    /// Whether these are the rules of [`CLASSIC`], which has a faster solver.
    pub is_classic: bool,
    /// For each box or region, a bit for each row that it meets. No two are the same.
    pub bands: Vec<u16>,
    /// The same for columns.
    pub stacks: Vec<u16>,
    /// Sorted by kind.
    houses: Vec<House>,
    /// By house.
    cells: Vec<C>,
    /// By cell, the cells that see it.
    peers: Vec<C>,
    /// By cell, a bit for each of its houses.
    house_bits: Vec<u64>,
}

impl<C: CellSet> Layout<C> {
    /// `houses` are well formed, and include every row and column.
    pub fn new(side: usize, houses: &[Numbers], cages: Vec<CageRule>) -> Self {
        let classified = geometry::classify(side, houses);
        let houses: Vec<House> = classified.iter().map(|it| it.house).collect();
        let as_set = |it: &Classified| it.cells.iter().map(|&number| Cell::numbered(number, side)).collect::<C>();
        let cells: Vec<C> = classified.iter().map(as_set).collect();

        let indices = Cell::at(side - 1, side - 1).index() + 1;
        let (mut peers, mut house_bits) = (vec![C::NONE; indices], vec![0u64; indices]);
        for group in cells.iter().copied().chain(cages.iter().map(|cage| cage.set::<C>())) {
            group.iter().for_each(|cell| peers[cell.index()] |= group - C::from(cell));
        }
        for (index, &house) in cells.iter().enumerate() {
            house.iter().for_each(|cell| house_bits[cell.index()] |= 1 << index);
        }

        let [bands, stacks] = [0usize, 1].map(|axis| {
            let lines_met = |house: &House| {
                cells[usize::from(house.index)].iter().fold(0u16, |lines, cell| lines | (1 << cell.coordinates()[axis]))
            };
            houses.iter().filter(|house| house.is_box()).map(lines_met).unique().collect_vec()
        });
        let is_classic = side == 9 && houses.len() == 27 && houses[0].kind == HouseKind::Box && cages.is_empty();
        let (digits, all) = (Digits::up_to(side), Cell::of_grid(side).collect());
        Self { side, digits, all, cages, is_classic, bands, stacks, houses, cells, peers, house_bits }
    }

    /// Boxes come first, since that is where people look first.
    #[inline]
    pub fn houses(&self) -> impl Iterator<Item = House> + Clone {
        self.houses.iter().copied()
    }

    pub fn of_kind(&self, kind: HouseKind) -> &[House] {
        let start = self.houses.partition_point(|house| house.kind < kind);
        let end = self.houses.partition_point(|house| house.kind <= kind);
        &self.houses[start..end]
    }

    #[inline]
    pub fn cells(&self, house: House) -> C {
        self.cells[usize::from(house.index)]
    }

    pub fn cells_of(&self, houses: impl IntoIterator<Item = House>) -> C {
        houses.into_iter().fold(C::NONE, |cells, house| cells | self.cells(house))
    }

    /// The cell's row and column.
    pub fn lines(&self, cell: Cell) -> [House; 2] {
        let [row, column] = cell.coordinates();
        [self.of_kind(HouseKind::Row)[row], self.of_kind(HouseKind::Column)[column]]
    }

    #[inline]
    pub fn houses_of(&self, cell: Cell) -> impl Iterator<Item = House> {
        self.chosen(self.house_bits[cell.index()])
    }

    /// The houses that hold all of `cells`; none if there are no cells.
    #[inline]
    pub fn around(&self, cells: C) -> impl Iterator<Item = House> {
        let of_first = cells.first().map_or(0, |cell| self.house_bits[cell.index()]);
        self.chosen(of_first).filter(move |&house| cells.is_within(self.cells(house)))
    }

    /// The houses that hold any of `cells`.
    #[inline]
    pub fn meeting(&self, cells: C) -> impl Iterator<Item = House> {
        self.chosen(cells.iter().fold(0, |bits, cell| bits | self.house_bits[cell.index()]))
    }

    #[inline]
    fn chosen(&self, mut bits: u64) -> impl Iterator<Item = House> {
        std::iter::from_fn(move || {
            let lowest = *self.houses.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(lowest)
        })
    }

    /// The other cells of its houses and its cage.
    #[inline]
    pub fn peers(&self, cell: Cell) -> C {
        self.peers[cell.index()]
    }

    /// The cells that see every one of these.
    #[inline]
    pub fn common_peers(&self, cells: C) -> C {
        cells.iter().fold(self.all, |common, cell| common & self.peers(cell))
    }

    /// The cells that see at least one of these.
    pub fn any_peers(&self, cells: C) -> C {
        cells.iter().fold(C::NONE, |seen, cell| seen | self.peers(cell))
    }

    /// All that cannot be true together with `candidate`.
    pub fn rivals(&self, Candidate { cell, digit }: Candidate) -> Marks<C> {
        let mut marks = Marks::throughout(C::from(cell));
        marks[digit] = self.peers(cell);
        marks
    }

    /// Each run of adjacent rows, and of adjacent columns.
    pub fn runs_of_lines(&self) -> impl Iterator<Item = &[House]> {
        let directions = [self.of_kind(HouseKind::Row), self.of_kind(HouseKind::Column)];
        (1..=self.side).flat_map(move |length| directions.into_iter().flat_map(move |lines| lines.windows(length)))
    }
}
