//! A player's questions to the moderator: outside the game, and free.

use adjutant_rules::{model::ids::ForceId, orders::writing::checked_text};

use crate::{
    app::base::{
        Error, Field, Result,
        access::Visit,
        post::{Post, notices::Notice},
    },
    store::{Db, games::Game, questions},
};

/// Each question mails the moderator, so there must be an end to them.
const MOST_UNANSWERED: usize = 10;

impl Visit {
    /// Gives the text to be stored, unless he has asked the same already. `unstored` has others of his.
    pub(super) async fn check_question(
        &self,
        db: &mut Db,
        force: &ForceId,
        text: &str,
        unstored: Vec<String>,
    ) -> Result<Option<String>> {
        self.require_force(force)?;
        if let Some(host) = &self.game.host {
            return Err(Error::Conflict(format!(
                "This game is sealed, so it has no moderator to ask. For seats and deadlines, write to its host, {host}, who may be your opponent."
            )));
        }
        let (text, earlier) = (checked_text(text)?, questions::of_force(db, &self.game.id, force).await?);
        Field::load(db, &self.game.id, self.game.shown_turn).await?.force(force)?;
        let stored = earlier.into_iter().filter(|question| question.answer.is_none());
        let unanswered: Vec<String> = stored.map(|question| question.text).chain(unstored).collect();
        if unanswered.contains(&text) {
            return Ok(None);
        }
        if unanswered.len() >= MOST_UNANSWERED {
            return Err(Error::invalid(format!(
                "You have {MOST_UNANSWERED} questions waiting. Ask again when one is answered."
            )));
        }
        Ok(Some(text))
    }
}

pub(super) async fn store_question(
    post: &Post,
    db: &mut Db,
    game: &Game,
    force: &ForceId,
    text: &str,
) -> Result<()> {
    questions::add(db, &game.id, force, game.shown_turn, text).await?;
    let asker = Field::load(db, &game.id, game.shown_turn).await?.world.forces.name(force);
    post.tell_moderators(db, game, Notice::new(&format!("a question from {asker}"), &[text.to_owned()]))
        .await?;
    Ok(())
}
