//! Mail that waits to be sent, and what became of the rest.

pub mod refusals;

use adjutant_rules::model::clock::Turn;
use adjutant_rules::model::ids::ForceId;
use chrono::TimeDelta;
use sqlx::{FromRow, QueryBuilder, query, query_as, query_scalar, types::Json};

use super::{
    Db, Result, Time,
    body::{Body, body},
    reports,
    sessions::Grant,
};
use crate::{report::mails::Mail, secret};

/// No try is put off for longer. A time that is further off was set by a clock that ran ahead.
pub const LONGEST_WAIT: TimeDelta = TimeDelta::minutes(30);

#[derive(Clone, Copy, Debug, PartialEq, sqlx::Type, strum::Display)]
#[sqlx(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MailState {
    Queued,
    Sent,
    Failed,
    Cancelled,
}

#[derive(FromRow)]
pub struct Posted {
    pub id: String,
    pub game_id: Option<String>,
    /// What its sign-in link opens.
    #[sqlx(flatten)]
    pub grant: Grant,
    #[sqlx(try_from = "Body<Mail>", rename = "body")]
    pub mail: Mail,
    pub state: MailState,
    /// It spoke of a turn that a rewind has undone.
    pub withdrawn: bool,
    pub attempts: u32,
    pub last_error: Option<String>,
    /// It was refused, and the mail server has taken other mail since.
    pub others_went: bool,
    pub queued_at: Time,
}

pub async fn queue(db: &mut Db, game: Option<&str>, grant: &Grant, mail: &Mail, now: Time) -> Result<()> {
    insert(db, game, &[(grant, mail)], now).await
}

pub async fn queue_all(db: &mut Db, game: &str, mails: &[(Grant, Mail)], now: Time) -> Result<()> {
    const AT_ONCE: usize = 50;
    for some in mails.chunks(AT_ONCE) {
        let some: Vec<_> = some.iter().map(|(grant, mail)| (grant, mail)).collect();
        insert(db, Some(game), &some, now).await?;
    }
    Ok(())
}

async fn insert(db: &mut Db, game: Option<&str>, mails: &[(&Grant, &Mail)], now: Time) -> Result<()> {
    // A host who plays alone and wants no mail is still answered if he writes.
    let is_quiet = match game {
        Some(game) => super::sealed::is_quiet(db, game).await? == Some(true),
        None => false,
    };
    let mails: Vec<_> = mails.iter().filter(|(_, mail)| mail.is_answer || !is_quiet).collect();
    if mails.is_empty() {
        return Ok(());
    }
    let mut insert = QueryBuilder::new(
        "INSERT INTO outbox (id, game_id, seat_id, account_id, report_turn, recipient, body, state, next_attempt_at, queued_at) ",
    );
    insert.push_values(mails, |mut row, (grant, mail)| {
        row.push_bind(secret::id()).push_bind(game).push_bind(&grant.seat_id).push_bind(&grant.account_id);
        row.push_bind(mail.report_turn).push_bind(&mail.to).push_bind(body(*mail));
        row.push("'queued'").push_bind(now).push_bind(now);
    });
    insert.build().execute(db).await.map(drop)
}

