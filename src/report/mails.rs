//! Every mail that the server writes, as text and as HTML.

use askama::Template;

use serde::{Deserialize, Serialize};

use super::{Desk, Heading, Note, Report, Slip, chart::Chart};
use crate::{
    game::{clock::Turn, dispatch::Delivery, text},
    secret,
};

/// The name by which a report's HTML refers to its map.
pub const MAP_PICTURE: &str = "map";
/// Many mailboxes refuse a mail much larger than this, and the report would be lost with it.
const MOST_PICTURE_BYTES: usize = 10 * 1024 * 1024;
pub const SIGN_IN_SUBJECT: &str = "Your link to sign in to Adjutant";

/// One mail to one recipient, as it waits in the outbox.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mail {
    pub to: String,
    pub subject: String,
    pub text: String,
    pub html: String,
    /// A random word in both bodies, where the sign-in link goes as the mail is sent.
    pub link_slot: String,
    /// The page to which that link leads.
    pub destination: String,
    pub report_turn: Option<Turn>,
    /// Drawn as the mail is sent, so that publishing does not wait for it.
    pub chart: Option<Chart>,
    /// The ids of the notes' pictures that it shows.
    pub pictures: Vec<String>,
}

#[derive(Default)]
struct Body {
    heading: String,
    lead: Vec<String>,
    sections: Vec<Section>,
    closing: Vec<String>,
    link_label: &'static str,
    chart: Option<Chart>,
}

#[derive(Default)]
struct Section {
    title: &'static str,
    paragraphs: Vec<String>,
    slips: Vec<Slip>,
    pictures: Vec<String>,
}

#[derive(Template)]
#[template(path = "mail/body.txt")]
struct Text<'a> {
    body: &'a Body,
    link: &'a str,
}

#[derive(Template)]
#[template(path = "mail/body.html")]
struct Html<'a> {
    body: &'a Body,
    link: &'a str,
}

impl Body {
    fn mail(&self, to: &str, subject: String, destination: String) -> askama::Result<Mail> {
        let link_slot = secret::token();
        let (text, html) = (
            Text { body: self, link: &link_slot }.render()?,
            Html { body: self, link: &link_slot }.render()?,
        );
        let pictures = self.sections.iter().flat_map(|section| section.pictures.clone()).collect();
        Ok(Mail {
            to: to.to_owned(),
            subject,
            text,
            html,
            link_slot,
            destination,
            report_turn: None,
            chart: self.chart.clone(),
            pictures,
        })
    }

    /// The recipient comes from the desk, so a mail cannot go to any but the officer whose view made it.
    fn mail_to_holder(mut self, desk: &Desk, subject: &str) -> askama::Result<Option<Mail>> {
        self.link_label = "Open your desk";
        self.closing.push(desk.heading.status());
        let subject = format!("{}: {subject}", desk.heading.name);
        desk.holder.as_ref().map(|holder| self.mail(&holder.email, subject, desk.path())).transpose()
    }
}

fn situation(mut paragraphs: Vec<String>, notes: Vec<Note>) -> Section {
    let (mut pictures, mut room, mut left_out) = (Vec::new(), MOST_PICTURE_BYTES, 0);
    for note in notes {
        paragraphs.extend(Some(note.text).filter(|text| !text.is_empty()));
        for picture in note.pictures {
            if picture.size <= room {
                room -= picture.size;
                pictures.push(picture.id);
            } else {
                left_out += 1;
            }
        }
    }
    paragraphs.extend((left_out > 0).then(|| {
        format!("Too large to mail, and waiting on your desk: {}.", text::count(left_out, "picture"))
    }));
    Section { title: "Situation", paragraphs, slips: Vec::new(), pictures }
}

fn report_body(desk: &Desk, report: Report) -> Body {
    let now = report.now;
    let nothing = report.slips.is_empty().then(|| "Nothing has reached you.".to_owned());
    let sections = [
        Section { title: "Briefing", paragraphs: report.briefings, ..Section::default() },
        situation(report.situation, report.notes),
        Section {
            title: "Dispatches",
            paragraphs: nothing.into_iter().collect(),
            slips: report.slips,
            pictures: Vec::new(),
        },
    ];
    Body {
        heading: format!(
            "{}, {}, {} (turn {})",
            desk.heading.name,
            now.time.clock(),
            now.time.date(),
            now.turn
        ),
        lead: vec![format!("Report for {}.", report.officer)],
        sections: sections
            .into_iter()
            .filter(|section| !section.paragraphs.is_empty() || !section.slips.is_empty())
            .collect(),
        closing: vec![format!("You have {} this turn.", text::count(desk.view.allowance, "courier"))],
        link_label: "",
        chart: Some(Chart::of_desk(desk)),
    }
}

pub fn report(desk: &Desk) -> askama::Result<Option<Mail>> {
    let now = desk.view.now;
    let subject = format!("report for {}, turn {} ({})", desk.view.own.name, now.turn, now.time.clock());
    let mail = report_body(desk, Report::of(desk)).mail_to_holder(desk, &subject)?;
    Ok(mail.map(|mail| Mail { report_turn: Some(now.turn), ..mail }))
}

/// The briefing and the current report, for a player who has just been seated.
pub fn invitation(desk: &Desk) -> askama::Result<Option<Mail>> {
    let mut body = report_body(desk, Report { briefings: desk.briefings(), ..Report::of(desk) });
    body.lead = vec![
        format!("You are invited to play {}, on the {} side.", desk.officer(), desk.side.name),
        "You command by writing to your officers at your desk, which the link below opens. Each turn you will get a report like this one.".to_owned(),
    ];
    let mail = body.mail_to_holder(desk, &format!("invitation to play {}", desk.view.own.name))?;
    Ok(mail.map(|mail| Mail { report_turn: Some(desk.view.now.turn), ..mail }))
}

pub fn spoken(desk: &Desk, words: &Delivery) -> askama::Result<Option<Mail>> {
    let heading = format!("{} speaks to you", words.paper.from_name);
    let sections =
        vec![Section { title: "In person", slips: vec![Slip::received(words, desk)], ..Section::default() }];
    Body { heading: heading.clone(), sections, ..Body::default() }.mail_to_holder(desk, &heading)
}

pub fn notice(desk: &Desk, subject: &str, paragraphs: &[String]) -> askama::Result<Option<Mail>> {
    let heading = format!("{}: {subject}", desk.heading.name);
    Body { heading, lead: paragraphs.to_vec(), ..Body::default() }.mail_to_holder(desk, subject)
}

/// For a moderator or observer.
pub fn to_member(email: &str, game: &Heading, subject: &str, paragraphs: &[String]) -> askama::Result<Mail> {
    let heading = format!("{}: {subject}", game.name);
    let body = Body {
        heading: heading.clone(),
        lead: paragraphs.to_vec(),
        link_label: "Open the game",
        ..Body::default()
    };
    body.mail(email, heading, format!("/games/{}", game.id))
}

pub fn sign_in(email: &str, destination: String) -> askama::Result<Mail> {
    let lead = vec![
        "Somebody asked for a link to sign in with this address. If it was not you, there is nothing to do."
            .to_owned(),
    ];
    let body =
        Body { heading: "Sign in to Adjutant".to_owned(), lead, link_label: "Sign in", ..Body::default() };
    body.mail(email, SIGN_IN_SUBJECT.to_owned(), destination)
}
