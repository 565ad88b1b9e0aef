//! How far the words of one clause reach over the others.

use super::cursor::Cursor;
use crate::{
    model::intent::Verb,
    orders::reader::lexicon::{phrases::CONDITIONS, verbs::VERBS},
};

pub fn has_a_verb(words: Cursor<'_>) -> bool {
    words.onward().any(|mut here| here.choose(VERBS).is_some())
}

/// Whether words that were not understood may qualify the steps before them in their sentence.
pub fn governs(mut rest: Cursor<'_>, is_ordered: impl Fn(Verb) -> bool) -> bool {
    rest.take(",");
    let is_apart = rest.take("and|but|then|and then");
    rest.take(",");
    if rest.sees("not|no ,|rather|i mean|wait|await") && !is_apart || rest.sees("not|wait|await|first") {
        return true;
    }
    // "Hold, and if pressed, withdraw".
    let has_its_own_step = is_apart && rest.sees("if|should|when|once|in case") && has_a_verb(rest);
    // "Hold, and do not attack unless you are attacked".
    let forbidden = rest.attempt(|rest| rest.need("do not|don't").and_then(|()| rest.choose(VERBS)));
    let forbids_another = forbidden.is_some_and(|(verb, _)| verb != Verb::Move && !is_ordered(verb));
    rest.holds(CONDITIONS) && !has_its_own_step && !forbids_another
}
