//! What the readers of game files share: faults and warnings as they gather, and names.

use super::{File, Found, Reading};
use crate::game::text;

/// A file of nonsense would otherwise earn a message for every line.
const MOST_NOTES: usize = 50;

#[derive(Default)]
pub struct Notes {
    faults: Vec<String>,
    warnings: Vec<String>,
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

/// A file's name without the folders that another file gives it.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path).trim()
}

/// Windows knows no letter case in the names of files.
pub fn find<'a>(beside: &'a [File], name: &str) -> Option<&'a File> {
    let lower = name.to_lowercase();
    let exact = beside.iter().find(|file| file.name == name);
    exact.or_else(|| beside.iter().find(|file| file.name.to_lowercase() == lower))
}

/// On one line, and cut to the length that a name may have.
pub fn as_name(written: &str) -> String {
    let name: String = text::one_line(written).chars().take(text::MOST_NAME_CHARACTERS).collect();
    name.trim_end().to_owned()
}

/// "a, b, c and 4 more".
pub fn some_of(names: &[impl AsRef<str>]) -> String {
    let first: Vec<String> = names.iter().take(3).map(|name| text::beginning(name.as_ref())).collect();
    match names.len() - first.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
