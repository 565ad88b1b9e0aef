//! A line of battle, and the post that a body of troops is given in one.

use serde::{Deserialize, Serialize};

use crate::model::{
    ids::ForceId,
    map::{Heading, Hex},
};

/// Far enough to give a straight line its direction.
const SIGHTING_POINT: i64 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub centre: Hex,
    pub front: Heading,
    /// In hexes.
    pub width: u8,
}

impl Line {
    /// From left to right, each next to the last. Some may be off the map.
    pub fn hexes(self) -> Vec<Hex> {
        // Where the hexes zigzag, both wings take the rearward ones.
        let wing = |right: i64, length: u8| {
            self.centre.line_to(self.centre.stepped(self.front, -1, right)).take(length.into())
        };
        let mut hexes: Vec<Hex> = wing(-SIGHTING_POINT, self.width.saturating_sub(1) / 2).collect();
        hexes.reverse();
        hexes.push(self.centre);
        hexes.extend(wing(SIGHTING_POINT, self.width / 2));
        hexes
    }

    /// The left, and then the right.
    pub fn ends(self) -> [Hex; 2] {
        let hexes = self.hexes();
        [hexes[0], hexes[hexes.len() - 1]]
    }

    pub fn stepped(self, ahead: i64, right: i64) -> Self {
        Self { centre: self.centre.stepped(self.front, ahead, right), ..self }
    }

    /// How many hexes something lies in front of it. Behind is less than none.
    pub fn ahead(self, hex: Hex) -> i64 {
        self.front.hexes_along(self.centre, hex)
    }

    /// How many hexes something lies to the right of its centre.
    pub fn right(self, hex: Hex) -> i64 {
        self.front.to_the_right().hexes_along(self.centre, hex)
    }

    /// How many hexes something lies beyond the nearer flank; none or less if it lies between them.
    pub fn beyond_flank(self, hex: Hex) -> i64 {
        self.right(hex).abs() - i64::from(self.width / 2)
    }
}

/// Where a body of troops is to stand: a line with two ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Post {
    pub left: Flank,
    pub right: Flank,
    pub front: Heading,
    pub is_reserve: bool,
    /// How many of its command's waypoints are behind it.
    pub passed: usize,
    /// It has stood there, so if it is pushed off it holds the ground that is left to it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_taken: bool,
    /// Turns of work on its entrenchments.
    #[serde(default, skip_serializing_if = "is_none_yet")]
    pub dug: u8,
    /// In an attack: where it last stood in order, to which it falls back if it is repulsed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub formed: Option<Line>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_repulsed: bool,
}

fn is_none_yet(turns: &u8) -> bool {
    *turns == 0
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flank {
    pub hex: Hex,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rests_on: Option<Rest>,
}

/// What a flank keeps in touch with, while the other gives or takes up the slack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rest {
    /// The ground at its hex, such as a river's bank.
    Place,
    /// The nearer end of this body's line.
    Friend(ForceId),
}

impl Post {
    pub fn on(line: Line) -> Self {
        let [left, right] = line.ends().map(|hex| Flank { hex, rests_on: None });
        Self {
            left,
            right,
            front: line.front,
            is_reserve: false,
            passed: 0,
            is_taken: false,
            dug: 0,
            formed: None,
            is_repulsed: false,
        }
    }

    /// The line that a body of this width stands on. `touching` gives the hex next to a friend's line,
    /// if he is near enough to a flank for it to close on him.
    pub fn line(&self, width: u8, touching: impl Fn(&ForceId, Hex) -> Option<Hex>) -> Line {
        let anchor = |flank: &Flank| match flank.rests_on.as_ref()? {
            Rest::Place => Some(flank.hex),
            Rest::Friend(friend) => Some(touching(friend, flank.hex).unwrap_or(flank.hex)),
        };
        let (front, half) = (self.front, i64::from(width / 2));
        let (near, ends) = match (anchor(&self.left), anchor(&self.right)) {
            (Some(left), None) => (left.stepped(front, 0, half), [Some(left), None]),
            (None, Some(right)) => (right.stepped(front, 0, -half), [None, Some(right)]),
            (left, right) => {
                let ends = [left.unwrap_or(self.left.hex), right.unwrap_or(self.right.hex)];
                (Hex::middle_of(ends).unwrap_or(ends[0]), ends.map(Some))
            }
        };
        let misfit = |line: &Line| -> u32 {
            let apart = |(end, wanted): (Hex, Option<Hex>)| Some(end.distance(wanted?).pow(2));
            line.ends().into_iter().zip(ends).filter_map(apart).sum()
        };
        let about = |centre| Line { centre, front, width };
        near.neighbours()
            .into_iter()
            .map(about)
            .fold(about(near), |best, other| std::cmp::min_by_key(best, other, misfit))
    }

    /// Each takes the other's ground and duty, and keeps its own fortunes.
    pub fn change_with(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.left, &mut other.left);
        std::mem::swap(&mut self.right, &mut other.right);
        std::mem::swap(&mut self.is_reserve, &mut other.is_reserve);
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;
    use crate::model::map::Compass;

    fn lines() -> impl Iterator<Item = Line> {
        let centres = [Hex(10, 10), Hex(11, 10)];
        let of_every_width = move |front: Compass| {
            (1..=6).flat_map(move |width| centres.map(|centre| Line { centre, front: front.into(), width }))
        };
        Compass::iter().flat_map(of_every_width)
    }

    #[test]
    fn a_line_is_an_unbroken_row_square_to_its_front() {
        for line in lines() {
            let hexes = line.hexes();
            assert_eq!(hexes.len(), usize::from(line.width));
            assert!(hexes.windows(2).all(|pair| pair[0].distance(pair[1]) == 1), "{line:?}");
            assert!(hexes.is_sorted_by_key(|&hex| line.right(hex)), "{line:?}");
            assert!(hexes.iter().all(|&hex| line.ahead(hex).abs() <= 1), "{line:?}");
        }
    }

    #[test]
    fn a_post_gives_back_the_ends_of_its_line() {
        for line in lines() {
            assert_eq!(Post::on(line).line(line.width, |_, _| None).ends(), line.ends());
        }
    }

    #[test]
    fn a_body_that_has_shrunk_closes_on_what_its_flank_rests_on() {
        let mut post = Post::on(Line { centre: Hex(10, 10), front: Compass::East.into(), width: 5 });
        assert_eq!(post.line(3, |_, _| None).ends(), [Hex(10, 9), Hex(10, 11)]);
        post.left.rests_on = Some(Rest::Place);
        assert_eq!(post.line(3, |_, _| None).ends(), [Hex(10, 8), Hex(10, 10)]);
        post.left.rests_on = Some(Rest::Friend("cruft".into()));
        assert_eq!(post.line(3, |_, _| Some(Hex(10, 6))).ends(), [Hex(10, 6), Hex(10, 8)]);
    }
}
