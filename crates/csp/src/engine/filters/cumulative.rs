//! The cumulative constraint, by time-tabling.
//!
//! A task whose latest start is before its earliest end runs between the two for certain: that is its compulsory part.
//! These parts add up to a profile of the resource. The capacity must reach its peak, and a task must start after any
//! plateau that it would overload. An optional task adds nothing to the profile, and is absent if it fits nowhere.
//!
//! Invariant: the profile never exceeds the use in any solution, and equals it once all tasks are fixed. Reasons cover
//! as short a time as they can, since fewer tasks and weaker bounds make better clauses.
//!
//! Source: Schutt, Feydy, Stuckey and Wallace, *Explaining the cumulative propagator* (2011).

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::engine::filters::schedule::{TaskVars, Window};
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::IntVar;

pub(crate) struct Timetable {
    tasks: Vec<TaskVars>,
    capacity: IntVar,
    /// The tasks that are present, and those that may yet be.
    windows: Vec<Window>,
    optional: Vec<Window>,
    /// The ends of the compulsory parts.
    changes: Vec<UsageChange>,
    /// In order of time. No compulsory part starts or ends inside one.
    profile: Vec<Plateau>,
}

#[derive(Clone, Copy)]
struct UsageChange {
    time: i64,
    by: i64,
}

/// At least `height` is in use throughout `from..to`.
#[derive(Clone, Copy)]
struct Plateau {
    from: i64,
    to: i64,
    height: i64,
}

impl Timetable {
    pub fn new(tasks: Vec<TaskVars>, capacity: IntVar) -> Self {
        Self { tasks, capacity, windows: Vec::new(), optional: Vec::new(), changes: Vec::new(), profile: Vec::new() }
    }

    fn read_windows(&mut self, store: &Store) {
        self.windows.clear();
        self.optional.clear();
        for window in self.tasks.iter().filter_map(|task| task.window(store)) {
            if window.is_present { self.windows.push(window) } else { self.optional.push(window) }
        }
    }

    fn build_profile(&mut self) {
        self.changes.clear();
        for task in self.windows.iter().filter(|task| task.latest < task.earliest_end()) {
            self.changes.push(UsageChange { time: task.latest, by: task.height });
            self.changes.push(UsageChange { time: task.earliest_end(), by: -task.height });
        }
        self.changes.sort_unstable_by_key(|change| change.time);
        self.profile.clear();
        let mut height = 0;
        for pair in self.changes.windows(2) {
            height += pair[0].by;
            let (from, to) = (pair[0].time, pair[1].time);
            if from < to && height > 0 {
                self.profile.push(Plateau { from, to, height });
            }
        }
    }

    /// Makes time run the other way, so that latest starts are pruned as earliest ones.
    fn mirror(&mut self) {
        self.windows.iter_mut().for_each(Window::mirror);
        self.profile.reverse();
        self.profile.iter_mut().for_each(|plateau| (plateau.from, plateau.to) = (-plateau.to, -plateau.from));
    }

    /// Names tasks that together use `height` throughout `from..to`.
    fn blame(&self, Plateau { from, to, mut height }: Plateau, why: &mut Explanation<'_>) {
        for task in self.windows.iter().filter(|task| task.latest <= from && to <= task.earliest_end()) {
            if height > 0 {
                task.blame(to - task.length, from, why);
                height -= task.height;
            }
        }
    }

    /// Moves `task` from its earliest start past each plateau that leaves it too little room, until it fits or is too
    /// late. `meet` is given the part of each such plateau that is reason enough.
    fn sweep(
        &self,
        task: &Window,
        capacity: i64,
        store: &mut Store,
        mut meet: impl FnMut(Plateau, &mut Store) -> Result<(), Conflict>,
    ) -> Result<(), Conflict> {
        let mut start = task.earliest;
        for plateau in &self.profile[self.profile.partition_point(|plateau| plateau.to <= start)..] {
            if plateau.from >= start + task.length || start > task.latest {
                break;
            }
            store.pace(1)?;
            let is_own = task.is_present && task.latest <= plateau.from && plateau.to <= task.earliest_end();
            if is_own || plateau.height + task.height <= capacity {
                continue;
            }
            let from = plateau.to.min(start + task.length) - 1;
            meet(Plateau { from, to: plateau.to, height: capacity - task.height + 1 }, store)?;
            start = plateau.to;
        }
        Ok(())
    }

