//! The order in which reductions are sought: cheap inductions first, and retiming for what they leave.

use crate::engine::sequential::reduce::correspondence::{Correspondence, Effort};
use crate::engine::sequential::reduce::reduction::{Chain, Reduction};
use crate::engine::sequential::reduce::retiming::retime;
use crate::model::ledger::{Ledger, Limited};

#[derive(Clone, Copy, Debug)]
enum Pass {
    Correspond(Effort),
    /// Up to this many times in a row. Each moves a latch through one more stage of a pipeline.
    Retime(usize),
}

const fn correspond(depth: usize, conflicts: u64) -> Pass {
    Pass::Correspond(Effort { depth, conflicts })
}

const PASSES: [Pass; 10] = [
    correspond(1, 2_000),
    Pass::Retime(12),
    correspond(1, 2_000),
    correspond(2, 2_000),
    correspond(4, 2_000),
    Pass::Retime(12),
    correspond(1, 50_000),
    correspond(4, 10_000),
    correspond(8, 10_000),
    correspond(16, 10_000),
];

/// What a step has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Working,
    /// The chain ends in a system with newly merged nodes.
    Merged,
    Finished,
}

#[derive(Debug, Default)]
pub(crate) struct Schedule {
    pass: usize,
    correspondence: Option<Correspondence>,
}

impl Schedule {
    /// Works on the last system of the chain, and may add to the chain.
    pub(crate) fn step(&mut self, chain: &mut Chain, ledger: &mut Ledger) -> Limited<Progress> {
        match PASSES.get(self.pass) {
            None => Ok(Progress::Finished),
            Some(&Pass::Correspond(effort)) => self.correspond(effort, chain, ledger),
            Some(&Pass::Retime(times)) => {
                for _ in 0..times {
                    let Some(reduction) = retime(chain.last(), ledger)? else { break };
                    chain.reductions.push(reduction);
                }
                self.pass += 1;
                Ok(Progress::Working)
            }
        }
    }

    fn correspond(&mut self, effort: Effort, chain: &mut Chain, ledger: &mut Ledger) -> Limited<Progress> {
        let correspondence = match &mut self.correspondence {
            Some(running) => running,
            none => none.insert(Correspondence::new(chain.last(), effort, ledger)?),
        };
        let is_proved = correspondence.step(chain.last(), ledger)?;
        let Some(proved) = self.correspondence.take_if(|_| is_proved) else { return Ok(Progress::Working) };
        self.pass += 1;
        let reduction = Reduction::merge(chain.last(), proved.into_equalities(), ledger)?;
        // A reduction that gains nothing would only have to be checked.
        if reduction.system.size() == chain.last().size() && reduction.system.bad == chain.last().bad {
            return Ok(Progress::Working);
        }
        chain.reductions.push(reduction);
        Ok(Progress::Merged)
    }
}
