//! The pictures of notes and maps.

use axum::{
    extract::Path,
    http::{
        HeaderMap, StatusCode,
        header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, IF_NONE_MATCH},
    },
    response::{IntoResponse, Response},
};

use super::page::{Failed, Form, Visitor};
use crate::app::PictureSize;

type PicturePath = Path<(String, String)>;

fn file(media_type: &str, bytes: Vec<u8>) -> Response {
    ([(CONTENT_TYPE, media_type), (CONTENT_SECURITY_POLICY, "sandbox")], bytes).into_response()
}

/// A picture never changes, so a browser that has it asks only whether he may still see it.
pub async fn of_note(
    visitor: Visitor,
    Path((game, id)): PicturePath,
    headers: HeaderMap,
    query: Form,
) -> Result<Response, Failed> {
    let size = if query.has("small") { PictureSize::ForAPage } else { PictureSize::Whole };
    let (Visitor { app, caller, .. }, tag) = (&visitor, format!("\"{id}\""));
    if headers.get(IF_NONE_MATCH).and_then(|kept| kept.to_str().ok()).is_some_and(|kept| kept.contains(&tag))
    {
        app.play.require_picture(caller, &game, &id).await?;
        return Ok((StatusCode::NOT_MODIFIED, [(ETAG, tag)]).into_response());
    }
    let (media_type, bytes) = app.play.picture(caller, &game, &id, size).await?;
    Ok(([(ETAG, tag)], file(&media_type, bytes)).into_response())
}

/// A new picture has a new address, so a browser may keep this one.
pub async fn of_map(visitor: Visitor, Path((game, id)): PicturePath) -> Result<Response, Failed> {
    let (media_type, bytes) = visitor.app.maps.picture_file(&visitor.caller, &game, &id).await?;
    Ok(([(CACHE_CONTROL, "private, max-age=86400")], file(&media_type, bytes)).into_response())
}
