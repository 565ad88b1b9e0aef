//! What the readers of game files share: faults and warnings as they gather.

use super::{Found, Reading};

/// A file of nonsense would otherwise earn a message for every line.
const MOST_NOTES: usize = 50;

#[derive(Default)]
pub struct Notes {
    faults: Vec<String>,
    pub warnings: Vec<String>,
}

impl Notes {
    pub fn fault(&mut self, why: String) {
        add(&mut self.faults, why, "There are more faults than these.");
    }

    pub fn warn(&mut self, why: String) {
        add(&mut self.warnings, why, "There are more warnings than these.");
    }

    pub fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }

    /// A fault after which there is nothing to go on with.
    pub fn stop<T>(&mut self, why: String) -> Option<T> {
        self.fault(why);
        None
    }

    /// Runs a reader that gives `None` only after it has noted a fault.
    pub fn gather<T>(read: impl FnOnce(&mut Self) -> Option<T>) -> Reading<T> {
        let mut notes = Self::default();
        match read(&mut notes) {
            Some(value) if !notes.has_faults() => Ok(Found { value, warnings: notes.warnings }),
            _ => Err(notes.faults),
        }
    }
}

fn add(notes: &mut Vec<String>, note: String, more: &str) {
    match notes.len() {
        ..MOST_NOTES => notes.push(note),
        MOST_NOTES => notes.push(more.to_owned()),
        _ => {}
    }
}
