//! Signing in and out, and the list of one's games.

use askama::Template;
use axum::{
    Router,
    extract::Path,
    response::{IntoResponse, Redirect, Response},
    routing::{get, post},
};

use super::{
    limits::Client,
    page::{Done, Failed, Form, Frame, Page, Posted, Visitor, show},
};
use crate::app::{LinkState, Listing, Role};

pub fn routes() -> Router {
    Router::new()
        .route("/", get(home))
        .route("/sign-in", post(ask_for_link))
        .route("/sign-out", post(sign_out))
        .route("/link/{token}", get(look_at_link).post(spend_link))
        .route("/link/{token}/renew", post(renew_link))
}

#[derive(Template)]
#[template(path = "home.html")]
struct Home {
    frame: Frame,
    games: Listing,
    mail_hold: Option<String>,
}

async fn home(visitor: Visitor) -> Page {
    let Visitor { app, caller, .. } = &visitor;
    let games = if caller.is_signed_in() { app.games.list(caller).await? } else { Listing::default() };
    let mail_hold = if caller.is_admin() { app.outbox.hold().await?.or(app.mailbox.trouble()) } else { None };
    show(&Home {
        frame: visitor.frame(if caller.is_signed_in() { "Your games" } else { "Sign in" }),
        games,
        mail_hold,
    })
}

async fn ask_for_link(visitor: Visitor, client: Client, form: Form) -> Posted {
    visitor.limits.count_link_asked(client)?;
    visitor.app.accounts.ask_for_link(form.text("email"), form.local_path("next"))?;
    Ok(Done::to("/".to_owned(), "If that address is known here, a link to sign in is on its way to it."))
}

async fn sign_out(visitor: Visitor, form: Form) -> Posted {
    let notice = if form.has("everywhere") {
        visitor.app.accounts.sign_out_everywhere(&visitor.caller).await?;
        "You are signed out on every device. The links in your earlier mail now only offer to send a new one."
    } else {
        "You are signed out."
    };
    if let Some(session) = &visitor.session {
        visitor.app.accounts.sign_out(session).await?;
    }
    Ok(Done { session: Some(String::new()), ..Done::to("/".to_owned(), notice) })
}

#[derive(Template)]
#[template(path = "link.html")]
struct LinkPage {
    frame: Frame,
    path: String,
    state: LinkState,
}

async fn look_at_link(visitor: Visitor, Path(token): Path<String>) -> Result<Response, Failed> {
    Ok(match visitor.app.accounts.look_at_link(&visitor.caller, &token).await? {
        LinkState::Held(destination) => Redirect::to(&destination).into_response(),
        state => show(&LinkPage { frame: visitor.frame("Sign in"), path: format!("/link/{token}"), state })?
            .into_response(),
    })
}

async fn spend_link(visitor: Visitor, Path(token): Path<String>, form: Form) -> Posted {
    let (session, destination) =
        visitor.app.accounts.spend_link(visitor.session.as_deref(), &token, form.text("email")).await?;
    Ok(Done { session: Some(session), ..Done::to(destination, "") })
}

async fn renew_link(visitor: Visitor, client: Client, Path(token): Path<String>) -> Posted {
    visitor.limits.count_link_asked(client)?;
    Ok(Done::back(if visitor.app.accounts.renew_link(&token).await? {
        "A new link is on its way to the address that this one was sent to."
    } else {
        "No new link was sent, because several have gone to that address in the last hour. Use the newest of them, or try again later."
    }))
}
