//! The link that signs its reader in.

use chrono::TimeDelta;

use super::{Result, Shared};
use crate::store::{
    Db,
    sessions::{self, Grant},
};

/// A report's link must outlast a holiday; an account's opens more, so it lives less long.
const SEAT_LINK_LIFE: TimeDelta = TimeDelta::days(30);
const ACCOUNT_LINK_LIFE: TimeDelta = TimeDelta::days(3);

impl Shared {
    pub(in crate::app) async fn make_link(
        &self,
        db: &mut Db,
        grant: &Grant,
        destination: &str,
    ) -> Result<String> {
        let life = if grant.seat_id.is_some() { SEAT_LINK_LIFE } else { ACCOUNT_LINK_LIFE };
        let token = sessions::add_link(db, grant, destination, self.now() + life).await?;
        Ok(format!("{}/link/{token}", self.settings.base_url))
    }
}
