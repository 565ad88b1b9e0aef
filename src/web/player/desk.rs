//! The one page on which a player plays his turn.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_rules::{
    model::{map::Map, text},
    orders::writing::couriers_left,
    state::{
        dispatch::{Dispatch, Kind, Origin},
        knowledge::Friend,
    },
};
use askama::Template;
use axum::extract::Path;

use super::{SeatPath, conduct::Panel, papers::Card};
use crate::{
    app::{Error, PlayedOn, Question, Today},
    report::{
        Correspondence, Desk, DispatchCard, Report, Viewer,
        map::{Chart, Drawing},
        player::route,
        wording::Worded,
    },
    schedule::zones,
    web::{
        compose::{Start, store_dispatches},
        page::{Choice, Done, Form, Frame, Page, Posted, Visitor, show},
        steps::Steps,
    },
};

#[derive(Template)]
#[template(path = "player/desk.html")]
struct DeskPage<'a> {
    frame: Frame,
    desk: &'a Desk,
    papers: &'a Correspondence,
    path: String,
    report: Report,
    news: Vec<Card>,
    written: Vec<&'a Dispatch>,
    start: Start,
    steps: Steps,
    addressees: Vec<Choice>,
    couriers_left: u32,
    route: Vec<String>,
    conduct: Panel,
    command: Vec<Subordinate<'a>>,
    drawing: Drawing<'a>,
    landmarks: Vec<Choice>,
    questions: Vec<Question>,
    proposed_end: Option<String>,
}

/// One of his officers, with the last order that he gave him.
struct Subordinate<'a> {
    friend: &'a Friend,
    order: Option<DispatchCard>,
}

impl DeskPage<'_> {
    fn slip(&self, dispatch: &Dispatch) -> DispatchCard {
        DispatchCard::sent(dispatch, self.desk.view.now)
    }

    fn steps_of(&self, dispatch: &Dispatch) -> Option<String> {
        self.desk.steps(Some(dispatch.kind), dispatch.intent.as_ref())
    }

    fn unsent(&self) -> impl Iterator<Item = (&'static str, &Dispatch)> {
        let cancelled =
            self.papers.cancelled.iter().map(|dispatch| ("Cancelled by your later order", dispatch));
        cancelled.chain(
            self.papers
                .shelved
                .iter()
                .map(|dispatch| ("Shelved when the game was rewound or the seat changed hands", dispatch)),
        )
    }

    fn chart_mode(&self) -> &'static str {
        if self.desk.may_write() { "write" } else { "view" }
    }

    fn has_recent_question(&self) -> bool {
        self.questions
            .first()
            .is_some_and(|question| question.answer.is_none() || question.turn + 1 >= self.desk.view.now.turn)
    }

    fn said_on_last_ride(&self) -> impl Iterator<Item = &Dispatch> {
        self.papers.sent.iter().filter(|dispatch| {
            dispatch.origin == Origin::Route && dispatch.turn + 1 == self.desk.view.now.turn
        })
    }

    fn is_done(&self) -> bool {
        self.desk.holder.as_ref().is_some_and(|holder| holder.done)
    }
}

pub async fn show_desk(visitor: Visitor, Path((game, force)): SeatPath, query: Form) -> Page {
    let named: Vec<_> =
        ["edit", "confirms", "copy"].into_iter().filter_map(|name| query.filled(name)).collect();
    let Today { desk, papers, legs, underlay, questions, proposed_end } =
        visitor.app.play.desk_today(&visitor.caller, &game, &force, &named).await?;
    let (desk, papers, view) = (&desk, &papers, &desk.view);
    let start = Start::from_query(&query, papers);
    let chart = Chart::of_desk(desk).with_route(&legs);

    show(&DeskPage {
        drawing: Drawing::whole(&desk.map, &chart).over(underlay),
        landmarks: landmarks(&desk.map),
        questions,
        proposed_end,
        frame: super::frame(&visitor, desk, "Desk"),
        desk,
        papers,
        path: desk.path(),
        report: Report::of(desk),
        news: desk.news.iter().map(|delivery| Card::received(delivery, desk, papers)).collect(),
        written: papers.sent.iter().filter(|dispatch| dispatch.turn == view.now.turn).collect(),
        addressees: super::addressees(view),
        couriers_left: couriers_left(view, view.now, &papers.sent),
        steps: if desk.is_built_in { start.steps(view, &desk.map, false) } else { Steps::default() },
        start,
        route: route::in_words(desk, &papers.route, &legs),
        conduct: Panel::of(desk, &papers.conduct),
        command: command(desk, papers),
    })
}