    /// Names why `task` cannot start before the end of `obstacles`, which are those of one sweep, in order.
    fn blame_delay(&self, task: &Window, obstacles: &[Plateau], capacity: i64, why: &mut Explanation<'_>) {
        why.extend([self.capacity.is_at_most(capacity), task.starts_from(obstacles[0].from + 1 - task.length)]);
        task.blame_size(why);
        obstacles.iter().for_each(|&obstacle| self.blame(obstacle, why));
    }

    /// Moves each earliest start past the plateaus that leave too little room for its task.
    fn push_starts(&self, store: &mut Store, capacity: i64, peak: i64) -> Result<(), Conflict> {
        for task in self.windows.iter().filter(|task| task.earliest < task.latest && task.height + peak > capacity) {
            self.sweep(task, capacity, store, |obstacle, store| {
                task.delay(obstacle.to, store, |why| self.blame_delay(task, &[obstacle], capacity, why))
            })?;
        }
        Ok(())
    }

    /// Makes the optional tasks absent that alone need more than the capacity.
    fn rule_out_tall(&self, store: &mut Store) -> Result<(), Conflict> {
        let capacity = store.max(self.capacity);
        self.optional.iter().filter(|task| task.height > capacity).try_for_each(|task| {
            task.rule_out(store, |why| {
                why.add(self.capacity.is_at_most(task.height - 1));
                task.blame_size(why);
            })
        })
    }

    /// Makes the optional tasks absent for which the profile leaves no room at any start.
    fn rule_out_crowded(&self, store: &mut Store, capacity: i64, peak: i64) -> Result<(), Conflict> {
        let mut obstacles: Vec<Plateau> = Vec::new();
        for task in self.optional.iter().filter(|task| task.height <= capacity && task.height + peak > capacity) {
            obstacles.clear();
            self.sweep(task, capacity, store, |obstacle, _| {
                // The last obstacle need only reach past the latest start.
                obstacles.push(Plateau { to: obstacle.to.min(obstacle.from.max(task.latest) + 1), ..obstacle });
                Ok(())
            })?;
            if let Some(last) = obstacles.last().filter(|last| last.to > task.latest) {
                store.pace(obstacles.len() * self.windows.len())?;
                task.delay(last.to, store, |why| self.blame_delay(task, &obstacles, capacity, why))?;
            }
        }
        Ok(())
    }
}

impl Filter for Timetable {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.tasks.iter().for_each(|task| task.subscribe(to));
        to(self.capacity, Event::Max);
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        self.read_windows(store);
        self.rule_out_tall(store)?;
        if let Some(tallest) = self.windows.iter().max_by_key(|task| task.height) {
            store.enforce_because(self.capacity.is_at_least(tallest.height), |why| tallest.blame_size(why))?;
        }
        self.build_profile();
        let Some(&peak) = self.profile.iter().max_by_key(|plateau| plateau.height) else {
            return Ok(Status::Unsettled);
        };
        let capacity = store.max(self.capacity);
        // One moment of the peak is reason enough, and one unit too many is enough for a failure.
        let (middle, height) = (peak.from.midpoint(peak.to - 1), peak.height.min(capacity.saturating_add(1)));
        let moment = Plateau { from: middle, to: middle + 1, height };
        store.enforce_because(self.capacity.is_at_least(height), |why| self.blame(moment, why))?;

        self.rule_out_crowded(store, capacity, peak.height)?;
        self.push_starts(store, capacity, peak.height)?;
        self.mirror();
        self.push_starts(store, capacity, peak.height)?;
        Ok(Status::Unsettled)
    }

    fn cost(&self) -> usize {
        32 + self.tasks.len()
    }
}
