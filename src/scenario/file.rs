//! A file that a moderator brings, and what came of reading it.

use std::fmt::Display;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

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
    pub fn says(&self, why: impl Display) -> String {
        format!("{}: {why}", self.name)
    }

    /// A fault or warning about one line or row, counted from 1.
    pub fn at(&self, line: usize, why: impl Display) -> String {
        format!("{}, line {line}: {why}", self.name)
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

/// Text in UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, with Unix line ends.
pub fn decode(bytes: &[u8]) -> String {
    let unmarked: &Encoding = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, ..) = unmarked.decode(bytes);
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}
