//! The map, `.map`, and the submap that is a window on one.

use std::collections::BTreeSet;

use adjutant_rules::model::{
    map::{Hex, Map, Terrain},
    text,
};

use super::{
    ground::{Ground, Label},
    numbers, words,
};
use crate::{
    report::wording::Worded,
    scenario::{
        File, Reading, decode,
        file::{file_name, find},
        naming::as_name,
        notes::Notes,
    },
};

const MOST_PARENTS: usize = 4;
const MOST_LABELS: usize = 20_000;
const MOST_LAYERS: usize = 24;

pub fn map(file: &File, beside: &[File]) -> Reading<Map> {
    Notes::gather(|notes| read(file, beside, notes)?.into_map(file, notes))
}

pub fn read(file: &File, beside: &[File], notes: &mut Notes) -> Option<Ground> {
    within(file, beside, MOST_PARENTS, notes)
}

/// The map of which this is a part, if it is a submap.
pub fn parent(lines: &[&str]) -> Option<String> {
    let [version, name, ..] = lines else { return None };
    let is_size = numbers::<2>(name).is_some() && !name.to_lowercase().contains(".map");
    (version.trim() == "0" && !is_size).then(|| as_name(file_name(name)))
}

fn within(file: &File, beside: &[File], parents: usize, notes: &mut Notes) -> Option<Ground> {
    let text = decode(&file.bytes);
    let lines = super::lines(&text);
    let Some(name) = parent(&lines) else { return whole(file, &lines, notes) };
    let Some([x, y, width, height]) = lines.get(2).and_then(|line| numbers(line)) else {
        return notes.stop(file.at(3, "a submap gives its x, y, width and height here"));
    };
    let mut ground = blank(file, 3, [width, height], notes)?;
    // Only from an even column do the hexes lie as they do in the parent.
    let corner = Hex(x.saturating_add(x & 1), y);
    match find(beside, &name) {
        None => {
            notes.warn(file.says(format!("it is a part of {name}, which is missing, so the ground is blank")))
        }
        Some(_) if parents == 0 => return notes.stop(file.at(2, "the submaps are parts of each other")),
        Some(parent) => {
            let all = within(parent, beside, parents - 1, notes)?;
            let last = Hex(x.saturating_add(width - 1), y.saturating_add(height - 1));
            if let Err(why) = all.map.check(Hex(x, y)).and(all.map.check(last)).map_err(|off| off.words()) {
                return notes.stop(file.at(3, format!("it does not fit in {name}: {why}")));
            }
            if corner.0 != x {
                let why = format!(
                    "it starts at an odd column of {name}, {x}, which is rounded up to {}. \
                     Compare the ground under the units with the game's.",
                    corner.0
                );
                notes.warn(file.at(3, why));
            }
            ground.copy(all, corner);
        }
    }
    // Nothing says from which map's corner these are counted, so they go where they fit.
    let mut own = labels(file, &lines, 3, notes);
    let fitting = |from| own.iter().filter(|label| ground.map.contains(label.counted_from(from))).count();
    if fitting(corner) > fitting(Hex(0, 0)) {
        own.iter_mut().for_each(|label| label.hex = label.counted_from(corner));
    }
    ground.labels.extend(own);
    Some(ground)
}

fn blank(file: &File, line: usize, [width, height]: [i32; 2], notes: &mut Notes) -> Option<Ground> {
    Map::of_size(width.into(), height.into())
        .map(Ground::on)
        .map_err(|why| notes.fault(file.at(line, why)))
        .ok()
}

