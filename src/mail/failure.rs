//! Why a mail was not sent, and whose fault a refusal is.

use std::sync::LazyLock;

use regex::Regex;

/// Each has the server's own words.
#[derive(Debug, PartialEq)]
pub enum Failure {
    /// This mail may go through later.
    Temporary(String),
    /// This mail never will.
    Permanent(String),
    /// It is refused for good, in words that do not say whose fault that is.
    Unexplained(String),
    /// It is refused in words that blame the sender.
    Sender(String),
    /// The sender is refused before any recipient is named.
    SenderAlone(String),
    /// The login is refused, or its quota is spent. Asking often would make that worse.
    Account(String),
    /// The server cannot be reached, so no mail can go for now.
    Unreachable(String),
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns of refusals are fixed and tested")
}

static ACCOUNT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r" 5\.(4\.5|7\.(8|9|26|30)) |(sending|submission|daily|hourly|rate) (quota|limit)")
});
static SENDER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r" 5\.(1\.[78]|2\.252|7\.(23|25|27|60)) | (sender|spf|dkim|dmarc|send as|mail from|client host) ",
        r"| from (address|header|field|domain)|not verified|unverified|authenticat",
        r"| relay(ing)? .*(denied|disallowed|not permitted|not allowed)| to relay ",
    ))
});
static RECIPIENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r" 5\.(1\.([1236]|10)|2\.[123]|3\.4) |(unknown|no such|invalid) (user|recipient|mailbox)",
        r"|(user|recipient) (unknown|not found)|mailbox (is )?full|unroute?able|too (big|large)",
    ))
});

/// In lower case, without the punctuation around them.
fn words_of(answer: &str) -> Vec<String> {
    answer
        .split(|c: char| c.is_whitespace() || "<>()[]:;,".contains(c))
        .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase())
        .filter(|word| !word.is_empty())
        .collect()
}

impl Failure {
    /// The answer to a step of sending one mail. Many servers judge the sender only once they have the
    /// recipient or the text, so the step says nothing of whose fault it is.
    pub(super) fn of_answer(code: Option<u16>, answer: String, from: &str, to: &str) -> Self {
        let (addresses, words): (Vec<_>, Vec<_>) =
            words_of(&answer).into_iter().partition(|word| word.contains('@'));
        let names = |address: &str| addresses.contains(&address.to_lowercase());
        let words = format!(" {} ", words.join(" "));
        match code {
            None | Some(..500) => Self::Temporary(answer),
            Some(530 | 534 | 535 | 538) => Self::Account(answer),
            _ if ACCOUNT.is_match(&words) => Self::Account(answer),
            _ if SENDER.is_match(&words) || names(from) && !names(to) => Self::Sender(answer),
            _ if RECIPIENT.is_match(&words) => Self::Permanent(answer),
            _ => Self::Unexplained(answer),
        }
    }

    pub fn words(&self) -> &str {
        let (Self::Temporary(words)
        | Self::Permanent(words)
        | Self::Unexplained(words)
        | Self::Sender(words)
        | Self::SenderAlone(words)
        | Self::Account(words)
        | Self::Unreachable(words)) = self;
        words
    }

    /// What is the same in one refusal of two mails: its plain words, without addresses, hosts and queue numbers.
    pub fn gist(&self) -> String {
        let mut words = words_of(self.words());
        words.retain(|word| word.chars().all(char::is_alphabetic));
        words.join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(answer: &str) -> Failure {
        Failure::of_answer(answer[..3].parse().ok(), answer.to_owned(), "games@club.test", "sender@home.test")
    }

    #[test]
    fn a_refusal_of_the_sender_is_told_from_one_of_the_recipient() {
        type Kind = fn(String) -> Failure;
        let cases: [(Kind, &str); 15] = [
            (Failure::Temporary, "451 4.3.0 try later"),
            (Failure::Permanent, "550 5.1.1 no such user at 15.4.52.1"),
            (Failure::Permanent, "550 <sender@home.test>: User unknown in relay recipient table"),
            (Failure::Permanent, "552 5.3.4 Message size exceeds fixed limit"),
            (Failure::Account, "530 "),
            (Failure::Account, "535 "),
            (Failure::Account, "550 5.4.5 Daily quota"),
            (Failure::Account, "550 5.7.26 no SPF"),
            (Failure::Account, "550 5.7.30 no"),
            (Failure::Sender, "553 5.7.1 <games@club.test>: Sender address rejected: not owned by user"),
            (Failure::Sender, "554 Message rejected: Email address is not verified."),
            (Failure::Sender, "553 Relaying disallowed"),
            (Failure::Sender, "550 5.1.1 <Games@club.test> ist hier unbekannt"),
            (Failure::Sender, "554 5.7.1 <sender@home.test>: Relay access denied"),
            (Failure::Unexplained, "550 5.1.0 Requested action not taken: mailbox unavailable"),
        ];
        for (kind, answer) in cases {
            assert_eq!(read(answer), kind(answer.to_owned()));
        }
    }

    #[test]
    fn one_refusal_has_one_gist_whomever_it_names() {
        let gist = |answer| read(answer).gist();
        assert_eq!(
            gist("554 <a@b.test>: Not today (4F2A1) b.test"),
            gist("554 <c@d.test>: Not today (77B0C) d.test")
        );
        assert_ne!(gist("554 Not today"), gist("554 Never"));
    }
}
