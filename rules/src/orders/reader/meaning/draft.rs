//! A step as it is being read.

use crate::{
    model::{
        clock::GameTime,
        forces::Arm,
        intent::{FlatStep, Verb},
    },
    orders::reader::{doubt::Reason, lexicon::verbs::Manner},
};

pub struct Draft {
    pub step: FlatStep,
    pub manner: Manner,
    /// It says "there" or "it", and so needs the step before.
    pub refers_back: bool,
    /// When a hold ends, and so when the next step starts.
    pub until: Option<GameTime>,
    pub is_forward: bool,
    /// Where he is told to start from.
    pub from: Option<String>,
    /// The enemy is named: of which arm, and which of those at the place, counting from 0.
    pub foe: Option<(Option<Arm>, usize)>,
    pub is_from_the_writer: bool,
    pub fault: Option<Reason>,
}

impl Draft {
    pub fn new(verb: Verb, manner: Manner) -> Self {
        Self {
            step: FlatStep { entrench: manner == Manner::Dig, ..FlatStep::to(verb) },
            manner,
            refers_back: false,
            until: None,
            is_forward: manner == Manner::Forward || verb == Verb::Withdraw,
            from: None,
            foe: None,
            is_from_the_writer: false,
            fault: None,
        }
    }

    /// Keeps the first fault, so that reading can go on to the end of the clause.
    pub fn or_fault<T>(&mut self, found: Result<T, Reason>) -> Option<T> {
        found.map_err(|why| self.fault.get_or_insert(why)).ok()
    }

    /// "Take the pike and move to the ford" is one step, and so is "hold the ford and face east".
    pub fn joined_to(&self, first: &FlatStep) -> Option<FlatStep> {
        let next = &self.step;
        if next.at.is_some() {
            None
        } else if first.verb == Verb::Move
            && first.has_a_way()
            && !first.has_a_place()
            && next.has_a_place()
            && !next.has_a_way()
        {
            Some(FlatStep { by: first.by.clone(), road: first.road, at: first.at, ..next.clone() })
        } else if first.verb == Verb::Move
            && next.verb == Verb::Move
            && !first.has_a_way()
            && next.has_a_way()
            && !next.has_a_place()
            && self.manner == Manner::ByRoad
        {
            Some(FlatStep { by: next.by.clone(), road: next.road, ..first.clone() })
        } else if first.verb == Verb::Hold && next.verb == Verb::Hold && !next.has_a_place() {
            let front = if next.has_a_front() { next } else { first };
            Some(FlatStep {
                facing: front.facing,
                line: front.line,
                at_all_costs: first.at_all_costs || next.at_all_costs,
                entrench: first.entrench || next.entrench,
                ..first.clone()
            })
        } else {
            None
        }
    }
}
