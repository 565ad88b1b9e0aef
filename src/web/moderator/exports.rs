//! Files to download.

use adjutant_rules::model::ids;
use axum::{
    extract::Path,
    http::header::{CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE},
    response::{IntoResponse, Response},
};

use crate::{
    app::{Error, Export},
    report::moderator::export::forces::TEMPLATE,
    web::page::{Failed, Visitor},
};

/// The printable page carries its own style, so that it looks the same once saved. Nothing else is allowed.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub async fn download(
    visitor: Visitor,
    Path((game, name)): Path<(String, String)>,
) -> Result<Response, Failed> {
    let Visitor { app, caller, .. } = &visitor;
    let export: Export = name.parse().map_err(|_| Error::NotFound)?;
    let text = app.files.export(caller, &game, export).await?;
    let heading = app.games.get(caller, &game).await?.heading;
    let stem = ids::from_name(&heading.name, |_| false);
    let name = match export {
        Export::Scenario => format!("{stem}-{export}"),
        _ => format!("{stem}-turn-{}-{export}", heading.now.turn),
    };
    Ok(file(&name, text))
}

pub async fn template(visitor: Visitor) -> Result<Response, Failed> {
    visitor.caller.require_creator()?;
    Ok(file("roster-template.csv", TEMPLATE.to_owned()))
}

fn file(name: &str, text: String) -> Response {
    let (media_type, disposition) = match name.rsplit('.').next() {
        Some("csv") => ("text/csv", "attachment"),
        Some("html") => ("text/html", "inline"),
        Some("toml") => ("application/toml", "attachment"),
        _ => ("text/plain", "attachment"),
    };
    let headers = [
        (CONTENT_TYPE, format!("{media_type}; charset=utf-8")),
        (CONTENT_DISPOSITION, format!("{disposition}; filename=\"{name}\"")),
        (CONTENT_SECURITY_POLICY, POLICY.to_owned()),
    ];
    (headers, text).into_response()
}
