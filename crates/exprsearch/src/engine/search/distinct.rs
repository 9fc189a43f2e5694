//! Lists the distinct solutions, lazily.
//!
//! Each goal has a stream of its distinct formulas, extended only when a goal above asks for one more. Repeats are
//! dropped at every level, so the many bracketings of a long sum are never multiplied out.

use crate::engine::enumeration::Enumeration;
use crate::engine::limits::{GROWTH, Stop};
use crate::engine::search::goals::{Goal, Stage, Step, in_order};
use crate::engine::search::state::Engine;
use crate::engine::search::value::Value;
use crate::model::equivalence::Equivalence;
use crate::model::expr::{Expr, Node};
use crate::model::form::{Form, Forms};
use crate::model::number::Number;
use crate::model::op::{Op, UnaryOp};
use rustc_hash::{FxHashMap, FxHashSet};

/// About what a stream holds when it is new, and what each formula adds, while the lists that hold them double.
const STREAM_BYTES: usize = 768;
const FORMULA_BYTES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct StreamId(usize);

/// A formula of a stream, which may not have been found yet.
#[derive(Clone, Copy, Debug)]
struct Position {
    stream: StreamId,
    place: usize,
}

impl Position {
    fn first_of(stream: StreamId) -> Self {
        Self { stream, place: 0 }
    }

    fn following(self) -> Self {
        Self { place: self.place + 1, ..self }
    }
}

/// A step under way, with its next operands. The right one runs through its stream for each of the left.
#[derive(Clone, Copy, Debug)]
enum Cursor {
    Idle,
    Unary { op: UnaryOp, operand: Position },
    Binary { op: Op, left: Position, right: Position },
}

/// A normal form, and the first expression that had it.
#[derive(Debug)]
struct Formula {
    form: Form,
    expr: Expr,
}

/// The distinct formulas for a goal, as far as they have been asked for.
#[derive(Debug)]
struct Stream<V> {
    goal: Goal<V>,
    formulas: Vec<Formula>,
    /// The next stage to be visited, if any is left.
    stage: Option<usize>,
    /// The steps of the last stage that have not been taken, the next one last.
    waiting: Vec<Step<V>>,
    cursor: Cursor,
}

#[derive(Debug)]
pub(super) struct Distinct<V> {
    engine: Box<Engine<V>>,
    target: Number,
    equivalence: Equivalence,
    forms: Forms,
    /// How much of `forms` the engine has been told of.
    counted_form_bytes: usize,
    ids: FxHashMap<Goal<V>, StreamId>,
    streams: Vec<Stream<V>>,
    /// The formulas that each stream has.
    seen: FxHashSet<(StreamId, Form)>,
    /// The classes of the solutions that the caller has had.
    given: FxHashSet<Form>,
    /// The size and place of the part being listed, and the place in its stream.
    size: usize,
    part: usize,
    place: usize,
}

impl<V: Value> Distinct<V> {
    pub(super) fn new(mut engine: Box<Engine<V>>, target: &Number, equivalence: Equivalence) -> Self {
        engine.exhaustive = true;
        Self {
            size: *engine.sizes().start(),
            engine,
            target: target.clone(),
            equivalence,
            forms: Forms::default(),
            counted_form_bytes: 0,
            ids: FxHashMap::default(),
            streams: Vec::new(),
            seen: FxHashSet::default(),
            given: FxHashSet::default(),
            part: 0,
            place: 0,
        }
    }

    fn stream(&mut self, goal: Goal<V>) -> StreamId {
        *self.ids.entry(goal).or_insert_with_key(|goal| {
            let (formulas, waiting) = (Vec::new(), Vec::new());
            self.streams.push(Stream { goal: goal.clone(), formulas, stage: Some(0), waiting, cursor: Cursor::Idle });
            self.engine.parts.bytes += STREAM_BYTES + 2 * goal.value.heap_bytes();
            StreamId(self.streams.len() - 1)
        })
    }

    /// The formula at a position, if its stream has so many.
    fn form(&mut self, Position { stream, place }: Position) -> Stop<Option<Form>> {
        while self.streams[stream.0].formulas.len() <= place && self.extend(stream)? {}
        Ok(self.streams[stream.0].formulas.get(place).map(|formula| formula.form))
    }

    fn expr(&self, Position { stream, place }: Position) -> Expr {
        self.streams[stream.0].formulas[place].expr.clone()
    }

