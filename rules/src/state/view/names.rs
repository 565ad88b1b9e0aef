//! Finding a force by a name as people write it. A doubtful name is never guessed.

use super::View;
use crate::state::knowledge::Friend;

const GENERALS: [&str; 10] =
    ["gen", "genl", "gens", "general", "generals", "bg", "mg", "lg", "ltg", "brigadier"];
const COLONELS: [&str; 3] = ["col", "colonel", "ltc"];
const OTHER_RANKS: [&str; 11] =
    ["brig", "maj", "major", "lt", "lieut", "lieutenant", "capt", "captain", "cpt", "the", "commanding"];
const MOST_SUGGESTIONS: usize = 8;

/// Lower-case words without stops or the "'s" of "Cox's Battery".
fn words(name: &str) -> Vec<String> {
    let lower = name.to_lowercase().replace('’', "'");
    let words = lower
        .split(|c: char| !c.is_alphanumeric() && c != '\'')
        .map(|word| word.trim_end_matches("'s").replace('\'', ""));
    words.filter(|word| !word.is_empty()).collect()
}

fn without_rank(name: &str) -> Vec<String> {
    let is_rank =
        |word: &str| GENERALS.contains(&word) || COLONELS.contains(&word) || OTHER_RANKS.contains(&word);
    words(name).into_iter().filter(|word| !is_rank(word)).collect()
}

/// Whether it is a general's and whether a colonel's, however the rank is spelt.
fn rank(name: &str) -> [bool; 2] {
    [&GENERALS[..], &COLONELS]
        .map(|spellings| words(name).iter().any(|word| spellings.contains(&word.as_str())))
}

impl Friend {
    fn own_names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.aliases)
    }
}

