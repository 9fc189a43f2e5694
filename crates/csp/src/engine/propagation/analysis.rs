//! Turns a conflict into a nogood: literals that cannot all be true, only one of them from the latest level.
//!
//! The conflict is written as literals that are true, and the latest is replaced by its reason until one is left from
//! its level: the first unique implication point. Literals that follow from the others are then dropped.
//!
//! Invariant: at every step the marked literals together contradict the constraints. A mark holds the weakest literal
//! that is needed of its step, which may be weaker than the bound that the step enforced.
//!
//! Source: Ohrimenko, Stuckey and Codish, *Propagation via lazy clause generation* (2009).

use crate::engine::propagation::atoms::Code;
use crate::engine::propagation::fixpoint::Engine;
use crate::model::memory::growing_bytes;
use crate::model::store::explanation::Explanation;
use crate::model::store::history::{History, Reason, Step, StepId};
use crate::model::store::trail::{Conflict, Failure};
use crate::model::variable::{Literal, Relation};
use search_support::StopReason;

/// How far back a literal's reasons are followed to show that it is redundant.
const REDUNDANCY_DEPTH: usize = 12;
/// The elementary steps of the longest explanation that a frugal analysis asks of a filter, only to shorten a clause.
const FRUGAL_STEPS: usize = 64;

impl Engine {
    pub fn history(&self) -> &History {
        self.store.history.as_ref().expect("only a learning search asks")
    }

    /// Adds literals, true before step `id`, that imply `needed`; the step's literal implies it too.
    pub fn explain(&mut self, id: StepId, needed: Literal, out: &mut Vec<Literal>) {
        let Step { literal, asked, reason, .. } = self.history().steps[id as usize];
        let Literal { var, value, .. } = literal;
        let weakest = match (literal.relation, needed.relation) {
            (Relation::AtLeast, Relation::NotEqual) => !var.is_at_most(needed.value),
            (Relation::LessThan, Relation::NotEqual) => !var.is_at_least(needed.value),
            (Relation::AtLeast | Relation::LessThan, _) => needed,
            _ => literal,
        };
        match reason {
            Reason::BoundsMet => out.extend([var.is_at_least(value), var.is_at_most(value)]),
            Reason::SkippedHoles => {
                let root = &self.history().root;
                let (from, to) = (asked.value.min(weakest.value), asked.value.max(weakest.value));
                let skipped = std::iter::successors(Some(root.first_from(var, from)), |&at| root.next_after(var, at));
                out.extend(skipped.take_while(|&at| at < to).map(|at| var.is_not(at)).chain([asked]));
            }
            _ => self.expand(reason, Some(if asked == literal { weakest } else { asked }), id, out),
        }
    }

    /// Adds true literals that contradict the constraints.
    pub fn explain_failure(&mut self, out: &mut Vec<Literal>) {
        let Failure { literal, reason } = self.store.failure.expect("every conflict is noted");
        out.extend(literal.map(|literal| !literal));
        self.expand(reason, literal, self.history().now(), out);
    }

    /// The rough number of elementary steps in explaining step `id`.
    fn explaining_steps(&self, id: StepId) -> usize {
        match self.history().steps[id as usize].reason {
            Reason::Filter(filter) => 16 * self.agenda.cost(filter),
            Reason::Listed(start, end) => (end - start) as usize,
            Reason::Clause(clause) => self.clauses.length(clause),
            Reason::AllDecisions => self.store.level(),
            _ => 1,
        }
    }

    fn expand(&mut self, reason: Reason, literal: Option<Literal>, time: StepId, out: &mut Vec<Literal>) {
        match reason {
            Reason::Clause(clause) => out.extend(self.clauses.premises(clause)),
            Reason::Binary(code) => out.push(self.clauses.atoms.literal(Code(code))),
            Reason::Taken(var) => out.push(var.is(self.store.min(var))),
            Reason::Filter(id) => {
                let mut explanation = Explanation::new(&self.store, self.history(), time, out);
                self.filters[id as usize].explain(literal, &mut explanation);
            }
            Reason::Listed(start, end) => out.extend(&self.history().listed[start as usize..end as usize]),
            Reason::AllDecisions => out.extend(self.history().decisions(time)),
            Reason::Decision | Reason::SkippedHoles | Reason::BoundsMet => unreachable!("{reason:?} has no premises"),
        }
    }
}

