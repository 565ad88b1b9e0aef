//! Telling what sort of file a moderator has brought.

use std::sync::LazyLock;

use regex::Regex;

use super::{File, decode, syntax};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Scenario,
    /// A Tiller scenario or saved game.
    TillerGame,
    TillerOob,
    TillerMap,
    Tiled,
    Tileset,
    Sheet,
    Zip,
    /// Such as a tileset's image, which is not needed.
    Picture,
    /// A Tiller file of parameters, which is not needed either.
    Parameters,
}

pub const ARCHIVE: &str = "it is the archive of a game, and not a scenario, roster or map. \
    `adjutant import` adds it to a server, and `adjutant verify` checks its dice.";
const BACKUP: &str = "it is a database such as the backup of a whole server, and not a scenario, roster or map. \
    `adjutant restore` puts a backup back.";
const DICE: &str =
    "it is the record of a game's dice, and not a scenario, roster or map. `adjutant verify` checks it.";

static TOML_KEY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^\s*(name|start)\s*=").expect("the pattern is fixed and tested"));

impl Kind {
    pub(super) fn by_name(file: &File) -> Option<Self> {
        Some(match file.extension().as_str() {
            "toml" | "json" => Self::Scenario,
            "scn" | "btl" | "bte" => Self::TillerGame,
            "oob" => Self::TillerOob,
            "map" => Self::TillerMap,
            "tmx" => Self::Tiled,
            "tsx" => Self::Tileset,
            "csv" | "tsv" | "xlsx" | "xlsm" | "xls" | "ods" => Self::Sheet,
            "zip" => Self::Zip,
            _ => return None,
        })
    }

    /// By its name; and by its contents where that says nothing, as when Notepad has added ".txt".
    pub fn of(file: &File) -> Self {
        Self::by_name(file).unwrap_or_else(|| {
            let beginning = &file.bytes[..file.bytes.len().min(16_384)];
            let text = decode(beginning);
            match beginning {
                _ if file.extension() == "pdt" => Self::Parameters,
                [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] | [b'G', b'I', b'F', b'8', ..] => {
                    Self::Picture
                }
                _ if ["bmp", "webp"].contains(&file.extension().as_str()) => Self::Picture,
                [b'P', b'K', 3, 4, ..]
                    if !["[Content_Types]", "xl/", "mimetype"].iter().any(|part| text.contains(part)) =>
                {
                    Self::Zip
                }
                _ if text.trim_start().starts_with('<') && text.contains("<map") => Self::Tiled,
                _ if syntax::looks_like_json(&text) || TOML_KEY.is_match(&text) => Self::Scenario,
                _ => Self::Sheet,
            }
        })
    }
}

/// What a file is and where it belongs, if by its first bytes it is one that Adjutant wrote for another use.
pub fn kept_for_another_use(bytes: &[u8]) -> Option<&'static str> {
    // A zip's first name is at 30, and a database's maker at 68.
    let has_at = |place: usize, mark: &[u8]| bytes.get(place..).is_some_and(|rest| rest.starts_with(mark));
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(100)]);
    match has_at(0, b"SQLite format 3\0") {
        true if has_at(68, b"Adjg") => Some(ARCHIVE),
        true => Some(BACKUP),
        false if has_at(0, b"PK") && has_at(30, b"manifest.json") => Some(ARCHIVE),
        false => (opening.contains('{') && opening.contains("\"dice_record\"")).then_some(DICE),
    }
}
