//! What becomes of each of a writer's lines. Every line has one fate, and one that fits no other is `Unread`.

use std::sync::LazyLock;

use adjutant_rules::state::dispatch::Kind;
use regex::Regex;

use super::{
    commands, courtesy,
    heading::{self, Typed},
    line::{Line, RULE, Source},
    orders::Request,
    passed_on::{self, SLIP_TITLE},
    pattern, prose,
};

/// How far ahead a signature, or a paragraph, is followed.
const MOST_LINES_AHEAD: usize = 12;

static POSTSCRIPT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^p\.? ?s\b"));

#[derive(Clone, Debug)]
pub enum Fate {
    Opens(Request),
    /// A further line of the heading that opened a dispatch.
    Heading,
    /// It is part of the request last opened.
    Continues,
    Courtesy,
    /// It is blank, or a rule.
    Layout,
    /// He quotes it from the mail that he answers.
    Quotation,
    Unread,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Outside,
    /// Under a heading, before any text.
    Awaiting,
    Dispatch,
    Question,
    Steps,
    Route,
    Signature,
    /// Straight under "--".
    Delimiter,
    /// In the paragraph that a name began there.
    Delimited,
}

#[derive(Default)]
struct Judge<'a> {
    place: Place,
    /// The heading of the last dispatch.
    heading: Typed,
    /// The last line that was not blank.
    previous: &'a str,
    is_in_paragraph: bool,
    /// The last line was unread.
    is_handing_back: bool,
    /// How many further lines share a fate with the one before them.
    settled: Option<(usize, Fate)>,
}

pub fn of(lines: &[Line]) -> Vec<(&str, Fate)> {
    let typed: Vec<&str> = lines
        .iter()
        .map(|line| if line.source == Source::Typed { line.text.as_str() } else { ">" })
        .collect();
    let mut judge = Judge::default();
    let judged = lines.iter().enumerate().map(|(at, line)| {
        let fate = judge.fate(line.source, &typed[at..]);
        judge.is_handing_back = matches!(fate, Fate::Unread);
        judge.is_in_paragraph = !line.text.is_empty();
        judge.previous = if judge.is_in_paragraph { &line.text } else { judge.previous };
        (line.text.as_str(), fate)
    });
    judged.collect()
}

