//! What a dispatch asks of its reader.

use super::syntax::tokens::{Token, tokens};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Strength,
    Losses,
    Position,
    Enemy,
    Neighbours,
    /// What he is doing, and why he has stopped.
    Doing,
}

const TOPICS: [(Topic, &str); 6] = [
    (Topic::Losses, "loss|losses|lost|casualties|killed|wounded|suffered|butcher"),
    (
        Topic::Enemy,
        "enemy|enemies|rebels|rebs|yankees|yanks|federals|confederates|foe|your front|front of you|before you|facing you|opposite you|you see|you facing",
    ),
    (
        Topic::Neighbours,
        "neighbour|neighbours|neighbor|neighbors|flank|flanks|your left|your right|in touch|beside you|supports",
    ),
    (
        Topic::Strength,
        "men|strength|strong are you|guns|muskets|effectives|return|returns|condition|state|fatigue|tired|fresh|morale|fit",
    ),
    (Topic::Position, "where are|where is your|where you|position|whereabouts|location|how far"),
    (
        Topic::Doing,
        "why|doing|stopped|halted|delay|keeping you|waiting|intend|intentions|orders|wish me|want me|am i to|shall i|should i|progress|moving",
    ),
];

/// These open a question even where the mark is left off.
const OPENINGS: &str = "how many|how much|how are|how is|how do|how far|how goes|how strong|how stands|how fares|how heavy|where are|where is|\
    where do|what is|what are|what do|what have|what has|what news|what enemy|what troops|who is|why|are you|are your|are there|is the|is there|\
    is your|do you|did you|have you|has the";
const REQUESTS: &str = "tell me|inform me|advise me|let me know|let me have your|send me word|send me a return|send me a report|\
    send me your return|send a return|send word|give me your|want to know|wish to know|need to know|like to know|report your|report on your|\
    report what|report how|report where|report whether|report why|report losses|report strength|report position|report status|\
    report situation|report the enemy|status report|situation report|sitrep";
/// What may come before a question, or stand beside one, and order nothing.
const COURTESIES: &str = "general|gen|colonel|col|major|captain|sir|dear|my|please|pray|kindly|and|but|also|now|so|well|i|should|would|\
    respectfully|yours|your|obedient|servant|very|thank|thanks|you|regards|compliments|at|once|quickly|answer|reply|by|this|courier|bearer";
/// These open a request that is put as a question, and may be meant as an order.
const BIDDINGS: &str = "can|could|will|would|shall|why not|why don't|how about|what about";
const PLEAS: &str = "help|reinforce me|reinforcements|reinforcement|support me|assistance|hard pressed|cannot hold|can't hold|need support";

#[derive(Debug, Default)]
pub struct Asked {
    /// It asks something, if only what no topic fits.
    pub is_asking: bool,
    /// Those that ask it.
    pub sentences: String,
    /// In the order in which they are raised.
    pub topics: Vec<Topic>,
    /// Nothing in it could be an order.
    pub is_only_asking: bool,
    pub calls_for_help: bool,
}

fn starts_with(words: &[Token], phrases: &str) -> bool {
    let fits = |phrase: &str| {
        let mut rest = words.iter();
        phrase.split(' ').all(|word| rest.next().is_some_and(|token| token.word == word))
    };
    words
        .first()
        .is_some_and(|first| phrases.split('|').any(|phrase| phrase.starts_with(&first.word) && fits(phrase)))
}

fn place_of(words: &[Token], phrases: &str) -> Option<usize> {
    (0..words.len()).find(|&place| starts_with(&words[place..], phrases))
}

impl Asked {
    pub fn of(prose: &str) -> Self {
        let words = tokens(prose);
        let mut asked = Self { calls_for_help: place_of(&words, PLEAS).is_some(), ..Self::default() };
        let mut says_more = false;
        for sentence in words.split_inclusive(|token| matches!(token.word.as_str(), "." | "?" | ";")) {
            let is_idle = |place: usize| {
                let is_a_name =
                    sentence[place].is_capitalised && sentence.len() <= 6 && !sentence[place].is_a_verb();
                sentence[place].is_mark() || is_a_name || starts_with(&sentence[place..], COURTESIES)
            };
            let opens = |place: usize| {
                [OPENINGS, REQUESTS].iter().any(|phrases| starts_with(&sentence[place..], phrases))
            };
            let is_address = |place: usize| {
                sentence.get(place + 1).is_some_and(|next| next.word == ",") && !sentence[place].is_a_verb()
            };
            let first =
                (0..sentence.len()).find(|&place| opens(place) || !is_idle(place) && !is_address(place));
            let is_marked = sentence.last().is_some_and(|last| last.word == "?");
            let is_plain = first.is_some_and(opens)
                && !first.is_some_and(|place| starts_with(&sentence[place..], BIDDINGS));
            let is_requested = place_of(sentence, REQUESTS).is_some();
            if is_plain || is_marked || is_requested {
                asked.is_asking = true;
                asked.sentences.extend(sentence.iter().flat_map(|token| [&prose[token.span.clone()], " "]));
                let mut raised: Vec<(usize, Topic)> = TOPICS
                    .iter()
                    .filter_map(|&(topic, phrases)| Some((place_of(sentence, phrases)?, topic)))
                    .collect();
                raised.sort_by_key(|&(place, _)| place);
                raised.retain(|(_, topic)| !asked.topics.contains(topic));
                asked.topics.extend(raised.into_iter().map(|(_, topic)| topic));
            }
            let bids_more = sentence.windows(2).any(|pair| {
                matches!(pair[0].word.as_str(), "," | "and" | "then")
                    && pair[1].is_a_verb()
                    && !opens_a_request(&pair[1])
            });
            let has_no_verb = !sentence.iter().any(Token::is_a_verb);
            says_more |= first.is_some() && (bids_more || !(is_plain || is_marked && has_no_verb));
        }
        asked.is_only_asking = asked.is_asking && !says_more;
        asked
    }
}

fn opens_a_request(token: &Token) -> bool {
    REQUESTS.split('|').any(|phrase| phrase.split(' ').next() == Some(&token.word))
}

#[cfg(test)]
mod tests {
    use super::{Topic::*, *};

    #[test]
    fn a_question_is_known_with_or_without_its_mark_and_its_topics_keep_their_order() {
        for (text, topics) in [
            ("How many men have you, and why have you stopped?", &[Strength, Doing][..]),
            ("General, where are you", &[Position]),
            ("Report your losses and your position.", &[Losses, Position]),
            ("Please let me know what is in your front. Respectfully, Gen. Rosecrans", &[Enemy]),
            ("Who is on your left? Are your men tired?", &[Neighbours, Strength]),
            ("Any news?", &[]),
        ] {
            let asked = Asked::of(text);
            assert_eq!((asked.is_only_asking, &asked.topics[..]), (true, topics), "{text}");
        }
    }

    #[test]
    fn what_may_be_an_order_is_never_only_a_question() {
        for text in [
            "Can you attack the mill?",
            "Why not take the bridge?",
            "Hold the ford. How many men have you?",
            "Report your position, then march to the mill.",
            "Where are you? Get on to the cedars.",
        ] {
            let asked = Asked::of(text);
            assert!(asked.is_asking && !asked.is_only_asking, "{text}");
        }
        assert!(
            ["Report to Gen. Thomas.", "When Cole attacks, move.", ""]
                .iter()
                .all(|text| !Asked::of(text).is_asking)
        );
    }
}
