//! What the system tells the program.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{SignalKind, signal};

/// Listens from this call on, so that a stop that comes during the start is not a kill.
#[cfg(unix)]
pub fn told_to_stop() -> io::Result<impl Future<Output = ()>> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub fn told_to_stop() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// A write past the limit then fails as on a full disk, instead of killing the program.
pub fn survive_file_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    {
        const SIGXFSZ: i32 = 25;
        // The handler stays after its listener has gone.
        drop(signal(SignalKind::from_raw(SIGXFSZ))?);
    }
    Ok(())
}
