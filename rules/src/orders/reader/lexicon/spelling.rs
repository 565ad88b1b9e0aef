//! Words as they are typed in haste.

use std::collections::BTreeSet;

/// Each short form, and the word that it stands for.
const SHORT: &[(&str, &str)] = &[
    ("u", "you"),
    ("yr", "your"),
    ("ur", "your"),
    ("w", "with"),
    ("pls", "please"),
    ("plz", "please"),
    ("poss", "possible"),
    ("asap", "immediately"),
    ("hse", "house"),
    ("pk", "pike"),
    ("tpk", "pike"),
    ("rt", "right"),
    ("cav", "cavalry"),
    ("inf", "infantry"),
    ("arty", "artillery"),
    ("btty", "battery"),
    ("bty", "battery"),
    ("divs", "divisions"),
    ("atk", "attack"),
    ("attck", "attack"),
    ("crk", "creek"),
    ("ln", "lane"),
    ("rgt", "regiment"),
    ("adv", "advance"),
    ("fwd", "forward"),
    ("twd", "toward"),
    ("posn", "position"),
    ("pos", "position"),
    ("dont", "don't"),
    ("cant", "can't"),
    ("guys", "men"),
    ("thru", "through"),
];

/// The words on which a step hangs, and whose slips are mended.
const MENDED: [&str; 14] = [
    "attack", "assault", "advance", "withdraw", "retreat", "retire", "support", "defend", "march", "move",
    "hold", "back", "scout", "entrench",
];

/// A single letter with a capital is an initial.
pub fn in_full(word: &str, is_capitalised: bool) -> &str {
    let full = SHORT.iter().find(|(short, _)| *short == word && !(is_capitalised && word.len() == 1));
    full.map_or(word, |(_, full)| full)
}

/// Only letters that are swapped, doubled or not doubled, since "shout" is no slip for "scout".
pub fn mended(word: &str) -> Option<&'static str> {
    let letters = |word: &str| word.chars().collect::<BTreeSet<_>>();
    MENDED.into_iter().find(|meant| {
        word.len().abs_diff(meant.len()) <= 1
            && letters(word) == letters(meant)
            && strsim::damerau_levenshtein(word, meant) == 1
    })
}
