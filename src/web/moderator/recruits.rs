//! The Recruits page, which a moderator and a host have alike.

use adjutant_rules::model::{clock::State, ids::ForceId, text};
use askama::Template;
use axum::extract::Path;

use super::GamePath;
use crate::{
    app::{Billet, Enlistment, Muster, Recruit},
    web::{
        host,
        page::{Choice, Done, Form, Frame, Page, Posted, Visitor, show},
    },
};

#[derive(Template)]
#[template(path = "moderator/recruits.html")]
struct RecruitsPage<'a> {
    frame: Frame,
    muster: &'a Muster,
    path: String,
}

impl RecruitsPage<'_> {
    fn in_state(&self, state: Enlistment) -> Vec<&Recruit> {
        self.muster.roll.recruits.iter().filter(|recruit| recruit.state == state).collect()
    }

    /// Less those who have been seated by their address.
    fn unconfirmed(&self) -> Vec<&Recruit> {
        let mut requests = self.in_state(Enlistment::Unconfirmed);
        requests.retain(|recruit| !self.muster.roll.is_seated(recruit));
        requests
    }

    fn wishes_of(&self, recruit: &Recruit) -> String {
        let side = self.muster.roll.sides.iter().find(|(side, _)| Some(side) == recruit.wishes.side.as_ref());
        let side = side.map_or("either side".to_owned(), |(_, name)| format!("the {name} side"));
        let rank = recruit.wishes.rank.map_or("any".to_owned(), |rank| rank.to_string());
        format!("He wishes for {rank} command on {side}.")
    }

    fn seats_for(&self, recruit: &Recruit) -> Vec<Choice> {
        let choice = |billet: &Billet| {
            let instead = billet.life.player().map(|player| format!(", in place of {player}"));
            Choice::new(
                &billet.force,
                format!("{}, {}{}", billet.label(), billet.rank, instead.unwrap_or_default()),
            )
        };
        self.muster.roll.choices_for(recruit).into_iter().map(choice).collect()
    }

    fn has_seen_a_side(&self, recruit: &Recruit) -> bool {
        self.muster.roll.sides.iter().any(|(side, _)| !self.muster.roll.knows_no_side_but(recruit, side))
    }

    fn holder_of(&self, billet: &Billet) -> String {
        let Some(email) = billet.life.playing().or(billet.life.player()) else { return "Open".to_owned() };
        let recruit = self.muster.roll.recruits.iter().find(|recruit| recruit.email == *email);
        let named = recruit.filter(|recruit| recruit.state != Enlistment::Unconfirmed);
        let who = named.map_or_else(|| email.clone(), |recruit| format!("{} ({email})", recruit.name));
        if billet.life.playing().is_none() { who + ", who is away" } else { who }
    }
}

pub async fn show_recruits(visitor: Visitor, Path(game): GamePath) -> Page {
    const TITLE: &str = "Recruits";
    let Visitor { app, caller, .. } = &visitor;
    let muster = &app.recruiting.muster(caller, &game).await?;
    let frame = if muster.heading.is_sealed() {
        host::frame(&visitor, &app.sealed.hosting(caller, &game).await?, TITLE)
    } else {
        super::frame(&visitor, &app.moderation.overview(caller, &game).await?, TITLE)
    };
    show(&RecruitsPage { frame, muster, path: format!("/games/{game}") })
}

pub async fn link(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    if form.has("close") {
        app.recruiting.close_link(caller, &game).await?;
        return Ok(Done::back("The link is closed. Those who have enlisted stay in the reserve."));
    }
    app.recruiting.open_link(caller, &game, form.text("text")).await?;
    Ok(Done::back("The link is open, and its page has your words."))
}

pub async fn seat(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let force: ForceId = form.text("force").into();
    Ok(Done::back(
        visitor.app.recruiting.seat(&visitor.caller, &game, form.text("email"), &force).await?.join(" "),
    ))
}

pub async fn lot(visitor: Visitor, Path(game): GamePath) -> Posted {
    Ok(Done::back(match visitor.app.recruiting.draw_lots(&visitor.caller, &game).await?.len() {
        0 => "Nobody was seated, since nobody in the reserve can have an open seat on the side that he wishes for.".to_owned(),
        seated => format!("The lot has filled {}.", text::count(seated, "seat")),
    }))
}

pub async fn offer(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let (Visitor { app, caller, .. }, force) = (&visitor, form.text("force").into());
    if form.has("withdraw") {
        app.recruiting.withdraw_offer(caller, &game, &force).await?;
        return Ok(Done::back("The seat is no longer on offer."));
    }
    Ok(Done::back(match app.recruiting.offer(caller, &game, &force).await? {
        0 => "The seat is on offer, but nobody in the reserve may have it. Whoever enlists next will see the offer.".to_owned(),
        mailed => format!("The seat is offered to {}, and goes to the first who takes it.", text::count(mailed, "recruit")),
    }))
}

pub async fn turn_away(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let is_turned_away = !form.has("undo");
    visitor.app.recruiting.turn_away(&visitor.caller, &game, form.text("email"), is_turned_away).await?;
    Ok(Done::back(if is_turned_away {
        "He is turned away, and is not mailed of it."
    } else {
        "He is in the reserve again."
    }))
}
