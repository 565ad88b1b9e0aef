//! A mailed choice of a player's own part in a fight. Each line changes one thing, and leaves the rest.

use super::{names::one_named, secretary::Secretary};
use crate::{
    app::base::Result,
    mail::reading::orders::Conduct,
    report::player::personal_action::in_words,
    store::{Db, inbound::Matter},
};

pub const NOT_TAKEN: &str = "Your own part in the fight is not changed";

impl Secretary<'_> {
    pub(super) async fn conduct(&mut self, db: &mut Db, line: Conduct) -> Result<()> {
        self.precedence.allow(&Matter::Conduct)?;
        let (desk, view) = (self.desk, &self.desk.view);
        let before = self.submission.conduct(db, &view.own.id, self.turn).await?;
        let troops = |name: Option<String>| {
            name.map(|name| one_named(view, &name).map(|troops| troops.id.clone())).transpose()
        };
        let mut resolve = before.clone();
        match line {
            Conduct::Attach(name) => {
                resolve.attach = troops(name)?;
                resolve.leave = resolve.attach.is_none() && view.person.rides_with.is_some();
                resolve.rally &= resolve.attach.is_none();
            }
            Conduct::Rally(rallies) => {
                resolve.rally = rallies;
                resolve.attach.take_if(|_| rallies);
            }
            Conduct::Gesture(name) => resolve.gesture = troops(name)?,
            Conduct::LendChart(lends) => resolve.lend_chart = Some(lends),
        }
        self.submission.set_conduct(db, &view.own.id, self.turn, &resolve).await?;
        self.precedence.settle(Matter::Conduct);

        let (old, new) = (in_words(desk, &before), in_words(desk, &resolve));
        let dropped =
            old.iter().filter(|line| !new.contains(line)).map(|line| format!("Taken back: “{line}”"));
        self.answer.understood.extend(dropped.chain(new.iter().filter(|line| !old.contains(line)).cloned()));
        if old == new {
            self.answer.understood.push("Your own part in the fight stays as it was.".to_owned());
        }
        Ok(())
    }
}
