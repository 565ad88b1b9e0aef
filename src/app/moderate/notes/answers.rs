//! A moderator's answers to his players' questions.

use adjutant_rules::orders::writing::checked_text;

use super::Notes;
use crate::{
    app::base::{Caller, Error, Result, desk},
    report::mails,
    store::questions::{self, Question},
};

impl Notes {
    /// Says whether there is a player in the seat to mail it to.
    pub async fn answer(&self, caller: &Caller, game: &str, id: &str, text: &str) -> Result<bool> {
        let mut tx = self.shared.write_in(game).await?;
        let game = caller.moderate(&mut tx, game).await?;
        let text = checked_text(text)?;
        let question = questions::answer(&mut tx, &game.id, id, &text)
            .await?
            .ok_or_else(|| Error::conflict("That question has been answered."))?;
        let desk = desk::load(&mut tx, &game, &question.force).await?;
        let words = [format!("You asked: {}", question.text), format!("The moderator answers: {text}")];
        self.shared
            .post
            .mail_holder(&mut tx, &desk, mails::notice(&desk, "the moderator's answer", &words))
            .await?;
        self.shared.commit(tx).await.map(|()| desk.holder.is_some())
    }

    pub async fn unanswered_questions(&self, caller: &Caller, game: &str) -> Result<Vec<Question>> {
        let mut tx = self.shared.store.read().await?;
        caller.moderate(&mut tx, game).await?;
        Ok(questions::unanswered(&mut tx, game).await?)
    }
}