impl Judge<'_> {
    /// Of the first of these lines.
    fn fate(&mut self, source: Source, lines: &[&str]) -> Fate {
        if let Some((left @ 1.., fate)) = &mut self.settled {
            *left -= 1;
            return fate.clone();
        }
        let is_in_dispatch = matches!(self.place, Place::Awaiting | Place::Dispatch);
        let is_in_message = is_in_dispatch && self.heading.kind == Kind::Message;
        match source {
            Source::Typed => self.of_heading(lines).unwrap_or_else(|| self.of_line(lines)),
            Source::PassedOn if is_in_dispatch => self.text(),
            Source::Cited | Source::Interleaved if is_in_message => self.text(),
            Source::Cited if is_in_dispatch || self.is_handing_back => self.go(Place::Outside, Fate::Unread),
            Source::OtherMail => self.go(Place::Outside, Fate::Unread),
            Source::PassedOn | Source::Cited | Source::Interleaved => {
                self.go(Place::Outside, Fate::Quotation)
            }
        }
    }

    fn go(&mut self, place: Place, fate: Fate) -> Fate {
        self.place = place;
        fate
    }

    fn text(&mut self) -> Fate {
        self.go(if self.place == Place::Awaiting { Place::Dispatch } else { self.place }, Fate::Continues)
    }

    fn of_heading(&mut self, lines: &[&str]) -> Option<Fate> {
        // Under the title that the server gives it, a dispatch is never a new one.
        let title = usize::from(SLIP_TITLE.is_match(lines[0]));
        let (mut typed, taken) = Typed::heading(&lines[title..], !self.is_in_paragraph)?;
        let is_in_dispatch = matches!(self.place, Place::Awaiting | Place::Dispatch);
        let (first, rest) =
            if is_in_dispatch && passed_on::is_news(&self.heading, self.previous, &typed, title > 0) {
                (self.text(), Fate::Continues)
            } else if title > 0 {
                (self.go(Place::Outside, Fate::Unread), Fate::Unread)
            } else {
                typed.runs_on = is_in_dispatch.then(|| lines[..taken].join("\n"));
                // The report's blank order, left blank, awaits no text.
                let is_addressed = typed.to.as_ref().is_some_and(|to| !to.is_empty());
                self.place =
                    if is_addressed && typed.text.is_empty() { Place::Awaiting } else { Place::Dispatch };
                self.heading = typed.clone();
                (Fate::Opens(Request::Dispatch(typed)), Fate::Heading)
            };
        self.settled = Some((title + taken - 1, rest));
        Some(first)
    }

    fn of_line(&mut self, lines: &[&str]) -> Fate {
        let line = lines[0];
        match self.place {
            Place::Awaiting | Place::Dispatch | Place::Question if line.is_empty() => Fate::Continues,
            Place::Steps | Place::Route if line.is_empty() => self.go(Place::Outside, Fate::Layout),
            Place::Delimited if line.is_empty() => self.go(Place::Signature, Fate::Layout),
            _ if line.is_empty() => Fate::Layout,
            // A rule under the heading only sets it off from the text.
            Place::Awaiting if RULE.is_match(line) => Fate::Layout,
            _ if line == "--" => self.go(Place::Delimiter, Fate::Layout),
            _ if RULE.is_match(line) => self.go(Place::Outside, Fate::Layout),
            _ => (self.of_command(line))
                .or_else(|| self.of_closing(lines))
                .unwrap_or_else(|| self.of_words(line, lines.get(1).unwrap_or(&""))),
        }
    }

    fn of_command(&mut self, line: &str) -> Option<Fate> {
        let is_blank = self.heading.to.as_deref() == Some("") && heading::header(self.previous).is_some();
        let is_in_text =
            matches!(self.place, Place::Awaiting | Place::Dispatch | Place::Question) && !is_blank;
        let request = commands::read(line, is_in_text).filter(|_| !line.starts_with('>'))?;
        // "Done" can be all of a message, but not all of an order.
        if self.place == Place::Awaiting && (request != Request::Done || self.heading.kind == Kind::Message) {
            return None;
        }
        self.place = match request {
            Request::Question(_) => Place::Question,
            Request::Steps { .. } => Place::Steps,
            Request::Route(_) => Place::Route,
            _ => Place::Outside,
        };
        Some(Fate::Opens(request))
    }

    /// A footer or a farewell ends a dispatch only if no more of it follows.
    fn of_closing(&mut self, lines: &[&str]) -> Option<Fate> {
        let ends_text =
            |line: &str| RULE.is_match(line) || POSTSCRIPT.is_match(line) || commands::stands_alone(line);
        let starts_paragraph = !self.is_in_paragraph && self.place != Place::Awaiting;
        if starts_paragraph {
            let paragraph = lines.iter().take(MOST_LINES_AHEAD).take_while(|line| !line.is_empty());
            let paragraph: Vec<&str> = paragraph.copied().collect();
            if courtesy::is_notice(&paragraph.join(" ")) && !paragraph.iter().any(|line| ends_text(line)) {
                self.settled = Some((paragraph.len() - 1, Fate::Courtesy));
                return Some(self.go(Place::Signature, Fate::Courtesy));
            }
        }
        let closes = courtesy::is_footer(lines[0]) || starts_paragraph && courtesy::is_sign_off(lines[0]);
        let mut after = lines[1..].iter().take(MOST_LINES_AHEAD).take_while(|line| !ends_text(line));
        (closes && after.all(|line| courtesy::is_part_of_signature(line) || courtesy::is_notice(line)))
            .then(|| self.go(Place::Signature, Fate::Courtesy))
    }

    fn of_words(&mut self, line: &str, next: &str) -> Fate {
        let is_afterthought = || POSTSCRIPT.is_match(line) || prose::sounds_like_an_order(line);
        match self.place {
            Place::Awaiting | Place::Dispatch | Place::Question | Place::Steps => self.text(),
            Place::Route if commands::gives_more_stops(line) => Fate::Continues,
            _ if line.starts_with('>') || POSTSCRIPT.is_match(line) => self.go(Place::Outside, Fate::Unread),
            Place::Delimiter if courtesy::is_part_of_signature(line) => {
                self.go(Place::Delimited, Fate::Courtesy)
            }
            Place::Delimited if !is_afterthought() => Fate::Courtesy,
            Place::Signature | Place::Delimited if courtesy::is_part_of_signature(line) => Fate::Courtesy,
            _ if courtesy::is_sign_off(line) || courtesy::is_farewell(line, next) => {
                self.go(Place::Signature, Fate::Courtesy)
            }
            _ if courtesy::is_plain(line) => self.go(Place::Outside, Fate::Courtesy),
            _ => self.go(Place::Outside, Fate::Unread),
        }
    }
}
