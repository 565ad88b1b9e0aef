//! The connections that read, of which one game gets no more than its share.

use std::ops::{Deref, DerefMut};

use sqlx::{Sqlite, Transaction, pool::PoolConnection};

use super::{Db, Result, Store};
use crate::jobs::ReadShare;

pub type Snapshot = Reading<Transaction<'static, Sqlite>>;

pub struct Reading<Connection> {
    connection: Connection,
    _share: ReadShare,
}

impl Store {
    /// A consistent picture of everything, for as long as it is held.
    pub async fn read(&self) -> Result<Snapshot> {
        let _share = ReadShare::take().await;
        Ok(Reading { connection: self.readers.begin().await?, _share })
    }

    /// For a single query, which needs no transaction to be consistent.
    pub async fn glance(&self) -> Result<Reading<PoolConnection<Sqlite>>> {
        let _share = ReadShare::take().await;
        Ok(Reading { connection: self.readers.acquire().await?, _share })
    }
}

impl<Connection: Deref<Target = Db>> Deref for Reading<Connection> {
    type Target = Db;

    fn deref(&self) -> &Db {
        &self.connection
    }
}

impl<Connection: DerefMut<Target = Db>> DerefMut for Reading<Connection> {
    fn deref_mut(&mut self) -> &mut Db {
        &mut self.connection
    }
}
