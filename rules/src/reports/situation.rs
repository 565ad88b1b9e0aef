//! What a dispatch from an officer has to say, for the clerk to put into words.

use super::{account::Account, duty::Duty, named::Named, standing::Standing};
use crate::{
    model::clock::{GameTime, Moment},
    orders::reader::Topic,
    state::{news::News, strength::Strength},
};

/// A report that nobody asked for.
#[derive(Debug)]
pub struct Situation {
    /// What matters most comes first.
    pub news: Vec<News>,
    /// What his officers have reported to him.
    pub from_below: Vec<(Named, Vec<News>)>,
    pub account: Account,
    /// When the order that he is under was written.
    pub ordered: Option<Moment>,
    pub standing: Standing,
}

/// What follows the first words of a reply.
#[derive(Debug)]
pub struct Answer {
    pub standing: Standing,
    /// None, if he was asked nothing.
    pub asked: Option<Inquiry>,
}

#[derive(Debug)]
pub struct Inquiry {
    pub topics: Vec<Topic>,
    /// The parts of his command that were asked after by name.
    pub named: Vec<(Named, Strength)>,
    pub duty: Duty,
}

/// Somebody's own words, which an automatic general sends on.
#[derive(Debug)]
pub struct Relay {
    pub is_captured: bool,
    pub from: String,
    pub to: String,
    pub sent: GameTime,
    pub text: String,
}
