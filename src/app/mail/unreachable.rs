//! What follows when a mail does not reach its seat.

use crate::{
    app::base::{
        Error, Result,
        post::{Post, notices::Notice},
    },
    store::{Db, games, outbox::Posted, seats},
};

/// Marks the seat that a mail did not reach, and tells the moderator unless it was marked already.
pub(super) async fn mark_unreachable(post: &Post, db: &mut Db, posted: &Posted, why: &str) -> Result<()> {
    let Some(seat) = seats::opened_by(db, &posted.grant).await? else {
        return Ok(());
    };
    seats::set_trouble(db, &seat.id, Some(why)).await?;
    let game = games::get(db, &seat.game_id).await?.ok_or(Error::NotFound)?;
    // Every player gets a report. Any other mail would tell a host what this one has been doing.
    if game.is_sealed() && posted.mail.report_turn.is_some() {
        let words = [format!(
            "A report did not reach {}. Ask him for another address, and give it to his seat.",
            seat.email
        )];
        post.tell_host(db, &game, Notice::new(&format!("mail to {} has failed", seat.email), &words)).await?;
    } else if seat.trouble.is_none() {
        let words = [
            format!("Mail to {} does not arrive: {why}", seat.email),
            "Mend the address and send it again, on the game's Mail page.".to_owned(),
        ];
        post.tell_moderators(db, &game, Notice::new(&format!("mail to {} has failed", seat.email), &words))
            .await?;
    }
    Ok(())
}
