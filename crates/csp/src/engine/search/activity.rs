//! Ranks atoms by how often they were in recent conflicts (VSIDS).
//!
//! An atom's score rises with each conflict that it is in, and all scores fade.
//!
//! Invariant: an atom that has a score is in the heap, or in `taken` until the search backtracks past its level.
//!
//! Source: Moskewicz, Madigan, Zhao, Zhang and Malik, *Chaff: engineering an efficient SAT solver* (2001).

const ABSENT: u32 = u32::MAX;
const DECAY: f64 = 0.95;
const RESCALE_ABOVE: f64 = 1e100;

/// A binary max-heap whose members' scores can rise.
pub(super) struct Activity {
    /// By atom.
    scores: Vec<f64>,
    places: Vec<u32>,
    heap: Vec<u32>,
    /// Grows with each conflict, which is the same as all scores shrinking.
    increment: f64,
    /// Atoms taken from the heap, each with the level at which it was seen to be decided.
    taken: Vec<(u32, usize)>,
}

impl Activity {
    pub fn new() -> Self {
        Self { scores: Vec::new(), places: Vec::new(), heap: Vec::new(), increment: 1.0, taken: Vec::new() }
    }

    /// An atom joins the ranking with its first conflict.
    pub fn bump(&mut self, atom: usize) {
        if self.scores.len() <= atom {
            self.scores.resize(atom + 1, -1.0);
            self.places.resize(atom + 1, ABSENT);
        }
        let is_new = self.scores[atom] < 0.0;
        self.scores[atom] = self.scores[atom].max(0.0) + self.increment;
        if is_new {
            self.insert(atom as u32);
        } else if self.places[atom] != ABSENT {
            self.sift_up(self.places[atom] as usize);
        }
    }

    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > RESCALE_ABOVE {
            self.scores.iter_mut().filter(|score| **score > 0.0).for_each(|score| *score /= RESCALE_ABOVE);
            self.increment /= RESCALE_ABOVE;
        }
    }

    /// The most active atom that `is_open` at `level`.
    pub fn best(&mut self, level: usize, is_open: impl Fn(usize) -> bool) -> Option<usize> {
        while let Some(&atom) = self.heap.first() {
            if is_open(atom as usize) {
                return Some(atom as usize);
            }
            self.heap.swap_remove(0);
            self.places[atom as usize] = ABSENT;
            self.taken.push((atom, level));
            self.sift_down();
        }
        None
    }

    pub fn backtrack(&mut self, level: usize) {
        while let Some((atom, _)) = self.taken.pop_if(|&mut (_, seen)| seen > level) {
            self.insert(atom);
        }
    }

    fn insert(&mut self, atom: u32) {
        self.heap.push(atom);
        self.sift_up(self.heap.len() - 1);
    }

    fn score_at(&self, place: usize) -> f64 {
        self.scores[self.heap[place] as usize]
    }

    fn put(&mut self, atom: u32, place: usize) {
        self.heap[place] = atom;
        self.places[atom as usize] = place as u32;
    }

    fn sift_up(&mut self, mut place: usize) {
        let (atom, score) = (self.heap[place], self.score_at(place));
        while place > 0 && self.score_at((place - 1) / 2) < score {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(atom, place);
    }

    /// Moves the top down to where it belongs.
    fn sift_down(&mut self) {
        let Some(&atom) = self.heap.first() else { return };
        let (score, mut place) = (self.score_at(0), 0);
        while 2 * place + 1 < self.heap.len() {
            let left = 2 * place + 1;
            let child = left + usize::from(left + 1 < self.heap.len() && self.score_at(left + 1) > self.score_at(left));
            if self.score_at(child) <= score {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(atom, place);
    }
}
