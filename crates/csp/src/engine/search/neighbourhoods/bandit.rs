//! Shares work among several ways of searching, in proportion to what each has lately gained for its work.
//!
//! Each arm has a clock that runs slower the better it does, and the arm whose clock is furthest behind is played
//! next. Old results fade, so that arms which all fail come to share alike.

/// What is left of all results after each play.
const DISCOUNT: f64 = 0.99;
/// The reward that every arm is credited with, so that none is starved.
const PRIOR_REWARD: f64 = 0.3;

#[derive(Clone, Copy, Default)]
struct Arm {
    reward: f64,
    work: f64,
    clock: f64,
}

pub(super) struct Bandit {
    arms: Vec<Arm>,
}

impl Bandit {
    pub fn new(arms: usize) -> Self {
        Self { arms: vec![Arm::default(); arms] }
    }

    pub fn choose(&self) -> usize {
        (0..self.arms.len()).min_by(|&a, &b| self.arms[a].clock.total_cmp(&self.arms[b].clock)).unwrap_or(0)
    }

    /// A usual success has a `reward` of 1.
    pub fn record(&mut self, played: usize, reward: f64, work: u64) {
        let work = work.max(1) as f64;
        for arm in &mut self.arms {
            arm.reward *= DISCOUNT;
            arm.work *= DISCOUNT;
        }
        self.arms[played].reward += reward;
        self.arms[played].work += work;
        let mean_work = self.arms.iter().map(|arm| arm.work).sum::<f64>() / self.arms.len() as f64;
        let rate = |arm: &Arm| (arm.reward + PRIOR_REWARD) / (arm.work + mean_work);
        let share = rate(&self.arms[played]) / self.arms.iter().map(rate).sum::<f64>();
        self.arms[played].clock += work / share;
    }
}

#[cfg(test)]
mod tests {
    use super::Bandit;

    fn work_by_arm(rewards: [f64; 3], costs: [u64; 3]) -> [u64; 3] {
        let (mut bandit, mut work) = (Bandit::new(3), [0; 3]);
        for _ in 0..3000 {
            let arm = bandit.choose();
            bandit.record(arm, rewards[arm], costs[arm]);
            work[arm] += costs[arm];
        }
        work
    }

    #[test]
    fn the_arm_that_gains_gets_most_of_the_work_and_the_others_some() {
        let [first, gaining, last] = work_by_arm([0.0, 0.2, 0.0], [10; 3]);
        assert!(gaining > 2 * (first + last) && first > 300 && last > 300, "{first} {gaining} {last}");
    }

    #[test]
    fn arms_that_all_fail_share_work_and_not_plays() {
        let [cheap, _, dear] = work_by_arm([0.0; 3], [1, 5, 20]);
        assert!(cheap < 2 * dear && dear < 2 * cheap, "{cheap} {dear}");
    }
}
