//! Why something was not done, in words for the user.

use adjutant_rules::{orders::refusal::Refusal, state::view::BadAddressee};

use crate::{report::wording::Worded, store::Outage};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("You are not signed in.")]
    NotSignedIn,
    /// What is absent and what is not the caller's look alike.
    #[error("There is nothing here that you may open.")]
    NotFound,
    /// The caller is away from a seat, or has lost it. A program takes this as [`Self::NotFound`].
    #[error("{why}")]
    Unseated {
        why: String,
        /// The label and the path of a page of the game that is still open to him.
        onward: Option<(&'static str, String)>,
    },
    /// The wrong turn or state.
    #[error("{0}")]
    Conflict(String),
    #[error("{0}")]
    TooLarge(String),
    /// Against the rules.
    #[error("{0}")]
    Invalid(String),
    #[error("Nothing was taken, because of these faults:\n{}", .0.join("\n"))]
    Faults(Vec<String>),
    #[error("That was too many requests in one minute. Wait a little, and try again.")]
    TooFast,
    #[error(
        "That would send too much mail too soon, so nothing was done. Wait a few minutes, and try again."
    )]
    TooMuchMail,
    /// For now, and through no fault of the request.
    #[error("{0}")]
    Unavailable(String),
    #[error("The server could not do that, and has changed nothing. Try again; its log holds the cause.")]
    Internal(#[source] anyhow::Error),
}

impl Error {
    /// Takes any fault of the rules, or words, and makes a sentence of it.
    pub fn invalid(why: impl Worded) -> Self {
        let why = crate::report::capitalised(&why.words());
        Self::Invalid(if why.ends_with('.') { why } else { why + "." })
    }

    pub fn conflict(why: impl Into<String>) -> Self {
        Self::Conflict(why.into())
    }

    pub fn faults(mut faults: Vec<String>) -> Self {
        const MOST_LISTED: usize = 200;
        if faults.len() > MOST_LISTED {
            let more = faults.split_off(MOST_LISTED).len();
            faults.push(format!("and {more} more"));
        }
        Self::Faults(faults)
    }

    /// For the log, which may hold what the user is not told.
    pub fn cause(&self) -> String {
        match self {
            Self::Internal(why) => format!("{why:#}"),
            other => other.to_string(),
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        if refusal.is_over_a_limit() {
            Self::TooLarge(refusal.words())
        } else {
            Self::Invalid(refusal.words())
        }
    }
}

impl From<BadAddressee> for Error {
    fn from(fault: BadAddressee) -> Self {
        Refusal::from(fault).into()
    }
}

impl From<sqlx::Error> for Error {
    fn from(why: sqlx::Error) -> Self {
        let words = match Outage::of(&why) {
            Some(Outage::Locked) => {
                "Another program has locked the server's database, so nothing was changed. Try again in a minute."
            }
            Some(Outage::Disk) => {
                "The server's disk is full or cannot be written, so nothing was changed. Tell its administrator, and try again later."
            }
            Some(Outage::Busy) => "The server is too busy, so nothing was changed. Try again in a minute.",
            None => return Self::Internal(why.into()),
        };
        tracing::error!("the database is not available: {why}");
        Self::Unavailable(words.to_owned())
    }
}

impl From<askama::Error> for Error {
    fn from(why: askama::Error) -> Self {
        Self::Internal(why.into())
    }
}
