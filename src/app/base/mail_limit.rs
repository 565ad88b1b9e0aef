//! The limit on the mail that one caller sets off. It is checked where mail is queued, so that it
//! covers every kind of request, and refuses none that mails nobody.

use std::sync::LazyLock;

use super::{Error, Result};

tokio::task_local! {
    static MAY_MAIL: LazyLock<bool, Box<dyn FnOnce() -> bool + Send>>;
}

/// Does a request's work. `may_mail` is asked once at most, before the first mail.
pub fn with_mail_limit<T>(
    may_mail: impl FnOnce() -> bool + Send + 'static,
    work: impl Future<Output = T>,
) -> impl Future<Output = T> {
    MAY_MAIL.scope(LazyLock::new(Box::new(may_mail)), work)
}

/// The schedule and the command line are no request, and always may.
pub fn require_allowance() -> Result<()> {
    if MAY_MAIL.try_with(|may| **may).unwrap_or(true) { Ok(()) } else { Err(Error::TooMuchMail) }
}