fn level_of(engine: &Engine, id: StepId) -> u32 {
    engine.history().steps[id as usize].level
}

/// The buffers of conflict analysis, and its last result.
#[derive(Default)]
pub(crate) struct Analysis {
    /// The negated nogood. Its first literal is the one to enforce, and its second is from the level to return to.
    pub clause: Vec<Literal>,
    pub return_level: usize,
    /// The number of levels in the clause: its literal block distance.
    pub glue: u32,
    /// Every literal that the analysis met.
    pub involved: Vec<Literal>,
    /// By step.
    marks: Vec<Mark>,
    marked: Vec<StepId>,
    premises: Vec<Literal>,
    /// How much of these buffers the store has counted.
    held: usize,
    is_frugal: bool,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    /// What the nogood uses of this step.
    needed: Option<Literal>,
    /// Whether the whole step follows from the nogood's earlier literals, once that is known.
    redundant: Option<bool>,
}

impl Analysis {
    /// For a model with an objective. A long sum is dear to explain, and seldom shows a literal to be redundant.
    pub fn frugal() -> Self {
        Self { is_frugal: true, ..Self::default() }
    }

    /// Analyses the engine's failure. Returns false if it owes nothing to any decision.
    pub fn run(&mut self, engine: &mut Engine) -> Result<bool, StopReason> {
        engine.store.begin_work();
        let learned = self.resolve(engine);
        engine.store.interruption()?;
        Ok(learned == Ok(true))
    }

    fn bytes(&self) -> usize {
        let lists = [&self.clause, &self.involved, &self.premises].map(growing_bytes);
        lists.iter().sum::<usize>() + growing_bytes(&self.marked) + self.marks.capacity() * size_of::<Mark>()
    }

    /// Fails only if it is interrupted.
    fn resolve(&mut self, engine: &mut Engine) -> Result<bool, Conflict> {
        let steps = engine.history().steps.len();
        if steps > self.marks.capacity() {
            engine.store.make_room(2 * steps * size_of::<Mark>())?;
        }
        self.marked.drain(..).for_each(|id| self.marks[id as usize] = Mark::default());
        self.marks.resize(self.marks.len().max(engine.history().steps.len()), Mark::default());
        self.involved.clear();
        engine.explain_failure(&mut self.premises);
        self.mark_premises(engine.history());
        let Some(&latest) = self.marked.iter().max() else { return Ok(false) };
        let pivot = self.first_implication_point(engine, latest)?;
        let rest = self.minimised_rest(engine, pivot)?;

        self.return_level = rest.first().map_or(0, |&(id, _)| level_of(engine, id) as usize);
        self.glue = 1 + rest.chunk_by(|a, b| level_of(engine, a.0) == level_of(engine, b.0)).count() as u32;
        self.clause.clear();
        self.clause.extend([!pivot].into_iter().chain(rest.iter().map(|&(_, literal)| !literal)));
        let grown = self.bytes().saturating_sub(self.held);
        self.held += grown;
        engine.store.hold(grown)?;
        Ok(true)
    }

    /// Resolves the latest marked step, at first `id`, until it is the only one of its level, and returns its literal.
    fn first_implication_point(&mut self, engine: &mut Engine, mut id: StepId) -> Result<Literal, Conflict> {
        let level = level_of(engine, id);
        // `open` is the number of unresolved marks of that level, among the first `counted` of `marked`.
        let (mut open, mut counted) = (0, 0);
        loop {
            open += self.marked[counted..].iter().filter(|&&id| level_of(engine, id) == level).count();
            counted = self.marked.len();
            while self.marks[id as usize].needed.is_none() {
                id -= 1;
            }
            let needed = self.marks[id as usize].needed.take().expect("just found");
            self.involved.push(needed);
            if open == 1 {
                return Ok(needed);
            }
            open -= 1;
            engine.store.pace(engine.explaining_steps(id))?;
            engine.explain(id, needed, &mut self.premises);
            self.mark_premises(engine.history());
        }
    }