/// Only its id, so that a mail that cannot be read can still be put off. Each person's mail goes in order.
/// What has been refused goes last, since other mail shows whose fault that was.
pub async fn next_due(db: &mut Db, now: Time, other_than: Option<&str>) -> Result<Option<String>> {
    query_scalar("SELECT id FROM outbox o WHERE state = 'queued' AND id IS NOT ?3
                  AND NOT EXISTS (SELECT 1 FROM outbox_pause WHERE until > ?1 AND until <= ?2)
                  AND (attempts = 0 OR next_attempt_at <= ?1 OR next_attempt_at > ?2)
                  AND NOT EXISTS (SELECT 1 FROM games WHERE id = o.game_id AND (held OR rewinding NOT NULL))
                  AND NOT EXISTS (SELECT 1 FROM outbox e WHERE e.state = 'queued' AND e.recipient = o.recipient AND e.number < o.number
                                  AND NOT e.unready AND NOT EXISTS (SELECT 1 FROM games WHERE id = e.game_id AND held))
                  ORDER BY refusal NOT NULL, next_attempt_at, number LIMIT 1")
        .bind(now).bind(now + LONGEST_WAIT).bind(other_than).fetch_optional(db).await
}

pub async fn is_queued(db: &mut Db, id: &str) -> Result<bool> {
    query_scalar("SELECT EXISTS (SELECT 1 FROM outbox WHERE id = ? AND state = 'queued')")
        .bind(id)
        .fetch_one(db)
        .await
}

pub async fn get(db: &mut Db, id: &str) -> Result<Option<Posted>> {
    let posted = query_as("SELECT * FROM outbox WHERE id = ?").bind(id).fetch_optional(&mut *db).await?;
    made_whole(db, posted).await
}

impl Posted {
    /// The game, the officer and the turn of the report that it carries.
    fn report(&self) -> Option<(&str, &ForceId, Turn)> {
        Some((self.game_id.as_ref()?, self.mail.map_of.as_ref()?, self.mail.report_turn?))
    }
}

async fn made_whole(db: &mut Db, posted: Option<Posted>) -> Result<Option<Posted>> {
    let Some(mut posted) = posted else { return Ok(None) };
    if let Some((game, force, turn)) = posted.report().filter(|_| posted.mail.abridged.is_some()) {
        let reports = reports::all_editions(db, game, force, turn).await?;
        posted.mail.make_whole(&reports);
    }
    Ok(Some(posted))
}

/// What is to be kept of a mail once it has gone, if that is less than the whole.
pub async fn abridged(db: &mut Db, posted: &Posted) -> Result<Option<Mail>> {
    let Some((game, force, turn)) = posted.report() else { return Ok(None) };
    Ok(reports::get(db, game, force, turn).await?.map(|report| {
        let mut mail = posted.mail.clone();
        mail.abridge(&report);
        mail
    }))
}

/// The newest mail of the whole server, or that to one game's seats. Of a sealed game that the reader
/// is in, he has only his own.
pub async fn recent(db: &mut Db, game: Option<&str>, with_sealed: bool, reader: &str) -> Result<Vec<Posted>> {
    let entered = super::sealed::entered_by(db, reader).await?;
    let rows = query(
        "SELECT * FROM outbox WHERE (?1 IS NULL OR game_id = ?1 AND seat_id NOT NULL)
              AND (?2 OR NOT EXISTS (SELECT 1 FROM games WHERE id = game_id AND host NOT NULL))
              AND (game_id IS NULL OR recipient = ?3 OR game_id NOT IN (SELECT value FROM json_each(?4)))
              ORDER BY number DESC LIMIT 200",
    )
    .bind(game)
    .bind(with_sealed)
    .bind(reader)
    .bind(Json(entered))
    .fetch_all(db)
    .await?;
    // A mail that cannot be read is in the log, and must not hide the others.
    Ok(rows.iter().filter_map(|row| Posted::from_row(row).ok()).collect())
}

pub async fn mark_sent(db: &mut Db, id: &str, kept: Option<&Mail>, now: Time) -> Result<()> {
    query("UPDATE outbox SET state = 'sent', attempts = attempts + 1, last_error = NULL, refusal = NULL, sent_at = ?, body = coalesce(?, body) WHERE id = ?")
        .bind(now).bind(kept.map(body)).bind(id).execute(db).await.map(drop)
}

/// With no time for another try, the mail has failed for good.
pub async fn mark_failed(db: &mut Db, id: &str, error: &str, retry_at: Option<Time>) -> Result<()> {
    query("UPDATE outbox SET state = iif(?1 IS NULL, 'failed', state), next_attempt_at = coalesce(?1, next_attempt_at),
           attempts = attempts + 1, last_error = ?2, unready = 0 WHERE id = ?3 AND state = 'queued'")
        .bind(retry_at).bind(error).bind(id).execute(db).await.map(drop)
}

/// It could not be made into a message, and holds up nothing behind it.
pub async fn mark_unready(db: &mut Db, id: &str, error: &str, retry_at: Time) -> Result<()> {
    mark_failed(db, id, error, Some(retry_at)).await?;
    query("UPDATE outbox SET unready = 1 WHERE id = ?").bind(id).execute(db).await.map(drop)
}

/// With it goes all that waits for its reader, which might be ahead of it.
pub async fn send_again(db: &mut Db, id: &str, now: Time) -> Result<()> {
    query("UPDATE outbox SET state = 'queued', attempts = 0, next_attempt_at = ?1, queued_at = iif(id = ?2, ?1, queued_at),
           refusal = iif(state = 'failed', NULL, refusal), others_went = 0
           WHERE id = ?2 AND state = 'failed' OR state = 'queued' AND recipient = (SELECT recipient FROM outbox WHERE id = ?2)")
        .bind(now).bind(id).execute(db).await.map(drop)
}

/// The time for which a game's mail was held does not count towards giving it up.
pub async fn start_afresh(db: &mut Db, game: &str, now: Time) -> Result<()> {
    query("UPDATE outbox SET attempts = 0, next_attempt_at = ?1, queued_at = ?1 WHERE game_id = ?2 AND state = 'queued'")
        .bind(now).bind(game).execute(db).await.map(drop)
}

pub async fn cancel_for_seat(db: &mut Db, seat: &str) -> Result<()> {
    query("UPDATE outbox SET state = 'cancelled' WHERE seat_id = ? AND state IN ('queued', 'failed')")
        .bind(seat)
        .execute(db)
        .await
        .map(drop)
}

/// For a rewind to this turn: mail about later turns cannot be answered, and mail that it makes untrue
/// does not leave. It looks through so many mails below a number, and says below which any are left.
pub(super) async fn withdraw_after(
    db: &mut Db,
    game: &str,
    turn: Turn,
    below: i64,
    most: u32,
) -> Result<Option<i64>> {
    let lowest: Option<i64> = query_scalar(
        "SELECT number FROM outbox WHERE game_id = ? AND number < ? ORDER BY number DESC LIMIT 1 OFFSET ? - 1",
    )
    .bind(game).bind(below).bind(most).fetch_optional(&mut *db).await?;
    for statement in [
        "UPDATE outbox SET withdrawn = 1, state = 'cancelled' WHERE game_id = ?1 AND number >= ?3 AND number < ?4
         AND state IN ('queued', 'failed')
         AND CASE body ->> 'undone' WHEN 'never' THEN FALSE WHEN 'by_any_rewind' THEN TRUE ELSE body ->> 'turn' > ?2 END",
        "UPDATE outbox SET withdrawn = 1 WHERE game_id = ?1 AND number >= ?3 AND number < ?4
         AND NOT withdrawn AND body ->> 'turn' > ?2",
    ] {
        query(statement).bind(game).bind(turn).bind(lowest.unwrap_or(0)).bind(below).execute(&mut *db).await?;
    }
    Ok(lowest)
}

/// How many mails of no game, with this subject, have been queued for an address in the hour after a time.
pub async fn count_since(db: &mut Db, recipient: &str, subject: &str, since: Time) -> Result<u32> {
    query_scalar("SELECT count(*) FROM outbox WHERE game_id IS NULL AND recipient = ? AND queued_at BETWEEN ? AND ? AND subject = ?")
        .bind(recipient)
        .bind(since)
        .bind(since + TimeDelta::hours(1))
        .bind(subject)
        .fetch_one(db)
        .await
}

pub async fn pause(db: &mut Db, reason: &str, until: Time) -> Result<()> {
    query("INSERT OR REPLACE INTO outbox_pause VALUES (1, ?, ?)")
        .bind(reason)
        .bind(until)
        .execute(db)
        .await
        .map(drop)
}

pub async fn resume(db: &mut Db) -> Result<()> {
    query("DELETE FROM outbox_pause").execute(db).await.map(drop)
}

pub async fn pause_reason(db: &mut Db) -> Result<Option<String>> {
    query_scalar("SELECT reason FROM outbox_pause").fetch_optional(db).await
}

pub async fn add_reply_token(db: &mut Db, mail: &str) -> Result<String> {
    let token = secret::id();
    query("INSERT INTO reply_tokens VALUES (?, ?)").bind(secret::hash(&token)).bind(mail).execute(db).await?;
    Ok(token)
}

/// The newest mail that has one of these reply tokens, or one of these ids.
pub async fn named(db: &mut Db, tokens: &[String], ids: &[String]) -> Result<Option<Posted>> {
    let hashes: Vec<String> = tokens.iter().map(secret::hash).collect();
    let posted = query_as("SELECT * FROM outbox WHERE id IN (SELECT value FROM json_each(?)
              UNION SELECT mail_id FROM reply_tokens WHERE hash IN (SELECT value FROM json_each(?))) ORDER BY number DESC LIMIT 1")
        .bind(Json(ids)).bind(Json(hashes)).fetch_optional(&mut *db).await?;
    made_whole(db, posted).await
}

pub async fn mark_bounced(db: &mut Db, id: &str, reason: &str) -> Result<()> {
    query("UPDATE outbox SET state = 'failed', last_error = ? WHERE id = ? AND state = 'sent'")
        .bind(reason)
        .bind(id)
        .execute(db)
        .await
        .map(drop)
}

/// What a clock that ran ahead has dated in the future does not count.
pub async fn sent_within(db: &mut Db, span: TimeDelta, now: Time) -> Result<u32> {
    query_scalar("SELECT count(*) FROM outbox WHERE sent_at > ? AND sent_at <= ?")
        .bind(now - span)
        .bind(now)
        .fetch_one(db)
        .await
}

/// Each game that has mail dated after a time, with the latest such date.
pub async fn dated_after(db: &mut Db, time: Time) -> Result<Vec<(String, Time)>> {
    query_as(
        "SELECT game_id, max(max(queued_at, coalesce(sent_at, ''))) FROM outbox WHERE number IN (
                SELECT number FROM outbox WHERE sent_at > ?2 AND max(sent_at, queued_at) > ?1
                UNION SELECT number FROM outbox WHERE state = 'queued' AND queued_at > ?1)
              AND +game_id NOT NULL GROUP BY +game_id",
    )
    .bind(time)
    .bind(time - TimeDelta::days(1))
    .fetch_all(db)
    .await
}