    /// Does a little more work on a stream, unless it has ended.
    fn extend(&mut self, id: StreamId) -> Stop<bool> {
        self.engine.meter.spend(8)?;
        self.engine.parts.bytes += self.forms.bytes() - self.counted_form_bytes;
        self.counted_form_bytes = self.forms.bytes();
        self.engine.meter.check_memory(self.engine.parts.bytes)?;
        self.streams[id.0].cursor = match self.streams[id.0].cursor {
            Cursor::Idle => return self.take_step(id),
            Cursor::Unary { op, operand } => match self.form(operand)? {
                None => Cursor::Idle,
                Some(form) => {
                    let form = self.forms.unary(op, form);
                    self.add(id, form, |this| Expr::new(Node::Unary(op, this.expr(operand))));
                    Cursor::Unary { op, operand: operand.following() }
                }
            },
            Cursor::Binary { op, left, right } => match (self.form(left)?, self.form(right)?) {
                (None, _) => Cursor::Idle,
                (_, None) => Cursor::Binary { op, left: left.following(), right: Position::first_of(right.stream) },
                (Some(a), Some(b)) => {
                    let form = self.forms.binary(op, a, b);
                    self.add(id, form, |this| Expr::new(Node::Binary(op, this.expr(left), this.expr(right))));
                    Cursor::Binary { op, left, right: right.following() }
                }
            },
        };
        Ok(true)
    }

    /// Starts on the next step that reaches the goal of a stream, if there is one.
    fn take_step(&mut self, id: StreamId) -> Stop<bool> {
        let Stream { goal, stage, waiting, .. } = &mut self.streams[id.0];
        let step = loop {
            match (waiting.pop(), *stage) {
                (Some(step), _) if self.engine.holds(&step)? => break step,
                (Some(_), _) => {}
                (None, None) => return Ok(false),
                (None, Some(next)) => {
                    // The list keeps its room once it is emptied, so only growth is counted.
                    let room = waiting.capacity();
                    let step_bytes = size_of::<Step<V>>() + 2 * goal.value.heap_bytes();
                    let end = self.engine.visit_stage(goal, next, &mut |engine, step| {
                        waiting.push(step);
                        let bytes = engine.parts.bytes + GROWTH * waiting.len() * step_bytes;
                        engine.meter.check_memory(bytes).map(|()| false)
                    })?;
                    self.engine.parts.bytes += (waiting.capacity() - room) * step_bytes;
                    waiting.reverse();
                    *stage = (end == Stage::More).then_some(next + 1);
                }
            }
        };
        self.streams[id.0].cursor = match step {
            Step::Leaf(leaf) => {
                let form = self.forms.of(&leaf);
                self.add(id, form, |_| leaf);
                Cursor::Idle
            }
            Step::Unary { op, sought } => Cursor::Unary { op, operand: Position::first_of(self.stream(sought)) },
            Step::Binary { op, known, known_left, sought } => {
                let (a, b) = in_order(known, known_left, sought);
                let (left, right) = (self.stream(a), self.stream(b));
                Cursor::Binary { op, left: Position::first_of(left), right: Position::first_of(right) }
            }
        };
        Ok(true)
    }

    /// Adds a formula to a stream, if it is new there. Only then is its expression built.
    fn add(&mut self, id: StreamId, form: Form, expr: impl FnOnce(&Self) -> Expr) {
        if self.seen.insert((id, form)) {
            let expr = expr(self);
            self.streams[id.0].formulas.push(Formula { form, expr });
            self.engine.parts.bytes += FORMULA_BYTES;
        }
    }
}

impl<V: Value> Enumeration for Distinct<V> {
    fn advance(&mut self) -> Stop<Option<Expr>> {
        let Some(value) = V::of(&self.target) else { return Ok(None) };
        while self.size <= self.engine.parts.hand_size() {
            let Some(part) = self.engine.part_of_size(self.size, self.part)? else {
                (self.size, self.part) = (self.size + 1, 0);
                continue;
            };
            if self.engine.look_up(part, &value) != Some(false) {
                let stream = self.stream(Goal::new(part, value.clone()));
                while let Some(form) = self.form(Position { stream, place: self.place })? {
                    self.place += 1;
                    if self.given.insert(self.forms.class(form, self.equivalence)) {
                        return Ok(Some(self.expr(Position { stream, place: self.place - 1 })));
                    }
                }
            }
            (self.part, self.place) = (self.part + 1, 0);
        }
        self.engine.confirm_complete(&self.target).map(|()| None)
    }
}
