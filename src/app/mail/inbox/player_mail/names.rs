//! The names on a mailed dispatch.

use adjutant_rules::{
    model::text,
    state::{knowledge::Friend, view::View},
};

use super::secretary::MOST_REQUESTS;
use crate::app::base::{Error, Result};

/// A name with its title. Anything longer fits nobody, and would be slow to compare with everybody.
const MOST_BYTES: usize = 8 * text::MOST_NAME_CHARACTERS;

fn named<'a>(view: &'a View, typed: &str) -> Vec<&'a Friend> {
    if typed.len() > MOST_BYTES { Vec::new() } else { view.named(typed) }
}

pub fn is_from(view: &View, typed: &str) -> bool {
    typed.len() <= MOST_BYTES && view.is_his_own(typed)
}

/// Asks if there is any doubt, listing only names that the player knows.
pub fn one_named<'a>(view: &'a View, typed: &str) -> Result<&'a Friend> {
    let listed = |friends: Vec<&Friend>| {
        friends.iter().map(|friend| format!("“{}”", friend.name)).take(20).collect::<Vec<_>>().join(", ")
    };
    let (named, shown) = (named(view, typed), text::beginning(typed));
    Err(Error::Invalid(match named[..] {
        [friend] => return Ok(friend),
        [] => {
            let suggestions = view.suggestions(typed);
            if suggestions.is_empty() {
                format!("You know of no “{shown}” on your side. \"Help\" lists the names.")
            } else {
                let one_of = if suggestions.len() > 1 { "one of " } else { "" };
                format!(
                    "You know of no “{shown}” on your side. Did you mean {one_of}{}? \"Help\" lists all the names.",
                    listed(suggestions)
                )
            }
        }
        _ => format!("“{shown}” could be any of {}. Which do you mean?", listed(named)),
    }))
}

/// One name, or a list of them. A doubt about any holds back all.
pub fn all_named<'a>(view: &'a View, typed: &str) -> Result<Vec<&'a Friend>> {
    if !named(view, typed).is_empty() {
        return Ok(vec![one_named(view, typed)?]);
    }
    let is_a_formation = |part: &str| {
        ["brigade", "division", "corps", "wing", "army"].iter().any(|word| part.to_lowercase().contains(word))
    };
    if let Some((officer, rest)) =
        typed.split_once(',').filter(|(officer, rest)| !is_a_formation(officer) && is_a_formation(rest))
    {
        let (officer, rest) = (text::beginning(officer), text::beginning(rest));
        return Err(Error::Invalid(format!(
            "Is it for “{officer}” alone, or for “{rest}” too? Give one name, or put a semicolon between them."
        )));
    }
    let mut named: Vec<&Friend> = Vec::new();
    let list = typed.replace(" and ", ";");
    let names = list.split([';', ',', '&']).filter(|name| !name.trim().is_empty());
    if names.clone().count() > MOST_REQUESTS {
        return Err(Error::Invalid(format!("It names more than {MOST_REQUESTS} forces.")));
    }
    for name in names {
        let friend = one_named(view, name)?;
        if !named.contains(&friend) {
            named.push(friend);
        }
    }
    if named.is_empty() { one_named(view, typed).map(|friend| vec![friend]) } else { Ok(named) }
}
