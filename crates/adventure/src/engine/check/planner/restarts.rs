//! The planner: short searches, each of which takes up where an earlier one got to.
//!
//! A greedy search wastes fuel, and does things that cannot be undone and that the relaxation sees no harm in. So between
//! episodes the best line is trimmed to the moves that its estimate needs, and the next episode searches on from that
//! line or from a part of it, in another style. Their lengths follow Luby, Sinclair and Zuckerman ("Optimal speedup of
//! Las Vegas algorithms", 1993).
//!
//! The relaxed plan may also leave out something that is needed, such as air on a dive. So while the best line does not
//! improve, every other episode aims at a room or an object that none has reached, as a player would who is stuck.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::census::Census;
use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::planner::episode::{Discovery, Episode, Grouping, Lead, Scout, Style};
use crate::engine::check::planner::frontier::Order::{Advanced, Helpful, Novel, Random, Ranked};
use crate::engine::check::planner::novelty::Timers;
use crate::engine::check::planner::props::props;
use crate::engine::check::relaxation::relaxed::{Aim, Relaxation, Scope};
use crate::engine::check::trim::trim;
use crate::model::logic::Value;
use crate::model::turn::Turn;
use search_support::random::Rng;

/// The work of the shortest episode.
const EPISODE_WORK: u64 = 400_000;
/// After so many episodes without a better line, the planner goes on from another.
const MAX_STALE_EPISODES: u32 = 6;
/// The most rooms and objects that are aimed at, since a line to each is kept.
const MAX_AIMS: usize = 256;

const STYLES: [Style; 5] = [
    Style { rotation: &[Helpful, Novel, Helpful, Novel, Ranked, Random], weight: None, grouping: Grouping::Estimate },
    Style {
        rotation: &[Advanced, Helpful, Advanced, Novel, Advanced, Ranked, Random],
        weight: None,
        grouping: Grouping::Progress,
    },
    Style { rotation: &[Helpful, Novel, Helpful, Ranked], weight: Some(3), grouping: Grouping::Estimate },
    Style { rotation: &[Novel, Advanced, Novel, Helpful, Novel, Ranked], weight: None, grouping: Grouping::Progress },
    Style {
        rotation: &[Advanced, Helpful, Advanced, Novel, Advanced, Ranked],
        weight: None,
        grouping: Grouping::ProgressAndTimers,
    },
];

pub(in crate::engine::check) struct Planner<'m> {
    scout: Scout<'m>,
    rng: Rng,
    episodes: u64,
    lead: Option<Lead>,
    stale_episodes: u32,
}

/// 1, 1, 2, 1, 1, 2, 4, 1 and so on, counted from 1.
fn luby(position: u64) -> u64 {
    let power = 1 << position.ilog2();
    if position == 2 * power - 1 { power } else { luby(position - power + 1) }
}

impl<'m> Planner<'m> {
    pub fn new(analysis: &'m Analysis<'m>, start: &'m [Value], meter: &mut Meter) -> Search<Self> {
        let (model, props) = (analysis.model, props(analysis.model));
        let mut relaxation = Relaxation::new(analysis, start, Scope::Guidance, meter)?;
        if !relaxation.allows_a_win(start, meter)? {
            relaxation = Relaxation::new(analysis, start, Scope::Everything, meter)?;
        }
        let tools = model.items().filter(|&item| model.objects[item].portable && !props[item.cell()]);
        let unmet = model.rooms.ids().map(Aim::Enter).chain(tools.map(Aim::Hold)).take(MAX_AIMS).collect();
        let scout =
            Scout { analysis, start, relaxation, timers: Timers::new(model), props, unmet, discoveries: Vec::new() };
        Ok(Self { scout, rng: Rng::new(0), episodes: 0, lead: None, stale_episodes: 0 })
    }