fn whole(file: &File, lines: &[&str], notes: &mut Notes) -> Option<Ground> {
    let Some(size) = lines.get(1).and_then(|line| numbers(line)) else {
        return notes.stop(file.at(2, "this is not a Tiller map, which gives its width and height here"));
    };
    let mut ground = blank(file, 2, size, notes)?;
    let (width, height) = (ground.map.width as usize, ground.map.height as usize);
    let mut rows = Rows { file, lines, next: 3, width, height };
    ground.map.terrain = rows.read("terrain", |letter| Some(terrain(letter)? as u8), b'.', notes)?;
    let level = |letter: char| letter.is_ascii_alphanumeric().then(|| letter.to_ascii_lowercase() as u8);
    ground.map.elevation = rows.read("elevation", level, b'0', notes)?;
    for layer in 0..MOST_LAYERS {
        match lines.get(rows.next).map(|line| line.trim()) {
            Some("0") => rows.next += 1,
            Some("1") => {
                rows.next += 1;
                let mask =
                    |letter: char| u8::try_from(letter).ok()?.checked_sub(32).filter(|&mask| mask < 64);
                let masks = rows.read("hexsides", mask, 0, notes)?.concat().into_bytes();
                match ground.layers.get_mut(layer) {
                    Some(known) => *known = masks,
                    None => {
                        notes.warn(file.says(format!(
                            "hexside layer {} is of no known kind, and is left out",
                            layer + 1
                        )))
                    }
                }
            }
            _ if layer < ground.layers.len() => {
                let why =
                    "0 or 1 should start a layer of hexsides here; the file may be damaged or cut short";
                return notes.stop(file.at(rows.next + 1, why));
            }
            _ => break,
        }
    }
    ground.labels = labels(file, lines, rows.next, notes);
    Some(ground)
}

struct Rows<'a> {
    file: &'a File,
    lines: &'a [&'a str],
    next: usize,
    width: usize,
    height: usize,
}

impl Rows<'_> {
    /// A space is `plain`, and so is the end of a row from which an editor has trimmed the spaces.
    fn read(
        &mut self,
        what: &str,
        cell: fn(char) -> Option<u8>,
        plain: u8,
        notes: &mut Notes,
    ) -> Option<Vec<String>> {
        let Some(lines) = self.lines.get(self.next..self.next + self.height) else {
            return notes.stop(
                self.file.at(self.lines.len(), format!("the file is cut short in the rows of {what}")),
            );
        };
        let (mut rows, mut unknown) = (Vec::new(), BTreeSet::new());
        for line in lines {
            self.next += 1;
            if line.chars().skip(self.width).any(|letter| letter != ' ') {
                let why = format!("this row of {what} is longer than the map's width of {}", self.width);
                return notes.stop(self.file.at(self.next, why));
            }
            let mut read = |letter: char| {
                cell(letter).unwrap_or_else(|| {
                    if letter != ' ' && unknown.insert(letter) {
                        let why = format!(
                            "{letter:?} is not known in the {what}, and is taken as open, level ground"
                        );
                        notes.warn(self.file.at(self.next, why));
                    }
                    plain
                })
            };
            let letters = line.chars().chain(std::iter::repeat(' ')).take(self.width);
            rows.push(letters.map(|letter| char::from(read(letter))).collect());
        }
        Some(rows)
    }
}

fn terrain(letter: char) -> Option<Terrain> {
    Some(match letter {
        'f' => Terrain::Forest,
        'o' => Terrain::Orchard,
        'r' => Terrain::Rough,
        's' => Terrain::Marsh,
        'w' => Terrain::Water,
        'x' => Terrain::Blocked,
        'd' | 'e' => Terrain::Field,
        't' | 'v' | 'b' | 'c' => Terrain::Town,
        _ => return None,
    })
}

fn labels(file: &File, lines: &[&str], from: usize, notes: &mut Notes) -> Vec<Label> {
    let label = |line| {
        let ([x, y, _, _, _], name) = words(line)?;
        let whole = |word: &str| word.parse::<f64>().ok().filter(|n| n.is_finite()).map(|n| n.floor() as i32);
        Some(Label { hex: Hex(whole(x)?, whole(y)?), name: as_name(name) })
    };
    let mut labels = Vec::new();
    for (number, line) in (1..).zip(lines).skip(from).filter(|(_, line)| words::<2>(line).is_some()) {
        match label(line) {
            _ if labels.len() == MOST_LABELS => {
                notes.fault(file.at(number, format!("a map holds at most {MOST_LABELS} place names")));
                break;
            }
            Some(label) => labels.push(label),
            None => {
                notes.warn(file.at(
                    number,
                    format!("\"{}\" is not a place name, and is left out", text::beginning(line)),
                ))
            }
        }
    }
    labels
}
