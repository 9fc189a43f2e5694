//! Compiles the constraints that route and pack.

use crate::engine::compile::compiler::Compiler;
use crate::engine::compile::schedules::precedence;
use crate::engine::filters::backoff::Backoff;
use crate::engine::filters::bin_packing::BinPacking;
use crate::engine::filters::cumulative::Timetable;
use crate::engine::filters::diffn::NonOverlap;
use crate::engine::filters::routes::{DEPOT, Routes};
use crate::engine::filters::schedule::TaskVars;
use crate::model::expr::{Guard, LinearExpr};
use crate::model::network::{Leg, Network};
use crate::model::packing::{Measure, Packing};
use crate::model::rectangle::Rectangle;
use crate::model::store::trail::Conflict;
use crate::model::variable::Literal;
use itertools::Itertools;

/// The most rectangles for which learning gets variables that say how each pair lies.
const ORDERED_RECTANGLES: usize = 100;
/// The shortest lists of a stop's legs, and its place in the tables of a search.
const BYTES_PER_STOP: usize = 640;
/// The elementary steps of sorting, and then looking up, the two ends of a leg.
const STEPS_PER_LEG: usize = 64;

impl Compiler {
    pub fn routes(&mut self, network: &Network) -> Result<(), Conflict> {
        let stops = network.stops();
        self.store.pace(network.legs.len() * STEPS_PER_LEG)?;
        self.store.hold(stops.len() * BYTES_PER_STOP)?;
        let number = |node: usize| stops.binary_search(&node).map_or(DEPOT, |at| DEPOT + 1 + at);
        let renumbered = |leg: &Leg| Leg { from: number(leg.from), to: number(leg.to), chosen: leg.chosen };
        let (nodes, legs) = (stops.len() + 1, network.legs.iter().map(renumbered).collect_vec());

        let mut departures: Vec<Vec<Literal>> = vec![Vec::new(); nodes];
        let mut arrivals = departures.clone();
        for leg in &legs {
            departures[leg.from].push(leg.chosen);
            arrivals[leg.to].push(leg.chosen);
        }
        for choices in departures[DEPOT + 1..].iter().chain(&arrivals[DEPOT + 1..]) {
            self.exactly_one(choices)?;
        }
        self.add(Routes::new(nodes, &legs))
    }

    /// A bin with a capacity gets a variable for its load. That the loads add up to the total weight is what shows how
    /// full each bin must be.
    pub fn bin_packing(&mut self, packing: &Packing) -> Result<(), Conflict> {
        let total: i64 = packing.items.iter().map(|item| item.weight).sum();
        let mut loads = Vec::with_capacity(packing.amounts.len());
        for &amount in &packing.amounts {
            let load = match (packing.measure, amount.variable()) {
                (Measure::Load, Some(load)) => load,
                _ => self.variable(&(0..=total).into())?,
            };
            self.store.set_min(load, 0)?;
            self.store.set_max(load, total)?;
            let link = if packing.measure == Measure::Load { load.equals(amount) } else { load.at_most(amount) };
            self.comparison(&link, Guard::Always)?;
            loads.push(load);
        }
        self.store.reserve_cells(2)?;
        self.comparison(&loads.iter().copied().sum::<LinearExpr>().equals(total), Guard::Always)?;
        self.add(BinPacking::new(&packing.items, &loads, packing.first))
    }

    pub fn diffn(&mut self, rectangles: &[Rectangle]) -> Result<(), Conflict> {
        let mut projections = Vec::with_capacity(rectangles.len());
        for [along_x, along_y] in rectangles.iter().map(Rectangle::projections) {
            projections.push([self.task_vars(&along_x)?, self.task_vars(&along_y)?]);
        }
        if self.setup.learns && projections.len() <= ORDERED_RECTANGLES {
            for (at, a) in projections.iter().enumerate() {
                projections[at + 1..].iter().try_for_each(|b| self.separate(a, b))?;
            }
        } else {
            self.add(NonOverlap::new(&projections, &self.store))?;
        }
        let (along_x, along_y): (Vec<_>, Vec<_>) = projections.into_iter().map(|[x, y]| (x, y)).unzip();
        let (width, height) = (self.span(&along_x), self.span(&along_y));
        self.limit_cross_sections(along_x, height)?;
        self.limit_cross_sections(along_y, width)
    }

    /// Gives two rectangles a variable for each way in which they can be apart. Several ways may hold at once, so each
    /// variable is true exactly when its way does: otherwise one solution would be counted several times.
    fn separate(&mut self, a: &[TaskVars; 2], b: &[TaskVars; 2]) -> Result<(), Conflict> {
        let orders = [(&a[0], &b[0]), (&b[0], &a[0]), (&a[1], &b[1]), (&b[1], &a[1])];
        let latest_end = |task: &TaskVars| self.store.max(task.start) + self.store.max(task.duration);
        if orders.iter().any(|&(first, second)| latest_end(first) <= self.store.min(second.start)) {
            return Ok(());
        }
        let mut ways = Vec::new();
        for (first, second) in orders {
            if self.store.min(first.start) + self.store.min(first.duration) <= self.store.max(second.start) {
                let holds = self.boolean()?;
                self.comparison(&precedence(first, second), Guard::ExactlyWhen(holds))?;
                ways.push(holds);
            }
        }
        self.clauses.add(ways, &mut self.store)
    }

    /// From the earliest start to the latest end.
    fn span(&self, tasks: &[TaskVars]) -> i64 {
        let start = tasks.iter().map(|task| self.store.min(task.start)).min();
        let end = tasks.iter().map(|task| self.store.max(task.start) + self.store.max(task.duration)).max();
        end.unwrap_or(0) - start.unwrap_or(0)
    }

    /// The rectangles that any one line crosses fit in the `room` along it, which no pair of them can see.
    fn limit_cross_sections(&mut self, projections: Vec<TaskVars>, room: i64) -> Result<(), Conflict> {
        if projections.len() < 3 {
            return Ok(());
        }
        let capacity = self.var(room.into())?;
        self.add(Backoff::new(Timetable::new(projections, capacity)))
    }
}
