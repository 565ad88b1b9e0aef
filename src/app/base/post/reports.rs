//! A turn's reports, which are stored and mailed together.

use adjutant_rules::model::ids::ForceId;

use super::Post;
use crate::{
    app::base::Result,
    report::{
        Desk, Heading, Report,
        mails::{self, Body, Mail},
    },
    store::{Db, outbox, reports, sessions::Grant},
};

/// One turn's reports, as they are kept and as they are mailed.
#[derive(Default)]
pub struct Reports<'a> {
    heading: Option<&'a Heading>,
    kept: Vec<(&'a ForceId, Report)>,
    mails: Vec<(Grant, Mail)>,
}

impl Post {
    /// Stores the reports of the turn that a game's desks show, and mails them in the given form.
    pub(in crate::app) async fn issue_reports(
        &self,
        db: &mut Db,
        desks: &[Desk],
        form: fn(&Desk, Report) -> Body,
    ) -> Result<()> {
        let reports = self.write_reports(db, desks, form).await?;
        self.store_reports(db, &reports).await
    }

    /// It stores nothing.
    pub(in crate::app) async fn write_reports<'a>(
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

    pub(in crate::app) async fn store_reports(&self, db: &mut Db, reports: &Reports<'_>) -> Result<()> {
        let Some(heading) = reports.heading else { return Ok(()) };
        reports::add(db, &heading.id, heading.now.turn, &reports.kept, self.clock.now()).await?;
        Ok(outbox::queue_all(db, &heading.id, &reports.mails, self.clock.now()).await?)
    }
}
