//! Mail that needs a person: the moderator's tray, and the administrator's.

use adjutant_rules::model::{clock::Turn, ids::ForceId};

use super::{Inbox, player_mail::MailOutcome};
use crate::{
    app::base::{Caller, Error, Result, compute},
    mail::reading::Inbound,
    report::mails::Answer,
    store::{
        Db,
        inbound::{self, InboundState, Received},
    },
};

/// Mail with no token is for the administrator's eyes only, and a game's mail for its moderator's.
pub async fn require_reader(db: &mut Db, caller: &Caller, game: Option<&str>) -> Result<()> {
    match game {
        Some(game) => caller.moderate(db, game).await.map(drop),
        None => caller.require(caller.is_admin()),
    }
}

async fn own(db: &mut Db, caller: &Caller, id: &str) -> Result<Received> {
    caller.require(true)?;
    let mail = inbound::get(db, id).await?.ok_or(Error::NotFound)?;
    require_reader(db, caller, mail.game_id.as_deref()).await?;
    Ok(mail)
}

async fn dismiss(db: &mut Db, caller: &Caller, id: &str) -> Result<()> {
    let mail = own(db, caller, id).await?;
    Ok(inbound::settle(db, &Received { state: InboundState::Dismissed, ..mail }).await?)
}

impl Inbox {
    /// The tray first, and then the newest of the rest.
    pub async fn received(&self, caller: &Caller, game: Option<&str>) -> Result<Vec<Received>> {
        let mut tx = self.shared.store.read().await?;
        require_reader(&mut tx, caller, game).await?;
        Ok(inbound::recent(&mut tx, game).await?)
    }

    pub async fn tray_count(&self, caller: &Caller, game: &str) -> Result<u32> {
        let mut tx = self.shared.store.read().await?;
        caller.moderate(&mut tx, game).await?;
        Ok(inbound::tray_count(&mut tx, game).await?)
    }

    /// A player's mail as it came. A bounce may quote any mail at all, so only the administrator has one that names no game.
    pub async fn raw(&self, caller: &Caller, id: &str) -> Result<Vec<u8>> {
        let mut tx = self.shared.store.read().await?;
        let mail = own(&mut tx, caller, id).await?;
        caller.require(mail.game_id.is_none() || mail.force_id.is_some())?;
        Ok(inbound::raw(&mut tx, id).await?)
    }

    pub async fn dismiss(&self, caller: &Caller, id: &str) -> Result<()> {
        let mut tx = self.shared.store.write().await?;
        dismiss(&mut tx, caller, id).await?;
        Ok(tx.commit().await?)
    }

    /// Reads words as a player's own mail, even into a closed turn. If nothing in them can be done,
    /// nothing is stored and he is not mailed. `from_tray` is the mail that they came from.
    pub async fn paste(
        &self,
        caller: &Caller,
        game: &str,
        turn: Turn,
        force: &ForceId,
        pasted: &str,
        from_tray: Option<&str>,
    ) -> Result<Answer> {
        let pasted = pasted.to_owned();
        let mail = compute(move || Inbound::read_loosely(pasted.as_bytes())).await?;
        let mut change = self.shared.change(game).await;
        loop {
            let mut snapshot = change.read().await?;
            let visit = caller.visit(&mut snapshot, game).await?;
            visit.moderated()?.require_current(turn)?;
            let outcome = MailOutcome::work_out(&mut snapshot, &visit, force, &mail, None).await?;
            let Answer { refused, taken, understood, .. } = &outcome.answer;
            if !refused.is_empty() && taken.is_empty() && understood.is_empty() {
                return Err(Error::Invalid(refused.join("\n")));
            }
            let Some(mut tx) = change.write_for(snapshot, Some(force)).await? else { continue };
            let answer = outcome.store(&self.shared, &mut tx).await?;
            if let Some(id) = from_tray {
                dismiss(&mut tx, caller, id).await?;
            }
            self.shared.commit(tx).await?;
            return Ok(answer);
        }
    }
}