    /// Some win from the start, which is no ending. `None` proves nothing. After a stop, it can be asked to go on.
    pub fn search(&mut self, census: &mut Census, meter: &mut Meter) -> Search<Option<Vec<Turn>>> {
        loop {
            let style = STYLES[self.episodes as usize % STYLES.len()];
            let is_stuck = self.stale_episodes > 0;
            let aim = if is_stuck && self.episodes % 2 == 1 { self.next_aim(meter)? } else { Aim::Win };
            let discovery_odds = if aim == Aim::Win { 1 } else { 3 };
            let (opening, settled) = match is_stuck && self.rng.below(4) < discovery_odds {
                true => self.discovery(meter)?,
                false => (self.part_of_lead(), 0),
            };
            self.episodes += 1;
            let mut episode = Episode::new(&mut self.scout, census, aim, style, meter)?;
            let steps = EPISODE_WORK * luby(self.episodes);
            let (outcome, lead) =
                (meter.rationed(steps, |meter| episode.run(&opening, settled, meter)), episode.lead());
            if aim == Aim::Win {
                census.visit(lead.estimate, &lead.line);
            }
            match outcome? {
                Some(Some(win)) => return Ok(Some(win)),
                Some(None) if aim == Aim::Win && settled == 0 => return Ok(None),
                _ if aim == Aim::Win => self.consider(lead, meter)?,
                _ => {}
            }
        }
    }

    /// The unmet aims take turns. Those that even the relaxation cannot meet are given up.
    fn next_aim(&mut self, meter: &mut Meter) -> Search<Aim> {
        let Scout { unmet, relaxation, start, .. } = &mut self.scout;
        while let Some(&aim) = unmet.first() {
            if relaxation.estimate(start, aim, meter)?.is_some() {
                unmet.rotate_left(1);
                return Ok(aim);
            }
            unmet.remove(0);
        }
        Ok(Aim::Win)
    }

    /// The line to a discovery, more likely a late one, and how much of it is not to be searched from.
    fn discovery(&mut self, meter: &mut Meter) -> Search<(Vec<Turn>, usize)> {
        let Scout { analysis, start, relaxation, discoveries, .. } = &mut self.scout;
        let age = (0..).take_while(|_| self.rng.below(3) > 0).count();
        let index = discoveries.len().saturating_sub(1 + age);
        let Some(Discovery { aim, line, is_trimmed }) = discoveries.get_mut(index) else { return Ok((Vec::new(), 0)) };
        if !std::mem::replace(is_trimmed, true) {
            trim(analysis, start, line, meter, |cells, meter| {
                Ok(aim.is_met(analysis.model, cells)
                    && analysis.model.ending(cells).is_none()
                    && relaxation.allows_a_win(cells, meter)?)
            })?;
        }
        Ok((line.clone(), if self.rng.below(3) > 0 { line.len() } else { 0 }))
    }

    fn part_of_lead(&mut self) -> Vec<Turn> {
        let Some(Lead { line, .. }) = &self.lead else { return Vec::new() };
        let is_whole = self.stale_episodes == 0 || self.rng.below(3) == 0;
        line[..if is_whole { line.len() } else { self.rng.index(line.len() + 1) }].to_vec()
    }

    /// Goes on from an episode's best line if that is nearer to a win, and starts over if the old one has led nowhere.
    fn consider(&mut self, Lead { mut line, estimate }: Lead, meter: &mut Meter) -> Search<()> {
        if self.lead.as_ref().is_some_and(|lead| lead.estimate <= estimate) {
            self.stale_episodes += 1;
            if self.stale_episodes > MAX_STALE_EPISODES {
                self.lead = None;
            }
            return Ok(());
        }
        let Scout { analysis, start, relaxation, .. } = &mut self.scout;
        trim(analysis, start, &mut line, meter, |cells, meter| {
            let goes_on = analysis.model.ending(cells).is_none();
            Ok(goes_on && relaxation.estimate(cells, Aim::Win, meter)?.is_some_and(|shorter| shorter <= estimate))
        })?;
        (self.lead, self.stale_episodes) = (Some(Lead { line, estimate }), 0);
        Ok(())
    }
}
