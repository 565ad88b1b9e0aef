//! The words for what the rules hold as facts.

pub mod aids;
pub mod clerk;
pub mod cues;
mod doubts;
mod faults;
mod incidents;
mod modifiers;
mod notices;
pub mod officers;
mod remarks;
pub mod sightings;
pub mod stakes;
pub mod steps;

/// Something of the rules that can be put into words by itself.
pub trait Worded {
    fn words(&self) -> String;
}

/// Text is its own words, so whatever takes a typed fault takes a sentence too.
impl Worded for str {
    fn words(&self) -> String {
        self.to_owned()
    }
}

impl Worded for String {
    fn words(&self) -> String {
        self.clone()
    }
}

impl<T: Worded + ?Sized> Worded for &T {
    fn words(&self) -> String {
        T::words(self)
    }
}
