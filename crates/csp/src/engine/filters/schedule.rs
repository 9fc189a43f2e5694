//! What the scheduling filters share: a snapshot of a task, which can be turned round in time so that one piece of
//! code prunes both its earliest and its latest start.
//!
//! Invariant: a window has the task's least duration and usage, so what holds of the window holds of the task.
//! A task that may yet be absent is no obstacle to others, and its start is never pruned: where a present task would
//! fail, it becomes absent.
//! Mirroring turns `start..start + length` into `-(start + length)..-start`.

use crate::engine::filters::filter::{Condition, Event};
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::{IntVar, Literal};

#[derive(Clone, Copy, Debug)]
pub(crate) struct TaskVars {
    pub start: IntVar,
    pub duration: IntVar,
    pub usage: IntVar,
    pub presence: Condition,
}

impl TaskVars {
    pub(super) fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        to(self.start, Event::Bounds);
        to(self.duration, Event::Min);
        to(self.usage, Event::Min);
        self.presence.subscribe(to);
    }

    /// `None` if the task is absent, or may use nothing.
    pub(super) fn window(self, store: &Store) -> Option<Window> {
        let (earliest, latest) = store.bounds(self.start);
        let (length, height) = (store.min(self.duration), store.min(self.usage));
        let presence = self.presence.truth(store);
        let is_present = presence == Some(true);
        let window = Window { vars: self, earliest, latest, length, height, is_present, mirrored: false };
        (length > 0 && height > 0 && presence != Some(false)).then_some(window)
    }
}

/// The least that a task takes up, and when that can start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    vars: TaskVars,
    pub earliest: i64,
    pub latest: i64,
    pub length: i64,
    pub height: i64,
    /// False while the task may yet be absent.
    pub is_present: bool,
    mirrored: bool,
}

impl Window {
    pub fn earliest_end(&self) -> i64 {
        self.earliest + self.length
    }

    pub fn latest_end(&self) -> i64 {
        self.latest + self.length
    }

    /// Whether it is certain to run, and to end by `deadline`.
    pub fn is_due(&self, deadline: i64) -> bool {
        self.latest_end() <= deadline && self.is_present
    }

    /// Makes time run the other way.
    pub fn mirror(&mut self) {
        (self.earliest, self.latest) = (-self.latest_end(), -self.earliest_end());
        self.mirrored = !self.mirrored;
    }

    pub fn starts_from(&self, time: i64) -> Literal {
        let start = self.vars.start;
        if self.mirrored { start.is_at_most(-time - self.length) } else { start.is_at_least(time) }
    }

    pub fn starts_by(&self, time: i64) -> Literal {
        !self.starts_from(time + 1)
    }

    /// The task cannot run, for the `reason` given.
    pub fn rule_out(&self, store: &mut Store, reason: impl FnOnce(&mut Explanation<'_>)) -> Result<(), Conflict> {
        self.vars.presence.refute(store, reason).map(drop)
    }

    /// The task cannot start before `time` if it runs, for the `reason` given.
    pub fn delay(
        &self,
        time: i64,
        store: &mut Store,
        reason: impl FnOnce(&mut Explanation<'_>),
    ) -> Result<(), Conflict> {
        if self.is_present {
            store.enforce_because(self.starts_from(time), reason)
        } else if time > self.latest {
            self.rule_out(store, |why| {
                why.add(self.starts_by(time - 1));
                reason(why);
            })
        } else {
            Ok(())
        }
    }

    /// Names its length and height, and its presence if that is certain.
    pub fn blame_size(&self, why: &mut Explanation<'_>) {
        why.extend(self.vars.presence.0.filter(|_| self.is_present));
        for (var, least) in [(self.vars.duration, self.length), (self.vars.usage, self.height)] {
            if why.root().min(var) < least {
                why.add(var.is_at_least(least));
            }
        }
    }

    /// Names its size, and that it starts within `from..=by`.
    pub fn blame(&self, from: i64, by: i64, why: &mut Explanation<'_>) {
        self.blame_size(why);
        why.extend([self.starts_from(from), self.starts_by(by)]);
    }
}
