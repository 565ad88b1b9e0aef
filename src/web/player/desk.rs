//! The one page on which a player plays his turn.

use std::collections::BTreeSet;

use adjutant_rules::{
    model::{forces::Level, ids::ForceId, map::Map, text},
    orders::writing::couriers_left,
    state::{
        dispatch::{Dispatch, Kind, Origin},
        knowledge::Foe,
    },
};
use askama::Template;
use axum::extract::Path;

use super::{
    SeatPath, addressees,
    command::{self, Subordinate},
    conduct::Panel,
    papers::Card,
};
use crate::{
    app::{Error, PlayedOn, Question, Today},
    report::{Correspondence, Desk, DispatchCard, Report, Viewer, player::route, wording::Worded},
    schedule::zones,
    web::{
        compose::{Start, notice_of, store_dispatches},
        map::Part,
        page::{Choice, Done, Form, Frame, Page, Posted, Visitor, show, tell},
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
    /// The letter to which he is writing a reply.
    answered: Option<DispatchCard>,
    /// The dispatch that he has just withdrawn.
    withdrawn: Option<String>,
    landmarks: Vec<Choice>,
    questions: Vec<Question>,
    proposed_end: Option<String>,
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

    fn map_mode(&self) -> &'static str {
        if self.desk.may_command() { "write" } else { "view" }
    }

    /// The newest first, and each mark in a hex once.
    fn enemy(&self) -> Vec<String> {
        const MOST_LISTED: usize = 40;
        let told = |foe: &Foe| {
            format!("At {}: {}, {}.", foe.as_of.time.clock(), foe.label, self.desk.place(foe.hex))
        };
        let foes =
            self.desk.view.foes.chunk_by(|one, next| {
                (one.as_of, one.hex, &one.label) == (next.as_of, next.hex, &next.label)
            });
        foes.rev().take(MOST_LISTED).map(|alike| told(&alike[0])).collect()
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

    fn is_his(&self, email: &str) -> bool {
        self.desk.holder.as_ref().is_some_and(|holder| holder.email == email)
    }

    fn is_done(&self) -> bool {
        self.desk.holder.as_ref().is_some_and(|holder| holder.done)
    }
}

pub async fn show_desk(visitor: Visitor, Path((game, force)): SeatPath, query: Form) -> Page {
    let Visitor { app, caller, .. } = &visitor;
    if let Some(part) = Part::asked(&query) {
        let (map, scene) = app.play.map_today(caller, &game, &force).await?;
        return part.of_game(&visitor, &game, &map, &scene).await;
    }
    if query.has("news") {
        return tell(&app.play.news_count(caller, &game, &force).await?);
    }
    let named: Vec<_> =
        ["edit", "confirms", "copy"].into_iter().filter_map(|name| query.filled(name)).collect();
    let Today { desk, papers, legs, players, questions, proposed_end } =
        app.play.desk_today(caller, &game, &force, &named).await?;
    let (desk, papers, view) = (&desk, &papers, &desk.view);
    let mut start = Start::from_query(&query, papers);
    if let Some(to) =
        start.to.as_ref().and_then(|to| view.known(to)).filter(|_| query.has("to") && !query.has("kind"))
    {
        start.kind = if view.is_under_him(to) { Kind::Order } else { Kind::Message };
    }
    let answered = match query.filled("reply") {
        Some(id) => app.play.letter(caller, &game, &force, &id).await?,
        None => None,
    };
    let frame = super::frame(&visitor, desk, "Desk");
    let typed: Vec<ForceId> = frame.refused().map(|refused| refused.form.each("to")).unwrap_or_default();
    let at_hand =
        desk.view.beside().into_iter().filter(|friend| friend.level > Level::Unit).map(|friend| &friend.id);
    let writers = desk.news.iter().map(|letter| &letter.paper.from);
    let dealt_with = papers
        .sent
        .iter()
        .map(|sent| &sent.to)
        .chain(writers)
        .chain(&start.to)
        .chain(&typed)
        .chain(at_hand)
        .collect();
    show(&DeskPage {
        answered: answered.map(|letter| DispatchCard::received(&letter, desk)),
        withdrawn: query.filled("withdrawn"),
        landmarks: landmarks(&desk.map),
        questions,
        proposed_end,
        frame,
        desk,
        papers,
        path: desk.path(),
        report: Report::of(desk),
        news: desk.news.iter().map(|delivery| Card::received(delivery, desk, papers)).collect(),
        written: papers.sent.iter().filter(|dispatch| dispatch.turn == view.now.turn).collect(),
        addressees: addressees::usual(view, &players, &dealt_with),
        couriers_left: couriers_left(view, view.now, &papers.sent),
        steps: if desk.is_built_in { start.steps(view, &desk.map, false) } else { Steps::default() },
        start,
        route: route::in_words(desk, &papers.route, &legs),
        conduct: Panel::of(desk, &papers.conduct),
        command: command::of(desk, papers),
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

pub async fn write(visitor: Visitor, Path((game, force)): SeatPath, form: Form) -> Posted {
    let saved = store_dispatches(&visitor, &game, &force, &form, false).await?;
    let slip = saved.first.map(|id| format!("-{id}")).unwrap_or_default();
    Ok(Done::to(format!("/games/{game}/forces/{force}#written{slip}"), saved.notice))
}

pub async fn withdraw(visitor: Visitor, Path((game, force)): SeatPath, form: Form) -> Posted {
    let (id, desk) = (form.text("dispatch"), format!("/games/{game}/forces/{force}"));
    let earlier = visitor.app.play.withdraw(&visitor.caller, &game, &id.into(), false).await?;
    if form.has("unsent") {
        return Ok(Done::to(desk + "#written", "The dispatch is thrown away."));
    }
    let earlier = earlier.map(|order| format!(" Your earlier order to {} stands again.", order.to_name));
    Ok(Done::to(
        format!("{desk}?withdrawn={id}#written"),
        format!("The dispatch is withdrawn.{}", earlier.unwrap_or_default()),
    ))
}

pub async fn restore(visitor: Visitor, Path((game, force)): SeatPath, form: Form) -> Posted {
    let written = visitor.app.play.restore(&visitor.caller, &game, &form.text("dispatch").into()).await?;
    Ok(Done::to(format!("/games/{game}/forces/{force}#written"), notice_of(&[written])))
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
