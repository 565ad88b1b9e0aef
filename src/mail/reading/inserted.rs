//! Words typed into the quotation, or under one that has no marks. They are never acted on, but he is told.

use super::{
    commands, courtesy,
    fates::RULE,
    heading::{self, Typed},
    lead_in::unmarked,
    passed_on::SLIP_TITLE,
    pictures, prose,
};

/// Each is looked for in the mail that he quotes.
const MOST_COMPARED: usize = 1000;
/// A paragraph that is longer, and gives no order, is an employer's notice.
const MOST_AFTERTHOUGHT_BYTES: usize = 200;
/// From the title of the report's foot to its blank order.
const MOST_FOOT_LINES: usize = 40;

#[derive(Clone, Debug)]
pub struct Inserted {
    words: String,
    sign: Sign,
}

/// Why the words may be his.
#[derive(Clone, Debug)]
enum Sign {
    /// They come after the report's last line.
    Beneath,
    /// They are a dispatch without the title that the server gives to each.
    Heading { from: Option<String> },
    /// They sound like an order, as much in a report does.
    Sound,
}

impl Inserted {
    pub(super) fn is_doubtful(&self) -> bool {
        matches!(self.sign, Sign::Sound)
    }

    pub(super) fn his_own(
        all: Vec<Self>,
        quoted: Option<&str>,
        is_from_him: impl Fn(&str) -> bool,
    ) -> Vec<String> {
        // Quoting changes spaces, line ends and punctuation.
        let letters = |text: &str| heading::plain(text).replace(' ', "");
        let quoted = quoted.filter(|_| !all.is_empty()).map(letters);
        let is_new = |words: &str| quoted.as_ref().map(|quoted| !quoted.contains(&letters(words)));
        let is_his = |Self { words, sign }: &Self| match sign {
            Sign::Beneath => true,
            Sign::Heading { from } => {
                from.as_deref().is_none_or(&is_from_him) && is_new(words) != Some(false)
            }
            Sign::Sound => is_new(words) == Some(true),
        };
        // What he adds is most often at the end.
        let passed_over = all.len().saturating_sub(MOST_COMPARED);
        all.into_iter().skip(passed_over).filter(is_his).map(|inserted| inserted.words).collect()
    }
}

/// Every mail to a player ends with this warning, and most then with a blank order under this title.
pub fn is_at_the_foot(line: &str) -> bool {
    line.contains("link signs you in") || is_title_of_blank(line)
}

fn is_title_of_blank(line: &str) -> bool {
    line.trim_matches(['#', '*', ' ']).eq_ignore_ascii_case("your orders")
}

pub fn find(quotation: &[&str], is_marked: bool) -> Vec<Inserted> {
    // A marked line that he typed would be rare, except in the blank order that invites it.
    let start = if is_marked {
        quotation.iter().rposition(|line| is_title_of_blank(unmarked(line)))
    } else {
        Some(0)
    };
    let quotation = &quotation[start.unwrap_or(quotation.len())..];
    let bare: Vec<String> =
        quotation.iter().map(|line| pictures::without_placeholders(unmarked(line))).collect();
    let lines: Vec<&str> = bare.iter().map(String::as_str).collect();
    let end = end_of_report(&lines);
    let (mut found, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let (taken, sign) = sign(&lines[at..], end.is_some_and(|end| at >= end));
        found.extend(sign.map(|sign| Inserted { words: lines[at..at + taken].join("\n"), sign }));
        at += taken;
    }
    found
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
        return (1, (is_command(lines[0]) || prose::is_imperative(lines[0])).then_some(Sign::Sound));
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
