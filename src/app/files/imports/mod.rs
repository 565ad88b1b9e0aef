//! Files are read, shown and only then accepted. Between those steps they wait in the store.

pub mod into_game;
pub mod plan;

use super::Files;
use crate::{
    app::base::{Caller, Error, Result, compute},
    scenario::{self, Choices, File, Known, Parts, Reading},
    secret,
    store::{Db, uploads},
};

/// What files for a new game hold.
pub struct NewGameFiles {
    /// The names of the files that are each a whole battle.
    pub battles: Vec<String>,
    pub reading: Reading<Parts>,
}

fn read_files(files: Vec<File>, choices: &Choices) -> Result<NewGameFiles> {
    let files = scenario::unpack(files).map_err(Error::faults)?;
    Ok(NewGameFiles {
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

impl Files {
    async fn keep_upload(&self, caller: &Caller, files: &[File]) -> Result<String> {
        let (mut tx, id) = (self.shared.store.write().await?, secret::id());
        uploads::add(
            &mut tx,
            &id,
            &caller.account.as_ref().ok_or(Error::NotFound)?.id,
            files,
            self.shared.now(),
        )
        .await?;
        tx.commit().await?;
        Ok(id)
    }

    /// Takes files for a new game, and returns the id under which they wait.
    pub async fn upload(&self, caller: &Caller, files: Vec<File>) -> Result<String> {
        caller.require_creator()?;
        require_some(&files)?;
        let copy = files.clone();
        match compute(move || read_files(copy, &Choices::default())).await?? {
            // Of several battles, he may want another than the faulty one.
            NewGameFiles { reading: Err(faults), battles } if battles.len() < 2 => Err(Error::faults(faults)),
            _ => self.keep_upload(caller, &files).await,
        }
    }

    pub async fn read_upload(&self, caller: &Caller, upload: &str, choices: Choices) -> Result<NewGameFiles> {
        caller.require_creator()?;
        let files = waiting(&mut *self.shared.store.read().await?, caller, upload).await?;
        compute(move || read_files(files, &choices)).await?
    }
}
