//! The administrator's pages: the server's mail, and who may open games.

use askama::Template;
use axum::{
    Router,
    extract::Path,
    routing::{get, post},
};

use super::page::{self, Done, Form, Frame, Page, Visitor, show};
use crate::app::{Account, MailState, Posted};

pub fn routes() -> Router {
    Router::new()
        .route("/admin/mail", get(mail))
        .route("/admin/mail/{mail}", get(filed_mail))
        .route("/admin/people", get(people).post(allow))
        .route("/mail/{mail}/again", post(send_again))
}

/// The administrator sees all mail; a moderator, that to his own game's seats.
#[derive(Template)]
#[template(path = "admin/mail.html")]
pub struct MailPage {
    frame: Frame,
    mails: Vec<Posted>,
    hold: Option<String>,
    goes_to_files: bool,
}

impl MailPage {
    pub async fn show(frame: Frame, game: Option<&str>) -> Page {
        let Visitor { app, caller, .. } = &frame.visitor;
        let (mails, hold) = (app.recent_mail(caller, game).await?, app.mail_hold().await?);
        let goes_to_files = app.settings.relay.is_none();
        show(&Self { frame, mails, hold, goes_to_files })
    }
}

async fn mail(visitor: Visitor) -> Page {
    MailPage::show(visitor.frame("Mail"), None).await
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
    let (posted, text) = visitor.app.filed_mail(&visitor.caller, &id).await?;
    // The server's own link comes after any that a user may have typed.
    let start = format!("{}/link/", visitor.app.settings.base_url);
    let link = text.lines().rfind(|line| line.starts_with(&start)).map(str::to_owned);
    show(&FiledMail { frame: visitor.frame(posted.mail.subject), to: posted.mail.to, text, link })
}

async fn send_again(visitor: Visitor, Path(id): Path<String>) -> page::Posted {
    visitor.app.send_mail_again(&visitor.caller, &id).await?;
    Ok(Done::back("The mail is being tried again."))
}

#[derive(Template)]
#[template(path = "admin/people.html")]
struct People {
    frame: Frame,
    creators: Vec<Account>,
}

async fn people(visitor: Visitor) -> Page {
    show(&People {
        creators: visitor.app.creators(&visitor.caller).await?,
        frame: visitor.frame("Who may open games"),
    })
}

async fn allow(visitor: Visitor, form: Form) -> page::Posted {
    let (email, allowed) = (form.text("email"), !form.has("remove"));
    visitor.app.allow_creating(&visitor.caller, email, allowed).await?;
    Ok(Done::back(if allowed {
        format!("{email} may now sign in and open games.")
    } else {
        format!("{email} may open no more games.")
    }))
}
