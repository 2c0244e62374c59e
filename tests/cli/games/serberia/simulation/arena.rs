//! The 6 x 6 spaces, their zones and their Lockdown tokens.

use std::collections::VecDeque;
use std::ops::Range;

use super::cards::Zone;

/// Counted from 0, along each row in turn.
pub type Space = usize;

pub const SPACES: Range<Space> = 0..36;

#[derive(Clone, Copy, PartialEq)]
pub enum Lock {
    Open,
    Off,
    Locked,
}

impl Lock {
    pub fn actions_to_unlock(self) -> i32 {
        match self {
            Self::Open => 0,
            Self::Off => 1,
            Self::Locked => 2,
        }
    }
}

pub struct Arena<'a> {
    pub zones: Vec<&'a Zone>,
    pub locks: [Lock; 36],
}

pub fn place(space: Space) -> usize {
    space / 12 * 3 + space % 6 / 2
}

pub fn steps(from: Space, to: Space) -> usize {
    (from % 6).abs_diff(to % 6) + (from / 6).abs_diff(to / 6)
}

pub fn neighbours(space: Space) -> impl Iterator<Item = Space> {
    let sides = [
        (space >= 6, space.wrapping_sub(6)),
        (space % 6 >= 1, space.wrapping_sub(1)),
        (space % 6 < 5, space + 1),
        (space < 30, space + 6),
    ];
    (0..4).filter_map(move |side| sides[side].0.then_some(sides[side].1))
}

impl<'a> Arena<'a> {
    pub fn zone(&self, space: Space) -> &'a Zone {
        self.zones[place(space)]
    }

    pub fn spaces_of(&self, name: &str) -> Vec<Space> {
        SPACES
            .filter(|space| self.zone(*space).name == name)
            .collect()
    }

    pub fn is_locked(&self, space: Space) -> bool {
        self.locks[space] == Lock::Locked
    }

    pub fn ep_to_enter(&self, from: Space, to: Space) -> i32 {
        match place(from) == place(to) {
            true => 0,
            false => self.zone(to).ep_cost,
        }
    }

    /// One roll of the C65 algorithm.
    pub fn lock(&mut self, space: Space) {
        if self.is_locked(space) {
            for other in neighbours(space) {
                if self.locks[other] == Lock::Open {
                    self.locks[other] = Lock::Off;
                }
            }
        }
        self.locks[space] = Lock::Locked;
    }

    /// What a step takes in actions, counting each EP as one.
    pub fn effort(&self, from: Space, to: Space) -> i32 {
        1 + 2 * i32::from(self.is_locked(to)) + self.ep_to_enter(from, to)
    }

    /// For every space, the least effort that ends on one of the goals and leaves it open.
    pub fn efforts(&self, goals: &[Space]) -> [i32; 36] {
        let mut efforts = [i32::MAX; 36];
        for goal in goals {
            efforts[*goal] = i32::from(self.locks[*goal] == Lock::Off);
        }
        let mut queue = VecDeque::from(goals.to_vec());
        while let Some(space) = queue.pop_front() {
            for from in neighbours(space) {
                let effort = efforts[space] + self.effort(from, space);
                if effort < efforts[from] {
                    efforts[from] = effort;
                    queue.push_back(from);
                }
            }
        }
        efforts
    }
}
