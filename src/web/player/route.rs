//! The page on which a player plans his own ride.

use askama::Template;
use axum::extract::Path;

use super::SeatPath;
use crate::{
    app::{Error, Result, Today, Wording},
    game::{
        dispatch::{
            Kind,
            route::{MOST_STOPS, Stop},
            writing::Refusal,
        },
        text,
    },
    report::{
        Desk,
        chart::{Chart, Drawing},
        route::in_words,
    },
    web::{
        page::{Choice, Done, Form, Frame, Page, Posted, Visitor, show},
        steps::{self, Saved, Steps},
    },
};

#[derive(Template)]
#[template(path = "player/route.html")]
struct RoutePage<'a> {
    frame: Frame,
    desk: &'a Desk,
    plan: Vec<String>,
    /// The stops so far, and blank ones to fill in.
    rows: Vec<Stop>,
    friends: Vec<Choice>,
    drawing: Drawing<'a>,
}

impl RoutePage<'_> {
    fn steps(&self, stop: &Stop) -> Steps {
        let saved = Saved {
            to: stop.force.as_ref(),
            kind: stop.kind,
            text: stop.text.as_deref().unwrap_or_default(),
            in_person: true,
            intent: stop.intent.as_ref(),
            keeps_steps: false,
        };
        Steps::of(&saved, &self.desk.view, &self.desk.map)
    }

    fn is_leading(&self) -> bool {
        self.rows.iter().any(|stop| stop.leading)
    }
}

pub async fn show_route(visitor: Visitor, Path((game, force)): SeatPath) -> Page {
    let Today { desk, papers, legs, underlay, .. } =
        visitor.app.desk_today(&visitor.caller, &game, &force, &[]).await?;
    let (desk, papers) = (&desk, &papers);
    let frame = super::frame(&visitor, desk, "Route");
    let typed = frame.refused().map_or(0, |refused| typed_rows(&refused.form).take(MOST_STOPS + 1).count());
    let mut rows = papers.route.clone();
    rows.resize(typed.max(rows.len() + 1), Stop::default());

    let chart = Chart::of_desk(desk).with_route(&legs);
    show(&RoutePage {
        drawing: Drawing::whole(&desk.map, &chart).over(underlay),
        frame,
        desk,
        plan: in_words(desk, &papers.route, &legs),
        rows,
        friends: super::addressees(&desk.view),
    })
}

fn typed_rows(form: &Form) -> impl Iterator<Item = usize> {
    (1..).take_while(|row| !form.all(&format!("hex-{row}")).is_empty())
}

fn stop(form: &Form, row: usize) -> Result<Option<Stop>> {
    let field = |name: &str| format!("{name}-{row}");
    if form.has(&field("remove")) {
        return Ok(None);
    }
    let hex = form.parsed(&field("hex")).map_err(|why| Error::invalid(format!("Stop {row}: {why}")))?;
    let text: Option<String> = form.filled(&field("text"));
    let kind = text.as_ref().map(|_| form.choice(&field("kind"))).transpose()?;
    Ok(Some(Stop { hex, force: form.filled(&field("force")), kind, text, ..Stop::default() })
        .filter(|stop| *stop != Stop::default()))
}

pub async fn save_route(visitor: Visitor, Path((game, force)): SeatPath, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    let numbered = |row| stop(&form, row).map(|stop| stop.map(|stop| (row, stop))).transpose();
    let mut rows: Vec<(usize, Stop)> = typed_rows(&form).filter_map(numbered).collect::<Result<_>>()?;
    if rows.len() > MOST_STOPS {
        return Err(Error::from(Refusal::TooManyStops).into());
    }
    let wording = |(row, stop): &(usize, Stop)| {
        let (to, text) =
            stop.force.clone().zip(stop.text.clone()).filter(|_| stop.kind == Some(Kind::Order))?;
        Some(Wording { to, text, in_person: true, steps: steps::typed(&form, &format!("-{row}")) })
    };
    let read = app.read_back(caller, &game, &force, rows.iter().filter_map(wording).collect(), false).await?;
    let mut told = String::new();
    for ((row, stop), read) in rows.iter_mut().filter(|row| wording(row).is_some()).zip(read) {
        read.check().map_err(|why| Error::invalid(format!("Stop {row}: {why}")))?;
        told += &format!(
            " The order “{}”: {}",
            text::beginning(stop.text.as_deref().unwrap_or_default()),
            read.lines().join(" ")
        );
        stop.intent = read.intent;
    }
    let stops = rows.into_iter().map(|(_, stop)| Stop { leading: form.has("leading"), ..stop }).collect();
    let stops = app.set_route(caller, &game, &force, form.turn()?, stops).await?;
    Ok(Done::back(if stops.is_empty() {
        "You will stay where you are.".to_owned()
    } else {
        format!("Your route is saved. You ride when the turn closes.{told}")
    }))
}
