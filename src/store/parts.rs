//! Somebody's part in a game: his role and his seats.

use sqlx::{FromRow, query_as, types::Json};

use super::{
    Db, Result,
    accounts::{Account, Role},
    games::Game,
    seats::Seat,
};

#[derive(FromRow)]
pub struct Part {
    #[sqlx(flatten)]
    pub game: Game,
    pub role: Option<Role>,
    /// Those that he has left as well.
    #[sqlx(json)]
    pub seats: Vec<Seat>,
}

/// Every request for a game starts with this, so it is one query. `seats` are those opened by their own links.
pub async fn get(
    db: &mut Db,
    game: &str,
    account: Option<&Account>,
    seats: &[String],
) -> Result<Option<Part>> {
    query_as("SELECT g.*,
                iif(g.host = ?3, 'host', (SELECT role FROM members WHERE game_id = ?1 AND account_id = ?2)) AS role,
                (SELECT json_group_array(json_object('id', id, 'game_id', game_id, 'force', force_id, 'email', email,
                          'tenure', state, 'time_zone', time_zone, 'done_turn', done_turn, 'trouble', trouble) ORDER BY rowid)
                 FROM seats WHERE game_id = ?1 AND played
                 AND (email = ?3 OR id IN (SELECT value FROM json_each(?4)))) AS seats
              FROM games g WHERE g.id = ?1 AND NOT g.deleted")
        .bind(game).bind(account.map(|account| &account.id)).bind(account.map(|account| &account.email))
        .bind(Json(seats)).fetch_optional(db).await
}