fn landmarks(map: &Map) -> Vec<Choice> {
    let names = map
        .landmarks
        .iter()
        .map(|landmark| &landmark.name)
        .chain(map.roads.iter().flat_map(|road| &road.name));
    names.collect::<BTreeSet<_>>().into_iter().map(|name| Choice::new(name, name)).collect()
}

/// Those directly under him, and any further down whom he has given an order.
fn command<'a>(desk: &'a Desk, papers: &Correspondence) -> Vec<Subordinate<'a>> {
    let view = &desk.view;
    let orders = papers.sent.iter().filter(|dispatch| dispatch.kind == Kind::Order);
    let last_orders: BTreeMap<_, _> = orders.map(|order| (&order.to, order)).collect();
    let subordinate = |friend: &'a Friend| {
        let order = last_orders.get(&friend.id);
        let is_listed = order.is_some() && super::is_under_him(view, friend)
            || friend.commander.as_ref() == Some(&view.own.id);
        is_listed
            .then(|| Subordinate { friend, order: order.map(|order| DispatchCard::sent(order, view.now)) })
    };
    view.friends.iter().filter_map(subordinate).collect()
}

pub async fn write(visitor: Visitor, Path((game, force)): SeatPath, form: Form) -> Posted {
    let notice = store_dispatches(&visitor, &game, &force, &form, false).await?;
    Ok(Done::to(format!("/games/{game}/forces/{force}#written"), notice))
}

pub async fn withdraw(visitor: Visitor, Path((game, force)): SeatPath, form: Form) -> Posted {
    visitor.app.play.withdraw(&visitor.caller, &game, &form.text("dispatch").into(), false).await?;
    Ok(Done::to(format!("/games/{game}/forces/{force}#written"), "The dispatch is withdrawn."))
}

pub async fn set_done(visitor: Visitor, Path((game, force)): SeatPath, form: Form) -> Posted {
    let done = !form.has("undo");
    visitor.app.play.set_done(&visitor.caller, &game, &force, form.turn()?, done).await?;
    Ok(match visitor.app.turns.play_on_alone(&visitor.caller, &game).await? {
        PlayedOn::Yes => {
            Done::to(format!("/games/{game}/forces/{force}"), "The turn is played. Here is your new report.")
        }
        PlayedOn::WaitsForMail => Done::back(
            "You are done with this turn. The server cannot read its mailbox, which may hold an order of yours, \
             and will play the turn as soon as it can.",
        ),
        PlayedOn::No => {
            Done::back(if done { "You are done with this turn." } else { "You are writing again." })
        }
    })
}

pub async fn ask(visitor: Visitor, Path((game, force)): SeatPath, form: Form) -> Posted {
    visitor.app.play.ask(&visitor.caller, &game, &force, form.text("text")).await?;
    Ok(Done::back("Your question has gone to the moderator."))
}

pub async fn set_zone(visitor: Visitor, Path((game, force)): SeatPath, form: Form) -> Posted {
    let Some(place) = form.place_for_zone() else { return Ok(Done::unchanged()) };
    let zone = (!place.is_empty()).then(|| zones::find(place)).transpose().map_err(Error::invalid)?;
    visitor.app.play.set_time_zone(&visitor.caller, &game, &force, zone).await?;
    let whose = zone.map_or("the game's own".to_owned(), zones::city);
    Ok(Done::back(format!("Deadlines are now given in {whose} time, here and in your mail.")))
}
