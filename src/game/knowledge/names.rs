//! Finding a force by a name as people write it. A doubtful name is never guessed.

use super::{Friend, View};

const RANKS: [&str; 21] = [
    "gen",
    "genl",
    "general",
    "bg",
    "mg",
    "lg",
    "ltg",
    "brig",
    "brigadier",
    "maj",
    "major",
    "lt",
    "lieut",
    "lieutenant",
    "col",
    "colonel",
    "capt",
    "captain",
    "cpt",
    "ltc",
    "the",
];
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
    words(name).into_iter().filter(|word| !RANKS.contains(&word.as_str())).collect()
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
        // Initials alone name nobody.
        let is_among = |name: &str| {
            parts.iter().any(|part| part.len() > 1) && parts.iter().all(|part| words(name).contains(part))
        };
        let fits: [&dyn Fn(&Friend) -> bool; 5] = [
            &|friend| words(&friend.name).concat() == whole || words(&friend.label()).concat() == whole,
            &|friend| {
                friend.own_names().any(|name| {
                    is_among(name) || !parts.is_empty() && without_rank(name).concat() == parts.concat()
                })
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
    use crate::game::{forces::Force, rules::Rules, world::World};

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
            ("Gen. Polk", &["Gen. Polk"]),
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
    fn only_known_names_are_suggested() {
        assert_eq!(
            (names(view().suggestions("Ecktor")), names(view().suggestions("Sheriden"))),
            ("Gen. Ector".to_owned(), String::new())
        );
    }
}
