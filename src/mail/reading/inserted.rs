//! Words typed into the quotation, or under one that has no marks. They are never acted on, but he is told.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    Answered, commands, courtesy, heading, heading::Typed, lead_in::unmarked, line::RULE,
    passed_on::SLIP_TITLE, pattern, pictures, prose,
};
use crate::report::mails::TOP_LINE;

/// Each is looked for in the mail that he quotes.
const MOST_COMPARED: usize = 2000;
/// A paragraph that is longer, and gives no order, is an employer's notice.
const MOST_AFTERTHOUGHT_BYTES: usize = 200;
/// From the title of the report's foot to its blank order.
const MOST_FOOT_LINES: usize = 40;

/// What a mail provider puts over a stranger's mail.
static WARNING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\be-?mail|\bcourriel|\bsender\b|\bextern|\bspam\b|\bphishing"));

#[derive(Clone, Debug)]
pub struct Inserted {
    words: String,
    sign: Sign,
}

/// Why the words may be his.
#[derive(Clone, Debug)]
enum Sign {
    /// They come between a mail program's introduction and the report's first line.
    Above,
    /// They come after the report's last line.
    Beneath,
    /// They are a dispatch without the title that the server gives to each.
    Heading { from: Option<String> },
    /// They sound like an order, as much in a report does.
    Sound,
    /// Nothing sets them apart from the lines around them.
    Place,
}

impl Inserted {
    pub(super) fn is_doubtful(&self) -> bool {
        matches!(self.sign, Sign::Above | Sign::Sound | Sign::Place)
    }

    pub(super) fn his_own(
        all: &[Self],
        answered: Option<Answered<'_>>,
        is_from_him: impl Fn(&str) -> bool,
    ) -> Vec<String> {
        // What he adds is most often at the end.
        let all = &all[all.len().saturating_sub(MOST_COMPARED)..];
        let pieces: Vec<&str> = all.iter().map(|inserted| inserted.words.as_str()).collect();
        let new = answered.filter(|_| !all.is_empty()).map(|sent| sent.lacks(&pieces)).unwrap_or_default();
        // A quotation that is mostly strange is of some other mail.
        let is_a_copy = new.iter().filter(|&&is_new| !is_new).count() * 2 >= new.len();
        let first_known = new.iter().position(|&is_new| !is_new).unwrap_or(0);
        let last_known = new.iter().rposition(|&is_new| !is_new).unwrap_or(0);
        let is_his = |&(at, Self { sign, .. }): &(usize, &Self)| match (sign, new.get(at)) {
            (Sign::Beneath, _) | (Sign::Above, None | Some(true)) => true,
            (_, Some(false)) | (Sign::Sound | Sign::Place, None) => false,
            (Sign::Heading { from }, _) => from.as_deref().is_none_or(&is_from_him),
            (Sign::Sound, _) => is_a_copy,
            // Around the copy may be the rest of a header, or his signature.
            (Sign::Place, _) => is_a_copy && (first_known..last_known).contains(&at),
        };
        all.iter().enumerate().filter(is_his).map(|(_, inserted)| inserted.words.clone()).collect()
    }
}

/// Every mail to a player ends with this warning, and most then with a blank order under this title.
pub fn is_at_the_foot(line: &str) -> bool {
    line.contains("link signs you in") || is_title_of_blank(line)
}

fn is_title_of_blank(line: &str) -> bool {
    line.trim_matches(['#', '*', ' ']).eq_ignore_ascii_case("your orders")
}

fn bare(quotation: &[&str]) -> Vec<String> {
    quotation.iter().map(|line| pictures::without_placeholders(unmarked(line))).collect()
}

/// In the lines from the end of a mail program's introduction to the report's first line.
pub fn above(quotation: &[&str]) -> Vec<Inserted> {
    let lines = bare(quotation);
    let is_his = |(place, paragraph): &(usize, &[String])| {
        let words = paragraph.join(" ");
        let is_rest_of_subject = *place == 0 && !quotation.first().is_some_and(|line| line.starts_with('>'));
        paragraph.iter().any(|line| line.starts_with("To:") && !line.contains('@'))
            || words.contains(char::is_alphanumeric)
                && !WARNING.is_match(&words)
                && (!is_rest_of_subject || prose::is_imperative(&words))
    };
    let his = lines.split(String::is_empty).enumerate().filter(is_his);
    his.map(|(_, paragraph)| Inserted { words: paragraph.join("\n"), sign: Sign::Above }).collect()
}

