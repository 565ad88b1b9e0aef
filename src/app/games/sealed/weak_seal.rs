//! A seal cannot keep an administrator out of his own server, and the players are told so.

use adjutant_rules::model::text;

use crate::{
    app::base::{Result, Shared, post::notices::Notice},
    store::{Db, games::Game, sealed},
};

/// What players should know of an administrator who is in their game.
pub(super) async fn weak_seal(shared: &Shared, db: &mut Db, game: &Game) -> Result<Option<String>> {
    let insiders = sealed::administrators_in(db, &game.id).await?;
    if insiders.is_empty() || sealed::is_quiet(db, &game.id).await?.is_some() {
        return Ok(None);
    }
    let who = format!("This server's administrator, {}, is in this game.", text::listed(&insiders));
    Ok(Some(if shared.settings.relay.is_some() {
        format!("{who} The seal cannot keep anybody out of his own server's files.")
    } else {
        format!(
            "{who} The server sends no mail, so read your reports at your desk. Its pages keep them from him, \
             but he could read them in its files, or use a link that he makes for you. You must trust him not to. \
             Every link that he makes is listed on the Host page."
        )
    }))
}

pub async fn tell_of_weak_seal(shared: &Shared, db: &mut Db, game: &Game) -> Result<()> {
    if game.is_sealed()
        && shared.settings.relay.is_none()
        && let Some(words) = weak_seal(shared, db, game).await?
    {
        shared.post.tell_players(db, game, Notice::new("how far the seal holds", &[words])).await?;
    }
    Ok(())
}
