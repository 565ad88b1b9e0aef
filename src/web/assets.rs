//! Styles and scripts, compiled in.

use std::sync::LazyLock;

use axum::{
    extract::Path,
    http::{
        StatusCode,
        header::{CACHE_CONTROL, CONTENT_TYPE},
    },
    response::{IntoResponse, Response},
};

use crate::secret;

macro_rules! assets {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../static/", $name)))),*] };
}

const ASSETS: &[(&str, &str)] = assets![
    "adjutant.css",
    "adjutant.js",
    "desk.js",
    "editor.js",
    "finding.js",
    "fitting.js",
    "hexsides.js",
    "live.js",
    "map.js",
    "moving.js",
    "steps.js",
    "story.css",
    "story.js",
    "story-map.js",
    "icon.svg"
];

/// Goes in each asset's address, so that a browser may keep it until the next release.
pub static VERSION: LazyLock<String> =
    LazyLock::new(|| secret::hash(ASSETS.iter().map(|(_, text)| *text).collect::<String>())[..8].to_owned());

pub async fn serve(Path((_version, wanted)): Path<(String, String)>) -> Response {
    let Some((name, text)) = ASSETS.iter().find(|(name, _)| *name == wanted) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    ([(CONTENT_TYPE, kind), (CACHE_CONTROL, "public, max-age=86400")], *text).into_response()
}
