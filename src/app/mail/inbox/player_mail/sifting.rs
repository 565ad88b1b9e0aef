//! Which of a mail's requests are to be acted on. The answer tells him of all else that he sent.

use adjutant_rules::{model::text, state::view::View};

use super::{
    doubts,
    names::{is_from, one_named},
    quoting::{quoted, shortened},
    secretary::{MOST_REQUESTS, Secretary},
};
use crate::mail::reading::{
    Answered, Written,
    orders::{Reading, Request, Typed, Unread},
};

/// Enough to show that there are many.
const MOST_UNREAD: usize = 20;

impl Secretary<'_> {
    /// `quoted` is the mail that he answers, and `hold` says why he cannot write for the open turn.
    pub(super) fn sift(
        &mut self,
        mut written: Written,
        quoted: Option<Answered<'_>>,
        hold: Option<String>,
    ) -> Vec<Request> {
        let view = &self.desk.view;
        written.hand_back_insertions(quoted, |from| is_from(view, from));
        let mut asked = written.asked;
        let names_an_officer = |line: &mut String| doubts::names_another_officer(view, line, &written.writer);
        let mut named: Vec<String> = asked.greeting.extract_if(.., names_an_officer).collect();
        named.extend(asked.signature.extract_if(.., names_an_officer));
        named.iter().for_each(|line| asked.hand_back(line));
        let Reading { requests, greeting, signature, struck, unread } = asked;
        let mut requests = with_news_rejoined(view, requests);

        let hold = hold.or((requests.len() > MOST_REQUESTS)
            .then(|| format!("It holds more than {MOST_REQUESTS} dispatches.")));
        let needs_the_turn = |request: &Request| !matches!(request, Request::Help | Request::Question(_));
        let mut reasons = Vec::new();
        if let Some(why) = hold.filter(|_| requests.is_empty() || requests.iter().any(needs_the_turn)) {
            requests.retain(|request| !needs_the_turn(request));
            reasons.push(format!("No order was placed. {why}"));
        } else if requests.is_empty() && unread.iter().all(|unread| matches!(unread, Unread::Words(_))) {
            self.answer.wants_help = true;
            // A mere "Thank you" leaves nothing to correct.
            self.was_done &= !unread.is_empty();
            reasons.push(
                "No dispatch or command was found in it. Write above the quotation, and not inside it."
                    .to_owned(),
            );
        }
        reasons.extend(merged(unread).iter().take(MOST_UNREAD).map(in_words));
        reasons.extend(doubts::run_together(view, &requests));
        self.hold(reasons);
        self.answer.left_out = shortened(&[greeting, signature].concat().join(" "));
        self.answer.struck = shortened(&struck);
        self.keep_last_route(&mut requests);
        requests
    }

    /// A route replaces the one before it, even in one mail.
    fn keep_last_route(&mut self, requests: &mut Vec<Request>) {
        let mut routes = requests.iter().filter(|request| matches!(request, Request::Route(_))).count();
        requests.retain(|request| {
            let Request::Route(stops) = request else { return true };
            routes -= 1;
            if routes > 0 {
                self.answer.refused.push(format!(
                    "The mail gives more than one route. Only the last is read, and not “{}”.",
                    text::beginning(&stops.join("; "))
                ));
            }
            routes == 0
        });
    }

    fn hold(&mut self, mut reasons: Vec<String>) {
        self.answer.held = reasons.first().cloned();
        if let Some(last) = reasons.last_mut().filter(|_| !self.visit.is_moderator()) {
            *last += if self.visit.game.is_sealed() {
                " The game is sealed, so no moderator will read your mail."
            } else {
                " The moderator has your mail."
            };
        }
        self.answer.refused.append(&mut reasons);
    }
}

/// A dispatch from another officer to him, which runs on from one of his own, is news that he passes on.
fn with_news_rejoined(view: &View, requests: Vec<Request>) -> Vec<Request> {
    let is_to_him = |typed: &Typed| {
        typed.to.as_ref().is_some_and(|to| is_from(view, to))
            && typed.from.as_ref().is_some_and(|from| !is_from(view, from) && one_named(view, from).is_ok())
    };
    let mut rejoined = Vec::new();
    for (place, request) in requests.into_iter().enumerate() {
        match (&request, rejoined.last_mut()) {
            (
                Request::Dispatch(news @ Typed { runs_on: Some(heading), .. }),
                Some(Request::Dispatch(own)),
            ) if place <= MOST_REQUESTS && is_to_him(news) => {
                own.text = format!("{}\n\n{heading}\n\n{}", own.text, news.text).trim().to_owned();
            }
            _ => rejoined.push(request),
        }
    }
    rejoined
}

/// All stray words as one, and nothing said twice.
fn merged(all: Vec<Unread>) -> Vec<Unread> {
    let (mut words, mut others) = (Vec::new(), Vec::new());
    for unread in all {
        match unread {
            Unread::Words(some) => words.push(some),
            other => others.push(other),
        }
    }
    others.dedup();
    (!words.is_empty()).then(|| Unread::Words(words.join("\n"))).into_iter().chain(others).collect()
}

fn in_words(unread: &Unread) -> String {
    match unread {
        Unread::Words(words) => {
            format!("These words are under no \"To:\" line, and were sent to nobody: {}", quoted(words))
        }
        Unread::InQuotation(words) => format!(
            "You wrote below or inside the quotation, where nothing is read: {} Copy it to the top of a new reply.",
            quoted(words)
        ),
        Unread::InDispatch(words) => format!(
            "{} was read as part of the dispatch above it, and was not obeyed. To have it obeyed, send that \
             dispatch again, with a command above its heading, or \"Cc:\" and the like straight under the heading.",
            quoted(words)
        ),
        Unread::Attachment(name) => format!(
            "The attachment “{}” was not read. Write your orders in the mail itself, or attach them as a .txt file.",
            text::beginning(name)
        ),
        Unread::Picture(name) => {
            let name =
                if name.is_empty() { String::new() } else { format!(" “{}”", text::beginning(name)) };
            format!("The picture{name} is not carried, since a courier takes only words.")
        }
        Unread::Signed => {
            "The mail is signed with S/MIME in a way that packs its words in with the signature, so they \
             were not read. Send it again unsigned, or have your mail program send signed mail as clear text."
                .to_owned()
        }
        Unread::Encrypted => {
            "The mail is encrypted, so it was not read. Send it again without encryption.".to_owned()
        }
        Unread::Rest => "The mail is too long, or encloses too much, to be read to its end.".to_owned(),
    }
}
