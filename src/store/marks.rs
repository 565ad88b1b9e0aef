//! What tells that a game is still as it was read.

use adjutant_rules::model::ids::ForceId;
use sqlx::query_scalar;

use super::{Db, Result, worlds};

/// Differs once the game's row, field, seats, members, rulings or notes do, or what one force has written.
#[derive(PartialEq)]
pub struct Mark {
    game: Option<super::games::Game>,
    fields: Vec<worlds::Stamps>,
    rest: Option<String>,
}

impl Mark {
    /// `fields` are the game's [present stamps](worlds::present_stamps).
    pub async fn of(
        db: &mut Db,
        game: &str,
        fields: Vec<worlds::Stamps>,
        writer: Option<&ForceId>,
    ) -> Result<Self> {
        let rest = query_scalar(
            "SELECT json_array(
                 (SELECT group_concat(json_array(id, state, time_zone)) FROM seats WHERE game_id = ?1),
                 (SELECT group_concat(json_array(account_id, role)) FROM members WHERE game_id = ?1),
                 (SELECT json_array(count(*), count(undone_at)) FROM rulings WHERE game_id = ?1 AND turn = g.turn),
                 (SELECT group_concat(json_array(id, text)) FROM notes WHERE game_id = ?1 AND told_turn IS NULL),
                 (SELECT group_concat(json_array(number, status, written_at)) FROM dispatches
                  WHERE game_id = ?1 AND from_force = ?2 AND turn = g.turn),
                 (SELECT stops FROM routes WHERE game_id = ?1 AND turn = g.turn AND force_id = ?2),
                 (SELECT body FROM resolves WHERE game_id = ?1 AND turn = g.turn AND force_id = ?2))
             FROM games g WHERE id = ?1",
        );
        Ok(Self {
            rest: rest.bind(game).bind(writer.map(ForceId::as_str)).fetch_optional(&mut *db).await?,
            game: super::games::get(db, game).await?,
            fields,
        })
    }
}
