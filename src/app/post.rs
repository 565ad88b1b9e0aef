//! Mail goes into the outbox in the same transaction as the work that it tells of.

use super::{App, Result, Role, desk};
use crate::{
    report::{
        Desk, Report,
        mails::{self, Body},
    },
    store::{Db, accounts, games::Game, outbox, reports, sessions::Grant},
};

impl App {
    pub(super) async fn mail_holder(&self, db: &mut Db, desk: &Desk, body: Body) -> Result<()> {
        let mail = body.for_holder(desk, self.settings.takes_replies)?;
        if let Some((holder, mail)) = desk.holder.as_ref().zip(mail) {
            super::mailing::require_leave()?;
            outbox::queue(db, Some(&desk.heading.id), &Grant::seat(&holder.seat), &mail, self.now()).await?;
        }
        Ok(())
    }

    /// Stores the report of the turn that the desk shows, and mails it in the given form.
    pub(super) async fn issue_report(&self, db: &mut Db, desk: &Desk, form: fn(&Desk) -> Body) -> Result<()> {
        reports::add(
            db,
            &desk.heading.id,
            &desk.view.own.id,
            desk.view.now.turn,
            &Report::of(desk),
            self.now(),
        )
        .await?;
        self.mail_holder(db, desk, form(desk)).await
    }

    /// Every player gets the same words, so that getting them tells nothing.
    pub(super) async fn tell_players(
        &self,
        db: &mut Db,
        game: &Game,
        subject: &str,
        paragraphs: &[String],
    ) -> Result<()> {
        for desk in desk::load_all(db, game).await? {
            self.mail_holder(db, &desk, mails::notice(&desk, subject, paragraphs)).await?;
        }
        Ok(())
    }

    pub(super) async fn tell_moderators(
        &self,
        db: &mut Db,
        game: &Game,
        subject: &str,
        paragraphs: &[String],
    ) -> Result<()> {
        for moderator in accounts::members(db, &game.id, Role::Moderator).await? {
            self.tell_member(db, game, &moderator, subject, paragraphs).await?;
        }
        Ok(())
    }

    pub(super) async fn tell_member(
        &self,
        db: &mut Db,
        game: &Game,
        member: &super::Account,
        subject: &str,
        paragraphs: &[String],
    ) -> Result<()> {
        let heading = super::heralds::shown_heading(db, game).await?;
        let mail = mails::to_member(&member.email, &heading, subject, paragraphs)?;
        super::mailing::require_leave()?;
        Ok(outbox::queue(db, Some(&game.id), &Grant::account(&member.id), &mail, self.now()).await?)
    }
}
