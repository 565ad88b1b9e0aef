//! Lines that only his knowledge of the officers shows to be more than they seem.

use adjutant_rules::{model::text, state::view::View};

use super::{names::one_named, quoting::quoted, secretary::MOST_REQUESTS};
use crate::mail::reading::orders::Request;

/// Whether a courtesy names an officer, other than by the name of his own part or one that `writer` has.
pub fn names_another_officer(view: &View, line: &str, writer: &str) -> bool {
    let his_own = format!("{} {writer}", view.own.name).to_lowercase();
    line.split(|c: char| !c.is_alphanumeric()).any(|word| {
        view.is_mentioned_in(word)
            && !his_own.contains(&word.to_lowercase())
            // "Ohio" is no officer for being the end of "6th Ohio".
            && view.named(word).iter().any(|friend| !friend.name.contains(char::is_numeric))
    })
}

/// A query for each dispatch in which another seems to begin. It may be an order to pass on, so he must say.
pub fn run_together(view: &View, requests: &[Request]) -> Vec<String> {
    let query = |request: &Request| {
        let Request::Dispatch(typed) = request else { return None };
        let to = typed.to.as_deref()?;
        let addressee = one_named(view, to).ok();
        let (line, other) = typed.loose_addresses().find_map(|(line, name)| {
            let other = one_named(view, name).ok().filter(|_| view.is_mentioned_in(name))?;
            (other.id != view.own.id && Some(other) != addressee).then_some((line, other))
        })?;
        Some(format!(
            "{} was read as part of your {} to “{}”, and nothing went to {name}. If it begins a dispatch \
             of its own, send both again, with \"To: {name}\" on a line by itself.",
            quoted(line),
            typed.kind,
            text::beginning(to),
            name = other.name
        ))
    };
    requests.iter().take(MOST_REQUESTS).filter_map(query).collect()
}