    /// The marked literals of earlier levels, latest first, without those that follow from `pivot` or from each other.
    fn minimised_rest(&mut self, engine: &mut Engine, pivot: Literal) -> Result<Vec<(StepId, Literal)>, Conflict> {
        let mut rest: Vec<_> =
            self.marked.iter().filter_map(|&id| Some((id, self.marks[id as usize].needed?))).collect();
        self.involved.extend(rest.iter().map(|&(_, literal)| literal));
        let levels = rest.iter().fold(0, |set, &(id, _)| set | 1 << (level_of(engine, id) % 64));
        let mut paced = Ok(());
        rest.retain(|&(id, needed)| {
            let follows = paced.and_then(|()| self.follows(engine, id, needed, levels, REDUNDANCY_DEPTH));
            paced = follows.map(drop);
            follows != Ok(true)
        });
        paced?;
        // Of the literals of one variable, a later one often implies an earlier.
        rest.sort_unstable_by_key(|&(id, literal)| (literal.var, std::cmp::Reverse(id)));
        rest.dedup_by(|(_, earlier), (_, later)| earlier.var == later.var && later.implies(*earlier));
        rest.retain(|&(_, literal)| literal.var != pivot.var || !pivot.implies(literal));
        rest.sort_unstable_by_key(|&(id, _)| std::cmp::Reverse(id));
        Ok(rest)
    }

    fn mark_premises(&mut self, history: &History) {
        for literal in self.premises.drain(..) {
            let literal = history.normalised(literal);
            let Some(id) = history.cause(literal) else { continue };
            let needed = &mut self.marks[id as usize].needed;
            *needed = Some(match *needed {
                None => {
                    self.marked.push(id);
                    literal
                }
                Some(other) if other.implies(literal) => other,
                Some(other) if literal.implies(other) => literal,
                Some(_) => history.steps[id as usize].literal,
            });
        }
    }

    /// Whether `needed`, of step `id`, follows from the nogood's earlier literals. `levels` hashes their levels.
    fn follows(
        &mut self,
        engine: &mut Engine,
        id: StepId,
        needed: Literal,
        levels: u64,
        depth: usize,
    ) -> Result<bool, Conflict> {
        let step = engine.history().steps[id as usize];
        if depth == 0 || step.reason == Reason::Decision || levels >> (step.level % 64) & 1 == 0 {
            return Ok(false);
        }
        if self.is_frugal && matches!(step.reason, Reason::Filter(_)) && engine.explaining_steps(id) > FRUGAL_STEPS {
            return Ok(false);
        }
        let start = self.premises.len();
        engine.store.pace(engine.explaining_steps(id))?;
        engine.explain(id, needed, &mut self.premises);
        let mut follows = true;
        for at in start..self.premises.len() {
            let premise = engine.history().normalised(self.premises[at]);
            let Some(cause) = engine.history().cause(premise) else { continue };
            let Mark { needed, redundant } = self.marks[cause as usize];
            follows = match redundant {
                _ if needed.is_some_and(|needed| needed.implies(premise)) => true,
                Some(redundant) => redundant,
                None => {
                    let whole = engine.history().steps[cause as usize].literal;
                    let redundant = self.follows(engine, cause, whole, levels, depth - 1)?;
                    self.marks[cause as usize].redundant = Some(redundant);
                    self.marked.push(cause);
                    redundant
                }
            };
            if !follows {
                break;
            }
        }
        self.premises.truncate(start);
        Ok(follows)
    }
}
