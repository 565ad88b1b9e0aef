//! The bundled battle, seated and ready to try.

use crate::{
    app::{
        App,
        base::{Caller, Error, Result, desk, request_key::RequestKey},
    },
    scenario,
    store::{accounts, sessions::Grant},
};

const MODERATOR: &str = "moderator@example.test";

impl App {
    /// Adds the demo game unless it is there, and returns a fresh link for each person in it.
    /// Its moderator also gets the tutorial, to try alone.
    pub async fn demo(&self) -> Result<Vec<(String, String)>> {
        let mut tx = self.shared.store.write().await?;
        let mut account = accounts::ensure(&mut tx, MODERATOR).await?;
        accounts::allow_creating(&mut tx, &account.id, true).await?;
        tx.commit().await?;
        account.may_create = true;
        let grant = Grant::account(&account.id);
        let caller = Caller { account: Some(account), seats: Vec::new() };

        if let Some(tutorial) = scenario::bundled("tutorial") {
            let seat = tutorial.forces.iter().find(|force| force.seat).ok_or(Error::NotFound)?.id.clone();
            self.sealed
                .try_alone(
                    &caller,
                    tutorial,
                    &seat,
                    false,
                    Some(&RequestKey::new(&caller, "demo", "tutorial", b"")),
                )
                .await?;
        }
        let mut battle = scenario::bundled("stones-river").ok_or(Error::NotFound)?;
        for force in battle.forces.iter_mut().filter(|force| force.seat) {
            force.player = Some(format!("{}@example.test", force.id));
        }
        let game =
            self.games.create(&caller, battle, Some(&RequestKey::new(&caller, "demo", "", b""))).await?;

        let mut tx = self.shared.store.write().await?;
        let game = caller.moderate(&mut tx, &game).await?;
        let mut links = vec![(
            "Moderator".to_owned(),
            self.shared.make_link(&mut tx, &grant, &format!("/games/{}", game.id)).await?,
        )];
        for desk in desk::load_all(&mut tx, &game).await? {
            let Some(holder) = &desk.holder else { continue };
            let link = self.shared.make_link(&mut tx, &Grant::seat(&holder.seat), &desk.path()).await?;
            links.push((format!("{} ({})", desk.view.own.name, desk.side.name), link));
        }
        tx.commit().await?;
        Ok(links)
    }
}
