//! A file that a moderator brings, and what came of reading it.

use crate::report::wording::Worded;

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    /// Without any folder. Pasted text has a name such as "the pasted text".
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    /// In lower case.
    pub fn extension(&self) -> String {
        self.name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
    }

    /// A fault or warning about the whole file.
    pub fn says(&self, why: impl Worded) -> String {
        format!("{}: {}", self.name, why.words())
    }

    /// A fault or warning about one line or row, counted from 1.
    pub fn at(&self, line: usize, why: impl Worded) -> String {
        format!("{}, line {line}: {}", self.name, why.words())
    }
}

/// What was read, with all that the moderator should know before he accepts it.
#[derive(Clone, Debug, PartialEq)]
pub struct Found<T> {
    pub value: T,
    pub warnings: Vec<String>,
}

/// The error lists every fault, each with its file and line.
pub type Reading<T> = Result<Found<T>, Vec<String>>;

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