impl View {
    /// Those whom a name fits best, himself included. It is certain only if there is one.
    pub fn named(&self, typed: &str) -> Vec<&Friend> {
        let (whole, parts) = (words(typed).concat(), without_rank(typed));
        let (typed_rank, in_full): (_, Vec<&String>) =
            (rank(typed), parts.iter().filter(|part| part.len() > 1).collect());
        let has_that_rank = |friend: &Friend| typed_rank != [false; 2] && rank(&friend.name) == typed_rank;
        // Initials alone name nobody.
        let is_among =
            |name: &str| !in_full.is_empty() && parts.iter().all(|part| words(name).contains(part));
        let is_the_same = |name: &str| !parts.is_empty() && without_rank(name).concat() == parts.concat();
        let fits: [&dyn Fn(&Friend) -> bool; 9] = [
            &|friend| words(&friend.name).concat() == whole || words(&friend.label()).concat() == whole,
            &|friend| has_that_rank(friend) && is_the_same(&friend.name),
            &|friend| has_that_rank(friend) && is_among(&friend.name),
            &|friend| is_among(&friend.name) || is_the_same(&friend.name),
            &|friend| friend.aliases.iter().any(|alias| is_among(alias) || is_the_same(alias)),
            // "George H. Thomas", for the alias "George Thomas".
            &|friend| {
                in_full.len() > 1
                    && friend.own_names().any(|name| in_full.iter().all(|part| words(name).contains(part)))
            },
            &|friend| friend.title.as_ref().is_some_and(|title| words(title).concat() == whole),
            &|friend| is_among(&friend.label()),
            &|friend| words(friend.id.as_str()).concat() == whole,
        ];
        let fitting = |fit: &&dyn Fn(&Friend) -> bool| {
            self.friends.iter().chain([&self.own]).filter(|friend| fit(friend)).collect::<Vec<_>>()
        };
        fits.iter().map(fitting).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The shortest name that fits nobody else.
    pub fn plainest_name(&self, friend: &Friend) -> String {
        let is_his_alone = |name: &String| self.named(name) == [friend];
        [friend.name.clone(), friend.label()]
            .into_iter()
            .find(is_his_alone)
            .unwrap_or_else(|| friend.id.to_string())
    }

    /// Whether a "From:" can mean him. The mail's token has settled who writes, so his surname is enough.
    pub fn is_his_own(&self, typed: &str) -> bool {
        let named = self.named(typed);
        let has_his_surname =
            without_rank(&self.own.name).pop().is_some_and(|surname| words(typed).contains(&surname));
        named.contains(&&self.own) || named.is_empty() && (has_his_surname || words(typed) == ["me"])
    }

    /// Whether prose holds the surname of a force that he could write to.
    pub fn is_mentioned_in(&self, prose: &str) -> bool {
        let capitalised: Vec<String> = prose
            .split_whitespace()
            .filter(|word| word.starts_with(char::is_uppercase))
            .flat_map(words)
            .collect();
        self.friends
            .iter()
            .filter_map(|friend| without_rank(&friend.name).pop())
            .any(|surname| capitalised.contains(&surname))
    }

    /// For a name that fits nobody: those spelt nearly so, or else the officers directly under him.
    pub fn suggestions(&self, typed: &str) -> Vec<&Friend> {
        let parts = without_rank(&typed.chars().take(80).collect::<String>());
        let is_near = |word: &String| {
            parts.iter().any(|part| part.len() > 2 && strsim::jaro_winkler(part, word) > 0.85)
        };
        let near: Vec<&Friend> = self
            .friends
            .iter()
            .filter(|friend| friend.own_names().any(|name| without_rank(name).iter().any(is_near)))
            .collect();
        let under_him =
            || self.friends.iter().filter(|friend| friend.commander.as_ref() == Some(&self.own.id)).collect();
        let mut suggested: Vec<&Friend> = if near.is_empty() { under_him() } else { near };
        suggested.truncate(MOST_SUGGESTIONS);
        suggested
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{
        model::{figures::Rules, forces::Force},
        state::world::World,
    };

    fn view() -> View {
        let names = [
            "Gen. McCown",
            "Gen. Ector",
            "Gen. Cruft",
            "L/1st MeCav",
            "Gen. Polk",
            "Gen. L. E. Polk",
            "Gen. Van Cleve",
            "Gen. Sheridan",
        ];
        let force = |(place, name): (usize, &&str)| {
            let side = if *name == "Gen. Sheridan" { "enemy" } else { "own" };
            let title = (place == 1).then_some("1st Brigade");
            serde_json::from_value(json!({"id": format!("f{place}"), "name": name, "title": title, "side": side, "level": "brigade", "hex": [1, 1]})).unwrap()
        };
        let forces: Vec<Force> = names.iter().enumerate().map(force).collect();
        let world = World::at_start(forces.clone().into(), "1862-12-31T06:00".parse().unwrap());
        View::of(&world, &forces[0], &Rules::standard())
    }

    fn names(friends: Vec<&Friend>) -> String {
        friends.iter().map(|friend| friend.name.as_str()).collect::<Vec<_>>().join(" or ")
    }

    #[test]
    fn a_name_is_found_as_people_write_it() {
        let spellings = [
            (
                "Gen. Ector",
                &[
                    "Gen. Ector",
                    "ector",
                    "ECTOR.",
                    "Brig Gen Ector",
                    "1st Brigade",
                    "Ector's brigade",
                    "Gen. Ector, 1st Brigade",
                ][..],
            ),
            ("Gen. Cruft", &["BG Cruft"]),
            ("L/1st MeCav", &["L/1st MeCav", "l 1st me cav"]),
            ("Gen. Van Cleve", &["VanCleve"]),
            ("Gen. Polk", &["Gen. Polk", "Lt. General Polk"]),
            ("Gen. L. E. Polk", &["L. Polk", "LE Polk"]),
            ("Gen. Polk or Gen. L. E. Polk", &["Polk"]),
            ("", &["Gen.", "L.", "", "Ecktor", "Sheridan"]),
        ];
        for (name, typed) in spellings {
            for typed in typed {
                assert_eq!(names(view().named(typed)), name, "{typed}");
            }
        }
    }

    #[test]
    fn his_own_name_is_taken_however_he_signs() {
        assert_eq!(
            ["J. P. McCown", "Maj. Gen. McCown, Commanding", "McCown (Bob)", "Ector", "Bob"]
                .map(|from| view().is_his_own(from)),
            [true, true, true, false, false]
        );
    }

    #[test]
    fn only_known_names_are_suggested() {
        assert_eq!(
            (names(view().suggestions("Ecktor")), names(view().suggestions("Sheriden"))),
            ("Gen. Ector".to_owned(), String::new())
        );
    }
}
