//! What a player's own officer finds out, for the clerk to put into words.

use crate::model::map::Hex;

#[derive(Debug)]
pub enum Notice {
    /// Stops of his route were not made. What he meant to say at them is handed back.
    GaveUp {
        why: Setback,
        unsaid: Vec<Unsaid>,
    },
    Succeeded {
        predecessor: String,
        successor: String,
    },
    Wounded,
    /// The enemy came upon him.
    Fled,
    Attached {
        unit: String,
    },
    CouldNotAttach,
    Rallied {
        units: usize,
    },
}

#[derive(Debug)]
pub enum Setback {
    OffTheField,
    Enemy,
    NoWay(Hex),
    NoSuchForce,
    /// It was not where he believed it to be.
    Gone {
        name: String,
        hex: Hex,
    },
}

#[derive(Debug)]
pub struct Unsaid {
    /// By the name that he knows, which a successor's may not be.
    pub hearer: Option<String>,
    pub text: String,
}
