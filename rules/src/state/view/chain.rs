//! The chain of command as one officer believes it to be.

/// News of different ages can make a loop of what was never one.
pub(super) const MOST_SUPERIORS: usize = 32;

/// By places in his list of friends, since a page walks it for each of hundreds.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Chain {
    pub own: usize,
    pub commanders: Vec<Option<usize>>,
}

impl Chain {
    /// Every place but his own.
    pub fn others(&self) -> impl Iterator<Item = usize> {
        (0..self.commanders.len()).filter(|&place| place != self.own)
    }

    /// A force, and then those above it.
    pub fn upward(&self, from: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(from), |&place| self.commanders[place]).take(1 + MOST_SUPERIORS)
    }
}
