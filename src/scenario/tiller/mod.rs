//! The files of John Tiller and Wargame Design Studio games.

mod assemble;
mod command;
mod ground;
mod map;
mod objectives;
mod oob;
mod saved;
mod scn;
#[cfg(test)]
mod tests;

pub use assemble::{Imported, battle, order_of_battle};
pub use map::map;
pub use objectives::Owner;
pub use saved::changes;

use super::{File, decode};

/// The names of the other files that a scenario, saved game or submap refers to.
pub fn wanted(file: &File) -> Vec<String> {
    let text = decode(&file.bytes);
    let lines: Vec<&str> = text.lines().take(scn::MOST_HEADER_LINES).collect();
    match file.extension().as_str() {
        "map" => map::parent(&lines).into_iter().collect(),
        "scn" | "btl" | "bte" => {
            [".oob", ".map"].iter().filter_map(|ending| Some(scn::named(&lines, ending)?.1)).collect()
        }
        _ => Vec::new(),
    }
}

/// No file that is read has use for more, and a list of them all could fill the memory.
fn lines(text: &str) -> Vec<&str> {
    text.lines().take(250_000).collect()
}

/// The first `N` words of a line, and the rest of it, which is a name.
fn words<const N: usize>(line: &str) -> Option<([&str; N], &str)> {
    let (mut words, mut rest) = ([""; N], line.trim_ascii());
    for word in &mut words {
        let (first, after) = rest.split_once([' ', '\t']).unwrap_or((rest, ""));
        (*word, rest) = (first, after.trim_ascii_start());
    }
    words.iter().all(|word| !word.is_empty()).then_some((words, rest))
}

/// The first `N` words as whole numbers.
fn numbers<const N: usize>(line: &str) -> Option<[i32; N]> {
    let read: Option<Vec<i32>> = words::<N>(line)?.0.iter().map(|word| word.parse().ok()).collect();
    read?.try_into().ok()
}
