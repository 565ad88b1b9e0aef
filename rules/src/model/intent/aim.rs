//! The place of a step: where it leads, by which way, and how the troops stand there.

use crate::model::map::{Compass, Hex};

/// What it leaves unsaid follows from the task.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aim {
    pub goal: Option<Goal>,
    pub way: Option<Way>,
    pub front: Option<Front>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    At(Point),
    /// In a direction from a point, or from where the force stands.
    Off {
        from: Option<Point>,
        direction: Compass,
        yards: Option<u32>,
    },
    /// Ahead, or to the rear in a withdrawal.
    Straight {
        yards: u32,
    },
    /// Where the writer last knew an enemy to be.
    Enemy(Hex),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Point {
    /// A landmark, road or stream.
    Named(String),
    Hex(Hex),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Way {
    /// Along this road, or past this landmark.
    By(String),
    /// The road that runs in a direction from a named place, or from where the force stands.
    Road { from: Option<String>, direction: Compass },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Front {
    Facing(Compass),
    /// The line runs this way, and faces whichever side the enemy is on.
    Line(Compass),
}

impl Aim {
    pub(crate) fn at(hex: Hex) -> Self {
        Self { goal: Some(Goal::At(Point::Hex(hex))), ..Self::default() }
    }

    /// The names that it takes from the map: its goal's, and then its way's.
    pub(crate) fn names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let of_goal = match &mut self.goal {
            Some(Goal::At(Point::Named(name)) | Goal::Off { from: Some(Point::Named(name)), .. }) => {
                Some(name)
            }
            _ => None,
        };
        let of_way = match &mut self.way {
            Some(Way::By(name) | Way::Road { from: Some(name), .. }) => Some(name),
            _ => None,
        };
        of_goal.into_iter().chain(of_way)
    }
}

impl Goal {
    /// The point that it is at, or is measured from.
    pub(crate) fn point(&self) -> Option<&Point> {
        match self {
            Self::At(point) => Some(point),
            Self::Off { from, .. } => from.as_ref(),
            Self::Straight { .. } | Self::Enemy(_) => None,
        }
    }

    pub(crate) fn yards(&self) -> Option<u32> {
        match *self {
            Self::Off { yards, .. } => yards,
            Self::Straight { yards } => Some(yards),
            Self::At(_) | Self::Enemy(_) => None,
        }
    }
}
