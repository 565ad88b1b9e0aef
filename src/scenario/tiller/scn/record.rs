//! The records that follow a scenario's header.

use std::{collections::BTreeMap, iter::Peekable};

use adjutant_rules::model::{
    clock::GameTime,
    forces::Formation,
    map::{Direction, Hex},
    text,
};

use super::{numbers, time, words};
use crate::scenario::{File, notes::Notes};

const COLUMN_FLAG: i64 = 0x40000;
const MOST_FATIGUE: i32 = 900;
const MOST_RECORDS: usize = 200_000;

#[derive(Default)]
pub struct Records {
    /// By path in the order of battle.
    pub pieces: BTreeMap<String, Piece>,
    pub objectives: Vec<Prize>,
    pub bridges: Vec<Bridge>,
    /// Groups of reinforcements that the game may hold back.
    pub uncertain: usize,
}

/// A unit or leader, on the map or on its way.
pub struct Piece {
    pub line: usize,
    pub hex: Hex,
    pub facing: Option<Direction>,
    pub formation: Formation,
    /// With its detachments.
    pub strength: u32,
    pub fatigue: u16,
    pub arrives: Option<GameTime>,
    pub is_split: bool,
    main_body: u32,
}

pub struct Prize {
    pub line: usize,
    pub hex: Hex,
    pub points: u32,
    pub owner: String,
}

pub struct Bridge {
    pub line: usize,
    pub hex: Hex,
    pub side: i32,
    pub strength: i32,
}

pub fn is_path(word: &str) -> bool {
    word.split('.').all(|position| position.parse::<u32>().is_ok_and(|position| position > 0))
}

pub fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

pub fn read(file: &File, lines: &[&str], start: usize, notes: &mut Notes) -> Option<Records> {
    let mut records = Records::default();
    let mut lines = (1..).zip(lines.iter().copied()).skip(start).take(MOST_RECORDS).peekable();
    while let Some((number, line)) = lines.next() {
        let Some(([kind], rest)) = words(line).filter(|_| !is_indented(line)) else { continue };
        let unread =
            |form: &str| file.at(number, format!("\"{}\" cannot be read as {form}", text::beginning(line)));
        match kind {
            "0" if rest.is_empty() => return Some(records),
            "1" => {
                let hex = words::<7>(rest).and_then(|(_, hex)| numbers(hex)).map(|[x, y]| Hex(x, y));
                if hex.and_then(|hex| records.place(number, rest, hex, None)).is_none() {
                    notes.fault(unread("1, path, facing, slot, strength, fatigue, movement, flags, x and y"));
                }
            }
            "2" if records.reinforce(rest, &mut lines).is_none() => {
                notes.fault(unread(
                    "a time, a hex and a number of reinforcements, with a line below for each",
                ));
            }
            // Points of -1 mark a hex that is no objective.
            "7" if words(rest).is_some_and(|([_, _, points], _)| points.starts_with('-')) => {}
            "7" => match prize(number, rest) {
                Some(prize) => records.objectives.push(prize),
                None => notes.warn(unread("an objective, and is left out")),
            },
            "11" => match numbers(rest) {
                Some([x, y, side, strength]) => {
                    records.bridges.push(Bridge { line: number, hex: Hex(x, y), side, strength });
                }
                None => notes.warn(unread("a bridge, and is left out")),
            },
            _ => {}
        }
    }
    notes.stop(file.says("no line with only 0 ends its list of units; the file may have been cut short"))
}

impl Records {
    fn reinforce<'a>(
        &mut self,
        heading: &str,
        lines: &mut Peekable<impl Iterator<Item = (usize, &'a str)>>,
    ) -> Option<()> {
        let (arrives, [.., chance, _, x, y, count]) = (time(heading)?, numbers::<10>(heading)?);
        self.uncertain += usize::from(chance < 100);
        for _ in 0..count {
            let (number, line) = lines.next_if(|(_, line)| is_indented(line))?;
            self.place(number, line, Hex(x, y), Some(arrives))?;
        }
        // The lines that this counts could pass for records.
        if let Some((_, line)) = lines.next_if(|(_, line)| is_indented(line)) {
            let ([more], "") = words(line)? else { return None };
            lines.take(more.parse().ok()?).for_each(drop);
        }
        Some(())
    }

    /// From `path facing slot strength fatigue movement flags`.
    fn place(&mut self, line: usize, written: &str, hex: Hex, arrives: Option<GameTime>) -> Option<()> {
        let ([path, facing, _, strength, fatigue, _, flags], _) = words(written)?;
        let strength = strength.parse::<i32>().ok()?.max(0).unsigned_abs();
        let in_column = flags.parse::<i64>().ok()? & COLUMN_FLAG != 0;
        let mut piece = Piece {
            line,
            hex,
            facing: side_by_corner(facing.parse().ok()?),
            formation: if in_column { Formation::Column } else { Formation::Line },
            strength,
            fatigue: fatigue.parse::<i32>().ok()?.clamp(0, MOST_FATIGUE) as u16,
            arrives,
            is_split: false,
            main_body: strength,
        };
        // A unit with detachments stands where most of it does.
        if let Some(other) = self.pieces.remove(path) {
            let strength = piece.strength.saturating_add(other.strength);
            let weight = |piece: &Piece| (piece.arrives.is_none(), piece.main_body);
            piece = Piece { strength, is_split: true, ..std::cmp::max_by_key(piece, other, weight) };
        }
        self.pieces.insert(path.to_owned(), piece);
        Some(())
    }
}

/// The game faces a corner and we face a side: one of the two beside it, with opposites kept opposite.
fn side_by_corner(corner: i32) -> Option<Direction> {
    match corner {
        1 => Some(Direction::NE),
        2 | 4 => Some(Direction::SE),
        8 => Some(Direction::SW),
        16 | 32 => Some(Direction::NW),
        _ => None,
    }
}

fn prize(line: usize, written: &str) -> Option<Prize> {
    let ([_, _, points, owner], _) = words(written)?;
    let [x, y] = numbers(written)?;
    let points = points.split(|c: char| !c.is_ascii_digit()).next()?.parse().unwrap_or(0);
    Some(Prize { line, hex: Hex(x, y), points, owner: owner.to_owned() })
}