pub fn find(quotation: &[&str], is_marked: bool) -> Vec<Inserted> {
    let bare = bare(quotation);
    let lines: Vec<&str> = bare.iter().map(String::as_str).collect();
    let end = end_of_report(&lines);
    let older = (1..lines.len()).find(|&at| lines[at].contains(TOP_LINE));
    let end_of_newest = older.and_then(|older| end_of_report(&lines[..older]));
    // Only a comparison can show that a marked line is his, except in the blank order that invites him.
    let invited = if is_marked { lines.iter().rposition(|line| is_title_of_blank(line)) } else { Some(0) };
    let (mut found, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let is_beneath = end.is_some_and(|end| at >= end);
        let is_invited = invited.is_some_and(|start| at >= start);
        let (taken, sign) = if is_invited || is_beneath { sign(&lines[at..], is_beneath) } else { (1, None) };
        let taken_lines = &lines[at..at + taken];
        match sign {
            _ if !is_beneath && end_of_newest.is_some_and(|end| at >= end) => {}
            Some(sign) => found.push(Inserted { words: taken_lines.join("\n"), sign }),
            None if is_beneath => {}
            None => found.extend(taken_lines.iter().filter_map(|line| within(line))),
        }
        at += taken;
    }
    found
}

/// A line that should be the server's.
fn within(line: &str) -> Option<Inserted> {
    let is_an_order = || commands::read(line, false).is_some() || prose::is_imperative(line);
    (!line.is_empty()).then(|| Inserted {
        words: line.to_owned(),
        sign: if is_an_order() { Sign::Sound } else { Sign::Place },
    })
}

/// The place after the last line that the server wrote.
fn end_of_report(lines: &[&str]) -> Option<usize> {
    let foot = lines.iter().rposition(|line| is_at_the_foot(line))?;
    let mut after = (foot..lines.len()).take(MOST_FOOT_LINES);
    if is_title_of_blank(lines[foot]) {
        after.find_map(|at| Some(at + Typed::heading(&lines[at..], false)?.1))
    } else if after.clone().any(|at| lines[at].contains("Reply to this mail")) {
        None
    } else {
        after.find(|&at| lines[at].is_empty())
    }
}

/// How many of these lines go together, and why they may be his.
fn sign(lines: &[&str], is_beneath: bool) -> (usize, Option<Sign>) {
    let paragraph_from = |start: usize| {
        let blank = lines[start..].iter().take_while(|line| line.is_empty()).count();
        let is_text = |line: &&&str| !line.is_empty() && heading::header(line).is_none();
        start + blank + lines[start + blank..].iter().take_while(is_text).count()
    };
    let title = usize::from(SLIP_TITLE.is_match(lines[0]));
    if let Some((typed, taken)) = Typed::heading(&lines[title..], false) {
        let end = paragraph_from(title + taken);
        let has_text = lines[title + taken..end].iter().any(|line| !courtesy::is_plain(line));
        return match typed.to.as_deref() {
            _ if title > 0 => (end, None),
            // The blank under words spoken to him comes with its name filled in.
            Some(to) if !to.is_empty() && (has_text || !typed.in_person) => {
                (end, Some(Sign::Heading { from: typed.from.filter(|from| !from.is_empty()) }))
            }
            _ => (taken, None),
        };
    }
    let is_command = |line: &str| commands::read(line, false).is_some();
    if !is_beneath || lines[0].is_empty() {
        return (1, None);
    }
    let paragraph = &lines[..paragraph_from(0).max(1)];
    let words = paragraph.join(" ");
    let is_courtesy =
        |line: &&str| !is_command(line) && (RULE.is_match(line) || courtesy::is_part_of_signature(line));
    let is_his = prose::is_imperative(&words)
        || words.len() <= MOST_AFTERTHOUGHT_BYTES
            && paragraph[0] != "--"
            && !paragraph.iter().all(is_courtesy);
    (paragraph.len(), (is_his && !courtesy::is_notice(&words)).then_some(Sign::Beneath))
}
