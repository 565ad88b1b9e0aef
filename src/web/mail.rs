//! Mail that went out and came in: all of it for the administrator, and one game's for its moderator.

use askama::Template;
use axum::{
    Router,
    extract::Path,
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
    response::{IntoResponse, Response},
    routing::{get, post},
};

use super::page::{self, Choice, Done, Failed, Form, Frame, Page, Visitor, show};
use crate::app::{InboundState, MailState, Posted, Received};

pub fn routes() -> Router {
    Router::new()
        .route("/admin/mail", get(all_mail))
        .route("/admin/mail/{mail}", get(filed_mail))
        .route("/admin/let-in", post(let_in))
        .route("/mail/{mail}/again", post(send_again))
        .route("/mail/{mail}/raw", get(raw_mail))
        .route("/mail/{mail}/dismiss", post(dismiss))
}

#[derive(Template)]
#[template(path = "admin/mail.html")]
pub struct MailPage {
    frame: Frame,
    mails: Vec<Posted>,
    tray: Vec<Received>,
    received: Vec<Received>,
    hold: Option<String>,
    mailbox_trouble: Option<String>,
    goes_to_files: bool,
    /// A game's players, as whom a mail can be read.
    players: Vec<Choice>,
    /// Those who play in a sealed game with the administrator.
    to_let_in: Vec<String>,
}

impl MailPage {
    pub async fn show(frame: Frame, players: Vec<Choice>) -> Page {
        let (Visitor { app, caller, .. }, game) =
            (&frame.visitor, frame.game.as_ref().map(|game| game.id.as_str()));
        let (mails, hold) = (app.outbox.recent(caller, game).await?, app.outbox.hold().await?);
        let (tray, received) = app
            .inbox
            .received(caller, game)
            .await?
            .into_iter()
            .partition(|mail| mail.state == InboundState::Tray);
        let (mailbox_trouble, goes_to_files) = (app.mailbox.trouble(), app.settings.relay.is_none());
        let to_let_in = if game.is_none() { app.outbox.players_to_let_in(caller).await? } else { Vec::new() };
        show(&Self { frame, mails, tray, received, hold, mailbox_trouble, goes_to_files, players, to_let_in })
    }
}

async fn all_mail(visitor: Visitor) -> Page {
    MailPage::show(visitor.frame("Mail"), Vec::new()).await
}

#[derive(Template)]
#[template(path = "admin/filed_mail.html")]
struct FiledMail {
    frame: Frame,
    to: String,
    text: String,
    link: Option<String>,
}

async fn filed_mail(visitor: Visitor, Path(id): Path<String>) -> Page {
    let (posted, text) = visitor.app.outbox.filed(&visitor.caller, &id).await?;
    // The server's own link comes after any that a user may have typed.
    let start = format!("{}/link/", visitor.app.settings.base_url);
    let link = text.lines().rfind(|line| line.starts_with(&start)).map(str::to_owned);
    show(&FiledMail { frame: visitor.frame(posted.mail.subject), to: posted.mail.to, text, link })
}

async fn let_in(visitor: Visitor, form: Form) -> page::Posted {
    let email = form.text("email");
    let link = visitor.app.outbox.let_player_in(&visitor.caller, email).await?;
    Ok(Done::back(format!("Pass this link on to {email}, and do not open it yourself: {link}")))
}

async fn send_again(visitor: Visitor, Path(id): Path<String>, form: Form) -> page::Posted {
    let is_readdressed = visitor.app.outbox.send_again(&visitor.caller, &id, form.filled("email")).await?;
    Ok(Done::back(if is_readdressed {
        "The seat has its new address, and the latest report is on its way there."
    } else {
        "The mail is being tried again."
    }))
}

async fn raw_mail(visitor: Visitor, Path(id): Path<String>) -> Result<Response, Failed> {
    let raw = visitor.app.inbox.raw(&visitor.caller, &id).await?;
    Ok(([(CONTENT_TYPE, "message/rfc822"), (CONTENT_DISPOSITION, "attachment; filename=\"mail.eml\"")], raw)
        .into_response())
}

async fn dismiss(visitor: Visitor, Path(id): Path<String>) -> page::Posted {
    visitor.app.inbox.dismiss(&visitor.caller, &id).await?;
    Ok(Done::back("The mail is out of the tray."))
}
