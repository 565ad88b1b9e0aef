//! A scenario or saved game, `.scn`, `.btl` or `.bte`: the clock, and where everything stands.

mod record;

use adjutant_rules::model::clock::{GameTime, Turn};
pub use record::{Bridge, Piece, Prize, Records};

use super::{numbers, words};
use crate::scenario::{File, decode, file::file_name, naming::as_name, notes::Notes};

pub const MOST_HEADER_LINES: usize = 40;
/// In Napoleonic Battles the names of files end on line 9, and records start on line 14.
const NAPOLEONIC_NAMES_END: usize = 9;
const LINES_AFTER_NAMES: usize = 4;
const ENCRYPTED: &str = "it seems to be encrypted, and an encrypted saved game cannot be read. \
    Save the battle again with PBEM encryption turned off.";

pub struct Scn {
    pub title: String,
    pub time: GameTime,
    /// Counted from the turn at which the file stands.
    pub turns_left: Option<Turn>,
    pub map: Option<String>,
    pub oob: Option<String>,
    pub records: Records,
}

pub fn read(file: &File, notes: &mut Notes) -> Option<Scn> {
    let text = decode(&file.bytes);
    if text.trim().is_empty() {
        return notes.stop(file.says("the file is empty"));
    }
    let lines = super::lines(&text);
    let is_save = file.extension() != "scn";
    if is_scrambled(&text) {
        return notes.stop(file.says(ENCRYPTED));
    }
    let clock = |(index, line): (usize, &&str)| Some((index, time(line)?, numbers::<9>(line)?));
    let Some((index, time, [.., turn, last])) =
        lines.iter().enumerate().take(MOST_HEADER_LINES).skip(2).find_map(clock)
    else {
        let why = "it should give the year, month, day, hour, minute, side, phase, turn and last turn";
        let maybe = if is_save { format!(". If the file is whole, {ENCRYPTED}") } else { String::new() };
        return notes.stop(file.at(3, format!("{why}{maybe}")));
    };
    let [map, oob, pdt] = [".map", ".oob", ".pdt"].map(|ending| named(&lines, ending));
    let names_end =
        [&map, &oob, &pdt].into_iter().flatten().map(|(index, _)| *index).fold(index, usize::max) + 1;
    let start = match first_record(&lines, names_end) {
        Some(start) => start,
        None if is_save => return notes.stop(file.says(format!("no units are found in it, so {ENCRYPTED}"))),
        None => lines.len().min(names_end + LINES_AFTER_NAMES),
    };
    let left = i64::from(last) - i64::from(turn.max(1)) + 1;
    Some(Scn {
        title: as_name(lines[index - 1]),
        time,
        turns_left: Turn::try_from(left).ok().filter(|&left| left > 0),
        map: map.map(|(_, name)| name),
        oob: oob.map(|(_, name)| name),
        records: record::read(file, &lines, start, notes)?,
    })
}

/// The index of the header's line that names a file with this ending, and that name.
pub fn named(lines: &[&str], ending: &str) -> Option<(usize, String)> {
    let mut header = lines.iter().enumerate().take(MOST_HEADER_LINES).skip(3);
    let (index, line) = header.find(|(_, line)| line.trim().to_lowercase().ends_with(ending))?;
    Some((index, as_name(file_name(line))))
}

/// Text has next to no control characters, and random bytes have one in nine.
fn is_scrambled(text: &str) -> bool {
    let odd = text.trim_end_matches('\0').chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
    odd > 2 && odd * 50 > text.chars().count()
}

/// From `year month day hour minute`.
fn time(line: &str) -> Option<GameTime> {
    let [year, month, day, hour, minute] = numbers(line)?;
    format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}").parse().ok().filter(|_| year >= 1000)
}

/// The header's length differs between the series, and its lines may read `0` or start with a record's
/// number. So this finds the first unit, and goes back over the records that come before it.
fn first_record(lines: &[&str], names_end: usize) -> Option<usize> {
    let usual = names_end + LINES_AFTER_NAMES;
    let is_unit = |&index: &usize| match words(lines[index]) {
        Some((["1"], rest)) => words(rest).is_some_and(|([path], _)| {
            record::is_path(path) && (path.contains('.') || index >= usual && words::<9>(rest).is_some())
        }),
        Some((["2"], rest)) => time(rest).is_some(),
        _ => false,
    };
    let unit = (names_end..lines.len()).find(is_unit)?;
    let is_record = |&index: &usize| match words(lines[index]) {
        _ if names_end == NAPOLEONIC_NAMES_END => index >= usual && lines[index].trim_end() != "0",
        _ if index >= usual && record::is_indented(lines[index]) => true,
        Some((["7" | "11"], rest)) => words::<4>(rest).is_some(),
        Some((["4" | "14" | "15" | "17"], _)) => true,
        _ => false,
    };
    Some((names_end..unit).rev().take_while(is_record).last().unwrap_or(unit))
}
