//! Refused mail whose fault may be the sender's, and what has become of other mail since.

use sqlx::{FromRow, query, query_as, query_scalar};

use super::MailState;
use crate::store::{Db, Result, Time, seats};

#[derive(FromRow)]
pub struct Refused {
    pub recipient: String,
    pub state: MailState,
}

/// With no gist, the mail's latest failure leaves no doubt.
pub async fn note(db: &mut Db, mail: &str, gist: Option<&str>) -> Result<()> {
    query("UPDATE outbox SET refusal = ?1, others_went = others_went AND ?1 NOT NULL WHERE id = ?2")
        .bind(gist)
        .bind(mail)
        .execute(db)
        .await
        .map(drop)
}

pub async fn note_that_others_went(db: &mut Db) -> Result<()> {
    query("UPDATE outbox SET others_went = 1 WHERE refusal NOT NULL AND others_went = 0")
        .execute(db)
        .await
        .map(drop)
}

/// The mail that waits with this refusal, and that which has failed with it since any mail last went.
pub async fn alike(db: &mut Db, gist: &str, others_went: bool) -> Result<Vec<Refused>> {
    query_as(
        "SELECT recipient, state FROM outbox WHERE refusal = ? AND others_went = ?
              AND (state = 'queued' OR state = 'failed' AND NOT others_went)",
    )
    .bind(gist)
    .bind(others_went)
    .fetch_all(db)
    .await
}

/// The refusal has proved to be about the sender: the mail that it failed waits again, its seats
/// are not in trouble, and nobody is told that they are.
pub async fn revive(db: &mut Db, gist: &str, now: Time) -> Result<()> {
    let revived: Vec<(String, Option<String>)> = query_as(
        "UPDATE outbox SET state = 'queued', next_attempt_at = ? WHERE refusal = ? AND others_went = 0 AND state = 'failed'
         RETURNING id, seat_id",
    )
    .bind(now).bind(gist).fetch_all(&mut *db).await?;
    for (mail, seat) in revived {
        query("DELETE FROM outbox WHERE state = 'queued' AND tells_of = ? AND seat_id IS NULL")
            .bind(mail)
            .execute(&mut *db)
            .await?;
        if let Some(seat) = seat {
            seats::set_trouble(db, &seat, None).await?;
        }
    }
    Ok(())
}

pub async fn last_number(db: &mut Db) -> Result<i64> {
    query_scalar("SELECT coalesce(max(number), 0) FROM outbox").fetch_one(db).await
}

/// What has been queued after that number tells of this mail's failure.
pub async fn tie_notices(db: &mut Db, after: i64, mail: &str) -> Result<()> {
    query("UPDATE outbox SET tells_of = ? WHERE number > ?")
        .bind(mail)
        .bind(after)
        .execute(db)
        .await
        .map(drop)
}

/// The server's words, if it is refusing the sender for some people's mail.
pub async fn standing(db: &mut Db) -> Result<Option<String>> {
    query_scalar(
        "SELECT last_error FROM outbox WHERE state = 'queued' AND refusal NOT NULL AND last_error NOT NULL
                  AND NOT EXISTS (SELECT 1 FROM games WHERE id = game_id AND held) LIMIT 1",
    )
    .fetch_optional(db)
    .await
}
