//! Mail goes into the outbox in the same transaction as the work that it tells of.

use super::{App, Result, Role, desk};
use crate::{
    report::{
        Desk, Report,
        mails::{self, Body, Mail},
    },
    store::{Db, accounts, games::Game, outbox, reports, sessions::Grant},
};

impl App {
    pub(super) async fn mail_holder(&self, db: &mut Db, desk: &Desk, body: Body) -> Result<()> {
        let mail = self.addressed(desk, body)?;
        Ok(outbox::queue_all(db, &desk.heading.id, mail.as_slice(), self.now()).await?)
    }

    fn addressed(&self, desk: &Desk, body: Body) -> Result<Option<(Grant, Mail)>> {
        let mail = desk.holder.as_ref().zip(body.for_holder(desk, self.settings.takes_replies)?);
        if mail.is_some() {
            super::mailing::require_leave()?;
        }
        Ok(mail.map(|(holder, mail)| (Grant::seat(&holder.seat), mail)))
    }

    /// Stores the reports of the turn that a game's desks show, and mails them in the given form.
    pub(super) async fn issue_reports(
        &self,
        db: &mut Db,
        desks: &[Desk],
        form: fn(&Desk, Report) -> Body,
    ) -> Result<()> {
        let Some(Desk { heading, .. }) = desks.first() else { return Ok(()) };
        let reports: Vec<_> = desks.iter().map(|desk| (&desk.view.own.id, Report::of(desk))).collect();
        reports::add(db, &heading.id, heading.now.turn, &reports, self.now()).await?;
        let mut mails = Vec::new();
        for (desk, (_, report)) in desks.iter().zip(reports) {
            mails.extend(self.addressed(desk, form(desk, report))?);
        }
        Ok(outbox::queue_all(db, &heading.id, &mails, self.now()).await?)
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
