//! Lists of hexes and hexsides, as people type them.

use std::sync::LazyLock;

use regex::Regex;

use super::{Hex, Hexside, edit::Block};

/// A hex, a dash, a word, or any other thing that is not a mere separator.
static PIECE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[0-9]+ *, *[0-9]+|[-–]|[^-–\s,;()\[\]]+").expect("a fixed pattern"));

#[derive(Clone, Debug, PartialEq)]
pub enum ListFault {
    NoHex,
    NotAHex(String),
    NoHexside,
    NotAHexOrSide(String),
    NoSideAfter(Hex),
}

fn pieces(typed: &str) -> impl Iterator<Item = &str> {
    PIECE.find_iter(typed).map(|found| found.as_str())
}

/// `3,4 3,5 10,10-14,12`.
pub fn blocks(typed: &str) -> Result<Vec<Block>, ListFault> {
    let hex = |piece: Option<&str>| {
        let piece = piece.ok_or(ListFault::NoHex)?;
        piece.parse::<Hex>().map_err(|_| ListFault::NotAHex(piece.to_owned()))
    };
    let (mut pieces, mut blocks) = (pieces(typed).peekable(), Vec::new());
    while blocks.is_empty() || pieces.peek().is_some() {
        let first = hex(pieces.next())?;
        let is_range = pieces.next_if(|piece| ["-", "–", "to"].contains(piece)).is_some();
        blocks.push(Block(first, if is_range { hex(pieces.next())? } else { first }));
    }
    Ok(blocks)
}

/// `41,44 NE SE 41,45 NE`.
pub fn hexsides(typed: &str) -> Result<Vec<Hexside>, ListFault> {
    let (mut pieces, mut sides) = (pieces(typed).peekable(), Vec::new());
    while sides.is_empty() || pieces.peek().is_some() {
        let piece = pieces.next().ok_or(ListFault::NoHexside)?;
        let hex: Hex = piece.parse().map_err(|_| ListFault::NotAHexOrSide(piece.to_owned()))?;
        let before = sides.len();
        while let Some(side) = pieces.peek().and_then(|piece| piece.parse().ok()) {
            sides.push(Hexside { hex, side });
            pieces.next();
        }
        if sides.len() == before {
            return Err(ListFault::NoSideAfter(hex));
        }
    }
    Ok(sides)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hexes_and_ranges_are_read_however_they_are_parted() {
        for typed in ["3,4 5,6-7,8", "(3, 4); (5, 6) to (7, 8)", "3,4,\n5,6 – 7,8"] {
            assert_eq!(blocks(typed), Ok(vec![Block(Hex(3, 4), Hex(3, 4)), Block(Hex(5, 6), Hex(7, 8))]));
        }
        for typed in ["", "3", "3,4-", "-3,4", "3.4", "3,4,5", "3,99999999999"] {
            assert!(blocks(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_hex_takes_all_the_sides_that_follow_it() {
        let sides: Vec<String> =
            hexsides("1,2 ne, SE; 3,4 N").unwrap().iter().map(Hexside::to_string).collect();
        assert_eq!(sides, ["1,2 NE", "1,2 SE", "3,4 N"]);
        for typed in ["", "N", "1,2", "1,2 E", "1,2 3,4 N"] {
            assert!(hexsides(typed).is_err(), "{typed}");
        }
    }
}
