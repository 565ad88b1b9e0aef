//! Mail goes into the outbox in the same transaction as the work that it tells of.

use adjutant_rules::model::ids::ForceId;

use super::{App, Result, Role, desk};
use crate::{
    report::{
        Desk, Heading, Report,
        mails::{self, Body, Mail, Undone},
    },
    store::{Db, accounts, games::Game, outbox, reports, sessions::Grant},
};

/// One turn's reports, as they are kept and as they are mailed.
#[derive(Default)]
pub(super) struct Reports<'a> {
    heading: Option<&'a Heading>,
    kept: Vec<(&'a ForceId, Report)>,
    mails: Vec<(Grant, Mail)>,
}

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
        let reports = self.write_reports(db, desks, form).await?;
        self.store_reports(db, &reports).await
    }

    /// It stores nothing.
    pub(super) async fn write_reports<'a>(
        &self,
        db: &mut Db,
        desks: &'a [Desk],
        form: fn(&Desk, Report) -> Body,
    ) -> Result<Reports<'a>> {
        let mut reports = Reports { heading: desks.first().map(|desk| &desk.heading), ..Reports::default() };
        let Some(heading) = reports.heading else { return Ok(reports) };
        let replaced = reports::awaiting_replacement(db, &heading.id, heading.now.turn).await?;
        for desk in desks {
            let (force, report) = (&desk.view.own.id, Report::of(desk));
            let mut body = form(desk, report.clone());
            if replaced.iter().any(|other| other == force.as_str()) {
                body = mails::replacement(body, heading.now.turn);
            }
            reports.mails.extend(self.addressed(desk, body)?);
            reports.kept.push((force, report));
        }
        Ok(reports)
    }

    pub(super) async fn store_reports(&self, db: &mut Db, reports: &Reports<'_>) -> Result<()> {
        let Some(heading) = reports.heading else { return Ok(()) };
        reports::add(db, &heading.id, heading.now.turn, &reports.kept, self.now()).await?;
        Ok(outbox::queue_all(db, &heading.id, &reports.mails, self.now()).await?)
    }

    /// Every player gets the same words, so that getting them tells nothing.
    pub(super) async fn tell_players(
        &self,
        db: &mut Db,
        game: &Game,
        subject: &str,
        paragraphs: &[String],
    ) -> Result<()> {
        self.tell_players_until(db, game, Undone::WithItsTurn, subject, paragraphs).await
    }

    pub(super) async fn tell_players_until(
        &self,
        db: &mut Db,
        game: &Game,
        undone: Undone,
        subject: &str,
        paragraphs: &[String],
    ) -> Result<()> {
        for desk in desk::load_all(db, game).await? {
            self.mail_holder(db, &desk, mails::notice(&desk, subject, paragraphs).undone(undone)).await?;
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

    /// Of where the game stands, which any rewind changes.
    pub(super) async fn tell_moderators_of_turn(
        &self,
        db: &mut Db,
        game: &Game,
        subject: &str,
        paragraphs: &[String],
    ) -> Result<()> {
        let heading = super::heralds::shown_heading(db, game).await?;
        for moderator in accounts::members(db, &game.id, Role::Moderator).await? {
            let mail = mails::to_member(&moderator.email, &heading, subject, paragraphs)?;
            self.mail_account(db, Some(&game.id), &moderator, &Mail { undone: Undone::ByAnyRewind, ..mail })
                .await?;
        }
        Ok(())
    }

    pub(super) async fn tell_administrators(
        &self,
        db: &mut Db,
        subject: &str,
        paragraphs: &[String],
    ) -> Result<()> {
        for admin in accounts::creators(db).await?.into_iter().filter(|account| account.admin) {
            let mail = mails::to_administrator(&admin.email, subject, paragraphs)?;
            self.mail_account(db, None, &admin, &mail).await?;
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
        self.mail_account(db, Some(&game.id), member, &mail).await
    }

    /// For somebody with no desk to be written to. Only a sealed game has a page that is open to him.
    pub(super) async fn tell_address(
        &self,
        db: &mut Db,
        game: &Game,
        email: &str,
        subject: &str,
        paragraphs: &[String],
    ) -> Result<()> {
        let account = accounts::ensure(db, email).await?;
        let heading = super::heralds::shown_heading(db, game).await?;
        let form = if game.is_sealed() { mails::to_member } else { mails::to_deskless };
        let mail = form(&account.email, &heading, subject, paragraphs)?;
        self.mail_account(db, Some(&game.id), &account, &mail).await
    }

    async fn mail_account(
        &self,
        db: &mut Db,
        game: Option<&str>,
        account: &super::Account,
        mail: &Mail,
    ) -> Result<()> {
        super::mailing::require_leave()?;
        Ok(outbox::queue(db, game, &Grant::account(&account.id), mail, self.now()).await?)
    }
}
