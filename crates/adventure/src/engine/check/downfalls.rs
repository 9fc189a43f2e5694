//! The list of dead ends, with one short line for each kind. Two are of one kind if the same things are to blame.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::census::Census;
use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::outcomes::states_along;
use crate::engine::check::reasons::Blame;
use crate::engine::check::relaxation::relaxed::{Relaxation, Scope};
use crate::engine::check::trim::trim;
use crate::engine::check::variant::aiming_at;
use crate::engine::check::win::find_win;
use crate::model::ids::Cell;
use crate::model::logic::{Cells, Value};
use crate::model::turn::Turn;

/// The most kinds that are listed, of those that are intended and of those that are not.
pub(super) const MAX_KINDS: usize = 20;
/// The work of a search that only serves one line.
const ERRAND_WORK: u64 = 200_000;

/// A line to a dead end.
pub(super) struct Downfall {
    pub line: Vec<Turn>,
    pub blame: Blame,
    pub is_intended: bool,
}

/// A test for dead states. It may miss some, unless it is exact.
pub(super) struct Judge<'j> {
    pub is_dead: &'j mut dyn FnMut(&[Value], &mut Meter) -> Search<bool>,
    pub is_exact: bool,
}

pub(super) struct Downfalls<'m> {
    analysis: &'m Analysis<'m>,
    start: &'m [Value],
    pub relaxation: Relaxation<'m>,
    pub listed: Vec<Downfall>,
}

impl<'m> Downfalls<'m> {
    pub fn new(analysis: &'m Analysis<'m>, start: &'m [Value], meter: &mut Meter) -> Search<Self> {
        Ok(Self {
            analysis,
            start,
            relaxation: Relaxation::new(analysis, start, Scope::Win, meter)?,
            listed: Vec::new(),
        })
    }

    pub fn has_unintended(&self) -> bool {
        self.listed.iter().any(|downfall| !downfall.is_intended)
    }

    /// `None` if a short search cannot tell.
    pub fn can_be_won(&self, cells: &[Value], meter: &mut Meter) -> Search<Option<bool>> {
        let census = &mut Census::new(self.analysis.model);
        meter.briefly(ERRAND_WORK, |meter| Ok(find_win(self.analysis, cells, census, meter)?.is_some()))
    }

    /// Lists a line to a dead state, shortened, if it is of a new kind.
    pub fn record(&mut self, line: Vec<Turn>, mut judge: Judge<'_>, meter: &mut Meter) -> Search<()> {
        let model = self.analysis.model;
        let Some(downfall) = self.examine(line, &mut judge, meter)? else { return Ok(()) };
        let peers = || self.listed.iter().filter(|other| other.is_intended == downfall.is_intended);
        if peers().count() >= MAX_KINDS || peers().any(|other| other.blame.is_like(&downfall.blame, model)) {
            return Ok(());
        }
        let (mut line, culprits) = (downfall.line.clone(), downfall.blame.culprits.clone());
        // A stop while it is shortened leaves the longer line, which is still a proof.
        self.listed.push(downfall);
        if let Some(direct) = self.aim_at(&culprits, meter)?.filter(|direct| direct.len() < line.len()) {
            let end = states_along(model, self.start, &direct).last().unwrap_or_default();
            if model.ending(&end).is_none() && (judge.is_dead)(&end, meter)? {
                line = direct;
            }
        }
        trim(self.analysis, self.start, &mut line, meter, |cells, meter| {
            let is_alike = culprits.iter().all(|&(cell, value)| cells.at(cell) == value);
            Ok(is_alike && model.ending(cells).is_none() && (judge.is_dead)(cells, meter)?)
        })?;
        if let Some(shorter) = self.examine(line, &mut judge, meter)?
            && self.listed.pop_if(|longer| longer.is_intended == shorter.is_intended).is_some()
        {
            let is_twin = |other: &Downfall| {
                other.is_intended == shorter.is_intended && other.blame.is_like(&shorter.blame, model)
            };
            if !self.listed.iter().any(is_twin) {
                self.listed.push(shorter);
            }
        }
        Ok(())
    }

    /// A line that brings about what is to blame and little else, if one is quickly found.
    fn aim_at(&self, culprits: &[(Cell, Value)], meter: &mut Meter) -> Search<Option<Vec<Turn>>> {
        let aimed = aiming_at(self.analysis.model, culprits);
        let (analysis, mut census) = (Analysis::new(&aimed), Census::new(&aimed));
        Ok(meter.briefly(ERRAND_WORK, |meter| find_win(&analysis, self.start, &mut census, meter))?.flatten())
    }

    /// Cuts a line at its first dead state, and finds what is to blame there. It gives `None` if the line may have passed
    /// a dead end that is intended.
    fn examine(&mut self, mut line: Vec<Turn>, judge: &mut Judge<'_>, meter: &mut Meter) -> Search<Option<Downfall>> {
        let (model, mut before) = (self.analysis.model, self.start.to_vec());
        let mut fall = None;
        for (turns, cells) in states_along(model, self.start, &line).enumerate() {
            meter.spend(self.analysis.move_cost)?;
            let is_intended = model.is_marked_as_dead_end(&cells);
            if (judge.is_dead)(&cells, meter)? {
                fall = Some((
                    turns,
                    Blame::find(model, &mut self.relaxation, self.start, &before, cells, meter)?,
                    is_intended,
                ));
                break;
            } else if is_intended && !judge.is_exact && self.can_be_won(&cells, meter)? != Some(true) {
                break;
            }
            before = cells;
        }
        Ok(fall.map(|(turns, blame, is_intended)| {
            line.truncate(turns);
            Downfall { line, blame, is_intended }
        }))
    }
}
