//! The order of battle, `.oob`: a tree of formations, leaders and units.

use adjutant_rules::model::{
    forces::{Arm, Level, Rating},
    text,
};

use super::{numbers, words};
use crate::scenario::{File, decode, naming::as_name, notes::Notes};

const MOST_ENTRIES: usize = 100_000;
const MOST_DEPTH: usize = 30;
const NAPOLEONIC_VERSION: i32 = 2;

pub struct Oob {
    /// In the file's order, so each comes after the formation that holds it.
    pub entries: Vec<Entry>,
    pub is_napoleonic: bool,
}

pub struct Entry {
    /// Its position among its formation's children, after theirs among their own: `2.4.3`.
    pub path: String,
    pub parent: Option<usize>,
    pub nation: String,
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Formation(Level),
    Leader(Rating),
    Unit { arm: Arm, strength: u32, quality: Rating },
}

/// A formation between its `Begin` and its `End`.
struct Open {
    entry: usize,
    line: usize,
    children: usize,
}

pub fn read(file: &File, notes: &mut Notes) -> Option<Oob> {
    let text = decode(&file.bytes);
    let mut lines = (1..).zip(text.lines().map(str::trim_ascii)).filter(|(_, line)| !line.is_empty());
    let Some([version]) = lines.next().and_then(|(_, line)| numbers(line)) else {
        return notes.stop(file.at(1, "this is not an order of battle, which starts with a version number"));
    };
    let mut oob = Oob { entries: Vec::new(), is_napoleonic: version == NAPOLEONIC_VERSION };
    let (mut open, mut at_top, mut may_begin) = (Vec::<Open>::new(), 0, None);
    for (number, line) in lines {
        let formation = may_begin.take();
        if line.eq_ignore_ascii_case("begin") {
            let Some(entry) = formation else {
                return notes
                    .stop(file.at(number, "this Begin follows no army, wing, corps, division or brigade"));
            };
            if open.len() == MOST_DEPTH {
                return notes.stop(file.at(number, format!("formations lie more than {MOST_DEPTH} deep")));
            }
            open.push(Open { entry, line: number, children: 0 });
        } else if line.eq_ignore_ascii_case("end") {
            if open.pop().is_none() {
                notes.warn(file.at(number, "this End has no Begin, and is passed over"));
            }
        } else if oob.entries.len() == MOST_ENTRIES {
            return notes.stop(file.says(format!("it has more than {MOST_ENTRIES} entries")));
        } else {
            let (nation, line) = without_nation(line);
            let Some((kind, name)) = entry(line, oob.is_napoleonic) else {
                notes.fault(file.at(number, unreadable(line)));
                // What it holds is still read, for its own faults.
                may_begin = oob.entries.len().checked_sub(1);
                continue;
            };
            let parent = open.last().map(|open| open.entry);
            let position = open.last_mut().map_or(&mut at_top, |open| &mut open.children);
            *position += 1;
            let (path, nation) = match parent.map(|parent| &oob.entries[parent]) {
                Some(parent) => (format!("{}.{position}", parent.path), parent.nation.clone()),
                None => (position.to_string(), nation.map(as_name).unwrap_or_default()),
            };
            if nation.is_empty() && parent.is_none() {
                notes.fault(file.at(number, "it is in no formation, so it must start with its nation; is there an End too many above it?"));
            }
            let name =
                Some(as_name(name)).filter(|name| !name.is_empty()).unwrap_or_else(|| unnamed(kind, &path));
            may_begin = matches!(kind, Kind::Formation(_)).then_some(oob.entries.len());
            oob.entries.push(Entry { path, parent, nation, name, kind });
        }
    }
    if let Some(last) = open.last() {
        return notes.stop(file.at(last.line, "this Begin has no End; the file may have been cut short"));
    }
    if oob.entries.is_empty() {
        return notes.stop(file.says("it holds no formations, leaders or units"));
    }
    Some(oob)
}

/// The letter for a kind of entry stands alone, so a longer word before one is a nation.
fn without_nation(line: &str) -> (Option<&str>, &str) {
    match words(line) {
        Some(([nation], rest))
            if nation.len() > 1 && words(rest).is_some_and(|([kind], _)| kind.len() == 1) =>
        {
            (Some(nation), rest)
        }
        _ => (None, line),
    }
}

fn entry(line: &str, is_napoleonic: bool) -> Option<(Kind, &str)> {
    let ([letter], rest) = words(line)?;
    let unit = |arm, [strength, quality]: [i32; 2]| Kind::Unit {
        arm,
        strength: strength.max(0).unsigned_abs(),
        quality: rating(quality),
    };
    Some(match letter {
        "A" => (Kind::Formation(Level::Army), rest),
        "W" | "C" => (Kind::Formation(Level::Corps), rest),
        "D" => (Kind::Formation(Level::Division), rest),
        "B" => (Kind::Formation(Level::Brigade), rest),
        "L" => (Kind::Leader(rating(numbers::<2>(rest)?[0])), words::<3>(rest)?.1),
        "U" => {
            let ([_, _, letter, _, _, _], name) = words(rest)?;
            (unit(arm(letter, is_napoleonic), numbers(rest)?), name)
        }
        "S" => {
            let strength = numbers::<1>(rest)?[0].max(0).unsigned_abs();
            (Kind::Unit { arm: Arm::Wagons, strength, quality: Rating::default() }, words::<2>(rest)?.1)
        }
        "G" => (unit(Arm::Artillery, numbers(rest)?), words::<5>(rest)?.1),
        _ => return None,
    })
}

fn unreadable(line: &str) -> String {
    let expected = match words(line) {
        Some((["L"], _)) => "a leader reads L, command, leadership, picture and name",
        Some((["U"], _)) => "a unit reads U, strength, quality, type, weapon, picture, icon and name",
        Some((["S"], _)) => "a wagon reads S, strength, picture and name",
        Some((["G"], _)) => "a gunboat reads G, guns, quality, weapon, picture, icon and name",
        _ => "an entry starts with A, W, C, D, B, L, U, S or G",
    };
    format!("\"{}\" cannot be read: {expected}", text::beginning(line))
}

fn unnamed(kind: Kind, path: &str) -> String {
    match kind {
        Kind::Formation(level) => format!("Unnamed {level} {path}"),
        Kind::Leader(_) => format!("Unnamed leader {path}"),
        Kind::Unit { .. } => format!("Unnamed unit {path}"),
    }
}

fn rating(number: i32) -> Rating {
    match number {
        6.. => Rating::A,
        5 => Rating::B,
        4 => Rating::C,
        3 => Rating::D,
        2 => Rating::E,
        _ => Rating::F,
    }
}

/// The two series give `C` and `H` opposite meanings.
fn arm(letter: &str, is_napoleonic: bool) -> Arm {
    match (is_napoleonic, letter) {
        (true, "A" | "B" | "C" | "E") | (false, "A") => Arm::Artillery,
        (true, "D" | "L" | "H" | "K") | (false, "C") => Arm::Cavalry,
        (false, "H") => Arm::HorseArtillery,
        _ => Arm::Infantry,
    }
}
