//! A player's whole correspondence, and his reports as they were published.

use adjutant_rules::{
    model::{
        clock::{Moment, Turn},
        letter_kind::LetterKind,
    },
    state::dispatch::Delivery,
};
use askama::Template;
use axum::extract::Path;

use super::SeatPath;
use crate::{
    report::{Correspondence, Desk, DispatchCard, Report, search::Search},
    web::{
        map::Part,
        page::{Form, Frame, Page, Visitor, show},
    },
};

/// A slip with the ways in which it can be answered, each a label and a link.
pub struct Card {
    pub slip: DispatchCard,
    pub actions: Vec<(String, String)>,
}

impl Card {
    pub fn received(delivery: &Delivery, desk: &Desk, papers: &Correspondence) -> Self {
        let (paper, view) = (&delivery.paper, &desk.view);
        let slip = DispatchCard::received(delivery, desk);
        let answered = papers.sent.iter().find(|sent| Some(&sent.id) == paper.in_reply_to.as_ref());

        let mut actions = Vec::new();
        if let Some(writer) =
            view.addressee(&paper.from).ok().filter(|_| desk.may_write() && !delivery.captured)
        {
            let mut offer = |label: &str, query: String| {
                actions.push((label.to_owned(), format!("{}?{query}#write", desk.path())))
            };
            let kind = if view.is_under_him(writer) && paper.kind != LetterKind::Message {
                "order"
            } else {
                "message"
            };
            let reply = format!("to={}&kind={kind}&reply={}", writer.id, paper.id);
            let is_confirmed = papers
                .sent
                .iter()
                .any(|sent| sent.confirms == paper.in_reply_to && sent.turn == view.now.turn);
            if let Some(order) = answered.filter(|_| paper.kind == LetterKind::Query && !is_confirmed) {
                offer("Confirm the order", format!("confirms={}&reply={}", order.id, paper.id));
            }
            let may_answer = !papers.sent.iter().any(|sent| sent.answers.as_ref() == Some(&paper.id));
            if may_answer && view.receipts_due.iter().any(|(due, _)| *due == paper.id) {
                offer(
                    "Answer free with the receipt",
                    format!("to={}&kind=message&answers={id}&reply={id}", writer.id, id = paper.id),
                );
            }
            if let Some(then) = view.may_answer_as_of(delivery) {
                offer(&format!("Reply as of {}", then.time.clock()), format!("{reply}&as_of={}", then.turn));
            }
            offer(
                "Reply",
                if delivery.in_person && view.is_beside(writer) {
                    format!("{reply}&in_person=yes")
                } else {
                    reply
                },
            );
        }
        Self { slip, actions }
    }
}

#[derive(Template)]
#[template(path = "player/correspondence.html")]
struct CorrespondencePage {
    frame: Frame,
    search: String,
    /// Each turn's papers, newest turn first; `true` marks what he sent.
    turns: Vec<(Moment, Vec<(bool, Card)>)>,
}

pub async fn correspondence(visitor: Visitor, Path((game, force)): SeatPath, query: Form) -> Page {
    let (desk, papers) = visitor.app.play.desk(&visitor.caller, &game, &force).await?;
    let received = papers
        .inbox
        .iter()
        .map(|delivery| (delivery.arrived, false, Card::received(delivery, &desk, &papers)));
    let sent = papers.sent.iter().map(|sent| {
        let mut slip = DispatchCard::sent(sent, desk.view.now);
        slip.remarks
            .extend(sent.intent.as_ref().and_then(|intent| desk.steps(Some(sent.kind), Some(intent))));
        (sent.sent, true, Card { slip, actions: Vec::new() })
    });

    let search = query.text("search").to_owned();
    let wanted = Search::of(&search);
    let mut turns = std::collections::BTreeMap::<Moment, Vec<(bool, Card)>>::new();
    for (moment, is_sent, card) in sent.chain(received) {
        let DispatchCard { title, sent, to, from, text, .. } = &card.slip;
        if wanted.finds(&format!("{title} {sent} {to} {from} {text}")) {
            turns.entry(moment).or_default().push((is_sent, card));
        }
    }
    show(&CorrespondencePage {
        frame: super::frame(&visitor, &desk, "Correspondence"),
        search,
        turns: turns.into_iter().rev().collect(),
    })
}

#[derive(Template)]
#[template(path = "player/report.html")]
struct ReportPage {
    frame: Frame,
    report: Option<Report>,
    turns: Vec<Turn>,
}

pub async fn report(visitor: Visitor, Path((game, force)): SeatPath, query: Form) -> Page {
    if let Some(part) = Part::asked(&query) {
        let (map, scene) = visitor
            .app
            .play
            .map_of_report(&visitor.caller, &game, &force, query.number("turn", "Turn")?)
            .await?;
        return part.of_game(&visitor, &game, &map, &scene).await;
    }
    let (desk, report, turns) =
        visitor.app.play.report(&visitor.caller, &game, &force, query.number("turn", "Turn")?).await?;
    show(&ReportPage { frame: super::frame(&visitor, &desk, "Reports"), report, turns })
}
