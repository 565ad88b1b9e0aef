//! Who may open games.

use askama::Template;
use axum::{Router, routing::get};

use super::page::{Done, Form, Frame, Page, Posted, Visitor, show};
use crate::app::Account;

pub fn routes() -> Router {
    Router::new().route("/admin/people", get(people).post(allow))
}

#[derive(Template)]
#[template(path = "admin/people.html")]
struct People {
    frame: Frame,
    creators: Vec<Account>,
}

async fn people(visitor: Visitor) -> Page {
    show(&People {
        creators: visitor.app.accounts.creators(&visitor.caller).await?,
        frame: visitor.frame("Who may open games"),
    })
}

async fn allow(visitor: Visitor, form: Form) -> Posted {
    let (email, allowed) = (form.text("email"), !form.has("remove"));
    visitor.app.accounts.allow_creating(&visitor.caller, email, allowed).await?;
    Ok(Done::back(if allowed {
        format!("{email} may now sign in and open games.")
    } else {
        format!("{email} may open no more games.")
    }))
}
