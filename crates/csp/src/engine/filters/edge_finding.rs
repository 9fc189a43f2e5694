//! Edge finding, for tasks that cannot overlap.
//!
//! Take a deadline, and a group of tasks that must all end by it. The group cannot be done before its earliest start
//! plus its total length. If that is past the deadline, the machine is overloaded. If it would be past the deadline
//! with one more task, that task must come after the whole group. An optional task is in no group until it is
//! present, and is absent if it cannot start so late, which covers every overload that it would cause.
//!
//! Invariant: the windows are sorted by earliest start, so the only groups worth trying are the suffixes of the tasks
//! that are due. Two sweeps cover them all, and each task's latest end is tried as the deadline, so a run is quadratic.
//! It only helps a filter that is complete.
//!
//! Source: Baptiste, Le Pape and Nuijten, *Constraint-Based Scheduling* (2001).

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::engine::filters::schedule::{TaskVars, Window};
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::IntVar;

pub(crate) struct EdgeFinding {
    tasks: Vec<TaskVars>,
    /// By earliest start.
    windows: Vec<Window>,
    /// By place in `windows`: the group from there on that ends last.
    latest_group: Vec<Group>,
}

/// The tasks from place `first` on that are due by the deadline at hand. They cannot all end before `end`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    end: i64,
    first: usize,
}

/// The tasks that must end by `deadline`.
#[derive(Clone, Copy)]
struct Due {
    deadline: i64,
    /// Their total length.
    load: i64,
    /// The group of them that ends last.
    latest: Group,
}

const NO_GROUP: Group = Group { end: i64::MIN, first: 0 };

impl EdgeFinding {
    pub fn new(tasks: Vec<TaskVars>) -> Self {
        Self { latest_group: vec![NO_GROUP; tasks.len()], tasks, windows: Vec::new() }
    }

    /// Names the tasks of `outer` as lying between its start and `end`, those of `inner` starting no sooner than it.
    fn blame(&self, outer: Group, inner: Group, deadline: i64, end: i64, why: &mut Explanation<'_>) {
        for (at, task) in self.windows.iter().enumerate().skip(outer.first) {
            if task.is_due(deadline) {
                let first = if at < inner.first { outer.first } else { inner.first };
                task.blame(self.windows[first].earliest, end - task.length, why);
            }
        }
    }

    /// Sweeps backward, filling `latest_group`, and fails if a group cannot end by `deadline`.
    fn check_overload(&mut self, deadline: i64, store: &mut Store) -> Result<Due, Conflict> {
        let (mut load, mut latest) = (0, NO_GROUP);
        for (first, task) in self.windows.iter().enumerate().rev() {
            if task.is_due(deadline) {
                load += task.length;
                latest = latest.max(Group { end: task.earliest + load, first });
                if latest.end > deadline {
                    return Err(store.fail_because(|why| self.blame(latest, latest, deadline, latest.end - 1, why)));
                }
            }
            self.latest_group[first] = latest;
        }
        Ok(Due { deadline, load, latest })
    }

    /// Sweeps forward, and moves each task that is not due behind the group that it cannot join.
    fn push_starts(&self, due: Due, store: &mut Store) -> Result<(), Conflict> {
        // `load` is the length of the due tasks from here on, and `earlier` the worst group that starts before here.
        let Due { deadline, mut load, latest } = due;
        let mut earlier = NO_GROUP;
        for (first, task) in self.windows.iter().enumerate() {
            if task.earliest >= latest.end {
                break;
            }
            let outer = earlier.max(Group { end: task.earliest + load, first });
            if task.is_due(deadline) {
                earlier = outer;
                load -= task.length;
            } else if outer.end + task.length > deadline {
                // The task ends last of `outer` and itself, so it follows every part of `outer`. `inner` ends latest.
                let inner = if outer.first < first { latest } else { self.latest_group[first] };
                if inner.end > task.earliest {
                    task.delay(inner.end, store, |why| {
                        task.blame_size(why);
                        why.add(task.starts_from(self.windows[outer.first].earliest));
                        self.blame(outer, inner, deadline, outer.end + task.length - 1, why);
                    })?;
                }
            }
        }
        Ok(())
    }
}

impl Filter for EdgeFinding {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.tasks.iter().for_each(|task| task.subscribe(to));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        self.windows.clear();
        self.windows.extend(self.tasks.iter().filter_map(|task| task.window(store)));
        // The second round, in mirrored time, moves tasks before groups.
        for _ in 0..2 {
            self.windows.sort_by_key(|task| task.earliest);
            for at in 0..self.windows.len() {
                let deadline = self.windows[at].latest_end();
                let due = self.check_overload(deadline, store)?;
                self.push_starts(due, store)?;
            }
            self.windows.iter_mut().for_each(Window::mirror);
        }
        Ok(Status::Unsettled)
    }

    fn cost(&self) -> usize {
        32 + self.tasks.len().saturating_pow(2) / 4
    }
}
