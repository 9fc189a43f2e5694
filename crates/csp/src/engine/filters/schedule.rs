//! What the scheduling filters share: a snapshot of a task, which can be turned round in time so that one piece of
//! code prunes both its earliest and its latest start.
//!
//! Invariant: a window has the task's least duration and usage, so what holds of the window holds of the task.
//! Mirroring turns `start..start + length` into `-(start + length)..-start`.

use crate::engine::filters::filter::Event;
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::Store;
use crate::model::variable::{IntVar, Literal};

#[derive(Clone, Copy, Debug)]
pub(crate) struct TaskVars {
    pub start: IntVar,
    pub duration: IntVar,
    pub usage: IntVar,
}

impl TaskVars {
    pub(super) fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        to(self.start, Event::Bounds);
        to(self.duration, Event::Min);
        to(self.usage, Event::Min);
    }

    /// `None` if the task may use nothing.
    pub(super) fn window(self, store: &Store) -> Option<Window> {
        let (earliest, latest) = store.bounds(self.start);
        let (length, height) = (store.min(self.duration), store.min(self.usage));
        (length > 0 && height > 0).then_some(Window { vars: self, earliest, latest, length, height, mirrored: false })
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
    mirrored: bool,
}

impl Window {
    pub fn earliest_end(&self) -> i64 {
        self.earliest + self.length
    }

    pub fn latest_end(&self) -> i64 {
        self.latest + self.length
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

    /// Names its length and height.
    pub fn blame_size(&self, why: &mut Explanation<'_>) {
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
