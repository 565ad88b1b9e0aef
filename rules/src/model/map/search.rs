//! The cheapest way between two hexes. No search looks at a hex twice, so the map's size bounds it.

use std::{cmp::Ordering, collections::BinaryHeap};

use super::{Direction, Hex, Map};

struct Candidate {
    /// Of the whole way through this hex.
    least_cost: u32,
    spent: u32,
    hex: Hex,
}

impl Ord for Candidate {
    /// The most promising comes first, and of equals the one that has got furthest.
    fn cmp(&self, other: &Self) -> Ordering {
        other.least_cost.cmp(&self.least_cost).then(self.spent.cmp(&other.spent))
    }
}

impl PartialOrd for Candidate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Candidate {}

/// A* on arrays as large as the map, which crosses the largest many times faster than a general one.
/// `cost` is given a hex, a side and the hex beyond, and gives no less than `least`. Each hex that is
/// looked at is added to `effort`.
pub(super) fn cheapest(
    map: &Map,
    [from, to]: [Hex; 2],
    least: u32,
    cost: impl Fn(Hex, Direction, Hex) -> Option<u32>,
    effort: &mut usize,
) -> Option<Vec<Hex>> {
    let cells = map.width as usize * map.height as usize;
    // One more than the least that reaches each hex, so that what is never reached costs no memory.
    let (mut reached, mut entered_by) = (vec![0u32; cells], vec![0u8; cells]);
    reached[map.cell(from)?] = 1;
    let mut candidates = BinaryHeap::from([Candidate { least_cost: 0, spent: 0, hex: from }]);
    while let Some(Candidate { spent, hex, .. }) = candidates.pop() {
        if hex == to {
            let back = |&hex: &Hex| {
                let side = Direction::ALL[usize::from(entered_by[map.cell(hex)?])];
                (hex != from).then(|| hex.beyond(side.opposite()))
            };
            let mut way: Vec<Hex> = std::iter::successors(Some(to), back).collect();
            way.reverse();
            return Some(way);
        }
        if spent >= reached[map.cell(hex)?] {
            continue;
        }
        *effort += 1;
        for (side, next) in Direction::ALL.into_iter().zip(hex.neighbours()) {
            let Some(cell) = map.cell(next) else { continue };
            let is_better = |spent: u32| reached[cell] == 0 || spent + 1 < reached[cell];
            if !is_better(spent + least) {
                continue;
            }
            if let Some(spent) =
                cost(hex, side, next).map(|cost| spent + cost).filter(|&spent| is_better(spent))
            {
                (reached[cell], entered_by[cell]) = (spent + 1, side as u8);
                candidates.push(Candidate {
                    least_cost: spent + next.distance(to) * least,
                    spent,
                    hex: next,
                });
            }
        }
    }
    None
}
