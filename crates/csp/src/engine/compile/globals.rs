//! Chooses the filters for the constraints that need more than one, or have more than one form.

use crate::engine::compile::compiler::{Compiler, STEPS_PER_ITEM, require};
use crate::engine::filters::count::Occurrences;
use crate::engine::filters::extreme::Extreme;
use crate::engine::filters::filter::Filter;
use crate::engine::filters::regular::Regular;
use crate::engine::filters::table::Table;
use crate::engine::propagation::peers::Shifted;
use crate::model::automaton::Automaton;
use crate::model::domain::Domain;
use crate::model::expr::{Guard, LinearExpr};
use crate::model::store::trail::Conflict;
use crate::model::variable::{IntVar, Literal, Operand};
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// The largest unrolled automaton that is turned into tables, which take some ten times the memory.
const TABULATED_REGULAR_BYTES: usize = 1 << 22;
/// A gap of at most this many values is stated value by value, which prunes more than its two bounds do.
const LISTED_GAP: u64 = 16;

impl Compiler {
    /// If `condition` is true, `var` takes none of `values`.
    pub fn avoid(&mut self, var: IntVar, values: &Domain, condition: Literal) -> Result<(), Conflict> {
        let (min, max) = self.store.bounds(var);
        for mut gap in values.intersection(&(min..=max).into()).ranges() {
            let (first, last) = (*gap.start(), *gap.end());
            if min < first && last < max && last.abs_diff(first) < LISTED_GAP {
                gap.try_for_each(|value| self.clauses.add([!condition, var.is_not(value)], &mut self.store))?;
            } else {
                self.clauses.add([!condition, !var.is_at_least(first), !var.is_at_most(last)], &mut self.store)?;
            }
        }
        Ok(())
    }

    pub fn extreme<const LEAST: bool>(&mut self, items: &[Operand], result: Operand) -> Result<(), Conflict> {
        require(!items.is_empty())?;
        let (items, result) = (self.vars(items)?.into_iter().unique().collect(), self.var(result)?);
        self.add(Extreme::<LEAST> { items, result })
    }

    pub fn table<'a>(
        &mut self,
        vars: &[IntVar],
        rows: impl ExactSizeIterator<Item = &'a [i64]>,
    ) -> Result<(), Conflict> {
        let filter = Table::new(vars, rows, &mut self.store)?;
        self.add(filter)
    }

    /// Learning gets a variable for each state of the word, since clauses about states are far shorter and cheaper.
    pub fn regular(&mut self, vars: &[IntVar], automaton: &Automaton) -> Result<(), Conflict> {
        self.store.reserve_cells(2 * vars.len())?;
        let filter = Regular::new(vars, automaton, &mut self.store)?;
        if !self.setup.learns {
            return self.add(filter);
        }
        if !automaton.is_deterministic() || filter.edge_bytes() > TABULATED_REGULAR_BYTES {
            self.store.hold(filter.explaining_bytes())?;
            return self.add(filter);
        }
        self.store.hold(filter.bytes())?;
        // The states of a layer are numbered by rank, since a narrow domain is a bit set and a wide one is not.
        let (mut states, mut state) = (vec![i64::from(automaton.start)], self.var(0.into())?);
        for (&var, rows) in vars.iter().zip(filter.transitions()) {
            let reached = rows.iter().map(|&[.., next]| next).sorted_unstable().dedup().collect_vec();
            let rank = |among: &[i64], state: i64| among.partition_point(|&other| other < state) as i64;
            let rows =
                rows.iter().map(|&[from, symbol, to]| [rank(&states, from), symbol, rank(&reached, to)]).collect_vec();
            let next = self.variable(&(0..=reached.len() as i64 - 1).into())?;
            self.table(&[state, var, next], rows.iter().map(|row| &row[..]))?;
            (states, state) = (reached, next);
        }
        Ok(())
    }

    pub fn all_different(&mut self, terms: Vec<Shifted>) -> Result<(), Conflict> {
        require(terms.iter().all_unique())?;
        // The pigeonhole principle, which search would take factorial time to discover.
        let spans = terms.iter().map(|&(var, offset)| self.store.min(var) + offset..=self.store.max(var) + offset);
        require(Domain::from_ranges(spans).size() >= terms.len() as u64)?;
        self.groups.push(terms);
        Ok(())
    }

    /// A filter for each value, and two sums on the counts, which no one of those filters can see.
    pub fn cardinality(&mut self, vars: &[IntVar], counts: &[(i64, Operand)]) -> Result<(), Conflict> {
        let mut total = LinearExpr::default();
        let mut counted = FxHashSet::default();
        for &(value, count) in counts {
            let count = self.var(count)?;
            self.store.set_min(count, 0)?;
            self.store.set_max(count, vars.len() as i64)?;
            self.store.reserve_cells(2)?;
            let filter = Occurrences::new(vars.to_vec(), value, count, &mut self.store);
            self.add(filter)?;
            if counted.insert(value) {
                total += count;
            }
        }

        let mut covered = 0;
        for &var in vars {
            let among_counted = self.store.values(var).take_while(|value| counted.contains(value)).count();
            covered += i64::from(among_counted as u64 == self.store.size(var));
            self.store.pace(among_counted * STEPS_PER_ITEM)?;
        }
        self.comparison(&total.clone().at_least(covered), Guard::Always)?;
        self.comparison(&total.at_most(vars.len() as i64), Guard::Always)
    }
}
