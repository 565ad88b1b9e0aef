//! The one connection that writes. Writers who wait their turn together share one commit, and so
//! one wait for the disk; none is told that his work is stored until that commit is through.

use std::{
    io,
    ops::{Deref, DerefMut},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use sqlx::{Connection, Error, query};
use tokio::sync::{mpsc, oneshot};

use super::{Db, Result};
use crate::jobs::WriteClaim;

/// After this long a commit takes nobody else on, so that the first in it is not kept waiting.
const GATHERS_FOR: Duration = Duration::from_millis(10);

type Asker = oneshot::Sender<Result<Loan>>;
type Receipt = oneshot::Sender<Result<()>>;

enum Call {
    Write(Asker),
    Close(oneshot::Sender<()>),
}

pub struct Writer {
    calls: mpsc::UnboundedSender<Call>,
    has_written: Arc<AtomicBool>,
}

impl Writer {
    pub fn new(connection: Db) -> Self {
        let (calls, queue) = mpsc::unbounded_channel();
        let has_written = Arc::<AtomicBool>::default();
        tokio::spawn(serve(connection, queue, has_written.clone()));
        Self { calls, has_written }
    }

    /// Whether anybody has had the connection since this was last asked.
    pub fn take_news_of_writing(&self) -> bool {
        self.has_written.swap(false, Ordering::Relaxed)
    }

    pub async fn begin(&self) -> Result<Tx> {
        let ((asker, answer), _claim) = (oneshot::channel(), WriteClaim::make());
        self.calls.send(Call::Write(asker)).map_err(|_| Error::PoolClosed)?;
        let loan = answer.await.map_err(|_| Error::PoolClosed)??;
        Ok(Tx { loan, _claim })
    }

    /// Those who are already waiting write first.
    pub async fn close(&self) {
        let (closed, done) = oneshot::channel();
        if self.calls.send(Call::Close(closed)).is_ok() {
            let _ = done.await;
        }
    }
}

/// One writer's transaction. Dropped without a commit, it leaves nothing behind.
pub struct Tx {
    loan: Loan,
    _claim: WriteClaim,
}

/// The connection goes back when this is dropped, with a receipt if the work is to be kept.
struct Loan {
    lent: Option<(Db, Lender)>,
    receipt: Option<Receipt>,
}

type Lender = oneshot::Sender<(Db, Option<Receipt>)>;

impl Tx {
    pub async fn commit(mut self) -> Result<()> {
        let (receipt, stored) = oneshot::channel();
        self.loan.receipt = Some(receipt);
        drop(self);
        stored.await.map_err(|_| Error::PoolClosed)?
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        if let Some((connection, lender)) = self.lent.take() {
            let _ = lender.send((connection, self.receipt.take()));
        }
    }
}

impl Deref for Tx {
    type Target = Db;

    fn deref(&self) -> &Db {
        &self.loan.lent.as_ref().expect("the loan ends only with the drop").0
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut Db {
        &mut self.loan.lent.as_mut().expect("the loan ends only with the drop").0
    }
}

async fn run(connection: &mut Db, statements: &'static str) -> Result<()> {
    query(statements).execute(connection).await.map(drop)
}

async fn serve(mut connection: Db, mut queue: mpsc::UnboundedReceiver<Call>, has_written: Arc<AtomicBool>) {
    let mut closers = Vec::new();
    while let Some(call) = queue.recv().await {
        let mut calls = std::iter::once(call).chain(std::iter::from_fn(|| queue.try_recv().ok()));
        let mut askers = std::iter::from_fn(|| {
            calls.find_map(|call| match call {
                Call::Write(asker) => Some(asker),
                Call::Close(closed) => {
                    closers.push(closed);
                    None
                }
            })
        });
        match write_together(connection, &mut askers).await {
            Some(returned) => connection = returned,
            None => return,
        }
        has_written.store(true, Ordering::Relaxed);
        if !closers.is_empty() {
            queue.close();
        }
    }
    let _ = connection.close().await;
}

/// Lends the connection to one asker after another, and commits what they have kept.
async fn write_together(mut connection: Db, askers: &mut impl Iterator<Item = Asker>) -> Option<Db> {
    let Some(mut asker) = askers.next() else { return Some(connection) };
    // SQLite may roll everything back by itself, as on a full disk. Releasing `together` then fails.
    if let Err(why) = run(&mut connection, "BEGIN IMMEDIATE; SAVEPOINT together").await {
        let _ = run(&mut connection, "ROLLBACK").await;
        // Otherwise each would wait out a locked database in his turn.
        refuse(std::iter::once(asker).chain(askers), why);
        return Some(connection);
    }
    let (began, mut receipts) = (Instant::now(), Vec::new());
    let ended = loop {
        let (back, returned) = oneshot::channel();
        drop(asker.send(Ok(Loan { lent: Some((connection, back)), receipt: None })));
        let receipt;
        (connection, receipt) = returned.await.ok()?;
        let undone = match receipt {
            None if receipts.is_empty() => break run(&mut connection, "ROLLBACK").await,
            None => run(&mut connection, "ROLLBACK TO writer").await,
            Some(receipt) => {
                receipts.push(receipt);
                Ok(())
            }
        };
        if undone.is_err() {
            break undone;
        }
        match (began.elapsed() < GATHERS_FOR).then(|| askers.next()).flatten() {
            Some(next) => asker = next,
            None => break run(&mut connection, "RELEASE together; COMMIT").await,
        }
        if let Err(why) = run(&mut connection, "SAVEPOINT writer").await {
            let why = Arc::new(why);
            drop(asker.send(Err(shared(&why))));
            break Err(shared(&why));
        }
    };
    match ended {
        Ok(()) => receipts.into_iter().for_each(|receipt| drop(receipt.send(Ok(())))),
        Err(why) => {
            let _ = run(&mut connection, "ROLLBACK").await;
            refuse(receipts, why);
        }
    }
    Some(connection)
}

fn refuse<T>(waiting: impl IntoIterator<Item = oneshot::Sender<Result<T>>>, why: Error) {
    let why = Arc::new(why);
    waiting.into_iter().for_each(|writer| drop(writer.send(Err(shared(&why)))));
}

fn shared(why: &Arc<Error>) -> Error {
    Error::Io(io::Error::other(Arc::clone(why)))
}

/// SQLite's primary result code for a failure, also for one that several writers share.
pub fn result_code(why: &Error) -> Option<u8> {
    match why {
        Error::Io(inner) => result_code(inner.get_ref()?.downcast_ref::<Arc<Error>>()?),
        Error::Database(fault) => fault.code()?.parse::<u32>().ok().map(|extended| extended as u8),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;
    use sqlx::query_scalar;

    use super::*;

    async fn writer() -> Writer {
        let mut connection = Db::connect("sqlite::memory:").await.unwrap();
        run(&mut connection, "CREATE TABLE kept (number)").await.unwrap();
        Writer::new(connection)
    }

    async fn add(writer: &Writer, number: u32) -> Tx {
        let mut tx = writer.begin().await.unwrap();
        query("INSERT INTO kept VALUES (?)").bind(number).execute(&mut *tx).await.unwrap();
        tx
    }

    async fn kept(writer: &Writer) -> Vec<u32> {
        let mut tx = writer.begin().await.unwrap();
        query_scalar("SELECT number FROM kept ORDER BY number").fetch_all(&mut *tx).await.unwrap()
    }

    #[tokio::test]
    async fn a_writer_who_gives_up_takes_only_his_own_work_with_him() {
        let writer = &writer().await;
        join_all((0..12).map(|number| async move {
            let tx = add(writer, number).await;
            if number % 3 != 0 {
                tx.commit().await.unwrap();
            }
        }))
        .await;
        assert_eq!(kept(writer).await, [1, 2, 4, 5, 7, 8, 10, 11]);
    }

    #[tokio::test]
    async fn nobody_is_told_that_work_is_stored_which_sqlite_has_rolled_back() {
        let writer = &writer().await;
        let answers = join_all((0..6).map(|number| async move {
            let mut tx = add(writer, number).await;
            if number == 3 {
                run(&mut tx, "ROLLBACK").await.unwrap();
            }
            tx.commit().await.ok().map(|()| number)
        }))
        .await;
        assert_eq!(answers[3], None);
        assert_eq!(kept(writer).await, answers.into_iter().flatten().collect::<Vec<_>>());
        add(writer, 9).await.commit().await.unwrap();
        assert_eq!(kept(writer).await.last(), Some(&9));
    }
}
