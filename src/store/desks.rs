//! What stands on a desk in one turn. Each read is one query and one row, since handing either between threads
//! takes longer than answering it.

use std::collections::BTreeSet;

use adjutant_rules::{
    model::{
        clock::Turn,
        ids::{DispatchId, ForceId},
        personal_action::PersonalAction,
    },
    state::route::Stop,
};
use sqlx::{FromRow, Row, query, query_as, sqlite::SqliteRow, types::Json};

use super::{
    Db, Result,
    body::{Body, bodies, joined},
    dispatches::{self, Status, Stops, Stored},
    seats,
};

pub struct Particulars {
    /// If he has given one in this turn.
    pub route: Option<Vec<Stop>>,
    pub conduct: PersonalAction,
    /// Of every side.
    pub players: BTreeSet<ForceId>,
    pub has_asked_questions: bool,
}

macro_rules! particulars {
    () => {
        concat!(
            "SELECT (SELECT stops FROM routes WHERE game_id = ?1 AND turn = ?2 AND force_id = ?3) AS route,
                    (SELECT body FROM resolves WHERE game_id = ?1 AND turn = ?2 AND force_id = ?3) AS conduct,
                    EXISTS (SELECT 1 FROM questions WHERE game_id = ?1 AND force_id = ?3) AS has_asked_questions, (",
            seats::played_forces!(),
            ") AS players"
        )
    };
}

impl FromRow<'_, SqliteRow> for Particulars {
    fn from_row(row: &SqliteRow) -> Result<Self> {
        let route: Option<Stops> = row.try_get("route")?;
        let conduct: Option<Body<PersonalAction>> = row.try_get("conduct")?;
        let Json(players) = row.try_get("players")?;
        Ok(Self {
            route: route.map(|Json(stops)| bodies(stops)),
            conduct: conduct.map(|Body(conduct)| conduct).unwrap_or_default(),
            players,
            has_asked_questions: row.try_get("has_asked_questions")?,
        })
    }
}

pub async fn particulars(db: &mut Db, game: &str, turn: Turn, force: &ForceId) -> Result<Particulars> {
    query_as(particulars!()).bind(game).bind(turn).bind(force.as_str()).fetch_one(db).await
}

/// With those of his dispatches that bear on the turn, and any that are named.
pub async fn at_hand(
    db: &mut Db,
    game: &str,
    turn: Turn,
    force: &ForceId,
    named: &[&DispatchId],
) -> Result<(Particulars, Vec<Stored>)> {
    let asking = concat!(
        particulars!(),
        ", json_group_array(status ORDER BY turn, number) AS statuses,
           group_concat(body, char(30) ORDER BY turn, number) AS written FROM (",
        dispatches::at_hand!(),
        ")"
    );
    let row =
        query(asking).bind(game).bind(turn).bind(force.as_str()).bind(Json(named)).fetch_one(db).await?;
    let Json(statuses): Json<Vec<Status>> = row.try_get("statuses")?;
    let written = statuses.into_iter().zip(joined(row.try_get("written")?)?);
    Ok((
        Particulars::from_row(&row)?,
        written.map(|(status, dispatch)| Stored { status, dispatch }).collect(),
    ))
}
