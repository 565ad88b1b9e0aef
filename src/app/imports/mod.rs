//! Files are read, shown and only then accepted. Between those steps they wait in the store.

mod into_game;
mod placing;
mod plan;

pub use into_game::Accepted;
pub(super) use placing::require_placed;
pub use plan::{Plan, Purpose};

use super::{App, Caller, Error, Result, compute};
use crate::{
    scenario::{self, Choices, File, Known, Parts, Reading},
    secret,
    store::{Db, uploads},
};

/// What files for a new game hold.
pub struct Brought {
    /// The names of the files that are each a whole battle.
    pub battles: Vec<String>,
    pub reading: Reading<Parts>,
}

fn brought(files: Vec<File>, choices: &Choices) -> Result<Brought> {
    let files = scenario::unpack(files).map_err(Error::faults)?;
    Ok(Brought {
        battles: scenario::battles(&files).into_iter().map(|file| file.name.clone()).collect(),
        reading: scenario::gather(&files, choices, &Known::default()),
    })
}

async fn waiting(db: &mut Db, caller: &Caller, upload: &str) -> Result<Vec<File>> {
    let files = uploads::get(db, upload, &caller.account.as_ref().ok_or(Error::NotFound)?.id).await?;
    if files.is_empty() {
        return Err(Error::conflict(
            "Those files are no longer waiting: they were accepted, or left too long. Send them again.",
        ));
    }
    Ok(files)
}

fn require_some(files: &[File]) -> Result<()> {
    if files.is_empty() {
        Err(Error::invalid("Choose a file that is not empty, or paste some rows."))
    } else {
        Ok(())
    }
}

impl App {
    async fn put_by(&self, caller: &Caller, files: &[File]) -> Result<String> {
        let (mut tx, id) = (self.store.write().await?, secret::id());
        uploads::add(&mut tx, &id, &caller.account.as_ref().ok_or(Error::NotFound)?.id, files, self.now())
            .await?;
        tx.commit().await?;
        Ok(id)
    }

    /// Takes files for a new game, and returns the id under which they wait.
    pub async fn bring(&self, caller: &Caller, files: Vec<File>) -> Result<String> {
        caller.require_creator()?;
        require_some(&files)?;
        let copy = files.clone();
        match compute(move || brought(copy, &Choices::default())).await?? {
            // Of several battles, he may want another than the faulty one.
            Brought { reading: Err(faults), battles } if battles.len() < 2 => Err(Error::faults(faults)),
            _ => self.put_by(caller, &files).await,
        }
    }

    pub async fn brought(&self, caller: &Caller, upload: &str, choices: Choices) -> Result<Brought> {
        caller.require_creator()?;
        let files = waiting(&mut *self.store.read().await?, caller, upload).await?;
        compute(move || brought(files, &choices)).await?
    }
}
